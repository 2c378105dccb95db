import './difference.css';
import { Lightbulb } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Phrase, plainText } from '../../pictures/phrase';
import { Words } from '../chrome/Words';

export interface DifferenceReportProps {
  readonly verdict: Phrase;
  readonly facts?: readonly Phrase[];
  /** How one tensor can be made from the other. */
  readonly notes?: readonly Phrase[];
}

export function DifferenceReport({ verdict, facts, notes }: DifferenceReportProps): ReactNode {
  return (
    <div className="difference-report">
      <p className="verdict">
        <Words phrase={verdict} />
      </p>
      {facts?.map((fact) => (
        <p key={plainText(fact)}>
          <Words phrase={fact} />
        </p>
      ))}
      {notes?.map((note) => (
        <p key={plainText(note)} className="relation">
          <Lightbulb aria-hidden="true" />
          <span>
            <Words phrase={note} />
          </span>
        </p>
      ))}
    </div>
  );
}
