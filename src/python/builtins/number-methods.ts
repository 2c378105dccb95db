// `int`, `bool` and `float`.
import { PyTuple } from '../containers/sequences';
import { floatToInt, toFloat, toIndex, truthy, tryFloat, tryIndex, tryString } from '../core/conversion';
import { addMethods, addProperties, setConstructor } from '../core/define';
import { overflowError, typeError, valueError } from '../core/errors';
import { PyFloat, plain } from '../core/number';
import { anything, int, omittable, positionalOnly, withDefault } from '../core/params';
import { boolType, floatType, intType, typeName } from '../core/type';
import { type Int, normalizeInt, PyObject, type Value } from '../core/value';
import { bitLength } from '../numbers/arithmetic';
import { decompose } from '../numbers/decimal';
import { greatestCommonDivisor } from '../numbers/integers';
import { parseFloatingPoint, parseInteger } from '../numbers/parsing';
import { derivedFrom } from './number-functions';
import { addRealNames, builtin, keywordBuiltin, receiver } from './signatures';

const integer = receiver(intType);
const real = receiver(floatType);

/** `int(value)`. */
export function convertToInt(value: Value): Int {
  const bare = plain(value);
  const text = tryString(bare);
  if (text !== undefined) return parseInteger(text, 10);
  if (bare instanceof PyFloat) return floatToInt(bare.value);
  const result = bare instanceof PyObject && bare.asInt ? bare.asInt() : tryIndex(bare);
  if (result !== undefined) return result;
  throw typeError(`int() argument must be a string, a bytes-like object or a real number, not '${typeName(value)}'`);
}

/** `float(value)`. */
export function convertToFloat(value: Value): number {
  const text = tryString(value);
  const result = text === undefined ? tryFloat(value) : parseFloatingPoint(text);
  if (result !== undefined) return result;
  throw typeError(`float() argument must be a string or a real number, not '${typeName(value)}'`);
}

const newInt = keywordBuiltin('int', {
  doc: 'A number cut towards zero, or the integer that a string spells in this base.',
  params: { x: positionalOnly(omittable(anything)), base: omittable(int) },
  run({ x, base }) {
    if (base === undefined) return x === undefined ? 0 : derivedFrom([x], convertToInt(x));
    if (x === undefined) throw typeError('int() missing string argument');
    if (base !== 0 && (base < 2 || base > 36)) throw valueError('int() base must be >= 2 and <= 36, or 0');
    if (typeof x !== 'string') throw typeError("int() can't convert non-string with explicit base");
    return parseInteger(x, base);
  },
});

const newFloat = builtin('float', {
  doc: 'A number as a float, or the float that a string spells.',
  params: { x: withDefault(anything, 0) },
  run: ({ x }) => (plain(x) instanceof PyFloat ? x : derivedFrom([x], new PyFloat(convertToFloat(x)))),
});

const newBool = builtin('bool', {
  doc: 'Whether a value counts as true.',
  params: { x: withDefault(anything, false) },
  run: ({ x }) => derivedFrom([x], truthy(x)),
});

const intMethods = [
  builtin('int.bit_length', {
    doc: 'How many binary digits the magnitude has.',
    params: { self: integer },
    run: ({ self }) => derivedFrom([self], bitLength(toIndex(self))),
  }),
  builtin('int.bit_count', {
    doc: 'How many binary digits of the magnitude are ones.',
    params: { self: integer },
    run: ({ self }) => derivedFrom([self], toIndex(self).toString(2).replace(/[-0]/g, '').length),
  }),
  builtin('int.as_integer_ratio', {
    doc: 'The integer over one, as a pair.',
    params: { self: integer },
    run: ({ self }) => new PyTuple([toIndex(self), 1]),
  }),
  builtin('int.is_integer', { doc: 'Always true.', params: { self: integer }, run: () => true }),
  builtin('int.conjugate', {
    doc: 'The integer itself.',
    params: { self: integer },
    run: ({ self }) => derivedFrom([self], toIndex(self)),
  }),
];

function integerRatio(value: number): PyTuple {
  if (Number.isNaN(value)) throw valueError('cannot convert NaN to integer ratio');
  if (!Number.isFinite(value)) throw overflowError('cannot convert Infinity to integer ratio');
  const { mantissa, exponent } = decompose(value);
  const numerator = (value < 0 ? -mantissa : mantissa) << BigInt(Math.max(exponent, 0));
  const denominator = 1n << BigInt(Math.max(-exponent, 0));
  const common = greatestCommonDivisor(numerator, denominator);
  return new PyTuple([normalizeInt(numerator / common), normalizeInt(denominator / common)]);
}

const floatMethods = [
  builtin('float.is_integer', {
    doc: 'Whether the float is a whole number.',
    params: { self: real },
    run: ({ self }) => derivedFrom([self], Number.isInteger(toFloat(self))),
  }),
  builtin('float.as_integer_ratio', {
    doc: 'The fraction in lowest terms that equals the float exactly.',
    params: { self: real },
    run: ({ self }) => integerRatio(toFloat(self)),
  }),
  builtin('float.conjugate', { doc: 'The float itself.', params: { self: real }, run: ({ self }) => self }),
];

export function installNumberMethods(): void {
  setConstructor(intType, newInt);
  setConstructor(floatType, newFloat);
  setConstructor(boolType, newBool);
  addMethods(intType, intMethods);
  addMethods(floatType, floatMethods);
  addProperties(intType, { real: toIndex, imag: () => 0, numerator: toIndex, denominator: () => 1 });
  addProperties(floatType, { real: (self) => self, imag: () => new PyFloat(0) });
  addRealNames(intType, 'from_bytes to_bytes __ceil__ __floor__ __trunc__');
  addRealNames(floatType, 'fromhex hex __ceil__ __floor__ __trunc__');
}
