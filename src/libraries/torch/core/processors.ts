// From some size on PyTorch's kernels use vector instructions, and a few of those treat NaN unlike their plain loops.
import { isHalf, itemSize, type Tensor } from '../../../engine';
import { apply } from '../../../ops/basics';
import { holdsAnywhere } from '../../../ops/reductions';
import { unsupportedError } from '../../../python/core/errors';

/** How many cells fill a vector with AVX2, and with AVX-512. Half precision is widened first. */
export function vectorLengths({ dtype }: Tensor): { readonly narrow: number; readonly wide: number } {
  const narrow = 32 / itemSize(isHalf(dtype) ? 'float32' : dtype);
  return { narrow, wide: 2 * narrow };
}

export function processorError(feature: string): Error {
  return unsupportedError(feature, "PyTorch's result there depends on the processor");
}

/** Gives back the plain loop's gradient, unless vectors would give another: at a NaN of the input they give `vectored`. */
export function agreedAtNaN(name: string, input: Tensor, gradient: Tensor, vectored: number): Tensor {
  if (input.size < 2 * vectorLengths(input).narrow) return gradient;
  const differs = (): Tensor =>
    Number.isNaN(vectored) ? apply('equal', gradient, gradient) : apply('notEqual', gradient, vectored);
  if (!holdsAnywhere(() => apply('and', apply('isnan', input), differs()))) return gradient;
  throw processorError(`The gradient of ${name} at NaN`);
}
