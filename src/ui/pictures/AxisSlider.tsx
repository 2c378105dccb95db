// The slider of one axis. Under its track, the positions are marked at which a hover has lit cells.
import { type ReactNode, useEffect, useRef } from 'react';
import type { Picture } from '../../pictures/picture';
import { useAnswer } from '../state/pointing';
import { axisColour } from '../theme/tokens';

export interface AxisSliderProps {
  readonly picture: Pick<Picture, 'id' | 'grid' | 'axes'>;
  readonly axis: number;
  readonly position: number;
  onSlide(position: number): void;
}

export function AxisSlider({ picture: { id, grid, axes }, axis, position, onSlide }: AxisSliderProps): ReactNode {
  const { colour, name = `axis ${axis}`, labels } = axes[axis];
  const marks = useRef<SVGPathElement>(null);
  useEffect(
    () =>
      useAnswer.subscribe(({ elsewhere }) => {
        const lit = elsewhere?.get(id)?.positions[axis] ?? [];
        const path = lit.map((each) => `M${each} 0V1`).join('');
        if (path !== (marks.current?.getAttribute('d') ?? '')) marks.current?.setAttribute('d', path);
      }),
    [id, axis],
  );
  const last = grid[axis] - 1;
  return (
    <label className="axis-slider" style={{ color: axisColour(colour) }}>
      <span>{name}</span>
      <span className="track">
        <input
          type="range"
          min={0}
          max={last}
          value={position}
          aria-label={name}
          aria-valuetext={labels?.[position]}
          onChange={({ target }) => onSlide(Number(target.value))}
        />
        <svg className="lit-positions" viewBox={`0 0 ${last} 1`} preserveAspectRatio="none" aria-hidden="true">
          <path ref={marks} />
        </svg>
      </span>
      <span>{labels?.[position] ?? position}</span>
    </label>
  );
}
