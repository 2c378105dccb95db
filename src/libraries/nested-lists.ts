import { type Element, isRecording, originAt, readAll, sizeOf, type Tensor, unravel } from '../engine';
import { PyList } from '../python/containers/sequences';
import { checkItemCount } from '../python/core/limits';
import { tick } from '../python/core/machine';
import { type PyNumber, withOrigin } from '../python/core/number';
import type { Value } from '../python/core/value';

/** What `tolist` gives: nested lists, or the bare number at rank 0. Each number remembers its cell. */
export function nestedLists(tensor: Tensor, toNumber: (element: Element) => PyNumber): Value {
  const { shape, rank } = tensor;
  // An empty axis still leaves a list for each position of the axes before it.
  checkItemCount(sizeOf(shape.map((length) => Math.max(length, 1))));
  const elements = readAll(tensor);
  const isTraced = isRecording();
  let position = 0;
  const part = (axis: number): Value => {
    if (axis < rank) {
      tick();
      return new PyList(Array.from({ length: shape[axis] }, () => part(axis + 1)));
    }
    const origin = isTraced ? originAt(tensor, unravel(position, shape)) : undefined;
    return withOrigin(toNumber(elements[position++]), origin);
  };
  return part(0);
}
