// An array's memory: reading it another way, filling it, and asking who shares it.

import { type DType, itemSize, type Layout, mayOverlap, type Tensor, view } from '../../../engine';
import { apply } from '../../../ops/basics';
import { sharesMemory } from '../../../ops/overlap';
import { holdsAnywhere } from '../../../ops/reductions';
import { getAttribute } from '../../../python/core/attributes';
import { addProperties, type NativeFunction } from '../../../python/core/define';
import { typeError, unsupportedError, valueError } from '../../../python/core/errors';
import { tick } from '../../../python/core/machine';
import { isNumber, plain } from '../../../python/core/number';
import {
  anything,
  float,
  keywordOnly,
  omittable,
  positionalOnly,
  string,
  unsupported,
  unsupportedUnless,
  withDefault,
} from '../../../python/core/params';
import { arrayLike, define, ndarray, tensorLike } from '../core/define';
import { toDType } from '../core/dtypes';
import { asArray } from '../core/from-python';
import { anyOrder } from '../core/result-order';
import { SubclassType } from '../core/subclass';
import { store, storeOne } from '../core/subscripts';
import { derived, type NDArray, NumpyScalar, ndarrayType, newArray } from '../core/values';
import { worded } from '../core/wording';
import { blankLike, filled } from '../creation/constructors';
import { checkStoreErrors } from '../ufuncs/float-errors';
import { arrayWith } from './arguments';

/** The layout over the same bytes for items of another size. The last axis takes up the difference. */
function recut(tensor: Tensor, dtype: DType): Layout {
  const ratio = itemSize(tensor.dtype) / itemSize(dtype);
  if (ratio === 1) return tensor;
  if (tensor.rank === 0) {
    throw valueError('Changing the dtype of a 0d array is only supported if the itemsize is unchanged');
  }
  const last = tensor.rank - 1;
  if (tensor.shape[last] !== 1 && tensor.size > 0 && tensor.strides[last] !== 1) {
    throw valueError('To change to a dtype of a different size, the last axis must be contiguous');
  }
  const length = tensor.shape[last] * ratio;
  if (!Number.isInteger(length)) {
    throw valueError(
      'When changing to a larger dtype, its size must be a divisor of the total size in bytes of the last axis of the array.',
    );
  }
  const [strides, offset] = [tensor.strides.map((stride) => stride * ratio).with(last, 1), tensor.offset * ratio];
  if (![offset, ...strides].every(Number.isInteger)) throw unsupportedError('A view that is not aligned to its dtype');
  return { shape: tensor.shape.with(last, length), strides, offset };
}

export function reinterpreted(tensor: Tensor, dtype: DType): Tensor {
  const result = view(tensor, recut(tensor, dtype), dtype);
  const isNewBool = dtype === 'bool' && tensor.dtype !== 'bool';
  if (isNewBool && holdsAnywhere(() => apply('greater', view(result, result, 'uint8'), 1))) {
    throw unsupportedError('A bool view of bytes other than 0 and 1', 'use .astype(bool)');
  }
  return result;
}

const viewMethod = define('numpy.ndarray.view', {
  doc: 'A new array over the same memory, which it may read as another dtype.',
  params: { self: ndarray, dtype: omittable(anything), type: omittable(anything) },
  run({ self, dtype = ndarrayType, type = ndarrayType }) {
    const namesClass = dtype === ndarrayType || dtype instanceof SubclassType;
    const kind = namesClass && type === ndarrayType ? dtype : type;
    const adopt = kind instanceof SubclassType ? kind.adopt : undefined;
    if (kind !== ndarrayType && !adopt) throw valueError('Type must be a sub-type of ndarray type');
    const result = derived(self, reinterpreted(self.tensor, namesClass ? self.dtype : toDType(dtype)));
    return adopt?.(result) ?? result;
  },
});

const fill = define('numpy.ndarray.fill', {
  doc: 'Writes one value into every cell.',
  params: { self: ndarray, value: positionalOnly(anything) },
  run({ self, value }) {
    checkStoreErrors(value, self.dtype);
    storeOne(self.writable(), value);
  },
});

function imaginaryPart({ tensor }: NDArray): NDArray {
  const zeros = worded(() => filled(blankLike(tensor, anyOrder(tensor)), 0));
  return Object.assign(newArray(zeros), { writeable: false });
}

addProperties<NDArray>(ndarrayType, {
  real: { get: (array) => array, set: (array, value) => worded(() => store(array.writable(), value)) },
  imag: {
    get: imaginaryPart,
    set() {
      throw typeError('Cannot set imaginary part of non-complex array.');
    },
  },
});

function definePart(name: 'real' | 'imag', doc: string): NativeFunction {
  return define(`numpy.${name}`, {
    doc,
    params: { val: anything },
    run: ({ val }) => getAttribute(isNumber(plain(val)) || val instanceof NumpyScalar ? val : asArray(val), name),
  });
}

const toDevice = define('numpy.ndarray.to_device', {
  doc: 'The array itself, since the CPU is the only device.',
  params: { self: ndarray, device: positionalOnly(string), stream: keywordOnly(unsupported) },
  run({ self, device }) {
    if (device !== 'cpu') throw valueError(`Unsupported device: ${device}. Only 'cpu' is accepted.`);
    return self;
  },
});

const pair = { a: positionalOnly(tensorLike), b: positionalOnly(tensorLike) };

export const memoryFunctions = [
  define('numpy.shares_memory', {
    doc: 'Whether two arrays have a cell in common.',
    params: { ...pair, max_work: unsupportedUnless(-1) },
    run: ({ a, b }) => sharesMemory(a, b, tick),
  }),
  define('numpy.may_share_memory', {
    doc: 'Whether the stretches of memory that two arrays span overlap, even if their cells only interleave.',
    params: { ...pair, max_work: unsupportedUnless(0) },
    run: ({ a, b }) => mayOverlap(a, b),
  }),
  define('numpy.isfortran', {
    doc: 'Whether an array is column-major without being row-major too.',
    params: { a: arrayWith('flags') },
    run: ({ a }) => anyOrder(a.tensor) === 'F',
  }),
  define('numpy.real_if_close', {
    doc: 'The argument as an array, since none here has an imaginary part to drop.',
    params: { a: arrayLike, tol: withDefault(float, 100) },
    run: ({ a }) => a,
  }),
  definePart('real', 'The real part, which for real numbers is the argument itself.'),
  definePart('imag', 'The imaginary part, which for real numbers is zero.'),
];
export const memoryMethods = [viewMethod, fill, toDevice];
