import type { ReactNode } from 'react';
import { type Phrase, plainText } from '../../pictures/phrase';
import { Words } from '../chrome/Words';

export function Sentences({ phrases }: { readonly phrases: readonly Phrase[] }): ReactNode {
  return phrases.map((phrase) => (
    <p key={plainText(phrase)}>
      <Words phrase={phrase} />
    </p>
  ));
}
