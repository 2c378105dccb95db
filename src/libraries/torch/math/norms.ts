// The lengths of vectors and the norms of matrices.

import { allAxes, type DType, isFloat, otherAxes, reduce, step, type Tensor, withGradient } from '../../../engine';
import { squared } from '../../../ops/arithmetic';
import { apply, cast, where } from '../../../ops/basics';
import { sumAlong } from '../../../ops/reductions';
import { permute, unsqueeze } from '../../../ops/views';
import { PySequence, PyTuple } from '../../../python/containers/sequences';
import { runtimeError } from '../../../python/core/errors';
import { anything, optional, type Param, withDefault } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { wrapDim } from '../core/dims';
import { scalarTypeName } from '../core/dtypes';
import { inWorkingPrecision } from '../core/elementwise';
import { define, operation } from '../core/operation';
import { dims, dtype, float, keepdim, tensor, tensorValue, typed } from '../core/params';
import { promoteTypes } from '../core/promotion';
import { tryScalar } from '../core/scalars';
import { sizeText } from '../core/wording';
import { extremeAlong, savesInputAndResults } from './extremes';
import { asReduced, type Reducing, reduced } from './lanes';
import { checkFloat, checkFullPrecision, checkMatrices, IN_LINALG, singularValues } from './matrix-batches';
import { generalNumber } from './numbers';
import { signOf } from './pointwise';
import { passingOut } from './products';
import { sumOf } from './totals';

const isInfinite = (order: number): boolean => Math.abs(order) === Number.POSITIVE_INFINITY;

function lengthOf(cells: Tensor, axes: readonly number[], order: number): Tensor {
  if (order === 0) return sumAlong(cast(apply('notEqual', cells, 0), cells.dtype), axes);
  if (order === 2) {
    const total = step('sum of squares', () => sumAlong(squared(cells), axes));
    return step('square root', () => apply('sqrt', total));
  }
  const sizes = step('sizes', () => apply('absolute', cells));
  if (isInfinite(order)) return reduce({ input: sizes, axes, operator: order > 0 ? 'maximum' : 'minimum' });
  if (order === 1) return sumAlong(sizes, axes);
  const total = step('sum of powers', () => sumAlong(apply('power', sizes, order), axes));
  return step('root', () => apply('power', total, 1 / order));
}

/** Where the length has no slope, as at zero, PyTorch takes it to be zero. */
function slopeOf(cells: Tensor, length: Tensor, axes: readonly number[], order: number): Tensor {
  const [signs, sizes] = [signOf(cells), apply('absolute', cells)];
  if (order === 1) return signs;
  if (isInfinite(order)) {
    const wins = cast(apply('or', apply('equal', sizes, length), apply('isnan', sizes)), cells.dtype);
    return apply('divide', apply('multiply', signs, wins), unsqueeze(sumAlong(wins, axes), axes));
  }
  const slope = apply('multiply', signs, apply('power', apply('divide', sizes, length), order - 1));
  return where(apply('or', apply('equal', length, 0), apply('equal', cells, 0)), 0, slope);
}

/** The norm of this order along some axes of a float tensor, which the result lacks. */
export function lengthAlong(input: Tensor, axes: readonly number[], order: number): Tensor {
  return inWorkingPrecision([input], (widened) =>
    withGradient(
      'norm',
      [widened],
      () => lengthOf(widened, axes, order),
      (upstream, [cells], length) => {
        if (order === 0) return [undefined];
        const stopsAtZero = order > 1 && order !== 2 && !isInfinite(order);
        const arriving = stopsAtZero ? where(apply('equal', length, 0), 0, upstream) : upstream;
        return [apply('multiply', unsqueeze(arriving, axes), slopeOf(cells, unsqueeze(length, axes), axes, order))];
      },
    ),
  );
}

type Measuring<Order> = Reducing & { readonly ord: Order; readonly dtype?: DType };

