// What is kept of an assigned value that is no tensor: enough to describe it, and nothing that holds memory.
import type { Shape } from '../engine/layout/layout';
import { TensorValue } from '../libraries/tensor-value';
import { PyDict } from '../python/containers/dict';
import { PySequence } from '../python/containers/sequences';
import { isNumber, type PyNumber, plain } from '../python/core/number';
import { typeName } from '../python/core/type';
import type { Value } from '../python/core/value';

const MOST_PARTS = 8;

export interface Part {
  /** Its key in a dict, if that is a string. */
  readonly key?: string;
  /** The shape of a tensor, a number, or the name of another value's type. */
  readonly held: Shape | PyNumber | string;
}

export interface Collection {
  readonly type: string;
  readonly length: number;
  /** The first of its items. */
  readonly parts: readonly Part[];
}

export type Outline = PyNumber | Collection;

function heldIn(item: Value): Part['held'] {
  if (item instanceof TensorValue) return item.heldTensor?.shape ?? [];
  const bare = plain(item);
  return isNumber(bare) ? bare : item === null ? 'None' : typeName(item);
}

function outlineOfDict(dict: PyDict): Collection {
  const parts: Part[] = [];
  for (const { key, value } of dict.entries()) {
    if (parts.push({ key: typeof key === 'string' ? key : undefined, held: heldIn(value) }) === MOST_PARTS) break;
  }
  return { type: dict.type.name, length: dict.length(), parts };
}

export function outlineOf(value: Value): Outline | undefined {
  const bare = plain(value);
  if (isNumber(bare)) return bare;
  if (bare instanceof PyDict) return outlineOfDict(bare);
  if (!(bare instanceof PySequence)) return undefined;
  const parts = bare.items.slice(0, MOST_PARTS).map((item) => ({ held: heldIn(item) }));
  return { type: bare.type.name, length: bare.items.length, parts };
}
