import { keywordBuiltin } from '../builtins/signatures';
import { getAttribute } from '../core/attributes';
import { call } from '../core/calling';
import { lessThan } from '../core/comparison';
import type { Arguments, NativeFunction } from '../core/define';
import { valueError } from '../core/errors';
import { PyModule } from '../core/module';
import { anything, int, keywordOnly, optional, withDefault } from '../core/params';
import type { Value } from '../core/value';
import { getItem, length } from '../operations/items';

/** The first position from `start` up to `end` that does not come before the answer. */
export function partitionPoint(start: number, end: number, comesBefore: (position: number) => boolean): number {
  let [low, high] = [start, end];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (comesBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

const PARAMS = {
  a: anything,
  x: anything,
  lo: withDefault(int, 0),
  hi: optional(int),
  key: keywordOnly(optional(anything)),
};

const keyed = (item: Value, key: Value | undefined): Value => (key === undefined ? item : call(key, [item]));

function placeOf({ a, x, lo, hi = -1, key }: Arguments<typeof PARAMS>, side: 'left' | 'right'): number {
  if (lo < 0) throw valueError('lo must be non-negative');
  return partitionPoint(lo, hi === -1 ? length(a) : hi, (position) => {
    const probe = keyed(getItem(a, position), key);
    return side === 'left' ? lessThan(probe, x) : !lessThan(x, probe);
  });
}

function searches(side: 'left' | 'right'): NativeFunction[] {
  return [
    keywordBuiltin(`bisect.bisect_${side}`, {
      doc: `Where x would go in a sorted sequence, to the ${side} of its equals.`,
      params: PARAMS,
      run: (args) => placeOf(args, side),
    }),
    keywordBuiltin(`bisect.insort_${side}`, {
      doc: `Inserts x into a sorted list, to the ${side} of its equals.`,
      params: PARAMS,
      run: (args) =>
        call(getAttribute(args.a, 'insert'), [placeOf({ ...args, x: keyed(args.x, args.key) }, side), args.x]),
    }),
  ];
}

const [bisect, insort] = searches('right');

export const bisectModule = new PyModule('bisect', {
  members: [bisect, insort, ...searches('left')],
  values: { bisect, insort },
});
