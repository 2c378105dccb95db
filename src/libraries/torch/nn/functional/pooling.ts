// The maximum or the mean of each window.

import {
  activeTapes,
  allAxes,
  integerRange,
  isFloat,
  reduce,
  type Shape,
  sizeOf,
  step,
  type Tensor,
  toElement,
} from '../../../../engine';
import { apply, cast, constant, full, positions, where } from '../../../../ops/basics';
import { concatenate } from '../../../../ops/concatenate';
import { alongAxis } from '../../../../ops/coordinates';
import { holdsAnywhere, sumAlong } from '../../../../ops/reductions';
import { inFullPrecision } from '../../../../ops/softmax';
import { takeAlongAxis } from '../../../../ops/take';
import { narrow, reshape, squeeze, unsqueeze } from '../../../../ops/views';
import { PySequence } from '../../../../python/containers/sequences';
import { toSize } from '../../../../python/core/conversion';
import type { NativeFunction } from '../../../../python/core/define';
import { runtimeError, unsupportedError } from '../../../../python/core/errors';
import { flag, optional, param, unsupportedUnless, withDefault } from '../../../../python/core/params';
import { wrapDim } from '../../core/dims';
import { checkKernel, NON_FLOATS } from '../../core/elementwise';
import { dims, int, tensor } from '../../core/params';
import { isChannelsLast, laidOut } from '../../core/strides';
import { sizeText } from '../../core/wording';
import { functional, laidOutLike, laidOutLikeSequence, lastAxes } from './define';
import { placesAlong, reachOf, type Slide, slidesOf, slidingWindows } from './windows';

interface Pooling {
  readonly input: Tensor;
  readonly kernel_size: Shape;
  readonly stride: Shape | undefined;
  readonly padding: Shape;
  readonly dilation?: Shape;
  readonly ceil_mode: boolean;
}

function checkRank(name: string, count: number, { rank, shape }: Tensor): void {
  if (rank === count + 1 || rank === count + 2) return;
  if (name === 'max_pool1d')
    throw runtimeError(
      `${name}: Expected 2D or 3D (batch mode) tensor with optional 0 dim batch size for input, but got:${sizeText(shape)}`,
    );
  if (count === 1)
    throw runtimeError(
      `Expected 2 to 3 dimensions, but got ${rank}-dimensional tensor for argument #1 'self' (while checking arguments for ${name})`,
    );
  if (name === 'avg_pool2d') wrapDim(-3, rank);
  throw runtimeError(`non-empty ${count + 1}D or ${count + 2}D (batch mode) tensor expected for input`);
}

/** With `ceil_mode`, the border after each axis grows so that a last window fits, if it starts within the input. */
function poolSlides(name: string, count: number, args: Pooling): Slide[] {
  const { input, kernel_size, padding, dilation = [1], ceil_mode } = args;
  const stride = args.stride?.length ? args.stride : kernel_size;
  checkRank(name, count, input);
  for (const [setting, given] of Object.entries({ kernel_size, stride, padding, dilation })) {
    if (given.length !== 1 && given.length !== count)
      throw runtimeError(`${name}: ${setting} must either be a single int, or a tuple of ${count} ints`);
    if (given.some((each) => each < Number(setting !== 'padding')))
      throw runtimeError(`${name}: ${setting} must be ${setting === 'padding' ? 'non-negative' : 'greater than zero'}`);
  }
  const lengths = input.shape.slice(-count);
  const slides = slidesOf(count, kernel_size, stride, padding, dilation).map((slide, axis) => {
    if (slide.before > Math.min(reachOf(slide), slide.size) / 2)
      throw runtimeError(
        `pad should be at most half of effective kernel size, but got pad=${slide.before}, kernel_size=${slide.size} and dilation=${slide.dilation}`,
      );
    const grown = { ...slide, after: slide.after + slide.stride - 1 };
    const lastStart = (placesAlong(lengths[axis], grown) - 1) * slide.stride;
    return ceil_mode && lastStart < lengths[axis] + slide.before ? grown : slide;
  });
  const places = slides.map((slide, axis) => placesAlong(lengths[axis], slide));
  if (places.every((each) => each > 0)) return slides;
  if (name === 'max_pool1d' && activeTapes().length === 0)
    throw runtimeError(`max_pool1d() Invalid computed output size: ${places[0]}`);
  const text = (sizes: Shape): string =>
    [input.shape[input.rank - count - 1], ...(count === 1 ? [1] : []), ...sizes].join('x');
  throw runtimeError(
    `Given input size: (${text(lengths)}). Calculated output size: (${text(places)}). Output size is too small`,
  );
}

