// Arrays from other values, and copies of arrays.

import {
  allAxes,
  checkSize,
  copy,
  type DType,
  denseLayout,
  isContiguous,
  isFloat,
  type Tensor,
  view,
} from '../../../engine';
import { apply } from '../../../ops/basics';
import { holdsAnywhere } from '../../../ops/reductions';
import { PyList } from '../../../python/containers/sequences';
import type { NativeFunction } from '../../../python/core/define';
import { keyError, valueError } from '../../../python/core/errors';
import { each } from '../../../python/core/iteration';
import { checkItemCount } from '../../../python/core/limits';
import { isNumber, plain } from '../../../python/core/number';
import {
  anything,
  int,
  items,
  keywordOnly,
  optional,
  unsupportedUnless,
  withDefault,
} from '../../../python/core/params';
import { str } from '../../../python/core/repr';
import { PyObject, type Value } from '../../../python/core/value';
import { define, device, dtypeLike, memoryLayout, ndarray } from '../core/define';
import { asArray, elementFrom, isSequence, sequenceAsElement, toTensor } from '../core/from-python';
import { type Casting, checkCast } from '../core/promotion';
import { anyOrder, type Order, orderLike } from '../core/result-order';
import { derived, NDArray, NumpyScalar, newArray } from '../core/values';
import { checkCastErrors } from '../ufuncs/float-errors';
import { type CopyMode, copyMode, keepsSubclass, like } from './options';

export function hasOrder(tensor: Tensor, order: Order): boolean {
  return order === 'K' || order === 'A' || isContiguous(tensor, order);
}

export function copyOf(source: Tensor, order: Order = 'K', dtype?: DType): NDArray {
  const result = copy({ source, dtype, order: orderLike(source, order) });
  if (result.dtype !== source.dtype) checkCastErrors(() => source, result);
  return newArray(result);
}

export function convert(value: Value, dtype: DType | undefined, order: Order, mode: CopyMode): NDArray {
  const isNew = isSequence(value) || value instanceof NumpyScalar || value === null || isNumber(plain(value));
  const array = asArray(value, isNew ? dtype : undefined);
  if (isNew && dtype && isFloat(dtype)) checkCastErrors(() => toTensor(value, 'float64'), array.tensor);
  const suits = hasOrder(array.tensor, order) && (dtype ?? array.dtype) === array.dtype;
  if (mode === 'never' && (isNew || !suits)) {
    throw valueError(
      'Unable to avoid copy while creating an array as requested.\nIf using `np.array(obj, copy=False)` replace it with `np.asarray(obj)` to allow a copy when needed (no behavior change in NumPy 1.x).',
    );
  }
  return suits && (isNew || mode !== 'always') ? array : copyOf(array.tensor, order, dtype);
}

/** Puts axes of length 1 in front until there are `rank` axes. */
export function withRank(array: NDArray, rank: number, order: Order = 'K'): NDArray {
  const { tensor } = array;
  if (tensor.rank >= rank) return array;
  const added = allAxes(rank - tensor.rank);
  const isColumnMajor = order === 'F' || anyOrder(tensor) === 'F' || tensor.rank === 0;
  const stride = isColumnMajor ? 1 : tensor.strides[0] * tensor.shape[0];
  const shape = [...added.map(() => 1), ...tensor.shape];
  const strides = tensor.rank === 0 ? denseLayout(shape).strides : [...added.map(() => stride), ...tensor.strides];
  return derived(array, view(tensor, { shape, strides, offset: tensor.offset }));
}

const array = define('numpy.array', {
  doc: 'A new array holding a number, nested sequences or the values of another array.',
  params: {
    object: anything,
    dtype: optional(dtypeLike),
    copy: copyMode(true),
    order: keywordOnly(memoryLayout('K')),
    subok: keywordOnly(keepsSubclass(false)),
    ndmin: keywordOnly(withDefault(int, 0)),
    ndmax: keywordOnly(unsupportedUnless(0)),
    like,
  },
  run({ object, dtype, copy: mode, order, ndmin }) {
    if (ndmin > 64) throw valueError('ndmin must be <= ndmax (64)');
    return withRank(convert(object, dtype, order, mode), ndmin, order);
  },
});

function defineAsArray(name: string): NativeFunction {
  return define(`numpy.${name}`, {
    doc: 'The argument as an array, copied only if its type, dtype or order is not the one asked for.',
    params: { a: anything, dtype: optional(dtypeLike), order: memoryLayout('K'), device, copy: copyMode(null), like },
    run: ({ a, dtype, order, copy: mode }) => convert(a, dtype, order, mode),
  });
}

