import { holds } from '../core/comparison';
import { positionIn, toIndex, tryIndex, tryRepeats } from '../core/conversion';
import { typeError, unsupportedError } from '../core/errors';
import { hash } from '../core/hash';
import { NativeIterator } from '../core/iteration';
import { checkStringLength } from '../core/limits';
import { PyType, typeName } from '../core/type';
import { type PyIterator, PyObject, type Value } from '../core/value';
import type { BinaryOperator, Ordering } from '../syntax/tree';
import { escapeNonAscii, stringRepr } from '../text/quoting';
import { PySlice } from './slice';

export const bytesType = new PyType('bytes');
const bytesIteratorType = new PyType('bytes_iterator');

const CHUNK = 8192;

/** Enough of `bytes` to look at an array's memory. Each byte is one character of a string, which compares and hashes alike. */
export class PyBytes extends PyObject {
  readonly type = bytesType;

  constructor(readonly text: string) {
    super();
  }

  static of(bytes: ArrayLike<number>): PyBytes {
    checkStringLength(bytes.length);
    const all = Uint8Array.from(bytes);
    let text = '';
    for (let start = 0; start < all.length; start += CHUNK)
      text += String.fromCharCode(...all.subarray(start, start + CHUNK));
    return new PyBytes(text);
  }

  get bytes(): Uint8Array {
    return new Uint8Array(this.text.length).map((_, position) => this.text.charCodeAt(position));
  }

  override repr(): string {
    return `b${escapeNonAscii(stringRepr(this.text))}`;
  }

  override hash(): bigint {
    return hash(this.text);
  }

  override length(): number {
    return this.text.length;
  }

  override iterate(): PyIterator {
    return new NativeIterator(bytesIteratorType, this.bytes);
  }

  override reversed(): PyIterator {
    return new NativeIterator(bytesIteratorType, this.bytes.reverse());
  }

  override contains(item: Value): boolean {
    return item instanceof PyBytes ? this.text.includes(item.text) : this.bytes.includes(Number(toIndex(item)));
  }

  override getItem(key: Value): Value {
    if (key instanceof PySlice) {
      const { start, step, count } = key.resolve(this.text.length);
      return PyBytes.of(new Uint8Array(count).map((_, position) => this.text.charCodeAt(start + position * step)));
    }
    const index = tryIndex(key);
    if (index === undefined) throw typeError(`byte indices must be integers or slices, not ${typeName(key)}`);
    return this.text.charCodeAt(positionIn(this.text.length, index, 'index out of range'));
  }

  override compare(operator: Ordering, other: Value): Value | undefined {
    if (!(other instanceof PyBytes)) return undefined;
    return holds(operator, Number(this.text > other.text), Number(this.text < other.text));
  }

  override binary(operator: BinaryOperator | 'divmod', other: Value, reflected: boolean): Value | undefined {
    if (operator === '%' && !reflected) throw unsupportedError('Formatting bytes with %');
    if (operator === '+' && other instanceof PyBytes) {
      checkStringLength(this.text.length + other.text.length);
      return new PyBytes(reflected ? other.text + this.text : this.text + other.text);
    }
    const count = operator === '*' ? tryRepeats(other) : undefined;
    if (count === undefined) return undefined;
    checkStringLength(this.text.length * count);
    return new PyBytes(this.text.repeat(count));
  }

  override asInt(): never {
    throw unsupportedError('Reading a number from bytes');
  }

  override asFloat = this.asInt;
}
