// Tells a mask by its values, whatever its dtype.
import { asItWas } from '../../engine/history';
import { allAxes } from '../../engine/layout/layout';
import { permuteAxes } from '../../engine/layout/movement';
import { forEachRow } from '../../engine/layout/rows';
import type { Snapshot } from '../../engine/tensor';
import { Kind } from '../../pictures/picture';
import { numberReader } from './numbers';
import type { Subject } from './subject';
import { summaryOf } from './summary';

/** The mildest number that is added to a score to hide it. */
export const MILDEST_BLOCK = -100;
const MOST_SCANNED = 2 ** 26;
export const MASK_NAME = /mask(?!ed|ing)/i;

/** A mask's two values: True and False, 1 and 0, or 0 and a number such as -inf. They are equal if it holds only one. */
export interface Levels {
  readonly high: number;
  readonly low: number;
}

export const isAdditive = ({ low }: Levels): boolean => low <= MILDEST_BLOCK;

/** Undefined for a tensor that is no mask, or whose values were dropped. */
export function levelsOf(snapshot: Snapshot): Levels | undefined {
  const tensor = snapshot.tensor.size > 0 ? asItWas(snapshot) : undefined;
  if (!tensor) return undefined;
  if (tensor.dtype === 'bool') return { high: 1, low: 0 };
  const distinct = permuteAxes(
    tensor,
    allAxes(tensor.rank).filter((axis) => tensor.strides[axis] !== 0),
  );
  const read = numberReader(tensor);
  let [high, low, seen, isMask] = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY, 0, true];
  forEachRow([distinct], ([start], [step], count) => {
    seen += count;
    isMask &&= seen <= MOST_SCANNED;
    for (let index = 0; isMask && index < count; index++) {
      const value = read(start + index * step) ?? Number.NaN;
      isMask = value === 0 || value === 1 || value <= MILDEST_BLOCK;
      if (value > high) high = value;
      // Where two masks that were added both hide a cell, it holds the sum. The milder value stands for both.
      if (value <= MILDEST_BLOCK ? low > MILDEST_BLOCK || value > low : value < low) low = value;
    }
  });
  return isMask && (high < 1 || low >= 0) ? { high, low } : undefined;
}

/** The number that hides a score, if the tensor is a mask to add: zeros, and -∞ or a large negative number. */
export function blockingValueOf(snapshot: Snapshot): number | undefined {
  const { range: [low, high] = [], counts = [] } = summaryOf(snapshot);
  const blocks = counts[Kind.negativeInfinity] || counts[Kind.fill] || (low ?? 0) <= MILDEST_BLOCK;
  const levels = high === 0 && blocks ? levelsOf(snapshot) : undefined;
  return levels && isAdditive(levels) ? levels.low : undefined;
}

/** Plain zeros or ones are a mask only by name. */
export function isMask(snapshot: Snapshot, label: string): boolean {
  const { dtype, rank } = snapshot.tensor;
  if (rank === 0 || dtype === 'bool') return rank > 0 && snapshot.tensor.size > 0;
  const levels = levelsOf(snapshot);
  return levels !== undefined && (levels.high !== levels.low || MASK_NAME.test(label));
}

export function showsMask({ snapshot, label, mask, madeBy }: Subject): boolean {
  if (mask || madeBy?.notes.some((note) => note.kind === 'mask' && note.mask.size > 1)) return true;
  // The summary is there already, and spares most large tensors a second pass.
  const { range: [low, high] = [0, 0], counts = [] } = summaryOf(snapshot);
  if ((high !== 0 && high !== 1) || counts[Kind.nan] || counts[Kind.positiveInfinity]) return false;
  const isPlain = low === high && !counts[Kind.negativeInfinity] && !counts[Kind.fill];
  return (!isPlain || snapshot.tensor.dtype === 'bool' || MASK_NAME.test(label)) && isMask(snapshot, label);
}
