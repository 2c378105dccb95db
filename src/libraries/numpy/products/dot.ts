// Products that pair chosen axes and keep all of the others.

import { allAxes, assign, isContiguous, sameShape, step, type Tensor } from '../../../engine';
import { apply, vector } from '../../../ops/basics';
import { tensorDot } from '../../../ops/products';
import { take } from '../../../ops/take';
import { flatten, moveAxis, reshape, unsqueeze } from '../../../ops/views';
import { toSize } from '../../../python/core/conversion';
import { indexError, valueError } from '../../../python/core/errors';
import { isIterable, takeExactly } from '../../../python/core/iteration';
import { anything, int, optional, positionalOnly, withDefault } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { checkAxis, define, dtypeLike, tensorLike, toIntegers } from '../core/define';
import { viewOfNew } from '../core/results';
import { commonShape } from '../core/shapes';
import { type NDArray, newResult } from '../core/values';
import { tightShape } from '../core/wording';
import { diagonalOf } from '../manipulation/axes';
import { add, multiply, subtract } from '../ufuncs/arithmetic';
import { checkCombinedErrors } from '../ufuncs/float-errors';
import { outArray, promoteAll } from '../ufuncs/operands';
import { outOrNew, reduceWith } from '../ufuncs/reduce';

/** `rightAxis` of `right` meets the last axis of `left`. An error shows it where `dot` has it. */
function pairedProduct(a: Tensor, b: Tensor, rightAxis: number): Tensor {
  if (a.rank === 0 || b.rank === 0) return multiply.on(a, b);
  const [left, right] = promoteAll([a, b]);
  const [depth, found] = [left.shape[left.rank - 1], right.shape[rightAxis]];
  if (depth !== found) {
    const shownAxis = Math.max(right.rank - 2, 0);
    const shown = right.shape.toSpliced(rightAxis, 1).toSpliced(shownAxis, 0, found);
    throw valueError(
      `shapes ${tightShape(left.shape)} and ${tightShape(shown)} not aligned: ${depth} (dim ${left.rank - 1}) != ${found} (dim ${shownAxis})`,
    );
  }
  const result = tensorDot(left, right, [left.rank - 1], [rightAxis]);
  checkCombinedErrors('dot', [left, right], result);
  return result;
}

export function dotOf(left: Tensor, right: Tensor): Tensor {
  return pairedProduct(left, right, Math.max(right.rank - 2, 0));
}

/** `dot` is strict about `out`, since it hands the memory to BLAS. */
export function intoExactly(out: NDArray | undefined, result: Tensor): Value {
  if (!out) return newResult(result);
  const { tensor } = out;
  if (tensor.dtype !== result.dtype || tensor.rank !== result.rank || !isContiguous(tensor) || !out.writeable) {
    throw valueError(
      'output array is not acceptable (must have the right datatype, number of dimensions, and be a C-Array)',
    );
  }
  if (!sameShape(tensor.shape, result.shape)) throw valueError('output array has wrong dimensions');
  assign(tensor, result);
  return tensor.rank === 0 ? newResult(result) : out;
}

export const dot = define('numpy.dot', {
  doc: 'Sums products over the last axis of a and the second to last axis of b.',
  params: { a: tensorLike, b: tensorLike, out: optional(outArray) },
  run: ({ a, b, out }) => intoExactly(out, dotOf(a, b)),
});

const pair = { a: positionalOnly(tensorLike), b: positionalOnly(tensorLike) };

const inner = define('numpy.inner', {
  doc: 'Sums products over the last axis of both arrays.',
  params: pair,
  run: ({ a, b }) => newResult(pairedProduct(a, b, b.rank - 1)),
});

const vdot = define('numpy.vdot', {
  doc: 'The dot product of two arrays after flattening both.',
  params: pair,
  run: ({ a, b }) => newResult(dotOf(flatten(a), reshape(b, [a.size]))),
});

export const outer = define('numpy.outer', {
  doc: 'A table of every cell of a times every cell of b.',
  params: { a: tensorLike, b: tensorLike, out: optional(outArray) },
  run: ({ a, b, out }) => multiply.apply([reshape(a, [a.size, 1]), reshape(b, [1, b.size])], { out: [out] }),
});

function pairedAxes(axes: Value): number[][] {
  if (!isIterable(axes)) {
    const count = toSize(axes);
    return [allAxes(count).map((axis) => axis - count), allAxes(count)];
  }
  const sides = takeExactly(axes, 2).map((side) => toIntegers(side));
  if (sides.every((side) => new Set(side).size === side.length)) return sides;
  throw valueError('duplicate axes are not allowed in tensordot');
}