function widened(name: string, input: Tensor, wanted = input.dtype): Tensor {
  checkFloat(name, input);
  if (!isFloat(wanted))
    throw runtimeError(`${name}: dtype should be floating point or complex, but got ${scalarTypeName(wanted)}`);
  if (promoteTypes(input.dtype, wanted) === wanted) return cast(input, wanted);
  throw runtimeError(
    `${name}: the dtype of the input (${scalarTypeName(input.dtype)}) should be convertible without narrowing to the specified dtype (${scalarTypeName(wanted)})`,
  );
}

export function vectorNormOf(args: Measuring<number>): Tensor {
  const { input, ord, dim } = args;
  const cells = widened('linalg.vector_norm', input, args.dtype);
  return reduced(args, (axes) => {
    const empty = axes.find((axis) => input.shape[axis] === 0);
    if (empty === undefined || (ord >= 0 && !isInfinite(ord))) return lengthAlong(cells, axes, ord);
    const place =
      dim === undefined ? 'an empty tensor because' : `the dimension ${empty}because this dimension is empty and`;
    throw runtimeError(
      `linalg.vector_norm cannot compute the ${generalNumber(ord)} norm on ${place} the operation does not have an identity`,
    );
  });
}

type MatrixOrder = number | string;

const usesSingularValues = (order: MatrixOrder): boolean => order === 'nuc' || order === 2 || order === -2;

function matrixNormOf(args: Measuring<MatrixOrder> & { readonly dim: readonly number[] }): Tensor {
  const { input, ord, dim, keepdim = false } = args;
  const name = 'linalg.matrix_norm';
  if (typeof ord === 'string' ? ord !== 'fro' && ord !== 'nuc' : ![1, 2].includes(Math.abs(ord)) && !isInfinite(ord))
    throw runtimeError(`${name}: Order ${typeof ord === 'string' ? ord : generalNumber(ord)} not supported.`);
  checkMatrices(name, input);
  checkFloat(name, input);
  if (usesSingularValues(ord)) checkFullPrecision(name, input);
  if (dim.length !== 2) throw runtimeError(`${name}: dim must be a 2-tuple. Got ${dim.join(' ')}`);
  const [rows, columns] = dim.map((each) => wrapDim(each, input.rank));
  if (rows === columns) throw runtimeError(`${name}: dims must be different. Got (${rows}, ${columns})`);
  const cells = widened(name, input, args.dtype);
  if (ord === 'fro') return vectorNormOf({ input: cells, ord: 2, dim, keepdim });
  const extreme = (sizes: Tensor, axis: number): Tensor =>
    Number(ord) > 0
      ? extremeAlong('amax', 'maximum', { input: sizes, dim: axis })
      : extremeAlong('amin', 'minimum', { input: sizes, dim: axis });
  const finished = (norms: Tensor): Tensor => asReduced(norms, input, [rows, columns], keepdim);
  if (usesSingularValues(ord)) {
    const values = singularValues(permute(cells, [...otherAxes(input.rank, [rows, columns]), rows, columns]));
    return finished(ord === 'nuc' ? sumOf({ input: values, dim: -1 }) : extreme(values, -1));
  }
  const [summed, compared] = isInfinite(Number(ord)) ? [columns, rows] : [rows, columns];
  return finished(extreme(vectorNormOf({ input: cells, ord: 1, dim: summed, keepdim: true }), compared));
}

function matrixNormName({ ord, keepdim }: Measuring<MatrixOrder>): string {
  if (ord === 'fro') return 'LinalgVectorNormBackward0';
  if (keepdim && usesSingularValues(ord)) return 'PermuteBackward0';
  if (ord === 'nuc') return 'SumBackward1';
  return Number(ord) > 0 ? 'AmaxBackward0' : 'AminBackward0';
}

const matrixOrder: Param<MatrixOrder> = typed('Number', (value) => {
  const number = tryScalar(value);
  return typeof value === 'string' ? value : number && Number(number.value);
});

