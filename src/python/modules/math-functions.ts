// The functions of `math` that take floats and give floats.

import { derivedFrom } from '../builtins/number-functions';
import { builtin } from '../builtins/signatures';
import { PyTuple } from '../containers/sequences';
import { toFloat, toIndex } from '../core/conversion';
import type { NativeFunction } from '../core/define';
import { overflowError, typeError, valueError, zeroDivisionError } from '../core/errors';
import { PyFloat, plain } from '../core/number';
import { anything, omittable } from '../core/params';
import { intType, isInstance } from '../core/type';
import type { Value } from '../core/value';
import { bitLength, divideExactly } from '../numbers/arithmetic';
import { fractionAndExponent, timesPowerOfTwo } from '../numbers/double-double';
import * as elementary from '../numbers/elementary';
import { hasMinusSign } from '../text/float-notation';

const domainError = (): Error => valueError('math domain error');
const rangeError = (): Error => overflowError('math range error');

export function floatFrom(inputs: readonly Value[], result: number): Value {
  return derivedFrom(inputs, new PyFloat(result));
}

/** Python raises where C would make a NaN or an infinity out of ordinary numbers. */
function checked(inputs: readonly number[], result: number, whenInfinite = rangeError): number {
  if (Number.isNaN(result) && !inputs.some(Number.isNaN)) throw domainError();
  if (!Number.isFinite(result) && inputs.every(Number.isFinite)) throw whenInfinite();
  return result;
}

function ofOne(name: string, doc: string, compute: (x: number) => number, whenInfinite = rangeError): NativeFunction {
  return builtin(`math.${name}`, {
    doc,
    params: { x: anything },
    run({ x }) {
      const input = toFloat(x);
      return floatFrom([x], checked([input], compute(input), whenInfinite));
    },
  });
}

function ofTwo(name: string, doc: string, compute: (x: number, y: number) => number): NativeFunction {
  return builtin(`math.${name}`, {
    doc,
    params: { x: anything, y: anything },
    run({ x, y }) {
      const inputs = [toFloat(x), toFloat(y)];
      return floatFrom(
        [x, y],
        checked(inputs, compute(inputs[0], inputs[1]), inputs[0] === 0 ? domainError : rangeError),
      );
    },
  });
}

/** Also takes integers that are too large for a float. */
function logarithm(value: Value, compute: (x: number) => number): number {
  const bare = plain(value);
  if (typeof bare !== 'bigint' || Number.isFinite(Number(bare))) {
    const input = toFloat(bare);
    return checked([input], compute(input), domainError);
  }
  if (bare < 0n) throw domainError();
  const bits = bitLength(bare);
  return compute(divideExactly(bare, 1n << BigInt(bits))) + compute(2) * bits;
}

function logarithmToBase(base: number, compute: (x: number) => number): NativeFunction {
  return builtin(`math.log${base}`, {
    doc: `The logarithm to base ${base}.`,
    params: { x: anything },
    run: ({ x }) => floatFrom([x], logarithm(x, compute)),
  });
}

function nearestRemainder(x: number, y: number): number {
  const size = Math.abs(y);
  const below = Math.abs(x) % size;
  const above = size - below;
  const roundsUp = above < below || (above === below && Math.abs(x) % (2 * size) >= size);
  return (hasMinusSign(x) ? -1 : 1) * (roundsUp ? -above : below);
}

function unitInLastPlace(x: number): number {
  if (!Number.isFinite(x)) return Math.abs(x);
  return Math.max(Number.MIN_VALUE, x === 0 ? 0 : timesPowerOfTwo(1, fractionAndExponent(x)[1] - 53));
}

function scaler(name: string, doc: string, factor: number): NativeFunction {
  return builtin(`math.${name}`, { doc, params: { x: anything }, run: ({ x }) => floatFrom([x], toFloat(x) * factor) });
}

