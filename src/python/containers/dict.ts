import { call } from '../core/calling';
import { equals } from '../core/comparison';
import { floatToInt } from '../core/conversion';
import { keyError, runtimeError, typeError, valueError } from '../core/errors';
import { hash } from '../core/hash';
import { each, isIterable, NativeIterator, toArray } from '../core/iteration';
import { checkItemCount } from '../core/limits';
import { PyFloat, plain } from '../core/number';
import { repr, reprOnce } from '../core/repr';
import { PyType } from '../core/type';
import { type PyIterator, PyObject, type Value, withoutOverrides } from '../core/value';
import type { BinaryOperator, Ordering } from '../syntax/tree';

export const dictType = new PyType('dict');
const keyIteratorType = new PyType('dict_keyiterator');

export interface DictEntry {
  readonly key: Value;
  value: Value;
}

export function* picked(entries: Iterable<DictEntry>, pick: (entry: DictEntry) => Value): Generator<Value> {
  for (const entry of entries) yield pick(entry);
}

export class PyDict extends PyObject {
  /** Keyed by one stand-in for each set of equal keys, so that the Map keeps both the order and Python's equality. */
  private readonly table = new Map<Value, DictEntry>();
  /** The stand-ins that are objects, by hash. */
  private readonly objectKeys = new Map<bigint, PyObject[]>();

  /** The entries in order, kept once `takeLast` has needed them: a Map cannot be read backwards. */
  private stack: DictEntry[] | undefined;

  constructor(entries: Iterable<readonly [Value, Value]> = []) {
    super();
    for (const [key, value] of entries) this.setItem(key, value);
  }

  get type(): PyType {
    return dictType;
  }

  private standIn(key: Value, remember = false): Value {
    const bare = plain(key);
    if (!(bare instanceof PyObject)) return typeof bare === 'boolean' ? Number(bare) : bare;
    if (bare.asString) return bare.asString();
    if (bare.asNumber) return this.standIn(bare.asNumber(), remember);
    if (bare instanceof PyFloat && !Number.isNaN(bare.value)) {
      return Number.isInteger(bare.value) ? floatToInt(bare.value) : bare.value;
    }
    const code = hash(bare);
    const bucket = this.objectKeys.get(code) ?? [];
    const known = bucket.find((candidate) => equals(candidate, bare));
    if (!known && remember) this.objectKeys.set(code, [...bucket, bare]);
    return known ?? bare;
  }

  get(key: Value): Value | undefined {
    return this.table.get(this.standIn(key))?.value;
  }

  /** Removes the key and returns its value, if it was there. */
  take(key: Value): Value | undefined {
    const standIn = this.standIn(key);
    const entry = this.table.get(standIn);
    if (!entry) return undefined;
    this.table.delete(standIn);
    this.stack = undefined;
    if (standIn instanceof PyObject) this.forget(standIn);
    return entry.value;
  }

  /** Removes the newest entry and returns it. */
  takeLast(): DictEntry | undefined {
    const stack = this.stack ?? [...this.table.values()];
    const entry = stack.pop();
    if (entry) this.take(entry.key);
    this.stack = stack;
    return entry;
  }

  private forget(standIn: PyObject): void {
    const code = hash(standIn);
    const others = this.objectKeys.get(code)?.filter((candidate) => candidate !== standIn);
    if (others?.length) this.objectKeys.set(code, others);
    else this.objectKeys.delete(code);
  }

  clear(): void {
    this.table.clear();
    this.objectKeys.clear();
    this.stack = undefined;
  }

  /** In insertion order. As in Python, it is an error to add or remove keys meanwhile. */
  entries(): Generator<DictEntry> {
    return this.entriesWhileSized(this.table.size);
  }

  private *entriesWhileSized(size: number): Generator<DictEntry> {
    let left = size;
    for (const entry of this.table.values()) {
      if (this.table.size !== size) break;
      if (left-- === 0) throw runtimeError('dictionary keys changed during iteration');
      yield entry;
    }
    if (this.table.size !== size) throw runtimeError('dictionary changed size during iteration');
  }

