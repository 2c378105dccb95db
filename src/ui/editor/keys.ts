// The keys that a cell adds to Monaco's own.
import { runKey } from '../cells/keys';
import { focusNeighbour, requestFocus, split } from '../state/editing';
import { LINE_HEIGHT } from './contract';
import { monaco } from './monaco';

type Editor = monaco.editor.IStandaloneCodeEditor;

interface Place {
  readonly editor: Editor;
  readonly cellId: string;
  showVariable(): void;
}

const { KeyCode, KeyMod } = monaco;
const NOTHING_OPEN = '!suggestWidgetVisible && !findWidgetVisible && !parameterHintsVisible && !editorHasSelection';

const CODES: Record<string, number> = {
  Control: KeyMod.CtrlCmd,
  Alt: KeyMod.Alt,
  Shift: KeyMod.Shift,
  Enter: KeyCode.Enter,
  Escape: KeyCode.Escape,
  F1: KeyCode.F1,
  PageUp: KeyCode.PageUp,
  PageDown: KeyCode.PageDown,
  ArrowUp: KeyCode.UpArrow,
  ArrowDown: KeyCode.DownArrow,
  '-': KeyCode.Minus,
};

const offsetIn = (editor: Editor): number =>
  editor.getModel()?.getOffsetAt(editor.getPosition() ?? { lineNumber: 1, column: 1 }) ?? 0;

/** Monaco's own page is the whole editor. */
function turnPage({ editor }: Place, command: string): void {
  editor.trigger('keyboard', command, { pageSize: Math.floor((0.8 * innerHeight) / LINE_HEIGHT) });
}

function moveOn({ editor, cellId }: Place, command: string, by: -1 | 1): void {
  const before = offsetIn(editor);
  editor.trigger('keyboard', command, null);
  if (offsetIn(editor) === before) focusNeighbour(cellId, by, 'edit');
}

type Commands = Record<string, (place: Place) => void>;

const ALWAYS = {
  'Shift+Enter': ({ cellId }) => runKey(cellId, 'next'),
  'Control+Enter': ({ cellId }) => runKey(cellId, 'stay'),
  'Alt+Enter': ({ cellId }) => runKey(cellId, 'insert'),
  'Control+Shift+-': ({ editor, cellId }) => split(cellId, offsetIn(editor)),
  F1: ({ showVariable }) => showVariable(),
} satisfies Commands;

/** A list of suggestions, the search field and a selection all have their own use for these. */
const WITH_NOTHING_OPEN = {
  Escape: ({ cellId }) => requestFocus(cellId, 'command'),
  PageUp: (place) => turnPage(place, 'cursorPageUp'),
  PageDown: (place) => turnPage(place, 'cursorPageDown'),
  ArrowUp: (place) => moveOn(place, 'cursorUp', -1),
  ArrowDown: (place) => moveOn(place, 'cursorDown', 1),
} satisfies Commands;

export type EditorKey = keyof typeof ALWAYS | keyof typeof WITH_NOTHING_OPEN;

export function addKeys(place: Place): void {
  const bind = (commands: Commands, keybindingContext?: string): void => {
    for (const [chord, command] of Object.entries(commands)) {
      const keybindings = [chord.split('+').reduce((code, key) => code | CODES[key], 0)];
      place.editor.addAction({ id: chord, label: chord, keybindings, keybindingContext, run: () => command(place) });
    }
  };
  bind(ALWAYS);
  bind(WITH_NOTHING_OPEN, NOTHING_OPEN);
}
