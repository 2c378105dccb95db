// "Add as a cell": the worker writes the code, and it goes in below the picture.
import { insertCell, newCell, positionOf } from '../../notebook/document';
import type { Question } from '../../runtime/notebook/client';
import { editWithUndo } from '../state/editing';
import { runIfManual } from '../state/running';
import { notify, useStore } from '../state/store';
import { worker } from '../state/worker';

const CHANGED = { refusal: 'Nothing was added, since the code has changed. Run it, and try again.' };

export async function addAsCell(cellId: string, question: Question<'selection'>): Promise<void> {
  const answer = await worker()
    .inspect('selection', cellId, question)
    .catch(({ message }: Error) => ({ cellId, newCell: { refusal: `Nothing was added: ${message}` } }));
  const { notebook } = useStore.getState();
  const above = positionOf(notebook, answer?.cellId ?? '');
  const written = (above >= 0 && answer?.newCell) || CHANGED;
  if ('refusal' in written) return notify({ topic: 'written', isError: true, text: written.refusal });
  const cell = newCell('code', written.text);
  const focus = { cellId: cell.id, mode: 'edit', offset: cell.text.length } as const;
  editWithUndo(insertCell(notebook, above + 1, cell), focus, `Added cell ${above + 2}.`);
  runIfManual();
}
