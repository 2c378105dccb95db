// Handing a new tensor to the program in the form that NumPy does.

import { type AxisOrder, assign, copy, denseLayout, sameShape, type Tensor } from '../../../engine';
import { unsupportedError } from '../../../python/core/errors';
import { derived, type NDArray, newArray } from './values';
import { spacedShape } from './wording';

/** Where NumPy's last step is a view of its own temporary array, the result has a `base` and does not own its data. */
export function viewOfNew(tensor: Tensor): NDArray {
  const owner = newArray(tensor);
  return derived(owner, owner.tensor);
}

/** A new tensor in this memory order, copied only if it has another. */
export function laidOut(tensor: Tensor, order: AxisOrder | undefined): Tensor {
  return sameShape(tensor.strides, denseLayout(tensor.shape, order).strides) ? tensor : copy({ source: tensor, order });
}

/** For the functions in which what NumPy does with an `out` of another shape follows from its inner steps. */
export function fillOutput(out: NDArray, result: Tensor): void {
  const target = out.writable('output array');
  if (!sameShape(target.shape, result.shape))
    throw unsupportedError(
      `An 'out' of shape ${spacedShape(target.shape)} for a result of ${spacedShape(result.shape)}`,
    );
  assign(target, result);
}
