// The card that stands for a puzzle's definition: its example, and the words that the learner may ask for.
import { packageOf } from '../../../libraries/stridescope/puzzle/trials';
import { type Phrase, withCode } from '../../../pictures/phrase';
import type { Workbench } from '../../notebook/inspections';
import { newSubject } from '../../scenes/subject';
import { type Illustration, illustrate, puzzleOf } from './givens';

export interface PuzzleView {
  readonly example: Illustration;
  /** The package that the answer has to be in, such as `torch`. */
  readonly library: string;
  readonly needsView: boolean;
  readonly hint?: Phrase;
  readonly solution: string;
  readonly why?: Phrase;
}

/** Null if the cell ran to its end and set no puzzle. */
export function inspect(workbench: Workbench, { room }: { readonly room: number }): PuzzleView | null | undefined {
  const { run, cellId, newExhibit } = workbench;
  const puzzle = puzzleOf(workbench);
  if (!puzzle) return run.reached.some(({ source, failure }) => source.name === cellId && !failure) ? null : undefined;
  const { trials, needsView, hint, solution, why } = puzzle;
  const target = newSubject('target', trials[0].target, undefined, true);
  return {
    example: run.program.inspect(() => illustrate(trials[0], [target], newExhibit(room))),
    library: packageOf(trials[0].targetType),
    needsView,
    hint: hint ? withCode(hint) : undefined,
    solution,
    why: why ? withCode(why) : undefined,
  };
}
