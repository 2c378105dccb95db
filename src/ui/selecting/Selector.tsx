// "Select to index": the layer over a picture on which cells are selected, and beside it the code that picks them.
import './selecting.css';
import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import { createPortal } from 'react-dom';
import type { Picture } from '../../pictures/picture';
import { covers } from '../../pictures/selection';
import { subscriptText } from '../../pictures/text';
import { PADDING } from '../pictures/geometry';
import type { PlotView } from '../pictures/Plot';
import { plotOf, point } from '../state/pointing';
import { usePalette } from '../theme/theme';
import { paintSelection } from './paint-selection';
import { SelectionPanel } from './SelectionPanel';
import { useSelection } from './use-selection';
import { useSelectionInput } from './use-selection-input';

const KEYS = 'Arrow keys move, Space selects a cell, Shift with an arrow selects a block, Escape leaves.';

export interface SelectorProps extends PlotView {
  readonly owner: string;
  readonly picture: Picture;
  /** Where the panel goes. */
  readonly slot: HTMLElement;
  onClose(): void;
}

export function Selector(props: SelectorProps): ReactNode {
  const { owner, picture, frame, camera, axes, margins, slot, onClose } = props;
  const layer = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const palette = usePalette();
  const selecting = useSelection(picture, frame.grid);
  const { cursor, isByKeyboard, handlers } = useSelectionInput(layer, props, selecting);
  const { selection } = selecting;
  const { viewport } = camera;
  const { row, column } = cursor;

  useLayoutEffect(() => {
    const look = { frame, viewport, palette, selection, cursor: isByKeyboard ? { row, column } : undefined };
    if (canvas.current) paintSelection(canvas.current, look);
  }, [frame, viewport, palette, selection, isByKeyboard, row, column]);
  useEffect(() => {
    point(undefined);
    slot.scrollIntoView({ block: 'nearest' });
    layer.current?.focus();
  }, [slot]);

  const close = (): void => {
    const cells = layer.current?.closest<HTMLElement>('.plot-cells');
    onClose();
    // They take the focus only once this layer has gone.
    setTimeout(() => cells?.focus({ preventScroll: true }));
  };
  const closeOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    close();
  };
  const cell = frame.grid.cellAt(row, column);
  const value = plotOf(picture.id)?.appearanceOf(cell)?.text;
  const state = covers(selection, selecting.blockAt(cursor)) ? 'selected' : 'not selected';
  const corner = { left: margins.left - PADDING, top: margins.top - PADDING };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the key from the layer and the panel
    <div onKeyDown={closeOnEscape}>
      <div
        ref={layer}
        className="selector"
        style={{ left: -margins.left, top: -margins.top }}
        role="application"
        aria-label={`Select cells of ${picture.label}. ${KEYS}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the application role is for a widget with keys of its own
        tabIndex={0}
        {...handlers}
      >
        <canvas
          ref={canvas}
          style={{ ...corner, width: frame.width + 2 * PADDING, height: frame.height + 2 * PADDING }}
        />
      </div>
      {createPortal(
        <>
          <p className="unseen" aria-live="polite">
            {isByKeyboard && [subscriptText(picture.label, cell), value, state].filter(Boolean).join(', ')}
          </p>
          <SelectionPanel
            owner={owner}
            picture={picture}
            frame={frame}
            axes={axes}
            selecting={selecting}
            onClose={close}
          />
        </>,
        slot,
      )}
    </div>
  );
}
