// Converting an array to another dtype.

import { type DType, isContiguous, type Tensor } from '../../../engine';
import { apply, cast } from '../../../ops/basics';
import { holdsAnywhere } from '../../../ops/reductions';
import { typeError, valueError } from '../../../python/core/errors';
import { anything, flag, keywordOnly, param, positionalOnly, withDefault } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import { typeOf } from '../../../python/core/type';
import { casting, define, device, dtypeLike, memoryLayout, ndarray } from '../core/define';
import { checkCast, NUMPY_DTYPES } from '../core/promotion';
import { NDArray, NumpyScalar, newResult } from '../core/values';
import { convert, copyOf, hasOrder } from './conversion';
import { keepsSubclass } from './options';

const C_NAMES = ['bool', 'byte', 'ubyte', 'short', 'ushort', 'int', 'uint', 'long', 'ulong', 'half', 'float', 'double'];

/** A value survives if it comes back unchanged, and did not change sign on the way by wrapping round. */
function checkSameValues(from: Tensor, to: DType): void {
  const isLost = holdsAnywhere(() => {
    const converted = cast(from, to);
    const returned = cast(converted, from.dtype);
    const isComparable = apply('or', apply('equal', from, from), apply('equal', converted, converted));
    const flipped = apply('xor', apply('less', from, 0), apply('less', converted, 0));
    return apply('or', flipped, apply('and', isComparable, apply('notEqual', from, returned)));
  });
  if (!isLost || to === 'bool') return;
  const [source, target] = [from.dtype, to].map((dtype) => C_NAMES[NUMPY_DTYPES.indexOf(dtype)]);
  throw valueError(`could not cast 'same_value' ${source} to ${target}`);
}

export const astypeMethod = define('numpy.ndarray.astype', {
  doc: 'A copy converted to another dtype.',
  params: {
    self: ndarray,
    dtype: dtypeLike,
    order: memoryLayout('K'),
    casting: withDefault(
      param((value, context) => (value === 'same_value' ? value : casting.convert(value, context))),
      'unsafe',
    ),
    subok: keepsSubclass(true),
    copy: withDefault(flag, true),
  },
  run({ self, dtype, order, casting: rule, copy: mustCopy }) {
    const { tensor } = self;
    const isDense = isContiguous(tensor) || isContiguous(tensor, 'F');
    if (!mustCopy && dtype === self.dtype && hasOrder(tensor, order) && (order !== 'A' || isDense)) return self;
    if (rule === 'same_value') checkSameValues(tensor, dtype);
    else checkCast(tensor, dtype, rule);
    return copyOf(tensor, order, dtype);
  },
});

export const astype = define('numpy.astype', {
  doc: 'A copy of an array, converted to another dtype.',
  params: {
    x: positionalOnly(anything),
    dtype: positionalOnly(dtypeLike),
    copy: keywordOnly(withDefault(flag, true)),
    device,
  },
  run({ x, dtype, copy: mustCopy }) {
    if (x instanceof NumpyScalar) return newResult(copyOf(x.tensor, 'K', dtype).tensor);
    if (x instanceof NDArray) return convert(x, dtype, 'K', mustCopy ? 'always' : 'ifNeeded');
    throw typeError(`Input should be a NumPy array or scalar. It is a ${repr(typeOf(x))} instead.`);
  },
});
