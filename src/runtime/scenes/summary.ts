import { asItWas } from '../../engine/history';
import { addressOf, allAxes, extentOf, type Layout, memoryOrder, sizeOf, unravel } from '../../engine/layout/layout';
import { overlapsItself } from '../../engine/layout/locate';
import { permuteAxes } from '../../engine/layout/movement';
import type { Snapshot, Tensor } from '../../engine/tensor';
import { KIND_COUNT, Kind, type Summary } from '../../pictures/picture';
import { shortText } from '../../pictures/text';
import { fillBehind, thresholdFor } from './fills';
import { forEachBlock, kindOfValue, numberReader } from './numbers';

const MOST_COUNTED = 2 ** 24;
const MOST_MEASURED_TEXTS = 2000;

type Tally = Required<Pick<Summary, 'counts'>> & Pick<Summary, 'range' | 'fill' | 'typical'>;

/** Adds a block's kinds to `counts`, and widens `range` by its ordinary values and zeros. Returns their total magnitude. */
function tallyBlock(block: Float64Array, threshold: number, counts: Float64Array, range: Float64Array): number {
  let low = range[0];
  let high = range[1];
  let zeros = 0;
  let others = 0;
  let total = 0;
  for (let index = 0; index < block.length; index++) {
    const value = block[index];
    if (Math.abs(value) < threshold) {
      if (value < low) low = value;
      if (value > high) high = value;
      zeros += Number(value === 0);
      total += Math.abs(value);
    } else {
      counts[kindOfValue(value, threshold)]++;
      others++;
    }
  }
  counts[Kind.zero] += zeros;
  counts[Kind.ordinary] += block.length - zeros - others;
  counts[Kind.outside] -= block.length;
  range[0] = low;
  range[1] = high;
  return total;
}

function tally(tensor: Tensor, layout: Layout, threshold: number): Tally {
  const size = sizeOf(layout.shape);
  const counts = new Float64Array(KIND_COUNT);
  // Every cell counts as outside until it turns up in a block.
  counts[Kind.outside] = size;
  const range = Float64Array.of(Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY);
  let total = 0;
  forEachBlock(tensor, layout, (block) => {
    total += tallyBlock(block, threshold, counts, range);
  });
  const [low, high] = range;
  const weight = tensor.size / Math.max(1, size);
  return {
    range: low <= high ? [low, high] : undefined,
    counts: Array.from(counts, (count) => count * weight),
    typical: total / counts[Kind.ordinary] || undefined,
  };
}

function tallyWithFill(tensor: Tensor, layout: Layout, [low, high]: readonly [number, number]): Tally | undefined {
  const extreme = -low >= high ? low : high;
  const threshold = thresholdFor(extreme);
  if (threshold === undefined) return undefined;
  const rest = tally(tensor, layout, threshold);
  const { range } = rest;
  const isAllFill = low === high && extreme < 0;
  const value = range ? fillBehind(extreme, Math.max(-range[0], range[1])) : isAllFill ? extreme : undefined;
  return value === undefined ? undefined : { ...rest, fill: { value, threshold } };
}

function summarize(tensor: Tensor): Summary {
  // Broadcast axes only repeat cells, and the order of the rest does not matter.
  const moving = memoryOrder(tensor).filter((axis) => tensor.strides[axis] !== 0 || tensor.shape[axis] === 0);
  const distinct = permuteAxes(tensor, moving);
  const isCountable = sizeOf(distinct.shape) <= MOST_COUNTED || !overlapsItself(distinct);
  const { first, end } = extentOf(tensor);
  const layout: Layout = isCountable ? distinct : { shape: [end - first], strides: [1], offset: first };
  const plain = tally(tensor, layout, Number.POSITIVE_INFINITY);
  const { range, counts, fill, typical } = (plain.range && tallyWithFill(tensor, layout, plain.range)) ?? plain;

  const read = numberReader(tensor);
  const size = sizeOf(layout.shape);
  const samples = allAxes(Math.min(size, MOST_MEASURED_TEXTS)).map((sample, _, { length }) => {
    return read(addressOf(layout, unravel(Math.floor((sample * size) / length), layout.shape))) ?? 0;
  });
  const textLength = Math.max(
    1,
    ...[...samples, ...(range ?? [])].map((value) => shortText(value, tensor.dtype).length),
  );
  return { range, counts: isCountable ? counts : undefined, fill, typical, textLength };
}

const NOTHING: Summary = { textLength: 1 };

/** A tensor is summarised once for each of its versions, however many scenes it stands in. */
const summaries = new WeakMap<Snapshot['tensor'], Map<number, Summary>>();

export function summaryOf(snapshot: Snapshot): Summary {
  const { tensor, version } = snapshot;
  const versions = summaries.get(tensor) ?? new Map<number, Summary>();
  const known = versions.get(version);
  if (known) return known;
  const then = asItWas(snapshot);
  const summary = then ? summarize(then) : NOTHING;
  summaries.set(tensor, versions.set(version, summary));
  return summary;
}
