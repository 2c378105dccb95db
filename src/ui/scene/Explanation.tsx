import { Crosshair, PinOff } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import type { Phrase } from '../../pictures/phrase';
import { IconButton } from '../chrome/IconButton';
import '../pictures/origin-button.css';
import { useOrigin } from '../state/origin';
import { askForOrigin, unpin, useAnswer } from '../state/pointing';
import { useStore } from '../state/store';
import { useTyping } from '../state/typing';
import { Sentences } from './Sentences';

/** What is said about the step. While a cell is pointed at, what is said about that takes its place. */
export function Explanation({
  owner,
  phrases,
}: {
  readonly owner: string;
  readonly phrases?: readonly Phrase[];
}): ReactNode {
  const answer = useAnswer((state) => (state.owner === owner ? state : undefined));
  const pin = useStore(({ notebook }) => notebook.pin);
  // A pin travels with the notebook, so a picture in a dialog or a puzzle cannot have one.
  const canPin = useStore(({ notebook }) => answer !== undefined && notebook.cells.some(({ id }) => id === owner));
  // The cell at which an answer has arrived has nowhere further to go.
  const isAtOrigin = useOrigin(({ origin }) =>
    origin?.beginnings.some(({ visit }) => visit?.pin && visit.pin.position === pin?.position),
  );
  const isHushed = useTyping((isTyping) => isTyping && answer !== undefined);
  const box = useRef<HTMLDivElement>(null);
  // If it shrank when the pointer went to a cell below, that cell would slide out from under the pointer.
  useEffect(
    () =>
      useAnswer.subscribe((next, last) => {
        if (box.current && (next.owner === owner || last.owner === owner))
          box.current.style.minHeight = `${box.current.offsetHeight}px`;
      }),
    [owner],
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: another step's words start from their own height
  useLayoutEffect(() => {
    box.current?.style.removeProperty('min-height');
  }, [phrases]);
  return (
    <div ref={box} className="explanation">
      <div className="answer" role="status" aria-live={isHushed ? 'off' : undefined}>
        {answer && <Sentences phrases={answer.sentences} />}
      </div>
      {answer && (
        <p className="ring-key">
          <span>
            <i /> gave or took the value
          </span>
          <span>
            <i className="dashed" /> chose it
          </span>
          <span>
            <span aria-live="polite">{answer.isPinned && 'pinned '}</span>
            {answer.isPinned ? (
              <IconButton label="Unpin" icon={PinOff} onClick={unpin} />
            ) : (
              canPin && `click to pin${answer.originQuestion ? ', and ask where it started' : ''}`
            )}
          </span>
        </p>
      )}
      {answer?.isPinned && answer.originQuestion && !isAtOrigin && (
        <button
          type="button"
          className="button asks-origin"
          aria-keyshortcuts="?"
          title="Or press ? on the cell"
          onClick={askForOrigin}
        >
          <Crosshair aria-hidden="true" />
          Where did this {answer.originQuestion.special} start?
        </button>
      )}
      {phrases && (!answer || answer.isPinned) && <Sentences phrases={phrases} />}
    </div>
  );
}
