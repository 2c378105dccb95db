// Taking up an offer to try something: the worker writes the code, and it goes into the notebook as a cell.
import { cellWithId, insertWithin, newCell } from '../../notebook/document';
import type { Offer } from '../../runtime/notebook/messages';
import { editWithUndo } from './editing';
import { runIfManual } from './running';
import { notify, useStore } from './store';
import { worker } from './worker';

export async function takeOffer(cellId: string, offer: Offer): Promise<void> {
  const proposal = await worker().ask((service) => service.propose(cellId, offer));
  const { notebook: before } = useStore.getState();
  if (!proposal || cellWithId(before, proposal.cellId)?.text !== proposal.source) {
    notify({ topic: 'trial', text: 'Nothing was written, since the code has changed. Run it, and try again.' });
    return;
  }
  const cell = newCell('code', proposal.text);
  const notebook = insertWithin(before, proposal.cellId, proposal.offset, cell);
  const text = `Wrote cell ${notebook.cells.indexOf(cell) + 1}, with guessed sizes and values.`;
  editWithUndo(notebook, { cellId: cell.id, mode: 'edit', offset: cell.text.length }, text);
  useStore.setState({ writtenCellId: cell.id });
  runIfManual();
}
