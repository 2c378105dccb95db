// The cells of one picture: a canvas for them, one for lineage, and SVG for the axes.
import { type ReactNode, useLayoutEffect, useMemo, useRef } from 'react';
import { type Axis, Kind, type Picture, type Tile } from '../../pictures/picture';
import { bucketAt, type Frame, type Viewport, windowFor } from '../../pictures/viewport';
import { registerPlot } from '../state/pointing';
import { usePalette } from '../theme/theme';
import { colourScale, textOfBucket } from './colours';
import { cellBox, PADDING } from './geometry';
import { paintTile } from './paint-cells';
import { paintMarks } from './paint-marks';
import type { Painting } from './painting';
import { marginsFor, Ticks } from './Ticks';
import { useCellInput } from './use-cell-input';
import { useFontsReady } from './use-fonts-ready';
import { useStable } from './use-stable';
import { useTile } from './use-tile';
import { type Camera, useViewport } from './use-viewport';
import { ZoomButtons } from './ZoomButtons';

/** What a layer over the cells needs to know. `margins` are the room that the ticks take. */
export interface PlotView {
  readonly frame: Frame;
  readonly camera: Camera;
  readonly axes: readonly Axis[];
  readonly margins: { readonly left: number; readonly top: number };
}

export interface PlotProps {
  readonly owner: string;
  readonly picture: Picture;
  readonly frame: Frame;
  readonly axes: readonly Axis[];
  /** More to draw under the cells, in their coordinates. */
  readonly footer?: { readonly height: number; readonly left: number; draw(viewport: Viewport, tile: Tile): ReactNode };
  /** A layer over the cells, which takes the pointer and the keyboard in their place. */
  cover?(view: PlotView): ReactNode;
}

const ORIGIN_KEY = ' ? finds where a NaN or an infinity started.';

const hasSpecialValues = ({ summary }: Picture): boolean =>
  [Kind.nan, Kind.positiveInfinity, Kind.negativeInfinity].some((kind) => summary.counts?.[kind]);

function register(owner: string, painting: Painting, surface: HTMLElement, marksCanvas: HTMLCanvasElement): () => void {
  const { picture, frame, viewport, tile, palette } = painting;
  return registerPlot({
    owner,
    picture,
    window: tile,
    isInSight() {
      const { top, bottom } = surface.getBoundingClientRect();
      return bottom > -innerHeight / 2 && top < 1.5 * innerHeight;
    },
    rectangleOf(cell) {
      const box = cellBox(frame, viewport, cell);
      const { left, top } = surface.getBoundingClientRect();
      return box && new DOMRect(left + box.x, top + box.y, box.width, box.height);
    },
    appearanceOf(cell) {
      const bucket = bucketAt(tile, frame.grid.rows.indexOf(cell), frame.grid.columns.indexOf(cell));
      if (bucket === undefined) return undefined;
      return {
        ...colourScale(picture, palette)(tile.kinds[bucket], tile.values[bucket]),
        text: textOfBucket(tile, bucket, picture),
      };
    },
    light(marks, pointed) {
      // A canvas that shows is a layer, which costs time in every frame, so one with no marks is hidden.
      const wasLit = !marksCanvas.hidden;
      marksCanvas.hidden = !marks && !pointed;
      if (wasLit || marks || pointed) paintMarks(marksCanvas, painting, marks, pointed);
    },
  });
}

export function Plot({ owner, picture, frame, axes, footer, cover }: PlotProps): ReactNode {
  const surface = useRef<HTMLDivElement>(null);
  const cells = useRef<HTMLCanvasElement>(null);
  const marks = useRef<HTMLCanvasElement>(null);
  const palette = usePalette();
  const hasFonts = useFontsReady();
  const camera = useViewport(surface, frame);
  const { viewport } = camera;
  const tile = useTile(
    picture,
    useMemo(() => windowFor(frame, viewport), [frame, viewport]),
  );
  const input = useCellInput(picture.id, frame, camera, tile);

  const look = useStable({ picture: { ...picture, id: '' }, frame, viewport, tile });
  const ticks = useStable({ frame, viewport, axes });

  // biome-ignore lint/correctness/useExhaustiveDependencies: a canvas does not redraw its text when the font arrives
  useLayoutEffect(() => {
    if (look.tile && cells.current) paintTile(cells.current, { ...look, tile: look.tile, palette });
  }, [look, palette, hasFonts]);
  useLayoutEffect(() => {
    if (!tile || !surface.current || !marks.current) return;
    return register(owner, { picture, frame, viewport, tile, palette }, surface.current, marks.current);
  }, [owner, picture, frame, viewport, tile, palette]);

  const margins = marginsFor(frame, axes);
  const left = Math.max(margins.left, footer?.left ?? 0, PADDING);
  const { width, height } = frame;
  const size = { width: left + width + PADDING, height: margins.top + height + PADDING + (footer?.height ?? 0) };
  const canvas = { left: -PADDING, top: -PADDING, width: width + 2 * PADDING, height: height + 2 * PADDING };
  const widget = {
    role: 'application',
    'aria-label': `Cells of ${picture.label}. Arrow keys move, Enter pins.${hasSpecialValues(picture) ? ORIGIN_KEY : ''}`,
    tabIndex: 0,
    ...input,
  };
  return (
    <div className="plot" style={size}>
      <svg {...size} aria-hidden="true">
        <g transform={`translate(${left} ${margins.top})`}>
          <Ticks {...ticks} />
          {tile && footer?.draw(viewport, tile)}
        </g>
      </svg>
      <div
        ref={surface}
        className="plot-cells"
        style={{ left, top: margins.top, width, height }}
        data-zoomed={camera.isZoomed || undefined}
        {...(!cover && widget)}
      >
        <canvas ref={cells} style={canvas} />
        <canvas ref={marks} style={canvas} hidden />
        {cover?.({ frame, camera, axes, margins })}
      </div>
      {frame.deepestZoom > 1 && <ZoomButtons camera={camera} />}
    </div>
  );
}
