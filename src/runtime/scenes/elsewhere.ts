// Lit cells that lie at another position of a slider.
import { type Cell, denseLayout, type Layout, ravel, sizeOf, unravel } from '../../engine/layout/layout';
import { locator, overlapsItself } from '../../engine/layout/locate';
import { forEachRow } from '../../engine/layout/rows';
import type { Arrangement } from '../../pictures/arrangement';
import { runsText } from '../../pictures/matrix';
import { code, listOf, type Phrase, phrase, plainText } from '../../pictures/phrase';
import type { Elsewhere } from '../../pictures/scene';
import type { AddressSet } from '../../trace/lineage/address-set';
import { nameOf } from './sentences';
import type { Subject } from './subject';

const LARGEST_SCANNED = 2 ** 24;
const MOST_SENTENCES = 2;

/** The slices that hold any of the addresses, by their place in `slices`, which has length 1 except along sliders. */
function addSlices(found: Set<number>, layout: Layout, slices: Layout, addresses: AddressSet): void {
  const { shape } = slices;
  if (addresses.isSparse && !overlapsItself(layout)) {
    const sliceOf = (cell: Cell): Cell => cell.map((position, axis) => (shape[axis] > 1 ? position : 0));
    addresses.forEach(locator(layout, (cell) => void found.add(ravel(sliceOf(cell), shape))));
  } else if (sizeOf(layout.shape) <= LARGEST_SCANNED) {
    const { flags } = addresses;
    const strides = slices.strides.map((stride, axis) => (shape[axis] > 1 ? stride : 0));
    forEachRow([layout, { shape: layout.shape, strides, offset: 0 }], ([start, slice], [step, sliceStep], length) => {
      for (let index = 0; index < length; index++) {
        if (!flags[start + index * step]) continue;
        found.add(slice + index * sliceStep);
        if (sliceStep === 0) return;
      }
    });
  }
}

/** Undefined when the sliders show all that is lit. */
export function findElsewhere(
  drawn: Layout,
  { placements, positions }: Arrangement,
  lit: readonly AddressSet[],
): Elsewhere | undefined {
  // Along a broadcast axis every position is the same.
  const layout = { ...drawn, shape: drawn.shape.map((length, axis) => (drawn.strides[axis] === 0 ? 1 : length)) };
  const slices = denseLayout(layout.shape.map((length, axis) => (placements[axis] === 'slider' ? length : 1)));
  const { shape } = slices;
  if (sizeOf(shape) < 2) return undefined;
  const found = new Set<number>();
  for (const addresses of lit) addSlices(found, layout, slices, addresses);
  const isInSight = found.has(
    ravel(
      shape.map((length, axis) => (length > 1 ? positions[axis] : 0)),
      shape,
    ),
  );
  if (found.size === Number(isInSight)) return undefined;
  const cells = [...found].sort((one, other) => one - other).map((slice) => unravel(slice, shape));
  const along = (axis: number): number[] =>
    [...new Set(cells.map((cell) => cell[axis]))].sort((one, other) => one - other);
  return {
    positions: shape.map((length, axis) => (length > 1 ? along(axis) : [])),
    first: isInSight ? undefined : shape.map((length, axis) => (length > 1 ? cells[0][axis] : positions[axis])),
  };
}

function whereText({ axes }: Subject, { positions }: Elsewhere): Phrase {
  return listOf(
    positions.flatMap((lit, axis) => {
      const { name = `axis ${axis}`, colour } = axes?.[axis] ?? {};
      return lit.length > 0 ? [phrase`${code(name, colour)} is ${runsText(lit).replace(' and ', ' or ')}`] : [];
    }),
  );
}

/** Pictures that are lit in the same places share a sentence. */
export function elsewhereSentences(lit: readonly (readonly [Subject, Elsewhere])[]): Phrase[] {
  const groups = new Map<string, { names: Phrase[]; where: Phrase; isHidden: boolean }>();
  for (const [subject, elsewhere] of lit) {
    const [where, isHidden] = [whereText(subject, elsewhere), elsewhere.first !== undefined];
    const key = `${isHidden} ${plainText(where)}`;
    groups.set(key, { names: [...(groups.get(key)?.names ?? []), nameOf(subject, [])], where, isHidden });
  }
  return [...groups.values()]
    .sort((one, other) => Number(other.isHidden) - Number(one.isHidden))
    .slice(0, MOST_SENTENCES)
    .map(
      ({ names, where, isHidden }) =>
        phrase`The sliders hide ${isHidden ? 'the' : 'some'} lit cells of ${listOf(names)}, which lie where ${where}.`,
    );
}
