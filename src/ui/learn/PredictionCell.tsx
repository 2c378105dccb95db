import './prediction.css';
import { Check, X } from 'lucide-react';
import { type ReactNode, useId, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { type Choice, type Prediction, readPrediction } from '../../learning/prediction';
import type { Cell } from '../../notebook/document';
import { Rendered } from '../cells/Rendered';
import { setPassed } from '../state/predictions';
import { answers, SKIPPED } from './answers';

function Verdict({ choices, chosen }: { readonly choices: readonly Choice[]; readonly chosen?: Choice }): ReactNode {
  const rights = choices.filter(({ isRight }) => isRight);
  const opening = chosen?.isRight ? '**Right.** ' : rights.length > 0 ? '**Not quite.** ' : '';
  const corrections = chosen?.isRight ? [] : rights;
  const paragraphs = [
    chosen ? opening + chosen.why : '',
    ...corrections.map(
      ({ text, why }, place) => `**${place === 0 ? 'The answer' : 'Also right'}:** ${text}${why && ` — ${why}`}`,
    ),
  ];
  return <Rendered text={paragraphs.join('\n\n')} />;
}

/** Questions with no choices may well read alike, so nothing is kept for them. */
function useAnswer({ key, choices }: Prediction): [string | undefined, (answer: string | undefined) => void] {
  const kept = answers.useMarks().get(key);
  const unkept = useState<string>();
  return choices.length > 0 ? [kept, (answer) => answers.setMark(key, answer)] : unkept;
}

function Question({ cellId, prediction }: { readonly cellId: string; readonly prediction: Prediction }): ReactNode {
  const { before, question, choices, after } = prediction;
  const [answer, setAnswer] = useAnswer(prediction);
  const isAnswered = answer !== undefined;
  const chosen = isAnswered ? choices[Number(answer)] : undefined;
  const hasRight = choices.some(({ isRight }) => isRight);
  const questionId = useId();
  const group = useRef<HTMLFieldSetElement>(null);
  useLayoutEffect(() => {
    if (isAnswered) setPassed([cellId], true);
  }, [isAnswered, cellId]);
  const answerWith = (given: string): void => {
    flushSync(() => setAnswer(given));
    // The reason appears below the choices, which are often the last thing on the screen.
    group.current?.scrollIntoView({ block: 'nearest' });
  };
  const askAgain = (): void => {
    setAnswer(undefined);
    setPassed([cellId], false);
    group.current?.querySelector('button')?.focus();
  };
  return (
    <>
      {before && <Rendered text={before} />}
      <fieldset
        ref={group}
        className="prediction"
        aria-labelledby={questionId}
        data-waiting={!isAnswered || undefined}
        // Selecting a word, or a hasty click, must not open the cell's text, which has the answer.
        onDoubleClick={(event) => event.stopPropagation()}
      >
        <div id={questionId}>
          <Rendered text={question} />
        </div>
        <div className="prediction-choices">
          {choices.map((choice, place) => (
            <button
              key={place}
              type="button"
              className="button"
              aria-disabled={isAnswered}
              aria-pressed={choice === chosen}
              data-right={isAnswered && hasRight ? choice.isRight : undefined}
              onClick={() => isAnswered || answerWith(String(place))}
            >
              <Rendered text={choice.text} isInline />
              {isAnswered && choice.isRight && <Check role="img" aria-label="right" />}
              {choice === chosen && hasRight && !choice.isRight && <X role="img" aria-label="wrong" />}
            </button>
          ))}
          <button
            type="button"
            className={choices.length > 0 ? 'button quiet' : 'button'}
            onClick={isAnswered ? askAgain : () => answerWith(SKIPPED)}
          >
            {isAnswered ? 'Ask me again' : 'Just show me'}
          </button>
        </div>
        <div aria-live="polite">
          {isAnswered && choices.length > 0 && <Verdict choices={choices} chosen={chosen} />}
        </div>
      </fieldset>
      {isAnswered && after && <Rendered text={after} />}
    </>
  );
}

export function PredictionCell({ cell: { id, text } }: { readonly cell: Cell }): ReactNode {
  const prediction = useMemo(() => readPrediction(text), [text]);
  useLayoutEffect(() => {
    if (!prediction) setPassed([id], true);
  }, [prediction, id]);
  return prediction ? <Question cellId={id} prediction={prediction} /> : <Rendered text={text} />;
}
