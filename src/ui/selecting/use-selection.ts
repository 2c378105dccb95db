// The selection of one picture, and all that the user can do to it.
import { useState } from 'react';
import { allAxes, sameShape } from '../../engine/layout/layout';
import type { Grid } from '../../pictures/arrangement';
import type { Picture } from '../../pictures/picture';
import { type Block, blockOf, inverse, type Selection, unionOf, wholeBlock, widened } from '../../pictures/selection';
import type { Cursor } from '../pictures/cursor';
import { BLANK, begun, ended, replaced, stretched, undone } from './strokes';

/** A cell, or with one half left out a whole row or column. */
export type Target = Partial<Cursor>;

export interface Selecting {
  readonly selection: Selection;
  readonly canUndo: boolean;
  blockAt(target: Target): Block;
  toggle(target: Target): void;
  stretch(to: Target, start?: Target): void;
  /** The next stretch starts a stroke of its own. */
  lift(): void;
  repeatAlong(axis: number): void;
  selectAll(): void;
  invert(): void;
  clear(): void;
  undo(): void;
}

export function useSelection({ layout, axes }: Picture, grid: Grid): Selecting {
  const [drawing, setDrawing] = useState(BLANK);
  const { shape, rows, columns } = grid;
  // A broadcast copy is the same cell as its original, so they are selected together.
  const repeated = sameShape(shape, layout.shape) ? [] : allAxes(shape.length).filter((axis) => axes[axis].isRepeated);
  const blockAt = ({ row, column }: Target): Block =>
    widened(blockOf(grid.cellAt(row ?? 0, column ?? 0)), shape, [
      ...repeated,
      ...(row === undefined ? rows.axes : []),
      ...(column === undefined ? columns.axes : []),
    ]);
  const change = (next: (selection: Selection) => Selection): void =>
    setDrawing((last) => replaced(last, next(last.selection)));
  return {
    selection: drawing.selection,
    canUndo: drawing.past.length > 0,
    blockAt,
    toggle: (target) => setDrawing((last) => begun(last, blockAt(target))),
    stretch: (to, start = to) => setDrawing((last) => stretched(last, blockAt(to), blockAt(start))),
    lift: () => setDrawing(ended),
    repeatAlong: (axis) => change((selection) => unionOf(selection.map((block) => widened(block, shape, [axis])))),
    selectAll: () => change(() => [wholeBlock(shape)]),
    invert: () => change((selection) => inverse(selection, shape)),
    clear: () => change(() => []),
    undo: () => setDrawing(undone),
  };
}
