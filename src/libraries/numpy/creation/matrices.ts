// Matrices with a pattern.
import { assign, copy, type DType, orderOf, scan, step, type Tensor } from '../../../engine';
import { cast, constant } from '../../../ops/basics';
import { embedDiagonal, triangleMask } from '../../../ops/triangles';
import { diagonal, flatten, flip, narrow, unsqueeze } from '../../../ops/views';
import { valueError } from '../../../python/core/errors';
import { flag, int, optional, withDefault } from '../../../python/core/params';
import { arrayLike, define, device, dtypeLike, tensorLike } from '../core/define';
import { promote } from '../core/promotion';
import { derived, type NDArray, newArray } from '../core/values';
import { filled } from './constructors';
import { axisLength, like, newOrder, triangleMeasure } from './options';

const shift = withDefault(int, 0);

function withOnesOnDiagonal(shape: readonly [number, number], k: number, dtype: DType, order: 'C' | 'F'): NDArray {
  const result = filled({ shape, dtype, order: orderOf(order, 2) }, 0);
  assign(diagonal(result, 0, 1, k), constant(1, dtype));
  return newArray(result);
}

const eye = define('numpy.eye', {
  doc: 'A matrix with ones on one diagonal and zeros elsewhere.',
  params: {
    N: axisLength,
    M: optional(axisLength),
    k: shift,
    dtype: optional(dtypeLike),
    order: newOrder,
    device,
    like,
  },
  run: ({ N, M = N, k, dtype = 'float64', order }) => withOnesOnDiagonal([N, M], k, dtype, order),
});

const identity = define('numpy.identity', {
  doc: 'A square matrix with ones on the main diagonal and zeros elsewhere.',
  params: { n: axisLength, dtype: optional(dtypeLike), like },
  run: ({ n, dtype = 'float64' }) => withOnesOnDiagonal([n, n], 0, dtype, 'C'),
});

const tri = define('numpy.tri', {
  doc: 'A matrix with ones on and below one diagonal, and zeros above it.',
  params: {
    N: triangleMeasure,
    M: optional(triangleMeasure),
    k: withDefault(triangleMeasure, 0),
    dtype: optional(dtypeLike),
    like,
  },
  run: ({ N, M = N, k, dtype = 'float64' }) =>
    newArray(cast(triangleMask('lower', Math.max(N, 0), Math.max(M, 0), k), dtype)),
});

const diag = define('numpy.diag', {
  doc: 'A matrix with a vector on one diagonal, or a read-only view of one diagonal of a matrix.',
  params: { v: arrayLike, k: shift },
  run({ v, k }) {
    if (v.tensor.rank === 1) return newArray(embedDiagonal(v.tensor, k));
    if (v.tensor.rank === 2) return derived(v, diagonal(v.tensor, 0, 1, k), false);
    throw valueError('Input must be 1- or 2-d.');
  },
});

const diagflat = define('numpy.diagflat', {
  doc: 'A matrix with all cells of an array on one diagonal.',
  params: { v: tensorLike, k: shift },
  run: ({ v, k }) => newArray(embedDiagonal(flatten(v), k)),
});

function risingPowers(bases: Tensor, count: number): Tensor {
  const factors = filled({ shape: [bases.size, count], dtype: promote(bases.dtype, 'int64'), order: [0, 1] }, 1);
  if (count > 1) assign(narrow(factors, 1, 1, count - 1), unsqueeze(bases, [1]));
  return scan({ input: factors, axis: 1, operator: 'multiply' });
}

const vander = define('numpy.vander', {
  doc: 'A matrix whose columns are the powers of a vector, by default from the highest down.',
  params: { x: tensorLike, N: optional(axisLength), increasing: withDefault(flag, false) },
  run({ x, N = x.size, increasing }) {
    if (x.rank !== 1) throw valueError('x must be a one-dimensional array or sequence.');
    const powers = step('rising powers', () => risingPowers(x, N));
    return newArray(increasing ? powers : copy({ source: flip(powers, [1]) }));
  },
});

export const matrices = [eye, identity, tri, diag, diagflat, vander];
