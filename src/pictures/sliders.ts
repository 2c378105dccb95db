// The sliders of one axis stand together in all of a scene's pictures, so that the slices in sight belong to one another.
import type { Picture } from './picture';

type Axes = Pick<Picture, 'axes' | 'grid'>;

/** Where some of a scene's axes are to stand. */
export type Stops = ReadonlyMap<string, number>;

/** A slice keeps the identity of its axis, but counts its positions afresh. */
const keyOf = ({ axes, grid }: Axes, axis: number): string => `${axes[axis].identity} of ${grid[axis]}`;

export function stopsAt(picture: Axes, positions: Iterable<readonly [axis: number, position: number]>): Stops {
  return new Map(Array.from(positions, ([axis, position]) => [keyOf(picture, axis), position]));
}

/** The picture's other axes stay at `positions`. */
export function moveTo(picture: Axes, stops: Stops, positions: readonly number[]): number[] {
  return positions.map((position, axis) => stops.get(keyOf(picture, axis)) ?? position);
}
