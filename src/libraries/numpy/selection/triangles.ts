// Triangles and diagonals: their values, and their indices.
import type { Tensor } from '../../../engine';
import { copy, denseLayout } from '../../../engine';
import { full, positions } from '../../../ops/basics';
import { nonzero } from '../../../ops/take';
import { keepTriangle, triangleMask } from '../../../ops/triangles';
import { broadcastTo } from '../../../ops/views';
import { PyTuple } from '../../../python/containers/sequences';
import { call } from '../../../python/core/calling';
import type { NativeFunction } from '../../../python/core/define';
import { typeError, valueError } from '../../../python/core/errors';
import { checkItemCount } from '../../../python/core/limits';
import { anything, int, optional, withDefault } from '../../../python/core/params';
import { define, tensorLike } from '../core/define';
import { toTensor } from '../core/from-python';
import { elementwiseOrder } from '../core/result-order';
import { newArray } from '../core/values';
import { axisLength, triangleMeasure } from '../creation/options';
import { arrayWith } from '../manipulation/arguments';
import { nonzeroOf } from './where';

const shift = withDefault(triangleMeasure, 0);

function defineTriangle(name: string, side: 'lower' | 'upper'): NativeFunction[] {
  const indices = (rows: number, columns: number, k: number): PyTuple => {
    const mask = triangleMask(side, Math.max(rows, 0), Math.max(columns, 0), k);
    return new PyTuple(nonzero(mask).map((source) => newArray(copy({ source }))));
  };
  return [
    define(`numpy.${name}`, {
      doc: `A copy that keeps the ${side} triangle of each matrix, up to one diagonal, and is zero elsewhere.`,
      params: { m: tensorLike, k: shift },
      run({ m, k }) {
        if (m.rank === 0) throw typeError("tri() missing 1 required positional argument: 'N'");
        const data: Tensor = m.rank === 1 ? broadcastTo(m, [m.size, m.size]) : m;
        const order = elementwiseOrder([denseLayout(data.shape.slice(-2)), data]);
        return newArray(keepTriangle(side, data, k, order));
      },
    }),
    define(`numpy.${name}_indices`, {
      doc: `The rows and the columns of the cells in the ${side} triangle of a matrix of this size.`,
      params: { n: triangleMeasure, k: shift, m: optional(triangleMeasure) },
      run: ({ n, k, m = n }) => indices(n, m, k),
    }),
    define(`numpy.${name}_indices_from`, {
      doc: `The rows and the columns of the cells in the ${side} triangle of a matrix.`,
      params: { arr: arrayWith('ndim'), k: shift },
      run({ arr: { shape }, k }) {
        if (shape.length !== 2) throw valueError('input array must be 2-d');
        return indices(shape[0], shape[1], k);
      },
    }),
  ];
}

function diagonalIndices(length: number, rank: number): PyTuple {
  checkItemCount(rank);
  const lane = newArray(positions(Math.max(length, 0)));
  return new PyTuple(Array.from({ length: rank }, () => lane));
}

export const triangles = [
  ...defineTriangle('tril', 'lower'),
  ...defineTriangle('triu', 'upper'),
  define('numpy.diag_indices', {
    doc: 'The index arrays that pick the main diagonal of an array with axes of this length.',
    params: { n: int, ndim: withDefault(int, 2) },
    run: ({ n, ndim }) => diagonalIndices(n, ndim),
  }),
  define('numpy.diag_indices_from', {
    doc: 'The index arrays that pick the main diagonal of an array.',
    params: { arr: arrayWith('ndim') },
    run({ arr: { shape } }) {
      if (shape.length < 2) throw valueError('input array must be at least 2-d');
      if (new Set(shape).size > 1) throw valueError('All dimensions of input must be of equal length');
      return diagonalIndices(shape[0], shape.length);
    },
  }),
  define('numpy.mask_indices', {
    doc: 'The index arrays of the cells that a function such as `triu` keeps in a square matrix.',
    params: { n: axisLength, mask_func: anything, k: withDefault(anything, 0) },
    run: ({ n, mask_func: keep, k }) =>
      new PyTuple(nonzeroOf(toTensor(call(keep, [newArray(full([n, n], 1, 'int64')), k])))),
  }),
];
