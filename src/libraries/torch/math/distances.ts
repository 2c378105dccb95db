// Distances between tensors and between their rows, and limits on the lengths of slices.

import { allAxes, broadcastShapes, detach, isFloat, otherAxes, step, type Tensor, withGradient } from '../../../engine';
import { apply, constant, vector, where } from '../../../ops/basics';
import { sumAlong } from '../../../ops/reductions';
import { take } from '../../../ops/take';
import { unsqueeze } from '../../../ops/views';
import { runtimeError, valueError } from '../../../python/core/errors';
import { checkItemCount } from '../../../python/core/limits';
import { withDefault } from '../../../python/core/params';
import { wrapDim } from '../core/dims';
import { scalarTypeName } from '../core/dtypes';
import { checkKernel, elementwise } from '../core/elementwise';
import { EVERY_FORM, FUNCTION_ONLY, operation } from '../core/operation';
import { float, int, string, tensor } from '../core/params';
import { laidOut } from '../core/strides';
import { difference } from './arithmetic';
import { checkScalarTypes } from './matmul';
import { lengthAlong, vectorNormOf } from './norms';
import { floatDefault, generalNumber } from './numbers';
import { declinedDerivative, differentiableOnce, withRule } from './pointwise';

const p = floatDefault(float, 2);

const BY_DEFAULT = 'use_mm_for_euclid_dist_if_necessary';
const BY_PRODUCT = 'use_mm_for_euclid_dist';
const MOST_ROWS_WITHOUT_PRODUCT = 25;

interface RowSets {
  readonly x1: Tensor;
  readonly x2: Tensor;
  readonly p: number;
  readonly compute_mode: string;
}

/** PyTorch may go by a matrix product, which shows in `grad_fn`. We always subtract, which loses fewer digits. */
function usesProduct({ x1, x2, p, compute_mode: mode }: RowSets): boolean {
  const isLarge = [x1, x2].some(({ shape, rank }) => shape[rank - 2] > MOST_ROWS_WITHOUT_PRODUCT);
  return p === 2 && (mode === BY_PRODUCT || (mode === BY_DEFAULT && isLarge));
}

function checkRowSets(args: RowSets): void {
  const { x1, x2, p, compute_mode: mode } = args;
  if (![BY_DEFAULT, BY_PRODUCT, 'donot_use_mm_for_euclid_dist'].includes(mode))
    throw valueError(`${mode} is not a valid value for compute_mode`);
  const sets = Object.entries({ X1: x1, X2: x2 });
  for (const [name, { rank }] of sets)
    if (rank < 2) throw runtimeError(`cdist only supports at least 2D tensors, ${name} got: ${rank}D`);
  const [one, other] = [x1.shape.at(-1), x2.shape.at(-1)];
  if (one !== other) throw runtimeError(`X1 and X2 must have the same number of columns. X1: ${one} X2: ${other}`);
  for (const [name, { dtype }] of sets)
    if (!isFloat(dtype))
      throw runtimeError(`cdist only supports floating-point dtypes, ${name} got: ${scalarTypeName(dtype)}`);
  if (p < 0) throw runtimeError('cdist only supports non-negative p values');
  broadcastShapes([x1.shape.slice(0, -2), x2.shape.slice(0, -2)]);
  if (!usesProduct(args)) checkKernel(x1.dtype, { kernel: 'cdist', lacks: ['half'] });
  checkScalarTypes(x1, x2);
}

/** Between equal rows no gradient passes, not even the infinity that a square root of the distance sends. */
const ignoringZeros = withRule(
  'distance',
  (lengths) => lengths,
  (upstream, lengths) => where(apply('equal', lengths, 0), 0, upstream),
);

function distances(from: Tensor, to: Tensor, order: number): Tensor {
  const gaps = step('differences', () => apply('subtract', from, to));
  const axes = [gaps.rank - 1];
  const work = (): Tensor => lengthAlong(gaps, axes, order);
  if (order === 2) return ignoringZeros(work());
  // Unlike in a norm, the sign of NaN is NaN.
  if (order === 1)
    return sumAlong(
      step('sizes', () => apply('absolute', gaps)),
      axes,
    );
  if (order !== 0 && order !== Number.POSITIVE_INFINITY) return work();
  // Unlike in a norm, each of several largest gaps gets the whole gradient, and a count of gaps passes on zeros.
  return withGradient('distance', [gaps], work, (upstream, [cells], lengths) => {
    const isLargest = apply('equal', apply('absolute', cells), order === 0 ? -1 : unsqueeze(lengths, axes));
    return [where(isLargest, apply('multiply', unsqueeze(upstream, axes), apply('sign', cells)), 0)];
  });
}

