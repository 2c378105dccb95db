// Follows one link, in either direction, from a set of addresses to the addresses that it joins them to.
import { addressOf, allAxes, type Cell, denseLayout, type Layout, sizeOf } from '../../engine/layout/layout';
import { locator } from '../../engine/layout/locate';
import { permuteAxes, reverseAxis, selectAxis } from '../../engine/layout/movement';
import { forEachRow } from '../../engine/layout/rows';
import type { Guard, Link, Side } from '../../engine/operation';
import { AddressSet } from './address-set';
import { type PerLayout, Plan } from './plan';
import { sweep } from './sweep';

/** About how many cells a sweep covers in the time that it takes to visit one pair by itself. */
const PAIR_COST = 64;

const isPlain = ({ lookups }: Side): boolean => !lookups?.length;

/** The axes along which a layout moves. */
const movingAxes = ({ shape, strides }: Layout): number[] =>
  allAxes(shape.length).filter((axis) => shape[axis] > 1 && strides[axis] !== 0);

/** About how many cells of a link a search from the marked addresses finds. Look-ups cannot be searched. */
function cellsMarked(near: Side, marked: AddressSet): number {
  if (!isPlain(near)) return Number.POSITIVE_INFINITY;
  const { shape, strides } = near.layout;
  return marked.size * sizeOf(shape.filter((_, axis) => strides[axis] === 0));
}

/** Visits each pair that the link joins and whose `near` end is marked, or every pair if nothing is given as marked. */
export function forEachPair(
  near: Side,
  far: Side,
  guard: Guard | undefined,
  marked: AddressSet | undefined,
  visit: (farAddress: number, nearAddress: number) => void,
): void {
  const size = sizeOf(near.layout.shape);
  if (size === 0) return;
  const plan = new Plan(near, far, guard);
  const { layouts } = plan;
  const addresses = layouts.map(() => 0);
  const consider = (): void => {
    const address = plan.near.at(addresses);
    if ((!marked || marked.has(address)) && plan.accepts(addresses)) visit(plan.far.at(addresses), address);
  };
  const considerCell = (cell: Cell): void => {
    for (let slot = 0; slot < layouts.length; slot++) addresses[slot] = addressOf(layouts[slot], cell);
    consider();
  };
  const considerRow = (starts: PerLayout, steps: PerLayout, count: number): void => {
    for (let index = 0; index < count; index++) {
      for (let slot = 0; slot < layouts.length; slot++) addresses[slot] = starts[slot] + index * steps[slot];
      consider();
    }
  };
  if (marked && cellsMarked(near, marked) < size) marked.forEach(locator(near.layout, considerCell));
  else forEachRow(layouts, considerRow);
}

/** A sweep also has to set up and count a flag for every address of both storages. */
function followPairs(near: Side, far: Side, guard: Guard | undefined, marked: AddressSet, reached: AddressSet): void {
  const size = sizeOf(near.layout.shape);
  const sweepCost = size + (marked.capacity + reached.capacity) / 4;
  if (Math.min(size, cellsMarked(near, marked)) * PAIR_COST > sweepCost) {
    sweep(new Plan(near, far, guard), marked, reached);
  } else {
    forEachPair(near, far, guard, marked, (address) => reached.add(address));
  }
}

function followPlain(near: Layout, far: Layout, marked: AddressSet, reached: AddressSet): void {
  const [nearAxes, farAxes] = [movingAxes(near), movingAxes(far)];
  const shared = nearAxes.filter((axis) => farAxes.includes(axis));
  const along = (axes: number[], from: Layout, to: Layout, start: AddressSet, end: AddressSet): void =>
    followPairs({ layout: permuteAxes(from, axes) }, { layout: permuteAxes(to, axes) }, undefined, start, end);
  if (shared.length === nearAxes.length || shared.length === farAxes.length) {
    along(nearAxes.length > farAxes.length ? nearAxes : farAxes, near, far, marked, reached);
    return;
  }
  // It fans both in and out, as a matrix product does. Going through the shared axes avoids visiting every pair.
  const dense = denseLayout(shared.map((axis) => near.shape[axis]));
  const strides = near.shape.map((_, axis) => dense.strides[shared.indexOf(axis)] ?? 0);
  const keys = { shape: near.shape, strides, offset: 0 };
  const middle = new AddressSet(sizeOf(dense.shape));
  along(nearAxes, near, keys, marked, middle);
  along(farAxes, keys, far, middle, reached);
}

/** In each lane along the axis, reaches everything from the first mark on. */
function followRunning(near: Layout, far: Layout, axis: number, marked: AddressSet, reached: AddressSet): void {
  const [length, nearStep, farStep] = [near.shape[axis], near.strides[axis], far.strides[axis]];
  const lanes = [selectAxis(near, axis, 0), selectAxis(far, axis, 0)];
  const input = marked.flags;
  reached.setFlags((output) => {
    forEachRow(lanes, ([nearStart, farStart], [nextNear, nextFar], count) => {
      for (let lane = 0; lane < count; lane++) {
        const [from, to] = [nearStart + lane * nextNear, farStart + lane * nextFar];
        let index = 0;
        while (index < length && !input[from + index * nearStep]) index++;
        for (; index < length; index++) output[to + index * farStep] = 1;
      }
    });
  });
}

/** Adds to `reached` what the link joins to `marked`. Each set counts in the item size of its own side. */
export function follow(link: Link, direction: 'forward' | 'backward', marked: AddressSet, reached: AddressSet): void {
  const { from, to, guard, runningAxis: axis } = link;
  const [near, far] = direction === 'forward' ? [from, to] : [to, from];
  if (marked.isEmpty || sizeOf(near.layout.shape) === 0) return;
  if (axis !== undefined) {
    // Going back, a cell reaches the earlier ones instead of the later.
    const oriented = ({ layout }: Side): Layout => (direction === 'forward' ? layout : reverseAxis(layout, axis));
    followRunning(oriented(near), oriented(far), axis, marked, reached);
  } else if (isPlain(near) && isPlain(far) && !guard) {
    followPlain(near.layout, far.layout, marked, reached);
  } else {
    followPairs(near, far, guard, marked, reached);
  }
}
