// A notebook runs only as far as its first prediction that has no answer, so nothing on the page can give one away.
import { PREDICTION_START } from '../../learning/prediction-start';
import type { Cell } from '../../notebook/document';
import { type State, useStore } from './store';

/** Every change of the store asks, so each cell's text is searched only once. */
const searched = new WeakMap<Cell, boolean>();

/** A cell that turns out to hold no prediction is passed. */
function isQuestion(cell: Cell): boolean {
  const found = searched.get(cell) ?? (cell.kind === 'markdown' && PREDICTION_START.test(cell.text));
  searched.set(cell, found);
  return found;
}

/** The cells above the first prediction that waits for its answer. */
export function reachedCells({ notebook: { cells }, passed }: State): readonly Cell[] {
  const waiting = cells.findIndex((cell) => isQuestion(cell) && !passed.includes(cell.id));
  return waiting < 0 ? cells : cells.slice(0, waiting);
}

/** The question is shown too, and the code that it is about. */
export function shownCount(state: State): number {
  const { cells } = state.notebook;
  const { length } = reachedCells(state);
  return Math.min(cells.length, length + (cells[length + 1]?.kind === 'code' ? 2 : 1));
}

export function setPassed(cellIds: readonly string[], isPassed: boolean): void {
  const { passed } = useStore.getState();
  const next = passed.filter((id) => !cellIds.includes(id)).concat(isPassed ? cellIds : []);
  if (next.length !== passed.length) useStore.setState({ passed: next });
}
