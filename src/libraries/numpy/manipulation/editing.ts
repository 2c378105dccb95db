// Copies with positions taken out or put in, and views without the zeros at their ends.

import {
  type AxisOrder,
  allAxes,
  checkBounds,
  gather,
  isInteger,
  note,
  otherAxes,
  quietly,
  readElement,
  reduce,
  sort,
  step,
  type Tensor,
} from '../../../engine';
import { apply, cast, full, positions, where } from '../../../ops/basics';
import { concatenate } from '../../../ops/concatenate';
import { alongAxis } from '../../../ops/coordinates';
import { nonzero, selectionAt } from '../../../ops/take';
import { flatten, moveAxis, narrow } from '../../../ops/views';
import { PyTuple } from '../../../python/containers/sequences';
import { PySlice, slicesBefore, WHOLE_SLICE } from '../../../python/containers/slice';
import { getAttribute } from '../../../python/core/attributes';
import { indexError, typeError, valueError } from '../../../python/core/errors';
import { anything, int, optional, string, withDefault } from '../../../python/core/params';
import { repr, str } from '../../../python/core/repr';
import type { Value } from '../../../python/core/value';
import { getItem as subscript } from '../../../python/operations/items';
import { checkAxis, define, integersOrBools, tensorLike } from '../core/define';
import { asArray, toTensor } from '../core/from-python';
import { orderLike } from '../core/result-order';
import { getItem, setItem, store } from '../core/subscripts';
import { NDArray, newArray } from '../core/values';
import { filled } from '../creation/constructors';
import { withRank } from '../creation/conversion';
import { distinctAxes } from './arguments';

/** The subscript `[:, :, key]` that puts `key` on this axis. */
function onAxis(axis: number, key: Tensor): PyTuple {
  return new PyTuple([...slicesBefore(axis), new NDArray(key)]);
}

interface Edit {
  readonly source: Tensor;
  readonly axis: number;
  readonly order: AxisOrder;
}

function editOf(tensor: Tensor, axis: number | undefined): Edit {
  const source = axis === undefined ? flatten(tensor) : tensor;
  return { source, axis: checkAxis(axis ?? 0, source.rank), order: orderLike(source, 'A') };
}

/** True along an axis of this length, except where the subscript points. */
function allBut(length: number, key: Value): Tensor {
  return step('the other positions', () => {
    const mask = new NDArray(full([length], 1, 'bool'));
    setItem(mask, new PyTuple([key]), false);
    return mask.tensor;
  });
}

function withoutMasked({ source, axis }: Edit, mask: Tensor): Value {
  if (mask.rank !== 1 || mask.size !== source.shape[axis]) {
    throw valueError(
      `boolean array argument obj to delete must be one dimensional and match the axis length of ${source.shape[axis]}`,
    );
  }
  note({ kind: 'mask', mask, aligned: alongAxis(mask, axis, source.rank), data: source, meaning: 'hides' });
  return getItem(new NDArray(source), onAxis(axis, nonzero(apply('invert', mask))[0]));
}

export const deleteFunction = define('numpy.delete', {
  doc: 'A copy without some positions of an axis, or without some cells of the flattened array.',
  params: { arr: tensorLike, obj: anything, axis: optional(int) },
  run({ arr, obj, axis: wanted }) {
    const edit = editOf(arr, wanted);
    const { source, axis, order } = edit;
    const length = source.shape[axis];
    const given = obj instanceof PySlice ? undefined : toTensor(obj);
    if (given?.dtype === 'bool') return withoutMasked(edit, given);
    if (given && (given.size !== 1 || !isInteger(given.dtype))) {
      const kept = allBut(length, given.size === 0 ? obj : new NDArray(given));
      return getItem(new NDArray(source), onAxis(axis, kept));
    }
    if (given) checkBounds(cast(given, 'int64'), axis, length);
    const [kept] = nonzero(allBut(length, obj));
    return newArray(gather({ source, ...selectionAt(source, kept, axis), order }));
  },
});

