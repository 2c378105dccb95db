// Functions that only move cells about, and so do the same to the data and to the mask.

import { sameShape } from '../../../engine';
import { PySequence } from '../../../python/containers/sequences';
import { call } from '../../../python/core/calling';
import type { NativeFunction } from '../../../python/core/define';
import { unsupportedError } from '../../../python/core/errors';
import { anything, param, string, unsupported, withDefault } from '../../../python/core/params';
import type { Keywords, Value } from '../../../python/core/value';
import { asArray } from '../core/from-python';
import { anyOrder } from '../core/result-order';
import { plainArray } from '../core/subclass';
import { NDArray, NumpyScalar } from '../core/values';
import { maskedLike, unlisted, withoutMasks } from './construction';
import { define, defineWithFirst, PASSED_ON, type Part, passed } from './define';
import { scalarOrMasked } from './elementwise';
import { childOf, filled } from './fill-values';
import { orNomask, setMask, union } from './masks';
import { alias, member, method, np, type Options, type Plain } from './plain';
import { dataOf, MaskedArray, maskOf } from './values';

/** Pairs up what one function gave for the data and for the mask: arrays, scalars, or lists of them. */
function paired(parent: MaskedArray, data: Value, mask: Value | undefined): Value {
  if (data instanceof PySequence)
    return data.like(
      data.items.map((each, which) => paired(parent, each, (mask as PySequence | undefined)?.items[which])),
    );
  if (data instanceof NumpyScalar) return scalarOrMasked(data, mask as Plain | undefined);
  return childOf(parent, alias(asArray(data)), mask === undefined ? undefined : asArray(mask));
}

export function rearranged(array: MaskedArray, arrange: (plain: NDArray) => Value): Value {
  return paired(array, arrange(array.data), array.mask && arrange(array.mask));
}

/** A plain array answers with its own method, and so stays plain. */
const plainOrMasked = param((value, context) => (value instanceof NDArray ? value : unlisted.convert(value, context)));

function byOwnMethod(array: NDArray | MaskedArray, arrange: (plain: NDArray) => Value): Value {
  return array instanceof NDArray ? arrange(array) : rearranged(array, arrange);
}

export function flattened(array: MaskedArray, order = 'C'): MaskedArray {
  // The mask may lie otherwise in memory, so the data settles the order for both.

  const settled = /^[KA]$/i.test(order) ? anyOrder(array.tensor) : order;
  return rearranged(array, (each) => np('ravel', [each, settled])) as MaskedArray;
}

export function plainOptions(keywords: Keywords | undefined): Options {
  if ((keywords?.get('out') ?? null) !== null) throw unsupportedError("The argument 'out' with a masked array");
  return Object.fromEntries(Array.from(keywords ?? [], ([name, value]) => [name, withoutMasks(value)]));
}

function forBoth(name: string): NativeFunction {
  return define(name, {
    doc: `ndarray.${name}, for the data and the mask alike.`,
    params: { a: unlisted, ...PASSED_ON },
    run({ a, args, kwargs }) {
      return rearranged(a, (each) => method(each, name, args.map(plainArray), plainOptions(kwargs)));
    },
  });
}

/** For the functions whose result inherits nothing but the mask, unless it is a view. */
function afresh(name: string, first: string): NativeFunction {
  return defineWithFirst(name, [first, anything], {
    doc: `np.${name}, for the data and the mask alike.`,
    params: PASSED_ON,
    run(a, { args, kwargs }) {
      const [data, mask] = [dataOf(a), maskOf(a)].map((each) => each && call(member(name), [each, ...args], kwargs));
      const isView = name === 'diag' && dataOf(a).tensor.rank === 2;
      return childOf(isView ? a : undefined, alias(data as NDArray), mask as NDArray | undefined);
    },
  });
}

const take = define('take', {
  doc: 'The cells at some positions. A hidden position gives a hidden cell.',
  params: { a: maskedLike, indices: anything, axis: passed, out: unsupported, mode: withDefault(anything, 'raise') },
  run({ a, indices, axis, mode }) {
    const pick = (each: NDArray): Plain =>
      np('take', [each, maskOf(indices) ? filled(indices, 0) : withoutMasks(indices)], { axis, mode });
    const [data, mask] = [pick(a.data), union(a.mask && pick(a.mask), maskOf(indices))];
    if (data instanceof NumpyScalar) return scalarOrMasked(data, mask);
    if (mask && !sameShape(mask.shape, data.shape))
      throw unsupportedError('Taking along an axis with masked positions');
    return setMask(new MaskedArray(data), orNomask(mask));
  },
});

const compressed = (a: MaskedArray, condition: Value, axis: Value | undefined): Value =>
  rearranged(a, (each) => np('compress', [withoutMasks(condition), each], { axis }));

const compressDoc = 'The slices along an axis for which a condition is True.';

export const arranging: Part = {
  both: [
    ...['copy', 'diagonal', 'repeat', 'swapaxes'].map(forBoth),
    take,
    define('ravel', {
      doc: 'The cells as a vector, which is a view where that is possible.',
      params: { a: maskedLike, order: withDefault(string, 'C') },
      run: ({ a, order }) => flattened(a, order),
    }),
  ],
  methods: [
    ...['flatten', 'reshape', 'squeeze', 'transpose'].map(forBoth),
    define('MaskedArray.compress', {
      doc: compressDoc,
      params: { self: maskedLike, condition: anything, axis: passed, out: unsupported },
      run: ({ self, condition, axis }) => compressed(self, condition, axis),
    }),
  ],
  functions: [
    afresh('diag', 'v'),
    afresh('resize', 'x'),
    define('reshape', {
      doc: 'The same cells in a new shape, mask and all.',
      params: { a: plainOrMasked, new_shape: anything, order: withDefault(anything, 'C') },
      run: ({ a, new_shape, order }) =>
        byOwnMethod(a, (each) => method(each, 'reshape', [plainArray(new_shape)], { order })),
    }),
    define('transpose', {
      doc: 'A view with the axes in another order, mask and all.',
      params: { a: plainOrMasked, axes: withDefault(anything, null) },
      run: ({ a, axes }) => byOwnMethod(a, (each) => method(each, 'transpose', [plainArray(axes)])),
    }),
    define('compress', {
      doc: compressDoc,
      params: { condition: anything, a: maskedLike, axis: passed, out: unsupported },
      run: ({ condition, a, axis }) => compressed(a, condition, axis),
    }),
  ],
};
