// The part of `tf.image` that cuts, pads and rearranges. The last three axes are height, width and channels.
import { copy, type DType, integerRange, isFloat, type Tensor } from '../../../engine';
import { apply, cast } from '../../../ops/basics';
import { padWithValue } from '../../../ops/pad';
import { flip, moveAxis, permute, reshape, swapAxes } from '../../../ops/views';
import { sliceWindow } from '../../../ops/windows';
import type { NativeFunction } from '../../../python/core/define';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { int, param, unsupportedUnless, withDefault } from '../../../python/core/params';
import { convert } from '../core/conversion';
import { define, defineUnnamed, dtypeLike, name, tensorLike } from '../core/define';
import { tupleShape } from '../core/errors';
import { Op } from '../core/op';
import { framed, padding, perAxis } from '../nn/windows';
import { resize } from './resizing';
import { nonMaxSuppression } from './suppression';

function checkImage(tensor: Tensor): Tensor {
  if (tensor.rank === 3 || tensor.rank === 4) return tensor;
  throw valueError(`'image' (shape ${tupleShape(tensor.shape)}) must have either 3 or 4 dimensions.`);
}

const image = param((value) => checkImage(convert(value)));

const box = { image, offset_height: int, offset_width: int, target_height: int, target_width: int };

function demand(holds: boolean, message: string): void {
  if (!holds) throw valueError(message);
}

/** A value for each axis: these two for the height and the width. */
const placed = <Item>({ shape, rank }: Tensor, pair: readonly Item[], other: (length: number) => Item): Item[] =>
  shape.map((length, axis) => pair[axis - rank + 3] ?? other(length));

const mirror = (direction: string, fromEnd: number): NativeFunction =>
  defineUnnamed(`image.flip_${direction}`, {
    doc: 'A mirrored copy of each image.',
    params: { image: tensorLike },
    run({ image: images }) {
      demand(images.rank >= 3, `'image' (shape ${tupleShape(images.shape)}) must be at least three-dimensional.`);
      return copy({ source: flip(checkImage(images), [images.rank - fromEnd]) });
    },
  });

function rescaled(images: Tensor, dtype: DType): Tensor {
  const highest = (integer: DType): number => Number(integerRange(integer).highest);
  if (images.dtype === dtype || (isFloat(images.dtype) && isFloat(dtype))) return copy({ source: images, dtype });
  if (isFloat(dtype) && images.dtype !== 'bool')
    return apply('multiply', cast(images, dtype), 1 / highest(images.dtype));
  if (isFloat(images.dtype) && dtype !== 'bool') return cast(apply('multiply', images, highest(dtype) + 0.5), dtype);
  throw unsupportedError(`Converting an image from ${images.dtype} to ${dtype}`);
}

function blocks(
  path: string,
  doc: string,
  kind: string,
  arrange: (op: Op, input: Tensor, side: number) => Tensor,
): NativeFunction {
  return define(path, {
    doc,
    params: { input: tensorLike, block_size: int, data_format: unsupportedUnless('NHWC') },
    run({ input, block_size: side }) {
      const op = new Op(kind, [input]);
      if (input.rank !== 4) throw op.invalid(`Input rank should be: 4 instead of: ${input.rank}`);
      if (side < 2) throw unsupportedError('A block size below 2');
      return arrange(op, input, side);
    },
  });
}

const SWAP_INNER = [0, 1, 3, 2, 4, 5];

export const images = [
  resize,
  nonMaxSuppression,
  define('image.rot90', {
    doc: 'A copy of each image, turned anticlockwise by k quarters.',
    params: { image, k: withDefault(int, 1) },
    run({ image: given, k }) {
      const [height, width] = [given.rank - 3, given.rank - 2];
      const mirrored = flip(given, [[], [width], [height, width], [height]][k & 3]);
      return copy({ source: k & 1 ? swapAxes(mirrored, height, width) : mirrored });
    },
  }),
  mirror('left_right', 2),
  mirror('up_down', 3),
  define('image.convert_image_dtype', {
    doc: "Casts, and scales between an integer's whole range and floats from 0 to 1.",
    params: { image: tensorLike, dtype: dtypeLike, saturate: unsupportedUnless(false) },
    run: ({ image: given, dtype }) => rescaled(given, dtype),
  }),
  defineUnnamed('image.crop_to_bounding_box', {
    doc: 'The part of each image inside a box.',
    params: box,
    run({ image: given, offset_height: top, offset_width: left, target_height: height, target_width: width }) {
      const [rows, columns] = given.shape.slice(-3);
      demand(left >= 0, 'offset_width must be >= 0.');
      demand(top >= 0, 'offset_height must be >= 0.');
      demand(width > 0, 'target_width must be > 0.');
      demand(height > 0, 'target_height must be > 0.');
      demand(columns >= width + left, 'width must be >= target + offset.');
      demand(rows >= height + top, 'height must be >= target + offset.');
      return sliceWindow(
        given,
        placed(given, [top, left], () => 0),
        placed(given, [height, width], (length) => length),
      );
    },
  }),
  defineUnnamed('image.pad_to_bounding_box', {
    doc: 'Puts each image at an offset in a larger one of zeros.',
    params: box,
    run({ image: given, offset_height: top, offset_width: left, target_height: height, target_width: width }) {
      const [rows, columns] = given.shape.slice(-3);
      const [bottom, right] = [height - top - rows, width - left - columns];
      demand(top >= 0, 'offset_height must be >= 0');
      demand(left >= 0, 'offset_width must be >= 0');
      demand(right >= 0, 'width must be <= target - offset');
      demand(bottom >= 0, 'height must be <= target - offset');
      return padWithValue(
        given,
        placed<readonly [number, number]>(
          given,
          [
            [top, bottom],
            [left, right],
          ],
          () => [0, 0],
        ),
      );
    },
  }),
  define('image.extract_patches', {
    doc: 'For each position of a window, its pixels along the last axis.',
    params: { images: tensorLike, sizes: perAxis(2), strides: perAxis(2), rates: perAxis(2), padding, name },
    run(args) {
      const frames = framed(args.images, { ...args, dilations: args.rates }, 0);
      return reshape(moveAxis(frames, 3, 5), [...frames.shape.slice(0, 3), -1]);
    },
  }),
  blocks(
    'nn.space_to_depth',
    'Moves each square block of pixels into the channels.',
    'SpaceToDepth',
    (op, input, side) => {
      const [count, height, width, depth] = input.shape;
      if (height % side !== 0 || width % side !== 0)
        throw op.invalid(`Image width ${width} and height ${height} should be divisible by block_size: ${side}`);
      const grid = permute(reshape(input, [count, height / side, side, width / side, side, depth]), SWAP_INNER);
      return reshape(grid, [count, height / side, width / side, side * side * depth]);
    },
  ),
  blocks(
    'nn.depth_to_space',
    'Spreads the channels of each pixel over a square block.',
    'DepthToSpace',
    (op, input, side) => {
      const [count, height, width, depth] = input.shape;
      const channels = depth / side ** 2;
      if (!Number.isInteger(channels))
        throw op.invalid(`Input depth dimension ${depth} should be divisible by: ${side ** 2}`);
      const grid = permute(reshape(input, [count, height, width, side, side, channels]), SWAP_INNER);
      return reshape(grid, [count, height * side, width * side, channels]);
    },
  ),
];
