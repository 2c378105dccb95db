// The notes at the ends of an editor's lines.
import { monaco } from './monaco';

type Model = monaco.editor.ITextModel;

interface LineNote {
  readonly line: number;
  readonly text: string;
}

interface ShownLine {
  readonly texts: string;
  readonly decorationIds: readonly string[];
}

/** Until the next run, a note stays with its line while that is typed in, and goes if the line is replaced. */
function followChange(notes: readonly LineNote[], { range, text }: monaco.editor.IModelContentChange): LineNote[] {
  const { startLineNumber: first, endLineNumber: last, startColumn, endColumn } = range;
  const added = text.split('\n').length - 1 - (last - first);
  const isReplaced = (line: number): boolean =>
    line >= first && line <= last && (line > first || (startColumn === 1 && (last > first || endColumn > 2)));
  const isBelow = (line: number): boolean => line > last || (line === last && endColumn === 1);
  return notes.flatMap(({ line, text: own }) =>
    isBelow(line) ? [{ line: line + added, text: own }] : isReplaced(line) ? [] : [{ line, text: own }],
  );
}

function endOf(model: Model, line: number): monaco.Range {
  const column = model.getLineMaxColumn(line);
  return new monaco.Range(line, column, line, column);
}

function decorationsOf(range: monaco.Range, text: string): monaco.editor.IModelDeltaDecoration[] {
  // An inlay wraps as a whole, or between its variables.
  const content = text.replace(/(?<!·) /g, '\u00a0');
  return [{ content: ' ' }, { content, inlineClassName: 'inlay' }].map((part) => ({
    range,
    options: {
      after: {
        ...part,
        inlineClassNameAffectsLetterSpacing: true,
        cursorStops: monaco.editor.InjectedTextCursorStops.None,
      },
      showIfCollapsed: true,
    },
  }));
}

/** Monaco wraps and draws a line anew when its inlays are set, so the lines that have theirs already are left alone. */
function redecorate(model: Model, before: readonly ShownLine[], notes: readonly LineNote[]): ShownLine[] {
  const wanted = new Map<number, string[]>();
  for (const { line, text } of notes) wanted.set(line, [...(wanted.get(line) ?? []), text]);
  const kept: ShownLine[] = [];
  const outdated: string[] = [];
  for (const shown of before) {
    const range = model.getDecorationRange(shown.decorationIds[0]);
    const line = range?.startLineNumber ?? 1;
    if (wanted.get(line)?.join() === shown.texts && endOf(model, line).equalsRange(range)) {
      kept.push(shown);
      wanted.delete(line);
    } else outdated.push(...shown.decorationIds);
  }
  const added = Array.from(wanted, ([line, texts]) => ({
    texts: texts.join(),
    decorations: texts.flatMap((text) => decorationsOf(endOf(model, line), text)),
  }));
  const ids = model.deltaDecorations(
    outdated,
    added.flatMap(({ decorations }) => decorations),
  );
  return [
    ...kept,
    ...added.map(({ texts, decorations }) => ({ texts, decorationIds: ids.splice(0, decorations.length) })),
  ];
}

/** Returns what replaces the notes. */
export function keepInlays(model: Model): (notes: readonly LineNote[]) => void {
  let notes: readonly LineNote[] = [];
  let shown: ShownLine[] = [];
  const show = (next: readonly LineNote[]): void => {
    notes = next.filter(({ line }) => line <= model.getLineCount());
    shown = redecorate(model, shown, notes);
  };
  model.onDidChangeContent(({ changes }) => show(changes.reduce(followChange, notes)));
  return show;
}
