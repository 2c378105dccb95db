// NumPy's ordinary statistics, products and comparisons, given a masked array.

import { note, quietly } from '../../../engine';
import type { PyTuple } from '../../../python/containers/sequences';
import { PySlice, slicesBefore } from '../../../python/containers/slice';
import { truthy } from '../../../python/core/conversion';
import { PyFloat } from '../../../python/core/number';
import { isInt, type Value } from '../../../python/core/value';
import { checkAxis, toIntegers } from '../core/define';
import { asArray, toTensor } from '../core/from-python';
import { NDArray, newArray } from '../core/values';
import { distinctAxes } from '../manipulation/arguments';
import { alignedWeights } from '../reductions/weighted';
import { flattened } from './arranging';
import { toMasked, withoutMasks } from './construction';
import { comparison } from './elementwise';
import { childOf, filled, separateChildOf } from './fill-values';
import { copied, union } from './masks';
import { operate } from './operators';
import { holdsFloats, isAnyTrue, method, np, toKeywords, tolerantly, tuple } from './plain';
import { unique } from './sets';
import { mean } from './statistics';
import { part } from './subscripts';
import {
  every,
  hasOnly,
  isMasked,
  losesMask,
  named,
  ofFirst,
  onData,
  type Treatment,
  warnOfLostMask,
} from './treatment';
import { dataOf, MaskedArray, masked, maskOf } from './values';
import { applyUfunc } from './wrapping';

const hasNaN = (values: NDArray): boolean => quietly(() => isAnyTrue(np('isnan', [values])));

function withoutNaN(array: MaskedArray, standIn: number): MaskedArray {
  if (!holdsFloats(array.data)) return array;
  return childOf(array, np('where', [np('isnan', [array.data]), standIn, array.data]), array.mask);
}

const skipsNaN = ofFirst((array, given) => {
  const [name, options] = [given.callee.name.slice('nan'.length), named(given)];
  if (!hasOnly(options, 'axis dtype keepdims')) return undefined;
  if (/sum|prod/.test(name)) return method<Value>(withoutNaN(array, Number(name.endsWith('prod'))), name, [], options);
  return hasNaN(filled(array, 0)) ? undefined : method<Value>(array, name, [], options);
});

const meanSkippingNaN = ofFirst((array, given) => {
  const options = named(given);
  if (!hasOnly(options, 'axis keepdims')) return undefined;
  if (!holdsFloats(array.data)) return method<Value>(array, 'mean', [], options);
  const total = method<Value>(withoutNaN(array, 0), 'sum', [], options);
  const counts = method<Value>(applyUfunc('invert', [applyUfunc('isnan', [array])]), 'sum', [], options);
  if (total === masked) return undefined;
  return tolerantly(() =>
    total instanceof MaskedArray
      ? applyUfunc('divide', [total, counts], { out: total, casting: 'unsafe' })
      : np(array.dtype, [operate('/', total, counts)]),
  );
});

const spreadSkippingNaN = ofFirst((array, given) => {
  const options = named(given);
  if (!hasOnly(options, 'axis ddof keepdims') || !holdsFloats(array.data) || hasNaN(array.data)) return undefined;
  const variance = method<Value>(array, 'var', [], options);
  if (isAnyTrue(maskOf(variance))) return undefined;
  const result = variance instanceof MaskedArray ? new MaskedArray(variance.data) : variance;
  return given.callee.name === 'nanvar' ? result : applyUfunc('sqrt', [result]);
});

/** The weights of hidden cells stay in the divisor. */
const average = ofFirst((array, given) => {
  const { weights = null, ...lanes } = named(given);
  if (!hasOnly(lanes, 'axis keepdims')) return undefined;
  if (weights === null) return method<Value>(array, 'mean', [], lanes);
  const { axis = null } = lanes;
  const total = np<PyTuple>('average', [array.data], { ...lanes, weights, returned: true }).items[1];
  const axes = axis === null ? undefined : distinctAxes(toIntegers(axis), array.tensor.rank);
  const aligned = newArray(alignedWeights(toTensor(weights), array.tensor, axes));
  note({
    kind: 'explanation',
    text: '`np.average` still divides by the weights of hidden cells. `np.ma.average` does not.',
  });
  const products = applyUfunc('multiply', [array, aligned], { dtype: dataOf(total).dtype });
  return operate('/', method<Value>(products, 'sum', [], lanes), total);
});

