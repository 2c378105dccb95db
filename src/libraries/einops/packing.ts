// `pack` and `unpack`: tensors of different ranks joined along the axis that `*` stands for, and taken apart again.

import { PyList, PyTuple } from '../../python/containers/sequences';
import { PySlice, slicesBefore } from '../../python/containers/slice';
import { equals } from '../../python/core/comparison';
import { define } from '../../python/core/define';
import { exceptionType, isRaised } from '../../python/core/errors';
import { toArray } from '../../python/core/iteration';
import { anything, string } from '../../python/core/params';
import { str } from '../../python/core/repr';
import type { Value } from '../../python/core/value';
import { getItem } from '../../python/operations/items';
import { binary } from '../../python/operations/operators';
import { backendOf, named, stage } from './backends';
import { einopsError } from './errors';
import { type Axis, nameProblem } from './pattern';
import { productOf } from './transform';

/** The names on each side of the star. */
interface Frame {
  readonly before: readonly string[];
  readonly after: readonly string[];
}

function frameOf(pattern: string, caller: string): Frame {
  const names: string[] = pattern.match(/\S+/g) ?? [];
  const place = `in ${caller}(..., "${pattern}")`;
  if (new Set(names).size < names.length) throw einopsError(`Duplicates in axes names ${place}`);
  const star = names.indexOf('*');
  if (star < 0) throw einopsError(`No *-axis ${place}`);
  const odd = names.find((name) => name !== '*' && nameProblem(name));
  if (odd) throw einopsError(`Invalid axis name ${odd} ${place}`);
  return { before: names.slice(0, star), after: names.slice(star + 1) };
}

const around = ({ before, after }: Frame, middle: readonly Axis[][]): Axis[][] => [
  ...before.map((name) => [name]),
  ...middle,
  ...after.map((name) => [name]),
];

const unnamed = (shape: Value): Axis[][] => toArray(shape).map(() => []);

function packed(tensors: Value, pattern: string): Value {
  const frame = frameOf(pattern, 'pack');
  const [start, least] = [frame.before.length, frame.before.length + frame.after.length];
  const backend = backendOf(getItem(tensors, 0));
  const shapes: Value[] = [];
  const parts = toArray(tensors).map((tensor, position) => {
    const shape = backend.shapeOf(tensor);
    const lengths = toArray(shape);
    if (lengths.length < least) {
      throw einopsError(
        `packed tensor #${position} (enumeration starts with 0) has shape ${str(shape)}, while pattern ${pattern} assumes at least ${least} axes`,
      );
    }
    const count = lengths.length - least;
    const own = getItem(shape, new PySlice(start, start + count, null));
    shapes.push(own);
    named(tensor, around(frame, unnamed(own)));
    const flat = new PyTuple(lengths.toSpliced(start, count, -1));
    return stage(`flatten tensor ${position}`, tensor, () =>
      named(backend.reshape(tensor, flat), around(frame, [['*']])),
    );
  });
  const joined = stage('join', parts[0], () => backend.concatenate(new PyList(parts), start));
  return new PyTuple([named(joined, around(frame, [['*']])), new PyList(shapes)]);
}

/** Where each part starts, and the last one ends. Those after a part of unknown length are counted from the end. */
function boundaries(sizes: readonly Value[], unknown: number, total: Value): Value[] {
  const sum = (some: readonly Value[]): Value => some.reduce((left, right) => binary('+', left, right), 0);
  const starts = sizes.map((_, part) =>
    unknown < 0 || part <= unknown ? sum(sizes.slice(0, part)) : binary('-', total, sum(sizes.slice(part))),
  );
  return [...starts, total];
}

function unpacked(tensor: Value, packedShapes: Value, pattern: string): Value {
  const frame = frameOf(pattern, 'unpack');
  const backend = backendOf(tensor);
  const shape = backend.shapeOf(tensor);
  const [lengths, axis] = [toArray(shape), frame.before.length];
  if (lengths.length !== axis + 1 + frame.after.length)
    throw einopsError(`unpack(..., ${pattern}) received input of wrong dim with shape ${str(shape)}`);
  const shapes = toArray(packedShapes).map(toArray);
  const isUnknown = shapes.map((each) => each.some((length) => equals(length, -1)));
  if (isUnknown.filter(Boolean).length > 1) {
    throw einopsError(
      `unpack(..., ${pattern}) received more than one -1 in ${str(packedShapes)} and can't infer dimensions`,
    );
  }
  const cuts = boundaries(shapes.map(productOf), isUnknown.indexOf(true), lengths[axis]);
  named(tensor, around(frame, [['*']]));
  const partAt = (own: readonly Value[], part: number): Value => {
    const key = [...slicesBefore(axis), new PySlice(cuts[part], cuts[part + 1], null)];
    const piece = stage(`slice part ${part}`, tensor, () =>
      named(getItem(tensor, new PyTuple(key)), around(frame, [['*']])),
    );
    const restored = backend.reshape(piece, new PyTuple(lengths.toSpliced(axis, 1, ...own)));
    return named(
      restored,
      around(
        frame,
        own.map(() => []),
      ),
    );
  };
  try {
    return new PyList(shapes.map(partAt));
  } catch (thrown) {
    if (!isRaised(thrown, exceptionType)) throw thrown;
    throw einopsError(
      `Error during unpack(..., "${pattern}"): could not split axis of size ${str(lengths[axis])} into requested ${str(packedShapes)}`,
    );
  }
}

export const PACKING = [
  define('einops.pack', {
    doc: "Flattens the axes that '*' stands for in each tensor, joins along them, and also gives their shapes.",
    params: { tensors: anything, pattern: string },
    run: ({ tensors, pattern }) => packed(tensors, pattern),
  }),
  define('einops.unpack', {
    doc: "Splits the axis that '*' stands for into a tensor for each of packed_shapes.",
    params: { tensor: anything, packed_shapes: anything, pattern: string },
    run: ({ tensor, packed_shapes, pattern }) => unpacked(tensor, packed_shapes, pattern),
  }),
];
