// Paints a matrix of verdicts. Zoomed out, a bucket is shaded by its share of yes, and a single fault stays in sight.
import type { Cell } from '../../engine/layout/layout';
import { type Matrix, Verdict } from '../../pictures/matrix';
import { type Frame, toPixel, type Viewport, windowFor } from '../../pictures/viewport';
import { type Box, bucketBoxes, inset, prepareCanvas, SMALLEST_DRAWN_CELL } from '../pictures/geometry';
import { ringOddity } from '../pictures/paint-image';
import { hatch } from '../pictures/patterns';
import { MONOSPACE, type Palette } from '../theme/tokens';

const SMALLEST_LETTERED_CELL = 13;
const MOST_RINGED = 12;

/** How the cells of one verdict look. */
export interface Face {
  readonly fill: keyof Palette;
  readonly ink?: keyof Palette;
  readonly text?: string;
  readonly isHatched?: boolean;
  readonly outline?: keyof Palette;
}

export type Faces = Readonly<Partial<Record<number, Face>>>;

export const isFault = (verdict: number): boolean => verdict >= Verdict.wronglyNo;

/** The faults, if they are few enough to ring. */
export function loneFaults({ cells, columns }: Matrix): Cell[] {
  const found: Cell[] = [];
  for (let index = 0; index < cells.length && found.length <= MOST_RINGED; index++)
    if (isFault(cells[index])) found.push([Math.floor(index / columns), index % columns]);
  return found.length <= MOST_RINGED ? found : [];
}

function paintCell(context: CanvasRenderingContext2D, outer: Box, face: Face, palette: Palette): void {
  const gap = Math.min(outer.width, outer.height) > 14 ? 1 : 0.5;
  const box = inset(outer, gap);
  context.fillStyle = palette[face.fill];
  context.beginPath();
  context.roundRect(box.x, box.y, box.width, box.height, 4 * gap - 1);
  context.fill();
  if (face.outline) {
    context.strokeStyle = palette[face.outline];
    context.lineWidth = 2 * gap;
    context.stroke();
  }
  if (face.isHatched) hatch(context, box, palette.hatch);
  if (!face.text || Math.min(outer.width / Math.sqrt(face.text.length), outer.height) < SMALLEST_LETTERED_CELL) return;
  context.fillStyle = palette[face.ink ?? 'muted'];
  context.fillText(face.text, box.x + box.width / 2, box.y + box.height / 2 + 0.7, box.width - 2);
}

export interface MatrixPainting {
  readonly matrix: Matrix;
  readonly faces: Faces;
  readonly frame: Frame;
  readonly viewport: Viewport;
  readonly palette: Palette;
}

export function paintMatrix(
  canvas: HTMLCanvasElement,
  { matrix, faces, frame, viewport, palette }: MatrixPainting,
): void {
  const context = prepareCanvas(canvas, frame);
  if (!context) return;
  const window = windowFor(frame, viewport);
  const { rows, columns } = window;
  const boxOf = bucketBoxes(frame, viewport, window);
  const isFine = Math.min(viewport.x.pitch, viewport.y.pitch) < SMALLEST_DRAWN_CELL;
  context.rect(-1, -1, frame.width + 2, frame.height + 2);
  context.clip();
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.font = `${Math.min(11.5, viewport.y.pitch * 0.62)}px ${MONOSPACE}`;
  context.fillStyle = palette[faces[Verdict.no]?.fill ?? 'false'];
  if (isFine) context.fillRect(0, 0, frame.width, frame.height);
  for (let bucket = 0; bucket < rows.count * columns.count; bucket++) {
    const top = rows.start + Math.floor(bucket / columns.count) * rows.step;
    const left = columns.start + (bucket % columns.count) * columns.step;
    const [bottom, right] = [Math.min(matrix.rows, top + rows.step), Math.min(matrix.columns, left + columns.step)];
    let [worst, filled] = [0, 0];
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        worst = Math.max(worst, matrix.cells[row * matrix.columns + column]);
        filled += Math.sign(matrix.cells[row * matrix.columns + column]);
      }
    }
    const [face, box] = [faces[worst], boxOf(bucket)];
    if (face && !isFine) paintCell(context, box, face, palette);
    if (!face || !isFine || worst === Verdict.no) continue;
    context.globalAlpha = isFault(worst) ? 1 : 0.25 + (0.75 * filled) / ((bottom - top) * (right - left));
    context.fillStyle = palette[face.outline ?? face.fill];
    // Whole pixels, so that no seam shows between buckets.
    const [x, y] = [Math.round(box.x), Math.round(box.y)];
    context.fillRect(x, y, Math.round(box.x + box.width) - x, Math.round(box.y + box.height) - y);
  }
  context.globalAlpha = 1;
  for (const [row, column] of isFine ? loneFaults(matrix) : []) {
    const middle = [toPixel(viewport.x, column + 0.5), toPixel(viewport.y, row + 0.5)] as const;
    ringOddity(context, middle, palette.error, palette.surface);
  }
}
