// Whether the code cell below a puzzle answers it, on the example and then on every generated input.
import type { Puzzle } from '../../../libraries/stridescope/puzzle';
import { afterImports, isOneExpression } from '../../../libraries/stridescope/puzzle/expression';
import type { Trial } from '../../../libraries/stridescope/puzzle/trials';
import { code, listOf, type Phrase, phrase, withCode } from '../../../pictures/phrase';
import type { Block } from '../../../python/syntax/tree';
import { inSlices, type Search } from '../../in-slices';
import type { Workbench } from '../../notebook/inspections';
import type { Exhibit } from '../../scenes/exhibit';
import { nodesIn } from '../../trials/outline';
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
  const target = code('target');
  return {
    outcome: 'unanswered',
    verdict: phrase`Type one expression that makes ${target} from ${names}.`,
    facts: [phrase`Point at a cell of ${target} to see where it comes from.`],
  };
}

/** `target = x[::-1]` is how many people write an answer, and means the same. */
function withoutAssignment(block: Block): Block {
  const last = block.at(-1);
  if (last?.kind !== 'assign' || last.targets.some(({ kind }) => kind !== 'name')) return block;
  return block.with(-1, { kind: 'expression', span: last.span, value: last.value });
}

/** An answer that fits only the example has often spelt out the value of one of its inputs. */
function unusedInputs(answer: Block, { inputs }: Trial): string[] {
  const used = new Set(nodesIn(answer).flatMap((node) => (node.kind === 'name' ? node.name : [])));
  const unused = [...inputs.keys()].filter((name) => !used.has(name));
  return unused.map((name) => `It does not use \`${name}\`, which is not always as in the example.`);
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
    if (fault) {
      const notes = [...(trial === example ? [] : unusedInputs(answer, trial)), ...(fault.notes ?? [])];
      return explain({ ...fault, notes }, trial, trial === example, newExhibit());
    }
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
  const block = withoutAssignment(answer.block);
  if (!isOneExpression(block))
    return {
      outcome: 'wrong',
      verdict: ['An answer is one expression, and no other statement.'],
      facts: [['Try things out in a cell below this one.']],
    };
  return inSlices(
    run.program,
    tryAnswer(block, puzzle, () => newExhibit(room)),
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
