import { type FocusEvent, type ReactNode, useEffect, useState } from 'react';
import { PREDICTION_START } from '../../learning/prediction-start';
import type { Cell } from '../../notebook/document';
import { deferred } from '../chrome/deferred';
import { Editor } from '../editor/Editor';
import { requestFocus } from '../state/editing';
import { setPassed } from '../state/predictions';
import { useStore } from '../state/store';
import { Sketch } from './Sketch';

const Rendered = deferred(async () => (await import('./Rendered')).Rendered, Sketch);
const PredictionCell = deferred<{ readonly cell: Cell }>(
  async () => (await import('../learn/PredictionCell')).PredictionCell,
  // The text goes on to mark the right choice.
  ({ cell }) => <Sketch text={cell.text.split(PREDICTION_START)[0]} />,
);

export function MarkdownCell({ cell, number }: { readonly cell: Cell; readonly number: number }): ReactNode {
  const request = useStore(({ focusRequest }) => (focusRequest?.cellId === cell.id ? focusRequest : undefined));
  const [ended, setEnded] = useState<typeof request>();
  // Whoever writes a prediction knows its answer, and must not see the cells below vanish.
  useEffect(() => {
    if (request?.mode === 'edit') setPassed([cell.id], true);
  }, [request, cell.id]);
  if (request?.mode === 'edit' && request !== ended) {
    // Switching to another window is no reason to stop editing.
    const onBlur = ({ currentTarget, relatedTarget }: FocusEvent): void => {
      if (document.hasFocus() && !currentTarget.contains(relatedTarget)) setEnded(request);
    };
    return (
      // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the editor inside it lose the focus
      <div className="code" onBlur={onBlur}>
        <Editor cell={cell} label={`Markdown of cell ${number}`} />
      </div>
    );
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: Enter and the cell's Edit button do the same
    <div onDoubleClick={() => requestFocus(cell.id, 'edit')}>
      {PREDICTION_START.test(cell.text) ? (
        <PredictionCell cell={cell} />
      ) : cell.text.trim() ? (
        <Rendered text={cell.text} />
      ) : (
        <p className="markdown placeholder">Double-click to write Markdown</p>
      )}
    </div>
  );
}
