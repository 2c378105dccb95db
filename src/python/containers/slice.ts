import { compareItems } from '../core/comparison';
import { tryIndex } from '../core/conversion';
import { typeError, valueError } from '../core/errors';
import { hashItems } from '../core/hash';
import { hasten } from '../core/machine';
import { joinReprs } from '../core/repr';
import { PyType } from '../core/type';
import { type Int, PyObject, type Value } from '../core/value';
import type { Ordering } from '../syntax/tree';

export const sliceType = new PyType('slice');

/** A slice applied to a length: `count` positions from `start`, `step` apart. */
export interface ResolvedSlice {
  readonly start: number;
  readonly stop: number;
  readonly step: number;
  readonly count: number;
}

function exactBound(value: Value): Int | undefined {
  if (value === null) return undefined;
  const index = tryIndex(value);
  if (index === undefined) throw typeError('slice indices must be integers or None or have an __index__ method');
  return index;
}

function bound(value: Value): number | undefined {
  const index = exactBound(value);
  if (index === undefined) return undefined;
  return Math.max(-Number.MAX_SAFE_INTEGER, Math.min(Number.MAX_SAFE_INTEGER, Number(index)));
}

const isPlainBound = (value: Value): boolean => value === null || typeof value === 'number';

export class PySlice extends PyObject {
  constructor(
    readonly start: Value,
    readonly stop: Value,
    readonly step: Value,
  ) {
    super();
  }

  get type(): PyType {
    return sliceType;
  }

  /** Whether it holds only None and small ints, with a step that is not zero, so that resolving it cannot fail. */
  get isPlain(): boolean {
    return isPlainBound(this.start) && isPlainBound(this.stop) && isPlainBound(this.step) && this.step !== 0;
  }

  resolve(length: number): ResolvedSlice {
    const step = bound(this.step) ?? 1;
    if (step === 0) throw valueError('slice step cannot be zero');
    const lowest = step > 0 ? 0 : -1;
    const highest = length + lowest;
    const clamp = (index: number): number => Math.max(lowest, Math.min(highest, index < 0 ? index + length : index));
    const first = bound(this.start);
    const last = bound(this.stop);
    const start = first === undefined ? (step > 0 ? lowest : highest) : clamp(first);
    const stop = last === undefined ? (step > 0 ? highest : lowest) : clamp(last);
    return { start, stop, step, count: Math.max(0, Math.ceil((stop - start) / step)) };
  }

  /** The bounds that `resolve` finds, for a length and step of any size. */
  indices(length: bigint): [start: bigint, stop: bigint, step: bigint] {
    const step = BigInt(exactBound(this.step) ?? 1);
    if (step === 0n) throw valueError('slice step cannot be zero');
    const [lowest, highest] = step > 0n ? [0n, length] : [-1n, length - 1n];
    const clamp = (index: Int | undefined, omitted: bigint): bigint => {
      if (index === undefined) return omitted;
      const position = BigInt(index) + (index < 0 ? length : 0n);
      return position < lowest ? lowest : position > highest ? highest : position;
    };
    const [first, last] = step > 0n ? [lowest, highest] : [highest, lowest];
    return [clamp(exactBound(this.start), first), clamp(exactBound(this.stop), last), step];
  }

  select<Item>(items: ArrayLike<Item>): Item[] {
    const { start, step, count } = this.resolve(items.length);
    hasten(count);
    return Array.from({ length: count }, (_, position) => items[start + position * step]);
  }

  override references(): Value[] {
    return [this.start, this.stop, this.step];
  }

  override repr(): string {
    return `slice(${joinReprs(this.references())})`;
  }

  override compare(operator: Ordering, other: Value): Value | undefined {
    return other instanceof PySlice ? compareItems(operator, this.references(), other.references()) : undefined;
  }

  override hash(): bigint {
    return hashItems(this.references());
  }
}

/** `:` */
export const WHOLE_SLICE = new PySlice(null, null, null);

/** The `:, :` that puts the next item of a subscript on this axis. */
export const slicesBefore = (axis: number): PySlice[] => new Array(axis).fill(WHOLE_SLICE);