function laidOutAsPooled(result: Tensor, input: Tensor, count: number): Tensor {
  if (input.rank !== count + 2) return laidOut(result);
  return count > 1 ? laidOutLike(result, input) : laidOutLikeSequence(result, input);
}

const firstMaxima = (lanes: Tensor, axis: number): Tensor =>
  unsqueeze(reduce({ input: lanes, axes: [axis], operator: 'argmax' }), [axis]);

/** The last NaN wins, and the border never does, even where it ties with a window of the lowest values. */
function exactMaxima(lanes: Tensor, places: Tensor, axis: number): Tensor {
  const largest = unsqueeze(reduce({ input: lanes, axes: [axis], operator: 'maximum' }), [axis]);
  const isLargest = apply('and', apply('equal', lanes, largest), apply('greaterEqual', places, 0));
  const ranks = where(
    apply('notEqual', lanes, lanes),
    alongAxis(positions(lanes.shape[axis], 1), axis, lanes.rank),
    cast(isLargest, 'int64'),
  );
  return firstMaxima(ranks, axis);
}

function maxima(count: number, args: Pooling, wantsIndices: boolean): Tensor[] {
  const { input } = args;
  const { dtype, rank, shape } = input;
  const name = `max_pool${count}d`;
  const slides = poolSlides(name, count, args);
  // A sequence has a kernel of its own, unless its positions are needed, as they are for a gradient.
  const isPlain = count === 1 && !wantsIndices && activeTapes().length === 0;
  checkKernel(dtype, isPlain ? { kernel: `${name}_impl`, lacks: NON_FLOATS } : { kernel: name, lacks: ['bool'] });
  const asLanes = (windows: Tensor): Tensor =>
    reshape(windows, [...windows.shape.slice(0, rank), sizeOf(windows.shape.slice(rank))]);
  const lowest = toElement(dtype, isFloat(dtype) ? Number.NEGATIVE_INFINITY : integerRange(dtype).lowest);
  const lanes = asLanes(slidingWindows(input, slides, lowest));
  const plane = shape.map((length, axis) => (axis < rank - count ? 1 : length));
  const places = (): Tensor => asLanes(slidingWindows(reshape(positions(sizeOf(plane)), plane), slides, -1n));
  const isUnusual = holdsAnywhere(() => apply('invert', apply('greater', input, constant(lowest, dtype))));
  const winners = step('find the maximum of each window', () =>
    isUnusual ? exactMaxima(lanes, places(), rank) : firstMaxima(lanes, rank),
  );
  const pick = (cells: Tensor): Tensor => squeeze(takeAlongAxis(cells, winners, rank), [rank]);
  const values = step('take it', () => pick(lanes));
  const results = wantsIndices ? [values, step('its position in the input', () => pick(places()))] : [values];
  return results.map((result) => (isPlain ? laidOut(result) : laidOutAsPooled(result, input, count)));
}

function means(
  count: number,
  args: Pooling & { count_include_pad: boolean; divisor_override?: number | undefined },
): Tensor {
  const { input, count_include_pad, divisor_override } = args;
  const slides = poolSlides(`avg_pool${count}d`, count, args);
  if (!isFloat(input.dtype)) throw unsupportedError('Average pooling of integers');
  if (divisor_override === 0) throw runtimeError('divisor must be not zero');
  const windowSums = (cells: Tensor, moves: readonly Slide[]): Tensor => {
    const windows = slidingWindows(cells, moves);
    return step('sum each window', () => sumAlong(windows, lastAxes(windows, count)));
  };
  const counts = ({ dtype }: Tensor): Tensor | number => {
    if (slides.every(({ before, after }) => after === (count_include_pad ? before : 0)))
      return sizeOf(slides.map(({ size }) => size));
    const counted = slides.map(({ before }) => (count_include_pad ? before : 0));
    const ones = full(
      input.shape.slice(-count).map((length, axis) => length + 2 * counted[axis]),
      1,
      dtype,
    );
    const moves = slides.map((slide, axis) => ({
      ...slide,
      before: slide.before - counted[axis],
      after: slide.after - counted[axis],
    }));
    return step('count the cells of each window', () => windowSums(ones, moves));
  };
  const result = inFullPrecision(input, (cells) => {
    const [sums, divisor] = [windowSums(cells, slides), divisor_override ?? counts(cells)];
    return step('divide by the count', () => apply('divide', sums, divisor));
  });
  return laidOutAsPooled(result, input, count);
}

