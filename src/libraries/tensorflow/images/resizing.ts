// `tf.image.resize`, which samples at the centres of pixels.

import { type Shape, sameShape, step, type Tensor } from '../../../engine';
import { apply, cast, positions } from '../../../ops/basics';
import { alongAxis, confine } from '../../../ops/coordinates';
import { take } from '../../../ops/take';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { param, string, unsupportedUnless, withDefault } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { isTensor } from '../core/conversion';
import { define, tensorLike } from '../core/define';
import { toShape } from '../creation/constants';

/** Where the centre of each new pixel lies, in old pixels from the edge. */
const centres = (from: number, to: number): Tensor =>
  step('centres', () => apply('multiply', apply('add', cast(positions(to), 'float32'), 0.5), from / to));

function pixelsAt(images: Tensor, places: Tensor, axis: number): Tensor {
  return take(images, confine(cast(places, 'int64'), images.shape[axis], 'clip'), axis);
}

function nearest(images: Tensor, axis: number, length: number): Tensor {
  return pixelsAt(images, centres(images.shape[axis], length), axis);
}

function bilinear(images: Tensor, axis: number, length: number): Tensor {
  const places = apply('subtract', centres(images.shape[axis], length), 0.5);
  const floors = apply('floor', places);
  const [before, after] = [floors, apply('ceil', places)].map((each) => pixelsAt(cast(images, 'float32'), each, axis));
  const shares = alongAxis(apply('subtract', places, floors), axis, images.rank);
  return step('blend', () => apply('add', before, apply('multiply', apply('subtract', after, before), shares)));
}

function toImageSize(value: Value): Shape {
  if (isTensor(value) && value.dtype !== 'int32') throw valueError("'size' must be a 1-D int32 Tensor");
  return toShape(value);
}

export const resize = define('image.resize', {
  doc: 'Images of another height and width. "nearest" keeps the dtype, and "bilinear" gives float32.',
  params: {
    images: tensorLike,
    size: param(toImageSize),
    method: withDefault(string, 'bilinear'),
    preserve_aspect_ratio: unsupportedUnless(false),
    antialias: unsupportedUnless(false),
  },
  run({ images, size, method }) {
    if (images.rank !== 3 && images.rank !== 4) throw valueError("'images' must have either 3 or 4 dimensions.");
    if (size.length !== 2) throw valueError("'size' must be a 1-D Tensor of 2 elements: new_height, new_width");
    if (method !== 'nearest' && method !== 'bilinear') throw unsupportedError(`Resizing by the method '${method}'`);
    if (size.includes(0) || images.size === 0) throw unsupportedError('Resizing to or from an empty image');
    if (sameShape(size, images.shape.slice(-3, -1))) return method === 'nearest' ? images : cast(images, 'float32');
    const along = method === 'nearest' ? nearest : bilinear;
    const widened = step('columns', () => along(images, images.rank - 2, size[1]));
    return step('rows', () => along(widened, images.rank - 3, size[0]));
  },
});
