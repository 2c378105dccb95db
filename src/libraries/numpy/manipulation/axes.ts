// Views that put the axes in another order, mirror them, or run along two at once.

import { allAxes, orderOf, otherAxes, readAll, type Tensor } from '../../../engine';
import { roll as rollTensor } from '../../../ops/repeat';
import { diagonal as diagonalView, flatten, flip, moveAxis, permute, reshape, swapAxes } from '../../../ops/views';
import { PyTuple } from '../../../python/containers/sequences';
import { floatToInt } from '../../../python/core/conversion';
import { addProperties, type NativeFunction } from '../../../python/core/define';
import { errorOf, valueError } from '../../../python/core/errors';
import { anything, int, optional, positionalOnly, rest, withDefault } from '../../../python/core/params';
import {
  arrayLike,
  checkAxis,
  define,
  integers,
  integersOrBools,
  ndarray,
  tensorLike,
  truncated,
} from '../core/define';
import { orderLike } from '../core/result-order';
import { viewOfNew } from '../core/results';
import { commonShape } from '../core/shapes';
import { derived, type NDArray, NumpyScalar, ndarrayType, newArray } from '../core/values';
import { axisErrorType, spacedShape } from '../core/wording';
import { arrayWith, distinctAxes, keepingScalar } from './arguments';
import { spreadIntegers } from './reshaping';

function transposed(array: NDArray, axes = orderOf('F', array.tensor.rank)): NDArray {
  const { tensor } = array;
  if (axes.length !== tensor.rank) throw valueError("axes don't match array");
  const order: number[] = [];
  for (const axis of axes) {
    const own = checkAxis(axis, tensor.rank);
    if (order.includes(own)) throw valueError('repeated axis in transpose');
    order.push(own);
  }
  return derived(array, permute(tensor, order));
}

export const transpose = define('numpy.transpose', {
  doc: 'A view with the axes in another order, by default reversed.',
  params: { a: anything, axes: optional(integers) },
  run: ({ a, axes }) => keepingScalar(a, (array) => transposed(array, axes)),
});

const transposeMethod = define('numpy.ndarray.transpose', {
  doc: transpose.doc,
  params: { self: ndarray, axes: rest(anything) },
  run: ({ self, axes }) => transposed(self, axes.length === 0 || axes[0] === null ? undefined : spreadIntegers(axes)),
});

function withLastTwoSwapped(array: NDArray, complaint: string): NDArray {
  const { rank } = array.tensor;
  if (rank < 2) throw valueError(complaint);
  return derived(array, swapAxes(array.tensor, rank - 2, rank - 1));
}

export const matrixTranspose = define('numpy.matrix_transpose', {
  doc: 'A view with the last two axes swapped.',
  params: { x: positionalOnly(arrayLike) },
  run: ({ x }) => withLastTwoSwapped(x, `Input array must be at least 2-dimensional, but it is ${x.tensor.rank}`),
});

addProperties<NDArray>(ndarrayType, {
  T: (array) => transposed(array),
  mT: (array) => withLastTwoSwapped(array, 'matrix transpose with ndim < 2 is undefined'),
});

const swapaxes = define('numpy.swapaxes', {
  doc: 'A view with two axes swapped.',
  params: { a: arrayLike, axis1: int, axis2: int },
  run({ a, axis1, axis2 }) {
    const { rank } = a.tensor;
    return derived(a, swapAxes(a.tensor, checkAxis(axis1, rank, 'axis1'), checkAxis(axis2, rank, 'axis2')));
  },
});

const moveaxis = define('numpy.moveaxis', {
  doc: 'A view with some axes in new places and the others in their old order.',
  params: { a: arrayLike, source: integersOrBools, destination: integersOrBools },
  run({ a, source, destination }) {
    const { rank } = a.tensor;
    const [from, to] = [distinctAxes(source, rank, 'source'), distinctAxes(destination, rank, 'destination')];
    if (from.length !== to.length) {
      throw valueError('`source` and `destination` arguments must have the same number of elements');
    }
    const [staying, vacant] = [otherAxes(rank, from), otherAxes(rank, to)];
    const order = allAxes(rank).map((place) => from[to.indexOf(place)] ?? staying[vacant.indexOf(place)]);
    return derived(a, permute(a.tensor, order));
  },
});

