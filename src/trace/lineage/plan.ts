// Lays out what a link needs read, so that its cells can be visited one at a time or a row at a time.
import type { Element } from '../../engine/dtype';
import type { Layout } from '../../engine/layout/layout';
import type { Guard, Lookup, Side } from '../../engine/operation';
import { readSpan } from '../../engine/read';
import { Tensor } from '../../engine/tensor';

/** A number for each of a plan's layouts: the address of one cell in it, or its step along a row. */
export type PerLayout = readonly number[];

/** The elements of a tensor by address: the one at `address` is `elements[address - first]`. */
interface Column {
  readonly slot: number;
  readonly first: number;
  readonly elements: ArrayLike<Element>;
}

function lowWords({ storage, shape, strides, offset }: Tensor): Tensor {
  return new Tensor(storage, 'int32', { shape, strides: strides.map((stride) => 2 * stride), offset: 2 * offset });
}

class PlannedLookup {
  private readonly first: number;
  private readonly words: Int32Array;

  constructor(
    readonly slot: number,
    private readonly lookup: Lookup,
  ) {
    // Positions are in bounds, so the low word of each is all of it, and no BigInt need be made.
    const { first, elements } = readSpan(lowWords(lookup.positions));
    this.first = first;
    this.words = elements as Int32Array;
  }

  at(address: number): number {
    const { size, stride, divisor } = this.lookup;
    const position = this.words[2 * address - this.first];
    if (divisor) return (Math.floor(position / divisor) % size) * stride;
    return (position < 0 ? position + size : position) * stride;
  }
}

class PlannedSide {
  readonly slot: number;
  private readonly lookups: readonly PlannedLookup[];

  constructor(layouts: Layout[], { layout, lookups = [] }: Side) {
    this.slot = layouts.push(layout) - 1;
    this.lookups = lookups.map((lookup) => new PlannedLookup(layouts.push(lookup.positions) - 1, lookup));
  }

  at(addresses: PerLayout): number {
    let address = addresses[this.slot];
    for (const lookup of this.lookups) address += lookup.at(addresses[lookup.slot]);
    return address;
  }

  /** Whether no look-up changes along a row, so that its addresses are evenly spaced. */
  isEven(steps: PerLayout): boolean {
    return this.lookups.every(({ slot }) => steps[slot] === 0);
  }

  /** Writes the addresses of `count` cells of a row. */
  listRow(output: Int32Array, starts: PerLayout, steps: PerLayout, count: number): void {
    const [start, step] = [starts[this.slot], steps[this.slot]];
    for (let index = 0; index < count; index++) output[index] = start + index * step;
    for (const lookup of this.lookups) {
      const [from, fromStep] = [starts[lookup.slot], steps[lookup.slot]];
      for (let index = 0; index < count; index++) output[index] += lookup.at(from + index * fromStep);
    }
  }
}

export class Plan {
  /** All of one shape, to be stepped through together. */
  readonly layouts: Layout[] = [];
  readonly near: PlannedSide;
  readonly far: PlannedSide;
  /** What the guard reads. */
  readonly columns: readonly Column[];

  constructor(
    near: Side,
    far: Side,
    readonly guard: Guard | undefined,
  ) {
    this.near = new PlannedSide(this.layouts, near);
    this.far = far === near ? this.near : new PlannedSide(this.layouts, far);
    this.columns = guard?.tensors.map((tensor) => ({ slot: this.layouts.push(tensor) - 1, ...readSpan(tensor) })) ?? [];
  }

  accepts(addresses: PerLayout): boolean {
    if (!this.guard) return true;
    const [one, other = one] = this.columns;
    return this.guard.accepts(
      one.elements[addresses[one.slot] - one.first],
      other.elements[addresses[other.slot] - other.first],
    );
  }
}
