// New tensors of random numbers, drawn in PyTorch's order. Each is `like` a tensor whose cells it could be stored in.

import {
  allAxes,
  checkSize,
  type DType,
  denseLayout,
  type Element,
  floatFormat,
  integerRange,
  isContiguous,
  isFloat,
  isHalf,
  isWide,
  type Layout,
  largestFloat,
  literal,
  memoryOrder,
  roundTo,
  type Shape,
  sizeOf,
  type Tensor,
  toElement,
} from '../../../engine';
import { permute } from '../../../ops/views';
import { runtimeError, unsupportedError } from '../../../python/core/errors';
import { tick } from '../../../python/core/machine';
import { multiplyAdd } from '../../../python/numbers/double-double';
import { compilerTypeName, scalarTypeName } from '../core/dtypes';
import { workingDType } from '../core/elementwise';
import { checkMayDraw } from '../core/mapping';
import { refuseUnsigned } from '../core/unsigned';
import { checkLengths, missingKernel } from '../core/wording';
import { generalNumber } from '../math/numbers';
import { defaultGenerator, type Generator } from './generator';
import { singleNormalPair } from './single-precision';

export interface Like extends Layout {
  readonly dtype: DType;
}

export function rowMajor(shape: Shape, dtype: DType): Like {
  return { ...denseLayout(checkLengths(shape)), dtype };
}

const floatsFor = (dtype: DType, size: number): Float32Array | Float64Array =>
  isFloat(dtype) && dtype !== 'float64' ? new Float32Array(size) : new Float64Array(size);

/** PyTorch fills a tensor in the order of its memory. `next` may give a value that the dtype has to round. */
export function drawn(like: Like, next: () => Element): Tensor {
  const { dtype } = like;
  checkMayDraw();
  checkSize(like);
  const order = isContiguous(like) ? undefined : memoryOrder(like);
  const size = sizeOf(like.shape);
  const values: { [place: number]: Element; length: number } = isWide(dtype) ? [] : floatsFor(dtype, size);
  for (let place = 0; place < size; place++) {
    if (place % 4096 === 0) tick();
    const value = next();
    // An array of floats rounds by itself.
    values[place] = dtype === 'float32' && typeof value === 'number' ? value : toElement(dtype, value);
  }
  if (!order) return literal({ shape: like.shape, dtype, values });
  const inMemory = literal({ shape: order.map((axis) => like.shape[axis]), dtype, values });
  return permute(
    inMemory,
    allAxes(order.length).map((axis) => order.indexOf(axis)),
  );
}

export function checkFloat({ dtype }: Like, kernel: string): void {
  if (!isFloat(dtype)) throw missingKernel(kernel, dtype);
}

export function uniform(like: Like, from = 0, to = 1, generator = defaultGenerator()): Tensor {
  checkFloat(like, 'check_uniform_bounds');
  const { dtype } = like;
  for (const [name, bound] of Object.entries({ from, to }))
    if (!(Math.abs(bound) <= largestFloat(dtype)))
      throw runtimeError(`${name} is out of bounds for ${compilerTypeName(dtype)}`);
  if (from > to)
    throw runtimeError(
      `uniform_ expects to return a [from, to) range, but found from=${generalNumber(from)} > to=${generalNumber(to)}`,
    );
  if (to - from > largestFloat(dtype)) {
    throw runtimeError(
      `uniform_ expects to-from <= std::numeric_limits<${scalarTypeName(dtype)}>::max(), but found to=${generalNumber(to)} and from=${generalNumber(from)} which result in to-from to exceed the limit`,
    );
  }
  const working = workingDType(dtype);
  const start = roundTo(working, from);
  const [width, end] = [roundTo(working, roundTo(working, to) - start), roundTo(dtype, to)];
  return drawn(like, () => {
    const unit = dtype === 'float64' ? generator.nextDouble() : generator.nextFloat();
    const value = roundTo(
      dtype,
      working === 'float64' ? multiplyAdd(unit, width, start) : Math.fround(unit * width + start),
    );
    return value === end ? from : value;
  });
}

const BLOCK = 16;

function doubleNormalPair(first: number, second: number): [number, number] {
  const [radius, angle] = [Math.sqrt(-2 * Math.log(1 - first)), 2 * Math.PI * second];
  return [radius * Math.cos(angle), radius * Math.sin(angle)];
}

