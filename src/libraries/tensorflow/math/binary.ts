// Element-wise operations on two inputs of one dtype, with TensorFlow's own gradients where the engine's differ.

import {
  type Comparison,
  type DType,
  detach,
  isFloat,
  isInteger,
  itemSize,
  type Tensor,
  tryBroadcastShapes,
  withGradient,
} from '../../../engine';
import { squared } from '../../../ops/arithmetic';
import { apply, cast, where } from '../../../ops/basics';
import { holdsAnywhere } from '../../../ops/reductions';
import { typeError } from '../../../python/core/errors';
import { convert, convertPreferring, type Input, isTensor } from '../core/conversion';
import { kernelShape } from '../core/errors';
import { Op } from '../core/op';
import { withoutDerivative } from '../core/tapes';

export type Binary = (x: Input, y: Input) => Tensor;

function checkBroadcast(op: Op, { shape: one }: Tensor, { shape: other }: Tensor): void {
  if (tryBroadcastShapes([one, other])) return;
  const message = `Incompatible shapes: ${kernelShape(one)} vs. ${kernelShape(other)}`;
  throw op.invalid(message, { kind: 'broadcast', shapes: [one, other] });
}

function binary(kind: string, compute: (x: Tensor, y: Tensor, op: Op) => Tensor, dtype?: DType): Binary {
  return (x, y) => {
    const op = new Op(kind, [x, y]);
    const [left, right] = dtype ? [op.fixed(x, dtype), op.fixed(y, dtype)] : op.matching([x, y]);
    checkBroadcast(op, left, right);
    return compute(left, right, op);
  };
}

const direct = (kind: string, operator: Parameters<typeof apply>[0], dtype?: DType): Binary =>
  binary(kind, (x, y) => apply(operator, x, y), dtype);

const addV2 = direct('AddV2', 'add');

/** Unlike the others, it never gives a Python number on the left the dtype of the right. */
export const add: Binary = (x, y) => {
  const left = convert(x);
  return addV2(left, convertPreferring(y, left.dtype));
};
export const subtract = direct('Sub', 'subtract');
export const multiply = direct('Mul', 'multiply');
export const realDivide = direct('RealDiv', 'divide');
export const atan2 = direct('Atan2', 'arctan2');

const DIVISIBLE =
  'uint8 int8 uint16 int16 uint32 int32 uint64 int64 bfloat16 float16 float32 float64 complex64 complex128';

/** Integers become floats that are wide enough for them. */
function asFloats(x: Tensor, y: Input, caller: string): [Tensor, Tensor] {
  const right = convertPreferring(y, x.dtype);
  if (right.dtype !== x.dtype)
    throw typeError(`\`x\` and \`y\` must have the same dtype, got tf.${x.dtype} != tf.${right.dtype}.`);
  if (x.dtype === 'bool') {
    throw typeError(`Invalid dtype tf.bool in ${caller}. Expected one of {tf.${DIVISIBLE.replaceAll(' ', ', tf.')}}.`);
  }
  const dtype = isFloat(x.dtype) ? x.dtype : itemSize(x.dtype) > 2 ? 'float64' : 'float32';
  return [cast(x, dtype), cast(right, dtype)];
}

const likeTheDivisor = (x: Input, y: Input): Tensor => convert(x, !isTensor(x) && isTensor(y) ? y.dtype : undefined);

export const trueDivide: Binary = (x, y) => realDivide(...asFloats(convert(x), y, '__truediv__'));
export const divide: Binary = (x, y) => trueDivide(likeTheDivisor(x, y), y);

function dividing(kind: string, compute: (x: Tensor, y: Tensor) => Tensor): Binary {
  return binary(kind, (x, y, op) => {
    if (isInteger(y.dtype) && x.size > 0 && holdsAnywhere(() => apply('equal', y, 0)))
      throw op.invalid('Integer division by zero');
    return compute(x, y);
  });
}

/** Rounds towards zero, as C does. */
export function truncatedQuotient(x: Tensor, y: Tensor): Tensor {
  if (isFloat(x.dtype)) return apply('trunc', apply('divide', detach(x), detach(y)));
  return apply('floorDivide', apply('subtract', x, apply('fmod', x, y)), y);
}

export const floorDivide = dividing('FloorDiv', (x, y) =>
  isFloat(x.dtype) ? apply('floor', apply('divide', detach(x), detach(y))) : apply('floorDivide', x, y),
);
export const floorMod = dividing('FloorMod', (dividend, divisor) =>
  withGradient(
    'floormod',
    [dividend, divisor],
    () => apply('remainder', dividend, divisor),
    (upstream, [x, y]) => [upstream, apply('multiply', upstream, apply('negative', floorDivide(x, y)))],
  ),
);
export const truncateDivide = dividing('TruncateDiv', truncatedQuotient);
export const truncateMod = dividing('TruncateMod', (x, y) =>
  withoutDerivative('TruncateMod', [x, y], () => apply('fmod', x, y)),
);