export const floatFunctions = [
  ofOne('sqrt', 'The square root.', Math.sqrt),
  ofOne('cbrt', 'The cube root.', Math.cbrt),
  ofOne('fabs', 'The distance from zero, as a float.', Math.abs),
  ofOne('exp', 'e raised to this power.', elementary.exp),
  ofOne('exp2', 'Two raised to this power.', (x) => elementary.power(2, x)),
  ofOne('expm1', '`exp(x) - 1`, accurate also near zero.', Math.expm1),
  ofOne('log1p', '`log(1 + x)`, accurate also near zero.', Math.log1p, domainError),
  ofOne('sin', 'The sine of an angle in radians.', elementary.sin),
  ofOne('cos', 'The cosine of an angle in radians.', elementary.cos),
  ofOne('tan', 'The tangent of an angle in radians.', elementary.tan),
  ofOne('asin', 'The angle in radians that has this sine.', elementary.asin),
  ofOne('acos', 'The angle in radians that has this cosine.', elementary.acos),
  ofOne('atan', 'The angle in radians that has this tangent.', elementary.atan),
  ofOne('sinh', 'The hyperbolic sine.', Math.sinh),
  ofOne('cosh', 'The hyperbolic cosine.', Math.cosh),
  ofOne('tanh', 'The hyperbolic tangent.', Math.tanh),
  ofOne('asinh', 'The inverse of the hyperbolic sine.', Math.asinh),
  ofOne('acosh', 'The inverse of the hyperbolic cosine.', Math.acosh),
  ofOne('atanh', 'The inverse of the hyperbolic tangent.', Math.atanh, domainError),
  ofOne('erf', "Gauss's error function.", elementary.erf),
  ofOne('erfc', '`1 - erf(x)`, accurate also for large x.', elementary.erfc),
  ofOne('ulp', 'What the last bit of this float is worth.', unitInLastPlace),
  scaler('degrees', 'An angle in radians, in degrees.', 180 / Math.PI),
  scaler('radians', 'An angle in degrees, in radians.', Math.PI / 180),
  ofTwo('atan2', 'The angle in radians of a point, given its vertical coordinate first.', elementary.atan2),
  ofTwo('pow', 'x raised to the power y, as a float.', elementary.power),
  ofTwo('fmod', 'The remainder of x / y, with the sign of x.', (x, y) => x % y),
  ofTwo('remainder', 'x minus the multiple of y that is nearest to it.', nearestRemainder),
  ofTwo('copysign', 'The magnitude of x with the sign of y.', (x, y) => Math.abs(x) * (hasMinusSign(y) ? -1 : 1)),
  logarithmToBase(2, elementary.log2),
  logarithmToBase(10, Math.log10),
  builtin('math.log', {
    doc: 'The logarithm to a base, by default e.',
    params: { x: anything, base: omittable(anything) },
    run({ x, base }) {
      const natural = logarithm(x, elementary.log);
      if (base === undefined) return floatFrom([x], natural);
      const divisor = logarithm(base, elementary.log);
      if (divisor === 0) throw zeroDivisionError('float division by zero');
      return floatFrom([x, base], natural / divisor);
    },
  }),
  builtin('math.frexp', {
    doc: 'The fraction, from a half up to one, and the power of two whose product is x.',
    params: { x: anything },
    run({ x }) {
      const [fraction, exponent] = fractionAndExponent(toFloat(x));
      return derivedFrom([x], new PyTuple([new PyFloat(fraction), exponent]));
    },
  }),
  builtin('math.ldexp', {
    doc: '`x * 2 ** i`.',
    params: { x: anything, i: anything },
    run({ x, i }) {
      const input = toFloat(x);
      if (!isInstance(i, intType)) throw typeError('Expected an int as second argument to ldexp.');
      return floatFrom([x, i], checked([input], timesPowerOfTwo(input, Number(toIndex(i)))));
    },
  }),
  builtin('math.modf', {
    doc: 'The fractional and whole parts, as floats with the sign of x.',
    params: { x: anything },
    run({ x }) {
      const input = toFloat(x);
      const fraction = Number.isFinite(input) ? input % 1 : 0 * Math.sign(input);
      return derivedFrom([x], new PyTuple([new PyFloat(fraction), new PyFloat(Math.trunc(input))]));
    },
  }),
];
