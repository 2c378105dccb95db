// `a[key]` and `a[key] = value`.

import {
  type AxisOrder,
  allAxes,
  assign,
  type Combiner,
  checkSize,
  copy,
  fitsInto,
  gather,
  isFloat,
  isInteger,
  memoryOrder,
  type Origin,
  permuteAxes,
  type Shape,
  sameShape,
  scatter,
  type Tensor,
} from '../../../engine';
import { cast } from '../../../ops/basics';
import { chooserTensors, noteArrays, noteIndexing } from '../../../ops/index-notes';
import {
  type ArraySelection,
  alignMask,
  checkSelectionBounds,
  type IndexItem,
  type IndexPlan,
  planIndex,
  selectArrays,
} from '../../../ops/indexing';
import { reshape, squeeze } from '../../../ops/views';
import { PyTuple } from '../../../python/containers/sequences';
import { PySlice } from '../../../python/containers/slice';
import { toFloat, toSize, tryIndex } from '../../../python/core/conversion';
import { indexError, type PythonError, typeError, valueError } from '../../../python/core/errors';
import { toArray } from '../../../python/core/iteration';
import { isNumber, PyFloat, plain } from '../../../python/core/number';
import { ellipsis } from '../../../python/core/type';
import { originOf, type Value } from '../../../python/core/value';
import { TensorValue } from '../../tensor-value';
import { elementFrom, isSequence, offersArray, sequenceAsElement, simplified, tooDeep, toTensor } from './from-python';
import { tryGetItem, trySetItem } from './quick-subscripts';
import { iterationOrder, orderLike } from './result-order';
import { viewOfNew } from './results';
import { ArraySubclass, plainArray } from './subclass';
import { derived, NDArray, NumpyScalar, newArray } from './values';
import { tightShape } from './wording';

function invalidIndex(): PythonError {
  return indexError(
    'only integers, slices (`:`), ellipsis (`...`), numpy.newaxis (`None`) and integer or boolean arrays are valid indices',
  );
}

function holdsOnlyNumbers(value: Value): boolean {
  if (value instanceof TensorValue || isNumber(plain(simplified(value))) || offersArray(value)) return true;
  return isSequence(value) && toArray(value).every(holdsOnlyNumbers);
}

/** An integer array with no axes acts as an integer, except that the result is never a view. */
function isScalarArray(key: Value): boolean {
  return key instanceof NDArray && key.tensor.rank === 0 && isInteger(key.dtype);
}

/** Another library's tensor is an integer if it can be, even with axes. */
function holdsPositions(key: Value): boolean {
  if (key instanceof NDArray) return !isScalarArray(key);
  return key instanceof TensorValue && !key.asNumber && (key.tensor.size !== 1 || isFloat(key.tensor.dtype));
}

function toItem(key: Value): IndexItem {
  if (key === null) return { kind: 'newAxis' };
  if (key === ellipsis) return { kind: 'ellipsis' };
  if (key instanceof PySlice) return { kind: 'slice', resolve: (length) => key.resolve(length) };
  const index = typeof plain(key) === 'boolean' || holdsPositions(key) ? undefined : tryIndex(key);
  if (index !== undefined) {
    if (index < -(2n ** 63n) || index >= 2n ** 64n) throw invalidIndex();
    return { kind: 'integer', index: toSize(index) };
  }
  if (!holdsOnlyNumbers(key)) throw invalidIndex();
  const tensor = toTensor(key);
  const isArray = key instanceof NDArray;
  // An empty list has no dtype of its own, so it counts as positions.
  if (isInteger(tensor.dtype) || (!isArray && tensor.size === 0))
    return { kind: 'array', tensor: cast(tensor, 'int64') };
  if (tensor.dtype === 'bool') return { kind: 'mask', tensor };
  throw isArray ? indexError('arrays used as indices must be of integer (or boolean) type') : invalidIndex();
}

