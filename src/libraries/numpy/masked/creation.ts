// The functions that make a masked array from scratch or from a plain one.
import { isContiguous } from '../../../engine';
import { PySequence } from '../../../python/containers/sequences';
import { call } from '../../../python/core/calling';
import { type NativeFunction, setConstructor } from '../../../python/core/define';
import { anything, flag, int, keywordOnly, omittable, optional, withDefault } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { dtypeLike } from '../core/define';
import { asArray } from '../core/from-python';
import { NumpyScalar } from '../core/values';
import { construct } from './construction';
import { define, PASSED_ON, type Part, passed } from './define';
import { childOf, separateChildOf, setFill } from './fill-values';
import { alias, member, np } from './plain';
import { dataOf, MaskedArray, maskedArrayType, uniformMask } from './values';

const [mask, dtype, copy] = [omittable(anything), optional(dtypeLike), withDefault(flag, false)];
const [subok, keep_mask, shrink] = [withDefault(flag, true), withDefault(flag, true), withDefault(flag, true)];
const ndmin = withDefault(int, 0);
const doc = 'An array with a mask, in which True hides a cell. It shares its data with an array that it is given.';

setConstructor(
  maskedArrayType,
  define('MaskedArray', {
    doc,
    params: {
      data: withDefault(anything, null),
      mask,
      dtype,
      copy,
      subok,
      ndmin,
      fill_value: passed,
      keep_mask,
      hard_mask: optional(flag),
      shrink,
      order: passed,
    },
    run: ({ data, ...recipe }) => construct(data, recipe),
  }),
);
maskedArrayType.adopt = (array) => new MaskedArray(array);

const array = define('array', {
  doc,
  params: {
    data: anything,
    dtype,
    copy,
    order: passed,
    mask,
    fill_value: passed,
    keep_mask,
    hard_mask: withDefault(flag, false),
    shrink,
    subok,
    ndmin,
  },
  run: ({ data, ...recipe }) => construct(data, recipe),
});

const asarray = define('asarray', {
  doc: 'A row-major masked array, over the same data and mask where that is possible.',
  params: { a: anything, dtype, order: passed },
  run: ({ a, dtype, order = 'C' }) => construct(a, { dtype, order }),
});

export const asanyarray = define('asanyarray', {
  doc: 'A masked array as it is, and anything else as a masked array.',
  params: { a: anything, dtype, order: passed },
  run({ a, dtype, order }) {
    const fits = (given: MaskedArray): boolean =>
      (dtype ?? given.dtype) === given.dtype && ((order !== 'C' && order !== 'F') || isContiguous(given.tensor, order));
    return a instanceof MaskedArray && fits(a) ? a : construct(a, { dtype, order });
  },
});

function adopted(value: Value): Value {
  if (value instanceof NumpyScalar) return value;
  if (value instanceof MaskedArray) return separateChildOf(value, alias(value.data), value.mask);
  return value instanceof PySequence ? value.like(value.items.map(adopted)) : new MaskedArray(alias(asArray(value)));
}

function adopting(name: string): NativeFunction {
  return define(name, {
    doc: `What np.${name} gives, as a masked array.`,
    params: {
      args: PASSED_ON.args,
      fill_value: keywordOnly(omittable(anything)),
      hardmask: keywordOnly(omittable(flag)),
      kwargs: PASSED_ON.kwargs,
    },
    run({ args, kwargs, fill_value, hardmask }) {
      const result = adopted(call(member(name), args, kwargs));
      if (!(result instanceof MaskedArray)) return result;
      if (fill_value !== undefined) setFill(result, fill_value);
      result.isHard = hardmask ?? result.isHard;
      return result;
    },
  });
}

const ADOPTED =
  'arange clip empty empty_like frombuffer fromfunction identity indices ones ones_like squeeze zeros zeros_like';

export const creation: Part = {
  functions: [
    array,
    asarray,
    asanyarray,
    ...ADOPTED.split(' ').map(adopting),
    define('masked_all', {
      doc: 'A new array in which every cell is hidden.',
      params: { shape: anything, dtype },
      run({ shape, dtype }) {
        const data = np('empty', [shape], { dtype });
        return new MaskedArray(alias(data), uniformMask(data.shape, true));
      },
    }),
    define('masked_all_like', {
      doc: 'A new array of the same shape and dtype, in which every cell is hidden.',
      params: { arr: anything },
      run({ arr }) {
        const data = np('empty_like', [dataOf(arr)]);
        return childOf(arr, alias(data), uniformMask(data.shape, true));
      },
    }),
  ],
};
