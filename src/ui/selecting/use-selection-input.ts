// Selecting cells by mouse, touch and keyboard.
import {
  type FocusEvent,
  type HTMLAttributes,
  type KeyboardEvent,
  type PointerEvent,
  type RefObject,
  useEffect,
  useRef,
  useState,
} from 'react';
import { toDistance } from '../../pictures/viewport';
import { chordOf } from '../keys/chord';
import { type Cursor, MOVES, moveCursor, revealCursor, zoomByKey } from '../pictures/cursor';
import type { PlotView } from '../pictures/Plot';
import { commandFor } from './keys';
import type { Selecting, Target } from './use-selection';

/** How far a zoomed picture moves, as a share of how far a drag has left it. */
const EDGE_PULL = 0.3;

const beyond = (pixel: number, length: number): number => pixel - Math.max(0, Math.min(length, pixel));

/** One finger or the plain mouse selects. The wheel, two fingers and Alt still reach the gestures underneath. */
function useShield(layer: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const listening = new AbortController();
    const shield = (event: MouseEvent | TouchEvent): void => {
      if ('touches' in event ? event.touches.length === 1 : !event.altKey) event.stopPropagation();
    };
    for (const type of ['mousedown', 'dblclick', 'touchstart'] as const)
      layer.current?.addEventListener(type, shield, { signal: listening.signal, passive: true });
    return () => listening.abort();
  }, [layer]);
}

export function useSelectionInput(
  layer: RefObject<HTMLElement | null>,
  { frame, camera, margins }: PlotView,
  selecting: Selecting,
): { cursor: Cursor; isByKeyboard: boolean; handlers: HTMLAttributes<HTMLElement> } {
  const { rows, columns } = frame.grid;
  const [moved, setCursor] = useState<Cursor>({ row: 0, column: 0 });
  const cursor = { row: Math.min(moved.row, rows.count - 1), column: Math.min(moved.column, columns.count - 1) };
  const [isByKeyboard, setByKeyboard] = useState(false);
  /** Where the drag is. One that began on the ticks goes on taking whole rows or columns. */
  const drag = useRef<Target>(undefined);
  useShield(layer);

  const locate = ({ currentTarget, clientX, clientY }: PointerEvent): Cursor & { x: number; y: number } => {
    const { left, top } = currentTarget.getBoundingClientRect();
    const [x, y] = [clientX - left - margins.left, clientY - top - margins.top];
    const { viewport } = camera;
    const row = rows.indexAt(toDistance(viewport.y, y - beyond(y, frame.height - 0.01)));
    return { x, y, row, column: columns.indexAt(toDistance(viewport.x, x - beyond(x, frame.width - 0.01))) };
  };

  const onPointerDown = (event: PointerEvent): void => {
    // A second finger makes a pinch of what the first began.
    if (!event.isPrimary && drag.current) selecting.undo();
    drag.current = undefined;
    if (!event.isPrimary || event.button !== 0 || event.altKey) return;
    const { x, y, row, column } = locate(event);
    drag.current = { row: y < 0 ? undefined : row, column: x < 0 ? undefined : column };
    event.currentTarget.setPointerCapture(event.pointerId);
    (event.shiftKey ? selecting.stretch : selecting.toggle)(drag.current);
    setCursor({ row, column });
    setByKeyboard(false);
  };

  const onPointerMove = (event: PointerEvent): void => {
    const last = drag.current;
    if (!last) return;
    const { x, y, row, column } = locate(event);
    const [hasRow, hasColumn] = [last.row !== undefined, last.column !== undefined];
    const pull = (pixel: number, length: number): number => -EDGE_PULL * beyond(pixel, length);
    if (camera.isZoomed) camera.panBy(hasColumn ? pull(x, frame.width) : 0, hasRow ? pull(y, frame.height) : 0);
    drag.current = { row: hasRow ? row : undefined, column: hasColumn ? column : undefined };
    if (drag.current.row === last.row && drag.current.column === last.column) return;
    selecting.stretch(drag.current);
    setCursor({ row, column });
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
    const [move, command] = [isPlain && MOVES[event.key], commandFor(chordOf(event))];
    if (move) {
      const next = moveCursor(frame, camera, cursor, move);
      if (event.shiftKey) selecting.stretch(next, cursor);
      else selecting.lift();
      setCursor(next);
      const cells = event.currentTarget.closest<HTMLElement>('.plot-cells');
      if (cells) revealCursor(cells, frame, camera, next);
    } else if (command) command(selecting, cursor);
    else if (!isPlain || !zoomByKey(event.key, frame, camera, cursor)) return;
    event.preventDefault();
    setByKeyboard(true);
  };

  const onFocus = ({ currentTarget }: FocusEvent): void => setByKeyboard(currentTarget.matches(':focus-visible'));
  const onLostPointerCapture = (): void => {
    drag.current = undefined;
  };
  return { cursor, isByKeyboard, handlers: { onPointerDown, onPointerMove, onLostPointerCapture, onKeyDown, onFocus } };
}
