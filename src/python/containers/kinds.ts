// Which values count as sequences and as mappings. The classes are known by name, since they load with their module.
import { typeOf } from '../core/type';
import type { Value } from '../core/value';
import { PyBytes } from './bytes';
import { PyDict } from './dict';
import { PyRange } from './range';
import { PySequence } from './sequences';

const derivesFrom = (value: Value, ...names: string[]): boolean =>
  typeOf(value).ancestry.some(({ dottedName }) => names.includes(dottedName));

export function isSequence(value: Value): boolean {
  const isBuiltIn = typeof value === 'string' || [PySequence, PyRange, PyBytes].some((kind) => value instanceof kind);
  return isBuiltIn || derivesFrom(value, 'collections.abc.Sequence', 'collections.deque');
}

export function isMapping(value: Value): boolean {
  return value instanceof PyDict || derivesFrom(value, 'collections.abc.Mapping');
}
