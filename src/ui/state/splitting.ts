// Pasted notebook text is valid Python, so it stays in one cell unless the user asks for its own cells.
import { type Cell, cellWithId, positionOf } from '../../notebook/document';
import { parsePercent } from '../../notebook/percent';
import { countText } from '../../pictures/text';
import { editWithUndo } from './editing';
import { dismiss, notify, useStore } from './store';

const TOPIC = 'markers';

function cellsIn(id: string): Cell[] {
  const text = cellWithId(useStore.getState().notebook, id)?.text;
  return text === undefined ? [] : parsePercent(text);
}

function splitAtMarkers(id: string): void {
  const { notebook } = useStore.getState();
  const parts = cellsIn(id);
  dismiss(TOPIC);
  if (parts.length === 0) return;
  const cells = notebook.cells.toSpliced(positionOf(notebook, id), 1, ...parts);
  editWithUndo(
    { ...notebook, cells },
    { cellId: parts[0].id, mode: 'command' },
    `Made ${countText(parts.length, 'cell')}.`,
  );
}

export function offerSplitting(id: string): void {
  const { length } = cellsIn(id);
  if (length < 2) return;
  notify({
    topic: TOPIC,
    text: `The “# %%” lines mark ${countText(length, 'cell')}.`,
    action: { label: 'Split into cells', run: () => splitAtMarkers(id) },
  });
}
