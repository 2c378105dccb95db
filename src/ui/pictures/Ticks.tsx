// The positions along the rows and columns, each axis in its own colour.
import { range, tickStep } from 'd3';
import { memo, type ReactNode } from 'react';
import type { Track } from '../../pictures/arrangement';
import type { Axis } from '../../pictures/picture';
import { type Frame, type Scale, toDistance, toPixel, type Viewport } from '../../pictures/viewport';
import { axisColour } from '../theme/tokens';

const LINE = 14;
const TICK_CHARACTER = 6;
const LONGEST_LABEL = 10;
const MOST_TICKS = 80;

function textAt({ labels, name }: Axis, position: number, isNamed: boolean): string {
  const text = labels?.[position] ?? (isNamed && name ? `${name} ${position}` : String(position));
  return text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text;
}

function widestTick(axis: Axis, length: number, isNamed = false): number {
  const positions = axis.labels ? range(length) : [Math.max(0, length - 1)];
  return (
    positions.reduce((widest, position) => Math.max(widest, textAt(axis, position, isNamed).length), 1) * TICK_CHARACTER
  );
}

const needsSlant = (axis: Axis, length: number, pitch: number): boolean =>
  axis.labels !== undefined && widestTick(axis, length) + 4 > pitch;

/** The room that each axis of the rows takes at the left, and each of the columns above. */
function bands(
  { grid: { rows, columns }, whole, deepestZoom }: Frame,
  axes: readonly Axis[],
): { left: number[]; top: number[] } {
  return {
    left: rows.axes.map((axis, level) => widestTick(axes[axis], rows.lengths[level]) + 7),
    top: columns.axes.map((axis, level) => {
      const length = columns.lengths[level];
      // Over a large picture, the line of a lone facet would only put it out of level with its neighbours.
      if (length === 1 && deepestZoom > 1 && level < columns.axes.length - 1) return 0;
      return needsSlant(axes[axis], length, whole.x.pitch * columns.pitches[level])
        ? widestTick(axes[axis], length) * 0.75 + 8
        : LINE;
    }),
  };
}

const total = (lengths: readonly number[]): number => lengths.reduce((sum, length) => sum + length, 0);

export function marginsFor(frame: Frame, axes: readonly Axis[]): { left: number; top: number } {
  const { left, top } = bands(frame, axes);
  // A vector that stands as a column keeps the line, so that its cells are level with the rows beside it.
  return { left: total(left), top: left.length > 0 ? Math.max(LINE, total(top)) : total(top) };
}

interface Tick {
  readonly key: number;
  readonly position: number;
  /** The pixels that its group of cells spans. */
  readonly from: number;
  readonly to: number;
}

function ticksAt(track: Track, level: number, scale: Scale, pixels: number, spacing: number): Tick[] {
  const inner = track.lengths.slice(level + 1).reduce((product, length) => product * length, 1);
  const length = track.lengths[level];
  const pitch = track.pitches[level] * scale.pitch;
  const step = pitch >= spacing ? 1 : Math.ceil(tickStep(0, (1.6 * spacing) / pitch, 1));
  if (track.count === 0 || (level > 0 && pitch * length < spacing)) return [];
  const [first, last] = [0, pixels - 1].map((pixel) => Math.floor(track.indexAt(toDistance(scale, pixel)) / inner));
  const ticks: Tick[] = [];
  for (let group = first; group <= last && ticks.length < MOST_TICKS; ) {
    const position = group % length;
    const from = Math.max(0, toPixel(scale, track.distanceOf(group * inner)));
    const to = Math.min(pixels, toPixel(scale, track.distanceOf((group + 1) * inner - 1) + 1));
    const crowdsNextFacet = level > 0 && step > 1 && (length - position) * pitch < spacing;
    if (position % step === 0 && !crowdsNextFacet && to - from >= Math.min(pitch, spacing) * 0.6)
      ticks.push({ key: group, position, from, to });
    group += Math.min(step - (position % step), length - position);
  }
  return ticks;
}

export interface TicksProps {
  readonly frame: Frame;
  readonly viewport: Viewport;
  readonly axes: readonly Axis[];
}

/** Its origin is the corner of the first cell. */
export const Ticks = memo(function Ticks({ frame, viewport, axes }: TicksProps): ReactNode {
  const { rows, columns } = frame.grid;
  const { left, top } = bands(frame, axes);
  const across = columns.axes.map((axis, level) => {
    const isFacet = level < columns.axes.length - 1;
    if (top[level] === 0) return null;
    const isSlanted = top[level] > LINE;
    const y = -total(top.slice(level + 1)) - 4;
    const spacing = isSlanted ? LINE : widestTick(axes[axis], columns.lengths[level]) + 5;
    return (
      <g key={axis} color={axisColour(axes[axis].colour)}>
        {ticksAt(columns, level, viewport.x, frame.width, spacing).map(({ key, position, from, to }) => {
          const middle = (from + to) / 2;
          const isNamed = isFacet && widestTick(axes[axis], columns.lengths[level], true) < to - from;
          return (
            <g key={key}>
              {isFacet && <line x1={from + 1} x2={to - 1} y1={y + 2.5} y2={y + 2.5} />}
              <text
                x={middle}
                y={y}
                textAnchor={isSlanted ? 'start' : 'middle'}
                transform={isSlanted ? `rotate(-45 ${middle} ${y})` : undefined}
              >
                {textAt(axes[axis], position, isNamed)}
              </text>
            </g>
          );
        })}
      </g>
    );
  });
  const down = rows.axes.map((axis, level) => {
    const x = -total(left.slice(level + 1)) - 5;
    return (
      <g key={axis} color={axisColour(axes[axis].colour)}>
        {ticksAt(rows, level, viewport.y, frame.height, LINE - 2).map(({ key, position, from, to }) => (
          <g key={key}>
            {level < rows.axes.length - 1 && <line x1={x + 3} x2={x + 3} y1={from + 1} y2={to - 1} />}
            <text x={x} y={(from + to) / 2 + 3.5} textAnchor="end">
              {textAt(axes[axis], position, false)}
            </text>
          </g>
        ))}
      </g>
    );
  });
  return <g className="ticks">{[...across, ...down]}</g>;
});
