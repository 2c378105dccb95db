// Outer, inner, Kronecker and cross products, and the trace.

import { allAxes, broadcastShapes, normalizeAxis, otherAxes, step, type Tensor } from '../../../engine';
import { apply, vector } from '../../../ops/basics';
import { tensorDot } from '../../../ops/products';
import { take } from '../../../ops/take';
import { diagonal } from '../../../ops/views';
import { PyList, PySequence } from '../../../python/containers/sequences';
import { getAttribute } from '../../../python/core/attributes';
import { call } from '../../../python/core/calling';
import { toSize } from '../../../python/core/conversion';
import { runtimeError } from '../../../python/core/errors';
import { takeExactly } from '../../../python/core/iteration';
import { anything, optional, withDefault } from '../../../python/core/params';
import { str } from '../../../python/core/repr';
import { isInt, type Keywords, type Value } from '../../../python/core/value';
import type { Saved, SavingContext } from '../core/calls';
import { wrapDims } from '../core/dims';
import { checkKernel, elementwise, inWorkingPrecision } from '../core/elementwise';
import { define, operation, WITH_OUT } from '../core/operation';
import { int, ints, tensor, tensorValue } from '../core/params';
import { laidOut } from '../core/strides';
import { TorchTensor } from '../core/values';
import { sizeText } from '../core/wording';
import { reshaped, unsqueezed, viewed } from '../views/layouts';
import { checkScalarTypes, savedFactors } from './matmul';
import { sumOf } from './totals';

export function checkVectors(name: string, vectors: Readonly<Record<string, Tensor>>): void {
  for (const [argument, { rank }] of Object.entries(vectors))
    if (rank !== 1) throw runtimeError(`${name}: Expected 1-D argument ${argument}, but got ${rank}-D`);
}

/** The keywords with which a function written in Python passes `out` on. */
export const passingOut = (out: Value | undefined): Keywords => new Map(out === undefined ? [] : [['out', out]]);

function contracted(left: Tensor, right: Tensor, leftDims: readonly number[], rightDims: readonly number[]): Tensor {
  if (leftDims.length !== rightDims.length) throw runtimeError('both dimension lists should have same length');
  if (left.dtype !== right.dtype) throw runtimeError('both inputs should have same dtype');
  const factors = [left, right];
  const axes = [leftDims, rightDims].map((dims, side) => dims.map((dim) => normalizeAxis(dim, factors[side].rank)));
  for (const pair of leftDims.keys()) {
    const [one, other] = factors.map(({ shape }, side) => shape[axes[side][pair]]);
    if (one === other) continue;
    if (one !== 1 && other !== 1) {
      throw runtimeError(
        `contracted dimensions need to match, but first has size ${one} in dim ${leftDims[pair]} and second has size ${other} in dim ${rightDims[pair]}`,
      );
    }
    // A length of 1 stretches, which comes to the same as summing the other side first.
    const side = Number(one === 1);
    factors[side] = sumOf({ input: factors[side], dim: axes[side][pair], keepdim: true, dtype: left.dtype });
  }
  for (const [side, { rank }] of factors.entries()) wrapDims(axes[side], rank);
  const isNumber = factors.every(({ rank }, side) => otherAxes(rank, axes[side]).length === 0);
  checkKernel(left.dtype, { kernel: isNumber ? 'dot' : 'addmm_impl_cpu_', lacks: ['bool'] });
  return laidOut(inWorkingPrecision(factors, (one, other) => tensorDot(one, other, axes[0], axes[1])));
}

const pairedDot = operation('tensordot', {
  doc: 'Sums products over the listed pairs of dimensions.',
  forms: ['function', 'out'],
  params: { input: tensor, other: tensor, dims_self: ints, dims_other: ints },
  gradFn: 'ViewBackward0',
  saves: ({ input, other }, context) => savedFactors(input, other, context),
  run: ({ input, other, dims_self, dims_other }) => contracted(input, other, dims_self, dims_other),
});

function pairedDims(given: Value, leastRank: number): readonly Value[] {
  const dims =
    given instanceof TorchTensor ? call(getAttribute(given, given.tensor.size > 1 ? 'tolist' : 'item'), []) : given;
  if (dims instanceof PySequence) return takeExactly(dims, 2);
  if (!isInt(dims)) {
    throw runtimeError(
      `tensordot expects dims to be int or tuple[list[int], list[int]] or list[list[int]] containing two lists, but got dims=${str(given)}`,
    );
  }
  const count = toSize(dims);
  if (count < 0) throw runtimeError(`tensordot expects dims >= 0, but got dims=${str(given)}`);
  if (count > leastRank) throw runtimeError(`tensordot expects dims < ndim_a or ndim_b, but got dims=${count}`);
  return [new PyList(allAxes(count).map((axis) => axis - count)), new PyList(allAxes(count))];
}

