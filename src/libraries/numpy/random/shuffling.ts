// Random orders. Positions are drawn and then gathered, so that each cell still knows where it came from.

import { assign, copy, memoryOrder, sameShape, type Tensor } from '../../../engine';
import { take, takeAlongAxis } from '../../../ops/take';
import { moveAxis, reshape } from '../../../ops/views';
import { PyTuple } from '../../../python/containers/sequences';
import { slicesBefore } from '../../../python/containers/slice';
import { toSize, tryIndex } from '../../../python/core/conversion';
import { errorOf, indexError, notImplementedErrorType, typeError, valueError } from '../../../python/core/errors';
import type { Value } from '../../../python/core/value';
import { getItem as itemOf, length, setItem } from '../../../python/operations/items';
import { checkAxis } from '../core/define';
import { asArray } from '../core/from-python';
import { checkCast } from '../core/promotion';
import { anyOrder } from '../core/result-order';
import { getItem } from '../core/subscripts';
import { NDArray, newArray } from '../core/values';
import { BoundedDraws } from './bounded';
import { drawNumbers, repeat, wholeTensor } from './sampling';
import type { Stream } from './streams';

/** Fisher and Yates's shuffle, from the end down to position `first`. */
export function shuffleFrom(draws: BoundedDraws, values: Float64Array, first = 1): void {
  repeat(values.length - first, (done) => {
    const position = values.length - 1 - done;
    const other = draws.upTo(position);
    const held = values[position];
    values[position] = values[other];
    values[other] = held;
  });
}

/** So many random orders of `count` positions, one after another. Both kinds of stream shuffle by masking. */
export function randomOrders({ bits }: Stream, count: number, lanes = 1): Float64Array {
  const draws = new BoundedDraws(bits, 'masked');
  const orders = drawNumbers([lanes * count], (position) => position % count);
  repeat(lanes, (lane) => shuffleFrom(draws, orders.subarray(lane * count, (lane + 1) * count)));
  return orders;
}

function orderTensor(stream: Stream, count: number): Tensor {
  return wholeTensor([count], randomOrders(stream, count));
}

export function shuffle(stream: Stream, items: Value, givenAxis: number): void {
  const count = length(items);
  if (items instanceof NDArray) {
    const target = items.writable('array');
    const axis = checkAxis(givenAxis, target.rank);
    if (target.size === 0) return;
    assign(target, take(target, orderTensor(stream, target.shape[axis]), axis));
    return;
  }
  if (givenAxis !== 0) throw errorOf(notImplementedErrorType, 'Axis argument is only supported on ndarray objects');
  const draws = new BoundedDraws(stream.bits, 'masked');
  repeat(count - 1, (done) => {
    const position = count - 1 - done;
    const other = draws.upTo(position);
    const [moved, held] = [itemOf(items, other), itemOf(items, position)];
    setItem(items, position, moved);
    setItem(items, other, held);
  });
}

export function permutation(stream: Stream, items: Value, givenAxis: number): Value {
  if (!(items instanceof NDArray) && tryIndex(items) !== undefined) {
    return newArray(orderTensor(stream, Math.max(toSize(items), 0)));
  }
  const array = asArray(items);
  if (stream.isLegacy && array.tensor.rank === 0) throw indexError('x must be an integer or at least 1-dimensional');
  const axis = checkAxis(givenAxis, array.tensor.rank);
  const before = slicesBefore(axis);
  return getItem(array, new PyTuple([...before, newArray(orderTensor(stream, array.shape[axis]))]));
}

function checkedOutput(out: Value, source: Tensor): NDArray {
  if (!(out instanceof NDArray)) throw typeError('out must be a numpy array');
  const { shape, dtype } = out.writable('out');
  if (!sameShape(shape, source.shape)) throw valueError('out must have the same shape as x');
  checkCast(source, dtype, 'safe');
  return out;
}

export function permuted(stream: Stream, source: Tensor, givenAxis: number | undefined, out: Value): NDArray {
  const result = out === null ? newArray(copy({ source, order: memoryOrder(source) })) : checkedOutput(out, source);
  const target = result.tensor;
  if (givenAxis === undefined) {
    if (source.rank === 0) throw typeError('len() of unsized object');
    // NumPy shuffles the cells as they lie in memory.
    const order = anyOrder(target);
    const cells = take(reshape(source, [source.size], order), orderTensor(stream, source.size), 0);
    assign(target, reshape(cells, source.shape, order));
    return result;
  }
  const axis = checkAxis(givenAxis, source.rank);
  const count = source.shape[axis];
  const lanes = wholeTensor(
    [...source.shape.toSpliced(axis, 1), count],
    randomOrders(stream, count, source.size / count || 0),
  );
  assign(target, takeAlongAxis(source, moveAxis(lanes, source.rank - 1, axis), axis));
  return result;
}
