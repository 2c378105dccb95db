// Has the bytes of a kernel's tensors in the arena while it runs.
import { type DType, itemSize } from '../../../engine/dtype';
import { denseLayout, type Layout, type Shape, sizeOf } from '../../../engine/layout/layout';
import type { Storage } from '../../../engine/storage';
import type { Tensor } from '../../../engine/tensor';
import { bytesOf } from '../../cpu/arrays';
import { Arena, Block, type Owner, padded } from './arena';

/** Cells in the arena. The strides and the offset count bytes. */
export interface Cells extends Layout {
  readonly dtype: DType;
}

export const cellsLike = ({ dtype }: Cells, { shape, strides, offset }: Layout): Cells => ({
  shape,
  strides,
  offset,
  dtype,
});

function inBytes(dtype: DType, { shape, strides, offset }: Layout, start: number): Cells {
  const size = itemSize(dtype);
  // The stride of an axis of length 1 is never used, and need not fit in an i32.
  return {
    shape,
    strides: strides.map((stride, axis) => (shape[axis] > 1 ? stride * size : 0)),
    offset: start + offset * size,
    dtype,
  };
}

export interface Job {
  readonly arena: Arena;
  /** One for each that the plan asked for, row-major. They hold whatever was there. */
  readonly scratch: readonly Cells[];
  place(tensor: Tensor): Cells;
}

/** What a kernel needs, and its work. */
export interface Plan<Answer = void> {
  readonly inputs: readonly Tensor[];
  readonly scratch?: readonly { readonly shape: Shape; readonly dtype: DType }[];
  /** Whether cells of the result may keep what they hold. */
  readonly isPartial?: boolean;
  /** Whether it writes the result through the host's arrays, wherever those are. */
  readonly isSetByHost?: boolean;
  run(job: Job): Answer;
}

export interface WorkspaceLimits {
  /** The sizes of arena to use, one after the other as each fills up. Once the last is full, blocks spill out of it. */
  readonly capacities: readonly number[];
  /** For a kernel whose own tensors are too large for those, or once pictures are reading much of the arena. */
  readonly utmost: number;
  /** A storage of fewer bytes is copied in and out for each kernel, so that it never splits a gap. */
  readonly smallestResident: number;
}

const USUAL_LIMITS: WorkspaceLimits = {
  capacities: [2 ** 27, 2 ** 30],
  utmost: 2 ** 31,
  smallestResident: 2 ** 14,
};

export class Workspace {
  private arena: Arena | undefined;
  /** The least capacity that the host has refused. */
  private refused = Number.POSITIVE_INFINITY;

  constructor(private readonly limits = USUAL_LIMITS) {}

  /** Undefined if there is no room, and then no tensor has changed. */
  attempt<Answer>(plan: Plan<Answer>, result?: Tensor, owner?: Owner): { answer: Answer } | undefined {
    const storages = [...new Set([...plan.inputs, ...(result ? [result] : [])].map(({ storage }) => storage))];
    const { scratch = [] } = plan;
    const scratchSizes = scratch.map(({ shape, dtype }) => padded(sizeOf(shape) * itemSize(dtype)));
    const room = this.makeRoom(storages, scratchSizes);
    if (!room) return undefined;
    const { arena, arriving, starts } = room;
    const addresses = new Map<Storage, number>();
    const borrowed = scratchSizes.map((size, position) => ({ start: starts[arriving.length + position], size }));
    const isCovered = result && !plan.isPartial && result.size * itemSize(result.dtype) === result.storage.byteLength;
    for (const [position, storage] of arriving.entries()) {
      const start = starts[position];
      if (storage.residence) arena.bytes.set(bytesOf(storage), start);
      else if (!isCovered || storage !== result.storage) arena.bytes.fill(0, start, start + storage.byteLength);
      addresses.set(storage, start);
      if (storage.byteLength >= this.limits.smallestResident) arena.house(storage, start, owner);
      else borrowed.push({ start, size: padded(storage.byteLength) });
    }
    for (const storage of storages) {
      const block = this.blockOf(storage);
      if (!block) continue;
      arena.touch(block);
      block.owner?.use(block, storage);
      addresses.set(storage, block.byteOffset);
    }
    try {
      const answer = plan.run({
        arena,
        scratch: scratch.map(({ shape, dtype }, position) =>
          inBytes(dtype, denseLayout(shape), borrowed[position].start),
        ),
        place: (tensor) => inBytes(tensor.dtype, tensor, addresses.get(tensor.storage) as number),
      });
      if (result && !this.blockOf(result.storage)) {
        const start = addresses.get(result.storage) as number;
        bytesOf(result.storage).set(arena.bytes.subarray(start, start + result.storage.byteLength));
      }
      return { answer };
    } finally {
      for (const { start, size } of borrowed) arena.unreserve(start, size);
    }
  }

  blockOf({ residence }: Storage): Block | undefined {
    return residence instanceof Block && residence.arena && residence.arena === this.arena ? residence : undefined;
  }

  private makeRoom(
    storages: readonly Storage[],
    scratchSizes: readonly number[],
  ): { arena: Arena; arriving: Storage[]; starts: number[] } | undefined {
    const sizesOf = (some: readonly Storage[]): number[] => [
      ...some.map(({ byteLength }) => padded(byteLength)),
      ...scratchSizes,
    ];
    const reserve = (kept?: readonly Block[]): ReturnType<Workspace['makeRoom']> => {
      const { arena } = this;
      const arriving = storages.filter((storage) => !this.blockOf(storage));
      // Before anything is reserved, since reading a storage that was given back throws.
      for (const storage of arriving) if (storage.residence) bytesOf(storage);
      const starts = arena?.reserve(sizesOf(arriving), kept);
      return arena && starts && { arena, arriving, starts };
    };
    const { capacities, utmost } = this.limits;
    const needed = sizesOf(storages).reduce((sum, size) => sum + size);
    if (needed >= utmost) return undefined;
    const usual = capacities[capacities.length - 1];
    const grow = (): boolean => {
      const isCramped = 2 * needed > usual || 4 * (this.arena?.lentBytes ?? 0) > usual;
      const least = Math.max(needed, this.arena?.capacity ?? 0);
      return (isCramped ? [utmost] : capacities).some((capacity) => capacity > least && this.tryArena(capacity));
    };
    const room = reserve() ?? (grow() ? reserve() : undefined);
    if (room || !this.arena || needed >= this.arena.capacity) return room;
    // What is lent cannot make way, but it can be left behind.
    return (
      reserve(storages.flatMap((storage) => this.blockOf(storage) ?? [])) ??
      (this.tryArena(this.arena.capacity) ? reserve() : undefined)
    );
  }

  private tryArena(capacity: number): boolean {
    if (capacity >= this.refused) return false;
    try {
      const arena = new Arena(capacity);
      this.arena?.retire();
      this.arena = arena;
      return true;
    } catch (thrown) {
      if (!(thrown instanceof RangeError)) throw thrown;
      this.refused = capacity;
      return false;
    }
  }
}
