// The mean, the variance and the standard deviation. Each step keeps NumPy's dtype, so that it rounds alike.
import {
  assign,
  copy,
  type DType,
  fitsInto,
  isFloat,
  memoryOrder,
  roundTo,
  sameShape,
  sizeOf,
  step,
  type Tensor,
  view,
} from '../../../engine';
import { apply, cast, where as choose, constant } from '../../../ops/basics';
import { broadcastTo } from '../../../ops/views';
import type { NativeFunction } from '../../../python/core/define';
import { typeError, valueError } from '../../../python/core/errors';
import { anything, float, keywordOnly, optional, withDefault } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { checkAxis, define, tensorLike } from '../core/define';
import { floatFor } from '../core/promotion';
import { tightShape } from '../core/wording';
import { add, divide, square, subtract } from '../ufuncs/arithmetic';
import { withModes } from '../ufuncs/float-errors';
import { sqrt } from '../ufuncs/floating';
import { outOrNew, type ReduceOptions, reduceWith, resolveAxes } from '../ufuncs/reduce';
import { remappingError } from '../ufuncs/remapping';
import { castingError } from '../ufuncs/ufunc';
import { missingCells, withMissingAs } from './missing';
import { axis, dtype, ufuncKeepdims as keepdims, out, where } from './params';

type Count = Tensor | number;

/** The values to add up, and which of them count. */
interface Sample {
  readonly data: Tensor;
  readonly missing?: Tensor;
}

function sampleOf(data: Tensor, skipsNaN: boolean, { dtype, out }: ReduceOptions): Sample {
  if (!skipsNaN || !isFloat(data.dtype)) return { data };
  if (dtype && !isFloat(dtype)) throw typeError('If a is inexact, then dtype must be inexact');
  if (out && !isFloat(out.dtype)) throw typeError('If a is inexact, then out must be inexact');
  const missing = missingCells(data);
  return { data: withMissingAs(data, 0, missing), missing };
}

function countOf({ data, missing }: Sample, { axis, keepdims, where }: ReduceOptions): Count {
  if (where && !fitsInto(where.shape, data.shape))
    throw remappingError([tightShape(where.shape)], tightShape(data.shape));
  if (typeof axis === 'number' && !missing && !where) checkAxis(axis, data.rank);
  const masks = [missing && apply('invert', missing), where && broadcastTo(where, data.shape)].filter((mask) => !!mask);
  if (masks.length === 0) return sizeOf(resolveAxes(axis, data.rank).map((own) => data.shape[own]));
  const counted = masks.reduce((first, second) => apply('and', first, second));
  return step('count', () => reduceWith(add, counted, { axis, keepdims }));
}

/** What working in place on `total` would leave: its dtype and its strides. */
function replacing(total: Tensor, result: Tensor): Tensor {
  const converted = cast(result, total.dtype);
  return sameShape(converted.strides, total.strides)
    ? converted
    : view(copy({ source: converted, order: memoryOrder(total) }), { ...total, offset: 0 });
}

function perCell(total: Tensor, count: Count): Tensor {
  // Half precision cannot hold a count above 2048, nor single one above 2 ** 24.
  const isExact = typeof count !== 'number' || roundTo(isFloat(total.dtype) ? total.dtype : 'float64', count) === count;
  return replacing(total, divide.on(total, isExact ? count : constant(count, 'float64')));
}

function sumType({ data }: Sample, wanted: DType | undefined): DType | undefined {
  return wanted ?? (isFloat(data.dtype) ? undefined : 'float64');
}

/** The total before it is divided, in the dtype of `out` if there is one, but never in its memory. */
function totalOf(data: Tensor, options: ReduceOptions): Tensor {
  const total = reduceWith(add, data, options);
  return options.out ? copy({ source: total }) : total;
}

