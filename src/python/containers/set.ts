// `set` and `frozenset`. Each operation inserts in the order that CPython's does, so that results print alike.
import { runtimeError } from '../core/errors';
import { each, NativeIterator } from '../core/iteration';
import { joinReprs } from '../core/repr';
import { PyType } from '../core/type';
import { type PyIterator, PyObject, type Value } from '../core/value';
import type { BinaryOperator, Ordering } from '../syntax/tree';
import { PyDict } from './dict';
import { entryFor, type SetEntry, SetTable } from './set-table';

export const setType = new PyType('set');
export const frozenSetType = new PyType('frozenset');
const setIteratorType = new PyType('set_iterator');

function* entriesOf(iterable: Value): Generator<SetEntry> {
  if (iterable instanceof AnySet) yield* iterable.table.entries();
  else for (const item of each(iterable)) yield entryFor(item);
}

/** A set cannot be a member, but it can be looked for: it equals the frozenset with the same members. */
function entryToFind(item: Value): SetEntry {
  return entryFor(item instanceof PySet ? new PyFrozenSet().update(item) : item);
}

/** What the two types share. The methods that change a set serve a frozenset only while it is being built. */
export abstract class AnySet extends PyObject {
  readonly table = new SetTable();

  constructor(items: Iterable<Value> = []) {
    super();
    for (const item of items) this.add(item);
  }

  /** A new, empty set of the same type. */
  protected abstract blank(): AnySet;

  add(item: Value): void {
    this.table.add(entryFor(item));
  }

  /** Returns whether the item was there. */
  discard(item: Value): boolean {
    return this.table.remove(entryToFind(item));
  }

  clear(): void {
    this.table.replaceWith(new SetTable());
  }

  copy(): AnySet {
    return this.blank().update(this);
  }

  update(other: Value): this {
    if (other instanceof PyDict) this.table.reserve(other.length());
    if (other instanceof AnySet) this.table.merge(other.table);
    else for (const entry of entriesOf(other)) this.table.add(entry);
    return this;
  }

  intersection(other: Value): AnySet {
    if (other === this) return this.copy();
    const swaps = other instanceof AnySet && other.length() > this.length();
    const [searched, walked] = swaps ? [other, this] : [this, other];
    const result = this.blank();
    for (const entry of entriesOf(walked)) if (searched.table.has(entry)) result.table.add(entry);
    return result;
  }

  keepOnly(other: Value): this {
    this.table.replaceWith(this.intersection(other).table);
    return this;
  }

  difference(other: Value): AnySet {
    const isSearchable = other instanceof AnySet || other instanceof PyDict;
    if (!isSearchable || this.length() >> 2 > other.length()) return this.copy().subtract(other);
    const result = this.blank();
    for (const entry of this.table.entries()) if (!other.contains(entry.key)) result.table.add(entry);
    return result;
  }

  subtract(other: Value): this {
    if (other === this) this.clear();
    else for (const entry of entriesOf(other)) this.table.remove(entry);
    this.table.tidy();
    return this;
  }

  symmetricDifference(other: Value): AnySet {
    return this.blank().update(other).toggle(this);
  }

  /** Removes the other's members that are here, and adds those that are not. */
  toggle(other: Value): this {
    if (other === this) return this.subtract(this);
    const distinct = other instanceof AnySet || other instanceof PyDict ? other : new PySet().update(other);
    for (const entry of entriesOf(distinct)) if (!this.table.remove(entry)) this.table.add(entry);
    return this;
  }

  isSubsetOf(other: AnySet): boolean {
    if (this.length() > other.length()) return false;
    for (const entry of this.table.entries()) if (!other.table.has(entry)) return false;
    return true;
  }

  override length(): number {
    return this.table.size;
  }

  override contains(item: Value): boolean {
    return this.table.has(entryToFind(item));
  }

  private *keysWhileSized(size: number): Generator<Value> {
    for (const { key } of this.table.entries()) {
      if (this.length() !== size) break;
      yield key;
    }
    if (this.length() !== size) throw runtimeError('Set changed size during iteration');
  }

  override iterate(): PyIterator {
    return new NativeIterator(setIteratorType, this.keysWhileSized(this.length()));
  }

  override compare(operator: Ordering, other: Value): Value | undefined {
    if (!(other instanceof AnySet)) return undefined;
    const sameSize = this.length() === other.length();
    if (operator === '==' || operator === '!=') return (sameSize && this.isSubsetOf(other)) === (operator === '==');
    if (sameSize && (operator === '<' || operator === '>')) return false;
    return operator.startsWith('<') ? this.isSubsetOf(other) : other.isSubsetOf(this);
  }

  override binary(operator: BinaryOperator | 'divmod', other: Value, reflected: boolean): Value | undefined {
    if (!(other instanceof AnySet) || reflected) return undefined;
    if (operator === '|') return other === this ? this.copy() : this.copy().update(other);
    if (operator === '&') return this.intersection(other);
    if (operator === '-') return this.difference(other);
    return operator === '^' ? this.symmetricDifference(other) : undefined;
  }

  get members(): Value[] {
    return Array.from(this.table.entries(), ({ key }) => key);
  }

  override repr(): string {
    const { type } = this;
    if (this.length() === 0) return `${type.name}()`;
    const display = `{${joinReprs(this.members)}}`;
    return type === setType ? display : `${type.name}(${display})`;
  }

  override references(): Value[] {
    return this.members;
  }
}

export class PySet extends AnySet {
  get type(): PyType {
    return setType;
  }

  protected blank(): PySet {
    return new PySet();
  }

  override inPlace(operator: BinaryOperator, other: Value): Value | undefined {
    if (!(other instanceof AnySet)) return undefined;
    if (operator === '|') return this.update(other);
    if (operator === '&') return this.keepOnly(other);
    if (operator === '-') return this.subtract(other);
    return operator === '^' ? this.toggle(other) : undefined;
  }
}

export class PyFrozenSet extends AnySet {
  get type(): PyType {
    return frozenSetType;
  }

  protected blank(): PyFrozenSet {
    return new PyFrozenSet();
  }

  override hash(): bigint {
    let state = BigInt(this.length() + 1) * 1927868237n;
    for (const { code } of this.table.entries()) state ^= (code ^ 89869747n ^ (code << 16n)) * 3644798167n;
    state = BigInt.asUintN(64, state);
    state = BigInt.asIntN(64, (state ^ (state >> 11n) ^ (state >> 25n)) * 69069n + 907133923n);
    return state === -1n ? 590923713n : state;
  }
}

/**
 * A display of three or more constants, such as `{8, 1, 16}`. CPython's compiler freezes those, rebuilds the frozenset
 * when it pools constants, and copies it at run time, which can leave another order than adding them one by one.
 */
export function setOfConstants(items: readonly Value[]): PySet {
  return new PySet().update(new PyFrozenSet(new PyFrozenSet(items).members));
}
