// Jupyter's keys. The command keys apply when a cell has the focus as a whole, after Escape.
import { type Cell, cellWithId, copyOfCell } from '../../notebook/document';
import { chordOf, type Press } from '../keys/chord';
import { addBeside, focusNeighbour, move, remove, requestFocus, setKind, undoDelete } from '../state/editing';
import { runNow, stop } from '../state/running';
import { useStore } from '../state/store';

const DOUBLE_PRESS_MILLISECONDS = 800;

export function runKey(cellId: string, then: 'stay' | 'next' | 'insert'): void {
  const isMarkdown = cellWithId(useStore.getState().notebook, cellId)?.kind === 'markdown';
  if (!isMarkdown) void runNow();
  if (then === 'stay') {
    if (isMarkdown) requestFocus(cellId, 'command');
  } else if (then === 'insert' || !focusNeighbour(cellId, 1, 'edit')) {
    addBeside(cellId, 'below');
  }
}

let copied: Cell | undefined;
let lastPress = { key: '', time: 0 };

type Commands = Partial<Record<string, (cell: Cell) => void>>;

const COMMANDS = {
  Enter: ({ id }) => requestFocus(id, 'edit'),
  'Shift+Enter': ({ id }) => runKey(id, 'next'),
  'Control+Enter': ({ id }) => runKey(id, 'stay'),
  'Alt+Enter': ({ id }) => runKey(id, 'insert'),
  ArrowUp: ({ id }) => focusNeighbour(id, -1, 'command'),
  ArrowDown: ({ id }) => focusNeighbour(id, 1, 'command'),
  k: ({ id }) => focusNeighbour(id, -1, 'command'),
  j: ({ id }) => focusNeighbour(id, 1, 'command'),
  'Control+Shift+ArrowUp': ({ id }) => move(id, -1),
  'Control+Shift+ArrowDown': ({ id }) => move(id, 1),
  a: ({ id }) => addBeside(id, 'above', undefined, 'command'),
  b: ({ id }) => addBeside(id, 'below', undefined, 'command'),
  m: ({ id }) => setKind(id, 'markdown'),
  y: ({ id }) => setKind(id, 'code'),
  c(cell) {
    copied = cell;
  },
  x(cell) {
    copied = cell;
    remove(cell.id);
  },
  v: ({ id }) => copied && addBeside(id, 'below', copyOfCell(copied), 'command'),
  z: undoDelete,
  'd d': ({ id }) => remove(id),
  'i i': stop,
} satisfies Commands;

export type CellKey = keyof typeof COMMANDS;

/** Returns whether the key was a command. */
export function runCommand(cell: Cell, press: Press & { readonly timeStamp: number }): boolean {
  const [chord, commands]: [string, Commands] = [chordOf(press), COMMANDS];
  const isRepeat = lastPress.key === chord && press.timeStamp - lastPress.time < DOUBLE_PRESS_MILLISECONDS;
  const command = commands[chord] ?? (isRepeat ? commands[`${chord} ${chord}`] : undefined);
  lastPress = { key: command ? '' : chord, time: press.timeStamp };
  command?.(cell);
  return command !== undefined;
}
