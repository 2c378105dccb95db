import type { ReactNode } from 'react';
import type { Phrase } from '../../pictures/phrase';
import { axisColour } from '../theme/tokens';

/** Code up to this long stays on one line. It fits the narrowest column of words. */
const LONGEST_UNBROKEN = 28;

export function Words({ phrase }: { readonly phrase: Phrase }): ReactNode {
  return phrase.map((part, position) => {
    if (typeof part === 'string') return part;
    return (
      <code
        key={position}
        className={part.code.length > LONGEST_UNBROKEN ? undefined : 'unbroken'}
        style={part.colour === undefined ? undefined : { color: axisColour(part.colour), fontWeight: 600 }}
      >
        {part.code}
      </code>
    );
  });
}
