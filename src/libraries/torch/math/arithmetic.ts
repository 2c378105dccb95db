// The functions behind `+`, `-`, `*`, `/`, `//`, `%` and `**`.

import { type DType, type Element, isFloat, isHalf, type Tensor, withGradient } from '../../../engine';
import { oneOver, squared } from '../../../ops/arithmetic';
import { apply, where } from '../../../ops/basics';
import { holdsAnywhere } from '../../../ops/reductions';
import { runtimeError } from '../../../python/core/errors';
import { keywordOnly, optional, withDefault } from '../../../python/core/params';
import { type ElementwiseRules, elementwise } from '../core/elementwise';
import { EVERY_FORM, type Form, type Operation, operation, overload } from '../core/operation';
import { operand, scalar, string, tensor } from '../core/params';
import { isBareUnsigned, resultType } from '../core/promotion';
import { checkedElement, intScalar, isTensor, type Operand, type Scalar } from '../core/scalars';
import { cloned, converted, elementwiseStrides, laidOut } from '../core/strides';
import { ALL_FORMS, backwardName, POINTWISE, signOf, withoutDerivative, withSlope } from './pointwise';

const pair = { input: operand, other: operand };
const alpha = keywordOnly(withDefault(scalar, 1));

const isBool = (value: Operand): boolean => (isTensor(value) ? value.dtype : value.kind) === 'bool';

export function checkAlpha(factor: Scalar, dtype: DType, name = 'alpha'): void {
  if (factor.kind === 'bool' && dtype !== 'bool')
    throw runtimeError(`Boolean ${name} only supported for Boolean results.`);
  if (factor.kind === 'float' && !isFloat(dtype))
    throw runtimeError(`For integral input tensors, argument ${name} must not be a floating point number.`);
  checkedElement(factor, dtype);
}

function addScaled(operator: 'add' | 'subtract', input: Operand, other: Operand, factor: Scalar): Tensor {
  if (operator === 'subtract' && (isBool(input) || isBool(other))) {
    throw runtimeError(
      isBool(input) && isBool(other)
        ? 'Subtraction, the `-` operator, with two bool tensors is not supported. Use the `^` or `logical_xor()` operator instead.'
        : 'Subtraction, the `-` operator, with a bool tensor is not supported. If you are trying to invert a mask, use the `~` or `logical_not()` operator instead.',
    );
  }
  const rules = { kernel: 'add_stub', dtype: resultType([input, other]) };
  checkAlpha(factor, rules.dtype);
  if (factor.value === 1) return elementwise(operator, [input, other], rules);
  return elementwise(
    (left, right, by) => apply(operator, left, apply('multiply', right, by)),
    [input, other, factor],
    rules,
  );
}

export const difference = (input: Operand, other: Operand): Tensor => addScaled('subtract', input, other, intScalar(1));

function adding(name: string, operator: 'add' | 'subtract', sign: string, aliases?: string[]): Operation {
  const shared = {
    gradFn: backwardName(name),
    run: (args: { input: Operand; other: Operand; alpha: Scalar }) =>
      addScaled(operator, args.input, args.other, args.alpha),
  };
  return operation(
    name,
    { ...POINTWISE, ...shared, doc: `input ${sign} alpha * other, cell by cell.`, aliases, params: { ...pair, alpha } },
    // Older code has alpha in the middle, which PyTorch still accepts.
    overload({ ...shared, params: { input: tensor, alpha: scalar, other: tensor } }),
  );
}

export const add = adding('add', 'add', '+');
export const sub = adding('sub', 'subtract', '-', ['subtract']);

export const rsub = operation('rsub', {
  doc: 'other - alpha * input, cell by cell.',
  forms: ['function'],
  isOverloaded: true,
  params: { input: tensor, other: operand, alpha: withDefault(scalar, 1) },
  gradFn: ({ other }) => (isTensor(other) ? 'RsubBackward0' : 'RsubBackward1'),
  run: ({ input, other, alpha }) => addScaled('subtract', other, input, alpha),
});

/** A number, or a second tensor with no axes, meets a half-precision tensor in float32 without first being rounded. */
function scaling(operator: 'multiply' | 'divide', input: Operand, other: Operand): Tensor {
  const rules = { isFloatOnly: operator === 'divide', keepsScalarPrecision: true };
  const dtype = resultType([input, other]);
  if (!isHalf(dtype) || !isTensor(other) || other.rank > 0) return elementwise(operator, [input, other], rules);
  return converted(elementwise(operator, [input, other], { dtype: 'float32' }), dtype);
}

export const times = (input: Operand, other: Operand): Tensor => scaling('multiply', input, other);
export const quotient = (input: Operand, other: Operand): Tensor => scaling('divide', input, other);

