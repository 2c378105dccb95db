import { ChevronLeft, ChevronRight, LayoutGrid } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Entry, fragmentOf } from '../../learning/entry';
import { LIBRARIES } from '../../learning/libraries';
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

export interface PuzzlePlaceProps {
  readonly entry: Entry | undefined;
  readonly library: string | undefined;
  /** Whether the definition shows above it. */
  readonly isPreview: boolean;
}

/** The heading of a card. One of our own puzzles has its place among the others, and ways to them. */
export function PuzzlePlace({ entry, library, isPreview }: PuzzlePlaceProps): ReactNode {
  const marks = standings.useMarks();
  const place = entry ? PUZZLES.indexOf(entry) : -1;
  const nameless = isPreview ? 'What the learner sees' : 'Puzzle';
  return (
    <div className="puzzle-place">
      <b>{entry ? `Puzzle ${place + 1} of ${PUZZLES.length}` : nameless}</b>
      {entry && <span className="badge">{entry.facts.get('level')}</span>}
      {library && <span className="badge">{LIBRARIES.get(library) ?? library}</span>}
      {entry && isSolved(marks.get(entry.id)) && <span className="badge view">solved</span>}
      {entry && (
        <span className="puzzle-ways">
          <Neighbour entry={PUZZLES[place - 1]} side="Previous" />
          {!isEmbedded() && <IconButton label="All puzzles" icon={LayoutGrid} onClick={() => openLearn('puzzles')} />}
          <Neighbour entry={PUZZLES[place + 1]} side="Next" />
        </span>
      )}
    </div>
  );
}
