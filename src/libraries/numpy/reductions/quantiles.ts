// The median and the other quantiles. Each lane is sorted, which puts its NaNs last.

import {
  allAxes,
  assign,
  broadcastShapes,
  gather,
  isContiguous,
  isFloat,
  note,
  otherAxes,
  permuteAxes,
  sizeOf,
  step,
  type Tensor,
} from '../../../engine';
import { apply, cast, constant, where } from '../../../ops/basics';
import { stack } from '../../../ops/concatenate';
import { holdsAnywhere, sumAlong } from '../../../ops/reductions';
import { sortedAlong } from '../../../ops/sorting';
import { broadcastTo, flatten, permute, reshape, unsqueeze } from '../../../ops/views';
import type { NativeFunction } from '../../../python/core/define';
import { indexError, unsupportedError, valueError } from '../../../python/core/errors';
import { anything, flag, keywordOnly, optional, param, withDefault } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import type { Value } from '../../../python/core/value';
import { arrayLike, define, tensorLike } from '../core/define';
import { asArray, toTensor } from '../core/from-python';
import { isWeak } from '../core/promotion';
import { iterationOrder } from '../core/result-order';
import { fillOutput, laidOut } from '../core/results';
import { type NDArray, NumpyScalar, newArray, newResult } from '../core/values';
import { distinctAxes } from '../manipulation/arguments';
import { add, divide, multiply, subtract } from '../ufuncs/arithmetic';
import { toOperand } from '../ufuncs/operands';
import { missingCells } from './missing';
import { meanOf } from './moments';
import { axisList, keepdims, out } from './params';
import { LINEAR, QUANTILE_METHODS, type QuantileMethod } from './quantile-methods';
import { alignedWeights } from './weighted';
import { weightedPlaces } from './weighted-quantiles';

interface Lanes {
  /** The reduced axes have become one, the last. */
  readonly sorted: Tensor;
  /** How many cells of each lane take part. */
  readonly counts: Tensor;
}

function asLanes(data: Tensor, axes: readonly number[]): Tensor {
  const kept = otherAxes(data.rank, axes);
  const length = sizeOf(axes.map((axis) => data.shape[axis]));
  return reshape(permute(data, [...kept, ...axes]), [...kept.map((axis) => data.shape[axis]), length]);
}

function sortLanes(data: Tensor, axes: readonly number[], skipsNaN: boolean): Lanes {
  const lanes = asLanes(data, axes);
  const last = lanes.rank - 1;
  const counts =
    skipsNaN && isFloat(data.dtype)
      ? step('count', () => sumAlong(cast(apply('invert', missingCells(lanes)), 'int64'), [last]))
      : constant(lanes.shape[last], 'int64');
  return { sorted: sortedAlong(lanes, last), counts };
}

/** The value at a whole place of each lane, or at the nearer end. `places` may have more axes in front. */
function valuesAt({ sorted, counts }: Lanes, places: Tensor): Tensor {
  const inside = apply('maximum', apply('minimum', cast(places, 'int64'), apply('subtract', counts, 1)), 0);
  const shape = broadcastShapes([sorted.shape.slice(0, -1), inside.shape]);
  const leading = shape.length - sorted.rank + 1;
  return gather({ source: sorted, shape, picks: [...allAxes(sorted.rank - 1).map((axis) => axis + leading), inside] });
}

/** One NaN among the cells that take part makes the answer NaN. */
function spoiledByNaN(lanes: Lanes, result: Tensor): Tensor {
  if (!isFloat(lanes.sorted.dtype)) return result;
  const last = valuesAt(lanes, lanes.counts);
  return where(apply('isnan', last), cast(last, result.dtype), result);
}

function medianOf(lanes: Lanes): Tensor {
  const { counts } = lanes;
  const [lower, upper] = [apply('subtract', counts, 1), counts].map((twice) =>
    valuesAt(lanes, apply('floorDivide', twice, 2)),
  );
  const mean = step('mean of the middle two', () => meanOf(stack([lower, upper], 0), { axis: 0 }));
  // Doubling a lone middle value could overflow.
  return spoiledByNaN(lanes, where(apply('equal', apply('remainder', counts, 2), 1), cast(lower, mean.dtype), mean));
}

function quantilesOf(lanes: Lanes, quantiles: Tensor, method: QuantileMethod, isPythonNumber: boolean): Tensor {
  const { sorted, counts } = lanes;
  const dtype = isFloat(quantiles.dtype) ? quantiles.dtype : 'float64';
  const aligned = unsqueeze(
    cast(quantiles, dtype),
    allAxes(sorted.rank - 1).map((axis) => axis + quantiles.rank),
  );
  const place = step('place', () => method.place(cast(counts, dtype), aligned));
  const whole = apply('floor', place);
  const lower = step('value at or below', () => valuesAt(lanes, whole));
  const { blend } = method;
  if (!blend || (!isFloat(quantiles.dtype) && method === LINEAR)) return spoiledByNaN(lanes, lower);
  const upper = step('value above', () => valuesAt(lanes, apply('add', whole, 1)));
  const between = step('interpolate', () => {
    const gap = subtract.on(upper, lower);
    const fraction = blend(apply('subtract', place, whole));
    const part = (share: Tensor): Tensor =>
      multiply.on(gap, isPythonNumber && isFloat(gap.dtype) ? cast(share, gap.dtype) : share);
    // Starting from the nearer end keeps the result between the two.
    const fromAbove = subtract.on(upper, part(subtract.on(1, fraction)));
    return where(apply('less', fraction, 0.5), add.on(lower, part(fraction)), fromAbove);
  });
  return spoiledByNaN(lanes, between);
}

