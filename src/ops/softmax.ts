// Softmax and its kin, for float tensors. Half precision is computed in float32 and rounded once.
import { type DType, detach, isHalf, reduce, step, type Tensor, withGradient } from '../engine';
import { apply, cast, constant, where } from './basics';
import { sumAlong } from './reductions';
import { squeeze, unsqueeze } from './views';

export function inFullPrecision(input: Tensor, work: (widened: Tensor) => Tensor): Tensor {
  return isHalf(input.dtype) ? cast(work(cast(input, 'float32')), input.dtype) : work(input);
}

const totalAlong = (input: Tensor, axes: readonly number[]): Tensor => unsqueeze(sumAlong(input, axes), axes);

const largestAlong = (input: Tensor, axes: readonly number[]): Tensor =>
  unsqueeze(reduce({ input, axes, operator: 'maximum', initial: Number.NEGATIVE_INFINITY }), axes);

/** A lane that is all -inf turns to NaN here, as it does in the libraries. */
const lowered = (input: Tensor, axis: number): Tensor =>
  step('subtract the maximum', () => apply('subtract', input, largestAlong(input, [axis])));

export function softmaxGradient(upstream: Tensor, weights: Tensor, axis: number): Tensor {
  const mean = totalAlong(apply('multiply', upstream, weights), [axis]);
  return apply('multiply', apply('subtract', upstream, mean), weights);
}

export function softmax(input: Tensor, axis: number): Tensor {
  const work = (scores: Tensor): Tensor => {
    const shifted = lowered(scores, axis);
    const weights = step('exp', () => apply('exp', shifted));
    const total = step('sum', () => totalAlong(weights, [axis]));
    return step('divide by the sum', () =>
      apply('multiply', weights, apply('divide', constant(1, total.dtype), total)),
    );
  };
  return withGradient(
    'softmax',
    [input],
    () => inFullPrecision(input, work),
    (upstream, _, result) => [softmaxGradient(upstream, result, axis)],
  );
}

/** `totalDType` is for a library that keeps each lane's sum and its logarithm in less precision than the rest. */
export function logSoftmax(input: Tensor, axis: number, totalDType?: DType): Tensor {
  const work = (scores: Tensor): Tensor => {
    const shifted = lowered(scores, axis);
    const logTotal = step('log of the sum of exp', () => {
      const total = totalAlong(apply('exp', shifted), [axis]);
      return cast(apply('log', cast(total, totalDType ?? total.dtype)), total.dtype);
    });
    return step('subtract it', () => apply('subtract', shifted, logTotal));
  };
  return withGradient(
    'log_softmax',
    [input],
    () => inFullPrecision(input, work),
    (upstream, _, result) => [
      apply('subtract', upstream, apply('multiply', apply('exp', result), totalAlong(upstream, [axis]))),
    ],
  );
}

/** The result lacks the axes, which are in increasing order. */
export function logSumExp(input: Tensor, axes: readonly number[]): Tensor {
  return inFullPrecision(input, (scores) => {
    const largest = largestAlong(detach(scores), axes);
    const shift = where(apply('isfinite', largest), largest, 0);
    const total = step('sum of exp', () => sumAlong(apply('exp', apply('subtract', scores, shift)), axes));
    return step('log', () => apply('add', apply('log', total), squeeze(shift, axes)));
  });
}