/** Uniform numbers turned into normal ones 16 at a time. If some are left over, the last 16 are drawn again. */
function normalBlocks({ shape, dtype }: Like, generator: Generator): Float32Array | Float64Array {
  const values = floatsFor(dtype, sizeOf(shape));
  const pair = dtype === 'float64' ? doubleNormalPair : singleNormalPair;
  const draw = (first: number, end: number): void => {
    for (let place = first; place < end; place++)
      values[place] = dtype === 'float64' ? generator.nextDouble() : generator.nextFloat();
  };
  const drawBlock = (first: number): void => {
    tick();
    draw(first, first + BLOCK);
    for (let place = first; place < first + BLOCK / 2; place++) {
      const normals = pair(values[place], values[place + BLOCK / 2]);
      values[place] = normals[0];
      values[place + BLOCK / 2] = normals[1];
    }
  };
  const whole = values.length - (values.length % BLOCK);
  for (let first = 0; first < whole; first += BLOCK) drawBlock(first);
  if (whole === values.length) return values;
  // These numbers are never used, and only half precision does without them.
  if (!isHalf(dtype)) draw(whole, values.length);
  drawBlock(values.length - BLOCK);
  return values;
}

export function normal(like: Like, mean = 0, deviation = 1, generator = defaultGenerator()): Tensor {
  if (!(deviation >= 0)) throw runtimeError(`normal expects std >= 0.0, but found std ${generalNumber(deviation)}`);
  const size = sizeOf(like.shape);
  if (size > 0) checkFloat(like, 'normal_kernel_cpu');
  if (size < BLOCK || !isContiguous(like))
    return drawn(like, () => multiplyAdd(generator.nextNormal(), deviation, mean));
  checkSize(like);
  const values = normalBlocks(like, generator);
  if (like.dtype === 'float32') {
    checkMayDraw();
    const [scale, shift] = [Math.fround(deviation), Math.fround(mean)];
    for (let place = 0; place < size; place++) values[place] = values[place] * scale + shift;
    return literal({ shape: like.shape, dtype: like.dtype, values });
  }
  let place = 0;
  if (like.dtype === 'float64') return drawn(like, () => multiplyAdd(values[place++], deviation, mean));
  return drawn(like, () => Math.fround(values[place++] * Math.fround(deviation) + Math.fround(mean)));
}

/** Ones with this probability, else zeros, as dropout draws them. */
export function bernoulli(like: Like, probability: number, generator = defaultGenerator()): Tensor {
  if (!(probability >= 0 && probability <= 1))
    throw runtimeError(`bernoulli_ expects p to be in [0, 1], but got p=${generalNumber(probability)}`);
  refuseUnsigned(like.dtype, 'bernoulli_scalar_cpu_');
  return drawn(like, () => Number(generator.nextDouble() < probability));
}

export function exponential(like: Like, rate = 1, generator = defaultGenerator()): Tensor {
  if (!(rate > 0)) throw runtimeError(`exponential_ expects lambda > 0.0, but found lambda=${generalNumber(rate)}`);
  if (!isFloat(like.dtype)) {
    throw runtimeError(
      `Exponential distribution is a continuous probability distribution. dtype must be a floating point but you specified ${scalarTypeName(like.dtype)}`,
    );
  }
  return drawn(like, () => (-1 / rate) * Math.log1p(-generator.nextDouble()));
}

/** The largest of the integers that the dtype holds without a gap. */
export function largestWhole(dtype: DType): bigint {
  return isFloat(dtype) ? 2n << BigInt(floatFormat(dtype).fractionBits) : integerRange(dtype).highest;
}

/** From `low` up to but not including `high`. */
export function integers(like: Like, low: bigint, high: bigint, generator = defaultGenerator()): Tensor {
  const { dtype } = like;
  if (low >= high) throw runtimeError(`random_ expects 'from' to be less than 'to', but got from=${low} >= to=${high}`);
  const highest = largestWhole(dtype);
  const lowest = isFloat(dtype) ? -highest : integerRange(dtype).lowest;
  for (const [name, bound] of Object.entries({ from: low, 'to - 1': high - 1n })) {
    if (bound >= lowest && bound <= highest) continue;
    if (isFloat(dtype)) throw unsupportedError(`Drawing integers beyond those that ${dtype} holds exactly`);
    throw runtimeError(`${name} is out of bounds for ${compilerTypeName(dtype)}`);
  }
  const range = high - low;
  return drawn(like, () => low + ((range >= 2 ** 28 ? generator.next64() : BigInt(generator.next32())) % range));
}

export function permutation(count: number, dtype: DType, generator = defaultGenerator()): Tensor {
  checkMayDraw();
  checkSize(rowMajor([count], dtype));
  const values = Array.from({ length: count }, (_, place) => toElement(dtype, place));
  for (let place = 0; place < count - 1; place++) {
    const other = place + (generator.next32() % (count - place));
    [values[place], values[other]] = [values[other], values[place]];
  }
  return literal({ shape: [count], dtype, values });
}