export const tensordot = define('torch.tensordot', {
  doc: 'Sums products over pairs of dimensions: those listed, or the last few of a with the first few of b.',
  params: { a: tensorValue, b: tensorValue, dims: withDefault(anything, 2), out: optional(anything) },
  run: ({ a, b, dims, out }) =>
    pairedDot.call([a, b, ...pairedDims(dims, Math.min(a.tensor.rank, b.tensor.rank))], passingOut(out)),
});

export function crossProduct(left: Tensor, right: Tensor, dim: number): Tensor {
  if (left.rank !== right.rank) throw runtimeError('linalg.cross: inputs must have the same number of dimensions.');
  const axis = normalizeAxis(dim, left.rank);
  if (left.shape[axis] !== 3 || right.shape[axis] !== 3) {
    throw runtimeError(
      `linalg.cross: inputs dimension ${dim} must have length 3. Got ${left.shape[axis]} and ${right.shape[axis]}`,
    );
  }
  broadcastShapes([left.shape, right.shape]);
  checkKernel(left.dtype, { kernel: 'cross', lacks: ['bool'] });
  checkScalarTypes(left, right);
  const [next, previous] = [vector([1, 2, 0]), vector([2, 0, 1])];
  const products = (first: Tensor, second: Tensor): Tensor =>
    apply('multiply', take(left, first, axis), take(right, second, axis));
  const forwards = step('next times previous', () => products(next, previous));
  const backwards = step('previous times next', () => products(previous, next));
  return apply('subtract', forwards, backwards);
}

function kroneckerProduct(left: Tensor, right: Tensor): Tensor {
  const rank = Math.max(left.rank, right.rank);
  const [blocks, within] = [left, right].map(({ shape }) => [...allAxes(rank - shape.length).fill(1), ...shape]);
  const spread = [
    reshaped(
      left,
      blocks.flatMap((length) => [length, 1]),
    ),
    reshaped(
      right,
      within.flatMap((length) => [1, length]),
    ),
  ];
  const products = step('every pair', () => elementwise('multiply', spread));
  return viewed(
    products,
    blocks.map((length, axis) => length * within[axis]),
  );
}

export const OF_TWO_FACTORS = {
  forms: WITH_OUT,
  saves: ({ input, other }: { input: Tensor; other: Tensor }, context: SavingContext): Saved =>
    savedFactors(input, other, context),
} as const;

export const PRODUCTS = [
  operation('outer', {
    doc: 'The matrix of each cell of input times each cell of vec2.',
    forms: WITH_OUT,
    aliases: ['ger'],
    params: { input: tensor, vec2: tensor },
    gradFn: 'MulBackward0',
    saves: ({ input, vec2 }, context) => savedFactors(input, vec2, context),
    run({ input, vec2 }) {
      checkVectors('outer', { self: input, vec2 });
      return elementwise('multiply', [reshaped(input, [input.size, 1]), unsqueezed(vec2, 0)]);
    },
  }),
  operation('inner', {
    ...OF_TWO_FACTORS,
    doc: 'Sums products over the last dimension of both tensors.',
    params: { input: tensor, other: tensor },
    gradFn: ({ input, other }) => (input.rank === 0 || other.rank === 0 ? 'MulBackward0' : 'ViewBackward0'),
    run({ input, other }) {
      if (input.rank === 0 || other.rank === 0) return elementwise('multiply', [input, other]);
      if (input.shape.at(-1) === other.shape.at(-1)) return contracted(input, other, [-1], [-1]);
      throw runtimeError(
        `inner() the last dimension must match on both input tensors but got shapes ${sizeText(input.shape)} and ${sizeText(other.shape)}`,
      );
    },
  }),
  operation('kron', {
    ...OF_TWO_FACTORS,
    doc: 'A block tensor in which each cell of input is replaced by that cell times all of other.',
    params: { input: tensor, other: tensor },
    gradFn: 'UnsafeViewBackward0',
    run: ({ input, other }) => kroneckerProduct(input, other),
  }),
  operation('cross', {
    ...OF_TWO_FACTORS,
    doc: 'The cross products of the vectors along dim, by default the first dimension of length 3.',
    params: { input: tensor, other: tensor, dim: optional(int) },
    gradFn: 'LinalgCrossBackward0',
    run({ input, other, dim }) {
      if (dim === undefined && !input.shape.includes(3)) throw runtimeError('no dimension of size 3 in input');
      return crossProduct(input, other, dim ?? input.shape.indexOf(3));
    },
  }),
  operation('trace', {
    doc: 'The sum of the diagonal of a matrix.',
    params: { input: tensor },
    gradFn: 'TraceBackward0',
    run({ input }) {
      checkKernel(input.dtype, { kernel: 'trace', lacks: ['bool'] });
      if (input.rank !== 2) throw runtimeError(`trace: expected a matrix, but got tensor with dim ${input.rank}`);
      return sumOf({ input: step('diagonal', () => diagonal(input, 0, 1)) });
    },
  }),
];
