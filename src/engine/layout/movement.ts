// Arithmetic that turns one layout into another over the same buffer. Axes and positions are already in range.
import { FaultError } from '../faults';
import type { Layout, Shape } from './layout';

/** `count` positions along an axis, from `start` and `step` apart. */
export interface Run {
  readonly start: number;
  readonly count: number;
  readonly step: number;
}

export function sliceAxis(layout: Layout, axis: number, { start, count, step }: Run): Layout {
  const stride = layout.strides[axis];
  // An empty slice may start anywhere, so it stays where it is and cannot leave the buffer.
  if (count === 0) return { shape: layout.shape.with(axis, 0), strides: layout.strides, offset: layout.offset };
  return {
    shape: layout.shape.with(axis, count),
    strides: layout.strides.with(axis, stride * step + 0),
    offset: layout.offset + start * stride,
  };
}

export function reverseAxis(layout: Layout, axis: number): Layout {
  const count = layout.shape[axis];
  return sliceAxis(layout, axis, { start: count - 1, count, step: -1 });
}

/** Keeps one position of an axis, and drops the axis. */
export function selectAxis({ shape, strides, offset }: Layout, axis: number, position: number): Layout {
  return {
    shape: shape.toSpliced(axis, 1),
    strides: strides.toSpliced(axis, 1),
    offset: offset + position * strides[axis],
  };
}

export function insertAxis({ shape, strides, offset }: Layout, axis: number): Layout {
  return { shape: shape.toSpliced(axis, 0, 1), strides: strides.toSpliced(axis, 0, 0), offset };
}

/** Axis `i` of the result is axis `axes[i]`. An axis that is not named is held at its first position. */
export function permuteAxes({ shape, strides, offset }: Layout, axes: readonly number[]): Layout {
  return { shape: axes.map((axis) => shape[axis]), strides: axes.map((axis) => strides[axis]), offset };
}

/** Where each matrix in the last two axes starts. */
export function batchOf({ shape, strides, offset }: Layout): Layout {
  return { shape: shape.slice(0, -2), strides: strides.slice(0, -2), offset };
}

/** Replaces two axes by a last one that steps along both. A positive shift starts further along the second. */
export function diagonalOf({ shape, strides, offset }: Layout, first: number, second: number, shift: number): Layout {
  const [skipFirst, skipSecond] = [Math.max(-shift, 0), Math.max(shift, 0)];
  const length = Math.max(0, Math.min(shape[first] - skipFirst, shape[second] - skipSecond));
  const others = (_: number, axis: number): boolean => axis !== first && axis !== second;
  return {
    shape: [...shape.filter(others), length],
    strides: [...strides.filter(others), strides[first] + strides[second]],
    offset: length === 0 ? offset : offset + skipFirst * strides[first] + skipSecond * strides[second],
  };
}

/** Shortens an axis to the positions where a window fits, and adds a last axis along the window. */
export function windowsOf({ shape, strides, offset }: Layout, axis: number, length: number): Layout {
  return {
    shape: [...shape.with(axis, shape[axis] - length + 1), length],
    strides: [...strides, strides[axis]],
    offset,
  };
}

export function tryBroadcastShapes(shapes: readonly Shape[]): Shape | undefined {
  const rank = shapes.reduce((longest, shape) => Math.max(longest, shape.length), 0);
  const result = new Array<number>(rank).fill(1);
  for (const shape of shapes) {
    for (let axis = 0; axis < shape.length; axis++) {
      const aligned = axis + rank - shape.length;
      if (result[aligned] === 1) result[aligned] = shape[axis];
      else if (shape[axis] !== 1 && shape[axis] !== result[aligned]) return undefined;
    }
  }
  return result;
}

export function broadcastShapes(shapes: readonly Shape[]): Shape {
  const shape = tryBroadcastShapes(shapes);
  if (!shape) throw new FaultError({ kind: 'broadcast', shapes });
  return shape;
}

export function fitsInto(from: Shape, to: Shape): boolean {
  const added = to.length - from.length;
  return added >= 0 && from.every((length, axis) => length === 1 || length === to[axis + added]);
}

/** Repeats cells with strides of zero, lining the axes up from the right. */
export function broadcastLayout(layout: Layout, shape: Shape): Layout {
  if (!fitsInto(layout.shape, shape)) throw new FaultError({ kind: 'broadcastTo', from: layout.shape, to: shape });
  const added = shape.length - layout.shape.length;
  const strides = shape.map((_, axis) =>
    axis < added || layout.shape[axis - added] === 1 ? 0 : layout.strides[axis - added],
  );
  return { shape, strides, offset: layout.offset };
}

export function normalizeAxis(axis: number, rank: number): number {
  if (axis < -rank || axis >= rank) throw new FaultError({ kind: 'axis', axis, rank });
  return axis < 0 ? axis + rank : axis;
}
