// Where the answer to a lineage question falls in one picture.
import { type Cell, denseLayout, type Layout, ravel, sizeOf, unravel } from '../../engine/layout/layout';
import { locator, overlapsItself } from '../../engine/layout/locate';
import { forEachRow } from '../../engine/layout/rows';
import { Grid } from '../../pictures/arrangement';
import type { Window } from '../../pictures/picture';
import { bucketAt } from '../../pictures/viewport';
import type { AddressSet } from '../../trace/lineage/address-set';
import { operationThatMade } from '../../trace/lineage/operations';
import { forEachShownCell } from './buckets';
import type { Subject } from './subject';

const LARGEST_SEARCHED = 2 ** 26;
const MOST_LISTED = 2 ** 14;

export interface Found {
  readonly count: number;
  /** In row-major order. Empty when there are too many to list. */
  readonly cells: readonly Cell[];
}

export function findCells(layout: Layout, addresses: AddressSet | undefined): Found {
  const cells: Cell[] = [];
  let count = 0;
  if (!addresses || sizeOf(layout.shape) > LARGEST_SEARCHED) return { count, cells };
  if (addresses.isSparse) {
    addresses.forEach(locator(layout, (cell) => void (count++ < MOST_LISTED && cells.push([...cell]))));
    cells.sort((one, other) => ravel(one, layout.shape) - ravel(other, layout.shape));
  } else {
    const { flags } = addresses;
    forEachRow([layout, denseLayout(layout.shape)], ([start, position], [step], length) => {
      for (let index = 0; index < length; index++) {
        if (flags[start + index * step] && count++ < MOST_LISTED) cells.push(unravel(position + index, layout.shape));
      }
    });
  }
  return { count, cells: count > MOST_LISTED ? [] : cells };
}

/** Sets `bit` in the buckets of the window that hold any of the addresses. */
export function markBuckets(
  marks: Uint8Array,
  bit: number,
  layout: Layout,
  window: Window,
  addresses: AddressSet,
): void {
  if (addresses.isSparse && !overlapsItself(layout)) {
    const grid = new Grid(layout.shape, window.arrangement);
    const mark = (cell: Cell): void => {
      const bucket = grid.shows(cell)
        ? bucketAt(window, grid.rows.indexOf(cell), grid.columns.indexOf(cell))
        : undefined;
      if (bucket !== undefined) marks[bucket] |= bit;
    };
    addresses.forEach(locator(layout, mark));
  } else {
    const { flags } = addresses;
    forEachShownCell(layout, window, (bucket, address) => {
      if (flags[address]) marks[bucket] |= bit;
    });
  }
}

/** When the first of these got its memory, and the last its values. Nothing outside that time can show in them. */
export function periodOf(subjects: readonly Subject[]): [since: number, until: number] {
  const starts = subjects.map(({ snapshot }) => snapshot.tensor.storage.creation?.time ?? 0);
  const ends = subjects.map(
    ({ snapshot: { tensor, version } }) => operationThatMade(tensor.storage, version)?.time ?? Number.POSITIVE_INFINITY,
  );
  return [Math.min(...starts), Math.max(...ends)];
}
