// The reductions that are operations of their own.

import {
  allAxes,
  type Combiner,
  type DType,
  type Element,
  integerRange,
  isFloat,
  kindOf,
  otherAxes,
  reduce,
  sizeOf,
  type Tensor,
  toElement,
  view,
  withGradient,
} from '../../../engine';
import { apply, cast, constant } from '../../../ops/basics';
import { sumAlong } from '../../../ops/reductions';
import { inFullPrecision, logSumExp } from '../../../ops/softmax';
import { permute, reshape, unsqueeze } from '../../../ops/views';
import { fromEnd, isAxisOf } from '../core/checks';
import type { Input } from '../core/conversion';
import { Op } from '../core/op';
import { truncatedQuotient } from '../math/binary';
import { scanned } from './running';

/** An axis of `None` means all of them. */
export type Reduction = (input: Input, axis: Input, keepdims: boolean) => Tensor;

function axesFor(op: Op, axis: Input, rank: number): number[] {
  if (axis === null) return allAxes(rank);
  const axes: number[] = [];
  for (const given of op.integers(axis, 'Tidx').values) {
    if (!isAxisOf(given, rank)) {
      const message = `Invalid reduction dimension (${given} for input with ${rank} dimension(s)`;
      throw op.invalid(message, { kind: 'axis', axis: given, rank });
    }
    const own = fromEnd(given, rank);
    if (axes.includes(own)) throw op.invalid(`Invalid reduction arguments: Axes contains duplicate dimension: ${own}`);
    axes.push(own);
  }
  return axes.sort((one, other) => one - other);
}

function reduction(kind: string, compute: (input: Tensor, axes: number[]) => Tensor, dtype?: DType): Reduction {
  return (input, axis, keepdims) => {
    const op = new Op(kind, [input, axis]);
    const tensor = dtype ? op.fixed(input, dtype) : op.input(input);
    const axes = axesFor(op, axis, tensor.rank);
    if (axes.length === 0 && axis !== null && kind !== 'EuclideanNorm') return view(tensor, tensor);
    const result = compute(tensor, axes);
    return keepdims ? unsqueeze(result, axes) : result;
  };
}

const combining =
  (operator: Combiner, start: (dtype: DType) => Element) =>
  (input: Tensor, axes: number[]): Tensor =>
    reduce({ input, axes, operator, initial: toElement(input.dtype, start(input.dtype)) });

const lowest = (dtype: DType): Element => (isFloat(dtype) ? Number.NEGATIVE_INFINITY : integerRange(dtype).lowest);
const highest = (dtype: DType): Element => (isFloat(dtype) ? Number.POSITIVE_INFINITY : integerRange(dtype).highest);

/** The mean of integers is an integer, rounded towards zero. */
function meanAlong(input: Tensor, axes: readonly number[]): Tensor {
  const count = sizeOf(axes.map((axis) => input.shape[axis]));
  if (isFloat(input.dtype)) return inFullPrecision(input, (wide) => apply('divide', sumAlong(wide, axes), count));
  const wide = kindOf(input.dtype) === 'uint' ? 'uint64' : 'int64';
  return cast(truncatedQuotient(sumAlong(cast(input, wide), axes), constant(count, wide)), input.dtype);
}

function lengthAlong(input: Tensor, axes: readonly number[]): Tensor {
  const squares = sumAlong(apply('multiply', input, input), axes);
  return cast(apply('sqrt', isFloat(input.dtype) ? squares : cast(squares, 'float64')), input.dtype);
}

/** Each factor's slope is the product of those before it times that of those after it, so nothing is divided. */
function productAlong(input: Tensor, axes: number[]): Tensor {
  const work = (): Tensor => combining('multiply', () => 1)(input, axes);
  return withGradient('prod', [input], work, (upstream, [factors]) => {
    const order = [...axes, ...otherAxes(factors.rank, axes)];
    const moved = permute(factors, order);
    const lanes = reshape(moved, [sizeOf(moved.shape.slice(0, axes.length)), ...upstream.shape]);
    const [before, after] = [false, true].map((reverse) =>
      scanned(lanes, 'multiply', 1, { axis: 0, exclusive: true, reverse }),
    );
    const slopes = reshape(apply('multiply', upstream, apply('multiply', before, after)), moved.shape);
    return [
      permute(
        slopes,
        allAxes(factors.rank).map((axis) => order.indexOf(axis)),
      ),
    ];
  });
}

export const reduceSum = reduction('Sum', sumAlong);
export const reduceMean = reduction('Mean', meanAlong);
export const reduceProd = reduction('Prod', productAlong);
export const reduceMax = reduction('Max', combining('maximum', lowest));
export const reduceMin = reduction('Min', combining('minimum', highest));
export const reduceAny = reduction(
  'Any',
  combining('or', () => 0),
  'bool',
);
export const reduceAll = reduction(
  'All',
  combining('and', () => 1),
  'bool',
);
export const reduceEuclideanNorm = reduction('EuclideanNorm', lengthAlong);
// TensorFlow composes it from a maximum and a test that it is finite, and its errors say so.
export const reduceLogSumExp = reduction('Max', (input, axes) =>
  logSumExp(new Op('IsFinite', [input]).input(input), axes),
);
