// Rounding, signs, and replacing values that are not finite.

import { isFloat, largestFloat, type Tensor, type UnaryOperator } from '../../../engine';
import { apply, cast, constant, where } from '../../../ops/basics';
import { runtimeError } from '../../../python/core/errors';
import { keywordOnly, optional } from '../../../python/core/params';
import { elementwise, NON_FLOATS } from '../core/elementwise';
import { EVERY_FORM, type Operation, operation, overload, WITH_OUT } from '../core/operation';
import { float, int, tensor } from '../core/params';
import { cloned, laidOut, preservedStrides } from '../core/strides';
import { missingKernel } from '../core/wording';
import { ALL_FORMS, backwardName, POINTWISE, signOf, unary, withSlope } from './pointwise';

function wholeNumbers(name: string, operator: UnaryOperator, input: Tensor): Tensor {
  if (input.dtype === 'bool') throw missingKernel(`${name}_vml_cpu`, input.dtype);
  return isFloat(input.dtype) ? elementwise(operator, [input]) : cloned(input);
}

const rounding = (name: 'floor' | 'ceil' | 'trunc', direction: string, ...aliases: string[]): Operation =>
  operation(name, {
    doc: `Each cell rounded ${direction}.`,
    forms: ALL_FORMS,
    aliases,
    params: { input: tensor },
    gradFn: backwardName(name),
    run: ({ input }) => wholeNumbers(name, name, input),
  });

function toDecimals(input: Tensor, decimals: number): Tensor {
  const [there, back] = decimals < 0 ? (['divide', 'multiply'] as const) : (['multiply', 'divide'] as const);
  const scale = 10 ** Math.abs(decimals);
  return apply(back, apply('rint', apply(there, input, scale)), scale);
}

const round = operation(
  'round',
  {
    doc: 'Each cell rounded to the nearest whole number, or to some decimals. A half goes to the even side.',
    forms: ALL_FORMS,
    params: { input: tensor },
    gradFn: 'RoundBackward0',
    run: ({ input }) => wholeNumbers('round', 'rint', input),
  },
  overload({
    params: { input: tensor, decimals: keywordOnly(int) },
    gradFn: 'RoundBackward1',
    run({ input, decimals }) {
      const kernel = decimals === 0 ? 'round_vml_cpu' : 'round_cpu';
      return elementwise((cells) => toDecimals(cells, decimals), [input], { kernel, lacks: NON_FLOATS });
    },
  }),
);

const sign = { doc: '-1, 0 or 1 for each cell.', forms: EVERY_FORM, kernel: 'sign_cpu', compute: signOf };

const nanToNum = operation('nan_to_num', {
  ...POINTWISE,
  doc: "Replaces NaN, by default with 0, and the infinities, by default with the dtype's extremes.",
  forms: ALL_FORMS,
  params: { input: tensor, nan: optional(float), posinf: optional(float), neginf: optional(float) },
  gradFn: 'NanToNumBackward0',
  saves: 'inputs',
  run({ input, nan = 0, posinf, neginf }) {
    if (!isFloat(input.dtype)) return cloned(input);
    const largest = largestFloat(input.dtype);
    const replaced = (cells: Tensor): Tensor => {
      const high = where(apply('equal', cells, Number.POSITIVE_INFINITY), posinf ?? largest, cells);
      const low = where(apply('equal', cells, Number.NEGATIVE_INFINITY), neginf ?? -largest, high);
      return where(apply('isnan', cells), nan, low);
    };
    const slope = (cells: Tensor): Tensor => cast(apply('isfinite', cells), cells.dtype);
    return elementwise(withSlope('nan_to_num', replaced, slope), [input]);
  },
});

/** The power of two just above the size of each float64. It is 0 for zero and for what is not finite. */
function exponentsOf(input: Tensor): Tensor {
  const size = apply('absolute', input);
  const nearest = apply('rint', apply('log2', size));
  const exponent = where(apply('less', size, apply('exp2', nearest)), nearest, apply('add', nearest, 1));
  return where(apply('isfinite', nearest), exponent, constant(0, 'float64'));
}

const frexp = operation('frexp', {
  doc: 'Splits each cell into a mantissa, of a size from a half up to 1, and a power of two.',
  forms: WITH_OUT,
  params: { input: tensor },
  gradFn: 'FrexpBackward0',
  saves: (_, { results }) => [results[1]],
  run({ input }) {
    if (!isFloat(input.dtype)) throw runtimeError('torch.frexp() only supports floating-point dtypes');
    const wide = cast(input, 'float64');
    const exponent = cast(exponentsOf(wide), 'int32');
    // In two steps, since the power itself may be too large for a float.
    const halved = apply('divide', wide, apply('exp2', apply('subtract', cast(exponent, 'float64'), 1)));
    const mantissa = cast(apply('divide', halved, 2), input.dtype);
    const strides = preservedStrides(input);
    return { mantissa: laidOut(mantissa, strides), exponent: laidOut(exponent, strides) };
  },
});

export const ROUNDING = [
  rounding('floor', 'down'),
  rounding('ceil', 'up'),
  rounding('trunc', 'towards zero', 'fix'),
  round,
  unary('frac', {
    doc: 'The part of each cell after the point, with its sign.',
    kernel: 'frac_cpu',
    lacks: NON_FLOATS,
    compute: (input) => apply('subtract', input, apply('trunc', input)),
  }),
  unary('sign', sign),
  unary('sgn', { ...sign, saves: 'inputs' }),
  nanToNum,
  frexp,
];