  keys(): Generator<Value> {
    return picked(this.entries(), ({ key }) => key);
  }

  merge(other: PyDict): this {
    for (const { key, value } of [...other.entries()]) this.setItem(key, value);
    return this;
  }

  /** Adds the entries of a mapping, or an iterable's pairs. */
  update(source: Value): this {
    const mapping = asMapping(source);
    if (mapping) return this.merge(mapping);
    let position = 0;
    for (const element of each(source)) {
      const label = `dictionary update sequence element #${position++}`;
      if (!isIterable(element)) throw typeError(`cannot convert ${label} to a sequence`);
      const pair = toArray(element);
      if (pair.length !== 2) throw valueError(`${label} has length ${pair.length}; 2 is required`);
      this.setItem(pair[0], pair[1]);
    }
    return this;
  }

  override getItem(key: Value): Value {
    const value = this.get(key);
    if (value !== undefined) return value;
    const fallback = this.type.lookup('__missing__');
    if (fallback === undefined) throw keyError(key);
    return call(fallback, [this.withOverrides?.() ?? this, key]);
  }

  override setItem(key: Value, value: Value): void {
    const standIn = this.standIn(key, true);
    const existing = this.table.get(standIn);
    if (existing) {
      existing.value = value;
      return;
    }
    checkItemCount(this.table.size + 1);
    const entry = { key, value };
    this.table.set(standIn, entry);
    this.stack?.push(entry);
  }

  override deleteItem(key: Value): void {
    if (this.take(key) === undefined) throw keyError(key);
  }

  override length(): number {
    return this.table.size;
  }

  override contains(key: Value): boolean {
    return this.get(key) !== undefined;
  }

  override iterate(): PyIterator {
    return new NativeIterator(keyIteratorType, this.keys());
  }

  override reversed(): PyIterator {
    return new NativeIterator(keyIteratorType, [...this.keys()].reverse());
  }

  override compare(operator: Ordering, other: Value): Value | undefined {
    if (!(other instanceof PyDict) || (operator !== '==' && operator !== '!=')) return undefined;
    const matches = ({ key, value }: DictEntry): boolean => {
      const theirs = other.get(key);
      return theirs !== undefined && equals(value, theirs);
    };
    return (this.length() === other.length() && [...this.entries()].every(matches)) === (operator === '==');
  }

  override binary(operator: BinaryOperator | 'divmod', other: Value, reflected: boolean): Value | undefined {
    if (operator !== '|' || !(other instanceof PyDict) || reflected) return undefined;
    // A subclass, such as `defaultdict`, is asked first.
    const answer = other.type === this.type ? undefined : other.binary(operator, this, true);
    return answer ?? new PyDict().merge(this).merge(other);
  }

  override inPlace(operator: BinaryOperator, other: Value): Value | undefined {
    if (operator !== '|') return undefined;
    withoutOverrides(this).update(other);
    return this;
  }

  override repr(): string {
    const print = ({ key, value }: DictEntry): string => `${repr(key)}: ${repr(value)}`;
    return reprOnce(this, '{...}', () => `{${Array.from(this.entries(), print).join(', ')}}`);
  }

  override *references(): Generator<Value> {
    for (const { key, value } of this.table.values()) yield* [key, value];
  }
}

/** The entries of a dict, or of any instance that has `keys` and `__getitem__`. */
export function asMapping(value: Value): PyDict | undefined {
  if (!(value instanceof PyObject)) return undefined;
  if (value instanceof PyDict && value.iterate === PyDict.prototype.iterate) return value;
  const keys = value.getItem && value.type.lookup('keys');
  if (keys === undefined) return undefined;
  return new PyDict(toArray(call(keys, [value])).map((key) => [key, value.getItem?.(key) ?? null]));
}
