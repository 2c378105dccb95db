// The same cells in another shape.

import {
  assign,
  checkSize,
  copy,
  denseLayout,
  isContiguous,
  orderOf,
  resolveShape,
  type Shape,
  sameShape,
  sizeOf,
  type Tensor,
  view,
} from '../../../engine';
import { full } from '../../../ops/basics';
import { cycle } from '../../../ops/repeat';
import { narrow, permute, reshapeCopy, reshape as reshapeTensor, tryReshape } from '../../../ops/views';
import { typeError, unsupportedError, valueError } from '../../../python/core/errors';
import { currentMachine } from '../../../python/core/machine';
import { anything, flag, keywordOnly, positionalOnly, rest, withDefault } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { arrayLike, define, integers, memoryLayout, ndarray, tensorLike, toInteger, toIntegers } from '../core/define';
import { anyOrder, iterationOrder, type Order } from '../core/result-order';
import { viewOfNew } from '../core/results';
import { derived, NDArray, newArray } from '../core/values';
import { type CopyMode, copyMode } from '../creation/options';
import { keepingScalar } from './arguments';

export function reshaped(array: NDArray, shape: Shape, order: Order = 'C', mode: CopyMode = 'ifNeeded'): NDArray {
  if (order === 'K') throw valueError("order 'K' is not permitted for reshaping");
  const { tensor } = array;
  const counting = order === 'A' ? anyOrder(tensor) : order;
  if (mode !== 'always') {
    const alias = sameShape(shape, tensor.shape) ? view(tensor, tensor) : tryReshape(tensor, shape, counting);
    if (alias) return derived(array, alias);
  }
  if (mode === 'never') throw valueError('Unable to avoid creating a copy while reshaping.');
  const resolved = resolveShape(shape, tensor.size);
  // The result is a view even so: of a copy in the old shape, which its `base` shows.
  const dense = copy({ source: tensor, order: orderOf(counting, tensor.rank) });
  return derived(newArray(dense), reshapeTensor(dense, resolved, counting));
}

/** The tensor with its axes turned so that row-major order counts its cells in this order. */
function inOrder(tensor: Tensor, order: Order): Tensor {
  if (order === 'C' || tensor.rank < 2) return tensor;
  if (order === 'K') return permute(tensor, iterationOrder([tensor], tensor.rank));
  return (order === 'A' ? anyOrder(tensor) : order) === 'F' ? permute(tensor, orderOf('F', tensor.rank)) : tensor;
}

/** Unlike `reshape(-1)`, it is a view only if it has no gaps. */
export function raveled(array: NDArray, order: Order = 'C'): NDArray {
  const turned = inOrder(array.tensor, order);
  return derived(array, isContiguous(turned) ? reshapeTensor(turned, [turned.size]) : reshapeCopy(turned, [-1]));
}

/** For a method that takes one sequence, or its items as separate arguments. */
export function spreadIntegers(args: readonly Value[]): number[] {
  return args.length === 1 ? toIntegers(args[0]) : args.map(toInteger);
}

const reshape = define('numpy.reshape', {
  doc: 'The same cells in a new shape: a view if the strides allow one, else a copy.',
  params: { a: positionalOnly(anything), shape: anything, order: memoryLayout('C'), copy: copyMode(null) },
  run: ({ a, shape, order, copy: mode }) =>
    keepingScalar(a, (array) => reshaped(array, shape === null ? array.shape : toIntegers(shape), order, mode)),
});

const reshapeMethod = define('numpy.ndarray.reshape', {
  doc: reshape.doc,
  params: { self: ndarray, shape: rest(anything), order: keywordOnly(memoryLayout('C')), copy: copyMode(null) },
  run({ self, shape, order, copy: mode }) {
    if (shape.length === 0) throw typeError('reshape() takes exactly 1 argument (0 given)');
    return reshaped(self, shape.length === 1 && shape[0] === null ? self.shape : spreadIntegers(shape), order, mode);
  },
});

const ravel = define('numpy.ravel', {
  doc: 'All cells along one axis: a view if they lie in order without gaps, else a copy.',
  params: { a: arrayLike, order: memoryLayout('C') },
  run: ({ a, order }) => raveled(a, order),
});

const flatten = define('numpy.ndarray.flatten', {
  doc: 'A copy of all cells along one axis.',
  params: { self: ndarray, order: memoryLayout('C') },
  run: ({ self, order }) => newArray(reshapeCopy(inOrder(self.tensor, order), [self.tensor.size])),
});

const resize = define('numpy.resize', {
  doc: 'A new array of any shape, filled by going through the cells of another again and again.',
  params: { a: tensorLike, new_shape: integers },
  run({ a, new_shape: shape }) {
    if (shape.some((length) => length < 0)) throw valueError('all elements of `new_shape` must be non-negative');
    checkSize({ shape, dtype: a.dtype });
    if (a.size === 0 || sizeOf(shape) === 0) return newArray(full(shape, 0, a.dtype));
    return viewOfNew(reshapeCopy(cycle(a, sizeOf(shape)), shape));
  },
});

/** NumPy asks the reference count. We count the places that hold the array, among which a closure may repeat one. */
function checkSoleReference(array: NDArray): void {
  const machine = currentMachine();
  const holders = [...machine.heldValues()].filter(
    (value) => value === array || (value instanceof NDArray && value.base === array),
  );
  if (holders.length <= 1) return;
  if (machine.frames.length > 0 && holders.every((value) => value === array))
    throw unsupportedError('Changing the size in place inside a function', 'pass refcheck=False, or use np.resize');
  throw valueError(
    'cannot resize an array that references or is referenced\nby another object in this way.\nUse the np.resize function to get a new resized copy or\n set refcheck=False to disable this check',
  );
}

/** The array's cells in memory order, cut short or followed by zeros. */
function regrown(array: NDArray, size: number, checksReferences: boolean): Tensor {
  if (array.base) throw valueError('cannot resize this array: it does not own its data');
  if (checksReferences) checkSoleReference(array);
  const [result, kept] = [full([size], 0, array.dtype), Math.min(size, array.tensor.size)];
  assign(narrow(result, 0, 0, kept), narrow(raveled(array, 'A').tensor, 0, 0, kept));
  return result;
}

const resizeMethod = define('numpy.ndarray.resize', {
  doc: 'Changes the shape in place, dropping cells from the end or adding zeros.',
  params: { self: ndarray, new_shape: rest(anything), refcheck: keywordOnly(withDefault(flag, true)) },
  run({ self, new_shape: lengths, refcheck }) {
    if (lengths.length === 0 || lengths[0] === null) return;
    const [shape, { tensor }] = [spreadIntegers(lengths), self];
    const order = anyOrder(tensor);
    if (!isContiguous(tensor, order)) throw valueError('resize only works on single-segment arrays');
    if (shape.some((length) => length < 0)) throw valueError('negative dimensions not allowed');
    const cells = sizeOf(shape) === tensor.size ? tensor : regrown(self, sizeOf(shape), refcheck);
    self.tensor = view(cells, { ...denseLayout(shape, orderOf(order, shape.length)), offset: cells.offset });
  },
});

export const reshaping = [reshape, ravel, resize];
export const reshapingMethods = [reshapeMethod, ravel, flatten, resizeMethod];
