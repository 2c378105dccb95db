// The flat buffer: a lane for each view on it, and an arc for each stride of the view in question.
import { type ReactNode, useMemo } from 'react';
import { itemSize } from '../../engine/dtype';
import { defaultArrangement, Grid } from '../../pictures/arrangement';
import { listOf, plainText } from '../../pictures/phrase';
import type { Tile } from '../../pictures/picture';
import type { MemoryPicture } from '../../pictures/scene';
import { countText } from '../../pictures/text';
import { type Frame, frameFor, plotRoom, toPixel, type Viewport } from '../../pictures/viewport';
import { deferred } from '../chrome/deferred';
import { Words } from '../chrome/Words';
import { axisColour } from '../theme/tokens';
import { bucketEdges } from './geometry';
import { Plot } from './Plot';

const FigureMenu = deferred(async () => (await import('./FigureMenu')).FigureMenu);

const LANE_HEIGHT = 11;
const LONGEST_LANE_LABEL = 8;
const ARC_PITCH = 14;
const LABEL_CHARACTER = 6.1;

interface Arc {
  readonly key: string;
  readonly from: number;
  readonly to: number;
  readonly text: string;
  readonly colour: string;
  readonly isBroken?: boolean;
}

const withSign = (stride: number): string => (stride > 0 ? `+${stride}` : String(stride));

/** The shortest first, so that longer arcs pass under them. */
function arcsOf({ view: { layout, colours }, unmergeable }: MemoryPicture): Arc[] {
  const { shape, strides, offset } = layout;
  const arcs = strides.flatMap((stride, axis): Arc[] => {
    const text = `axis ${axis}: ${withSign(stride)}${unmergeable?.includes(axis) ? ' ✕' : ''}`;
    return shape[axis] > 1
      ? [{ key: `axis ${axis}`, from: offset, to: offset + stride, text, colour: axisColour(colours[axis]) }]
      : [];
  });
  arcs.sort((one, other) => Math.abs(one.to - one.from) - Math.abs(other.to - other.from));
  if (!unmergeable) return arcs;
  // From the last cell of the inner axis to the next cell in order, where a merged axis would need the same stride.
  const [outer, inner] = unmergeable;
  const [from, to] = [offset + (shape[inner] - 1) * strides[inner], offset + strides[outer]];
  const text = `next cell: ${withSign(to - from)}, not ${withSign(strides[inner])}`;
  return [...arcs, { key: 'break', from, to, text, colour: 'var(--error)', isBroken: true }];
}

function Arcs({ arcs, frame, viewport }: { arcs: readonly Arc[]; frame: Frame; viewport: Viewport }): ReactNode {
  const within = (pixel: number, margin: number): number =>
    Math.max(margin, Math.min(Math.max(frame.width, 2 * margin) - margin, pixel));
  const shapes = arcs.map(({ from, to, ...arc }, turn) => {
    const [start, end] = [from, to].map((address) => within(toPixel(viewport.x, address + 0.5), 0));
    return { ...arc, start, end, depth: 12 + turn * ARC_PITCH };
  });
  return (
    <g className="arcs">
      {shapes.map(({ key, start, end, depth, colour, isBroken }) => {
        const [radius, towards] = [Math.min(7, Math.abs(end - start) / 2), Math.sign(end - start)];
        const turn = (from: number, to: number): string => `Q${from} ${depth} ${to}`;
        // A stride of zero, or one too short to see, loops back on itself.
        const path =
          radius < 2
            ? `M${start} 1C${start - 12} ${depth + 4} ${end + 12} ${depth + 4} ${end} 5`
            : `M${start} 1V${depth - radius}${turn(start, start + towards * radius)} ${depth}H${end - towards * radius}${turn(end, end)} ${depth - radius}V4`;
        return (
          <g key={key} color={colour}>
            <path d={path} strokeDasharray={isBroken ? '4 3' : undefined} />
            <polygon points={`${end},-1 ${end - 3.5},6 ${end + 3.5},6`} />
          </g>
        );
      })}
      {shapes.map(({ key, start, end, depth, text, colour }, turn) => {
        const half = (text.length * LABEL_CHARACTER) / 2;
        // The legs of the deeper arcs pass through this row, and the label steps over those in its way.
        const legs = shapes.slice(turn + 1).flatMap((deeper) => [deeper.start, deeper.end]);
        const farthest = legs
          .sort((one, other) => one - other)
          .reduce((left, leg) => (leg > left && leg < left + 2 * half + 12 ? leg : left), Math.max(start, end));
        const fitsOnArc = Math.abs(end - start) > 2 * half + 16;
        const beside =
          farthest + 2 * half + 8 > Math.max(frame.width, 300) ? Math.min(start, end) - half - 8 : farthest + half + 8;
        return (
          <g key={key} color={colour} transform={`translate(${fitsOnArc ? (start + end) / 2 : beside} ${depth})`}>
            <rect x={-half - 3} y={-6} width={2 * half + 6} height={12} />
            <text y={3.5} textAnchor="middle">
              {text}
            </text>
          </g>
        );
      })}
    </g>
  );
}

