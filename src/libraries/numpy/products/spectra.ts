// What follows from singular values and eigenvalues. The vectors are left out: their signs are LAPACK's own choice.

import { floatFormat, matmul, quietly, readElement, type Tensor } from '../../../engine';
import { apply, cast, full, where } from '../../../ops/basics';
import { transposed } from '../../../ops/linear/elimination';
import { eigenvalues, pseudoInverse, significant } from '../../../ops/linear/singular-values';
import { anyTrue, sumAlong } from '../../../ops/reductions';
import { sortedAlong } from '../../../ops/sorting';
import { triangleMask } from '../../../ops/triangles';
import { select, unsqueeze } from '../../../ops/views';
import { PyTuple } from '../../../python/containers/sequences';
import { unsupportedError, valueError } from '../../../python/core/errors';
import {
  flag,
  float,
  keywordOnly,
  oneOf,
  optional,
  positionalOnly,
  unsupported,
  unsupportedUnless,
  withDefault,
} from '../../../python/core/params';
import { define, tensorLike } from '../core/define';
import { NumpyScalar, newArray, newResult } from '../core/values';
import {
  asBatch,
  checkSquare,
  decomposed,
  finiteBatch,
  fromBatch,
  linAlgError,
  rankError,
  resultDType,
  singularValues,
} from './matrix-stacks';

const hermitian = unsupportedUnless(false);

export interface LeastSquares {
  readonly solution: Tensor;
  readonly residuals: Tensor;
  readonly rank: Tensor;
  readonly values: Tensor;
}

export function leastSquares(a: Tensor, b: Tensor, share?: number): LeastSquares {
  const columns = b.rank === 1 ? unsqueeze(b, [1]) : b;
  for (const part of [a, columns]) if (part.rank !== 2) throw rankError(part, 'two-dimensional');
  const [rows, unknowns] = a.shape;
  if (columns.shape[0] !== rows) throw linAlgError('Incompatible dimensions');
  const cutoff =
    share === undefined ? Number.EPSILON * Math.max(rows, unknowns) : share < 0 ? Number.EPSILON / 2 : share;
  const [decomposition, targets, dtype] = [decomposed(a), asBatch(columns), resultDType(a, b)];
  const solution = matmul({ left: pseudoInverse(decomposition, cutoff), right: targets });
  const rank = sumAlong(cast(significant(decomposition.values, cutoff), 'int32'), [0, 1, 2]);
  const misses = apply('subtract', matmul({ left: asBatch(a), right: solution }), targets);
  const hasResiduals = rows > unknowns && quietly(() => readElement(rank)) === unknowns;
  return {
    solution: fromBatch(solution, a, [unknowns, ...b.shape.slice(1)], dtype),
    residuals: hasResiduals ? cast(sumAlong(apply('multiply', misses, misses), [0, 1]), dtype) : full([0], 0, dtype),
    rank,
    values: fromBatch(decomposition.values, a, [Math.min(rows, unknowns)], dtype),
  };
}

const matrixRank = define('numpy.linalg.matrix_rank', {
  doc: 'How many singular values of each matrix stand above the rounding noise.',
  params: { A: tensorLike, tol: optional(float), hermitian, rtol: keywordOnly(optional(float)) },
  run({ A, tol, rtol }) {
    if (tol !== undefined && rtol !== undefined) throw valueError("`tol` and `rtol` can't be both set.");
    if (A.rank < 2) return Number(anyTrue(A));
    const { values } = decomposed(A);
    const share = rtol ?? Math.max(...A.shape.slice(-2)) * 2 ** -floatFormat(resultDType(A)).fractionBits;
    const counted = tol === undefined ? significant(values, share) : apply('greater', values, tol);
    return newResult(fromBatch(sumAlong(cast(counted, 'int64'), [1, 2]), A, [], 'int64'));
  },
});

export const spectra = [
  matrixRank,
  define('numpy.linalg.lstsq', {
    doc: 'The x that brings a @ x nearest to b, with the residuals, the rank of a and its singular values.',
    params: { a: tensorLike, b: tensorLike, rcond: optional(float) },
    run({ a, b, rcond }) {
      const { solution, residuals, rank, values } = leastSquares(a, b, rcond);
      return new PyTuple([newArray(solution), newArray(residuals), NumpyScalar.holding(rank), newArray(values)]);
    },
  }),
  define('numpy.linalg.pinv', {
    doc: 'The pseudo-inverse of each matrix.',
    params: { a: tensorLike, rcond: optional(float), hermitian, rtol: keywordOnly(unsupported) },
    run: ({ a, rcond = 1e-15 }) =>
      newArray(fromBatch(pseudoInverse(decomposed(a), rcond), a, a.shape.slice(-2).reverse())),
  }),
  define('numpy.linalg.svdvals', {
    doc: 'The singular values of each matrix, largest first.',
    params: { x: positionalOnly(tensorLike) },
    run: ({ x }) => newArray(singularValues(x)),
  }),
  define('numpy.linalg.svd', {
    doc: 'With compute_uv=False, the singular values of each matrix.',
    params: { a: tensorLike, full_matrices: withDefault(flag, true), compute_uv: withDefault(flag, true), hermitian },
    run({ a, compute_uv: wantsVectors }) {
      if (wantsVectors)
        throw unsupportedError('numpy.linalg.svd with its vectors', 'pass compute_uv=False for the values');
      return newArray(singularValues(a));
    },
  }),
  define('numpy.linalg.cond', {
    doc: 'The largest singular value of each matrix over the smallest.',
    params: { x: tensorLike, p: unsupported },
    run({ x }) {
      if (x.size === 0) throw linAlgError('cond is not defined on empty arrays');
      const values = singularValues(x);
      const axis = values.rank - 1;
      const [largest, smallest] = [0, values.shape[axis] - 1].map((position) => select(values, axis, position));
      return newResult(
        where(apply('equal', smallest, 0), Number.POSITIVE_INFINITY, apply('divide', largest, smallest)),
      );
    },
  }),
  define('numpy.linalg.eigvalsh', {
    doc: 'The eigenvalues of each symmetric matrix, smallest first. Only one triangle is read.',
    params: { a: tensorLike, UPLO: withDefault(oneOf('L', 'U'), 'L') },
    run({ a, UPLO }) {
      checkSquare(a);
      const batch = finiteBatch(a);
      const side = batch.shape[1];
      const symmetric = where(triangleMask(UPLO === 'L' ? 'lower' : 'upper', side, side), batch, transposed(batch));
      return newArray(fromBatch(sortedAlong(eigenvalues(symmetric), 1), a, [side]));
    },
  }),
];
