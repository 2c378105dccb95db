// Cells that a prediction holds back have no results, even if they ran before it was asked again.
import type { Cell } from '../../notebook/document';
import { reachedCells, shownCount } from '../state/predictions';
import { changeResult, publishResults, resultOf } from '../state/results';
import { type CellResult, useStore } from '../state/store';

const REMARKS = ['This cell runs when you have made your prediction.'];

/** Its empty list of inlays takes those of an earlier run out of the editor. */
const waitingResult = ({ text }: Cell): CellResult => ({
  output: { source: text, printed: { text: '', omitted: 0 }, remarks: REMARKS, inlays: [] },
});

/** Also takes the remark from a cell that waits no longer. */
export function blankUnreached(): void {
  const state = useStore.getState();
  const [reached, shown] = [reachedCells(state).length, shownCount(state)];
  for (const [place, cell] of state.notebook.cells.entries()) {
    if (cell.kind !== 'code') continue;
    const { output, problem } = resultOf(cell.id) ?? {};
    const hasRemark = output?.remarks === REMARKS;
    if (place >= reached && place < shown) {
      if (!hasRemark) changeResult(cell.id, () => waitingResult(cell));
    } else if (place < reached ? hasRemark : output || problem) {
      changeResult(cell.id, () => ({}));
    }
  }
  publishResults();
}
