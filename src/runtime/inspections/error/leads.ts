// Follows what is wrong with a tensor back through names, calls and cells, to the step that made it so.

import { addressOf, isContiguous, readElement, sameShape, type Tensor } from '../../../engine';
import { snapshot } from '../../../engine/tensor';
import { nameOf } from '../../../hints/names';
import { firstTrue } from '../../../hints/values';
import type { Lead } from '../../../pictures/diagnosis';
import { code, type Phrase, phrase } from '../../../pictures/phrase';
import { shortText, subscriptText } from '../../../pictures/text';
import { encloses } from '../../../python/syntax/source';
import { complete } from '../../../trace/lineage/search';
import type { Sighting, Step } from '../../../trace/record';
import type { Workbench } from '../../notebook/inspections';
import { assignedName } from '../../scenes/labels';
import { oneAddress, searchTrail } from '../origin/search';
import { lastStepIn, quoteStep, stepThatRan, visitTo } from '../visits';
import { type Lit, type Suspect, shapeCode, type Trait } from './verdict';

/** A call of the program's own function counts as the maker of what it returns. This is the step inside it. */
export function makerOf(tensor: Tensor): Step | undefined {
  const outer = tensor.maker as Step | undefined;
  return outer && lastStepIn([outer], ({ results }) => results.some((result) => result.tensor === tensor));
}

/** Whether a step's result has the trait only because this input had it. */
const INHERITS: Record<Trait, (result: Tensor, input: Tensor) => boolean> = {
  shape: (result, input) => sameShape(result.shape, input.shape),
  dtype: (result, input) => result.dtype === input.dtype,
  strides: (result, input) =>
    !isContiguous(input) && (result.storage === input.storage || sameShape(result.shape, input.shape)),
  direction: (result, input) => result.storage === input.storage && input.strides.some((stride) => stride < 0),
};

const GOT: Record<Trait, (tensor: Tensor) => Phrase> = {
  shape: ({ shape }) => phrase`got its shape ${shapeCode(shape)} from`,
  dtype: ({ dtype }) => phrase`got its dtype ${code(dtype)} from`,

  strides: () => ['stopped being contiguous at'],
  direction: () => ['was reversed by'],
};

/** The step, and the tensor as that step gave it. */
export function sourceOf(start: Tensor, trait: Trait): { step: Step; tensor: Tensor } | undefined {
  let found: { step: Step; tensor: Tensor } | undefined;
  for (let tensor: Tensor | undefined = start; tensor; ) {
    const step = makerOf(tensor);
    if (!step) break;
    const result: Tensor = tensor;
    found = { step, tensor };
    tensor = step.operands.map(({ snapshot }) => snapshot.tensor).find((input) => INHERITS[trait](result, input));
  }
  return found;
}

const isPartOf = ({ node: { span }, parent }: Step, whole: Step): boolean =>
  parent === whole.parent && encloses(whole.node.span, span);

function leadTo(workbench: Workbench, step: Step, label: string, got: Phrase): Lead {
  const name = assignedName(step);
  const { code: source } = quoteStep(step);
  const isAnother = name !== undefined && !label.startsWith(`${name}[`) && name !== label;
  return {
    words: phrase`${code(label)} ${got} ${code(isAnother ? `${name} = ${source}` : source)}`,
    visit: visitTo(workbench, step),
  };
}

export function leadFor(workbench: Workbench, failed: Step | undefined, { operand, trait }: Suspect): Lead | undefined {
  let { label, tensor } = operand;
  let step = sourceOf(tensor, trait)?.step;
  // What the failing line does to a shape is in plain sight, so the search goes on to the variable behind it.
  while (trait === 'shape' && step && failed && isPartOf(step, failed)) {
    const first: Sighting | undefined = step.operands[0];
    if (!first) return undefined;
    [label, tensor] = [nameOf(first), first.snapshot.tensor];
    step = sourceOf(tensor, trait)?.step;
  }
  // No step returns a layer's weight, but one allocated it.
  const { creation } = tensor.storage;
  if (!step && creation && sameShape(creation.result.shape, tensor.shape)) step = stepThatRan(workbench, creation);
  if (!step || step === failed || step.isDropped || step.node === operand.node) return undefined;
  return leadTo(workbench, step, label, GOT[trait](tensor));
}

/** Follows the first lit cell's value back, through copies and writes, for as long as it stays the same. */
export function leadForCell(workbench: Workbench, { operand, cells }: Lit): Lead | undefined {
  const { tensor, label, node } = operand;
  const cell = firstTrue(cells) ?? [];
  const value = Number(readElement(tensor, cell));
  const start = { ...snapshot(tensor), addresses: oneAddress(tensor, addressOf(tensor, cell)) };
  const { passed, isComplete } = complete(searchTrail([start], (other) => Object.is(other, value)));
  const first = isComplete ? [...passed.keys()].at(-1) : undefined;
  const step = first && stepThatRan(workbench, first);
  if (!step || step.node === node) return undefined;
  return leadTo(
    workbench,
    step,
    subscriptText(label, cell),
    phrase`got its value ${shortText(value, tensor.dtype)} from`,
  );
}
