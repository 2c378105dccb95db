// Values at fractions of the way through the sorted order.

import { step, type Tensor } from '../../../engine';
import { apply, cast, constant, where } from '../../../ops/basics';
import { holdsAnywhere } from '../../../ops/reductions';
import { arranged } from '../../../ops/sorting';
import { takeAlongAxis } from '../../../ops/take';
import { flatten, moveAxis } from '../../../ops/views';
import { runtimeError } from '../../../python/core/errors';
import { PyFloat } from '../../../python/core/number';
import { keywordOnly, optional, withDefault } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import { wrapDim } from '../core/dims';
import { type Operation, operation, overload, WITH_OUT } from '../core/operation';
import { int, keepdim, scalar, string, tensor } from '../core/params';
import { isTensor, type Operand, scalarTensor } from '../core/scalars';
import { inShape, savesOwnWork } from '../math/lanes';
import { countNumbers } from './middles';
import { sortedPositions } from './ties';

const ROUNDINGS = new Map<string, 'floor' | 'ceil' | 'rint'>([
  ['linear', 'floor'],
  ['midpoint', 'floor'],
  ['lower', 'floor'],
  ['higher', 'ceil'],
  ['nearest', 'rint'],
]);

interface Quantiles {
  readonly input: Tensor;
  readonly q: Operand;
  readonly dim: number | undefined;
  readonly keepdim: boolean;
  readonly interpolation: string;
}

function fractionsOf({ input, q }: Quantiles): Tensor {
  if (!isTensor(q) && !(q.value >= 0 && q.value <= 1))
    throw runtimeError(
      `quantile() q must be in the range [0, 1] but got ${repr(new PyFloat(Number(q.value))).replace(/\.0$/, '')}`,
    );
  if (input.size === 0) throw runtimeError('quantile() input tensor must be non-empty');
  if (isTensor(q) && q.rank > 1) throw runtimeError('quantile() q must be a scalar or 1D tensor');
  if (input.dtype !== 'float32' && input.dtype !== 'float64')
    throw runtimeError('quantile() input tensor must be either float or double dtype');
  if (!isTensor(q)) return scalarTensor(q, input.dtype);
  if (q.dtype !== input.dtype) throw runtimeError('quantile() q tensor must be same dtype as the input tensor');
  if (holdsAnywhere(() => apply('invert', apply('and', apply('greaterEqual', q, 0), apply('lessEqual', q, 1)))))
    throw runtimeError('quantile() q values must be in the range [0, 1]');
  return q;
}

/** Places in each sorted lane of the last axis, which need not be whole. NaN is sorted last. */
function placesOf(lanes: Tensor, fractions: Tensor, skipsNaN: boolean): Tensor {
  const axis = lanes.rank - 1;
  const last = lanes.shape[axis] - 1;
  const lastNumber = cast(apply('subtract', countNumbers(lanes, axis), 1), lanes.dtype);
  if (!skipsNaN) return where(apply('less', lastNumber, last), last, apply('multiply', fractions, last));
  const places = apply('multiply', fractions, lastNumber);
  return where(apply('less', places, 0), 0, places);
}

/** From the nearer end. PyTorch rounds the product and the sum as one, which a wider dtype imitates. */
function between(below: Tensor, above: Tensor, weight: Tensor): Tensor {
  const isNear = apply('less', weight, 0.5);
  const [base, factor, gap] = [
    where(isNear, below, above),
    where(isNear, weight, apply('subtract', weight, 1)),
    apply('subtract', above, below),
  ].map((each) => cast(each, 'float64'));
  return cast(apply('add', base, apply('multiply', factor, gap)), below.dtype);
}

function quantiles(args: Quantiles, skipsNaN: boolean): Tensor {
  const { input, dim, keepdim, interpolation } = args;
  const rounding = ROUNDINGS.get(interpolation);
  if (!rounding) {
    throw runtimeError(
      `quantile() interpolation must be one of linear, lower, higher, midpoint or nearest, but got ${interpolation}`,
    );
  }
  const fractions = fractionsOf(args);
  const along = dim === undefined ? undefined : wrapDim(dim, input.rank);
  const lanes = along === undefined || input.rank === 0 ? flatten(input) : moveAxis(input, along, input.rank - 1);
  const axis = lanes.rank - 1;
  const sorted = step('sort', () => arranged(lanes, sortedPositions(lanes, axis), axis));
  const places = step('places in the order', () => placesOf(lanes, fractions, skipsNaN));
  const whole = cast(apply(rounding, places), 'int64');
  let values = takeAlongAxis(sorted, whole, axis);
  if (interpolation === 'linear' || interpolation === 'midpoint') {
    const [below, above] = [values, takeAlongAxis(sorted, cast(apply('ceil', places), 'int64'), axis)];
    const weight =
      interpolation === 'linear' ? apply('subtract', places, cast(whole, input.dtype)) : constant(0.5, input.dtype);
    values = step('interpolate', () => between(below, above, weight));
  }
  const shape = input.shape.flatMap((length, own) => (own !== (along ?? own) ? [length] : keepdim ? [1] : []));
  if (fractions.rank === 0) return inShape(values, shape);
  return moveAxis(inShape(values, [...shape, fractions.size]), shape.length, 0);
}

const OPTIONS = { dim: optional(int), keepdim, interpolation: keywordOnly(withDefault(string, 'linear')) };

function quantileFunction(name: string, skipsNaN: boolean): Operation {
  const shared = {
    gradFn: 'SqueezeBackward4',
    saves: savesOwnWork,
    run: (args: Quantiles) => quantiles(args, skipsNaN),
  };
  return operation(
    name,
    {
      doc: `The values at fractions q of the way through each sorted lane${skipsNaN ? ', leaving out NaN' : ''}.`,
      forms: WITH_OUT,
      params: { input: tensor, q: tensor, ...OPTIONS },
      ...shared,
    },
    overload({ params: { input: tensor, q: scalar, ...OPTIONS }, ...shared }),
  );
}

export const QUANTILES = [quantileFunction('quantile', false), quantileFunction('nanquantile', true)];
