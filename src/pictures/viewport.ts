// From cells to pixels: how large a picture is, and which part of it shows.
import type { Grid, Track } from './arrangement';
import type { Band, Window } from './picture';

export const CELL_HEIGHT = 28;
const CHARACTER_WIDTH = 7;
/** Zoomed out, cells are gathered into buckets of at least this many pixels, so that a single one can be seen. */
const SMALLEST_BUCKET = 2;
/** Up to this many rows or columns are not gathered while each has a pixel. */
const MOST_SINGLE_PIXELS = 128;
/** A tensor that is long in one direction keeps this many pixels in the other. */
const SHORTEST_SIDE = 112;
/** Large tensors are drawn this small at first, so that several stand side by side. */
const OVERVIEW_SIDE = 264;
const TALLEST = 420;
const TALLEST_ENLARGED = 680;

/** One direction of a viewport. */
export interface Scale {
  /** Pixels for each cell. */
  readonly pitch: number;
  /** The distance along the track, in cells, at the first pixel. */
  readonly origin: number;
}

export interface Viewport {
  readonly x: Scale;
  readonly y: Scale;
}

/** What stays the same while a picture is panned and zoomed. */
export interface Frame {
  readonly grid: Grid;
  readonly width: number;
  readonly height: number;
  /** The viewport that shows everything. */
  readonly whole: Viewport;
  /** How wide a cell has to be to show its number. */
  readonly legibleWidth: number;
  /** The zoom at which the numbers show. It is 1 when they do from the start. */
  readonly deepestZoom: number;
}

/** Rounds up, but not for the error of dividing and multiplying again. */
const wholePixels = (length: number): number => Math.ceil(length - 1e-6);

/** `size` is a side in pixels for a picture that is shrunk, and so shows no numbers until it is zoomed. */
export function frameFor(grid: Grid, textLength: number, room: number, size?: number | 'enlarged'): Frame {
  const legibleWidth = Math.max(CELL_HEIGHT, textLength * CHARACTER_WIDTH + 8);
  const [across, down] = [Math.max(grid.columns.extent, 1), Math.max(grid.rows.extent, 1)];
  const [isEnlarged, isShrunk] = [size === 'enlarged', typeof size === 'number'];
  const tallest = isEnlarged ? TALLEST_ENLARGED : TALLEST;
  // Numbers stay legible when their cells shrink a little.
  const squeeze = Math.min(1, room / (across * legibleWidth), tallest / (down * CELL_HEIGHT));
  const isOverview = isShrunk || squeeze < 0.75;
  let [x, y] = [legibleWidth * squeeze, CELL_HEIGHT * squeeze];
  if (isOverview) {
    const isStrip = down * 4 < across;
    const highest = typeof size === 'number' ? size : isEnlarged ? tallest : OVERVIEW_SIDE;
    const widest = Math.min(room, highest * (isShrunk ? (isStrip ? 2 : 1.25) : isEnlarged || isStrip ? room : 1.5));
    const square = Math.min(widest / across, highest / down, CELL_HEIGHT);
    const shortest = Math.min(SHORTEST_SIDE, highest / 2);
    x = Math.min(widest / across, Math.max(square, Math.min(CELL_HEIGHT, shortest / across)));
    y = Math.min(highest / down, Math.max(square, Math.min(CELL_HEIGHT, shortest / down)));
  }
  return {
    grid,
    width: wholePixels(across * x),
    height: wholePixels(down * y),
    whole: { x: { pitch: x, origin: 0 }, y: { pitch: y, origin: 0 } },
    legibleWidth,
    deepestZoom: isOverview ? Math.max(legibleWidth / x, CELL_HEIGHT / y) : 1,
  };
}

export const toPixel = ({ pitch, origin }: Scale, distance: number): number => (distance - origin) * pitch;
export const toDistance = ({ pitch, origin }: Scale, pixel: number): number => origin + pixel / pitch;

export type Point = readonly [x: number, y: number];

/** The viewport at `zoom` in which the point that was at `from` is at `to`, as far as the edges allow. */
export function moveViewport(frame: Frame, current: Viewport, zoom: number, from: Point, to: Point): Viewport {
  const move = (side: 'x' | 'y', which: 0 | 1, track: Track, pixels: number, largest: number): Scale => {
    const pitch = Math.min(frame.whole[side].pitch * zoom, Math.max(largest, frame.whole[side].pitch));
    const origin = toDistance(current[side], from[which]) - to[which] / pitch;
    return { pitch, origin: Math.max(0, Math.min(track.extent - pixels / pitch, origin)) };
  };
  return {
    x: move('x', 0, frame.grid.columns, frame.width, frame.legibleWidth),
    y: move('y', 1, frame.grid.rows, frame.height, CELL_HEIGHT),
  };
}

function bandFor(track: Track, scale: Scale, pixels: number): Band {
  if (track.count === 0) return { start: 0, step: 1, count: 0 };
  const keepsCells = track.count <= MOST_SINGLE_PIXELS && scale.pitch >= 1;
  const step = keepsCells ? 1 : Math.max(1, Math.ceil(SMALLEST_BUCKET / scale.pitch));
  // Buckets start at multiples of their size, so that they do not shimmer while panning.
  const start = Math.floor(track.indexAt(scale.origin) / step) * step;
  return { start, step, count: Math.floor((track.indexAt(toDistance(scale, pixels)) - start) / step) + 1 };
}

/** The buckets that a viewport shows. */
export function windowFor({ grid, width, height }: Frame, { x, y }: Viewport): Window {
  return {
    arrangement: grid.arrangement,
    rows: bandFor(grid.rows, y, height),
    columns: bandFor(grid.columns, x, width),
  };
}

/** The position in a tile's arrays of the bucket that holds this row and column, if any does. */
export function bucketAt({ rows, columns }: Window, row: number, column: number): number | undefined {
  const down = Math.floor((row - rows.start) / rows.step);
  const across = Math.floor((column - columns.start) / columns.step);
  return down >= 0 && down < rows.count && across >= 0 && across < columns.count
    ? down * columns.count + across
    : undefined;
}

/** The width left for cells in a pane, after the row numbers. */
export function plotRoom(paneWidth: number): number {
  return Math.max(120, paneWidth - 56);
}