export const tensordot = define('numpy.tensordot', {
  doc: 'Sums products over pairs of axes: those listed, or the last few of a with the first few of b.',
  params: { a: tensorLike, b: tensorLike, axes: withDefault(anything, 2) },
  run({ a, b, axes }) {
    const [leftAxes, rightAxes] = pairedAxes(axes);
    const agrees = (axis: number, which: number): boolean => {
      const [own, other] = [a.shape.at(axis), b.shape.at(rightAxes[which])];
      if (own === undefined || other === undefined) throw indexError('tuple index out of range');
      return own === other;
    };
    if (leftAxes.length !== rightAxes.length || !leftAxes.every(agrees)) throw valueError('shape-mismatch for sum');
    const [left, right] = promoteAll([a, b]);
    const inRange = (listed: number[], { rank }: Tensor): number[] => listed.map((axis) => checkAxis(axis, rank));
    const result = tensorDot(left, right, inRange(leftAxes, a), inRange(rightAxes, b));
    checkCombinedErrors('dot', [left, right], result);
    return viewOfNew(result);
  },
});

const kron = define('numpy.kron', {
  doc: 'A block array in which each cell of a is replaced by that cell times all of b.',
  params: { a: tensorLike, b: tensorLike },
  run({ a, b }) {
    if (b.rank === 0) return multiply.apply([a, b]);
    const rank = Math.max(a.rank, b.rank);
    const [blocks, within] = [a, b].map((tensor) => unsqueeze(tensor, allAxes(rank - tensor.rank)));
    const spread = (tensor: Tensor, parity: number): Tensor =>
      unsqueeze(
        tensor,
        allAxes(rank).map((axis) => 2 * axis + parity),
      );
    const products = step('every pair', () => multiply.on(spread(blocks, 1), spread(within, 0)));
    return viewOfNew(
      reshape(
        products,
        blocks.shape.map((length, axis) => length * within.shape[axis]),
      ),
    );
  },
});

const lastAxis = withDefault(int, -1);

export const cross = define('numpy.cross', {
  doc: 'The cross products of vectors of length 3.',
  params: { a: tensorLike, b: tensorLike, axisa: lastAxis, axisb: lastAxis, axisc: lastAxis, axis: optional(int) },
  run({ a, b, axisa, axisb, axisc, axis }) {
    if (a.rank === 0 || b.rank === 0) throw valueError('At least one array has zero dimension');
    const [left, right] = promoteAll([
      moveAxis(a, checkAxis(axis ?? axisa, a.rank, 'axisa'), a.rank - 1),
      moveAxis(b, checkAxis(axis ?? axisb, b.rank, 'axisb'), b.rank - 1),
    ]);
    const lengths = [left, right].map(({ shape }) => shape.at(-1));
    if (lengths.some((length) => length !== 3)) {
      throw valueError(
        `Both input arrays must be (arrays of) 3-dimensional vectors, but they are ${lengths.join(' and ')} dimensional instead.`,
      );
    }
    commonShape([left, right].map(({ shape }) => shape.slice(0, -1)));
    const turned = (tensor: Tensor, by: number): Tensor =>
      take(tensor, vector([0, 1, 2].map((place) => (place + by) % 3)), tensor.rank - 1);
    const forward = step('forward products', () => apply('multiply', turned(left, 1), turned(right, 2)));
    const backward = step('backward products', () => apply('multiply', turned(left, 2), turned(right, 1)));
    const result = subtract.on(forward, backward);
    return viewOfNew(moveAxis(result, result.rank - 1, checkAxis(axis ?? axisc, result.rank, 'axisc')));
  },
});

export const trace = define('numpy.trace', {
  doc: 'The sum along a diagonal.',
  params: {
    a: tensorLike,
    offset: withDefault(int, 0),
    axis1: withDefault(int, 0),
    axis2: withDefault(int, 1),
    dtype: optional(dtypeLike),
    out: optional(outArray),
  },
  run({ a, offset, axis1, axis2, dtype, out }) {
    const cells = step('diagonal', () => diagonalOf(a, offset, axis1, axis2));
    return outOrNew(reduceWith(add, cells, { axis: -1, dtype, out }), out);
  },
});

export const dotFunctions = [dot, inner, vdot, outer, tensordot, kron, cross, trace];
