// Reads one side of a pattern, such as `b (h d) ... 2`.

import { PyList } from '../../python/containers/sequences';
import { takeExactly } from '../../python/core/iteration';
import { str } from '../../python/core/repr';
import { einopsError } from './errors';

/** An axis that is written as its length. Two of the same length are still different axes. */
interface Anonymous {
  readonly length: number;
}

export type Axis = string | Anonymous;

export const ELLIPSIS = '…';

/** The axes that make up one dimension: none for `1` or `()`. An ellipsis outside parentheses is no group. */
export type Item = readonly Axis[] | typeof ELLIPSIS;

interface Leniency {
  readonly allowsUnderscore?: boolean;
  readonly allowsDuplicates?: boolean;
}

/** Why a name will not do for an axis, if it will not. */
export function nameProblem(name: string): string | undefined {
  if (!/^[\p{ID_Start}_]\p{ID_Continue}*$/u.test(name)) return 'not a valid python identifier';
  return /^_|_$/.test(name) ? 'axis name should should not start or end with underscore' : undefined;
}

function withEllipsis(text: string): string {
  const rule = 'Expression may contain dots only inside ellipsis (...)';
  if (text.includes('.') && !text.includes('...')) throw einopsError(rule);
  const replaced = text.replace('...', ELLIPSIS);
  if (replaced.includes('.')) throw einopsError(`${rule}; only one ellipsis for tensor `);
  return replaced;
}

function axesNamed(word: string, seen: Set<string>, { allowsUnderscore, allowsDuplicates }: Leniency): Axis[] {
  if (/^\d+$/.test(word)) {
    const length = Number(word);
    if (length === 0) throw einopsError('Anonymous axis should have positive length, not 0');
    return length === 1 ? [] : [{ length }];
  }
  if (word === '_' && allowsUnderscore) return [word];
  if (seen.has(word) && !allowsDuplicates)
    throw einopsError(`Indexing expression contains duplicate dimension "${word}"`);
  const problem = word === ELLIPSIS ? undefined : nameProblem(word);
  if (problem) throw einopsError(`Invalid axis identifier: ${word}\n${problem}`);
  seen.add(word);
  return [word];
}

export function parseSide(given: string, leniency: Leniency = {}): Item[] {
  const text = withEllipsis(given);
  const items: Item[] = [];
  const seen = new Set<string>();
  let group: Axis[] | undefined;
  for (const [token, word] of text.matchAll(/([\p{L}\p{N}_…]+)|[^ ]/gu)) {
    if (word !== undefined) {
      const axes = axesNamed(word, seen, leniency);
      if (group) group.push(...axes);
      else items.push(word === ELLIPSIS ? ELLIPSIS : axes);
    } else if (token === '(') {
      if (group) throw einopsError('Axis composition is one-level (brackets inside brackets not allowed)');
      group = [];
    } else if (token === ')') {
      if (!group) throw einopsError('Brackets are not balanced');
      items.push(group);
      group = undefined;
    } else throw einopsError(`Unknown character '${token}'`);
  }
  if (group) throw einopsError(`Imbalanced parentheses in expression: "${text}"`);
  return items;
}

export function splitAtArrow(pattern: string): [left: string, right: string] {
  const [left, right] = takeExactly(new PyList(pattern.split('->')), 2).map(str);
  return [left, right];
}

/** The axes of each dimension, with the ellipsis standing for `count` axes that have names of their own. */
export function groupsOf(items: readonly Item[], count: number): Axis[][] {
  const unnamed = Array.from({ length: count }, (_, position) => `${ELLIPSIS}${position}`);
  return items.flatMap((item) =>
    item === ELLIPSIS
      ? unnamed.map((axis) => [axis])
      : [item.flatMap((axis) => (axis === ELLIPSIS ? unnamed : [axis]))],
  );
}

/** A dimension as the pattern has it, such as `(h d)`. */
export function spelled(group: readonly Axis[]): string {
  const words = group.map((axis) => (typeof axis === 'string' ? axis.replace(/^….*/, '...') : String(axis.length)));
  const text = words.filter((word, position) => word !== '...' || words[position - 1] !== '...').join(' ');
  return group.length > 1 ? `(${text})` : text;
}

/** What a picture calls a dimension. It is empty where the pattern has no name for it. */
export function labelOf(group: readonly Axis[]): string {
  return group.some((axis) => typeof axis === 'string' && !axis.startsWith(ELLIPSIS)) ? spelled(group) : '';
}
