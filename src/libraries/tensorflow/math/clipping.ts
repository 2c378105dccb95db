import { allAxes, isFloat, type Tensor } from '../../../engine';
import { oneOver } from '../../../ops/arithmetic';
import { apply, cast, constant, where } from '../../../ops/basics';
import { stack } from '../../../ops/concatenate';
import { sumAlong } from '../../../ops/reductions';
import { PyList, PyTuple } from '../../../python/containers/sequences';
import { unsupportedError } from '../../../python/core/errors';
import { items, optional } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { convert, type Input } from '../core/conversion';
import { define, operand } from '../core/define';
import { checkCompatible } from '../core/tensor-shape';
import { eager, IndexedSlices } from '../core/values';
import { reduceSum } from '../reductions/totals';
import { divide, maximum, minimum, multiply } from './binary';
import { sqrt, square } from './unary';

const valuesOf = (t: Value): Tensor => convert(t instanceof IndexedSlices ? t.values : t);

/** A sparse gradient stays sparse. */
function changeValues(t: Value, change: (values: Tensor) => Tensor): Value {
  const changed = eager(change(valuesOf(t)));
  return t instanceof IndexedSlices ? new IndexedSlices(changed, t.indices, t.denseShape) : changed;
}

function keepingShape(values: Tensor, result: Tensor): Tensor {
  checkCompatible(values.shape, result.shape);
  return result;
}

export function clipByNorm(values: Tensor, limit: Input, axes: Input): Tensor {
  const most = cast(maximum(limit, 0), values.dtype);
  const squares = reduceSum(square(values), axes, true);
  const isPositive = apply('greater', squares, 0);
  const length = where(isPositive, sqrt(where(isPositive, squares, 1)), squares);
  return divide(keepingShape(values, multiply(values, most)), maximum(length, most));
}

function globalNorm(list: readonly Value[]): Tensor {
  const parts = list.filter((part) => part !== null).map(valuesOf);
  if (parts.length === 0) return constant(0, 'float32');
  const totals = parts.map((part) => sumAlong(square(part), allAxes(part.rank)));
  return sqrt(sumAlong(stack(totals, 0), [0]));
}

export const clipping = [
  define('clip_by_value', {
    doc: 'Brings every value between two bounds.',
    params: { t: operand, clip_value_min: operand, clip_value_max: operand },
    run: ({ t, clip_value_min: lowest, clip_value_max: highest }) =>
      changeValues(t, (values) =>
        keepingShape(values, maximum(keepingShape(values, minimum(values, highest)), lowest)),
      ),
  }),
  define('clip_by_norm', {
    doc: 'Scales a tensor down, if need be, so that its Euclidean norm is at most this.',
    params: { t: operand, clip_norm: operand, axes: optional(operand) },
    run: ({ t, clip_norm, axes = null }) => changeValues(t, (values) => clipByNorm(values, clip_norm, axes)),
  }),
  define('linalg.global_norm', {
    doc: 'The Euclidean norm of all the cells of several tensors.',
    params: { t_list: items },
    run: ({ t_list }) => globalNorm(t_list),
  }),
  define('clip_by_global_norm', {
    doc: 'Scales several tensors by one factor, so that their joint norm is at most this. Also gives that norm.',
    params: { t_list: items, clip_norm: operand, use_norm: optional(operand) },
    run({ t_list, clip_norm, use_norm }) {
      const norm = use_norm === undefined ? globalNorm(t_list) : convert(use_norm);
      if (!isFloat(norm.dtype)) throw unsupportedError('A global norm that is not a float');
      const most = convert(clip_norm, norm.dtype);
      const factor = multiply(most, minimum(oneOver(norm), oneOver(most)));
      // An infinite norm must give NaN, and not zeros.
      const scale = apply('add', factor, apply('subtract', norm, norm));
      const clipped = t_list.map((t) => (t === null ? null : changeValues(t, (values) => multiply(values, scale))));
      return new PyTuple([new PyList(clipped), eager(norm)]);
    },
  }),
];
