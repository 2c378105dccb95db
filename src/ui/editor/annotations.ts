// What a run adds to a cell's text: inlays, the marks of errors and hints, and the band behind the statement that is drawn.
import type { Annotations, Mark } from './contract';
import { keepInlays } from './inlays';
import { monaco } from './monaco';

type Model = monaco.editor.ITextModel;

function setMarkers(model: Model, owner: string, marks: readonly Mark[], severity: monaco.MarkerSeverity): void {
  if (marks.length === 0 && monaco.editor.getModelMarkers({ owner, resource: model.uri }).length === 0) return;
  const markers = marks.map(({ start, end, message }) => ({
    ...monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(Math.max(end, start + 1))),
    message,
    severity,
  }));
  monaco.editor.setModelMarkers(model, owner, markers);
}

export function annotator(
  editor: monaco.editor.IStandaloneCodeEditor,
  model: Model,
): (annotations: Annotations) => void {
  const highlight = editor.createDecorationsCollection();
  const showNotes = keepInlays(model);
  return (annotations) => {
    const { source, errors, hints, lines } = annotations;
    const text = model.getValue();
    if (hints.every((hint) => hint.source === text)) setMarkers(model, 'hints', hints, monaco.MarkerSeverity.Warning);
    if (source !== text) return;
    if (annotations.inlays)
      showNotes(
        annotations.inlays.map((inlay) => ({ line: model.getPositionAt(inlay.end).lineNumber, text: inlay.text })),
      );
    const options = { isWholeLine: true, className: 'drawn-line', marginClassName: 'drawn-margin' };
    const band = lines && new monaco.Range(lines[0], 1, lines[1], 1);
    if (!monaco.Range.equalsRange(band, highlight.getRange(0))) highlight.set(band ? [{ range: band, options }] : []);
    setMarkers(model, 'run', errors, monaco.MarkerSeverity.Error);
  };
}
