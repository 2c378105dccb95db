import type { Tensor } from '../../../engine';
import { PyList, PyTuple } from '../../../python/containers/sequences';
import { toFloat } from '../../../python/core/conversion';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { PyFloat } from '../../../python/core/number';
import { optional, unsupported, withDefault } from '../../../python/core/params';
import { str } from '../../../python/core/repr';
import type { Value } from '../../../python/core/value';
import { isList } from '../core/conversion';
import { define, name, off, operand, tensorLike } from '../core/define';
import { eager } from '../core/values';
import { maximum, multiply, power, trueDivide } from '../math/binary';
import { absolute, rsqrt, sqrt, square } from '../math/unary';
import { reduceMax, reduceSum } from '../reductions/totals';

function matrixNorm(tensor: Tensor, order: Value, axes: readonly Value[], keepdims: boolean): Tensor {
  const both = new PyList([...axes]);
  if (order === 'euclidean' || order === 'fro') return sqrt(reduceSum(square(tensor), both, keepdims));
  const degree = typeof order === 'string' ? Number.NaN : toFloat(order);
  if (degree === 2) throw unsupportedError('The spectral norm');
  if (degree !== 1 && degree !== Number.POSITIVE_INFINITY)
    throw valueError(`'ord' must be a supported matrix norm in ['euclidean', 'fro', 1, 2, inf], got ${str(order)}`);
  return reduceMax(reduceSum(absolute(tensor), axes[degree === 1 ? 0 : 1], true), both, keepdims);
}

function norm(tensor: Tensor, order: Value, axis: Value, keepdims: boolean): Tensor {
  if (isList(axis) && axis.items.length === 2 && axis.items[0] !== axis.items[1])
    return matrixNorm(tensor, order, axis.items, keepdims);
  if (isList(axis))
    throw valueError(`'axis' must be None, an integer, or a tuple of 2 unique integers, got ${str(axis)}`);
  const degree = order === 'euclidean' ? 2 : typeof order === 'string' ? 0 : toFloat(order);
  if (degree <= 0) throw valueError(`'ord' must be a supported vector norm, got ${str(order)}`);
  if (degree === 2) return sqrt(reduceSum(square(tensor), axis, keepdims));
  if (degree === 1) return reduceSum(absolute(tensor), axis, keepdims);
  if (degree === Number.POSITIVE_INFINITY) return reduceMax(absolute(tensor), axis, keepdims);
  return power(reduceSum(power(absolute(tensor), order), axis, keepdims), new PyFloat(1 / degree));
}

const ord = withDefault(operand, 'euclidean');

export const norms = [
  define('linalg.norm', {
    doc: 'The length of the vectors along an axis, of the matrices in two, or of the whole tensor.',
    params: { tensor: tensorLike, ord, axis: optional(operand), keepdims: off },
    run: ({ tensor, ord: order, axis = null, keepdims }) => norm(tensor, order, axis, keepdims),
  }),
  define('linalg.normalize', {
    doc: 'The tensor over its norm, and that norm.',
    params: { tensor: tensorLike, ord, axis: optional(operand) },
    run({ tensor, ord: order, axis = null }) {
      const length = norm(tensor, order, axis, true);
      return new PyTuple([trueDivide(tensor, length), length].map(eager));
    },
  }),
  define('math.l2_normalize', {
    doc: 'Scales the vectors along an axis to length 1. One of zeros stays so.',
    params: {
      x: tensorLike,
      axis: optional(operand),
      epsilon: withDefault(operand, new PyFloat(1e-12)),
      name,
      dim: unsupported,
    },
    run: ({ x, axis = null, epsilon }) => multiply(x, rsqrt(maximum(reduceSum(square(x), axis, true), epsilon))),
  }),
];