export const mul = operation('mul', {
  ...POINTWISE,
  doc: 'The product, cell by cell.',
  aliases: ['multiply'],
  params: pair,
  gradFn: 'MulBackward0',
  saves: ({ input, other }, { needs }) => [needs(input) && other, needs(other) && input],
  run: ({ input, other }) => times(input, other),
});

/** Unlike Python's, a remainder of zero has the sign of the dividend. */
function floatRemainder(left: Tensor, right: Tensor): Tensor {
  const work = (): Tensor => {
    const towardsZero = apply('fmod', left, right);
    return where(apply('equal', towardsZero, 0), towardsZero, apply('remainder', left, right));
  };
  return withGradient('remainder', [left, right], work, (upstream, [x, y]) => [
    upstream,
    apply('multiply', apply('negative', upstream), apply('floorDivide', x, y)),
  ]);
}

/** Integers have no infinity or NaN to give. */
function dividing(operator: 'floorDivide' | 'remainder' | 'fmod' | 'truncate', kernel: string) {
  const compute = (left: Tensor, right: Tensor): Tensor => {
    if (!isFloat(right.dtype) && left.size > 0 && holdsAnywhere(() => apply('equal', right, 0)))
      throw runtimeError('ZeroDivisionError');
    if (operator === 'remainder' && isFloat(left.dtype)) return floatRemainder(left, right);
    if (operator !== 'truncate') return apply(operator, left, right);
    if (isFloat(left.dtype)) return apply('trunc', apply('divide', left, right));
    return apply('floorDivide', apply('subtract', left, apply('fmod', left, right)), right);
  };
  return (input: Operand, other: Operand): Tensor => elementwise(compute, [input, other], { kernel, lacks: ['bool'] });
}

const divideDown = dividing('floorDivide', 'div_floor_cpu');
const divideTowardsZero = dividing('truncate', 'div_trunc_cpu');
const remainderOf = dividing('remainder', 'remainder_cpu');
const fmodOf = dividing('fmod', 'fmod_cpu');

export const div = operation('div', {
  ...POINTWISE,
  doc: "The quotient, cell by cell: a float, unless rounding_mode is 'floor' or 'trunc'.",
  aliases: ['divide'],
  params: { ...pair, rounding_mode: keywordOnly(optional(string)) },
  gradFn: ({ rounding_mode }) => (rounding_mode ? 'DivBackward2' : 'DivBackward0'),
  saves: ({ input, other }, { needs }) => [other, needs(other) && input],
  run({ input, other, rounding_mode: mode }) {
    if (mode === undefined) return quotient(input, other);
    if (mode === 'floor') return divideDown(input, other);
    if (mode === 'trunc') return divideTowardsZero(input, other);
    throw runtimeError(`div expected rounding_mode to be one of None, 'trunc', or 'floor' but found '${mode}'`);
  },
});

const trueDivide = operation('true_divide', {
  ...POINTWISE,
  doc: 'The quotient as a float, cell by cell.',
  params: pair,
  gradFn: 'DivBackward0',
  saves: ({ input, other }, { needs }) => [other, needs(other) && input],
  run: ({ input, other }) => quotient(input, other),
});

export const floorDivide = operation('floor_divide', {
  ...POINTWISE,
  doc: 'The quotient rounded down, cell by cell.',
  params: pair,
  gradFn: 'NotImplemented',
  run: ({ input, other }) =>
    withoutDerivative('floor_divide', [input, other].filter(isTensor), () => divideDown(input, other)),
});

export const remainder = operation('remainder', {
  ...POINTWISE,
  doc: 'What is left after floor division, with the sign of other.',
  needsTensor: true,
  params: pair,
  gradFn: ({ input, other }) => (isTensor(input) ? `RemainderBackward${Number(isTensor(other))}` : 'NotImplemented'),
  saves: ({ input, other }, { needs }) => (needs(other) ? [input, other] : []),
  run: ({ input, other }) =>
    isTensor(input)
      ? remainderOf(input, other)
      : withoutDerivative('remainder', [other].filter(isTensor), () => remainderOf(input, other)),
});

const fmod = operation('fmod', {
  ...POINTWISE,
  doc: 'What is left after division towards zero, with the sign of input.',
  isOverloaded: true,
  params: { input: tensor, other: operand },
  gradFn: ({ other }) => `FmodBackward${Number(isTensor(other))}`,
  saves: ({ input, other }, { needs }) => (needs(other) ? [input, other] : []),
  run: ({ input, other }) => fmodOf(input, other),
});

/** A negative power of an integer is cut down to 0, unless the integer is 1 or -1. */
function integerPower(base: Tensor, exponent: Tensor): Tensor {
  const isFraction = apply('and', apply('less', exponent, 0), apply('notEqual', apply('absolute', base), 1));
  return where(isFraction, 0, apply('power', base, apply('absolute', exponent)));
}

