import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { cellWithId, changeCell } from '../../notebook/document';
import type { Fix } from '../../runtime/notebook/messages';
import { editWithUndo } from '../state/editing';
import { runIfManual } from '../state/running';
import { notify, useStore } from '../state/store';
import './fix.css';

function apply({ cells }: Fix): void {
  const { notebook } = useStore.getState();
  if (cells.some(({ cellId, source }) => cellWithId(notebook, cellId)?.text !== source)) {
    notify({ topic: 'fix', text: 'Nothing was changed, since the code is no longer what ran. Run it, and try again.' });
    return;
  }
  const fixed = cells.reduce((changed, { cellId, text }) => changeCell(changed, cellId, { text }), notebook);
  const [{ cellId, offset }] = cells;
  editWithUndo(fixed, { cellId, mode: 'edit', offset }, 'Changed the code.');
  runIfManual();
}

export function FixButton({ fix }: { readonly fix: Fix }): ReactNode {
  return (
    <button
      type="button"
      className="button fix"
      title="This change has been run, and it works"
      onClick={() => apply(fix)}
    >
      <Wrench aria-hidden="true" />
      Fix: <code>{fix.code}</code>
    </button>
  );
}
