// The words along a heatmap's axes. Matplotlib takes them in calls of their own, before or after `imshow`.
import { note, type Tensor } from '../../engine';
import { toFloat } from '../../python/core/conversion';
import { isIterable, toArray } from '../../python/core/iteration';
import { perRun } from '../../python/core/machine';
import { Opaque } from '../../python/core/opaque';
import { str } from '../../python/core/repr';
import type { Value } from '../../python/core/value';

/** The letter that Matplotlib has for each axis of a matrix. */
export const AXIS_LETTERS = ['y', 'x'] as const;

interface Wording {
  name?: string;
  ticks?: readonly number[];
  labels?: readonly string[];
}

/** Undefined for what was not given, or came from a call that we skipped. */
function listed(value: Value | undefined): Value[] | undefined {
  const items = value !== undefined && isIterable(value) && !(value instanceof Opaque) ? toArray(value) : undefined;
  return items?.some((item) => item instanceof Opaque) ? undefined : items;
}

/** A bar chart's ticks may be words. */
const positionOf = (tick: Value): number => (typeof tick === 'string' ? Number.NaN : toFloat(tick));

/** A label for each position, where one without keeps its number. */
function labelsAlong({ ticks, labels }: Wording, length: number): string[] | undefined {
  if (!labels?.length) return undefined;
  // Matplotlib's own ticks start before the first cell, so programs put an empty label in front.
  if (!ticks) return [labels, labels.slice(1)].find((each) => each.length === length)?.slice();
  if (ticks.length !== labels.length || !ticks.every(Number.isInteger)) return undefined;
  return Array.from({ length }, (_, position) => labels[ticks.indexOf(position)] ?? String(position));
}

/** What one `Axes` has been told. */
export class Captions {
  private wording: Wording[] = [{}, {}];
  /** The picture's note shares these lists, which is how later calls reach it. */
  private picture?: { readonly tensor: Tensor; readonly names: string[]; readonly labels: (string[] | undefined)[] };

  show(tensor: Tensor): void {
    // A notebook starts a new figure in each cell, so a second picture is another subject.
    if (this.picture) this.wording = [{}, {}];
    this.picture = { tensor, names: [], labels: [] };
    this.apply();
    note({ kind: 'show', ...this.picture });
  }

  describe(axis: number, { name, ticks, labels }: Partial<Record<keyof Wording, Value>>): void {
    const wording = this.wording[axis];
    if (typeof name === 'string') wording.name = name;
    wording.ticks = listed(ticks)?.map(positionOf) ?? wording.ticks;
    wording.labels = listed(labels)?.map(str) ?? wording.labels;
    this.apply();
  }

  private apply(): void {
    if (!this.picture) return;
    const { tensor, names, labels } = this.picture;
    for (const [axis, wording] of this.wording.entries()) {
      names[axis] = wording.name ?? '';
      labels[axis] = labelsAlong(wording, tensor.shape[axis]);
    }
  }
}

const current = perRun(() => ({ captions: new Captions() }));

/** Those that the functions of `pyplot` act on. */
export const currentCaptions = (): Captions => current().captions;

export function startCaptions(): Captions {
  current().captions = new Captions();
  return currentCaptions();
}