const rollaxis = define('numpy.rollaxis', {
  doc: 'A view with one axis moved to just before another.',
  params: { a: arrayWith('ndim'), axis: int, start: withDefault(int, 0) },
  run({ a, axis, start }) {
    const { rank } = a.tensor;
    const [from, before] = [checkAxis(axis, rank), start < 0 ? start + rank : start];
    if (before < 0 || before > rank) {
      throw errorOf(axisErrorType, `'start' arg requires ${-rank} <= start < ${rank + 1}, but ${before} was passed in`);
    }
    return derived(a, moveAxis(a.tensor, from, from < before ? before - 1 : before));
  },
});

const flipAny = define('numpy.flip', {
  doc: 'A view that runs backwards along some axes, by default all.',
  params: { m: arrayLike, axis: optional(integersOrBools) },
  run({ m, axis = allAxes(m.tensor.rank) }) {
    const mirrored = flip(m.tensor, distinctAxes(axis, m.tensor.rank));
    return mirrored.rank === 0 ? NumpyScalar.at(mirrored) : derived(m, mirrored);
  },
});

function defineFlip(name: string, axis: number, what: string): NativeFunction {
  return define(`numpy.${name}`, {
    doc: `A view with the ${what} in reverse order.`,
    params: { m: arrayLike },
    run({ m }) {
      if (m.tensor.rank <= axis) throw valueError(`Input must be >= ${axis + 1}-d.`);
      return derived(m, flip(m.tensor, [axis]));
    },
  });
}

const rot90 = define('numpy.rot90', {
  doc: 'A view turned by quarter turns from the first of two axes towards the second.',
  params: { m: arrayLike, k: withDefault(truncated, 1), axes: withDefault(integers, new PyTuple([0, 1])) },
  run({ m, k, axes }) {
    const { rank } = m.tensor;
    if (axes.length !== 2) throw valueError('len(axes) must be 2.');
    if ([0, rank].includes(Math.abs(axes[0] - axes[1]))) throw valueError('Axes must be different.');
    if (axes.some((axis) => axis < -rank || axis >= rank)) {
      throw valueError(`Axes=${spacedShape(axes)} out of range for array of ndim=${rank}.`);
    }
    const [first, second] = distinctAxes(axes, rank);
    const turns = ((k % 4) + 4) % 4;
    const mirrored = flip(m.tensor, [[], [second], [first, second], [first]][turns]);
    return derived(m, turns % 2 === 1 ? swapAxes(mirrored, first, second) : mirrored);
  },
});

const roll = define('numpy.roll', {
  doc: 'A copy with the cells moved along, so that those which leave at one end come back at the other.',
  params: { a: tensorLike, shift: tensorLike, axis: optional(integersOrBools) },
  run({ a, shift, axis }) {
    const source = axis ? a : flatten(a);
    const axes = (axis ?? [0]).map((own) => checkAxis(own, source.rank));
    const pairs = commonShape([shift.shape, [axes.length]]);
    if (pairs.length > 1) throw valueError("'shift' and 'axis' should be scalars or 1D sequences");
    const amounts = Array.from(readAll(shift), (amount) =>
      BigInt(typeof amount === 'bigint' ? amount : floatToInt(amount)),
    );
    const totals = source.shape.map(() => 0);
    for (let pair = 0; pair < pairs[0]; pair++) {
      const own = axes[pair % axes.length];
      totals[own] += Number(amounts[pair % amounts.length] % BigInt(source.shape[own] || 1));
    }
    const rolled = rollTensor(source, totals, orderLike(source));
    return axis ? newArray(rolled) : viewOfNew(reshape(rolled, a.shape));
  },
});

export function diagonalOf(tensor: Tensor, offset: number, axis1: number, axis2: number): Tensor {
  const { rank } = tensor;
  if (rank < 2) throw valueError('diag requires an array of at least two dimensions');
  const [first, second] = [checkAxis(axis1, rank, 'axis1'), checkAxis(axis2, rank, 'axis2')];
  if (first === second) throw valueError('axis1 and axis2 cannot be the same');
  return diagonalView(tensor, first, second, offset);
}

export const diagonal = define('numpy.diagonal', {
  doc: 'A read-only view that steps along two axes at once, as its last axis.',
  params: { a: arrayLike, offset: withDefault(int, 0), axis1: withDefault(int, 0), axis2: withDefault(int, 1) },
  run: ({ a, offset, axis1, axis2 }) => derived(a, diagonalOf(a.tensor, offset, axis1, axis2), false),
});

export const axisFunctions = [
  ...[transpose, matrixTranspose, swapaxes, moveaxis, rollaxis, diagonal],
  ...[flipAny, defineFlip('flipud', 0, 'rows'), defineFlip('fliplr', 1, 'columns'), rot90, roll],
];
export const axisMethods = [transposeMethod, swapaxes, diagonal];
