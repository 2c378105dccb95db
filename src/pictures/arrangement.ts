// How the axes of a tensor are spread over rows, columns and sliders.
import { type Cell, type Shape, sizeOf, unravel } from '../engine/layout/layout';

export type Placement = 'rows' | 'columns' | 'slider';

export interface Arrangement {
  /** For each axis. Where several share rows or columns, the earlier ones make facets of the later. */
  readonly placements: readonly Placement[];
  /** For each axis, the position that its slider shows. */
  readonly positions: readonly number[];
}

const MOST_FACETED_COLUMNS = 20;
const MOST_FACETED_ROWS = 14;
const SHORTEST_IMAGE_SIDE = 16;
/** From here on, facets of three channels would not fit either. */
const SHORTEST_LONE_IMAGE_SIDE = 7;

/** Height, width and colour channels, perhaps in a batch. */
function isImage(shape: Shape): boolean {
  const [height, width, channels] = shape.slice(-3);
  const isLone = shape.length === 3 && channels === 3 && Math.max(height, width) <= SHORTEST_IMAGE_SIDE;
  const shortest = isLone ? SHORTEST_LONE_IMAGE_SIDE : SHORTEST_IMAGE_SIDE;
  return shape.length <= 4 && [3, 4].includes(channels) && Math.min(height, width) >= shortest;
}

/**
 * The last two axes make the grid, as in print, except in an image. Outer axes become facets while those stay legible,
 * and then sliders.
 */
export function defaultArrangement(shape: Shape, isUpright = false): Arrangement {
  const rank = shape.length;
  if (isUpright && rank === 1) return { placements: ['rows'], positions: [0] };
  if (isImage(shape)) {
    const { placements, positions } = defaultArrangement(shape.slice(0, -1));
    return { placements: [...placements, 'slider'], positions: [...positions, 0] };
  }
  const placements = shape.map((_, axis): Placement => (axis === rank - 2 ? 'rows' : 'columns'));
  let [rows, columns] = [shape[rank - 2] ?? 1, shape[rank - 1] ?? 1];
  for (let axis = rank - 3; axis >= 0; axis--) {
    const fitsAcross = shape[axis] === 1 || columns * shape[axis] <= MOST_FACETED_COLUMNS;
    const fitsDown = shape[axis] === 1 || rows * shape[axis] <= MOST_FACETED_ROWS;
    const prefersAcross = (rank - axis) % 2 === 1;
    if (fitsAcross && (prefersAcross || !fitsDown)) columns *= shape[axis];
    else if (fitsDown) [placements[axis], rows] = ['rows', rows * shape[axis]];
    else placements[axis] = 'slider';
  }
  return { placements, positions: shape.map(() => 0) };
}

/** The rows or the columns of an arrangement. Distances along it count in cells, and include the gaps between facets. */
export class Track {
  readonly axes: readonly number[];
  readonly lengths: Shape;
  readonly count: number;
  /** For each of its axes, the distance from one position to the next. */
  readonly pitches: readonly number[];
  readonly extent: number;

  constructor(shape: Shape, { placements }: Arrangement, placement: 'rows' | 'columns') {
    this.axes = shape.flatMap((_, axis) => (placements[axis] === placement ? [axis] : []));
    this.lengths = this.axes.map((axis) => shape[axis]);
    this.count = sizeOf(this.lengths);
    const pitches = this.lengths.map(() => 1);
    let extent = 1;
    for (let level = pitches.length - 1; level >= 0; level--) {
      const depth = pitches.length - 1 - level;
      pitches[level] = depth === 0 ? 1 : extent + Math.max(0.42 * depth, extent * 0.04);
      extent += pitches[level] * (this.lengths[level] - 1);
    }
    this.pitches = pitches;
    this.extent = this.count === 0 ? 0 : extent;
  }

  distanceOf(index: number): number {
    if (this.axes.length < 2) return index;
    return unravel(index, this.lengths).reduce(
      (distance, position, level) => distance + position * this.pitches[level],
      0,
    );
  }

  /** The row or column at a distance. In a gap or beyond an end, the nearest one before it. */
  indexAt(distance: number): number {
    let [index, remaining] = [0, distance];
    for (const [level, length] of this.lengths.entries()) {
      const position = Math.max(0, Math.min(length - 1, Math.floor(remaining / this.pitches[level])));
      index = index * length + position;
      remaining -= position * this.pitches[level];
    }
    return index;
  }

  indexOf(cell: Cell): number {
    return this.axes.reduce((index, axis, level) => index * this.lengths[level] + cell[axis], 0);
  }
}

export class Grid {
  readonly rows: Track;
  readonly columns: Track;

  constructor(
    readonly shape: Shape,
    readonly arrangement: Arrangement,
  ) {
    this.rows = new Track(shape, arrangement, 'rows');
    this.columns = new Track(shape, arrangement, 'columns');
  }

  cellAt(row: number, column: number): Cell {
    const cell = [...this.arrangement.positions];
    for (const [track, index] of [
      [this.rows, row],
      [this.columns, column],
    ] as const) {
      for (const [level, position] of unravel(index, track.lengths).entries()) cell[track.axes[level]] = position;
    }
    return cell;
  }

  /** Whether the sliders are on the cell. */
  shows(cell: Cell): boolean {
    const { placements, positions } = this.arrangement;
    return placements.every((placement, axis) => placement !== 'slider' || positions[axis] === cell[axis]);
  }
}
