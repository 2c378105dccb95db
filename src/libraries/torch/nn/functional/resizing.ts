// Changing the resolution of an image.

import { allAxes, copy, isFloat, isHalf, step, type Tensor } from '../../../../engine';
import { oneMinus } from '../../../../ops/arithmetic';
import { apply, vector } from '../../../../ops/basics';
import { alongAxis } from '../../../../ops/coordinates';
import { inFullPrecision } from '../../../../ops/softmax';
import { take } from '../../../../ops/take';
import { PySequence } from '../../../../python/containers/sequences';
import { toFloat, toSize } from '../../../../python/core/conversion';
import { runtimeError, unsupportedError, valueError } from '../../../../python/core/errors';
import { checkItemCount } from '../../../../python/core/limits';
import { anything, flag, optional, withDefault } from '../../../../python/core/params';
import { str } from '../../../../python/core/repr';
import type { Value } from '../../../../python/core/value';
import { string, tensor } from '../../core/params';
import { isChannelsLast } from '../../core/strides';
import { missingKernel, notImplementedError, sizeText } from '../../core/wording';
import { functional, laidOutLike } from './define';
import { adaptivelyPooled } from './pooling';

const LINEAR_MODES = ['linear', 'bilinear', 'trilinear'];
const NEAREST_MODES = ['nearest', 'nearest-exact'];

interface Resizing {
  readonly input: Tensor;
  readonly size: Value | undefined;
  readonly scale_factor: Value | undefined;
  readonly mode: string;
  readonly align_corners: boolean | undefined;
  readonly recompute_scale_factor: boolean | undefined;
  readonly antialias: boolean;
}

/** The new length of an axis, and how many old cells one new cell spans. */
type Stretch = { readonly size: number; readonly ratio: number };

function stretchesOf({ input, size, scale_factor, recompute_scale_factor }: Resizing): Stretch[] {
  const given = size ?? scale_factor;
  if (given === undefined) throw valueError('either size or scale_factor should be defined');
  if (size !== undefined && scale_factor !== undefined)
    throw valueError('only one of size or scale_factor should be defined');
  if (size !== undefined && recompute_scale_factor)
    throw valueError('recompute_scale_factor is not meaningful with an explicit size.');
  const lengths = input.shape.slice(2);
  const items = given instanceof PySequence ? given.items : lengths.map(() => given);
  if (items.length !== lengths.length) {
    const [noun, label, form] =
      size === undefined
        ? ['scale_factor', 'scale_factor of shape', 'scale_factor in (s1, s2, ...,sK)']
        : ['output', 'output size of', 'output size in (o1, o2, ...,oK)'];
    throw valueError(
      `Input and ${noun} must have the same number of spatial dimensions, but got input with spatial dimensions of ${sizeText(lengths)} and ${label} ${str(given)}. Please provide input tensor in (N, C, d1, d2, ...,dK) format and ${form} format.`,
    );
  }
  return lengths.map((length, axis) => {
    const wanted = size === undefined ? Math.floor(length * toFloat(items[axis])) : toSize(items[axis]);
    if (!(wanted >= 1) || length < 1) throw runtimeError('Input and output sizes should be greater than 0');
    checkItemCount(wanted);
    return {
      size: wanted,
      ratio: size === undefined && !recompute_scale_factor ? 1 / toFloat(items[axis]) : length / wanted,
    };
  });
}

