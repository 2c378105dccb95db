// Facts about Python numbers that leave no trace in a tensor: `x[:-0]` is `x[:0]`, and 0.75 in an int64 is 0.

import { quietly, readElement } from '../engine';
import { TensorValue } from '../libraries/tensor-value';
import { PySequence, PyTuple } from '../python/containers/sequences';
import { PySlice } from '../python/containers/slice';
import { PyFloat, plain } from '../python/core/number';
import type { Operands } from '../python/core/observer';
import type { Value } from '../python/core/value';
import type { Expression } from '../python/syntax/tree';

const isWorkedOut = ({ kind }: Expression): boolean => kind === 'unary' || kind === 'binary' || kind === 'name';

function isZero(value: Value): boolean {
  if (!(value instanceof TensorValue)) return plain(value) === 0;
  return value.tensor.size === 1 && Number(quietly(() => readElement(value.tensor))) === 0;
}

function boundsIn(node: Expression, value: Value): Expression[] | undefined {
  if (node.kind !== 'slice' || !(value instanceof PySlice)) return undefined;
  // Only the stop of `x[a:b]` can turn the slice round, and only the start of `x[a:]`.
  const [bound, given] = node.stop ? [node.stop, value.stop] : [node.start, value.start];
  return bound && isWorkedOut(bound) && isZero(given) ? [bound] : undefined;
}

/** The bounds of a subscript's slices that an operator worked out or a variable held, and that came to 0. */
export function zeroBoundsAmong({ values: [, key], nodes: [, node] }: Operands): Expression[] | undefined {
  if (node?.kind !== 'tuple' || !(key instanceof PyTuple)) return node && boundsIn(node, key);
  let found: Expression[] | undefined;
  for (let item = 0; item < node.items.length; item++) {
    const bounds = boundsIn(node.items[item], key.items[item]);
    if (bounds) found = [...(found ?? []), ...bounds];
  }
  return found;
}

const MOST_ITEMS = 64;
const DEEPEST = 3;

/** The first float with a fractional part among the values, or near the start of a list among them. */
export function fractionAmong(values: readonly Value[], depth = 0): number | undefined {
  for (let position = 0; position < Math.min(values.length, MOST_ITEMS); position++) {
    const value = plain(values[position]);
    if (value instanceof PyFloat && Math.abs(value.value % 1) > 0) return value.value;
    const inside = value instanceof PySequence && depth < DEEPEST ? fractionAmong(value.items, depth + 1) : undefined;
    if (inside !== undefined) return inside;
  }
  return undefined;
}
