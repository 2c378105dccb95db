// The built-in functions on numbers. A result keeps the origins of the numbers that it was computed from.
import { callOverride } from '../classes/special-calls';
import { PyTuple } from '../containers/sequences';
import { floatToInt, toIndex, tryIndex } from '../core/conversion';
import type { NativeFunction } from '../core/define';
import { typeError } from '../core/errors';
import { isNumber, PyFloat, plain, withOrigin } from '../core/number';
import { anything, optional, unboundedInt } from '../core/params';
import { intType, isInstance, typeName } from '../core/type';
import { mergeOrigins, normalizeInt, type Origin, originOf, PyObject, type Value } from '../core/value';
import { modularPower } from '../numbers/integers';
import { roundFloat, roundHalfEven, roundInteger } from '../numbers/rounding';
import { binary } from '../operations/operators';
import { format } from '../text/format';
import { builtin, keywordBuiltin } from './signatures';

/** The result, or each item of a resulting tuple, with the origins of these inputs. */
export function derivedFrom(inputs: readonly Value[], result: Value): Value {
  const origin = inputs.reduce<Origin | undefined>((merged, input) => mergeOrigins(merged, originOf(input)), undefined);
  if (origin && result instanceof PyTuple) return new PyTuple(result.items.map((item) => withOrigin(item, origin)));
  return withOrigin(result, origin);
}

export function absolute(value: Value): Value {
  const bare = plain(value);
  if (bare instanceof PyObject && bare.absolute) return bare.absolute();
  if (!isNumber(bare)) throw typeError(`bad operand type for abs(): '${typeName(value)}'`);
  if (bare instanceof PyFloat) return derivedFrom([value], new PyFloat(Math.abs(bare.value)));
  const integer = toIndex(bare);
  return derivedFrom([value], integer < 0 ? -integer : integer);
}

function roundPlain(number: Value, digits: Value | undefined): Value {
  const canRound = isNumber(number) || (number instanceof PyObject && number.round);
  if (!canRound) throw typeError(`type ${typeName(number)} doesn't define __round__ method`);
  const places = digits === undefined ? undefined : Number(toIndex(digits));
  if (number instanceof PyObject && number.round) return number.round(places);
  if (!(number instanceof PyFloat)) return roundInteger(toIndex(number), places ?? 0);
  return places === undefined ? floatToInt(roundHalfEven(number.value)) : new PyFloat(roundFloat(number.value, places));
}

export function round(number: Value, digits: Value | undefined): Value {
  return derivedFrom([number], roundPlain(plain(number), digits));
}

function powerModulo(operands: readonly Value[]): Value {
  const [first, ...others] = operands;
  const own = first instanceof PyObject ? callOverride(first, '__pow__', ...others) : undefined;
  if (own !== undefined) return own;
  const bare = operands.map((operand) => (isInstance(operand, intType) ? toIndex(operand) : plain(operand)));
  if (!bare.every(isNumber)) {
    const types = bare.map((operand) => `'${typeName(operand)}'`).join(', ');
    throw typeError(`unsupported operand type(s) for ** or pow(): ${types}`);
  }
  const [base, exponent, modulus] = bare.map((operand) => {
    const integer = tryIndex(operand);
    if (integer === undefined) throw typeError('pow() 3rd argument not allowed unless all arguments are integers');
    return BigInt(integer);
  });
  return derivedFrom(operands, normalizeInt(modularPower(base, exponent, modulus)));
}

function radixFunction(name: string, code: string, base: number): NativeFunction {
  return builtin(name, {
    doc: `An integer written in base ${base}, after the prefix 0${code}.`,
    params: { number: unboundedInt },
    run: ({ number }) => format(number, `#${code}`),
  });
}

export const numberBuiltins = [
  builtin('abs', { doc: 'The distance from zero.', params: { x: anything }, run: ({ x }) => absolute(x) }),
  keywordBuiltin('round', {
    doc: 'The nearest integer, or the nearest number with this many decimals; a tie goes to the even one.',
    params: { number: anything, ndigits: optional(anything) },
    run: ({ number, ndigits }) => round(number, ndigits),
  }),
  builtin('divmod', {
    doc: 'The pair `(x // y, x % y)`.',
    params: { x: anything, y: anything },
    run: ({ x, y }) => derivedFrom([x, y], binary('divmod', x, y)),
  }),
  keywordBuiltin('pow', {
    doc: 'A base raised to a power, and reduced by a modulus if one is given.',
    params: { base: anything, exp: anything, mod: optional(anything) },
    run: ({ base, exp, mod }) => (mod === undefined ? binary('**', base, exp) : powerModulo([base, exp, mod])),
  }),
  radixFunction('bin', 'b', 2),
  radixFunction('oct', 'o', 8),
  radixFunction('hex', 'x', 16),
];
