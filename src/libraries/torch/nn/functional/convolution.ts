// Convolution as one matrix product, between the kernels and the windows of the input.

import { isContiguous, type Shape, sameShape, sizeOf, step, type Tensor } from '../../../../engine';
import { apply } from '../../../../ops/basics';
import { alongAxis } from '../../../../ops/coordinates';
import { matrixProduct } from '../../../../ops/products';
import { reshape, squeeze, swapAxes, unsqueeze } from '../../../../ops/views';
import type { NativeFunction } from '../../../../python/core/define';
import { runtimeError, unsupportedError } from '../../../../python/core/errors';
import { optional, param, withDefault } from '../../../../python/core/params';
import { compilerTypeName, scalarTypeName } from '../../core/dtypes';
import { checkKernel, inWorkingPrecision } from '../../core/elementwise';
import { dims, int, tensor } from '../../core/params';
import { sizeText } from '../../core/wording';
import { functional, laidOutLike, laidOutLikeSequence } from './define';
import {
  overlapAdded,
  placesAlong,
  reachOf,
  type Slide,
  slidesOf,
  slidingWindows,
  swapPlacesAndCells,
} from './windows';

interface Convolving {
  readonly input: Tensor;
  readonly weight: Tensor;
  readonly bias: Tensor | undefined;
  readonly stride: Shape;
  readonly padding: Shape | string;
  readonly dilation: Shape;
  readonly groups: number;
  /** Only a transposed convolution has it. */
  readonly output_padding?: Shape;
}

function slidesFor(count: number, { weight, stride, padding, dilation, output_padding = [0] }: Convolving): Slide[] {
  if (weight.rank < 3) throw runtimeError('weight should have at least three dimensions');
  const widths = typeof padding === 'string' ? [0] : padding;
  for (const [name, given] of Object.entries({ stride, padding: widths, dilation, output_padding })) {
    const all = given.length === 1 ? Array.from({ length: count }, () => given[0]) : given;
    if (all.length !== weight.rank - 2)
      throw runtimeError(
        `expected ${name} to be a single integer value or a list of ${weight.rank - 2} values to match the convolution dimensions, but got ${name}=${sizeText(all)}`,
      );
  }
  if (weight.shape.slice(2).includes(0)) throw unsupportedError('A convolution with an empty kernel');
  if (widths.some((width) => width < 0)) throw runtimeError('negative padding is not supported');
  if (stride.some((each) => each <= 0)) throw runtimeError('non-positive stride is not supported');
  if (dilation.some((each) => each <= 0)) throw runtimeError('dilation should be greater than zero');
  const slides = slidesOf(count, weight.shape.slice(2), stride, widths, dilation);
  if (typeof padding !== 'string' || padding === 'valid') return slides;
  if (padding !== 'same') throw runtimeError(`Invalid padding string: '${padding}'`);
  if (stride.some((each) => each !== 1)) throw runtimeError("padding='same' is not supported for strided convolutions");
  return slides.map((slide) => {
    const half = (reachOf(slide) - 1) / 2;
    return { ...slide, before: Math.floor(half), after: Math.ceil(half) };
  });
}

function checkOperands(images: Tensor, { weight, bias, groups, output_padding }: Convolving): void {
  const size = sizeText(weight.shape);
  if (groups <= 0) throw runtimeError('non-positive groups is not supported');
  if (weight.shape[0] % groups !== 0)
    throw runtimeError(
      `Given groups=${groups}, expected weight to be divisible by ${groups} at dimension 0, but got weight of size [${size}] instead`,
    );
  const sides = [weight.shape[1] * groups, weight.shape[0]];
  const [inward, outward] = output_padding ? sides.toReversed() : sides;
  if (images.shape[1] !== inward)
    throw runtimeError(
      `Given ${output_padding ? 'transposed=1' : `groups=${groups}`}, weight of size ${size}, expected input${sizeText(images.shape)} to have ${inward} channels, but got ${images.shape[1]} channels instead`,
    );
  if (bias && !sameShape(bias.shape, [outward]))
    throw runtimeError(
      `Given ${output_padding ? 'transposed=1, ' : ''}weight of size ${size}, expected bias to be 1-dimensional with ${outward} elements, but got bias of size ${sizeText(bias.shape)} instead`,
    );
  if (bias && bias.dtype !== images.dtype)
    throw runtimeError(
      `Input type (${compilerTypeName(images.dtype)}) and bias type (${compilerTypeName(bias.dtype)}) should be the same`,
    );
  if (weight.dtype !== images.dtype)
    throw runtimeError(
      `expected scalar type ${scalarTypeName(images.dtype)} but found ${scalarTypeName(weight.dtype)}`,
    );
  checkKernel(images.dtype, { kernel: 'slow_conv2d_cpu', lacks: ['bool'] });
}

