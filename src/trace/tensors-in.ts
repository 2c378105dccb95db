import type { Tensor } from '../engine/tensor';
import { PendingCall, TensorValue } from '../libraries/tensor-value';
import { PyDict } from '../python/containers/dict';
import { PySequence } from '../python/containers/sequences';
import type { PyType } from '../python/core/type';
import type { Value } from '../python/core/value';
import type { Expression } from '../python/syntax/tree';

// Every operation's operands are searched, so a long list is only looked into this far.
const MOST_ITEMS = 12;
const DEEPEST = 2;

export type FoundTensor = readonly [tensor: Tensor, node: Expression | undefined, hidden?: Tensor];

/** The package whose value held the tensor, such as `numpy`. A tensor from inside a library call has none. */
export function libraryOf({ holder }: Tensor): string | undefined {
  return (holder as PyType | undefined)?.module.split('.')[0];
}

/** The first values inside one, and the expressions that gave them if `node` spells them out. */
function partsOf(value: Value, node: Expression | undefined): [readonly Value[], (readonly Expression[])?] | undefined {
  if (value instanceof PySequence)
    return [value.items, node?.kind === 'tuple' || node?.kind === 'list' ? node.items : undefined];
  if (value instanceof PendingCall) return [value.args, node?.kind === 'call' ? node.positional : undefined];
  if (!(value instanceof PyDict)) return undefined;
  const values: Value[] = [];
  for (const entry of value.entries()) if (values.push(entry.value) === MOST_ITEMS) break;
  return [values];
}

/** Adds the value if it is a tensor, or the tensors near the start of it if it holds other values. */
export function findTensors(
  found: FoundTensor[],
  value: Value,
  node: Expression | undefined,
  depth = 0,
): FoundTensor[] {
  if (value instanceof TensorValue) {
    const { tensor } = value;
    tensor.holder ??= value.type;
    found.push([tensor, node, value.hiddenCells?.()]);
  }
  const parts = depth < DEEPEST && typeof value === 'object' ? partsOf(value, node) : undefined;
  if (!parts) return found;
  const [items, nodes] = parts;
  const isSpelledOut = nodes?.length === items.length;
  for (let position = 0; position < Math.min(items.length, MOST_ITEMS); position++) {
    findTensors(found, items[position], isSpelledOut ? nodes[position] : undefined, depth + 1);
  }
  return found;
}

/** How each tensor that `findTensors` finds in a container is reached: `[1]`, or `['loss'][0]`. */
export function subscriptsIn(
  value: Value,
  path = '',
  found = new Map<Tensor, string>(),
  depth = 0,
): Map<Tensor, string> {
  if (value instanceof TensorValue && !found.has(value.tensor)) found.set(value.tensor, path);
  const [items = []] = (depth < DEEPEST && partsOf(value, undefined)) || [];
  const entries = value instanceof PyDict ? value.entries()[Symbol.iterator]() : undefined;
  for (const [position, item] of items.slice(0, MOST_ITEMS).entries()) {
    const key = entries ? entries.next().value?.key : position;
    const text = typeof key === 'string' ? `'${key}'` : typeof key === 'number' ? key : '…';
    subscriptsIn(item, `${path}[${text}]`, found, depth + 1);
  }
  return found;
}
