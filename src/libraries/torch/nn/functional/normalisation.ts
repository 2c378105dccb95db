// Rescaling by a mean and a variance.

import {
  assign,
  detach,
  isContiguous,
  isHalf,
  otherAxes,
  sameShape,
  sizeOf,
  step,
  type Tensor,
} from '../../../../engine';
import { oneOver, squared } from '../../../../ops/arithmetic';
import { apply, cast } from '../../../../ops/basics';
import { alongAxis } from '../../../../ops/coordinates';
import { sumAlong } from '../../../../ops/reductions';
import { inFullPrecision } from '../../../../ops/softmax';
import { flatten, reshape, unsqueeze } from '../../../../ops/views';
import { runtimeError, valueError } from '../../../../python/core/errors';
import { PyFloat } from '../../../../python/core/number';
import { flag, optional, withDefault } from '../../../../python/core/params';
import { repr } from '../../../../python/core/repr';
import { wrapDim } from '../../core/dims';
import { checkKernel, NON_FLOATS } from '../../core/elementwise';
import { withTape } from '../../core/graph';
import { float, int, ints, tensor } from '../../core/params';
import { isChannelsLast, laidOut } from '../../core/strides';
import { sizeText, torchSizeText } from '../../core/wording';
import { countAlong, nullable } from '../../math/lanes';
import { floatDefault } from '../../math/numbers';
import { functional, INTERNAL, laidOutLike, lastAxes } from './define';

const meanOver = (input: Tensor, axes: readonly number[]): Tensor =>
  unsqueeze(apply('divide', sumAlong(input, axes), countAlong(input, axes)), axes);

const overRoot = (input: Tensor, square: Tensor, eps: number): Tensor =>
  apply('multiply', input, oneOver(apply('sqrt', apply('add', square, eps))));

/** `observe` hears the mean and the variance, which have length 1 along the axes. */
function standardised(
  input: Tensor,
  axes: readonly number[],
  eps: number,
  observe?: (...moments: Tensor[]) => void,
): Tensor {
  // A sum in float32 would leave equal cells a little off their mean, which a variance near zero then magnifies.
  const mean = step('mean', () => cast(meanOver(cast(input, 'float64'), axes), input.dtype));
  const centred = step('subtract the mean', () => apply('subtract', input, mean));
  const variance = step('variance', () => meanOver(squared(centred), axes));
  observe?.(mean, variance);
  return step('divide by the deviation', () => overRoot(centred, variance, eps));
}

interface Affine {
  readonly input: Tensor;
  readonly weight: Tensor | undefined;
  readonly bias?: Tensor | undefined;
}

function rescaled(
  { input, weight, bias }: Affine,
  normalise: (cells: Tensor) => Tensor,
  align = (lane: Tensor) => lane,
): Tensor {
  return inFullPrecision(input, (cells) => {
    const combined = (name: string, operator: 'multiply' | 'add', sofar: Tensor, lane: Tensor | undefined): Tensor =>
      lane ? step(name, () => apply(operator, sofar, align(cast(lane, cells.dtype)))) : sofar;
    return combined(
      'add the bias',
      'add',
      combined('multiply by the weight', 'multiply', normalise(cells), weight),
      bias,
    );
  });
}

function checkDTypes({ input, weight, bias }: Affine, kernel: string): void {
  const stranger = [weight, bias].find((each) => each && each.dtype !== input.dtype);
  if (stranger && stranger.dtype !== 'float32')
    throw runtimeError('mixed dtype (CPU): expect parameter to have scalar type of Float');
  if (stranger && !isHalf(input.dtype)) throw runtimeError('mixed dtype (CPU): all inputs must share same datatype.');
  checkKernel(input.dtype, { kernel, lacks: NON_FLOATS });
}

function normalisedAxes({ input, weight, bias }: Affine, shape: readonly number[], separator: string): number[] {
  if (shape.length === 0)
    throw runtimeError(
      'Expected normalized_shape to be at least 1-dimensional, i.e., containing at least one element, but got normalized_shape = []',
    );
  for (const [name, given] of Object.entries({ weight, bias }))
    if (given && !sameShape(given.shape, shape))
      throw runtimeError(
        `Expected ${name} to be of same shape as normalized_shape, but got ${name} of shape ${sizeText(given.shape)} and normalized_shape = ${sizeText(shape)}`,
      );
  if (sameShape(input.shape.slice(-shape.length), shape)) return lastAxes(input, shape.length);
  throw runtimeError(
    `Given normalized_shape=${sizeText(shape)}, expected input with shape [*${separator}${shape.join(', ')}], but got input of size${sizeText(input.shape)}`,
  );
}

const affine = { weight: optional(tensor), bias: optional(tensor) };
const eps = floatDefault(float, 1e-5);

export const layerNorm = functional('layer_norm', {
  doc: 'Gives the last dimensions a mean of 0 and a variance of 1, then scales and shifts them.',
  params: { input: tensor, normalized_shape: ints, ...affine, eps },
  gradFn: 'NativeLayerNormBackward0',
  saves: 'inputs',
  run(args) {
    const axes = normalisedAxes(args, args.normalized_shape, ', ');
    checkDTypes(args, 'LayerNormKernelImpl');
    return laidOut(rescaled(args, (cells) => standardised(cells, axes, args.eps)));
  },
});

