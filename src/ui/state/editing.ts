// What the user can do to the notebook.
import {
  type AxisSettings,
  type Cell,
  type CellKind,
  cellWithId,
  changeCell,
  copyOfCell,
  insertCell,
  moveCell,
  type Notebook,
  newCell,
  type Pin,
  positionOf,
  removeCell,
  splitCell,
} from '../../notebook/document';
import type { Focus } from '../../pictures/scene';
import { dismiss, notify, type State, useStore } from './store';

const current = (): Notebook => useStore.getState().notebook;
const cellOf = (id: string): Cell | undefined => cellWithId(current(), id);

export function edit(notebook: Notebook, focusRequest?: State['focusRequest']): void {
  useStore.setState((state) => ({
    notebook,
    edits: state.edits + 1,
    focusRequest: focusRequest ?? state.focusRequest,
  }));
}

/** An edit that was made for the user, with a notice that can take it back. */
export function editWithUndo(notebook: Notebook, focusRequest: NonNullable<State['focusRequest']>, text: string): void {
  const before = current();
  edit(notebook, focusRequest);
  const cellId = before.cells[Math.min(positionOf(notebook, focusRequest.cellId), before.cells.length - 1)].id;
  notify({ topic: 'written', text, action: { label: 'Undo', run: () => edit(before, { cellId, mode: 'command' }) } });
  // After any other edit, going back would lose that too.
  const { edits, opened } = useStore.getState();
  const stopWatching = useStore.subscribe((state) => {
    if (state.edits === edits && state.opened === opened) return;
    stopWatching();
    dismiss('written');
  });
}

export function requestFocus(cellId: string, mode: 'edit' | 'command', offset?: number): void {
  useStore.setState({ focusRequest: { cellId, mode, offset } });
}

/** Returns false at either end of the notebook. */
export function focusNeighbour(id: string, by: -1 | 1, mode: 'edit' | 'command'): boolean {
  const neighbour = current().cells[positionOf(current(), id) + by];
  if (neighbour) requestFocus(neighbour.id, neighbour.kind === 'markdown' ? 'command' : mode);
  return neighbour !== undefined;
}

export function setText(id: string, text: string): void {
  if (cellOf(id)?.text !== text) edit(changeCell(current(), id, { text }));
}

export function setKind(id: string, kind: CellKind): void {
  edit(changeCell(current(), id, { kind }), { cellId: id, mode: 'command' });
}

export function addCell(position: number, cell: Cell = newCell(), mode: 'edit' | 'command' = 'edit'): void {
  edit(insertCell(current(), position, cell), { cellId: cell.id, mode });
}

export function addBeside(id: string, side: 'above' | 'below', cell?: Cell, mode?: 'edit' | 'command'): void {
  addCell(positionOf(current(), id) + (side === 'below' ? 1 : 0), cell, mode);
}

export function duplicate(id: string): void {
  const cell = cellOf(id);
  if (cell) addBeside(id, 'below', copyOfCell(cell), 'command');
}

export function move(id: string, by: -1 | 1): void {
  edit(moveCell(current(), id, by), { cellId: id, mode: 'command' });
}

export function split(id: string, offset: number): void {
  const notebook = splitCell(current(), id, offset);
  edit(notebook, { cellId: notebook.cells[positionOf(notebook, id) + 1].id, mode: 'edit' });
}

const deleted: { cell: Cell; position: number; opened: number }[] = [];

export function undoDelete(): void {
  const last = deleted.pop();
  if (last?.opened === useStore.getState().opened)
    addCell(Math.min(last.position, current().cells.length), last.cell, 'command');
  dismiss('deleted');
}

export function remove(id: string): void {
  const position = positionOf(current(), id);
  deleted.push({ cell: current().cells[position], position, opened: useStore.getState().opened });
  const notebook = removeCell(current(), id);
  edit(notebook, { cellId: notebook.cells[Math.min(position, notebook.cells.length - 1)].id, mode: 'command' });
  notify({ topic: 'deleted', text: `Deleted cell ${position + 1}.`, action: { label: 'Undo', run: undoDelete } });
}

export function setAxes(id: string, pictureKey: string, changes: AxisSettings): void {
  const axes = cellOf(id)?.axes;
  if (axes)
    edit(changeCell(current(), id, { axes: new Map(axes).set(pictureKey, { ...axes.get(pictureKey), ...changes }) }));
}

/** Looking at another step is no edit: it does not make a notebook of a link. */
export function setFocus(id: string, changes: Focus): void {
  const focus = cellOf(id)?.focus;
  if (focus) useStore.setState({ notebook: changeCell(current(), id, { focus: { ...focus, ...changes } }) });
}

/** The chosen step belongs to its statement, so it is let go when the cursor moves to another, but not by typing. */
export function moveCursor(id: string, line: number, isTyping: boolean): void {
  const focus = cellOf(id)?.focus;
  if (!focus || focus.line === line) return;
  const [first, last] = useStore.getState().results.get(id)?.output?.scene?.lines ?? [0, 0];
  setFocus(id, isTyping || (first <= line && line <= last) ? { line } : { line, path: undefined });
}

export function setPin(pin: Pin | undefined): void {
  useStore.setState({ notebook: { ...current(), pin } });
}
