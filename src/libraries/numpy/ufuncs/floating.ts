// The ufuncs that compute in floats, and those that ask about or round them.
import { type DType, isInteger, type Tensor, type UnaryOperator } from '../../../engine';
import { PyFloat } from '../../../python/core/number';
import { canCast, floatFor, isWeak } from '../core/promotion';
import * as composed from './compositions';
import { anyLoop, floatLoop, givesBool, type Loop } from './loops';
import { type Operand, operandAs } from './operands';
import { binaryUfunc, type Ufunc, unaryUfunc } from './ufunc';

const floatFunction = (operator: UnaryOperator, doc: string): Ufunc => unaryUfunc(operator, floatLoop, operator, doc);

/** Integers are whole already, and keep their dtype. */
const rounding = (operator: UnaryOperator, doc: string): Ufunc =>
  unaryUfunc(operator, anyLoop, composed.onFloats(operator, composed.unchanged), doc);

/** An integer always equals itself, which gives the constant answer its lineage. */
function floatTest(operator: UnaryOperator, ofIntegers: boolean, doc: string): Ufunc {
  const compute = composed.onFloats(operator, composed.withItself(ofIntegers ? 'equal' : 'notEqual'));
  return unaryUfunc(operator, anyLoop, compute, doc, { results: givesBool });
}

export const sqrt = floatFunction('sqrt', 'The square root of each cell.');
export const sin = floatFunction('sin', 'The sine of angles in radians.');
const arcsin = floatFunction('arcsin', 'The angle whose sine is x.');
export const rint = floatFunction('rint', 'The nearest whole number, and the even one at a tie.');
const floor = rounding('floor', 'Rounds down.');
export const trunc = rounding('trunc', 'Rounds towards zero.');
export const spacing = unaryUfunc(
  'spacing',
  floatLoop,
  composed.spacing,
  'The distance from each cell to the next float.',
);
export const isnan = floatTest('isnan', false, 'True where a cell is NaN.');
const isinf = floatTest('isinf', false, 'True where a cell is infinite.');
export const isfinite = floatTest('isfinite', true, 'True where a cell is neither NaN nor infinite.');

/** The exponent takes no part in promotion. */
const ldexpLoop: Loop = (common, [mantissa, exponent = 'weak int']) => {
  if (exponent === 'weak float' || (!isWeak(exponent) && !canCast(exponent, 'int64'))) return undefined;
  if (!isWeak(mantissa)) return floatFor(mantissa);
  return mantissa === 'weak int' && exponent !== 'weak int' && isInteger(common) ? 'float16' : 'float64';
};

const ldexpInputs = ([mantissa, exponent]: readonly Operand[], loop: DType): Tensor[] => [
  operandAs(mantissa, loop),
  operandAs(exponent, 'int64'),
];

const toRadians = composed.scaledBy(Math.PI, 180);
const toDegrees = composed.scaledBy(180, Math.PI);
const emptyLogarithm = { identity: new PyFloat(Number.NEGATIVE_INFINITY) };

export const floatingUfuncs = [
  ...[sqrt, sin, arcsin, rint, floor, trunc, isnan, isinf, isfinite],
  rounding('ceil', 'Rounds up.'),
  floatFunction('cbrt', 'The cube root of each cell.'),
  floatFunction('exp', 'e to the power of each cell.'),
  floatFunction('exp2', 'Two to the power of each cell.'),
  floatFunction('expm1', 'exp(x) - 1, accurate for small x.'),
  floatFunction('log', 'The natural logarithm.'),
  floatFunction('log2', 'The logarithm to base two.'),
  floatFunction('log10', 'The logarithm to base ten.'),
  floatFunction('log1p', 'log(1 + x), accurate for small x.'),
  floatFunction('cos', 'The cosine of angles in radians.'),
  floatFunction('tan', 'The tangent of angles in radians.'),
  floatFunction('arccos', 'The angle whose cosine is x.'),
  floatFunction('arctan', 'The angle whose tangent is x.'),
  floatFunction('sinh', 'The hyperbolic sine.'),
  floatFunction('cosh', 'The hyperbolic cosine.'),
  floatFunction('tanh', 'The hyperbolic tangent.'),
  floatFunction('arcsinh', 'The number whose hyperbolic sine is x.'),
  floatFunction('arccosh', 'The number whose hyperbolic cosine is x.'),
  floatFunction('arctanh', 'The number whose hyperbolic tangent is x.'),
  unaryUfunc('fabs', floatLoop, 'absolute', 'The size of each cell, as a float.'),
  unaryUfunc('signbit', floatLoop, 'signbit', 'True where the sign is negative, as in -0.0.', { results: givesBool }),
  spacing,
  ...['deg2rad', 'radians'].map((name) => unaryUfunc(name, floatLoop, toRadians, 'Turns degrees into radians.')),
  ...['rad2deg', 'degrees'].map((name) => unaryUfunc(name, floatLoop, toDegrees, 'Turns radians into degrees.')),
  unaryUfunc('modf', floatLoop, composed.modf, 'The fraction and the whole part of each cell.', {
    results: (loop) => [loop, loop],
  }),
  unaryUfunc('frexp', floatLoop, composed.frexp, 'Splits each cell into a mantissa and a power of two.', {
    results: (loop) => [loop, 'int32'],
  }),
  binaryUfunc('ldexp', ldexpLoop, composed.ldexp, 'x1 times two to the power x2.', { convert: ldexpInputs }),
  binaryUfunc('arctan2', floatLoop, 'arctan2', 'The angle of the point (x2, x1).'),
  binaryUfunc('hypot', floatLoop, 'hypot', 'The length of the vector (x1, x2).', { identity: 0 }),
  binaryUfunc('copysign', floatLoop, 'copysign', 'The size of x1 with the sign of x2.'),
  binaryUfunc('nextafter', floatLoop, 'nextafter', 'The float next to x1, on the side of x2.'),
  binaryUfunc('heaviside', floatLoop, composed.heaviside, 'Gives 0 below zero, 1 above it, and x2 at zero.'),
  binaryUfunc('logaddexp', floatLoop, 'logaddexp', 'log(exp(x1) + exp(x2)) without overflow.', emptyLogarithm),
  binaryUfunc('logaddexp2', floatLoop, composed.logaddexp2, 'log2(2**x1 + 2**x2) without overflow.', emptyLogarithm),
];
