// The shortest text between Python's square brackets.
import { isWhole, type Pick } from './factors';

/** A longer run of positions is written as a range. */
const LONGEST_RUN = 6;

/** From the end, where that is shorter, or as short and nearer. */
function boundText(position: number, length: number): string {
  const [forwards, backwards] = [String(position), String(position - length)];
  const isBetter =
    backwards.length < forwards.length || (backwards.length === forwards.length && 2 * position > length);
  return isBetter ? backwards : forwards;
}

export function integerText({ intervals: [[position]], length }: Pick): string {
  return position === length - 1 && length > 2 ? '-1' : boundText(position, length);
}

export function boundsOf({ intervals }: Pick): readonly [start: number, end: number] {
  return [intervals[0][0], intervals[intervals.length - 1][1]];
}

function sliceText(pick: Pick): string {
  const { length, step = 1, isInteger } = pick;
  if (isInteger) return integerText(pick);
  const [start, end] = boundsOf(pick);
  const bounds = [start > 0 ? boundText(start, length) : '', end - 1 + step < length ? boundText(end, length) : ''];
  return [...bounds, ...(step > 1 ? [step] : [])].join(':');
}

/** Without brackets. `run` writes an interval that is too long to list. */
export function positionsText(
  { intervals }: Pick,
  run = (start: number, end: number): string => `*range(${start > 0 ? `${start}, ` : ''}${end})`,
): string {
  return intervals
    .flatMap<number | string>(([start, end]) =>
      end - start > LONGEST_RUN ? run(start, end) : Array.from({ length: end - start }, (_, offset) => start + offset),
    )
    .join(', ');
}

export const hasLongRun = ({ intervals }: Pick): boolean => intervals.some(([start, end]) => end - start > LONGEST_RUN);

/** Leaves out the whole axes at the end, or puts `...` for a run of them, whichever is shorter. */
function shortest(items: readonly string[]): string {
  const end = items.findLastIndex((item) => item !== ':') + 1;
  let best = items.slice(0, end).join(', ');
  for (let start = 0; start < end; start++) {
    const next = items.findIndex((item, place) => place >= start && item !== ':');
    const elided = items.toSpliced(start, next - start, '...').join(', ');
    if (next - start > 1 && elided.length < best.length) best = elided;
  }
  return best;
}

/** `written` has the text for some axes in place of their picks, or null where the item before covers that axis too. */
export function subscript(
  data: string,
  picks: readonly Pick[],
  written: ReadonlyMap<number, string | null> = new Map(),
): string {
  if (written.size === 0 && picks.every(isWhole)) return data;
  const items = picks.flatMap((pick, axis) => (written.has(axis) ? (written.get(axis) ?? []) : sliceText(pick)));
  return `${data}[${shortest(items)}]`;
}
