// All that the page needs to paint one window of a picture.
import { asItWas } from '../../engine/history';
import { relaid, type Tensor } from '../../engine/tensor';
import type { Summary, Tile, Window } from '../../pictures/picture';
import { forEachShownCell, forEachShownRun } from './buckets';
import { numberReader } from './numbers';
import { sampleValues } from './sampling';
import { drawnLayout, type Subject } from './subject';
import { countUses } from './usage';

function sampleMask(mask: Tensor, window: Window): Float32Array {
  const size = window.rows.count * window.columns.count;
  const [shares, totals] = [new Float32Array(size), new Uint32Array(size)];
  const read = numberReader(mask);
  forEachShownRun(mask, window, (bucket, start, stride, length) => {
    let count = 0;
    for (let index = 0; index < length; index++) if (read(start + index * stride)) count++;
    shares[bucket] += count;
    totals[bucket] += length;
  });
  return shares.map((count, bucket) => count / totals[bucket]);
}

function sampleCounts(tensor: Tensor, counts: Uint16Array, window: Window): Uint16Array {
  const most = new Uint16Array(window.rows.count * window.columns.count);
  forEachShownCell(tensor, window, (bucket, address) => {
    if (counts[address] > most[bucket]) most[bucket] = counts[address];
  });
  return most;
}

/** Undefined when the values were dropped from the history. */
export function sampleTile(subject: Subject, summary: Summary, window: Window): Tile | undefined {
  const then = asItWas(subject.snapshot);
  if (!then) return undefined;
  const tensor = relaid(then, drawnLayout(subject));
  const mask = subject.mask && asItWas(subject.mask.snapshot);
  const coverage = subject.lanes?.map(({ layout }) => {
    const counts = countUses(relaid(tensor, layout)) ?? new Uint16Array();
    return Uint8Array.from(sampleCounts(tensor, counts, window), (count) => Math.min(count, 2));
  });
  return {
    ...window,
    ...sampleValues(tensor, summary, window),
    masked: mask && sampleMask(mask, window),
    uses: subject.usage && sampleCounts(tensor, subject.usage.counts, window),
    coverage,
  };
}
