// The row of a scene's pictures, whose sliders move together, and the words beside them.
import { MoveRight } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Cell } from '../../notebook/document';
import type { Picture } from '../../pictures/picture';
import type { Placed, Scene } from '../../pictures/scene';
import { type Stops, stopsAt } from '../../pictures/sliders';
import { Figure } from '../pictures/Figure';
import { setAxes } from '../state/editing';
import { useStore } from '../state/store';
import { Explanation } from './Explanation';
import { Sentences } from './Sentences';

export interface PicturesProps {
  readonly cell: Cell;
  readonly scene: Scene;
  readonly axisNames: ReadonlyMap<number, string>;
  onOpenLab(picture: Picture): void;
}

export function Pictures({ cell: { id, axes }, scene, axisNames, onOpenLab }: PicturesProps): ReactNode {
  const room = useStore((state) => state.room);
  const [stops, setStops] = useState<Stops>();
  const pin = useStore(({ notebook }) => (notebook.pin?.cellId === id ? notebook.pin : undefined));
  const pinned = scene.pictures.find(({ picture }) => picture.key === pin?.pictureKey)?.picture;
  // biome-ignore lint/correctness/useExhaustiveDependencies: the sliders go to a pinned cell once, not after each run
  useEffect(() => {
    if (pin && pinned?.grid.length === pin.position.length) setStops(stopsAt(pinned, pin.position.entries()));
  }, [pin, pinned?.key]);

  const draw = ({ picture, hasArrow, isLeading }: Placed): ReactNode => (
    <div key={picture.key} className="picture">
      {hasArrow && !isLeading && (
        <MoveRight className="joint" data-scalar={picture.grid.length === 0 || undefined} aria-hidden="true" />
      )}
      <Figure
        owner={id}
        picture={picture}
        room={room}
        settings={axes.get(picture.key)}
        axisNames={axisNames}
        stops={stops}
        onSlide={setStops}
        onSettings={(changes) => setAxes(id, picture.key, changes)}
        onOpenLab={() => onOpenLab(picture)}
      />
    </div>
  );
  const results = scene.pictures.filter(({ isLeading }) => isLeading).map(draw);
  const isLed = results.length > 0;
  const between = [
    <div key=" words" className="explanation">
      <Sentences phrases={scene.explanation} />
    </div>,
    <p key=" rule" className="made-from">
      made from
    </p>,
  ];
  // They are one list, so that a picture keeps its zoom when it changes places.
  return (
    <div className="pictures" data-led={isLed || undefined}>
      {[...results, ...(isLed ? between : []), ...scene.pictures.filter(({ isLeading }) => !isLeading).map(draw)]}
      <Explanation owner={id} phrases={isLed ? undefined : scene.explanation} />
    </div>
  );
}
