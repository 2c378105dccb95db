// Stands for the cells that a prediction holds back.
import './prediction.css';
import { type ReactNode, useEffect, useLayoutEffect } from 'react';
import type { Cell } from '../../notebook/document';
import { countText } from '../../pictures/text';
import { requestFocus } from '../state/editing';
import { reachedCells, setPassed, shownCount } from '../state/predictions';
import { type State, useStore } from '../state/store';
import { blankUnreached } from './blanking';

const unreachedCells = (state: State): readonly Cell[] => state.notebook.cells.slice(reachedCells(state).length);

function showAll(): void {
  const cells = unreachedCells(useStore.getState());
  setPassed(
    cells.map(({ id }) => id),
    true,
  );
}

/** Keys that lead out of sight lead to the question instead, and what an edit puts there has to be shown. */
function keepWorkInSight(state: State, previous: State): void {
  if (state.opened !== previous.opened) return;
  const hidden = state.notebook.cells.slice(shownCount(state));
  const request = state.focusRequest === previous.focusRequest ? undefined : state.focusRequest;
  const isAskedFor = hidden.some(({ id }) => id === request?.cellId);
  if (state.edits === previous.edits) {
    const [question] = unreachedCells(state);
    if (isAskedFor && question) requestFocus(question.id, 'command');
  } else if (isAskedFor || hidden.some((cell) => !previous.notebook.cells.includes(cell))) {
    showAll();
  }
}

export function Unreached(): ReactNode {
  const hiddenCount = useStore((state) => state.notebook.cells.length - shownCount(state));
  const results = useStore((state) => state.results);
  const firstId = useStore((state) => unreachedCells(state)[1]?.id);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a run that was under way may still report on these cells
  useLayoutEffect(blankUnreached, [results, firstId]);
  useEffect(() => blankUnreached, []);
  useEffect(() => useStore.subscribe(keepWorkInSight), []);
  const goOn = (): void => {
    const state = useStore.getState();
    const next = state.notebook.cells[shownCount(state)];
    showAll();
    requestFocus(next.id, 'command');
  };
  return (
    hiddenCount > 0 && (
      <div className="unreached">
        <p>After your prediction: {countText(hiddenCount, 'more cell')}.</p>
        <button type="button" className="button quiet" onClick={goOn}>
          Show everything
        </button>
      </div>
    )
  );
}
