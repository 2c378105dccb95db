// Pointing at the cells of a plot, by mouse, touch and keyboard.
import { type HTMLAttributes, type KeyboardEvent, type MouseEvent, useRef } from 'react';
import type { Cell } from '../../engine/layout/layout';
import type { Tile } from '../../pictures/picture';
import { type Frame, type Point, toPixel } from '../../pictures/viewport';
import * as lineage from '../state/pointing';
import { cellAtPoint } from './geometry';
import type { Camera } from './use-viewport';

export type Pointer = Pick<typeof lineage, 'point' | 'togglePin' | 'unpin'> & { askForOrigin?(): boolean };

const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, Number.NEGATIVE_INFINITY],
  End: [0, Number.POSITIVE_INFINITY],
  PageUp: [Number.NEGATIVE_INFINITY, 0],
  PageDown: [Number.POSITIVE_INFINITY, 0],
} as const;
const ZOOMS = { '+': 2, '=': 2, '-': 0.5, 0: 0 };
const QUESTIONS = { Enter: 'pin', ' ': 'pin', Escape: 'unpin', '?': 'origin' };

export type PictureKey = `${keyof (typeof STEPS & typeof ZOOMS & typeof QUESTIONS)}`;

type ByKey<Value> = Partial<Record<string, Value>>;

export const MOVES: ByKey<readonly [down: number, across: number]> = STEPS;

/** The pixels to keep in sight above and below the middle of a cell. */
const CLEARANCE = 24;

const clamp = (index: number, count: number): number => Math.max(0, Math.min(count - 1, index));

/** A cell by its row and its column in the grid. */
export interface Cursor {
  readonly row: number;
  readonly column: number;
}

function middleOf({ grid }: Frame, { viewport }: Camera, { row, column }: Cursor): Point {
  return [
    toPixel(viewport.x, grid.columns.distanceOf(column) + 0.5),
    toPixel(viewport.y, grid.rows.distanceOf(row) + 0.5),
  ];
}

/** The point of a cell that a zoom keeps still. It is nearer the edge that the cell is near, so all of the cell stays in. */
function pivotOf(frame: Frame, camera: Camera, cursor: Cursor): Point {
  const [x, y] = middleOf(frame, camera, cursor);
  const along = (middle: number, pitch: number, length: number): number =>
    length > pitch ? (length * (middle - pitch / 2)) / (length - pitch) : middle;
  return [along(x, camera.viewport.x.pitch, frame.width), along(y, camera.viewport.y.pitch, frame.height)];
}

/** Stops at the edges of the grid, and pans to keep the cursor in sight. */
export function moveCursor(frame: Frame, camera: Camera, from: Cursor, [down, across]: readonly number[]): Cursor {
  const { rows, columns } = frame.grid;
  const cursor = { row: clamp(from.row + down, rows.count), column: clamp(from.column + across, columns.count) };
  const [x, y] = middleOf(frame, camera, cursor);
  const { viewport } = camera;
  const into = (pixel: number, pitch: number, length: number): number =>
    Math.max(pitch / 2, Math.min(length - pitch / 2, pixel)) - pixel;
  if (camera.isZoomed) camera.panBy(into(x, viewport.x.pitch, frame.width), into(y, viewport.y.pitch, frame.height));
  return cursor;
}

/** Returns whether the key was one that zooms. */
export function zoomByKey(key: string, frame: Frame, camera: Camera, cursor: Cursor): boolean {
  const factor = (ZOOMS as ByKey<number>)[key];
  if (factor === 0) camera.reset();
  else if (factor) camera.zoomBy(factor, pivotOf(frame, camera, cursor));
  return factor !== undefined;
}

/** A plot may be taller than the screen, so its margins are drawn in to the cell before it is scrolled to. */
export function revealCursor(plot: HTMLElement, frame: Frame, camera: Camera, cursor: Cursor): void {
  const y = Math.max(0, Math.min(frame.height, middleOf(frame, camera, cursor)[1]));
  plot.style.scrollMarginBlock = `${CLEARANCE - y}px calc(${CLEARANCE + y - frame.height}px + var(--answer-room, 0px))`;
  plot.scrollIntoView({ block: 'nearest' });
  plot.style.scrollMarginBlock = '';
}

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