function Lanes({
  labels,
  tile,
  frame,
  viewport,
}: {
  labels: readonly string[];
  tile: Tile;
  frame: Frame;
  viewport: Viewport;
}): ReactNode {
  const { starts, lengths } = bucketEdges(frame.grid.columns, viewport.x, tile.columns);
  const inset = viewport.x.pitch > 6 ? 1 : 0;
  const outline = (coverage: Uint8Array | undefined, level: number): string =>
    starts
      .map((start, bucket) => {
        const [left, right] = [Math.max(0, start + inset), Math.min(frame.width, start + lengths[bucket] - inset)];
        return coverage?.[bucket] === level && left < right ? `M${left} 0H${right}` : '';
      })
      .join('');
  return labels.map((label, lane) => (
    <g
      key={label}
      className={lane === 0 ? 'lane own' : 'lane'}
      transform={`translate(0 ${(labels.length - lane - 0.5) * LANE_HEIGHT})`}
    >
      <text x={-5} y={3.3} textAnchor="end">
        {label}
      </text>
      <path d={outline(tile.coverage?.[lane], 1)} />
      <path d={outline(tile.coverage?.[lane], 2)} className="overlap" />
    </g>
  ));
}

export function MemoryFigure({
  owner,
  memory,
  room,
}: {
  readonly owner: string;
  readonly memory: MemoryPicture;
  readonly room: number;
}): ReactNode {
  const { picture, owners, facts } = memory;
  const labels = (picture.lanes ?? []).map(({ label }) =>
    label.length > LONGEST_LANE_LABEL ? `${label.slice(0, LONGEST_LANE_LABEL - 1)}…` : label,
  );
  const frame = useMemo(() => {
    return frameFor(
      new Grid(picture.grid, defaultArrangement(picture.grid)),
      picture.summary.textLength,
      plotRoom(room),
    );
  }, [picture, room]);
  const arcs = arcsOf(memory);
  const lanesHeight = labels.length * LANE_HEIGHT + 3;
  const bytes = countText(picture.grid[0] * itemSize(picture.dtype), 'byte');
  const sharing = `${owners.length > 1 ? 'shared by' : 'of'} ${plainText(listOf(owners.map((name) => [name])))}, ${bytes}`;
  const footer = {
    left: Math.max(...labels.map(({ length }) => length)) * LABEL_CHARACTER + 6,
    height: lanesHeight + (arcs.length > 0 ? 2 + arcs.length * ARC_PITCH : 0),
    draw: (viewport: Viewport, tile: Tile): ReactNode => (
      <g transform={`translate(0 ${frame.height + 2})`}>
        <Lanes labels={labels} tile={tile} frame={frame} viewport={viewport} />
        <g transform={`translate(0 ${lanesHeight - 3})`}>
          <Arcs arcs={arcs} frame={frame} viewport={viewport} />
        </g>
      </g>
    ),
  };
  return (
    <figure className="figure memory" aria-label={`memory ${sharing}`}>
      <figcaption className="figure-title">
        <b>memory</b> <span>{sharing}</span>
        <span className="figure-tools">
          <FigureMenu owner={owner} picture={picture} />
        </span>
      </figcaption>
      {picture.tile && picture.grid[0] > 0 && (
        <Plot owner={owner} picture={picture} frame={frame} axes={picture.axes} footer={footer} />
      )}
      <p className="memory-facts">
        <Words phrase={facts} />
      </p>
    </figure>
  );
}