function placesToInsert(obj: Value, length: number): Tensor {
  if (obj instanceof PySlice) {
    const run = obj.resolve(length);
    return positions(run.count, run.start, run.step);
  }
  const given = toTensor(obj);
  if (given.dtype === 'bool') {
    getAttribute(obj, 'ndim');
    if (given.rank !== 1) throw valueError('boolean array argument obj to insert must be one dimensional');
    return nonzero(given)[0];
  }
  if (given.rank > 1) throw valueError('index array argument obj to insert must be one dimensional or scalar');
  if (isInteger(given.dtype) || given.size === 0) return cast(given, 'int64');
  throw given.size === 1
    ? typeError('slice indices must be integers or None or have an __index__ method')
    : indexError('arrays used as indices must be of integer (or boolean) type');
}

function insertAtOne({ source, axis, order }: Edit, place: number, values: Tensor): Tensor {
  const block = full(source.shape.with(axis, values.shape[axis]), 0, source.dtype);
  store(block, new NDArray(values));
  const after = narrow(source, axis, place, source.shape[axis] - place);
  return concatenate([narrow(source, axis, 0, place), block, after], axis, source.dtype, order);
}

function insertAtMany({ source, axis, order }: Edit, places: Tensor, values: Value): Tensor {
  const length = source.shape[axis] + places.size;
  const targets = step('positions in the result', () => {
    const input = where(apply('less', places, 0), apply('add', places, source.shape[axis]), places);
    // Each is pushed along by those that go in before it, and sorting the order gives that count.
    return apply('add', input, sort({ input: sort({ input, axis: 0 }), axis: 0 }));
  });
  const others = allBut(length, new NDArray(targets));
  const result = new NDArray(filled({ shape: source.shape.with(axis, length), dtype: source.dtype, order }, 0));
  setItem(result, onAxis(axis, targets), values);
  setItem(result, onAxis(axis, nonzero(others)[0]), new NDArray(source));
  return result.tensor;
}

export const insert = define('numpy.insert', {
  doc: 'A copy with values put in before some positions of an axis, or of the flattened array.',
  params: { arr: tensorLike, obj: anything, values: anything, axis: optional(int) },
  run({ arr, obj, values, axis: wanted }) {
    const edit = editOf(arr, wanted);
    const { source, axis } = edit;
    const length = source.shape[axis];
    const places = placesToInsert(obj, length);
    if (places.size !== 1) return newArray(insertAtMany(edit, places, values));
    const place = Number(readElement(places));
    if (Math.abs(place) > length) {
      throw indexError(`index ${str(obj)} is out of bounds for axis ${axis} with size ${length}`);
    }
    const { tensor } = withRank(asArray(values, source.dtype), source.rank);
    // Beside a bare position, the first axis of the values counts the insertions.
    const aligned = places.rank === 0 ? moveAxis(tensor, 0, axis) : tensor;
    return newArray(insertAtOne(edit, place < 0 ? place + length : place, aligned));
  },
});

function occupiedSlice(tensor: Tensor, axis: number, ends: string): PySlice {
  const axes = otherAxes(tensor.rank, [axis]);
  const [occupied] = quietly(() => nonzero(reduce({ input: cast(tensor, 'bool'), axes, operator: 'or', initial: 0 })));
  if (occupied.size === 0) return new PySlice(0, 0, null);
  const [lowest, highest] = [0, occupied.size - 1].map((row) => Number(readElement(occupied, [row])));
  return new PySlice(ends.includes('f') ? lowest : null, ends.includes('b') ? highest + 1 : null, null);
}

export const trimZeros = define('numpy.trim_zeros', {
  doc: 'The part of an array between the zeros at the front and at the back of its axes.',
  params: { filt: anything, trim: withDefault(string, 'fb'), axis: optional(integersOrBools) },
  run({ filt, trim, axis: wanted }) {
    const [tensor, ends] = [toTensor(filt), trim.toLowerCase()];
    if (!['f', 'b', 'fb', 'bf'].includes(ends)) throw valueError(`unexpected character(s) in \`trim\`: ${repr(ends)}`);
    const axes = distinctAxes(wanted ?? allAxes(tensor.rank), tensor.rank, 'axis');
    if (axes.length === 0) return filt;
    const key = tensor.shape.map((_, axis) => (axes.includes(axis) ? occupiedSlice(tensor, axis, ends) : WHOLE_SLICE));
    return subscript(filt, key.length === 1 ? key[0] : new PyTuple(key));
  },
});
