// Reshapes that look like a forgotten transpose and are not.

import { type Shape, sameShape } from '../../engine';
import type { Call, Expression } from '../../python/syntax/tree';
import type { Sighting, Step } from '../../trace/record';
import { argumentsIn } from '../code';
import type { Evidence } from '../hint';
import { calledName, laterUsers } from '../steps';
import { canRegroup, type Reordering, withoutOnes } from './reorderings';

const FURTHEST = 12;

export const isReshape = (step: Step): boolean => /^(reshape|view)(_as)?$/.test(calledName(step) ?? '');
const shapeOf = ({ snapshot }: Sighting): Shape => withoutOnes(snapshot.tensor.shape);
const multiplies = ({ operations }: Step): boolean => operations.some(({ primitive }) => primitive === 'matmul');

/** Whether the same cells had this shape before an earlier reshape, with only cell-by-cell work since. */
function hadShape(sighting: Sighting | undefined, shape: Shape, reach = FURTHEST): boolean {
  const maker = sighting?.madeBy;
  if (!maker || reach === 0 || multiplies(maker)) return false;
  const [source] = maker.operands;
  if (isReshape(maker)) return source && (sameShape(shapeOf(source), shape) || hadShape(source, shape, reach - 1));
  const alike = maker.operands.find((operand) => sameShape(shapeOf(operand), shapeOf(sighting)));
  return hadShape(alike, shape, reach - 1);
}

/** Whether the result is given this shape again after some cell-by-cell work, as in a group norm. */
function regainsShape(step: Step, shape: Shape, evidence: Evidence): boolean {
  const between = step.results[0].tensor.shape;
  // A Set's iterator goes on to what is added meanwhile.
  const reached = new Set([step]);
  for (const maker of reached) {
    for (const user of laterUsers(evidence, maker.results[0].tensor.storage, maker).slice(0, FURTHEST)) {
      const made = user.results[0]?.tensor.shape ?? [];
      if (isReshape(user) && sameShape(made, shape)) return true;
      if (sameShape(made, between) && !multiplies(user) && reached.size < FURTHEST) reached.add(user);
    }
  }
  return false;
}

/** Whether it is a view of a tensor that was just given a border of constants. */
function isPadded({ madeBy, snapshot }: Sighting, reach = FURTHEST): boolean {
  const [source] = madeBy?.operands ?? [];
  if (!madeBy || !source || reach === 0) return false;
  if (source.snapshot.tensor.storage === snapshot.tensor.storage) return isPadded(source, reach - 1);
  const name = calledName(madeBy) ?? '';
  const addsFill = madeBy.operands.some((each) => each.snapshot.tensor.storage.creation?.primitive === 'fill');
  return name === 'pad' || (/^(con)?cat/.test(name) && addsFill);
}

const isOrderF = (call: Call): boolean =>
  argumentsIn(call).some((node) => node.kind === 'constant' && /^f$/i.test(`${node.value}`));

export function isDeliberate(
  step: Step,
  sizes: readonly Expression[],
  { finer, order }: Reordering,
  evidence: Evidence,
): boolean {
  const [input] = step.operands;
  const [from, to] = [input.snapshot.tensor.shape, step.results[0].tensor.shape];
  if (isOrderF(step.node as Call) || hadShape(input, withoutOnes(to))) return true;
  const isPermutation = finer === 'input' && withoutOnes(from).length === withoutOnes(to).length;
  // Reading a padded matrix with its two lengths exchanged shifts each row by one, as relative attention wants.
  if (isPermutation && order.filter((axis, place) => axis !== place).length === 2 && isPadded(input)) return true;
  if (!canRegroup(from, to)) return false;
  // `x.view(b * g, k, d)` of a `(b, g * k, d)` tensor looks like a swap when `b` and `k` happen to be equal.
  const isWorkedOut = (node: Expression, axis: number): boolean => node.kind === 'binary' && from[axis] !== to[axis];
  return (isPermutation && sizes.some(isWorkedOut)) || regainsShape(step, from, evidence);
}
