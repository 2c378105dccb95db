import { SquarePen } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import template from '../../../content/puzzle-template.py?raw';
import type { Entry } from '../../learning/entry';
import { PUZZLES } from '../../learning/puzzles';
import { newNotebook } from '../../notebook/document';
import { parsePercent } from '../../notebook/percent';
import { EntryCard } from '../learn/EntryCard';
import { closeLearn } from '../learn/window';
import { markAddress } from '../state/address';
import { requestFocus } from '../state/editing';
import { show } from '../state/opening';
import { answers, isSolved, standings } from './progress';

const groupOf = ({ facts }: Entry): string | undefined => facts.get('group');
const GROUPS = [...new Set(PUZZLES.map(groupOf))];

function writePuzzle(): void {
  const cells = parsePercent(template);
  // A definition that is asked for as it arrives is not folded.
  requestFocus(cells[cells.length - 2].id, 'edit');
  if (!show(newNotebook(cells))) return;
  markAddress(undefined);
  closeLearn();
}

function labelsOf({ facts }: Entry, standing: string | undefined, isBegun: boolean): string[] {
  const progress = standing === 'helped' ? 'solved with the solution' : !isSolved(standing) && isBegun && 'begun';
  return [facts.get('level'), facts.get('library'), progress].filter((label) => typeof label === 'string');
}

export function PuzzleList(): ReactNode {
  const [marks, begun] = [standings.useMarks(), answers.useMarks()];
  const solved = PUZZLES.filter(({ id }) => isSolved(marks.get(id))).length;
  return (
    <>
      <div className="learn-lead">
        <p>
          Make this picture from that one, in one expression. {solved} of {PUZZLES.length} solved.
        </p>
        <button type="button" className="button" onClick={writePuzzle}>
          <SquarePen aria-hidden="true" /> Write a puzzle
        </button>
      </div>
      {GROUPS.map((group) => (
        <Fragment key={group}>
          <h3>{group}</h3>
          <ol className="entry-cards">
            {PUZZLES.filter((entry) => groupOf(entry) === group).map((entry) => (
              <EntryCard
                key={entry.id}
                entry={entry}
                number={PUZZLES.indexOf(entry) + 1}
                isDone={isSolved(marks.get(entry.id))}
                labels={labelsOf(entry, marks.get(entry.id), begun.has(entry.id))}
              />
            ))}
          </ol>
        </Fragment>
      ))}
    </>
  );
}
