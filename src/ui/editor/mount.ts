// One cell's Monaco editor.
import { moveCursor, setText } from '../state/editing';
import { MONOSPACE } from '../theme/tokens';
import {
  type EditorHandle,
  type EditorSettings,
  FONT_SIZE,
  type HoveredName,
  LINE_HEIGHT,
  VERTICAL_PADDING,
} from './contract';
import './grammar';
import './language';
import { offerSplitting } from '../state/splitting';
import { annotator } from './annotations';
import { followCursor } from './follow-cursor';
import { addKeys } from './keys';
import { monaco } from './monaco';
import { cleanPasted } from './paste';
import { letTabThrough } from './tabbing';

type Editor = monaco.editor.IStandaloneCodeEditor;

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  fontFamily: MONOSPACE,
  fontSize: FONT_SIZE,
  lineHeight: LINE_HEIGHT,
  padding: { top: VERTICAL_PADDING, bottom: VERTICAL_PADDING },
  automaticLayout: true,
  wordWrap: 'on',
  wrappingIndent: 'indent',
  wordWrapBreakAfterCharacters: ' \t',
  wordWrapBreakBeforeCharacters: '',
  scrollBeyondLastLine: false,
  scrollbar: { vertical: 'hidden', horizontal: 'hidden', handleMouseWheel: false, useShadows: false },
  minimap: { enabled: false },
  // It never scrolls by itself, and every layer on the page adds to the cost of each frame.
  disableLayerHinting: true,
  overviewRulerLanes: 0,
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 10,
  renderLineHighlight: 'none',
  guides: { indentation: false },
  fixedOverflowWidgets: true,
  // As in Jupyter, Tab takes a suggestion and Enter is always a new line.
  acceptSuggestionOnEnter: 'off',
  acceptSuggestionOnCommitCharacter: false,
  wordBasedSuggestions: 'off',
  hover: { above: false },
  contextmenu: false,
  editContext: false,
};

/** An attribute is no variable. */
function nameAt(editor: Editor, position: monaco.IPosition | null): HoveredName | undefined {
  const model = editor.getModel();
  const word = position && model?.getWordAtPosition(position);
  if (!model || !word) return undefined;
  const start = { lineNumber: position.lineNumber, column: word.startColumn };
  const offset = model.getOffsetAt(start);
  const place = editor.getScrolledVisiblePosition(start);
  const corner = editor.getDomNode()?.getBoundingClientRect();
  if (!place || !corner || model.getValue()[offset - 1] === '.') return undefined;
  return { name: word.word, offset, x: corner.left + place.left, y: corner.top + place.top };
}

function watchHover(editor: Editor, onHover: EditorSettings['onHover']): void {
  editor.onMouseMove(({ target }) => {
    const isText =
      target.type === monaco.editor.MouseTargetType.CONTENT_TEXT && !target.element?.classList.contains('inlay');
    onHover(isText ? nameAt(editor, target.position) : undefined);
  });
  editor.onMouseLeave(() => onHover(undefined));
  editor.onKeyDown(() => onHover(undefined));
  editor.onDidBlurEditorText(() => onHover(undefined));
}

/** On this page an `alert` is an error. Monaco's own stay live regions, which is all that it needs them for. */
function quietenAlerts(): void {
  for (const region of document.querySelectorAll('.monaco-alert[role]')) {
    region.removeAttribute('role');
    region.setAttribute('aria-live', 'assertive');
  }
}

export function mountEditor(
  container: HTMLElement,
  { cellId, kind, label, text, onHover }: EditorSettings,
): EditorHandle {
  const isCode = kind === 'code';
  const model = monaco.editor.createModel(text, isCode ? 'python' : 'plaintext');
  model.setEOL(monaco.editor.EndOfLineSequence.LF);
  model.updateOptions({
    tabSize: 4,
    insertSpaces: true,
  });
  const editor = monaco.editor.create(container, {
    ...OPTIONS,
    model,
    ariaLabel: label,
    lineNumbers: isCode ? 'on' : 'off',
  });
  quietenAlerts();
  const fit = (): void => {
    // One more than the digits, which keeps them off the bar that marks the drawn line.
    editor.updateOptions({ lineNumbersMinChars: Math.max(3, String(model.getLineCount()).length + 1) });
    const height = editor.getContentHeight();
    container.style.height = `${height}px`;
    // Left to itself it would lay out the whole page to measure, and draw at once rather than in the next frame.
    editor.layout({ width: editor.getLayoutInfo().width, height }, true);
  };
  editor.onDidContentSizeChange(fit);
  fit();
  let version = model.getVersionId();
  model.onDidChangeContent(() => setText(cellId, model.getValue()));
  editor.onDidChangeCursorPosition(({ position }) => {
    if (isCode && editor.hasTextFocus()) moveCursor(cellId, position.lineNumber, version !== model.getVersionId());
    version = model.getVersionId();
  });
  if (isCode) {
    editor.onDidPaste(({ range }) => cleanPasted(editor, range));
    editor.onDidPaste(() => offerSplitting(cellId));
    watchHover(editor, onHover);
  }
  addKeys({ editor, cellId, showVariable: () => isCode && onHover(nameAt(editor, editor.getPosition())) });
  letTabThrough(container);
  followCursor(editor, container);
  return {
    setText(next) {
      if (next !== model.getValue())
        model.pushEditOperations(null, [{ range: model.getFullModelRange(), text: next }], () => null);
    },
    setLabel: (ariaLabel) => editor.updateOptions({ ariaLabel }),
    annotate: annotator(editor, model),
    focus(selection) {
      editor.focus();
      if (selection)
        editor.setSelection(
          monaco.Range.fromPositions(model.getPositionAt(selection[0]), model.getPositionAt(selection[1])),
        );
    },
    dispose() {
      editor.dispose();
      model.dispose();
    },
  };
}
