import { isRaised, typeError, typeErrorType, valueError } from './errors';
import { checkItemCount } from './limits';
import { tick } from './machine';
import { PyType, typeName } from './type';
import { PyIterator, PyObject, type Value } from './value';

/** A Python iterator over a JavaScript one. */
export class NativeIterator extends PyIterator {
  /** What it goes through, which stays alive for as long. */
  subject: Value | undefined;
  private readonly source: Iterator<Value>;

  constructor(
    readonly type: PyType,
    items: Iterable<Value>,
  ) {
    super();
    this.source = items[Symbol.iterator]();
  }

  next(): Value | undefined {
    const step = this.source.next();
    return step.done ? undefined : step.value;
  }

  override references(): Iterable<Value | undefined> {
    return [this.subject];
  }
}

const stringIteratorType = new PyType('str_ascii_iterator');

export function isIterable(value: Value): boolean {
  return typeof value === 'string' || (value instanceof PyObject && value.iterate !== undefined);
}

export function iterate(value: Value): PyIterator {
  if (value instanceof PyObject && value.iterate) {
    const iterator = value.iterate();
    if (iterator instanceof NativeIterator && iterator !== value) iterator.subject ??= value;
    return iterator;
  }
  if (typeof value === 'string') return new NativeIterator(stringIteratorType, value);
  throw typeError(`'${typeName(value)}' object is not iterable`);
}

function* drain(iterator: PyIterator): Generator<Value> {
  for (let item = iterator.next(); item !== undefined; item = iterator.next()) {
    tick();
    yield item;
  }
}

/** For `for...of` over a Python iterable. A value that is not one fails at once, as `iter` does. */
export function each(value: Value): Generator<Value> {
  return drain(iterate(value));
}

/** As in CPython, a `__len__` that raises TypeError only means that the length is unknown. */
function lengthHint(value: Value): number {
  try {
    return value instanceof PyObject && value.length ? value.length() : 0;
  } catch (thrown) {
    if (isRaised(thrown, typeErrorType)) return 0;
    throw thrown;
  }
}

/** A fresh array of the iterable's items. */
export function toArray(value: Value): Value[] {
  const iterator = iterate(value);
  checkItemCount(lengthHint(value));
  const items: Value[] = [];
  for (let item = iterator.next(); item !== undefined; item = iterator.next()) {
    tick();
    checkItemCount(items.push(item));
  }
  return items;
}

/** The items of an iterable that must have just so many, with the errors of `a, b = value`. */
export function takeExactly(value: Value, count: number): Value[] {
  const iterator = iterate(value);
  const items: Value[] = [];
  for (let item = iterator.next(); item !== undefined; item = iterator.next()) {
    if (items.push(item) > count) throw valueError(`too many values to unpack (expected ${count})`);
  }
  if (items.length < count) throw valueError(`not enough values to unpack (expected ${count}, got ${items.length})`);
  return items;
}