const NORM = { forms: IN_LINALG, saves: savesInputAndResults } as const;

const vectorNorm = operation('linalg.vector_norm', {
  ...NORM,
  doc: 'The length of the vectors along some dimensions, or of the whole tensor as one vector.',
  params: { input: tensor, ord: withDefault(float, 2), dim: optional(dims), keepdim, dtype },
  gradFn: 'LinalgVectorNormBackward0',
  run: vectorNormOf,
});

const matrixNorm = operation('linalg.matrix_norm', {
  ...NORM,
  doc: 'The norm of each matrix, by default in the last two dimensions.',
  params: {
    input: tensor,
    ord: withDefault(matrixOrder, 'fro'),
    dim: withDefault(dims, new PyTuple([-2, -1])),
    keepdim,
    dtype,
  },
  gradFn: matrixNormName,
  run: matrixNormOf,
});

/** An order that is a word, or a number with two dimensions, asks for the norm of a matrix. */
function isOfMatrix(
  ord: MatrixOrder | undefined,
  dim: readonly number[] | undefined,
  rank: number,
): ord is MatrixOrder {
  return typeof ord === 'string' || (ord !== undefined && (dim?.length ?? rank) === 2);
}

const linalgNorm = operation('linalg.norm', {
  ...NORM,
  doc: 'The length of vectors along one dimension, or the norm of matrices along two.',
  isOverloaded: true,
  params: { input: tensor, ord: optional(matrixOrder), dim: optional(dims), keepdim, dtype },
  gradFn: ({ ord, ...args }) =>
    isOfMatrix(ord, args.dim, args.input.rank) ? matrixNormName({ ...args, ord }) : 'LinalgVectorNormBackward0',
  run({ ord, ...args }) {
    const { dim, input } = args;
    if (dim && dim.length !== 1 && dim.length !== 2)
      throw runtimeError(`linalg.norm: If dim is specified, it must be of length 1 or 2. Got ${sizeText(dim)}`);
    if (!dim && ord !== undefined && input.rank !== 1 && input.rank !== 2)
      throw runtimeError(
        `linalg.norm: If dim is not specified but ord is, the input must be 1D or 2D. Got ${input.rank}D.`,
      );
    const order = Number(ord ?? 2);
    if (isOfMatrix(ord, dim, input.rank)) return matrixNormOf({ ...args, ord, dim: dim ?? [0, 1] });
    return vectorNormOf({ ...args, ord: order });
  },
});

export const LINALG_NORMS = [vectorNorm, matrixNorm, linalgNorm];

const normOptions = {
  p: withDefault(anything, 'fro'),
  dim: withDefault(anything, null),
  keepdim: withDefault(anything, false),
};

function normOf(
  input: Value,
  rank: number,
  options: Record<keyof typeof normOptions | 'dtype', Value>,
  out?: Value,
): Value {
  const { p, dim, keepdim, dtype } = options;
  const keywords = new Map([['dtype', dtype], ...passingOut(out)]);
  const count = dim instanceof PySequence ? dim.items.length : 1;
  if (typeof p === 'string' && (p !== 'fro' || count > 2))
    return matrixNorm.call([input, p, dim ?? new PyTuple(allAxes(rank)), keepdim], keywords);
  return vectorNorm.call([input, p === 'fro' || p === null ? 2 : p, dim, keepdim], keywords);
}

const doc = 'The length of the vectors along some dimensions, or of the whole tensor as one vector.';

export const normFunction = define('torch.norm', {
  doc,
  params: { input: tensorValue, ...normOptions, out: optional(anything), dtype: withDefault(anything, null) },
  run: ({ input, out, ...options }) => normOf(input, input.tensor.rank, options, out),
});

export const normMethod = define('torch.Tensor.norm', {
  doc,
  params: { self: tensorValue, ...normOptions, dtype: withDefault(anything, null) },
  run: ({ self, ...options }) => normOf(self, self.tensor.rank, options),
});
