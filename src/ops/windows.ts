// The two ways in which ND4J and TensorFlow name a part of a tensor: by a corner and a size, and by coordinates.
import { compact, copy, type Layout, note, sliceAxis, type Tensor, view } from '../engine';
import { cast } from './basics';

/** A copy of `size[axis]` cells from `begin[axis]` on each axis. The window lies inside the tensor. */
export function sliceWindow(tensor: Tensor, begin: readonly number[], size: readonly number[]): Tensor {
  const cut = (layout: Layout, start: number, axis: number): Layout =>
    sliceAxis(layout, axis, { start, count: size[axis], step: 1 });
  const part = view(tensor, begin.reduce(cut, tensor));
  note({ kind: 'highlight', tensor, part, label: 'window' });
  note({
    kind: 'explanation',
    about: tensor,
    text: `The window begins at \`[${begin.join(', ')}]\` and has the size \`[${size.join(', ')}]\`.`,
  });
  return copy({ source: part });
}

/** int64, with a row for each cell that is not zero and a column for each axis. */
export function coordinatesOfTrue(mask: Tensor): Tensor {
  const coordinates = compact({ mask: cast(mask, 'bool') });
  note({ kind: 'coordinates', mask, coordinates });
  return coordinates;
}
