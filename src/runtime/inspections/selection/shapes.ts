// Tells the diagonals and triangles of a matrix, without listing their cells.
import type { Shape } from '../../../engine/layout/layout';
import { countOf, type Selection } from '../../../pictures/selection';

/** `offset` is the column less the row, as the libraries count. */
export interface Diagonal {
  readonly offset: number;
  /** Whether it runs from the top right, and its offset is that of the mirrored matrix. */
  readonly isMirrored: boolean;
}

export interface Triangle {
  readonly side: 'lower' | 'upper';
  readonly offset: number;
}

/** The least and the greatest offset of any selected cell. */
function offsetsOf(pattern: Selection): readonly [lowest: number, highest: number] {
  return [
    Math.min(...pattern.map(([[, bottom], [left]]) => left - (bottom - 1))),
    Math.max(...pattern.map(([[top], [, right]]) => right - 1 - top)),
  ];
}

/** Whether the pattern, which lies between these diagonals, fills the band between them. */
function fillsBand(pattern: Selection, [rows, columns]: Shape, lowest: number, highest: number): boolean {
  let count = 0;
  for (let offset = lowest; offset <= highest; offset++)
    count += Math.min(rows + Math.min(offset, 0), columns - Math.max(offset, 0));
  return count === countOf(pattern);
}

export function diagonalOf(pattern: Selection, shape: Shape): Diagonal | undefined {
  const mirrored: Selection = pattern.map(([rows, [left, right]]) => [rows, [shape[1] - right, shape[1] - left]]);
  for (const each of [pattern, mirrored]) {
    const [offset, highest] = offsetsOf(each);
    if (offset === highest && fillsBand(each, shape, offset, offset)) return { offset, isMirrored: each === mirrored };
  }
  return undefined;
}

export function triangleOf(pattern: Selection, shape: Shape): Triangle | undefined {
  const [lowest, highest] = offsetsOf(pattern);
  const [isLower, isUpper] = [lowest === 1 - shape[0], highest === shape[1] - 1];
  if (isLower === isUpper || !fillsBand(pattern, shape, lowest, highest)) return undefined;
  return isLower ? { side: 'lower', offset: highest } : { side: 'upper', offset: lowest };
}
