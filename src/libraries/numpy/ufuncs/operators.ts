// Python's operators on arrays and scalars.

import { integerRange, isFloat, isInteger, quietly } from '../../../engine';
import { anyTrue } from '../../../ops/reductions';
import { round } from '../../../python/builtins/number-functions';
import { PySequence } from '../../../python/containers/sequences';
import { compare } from '../../../python/core/comparison';
import { typeError, unsupportedError } from '../../../python/core/errors';
import { isNumber, PyFloat, plain } from '../../../python/core/number';
import { typeName, typeOf } from '../../../python/core/type';
import { isInt, PyObject, type Value } from '../../../python/core/value';
import { binary } from '../../../python/operations/operators';
import type { BinaryOperator, Ordering, UnaryOperator } from '../../../python/syntax/tree';
import { TensorValue } from '../../tensor-value';
import { isSequence, offersArray, simplified } from '../core/from-python';
import { handlesUfuncs } from '../core/overrides';
import { plainArray } from '../core/subclass';
import { implement, itemAt, NDArray, NumpyScalar, newResult } from '../core/values';
import { matmul, matrixOperator } from '../products/matmul';
import * as arithmetic from './arithmetic';
import { floatError, raisesOn } from './float-errors';
import { sqrt } from './floating';
import * as logic from './logic';
import { rounded } from './rounding';
import { Shortcut } from './shortcut';
import type { Ufunc, UfuncOptions } from './ufunc';

type Self = NDArray | NumpyScalar;
type Operator = BinaryOperator | 'divmod';

const BINARY: Record<Exclude<Operator, '@'>, Ufunc> = {
  '+': arithmetic.add,
  '-': arithmetic.subtract,
  '*': arithmetic.multiply,
  '/': arithmetic.divide,
  '//': arithmetic.floorDivide,
  '%': arithmetic.remainder,
  '**': arithmetic.power,
  divmod: arithmetic.divmod,
  '&': logic.bitwiseAnd,
  '|': logic.bitwiseOr,
  '^': logic.bitwiseXor,
  '<<': logic.leftShift,
  '>>': logic.rightShift,
};

const UNARY: Record<UnaryOperator, Ufunc> = { '+': arithmetic.positive, '-': arithmetic.negative, '~': logic.invert };

const COMPARISONS: Record<Ordering, Ufunc> = {
  '==': logic.equal,
  '!=': logic.notEqual,
  '<': logic.less,
  '<=': logic.lessEqual,
  '>': logic.greater,
  '>=': logic.greaterEqual,
};

const SHORTCUTS = new Map(
  Object.entries({ ...BINARY, ...COMPARISONS }).map(([operator, ufunc]) => [operator, new Shortcut(ufunc)]),
);

const isOurs = (value: Value): value is Self => value instanceof NDArray || value instanceof NumpyScalar;

/** Another library's tensor, or an object that asks to handle operators itself. */
function takesOver(other: Value): boolean {
  if (other instanceof TensorValue) return !isOurs(other);
  if (!(other instanceof PyObject)) return false;
  return other.type.lookup('__array_ufunc__') === null || other.type.lookup('__array_priority__') !== undefined;
}

function isArrayLike(value: Value): boolean {
  const bare = plain(simplified(value));
  return isOurs(bare) || isNumber(bare) || isSequence(bare) || offersArray(value);
}

/** NumPy would make an array of objects, and apply Python's operator to each cell. Mostly the first one raises. */
function withObject(self: Self, other: Value, operate: (cell: Value) => Value): Value {
  if (typeof other === 'string') throw unsupportedError('Combining an array with a string');
  const { tensor } = self;
  const first = tensor.size > 0 ? operate(itemAt(tensor)) : null;
  if (tensor.rank === 0) return first;
  throw unsupportedError(`An array of Python objects (here '${typeName(other)}')`);
}

/** `a ** 2` and `a ** 0.5` have ufuncs of their own, which differ from `power` for bools and at -inf. */
function powerShortcut(base: Value, exponent: Value): Ufunc | undefined {
  if (!(base instanceof NDArray)) return undefined;
  if (exponent === 2) return arithmetic.square;
  return exponent instanceof PyFloat && exponent.value === 0.5 && isFloat(base.dtype) ? sqrt : undefined;
}

