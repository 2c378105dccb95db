// The hints of a run that has ended, and their fixes. A rewrite is offered only if it runs and the hint is then gone.
import { findHints } from '../hints/find';
import type { Hint } from '../hints/hint';
import { type Edit, movedOffset, type Rewrite } from '../python/syntax/edit';
import type { Span } from '../python/syntax/source';
import { rehearse } from './fixes';
import type { Failure, Program, Setting } from './program';
import type { RanCell } from './trials/offers';

export interface EndedRun {
  readonly program: Program;
  readonly setting: Setting;
  readonly reached: readonly RanCell[];
}

export function hintsOf({ program, reached }: Omit<EndedRun, 'setting'>, onDefect?: (thrown: unknown) => void): Hint[] {
  const { recorder } = program;
  const blocks = reached.map(({ block }) => block);
  const fault = reached.at(-1)?.failure?.detail;
  return recorder ? program.inspect(() => findHints({ recorder, blocks, fault }, onDefect)) : [];
}

/** Where a stretch of the program lies after the edits, taking in all of any edit that it begins in. */
function moved({ source, start, end }: Span, edits: readonly Edit[]): { start: number; end: number } {
  const earlier = edits.filter(({ span }) => span.end < start);
  const over = edits.filter(({ span }) => span.source === source && span.end >= start).map(({ span }) => span.start);
  return { start: movedOffset(source, earlier, Math.min(start, ...over)), end: movedOffset(source, edits, end) };
}

/** An error further on that the hint has nothing to do with may stay. */
function endsNoWorse(now: Failure | undefined, before: Failure | undefined, { step }: Hint): boolean {
  if (!now || now.exitStatus === 0) return true;
  return !step.failed && now.type === before?.type && now.message === before.message;
}

export type Outcome = 'mends' | 'fails' | 'tooSlow';

/** Runs the program with the change made, and looks for the hint again. */
export function tryRewrite(
  rewrite: Rewrite,
  hint: Hint,
  { reached: cells, setting }: EndedRun,
  seconds?: number,
): Outcome {
  const sources = cells.map(({ source }) => source);
  const rehearsal = rehearse(setting, sources, rewrite, seconds);
  if (rehearsal.failure?.type === 'TimeoutError') return 'tooSlow';
  if (!endsNoWorse(rehearsal.failure, cells.at(-1)?.failure, hint)) return 'fails';
  const { start, end } = moved(hint.span, rewrite.edits);
  const isStillThere = ({ name, span }: Hint): boolean =>
    name === hint.name && span.source.name === hint.span.source.name && span.start <= end && span.end >= start;
  return hintsOf(rehearsal).some(isStillThere) ? 'fails' : 'mends';
}

/** None, if working them out throws: the values that they need may have been dropped. */
export function proposedRewrites(hint: Hint, { program }: EndedRun): readonly Rewrite[] {
  try {
    return program.inspect(() => hint.rewrites?.() ?? []);
  } catch {
    return [];
  }
}
