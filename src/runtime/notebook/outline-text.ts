// The words of an inlay for an assigned value that is no tensor.
import { tupleText } from '../../pictures/text';
import { PyFloat, type PyNumber } from '../../python/core/number';
import { repr } from '../../python/core/repr';
import { shorten } from '../../python/syntax/spelling';
import type { Collection, Outline, Part } from '../../trace/outlines';

const MOST_SHAPES = 3;
const LONGEST_KEY = 20;
const SIGNIFICANT_DIGITS = 6;
const SHAPE_TYPES: ReadonlySet<string> = new Set(['tuple', 'list', 'Size', 'TensorShape']);

const isShape = (held: Part['held']): held is readonly number[] => Array.isArray(held);

function numberText(value: PyNumber): string {
  if (typeof value === 'bigint' && BigInt.asIntN(65, value) !== value) return 'int';
  if (!(value instanceof PyFloat)) return repr(value);
  const rounded = Number(value.value.toPrecision(SIGNIFICANT_DIGITS));
  return Math.abs(rounded - value.value) > 0 ? `≈${repr(new PyFloat(rounded))}` : repr(value);
}

function partText({ key, held }: Part): string {
  const text = typeof held === 'string' ? held : isShape(held) ? tupleText(held) : numberText(held);
  return key === undefined ? text : `${shorten(key, LONGEST_KEY)} ${text}`;
}

/** Only a collection of tensors, or of a few integers such as a shape, is worth a note. */
function collectionText({ type, length, parts }: Collection): string | undefined {
  if (parts.some(({ held }) => isShape(held))) {
    const shown = [...parts.slice(0, MOST_SHAPES).map(partText), ...(length > MOST_SHAPES ? ['…'] : [])];
    return `${type} of ${length} · ${shown.join(' · ')}`;
  }
  const isIntegers = length > 0 && parts.length === length && parts.every(({ held }) => typeof held === 'number');
  if (!isIntegers || !SHAPE_TYPES.has(type)) return undefined;
  const items = parts.map(partText);
  return type === 'tuple' ? tupleText(items) : `[${items.join(', ')}]`;
}

export function outlineText(outline: Outline): string | undefined {
  return typeof outline === 'object' && 'parts' in outline ? collectionText(outline) : numberText(outline);
}