function operate(operator: Exclude<Operator, '@'>, left: Value, right: Value, options?: UfuncOptions): Value {
  const shortcut = operator === '**' ? powerShortcut(left, plain(right)) : undefined;
  return shortcut ? shortcut.apply([left], options) : BINARY[operator].apply([left, right], options);
}

/** Unlike arrays, integer scalars report that they wrapped round. */
function operateOnScalars(operator: Exclude<Operator, '@'>, left: Value, right: Value): Value {
  const label = `scalar ${BINARY[operator].name}`;
  const result = operate(operator, left, right, { label });
  if (!raisesOn('over') || !(result instanceof NumpyScalar && isInteger(result.dtype))) return result;
  if (operator !== '+' && operator !== '-' && operator !== '*') return result;
  const [first, second] = [left, right].map((side) => (side instanceof NumpyScalar ? side.asNumber() : side));
  const exact = plain(binary(operator, first, second));
  const { lowest, highest } = integerRange(result.dtype);
  if (isInt(exact) && (exact < lowest || exact > highest)) throw floatError('over', label);
  return result;
}

function binaryOperator(this: Self, operator: Operator, other: Value, reflected: boolean): Value | undefined {
  const quick = SHORTCUTS.get(operator)?.apply(reflected ? other : this, reflected ? this : other);
  if (quick !== undefined) return quick;
  const ordered = (own: Value): [Value, Value] => (reflected ? [other, own] : [own, other]);
  if (handlesUfuncs(other)) return (operator === '@' ? matmul : BINARY[operator]).call(ordered(this));
  if (takesOver(other)) return undefined;
  const isScalar = this instanceof NumpyScalar;
  const repeats = operator === '*' && (other instanceof PySequence || typeof other === 'string');
  if (isScalar && (repeats || operator === '@')) return undefined;
  if (!isArrayLike(other)) return withObject(this, other, (cell) => binary(operator, ...ordered(cell)));
  if (operator === '@') return matrixOperator(...ordered(this));
  const areScalars = isScalar && (other instanceof NumpyScalar || isNumber(plain(other)));
  return (areScalars ? operateOnScalars : operate)(operator, ...ordered(this));
}

function comparison(this: Self, operator: Ordering, other: Value): Value | undefined {
  const quick = SHORTCUTS.get(operator)?.apply(this, other);
  if (quick !== undefined) return quick;
  if (handlesUfuncs(other)) return COMPARISONS[operator].call([this, other]);
  if (takesOver(other)) return undefined;
  if (isArrayLike(other)) return COMPARISONS[operator].apply([this, other]);
  const asksEquality = operator === '==' || operator === '!=';
  const hasOwnEquality = typeOf(other).module !== 'builtins' && other instanceof PyObject && other.compare;
  const isCellwise = this instanceof NDArray || typeof other === 'string';
  // Like NaN, None or a string equals no number.
  if (asksEquality && isCellwise && !hasOwnEquality) return COMPARISONS[operator].apply([this, Number.NaN]);
  return withObject(this, other, (cell) => compare(operator, cell, other));
}

const shared = {
  binary: binaryOperator,
  compare: comparison,
  unary(this: Self, operator: UnaryOperator): Value {
    return UNARY[operator].apply([this]);
  },
  absolute(this: Self): Value {
    return arithmetic.absolute.apply([this]);
  },
};

implement(NDArray, {
  ...shared,
  inPlace(operator, given) {
    const other = plainArray(given);
    if (handlesUfuncs(other)) throw unsupportedError(`'${operator}=' with an object that has __array_ufunc__`);
    if (takesOver(other) || !isArrayLike(other)) return undefined;
    return operator === '@' ? matrixOperator(this, other, this) : operate(operator, this, other, { out: [this] });
  },
  contains(item) {
    const matches = quietly(() => compare('==', this, item));
    return matches instanceof TensorValue ? anyTrue(matches.tensor) : matches === true;
  },
});

implement(NumpyScalar, {
  ...shared,
  round(digits) {
    if (this.dtype === 'bool') throw typeError("type numpy.bool doesn't define __round__ method");
    if (digits === undefined) return round(this.asNumber(), undefined);
    return newResult(rounded(this.tensor, digits));
  },
});