interface Subscript extends IndexPlan {
  /** Whether it names a single element, rather than an array with no axes. */
  readonly wantsScalar: boolean;
  /** Whether it is one mask of the array's own shape, which NumPy treats apart. */
  readonly isWholeMask: boolean;
  readonly hasScalarArray: boolean;
  /** The origins of those of its integers that were read from tensors. They are selectors, as index arrays are. */
  readonly choosers: readonly Origin[] | undefined;
}

function choosersAmong(keys: readonly Value[], items: readonly IndexItem[]): Origin[] | undefined {
  let found: Origin[] | undefined;
  for (let position = 0; position < keys.length; position++) {
    const origin = items[position].kind === 'integer' ? originOf(keys[position]) : undefined;
    if (origin) found = found ? [...found, origin] : [origin];
  }
  return found;
}

function plan(tensor: Tensor, key: Value): Subscript {
  const keys = key instanceof PyTuple ? key.items.map(plainArray) : [plainArray(key)];
  const items = keys.map(toItem);
  const [first] = items;
  // V8 is slow to add fields to a spread object: that took over half of an element loop's time.
  return Object.assign(planIndex(tensor, items, true), {
    hasScalarArray: keys.some(isScalarArray),
    choosers: choosersAmong(keys, items),
    wantsScalar: items.every(({ kind }) => kind !== 'ellipsis'),
    isWholeMask: items.length === 1 && first.kind === 'mask' && sameShape(first.tensor.shape, tensor.shape),
  });
}

/** The index arrays' axes are outermost in memory, wherever they stand in the shape. */
function gatherOrder({ view, position }: IndexPlan, { indices, indexShape, keptAxes }: ArraySelection): AxisOrder {
  const added = indexShape.length;
  const outer = iterationOrder(
    indices.map(({ tensor }) => tensor),
    added,
  );
  const inner = memoryOrder(permuteAxes(view, keptAxes));
  return [...outer.map((axis) => axis + position), ...inner.map((axis) => (axis < position ? axis : axis + added))];
}

export function getItem(array: NDArray, key: Value): NDArray | NumpyScalar {
  const quick = tryGetItem(array, key);
  if (quick) return quick;
  const subscript = plan(array.tensor, key);
  const { view, wantsScalar } = subscript;
  if (subscript.arrays.length === 0) {
    if (wantsScalar && view.rank === 0) return NumpyScalar.at(view, undefined, subscript.choosers);
    return derived(array, subscript.hasScalarArray ? copy({ source: view, order: orderLike(view) }) : view);
  }
  const selection = selectArrays(subscript);
  checkSize({ shape: selection.shape, dtype: view.dtype });
  checkSelectionBounds(subscript, selection);
  noteArrays(subscript, 'keeps');
  noteIndexing(subscript, selection);
  const { shape, picks } = selection;
  const order = gatherOrder(subscript, selection);
  const result = gather({ source: view, shape, picks, order, choosers: chooserTensors(subscript.choosers) });
  // NumPy gathers with the arrays' axes first, and returns a view that moves them into place.
  return subscript.position > 0 ? viewOfNew(result) : newArray(result);
}

/** A value on its way into an array. Arrays are left for the write to convert. */
function toStored(value: Value, { dtype }: Tensor): Tensor {
  if (value instanceof NDArray) return value.tensor;
  if (!(value instanceof NumpyScalar)) return toTensor(value, dtype);
  if (value.dtype === dtype) return value.tensor;
  return NumpyScalar.of(dtype, elementFrom(value, dtype), value.originOf()).tensor;
}

/** Drops leading axes of length 1 that the target lacks, as NumPy does before it writes. */
export function fitLeadingAxes(values: Tensor, target: Tensor): Tensor {
  const extra = allAxes(values.rank - target.rank);
  const kept = extra.findIndex((axis) => values.shape[axis] !== 1);
  return extra.length > 0 ? squeeze(values, kept < 0 ? extra : extra.slice(0, kept)) : values;
}

