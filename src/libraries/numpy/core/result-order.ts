// How NumPy lays out a new array in memory. `strides` and `flags` show it, and later reshapes depend on it.
import { type AxisOrder, allAxes, isContiguous, isRowMajor, type Layout, memoryOrder, orderOf } from '../../../engine';

export type Order = 'C' | 'F' | 'A' | 'K';

/** What order 'A' means for this layout. */
export function anyOrder(layout: Layout): 'C' | 'F' {
  return isContiguous(layout, 'F') && !isContiguous(layout, 'C') ? 'F' : 'C';
}

/** For a copy of one array, or a new array like it. */
export function orderLike(layout: Layout, order: Order = 'K'): AxisOrder {
  const rank = layout.shape.length;
  if (order === 'C' || order === 'F') return orderOf(order, rank);
  const isDense = isContiguous(layout, 'C') || isContiguous(layout, 'F');
  return order === 'A' || isDense ? orderOf(anyOrder(layout), rank) : memoryOrder(layout);
}

/**
 * The order in which NumPy's iterator walks operands that broadcast to this rank, and so the order of what it allocates.
 * An axis goes inside another only if every operand that moves along both agrees; otherwise row-major order stands.
 */
export function iterationOrder(layouts: readonly Layout[], rank: number): AxisOrder {
  const strideOn = ({ shape, strides }: Layout, axis: number): number => {
    const own = axis - (rank - shape.length);
    return own < 0 || shape[own] === 1 ? 0 : Math.abs(strides[own]);
  };
  const innermostFirst = allAxes(rank).reverse();
  for (let next = 1; next < rank; next++) {
    const axis = innermostFirst[next];
    let place = next;
    for (let earlier = next - 1; earlier >= 0; earlier--) {
      const other = innermostFirst[earlier];
      const voters = layouts.filter((layout) => strideOn(layout, axis) !== 0 && strideOn(layout, other) !== 0);
      if (voters.length === 0) continue;
      if (voters.some((layout) => strideOn(layout, other) <= strideOn(layout, axis))) break;
      place = earlier;
    }
    innermostFirst.splice(place, 0, ...innermostFirst.splice(next, 1));
  }
  return innermostFirst.reverse();
}

/** The same under an `order` argument, where 'A' is column-major only if every operand is. */
export function walkOrder(layouts: readonly Layout[], rank: number, order: Order): AxisOrder {
  if (order === 'K') return iterationOrder(layouts, rank);
  if (order !== 'A') return orderOf(order, rank);
  return orderOf(layouts.every((layout) => isContiguous(layout, 'F')) ? 'F' : 'C', rank);
}

/** For the result of an element-wise function. */
export function elementwiseOrder(layouts: readonly Layout[], order: Order = 'K'): AxisOrder | undefined {
  if (order === 'C' || (order === 'K' && layouts.every(isRowMajor))) return undefined;
  const rank = layouts.reduce((highest, { shape }) => Math.max(highest, shape.length), 0);
  return rank < 2 ? undefined : walkOrder(layouts, rank, order);
}
