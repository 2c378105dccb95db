// Pointing at the cells of a plot, by mouse, touch and keyboard.
import { type HTMLAttributes, type KeyboardEvent, type MouseEvent, useRef } from 'react';
import type { Cell } from '../../engine/layout/layout';
import type { Tile } from '../../pictures/picture';
import type { Frame } from '../../pictures/viewport';
import * as lineage from '../state/pointing';
import {
  type ByKey,
  type Cursor,
  type CursorKey,
  clamp,
  MOVES,
  moveCursor,
  pivotOf,
  revealCursor,
  zoomByKey,
} from './cursor';
import { cellAtPoint } from './geometry';
import type { Camera } from './use-viewport';

export type Pointer = Pick<typeof lineage, 'point' | 'togglePin' | 'unpin'> & { askForOrigin?(): boolean };

const QUESTIONS = { Enter: 'pin', ' ': 'pin', Escape: 'unpin', '?': 'origin' };

export type PictureKey = CursorKey | keyof typeof QUESTIONS;

export function useCellInput(
  pictureId: string,
  frame: Frame,
  camera: Camera,
  tile: Pick<Tile, 'oddities'> | undefined,
  { point, togglePin, unpin, askForOrigin }: Pointer = lineage,
): HTMLAttributes<HTMLDivElement> {
  const { grid } = frame;
  const { viewport } = camera;
  const cursor = useRef<Cursor>({ row: 0, column: 0 });
  const current = (): Cell =>
    grid.cellAt(clamp(cursor.current.row, grid.rows.count), clamp(cursor.current.column, grid.columns.count));

  const under = ({ currentTarget, clientX, clientY }: MouseEvent): Cell => {
    const { left, top } = currentTarget.getBoundingClientRect();
    const cell = cellAtPoint(frame, viewport, [clientX - left, clientY - top], tile?.oddities);
    cursor.current = { row: grid.rows.indexOf(cell), column: grid.columns.indexOf(cell) };
    return cell;
  };

  const step = (plot: HTMLElement, move: readonly number[]): void => {
    cursor.current = moveCursor(frame, camera, cursor.current, move);
    revealCursor(plot, frame, camera, cursor.current);
    point({ pictureId, cell: current() });
  };

  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    const [move, question] = [MOVES[event.key], (QUESTIONS as ByKey<string>)[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === 'Enter')) return;
    if (move) step(event.currentTarget, move);
    else if (question === 'pin') togglePin({ pictureId, cell: current() });
    else if (question === 'unpin') unpin();
    else if (question === 'origin' ? !askForOrigin?.() : !zoomByKey(event.key, frame, camera, cursor.current)) return;
    event.preventDefault();
  };

  return {
    onPointerMove: (event) => event.pointerType !== 'touch' && point({ pictureId, cell: under(event) }),
    onPointerLeave: () => point(undefined),
    onClick(event) {
      event.currentTarget.focus({ preventScroll: true });
      togglePin({ pictureId, cell: under(event) });
      camera.aimAt(pivotOf(frame, camera, cursor.current));
    },
    onFocus: ({ currentTarget }) => currentTarget.matches(':focus-visible') && step(currentTarget, [0, 0]),
    onBlur: () => point(undefined),
    onKeyDown,
  };
}
