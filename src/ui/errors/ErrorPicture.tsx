// What stands under a library's message: a picture of the error, where it began, and its fixes.
import { type ReactNode, useState } from 'react';
import type { Lead } from '../../pictures/diagnosis';
import { plainText } from '../../pictures/phrase';
import type { Answer } from '../../runtime/notebook/client';
import { FixButton } from '../cells/FixButton';
import { Words } from '../chrome/Words';
import { Figure } from '../pictures/Figure';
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

/** The fixes that were last found stay while the next are rehearsed, unless the error has become another. */
function useFixes(cellId: string, topic: string | undefined, isStale: boolean): Answer<'error'> | undefined {
  const isDue = useIsSettled(topic !== undefined && !isStale);
  const { answer } = useInspection('error', cellId, isDue ? { wantsFixes: true, room: 0 } : null);
  const [kept, setKept] = useState({ answer, topic });
  if (answer !== kept.answer && answer?.remedies) setKept({ answer, topic });
  return kept.topic === topic ? kept.answer : undefined;
}

export interface ErrorPictureProps {
  readonly cellId: string;
  /** Whether the code has moved on, and does not parse. */
  readonly isStale: boolean;
}

export function ErrorPicture({ cellId, isStale }: ErrorPictureProps): ReactNode {
  const room = useStore((state) => state.room);
  const diagnosis = useInspection('error', cellId, { wantsFixes: false, room }).answer?.diagnosis;
  const { remedies = [], lead } = useFixes(cellId, diagnosis && plainText(diagnosis.words), isStale) ?? {};
  if (!diagnosis) return null;
  const { title, words, diagrams, pictures } = diagnosis;
  const leads = lead ? [...diagnosis.leads, lead] : diagnosis.leads;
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