/** Splits each of the last axes into this many stretches, which may overlap, and reduces each. */
export function adaptivelyPooled(kind: 'avg' | 'max', input: Tensor, sizes: readonly (number | undefined)[]): Tensor {
  const ofStretch = (cells: Tensor, axis: number): Tensor =>
    kind === 'max'
      ? takeAlongAxis(cells, exactMaxima(cells, constant(0, 'int64'), axis), axis)
      : unsqueeze(apply('divide', sumAlong(cells, [axis]), cells.shape[axis]), [axis]);
  const along = (cells: Tensor, axis: number, which: number): Tensor => {
    const length = cells.shape[axis];
    const size = sizes[which] ?? length;
    if (size < 1 || length < 1) throw unsupportedError('Adaptive pooling with no cells');
    const stretches = allAxes(size).map((place) => {
      const start = Math.floor((place * length) / size);
      return narrow(cells, axis, start, Math.ceil(((place + 1) * length) / size) - start);
    });
    return step(`pool along dimension ${axis}`, () =>
      concatenate(
        stretches.map((each) => ofStretch(each, axis)),
        axis,
      ),
    );
  };
  return inFullPrecision(input, (cells) => lastAxes(input, sizes.length).reduceRight(along, cells));
}

const outputSize = param((value) =>
  value instanceof PySequence ? value.items.map((item) => (item === null ? undefined : toSize(item))) : toSize(value),
);

const nameFor = (count: number, name: string): string => (count === 1 ? 'SqueezeBackward1' : name);

function adaptive(kind: 'avg' | 'max', count: number): NativeFunction {
  const name = `adaptive_${kind}_pool${count}d`;
  return functional(name, {
    doc: `The ${kind === 'avg' ? 'mean' : 'maximum'} of each window, with windows chosen to give this size.`,
    params: {
      input: tensor,
      output_size: outputSize,
      ...(kind === 'max' && { return_indices: unsupportedUnless(false) }),
    },
    gradFn({ input }, { result }) {
      const isWhole = kind === 'avg' && sizeOf(result.shape.slice(-count)) === 1;
      if (isWhole) return nameFor(count, isChannelsLast(input) ? 'AsStridedBackward1' : 'MeanBackward1');
      return nameFor(count, `Adaptive${kind === 'avg' ? 'Avg' : 'Max'}Pool${count}DBackward0`);
    },
    saves: ({ input }, { result }) => [(kind === 'max' || sizeOf(result.shape.slice(-count)) > 1) && input],
    run({ input, output_size }) {
      const sizes = typeof output_size === 'number' ? allAxes(count).map(() => output_size) : output_size;
      checkRank(name, count, input);
      if (sizes.length !== count) throw runtimeError(`${name}: output_size must be ${count}`);
      checkKernel(input.dtype, { kernel: name, lacks: NON_FLOATS });
      return laidOutAsPooled(adaptivelyPooled(kind, input, sizes), input, count);
    },
  });
}

const windowParams = { input: tensor, kernel_size: dims, stride: optional(dims), padding: withDefault(dims, 0) };
const off = withDefault(flag, false);

/** For one, two and three spatial dimensions. */
export const POOLS = [1, 2, 3].map((count) => ({
  max: functional(`max_pool${count}d`, {
    doc: 'The maximum of each window. By default the windows do not overlap.',
    params: { ...windowParams, dilation: withDefault(dims, 1), ceil_mode: off, return_indices: off },
    gradFn: nameFor(count, `MaxPool${count}DWithIndicesBackward0`),
    saves: 'inputs',
    run(args) {
      const results = maxima(count, args, args.return_indices);
      return args.return_indices ? results : results[0];
    },
  }),
  average: functional(`avg_pool${count}d`, {
    doc: 'The mean of each window. By default the windows do not overlap.',
    params: {
      ...windowParams,
      ceil_mode: off,
      count_include_pad: withDefault(flag, true),
      ...(count > 1 && { divisor_override: optional(int) }),
    },
    gradFn: nameFor(count, `AvgPool${count}DBackward0`),
    saves: 'inputs',
    run: (args) => means(count, args),
  }),
  adaptiveMax: adaptive('max', count),
  adaptiveAverage: adaptive('avg', count),
}));
