// Reduces the cells that a window shows to one value a bucket, without losing the rare ones.
import { isFloat } from '../../engine/dtype';
import { cellsAt } from '../../engine/layout/locate';
import type { Tensor } from '../../engine/tensor';
import { KIND_COUNT, Kind, type Summary, type Tile, type Window } from '../../pictures/picture';
import { forEachShownRun } from './buckets';
import { kindOfValue, numberReader } from './numbers';

/** A kind with a smaller share of the tensor than this wins any bucket that it is in. */
const RARE_SHARE = 0.002;
const MOST_ODDITIES = 40;
/** A picture is noise if more of its buckets than this differ in kind from the one before. */
const NOISY_SHARE = 0.15;
const FEWEST_BUCKETS_FOR_ODDITIES = 100;
const REACH = 2;
/** A strip has neighbours on two sides only, so more of them count. */
const REACH_IN_STRIP = 12;

/** Each bucket has a slot for each kind. `ends` has two entries a slot, its lowest value and its highest, as `addresses` has. */
interface Tallies {
  readonly counts: Uint32Array;
  readonly ends: Float64Array;
  readonly addresses: Float64Array;
  /** Whether hardly any bucket has a negative value, and a positive one, among many of the other sign. */
  readonly hasRareSign: readonly boolean[];
}

function tally(tensor: Tensor, { fill }: Summary, window: Window): Tallies {
  const slots = window.rows.count * window.columns.count * KIND_COUNT;
  const [counts, ends, addresses] = [new Uint32Array(slots), new Float64Array(2 * slots), new Float64Array(2 * slots)];
  const read = numberReader(tensor);
  const threshold = fill?.threshold ?? Number.POSITIVE_INFINITY;
  forEachShownRun(tensor, window, (bucket, start, stride, length) => {
    for (let index = 0, address = start; index < length; index++, address += stride) {
      const found = read(address);
      const slot = bucket * KIND_COUNT + kindOfValue(found, threshold);
      const value = found ?? 0;
      const isFirst = counts[slot]++ === 0;
      if (isFirst || value < ends[2 * slot]) {
        ends[2 * slot] = value;
        addresses[2 * slot] = address;
      }
      if (isFirst || value > ends[2 * slot + 1]) {
        ends[2 * slot + 1] = value;
        addresses[2 * slot + 1] = address;
      }
    }
  });
  let [negative, positive] = [0, 0];
  for (let slot = Kind.ordinary; slot < slots; slot += KIND_COUNT) {
    negative += Number(ends[2 * slot] < 0);
    positive += Number(ends[2 * slot + 1] > 0);
  }
  return { counts, ends, addresses, hasRareSign: [negative < positive * RARE_SHARE, positive < negative * RARE_SHARE] };
}

/** Whether something holds of the same slot in all of the buckets around. */
function allAround({ rows, columns }: Window, slot: number, holds: (other: number) => boolean): boolean {
  const bucket = Math.floor(slot / KIND_COUNT);
  const row = Math.floor(bucket / columns.count);
  const column = bucket % columns.count;
  const reach = Math.min(rows.count, columns.count) <= REACH ? REACH_IN_STRIP : REACH;
  for (let down = Math.max(0, row - reach); down <= Math.min(rows.count - 1, row + reach); down++) {
    for (let across = Math.max(0, column - reach); across <= Math.min(columns.count - 1, column + reach); across++) {
      const neighbour = down * columns.count + across;
      if (neighbour !== bucket && !holds(slot + (neighbour - bucket) * KIND_COUNT)) return false;
    }
  }
  return true;
}

/** The end of a slot that stands out: the only one of its kind nearby, of a rare sign, or among cells that are all alike. */
function oddEnd({ counts, ends, hasRareSign }: Tallies, window: Window, slot: number): number | undefined {
  if (allAround(window, slot, (other) => counts[other] === 0)) return furthestEnd(ends, slot);
  if (slot % KIND_COUNT !== Kind.ordinary) return undefined;
  for (let end = 2 * slot; end <= 2 * slot + 1; end++) {
    let level: number | undefined;
    const isLevel = (other: number): boolean => {
      level ??= ends[2 * other];
      return counts[other] > 0 && level !== ends[end] && ends[2 * other] === level && ends[2 * other + 1] === level;
    };
    const isRareSign = (end % 2 ? ends[end] > 0 : ends[end] < 0) && hasRareSign[end % 2];
    if (isRareSign || allAround(window, slot, isLevel)) return end;
  }
  return undefined;
}

const furthestEnd = (ends: Float64Array, slot: number): number =>
  2 * slot + Number(Math.abs(ends[2 * slot + 1]) >= Math.abs(ends[2 * slot]));

export function sampleValues(
  tensor: Tensor,
  summary: Summary,
  window: Window,
): Pick<Tile, 'kinds' | 'values' | 'oddities'> {
  const size = window.rows.count * window.columns.count;
  const tallies = tally(tensor, summary, window);
  const { counts, ends, addresses } = tallies;
  const isRare = (kind: number): boolean =>
    kind === Kind.nan || (summary.counts?.[kind] ?? tensor.size) < tensor.size * RARE_SHARE;
  // A lone zero is remarkable in a mask, and not in a tensor of counts or scores.
  const isMask = summary.range?.[0] === 0 && summary.range[1] === 1 && !isFloat(tensor.dtype);
  const ignoresZeros = !isMask && !isFloat(tensor.dtype);
  const [kinds, values, oddities] = [new Uint8Array(size), new Float64Array(size), [] as number[]];
  for (let bucket = 0; bucket < size; bucket++) {
    const first = bucket * KIND_COUNT;
    let commonest = 0;
    let remarkable = -1;
    let shown: number | undefined;
    for (let kind = 0; kind < KIND_COUNT; kind++) {
      if (counts[first + kind] > counts[first + commonest]) commonest = kind;
      if (counts[first + kind] === 0 || remarkable === Kind.nan || (kind === Kind.zero && ignoresZeros)) continue;
      const odd = size > FEWEST_BUCKETS_FOR_ODDITIES ? oddEnd(tallies, window, first + kind) : undefined;
      if (odd !== undefined) oddities.push(odd);
      if (odd === undefined && !isRare(kind)) continue;
      remarkable = kind;
      shown = odd;
    }
    const kind = remarkable >= 0 ? remarkable : commonest;
    const ordinary = counts[first + Kind.ordinary];
    const isBlend = remarkable < 0 && kind <= Kind.zero && ordinary > 0;
    kinds[bucket] = isBlend ? Kind.ordinary : kind;
    const share = isBlend && isMask ? ordinary / (ordinary + counts[first + Kind.zero]) : 1;
    values[bucket] = share * ends[shown ?? furthestEnd(ends, first + kinds[bucket])];
  }
  const locate = (end: number): Tile['oddities'][number] => ({
    bucket: Math.floor(end / (2 * KIND_COUNT)),
    cell: cellsAt(tensor, addresses[end])[0],
  });
  // In a random mask some cells happen to stand alone.
  const changes = kinds.reduce((count, kind, bucket) => count + Number(kind !== kinds[bucket - 1]), 0);
  const telling =
    changes > size * NOISY_SHARE ? oddities.filter((end) => (end >> 1) % KIND_COUNT > Kind.zero) : oddities;
  return { kinds, values, oddities: telling.length <= MOST_ODDITIES ? telling.map(locate) : [] };
}