/** `target[...] = value`. */
export function store(target: Tensor, value: Value, choosers?: readonly Tensor[]): void {
  const values = toStored(value, target);
  if (values.rank > target.rank && isSequence(value)) throw tooDeep(target.rank);
  assign(target, fitLeadingAxes(values, target), undefined, choosers);
}

/** Writes one number to every cell of the target. Nothing is broadcast, so a sequence is refused. */
export function storeOne(target: Tensor, value: Value, choosers?: readonly Tensor[]): void {
  if (value instanceof NDArray && value.tensor.rank > 0) throw sequenceAsElement();
  store(target, isSequence(value) ? NumpyScalar.of(target.dtype, elementFrom(value, target.dtype)) : value, choosers);
}

function fitToSelection(values: Tensor, shape: Shape): Tensor {
  const trailing = values.shape.slice(Math.max(0, values.rank - shape.length));
  const canDropLeading = trailing.reduce((size, length) => size * length, 1) === values.size;
  if (canDropLeading && fitsInto(trailing, shape)) return reshape(values, trailing);
  throw valueError(
    `shape mismatch: value array of shape ${tightShape(values.shape)} could not be broadcast to indexing result of shape ${tightShape(shape)}`,
  );
}

function checkMaskedValues({ rank, size }: Tensor, count: number): void {
  const subject = 'NumPy boolean array indexing assignment';
  if (rank > 1) throw typeError(`${subject} requires a 0 or 1-dimensional input, input has ${rank} dimensions`);
  if (size !== 1 && size !== count) {
    throw valueError(
      `${subject} cannot assign ${size} input values to the ${count} output values where the mask is true`,
    );
  }
}

function scatterInto(subscript: Subscript, values: Tensor, combine?: Combiner): void {
  const { view: target, arrays } = subscript;
  const [{ kind, tensor, viewAxis }] = arrays;
  const mask =
    arrays.length === 1 && kind === 'mask' && tensor.size > 0 ? alignMask(tensor, viewAxis, target.rank) : undefined;
  noteArrays(subscript, 'overwrites');
  if (mask && values.rank === 0 && !combine) {
    assign(target, values, mask, chooserTensors(subscript.choosers));
    return;
  }
  const selection = selectArrays(subscript);
  const { shape, picks } = selection;
  if (subscript.isWholeMask && !combine) checkMaskedValues(values, shape[0]);
  const fitted = cast(fitToSelection(values, shape), target.dtype);
  checkSelectionBounds(subscript, selection);
  scatter({ target, shape, picks, values: fitted, combine, mask, choosers: chooserTensors(subscript.choosers) });
}

/** One cell takes what `float` or `int` makes of a masked number, where a slice would take the data under the mask. */
function forOneCell(value: Value, { dtype }: Tensor): Value {
  if (!(value instanceof ArraySubclass) || value.tensor.rank > 0 || dtype === 'bool') return plainArray(value);
  if (isFloat(dtype)) return Number.isNaN(toFloat(value)) ? new PyFloat(Number.NaN) : value.data;
  value.asInt?.();
  return value.data;
}

export function setItem(array: NDArray, key: Value, given: Value): void {
  if (trySetItem(array, key, given)) return;
  const value = plainArray(given);
  const subscript = plan(array.writable(), key);
  const { view: target } = subscript;
  if (subscript.arrays.length > 0) {
    scatterInto(subscript, toStored(value, target));
    return;
  }
  if (subscript.wantsScalar && target.rank === 0)
    storeOne(target, forOneCell(given, target), chooserTensors(subscript.choosers));
  else store(target, value, chooserTensors(subscript.choosers));
}

/** Like `target[key] = values`, except that a cell named twice combines both. `values` has the target's dtype. */
export function combineAt(target: Tensor, key: Value, values: Tensor, combine: Combiner): void {
  const subscript = plan(target, key);
  if (subscript.arrays.length > 0) scatterInto(subscript, values, combine);
  else
    scatter({
      target: subscript.view,
      shape: subscript.view.shape,
      picks: allAxes(subscript.view.rank),
      values,
      combine,
      choosers: chooserTensors(subscript.choosers),
    });
}
