// Under the editor of an answer: whether it is right, and if not, where it goes wrong.
import { ArrowRight, CircleCheck, CircleDashed, CircleX, Pencil } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { type Entry, fragmentOf } from '../../learning/entry';
import { PUZZLES } from '../../learning/puzzles';
import { plainText } from '../../pictures/phrase';
import { DifferenceReport } from '../difference/DifferenceReport';
import { Explanation } from '../scene/Explanation';
import { useInspection } from '../state/inspecting';
import { useStore } from '../state/store';
import { useIsDue } from '../state/typing';
import { Illustrated } from './Illustrated';
import { isSolved, noteSolved, standings } from './progress';

const ICONS = { unanswered: Pencil, wrong: CircleX, close: CircleDashed, solved: CircleCheck };

export interface VerdictProps {
  readonly definitionId: string;
  readonly answerId: string;
  /** If the puzzle is one of our own. */
  readonly entry: Entry | undefined;
}

/** To the next that is unsolved, and from the last puzzle back to those that were skipped. */
function Onward({ entry }: { readonly entry: Entry }): ReactNode {
  const marks = standings.useMarks();
  const place = PUZZLES.indexOf(entry);
  const next = [...PUZZLES.slice(place + 1), ...PUZZLES.slice(0, place)].find(({ id }) => !isSolved(marks.get(id)));
  if (!next) return <p>That makes all {PUZZLES.length} of them. Well done.</p>;
  return (
    <a className="button primary" href={fragmentOf(next)}>
      Next: {next.title} <ArrowRight aria-hidden="true" />
    </a>
  );
}

export function Verdict({ definitionId, answerId, entry }: VerdictProps): ReactNode {
  const sceneRoom = useStore((state) => state.room);
  const text = useStore(({ notebook }) => notebook.cells.find(({ id }) => id === answerId)?.text);
  const box = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(sceneRoom);
  // The column of code is as wide as the page lets it be, which changes only when that of the pictures does.
  useLayoutEffect(() => setRoom(box.current?.clientWidth || sceneRoom), [sceneRoom]);
  const { answer, problem } = useInspection('verdict', definitionId, { room });
  const isRight = answer?.outcome === 'solved';
  useEffect(() => {
    if (isRight && entry) noteSolved(entry);
  }, [isRight, entry]);
  const owner = `verdict of ${answerId}`;
  const Icon = answer && ICONS[answer.outcome];
  const words = answer
    ? [answer.verdict, ...(answer.facts ?? []), ...(answer.notes ?? [])].map(plainText).join(' ')
    : '';
  const isDue = useIsDue(words);
  return (
    // Escape and then Tab lead from the editor to its first output.
    <div className="output puzzle-verdict" tabIndex={-1} data-outcome={answer?.outcome}>
      <div ref={box} data-stale={answer?.source !== text || undefined}>
        <div className="puzzle-outcome">
          {Icon && <Icon aria-hidden="true" />}
          {answer ? <DifferenceReport verdict={answer.verdict} facts={answer.facts} notes={answer.notes} /> : problem}
        </div>
        {isRight && entry && <Onward entry={entry} />}
        {answer?.illustration && (
          <>
            <Illustrated owner={owner} illustration={answer.illustration} room={room} />
            <Explanation owner={owner} />
          </>
        )}
      </div>
      <p className="unseen" role="status" aria-label="Check of the answer">
        {isDue && words}
      </p>
    </div>
  );
}
