import { type ReactNode, useEffect, useRef } from 'react';
import type { Cell } from '../../notebook/document';
import type { Focus, Scene } from '../../pictures/scene';
import { setFocus } from '../state/editing';

const placeOf = ({ line, path }: Focus): string => JSON.stringify([line, path]);

/** Jumps to the steps, deep inside a call, that make or apply a mask. */
export function MasksInside({ cell, scene }: { readonly cell: Cell; readonly scene: Scene }): ReactNode {
  const toolbar = useRef<HTMLDivElement>(null);
  const isJumping = useRef(false);
  useEffect(() => {
    const pictures = isJumping.current ? toolbar.current?.parentElement?.querySelectorAll('.picture') : undefined;
    const isLed = scene.pictures.some(({ isLeading }) => isLeading);
    pictures?.[isLed ? 0 : pictures.length - 1]?.scrollIntoView({ block: 'nearest' });
    isJumping.current = false;
  }, [scene]);
  if (!scene.masks?.length) return null;
  return (
    <div ref={toolbar} className="shortcuts" role="toolbar" aria-label="Masks inside">
      <span className="muted">Masks inside</span>
      {scene.masks.map(({ label, focus }) => (
        <button
          key={label}
          type="button"
          className="button"
          aria-pressed={placeOf(focus) === placeOf(cell.focus)}
          onClick={() => {
            isJumping.current = true;
            setFocus(cell.id, focus);
          }}
        >
          <code>{label}</code>
        </button>
      ))}
    </div>
  );
}
