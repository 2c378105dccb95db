// Evenly spaced numbers, and the identity matrix.

import {
  checkSize,
  type DType,
  floatFormat,
  iota,
  isFloat,
  isHalf,
  itemSize,
  literal,
  type Origin,
  roundTo,
  type Tensor,
  toElement,
} from '../../../engine';
import { apply, cast, positions } from '../../../ops/basics';
import { unsqueeze } from '../../../ops/views';
import { runtimeError, valueError } from '../../../python/core/errors';
import { omittable, withDefault } from '../../../python/core/params';
import { mergeOrigins } from '../../../python/core/value';
import { multiplyAdd } from '../../../python/numbers/double-double';
import { defaultDType } from '../core/dtypes';
import { type Operation, operation, overload } from '../core/operation';
import { factoryOptions, float, int, scalar } from '../core/params';
import { isBareUnsigned } from '../core/promotion';
import { intScalar, type Scalar } from '../core/scalars';
import { laidOut } from '../core/strides';
import { refuseUnsigned } from '../core/unsigned';
import { missingKernel } from '../core/wording';
import { FACTORY_FORMS } from './filled';

const originOfAll = (...scalars: Scalar[]): Origin | undefined =>
  scalars.map(({ origin }) => origin).reduce(mergeOrigins);

const wholeOf = ({ value }: Scalar): bigint => (typeof value === 'bigint' ? value : BigInt(Math.trunc(value)));

function listed(count: number, dtype: DType, origin: Origin | undefined, compute: () => number[]): Tensor {
  checkSize({ shape: [count], dtype });
  const values = compute().map((value) => toElement(dtype, value));
  return literal({ shape: [count], dtype, values, origins: origin && values.map(() => origin) });
}

function checkBounds(start: number, end: number, step: number): void {
  if (!(step > 0 || step < 0)) throw runtimeError('step must be nonzero');
  const text = (bound: number): string => String(bound).replace('Infinity', 'inf').toLowerCase();
  if (!Number.isFinite(start) || !Number.isFinite(end))
    throw runtimeError(`unsupported range: ${text(start)} -> ${text(end)}`);
  if (step > 0 ? end < start : end > start)
    throw runtimeError('upper bound and lower bound inconsistent with step sign');
}

function countSteps(start: Scalar, end: Scalar, step: Scalar, dtype: DType): number {
  const [first, last, gap] = [start, end, step].map(({ value }) => Number(value));
  checkBounds(first, last, gap);
  if (dtype !== 'int64') return Math.ceil((last - first) / gap);
  const wholeGap = wholeOf(step);
  if (wholeGap === 0n) throw valueError('step must be nonzero');
  return Number((wholeOf(end) - wholeOf(start) + wholeGap - (wholeGap > 0n ? 1n : -1n)) / wholeGap);
}

const VECTOR_BYTES = 32;

/**
 * PyTorch fills two vector registers at a time, each counting on from its own rounded first value. That is why
 * `arange(-1, 1, 0.1)` misses zero.
 */
function byRegisters(count: number, start: number, step: number, dtype: DType): number[] {
  const lanes = VECTOR_BYTES / itemSize(dtype);
  const [first, gap] = isHalf(dtype) ? [Math.fround(start), Math.fround(step)] : [start, step];
  const round = (value: number): number => roundTo(dtype, isHalf(dtype) ? Math.fround(value) : value);
  const inRegisters = count - (count % (2 * lanes));
  return Array.from({ length: count }, (_, place) => {
    const lane = place < inRegisters ? place % lanes : 0;
    return round(multiplyAdd(gap, lane, round(multiplyAdd(gap, place - lane, first))));
  });
}

function progression(count: number, start: Scalar, step: Scalar, dtype: DType): Tensor {
  const origin = originOfAll(start, step);
  const [first, gap] = [Number(start.value), Number(step.value)];
  const isWhole = Number.isInteger(first) && Number.isInteger(gap);
  if (isFloat(dtype) && !(isWhole && Math.abs(first) + count * Math.abs(gap) < 2 ** floatFormat(dtype).fractionBits))
    return listed(count, dtype, origin, () => byRegisters(count, first, gap, dtype));
  return iota({ count, dtype, start: toElement(dtype, wholeOf(start)), step: toElement(dtype, wholeOf(step)), origin });
}

function arange(start: Scalar, end: Scalar, step: Scalar, wanted: DType | undefined): Tensor {
  const dtype = wanted ?? ([start, end, step].some(({ kind }) => kind === 'float') ? defaultDType() : 'int64');
  if (dtype === 'bool' || isBareUnsigned(dtype)) throw missingKernel('arange_cpu', dtype);
  return progression(countSteps(start, end, step, dtype), start, step, dtype);
}

