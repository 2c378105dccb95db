// The expressions for a selection, which follow it as it changes.
import { X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { sizeOf } from '../../engine/layout/layout';
import type { Axis, Picture } from '../../pictures/picture';
import { countOf } from '../../pictures/selection';
import { countText } from '../../pictures/text';
import type { Frame } from '../../pictures/viewport';
import { IconButton } from '../chrome/IconButton';
import { Words } from '../chrome/Words';
import { cellFor } from '../pictures/FigureMenu';
import { useInspection } from '../state/inspecting';
import { axisColour } from '../theme/tokens';
import { addAsCell } from './adding';
import { describe, ExpressionRow } from './ExpressionRow';
import type { Selecting } from './use-selection';

/** A screen reader hears the result once the selection has stood still this long. */
const QUIET_MILLISECONDS = 250;

export interface SelectionPanelProps {
  readonly owner: string;
  readonly picture: Picture;
  readonly frame: Frame;
  readonly axes: readonly Axis[];
  readonly selecting: Selecting;
  onClose(): void;
}

/** It keeps the focus when there is nothing more for it to do. */
function Tool({ isUseful, onUse, children }: { isUseful: boolean; onUse(): void; children: ReactNode }): ReactNode {
  return (
    <button type="button" className="toggle" aria-disabled={!isUseful} onClick={() => isUseful && onUse()}>
      {children}
    </button>
  );
}

function Tools({ frame, axes, selecting }: Pick<SelectionPanelProps, 'frame' | 'axes' | 'selecting'>): ReactNode {
  const { selection, canUndo, clear, invert, undo, repeatAlong } = selecting;
  const { shape, rows, columns } = frame.grid;
  const hasCells = selection.length > 0;
  const isOuter = (axis: number): boolean => axis !== rows.axes.at(-1) && axis !== columns.axes.at(-1);
  return (
    <div className="selection-tools" role="toolbar" aria-label="Change the selection">
      <Tool isUseful={hasCells} onUse={clear}>
        Clear
      </Tool>
      <Tool isUseful onUse={invert}>
        Invert
      </Tool>
      <Tool isUseful={canUndo} onUse={undo}>
        Undo
      </Tool>
      {axes.map(
        ({ name, colour }, axis) =>
          isOuter(axis) &&
          shape[axis] > 1 && (
            <Tool key={axis} isUseful={hasCells} onUse={() => repeatAlong(axis)}>
              Repeat along <span style={{ color: axisColour(colour) }}>{name ?? `axis ${axis}`}</span>
            </Tool>
          ),
      )}
    </div>
  );
}

function Instructions({ canZoom }: { readonly canZoom: boolean }): ReactNode {
  return (
    <div className="muted selection-help">
      <p>Drag over cells, or click a cell or the number of a row or column. Do it again to take them away.</p>
      {canZoom && <p>To move a zoomed picture, drag with Alt or with two fingers.</p>}
      <p>
        By keyboard: arrows, <kbd>Space</kbd>, and <kbd>Shift</kbd> with an arrow.
      </p>
    </div>
  );
}

export function SelectionPanel({ owner, picture, frame, axes, selecting, onClose }: SelectionPanelProps): ReactNode {
  const { selection } = selecting;
  const cellId = cellFor(owner);
  const place = { pictureId: picture.id, ownerId: cellId === owner ? owner : undefined };
  const [asked, setAsked] = useState(selection);
  const { answer, problem, isWaiting } = useInspection('selection', cellId, { ...place, selection: asked });
  // A drag changes the selection faster than the worker may answer, so only one question is out at a time.
  useEffect(() => {
    if (!isWaiting) setAsked(selection);
  }, [isWaiting, selection]);
  const expressions = selection.length > 0 ? (answer?.expressions ?? []) : [];
  // The copies that broadcasting draws are no cells of the tensor's own.
  const size = expressions.length > 0 ? sizeOf(expressions[0].shape) : countOf(selection);
  const count = `${size > 0 ? countText(size, 'cell') : 'nothing'} selected`;
  const [heard, setHeard] = useState('');
  const news = `${count}. ${expressions.length > 0 ? describe(expressions[0]) : ''}`;
  const isSettled = asked === selection && !isWaiting;
  useEffect(() => {
    const timer = isSettled ? setTimeout(() => setHeard(news), QUIET_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  }, [isSettled, news]);
  const absence = problem ?? (isSettled && !answer ? 'Run the notebook again to get the expression.' : undefined);

  return (
    <section aria-label={`Index into ${picture.label}`}>
      <header>
        <b>Select to index</b>
        <span className="muted">{count}</span>
        <IconButton label="Stop selecting (Escape)" icon={X} onClick={onClose} />
      </header>
      <p className="unseen" role="status">
        {absence ?? heard}
      </p>
      <Tools frame={frame} axes={axes} selecting={selecting} />
      {absence && <p className="muted">{absence}</p>}
      {selection.length === 0 && <Instructions canZoom={frame.deepestZoom > 1} />}
      {expressions.length > 0 && (
        <ul aria-label="Expressions">
          {expressions.map((expression, rank) => (
            <ExpressionRow
              key={rank}
              expression={expression}
              isSimplest={rank === 0}
              onAdd={() => addAsCell(cellId, { ...place, selection, adding: expression.form })}
            />
          ))}
        </ul>
      )}
      {expressions.length > 0 && answer?.remark && (
        <p className="muted">
          <Words phrase={answer.remark} />
        </p>
      )}
    </section>
  );
}