function sampleMean(sample: Sample, options: ReduceOptions): Tensor {
  const count = countOf(sample, options);
  const total = step('sum', () => totalOf(sample.data, { ...options, dtype: sumType(sample, options.dtype) }));
  return step('divide by the count', () => perCell(total, count));
}

export function meanOf(data: Tensor, options: ReduceOptions = {}, skipsNaN = false): Tensor {
  const sample = sampleOf(data, skipsNaN, options);
  if (sample.missing) return withModes({ invalid: 'ignore' }, () => sampleMean(sample, options));
  if (data.dtype !== 'float16' || options.dtype) return sampleMean(sample, options);
  const mean = sampleMean(sample, { ...options, dtype: 'float32' });
  return options.out ? mean : cast(mean, 'float16');
}

interface VarianceOptions extends ReduceOptions {
  readonly ddof?: number;
  readonly mean?: Value;
}

export function varianceOf(data: Tensor, options: VarianceOptions = {}, skipsNaN = false): Tensor {
  const { ddof = 0 } = options;
  const sample = sampleOf(data, skipsNaN, options);
  const { missing } = sample;
  const count = countOf(sample, options);
  const mean = options.mean ?? step('mean', () => sampleMean(sample, { ...options, out: undefined, keepdims: true }));
  const deviations = step('distance from the mean', () => {
    const distances = subtract.on(sample.data, mean);
    return missing ? withMissingAs(cast(distances, data.dtype), 0, missing) : distances;
  });
  const total = step('sum of squares', () =>
    totalOf(square.on(deviations), { ...options, dtype: sumType(sample, options.dtype) }),
  );
  return step('divide by the count', () => {
    if (typeof count === 'number') return perCell(total, Math.max(count - ddof, 0));
    const freedom = apply('maximum', apply('subtract', cast(count, 'float64'), ddof), 0);
    return perCell(total, missing ? choose(apply('greater', freedom, 0), freedom, Number.NaN) : freedom);
  });
}

function delivered(result: Tensor, { out }: ReduceOptions): Value {
  if (out) assign(out.tensor, result);
  return outOrNew(result, out);
}

function meanFunction(name: string, doc: string): NativeFunction {
  return define(`numpy.${name}`, {
    doc,
    params: { a: tensorLike, axis, dtype, out, keepdims, where: keywordOnly(where) },
    run: (args) => delivered(meanOf(args.a, args, name.startsWith('nan')), args),
  });
}

function spreadFunction(name: string, doc: string): NativeFunction {
  return define(`numpy.${name}`, {
    doc,
    params: {
      a: tensorLike,
      axis,
      dtype,
      out,
      ddof: withDefault(float, 0),
      keepdims,
      where: keywordOnly(where),
      mean: keywordOnly(optional(anything)),
      correction: keywordOnly(optional(float)),
    },
    run({ a, correction, ...options }) {
      if (correction !== undefined && options.ddof !== 0) {
        throw valueError("ddof and correction can't be provided simultaneously.");
      }
      const variance = varianceOf(a, { ...options, ddof: correction ?? options.ddof }, name.startsWith('nan'));
      if (name.endsWith('var')) return delivered(variance, options);
      if (variance.rank > 0 && !isFloat(variance.dtype)) {
        throw castingError('sqrt', 'output', floatFor(variance.dtype), variance.dtype, 'same_kind');
      }
      return delivered(
        step('square root', () => replacing(variance, sqrt.on(variance))),
        options,
      );
    },
  });
}

export const momentMethods = [
  meanFunction('mean', 'The average along some axes, or of all cells.'),
  spreadFunction('var', 'The average squared distance from the mean.'),
  spreadFunction('std', 'The standard deviation: the square root of the variance.'),
];

export const momentFunctions = [
  meanFunction('nanmean', 'The average of the cells that are not NaN.'),
  spreadFunction('nanvar', 'The variance of the cells that are not NaN.'),
  spreadFunction('nanstd', 'The standard deviation of the cells that are not NaN.'),
];
