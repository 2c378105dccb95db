import { MoveRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Picture } from '../../pictures/picture';
import type { Answer } from '../../runtime/notebook/client';
import { Heatmap } from '../pictures/Heatmap';

export interface IllustratedProps {
  readonly owner: string;
  readonly illustration: NonNullable<Answer<'puzzle'>>['example'];
  readonly room: number;
}

/** A puzzle's inputs, an arrow, and what was made of them. */
export function Illustrated({ owner, illustration: { numbers, givens, results }, room }: IllustratedProps): ReactNode {
  const draw = (picture: Picture): ReactNode => (
    <Heatmap key={picture.key} owner={owner} picture={picture} room={room} />
  );
  return (
    <div className="pictures puzzle-pictures">
      {givens.map(draw)}
      {numbers.length > 0 && (
        <p className="puzzle-numbers">
          {numbers.map((text) => (
            <code key={text}>{text}</code>
          ))}
        </p>
      )}
      {results.length > 0 && (
        <div className="puzzle-results">
          {givens.length + numbers.length > 0 && <MoveRight className="joint" aria-hidden="true" />}
          <div>{results.map(draw)}</div>
        </div>
      )}
    </div>
  );
}
