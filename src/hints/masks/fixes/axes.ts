// Lining a mask up with the axes that it is about.
import { allAxes } from '../../../engine';
import type { Rewrite } from '../../../python/syntax/edit';
import { textOf } from '../../../python/syntax/source';
import { asArgument, asOperand } from '../../../python/syntax/spelling';
import type { Expression } from '../../../python/syntax/tree';
import { type Sighting, type Step, stepsOf } from '../../../trace/record';
import { argumentsIn, replacements } from '../../code';
import type { Evidence } from '../../hint';
import type { Softmax } from '../analysis/softmax';
import { coreOf, type Spelled, type WrittenMask } from '../analysis/written';
import { changeOf, type Dialect, dialectOf, numberIn, replaced, tight } from './code';

/** `mask[:, None, :]`, which puts the mask's axes at these places among `rank`. */
export function withNewAxes(evidence: Evidence, mask: Spelled, places: readonly number[], rank: number): Rewrite {
  const { node } = coreOf(mask);
  const items = allAxes(rank).map((axis) => (places.includes(axis) ? ':' : 'None'));
  return replaced(evidence, node, tight(`${asOperand(node)}[${items.join(', ')}]`));
}

/** Runs the softmax along another axis, if its call names the one that it has. */
export function alongOtherAxis({ node }: Step, { axis, weights }: Softmax, wanted: number): Rewrite[] {
  const { rank } = weights.tensor;
  const given = node.kind === 'call' ? argumentsIn(node) : [];
  const named = given.find((each) => numberIn(each) === axis || numberIn(each) === axis - rank);
  return named ? [replacements(node, [[named, String(wanted === rank - 1 ? -1 : wanted)]])] : [];
}

/** If the expression itself adds the last axis, it can add it one place earlier. */
function transposedText({ node, snapshot }: Spelled, { library, module }: Dialect): string {
  if (node.kind === 'subscript' && node.index.kind === 'tuple') {
    const index = node.index.items.map(({ span }) => textOf(span)).join(', ');
    const turned = index.replace(/(?::, |(?<=\.\.\., ))(None|\w+\.newaxis)$/, '$1, :');
    if (turned !== index) return `${asOperand(node.object)}[${turned}]`;
  }
  const callee = node.kind === 'call' && snapshot.tensor.shape.at(-1) === 1 ? node.callee : undefined;
  if (callee?.kind === 'attribute' && callee.name === 'unsqueeze' && asOperand(callee.object) !== module)
    return `${asOperand(callee.object)}.unsqueeze(-2)`;
  if (library === 'tensorflow') return `${module}.linalg.matrix_transpose(${asArgument(node)})`;
  return `${asOperand(node)}.${library === 'torch' ? 'transpose' : 'swapaxes'}(-1, -2)`;
}

export function transposed(evidence: Evidence, mask: WrittenMask | undefined): Rewrite[] {
  const dialect = mask && dialectOf(evidence, mask.step);
  if (!dialect) return [];
  const core = coreOf(mask);
  return [replaced(evidence, core.node, tight(transposedText(core, dialect)))];
}

/** Reshapes an operand of each step of a statement that has one, since one slip often stands twice in a formula. */
function throughStatement(
  evidence: Evidence,
  step: Step,
  operandIn: (step: Step) => Expression | undefined,
  reshaped: (node: Expression) => string,
): Rewrite[] {
  const statement = step.parent?.kind === 'statement' ? step.parent : undefined;
  const nodes = (statement ? stepsOf(statement) : [step]).flatMap((each) => operandIn(each) ?? []);
  const overlap = nodes.some(({ span }, place) => place > 0 && span.start < nodes[place - 1].span.end);
  if (nodes.length === 0 || overlap) return [];
  const changes = nodes.map((node) => changeOf(evidence, node, tight(reshaped(node))));
  return [replacements(statement && nodes.length > 1 ? statement : step.node, changes)];
}

/** Makes the columns vectors, or else the vectors columns. */
export function matched(
  evidence: Evidence,
  step: Step,
  pairIn: (step: Step) => Record<'column' | 'vector', Sighting> | undefined,
): Record<'flat' | 'upright', Rewrite[]> {
  const dialect = dialectOf(evidence, step);
  if (!dialect) return { flat: [], upright: [] };
  const squeezed = (node: Expression): string =>
    dialect.library === 'tensorflow'
      ? `${dialect.module}.squeeze(${asArgument(node)}, -1)`
      : `${asOperand(node)}.squeeze(-1)`;
  return {
    flat: throughStatement(evidence, step, (each) => pairIn(each)?.column.node, squeezed),
    upright: throughStatement(
      evidence,
      step,
      (each) => pairIn(each)?.vector.node,
      (node) => `${asOperand(node)}[:, None]`,
    ),
  };
}
