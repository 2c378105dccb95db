// What the stateful functions, the stateless ones and a Generator's methods share.

import {
  type DType,
  detach,
  isFloat,
  isInteger,
  readElement,
  type Shape,
  scan,
  step,
  type Tensor,
} from '../../../engine';
import { apply, cast, where } from '../../../ops/basics';
import { searchSorted } from '../../../ops/search';
import { narrow } from '../../../ops/views';
import { valueError } from '../../../python/core/errors';
import { remark } from '../../../python/core/machine';
import { PyFloat } from '../../../python/core/number';
import { optional, type Param, param, withDefault } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { convert } from '../core/conversion';
import { dtypeOr, operand } from '../core/define';
import { dtypeText } from '../core/dtypes';
import { kernelShape } from '../core/errors';
import { checkAllowed, Op } from '../core/op';
import { toShape } from '../creation/constants';
import { add, multiply, subtract } from '../math/binary';
import { reduceMax } from '../reductions/totals';
import { drawsForRows, type standardNormals, uniformFloats, uniformIntegers } from './distributions';
import type { Source } from './seeds';

export const shape: Param<Shape> = param(toShape);

export const uniformParams = { minval: withDefault(operand, 0), maxval: optional(operand), dtype: dtypeOr('float32') };

export const normalParams = {
  mean: withDefault(operand, new PyFloat(0)),
  stddev: withDefault(operand, new PyFloat(1)),
  dtype: dtypeOr('float32'),
};

interface Uniform {
  readonly shape: Shape;
  readonly minval: Value;
  readonly maxval: Value | undefined;
  readonly dtype: DType;
}

function checkedBounds(given: readonly Value[], dtype: DType): Tensor[] {
  const bounds = given.map((bound) => convert(bound, dtype));
  const op = new Op('RandomUniformInt', bounds);
  const [low, high] = bounds.map((bound, which) => {
    if (bound.rank === 0) return readElement(bound);
    throw op.invalid(`${which === 0 ? 'minval' : 'maxval'} must be 0-D, got shape ${kernelShape(bound.shape)}`);
  });
  if (low >= high) throw op.invalid(`Need minval < maxval, got ${low} >= ${high}`);
  return bounds;
}

export function uniform(source: Source, { shape, minval, maxval, dtype }: Uniform): Tensor {
  if (isInteger(dtype) && minval === null && maxval === undefined) return uniformIntegers(source, shape, dtype, []);
  if (!isFloat(dtype) && dtype !== 'int32' && dtype !== 'int64') {
    throw valueError(
      `Argument \`dtype\` got invalid value tf.${dtype}. Accepted dtypes are (tf.float16, tf.bfloat16, tf.float32, tf.float64, tf.int32, tf.int64).`,
    );
  }
  if (isInteger(dtype)) {
    if (maxval === undefined) throw valueError(`Must specify maxval for integer dtype tf.${dtype}`);
    return uniformIntegers(source, shape, dtype, checkedBounds([minval, maxval], dtype));
  }
  const draws = uniformFloats(source, shape, dtype);
  if (minval === 0 && maxval === undefined) return draws;
  const [low, high] = [convert(minval, dtype), convert(maxval ?? 1, dtype)];
  return add(multiply(draws, subtract(high, low)), low);
}

interface Normal {
  readonly shape: Shape;
  readonly mean: Value;
  readonly stddev: Value;
  readonly dtype: DType;
}

export function normal(draw: typeof standardNormals, source: Source, { shape, mean, stddev, dtype }: Normal): Tensor {
  const [centre, spread] = [convert(mean, dtype), convert(stddev, dtype)];
  checkAllowed({ name: 'dtype', allowed: ['half', 'bfloat16', 'float', 'double'] }, dtype);
  return add(multiply(draw(source, shape, dtype), spread), centre);
}

const LARGEST_SERIAL_WORK = 4000;

/** A class whose logit is not finite is never drawn. */
export function categorical(source: Source, logits: Tensor, count: number, dtype: DType): Tensor {
  if (dtype !== 'int32' && dtype !== 'int64')
    throw valueError(
      `Argument \`dtype\` got invalid value ${dtypeText(dtype)}. Accepted dtypes are (tf.int32, tf.int64).`,
    );
  const op = new Op('Multinomial', [logits]);
  if (logits.rank !== 2) throw op.invalid(`logits should be a matrix, got shape ${kernelShape(logits.shape)}`);
  if (count < 0) throw op.invalid(`num_samples should be nonnegative, got ${count}`);
  const [rows, classes] = logits.shape;
  if (classes === 0) throw op.invalid('num_classes should be positive, got 0');
  // TensorFlow shares a large batch among threads, each of which starts elsewhere in the stream.
  if (rows > 1 && rows * (count * Math.log2(classes) + classes) > LARGEST_SERIAL_WORK)
    remark("For a batch this large, TensorFlow's draws depend on its number of threads, and differ from these");
  const totals = step('running total of exp', () => {
    const scores = cast(detach(logits), 'float64');
    const isUsable = apply('isfinite', scores);
    const largest = reduceMax(where(isUsable, scores, Number.NEGATIVE_INFINITY), 1, true);
    return scan({
      input: where(isUsable, apply('exp', apply('subtract', scores, largest)), 0),
      axis: 1,
      operator: 'add',
    });
  });
  const draws = step('draws', () =>
    apply('multiply', drawsForRows(source, rows, count, `${logits.dtype} ${dtype}`), narrow(totals, 1, classes - 1, 1)),
  );
  return cast(
    step('class of each draw', () => searchSorted(totals, draws, 'right')),
    dtype,
  );
}
