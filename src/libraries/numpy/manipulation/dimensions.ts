// Asking for the axes, and adding or dropping those of length 1.

import { allAxes, sizeOf } from '../../../engine';
import { squeeze as squeezeTensor, unsqueeze } from '../../../ops/views';
import { PyTuple } from '../../../python/containers/sequences';
import { toSize } from '../../../python/core/conversion';
import type { NativeFunction } from '../../../python/core/define';
import { valueError } from '../../../python/core/errors';
import { anything, optional, param, rest } from '../../../python/core/params';
import { arrayLike, checkAxis, define, integersOrBools, tensorLike } from '../core/define';
import { derived, type NDArray } from '../core/values';
import { distinctAxes, keepingScalar } from './arguments';
import { reshaped } from './reshaping';

function squeezed(array: NDArray, wanted: readonly number[] | undefined): NDArray {
  const { shape, rank } = array.tensor;
  // An array with no axes accepts the first and the last, although it has neither.
  if (rank === 0 && wanted?.length === 1 && (wanted[0] === 0 || wanted[0] === -1)) return array;
  const axes = wanted?.map((axis) => checkAxis(axis, rank)) ?? allAxes(rank).filter((axis) => shape[axis] === 1);
  if (new Set(axes).size < axes.length) throw valueError("duplicate value in 'axis'");
  if (axes.some((axis) => shape[axis] !== 1)) {
    throw valueError('cannot select an axis to squeeze out which has size not equal to one');
  }
  return axes.length === 0 ? array : derived(array, squeezeTensor(array.tensor, axes));
}

export const squeeze = define('numpy.squeeze', {
  doc: 'A view without the axes of length 1, or without those that are named.',
  params: {
    a: anything,
    axis: optional(param((value) => (value instanceof PyTuple ? value.items : [value]).map(toSize))),
  },
  run: ({ a, axis }) => keepingScalar(a, (array) => squeezed(array, axis)),
});

const expandDims = define('numpy.expand_dims', {
  doc: 'A view with new axes of length 1 at these places.',
  params: { a: arrayLike, axis: integersOrBools },
  run({ a, axis }) {
    const added = distinctAxes(axis, a.tensor.rank + axis.length).sort((first, second) => first - second);
    const shape = added.reduce((lengths, place) => lengths.toSpliced(place, 0, 1), a.shape);
    return reshaped(a, shape);
  },
});

/** A vector becomes a row, and a matrix gains its third axis last, as an image gains its channels. */
export function atLeast(rank: 1 | 2 | 3, array: NDArray): NDArray {
  const { tensor } = array;
  if (tensor.rank >= rank) return array;
  if (tensor.rank === 0) return reshaped(array, new Array<number>(rank).fill(1));
  return derived(array, unsqueeze(tensor, rank === 2 ? [0] : tensor.rank === 1 ? [0, 2] : [2]));
}

function defineAtLeast(rank: 1 | 2 | 3): NativeFunction {
  return define(`numpy.atleast_${rank}d`, {
    doc: `Each argument as an array with ${rank} or more axes.`,
    params: { arys: rest(arrayLike) },
    run({ arys }) {
      const results = arys.map((array) => atLeast(rank, array));
      return results.length === 1 ? results[0] : new PyTuple(results);
    },
  });
}

export const dimensions = [
  define('numpy.shape', {
    doc: 'The length of each axis.',
    params: { a: tensorLike },
    run: ({ a }) => new PyTuple(a.shape),
  }),
  define('numpy.ndim', { doc: 'The number of axes.', params: { a: tensorLike }, run: ({ a }) => a.rank }),
  define('numpy.size', {
    doc: 'The number of cells, in all or along some axes.',
    params: { a: tensorLike, axis: optional(integersOrBools) },
    run: ({ a, axis = allAxes(a.rank) }) => sizeOf(distinctAxes(axis, a.rank).map((own) => a.shape[own])),
  }),
  squeeze,
  expandDims,
  defineAtLeast(1),
  defineAtLeast(2),
  defineAtLeast(3),
];