function defineContiguous(name: string, order: 'C' | 'F', adjective: string): NativeFunction {
  return define(`numpy.${name}`, {
    doc: `The argument as a ${adjective} array without gaps, copied only if it is not one already.`,
    params: { a: anything, dtype: optional(dtypeLike), like },
    run: ({ a, dtype }) => withRank(convert(a, dtype, order, 'ifNeeded'), 1),
  });
}

/** An array must be castable under the rule. Python numbers and lists are simply converted. */
export function toTensorUnder(rule: Casting, value: Value, dtype: DType): Tensor {
  if (value instanceof NDArray) checkCast(value.tensor, dtype, rule);
  return toTensor(value, dtype);
}

const fromiter = define('numpy.fromiter', {
  doc: 'A vector of the numbers that an iterable gives.',
  params: { iter: anything, dtype: dtypeLike, count: withDefault(int, -1), like },
  run({ iter, dtype, count }) {
    const promised = count < 0 && iter instanceof PyObject ? iter.length?.() : count;
    checkSize({ shape: [promised ?? 0], dtype });
    const numbers: Value[] = [];
    for (const item of count === 0 ? [] : each(iter)) {
      // A sequence is refused here, where `np.array` would give it an axis.
      if (isSequence(item)) elementFrom(item, dtype);
      checkItemCount(numbers.push(item));
      if (numbers.length === count) break;
    }
    if (numbers.length < count) {
      throw valueError(`iterator too short: Expected ${count} but iterator had only ${numbers.length} items.`);
    }
    const result = asArray(new PyList(numbers), dtype);
    if (result.tensor.rank > 1) throw sequenceAsElement();
    return result;
  },
});

const REQUIREMENTS =
  /^(C|C_CONTIGUOUS|CONTIGUOUS|F|F_CONTIGUOUS|FORTRAN|A|ALIGNED|W|WRITEABLE|O|OWNDATA|E|ENSUREARRAY)$/;

const requireFlags = define('numpy.require', {
  doc: 'The argument as an array with the flags asked for, copied only if it lacks one.',
  params: { a: anything, dtype: optional(dtypeLike), requirements: optional(items), like },
  run({ a, dtype, requirements = [] }) {
    const names = requirements.map((name) => str(name).toUpperCase());
    const unknown = names.find((name) => !REQUIREMENTS.test(name));
    if (unknown !== undefined) throw keyError(unknown);
    const wanted = new Set(names.map(([initial]) => initial));
    if (wanted.has('C') && wanted.has('F')) throw valueError('Cannot specify both "C" and "F" order');
    const order = wanted.has('C') ? 'C' : wanted.has('F') ? 'F' : names.length > 0 ? 'A' : 'K';
    const result = convert(a, dtype, order, 'ifNeeded');
    const lacksOne = (wanted.has('W') && !result.writeable) || (wanted.has('O') && result.base !== undefined);
    return lacksOne ? copyOf(result.tensor, order) : result;
  },
});

export const conversions = [
  requireFlags,
  array,
  fromiter,
  defineAsArray('asarray'),
  defineAsArray('asanyarray'),
  defineContiguous('ascontiguousarray', 'C', 'row-major'),
  defineContiguous('asfortranarray', 'F', 'column-major'),
  define('numpy.asarray_chkfinite', {
    doc: 'Like `asarray`, but it raises ValueError for NaN or an infinity.',
    params: { a: anything, dtype: optional(dtypeLike), order: memoryLayout('K') },
    run({ a, dtype, order }) {
      const result = convert(a, dtype, order, 'ifNeeded');
      if (isFloat(result.dtype) && holdsAnywhere(() => apply('invert', apply('isfinite', result.tensor))))
        throw valueError('array must not contain infs or NaNs');
      return result;
    },
  }),
  define('numpy.copy', {
    doc: 'A copy with memory of its own, in the same memory order by default.',
    params: { a: anything, order: memoryLayout('K'), subok: keepsSubclass(false) },
    run: ({ a, order }) => convert(a, undefined, order, 'always'),
  }),
];

export const conversionMethods = [
  define('numpy.ndarray.copy', {
    doc: 'A copy with memory of its own, row-major by default.',
    params: { self: ndarray, order: memoryLayout('C') },
    run: ({ self, order }) => copyOf(self.tensor, order),
  }),
  define('numpy.ndarray.__copy__', {
    doc: 'What `copy.copy` gives: a copy in the same memory order.',
    params: { self: ndarray },
    run: ({ self }) => copyOf(self.tensor),
  }),
  define('numpy.ndarray.__deepcopy__', {
    doc: 'What `copy.deepcopy` gives: a copy in the same memory order.',
    params: { self: ndarray, memo: anything },
    run: ({ self }) => copyOf(self.tensor),
  }),
];
