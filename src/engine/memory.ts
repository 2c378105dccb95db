import { type DType, itemSize } from './dtype';
import { FaultError } from './faults';
import { type AxisOrder, denseLayout, MAXIMUM_RANK, type Shape, sizeOf } from './layout/layout';
import { currentSession } from './session';
import { Storage } from './storage';
import { Tensor } from './tensor';

export const TENSOR_LIMIT = 2 ** 30;
const LIVE_LIMIT = 2 ** 31;

/**
 * Holds the tensors that are alive to a limit. The garbage collector tells us nothing during a synchronous run, so this
 * adds up what is allocated and, only when that passes the limit, asks what the program can still reach.
 */
export class MemoryBudget {
  private upperBound = 0;

  constructor(
    private readonly countLiveBytes: () => number,
    readonly limit = LIVE_LIMIT,
  ) {}

  tryReserve(bytes: number): boolean {
    if (this.upperBound + bytes > this.limit) this.upperBound = this.countLiveBytes();
    if (this.upperBound + bytes > this.limit) return false;
    this.upperBound += bytes;
    return true;
  }
}

export interface TensorDescription {
  readonly shape: Shape;
  readonly dtype: DType;
  /** Row-major when missing. */
  readonly order?: AxisOrder;
}

/** Raises the fault that allocating this would, for callers that must first gather its values. */
export function checkSize({ shape, dtype }: TensorDescription): number {
  if (shape.length > MAXIMUM_RANK) throw new FaultError({ kind: 'rank', rank: shape.length });
  const bytes = sizeOf(shape) * itemSize(dtype);
  if (bytes > TENSOR_LIMIT) throw new FaultError({ kind: 'tensorTooLarge', shape, dtype, bytes, limit: TENSOR_LIMIT });
  return bytes;
}

/** A tensor of zeros with no history. Only primitives call this. */
export function allocate(description: TensorDescription): Tensor {
  const { shape, dtype, order } = description;
  const bytes = checkSize(description);
  const { memory } = currentSession();
  if (memory && !memory.tryReserve(bytes)) {
    throw new FaultError({ kind: 'memoryFull', shape, dtype, bytes, limit: memory.limit });
  }
  return new Tensor(new Storage(bytes), dtype, denseLayout(shape, order));
}

/** A row-major tensor of zeros for the book-keeping of the engine or a back end, outside the memory budget. */
export function spare({ shape, dtype }: Pick<Tensor, 'shape' | 'dtype'>): Tensor {
  const storage = new Storage(sizeOf(shape) * itemSize(dtype));
  storage.isHeldAside = true;
  return new Tensor(storage, dtype, denseLayout(shape));
}
