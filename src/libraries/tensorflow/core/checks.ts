// Looking at values in order to check them. None of it is recorded.
import { compact, isFloat, quietly, readElement, readNumbers, type Tensor } from '../../../engine';
import { apply, cast } from '../../../ops/basics';
import { holdsAnywhere } from '../../../ops/reductions';
import { select } from '../../../ops/views';
import { unsupportedError } from '../../../python/core/errors';

/** The first or last cell in row-major order where the mask is True. */
export function findCell(makeMask: () => Tensor, which: 'first' | 'last' = 'first'): number[] | undefined {
  return quietly(() => {
    const cells = compact({ mask: makeMask() });
    const [count] = cells.shape;
    return count === 0 ? undefined : readNumbers(select(cells, 0, which === 'first' ? 0 : count - 1));
  });
}

/** True for positions that an axis of this length lacks. Negative ones do not count from the end. */
export function isOutside(positions: Tensor, length: number | Tensor): Tensor {
  const wide = cast(positions, 'int64');
  return apply('or', apply('less', wide, 0), apply('greaterEqual', wide, length));
}

/** `[1,0]`, as a kernel names a cell. A scalar's is left out. */
export function cellText(cell: readonly number[]): string {
  return cell.length > 0 ? `[${cell.join(',')}]` : '';
}

/** The first position that an axis of this length lacks, and the text `[1,0] = 7` that points to it. */
export function findOutside(positions: Tensor, length: number): { index: number; text: string } | undefined {
  const cell = findCell(() => isOutside(positions, length));
  if (!cell) return undefined;
  const index = readElement(positions, cell);
  return { index: Number(index), text: `${cellText(cell)} = ${index}` };
}

export function startsWith(shape: readonly number[], prefix: readonly number[]): boolean {
  return prefix.every((length, axis) => length === shape[axis]);
}

export const isAxisOf = (axis: number, rank: number): boolean => axis >= -rank && axis < rank;
export const fromEnd = (axis: number, rank: number): number => (axis < 0 ? axis + rank : axis);

export const holdsNaN = (tensor: Tensor): boolean =>
  isFloat(tensor.dtype) && holdsAnywhere(() => apply('isnan', tensor));

/** For a kernel that compares cells as if none were NaN. */
export function refuseNaN(activity: string, ...tensors: Tensor[]): void {
  if (tensors.some(holdsNaN))
    throw unsupportedError(`${activity} a tensor that holds NaN`, "TensorFlow's result is then arbitrary");
}
