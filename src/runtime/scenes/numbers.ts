import { isWide } from '../../engine/dtype';
import { denseLayout, type Layout, sizeOf } from '../../engine/layout/layout';
import { forEachRow } from '../../engine/layout/rows';
import { readSpan } from '../../engine/read';
import { capacityOf, Tensor } from '../../engine/tensor';
import { Kind } from '../../pictures/picture';

/** Small enough to stay in the processor's cache. */
const BLOCK = 2048;

/** The whole storage, with a 64-bit integer as two words, which make a number several times faster than a BigInt does. */
function elementsOf(tensor: Tensor): ArrayLike<number> {
  const { storage, dtype } = tensor;
  const words = isWide(dtype) ? 2 : 1;
  const whole = new Tensor(storage, isWide(dtype) ? 'int32' : dtype, denseLayout([words * capacityOf(tensor)]));
  return readSpan(whole).elements as ArrayLike<number>;
}

function readerOf(numbers: ArrayLike<number>, tensor: Tensor): (address: number) => number | undefined {
  const count = capacityOf(tensor);
  if (!isWide(tensor.dtype)) return (address) => (address >= 0 && address < count ? numbers[address] : undefined);
  const isSigned = tensor.dtype === 'int64';
  return (address) => {
    if (address < 0 || address >= count) return undefined;
    const high = numbers[2 * address + 1];
    return (isSigned ? high : high >>> 0) * 2 ** 32 + (numbers[2 * address] >>> 0);
  };
}

/** Reads a tensor's storage by address, as numbers. Gives undefined for an address outside it, and reads nothing. */
export function numberReader(tensor: Tensor): (address: number) => number | undefined {
  return readerOf(elementsOf(tensor), tensor);
}

/**
 * The values that a layout has in a tensor's storage, without those outside it. They come in blocks of one type whatever
 * the dtype, which keeps the loop over them fast. The block is reused.
 */
export function forEachBlock(tensor: Tensor, layout: Layout, visit: (block: Float64Array) => void): void {
  const numbers = elementsOf(tensor);
  const read = readerOf(numbers, tensor);
  const plain = ArrayBuffer.isView(numbers) && !isWide(tensor.dtype) ? (numbers as Float32Array) : undefined;
  const block = new Float64Array(Math.min(BLOCK, sizeOf(layout.shape)));
  let filled = 0;
  forEachRow([layout], ([start], [step], count) => {
    const isDense = plain && step === 1 && start >= 0 && start + count <= plain.length;
    let index = 0;
    for (; isDense && filled === 0 && index + BLOCK <= count; index += BLOCK) {
      block.set(plain.subarray(start + index, start + index + BLOCK));
      visit(block);
    }
    for (; index < count; index++) {
      const value = read(start + index * step);
      if (value !== undefined) block[filled++] = value;
      if (filled < BLOCK) continue;
      visit(block);
      filled = 0;
    }
  });
  visit(block.subarray(0, filled));
}

export function kindOfValue(value: number | undefined, fillThreshold: number): number {
  if (value === undefined) return Kind.outside;
  if (value === 0) return Kind.zero;
  if (Math.abs(value) < fillThreshold) return Kind.ordinary;
  if (Number.isFinite(value)) return Kind.fill;
  return Number.isNaN(value) ? Kind.nan : value > 0 ? Kind.positiveInfinity : Kind.negativeInfinity;
}
