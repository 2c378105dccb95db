// The small changes of shape that would make one tensor fit another.
import { allAxes, fitsInto, type Shape, sameShape } from '../../../engine';
import type { Rewrite } from '../../../python/syntax/edit';
import type { Operand } from './argument';
import type { Attempt } from './attempt';
import { Respelling } from './respelling';

const HIGHEST_RANK = 8;
const MOST_PLACEMENTS = 2;

/** Each way to lay the axes, in order, over those of the target that have their lengths. Later axes are tried first. */
function placements(shape: Shape, target: Shape, from = 0): number[][] {
  if (shape.length === 0) return [[]];
  return allAxes(target.length)
    .filter((axis) => axis >= from && (shape[0] === target[axis] || shape[0] === 1))
    .reverse()
    .flatMap((axis) => placements(shape.slice(1), target, axis + 1).map((rest) => [axis, ...rest]));
}

/** New axes of length 1 that line the operand up with a target of higher rank. */
export function spreadings(attempt: Attempt, operand: Operand, target: Shape): (Rewrite | undefined)[] {
  const { shape } = operand;
  if (shape.length === 0 || shape.length >= target.length || target.length > HIGHEST_RANK) return [];
  const outcome = (places: readonly number[]): string =>
    target.map((_, axis) => shape[places.indexOf(axis)] ?? 1).join();
  // The first axis is nearly always the batch. If the last fits the last too, any other place would mask queries, not keys.
  const all = placements(shape, target).sort((one, other) => Math.sign(one[0]) - Math.sign(other[0]));
  return all
    .filter((places, position) => all.findIndex((other) => outcome(other) === outcome(places)) === position)
    .slice(0, all[0]?.at(-1) === target.length - 1 ? 1 : MOST_PLACEMENTS)
    .map((places) => new Respelling(attempt, operand).spread(places, target.length));
}

/** Drops one axis of length 1, if that is all it takes. */
export function squeezing(attempt: Attempt, operand: Operand, fits: (shape: Shape) => boolean): Rewrite | undefined {
  const { shape } = operand;
  const axis = shape.findLastIndex((length, own) => length === 1 && fits(shape.toSpliced(own, 1)));
  return axis < 0 ? undefined : new Respelling(attempt, operand).squeezed(axis);
}

/** Exchanges two axes, or moves the last to the second place or back, as images with channels need. */
export function reordering(attempt: Attempt, operand: Operand, fits: (shape: Shape) => boolean): Rewrite | undefined {
  const axes = allAxes(operand.shape.length);
  const last = axes.length - 1;
  const moved = (from: number, to: number): number[] => axes.toSpliced(from, 1).toSpliced(to, 0, from);
  const swaps = axes.toReversed().flatMap((one) =>
    allAxes(one)
      .reverse()
      .map((other) => axes.with(one, other).with(other, one)),
  );
  const orders = axes.length > 2 ? [moved(last, 1), moved(1, last), moved(last, 0), moved(0, last)] : [];
  const order = [...swaps.slice(0, 1), ...orders, ...swaps].find((each) =>
    fits(each.map((axis) => operand.shape[axis])),
  );
  return order && new Respelling(attempt, operand).permuted(order);
}

/** All of these, for an operand that is to be repeated to the target's shape. */
export function fittings(attempt: Attempt, operand: Operand, target: Shape): (Rewrite | undefined)[] {
  const tail = target.slice(-operand.shape.length);
  const spread = spreadings(attempt, operand, target);
  return [
    ...spread,
    squeezing(attempt, operand, (shape) => fitsInto(shape, target)),
    spread.length > 0 ? undefined : reordering(attempt, operand, (shape) => sameShape(shape, tail)),
  ];
}
