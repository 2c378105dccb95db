// Adds floats in the order of PyTorch's AVX2 kernel. The order decides whether a row of probabilities prints as `1.`.
import type { ReduceArguments } from '../../engine/backend';
import { itemSize } from '../../engine/dtype';
import { allAxes, type Layout, otherAxes } from '../../engine/layout/layout';
import { permuteAxes } from '../../engine/layout/movement';
import type { Tensor } from '../../engine/tensor';
import { elementsOf } from './arrays';
import { spend, walkCells } from './walk';

const VECTOR_BYTES = 32;
const WAYS = 4;
export const LEVELS = 4;
/** So many neighbouring bytes are summed side by side. */
export const GROUP_BYTES = WAYS * VECTOR_BYTES;

/** The cascades of a group of neighbouring columns. The array is valid until the next call. */
export type GroupSums = (start: number, step: number, count: number) => ArrayLike<number>;

interface Cells {
  readonly values: ArrayLike<number>;
  round(value: number): number;
}

export const blockPowerOf = (count: number): number => Math.max(4, Math.floor(Math.ceil(Math.log2(count)) / LEVELS));

/** A running sum that hands each full block on to the level above. */
function cascade({ values, round }: Cells, start: number, step: number, count: number): number {
  const block = 2 ** blockPowerOf(count);
  const totals = [0, 0, 0, 0];
  for (let done = 1; done <= count; done++) {
    totals[0] = round(totals[0] + values[start + (done - 1) * step]);
    for (let level = 1, span = block; level < LEVELS && done % span === 0; level++, span *= block) {
      totals[level] = round(totals[level] + totals[level - 1]);
      totals[level - 1] = 0;
      if (level === 1) spend(block);
    }
  }
  return round(round(round(totals[0] + totals[1]) + totals[2]) + totals[3]);
}

/** Four cascades take turns, and the first also takes what is left over. */
function joinWays(cells: Cells, start: number, step: number, count: number, way: (position: number) => number): number {
  let total = way(0);
  for (let index = count - (count % WAYS); index < count; index++)
    total = cells.round(total + cells.values[start + index * step]);
  for (let position = 1; position < WAYS; position++) total = cells.round(total + way(position));
  return total;
}

function interleaved(cells: Cells, start: number, step: number, count: number): number {
  const turns = Math.floor(count / WAYS);
  return joinWays(cells, start, step, count, (way) => cascade(cells, start + way * step, step * WAYS, turns));
}

function vectorised(cells: Cells, sumsOf: GroupSums, start: number, count: number, width: number): number {
  const vectors = Math.floor(count / width);
  const sums = sumsOf(start, width * WAYS, Math.floor(vectors / WAYS));
  let total = 0;
  for (let index = vectors * width; index < count; index++) total = cells.round(total + cells.values[start + index]);
  for (let lane = 0; lane < width; lane++)
    total = cells.round(total + joinWays(cells, start + lane, width, vectors, (way) => sums[way * width + lane]));
  return total;
}

/** The last of these axes, merged with those before it that continue it in memory. */
function lastRun({ shape, strides }: Layout, axes: readonly number[]): { count: number; step: number } {
  const [last, ...earlier] = axes.filter((axis) => shape[axis] !== 1).reverse();
  if (last === undefined) return { count: 1, step: 0 };
  let count = shape[last];
  for (const axis of earlier) {
    if (strides[axis] !== count * strides[last]) break;
    count *= shape[axis];
  }
  return { count, step: strides[last] };
}

/** Undefined unless the summed axes are one run in memory. The function that it returns takes a faster way to sum a group. */
export function cascadeSum(
  result: Tensor,
  { input, axes, cascades }: ReduceArguments,
): ((sumsOf?: GroupSums) => void) | undefined {
  if (!cascades || (input.dtype !== 'float32' && input.dtype !== 'float64') || input.size === 0) return undefined;
  const { count, step } = lastRun(
    input,
    axes.toSorted((one, other) => input.strides[other] - input.strides[one]),
  );
  if (count * result.size !== input.size) return undefined;
  const kept = otherAxes(input.rank, axes);
  const columns = lastRun(input, kept);
  const width = VECTOR_BYTES / itemSize(input.dtype);
  // Neighbouring totals are taken in groups, each by one cascade, while whole groups remain.
  const group = columns.step === 1 && columns.count >= width ? WAYS * width : WAYS;
  const grouped = group === WAYS && step < columns.step ? 0 : columns.count - (columns.count % group);
  return (faster) => {
    const cells = {
      values: elementsOf(input) as ArrayLike<number>,
      round: input.dtype === 'float32' ? Math.fround : Number,
    };
    const sumsOf: GroupSums =
      faster ??
      ((start, rowStep, rows) => allAxes(WAYS * width).map((column) => cascade(cells, start + column, rowStep, rows)));
    const output = elementsOf(result);
    let latest = { from: Number.NaN, sums: [] as ArrayLike<number> };
    walkCells([result, permuteAxes(input, kept)], ([to, from]) => {
      const column = to % columns.count;
      if (step === 1 && count >= width) output[to] = vectorised(cells, sumsOf, from, count, width);
      else if (column >= grouped) output[to] = interleaved(cells, from, step, count);
      else if (group === WAYS || !faster) output[to] = cascade(cells, from, step, count);
      else {
        if (!(from >= latest.from && from < latest.from + group)) latest = { from, sums: sumsOf(from, step, count) };
        output[to] = latest.sums[from - latest.from];
      }
      spend(count);
    });
  };
}
