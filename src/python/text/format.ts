// `format(value, specification)`: the mini-language of f-strings and `str.format`.
import { intToFloat, toSize } from '../core/conversion';
import { overflowError, type PythonError, typeError, valueError } from '../core/errors';
import { checkStringLength } from '../core/limits';
import { PyFloat, plain } from '../core/number';
import { str } from '../core/repr';
import { typeName } from '../core/type';
import { type Int, PyObject, type Value } from '../core/value';
import { intRepr } from '../numbers/printing';
import { codePoints, sliceCodePoints } from './code-points';
import { hasMinusSign, magnitudeText } from './float-notation';

interface Specification {
  readonly fill: string;
  readonly align: string;
  readonly sign: string;
  readonly dropsNegativeZero: boolean;
  readonly alternate: boolean;
  readonly width: number;
  readonly grouping: string;
  readonly precision: number | undefined;
  readonly code: string;
}

const GRAMMAR = /^(?:(.)?([<>=^]))?([-+ ]?)(z?)(#?)(0?)(\d*)(,_|_,|[,_]?)(\.\d*)?(.*)$/su;
const RADIXES = new Map(Object.entries({ b: 2, o: 8, x: 16, X: 16 }));

/** A format code as error messages quote it. */
function quoteCode(code: string): string {
  return /[!-\x7f]/.test(code) ? `'${code}'` : `'\\x${code.codePointAt(0)?.toString(16)}'`;
}

function parse(text: string, owner: string, defaultCode: string): Specification {
  const [, fill, align, sign, z, hash, zero, width, grouping, precision, rest] = GRAMMAR.exec(text) ?? [];
  if (grouping.length > 1) throw valueError("Cannot specify both ',' and '_'.");
  if (precision === '.') throw valueError('Format specifier missing precision');
  if (codePoints(rest).length > 1) throw valueError(`Invalid format specifier '${text}' for object of type '${owner}'`);
  const code = rest || defaultCode;
  if (grouping && !/^[deEfFgG%]?$/.test(code) && !(grouping === '_' && RADIXES.has(code))) {
    throw valueError(`Cannot specify '${grouping}' with ${quoteCode(code)}.`);
  }
  return {
    fill: fill ?? (zero || ' '),
    align: align ?? (defaultCode === 's' ? '<' : zero ? '=' : '>'),
    sign,
    dropsNegativeZero: z !== '',
    alternate: hash !== '',
    width: Number(width),
    grouping,
    precision: precision === undefined ? undefined : Number(precision.slice(1)),
    code,
  };
}

function unknownCode(code: string, owner: string): PythonError {
  return valueError(`Unknown format code ${quoteCode(code)} for object of type '${owner}'`);
}

/** Pads `prefix + body` to the width. Only `=` pads between the two. */
function pad(prefix: string, body: string, { fill, align, width }: Specification): string {
  checkStringLength(width);
  const missing = width - prefix.length - codePoints(body).length;
  if (missing <= 0) return prefix + body;
  if (align === '=') return prefix + fill.repeat(missing) + body;
  const before = align === '>' ? missing : align === '^' ? Math.floor(missing / 2) : 0;
  return fill.repeat(before) + prefix + body + fill.repeat(missing - before);
}

/** Separates the digits into groups, with leading zeros, also grouped, until they fill `width`. */
function group(digits: string, width: number, { grouping, code }: Specification): string {
  checkStringLength(width);
  const size = RADIXES.has(code) ? 4 : 3;
  const padded = digits.padStart(width - Math.floor((width - 1) / (size + 1)), '0');
  const first = padded.length % size || size;
  return padded.slice(0, first) + padded.slice(first).replace(size === 4 ? /.{4}/g : /.{3}/g, `${grouping}$&`);
}

interface NumberParts {
  readonly negative: boolean;
  readonly radixPrefix?: string;
  readonly digits: string;
  /** What follows the digits that can be grouped: a fraction, an exponent, "inf". */
  readonly tail?: string;
}

function layOut({ negative, radixPrefix = '', digits, tail = '' }: NumberParts, specification: Specification): string {
  const { sign, fill, align, width, grouping } = specification;
  const prefix = (negative ? '-' : sign === '-' ? '' : sign) + radixPrefix;
  const zerosWidth = fill === '0' && align === '=' ? width - prefix.length - tail.length : 0;
  return pad(prefix, (grouping && digits ? group(digits, zerosWidth, specification) : digits) + tail, specification);
}

function formatString(text: string, specification: Specification): string {
  const { sign, dropsNegativeZero, alternate, align, precision, code } = specification;
  const refuse = (what: string): PythonError => valueError(`${what} not allowed in string format specifier`);
  if (code !== 's') throw unknownCode(code, 'str');
  if (sign) throw refuse(sign === ' ' ? 'Space' : 'Sign');
  if (dropsNegativeZero) throw refuse('Negative zero coercion (z)');
  if (alternate) throw refuse('Alternate form (#)');
  if (align === '=') throw refuse("'=' alignment");
  return pad('', precision === undefined ? text : sliceCodePoints(text, 0, precision), specification);
}

function formatFloat(value: number, specification: Specification): string {
  const { code, precision, alternate, dropsNegativeZero } = specification;
  if (!/^[eEfFgGn%]?$/.test(code)) throw unknownCode(code, 'float');
  const text =
    code === '%'
      ? `${magnitudeText(value * 100, { code: 'f', precision, alternate })}%`
      : magnitudeText(value, { code: code === 'n' ? 'g' : code, precision, alternate });
  const negative = hasMinusSign(value) && !(dropsNegativeZero && /^[0.]+($|[eE%])/.test(text));
  const end = text.search(/\D|$/);
  return layOut({ negative, digits: text.slice(0, end), tail: text.slice(end) }, specification);
}

/** The character that `%c` and the format code `c` give. */
export function characterOf(code: Int): string {
  if (code < 0 || code > 0x10ffff) throw overflowError('%c arg not in range(0x110000)');
  return String.fromCodePoint(Number(code));
}

/** The magnitude's digits under one of the format codes `b`, `o`, `x` and `X`; in decimal under any other. */
export function integerDigits(value: Int, code: string): string {
  const magnitude = value < 0 ? -value : value;
  const radix = RADIXES.get(code);
  if (radix === undefined) return intRepr(magnitude);
  return code === 'X' ? magnitude.toString(radix).toUpperCase() : magnitude.toString(radix);
}

function formatInt(value: Int, specification: Specification, owner: string): string {
  const { code, precision, sign, alternate, dropsNegativeZero } = specification;
  if (/[eEfFgG%]/.test(code)) return formatFloat(intToFloat(value), specification);
  if (!/[bcdoxXn]/.test(code)) throw unknownCode(code, owner);
  if (precision !== undefined) throw valueError('Precision not allowed in integer format specifier');
  if (dropsNegativeZero) throw valueError('Negative zero coercion (z) not allowed in integer format specifier');
  if (code === 'c') {
    if (sign) throw valueError("Sign not allowed with integer format specifier 'c'");
    if (alternate) throw valueError("Alternate form (#) not allowed with integer format specifier 'c'");
    return pad('', characterOf(toSize(value)), specification);
  }
  const radixPrefix = alternate && RADIXES.has(code) ? `0${code}` : '';
  return layOut({ negative: value < 0, radixPrefix, digits: integerDigits(value, code) }, specification);
}

export function format(value: Value, specification: string): string {
  const bare = plain(value);
  if (bare instanceof PyObject && bare.format) return bare.format(specification);
  if (specification === '') return str((bare instanceof PyObject && bare.withOverrides?.()) || bare);
  const owner = typeName(bare);
  if (typeof bare === 'string') return formatString(bare, parse(specification, owner, 's'));
  if (bare instanceof PyFloat) return formatFloat(bare.value, parse(specification, owner, ''));
  if (typeof bare === 'object') throw typeError(`unsupported format string passed to ${owner}.__format__`);
  return formatInt(typeof bare === 'boolean' ? Number(bare) : bare, parse(specification, owner, 'd'), owner);
}
