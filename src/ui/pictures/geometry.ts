// Where the buckets of a tile fall on the canvas.
import type { Cell } from '../../engine/layout/layout';
import type { Track } from '../../pictures/arrangement';
import type { Band, Tile, Window } from '../../pictures/picture';
import { type Frame, type Point, type Scale, toDistance, toPixel, type Viewport } from '../../pictures/viewport';

/** Room around the cells for the rings of lineage. */
export const PADDING = 3;

export const ODDITY_RADIUS = 7;

/** Smaller cells are painted as an image, with no gaps, patterns or numbers of their own. */
export const SMALLEST_DRAWN_CELL = 7;

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** A cell without the gap around it. */
export function inset({ x, y, width, height }: Box, gap: number): Box {
  return { x: x + gap, y: y + gap, width: width - 2 * gap, height: height - 2 * gap };
}

/** The first pixel and the length of each bucket along one direction. */
export function bucketEdges(
  track: Track,
  scale: Scale,
  { start, step, count }: Band,
): { starts: number[]; lengths: number[] } {
  const firsts = Array.from({ length: count }, (_, bucket) => start + bucket * step);
  const starts = firsts.map((first) => toPixel(scale, track.distanceOf(first)));
  const lengths = firsts.map(
    (first, bucket) => toPixel(scale, track.distanceOf(Math.min(first + step, track.count) - 1) + 1) - starts[bucket],
  );
  return { starts, lengths };
}

export function bucketBoxes({ grid }: Frame, { x, y }: Viewport, { rows, columns }: Window): (bucket: number) => Box {
  const [across, down] = [bucketEdges(grid.columns, x, columns), bucketEdges(grid.rows, y, rows)];
  return (bucket) => {
    const [row, column] = [Math.floor(bucket / columns.count), bucket % columns.count];
    return { x: across.starts[column], y: down.starts[row], width: across.lengths[column], height: down.lengths[row] };
  };
}

/** Undefined when the sliders or the viewport are elsewhere. */
export function cellBox({ grid, width, height }: Frame, { x, y }: Viewport, cell: Cell): Box | undefined {
  const left = toPixel(x, grid.columns.distanceOf(grid.columns.indexOf(cell)));
  const top = toPixel(y, grid.rows.distanceOf(grid.rows.indexOf(cell)));
  const isInSight = grid.shows(cell) && left + x.pitch > 0 && left < width && top + y.pitch > 0 && top < height;
  return isInSight ? { x: left, y: top, width: x.pitch, height: y.pitch } : undefined;
}

/** Where cells are too small to aim at, the ring around an odd one counts as that cell. */
export function cellAtPoint(
  frame: Frame,
  viewport: Viewport,
  [left, top]: Point,
  oddities: Tile['oddities'] = [],
): Cell {
  const { grid } = frame;
  const isAimedAt = ({ cell }: Tile['oddities'][number]): boolean => {
    const box = cellBox(frame, viewport, cell);
    return (
      box !== undefined &&
      Math.min(box.width, box.height) < 2 &&
      Math.hypot(box.x - left, box.y - top) <= ODDITY_RADIUS + 1
    );
  };
  return (
    oddities.find(isAimedAt)?.cell ??
    grid.cellAt(grid.rows.indexAt(toDistance(viewport.y, top)), grid.columns.indexAt(toDistance(viewport.x, left)))
  );
}

/** Sizes and clears a canvas, and puts the origin at the first cell. */
export function prepareCanvas(canvas: HTMLCanvasElement, { width, height }: Frame): CanvasRenderingContext2D | null {
  const ratio = devicePixelRatio || 1;
  canvas.width = Math.round((width + 2 * PADDING) * ratio);
  canvas.height = Math.round((height + 2 * PADDING) * ratio);
  const context = canvas.getContext('2d');
  context?.setTransform(ratio, 0, 0, ratio, PADDING * ratio, PADDING * ratio);
  return context;
}