const cdist = operation('cdist', {
  doc: 'The distance from each row of x1 to each row of x2.',
  forms: FUNCTION_ONLY,
  params: { x1: tensor, x2: tensor, p, compute_mode: withDefault(string, BY_DEFAULT) },
  gradFn: (args) => (usesProduct(args) ? 'ViewBackward0' : 'CdistBackward0'),
  saves: ({ x1, x2 }, { result }) => [x1, x2, result],
  run(args) {
    checkRowSets(args);
    const { x1, x2, p } = args;
    const result = distances(unsqueeze(x1, [x1.rank - 1]), unsqueeze(x2, [x2.rank - 2]), p);
    return usesProduct(args) ? result : differentiableOnce('_cdist_backward', result, declinedDerivative);
  },
});

export const pdist = operation('pdist', {
  doc: 'The distance between each pair of rows, in the order of the upper triangle.',
  forms: FUNCTION_ONLY,
  params: { input: tensor, p },
  gradFn: 'PdistBackward0',
  saves: ({ input }, { result }) => [input, result],
  run({ input, p }) {
    if (input.rank !== 2) throw runtimeError(`pdist only supports 2D tensors, got: ${input.rank}D`);
    if (!isFloat(input.dtype)) throw runtimeError('pdist only supports floating-point dtypes');
    if (p < 0) throw runtimeError('pdist only supports non-negative p values');
    checkKernel(input.dtype, { kernel: 'pdist', lacks: ['half'] });
    checkItemCount((input.shape[0] * (input.shape[0] - 1)) / 2);
    const rows = allAxes(input.shape[0]);
    const firsts = rows.flatMap((row) => rows.slice(row + 1).fill(row));
    const seconds = rows.flatMap((row) => rows.slice(row + 1));
    const result = distances(take(input, vector(firsts), 0), take(input, vector(seconds), 0), p);
    return differentiableOnce('_pdist_backward', result, declinedDerivative);
  },
});

const dist = operation('dist', {
  doc: 'The norm of the difference between two tensors.',
  params: { input: tensor, other: tensor, p },
  gradFn: 'DistBackward0',
  saves: ({ input, other }, { result }) => [input, other, result],
  run({ input, other, p }) {
    const gaps = step('differences', () => difference(input, other));
    if (isFloat(gaps.dtype)) return vectorNormOf({ input: gaps, ord: p });
    throw runtimeError(
      `norm(): input dtype should be either floating point or complex. Got ${scalarTypeName(gaps.dtype)} instead.`,
    );
  },
});

const renorm = operation('renorm', {
  doc: 'Scales down each slice along dim whose norm exceeds maxnorm.',
  forms: EVERY_FORM,
  params: { input: tensor, p: float, dim: int, maxnorm: float },
  gradFn: 'RenormBackward0',
  saves: 'inputs',
  run({ input, p, dim, maxnorm }) {
    if (!(p > 0)) throw runtimeError('renorm: non-positive-norm not supported');
    if (!(maxnorm >= 0)) throw runtimeError(`renorm: expected maxnorm to be >= 0 but got ${generalNumber(maxnorm)}`);
    if (input.rank < 2) throw runtimeError(`renorm: input needs at least 2 dimensions, got ${input.rank} dimensions`);
    const others = otherAxes(input.rank, [wrapDim(dim, input.rank)]);
    const normsOf = (cells: Tensor): Tensor => vectorNormOf({ input: cells, ord: p, dim: others, keepdim: true });
    const exceeds = step('norms above maxnorm', () => apply('greater', normsOf(detach(input)), maxnorm));
    const factors = step('factors', () => {
      // The other slices are left out, so that a NaN among them does not reach the gradient.
      const divisors = apply('add', normsOf(where(exceeds, input, 1)), 1e-7);
      return where(exceeds, apply('divide', constant(maxnorm, input.dtype), divisors), 1);
    });
    return laidOut(elementwise('multiply', [input, factors]));
  },
});

export const DISTANCES = [cdist, pdist, dist, renorm];
