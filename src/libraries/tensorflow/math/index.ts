// The element-wise functions of `tf.math` and `tf.bitwise`.
import { sameShape, type Tensor } from '../../../engine';
import { apply, constant, full } from '../../../ops/basics';
import type { NativeFunction } from '../../../python/core/define';
import { valueError } from '../../../python/core/errors';
import { items } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { convert } from '../core/conversion';
import { define, operand, tensorLike } from '../core/define';
import { kernelShape, tupleShape } from '../core/errors';
import { Op } from '../core/op';
import * as binary from './binary';
import { clipping } from './clipping';
import * as unary from './unary';

const ofOne = (path: string, doc: string, compute: unary.Unary): NativeFunction =>
  define(path, { doc, params: { x: operand }, run: ({ x }) => compute(x) });

const ofTwo = (path: string, doc: string, compute: binary.Binary): NativeFunction =>
  define(path, { doc, params: { x: operand, y: operand }, run: ({ x, y }) => compute(x, y) });

const { direct, rounding } = unary;

const ofOneInput = [
  ofOne('math.negative', '-x.', unary.negative),
  ofOne('math.abs', 'The absolute value.', unary.absolute),
  ofOne('math.sign', '-1, 0 or 1.', direct('Sign', 'sign')),
  ofOne('math.square', 'x * x.', unary.square),
  ofOne('math.sqrt', 'The square root.', unary.sqrt),
  ofOne('math.rsqrt', 'One over the square root.', unary.rsqrt),
  ofOne('math.reciprocal', '1 / x.', unary.reciprocal),
  ofOne('math.reciprocal_no_nan', '1 / x, and 0 for 0.', (x) => {
    const divisor = convert(x);
    return binary.divideNoNan(constant(1, divisor.dtype), divisor);
  }),
  ofOne('math.exp', 'e to the power of x.', unary.exp),
  ofOne('math.expm1', 'exp(x) - 1, precise near zero.', direct('Expm1', 'expm1')),
  ofOne('math.log', 'The natural logarithm.', direct('Log', 'log')),
  ofOne('math.log1p', 'log(1 + x), precise near zero.', direct('Log1p', 'log1p')),
  ofOne('math.sin', 'The sine.', direct('Sin', 'sin')),
  ofOne('math.cos', 'The cosine.', direct('Cos', 'cos')),
  ofOne('math.tan', 'The tangent.', direct('Tan', 'tan')),
  ofOne('math.asin', 'The inverse sine.', direct('Asin', 'arcsin')),
  ofOne('math.acos', 'The inverse cosine.', direct('Acos', 'arccos')),
  ofOne('math.atan', 'The inverse tangent.', direct('Atan', 'arctan')),
  ofOne('math.sinh', 'The hyperbolic sine.', direct('Sinh', 'sinh')),
  ofOne('math.cosh', 'The hyperbolic cosine.', direct('Cosh', 'cosh')),
  ofOne('math.tanh', 'The hyperbolic tangent.', direct('Tanh', 'tanh')),
  ofOne('math.asinh', 'The inverse hyperbolic sine.', unary.asinh),
  ofOne('math.acosh', 'The inverse hyperbolic cosine.', unary.acosh),
  ofOne('math.atanh', 'The inverse hyperbolic tangent.', direct('Atanh', 'arctanh')),
  ofOne('math.erf', 'The error function.', direct('Erf', 'erf')),
  ofOne('math.erfc', '1 - erf(x).', direct('Erfc', 'erfc')),
  ofOne('math.sigmoid', '1 / (1 + exp(-x)).', unary.sigmoid),
  ofOne('math.log_sigmoid', 'The logarithm of the sigmoid.', (x) => unary.negative(unary.softplus(unary.negative(x)))),
  ofOne('math.floor', 'Rounds down.', rounding('Floor', 'floor')),
  ofOne('math.ceil', 'Rounds up.', rounding('Ceil', 'ceil')),
  ofOne('math.rint', 'Rounds floats to the nearest integer, and halves to even.', rounding('Rint', 'rint')),
  ofOne('math.round', 'Rounds to the nearest integer, and halves to even.', unary.round),
  ofOne('math.is_nan', 'True for NaN.', direct('IsNan', 'isnan')),
  ofOne('math.is_inf', 'True for an infinity of either sign.', direct('IsInf', 'isinf')),
  ofOne('math.is_finite', 'True for all but NaN and the infinities.', direct('IsFinite', 'isfinite')),
  ofOne('math.logical_not', 'Turns True to False, and False to True.', unary.logicalNot),
  ofOne('bitwise.invert', 'Flips every bit.', unary.invert),
];