function checkMode({ input: { rank, dtype, shape }, mode, align_corners, antialias }: Resizing): void {
  if (shape[1] === 0)
    throw runtimeError(`Non-empty ${rank}D data tensor expected but got a tensor with sizes ${sizeText(shape)}`);
  if (antialias && (rank !== 4 || !mode.startsWith('bi') || align_corners || !isFloat(dtype) || isHalf(dtype)))
    throw unsupportedError(
      'Antialiasing other than bilinear or bicubic, on full-precision images, with unaligned corners',
    );
  if (mode === 'lanczos' || (mode === 'bicubic' && !(rank === 4 && isFloat(dtype))))
    throw unsupportedError(`Interpolating with the mode '${mode}'`);
  const linearRank = mode === 'bicubic' ? 4 : LINEAR_MODES.indexOf(mode) + 3;
  const isLinear = linearRank >= 3;
  if (!isLinear && align_corners !== undefined)
    throw valueError(
      'align_corners option can only be set with the interpolating modes: linear | bilinear | bicubic | trilinear',
    );
  if (rank < 3 || rank > 5 || !(isLinear || mode === 'area' || NEAREST_MODES.includes(mode)))
    throw notImplementedError(
      `Input Error: Only 3D, 4D and 5D input Tensors supported (got ${rank}D) for the modes: nearest | linear | bilinear | bicubic | trilinear | lanczos | area | nearest-exact (got ${mode})`,
    );
  if (isLinear && rank !== linearRank)
    throw notImplementedError(`Got ${rank}D input, but ${mode} mode needs ${linearRank}D input`);
  if (isFloat(dtype) || (dtype === 'uint8' && NEAREST_MODES.includes(mode))) return;
  if (dtype === 'uint8') throw unsupportedError(`Interpolating uint8 with the mode '${mode}'`);
  const family = isLinear ? mode : 'nearest';
  throw missingKernel(
    rank === 3 ? `compute_indices_weights_${family}` : `upsample_${family}${rank - 2}d_channels_last`,
    dtype,
  );
}

/** The kernel for small images passes over the scale factor when it keeps a length or doubles it. */
function withShortcuts({ input, mode }: Resizing, stretches: readonly Stretch[]): readonly Stretch[] {
  const isSmall = input.rank === 4 && stretches[0].size + stretches[1].size <= 128;
  if (mode !== 'nearest' || !(isSmall || (isChannelsLast(input) && input.shape[1] > 3))) return stretches;
  return stretches.map(({ size, ratio }, axis) => {
    const exact = input.shape[axis + 2] / size;
    return { size, ratio: exact === 1 || exact === 0.5 ? exact : ratio };
  });
}

function nearestAlong(cells: Tensor, axis: number, { size, ratio }: Stretch, mode: string): Tensor {
  const centre = mode === 'nearest' ? 0 : 0.5;
  const source = (place: number): number => Math.floor(Math.fround((place + centre) * Math.fround(ratio)));
  return take(cells, vector(allAxes(size).map((place) => Math.min(source(place), cells.shape[axis] - 1))), axis);
}

function linearAlong(cells: Tensor, axis: number, { size, ratio }: Stretch, alignsCorners: boolean): Tensor {
  const last = cells.shape[axis] - 1;
  const places = allAxes(size).map((place) => {
    if (size === last + 1) return place;
    return alignsCorners ? (place * last) / Math.max(size - 1, 1) : Math.max((place + 0.5) * ratio - 0.5, 0);
  });
  const [lower, upper] = [0, Number(size !== last + 1)].map((shift) =>
    take(cells, vector(places.map((place) => Math.min(Math.floor(place) + shift, last))), axis),
  );
  const share = alongAxis(
    vector(
      places.map((place) => place % 1),
      cells.dtype,
    ),
    axis,
    cells.rank,
  );
  return apply('add', apply('multiply', lower, oneMinus(share)), apply('multiply', upper, share));
}

/** The cubic convolution kernel. `slope` is its slope at a distance of 1. */
function cubicShare(distance: number, slope: number): number {
  if (distance >= 2) return 0;
  if (distance <= 1) return ((slope + 2) * distance - (slope + 3)) * distance ** 2 + 1;
  return slope * (((distance - 5) * distance + 8) * distance - 4);
}

/** A cell that each new cell draws on, and its share. */
type Tap = { readonly source: number; readonly share: number };

/** Each new cell has the same number of taps. */
function blended(cells: Tensor, axis: number, taps: readonly (readonly Tap[])[]): Tensor {
  const terms = taps[0].map((_, which) => {
    const [sources, shares] = [taps.map((own) => own[which].source), taps.map((own) => own[which].share)];
    return apply(
      'multiply',
      take(cells, vector(sources), axis),
      alongAxis(vector(shares, cells.dtype), axis, cells.rank),
    );
  });
  return terms.reduce((total, term) => apply('add', total, term));
}