/** NumPy orders the data and leaves the mask where it was, so the mask may hide the wrong middle cells. */
const median = ofFirst((array, given) => {
  const { axis = null, ...others } = named(given);
  if (!hasOnly(others, '') || !(axis === null || isInt(axis)) || array.tensor.size === 0 || hasNaN(array.data))
    return undefined;
  warnOfLostMask(given);
  const lanes = axis === null ? flattened(array) : array;
  const along = checkAxis(Number(axis), lanes.tensor.rank);
  const length = lanes.shape[along];
  const before = slicesBefore(along);
  const ranked = childOf(lanes, np('sort', [lanes.data, along]), lanes.mask);
  return mean(part(ranked, ...before, new PySlice((length - 1) >> 1, (length >> 1) + 1, null)), { axis: along });
});

/** The product is of the data alone, and takes over the mask of a factor that has as many cells. */
const multiplies: Treatment = (given) => {
  const [result, source] = [losesMask(given), given.positional.find(isMasked)];
  if (!(result instanceof NDArray) || !(source instanceof MaskedArray)) return result;
  const mask = source.tensor.size === result.tensor.size ? copied(source.mask) : undefined;
  return separateChildOf(source, result, mask && np('reshape', [mask, tuple(result.shape)]));
};

const closeCells: Treatment = (given) => {
  const { b = null, rtol = new PyFloat(1e-5), atol = new PyFloat(1e-8), equal_nan = false } = named(given);
  const [a] = given.positional;
  if (a === undefined || truthy(equal_nan)) return undefined;
  if (!isMasked(a) && !isMasked(b)) return np<Value>('isclose', [a, b, rtol, atol].map(withoutMasks));
  const size = (value: Value): Value => applyUfunc('absolute', [value]);
  const [left, right] = [a, b].map((side) => (isMasked(side) ? side : asArray(withoutMasks(side))));
  const target = holdsFloats(dataOf(right)) ? right : method(right, 'astype', ['float64']);
  return tolerantly(() => {
    const tolerance = operate('+', atol, operate('*', rtol, size(target)));
    const isNear = applyUfunc('less_equal', [size(operate('-', left, target)), tolerance]);
    const areEqual = isMasked(left) ? comparison('==', left, target) : comparison('==', toMasked(target), left);
    return operate('|', operate('&', isNear, applyUfunc('isfinite', [target])), areEqual);
  });
};

/** A cell that either side hides passes. */
const asserts: Treatment = (given) => {
  const [actual, desired, ...others] = given.positional;
  if (desired === undefined) return undefined;
  const [one, other] = [actual, desired].map((side) => dataOf(isMasked(side) ? side : withoutMasks(side)));
  const fits = one.tensor.rank === 0 || other.tensor.rank === 0 || one.shape.join() === other.shape.join();
  const hidden = fits ? union(maskOf(actual), maskOf(desired)) : undefined;
  const sides = [one, other].map((side) => (hidden ? np('where', [hidden, false, side]) : side));
  return given.callee.call([...sides, ...others], given.keywords);
};

export const NUMERICAL_TREATMENTS = [
  ...every('nansum nanprod nancumsum nancumprod nanmin nanmax nanargmin nanargmax', skipsNaN),
  ...every('nanmean', meanSkippingNaN),
  ...every('nanvar nanstd', spreadSkippingNaN),
  ...every('average', average),
  ...every('median', median),
  ...every('dot correlate', multiplies),
  ...every('isclose', closeCells),
  ...every('allclose', (given) => {
    const cells = closeCells(given);
    return cells === undefined ? undefined : truthy(np('all', [cells]));
  }),
  ...every('testing.assert_allclose testing.assert_array_equal testing.assert_array_almost_equal', asserts),
  ...every(
    'ptp delete insert',
    ofFirst((array, given) => childOf(array, asArray(losesMask(given)))),
  ),
  ...every(
    'nan_to_num',
    ofFirst((array, given) =>
      array.tensor.rank === 0 || 'copy' in named(given)
        ? undefined
        : childOf(array, asArray(onData(given)), copied(array.mask)),
    ),
  ),
  ...every(
    'count_nonzero',
    ofFirst((array, given) => {
      const { axis = null, keepdims = false } = named(given);
      if (axis === null && !truthy(keepdims)) return losesMask(given);
      return method<Value>(method(array, 'astype', ['bool']), 'sum', [], { axis, keepdims });
    }),
  ),
  ...every(
    'unique',
    ofFirst((array, given) => {
      const options = named(given);
      return hasOnly(options, 'return_index return_inverse') ? unique.call([array], toKeywords(options)) : undefined;
    }),
  ),
];
