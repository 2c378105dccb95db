// `define` for masked arrays: whatever a call was given or gave is drawn with its mask over it.

import { isRecording, note, sameLayout } from '../../../engine';
import { PySequence } from '../../../python/containers/sequences';
import { type Arguments, type Definition, NativeFunction, type Params } from '../../../python/core/define';
import { anything, optional, type Param, rest, restKeywords } from '../../../python/core/params';
import type { Keywords, Value } from '../../../python/core/value';
import { NDArray } from '../core/values';
import { worded } from '../core/wording';
import { MaskedArray } from './values';

// A long list's items are not all drawn.
const MOST_ITEMS = 12;

/** Reports the masks of a call's operands and of its result, which it passes on. */
export function shown<Result extends Value | undefined>(operands: readonly Value[], result: Result): Result {
  if (!isRecording()) return result;
  const values = [...operands, result].flatMap((value): readonly (Value | undefined)[] =>
    value instanceof PySequence ? value.items.slice(0, MOST_ITEMS) : [value],
  );
  for (const value of new Set(values)) {
    if (!(value instanceof MaskedArray) || !value.mask) continue;
    const [data, mask] = [value.tensor, value.mask.tensor];
    // A picture is found by its cells, so the mask would land on a plain view of the data, as in `m.data`.
    if (result instanceof NDArray && result.tensor.storage === data.storage && sameLayout(result.tensor, data))
      continue;
    note({ kind: 'mask', mask, aligned: mask, data, meaning: 'hides' });
  }
  return result;
}

export class MaskedFunction extends NativeFunction {
  override call(positional: readonly Value[], keywords?: Keywords): Value {
    return shown(positional, super.call(positional, keywords));
  }
}

/** `name` is the part after `numpy.ma.`. */
export function define<Declared extends Params>(name: string, definition: Definition<Declared>): NativeFunction {
  return new MaskedFunction(`numpy.ma.${name}`, definition as Definition<Params>, worded);
}

/** For an argument that goes on unread to one of NumPy's own functions, which checks it. */
export const passed = optional(anything);
export const PASSED_ON = { args: rest(anything), kwargs: restKeywords };

/** What one file adds to `numpy.ma`. */
export interface Part {
  readonly functions?: readonly NativeFunction[];
  readonly methods?: readonly NativeFunction[];
  /** Each is a function and a method at once. */
  readonly both?: readonly NativeFunction[];
}

/** For a family of functions that differ in the name of their first parameter, which `run` gets by itself. */
export function defineWithFirst<First, Declared extends Params>(
  name: string,
  [firstName, first]: readonly [name: string, param: Param<First>],
  { doc, params, run }: Omit<Definition<Declared>, 'run'> & { run(first: First, args: Arguments<Declared>): Value },
): NativeFunction {
  return define<Params>(name, {
    doc,
    params: { [firstName]: first, ...params },
    run: (args) => run(args[firstName] as First, args as Arguments<Declared>),
  });
}