/** The powers that PyTorch works out by other means, rounding each step. */
const SHORTCUTS = new Map<Element, (base: Tensor) => Tensor>([
  [3, (base) => apply('multiply', squared(base), base)],
  [-2, (base) => oneOver(squared(base))],
  [-0.5, (base) => oneOver(apply('sqrt', base))],
]);

function raisedToNumber(input: Tensor, exponent: Scalar, dtype: DType): Tensor | undefined {
  const { value } = exponent;
  if (value < 0 && !isFloat(dtype)) throw runtimeError('Integers to negative integer powers are not allowed.');
  if (value === 1 && isBareUnsigned(dtype)) return cloned(input);
  // PyTorch takes a square root, which differs from the power at -inf.
  if (value === 0.5) return elementwise('sqrt', [input], { dtype });
  if (dtype === 'bool') return elementwise('or', [input, { ...exponent, value: 1 - Number(value) }]);
  const work = SHORTCUTS.get(value);
  if (!work || exponent.origin || !isFloat(dtype) || dtype === 'float16') return undefined;
  const slope = (base: Tensor): Tensor => apply('multiply', apply('power', base, Number(value) - 1), value);
  return laidOut(withSlope('pow', work, slope)(converted(input, dtype)), elementwiseStrides([input], input.shape));
}

function raised(input: Operand, exponent: Operand, rules?: ElementwiseRules): Tensor {
  const dtype = rules?.dtype ?? resultType([input, exponent]);
  const shortcut = isTensor(input) && !isTensor(exponent) ? raisedToNumber(input, exponent, dtype) : undefined;
  const compute = isFloat(dtype) || !isTensor(exponent) ? 'power' : integerPower;
  return shortcut ?? elementwise(compute, [input, exponent], { kernel: 'pow', lacks: ['bool'], dtype });
}

const power = (name: string, doc: string, rules?: ElementwiseRules): Operation =>
  operation(name, {
    ...POINTWISE,
    doc,
    needsTensor: true,
    isOverloaded: true,
    params: { input: operand, exponent: operand },
    gradFn: ({ input, exponent }) => `PowBackward${isTensor(input) ? Number(isTensor(exponent)) : 2}`,
    saves: ({ input, exponent }, { result }) => [input, exponent, isTensor(exponent) && result],
    run: ({ input, exponent }) => raised(input, exponent, rules),
  });

export const pow = power('pow', 'input raised to exponent, cell by cell.');
const floatPower = power('float_power', 'input raised to exponent in float64, cell by cell.', { dtype: 'float64' });

const square = operation('square', {
  ...POINTWISE,
  forms: ALL_FORMS,
  doc: 'input * input, cell by cell.',
  params: { input: tensor },
  gradFn: 'PowBackward0',
  saves: 'inputs',
  run: ({ input }) => raised(input, intScalar(2)),
});

export const reciprocal = operation('reciprocal', {
  ...POINTWISE,
  forms: ALL_FORMS,
  doc: '1 / input, cell by cell.',
  params: { input: tensor },
  gradFn: 'ReciprocalBackward0',
  saves: 'result',
  run: ({ input }) => elementwise('divide', [intScalar(1), input], { isFloatOnly: true }),
});

export const neg = operation('neg', {
  ...POINTWISE,
  forms: ALL_FORMS,
  doc: '-input, cell by cell.',
  aliases: ['negative'],
  params: { input: tensor },
  gradFn: 'NegBackward0',
  run({ input }) {
    if (input.dtype !== 'bool') return elementwise('negative', [input], { kernel: 'neg_cpu' });
    throw runtimeError(
      'Negation, the `-` operator, on a bool tensor is not supported. If you are trying to invert a mask, use the `~` or `logical_not()` operator instead.',
    );
  },
});

export const positive = operation('positive', {
  doc: 'The tensor itself.',
  params: { input: tensor },
  run({ input }) {
    if (input.dtype === 'bool') throw runtimeError('The `+` operator, on a bool tensor is not supported.');
    return input;
  },
});

export const sizeOfEach = withSlope('abs', (input) => apply('absolute', input), signOf);

const absoluteValue = (name: string, forms: readonly Form[]): Operation =>
  operation(name, {
    ...POINTWISE,
    forms,
    doc: 'The absolute value, cell by cell.',
    params: { input: tensor },
    gradFn: 'AbsBackward0',
    saves: 'inputs',
    run: ({ input }) => elementwise(sizeOfEach, [input], { kernel: 'abs_cpu', lacks: ['bool'] }),
  });

export const abs = absoluteValue('abs', ALL_FORMS);

export const ARITHMETIC = [
  ...[add, sub, rsub, mul, div, trueDivide, floorDivide, remainder, fmod],
  ...[pow, floatPower, square, reciprocal, neg, positive, abs, absoluteValue('absolute', EVERY_FORM)],
];
