// Convolution and pooling. The batch is the first axis, and the channels the last.
import {
  allAxes,
  integerRange,
  isFloat,
  largestFloat,
  reduce,
  step,
  type Tensor,
  toElement,
  withGradient,
} from '../../../engine';
import { apply, full, where } from '../../../ops/basics';
import { type PadWidths, padWithValue } from '../../../ops/pad';
import { tensorDot } from '../../../ops/products';
import { holdsAnywhere, sumAlong } from '../../../ops/reductions';
import { takeAlongAxis } from '../../../ops/take';
import { reshape, slice, squeeze, unsqueeze, windows } from '../../../ops/views';
import { toSize } from '../../../python/core/conversion';
import type { NativeFunction } from '../../../python/core/define';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { optional, type Param, param, unsupported, unsupportedUnless } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import type { Value } from '../../../python/core/value';
import { isList } from '../core/conversion';
import { define, operand, tensorLike } from '../core/define';
import { tupleShape } from '../core/errors';
import { Op } from '../core/op';

/** Each list has a number for each spatial axis. */
export interface Framing {
  readonly sizes: readonly number[];
  readonly strides: readonly number[];
  readonly dilations?: readonly number[];
  /** A rule, or the widths for each spatial axis. */
  readonly padding: 'SAME' | 'VALID' | PadWidths;
}

/** The windows of each position, on new axes after the channels. */
export function framed(input: Tensor, { sizes, strides, dilations, padding }: Framing, filler: number): Tensor {
  if (input.rank !== sizes.length + 2)
    throw unsupportedError(`Sliding ${sizes.length}-D windows over a tensor of rank ${input.rank}`);
  const spans = sizes.map((size, which) => (size - 1) * (dilations?.[which] ?? 1) + 1);
  const widths = spans.map((span, which) => {
    const length = input.shape[which + 1];
    const lacking =
      padding === 'VALID' ? 0 : Math.max((Math.ceil(length / strides[which]) - 1) * strides[which] + span - length, 0);
    const [before, after] =
      typeof padding === 'string' ? [Math.floor(lacking / 2), Math.ceil(lacking / 2)] : padding[which];
    if (before + length + after < span) throw unsupportedError('A window that is larger than its input');
    return [before, after] as const;
  });
  const padded =
    padding === 'VALID'
      ? input
      : step('pad', () => padWithValue(input, [[0, 0], ...widths, [0, 0]], toElement(input.dtype, filler)));
  const every = (frames: Tensor, axis: number, gap: number): Tensor =>
    slice(frames, axis, { start: 0, count: Math.ceil(frames.shape[axis] / gap), step: gap });
  return step('windows', () =>
    spans.reduce((frames, span, which) => {
      const spaced = every(windows(frames, which + 1, span), which + 1, strides[which]);
      return every(spaced, frames.rank, dilations?.[which] ?? 1);
    }, padded),
  );
}

/** One number for all spatial axes, one for each, or one for every axis with 1 for the batch and the channels. */
export function spatial(value: Value, count: number, name: string): number[] {
  const given = (isList(value) ? value.items : [value]).map(toSize);
  if (![1, count, count + 2].includes(given.length))
    throw valueError(
      `${name} should be of length 1, ${count} or ${count + 2}. Received: ${name}=${repr(value)} of length ${given.length}`,
    );
  const isWhole = given.length === count + 2;
  if (given.some((each) => each < 1) || (isWhole && (given[0] !== 1 || given[count + 1] !== 1)))
    throw unsupportedError(`${name}=${repr(value)}`, 'windows slide forwards, along the spatial axes only');
  return allAxes(count).map((which) => given[isWhole ? which + 1 : which % given.length]);
}

export const perAxis = (count: number): Param<number[]> => param((value, { name }) => spatial(value, count, name));

export const padding = param((value: Value) => {
  if (value === 'SAME' || value === 'VALID') return value;
  throw unsupportedError(`padding=${repr(value)}`, "use 'SAME' or 'VALID'");
});

/** A convolution of images also takes two widths for each axis, which are 0 for the batch and the channels. */
export const paddingOrWidths = param((value: Value): Framing['padding'] => {
  if (value === 'SAME' || value === 'VALID') return value;
  const pairs = isList(value) ? value.items.map((pair) => (isList(pair) ? pair.items.map(toSize) : [])) : [];
  const fits = pairs.length === 4 && pairs.every((pair) => pair.length === 2 && Math.min(...pair) >= 0);
  if (fits && Math.max(...pairs[0], ...pairs[3]) === 0)
    return pairs.slice(1, 3).map(([before, after]) => [before, after]);
  throw unsupportedError(`padding=${repr(value)}`, "use 'SAME', 'VALID' or a pair of widths for each axis");
});

