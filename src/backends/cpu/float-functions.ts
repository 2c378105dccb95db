// Operators on floats, in double precision. Storing the result rounds it to the dtype.

import type { DType } from '../../engine/dtype';
import { floatFormat, largestFloat, roundHalfToEven, roundTo } from '../../engine/floats';
import type { FloatCombiner, FloatFunction, FloatTest, NumberCombiner, NumberFunction } from '../../engine/operators';
import { erf, erfc } from './error-function';
import { power } from './power';

const isNegative = (value: number): boolean => value < 0 || Object.is(value, -0);
const copysign = (value: number, sign: number): number => (isNegative(sign) ? -Math.abs(value) : Math.abs(value));

function remainder(left: number, right: number): number {
  const result = left % right;
  if (result === 0) return copysign(0, right);
  return result < 0 !== right < 0 ? result + right : result;
}

function floorDivide(left: number, right: number): number {
  if (right === 0) return left / right;
  const rest = left % right;
  const quotient = (left - rest) / right - (rest !== 0 && rest < 0 !== right < 0 ? 1 : 0);
  return quotient === 0 ? copysign(0, left / right) : Math.round(quotient);
}

function logaddexp(left: number, right: number): number {
  if (left === right) return left + Math.LN2;
  return Math.max(left, right) + Math.log1p(Math.exp(-Math.abs(left - right)));
}

/** `Math.hypot` scales its arguments first, and so rounds even those whose squares add up exactly. */
function hypot(left: number, right: number): number {
  const sum = left * left + right * right;
  return sum > 1e-290 && sum < 1e290 ? Math.sqrt(sum) : Math.hypot(left, right);
}

function nextafter(dtype: DType, from: number, towards: number): number {
  if (from === towards || Number.isNaN(from) || Number.isNaN(towards)) return Number.isNaN(from) ? from : towards;
  if (!Number.isFinite(from)) return Math.sign(from) * largestFloat(dtype);
  const { exponentBits, fractionBits } = floatFormat(dtype);
  const smallest = 2 ** (2 - 2 ** (exponentBits - 1)) * 2 ** -fractionBits;
  // The first step that survives rounding reaches the neighbour.
  for (let step = Math.max(smallest, Math.abs(from) * 2 ** -(fractionBits + 2)); ; step *= 2) {
    const next = roundTo(dtype, from < towards ? from + step : from - step);
    if (next !== from) return next === 0 ? copysign(0, from) : next;
  }
}

export const FLOAT_FUNCTIONS: Record<NumberFunction | FloatFunction | FloatTest, (value: number) => number> = {
  negative: (value) => -value,
  absolute: Math.abs,
  sign: (value) => Math.sign(value) + 0,
  sqrt: Math.sqrt,
  cbrt: Math.cbrt,
  exp: Math.exp,
  exp2: (value) => 2 ** value,
  expm1: Math.expm1,
  log: Math.log,
  log2: Math.log2,
  log10: Math.log10,
  log1p: Math.log1p,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  arcsin: Math.asin,
  arccos: Math.acos,
  arctan: Math.atan,
  sinh: Math.sinh,
  cosh: Math.cosh,
  tanh: Math.tanh,
  arcsinh: Math.asinh,
  arccosh: Math.acosh,
  arctanh: Math.atanh,
  erf,
  erfc,
  floor: Math.floor,
  ceil: Math.ceil,
  trunc: Math.trunc,
  rint: roundHalfToEven,
  isnan: (value) => Number(Number.isNaN(value)),
  isinf: (value) => Number(Math.abs(value) === Number.POSITIVE_INFINITY),
  isfinite: (value) => Number(Number.isFinite(value)),
  signbit: (value) => Number(isNegative(value)),
};

type Combine = (left: number, right: number) => number;

const FLOAT_COMBINERS: Record<Exclude<NumberCombiner | FloatCombiner, 'nextafter'>, Combine> = {
  add: (left, right) => left + right,
  subtract: (left, right) => left - right,
  multiply: (left, right) => left * right,
  divide: (left, right) => left / right,
  floorDivide,
  remainder,
  fmod: (left, right) => left % right,
  power,
  maximum: Math.max,
  minimum: Math.min,
  fmax: (left, right) => (left >= right || Number.isNaN(right) ? left : right),
  fmin: (left, right) => (left <= right || Number.isNaN(right) ? left : right),
  arctan2: Math.atan2,
  hypot,
  copysign,
  logaddexp,
};

export function floatCombiner(operator: NumberCombiner | FloatCombiner, dtype: DType): Combine {
  return operator === 'nextafter' ? (from, towards) => nextafter(dtype, from, towards) : FLOAT_COMBINERS[operator];
}