const byGroup = (kernels: Tensor, groups: number): Tensor =>
  reshape(kernels, [groups, kernels.shape[0] / groups, sizeOf(kernels.shape.slice(1))]);

function gathered(images: Tensor, kernels: Tensor, slides: readonly Slide[], groups: number): Tensor {
  const [batch, , ...lengths] = images.shape;
  const places = slides.map((slide, axis) => placesAlong(lengths[axis], slide));
  if (places.some((count) => count < 1)) {
    const padded = slides.map(({ before, after }, axis) => before + lengths[axis] + after);
    throw runtimeError(
      `Calculated padded input size per channel: (${padded.join(' x ')}). Kernel size: (${slides.map(reachOf).join(' x ')}). Kernel size can't be greater than actual input size`,
    );
  }
  const rows = byGroup(kernels, groups);
  const windows = swapPlacesAndCells(slidingWindows(images, slides), slides.length);
  const columns = step('a column for each window', () =>
    reshape(windows, [batch, groups, rows.shape[2], sizeOf(places)]),
  );
  return step('kernels @ columns', () => reshape(matrixProduct(rows, columns), [batch, kernels.shape[0], ...places]));
}

function spread(images: Tensor, kernels: Tensor, slides: readonly Slide[], groups: number, extra: Shape): Tensor {
  const [batch, channels, ...places] = images.shape;
  const lengths = slides.map((slide, axis) => {
    const added = extra[axis] ?? extra[0];
    if (added < 0 || added >= Math.max(slide.stride, slide.dilation))
      throw runtimeError('output padding must be smaller than either stride or dilation');
    return (places[axis] - 1) * slide.stride + reachOf(slide) - 2 * slide.before + added;
  });
  if (lengths.some((length) => length < 1))
    throw runtimeError(
      `Given input size per channel: (${places.join(' x ')}). Calculated output size per channel: (${lengths.join(' x ')}). Output size is too small`,
    );
  const windows = step('a window for each cell', () => {
    const cells = reshape(images, [batch, groups, channels / groups, sizeOf(places)]);
    const columns = matrixProduct(swapAxes(byGroup(kernels, groups), 1, 2), cells);
    return reshape(columns, [batch, kernels.shape[1] * groups, ...kernels.shape.slice(2), ...places]);
  });
  return step('add up the windows', () => overlapAdded(swapPlacesAndCells(windows, slides.length), slides, lengths));
}

function convolved(name: string, count: number, args: Convolving): Tensor {
  const { input, weight, bias, groups, output_padding } = args;
  const isBatched = input.rank === count + 2;
  if (!isBatched && input.rank !== count + 1)
    throw runtimeError(
      `Expected ${count + 1}D (unbatched) or ${count + 2}D (batched) input to ${name}, but got input of size: ${sizeText(input.shape)}`,
    );
  const [images, slides] = [isBatched ? input : unsqueeze(input, [0]), slidesFor(count, args)];
  checkOperands(images, args);
  const sums = inWorkingPrecision(bias ? [images, weight, bias] : [images, weight], (cells, kernels, offsets) => {
    const products = output_padding
      ? spread(cells, kernels, slides, groups, output_padding)
      : gathered(cells, kernels, slides, groups);
    return offsets
      ? step('add the bias', () => apply('add', products, alongAxis(offsets, 1, products.rank)))
      : products;
  });
  const result =
    count === 1 && isContiguous(images) ? laidOutLikeSequence(sums, images) : laidOutLike(sums, images, weight);
  return isBatched ? result : squeeze(result, [0]);
}

const [ones, zeros, groups] = [withDefault(dims, 1), withDefault(dims, 0), withDefault(int, 1)];
const padding = withDefault(
  param((value, context) => (typeof value === 'string' ? value : dims.convert(value, context))),
  0,
);
const operands = { input: tensor, weight: tensor, bias: optional(tensor), stride: ones };

const recordFor = (name: string, count: number) => ({
  gradFn: ({ input }: Convolving) => (input.rank === count + 2 ? 'ConvolutionBackward0' : 'SqueezeBackward1'),
  saves: ({ input, weight }: Convolving) => [input, weight],
  run: (args: Convolving) => convolved(name, count, args),
});

export const CONVOLUTIONS: readonly NativeFunction[] = [1, 2, 3].map((count) =>
  functional(`conv${count}d`, {
    doc: 'Slides each kernel over the input, and sums the products in each window over all channels.',
    params: { ...operands, padding, dilation: ones, groups },
    ...recordFor(`conv${count}d`, count),
  }),
);

export const TRANSPOSED_CONVOLUTIONS: readonly NativeFunction[] = [1, 2, 3].map((count) =>
  functional(`conv_transpose${count}d`, {
    doc: 'Spreads each cell over a window, weighted by the kernels, and adds up the windows.',
    params: { ...operands, padding: zeros, output_padding: zeros, groups, dilation: ones },
    ...recordFor(`conv_transpose${count}d`, count),
  }),
);