export function convolved(given: Tensor, kernel: Value, framing: Omit<Framing, 'sizes'>): Tensor {
  const [input, filters] = new Op('Conv2D', [given, kernel]).matching([given, kernel]);
  const count = framing.strides.length;
  if (filters.rank !== count + 2 || filters.shape[count] !== input.shape.at(-1))
    throw unsupportedError(
      'Filters that do not have an axis for each spatial one, all input channels, and the outputs',
    );
  if (filters.size === 0) throw unsupportedError('A convolution with empty filters');
  const frames = framed(input, { ...framing, sizes: filters.shape.slice(0, count) }, 0);
  const inWindow = allAxes(count).map((which) => input.rank + which);
  return step('multiply and sum', () => tensorDot(frames, filters, [...inWindow, count + 1], allAxes(count + 1)));
}

function flatWindows(input: Tensor, framing: Framing, filler: number): Tensor {
  const frames = framed(input, framing, filler);
  return reshape(frames, [...frames.shape.slice(0, input.rank), -1]);
}

/** Along the last axis. The first of equal cells wins, and gets all of the gradient. */
export function largest(cells: Tensor): Tensor {
  const axes = [cells.rank - 1];
  const winners = unsqueeze(reduce({ input: cells, axes, operator: 'argmax' }), axes);
  return squeeze(takeAlongAxis(cells, winners, cells.rank - 1), axes);
}

function maxPooled(input: Tensor, framing: Framing): Tensor {
  const { dtype } = new Op('MaxPool', [input]).input(input);
  const lowest = isFloat(dtype) ? -largestFloat(dtype) : Number(integerRange(dtype).lowest);
  // The kernel starts from the lowest finite value, which neither NaN nor -inf replaces.
  const counts = (): Tensor => apply('greaterEqual', input, lowest);
  const hasLosers = isFloat(dtype) && holdsAnywhere(() => apply('invert', counts()));
  if (!hasLosers) return largest(flatWindows(input, framing, lowest));
  const work = (): Tensor => largest(flatWindows(where(counts(), input, lowest), framing, lowest));
  return withGradient('MaxPool', [input], work, () => {
    throw unsupportedError('The gradient of max pooling over NaN or -inf', 'TensorFlow sends it to cells that lost');
  });
}

/** Padding does not count towards a mean. */
function averagePooled(input: Tensor, framing: Framing): Tensor {
  new Op('AvgPool', [input]).input(input);
  const total = (cells: Tensor): Tensor => sumAlong(flatWindows(cells, framing, 0), [input.rank]);
  return apply(
    'divide',
    total(input),
    step('cells in each window', () => total(full(input.shape, 1, input.dtype))),
  );
}

function ofRank(count: number, layout: string): NativeFunction[] {
  const data_format = unsupportedUnless(layout);
  const pooling = (kind: string, doc: string, pool: typeof maxPooled): NativeFunction =>
    define(`nn.${kind}_pool${count}d`, {
      doc: `The ${doc} of each window, for each channel.`,
      params: { input: tensorLike, ksize: perAxis(count), strides: perAxis(count), padding, data_format },
      run: ({ input, ksize, strides, padding }) => pool(input, { sizes: ksize, strides, padding }),
    });
  const doc = 'Slides filters over the spatial axes, without flipping them.';
  const [head, tail] = [
    { input: tensorLike, filters: operand },
    { padding, data_format, dilations: optional(perAxis(count)) },
  ] as const;
  return [
    pooling('max', 'largest value', maxPooled),
    pooling('avg', 'mean', averagePooled),
    count === 1
      ? define('nn.conv1d', {
          doc,
          params: { ...head, stride: perAxis(count), ...tail },
          run: (args) => convolved(args.input, args.filters, { ...args, strides: args.stride }),
        })
      : define(`nn.conv${count}d`, {
          doc,
          params: { ...head, strides: perAxis(count), ...tail, padding: paddingOrWidths },
          run: (args) => convolved(args.input, args.filters, args),
        }),
  ];
}

const poolingOfAnyRank = (kind: string, pool: typeof maxPooled): NativeFunction =>
  define(`nn.${kind}_pool`, {
    doc: `Like ${kind}_pool2d, for any number of spatial axes.`,
    params: { input: tensorLike, ksize: operand, strides: operand, padding, data_format: unsupported },
    run({ input, ksize, strides, padding }) {
      const count = input.rank - 2;
      if (count < 1 || count > 3)
        throw valueError(
          `\`input.shape.rank\` must be 3, 4 or 5. Received: input.shape=${tupleShape(input.shape)} of rank ${input.rank}.`,
        );
      return pool(input, {
        sizes: spatial(ksize, count, 'ksize'),
        strides: spatial(strides, count, 'strides'),
        padding,
      });
    },
  });

export const windowFunctions = [
  poolingOfAnyRank('max', maxPooled),
  poolingOfAnyRank('avg', averagePooled),
  ...ofRank(1, 'NWC'),
  ...ofRank(2, 'NHWC'),
];
