// An object keeps its attributes in a Map, and Python shows them as a dict. Each of these makes one act as the other.

import { tryString } from '../core/conversion';
import { runtimeError, typeError, unsupportedError } from '../core/errors';
import { PyType } from '../core/type';
import { type Value, withoutOverrides } from '../core/value';
import { type DictEntry, PyDict } from './dict';

/** `__dict__`: what is done to it is done to the attributes. */
export class AttributeDict extends PyDict {
  constructor(readonly attributes: Map<string, Value>) {
    super();
  }

  override get(key: Value): Value | undefined {
    const name = tryString(key);
    return name === undefined ? undefined : this.attributes.get(name);
  }

  override setItem(key: Value, value: Value): void {
    const name = tryString(key);
    if (name === undefined) throw unsupportedError('A key of __dict__ that is not a string');
    this.attributes.set(name, value);
  }

  override take(key: Value): Value | undefined {
    const value = this.get(key);
    if (value !== undefined) this.attributes.delete(tryString(key) as string);
    return value;
  }

  override takeLast(): DictEntry | undefined {
    const entry = [...this.entries()].pop();
    if (entry) this.take(entry.key);
    return entry;
  }

  override clear(): void {
    this.attributes.clear();
  }

  override *entries(): Generator<DictEntry> {
    const size = this.length();
    for (const [key, value] of this.attributes) {
      yield { key, value };
      if (this.attributes.size !== size) throw runtimeError('dictionary changed size during iteration');
    }
  }

  override length(): number {
    return this.attributes.size;
  }

  override *references(): Generator<Value> {
    yield* this.attributes.values();
  }
}

export const mappingProxyType = new PyType('mappingproxy');

/** A class's `__dict__`, which can only be read. */
export class ClassDict extends AttributeDict {
  constructor(attributes: ReadonlyMap<string, Value>) {
    super(attributes as Map<string, Value>);
  }

  override get type(): PyType {
    return mappingProxyType;
  }

  override setItem(): void {
    throw typeError("'mappingproxy' object does not support item assignment");
  }

  override take(): never {
    throw typeError("'mappingproxy' object does not support item deletion");
  }

  override repr(): string {
    throw unsupportedError("Printing a class's __dict__");
  }
}

/** The attributes of an object that was given a dict as its `__dict__`, as in `self.__dict__ = self`. */
export class DictAttributes extends Map<string, Value> {
  constructor(readonly dict: PyDict) {
    super();
  }

  private get storage(): PyDict {
    return withoutOverrides(this.dict);
  }

  override get(name: string): Value | undefined {
    return this.storage.get(name);
  }

  override has(name: string): boolean {
    return this.storage.contains(name);
  }

  override set(name: string, value: Value): this {
    this.storage.setItem(name, value);
    return this;
  }

  override delete(name: string): boolean {
    return this.storage.take(name) !== undefined;
  }

  private snapshot(): Map<string, Value> {
    const named = Array.from(this.storage.entries()).filter(({ key }) => typeof key === 'string');
    return new Map(named.map(({ key, value }) => [key as string, value]));
  }

  override keys(): MapIterator<string> {
    return this.snapshot().keys();
  }

  override values(): MapIterator<Value> {
    return this.snapshot().values();
  }

  override [Symbol.iterator](): MapIterator<[string, Value]> {
    return this.snapshot().entries();
  }
}