/** The first half is counted from the start and the second from the end, so that both ends are exact. */
export function spaced(start: number, end: number, steps: number, dtype: DType): number[] {
  const round = (value: number): number => (isFloat(dtype) ? roundTo(dtype, value) : value);
  const [first, last] = [start, end].map((bound) => (isFloat(dtype) ? round(bound) : Math.trunc(bound)));
  const gap = round(round(last - first) / (steps - 1));
  const along = (from: number, count: number): number =>
    isHalf(dtype) ? from + round(gap * count) : multiplyAdd(gap, count, from);
  return Array.from({ length: steps }, (_, place) => {
    if (steps === 1) return first;
    return place < Math.floor(steps / 2) ? along(first, place) : along(last, place + 1 - steps);
  });
}

function spacedTensor(
  name: string,
  ends: Scalar[],
  steps: number,
  dtype: DType,
  compute: (start: number, end: number) => number[],
): Tensor {
  if (steps < 0) throw runtimeError('number of steps must be non-negative');
  if (steps > 1 && (dtype === 'bool' || isBareUnsigned(dtype))) throw missingKernel(`${name}_cpu`, dtype);
  return listed(steps, dtype, originOfAll(...ends), () => compute(Number(ends[0].value), Number(ends[1].value)));
}

function eye(rows: number, columns: number, dtype: DType): Tensor {
  if (rows < 0) throw runtimeError(`n must be greater or equal to 0, got ${rows}`);
  if (columns < 0) throw runtimeError(`m must be greater or equal to 0, got ${columns}`);
  refuseUnsigned(dtype, 'eye');
  return laidOut(cast(apply('equal', unsqueeze(positions(rows), [1]), positions(columns)), dtype));
}

export const RANGES: readonly Operation[] = [
  operation(
    'arange',
    {
      doc: 'The numbers from start up to but not including end, a step apart.',
      forms: FACTORY_FORMS,
      params: { start: scalar, end: scalar, step: withDefault(scalar, 1), ...factoryOptions },
      run: ({ start, end, step, dtype }) => arange(start, end, step, dtype),
    },
    overload({
      params: { end: scalar, ...factoryOptions },
      run: ({ end, dtype }) => arange(intScalar(0), end, intScalar(1), dtype),
    }),
  ),
  operation('range', {
    doc: 'The numbers from start up to and including end, a step apart.',
    forms: FACTORY_FORMS,
    params: { start: scalar, end: scalar, step: withDefault(scalar, 1), ...factoryOptions },
    run({ start, end, step, dtype = defaultDType() }) {
      const [first, last, gap] = [start, end, step].map(({ value }) =>
        isFloat(dtype) ? Number(value) : Math.trunc(Number(value)),
      );
      checkBounds(first, last, gap);
      return progression(Math.trunc((last - first) / gap + 1), start, step, dtype);
    },
  }),
  operation('linspace', {
    doc: 'A number of evenly spaced values from start to end, both included.',
    forms: FACTORY_FORMS,
    isOverloaded: true,
    params: { start: scalar, end: scalar, steps: int, ...factoryOptions },
    run: ({ start, end, steps, dtype = defaultDType() }) =>
      spacedTensor('linspace', [start, end], steps, dtype, (first, last) => spaced(first, last, steps, dtype)),
  }),
  operation('logspace', {
    doc: 'Powers of a base, with evenly spaced exponents from start to end.',
    forms: FACTORY_FORMS,
    isOverloaded: true,
    params: { start: scalar, end: scalar, steps: int, base: withDefault(float, 10), ...factoryOptions },
    run: ({ start, end, steps, base, dtype = defaultDType() }) =>
      spacedTensor('logspace', [start, end], steps, dtype, (...ends) => {
        const [first, last] = ends.map((bound) => Number(toElement(dtype, bound)));
        return spaced(first, last, steps, dtype === 'float32' ? dtype : 'float64').map((exponent) => base ** exponent);
      }),
  }),
  operation('eye', {
    doc: 'A matrix with ones on its diagonal and zeros elsewhere.',
    forms: FACTORY_FORMS,
    isOverloaded: true,
    plainCount: 1,
    params: { n: int, m: omittable(int), ...factoryOptions },
    run: ({ n, m = n, dtype = defaultDType() }) => eye(n, m, dtype),
  }),
];
