// Means, variances and covariances of the visible cells.

import { sameShape } from '../../../engine';
import { compare } from '../../../python/core/comparison';
import { truthy } from '../../../python/core/conversion';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { PyFloat } from '../../../python/core/number';
import {
  anything,
  flag,
  int,
  keywordOnly,
  omittable,
  optional,
  unsupported,
  withDefault,
} from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { toIntegers } from '../core/define';
import { promote } from '../core/promotion';
import { derived, type NDArray, NumpyScalar } from '../core/values';
import { distinctAxes } from '../manipulation/arguments';
import { alignedWeights } from '../reductions/weighted';
import { rearranged } from './arranging';
import { construct, maskedLike, toMasked } from './construction';
import { define, type Part, passed } from './define';
import { combine, transform } from './elementwise';
import { childOf, filled } from './fill-values';
import { concatenate } from './joining';
import { hideAlso, shrunk, union } from './masks';
import { operate, operateInPlace } from './operators';
import { into, out } from './output';
import { holdsFloats, np, type Plain, tolerantly, tuple } from './plain';
import { count, keepdims, type Lanes, sum } from './reductions';
import { dataOf, fullMaskOf, MaskedArray, masked } from './values';
import { applyUfunc } from './wrapping';

/** With no mask, NumPy's own function does the work. */
function unmasked(array: MaskedArray, result: Plain): Value {
  if (array.tensor.size === 0) throw unsupportedError('A statistic of an empty masked array');
  return result instanceof NumpyScalar ? result : childOf(array, result);
}

export function mean(array: MaskedArray, { axis, keepdims }: Lanes, dtype?: Value): Value {
  if (!array.mask) return unmasked(array, np('mean', [array.data], { axis, keepdims, dtype }));
  const isHalf = dtype === undefined && array.dtype === 'float16';
  const working = dtype ?? (isHalf ? 'float32' : holdsFloats(array.data) ? undefined : 'float64');
  const total = sum(array, { axis, keepdims }, working);
  if (total === masked) return masked;
  const result = operate('/', operate('*', total, new PyFloat(1)), count(array, { axis, keepdims }));
  return isHalf ? np('float16', [dataOf(result)]) : result;
}

interface Spread extends Lanes {
  readonly dtype?: Value;
  readonly ddof: Value;
  readonly mean?: Value;
}

function variance(array: MaskedArray, { axis, keepdims, dtype, ddof, mean: centre }: Spread): Value {
  const freedom = operate('-', count(array, { axis, keepdims }), ddof);
  const isUndefined = compare('<=', freedom, 0);
  if (!array.mask) {
    if (truthy(np('any', [isUndefined]))) throw unsupportedError('A variance of a masked array with too few cells');
    return unmasked(array, np('var', [array.data], { axis, keepdims, dtype, ddof, mean: centre && dataOf(centre) }));
  }
  const deviations = toMasked(operate('-', array, centre ?? mean(array, { axis, keepdims: true }, dtype)));
  const squares =
    deviations.tensor.rank === 0 ? operate('*', deviations, deviations) : operateInPlace('*', deviations, deviations);
  const result = combine('divide', sum(toMasked(squares), { axis, keepdims }), freedom);
  if (!(result instanceof MaskedArray)) return result;
  return childOf(array, result.data, shrunk(union(np('all', [array.mask], { axis, keepdims }), isUndefined as Plain)));
}

/** Weights for some axes, shaped to broadcast against the array. */
function linedUp(weights: MaskedArray, { tensor }: MaskedArray, axis: Value | undefined): MaskedArray {
  if (sameShape(weights.shape, tensor.shape)) return weights;
  const axes = axis === undefined ? undefined : distinctAxes(toIntegers(axis), tensor.rank, 'axis');
  return toMasked(rearranged(weights, (each) => derived(each, alignedWeights(each.tensor, tensor, axes))));
}

function weightedMean(array: MaskedArray, given: MaskedArray, lanes: Lanes): [mean: Value, total: Value] {
  const dtype = promote(array.dtype, given.dtype, holdsFloats(array.data) ? 'bool' : 'float64');
  let weights = linedUp(given, array, lanes.axis);
  if (array.mask) {
    weights = toMasked(operate('*', weights, np('logical_not', [array.mask])));
    hideAlso(weights, array.mask);
  }
  const total = sum(weights, lanes, dtype);
  return [operate('/', sum(toMasked(applyUfunc('multiply', [array, weights], { dtype })), lanes), total), total];
}