function cubicAlong(cells: Tensor, axis: number, { size, ratio }: Stretch, alignsCorners: boolean): Tensor {
  const last = cells.shape[axis] - 1;
  const places = allAxes(size).map((place) =>
    alignsCorners ? (place * last) / Math.max(size - 1, 1) : (place + 0.5) * ratio - 0.5,
  );
  const tapsAt = (place: number): Tap[] =>
    [-1, 0, 1, 2].map((shift) => ({
      source: Math.min(Math.max(Math.floor(place) + shift, 0), last),
      share: cubicShare(Math.abs(Math.floor(place) + shift - place), -0.75),
    }));
  return blended(cells, axis, places.map(tapsAt));
}

/** The filter widens as the image shrinks, and is scaled to a sum of 1 where it passes an edge. */
function smoothedAlong(cells: Tensor, axis: number, { size, ratio }: Stretch, isCubic: boolean): Tensor {
  const [length, width] = [cells.shape[axis], Math.max(ratio, 1)];
  if (size === length) return copy({ source: cells });
  const reach = isCubic ? 2 * width : width;
  const filter = (distance: number): number => (isCubic ? cubicShare(distance, -0.5) : Math.max(1 - distance, 0));
  const tapsAt = (centre: number): Tap[] => {
    const first = Math.max(Math.floor(centre - reach + 0.5), 0);
    const end = Math.min(Math.floor(centre + reach + 0.5), length);
    const sources = allAxes(Math.ceil(2 * reach)).map((shift) => first + shift);
    const shares = sources.map((source) => (source < end ? filter(Math.abs(source + 0.5 - centre) / width) : 0));
    const total = shares.reduce((sum, share) => sum + share);
    return sources.map((source, which) => ({ source: Math.min(source, end - 1), share: shares[which] / total }));
  };
  return blended(
    cells,
    axis,
    allAxes(size).map((place) => tapsAt((place + 0.5) * ratio)),
  );
}

function resizedAlong(
  cells: Tensor,
  axis: number,
  stretch: Stretch,
  { mode, align_corners = false, antialias }: Resizing,
): Tensor {
  if (NEAREST_MODES.includes(mode)) return nearestAlong(cells, axis, stretch, mode);
  if (antialias) return smoothedAlong(cells, axis, stretch, mode === 'bicubic');
  return (mode === 'bicubic' ? cubicAlong : linearAlong)(cells, axis, stretch, align_corners);
}

export const interpolate = functional('interpolate', {
  doc: 'Resizes the dimensions after the batch and the channels.',
  params: {
    input: tensor,
    size: optional(anything),
    scale_factor: optional(anything),
    mode: withDefault(string, 'nearest'),
    align_corners: optional(flag),
    recompute_scale_factor: optional(flag),
    antialias: withDefault(flag, false),
  },
  gradFn({ input, mode, antialias }) {
    const name = mode.replace(/(?:^|-)(.)/g, (_, initial: string) => initial.toUpperCase());
    return mode === 'area' ? undefined : `Upsample${name}${input.rank - 2}D${antialias ? 'Aa' : ''}Backward0`;
  },
  saves: ({ input, mode }) => [mode === 'area' && input],
  run(args) {
    const { input, mode } = args;
    const stretches = withShortcuts(args, stretchesOf(args));
    checkMode(args);
    if (mode === 'area')
      return laidOutLike(
        adaptivelyPooled(
          'avg',
          input,
          stretches.map(({ size }) => size),
        ),
        input,
      );
    const along = (cells: Tensor, stretch: Stretch, which: number): Tensor =>
      step(`resize dimension ${which + 2}`, () => resizedAlong(cells, which + 2, stretch, args));
    return laidOutLike(
      inFullPrecision(input, (cells) => stretches.reduceRight(along, cells)),
      input,
    );
  },
});
