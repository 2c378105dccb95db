import { isInteger, type Tensor } from '../../../engine';
import { oneMinus } from '../../../ops/arithmetic';
import { apply, cast } from '../../../ops/basics';
import { neighbours } from '../../../ops/sorting';
import { flatten } from '../../../ops/views';
import type { NativeFunction } from '../../../python/core/define';
import { typeError } from '../../../python/core/errors';
import { optional } from '../../../python/core/params';
import { convert } from '../core/conversion';
import { define, dtypeOr, off, operand, tensorLike } from '../core/define';
import { dtypeText } from '../core/dtypes';
import { type Binary, less, lessEqual, subtract } from '../math/binary';
import { sqrt, square } from '../math/unary';
import { runningFunctions } from './running';
import { segmentFunctions } from './segments';
import * as totals from './totals';

const reducing = (name: string, doc: string, compute: totals.Reduction): NativeFunction =>
  define(`math.reduce_${name}`, {
    doc: `${doc} along some axes, or all of them.`,
    params: { input_tensor: operand, axis: optional(operand), keepdims: off },
    run: ({ input_tensor, axis = null, keepdims }) => compute(input_tensor, axis, keepdims),
  });

const variance: totals.Reduction = (input, axis, keepdims) => {
  const tensor = convert(input);
  const means = totals.reduceMean(tensor, axis, true);
  if (isInteger(means.dtype))
    throw typeError(`Input must be either real or complex. Received integer type ${dtypeText(means.dtype)}.`);
  return totals.reduceMean(square(subtract(tensor, means)), axis, keepdims);
};

const isNonzero = (input: Tensor): Tensor => (input.dtype === 'bool' ? input : apply('notEqual', input, 0));

const inOrder = (path: string, doc: string, precedes: Binary): NativeFunction =>
  define(path, {
    doc,
    params: { x: tensorLike },
    run: ({ x }) => totals.reduceAll(precedes(...neighbours(flatten(x), 0)), null, false),
  });

export const reductions = [
  reducing('sum', 'The sum', totals.reduceSum),
  reducing('mean', 'The mean', totals.reduceMean),
  reducing('prod', 'The product', totals.reduceProd),
  reducing('max', 'The largest value', totals.reduceMax),
  reducing('min', 'The smallest value', totals.reduceMin),
  reducing('any', 'Whether any cell is True', totals.reduceAny),
  reducing('all', 'Whether every cell is True', totals.reduceAll),
  reducing('logsumexp', 'The logarithm of the sum of exp', totals.reduceLogSumExp),
  reducing('euclidean_norm', 'The root of the sum of squares', totals.reduceEuclideanNorm),
  reducing('variance', 'The variance', variance),
  reducing('std', 'The standard deviation', (input, axis, keepdims) => sqrt(variance(input, axis, keepdims))),
  define('math.count_nonzero', {
    doc: 'The number of cells that are not zero or False.',
    params: { input: tensorLike, axis: optional(operand), keepdims: off, dtype: dtypeOr('int64') },
    run: ({ input, axis = null, keepdims, dtype }) =>
      cast(totals.reduceSum(cast(isNonzero(input), 'int64'), axis, keepdims), dtype),
  }),
  define('math.zero_fraction', {
    doc: 'The share of the cells that are zero.',
    params: { value: tensorLike },
    run: ({ value }) => totals.reduceMean(oneMinus(cast(isNonzero(value), 'float32')), null, false),
  }),
  inOrder('math.is_non_decreasing', 'Whether no cell is less than the one before it.', lessEqual),
  inOrder('math.is_strictly_increasing', 'Whether every cell is greater than the one before it.', less),
  ...runningFunctions,
  ...segmentFunctions,
];
