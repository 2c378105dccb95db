// The hints of a whole notebook, and later the fix of each.
import type { Hint } from '../../../hints/hint';
import { libraryIn } from '../../../hints/steps';
import type { Phrase } from '../../../pictures/phrase';
import type { Picture } from '../../../pictures/picture';
import { rootOf } from '../../../trace/record';
import { asFix } from '../../fixes';
import { proposedRewrites, tryRewrite } from '../../hint-fixes';
import type { Workbench } from '../../notebook/inspections';
import type { Fix, Place } from '../../notebook/messages';
import { hintsByKey } from './found';
import { picturesOf } from './pictures';

/** Further hints come without pictures. */
const MOST_ILLUSTRATED = 8;

interface HintView {
  /** The same from run to run, for as long as the underlined code is. */
  readonly key: string;
  readonly name: string;
  /** The cell that was running, which shows the card. The underline may be in a function of an earlier one. */
  readonly cellId: string;
  readonly place: Place;
  /** The text of the underlined cell. */
  readonly source: string;
  readonly message: Phrase;
  readonly advice: Phrase;
  readonly causes: readonly { readonly place: Place; readonly words: Phrase }[];
  readonly pictures: readonly Picture[];
  readonly mayHaveFix: boolean;
}

interface FixQuestion {
  readonly fixOf: string;
  /** Whether the user asked, so that a rehearsal may take as long as a run. */
  readonly isPatient?: boolean;
}

interface FixAnswer {
  readonly fix?: Fix;
  readonly isTooSlow?: boolean;
}

/** Asks for all the hints, or for the fix of one. `room` is the width in pixels that their pictures have. */
type Question = { readonly room: number; readonly dismissed: readonly string[] } | FixQuestion;

function runningCell({ step }: Hint): string {
  const outermost = rootOf(step);
  return ('span' in outermost ? outermost.span : step.node.span).source.name;
}

function illustrate({ run, newExhibit }: Workbench, key: string, hint: Hint, room: number): Picture[] {
  try {
    return run.program.inspect(() => {
      const illustrations = hint.illustrate();
      // The cell already draws the operands of a step that failed, and the error's picture their shapes.
      if (hint.step.failed && !illustrations.some(({ lit }) => lit)) return [];
      return picturesOf(illustrations, newExhibit(room, key), libraryIn(hint.step));
    });
  } catch {
    // Its values may have been dropped, and its words still hold.
    return [];
  }
}

async function viewsOf(
  workbench: Workbench,
  room: number,
  dismissed: readonly string[],
): Promise<HintView[] | undefined> {
  const { run, pause } = workbench;
  const views: HintView[] = [];
  let illustrated = 0;
  for (const [key, hint] of hintsByKey(run)) {
    const isDrawn = !dismissed.includes(key) && illustrated++ < MOST_ILLUSTRATED;
    if (isDrawn && !(await pause())) return undefined;
    const { name, span, message, advice, causes = [] } = hint;
    views.push({
      key,
      name,
      cellId: runningCell(hint),
      place: run.placeOf(span),
      source: span.source.text,
      message,
      advice,
      causes: causes.map(({ span: where, words }) => ({ place: run.placeOf(where), words })),
      pictures: isDrawn ? illustrate(workbench, key, hint, room) : [],
      mayHaveFix: hint.rewrites !== undefined,
    });
  }
  return views;
}

async function findFix({ run, pause }: Workbench, { fixOf, isPatient }: FixQuestion): Promise<FixAnswer> {
  const hint = hintsByKey(run).get(fixOf);
  if (!hint) return {};
  for (const rewrite of proposedRewrites(hint, run)) {
    if (!(await pause())) return {};
    const outcome = tryRewrite(rewrite, hint, run, isPatient ? run.request.timeoutSeconds : undefined);
    if (outcome === 'tooSlow') return { isTooSlow: true };
    if (outcome === 'mends') return { fix: asFix(rewrite) };
  }
  return {};
}

export async function inspect(
  workbench: Workbench,
  question: Question,
): Promise<FixAnswer & { readonly hints?: readonly HintView[] }> {
  if ('fixOf' in question) return findFix(workbench, question);
  return { hints: await viewsOf(workbench, question.room, question.dismissed) };
}
