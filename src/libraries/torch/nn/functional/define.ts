// What the functions of `torch.nn.functional` share.
import { denseLayout, type Tensor } from '../../../../engine';
import type { NativeFunction, Params } from '../../../../python/core/define';
import { type Description, FUNCTION_ONLY, operation, type Signature } from '../../core/operation';
import { floatScalar } from '../../core/scalars';
import { channelsLastOrder, isChannelsLast, laidOut, withNewAxis } from '../../core/strides';

export function functional<Declared extends Params>(
  name: string,
  record: Signature<Declared> & Pick<Description, 'doc' | 'parsedAs'>,
): NativeFunction {
  return operation(`nn.functional.${name}`, { ...record, forms: FUNCTION_ONLY }).members[0];
}

/** For `saves`: a tensor of PyTorch's own making, which only a second backward pass can miss. */
export const INTERNAL = floatScalar(0);

/** Row-major, or with the channels innermost if that is how one of the images lies. */
export function laidOutLike(result: Tensor, ...images: Tensor[]): Tensor {
  const order = images.some(isChannelsLast) ? channelsLastOrder(result.rank) : undefined;
  return laidOut(result, denseLayout(result.shape, order).strides);
}

/** PyTorch treats a batch of sequences as images of height 1, and keeps the layout of those. */
export function laidOutLikeSequence(result: Tensor, sequences: Tensor): Tensor {
  const order = isChannelsLast(withNewAxis(sequences, 2)) ? [0, 2, 1] : undefined;
  return laidOut(result, denseLayout(result.shape, order).strides);
}

export const lastAxes = ({ rank }: Tensor, count: number): number[] =>
  Array.from({ length: count }, (_, position) => rank - count + position);

/** `(2, 3)`, as PyTorch's C++ writes sizes. */
export const pairText = (sizes: readonly number[]): string => `(${sizes.join(', ')})`;
