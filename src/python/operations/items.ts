// Subscripts, lengths and membership, for any value.

import { PySlice } from '../containers/slice';
import { equals } from '../core/comparison';
import { positionIn, tryIndex, tryString } from '../core/conversion';
import { typeError } from '../core/errors';
import { each, isIterable } from '../core/iteration';
import { hasten } from '../core/machine';
import { PyType, typeName } from '../core/type';
import { PyObject, type Value } from '../core/value';
import { codePoints } from '../text/code-points';
import { subscriptType } from './type-expressions';

function stringItem(text: string, key: Value): string {
  const characters = codePoints(text);
  if (key instanceof PySlice) return key.select(characters).join('');
  const index = tryIndex(key);
  if (index === undefined) throw typeError(`string indices must be integers, not '${typeName(key)}'`);
  return characters[positionIn(characters.length, index, 'string index out of range')];
}

export function getItem(container: Value, key: Value): Value {
  if (container instanceof PyObject && container.getItem) return container.getItem(key);
  if (typeof container === 'string') return stringItem(container, key);
  if (container instanceof PyType) return subscriptType(container, key);
  throw typeError(`'${typeName(container)}' object is not subscriptable`);
}

export function setItem(container: Value, key: Value, value: Value): void {
  if (container instanceof PyObject && container.setItem) container.setItem(key, value);
  else throw typeError(`'${typeName(container)}' object does not support item assignment`);
}

export function deleteItem(container: Value, key: Value): void {
  if (container instanceof PyObject && container.deleteItem) container.deleteItem(key);
  else throw typeError(`'${typeName(container)}' object doesn't support item deletion`);
}

export function length(value: Value): number {
  if (value instanceof PyObject && value.length) return value.length();
  if (typeof value === 'string') return codePoints(value).length;
  throw typeError(`object of type '${typeName(value)}' has no len()`);
}

export function contains(container: Value, item: Value): boolean {
  if (container instanceof PyObject && container.contains) return container.contains(item);
  if (typeof container === 'string') {
    const part = tryString(item);
    hasten(container.length);
    if (part !== undefined) return container.includes(part);
    throw typeError(`'in <string>' requires string as left operand, not ${typeName(item)}`);
  }
  if (!isIterable(container)) throw typeError(`argument of type '${typeName(container)}' is not iterable`);
  for (const candidate of each(container)) if (equals(candidate, item)) return true;
  return false;
}
