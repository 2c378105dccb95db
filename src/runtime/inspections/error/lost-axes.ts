// Earlier steps that dropped an axis which the failing one needed.
import { allAxes, type Tensor } from '../../../engine';
import { replacement } from '../../../hints/code';
import { calledName, libraryIn } from '../../../hints/steps';
import { code, type Phrase, phrase } from '../../../pictures/phrase';
import { tupleText } from '../../../pictures/text';
import type { Rewrite } from '../../../python/syntax/edit';
import { asOperand } from '../../../python/syntax/spelling';
import type { Step } from '../../../trace/record';
import { makerOf, sourceOf } from './leads';
import { withKeyword } from './rewrites';
import { shapeCode } from './verdict';

const MOST_STEPS_SEARCHED = 60;
const REDUCTION = /^(reduce_)?(nan)?(sum|mean|a?max|a?min|std|var|variance|norm|prod|median|any|all|logsumexp)$/;

/** Keeps the axis of the reduction that gave this tensor its shape. */
export function keepingAxis(tensor: Tensor): Rewrite | undefined {
  const step = sourceOf(tensor, 'shape')?.step;
  const reduced = step?.operands[0]?.snapshot.tensor;
  if (step?.node.kind !== 'call' || !reduced || tensor.rank === 0 || reduced.rank <= tensor.rank) return undefined;
  if (!REDUCTION.test(calledName(step) ?? '')) return undefined;
  return withKeyword(step.node, `${libraryIn(step) === 'torch' ? 'keepdim' : 'keepdims'}=True`);
}

export interface LostBatch {
  readonly step: Step;
  readonly words: Phrase;
  readonly rewrite: Rewrite | undefined;
  /** Whether a suspect still has the shape that the squeeze gave. Otherwise only the fix can show that it is to blame. */
  readonly isDirect: boolean;
}

function isBareSqueeze(step: Step): boolean {
  const { node, operands } = step;
  if (node.kind !== 'call' || calledName(step) !== 'squeeze' || operands.length !== 1) return false;
  const { shape } = operands[0].snapshot.tensor;
  const isBare = [...node.positional, ...node.keywords.map(({ value }) => value)].every(
    (each) => each === operands[0].node,
  );
  return isBare && shape.length > 1 && shape[0] === 1;
}

function sparingBatch({ node, operands: [input] }: Step, parameter: string): Rewrite | undefined {
  const { shape, rank } = input.snapshot.tensor;
  const others = allAxes(rank).filter((axis) => axis > 0 && shape[axis] === 1);
  if (node.kind !== 'call' || !input.node) return undefined;
  if (others.length === 0) return replacement(node, asOperand(input.node));
  return withKeyword(
    node,
    `${parameter}=${others.length > 1 ? tupleText(others) : others[0] === rank - 1 ? -1 : others[0]}`,
  );
}

/** The nearest `squeeze()` behind these tensors that had no axis given, and so took a batch of 1 too. */
export function lostBatch(tensors: readonly Tensor[]): LostBatch | undefined {
  const steps = new Set(tensors.flatMap((tensor) => makerOf(tensor) ?? []));
  for (const step of steps) {
    if (isBareSqueeze(step)) {
      const [before, after] = [step.operands[0].snapshot, step.results[0]].map(({ tensor }) => shapeCode(tensor.shape));
      return {
        step,
        words: phrase`A bare ${code('squeeze')} removes every axis of length 1, a batch of one too. It made ${before} into ${after}`,
        rewrite: sparingBatch(step, libraryIn(step) === 'torch' ? 'dim' : 'axis'),
        isDirect: tensors.some((tensor) => sourceOf(tensor, 'shape')?.step === step),
      };
    }
    for (const { snapshot } of steps.size < MOST_STEPS_SEARCHED ? step.operands : []) {
      const maker = makerOf(snapshot.tensor);
      if (maker) steps.add(maker);
    }
  }
  return undefined;
}
