// What a run pointed out in a cell: for each hint, its words, its cells, its causes and its fix.
import './hints.css';
import { Lightbulb, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { countText } from '../../pictures/text';
import type { Place } from '../../runtime/notebook/messages';
import { FixButton } from '../cells/FixButton';
import { Guard } from '../chrome/Guard';
import { IconButton } from '../chrome/IconButton';
import { Words } from '../chrome/Words';
import { Figure } from '../pictures/Figure';
import { Explanation } from '../scene/Explanation';
import { requestFocus } from '../state/editing';
import { useStore } from '../state/store';
import { CARD_MARGINS, findFix, findHints } from './finding';
import { cardIdOf, type ShownHint, useHints } from './state';

function PlaceLink({ place, from }: { readonly place: Place; readonly from: string }): ReactNode {
  const { cellId, cellNumber, line, start } = place;
  return (
    <button type="button" className="hint-place" onClick={() => requestFocus(cellId, 'edit', start)}>
      Line {line}
      {cellId !== from && ` of cell ${cellNumber}`}
    </button>
  );
}

function dismiss({ key, cellId }: ShownHint): void {
  useHints.setState(({ dismissed }) => ({ dismissed: [...dismissed, key] }));
  // The button that has the keyboard is about to go.
  requestFocus(cellId, 'command');
}

function restore(hints: readonly ShownHint[]): void {
  useHints.setState(({ dismissed }) => ({
    dismissed: dismissed.filter((key) => !hints.some((hint) => hint.key === key)),
  }));
  requestFocus(hints[0].cellId, 'command');
  void findHints(0);
}

function HintMessage({ hint: { key, message } }: { readonly hint: ShownHint }): ReactNode {
  const sentence = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    const tell = (isInView: boolean): void =>
      useHints.setState(({ inView }) => ({
        inView: isInView ? [...inView, key] : inView.filter((other) => other !== key),
      }));
    const observer = new IntersectionObserver((entries) => tell(entries[entries.length - 1].isIntersecting), {
      rootMargin: '-60px 0px',
    });
    if (sentence.current) observer.observe(sentence.current);
    return () => {
      observer.disconnect();
      tell(false);
    };
  }, [key]);
  return (
    <p ref={sentence} className="hint-message">
      <Words phrase={message} />
    </p>
  );
}

function HintFix({ hint }: { readonly hint: ShownHint }): ReactNode {
  const { fix, mayHaveFix, isFixSettled, isOld, lack } = hint;
  if (fix) return <FixButton fix={fix} />;
  if (!isFixSettled) return mayHaveFix && !isOld && <span className="muted">Trying a fix…</span>;
  if (lack === 'none') return <span className="muted">No fix that was tried worked.</span>;
  return (
    lack === 'slow' && (
      <>
        <button type="button" className="button" onClick={() => findFix(hint, true)}>
          Look for a fix
        </button>
        <span className="muted">That runs the notebook again, which is slow.</span>
      </>
    )
  );
}

function HintCard({ hint }: { readonly hint: ShownHint }): ReactNode {
  const { key, name, cellId, place, advice, causes, pictures, isFixSettled, isOld } = hint;
  const room = useStore((state) => state.room) - CARD_MARGINS;
  const owner = `hint ${key}`;
  return (
    <section
      id={cardIdOf(hint)}
      tabIndex={-1}
      className="hint"
      role="note"
      aria-label={`Hint: ${name.replaceAll('-', ' ')}`}
      data-stale={isOld}
    >
      <div className="hint-words">
        <header>
          <Lightbulb aria-hidden="true" />
          <PlaceLink place={place} from={cellId} />
          <span className="hint-name">{name}</span>
          <IconButton label="Dismiss this hint" icon={X} onClick={() => dismiss(hint)} />
        </header>
        <HintMessage hint={hint} />
        {causes.map((cause, position) => (
          <p key={position}>
            <PlaceLink place={cause.place} from={cellId} />: <Words phrase={cause.words} />
          </p>
        ))}
        <p>
          <Words phrase={advice} />
        </p>
        <div className="hint-fix" inert={!isFixSettled}>
          <HintFix hint={hint} />
        </div>
      </div>
      {pictures.length > 0 && (
        <Guard resetOn={pictures} what="This hint's pictures">
          <div className="pictures">
            {pictures.map((picture) => (
              <Figure key={picture.key} owner={owner} picture={picture} room={room} />
            ))}
            <Explanation owner={owner} />
          </div>
        </Guard>
      )}
    </section>
  );
}

export function HintCards({ hints }: { readonly hints: readonly ShownHint[] }): ReactNode {
  const dismissed = useHints((state) => state.dismissed);
  const hidden = hints.filter(({ key }) => dismissed.includes(key));
  return (
    <div className="hints">
      {hints.map((hint) => !hidden.includes(hint) && <HintCard key={hint.key} hint={hint} />)}
      {hidden.length > 0 && (
        <button type="button" className="hints-dismissed" onClick={() => restore(hidden)}>
          Show {countText(hidden.length, 'dismissed hint')}
        </button>
      )}
    </div>
  );
}
