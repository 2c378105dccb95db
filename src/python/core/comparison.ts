import type { Ordering } from '../syntax/tree';
import { compareStrings } from '../text/code-points';
import { truthy } from './conversion';
import { typeError } from './errors';
import { identical } from './identity';
import { tick } from './machine';
import { isNumber, PyFloat, type PyNumber, plain, withOrigin } from './number';
import { typeName } from './type';
import { type Int, mergeOrigins, originOf, PyObject, type Value } from './value';

export const MIRRORED: Record<Ordering, Ordering> = {
  '==': '==',
  '!=': '!=',
  '<': '>',
  '<=': '>=',
  '>': '<',
  '>=': '<=',
};

/** JavaScript compares a `number` with a `bigint` exactly, as Python compares a float with an int. */
export function holds(operator: Ordering, left: Int, right: Int): boolean {
  switch (operator) {
    case '==':
      return left >= right && left <= right;
    case '!=':
      return !(left >= right && left <= right);
    case '<':
      return left < right;
    case '<=':
      return left <= right;
    case '>':
      return left > right;
    case '>=':
      return left >= right;
  }
}

function magnitude(value: PyNumber): Int {
  if (value instanceof PyFloat) return value.value;
  return typeof value === 'boolean' ? Number(value) : value;
}

/** Python's comparison operators. The result need not be a bool: arrays compare cell by cell. */
export function compare(operator: Ordering, left: Value, right: Value): Value {
  if (typeof left === 'number' && typeof right === 'number') return holds(operator, left, right);
  if (typeof left === 'string' && typeof right === 'string') return holds(operator, compareStrings(left, right), 0);
  const first = plain(left);
  const second = plain(right);
  if (isNumber(first) && isNumber(second)) {
    const result = holds(operator, magnitude(first), magnitude(second));
    return withOrigin(result, mergeOrigins(originOf(left), originOf(right)));
  }
  const forward = left instanceof PyObject ? left.compare?.(operator, right) : undefined;
  if (forward !== undefined) return forward;
  const backward = right instanceof PyObject ? right.compare?.(MIRRORED[operator], left) : undefined;
  if (backward !== undefined) return backward;
  if (operator === '==' || operator === '!=') return (first === second) === (operator === '==');
  throw typeError(`'${operator}' not supported between instances of '${typeName(left)}' and '${typeName(right)}'`);
}

/** Equality as containers test it: an object always equals itself. */
export function equals(left: Value, right: Value): boolean {
  // A search asks this of every item, and nested containers can share so much that comparing them never ends.
  tick();
  return identical(left, right) || truthy(compare('==', left, right));
}

export function lessThan(left: Value, right: Value): boolean {
  return truthy(compare('<', left, right));
}

export function compareItems(operator: Ordering, left: readonly Value[], right: readonly Value[]): Value {
  const shared = Math.min(left.length, right.length);
  for (let position = 0; position < shared; position++) {
    if (equals(left[position], right[position])) continue;
    if (operator === '==' || operator === '!=') return operator === '!=';
    return compare(operator, left[position], right[position]);
  }
  return holds(operator, left.length, right.length);
}
