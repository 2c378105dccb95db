import { type D3ZoomEvent, select, type ZoomTransform, zoom, zoomIdentity } from 'd3';
import { type Frame, moveViewport, type Point, type Viewport } from '../../pictures/viewport';

export interface Gestures {
  zoomBy(factor: number, around?: Point): void;
  /** In pixels. */
  panBy(x: number, y: number): void;
  reset(): void;
  end(): void;
}

/** d3 reads the gestures. The viewport is our own, because rows and columns reach their full size at different zooms. */
export function followGestures(
  element: HTMLDivElement,
  frame: Frame,
  onMove: (viewport: Viewport, zoom: number) => void,
): Gestures {
  let [last, viewport]: [ZoomTransform, Viewport] = [zoomIdentity, frame.whole];
  const follow = ({ transform }: D3ZoomEvent<HTMLDivElement, unknown>): void => {
    const isPan = transform.k === last.k;
    // Two transforms of different scales agree on exactly one point, which is where the gesture is.
    const fixed = (before: number, after: number): number =>
      (before * transform.k - after * last.k) / (transform.k - last.k);
    const from: Point = isPan ? [last.x, last.y] : [fixed(last.x, transform.x), fixed(last.y, transform.y)];
    viewport = moveViewport(frame, viewport, transform.k, from, isPan ? [transform.x, transform.y] : from);
    last = transform;
    onMove(viewport, transform.k);
  };
  // Until a picture is zoomed or chosen, the wheel and a single finger scroll the page.
  const accepts = (event: WheelEvent & TouchEvent): boolean => {
    if (event.type === 'wheel') return event.ctrlKey || event.metaKey || element.contains(document.activeElement);
    return event.type === 'touchstart' ? event.touches.length > 1 || last.k > 1 : !event.button;
  };
  const behaviour = zoom<HTMLDivElement, unknown>()
    .clickDistance(4)
    .extent([
      [0, 0],
      [frame.width, frame.height],
    ])
    .scaleExtent([1, frame.deepestZoom])
    .filter(accepts)
    .on('zoom', follow);
  const target = select(element).property('__zoom', zoomIdentity).call(behaviour);
  return {
    zoomBy: (factor, around) => behaviour.scaleBy(target, factor, around && [...around]),
    panBy: (x, y) => behaviour.translateBy(target, x / last.k, y / last.k),
    reset: () => behaviour.scaleTo(target, 1),
    end: () => void target.on('.zoom', null),
  };
}
