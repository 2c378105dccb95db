// From cells to Python numbers and lists. Each number remembers where it came from.

import {
  type Cell,
  type DType,
  type Element,
  isFloat,
  type Origin,
  originAt,
  readElement,
  type Tensor,
} from '../../../engine';
import { PyList } from '../../../python/containers/sequences';
import { PyFloat, type PyNumber, withOrigin } from '../../../python/core/number';
import { normalizeInt, type Value } from '../../../python/core/value';
import { nestedLists } from '../../nested-lists';
import { truncateTo } from './java-numbers';

export type Reading = (element: Element) => PyNumber;

const asWhole = (bits: 32 | 64, element: Element): PyNumber =>
  typeof element === 'bigint' ? normalizeInt(element) : truncateTo(bits, element);

/** How each of Java's getters, such as `getDouble` and `toIntVector`, reads an element. */
export const READINGS: readonly (readonly [javaType: string, read: Reading])[] = [
  ['Double', (element) => new PyFloat(Number(element))],
  ['Float', (element) => new PyFloat(Math.fround(Number(element)))],
  ['Int', (element) => asWhole(32, element)],
  ['Long', (element) => asWhole(64, element)],
];

export const [[, asDouble]] = READINGS;

function ownReading(dtype: DType): Reading {
  if (dtype === 'bool') return (element) => element !== 0;
  return isFloat(dtype) ? asDouble : (element) => asWhole(64, element);
}

/** `choosers` are the origins of the integers that named the cell. */
export function numberAt(tensor: Tensor, cell: Cell, read: Reading, choosers?: readonly Origin[]): Value {
  return withOrigin(read(readElement(tensor, cell)), originAt(tensor, cell, choosers));
}

/** Nested lists, or the bare number at rank 0. */
export function toLists(tensor: Tensor, read = ownReading(tensor.dtype)): Value {
  return nestedLists(tensor, read);
}

export function intList(values: readonly number[]): PyList {
  return new PyList([...values]);
}
