// Cells that the user has picked out of a tensor. They are kept as blocks, so that millions cost no more than one.
import { type Cell, type Shape, sizeOf } from '../engine/layout/layout';

/** As in a slice, the end is left out. */
export type Interval = readonly [start: number, end: number];
/** An interval for each axis. */
export type Block = readonly Interval[];
/** No two of its blocks overlap. */
export type Selection = readonly Block[];

export const wholeBlock = (shape: Shape): Block => shape.map((length) => [0, length]);

export const lengthsOf = (block: Block): Shape => block.map(([start, end]) => end - start);

export const countOf = (selection: Selection): number =>
  selection.reduce((count, block) => count + sizeOf(lengthsOf(block)), 0);

export const blockOf = (cell: Cell): Block => cell.map((position) => [position, position + 1]);

/** Whether all of a block is selected. */
export const covers = (selection: Selection, block: Block): boolean => selection.reduce(without, [block]).length === 0;

function cut(block: Block, hole: Block): Block[] {
  if (block.some(([start, end], axis) => end <= hole[axis][0] || hole[axis][1] <= start)) return [block];
  const pieces: Block[] = [];
  let rest = block;
  for (const [axis, [from, to]] of hole.entries()) {
    const [start, end] = rest[axis];
    if (start < from) pieces.push(rest.with(axis, [start, from]));
    if (to < end) pieces.push(rest.with(axis, [to, end]));
    rest = rest.with(axis, [Math.max(start, from), Math.min(end, to)]);
  }
  return pieces;
}

export function without(selection: Selection, hole: Block): Selection {
  return selection.flatMap((block) => cut(block, hole));
}

/** One block of two, if they share a whole side. */
function joined(one: Block, other: Block): Block | undefined {
  const differs = ([start, end]: Interval, axis: number): boolean => start !== other[axis][0] || end !== other[axis][1];
  const axis = one.findIndex(differs);
  if (axis !== one.findLastIndex(differs)) return undefined;
  const [low, high] = one[axis][0] < other[axis][0] ? [one[axis], other[axis]] : [other[axis], one[axis]];
  return low[1] === high[0] ? one.with(axis, [low[0], high[1]]) : undefined;
}

export function including(selection: Selection, block: Block): Selection {
  const others = without(selection, block);
  for (const [place, other] of others.entries()) {
    const both = joined(block, other);
    if (both) return including(others.toSpliced(place, 1), both);
  }
  return [...others, block];
}

/** The cells of blocks that may overlap. */
export const unionOf = (blocks: readonly Block[]): Selection => blocks.reduce(including, []);

export const inverse = (selection: Selection, shape: Shape): Selection =>
  unionOf(selection.reduce(without, [wholeBlock(shape)]));

/** What is selected at any position of the other axes. */
export const seenAlong = (selection: Selection, axes: readonly number[]): Selection =>
  unionOf(selection.map((block) => axes.map((axis) => block[axis])));

/** The same block at every position of these axes. */
export const widened = (block: Block, shape: Shape, axes: readonly number[]): Block =>
  block.map((interval, axis) => (axes.includes(axis) ? [0, shape[axis]] : interval));
