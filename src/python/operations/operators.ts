// Python's arithmetic operators, for any values: numbers, then the objects' own methods, then sequences.
import { PyList, PySequence } from '../containers/sequences';
import { tryRepeats } from '../core/conversion';
import { type PythonError, typeError } from '../core/errors';
import { checkItemCount, checkStringLength } from '../core/limits';
import { isNumber, plain, withOrigin } from '../core/number';
import { typeName } from '../core/type';
import { mergeOrigins, originOf, PyObject, type Value } from '../core/value';
import { numberBinary, numberUnary } from '../numbers/arithmetic';
import type { BinaryOperator, UnaryOperator } from '../syntax/tree';
import { percentFormat } from '../text/percent-format';
import { uniteTypes } from './type-expressions';

type Operator = BinaryOperator | 'divmod';

function isRepeatable(value: Value): value is string | PySequence {
  return typeof value === 'string' || value instanceof PySequence;
}

function repeat(sequence: string | PySequence, times: Value): string | PySequence {
  const count = tryRepeats(times);
  if (count === undefined) throw typeError(`can't multiply sequence by non-int of type '${typeName(times)}'`);

  if (typeof sequence === 'string') {
    checkStringLength(sequence.length * count);
    return sequence.repeat(sequence.length > 0 ? count : 0);
  }
  const { items } = sequence;
  checkItemCount(items.length * count);
  // Doubling is many times quicker than an item at a time.
  let repeated = count > 0 ? items.slice() : [];
  const length = items.length * count;
  while (repeated.length < length) repeated = repeated.concat(repeated.slice(0, length - repeated.length));
  return sequence.like(repeated);
}

function concatenate(left: string | PySequence, right: Value): Value {
  if (typeof left === 'string' && typeof right === 'string') {
    checkStringLength(left.length + right.length);
    return left + right;
  }
  if (left instanceof PySequence && right instanceof PySequence && left.kind === right.kind) {
    checkItemCount(left.items.length + right.items.length);
    return left.like(left.items.concat(right.items));
  }
  const kind = typeof left === 'string' ? 'str' : left.kind;
  throw typeError(`can only concatenate ${kind} (not "${typeName(right)}") to ${kind}`);
}

function numeric(operator: Operator, left: Value, right: Value): Value | undefined {
  const first = plain(left);
  const second = plain(right);
  if (isNumber(first) && isNumber(second)) {
    const result = numberBinary(operator, first, second);
    if (result === undefined || (first === left && second === right)) return result;
    return withOrigin(result, mergeOrigins(originOf(left), originOf(right)));
  }
  if (typeof left === 'string' && operator === '%') return percentFormat(left, right);
  const forward = left instanceof PyObject ? left.binary?.(operator, right, false) : undefined;
  if (forward !== undefined) return forward;
  return right instanceof PyObject ? right.binary?.(operator, left, true) : undefined;
}

function structural(operator: Operator, left: Value, right: Value): Value | undefined {
  if (operator === '+' && isRepeatable(left)) return concatenate(left, right);
  if (operator === '*' && isRepeatable(left)) return repeat(left, right);
  if (operator === '*' && isRepeatable(right)) return repeat(right, left);
  return operator === '|' ? uniteTypes(left, right) : undefined;
}

function unsupportedOperands(symbol: string, left: Value, right: Value): PythonError {
  return typeError(`unsupported operand type(s) for ${symbol}: '${typeName(left)}' and '${typeName(right)}'`);
}

export function binary(operator: Operator, left: Value, right: Value): Value {
  let result = numeric(operator, left, right);
  if (result === undefined) result = structural(operator, left, right);
  if (result !== undefined) return result;
  const symbol = operator === '**' ? '** or pow()' : operator === 'divmod' ? 'divmod()' : operator;
  throw unsupportedOperands(symbol, left, right);
}

/** `left op= right`: the value to store back. */
export function inPlace(operator: BinaryOperator, left: Value, right: Value): Value {
  let result = left instanceof PyObject ? left.inPlace?.(operator, right) : undefined;
  if (result === undefined) result = numeric(operator, left, right);
  if (result !== undefined) return result;
  if (left instanceof PyList && (operator === '+' || operator === '*')) {
    if (operator === '+') left.extend(right);
    else left.items = (repeat(left, right) as PyList).items;
    return left;
  }
  result = structural(operator, left, right);
  if (result === undefined) throw unsupportedOperands(`${operator}=`, left, right);
  return result;
}

export function unary(operator: UnaryOperator, operand: Value): Value {
  const bare = plain(operand);
  let result: Value | undefined;
  if (isNumber(bare)) result = numberUnary(operator, bare);
  else if (bare instanceof PyObject) result = bare.unary?.(operator);
  if (result === undefined) throw typeError(`bad operand type for unary ${operator}: '${typeName(operand)}'`);
  return bare === operand ? result : withOrigin(result, originOf(operand));
}
