// The built-in functions that read a whole iterable.
import { PyList } from '../containers/sequences';
import { sorted } from '../containers/sorting';
import { call } from '../core/calling';
import { compare } from '../core/comparison';
import { fitsWord, truthy } from '../core/conversion';
import type { NativeFunction } from '../core/define';
import { typeError, valueError } from '../core/errors';
import { each } from '../core/iteration';
import { tick } from '../core/machine';
import { PyFloat, plain, withOrigin } from '../core/number';
import { anything, items, keywordOnly, omittable, optional, positionalOnly, rest, withDefault } from '../core/params';
import { isInt, mergeOrigins, originOf, type PyIterator, type Value } from '../core/value';
import { length } from '../operations/items';
import { binary } from '../operations/operators';
import { iterator } from './iterators';
import { nextWhere } from './lazy-iterator';
import { sortOrderParams } from './list-methods';
import { builtin, keywordBuiltin } from './signatures';

function isMachineInteger(value: Value): boolean {
  const bare = plain(value);
  return isInt(bare) ? fitsWord(bare) : typeof bare === 'boolean';
}

/** Adds floats with Neumaier's correction for rounding, up to and including the first item of another kind. */
function addFloats(start: Value, first: number, source: PyIterator): Value {
  let total = first;
  let correction = 0;
  let origin = originOf(start);
  const other = nextWhere(source, (item) => {
    const bare = plain(item);
    if (bare instanceof PyFloat) {
      const [larger, smaller] = Math.abs(total) >= Math.abs(bare.value) ? [total, bare.value] : [bare.value, total];
      total = larger + smaller;
      correction += larger - total + smaller;
    } else if (isMachineInteger(bare)) {
      total += Number(bare);
    } else {
      return true;
    }
    origin = mergeOrigins(origin, originOf(item));
    return false;
  });
  const result = withOrigin(
    new PyFloat(correction && Number.isFinite(correction) ? total + correction : total),
    origin,
  );
  return other === undefined ? result : binary('+', result, other);
}

/** CPython corrects only the run of floats that follows the leading machine integers, and the last digit shows it. */
function sum(source: PyIterator, start: Value): Value {
  let total = start;
  while (isMachineInteger(total) && typeof plain(total) !== 'boolean') {
    const item = source.next();
    if (item === undefined) return total;
    tick();
    total = binary('+', total, item);
    if (!isMachineInteger(item)) break;
  }
  const bare = plain(total);
  if (bare instanceof PyFloat) total = addFloats(total, bare.value, source);
  for (const item of each(source)) total = binary('+', total, item);
  return total;
}

function extreme(name: string, beats: '<' | '>', adjective: string): NativeFunction {
  return builtin(name, {
    doc: `The first of the ${adjective} items of an iterable, or of the arguments.`,
    params: {
      iterable: anything,
      args: rest(anything),
      default: keywordOnly(omittable(anything)),
      key: keywordOnly(optional(anything)),
    },
    run({ iterable, args, default: fallback, key }) {
      if (args.length > 0 && fallback !== undefined) {
        throw typeError(`Cannot specify a default for ${name}() with multiple positional arguments`);
      }
      let best: { item: Value; rank: Value } | undefined;
      for (const item of args.length > 0 ? [iterable, ...args] : each(iterable)) {
        const rank = key === undefined ? item : call(key, [item]);
        if (!best || truthy(compare(beats, rank, best.rank))) best = { item, rank };
      }
      if (best) return best.item;
      if (fallback === undefined) throw valueError(`${name}() iterable argument is empty`);
      return fallback;
    },
  });
}

export const reductionBuiltins = [
  builtin('len', { doc: 'The number of items.', params: { obj: anything }, run: ({ obj }) => length(obj) }),
  keywordBuiltin('sum', {
    doc: 'The start plus every item, from left to right.',
    params: { iterable: positionalOnly(iterator), start: withDefault(anything, 0) },
    run({ iterable, start }) {
      if (typeof start === 'string') throw typeError("sum() can't sum strings [use ''.join(seq) instead]");
      return sum(iterable, start);
    },
  }),
  extreme('min', '<', 'smallest'),
  extreme('max', '>', 'largest'),
  builtin('any', {
    doc: 'Whether some item is true.',
    params: { iterable: iterator },
    run: ({ iterable }) => nextWhere(iterable, truthy) !== undefined,
  }),
  builtin('all', {
    doc: 'Whether no item is false.',
    params: { iterable: iterator },
    run: ({ iterable }) => nextWhere(iterable, (item) => !truthy(item)) === undefined,
  }),
  builtin('sorted', {
    doc: 'A new list of the items in rising order, with equal ones in their first order.',
    params: { iterable: items, ...sortOrderParams },
    run: ({ iterable, ...order }) => new PyList(sorted(iterable, order)),
  }),
];
