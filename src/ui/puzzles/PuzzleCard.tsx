// What stands for a puzzle's definition: the example, and the help that the learner may ask for.
import './puzzles.css';
import { Code, Plus } from 'lucide-react';
import { type ReactNode, useEffect, useMemo } from 'react';
import { puzzleDefinedBy } from '../../learning/puzzle-work';
import { type Cell, type Notebook, positionOf } from '../../notebook/document';
import { Explanation } from '../scene/Explanation';
import { addBeside, requestFocus } from '../state/editing';
import { useInspection } from '../state/inspecting';
import { useOrigin } from '../state/origin';
import { type CellResult, useStore } from '../state/store';
import { definesPuzzle, useVerdicts } from './cells';
import { Help } from './Help';
import { Illustrated } from './Illustrated';
import { PuzzlePlace } from './PuzzlePlace';
import { noteSolutionSeen } from './progress';
import { Verdict } from './Verdict';

export interface PuzzleCardProps {
  readonly cell: Cell;
  readonly isFolded: boolean;
  onFold(isFolded: boolean): void;
}

function answerCellOf(notebook: Notebook, id: string): Cell | undefined {
  const next = notebook.cells.slice(positionOf(notebook, id) + 1).find(({ kind }) => kind === 'code');
  return next && !definesPuzzle(next) ? next : undefined;
}

function absence({ problem, output, isStale }: CellResult = {}, isFolded: boolean): string | undefined {
  const error = problem?.error ?? (isStale ? undefined : output?.error);
  if (!error) return isStale ? 'This puzzle waits for the cells above it to run.' : undefined;
  return isFolded
    ? `This puzzle cannot be set. ${error.type}: ${error.message}`
    : 'The puzzle shows here once it runs.';
}

export function PuzzleCard({ cell: { id, text }, isFolded, onFold }: PuzzleCardProps): ReactNode {
  const room = useStore((state) => state.room);
  const answerId = useStore(({ notebook }) => answerCellOf(notebook, id)?.id);
  const whyAbsent = useStore(({ results }) => absence(results.get(id), isFolded));
  const { answer: puzzle, problem } = useInspection('puzzle', id, { room });
  const holdsOrigin = useOrigin(({ origin }) => origin?.cellId === id);
  const entry = useMemo(() => puzzleDefinedBy(text), [text]);

  useEffect(() => {
    if (!answerId) return;
    useVerdicts.setState({ [answerId]: <Verdict definitionId={id} answerId={answerId} entry={entry} /> });
    return () => useVerdicts.setState({ [answerId]: undefined });
  }, [id, answerId, entry]);
  // The call was of some other function by that name.
  useEffect(() => {
    if (puzzle === null) onFold(false);
  }, [puzzle, onFold]);
  // The arrow keys come here from the answer, and must not open the definition.
  useEffect(
    () =>
      useStore.subscribe(({ focusRequest: request }, before) => {
        if (isFolded && request !== before.focusRequest && request?.cellId === id && request.mode === 'edit')
          requestFocus(id, 'command');
      }),
    [id, isFolded],
  );
  if (puzzle === null) return null;

  const owner = `puzzle of ${id}`;
  const reveal = (): void => entry && noteSolutionSeen(entry);
  const toggleDefinition = (): void => {
    if (isFolded) reveal();
    onFold(!isFolded);
  };
  return (
    <section className="code-cell puzzle" aria-label="Puzzle">
      <div className="output">
        {puzzle ? (
          <Illustrated owner={owner} illustration={puzzle.example} room={room} />
        ) : (
          <p className="muted" role="status">
            {problem ?? whyAbsent ?? 'Loading the puzzle…'}
          </p>
        )}
      </div>
      <div className="puzzle-side">
        <PuzzlePlace entry={entry} library={puzzle?.library} isPreview={!isFolded} />
        {puzzle?.needsView && (
          <p>
            The answer must be a <span className="badge view">view</span>, which copies nothing.
          </p>
        )}
        <Help puzzle={puzzle} onReveal={reveal}>
          <button
            type="button"
            className="button quiet"
            title="The code that sets this puzzle, with its solution"
            aria-expanded={!isFolded}
            onClick={toggleDefinition}
          >
            <Code aria-hidden="true" /> Definition
          </button>
        </Help>
        {!answerId && (
          <button type="button" className="button" onClick={() => addBeside(id, 'below')}>
            <Plus aria-hidden="true" /> Add a cell for the answer
          </button>
        )}
        {isFolded && holdsOrigin && <p role="status">That value starts here, in the inputs that the puzzle gives.</p>}
        <Explanation owner={owner} />
      </div>
    </section>
  );
}