export function quantileOfAll(data: Tensor, quantile: number): Tensor {
  return quantilesOf(sortLanes(data, allAxes(data.rank), false), constant(quantile, 'float64'), LINEAR, false);
}

interface Delivery {
  readonly a: NDArray;
  readonly overwrite_input: boolean;
  readonly axis?: readonly number[];
  readonly out?: NDArray;
  readonly keepdims: boolean;
}

/** NumPy partitions the input where it can see the lanes without a copy. Any order is allowed, and ours is sorted. */
function sortInput(data: Tensor, axes: readonly number[]): void {
  const lanes = axes.length === 1 ? data : axes.length === data.rank && isContiguous(data) ? flatten(data) : undefined;
  if (!lanes) return;
  note({ kind: 'remark', text: 'The input is left sorted here. NumPy may leave it in any order.' });
  assign(lanes, sortedAlong(lanes, axes.length === 1 ? axes[0] : 0));
}

function reduceLanes(delivery: Delivery, compute: (axes: readonly number[]) => Tensor): Value {
  const { axis, out, keepdims } = delivery;
  const a = delivery.a.tensor;
  const axes = axis ? distinctAxes(axis, a.rank) : allAxes(a.rank);
  const values = compute(axes);
  if (delivery.overwrite_input) sortInput(delivery.a.writable('partition array'), axes);
  const leading = values.rank - (a.rank - axes.length);
  const result = keepdims
    ? unsqueeze(
        values,
        axes.map((own) => own + leading),
      )
    : values;
  if (out) fillOutput(out, result);
  return out ?? (keepdims ? newArray(result) : newResult(result));
}

const overwrite_input = withDefault(flag, false);

function medianFunction(name: string, doc: string): NativeFunction {
  return define(`numpy.${name}`, {
    doc,
    params: { a: arrayLike, axis: axisList, out, overwrite_input, keepdims },
    run: (args) =>
      reduceLanes(args, (axes) => {
        const a = args.a.tensor;
        if (a.size === 0) return meanOf(a, { axis: axes });
        const kept = otherAxes(a.rank, axes);
        const order = iterationOrder([permuteAxes(a, kept)], kept.length);
        return laidOut(medianOf(sortLanes(a, axes, name.startsWith('nan'))), order);
      }),
  });
}

const method = param((value) => {
  const found = typeof value === 'string' ? QUANTILE_METHODS.get(value) : undefined;
  if (found) return found;
  const names = [...QUANTILE_METHODS.keys()].map(repr).join(', ');
  throw valueError(`${repr(value)} is not a valid method. Use one of: dict_keys([${names}])`);
});

function quantileFunction(name: string, whole: 1 | 100, doc: string): NativeFunction {
  const skipsNaN = name.startsWith('nan');
  return define(`numpy.${name}`, {
    doc,
    params: {
      a: arrayLike,
      q: anything,
      axis: axisList,
      out,
      overwrite_input,
      method: withDefault(method, 'linear'),
      keepdims,
      weights: keywordOnly(optional(tensorLike)),
    },
    run(args) {
      const { q, weights } = args;
      const a = args.a.tensor;
      const quantiles = whole === 1 ? toTensor(q) : divide.on(q, whole);
      const isValid = (): Tensor => apply('and', apply('greaterEqual', quantiles, 0), apply('lessEqual', quantiles, 1));
      if (holdsAnywhere(() => apply('invert', isValid()))) {
        throw valueError(`${whole === 1 ? 'Quantiles' : 'Percentiles'} must be in the range [0, ${whole}]`);
      }
      if (args.out && !isFloat(args.out.dtype))
        throw unsupportedError(`An 'out' of ${args.out.dtype} for numpy.${name}`);
      if (quantiles.rank > 2) throw valueError('q must be a scalar or 1d');
      const methodName = [...QUANTILE_METHODS].find(([, each]) => each === args.method)?.[0];
      if (weights && methodName !== 'inverted_cdf')
        throw valueError(`Only method 'inverted_cdf' supports weights. Got: ${methodName}.`);
      const result = reduceLanes({ ...args, overwrite_input: args.overwrite_input && !weights }, (axes) => {
        if (skipsNaN && a.size === 0) return meanOf(a, { axis: axes });
        if (axes.some((axis) => a.shape[axis] === 0))
          throw indexError('index -1 is out of bounds for axis 0 with size 0');
        const lanes = sortLanes(a, axes, skipsNaN);
        if (!weights) return quantilesOf(lanes, quantiles, args.method, isWeak(toOperand(q).type));
        const stretched = broadcastTo(alignedWeights(weights, a, args.axis && axes), a.shape);
        const places = weightedPlaces(asLanes(a, axes), asLanes(stretched, axes), quantiles, skipsNaN);
        return spoiledByNaN(lanes, valuesAt(lanes, places));
      });
      // With weights, NumPy fills an array even for one number.
      return weights && !skipsNaN && result instanceof NumpyScalar && !Number.isNaN(result.element)
        ? asArray(result)
        : result;
    },
  });
}

export const quantileFunctions = [
  medianFunction('median', 'The middle value along some axes, or the mean of the middle two.'),
  medianFunction('nanmedian', 'The median of the cells that are not NaN.'),
  quantileFunction('quantile', 1, 'The value below which a fraction q of the cells lie.'),
  quantileFunction('percentile', 100, 'The value below which q percent of the cells lie.'),
  quantileFunction('nanquantile', 1, 'A quantile of the cells that are not NaN.'),
  quantileFunction('nanpercentile', 100, 'A percentile of the cells that are not NaN.'),
];
