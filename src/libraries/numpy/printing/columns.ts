// One format for all the elements of an array that are shown, so that they line up in columns.
import { type DType, type Element, isFloat, roundTo } from '../../../engine';
import { PyDict } from '../../../python/containers/dict';
import { call } from '../../../python/core/calling';
import { attributeError, unsupportedError, valueError } from '../../../python/core/errors';
import { typeName } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { hasMinusSign } from '../../../python/text/float-notation';
import { NumpyScalar } from '../core/values';
import { decimalPrecision, positional, type Style, scientific } from './notation';
import type { PrintOptions } from './options';

export type Formatter = (element: Element) => string;

function widest(texts: readonly string[]): number {
  return texts.reduce((width, { length }) => Math.max(width, length), 0);
}

function integerFormatter(elements: readonly Element[], { sign }: PrintOptions): Formatter {
  // A minus sign somewhere already leaves room.
  const plus = sign === '-' || (sign === ' ' && elements.some((element) => element < 0)) ? '' : sign;
  const bare: Formatter = (element) => (element < 0 ? '' : plus) + element;
  const width = widest(elements.map(bare));
  return (element) => bare(element).padStart(width);
}

function needsExponents(finite: readonly number[], dtype: DType, { suppress, legacy }: PrintOptions): boolean {
  const magnitudes = finite.filter((value) => value !== 0).map(Math.abs);
  if (magnitudes.length === 0) return false;
  const largest = magnitudes.reduce((one, other) => Math.max(one, other));
  const smallest = magnitudes.reduce((one, other) => Math.min(one, other));
  if (largest >= Number(`1e${legacy ? 8 : Math.min(8, decimalPrecision(dtype))}`)) return true;
  return !suppress && (smallest < roundTo(dtype, 1e-4) || roundTo(dtype, largest / smallest) > 1000);
}

function floatFormatter(values: readonly number[], dtype: DType, options: PrintOptions): Formatter {
  const { floatmode, sign, nanstr, infstr } = options;
  if (options.precision < 0 && floatmode !== 'unique') throw valueError('precision must be >= 0');
  const finite = values.filter(Number.isFinite);
  const hasExponents = needsExponents(finite, dtype, options);
  const trial: Style = {
    precision: floatmode === 'unique' ? undefined : options.precision,
    unique: floatmode !== 'fixed',
    trim: floatmode === 'fixed' ? 'k' : '.',
    sign: sign === '+',
  };
  const parts = finite.map((value) => (hasExponents ? scientific : positional)(value, dtype, trial).split(/\.|e[+-]/));
  const [wholeWidth, places, exponentDigits] = [0, 1, 2].map((which) => widest(parts.map((part) => part[which] ?? '')));
  const padRight = hasExponents ? places + 2 + exponentDigits : places;
  let padLeft = wholeWidth + Number(sign === ' ' && !finite.some(hasMinusSign));
  if (finite.length < values.length) {
    const signWidth = Number(sign !== '-' || values.includes(Number.NEGATIVE_INFINITY));
    padLeft = Math.max(padLeft, Math.max(nanstr.length, infstr.length + signWidth) - padRight - 1);
  }
  const areEqual = hasExponents || floatmode === 'fixed' || floatmode === 'maxprec_equal';
  const lengths: Style = areEqual ? { precision: places, minimumDigits: places, trim: 'k' } : { minimumDigits: 0 };
  const style = { ...trial, ...lengths, padLeft, padRight, exponentDigits };
  return (element) => {
    const value = Number(element);
    if (Number.isFinite(value)) return (hasExponents ? scientific : positional)(value, dtype, style);
    const prefix = value < 0 ? '-' : sign === '+' ? '+' : '';
    return (prefix + (Number.isNaN(value) ? nanstr : infstr)).padStart(padLeft + padRight + 1);
  };
}

function customFunction(formatter: Value, dtype: DType): Value | undefined {
  if (formatter === null) return undefined;
  if (!(formatter instanceof PyDict)) throw unsupportedError(`A formatter of type '${typeName(formatter)}'`);
  const kind = dtype === 'bool' ? 'bool' : isFloat(dtype) ? 'float' : 'int';
  const keys = kind === 'bool' ? [kind, 'all'] : [kind, `${kind}_kind`, 'all'];
  return keys.map((key) => formatter.get(key) ?? null).find((found) => found !== null);
}

export function formatterFor(
  elements: readonly Element[],
  dtype: DType,
  rank: number,
  options: PrintOptions,
): Formatter {
  const custom = customFunction(options.formatter, dtype);
  if (custom !== undefined) {
    return (element) => {
      const text = call(custom, [NumpyScalar.of(dtype, element)]);
      if (typeof text === 'string') return text;
      throw rank > 0
        ? attributeError(`'${typeName(text)}' object has no attribute 'splitlines'`)
        : unsupportedError('A formatter that does not return a string');
    };
  }
  if (dtype === 'bool') return (element) => (element ? 'True'.padStart(rank > 0 ? 5 : 0) : 'False');
  return isFloat(dtype) ? floatFormatter(elements.map(Number), dtype, options) : integerFormatter(elements, options);
}
