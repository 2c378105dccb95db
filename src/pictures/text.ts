// Numbers, shapes and indices as they are written in pictures and sentences.
import { type DType, type Element, isFloat } from '../engine/dtype';
import { roundTo } from '../engine/floats';
import type { Cell } from '../engine/layout/layout';

export function tupleText(items: readonly (number | string)[]): string {
  return items.length === 1 ? `(${items[0]},)` : `(${items.join(', ')})`;
}

export const isDottedName = (text: string): boolean => /^[\p{L}_][\p{L}\p{N}_.]*$/u.test(text);

/** Whether it is a name with only attributes, calls and subscripts after it: `f(a).T` is, and `f(a) + g(b)` is not. */
function isChain(label: string): boolean {
  let depth = 0;
  const outside = [...label].filter((character) => {
    if ('(['.includes(character)) depth++;
    const isOutside = depth === 0;
    if (')]'.includes(character)) depth--;
    return isOutside;
  });
  return isDottedName(outside.join('')) && !/^[([]/.test(label);
}

/** `x[1, 2]`, with parentheses around a label such as `a + b`. */
export function subscriptText(label: string, index: Cell | readonly string[]): string {
  if (index.length === 0) return label;
  return `${isChain(label) ? label : `(${label})`}[${index.join(', ')}]`;
}

/** A negative number gets parentheses, to stand in a product. */
export function factorText(value: number): string {
  return value < 0 ? `(${value})` : String(value);
}

export function countText(count: number, noun?: string): string {
  // The first use of a locale takes as long as a whole first run.
  const digits = Number.isSafeInteger(count)
    ? String(count).replace(/\B(?=(\d{3})+$)/g, ',')
    : count.toLocaleString('en-US');
  return `${digits}${noun ? ` ${noun}${count === 1 ? '' : 's'}` : ''}`;
}

function specialText(value: number): string | undefined {
  if (Number.isNaN(value)) return 'nan';
  if (!Number.isFinite(value)) return value > 0 ? '∞' : '-∞';
  return Object.is(value, -0) ? '-0' : undefined;
}

const exponential = (value: number, digits: number): string =>
  value
    .toExponential(digits)
    .replace(/\.?0*e/, 'e')
    .replace('e+', 'e');

/** Short enough for a cell. A value that is not zero never reads as 0. */
export function shortText(value: number, dtype: DType): string {
  if (dtype === 'bool') return value ? 'T' : 'F';
  const magnitude = Math.abs(value);
  const special = specialText(value);
  if (special) return special;
  if (magnitude >= (isFloat(dtype) ? 1e5 : 1e7) || (magnitude > 0 && magnitude < 0.001)) return exponential(value, 1);
  return String(magnitude >= 100 ? Math.round(value) : Number(value.toPrecision(magnitude < 1 ? 2 : 3)));
}

/** With as many digits as it takes to tell the value from its neighbours in the dtype. */
export function exactText(value: Element, dtype: DType): string {
  if (dtype === 'bool') return value ? 'True' : 'False';
  if (typeof value === 'bigint' || !isFloat(dtype)) return String(value);
  const special = specialText(value);
  if (special) return special.replace('∞', 'inf');
  let digits = 1;
  while (roundTo(dtype, Number(value.toPrecision(digits))) !== value && digits < 17) digits++;
  const shortest = Number(value.toPrecision(digits));
  return Math.abs(shortest) >= 1e9 ? exponential(shortest, digits - 1) : String(shortest);
}

export function ordinalText(count: number): string {
  const suffixes: Partial<Record<Intl.LDMLPluralRule, string>> = { one: 'st', two: 'nd', few: 'rd' };
  return `${countText(count)}${suffixes[new Intl.PluralRules('en', { type: 'ordinal' }).select(count)] ?? 'th'}`;
}
