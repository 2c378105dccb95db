// Short ways to reduce. Axes are in range and in increasing order.
import { allAxes, quietly, readElement, reduce, type Tensor, toElement } from '../engine';
import { currentSession } from '../engine/session';
import { cast } from './basics';

export function sumAlong(input: Tensor, axes: readonly number[]): Tensor {
  return reduce({ input, axes, operator: 'add', initial: toElement(input.dtype, 0) });
}

/** Whether any cell is not zero. It is for checking arguments, and so is not recorded. */
export function anyTrue(tensor: Tensor): boolean {
  const found = (): Tensor =>
    reduce({ input: cast(tensor, 'bool'), axes: allAxes(tensor.rank), operator: 'or', initial: 0 });
  return quietly(() => readElement(found()) !== 0);
}

export const countTrue = (mask: Tensor): number => currentSession().backend.countTrue(mask);

/** Like `anyTrue`, for a mask that is made only to be checked. */
export function holdsAnywhere(makeMask: () => Tensor): boolean {
  return quietly(() => anyTrue(makeMask()));
}
