// Rounding to decimals, and clipping to bounds.
import { assign, copy, integerRange, isFloat, isInteger, map, sameShape, step, type Tensor } from '../../../engine';
import { apply, cast } from '../../../ops/basics';
import type { NativeFunction } from '../../../python/core/define';
import { typeError, valueError } from '../../../python/core/errors';
import { PyFloat, plain } from '../../../python/core/number';
import {
  anything,
  int,
  keywordOnly,
  omittable,
  optional,
  restKeywords,
  withDefault,
} from '../../../python/core/params';
import { isInt, type Keywords, type Value } from '../../../python/core/value';
import { arrayLike, define, tensorLike } from '../core/define';
import { canCast } from '../core/promotion';
import { anyOrder, orderLike } from '../core/result-order';
import { type NDArray, newResult } from '../core/values';
import { divide, maximum, minimum, multiply, positive } from './arithmetic';
import { rint, trunc } from './floating';
import { anyLoop } from './loops';
import { outArray } from './operands';
import { castingError, Ufunc } from './ufunc';

/** By repeated multiplication, as in NumPy: beyond 1e22 that is not the nearest float. */
function powerOfTen(exponent: number): PyFloat {
  let result = 1;
  for (let count = 0; count < exponent && Number.isFinite(result); count++) result *= 10;
  return new PyFloat(result);
}

/** Scales, rounds to a whole number and scales back. It is not always the nearest decimal, unlike Python's `round`. */
export function rounded(tensor: Tensor, decimals: number): Tensor {
  const { dtype } = tensor;
  if (decimals >= 0 && !isFloat(dtype) && dtype !== 'bool') return copy({ source: tensor, order: orderLike(tensor) });
  if (decimals === 0) return rint.on(tensor);
  const [scale, unscale] = decimals > 0 ? [multiply, divide] : [divide, multiply];
  if (dtype === 'bool') throw castingError(scale.name, 'output', 'float64', dtype, 'same_kind');
  const factor = powerOfTen(Math.abs(decimals));
  const scaled = step('move the point', () => scale.on(tensor, factor));
  const whole = step('round', () => rint.on(scaled));
  const order = anyOrder(tensor);
  const [result] = unscale.evaluate([whole, factor], { order });
  return cast(result, dtype);
}

function roundFunction(name: string): NativeFunction {
  return define(`numpy.${name}`, {
    doc: 'Rounds to a number of decimals, and at a tie to the even digit.',
    params: { a: tensorLike, decimals: withDefault(int, 0), out: optional(outArray) },
    run({ a, decimals, out }) {
      const result = rounded(a, decimals);
      if (!out) return newResult(result);
      if (!sameShape(out.shape, a.shape)) throw valueError('invalid output shape');
      if (!canCast(result.dtype, out.dtype, 'same_kind')) {
        throw castingError(decimals === 0 ? 'rint' : 'multiply', 'output', result.dtype, out.dtype, 'same_kind');
      }
      assign(out.writable('output array'), result);
      return out;
    },
  });
}

const clipBetween = new Ufunc('clip', {
  doc: 'Keeps each cell between two bounds.',
  arity: 3,
  loop: anyLoop,
  compute([x, lowest, highest], order) {
    const raised = step('raise to the lower bound', () => apply('maximum', x, lowest));
    return step('lower to the upper bound', () => map({ operator: 'minimum', inputs: [raised, highest], order }));
  },
});

/** A Python int that the dtype cannot reach is no bound at all, rather than an overflow. */
function clipped(array: NDArray, lowest: Value, highest: Value, out: Value, kwargs: Keywords): Value {
  const range = isInteger(array.dtype) ? integerRange(array.dtype) : undefined;
  const [low, high] = [plain(lowest), plain(highest)];
  const hasLow = low !== null && !(range && isInt(low) && low <= range.lowest);
  const hasHigh = high !== null && !(range && isInt(high) && high >= range.highest);
  const keywords = new Map([...kwargs, ['out', out]]);
  if (hasLow && hasHigh) return clipBetween.call([array, lowest, highest], keywords);
  if (hasLow) return maximum.call([array, lowest], keywords);
  return hasHigh ? minimum.call([array, highest], keywords) : positive.call([array], keywords);
}

const CLIP_DOC = 'Moves each cell that is outside the bounds to the nearer one.';
const orNone = withDefault(anything, null);
const bound = omittable(anything);

const clip = define('numpy.clip', {
  doc: CLIP_DOC,
  params: {
    a: arrayLike,
    a_min: bound,
    a_max: bound,
    out: orNone,
    min: keywordOnly(bound),
    max: keywordOnly(bound),
    kwargs: restKeywords,
  },
  run({ a, a_min, a_max, out, min, max, kwargs }) {
    if (a_min === undefined && a_max === undefined) return clipped(a, min ?? null, max ?? null, out, kwargs);
    if (a_min === undefined || a_max === undefined) {
      throw typeError(`clip() missing 1 required positional argument: '${a_min === undefined ? 'a_min' : 'a_max'}'`);
    }
    if (min === undefined && max === undefined) return clipped(a, a_min, a_max, out, kwargs);
    throw valueError('Passing `min` or `max` keyword argument when `a_min` and `a_max` are provided is forbidden.');
  },
});

const round = roundFunction('round');

export const roundingFunctions = [
  round,
  roundFunction('around'),
  clip,
  define('numpy.fix', {
    doc: 'Rounds towards zero.',
    params: { x: anything, out: optional(outArray) },
    run: ({ x, out }) => trunc.apply([x], { out: [out] }),
  }),
];

export const roundingMethods = [
  round,
  define('numpy.ndarray.clip', {
    doc: CLIP_DOC,
    params: { self: arrayLike, min: orNone, max: orNone, out: orNone, kwargs: restKeywords },
    run: ({ self, min, max, out, kwargs }) => clipped(self, min, max, out, kwargs),
  }),
];
