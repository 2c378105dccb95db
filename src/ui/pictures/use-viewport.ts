import { type RefObject, useEffect, useRef, useState } from 'react';
import type { Frame, Point, Viewport } from '../../pictures/viewport';
import type { Gestures } from './gestures';

export interface Camera extends Omit<Gestures, 'end'> {
  readonly viewport: Viewport;
  readonly isZoomed: boolean;
  /** The buttons then zoom in on this point, so that any cell can be reached without dragging. */
  aimAt(point: Point): void;
}

const geometryOf = ({ grid, width, height }: Frame): string =>
  [grid.shape, grid.arrangement.placements, width, height].join(';');

/** Only a picture that is too large to show its numbers loads the gestures. */
export function useViewport(element: RefObject<HTMLDivElement | null>, frame: Frame): Camera {
  const geometry = geometryOf(frame);
  const [moved, setMoved] = useState<{ geometry: string; viewport: Viewport; zoom: number }>();
  const gestures = useRef<Promise<Gestures>>(undefined);
  const aim = useRef<Point>(undefined);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new frame of the same geometry keeps its viewport
  useEffect(() => {
    const surface = element.current;
    if (!surface || frame.deepestZoom === 1) return;
    const following = import('./gestures').then(({ followGestures }) =>
      followGestures(surface, frame, (viewport, zoom) => setMoved({ geometry, viewport, zoom })),
    );
    gestures.current = following;
    return () => {
      void following.then(({ end }) => end());
      gestures.current = undefined;
      aim.current = undefined;
      setMoved(undefined);
    };
  }, [geometry, frame.deepestZoom, element]);

  const current = moved?.geometry === geometry ? moved : { viewport: frame.whole, zoom: 1 };
  return {
    viewport: current.viewport,
    isZoomed: current.zoom > 1,
    aimAt(point) {
      aim.current = point;
    },
    zoomBy: (factor, around = aim.current) => void gestures.current?.then(({ zoomBy }) => zoomBy(factor, around)),
    panBy: (x, y) => void gestures.current?.then(({ panBy }) => panBy(x, y)),
    reset: () => void gestures.current?.then(({ reset }) => reset()),
  };
}
