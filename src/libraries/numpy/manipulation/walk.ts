// The path that `np.nditer` takes through arrays that broadcast together.

import { allAxes, broadcastShapes, type Cell, type Shape, sizeOf, type Tensor, unravel } from '../../../engine';
import { broadcastTo, flip, permute, tryReshape } from '../../../ops/views';
import { type Order, walkOrder } from '../core/result-order';

export interface Walk {
  /** What the operands broadcast to. */
  readonly shape: Shape;
  /** The operands, turned and mirrored so that row-major order is the order of the walk. */
  readonly views: readonly Tensor[];
  /** The cell of `shape` that this step of the walk reaches. */
  cellAt(position: number): Cell;
}

export function planWalk(operands: readonly Tensor[], order: Order): Walk {
  const shape = broadcastShapes(operands.map((operand) => operand.shape));
  const stretched = operands.map((operand) => broadcastTo(operand, shape));
  // In memory order, an axis is walked backwards if that takes no operand down through memory.
  const backwards = allAxes(shape.length).filter((axis) => {
    const strides = stretched.map((operand) => operand.strides[axis]);
    return order === 'K' && strides.some((stride) => stride < 0) && strides.every((stride) => stride <= 0);
  });
  const axes = walkOrder(operands, shape.length, order);
  const views = stretched.map((operand) => permute(flip(operand, backwards), axes));
  const cellAt = (position: number): Cell => {
    const walked = unravel(position, views[0].shape);
    return shape.map((length, axis) => {
      const steps = walked[axes.indexOf(axis)];
      return backwards.includes(axis) ? length - 1 - steps : steps;
    });
  };
  return { shape, views, cellAt };
}

/** The views with as many of their last axes merged into one as all of them allow. */
export function longestRuns(views: readonly Tensor[]): Tensor[] {
  for (let outer = 0; ; outer++) {
    const { shape } = views[0];
    const merged = views.map((own) => tryReshape(own, [...shape.slice(0, outer), sizeOf(shape.slice(outer))]));
    if (merged.every((own) => own !== undefined)) return merged;
  }
}