export const rmsNorm = functional('rms_norm', {
  doc: 'Divides the last dimensions by their root mean square, then scales them.',
  params: { input: tensor, normalized_shape: ints, weight: affine.weight, eps: optional(float) },
  gradFn({ input, weight }) {
    if (!isContiguous(input)) return 'CloneBackward0';
    return isHalf(input.dtype) || (weight && weight.dtype !== input.dtype) ? 'ToCopyBackward0' : 'MulBackward0';
  },
  saves: 'inputs',
  run(args) {
    const { input, eps = 2 ** (input.dtype === 'float64' ? -52 : -23) } = args;
    const axes = normalisedAxes(args, args.normalized_shape, '');
    checkKernel(input.dtype, { kernel: 'rms_norm', lacks: NON_FLOATS });
    const normalise = (cells: Tensor): Tensor => {
      const meanSquare = step('mean square', () => meanOver(squared(cells), axes));
      return step('divide by its root', () => overRoot(cells, meanSquare, eps));
    };
    return laidOut(rescaled(args, normalise));
  },
});

const loneValueError = (size: string): Error =>
  valueError(`Expected more than 1 value per channel when training, got input size ${size}`);

export const groupNorm = functional('group_norm', {
  doc: 'Gives each group of channels a mean of 0 and a variance of 1, then scales and shifts each channel.',
  params: { input: tensor, num_groups: int, ...affine, eps },
  gradFn: 'NativeGroupNormBackward0',
  saves: ({ input, weight }) => [isContiguous(input) || isChannelsLast(input) ? input : INTERNAL, weight],
  run(args) {
    const { input, num_groups, weight, bias } = args;
    const { shape, rank } = input;
    if (rank < 2) throw runtimeError(`Expected at least 2 dimensions for input tensor but received ${rank}`);
    const perGroup = [Math.floor((shape[0] * shape[1]) / num_groups), num_groups, ...shape.slice(2)];
    if (sizeOf(perGroup.toSpliced(1, 1)) === 1) throw loneValueError(sizeText(perGroup));
    if (shape[1] % num_groups !== 0)
      throw runtimeError(
        `Expected number of channels in input to be divisible by num_groups, but got input of shape ${sizeText(shape)} and num_groups=${num_groups}`,
      );
    for (const lane of [weight, bias])
      if (lane && !sameShape(lane.shape, [shape[1]]))
        throw runtimeError(
          `Expected weight to be a vector of size equal to the number of channels in input, but got weight of shape ${sizeText(lane.shape)} and input of shape ${sizeText(shape)}`,
        );
    checkDTypes(args, 'GroupNormKernelImpl');
    const grouped = [shape[0], num_groups, sizeOf(shape.slice(1)) / num_groups];
    const normalise = (cells: Tensor): Tensor => reshape(standardised(reshape(cells, grouped), [2], args.eps), shape);
    return laidOutLike(
      rescaled(args, normalise, (lane) => alongAxis(lane, 1, rank)),
      input,
    );
  },
});

function moveTowards(running: Tensor | undefined, observed: Tensor, momentum: number, correction = 1): void {
  if (!running) return;
  withTape(false, () => {
    const share = apply('multiply', cast(flatten(detach(observed)), running.dtype), momentum * correction);
    assign(running, apply('add', apply('multiply', running, 1 - momentum), share));
  });
}

export const batchNorm = functional('batch_norm', {
  doc: "Normalises each channel: in training by the batch's statistics, which it also tracks, and else by the tracked ones.",
  params: {
    input: tensor,
    running_mean: nullable(tensor),
    running_var: nullable(tensor),
    ...affine,
    training: withDefault(flag, false),
    momentum: floatDefault(float, 0.1),
    eps,
  },
  gradFn: 'NativeBatchNormBackward0',
  saves: ({ input, weight }) => [input, weight],
  run(args) {
    const { input, running_mean, running_var, weight, bias, training, momentum } = args;
    const { shape, rank } = input;
    if (rank < 2) wrapDim(1, rank);
    const [axes, channels] = [otherAxes(rank, [1]), shape[1]];
    const count = countAlong(input, axes);
    if (training && count === 1) throw loneValueError(torchSizeText(shape));
    if (training && args.eps <= 0)
      throw valueError(`batch_norm eps must be positive during training, but got ${repr(new PyFloat(args.eps))}`);
    for (const [name, lane] of Object.entries({ running_mean, running_var, weight, bias })) {
      if (lane && lane.size !== channels)
        throw runtimeError(`${name} should contain ${channels} elements not ${lane.size}`);
      if (!lane && !training && name.startsWith('running'))
        throw runtimeError(`${name} must be defined in evaluation mode`);
    }
    checkDTypes({ input, weight: weight ?? running_mean, bias }, 'batch_norm');
    const align = (lane: Tensor): Tensor => alongAxis(lane, 1, rank);
    const normalise = (cells: Tensor): Tensor => {
      if (!training && running_mean && running_var) {
        const [mean, variance] = [running_mean, running_var].map((lane) => align(cast(lane, cells.dtype)));
        const centred = step('subtract the running mean', () => apply('subtract', cells, mean));
        return step('divide by the running deviation', () => overRoot(centred, variance, args.eps));
      }
      return standardised(cells, axes, args.eps, (mean, variance) => {
        if (count === 0) return;
        moveTowards(running_mean, mean, momentum);
        moveTowards(running_var, variance, momentum, count / (count - 1));
      });
    };
    const result = rescaled(args, normalise, align);
    return isContiguous(input) ? laidOut(result) : laidOutLike(result, input);
  },
});

export const NORMALISATION = [layerNorm, rmsNorm, groupNorm, batchNorm];
