// What each key does. The keys are the types of the tables that bind them, so one that is missing here fails to compile.
import type { CellKey } from '../cells/keys';
import type { EditorKey } from '../editor/keys';
import type { PictureKey } from '../pictures/use-cell-input';
import type { SelectionKey } from '../selecting/keys';
import type { ToolbarKey } from './toolbars';

export interface Section {
  readonly title: string;
  /** Keys with the same words share a row. */
  readonly actions: Readonly<Record<string, string | null>>;
}

/** Null is for a key that does just what anyone would expect, or that another section has. */
type Actions<Key extends string> = Record<Key, string | null>;

/** Monaco's own, of which these are the ones that are hard to guess. */
const BUILT_IN = {
  Tab: 'Take a suggestion, or indent',
  'Control+ ': 'Suggest',
  'Control+/': 'Comment lines in or out',
  'Control+f': 'Find',
};

const IN_EDITOR: Actions<EditorKey> = {
  Escape: 'Leave, so that Tab goes on to the pictures',
  'Shift+Enter': 'Run, and go to the next cell',
  'Control+Enter': 'Run, and stay',
  'Alt+Enter': 'Run, and add a cell',
  'Control+Shift+-': 'Split the cell',
  F1: 'Show the variable at the cursor',
  ArrowUp: null,
  ArrowDown: null,
  PageUp: null,
  PageDown: null,
};

const ON_CELL: Actions<CellKey> = {
  Enter: 'Edit',
  ArrowUp: 'Go to the cell above',
  k: 'Go to the cell above',
  ArrowDown: 'Go to the cell below',
  j: 'Go to the cell below',
  a: 'Add a cell above, or below',
  b: 'Add a cell above, or below',
  m: 'Change to Markdown, or to code',
  y: 'Change to Markdown, or to code',
  x: 'Cut, copy, paste',
  c: 'Cut, copy, paste',
  v: 'Cut, copy, paste',
  'd d': 'Delete',
  z: 'Undo the deletion',
  'Control+Shift+ArrowUp': 'Move up',
  'Control+Shift+ArrowDown': 'Move down',
  'i i': 'Stop the run',
  'Shift+Enter': null,
  'Control+Enter': null,
  'Alt+Enter': null,
};

const IN_PICTURE: Actions<PictureKey> = {
  ArrowLeft: 'Point at a cell',
  ArrowRight: 'Point at a cell',
  ArrowUp: 'Point at a cell',
  ArrowDown: 'Point at a cell',
  Home: 'First or last column',
  End: 'First or last column',
  PageUp: 'First or last row',
  PageDown: 'First or last row',
  Enter: 'Pin the cell',
  ' ': 'Pin the cell',
  Escape: 'Unpin',
  '+': 'Zoom in or out',
  '=': null,
  '-': 'Zoom in or out',
  '?': 'On a NaN or an infinity: find where it started',
  0: 'Zoom to fit',
};

const WHILE_SELECTING: Actions<SelectionKey> = {
  ' ': 'Select or drop the cell',
  Enter: 'Select or drop the cell',
  r: 'Its row, or its column',
  c: 'Its row, or its column',
  'Control+a': 'Select all',
  i: 'Invert',
  Delete: 'Clear',
  Backspace: null,
  'Control+z': 'Undo',
};

const IN_TOOLBAR: Actions<ToolbarKey> = {
  ArrowLeft: 'Move along a row of steps or buttons',
  ArrowRight: 'Move along a row of steps or buttons',
  Home: null,
  End: null,
};

export const SECTIONS: readonly Section[] = [
  { title: 'Anywhere', actions: { Tab: 'Go to the next control', ...IN_TOOLBAR, '?': 'Show these shortcuts' } },
  { title: 'In the editor', actions: { ...IN_EDITOR, ...BUILT_IN } },
  { title: 'In a picture', actions: IN_PICTURE },
  { title: 'On a cell, after Escape', actions: ON_CELL },
  {
    title: 'After a picture’s Select button',
    actions: { 'Shift+arrows': 'Select a block', ...WHILE_SELECTING, Escape: 'Stop selecting' },
  },
];