export const power = binary('Pow', (base, exponent, op) => {
  if (isInteger(base.dtype) && base.size > 0 && holdsAnywhere(() => apply('less', exponent, 0)))
    throw op.invalid('Integers to negative integer powers are not allowed');
  return withGradient(
    'pow',
    [base, exponent],
    () => apply('power', base, exponent),
    (upstream, [x, y], result) => [
      apply('multiply', apply('multiply', upstream, y), apply('power', x, apply('subtract', y, 1))),
      apply('multiply', apply('multiply', upstream, result), apply('log', where(apply('greater', x, 0), x, 1))),
    ],
  );
});

/** At a tie, the first input gets all of the gradient. */
function extreme(kind: string, operator: 'maximum' | 'minimum', firstWins: Comparison): Binary {
  return binary(kind, (left, right) =>
    withGradient(
      operator,
      [left, right],
      () => apply(operator, left, right),
      (upstream, [x, y]) => {
        const isFirst = apply(firstWins, x, y);
        return [where(isFirst, upstream, 0), where(isFirst, 0, upstream)];
      },
    ),
  );
}

export const maximum = extreme('Maximum', 'maximum', 'greaterEqual');
export const minimum = extreme('Minimum', 'minimum', 'lessEqual');

export const squaredDifference = binary('SquaredDifference', (x, y) => squared(apply('subtract', x, y)));

const zeroWhereZero = (decider: Tensor, result: Tensor): Tensor => where(apply('equal', decider, 0), 0, result);

function quotientOrZero(dividend: Tensor, divisor: Tensor): Tensor {
  return withGradient(
    'divide_no_nan',
    [dividend, divisor],
    () => zeroWhereZero(divisor, apply('divide', dividend, divisor)),
    (upstream, [x, y]) => [
      quotientOrZero(upstream, y),
      apply('multiply', upstream, quotientOrZero(quotientOrZero(apply('negative', x), y), y)),
    ],
  );
}

function productOrZero(value: Tensor, factor: Tensor): Tensor {
  return withGradient(
    'multiply_no_nan',
    [value, factor],
    () => zeroWhereZero(factor, apply('multiply', value, factor)),
    (upstream, [x, y]) => [productOrZero(upstream, y), productOrZero(x, upstream)],
  );
}

const divNoNan = binary('DivNoNan', quotientOrZero);
const mulNoNan = binary('MulNoNan', productOrZero);

export const divideNoNan: Binary = (x, y) => divNoNan(...asFloats(likeTheDivisor(x, y), y, 'tf.math.divide_no_nan'));
export const multiplyNoNan: Binary = (x, y) => {
  const left = convert(x);
  return mulNoNan(left, convert(y, left.dtype));
};

/** Zero where `x` is. The other input is replaced there, so that it cannot spoil the gradient either. */
const unlessZero = (kind: string, compute: (x: Tensor, y: Tensor) => Tensor): Binary =>
  binary(kind, (x, y) => zeroWhereZero(x, compute(x, where(apply('equal', x, 0), 1, y))));

export const xlogy = unlessZero('Xlogy', (x, y) => apply('multiply', x, apply('log', y)));
export const xlog1py = unlessZero('Xlog1py', (x, y) => apply('multiply', x, apply('log1p', y)));
export const xdivy = unlessZero('Xdivy', (x, y) => apply('divide', x, y));

export const equal = direct('Equal', 'equal');
export const notEqual = direct('NotEqual', 'notEqual');
export const less = direct('Less', 'less');
export const lessEqual = direct('LessEqual', 'lessEqual');
export const greater = direct('Greater', 'greater');
export const greaterEqual = direct('GreaterEqual', 'greaterEqual');

export const logicalAnd = direct('LogicalAnd', 'and', 'bool');
export const logicalOr = direct('LogicalOr', 'or', 'bool');
// TensorFlow composes it, starting with an `or`, and its errors say so.
export const logicalXor = direct('LogicalOr', 'xor', 'bool');

export const bitwiseAnd = direct('BitwiseAnd', 'and');
export const bitwiseOr = direct('BitwiseOr', 'or');
export const bitwiseXor = direct('BitwiseXor', 'xor');

const shift = (kind: string, operator: 'shiftLeft' | 'shiftRight'): Binary =>
  binary(kind, (x, y) => apply(operator, x, apply('minimum', apply('maximum', y, 0), 8 * itemSize(x.dtype) - 1)));

export const leftShift = shift('LeftShift', 'shiftLeft');
export const rightShift = shift('RightShift', 'shiftRight');
