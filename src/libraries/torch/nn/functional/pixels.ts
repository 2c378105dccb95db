// Shuffling channels, among themselves or with pixels.
import { allAxes, type Tensor } from '../../../../engine';
import { permute, reshape, reshapeCopy, swapAxes } from '../../../../ops/views';
import { runtimeError } from '../../../../python/core/errors';
import { int, tensor } from '../../core/params';
import { functional, laidOutLike } from './define';

/** Splits the last three axes as `split` says, reorders the five parts, and merges them into `merged`. */
function regrouped(input: Tensor, split: number[], order: number[], merged: number[]): Tensor {
  const leading = input.shape.slice(0, -3);
  const axes = [...allAxes(leading.length), ...order.map((axis) => axis + leading.length)];
  return laidOutLike(
    reshapeCopy(permute(reshape(input, [...leading, ...split]), axes), [...leading, ...merged]),
    input,
  );
}

function imageSizes(name: string, { rank, shape }: Tensor, noun: string, factor: number): readonly number[] {
  if (rank < 3)
    throw runtimeError(`${name} expects input to have at least 3 dimensions, but got input with ${rank} dimension(s)`);
  if (factor <= 0) throw runtimeError(`${name} expects a positive ${noun}, but got ${factor}`);
  return shape.slice(-3);
}

export const pixelShuffle = functional('pixel_shuffle', {
  doc: 'Moves channels into space: each group of r * r channels becomes an r by r block.',
  params: { input: tensor, upscale_factor: int },
  gradFn: 'PixelShuffleBackward0',
  run({ input, upscale_factor: factor }) {
    const [channels, height, width] = imageSizes('pixel_shuffle', input, 'upscale_factor', factor);
    const kept = channels / factor ** 2;
    if (!Number.isInteger(kept))
      throw runtimeError(
        `pixel_shuffle expects its input's 'channel' dimension to be divisible by the square of upscale_factor, but input.size(-3)=${channels} is not divisible by ${factor ** 2}`,
      );
    return regrouped(
      input,
      [kept, factor, factor, height, width],
      [0, 3, 1, 4, 2],
      [kept, height * factor, width * factor],
    );
  },
});

export const pixelUnshuffle = functional('pixel_unshuffle', {
  doc: 'Moves space into channels: each r by r block becomes r * r channels.',
  params: { input: tensor, downscale_factor: int },
  gradFn: 'PixelUnshuffleBackward0',
  run({ input, downscale_factor: factor }) {
    const [channels, ...lengths] = imageSizes('pixel_unshuffle', input, 'downscale_factor', factor);
    const [rows, columns] = lengths.map((length, axis) => {
      if (length % factor === 0) return length / factor;
      throw runtimeError(
        `pixel_unshuffle expects ${axis ? 'width' : 'height'} to be divisible by downscale_factor, but input.size(${axis - 2})=${length} is not divisible by ${factor}`,
      );
    });
    return regrouped(
      input,
      [channels, rows, factor, columns, factor],
      [0, 2, 4, 1, 3],
      [channels * factor ** 2, rows, columns],
    );
  },
});

export const channelShuffle = functional('channel_shuffle', {
  doc: 'Cuts the channels into groups, and deals them out again with one from each group in turn.',
  params: { input: tensor, groups: int },
  gradFn: 'ChannelShuffleBackward0',
  run({ input, groups }) {
    const [count, channels, ...rest] = input.shape;
    if (input.rank < 3)
      throw runtimeError(
        `channel_shuffle expects input with > 2 dims, but got input with sizes [${input.shape.join(', ')}]`,
      );
    if (groups <= 0)
      throw runtimeError(`Number of groups to divide channels in must be positive. Value of groups:${groups}`);
    if (channels % groups !== 0)
      throw runtimeError(
        `Number of channels must be divisible by groups. Got ${channels} channels and ${groups} groups.`,
      );
    const grouped = reshape(input, [count, groups, channels / groups, ...rest]);
    return laidOutLike(reshapeCopy(swapAxes(grouped, 1, 2), input.shape), input);
  },
});
