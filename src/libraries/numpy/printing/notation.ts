// One float in positional or scientific notation, and the text of a scalar.

import { type DType, type Element, floatFormat, isFloat } from '../../../engine';
import { floatRepr } from '../../../python/numbers/printing';
import { hasMinusSign } from '../../../python/text/float-notation';
import { digitsOf } from './digits';
import { settings } from './options';

/** What becomes of trailing zeros: kept, dropped, dropped but for one after the point, or dropped with the point. */
export type Trim = 'k' | '.' | '0' | '-';

export interface Style {
  readonly precision?: number;
  readonly minimumDigits?: number;
  readonly unique?: boolean;
  readonly trim?: Trim;
  /** Write a plus sign. */
  readonly sign?: boolean;
  /** The width of what stands before the point. */
  readonly padLeft?: number;
}

export interface PositionalStyle extends Style {
  readonly fractional?: boolean;
  readonly padRight?: number;
}

export interface ScientificStyle extends Style {
  readonly exponentDigits?: number;
}

function signOf(value: number, { sign }: Style): string {
  return hasMinusSign(value) ? '-' : sign ? '+' : '';
}

function nonFinite(value: number, style: Style): string {
  return (Number.isNaN(value) ? '' : signOf(value, style)) + floatRepr(Math.abs(value));
}

function wantedDigits({ unique = true, minimumDigits, precision }: Style): number {
  return (unique ? minimumDigits : precision) ?? 0;
}

function pointAndFraction(fraction: string, width: number, trim: Trim = 'k'): string {
  if (trim === 'k') return `.${fraction.padEnd(width, '0')}`;
  const kept = fraction.replace(/0+$/, '');
  if (kept) return `.${kept}`;
  return { '.': '.', '0': '.0', '-': '' }[trim];
}

export function positional(value: number, dtype: DType, style: PositionalStyle): string {
  if (!Number.isFinite(value)) return nonFinite(value, style);
  const { unique = true, fractional = true, precision: most, minimumDigits: least, padLeft = 0, padRight = -1 } = style;
  const { digits, exponent } = digitsOf(value, dtype, { unique, fractional, most, least });
  const whole = exponent < 0 ? '0' : digits.slice(0, exponent + 1).padEnd(exponent + 1, '0');
  const fraction = exponent < 0 ? '0'.repeat(-exponent - 1) + digits : digits.slice(exponent + 1);
  const tail = pointAndFraction(fraction, wantedDigits(style) - (fractional ? 0 : whole.length), style.trim);
  return (signOf(value, style) + whole).padStart(padLeft) + tail.padEnd(padRight + 1);
}

export function scientific(value: number, dtype: DType, style: ScientificStyle): string {
  if (!Number.isFinite(value)) return nonFinite(value, style);
  const { unique = true, precision, minimumDigits, padLeft = 0, exponentDigits = 2 } = style;
  const [most, least] = [precision, minimumDigits].map((count) => (count === undefined ? undefined : count + 1));
  const { digits, exponent } = digitsOf(value, dtype, { unique, fractional: false, most, least });
  // Here NumPy drops the point only if there were no digits after it to begin with.
  const trim = style.trim === '-' && digits.length > 1 ? '.' : style.trim;
  const tail = pointAndFraction(digits.slice(1), wantedDigits(style), trim);
  const power = String(Math.abs(exponent) || '').padStart(Math.min(exponentDigits, 5), '0');
  return `${(signOf(value, style) + digits[0]).padStart(padLeft)}${tail}e${exponent < 0 ? '-' : '+'}${power}`;
}

/** How many decimal digits the dtype always keeps: `finfo.precision`. */
export function decimalPrecision(dtype: DType): number {
  return Math.floor(floatFormat(dtype).fractionBits * Math.log10(2));
}

/** `str` of a scalar. */
export function scalarText(element: Element, dtype: DType): string {
  if (dtype === 'bool') return element ? 'True' : 'False';
  if (!isFloat(dtype)) return String(element);
  const value = Number(element);
  if (dtype === 'float64') return floatRepr(value);
  const limit = settings().current.legacy ? 1e16 : Number(`1e${decimalPrecision(dtype)}`);
  const isPlain = value === 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < limit);
  return isPlain ? positional(value, dtype, { trim: '0' }) : scientific(value, dtype, { trim: '-' });
}
