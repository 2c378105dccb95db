// A hint's card lies below the cell's pictures, perhaps out of sight. Its flag stands under the code, and leads there.
// It says the hint's sentence only while the card's own cannot be seen.
import './hints.css';
import { Lightbulb } from 'lucide-react';
import type { ReactNode } from 'react';
import { Words } from '../chrome/Words';
import { cardIdOf, type ShownHint, useHints } from './state';

function reveal(hint: ShownHint): void {
  const card = document.getElementById(cardIdOf(hint));
  // With its pictures a card may be taller than the screen, and the words and the fix come first.
  card?.querySelector('.hint-words')?.scrollIntoView({ block: 'center' });
  card?.focus({ preventScroll: true });
}

function Flag({ hint }: { readonly hint: ShownHint }): ReactNode {
  const isInView = useHints(({ inView }) => inView.includes(hint.key));
  return (
    <button
      type="button"
      className="hint-flag"
      title="Show this hint"
      data-stale={hint.isOld}
      onClick={() => reveal(hint)}
    >
      <Lightbulb aria-hidden="true" />
      <span>{isInView ? `Hint: ${hint.name}` : <Words phrase={hint.message} />}</span>
    </button>
  );
}

export function HintFlags({ hints }: { readonly hints: readonly ShownHint[] }): ReactNode {
  const dismissed = useHints((state) => state.dismissed);
  return hints.map((hint) => !dismissed.includes(hint.key) && <Flag key={hint.key} hint={hint} />);
}