const ofTwoInputs = [
  ofTwo('math.add', 'x + y.', binary.add),
  ofTwo('math.subtract', 'x - y.', binary.subtract),
  ofTwo('math.multiply', 'x * y.', binary.multiply),
  ofTwo('math.divide', 'x / y. Integers give floats.', binary.divide),
  ofTwo('math.truediv', 'x / y. Integers give floats.', binary.trueDivide),
  ofTwo('realdiv', 'x / y, for floats.', binary.realDivide),
  ofTwo('math.floordiv', 'x // y.', binary.floorDivide),
  ofTwo('math.floormod', 'x % y, with the sign of y.', binary.floorMod),
  ofTwo('math.mod', 'x % y, with the sign of y.', binary.floorMod),
  ofTwo('truncatediv', 'x / y, rounded towards zero.', binary.truncateDivide),
  ofTwo('truncatemod', 'The remainder, with the sign of x.', binary.truncateMod),
  ofTwo('math.pow', 'x ** y.', binary.power),
  ofTwo('math.maximum', 'The larger of each pair.', binary.maximum),
  ofTwo('math.minimum', 'The smaller of each pair.', binary.minimum),
  ofTwo('math.squared_difference', '(x - y) ** 2.', binary.squaredDifference),
  ofTwo('math.divide_no_nan', 'x / y, and 0 where y is 0.', binary.divideNoNan),
  ofTwo('math.multiply_no_nan', 'x * y, and 0 where y is 0 even if x is not finite.', binary.multiplyNoNan),
  ofTwo('math.xlogy', 'x * log(y), and 0 where x is 0.', binary.xlogy),
  ofTwo('math.xlog1py', 'x * log1p(y), and 0 where x is 0.', binary.xlog1py),
  ofTwo('math.xdivy', 'x / y, and 0 where x is 0.', binary.xdivy),
  ofTwo('math.equal', 'x == y.', binary.equal),
  ofTwo('math.not_equal', 'x != y.', binary.notEqual),
  ofTwo('math.less', 'x < y.', binary.less),
  ofTwo('math.less_equal', 'x <= y.', binary.lessEqual),
  ofTwo('math.greater', 'x > y.', binary.greater),
  ofTwo('math.greater_equal', 'x >= y.', binary.greaterEqual),
  ofTwo('math.logical_and', 'True where both are.', binary.logicalAnd),
  ofTwo('math.logical_or', 'True where either is.', binary.logicalOr),
  ofTwo('math.logical_xor', 'True where exactly one is.', binary.logicalXor),
  ofTwo('bitwise.bitwise_and', 'The bits that both have.', binary.bitwiseAnd),
  ofTwo('bitwise.bitwise_or', 'The bits that either has.', binary.bitwiseOr),
  ofTwo('bitwise.bitwise_xor', 'The bits that exactly one has.', binary.bitwiseXor),
  ofTwo('bitwise.left_shift', 'Moves the bits of x up by y places.', binary.leftShift),
  ofTwo('bitwise.right_shift', 'Moves the bits of x down by y places.', binary.rightShift),
];

function addAll(inputs: readonly Value[]): Tensor {
  if (inputs.length === 0)
    throw valueError('Inputs must be an iterable of at least one Tensor/IndexedSlices with the same dtype and shape.');
  const given = inputs.map((input) => convert(input));
  if (given.length === 1) return given[0];
  const op = new Op('AddN', given, { arity: `N_${given.length}` });
  return op.matching(given).reduce((sum, term, position) => {
    if (sameShape(sum.shape, term.shape)) return apply('add', sum, term);
    throw op.invalid(
      `Inputs to operation AddN of type AddN must have the same size and shape.  Input 0: ${kernelShape(sum.shape)} != input ${position}: ${kernelShape(term.shape)}`,
    );
  });
}

export const cellwise = [...ofOneInput, ...ofTwoInputs];

export const math = [
  ...cellwise,
  ...clipping,
  define('math.atan2', {
    doc: 'The angle of the point (x, y).',
    params: { y: operand, x: operand },
    run: ({ y, x }) => binary.atan2(y, x),
  }),
  define('math.add_n', {
    doc: 'The sum of tensors of one shape.',
    params: { inputs: items },
    run: ({ inputs }) => addAll(inputs),
  }),
  define('math.scalar_mul', {
    doc: 'A tensor times a scalar.',
    params: { scalar: operand, x: tensorLike },
    run({ scalar, x }) {
      const factor = convert(scalar, x.dtype);
      if (factor.rank === 0) return binary.multiply(factor, x);
      throw valueError(`The input scalar must be a 0-D value. Received shape ${tupleShape(factor.shape)}.`);
    },
  }),
  define('math.polyval', {
    doc: 'A polynomial at x, from its coefficients with the highest power first.',
    params: { coeffs: items, x: tensorLike },
    run({ coeffs, x }) {
      if (coeffs.length === 0) return full(x.shape, 0, x.dtype);
      return coeffs.map((each) => convert(each)).reduce((sum, next) => binary.add(next, binary.multiply(sum, x)));
    },
  }),
];
