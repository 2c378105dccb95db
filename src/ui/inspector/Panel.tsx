// The frame that the two inspectors share.
import { X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Scene } from '../../pictures/scene';
import { IconButton } from '../chrome/IconButton';
import { isInspectorAskedFor } from '../state/inspectors';
import './inspector.css';

/** The pixels that a panel's border and padding take from the room. */
export const INSET = 26;

export interface InspectorProps {
  readonly cellId: string;
  readonly scene: Scene;
  onClose(): void;
}

interface PanelProps {
  readonly name: string;
  readonly controls: ReactNode;
  readonly isWaiting: boolean;
  /** Stands in for the content. */
  readonly notice: string | undefined;
  readonly children: ReactNode;
  onClose(): void;
}

export function Panel({ name, controls, isWaiting, notice, children, onClose }: PanelProps): ReactNode {
  const section = useRef<HTMLElement>(null);
  const isFilled = Boolean(children);
  // Its button may be at the foot of the screen.
  const hasScrolled = useRef(!isInspectorAskedFor());
  useEffect(() => {
    if (!hasScrolled.current) section.current?.scrollIntoView({ block: 'nearest' });
    hasScrolled.current ||= isFilled;
  }, [isFilled]);
  return (
    <section ref={section} className="inspector" aria-label={name} aria-busy={isWaiting}>
      <header>
        <div className="inspector-controls">{controls || <b>{name}</b>}</div>
        <IconButton label={`Close the ${name.toLowerCase()}`} icon={X} onClick={onClose} />
      </header>
      {children || <p className="muted">{notice ?? 'Working it out…'}</p>}
    </section>
  );
}
