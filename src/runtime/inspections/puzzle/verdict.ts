// Whether the code cell below a puzzle answers it, on the example and then on every generated input.
import type { Puzzle } from '../../../libraries/stridescope/puzzle';
import { afterImports, isOneExpression } from '../../../libraries/stridescope/puzzle/expression';
import type { Trial } from '../../../libraries/stridescope/puzzle/trials';
import { code, listOf, type Phrase, phrase, withCode } from '../../../pictures/phrase';
import type { Block } from '../../../python/syntax/tree';
import { inSlices, type Search } from '../../in-slices';
import type { Workbench } from '../../notebook/inspections';
import type { Exhibit } from '../../scenes/exhibit';
import { comparedSubject } from '../difference';
import { type Illustration, illustrate, puzzleOf } from './givens';
import { type Fault, judge } from './judge';

export interface Verdict {
  /** The text that was judged. */
  readonly source: string;
  /** `close` is right for the example, and wrong for other inputs. */
  readonly outcome: 'unanswered' | 'wrong' | 'close' | 'solved';
  readonly verdict: Phrase;
  readonly facts?: readonly Phrase[];
  readonly notes?: readonly Phrase[];
  readonly illustration?: Illustration;
}

type Finding = Omit<Verdict, 'source'>;

const cellsIn = ({ tensors }: Trial): number => [...tensors.values()].reduce((sum, { tensor }) => sum + tensor.size, 0);

function invitation({ trials: [{ inputs }] }: Puzzle): Finding {
  const names = listOf(Array.from(inputs.keys(), (name) => [code(name)]));
  return { outcome: 'unanswered', verdict: phrase`Type one expression that makes ${code('target')} from ${names}.` };
}

function explain(fault: Fault, trial: Trial, isExample: boolean, exhibit: Exhibit): Finding {
  const { verdict, facts = [], notes = [], mine, differing } = fault;
  // The card has the example, and the cell's own pictures have the result. Only cells that differ are news.
  const isCompared = mine && (differing || !isExample);
  const sides = isCompared
    ? [
        { name: 'yours', tensor: mine },
        { name: 'target', tensor: trial.target.tensor },
      ]
    : [];
  const results = sides.map((side) => comparedSubject(side, differing, exhibit));
  const shown = isExample ? { ...trial, inputs: new Map(), tensors: new Map() } : trial;
  const [first, ...rest] = [...(isExample ? [] : ['It matches the example, but not these inputs.']), verdict, ...facts];
  return {
    outcome: isExample ? 'wrong' : 'close',
    verdict: withCode(first),
    facts: rest.map(withCode),
    notes: notes.map(withCode),
    illustration: isExample && !isCompared ? undefined : illustrate(shown, results, exhibit),
  };
}

function* tryAnswer(answer: Block, puzzle: Puzzle, newExhibit: () => Exhibit): Search<Finding> {
  const [example, ...others] = puzzle.trials;
  // Of several inputs that show a mistake, the smallest shows it best.
  for (const trial of [example, ...others.sort((one, other) => cellsIn(one) - cellsIn(other))]) {
    const fault = judge(answer, puzzle, trial);
    if (fault) return explain(fault, trial, trial === example, newExhibit());
    yield;
  }
  const held = `It holds for the example and for ${others.length} generated inputs.`;
  return { outcome: 'solved', verdict: ['Solved!'], facts: [[held]] };
}

async function check(
  workbench: Workbench,
  puzzle: Puzzle,
  answerId: string,
  room: number,
): Promise<Finding | undefined> {
  const { run, newExhibit, pause } = workbench;
  const answer = run.reached.find(({ source }) => source.name === answerId);
  if (!answer || answer.failure) return { outcome: 'unanswered', verdict: ['It will be checked once it runs.'] };
  if (afterImports(answer.block).length === 0) return invitation(puzzle);
  if (!isOneExpression(answer.block))
    return { outcome: 'wrong', verdict: ['An answer is one expression, with no assignment and no other statement.'] };
  return inSlices(
    run.program,
    tryAnswer(answer.block, puzzle, () => newExhibit(room)),
    pause,
  );
}

/** The question is put to the cell that defines the puzzle, which runs even while the answer does not parse. */
export async function inspect(workbench: Workbench, { room }: { readonly room: number }): Promise<Verdict | undefined> {
  const { cells } = workbench.run.request;
  const answer = cells.at(cells.findIndex(({ id }) => id === workbench.cellId) + 1);
  const puzzle = puzzleOf(workbench);
  const finding = answer && puzzle && (await check(workbench, puzzle, answer.id, room));
  return answer && finding && { ...finding, source: answer.text };
}
