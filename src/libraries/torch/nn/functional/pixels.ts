// Trading channels for resolution.
import { allAxes, type Tensor } from '../../../../engine';
import { permute, reshape, reshapeCopy } from '../../../../ops/views';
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
