// The hints of a run, which are looked for once.
import type { Hint } from '../../../hints/hint';
import { textOf } from '../../../python/syntax/source';
import { hintsOf } from '../../hint-fixes';
import type { NotebookRun } from '../../notebook/notebook-run';

const found = new WeakMap<NotebookRun, ReadonlyMap<string, Hint>>();

export function hintsByKey(run: NotebookRun): ReadonlyMap<string, Hint> {
  const known = found.get(run);
  if (known) return known;
  const hints = new Map<string, Hint>();
  for (const hint of hintsOf(run)) {
    let key = [hint.name, hint.span.source.name, textOf(hint.span).replace(/\s/g, '')].join(' ');
    while (hints.has(key)) key += ' again';
    hints.set(key, hint);
  }
  found.set(run, hints);
  return hints;
}
