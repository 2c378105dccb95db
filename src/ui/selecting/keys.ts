// The keys that change a selection. Those that move and zoom are the picture's own, and with Shift they stretch it.
import type { Cursor } from '../pictures/cursor';
import type { Selecting } from './use-selection';

type Command = (selecting: Selecting, cursor: Cursor) => void;

const COMMANDS = {
  ' ': ({ toggle }, cursor) => toggle(cursor),
  Enter: ({ toggle }, cursor) => toggle(cursor),
  r: ({ toggle }, { row }) => toggle({ row }),
  c: ({ toggle }, { column }) => toggle({ column }),
  i: ({ invert }) => invert(),
  'Control+a': ({ selectAll }) => selectAll(),
  'Control+z': ({ undo }) => undo(),
  Delete: ({ clear }) => clear(),
  Backspace: ({ clear }) => clear(),
} satisfies Record<string, Command>;

export type SelectionKey = keyof typeof COMMANDS;

export const commandFor = (chord: string): Command | undefined => (COMMANDS as Partial<Record<string, Command>>)[chord];
