// The flat buffer: a lane for each view on it, and an arc for each stride of the view in question.
import { type ReactNode, useMemo } from 'react';
import { itemSize } from '../../engine/dtype';
import { defaultArrangement, Grid } from '../../pictures/arrangement';
import { listOf, plainText } from '../../pictures/phrase';
import type { Tile } from '../../pictures/picture';
import type { MemoryPicture } from '../../pictures/scene';
import { countText } from '../../pictures/text';
import { type Frame, frameFor, plotRoom, type Viewport } from '../../pictures/viewport';
import { deferred } from '../chrome/deferred';
import { Words } from '../chrome/Words';
import { bucketEdges } from './geometry';
import { Plot } from './Plot';
import { ARC_PITCH, arcsOf, LABEL_CHARACTER, StrideArcs } from './StrideArcs';

const FigureMenu = deferred(async () => (await import('./FigureMenu')).FigureMenu);

const LANE_HEIGHT = 11;
const LONGEST_LANE_LABEL = 8;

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
          <StrideArcs arcs={arcs} frame={frame} viewport={viewport} />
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
