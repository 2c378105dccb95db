import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Entry, fragmentOf } from '../../learning/entry';
import { spansOf } from '../cells/Sketch';
import { closeOnPlainClick } from './window';

export interface EntryCardProps {
  readonly entry: Entry;
  /** Its place, in a list that has an order. */
  readonly number?: number;
  readonly isDone?: boolean;
  /** A few words under the summary, such as the tags or how far the reader has come. */
  readonly labels?: readonly string[];
  readonly picture?: ReactNode;
}

/** An item of a list with the class `entry-cards`. */
export function EntryCard({ entry, number, isDone = false, labels = [], picture }: EntryCardProps): ReactNode {
  return (
    <li>
      <a className="entry-card" href={fragmentOf(entry)} data-done={isDone || undefined} onClick={closeOnPlainClick}>
        {picture}
        {(isDone || number !== undefined) && (
          <span className="entry-number">{isDone ? <Check role="img" aria-label="Done:" /> : number}</span>
        )}
        <span className="entry-text">
          <b>{spansOf(entry.title)}</b> <span className="muted">{spansOf(entry.summary)}</span>
          {labels.length > 0 && (
            <span className="entry-labels">
              {labels.map((label) => (
                <span key={label} className="badge">
                  {label}
                </span>
              ))}
            </span>
          )}
        </span>
      </a>
    </li>
  );
}
