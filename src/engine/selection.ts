import type { Selection } from './backend';
import type { Layout } from './layout/layout';
import type { Lookup, Past } from './operation';

/** The address of a selected cell is its address in `base`, plus each look-up. The positions are not yet broadcast. */
export function splitSelection(indexed: Layout, { shape, picks }: Selection): { base: Layout; lookups: Lookup[] } {
  const strides = shape.map(() => 0);
  const lookups: Lookup[] = [];
  for (const [axis, pick] of picks.entries()) {
    if (typeof pick === 'number') strides[pick] += indexed.strides[axis];
    else lookups.push({ positions: pick, size: indexed.shape[axis], stride: indexed.strides[axis] });
  }
  return { base: { shape, strides, offset: indexed.offset }, lookups };
}

export function picksThen({ picks }: Selection, past: Past): Selection['picks'] {
  return picks.map((pick) => (typeof pick === 'number' ? pick : past(pick)));
}
