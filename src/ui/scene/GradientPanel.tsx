// The gradient of the step's result, under its pictures. Pinning a cell of the result narrows it to that cell.
import { type ReactNode, useEffect } from 'react';
import type { Cell } from '../../notebook/document';
import type { Scene } from '../../pictures/scene';
import { Figure } from '../pictures/Figure';
import { setFocus } from '../state/editing';
import { useStore } from '../state/store';
import { Sentences } from './Sentences';

export interface GradientPanelProps {
  readonly cell: Cell;
  readonly scene: Scene;
  readonly axisNames: ReadonlyMap<number, string>;
}

export function GradientPanel({ cell: { id, focus }, scene, axisNames }: GradientPanelProps): ReactNode {
  const room = useStore((state) => state.room);
  const pinned = useStore(({ notebook: { pin } }) =>
    pin?.cellId === id && pin.pictureKey === scene.floatResult ? pin.position : undefined,
  );
  const asked = focus.gradient?.cell;
  useEffect(() => {
    if (pinned?.join() !== asked?.join()) setFocus(id, { gradient: { cell: pinned } });
  }, [id, pinned, asked]);
  const { pictures = [], sentences = [['Running again to keep what gradients need…']] } = scene.gradient ?? {};
  return (
    <section className="gradient pictures" aria-label="Gradient">
      {pictures.map((picture) => (
        <Figure key={picture.key} owner={id} picture={picture} room={room} axisNames={axisNames} />
      ))}
      <div className="explanation">
        <Sentences phrases={sentences} />
      </div>
    </section>
  );
}
