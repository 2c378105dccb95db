// A matrix of verdicts, with the ticks, the zoom and the keys of any other picture.
import { type ReactNode, useLayoutEffect, useMemo, useRef } from 'react';
import type { Cell } from '../../engine/layout/layout';
import { defaultArrangement, Grid } from '../../pictures/arrangement';
import type { Matrix } from '../../pictures/matrix';
import { frameFor } from '../../pictures/viewport';
import { cellBox, PADDING } from '../pictures/geometry';
import { marginsFor, Ticks } from '../pictures/Ticks';
import { useCellInput } from '../pictures/use-cell-input';
import { useFontsReady } from '../pictures/use-fonts-ready';
import { useViewport } from '../pictures/use-viewport';
import { ZoomButtons } from '../pictures/ZoomButtons';
import { usePalette } from '../theme/theme';
import { type Faces, loneFaults, paintMatrix } from './paint-matrix';
import { COUNTS_WIDTH, type Counts, RowCounts } from './RowCounts';

const SMALLEST_RING = 10;
/** What the numbers of the rows take, and what their words do. */
const MARGINS = { numbers: 28, words: 70 };

export interface MatrixFigureProps {
  readonly label: string;
  /** Stands after the label. */
  readonly caption: ReactNode;
  /** What the picture shows, for those who cannot see it. */
  readonly description: string;
  readonly matrix: Matrix;
  readonly faces: Faces;
  /** The most pixels that it may take across, and the most that it wants. */
  readonly room: number;
  readonly side: number;
  readonly labels?: readonly [rows: readonly string[] | undefined, columns: readonly string[] | undefined];
  readonly counts?: Counts;
  readonly pointed: Cell | undefined;
  onPoint(cell: Cell | undefined): void;
  onChoose?(cell: Cell | undefined): void;
  readonly children?: ReactNode;
}

export function MatrixFigure(props: MatrixFigureProps): ReactNode {
  const { label, matrix, faces, room, side, labels, counts, pointed, onPoint, onChoose = onPoint } = props;
  const { rows, columns } = matrix;
  const surface = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [palette, hasFonts] = [usePalette(), useFontsReady()];
  const beside = counts ? COUNTS_WIDTH : PADDING;
  const free = room - beside - MARGINS[labels?.[0] ? 'words' : 'numbers'];
  const widest = Math.min(free, side * Math.min(1.5, columns / rows));
  const frame = useMemo(
    () =>
      frameFor(
        new Grid([rows, columns], defaultArrangement([rows, columns])),
        1,
        Math.max(widest, side / 3),
        'enlarged',
      ),
    [rows, columns, widest, side],
  );
  const camera = useViewport(surface, frame);
  const { viewport } = camera;
  const oddities = useMemo(() => loneFaults(matrix).map((cell) => ({ bucket: 0, cell })), [matrix]);
  const input = useCellInput(
    '',
    frame,
    camera,
    { oddities },
    {
      point: (pointing) => onPoint(pointing?.cell),
      togglePin: ({ cell }) => onChoose(cell),
      unpin: () => onChoose(undefined),
    },
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: a canvas does not redraw its text when the font arrives
  useLayoutEffect(() => {
    if (canvas.current) paintMatrix(canvas.current, { matrix, faces, frame, viewport, palette });
  }, [matrix, faces, frame, viewport, palette, hasFonts]);

  const axes = [0, 1].map((axis) => ({ identity: axis, colour: axis, labels: labels?.[axis], isRepeated: false }));
  const { left, top } = marginsFor(frame, axes);
  const { width, height } = frame;
  const size = { width: left + width + beside, height: top + height + PADDING };
  const box = pointed && cellBox(frame, viewport, pointed);
  return (
    <figure className="figure matrix" aria-label={`${label}: ${props.description}`}>
      <figcaption className="figure-title">
        <b>{label}</b> {props.caption}
      </figcaption>
      <div className="plot" style={size}>
        <svg {...size} aria-hidden="true">
          <g transform={`translate(${left} ${top})`}>
            <Ticks frame={frame} viewport={viewport} axes={axes} />
            {counts && <RowCounts counts={counts} frame={frame} scale={viewport.y} />}
          </g>
        </svg>
        <div
          ref={surface}
          className="plot-cells"
          style={{ left, top, width, height }}
          role="application"
          aria-label={`Matrix of ${label}. Arrow keys move.`}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the application role is for a widget with keys of its own
          tabIndex={0}
          data-zoomed={camera.isZoomed || undefined}
          {...input}
        >
          <canvas
            ref={canvas}
            style={{ left: -PADDING, top: -PADDING, width: width + 2 * PADDING, height: height + 2 * PADDING }}
          />
          {box && (
            <i
              className="matrix-ring"
              style={{
                left: box.x + box.width / 2,
                top: box.y + box.height / 2,
                width: Math.max(box.width, SMALLEST_RING),
                height: Math.max(box.height, SMALLEST_RING),
              }}
            />
          )}
        </div>
        {frame.deepestZoom > 1 && <ZoomButtons camera={camera} />}
      </div>
      {props.children}
    </figure>
  );
}
