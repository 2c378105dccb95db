// What is painted, and how each of its buckets is set back from the others.
import type { Cell } from '../../engine/layout/layout';
import type { Picture, Tile } from '../../pictures/picture';
import type { Frame, Viewport } from '../../pictures/viewport';
import type { Palette } from '../theme/tokens';

export const GHOST_OPACITY = 0.36;
export const UNUSED_OPACITY = 0.14;

export interface Painting {
  readonly picture: Picture;
  readonly frame: Frame;
  readonly viewport: Viewport;
  readonly tile: Tile;
  readonly palette: Palette;
}

/** The share of a bucket that the mask does away with. */
export function struckShare({ picture: { mask }, tile: { masked } }: Painting, bucket: number): number {
  if (!mask || !masked) return 0;
  return mask.meaning === 'keeps' || mask.meaning === 'chooses' ? 1 - masked[bucket] : masked[bucket];
}

export function isUnused({ picture, tile }: Painting, bucket: number): boolean {
  return picture.usage !== 'writes' && picture.usage !== 'rows' && !picture.mask && tile.uses?.[bucket] === 0;
}

/** Whether a mask leaves it out, or no gradient reaches it. */
export function isStruck(painting: Painting, bucket: number): boolean {
  return struckShare(painting, bucket) >= 0.5 || (painting.picture.usage === 'gradient' && isUnused(painting, bucket));
}

export function firstCellOf({ frame, tile: { rows, columns } }: Painting, bucket: number): Cell {
  return frame.grid.cellAt(
    rows.start + Math.floor(bucket / columns.count) * rows.step,
    columns.start + (bucket % columns.count) * columns.step,
  );
}
