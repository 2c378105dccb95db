// Where the fused kernel departs from the formula. It looks for the largest score of a row with vectors, and then with a plain loop over
// the keys that are left. That loop passes over NaN, so a row with nothing else counts as blocked, and gives zeros.

import { note, reduce, step, type Tensor, withGradient } from '../../../../engine';
import { apply, where } from '../../../../ops/basics';
import { holdsAnywhere, sumAlong } from '../../../../ops/reductions';
import { narrow, unsqueeze } from '../../../../ops/views';
import { unsupportedError } from '../../../../python/core/errors';
import { processorError, vectorLengths } from '../../core/processors';
import { differentiableOnce } from '../../math/pointwise';

const [POSITIONS, KEYS] = [2, 3];

const inAnyKey = (test: Tensor): Tensor =>
  unsqueeze(reduce({ input: test, axes: [KEYS], operator: 'or', initial: 0 }), [KEYS]);

/** The cells of the result that lose their NaN with the widest vectors. A NaN among the values still spreads. */
function lostCells(scores: Tensor, value: Tensor): Tensor {
  const count = scores.shape[KEYS];
  const vectored = narrow(scores, KEYS, 0, count - (count % vectorLengths(scores).wide));
  const isSeen = apply('or', inAnyKey(apply('isnan', vectored)), inAnyKey(apply('greater', scores, -Infinity)));
  const isLost = apply('and', inAnyKey(apply('isnan', scores)), apply('invert', isSeen));
  const unweighted = unsqueeze(sumAlong(apply('multiply', value, 0), [POSITIONS]), [POSITIONS]);
  return apply('and', isLost, apply('equal', unweighted, 0));
}

function withLostNaN(result: Tensor, scores: Tensor, value: Tensor): Tensor {
  if (!holdsAnywhere(() => apply('isnan', result)) || !holdsAnywhere(() => lostCells(scores, value))) return result;
  const feature = 'attention whose scores for one query are all NaN';
  if (scores.shape[KEYS] >= vectorLengths(scores).narrow) throw processorError(`Fused ${feature}`);
  const text = "With so few keys, PyTorch's CPU kernel gives zeros for a row of NaN scores. With more, it gives NaN.";
  note({ kind: 'remark', text });
  const work = (): Tensor => step('zero the rows of NaN', () => where(lostCells(scores, value), 0, result));
  return withGradient('attention', [result], work, () => {
    throw unsupportedError(`The gradient of ${feature}`);
  });
}

/** `mixture` is what the formula makes of the masked scores and the value. With a mask of the caller's, no NaN is lost. */
export function asFusedKernel(mixture: Tensor, scores: Tensor, value: Tensor, hasMask: boolean): Tensor {
  const result = hasMask ? mixture : withLostNaN(mixture, scores, value);
  return differentiableOnce('_scaled_dot_product_flash_attention_for_cpu_backward', result);
}
