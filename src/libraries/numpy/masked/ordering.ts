// Sorting and medians. Hidden cells sort to the end.
import { allAxes, otherAxes } from '../../../engine';
import { PyList, PySequence } from '../../../python/containers/sequences';
import { truthy } from '../../../python/core/conversion';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { PyFloat } from '../../../python/core/number';
import { anything, flag, keywordOnly, param, unsupported, withDefault } from '../../../python/core/params';
import { ellipsis } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { toIntegers } from '../core/define';
import { NDArray } from '../core/values';
import { distinctAxes } from '../manipulation/arguments';
import { flattened, rearranged } from './arranging';
import { construct, maskedLike, toMasked, unlisted, withoutMasks } from './construction';
import { define, type Part, passed } from './define';
import { extremeFill, filled } from './fill-values';
import { operate } from './operators';
import { holdsFloats, isAnyTrue, method, np, type Plain, replaced, tuple } from './plain';
import { count, keepdims, sum } from './reductions';
import { mean } from './statistics';
import { write } from './subscripts';
import { dataOf, Masked, MaskedArray } from './values';

interface Sorting {
  readonly axis: Value;
  readonly kind?: Value;
  readonly endwith?: boolean;
  readonly fill_value?: Value;
}

export function argsort(array: MaskedArray, { axis, kind, endwith = true, fill_value }: Sorting): NDArray {
  const last = holdsFloats(array.data) ? new PyFloat(Number.NaN) : extremeFill(array.dtype, 'highest');
  const standIn = fill_value ?? (endwith ? last : extremeFill(array.dtype, 'lowest'));
  return np('argsort', [filled(array, standIn), axis], { kind });
}

const along = (array: MaskedArray, positions: Value, axis: Value): MaskedArray =>
  toMasked(rearranged(array, (each) => np('take_along_axis', [each, positions, axis])));

function sortInPlace(array: MaskedArray, sorting: Sorting): void {
  if (array.mask) write(array, ellipsis, along(array, argsort(array, sorting), sorting.axis));
  else method(array.data, 'sort', [sorting.axis], { kind: sorting.kind });
}

export function sorted(array: MaskedArray, sorting: Sorting): MaskedArray {
  const own = construct(array, { copy: true });
  const result = sorting.axis === null ? flattened(own) : own;
  sortInPlace(result, { ...sorting, axis: sorting.axis ?? 0 });
  return result;
}

/** Along the last axis. */
function middle(array: MaskedArray): Value {
  if (array.tensor.size === 0) throw unsupportedError('The median of an empty masked array');
  const highest = extremeFill(array.dtype, 'highest');
  const ranked = sorted(array, { axis: -1, fill_value: highest });
  const counts = count(ranked, { axis: -1, keepdims: true });
  const halves = [operate('-', counts, 1), counts].map((each) => operate('//', each, 2));
  const picked = along(ranked, np('concatenate', [new PyList(halves), -1]), -1);
  // A hidden cell may have tied with a visible one of the highest value, and sorted before it.
  const isEmpty = np('broadcast_to', [np('equal', [counts, 0]), tuple(picked.shape)]);
  const pair = new MaskedArray(picked.mask ? filled(picked, highest) : picked.data, picked.mask && isEmpty);
  if (!holdsFloats(array.data)) return mean(pair, { axis: -1 });
  const total = sum(pair, { axis: -1 });
  const hasNaN = np<Plain>('any', [np('isnan', [filled(array, 0)]), -1]);
  if (!(total instanceof Masked))
    return isAnyTrue(hasNaN) ? np(array.dtype, [new PyFloat(Number.NaN)]) : operate('/', total, 2);
  if (!(total instanceof MaskedArray)) return total;
  const nan = dataOf(new PyFloat(Number.NaN)).tensor;
  return new MaskedArray(replaced(np('divide', [total.data, 2]), hasNaN, nan), total.mask);
}

function median(array: MaskedArray, axis: Value | undefined, keepsAxes: boolean): Value {
  const { shape } = array;
  const axes = axis === undefined ? allAxes(shape.length) : distinctAxes(toIntegers(axis), shape.length);
  const others = otherAxes(shape.length, axes);
  const lanes = tuple([...others.map((each) => shape[each]), -1]);
  const moved = rearranged(array, (each) =>
    np('reshape', [np('transpose', [each, tuple([...others, ...axes])]), lanes]),
  );
  const result = middle(toMasked(moved));
  if (!keepsAxes) return result;
  const kept = tuple(shape.map((length, each) => (axes.includes(each) ? 1 : length)));
  const restore = (each: Value): NDArray => np('reshape', [each, kept]);
  return result instanceof Masked ? rearranged(toMasked(result), restore) : restore(result);
}

const refusedFlag = keywordOnly(
  withDefault(
    param((value, { name }) => {
      if (truthy(value)) throw valueError(`\`${name}\` parameter is not supported for masked arrays.`);
    }),
    false,
  ),
);

const SORTING = {
  kind: passed,
  order: unsupported,
  endwith: withDefault(flag, true),
  fill_value: passed,
  stable: refusedFlag,
  descending: refusedFlag,
};

const sort = define('sort', {
  doc: 'A sorted copy, with the hidden cells last unless `endwith` is False.',
  params: { a: anything, axis: withDefault(anything, -1), ...SORTING },
  run({ a, ...sorting }) {
    const result = sorted(toMasked(a instanceof Masked ? a : withoutMasks(a)), sorting);
    return a instanceof Masked ? result : result.data;
  },
});

export const ordering: Part = {
  both: [
    define('argsort', {
      doc: 'The positions that would sort the array, those of hidden cells last. Without an axis it is flattened.',
      params: { a: unlisted, axis: withDefault(anything, null), ...SORTING },
      run: ({ a, ...sorting }) => argsort(a, sorting),
    }),
  ],
  methods: [
    define('MaskedArray.sort', {
      doc: 'Sorts in place, with the hidden cells last unless `endwith` is False.',
      params: { self: maskedLike, axis: withDefault(anything, -1), ...SORTING },
      run: ({ self, ...sorting }) => sortInPlace(self, sorting),
    }),
  ],
  functions: [
    sort,
    define('median', {
      doc: 'The median of the visible cells.',
      params: { a: anything, axis: passed, out: unsupported, overwrite_input: withDefault(flag, false), keepdims },
      run({ a, axis, overwrite_input, keepdims }) {
        if (a instanceof MaskedArray && overwrite_input && !(axis instanceof PySequence)) {
          const fill_value = extremeFill(a.dtype, 'highest');
          sortInPlace(axis === undefined ? flattened(a) : a, { axis: axis ?? 0, fill_value });
        }
        if (a instanceof Masked) return median(toMasked(a), axis, keepdims);
        const result = np<Plain>('median', [a], { axis, overwrite_input, keepdims });
        return result instanceof NDArray ? new MaskedArray(result) : result;
      },
    }),
  ],
};
