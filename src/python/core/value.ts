import type { BinaryOperator, Ordering, UnaryOperator } from '../syntax/tree';
import type { PyType } from './type';

/** A Python integer: a `number` whenever it is a safe integer, and a `bigint` only beyond that. */
export type Int = number | bigint;

/** `None` is `null`, and a bare `number` is always an integer. Floats are `PyFloat` objects. */
export type Value = null | boolean | Int | string | PyObject;

export type Keywords = ReadonlyMap<string, Value>;

/**
 * Every other Python value. A subclass takes part in a protocol by having its method, much as a Python class has
 * special methods. Call them through the protocol functions (`repr`, `getItem`, `binary`...), which know the defaults.
 */
export abstract class PyObject {
  abstract readonly type: PyType;

  repr?(): string;
  str?(): string;
  format?(specification: string): string;
  truth?(): boolean;
  hash?(): bigint;
  /** `is`, for a value of which the real library has one and we may have several. */
  isSameAs?(other: Value): boolean;

  /** The Python number that this object equals and hashes like, if it stands for one. */
  asNumber?(): Value;
  /** The same for a string. */
  asString?(): string;
  /** `__index__`. Returns undefined when this value is no integer, and the caller words the error. */
  asIndex?(): Int | undefined;
  asInt?(): Int;
  asFloat?(): number;
  round?(digits: number | undefined): Value;
  absolute?(): Value;
  /** Where this value was read from, if that was a tensor. */
  originOf?(): Origin | undefined;

  /** The operator methods return undefined for `NotImplemented`. */
  unary?(operator: UnaryOperator): Value | undefined;
  binary?(operator: BinaryOperator | 'divmod', other: Value, reflected: boolean): Value | undefined;
  inPlace?(operator: BinaryOperator, other: Value): Value | undefined;
  compare?(operator: Ordering, other: Value): Value | undefined;

  length?(): number;
  iterate?(): PyIterator;
  /** For an object that has `__next__` and is no `PyIterator`. */
  asIterator?(): PyIterator;
  reversed?(): PyIterator;
  contains?(item: Value): boolean;
  getItem?(key: Value): Value;
  setItem?(key: Value, value: Value): void;
  deleteItem?(key: Value): void;

  call?(positional: readonly Value[], keywords?: Keywords): Value;
  enter?(): Value;
  /** Returns true to swallow the exception. */
  exit?(exception: PyObject | undefined): boolean;

  /** The instance's own attributes, its `__dict__`. Having it makes any attribute assignable. */
  declare readonly ownAttributes?: Map<string, Value>;
  /** `__getattr__`: asked last, when neither the instance nor its type has the name. */
  missingAttribute?(name: string): Value | undefined;
  /** `__get__`: what this object gives when it is found on the type of `instance`. */
  getFor?(instance: Value): Value;
  /** `__set__`. As in Python, having it puts this descriptor ahead of the instance's own attributes. */
  setFor?(instance: Value, value: Value): void;
  deleteFor?(instance: Value): void;
  /** `__get__` with no instance: what this object gives when it is read from the class that holds it. */
  getForClass?(owner: PyType): Value;
  /** `__getattribute__`, `__setattr__` and `__delattr__`: each replaces all of the above. */
  readAttribute?(name: string): Value;
  writeAttribute?(name: string, value: Value): void;
  removeAttribute?(name: string): void;
  /** The names that `missingAttribute` knows, for `dir` and for suggestions. */
  otherNames?(): Iterable<string>;
  /** Set on a descriptor that only some instances answer to, to keep its name out of `dir`. */
  declare readonly isUnlisted?: boolean;
  /** Whether a sequence pattern takes it apart, although it is no `collections.abc.Sequence`. */
  matchesAsSequence?(): boolean;

  /** For an instance of a class: the same data, with only the protocols of its built-in base. Never give it to a program. */
  withoutOverrides?(): PyObject;
  /** The way back from `withoutOverrides`. */
  withOverrides?(): PyObject;

  /** The values that this one keeps alive, for counting the memory in use. */
  references?(): Iterable<Value | undefined>;
}

export abstract class PyIterator extends PyObject {
  /** What it returned as it ended, if it is a generator or an instance of a class. */
  declare readonly returned?: Value;

  /** The next item, or undefined at the end. */
  abstract next(): Value | undefined;

  override iterate(): PyIterator {
    return this;
  }
}

/** Where a Python number came from. The interpreter only merges these; whoever makes one adds its own fields. */
export interface Origin {
  readonly parents?: readonly Origin[];
  /** How many merges lie below it. */
  readonly depth?: number;
  /** Set where some of the history was let go to save memory. */
  readonly isDropped?: boolean;
}

// An endless loop of additions would otherwise grow a chain of origins until memory ran out.
const DEEPEST_ORIGIN = 1_000_000;

export function mergeOrigins(first: Origin | undefined, second: Origin | undefined): Origin | undefined {
  if (!first || !second || first === second) return first ?? second;
  const depth = Math.max(first.depth ?? 0, second.depth ?? 0) + 1;
  return depth > DEEPEST_ORIGIN ? { isDropped: true } : { parents: [first, second], depth };
}

export function originOf(value: Value): Origin | undefined {
  return value instanceof PyObject ? value.originOf?.() : undefined;
}

/** The value as its built-in base sees it. */
export function withoutOverrides<Kind extends Value>(value: Kind): Kind {
  return value instanceof PyObject && value.withoutOverrides ? (value.withoutOverrides() as Kind) : value;
}

export function isInt(value: Value | undefined): value is Int {
  return typeof value === 'number' || typeof value === 'bigint';
}

const LARGEST_SAFE = BigInt(Number.MAX_SAFE_INTEGER);

/** Brings a `bigint` to the one form that an `Int` may have. */
export function normalizeInt(value: bigint): Int {
  return value >= -LARGEST_SAFE && value <= LARGEST_SAFE ? Number(value) : value;
}
