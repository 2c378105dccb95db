// Hints as plain text, for the command line and for `run`.
import type { Hint } from '../hints/hint';
import type { Phrase } from '../pictures/phrase';
import { type EndedRun, hintsOf, proposedRewrites, tryRewrite } from './hint-fixes';

export interface HintReport {
  readonly name: string;
  readonly line: number;
  readonly message: string;
  readonly advice: string;
  readonly causes: readonly { readonly line: number; readonly words: string }[];
  /** Runs the program again, unheard, for each change that the hint proposes. */
  findFix(): { readonly line: number; readonly code: string } | 'tooSlow' | undefined;
}

const withBackticks = (words: Phrase): string =>
  words.map((part) => (typeof part === 'string' ? part : `\`${part.code}\``)).join('');

/** The runs that proved too slow to rehearse, whose other hints need not find that out again. */
const slowRuns = new WeakSet<EndedRun>();

function reportOn(hint: Hint, run: EndedRun): HintReport {
  // The run's values may be gone by the time that a fix is wanted.
  const rewrites = proposedRewrites(hint, run);
  return {
    name: hint.name,
    line: hint.span.line,
    message: withBackticks(hint.message),
    advice: withBackticks(hint.advice),
    causes: (hint.causes ?? []).map(({ span, words }) => ({ line: span.line, words: withBackticks(words) })),
    findFix() {
      for (const rewrite of rewrites) {
        const outcome = slowRuns.has(run) ? 'tooSlow' : tryRewrite(rewrite, hint, run);
        if (outcome === 'tooSlow') {
          slowRuns.add(run);
          return outcome;
        }
        const { source, start } = rewrite.edits[0].span;
        if (outcome === 'mends') return { line: source.text.slice(0, start).split('\n').length, code: rewrite.code };
      }
      return undefined;
    },
  };
}

export function reportHints(run: EndedRun): HintReport[] {
  return hintsOf(run).map((hint) => reportOn(hint, run));
}
