import { ChevronLeft, ChevronRight, LayoutGrid } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Entry, fragmentOf } from '../../learning/entry';
import { PUZZLES } from '../../learning/puzzles';
import { IconButton } from '../chrome/IconButton';
import { openLearn } from '../learn/window';
import { isEmbedded } from '../state/address';
import { isSolved, standings } from './progress';

function Neighbour({ entry, side }: { readonly entry?: Entry; readonly side: 'Previous' | 'Next' }): ReactNode {
  if (!entry) return null;
  const [Icon, label] = [side === 'Next' ? ChevronRight : ChevronLeft, `${side} puzzle: ${entry.title}`];
  return (
    <a className="icon-button" href={fragmentOf(entry)} title={label} aria-label={label}>
      <Icon aria-hidden="true" />
    </a>
  );
}

/** The heading of a card. One of our own puzzles has its place among the others, and ways to them. */
export function PuzzlePlace({ entry, isPreview }: { readonly entry?: Entry; readonly isPreview: boolean }): ReactNode {
  const marks = standings.useMarks();
  if (!entry) return <b>{isPreview ? 'What the learner sees' : 'Puzzle'}</b>;
  const place = PUZZLES.indexOf(entry);
  return (
    <div className="puzzle-place">
      <b>
        Puzzle {place + 1} of {PUZZLES.length}
      </b>
      <span className="badge">{entry.facts.get('level')}</span>
      {isSolved(marks.get(entry.id)) && <span className="badge view">solved</span>}
      <span>
        <Neighbour entry={PUZZLES[place - 1]} side="Previous" />
        {!isEmbedded() && <IconButton label="All puzzles" icon={LayoutGrid} onClick={() => openLearn('puzzles')} />}
        <Neighbour entry={PUZZLES[place + 1]} side="Next" />
      </span>
    </div>
  );
}