const average = define('average', {
  doc: 'The weighted mean of the visible cells.',
  params: {
    a: maskedLike,
    axis: passed,
    weights: optional(maskedLike),
    returned: withDefault(flag, false),
    keepdims: keywordOnly(keepdims),
  },
  run({ a, weights, returned, ...lanes }) {
    const array = construct(a, { order: 'C' });
    const [result, total] = weights ? weightedMean(array, weights, lanes) : [mean(array, lanes), undefined];
    if (!returned) return result;
    const { dtype, shape } = dataOf(result);
    const scale = total ?? np<Plain>(dtype, [count(array, { axis: lanes.axis })]);
    const fits = sameShape(dataOf(scale).shape, shape);
    return tuple([result, fits ? scale : np('copy', [np('broadcast_to', [dataOf(scale), tuple(shape)]), 'C'])]);
  },
});

interface Samples {
  readonly x: Value;
  readonly y?: Value;
  readonly rowvar: boolean;
  readonly allow_masked: boolean;
}

/** One row for each variable. Two arrays of one shape hide each other's cells. */
function variablesOf({ x, y, rowvar, allow_masked }: Samples): MaskedArray {
  const parts = (y === undefined ? [x] : [x, y]).map((each) =>
    construct(each, { ndmin: 2, copy: true, dtype: 'float64' }),
  );
  if (!allow_masked && parts.some(({ mask }) => shrunk(mask))) throw valueError('Cannot process masked data.');
  const [first, last] = [parts[0], parts[parts.length - 1]];
  if (sameShape(first.shape, last.shape)) first.mask = last.mask = union(first.mask, last.mask);
  const byRows = rowvar || first.shape[0] === 1;
  return concatenate(byRows ? parts : parts.map((each) => rearranged(each, (plain) => np('transpose', [plain]))));
}

/** Each pair of variables is compared over the samples in which both are visible. */
function covariance(samples: Samples, ddof: number): MaskedArray {
  const variables = variablesOf(samples);
  const centred = filled(operateInPlace('-', variables, mean(variables, { axis: 1, keepdims: true })), 0);
  const visible = np('astype', [np('logical_not', [fullMaskOf(variables)]), 'float64']);
  const gram = (rows: NDArray): NDArray => np('dot', [rows, np('transpose', [rows])]);
  const freedom = np('subtract', [gram(visible), ddof]);
  const data = tolerantly(() => np('divide', [gram(centred), freedom]));
  return new MaskedArray(np('squeeze', [data]), np('squeeze', [np('less_equal', [freedom, 0])]));
}

const SPREAD_PARAMS = {
  a: maskedLike,
  axis: passed,
  dtype: passed,
  out: unsupported,
  ddof: withDefault(anything, 0),
  keepdims,
  mean: omittable(anything),
};
const SAMPLE_PARAMS = { x: anything, y: passed, rowvar: withDefault(flag, true) };
const allow_masked = withDefault(flag, true);

export const statistics: Part = {
  both: [
    define('mean', {
      doc: 'The mean of the visible cells.',
      params: { a: maskedLike, axis: passed, dtype: passed, out, keepdims },
      run: ({ a, dtype, out, ...lanes }) => into(out, mean(a, lanes, dtype)),
    }),
    define('anom', {
      doc: 'Each cell minus the mean of the visible cells along an axis.',
      params: { a: maskedLike, axis: passed, dtype: passed },
      run: ({ a, axis, dtype }) => operate('-', a, mean(a, { axis, keepdims: axis !== undefined }, dtype)),
    }),
    define('var', {
      doc: 'The variance of the visible cells.',
      params: SPREAD_PARAMS,
      run: ({ a, ...spread }) => variance(a, spread),
    }),
    define('std', {
      doc: 'The standard deviation of the visible cells. As in NumPy, `mean` has no effect.',
      params: SPREAD_PARAMS,
      run: ({ a, ...spread }) => transform('sqrt', variance(a, { ...spread, mean: undefined })),
    }),
  ],
  functions: [
    average,
    define('cov', {
      doc: 'The covariance of each pair of variables, over the samples in which both are visible.',
      params: { ...SAMPLE_PARAMS, bias: withDefault(flag, false), allow_masked, ddof: optional(int) },
      run: ({ bias, ddof = bias ? 0 : 1, ...samples }) => covariance(samples, ddof),
    }),
    define('corrcoef', {
      doc: 'The correlation of each pair of variables, over the samples in which both are visible.',
      params: { ...SAMPLE_PARAMS, allow_masked },
      run(samples) {
        const matrix = covariance(samples, 1);
        if (matrix.tensor.rank === 0) return masked;
        const spread = toMasked(
          transform(
            'sqrt',
            rearranged(matrix, (each) => np('diagonal', [each])),
          ),
        );
        const column = rearranged(spread, (each) => np('expand_dims', [each, 1]));
        return operateInPlace('/', matrix, operate('*', column, spread));
      },
    }),
  ],
};
