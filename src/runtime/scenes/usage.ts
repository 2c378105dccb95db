import { asItWas } from '../../engine/history';
import { allAxes, sizeOf } from '../../engine/layout/layout';
import { overlapsItself } from '../../engine/layout/locate';
import { permuteAxes } from '../../engine/layout/movement';
import { forEachAddress } from '../../engine/layout/rows';
import type { Guard, Side } from '../../engine/operation';
import { readAll } from '../../engine/read';
import type { Snapshot, Tensor } from '../../engine/tensor';
import { capacityOf } from '../../engine/tensor';
import type { Usage } from '../../pictures/picture';
import { forEachPair } from '../../trace/lineage/follow';
import { linksOf, operationThatMade } from '../../trace/lineage/operations';
import type { Change, Step, Variable } from '../../trace/record';
import type { Subject } from './subject';

const MOST_COUNTED = 2 ** 25;
const MOST_FOLLOWED = 2 ** 18;
const SATURATED = 0xffff;

const counters = (tensor: Tensor): Uint16Array => new Uint16Array(capacityOf(tensor));

/** For each address of the storage, how many cells of the view lie there. Undefined when the view is too large. */
export function countUses(view: Tensor): Uint16Array | undefined {
  const distinct = permuteAxes(
    view,
    allAxes(view.rank).filter((axis) => view.strides[axis] !== 0),
  );
  const size = sizeOf(distinct.shape);
  if (size > MOST_COUNTED) return undefined;
  const counts = counters(view);
  const repeats = view.size / size;
  forEachAddress(distinct, (address) => {
    // A typed array ignores an address outside it, which a layout in the stride lab may have.
    counts[address] = Math.min(SATURATED, counts[address] + repeats);
  });
  return counts;
}

function tally(counts: Uint16Array, side: Side, guard?: Guard): Uint16Array {
  forEachPair(side, side, guard, undefined, (address) => {
    if (counts[address] < SATURATED) counts[address]++;
  });
  return counts;
}

function attach(
  subjects: readonly Subject[],
  { storage, dtype }: Tensor,
  kind: Usage,
  count: () => Uint16Array | undefined,
): void {
  const over = subjects.filter(({ snapshot: { tensor } }) => tensor.storage === storage && tensor.dtype === dtype);
  const counts = over.length > 0 ? count() : undefined;
  if (counts) for (const subject of over) subject.usage = { kind, counts };
}

function countWrites({ target, before, after }: Change): Uint16Array | undefined {
  const counts = counters(target);
  for (let version = before + 1; version <= after; version++) {
    const write = operationThatMade(target.storage, version);
    const [link] = (write?.result.dtype === target.dtype && linksOf(write)) || [];
    if (!link || sizeOf(link.to.layout.shape) > MOST_COUNTED) return undefined;
    // A scatter's guard only says which of the colliding writes won, and all of them are to be counted.
    tally(counts, link.to, write?.primitive === 'scatter' ? undefined : link.guard);
  }
  return counts;
}

/** The variables whose cells a write reached. Where that cannot be worked out, all of those over its memory. */
export function aliasesChangedBy(change: Change): Variable[] {
  const counts = change.aliases.length > 1 ? countWrites(change) : undefined;
  return change.aliases.filter(({ tensor }) => {
    const cells = counts && tensor.dtype === change.target.dtype ? countUses(tensor) : undefined;
    return !counts || !cells || cells.some((count, address) => count > 0 && counts[address] > 0);
  });
}

/** Counts from 1 along the cells that are not zero, in row-major order. */
function numberTrueCells(mask: Snapshot): Uint16Array | undefined {
  const then = mask.tensor.size < SATURATED && !overlapsItself(mask.tensor) ? asItWas(mask) : undefined;
  if (!then) return undefined;
  const [counts, flags] = [counters(then), readAll(then)];
  let [position, found] = [0, 0];
  forEachAddress(then, (address) => {
    if (Number(flags[position++]) !== 0) counts[address] = ++found;
  });
  return counts;
}

/** Marks up the subjects that a step picked cells from, by a view or a gather, or wrote into. */
export function attachUsage(step: Step, subjects: readonly Subject[]): void {
  // Uses are counted by address, which cannot tell apart the cells of a view that overlaps itself.
  const inputs = subjects.filter(({ madeBy, snapshot }) => madeBy !== step && !overlapsItself(snapshot.tensor));
  const result = step.results.length === 1 ? step.results[0].tensor : undefined;
  if (result) attach(inputs, result, 'reads', () => countUses(result));
  const gathers = step.operations.filter(({ primitive }) => primitive === 'gather');
  const [link] = (gathers.length === 1 && gathers[0].result.size <= MOST_FOLLOWED && linksOf(gathers[0])) || [];
  if (link) attach(inputs, link.input, 'reads', () => tally(counters(link.input), link.from));
  // A statement may write twice, as a swap does, and each `after` shows its own write.
  const writers = new Set([...subjects.flatMap(({ badge, madeBy }) => (badge === 'after' && madeBy) || []), step]);
  for (const writer of writers) {
    for (const change of writer.changes) {
      const written = subjects.filter(({ badge, madeBy, snapshot }) =>
        badge === 'before' ? snapshot.version === change.before : madeBy === writer,
      );
      attach(written, change.target, 'writes', () => countWrites(change));
    }
  }
  // A scatter that is not in place writes into a copy, which is its result.
  for (const { tensor: target, version } of step.changes.length === 0 ? step.results : []) {
    const scatters = step.operations.filter(
      (each) => each.primitive === 'scatter' && each.result.storage === target.storage,
    );
    if (scatters.length === 1 && scatters[0].version === version)
      attach(subjects, target, 'writes', () =>
        countWrites({ target, before: version - 1, after: version, aliases: [] }),
      );
  }
  for (const subject of subjects) {
    const counts = subject.part && countUses(subject.part.tensor);
    if (counts) subject.usage = { kind: 'part', counts };
  }
  for (const note of step.notes) {
    if (note.kind === 'coordinates') attach(inputs, note.mask, 'rows', () => numberTrueCells(note.seen(note.mask)));
  }
}
