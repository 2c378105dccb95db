// In a long notebook, pictures are drawn only near the screen. The others leave their names, and keep their room.
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Scene } from '../../pictures/scene';
import { tupleText } from '../../pictures/text';
import { useStore } from '../state/store';

const MOST_CELLS_ALL_DRAWN = 24;
const MARGIN = '30%';

export interface NearSceneProps {
  readonly cellId: string;
  readonly scene: Scene;
  readonly children: ReactNode;
}

export function NearScene({ cellId, scene, children }: NearSceneProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const isAlwaysDrawn = useStore(
    ({ notebook: { cells, pin } }) => cells.length <= MOST_CELLS_ALL_DRAWN || pin?.cellId === cellId,
  );
  const [isNear, setNear] = useState(isAlwaysDrawn);
  useEffect(() => {
    if (isAlwaysDrawn || !element.current) return;
    const observer = new IntersectionObserver((entries) => setNear(entries[entries.length - 1].isIntersecting), {
      root: document,
      rootMargin: MARGIN,
    });
    const drawNow = (): void => flushSync(() => setNear(true));
    observer.observe(element.current);
    addEventListener('beforeprint', drawNow);
    return () => {
      observer.disconnect();
      removeEventListener('beforeprint', drawNow);
    };
  }, [isAlwaysDrawn]);
  const isDrawn = isAlwaysDrawn || isNear;
  // What was drawn stays as it was, so that a panel or a zoom is still there on coming back.
  const drawn = useRef<ReactNode>(null);
  if (isDrawn) drawn.current = children;
  return (
    <>
      <div ref={element} className="near-scene" data-far={!isDrawn || undefined}>
        {drawn.current}
      </div>
      {!isDrawn &&
        scene.pictures.map(({ picture: { key, label, layout, dtype } }) => (
          <figure key={key} className="far-figure" aria-label={`${label} ${tupleText(layout.shape)} ${dtype}`} />
        ))}
    </>
  );
}
