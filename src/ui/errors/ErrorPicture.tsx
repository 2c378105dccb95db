// What stands under a library's message: a picture of the error, where it began, and its fixes.
import { type ReactNode, useState } from 'react';
import { cellWithId } from '../../notebook/document';
import type { Lead } from '../../pictures/diagnosis';
import { plainText } from '../../pictures/phrase';
import type { Answer } from '../../runtime/notebook/client';
import { FixButton } from '../cells/FixButton';
import { Words } from '../chrome/Words';
import { Figure } from '../pictures/Figure';
import { definesPuzzle } from '../puzzles/cells';
import { useInspection } from '../state/inspecting';
import { useIsSettled } from '../state/settled';
import { useStore } from '../state/store';
import { visit } from '../state/visiting';
import { Drawing } from './Diagrams';
import './errors.css';

function LeadLine({ lead: { words, visit: target } }: { readonly lead: Lead }): ReactNode {
  return (
    <li>
      <Words phrase={words} /> on{' '}
      <button type="button" className="step-link" onClick={() => visit(target)}>
        {target.where}
      </button>
      .
    </li>
  );
}

/** A puzzle's definition is folded away, and its inputs are not the learner's to change. */
function endsInPuzzle({ visit: { code } }: Lead, failingId: string): boolean {
  const cell = cellWithId(useStore.getState().notebook, code.cellId);
  return cell !== undefined && cell.id !== failingId && definesPuzzle(cell);
}

/** The fixes that were last found stay while the next are rehearsed, unless the error has become another. */
function useFixes(props: ErrorPictureProps, topic: string | undefined): Answer<'error'> | undefined {
  const { cellId, inspection, isStale } = props;
  const isDue = useIsSettled(topic !== undefined && !isStale);
  const { answer } = useInspection(inspection, cellId, isDue ? { wantsFixes: true, room: 0 } : null);
  const [kept, setKept] = useState({ answer, topic });
  if (answer !== kept.answer && answer?.remedies) setKept({ answer, topic });
  return kept.topic === topic ? kept.answer : undefined;
}

export interface ErrorPictureProps {
  readonly cellId: string;
  /** Whether the code failed as it ran, or does not parse. */
  readonly inspection: 'error' | 'syntax';
  /** Whether the code has moved on since it failed, and does not parse. */
  readonly isStale?: boolean;
}

export function ErrorPicture(props: ErrorPictureProps): ReactNode {
  const { cellId, inspection, isStale } = props;
  const room = useStore((state) => state.room);
  const diagnosis = useInspection(inspection, cellId, { wantsFixes: false, room }).answer?.diagnosis;
  const { remedies = [], lead } = useFixes(props, diagnosis && plainText(diagnosis.words)) ?? {};
  if (!diagnosis) return null;
  const { title, words, diagrams, pictures } = diagnosis;
  const leads = [...diagnosis.leads, ...(lead ? [lead] : [])].filter((each) => !endsInPuzzle(each, cellId));
  return (
    <section className="diagnosis" aria-label="Why it failed" data-stale={isStale || undefined} inert={isStale}>
      <div className="diagrams">
        {diagrams.map((diagram) => (
          <Drawing key={diagram.kind} diagram={diagram} />
        ))}
        {pictures.map((picture) => (
          <Figure
            key={picture.key}
            owner={cellId}
            picture={{ ...picture, key: `offending ${picture.key}` }}
            room={room}
          />
        ))}
      </div>
      <div className="reading">
        <p>
          <b>{title}.</b> <Words phrase={words} />
        </p>
        {leads.length > 0 && (
          <ul>
            {leads.map((each) => (
              <LeadLine key={plainText(each.words)} lead={each} />
            ))}
          </ul>
        )}
        {remedies.map(({ fix, outcome }) => (
          <p key={fix.code} className="remedy">
            <FixButton fix={fix} /> <span>{outcome}</span>
          </p>
        ))}
      </div>
    </section>
  );
}
