import { type DType, itemSize } from './dtype';
import { extentOf, type Layout, type Shape, sizeOf } from './layout/layout';
import type { Storage } from './storage';

/** A way to read a storage: a dtype and a layout. It never changes, although the storage's bytes may. */
export class Tensor implements Layout {
  readonly shape: Shape;
  readonly strides: readonly number[];
  readonly offset: number;
  /** The trace keeps here the step that gave this tensor. A WeakMap of millions of them slows every collection. */
  maker: unknown;
  /** And here the Python type of the value that held it, which tells whose rules it follows. */
  holder: unknown;
  /** The version that the storage had when this was made. */
  readonly bornAt: number;

  constructor(
    readonly storage: Storage,
    readonly dtype: DType,
    { shape, strides, offset }: Layout,
    /** The tensor at the start of a chain of views. A gradient follows a write to any of them through it. */
    readonly base?: Tensor,
  ) {
    this.shape = shape;
    this.strides = strides;
    this.offset = offset;
    this.maker = undefined;
    this.holder = undefined;
    this.bornAt = storage.version;
  }

  get rank(): number {
    return this.shape.length;
  }

  get size(): number {
    return sizeOf(this.shape);
  }
}

/** The same storage through another layout, unchecked and unrecorded. Library code uses the `view` primitive. */
export function relaid(tensor: Tensor, layout: Layout): Tensor {
  return new Tensor(tensor.storage, tensor.dtype, layout);
}

/** How many elements of its dtype its whole storage holds. */
export function capacityOf({ storage, dtype }: Pick<Tensor, 'storage' | 'dtype'>): number {
  return Math.floor(storage.byteLength / itemSize(dtype));
}

export function asBytes(storage: Storage): Tensor {
  return new Tensor(storage, 'uint8', { shape: [storage.byteLength], strides: [1], offset: 0 });
}

export function byteExtent(tensor: Tensor): { first: number; end: number } {
  const { first, end } = extentOf(tensor);
  return { first: first * itemSize(tensor.dtype), end: end * itemSize(tensor.dtype) };
}

/** Whether the stretches of memory that two tensors span meet. Their cells may still interleave. */
export function mayOverlap(left: Tensor, right: Tensor): boolean {
  if (left.storage !== right.storage) return false;
  const [one, other] = [byteExtent(left), byteExtent(right)];
  return Math.max(one.first, other.first) < Math.min(one.end, other.end);
}

/** A tensor as it was at one moment. It costs nothing until the storage is written to. */
export interface Snapshot {
  readonly tensor: Tensor;
  readonly version: number;
}

export function snapshot(tensor: Tensor): Snapshot {
  tensor.storage.isRemembered = true;
  return { tensor, version: tensor.storage.version };
}
