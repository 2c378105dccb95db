// The keyboard's place among the cells of a plot: moving it, zooming in on it and keeping it in sight.
import { type Frame, type Point, toPixel } from '../../pictures/viewport';
import type { Camera } from './use-viewport';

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

export type CursorKey = `${keyof (typeof STEPS & typeof ZOOMS)}`;

export type ByKey<Value> = Partial<Record<string, Value>>;

export const MOVES: ByKey<readonly [down: number, across: number]> = STEPS;

/** The pixels to keep in sight above and below the middle of a cell. */
const CLEARANCE = 24;

export const clamp = (index: number, count: number): number => Math.max(0, Math.min(count - 1, index));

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
export function pivotOf(frame: Frame, camera: Camera, cursor: Cursor): Point {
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
