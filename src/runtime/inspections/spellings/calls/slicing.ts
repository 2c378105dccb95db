// What the functions that stand for a slice or an integer ask for.
import { allAxes } from '../../../../engine';
import { axisOf, type Item, type Reading, Unspellable, type Whole, whole } from '../intent';
import type { Argument } from '../operands';
import { partsOf } from '../read-subscript';
import type { Reader } from '../reader';
import { ALL, repeated } from '../subscripts';
import type { Read } from './read';

function windowOn(length: number, start: Whole, size: Whole): Item {
  const first = start.value < 0 ? whole(start.value + length) : start;
  const stop = first.value === 0 ? size : whole(first.value + size.value);
  return { kind: 'slice', start: first.text === '0' ? undefined : first, stop: size.value < 0 ? undefined : stop };
}

export const slice: Read = (reader, source, begin, size) => {
  const data = reader.term(source, 'data');
  const [starts, sizes] = [begin, size].map((given) => partsOf(given).map((part) => reader.whole(part)));
  if (starts.length !== data.shape.length || sizes.length !== starts.length)
    throw new Unspellable('bounds that are not two lists');
  const items = allAxes(starts.length).map((axis) => windowOn(data.shape[axis], starts[axis], sizes[axis]));
  return { intent: { kind: 'index', data, items } };
};

function onAxis(reader: Reader, source: Argument, given: Argument, item: (length: number) => Item): Reading {
  const data = reader.term(source, 'data');
  const axis = axisOf(reader.whole(given), data);
  return { intent: { kind: 'index', data, items: [...repeated(ALL, axis), item(data.shape[axis])] } };
}

export const narrow: Read = (reader, data, axis, start, size) =>
  onAxis(reader, data, axis, (length) => windowOn(length, reader.whole(start), reader.whole(size)));

export const select: Read = (reader, data, axis, index) =>
  onAxis(reader, data, axis, () => ({ kind: 'integer', index: reader.whole(index) }));
