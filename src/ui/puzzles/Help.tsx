import { Eye, Lightbulb } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Answer } from '../../runtime/notebook/client';
import { Words } from '../chrome/Words';

export interface HelpProps {
  readonly puzzle: Answer<'puzzle'>;
  /** Further buttons. */
  readonly children: ReactNode;
  /** The solution is about to show. */
  onReveal(): void;
}

/** The hint and the solution, each behind its button. */
export function Help({ puzzle, children, onReveal }: HelpProps): ReactNode {
  const [showsHint, setShowsHint] = useState(false);
  const [showsSolution, setShowsSolution] = useState(false);
  const toggleSolution = (): void => {
    onReveal();
    setShowsSolution(!showsSolution);
  };
  return (
    <>
      <div className="puzzle-buttons">
        {puzzle?.hint && (
          <button type="button" className="button" aria-expanded={showsHint} onClick={() => setShowsHint(!showsHint)}>
            <Lightbulb aria-hidden="true" /> Hint
          </button>
        )}
        {puzzle && (
          <button type="button" className="button" aria-expanded={showsSolution} onClick={toggleSolution}>
            <Eye aria-hidden="true" /> Solution
          </button>
        )}
        {children}
      </div>
      <div className="puzzle-help" aria-live="polite">
        {showsHint && puzzle?.hint && (
          <p className="puzzle-hint">
            <Words phrase={puzzle.hint} />
          </p>
        )}
        {showsSolution && puzzle && (
          <div className="puzzle-solution">
            <pre>{puzzle.solution}</pre>
            {puzzle.why && (
              <p>
                <Words phrase={puzzle.why} />
              </p>
            )}
          </div>
        )}
      </div>
    </>
  );
}
