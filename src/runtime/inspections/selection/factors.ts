// Takes a selection apart into what a slice can say of each axis, and the pattern that is left over.
import { allAxes, type Cell, cellsOf, ravel, type Shape, sizeOf } from '../../../engine/layout/layout';
import { countOf, type Interval, lengthsOf, type Selection, seenAlong } from '../../../pictures/selection';

/** The positions that are taken along one axis. */
export interface Pick {
  /** Of the axis. */
  readonly length: number;
  /** In order, with gaps between them. */
  readonly intervals: readonly Interval[];
  readonly count: number;
  /** Only if they are evenly spaced. */
  readonly step?: number;
  /** Whether it is written as an integer, which takes the axis away. */
  readonly isInteger?: boolean;
}

/** A selection as a slice, and then a pattern over some of its axes. */
export interface Factors {
  /** For each axis. Those of the core are whole. */
  readonly picks: readonly Pick[];
  readonly core: readonly number[];
  /** Over the axes of the core alone. */
  readonly pattern: Selection;
}

export const wholePick = (length: number): Pick => ({ length, intervals: [[0, length]], count: length, step: 1 });

export const isWhole = ({ count, length, isInteger }: Pick): boolean => count === length && !isInteger;

export function pickOf(intervals: readonly Interval[], length: number): Pick {
  const count = countOf(intervals.map((interval) => [interval]));
  const step = intervals.length === 1 ? 1 : intervals[1][0] - intervals[0][0];
  const isEven =
    intervals.length === 1 ||
    (count === intervals.length && intervals.every(([start], place) => start === intervals[0][0] + place * step));
  return { length, intervals, count, step: isEven ? step : undefined, isInteger: count === 1 && length > 1 };
}

/** What each axis has of the selection, whatever the others have. */
export function picksOf(selection: Selection, shape: Shape): Pick[] {
  const picks = shape.map((length, axis) => {
    const intervals = seenAlong(selection, [axis]).map(([interval]) => interval);
    return pickOf(
      intervals.sort(([one], [other]) => one - other),
      length,
    );
  });
  return countOf(selection) === 1 ? picks.map((pick) => ({ ...pick, isInteger: true })) : picks;
}

/** The axes along which the selection changes from one selected position to another. A cross product has none. */
export function tangledAxes(selection: Selection, picks: readonly Pick[]): number[] {
  const axes = allAxes(picks.length);
  const count = countOf(selection);
  if (sizeOf(picks.map((pick) => pick.count)) === count) return [];
  return axes.filter((axis) => picks[axis].count * countOf(seenAlong(selection, axes.toSpliced(axis, 1))) !== count);
}

/** `core` must have every axis that is tangled or unevenly picked. */
export function factorsOf(selection: Selection, picks: readonly Pick[], core: readonly number[]): Factors {
  return {
    picks: picks.map((pick, axis) => (core.includes(axis) ? wholePick(pick.length) : pick)),
    core,
    pattern: seenAlong(selection, core),
  };
}

export const coreShape = ({ picks, core }: Factors): Shape => core.map((axis) => picks[axis].length);

/** Where an axis stands once the integers have taken theirs away. */
export const axisInView = (picks: readonly Pick[], axis: number): number =>
  picks.slice(0, axis).filter(({ isInteger }) => !isInteger).length;

export const viewShape = (picks: readonly Pick[]): number[] =>
  picks.flatMap(({ count, isInteger }) => (isInteger ? [] : [count]));

/** In row-major order. */
export function cellsIn(selection: Selection, shape: Shape): Cell[] {
  return selection
    .flatMap((block) =>
      Array.from(cellsOf(lengthsOf(block)), (offsets) => offsets.map((offset, axis) => block[axis][0] + offset)),
    )
    .sort((one, other) => ravel(one, shape) - ravel(other, shape));
}

/** 1 for each selected cell and 0 for the others, in row-major order. */
export function flagsOf(selection: Selection, shape: Shape): Uint8Array {
  const flags = new Uint8Array(sizeOf(shape));
  const mark = (block: Selection[number], axis: number, outer: number): void => {
    const [start, end] = block[axis].map((position) => outer * shape[axis] + position);
    if (axis === shape.length - 1) flags.fill(1, start, end);
    else for (let position = start; position < end; position++) mark(block, axis + 1, position);
  };
  for (const block of selection) mark(block, 0, 0);
  return flags;
}
