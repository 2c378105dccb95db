// Monaco with only the features that a notebook cell needs, and our themes.
import * as monaco from 'monaco-editor/editor';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import editorWorker from 'monaco-editor/editor/editor.worker?worker&url';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/parameterHints/register';
import 'monaco-editor/features/toggleTabFocusMode/register';
import 'monaco-editor/features/wordOperations/register';
import 'monaco-editor/languages/definitions/python/register';
import './monaco.css';
import { fontsReady } from '../pictures/use-fonts-ready';
import { startWorker } from '../state/start-worker';
import { useTheme } from '../theme/theme';
import { PALETTES } from '../theme/tokens';

self.MonacoEnvironment = { getWorker: () => startWorker(editorWorker) };

for (const [name, palette] of Object.entries(PALETTES)) {
  monaco.editor.defineTheme(name, {
    base: name === 'dark' ? 'vs-dark' : 'vs',
    inherit: true,
    rules: Object.entries({
      '': palette.text,
      keyword: palette.keyword,
      string: palette.string,
      number: palette.number,
      comment: palette.muted,
      delimiter: palette.text,
      tag: palette.keyword,
    }).map(([token, foreground]) => ({ token, foreground })),
    colors: {
      'editor.background': palette.editor,
      'editor.foreground': palette.text,
      'editorLineNumber.foreground': palette.muted,
      'editorLineNumber.activeForeground': palette.muted,
      'editorError.foreground': palette.error,
      'editorWidget.background': palette.raised,
      'editorWidget.border': palette.border,
      ...Object.fromEntries([1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, palette.text])),
      'editorSuggestWidget.selectedBackground': palette.accentSoft,
      'editorSuggestWidget.selectedForeground': palette.text,
      'editorSuggestWidget.selectedIconForeground': palette.text,
      'editorSuggestWidget.highlightForeground': palette.accent,
      'editorSuggestWidget.focusHighlightForeground': palette.accent,
      'editor.findMatchBackground': palette.warningBorder,
      'editor.findMatchForeground': palette.text,
      'editor.findMatchHighlightBackground': palette.warningSoft,
      'editor.findMatchHighlightBorder': palette.highlight,
      'input.background': palette.surface,
      'input.border': palette.edge,
      'input.placeholderForeground': palette.muted,
      'widget.border': palette.border,
      focusBorder: palette.accent,
    },
  });
}
monaco.editor.setTheme(useTheme.getState().name);
useTheme.subscribe(({ name }) => monaco.editor.setTheme(name));
void fontsReady.then(() => monaco.editor.remeasureFonts());
// A font that arrives lays out the whole page anew, and the first suggestion would fetch this one between two keys.
void Promise.allSettled([document.fonts.load('16px codicon')]);

export { monaco };
