// Python's arithmetic on bool, int and float.

import { PyTuple } from '../containers/sequences';
import { intToFloat } from '../core/conversion';
import {
  errorOf,
  overflowError,
  overflowErrorType,
  unsupportedError,
  valueError,
  zeroDivisionError,
} from '../core/errors';
import { checkIntegerBits } from '../core/limits';
import { hasten } from '../core/machine';
import { PyFloat, type PyNumber } from '../core/number';
import { type Int, normalizeInt, type Value } from '../core/value';
import type { BinaryOperator, UnaryOperator } from '../syntax/tree';
import { power } from './elementary';

export function bitLength(value: Int): number {
  const digits = (value < 0 ? -value : value).toString(16);
  return (digits.length - 1) * 4 + (32 - Math.clz32(Number.parseInt(digits[0], 16)));
}

/** The float nearest to the exact quotient, also where the operands are too large for floats. */
export function divideExactly(dividend: bigint, divisor: bigint): number {
  const sign = dividend < 0n !== divisor < 0n ? -1 : 1;
  const [top, bottom] = [dividend, divisor].map((value) => (value < 0n ? -value : value));
  const shift = 66 - (bitLength(top) - bitLength(bottom));
  const [scaledTop, scaledBottom] = shift > 0 ? [top << BigInt(shift), bottom] : [top, bottom << BigInt(-shift)];
  // A sticky last bit makes the conversion round as the exact quotient would.
  const quotient = (scaledTop / scaledBottom) | (scaledTop % scaledBottom === 0n ? 0n : 1n);
  const half = Math.trunc(shift / 2);
  const result = sign * Number(quotient) * 2 ** -half * 2 ** (half - shift);
  if (!Number.isFinite(result)) throw overflowError('integer division result too large for a float');
  return result;
}

function floorDivide(left: bigint, right: bigint): bigint {
  const quotient = left / right;
  return left < 0n !== right < 0n && quotient * right !== left ? quotient - 1n : quotient;
}

function bigBinary(operator: BinaryOperator, left: bigint, right: bigint): bigint | undefined {
  switch (operator) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      checkIntegerBits(bitLength(left) + bitLength(right));
      return left * right;
    case '//':
      return floorDivide(left, right);
    case '%':
      return left - floorDivide(left, right) * right;
    case '**':
      if (left >= -1n && left <= 1n) return right === 0n ? 1n : left ** (2n - (right % 2n));
      checkIntegerBits((bitLength(left) - 1) * Number(right));
      return left ** right;
    case '&':
      return left & right;
    case '|':
      return left | right;
    case '^':
      return left ^ right;
    case '<<':
    case '>>':
      if (right < 0n) throw valueError('negative shift count');
      if (operator === '>>' || left === 0n) return left >> right;
      checkIntegerBits(bitLength(left) + Number(right));
      return left << right;
    default:
      return undefined;
  }
}

/** The result where plain doubles give it exactly; else NaN or an unsafe integer. Adding zero turns -0 into 0. */
export function smallBinary(operator: BinaryOperator, left: number, right: number): number {
  switch (operator) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right + 0;
    case '%': {
      const remainder = left % right;
      return remainder !== 0 && remainder < 0 !== right < 0 ? remainder + right : remainder + 0;
    }
    case '//': {
      const remainder = left % right;
      return (left - remainder) / right - (remainder !== 0 && remainder < 0 !== right < 0 ? 1 : 0) + 0;
    }
    default:
      return Number.NaN;
  }
}

/** From about here on, one division takes long enough that a loop of them must look at the clock after each. */
const HUGE = 1n << 65536n;

function intBinary(operator: BinaryOperator, left: Int, right: Int): Value | undefined {
  if (right === 0) {
    if (operator === '/') throw zeroDivisionError('division by zero');
    if (operator === '//') throw zeroDivisionError('integer division or modulo by zero');
    if (operator === '%') throw zeroDivisionError('integer modulo by zero');
  }
  if (typeof left === 'number' && typeof right === 'number') {
    if (operator === '/') return new PyFloat(left / right);
    const result = smallBinary(operator, left, right);
    if (Number.isSafeInteger(result)) return result;
  }
  if (typeof left === 'bigint' && (left > HUGE || -left > HUGE)) hasten(Number.POSITIVE_INFINITY);
  if (operator === '/') return new PyFloat(divideExactly(BigInt(left), BigInt(right)));
  if (operator === '**' && right < 0) return new PyFloat(floatPower(intToFloat(left), intToFloat(right)));
  const result = bigBinary(operator, BigInt(left), BigInt(right));
  return result === undefined ? undefined : normalizeInt(result);
}

function floatPower(base: number, exponent: number): number {
  const finite = Number.isFinite(base) && Number.isFinite(exponent);
  if (finite && base === 0 && exponent < 0) throw zeroDivisionError('0.0 cannot be raised to a negative power');
  if (finite && base < 0 && !Number.isInteger(exponent)) throw unsupportedError('A complex number');
  const result = power(base, exponent);
  if (finite && !Number.isFinite(result)) throw errorOf(overflowErrorType, 34, 'Numerical result out of range');
  return result;
}

function floatModulo(left: number, right: number): number {
  const remainder = left % right;
  if (remainder === 0) return right < 0 ? -0 : 0;
  return remainder < 0 !== right < 0 ? remainder + right : remainder;
}

function floatFloorDivide(left: number, right: number): number {
  const remainder = left % right;
  const quotient = (left - remainder) / right - (remainder !== 0 && remainder < 0 !== right < 0 ? 1 : 0);
  return quotient === 0 ? 0 * (left / right) : Math.round(quotient);
}

function floatBinary(operator: BinaryOperator, left: number, right: number): number | undefined {
  switch (operator) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    case '/':
      if (right === 0) throw zeroDivisionError('float division by zero');
      return left / right;
    case '//':
      if (right === 0) throw zeroDivisionError('float floor division by zero');
      return floatFloorDivide(left, right);
    case '%':
      if (right === 0) throw zeroDivisionError('float modulo');
      return floatModulo(left, right);
    case '**':
      return floatPower(left, right);
    default:
      return undefined;
  }
}

function asDouble(value: PyNumber): number {
  return value instanceof PyFloat ? value.value : intToFloat(value);
}

function asInt(value: boolean | Int): Int {
  return typeof value === 'boolean' ? Number(value) : value;
}

/** Returns undefined where the operator does not apply to these types. */
export function numberBinary(operator: BinaryOperator | 'divmod', left: PyNumber, right: PyNumber): Value | undefined {
  const hasFloat = left instanceof PyFloat || right instanceof PyFloat;
  if (operator === 'divmod') {
    if (hasFloat && asDouble(right) === 0) throw zeroDivisionError('float divmod()');
    return new PyTuple([numberBinary('//', left, right) ?? null, numberBinary('%', left, right) ?? null]);
  }
  if (hasFloat) {
    const result = floatBinary(operator, asDouble(left), asDouble(right));
    return result === undefined ? undefined : new PyFloat(result);
  }
  const result = intBinary(operator, asInt(left), asInt(right));
  const staysBool = typeof left === 'boolean' && typeof right === 'boolean' && '&|^'.includes(operator);
  return staysBool ? result === 1 : result;
}

export function numberUnary(operator: UnaryOperator, operand: PyNumber): Value | undefined {
  if (operand instanceof PyFloat) {
    if (operator === '~') return undefined;
    return operator === '-' ? new PyFloat(-operand.value) : operand;
  }
  const value = asInt(operand);
  return operator === '+' ? value : intBinary('-', operator === '-' ? 0 : -1, value);
}
