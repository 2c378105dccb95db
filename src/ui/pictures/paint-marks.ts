// The rings of lineage, on a canvas of their own so that a hover does not repaint the cells.
import type { Cell } from '../../engine/layout/layout';
import { Mark } from '../../pictures/picture';
import type { Palette } from '../theme/tokens';
import { type Box, bucketBoxes, cellBox, prepareCanvas } from './geometry';
import type { Painting } from './painting';
import { drawings, type Pen } from './pen';
import { paintTag, tagOf } from './tags';

const SMALLEST_RINGED = 10;
const SMALLEST_OUTLINED = 5;
const SMALLEST_TAGGED = 21;
const SMALLEST_MARK = 3;
const MOST_GROWN_MARKS = 600;

function grown({ x, y, width, height }: Box, least: number): Box {
  const [across, down] = [Math.max(width, least), Math.max(height, least)];
  return { x: x + (width - across) / 2, y: y + (height - down) / 2, width: across, height: down };
}

function ring(
  context: Pen,
  boxes: readonly Box[],
  halo: string,
  colour: string,
  width: number,
  isDashed = false,
): void {
  context.beginPath();
  for (const box of boxes)
    context.roundRect(box.x + 0.5, box.y + 0.5, box.width - 1, box.height - 1, Math.min(3.5, box.height / 6));
  for (const [stroke, lineWidth, dash] of [
    [halo, width + 2, []],
    [colour, width, isDashed ? [4, 2.5] : []],
  ] as const) {
    context.strokeStyle = stroke;
    context.lineWidth = lineWidth;
    context.setLineDash(dash);
    context.stroke();
  }
}

/** Among specks of many colours a mark needs an edge. A source is then solid, and a selector hollow. */
function fillMarks(context: Pen, values: readonly Box[], selectors: readonly Box[], palette: Palette): void {
  const fill = (boxes: readonly Box[], colour: string, least: number, margin = 0): void => {
    context.fillStyle = colour;
    for (const box of boxes) {
      const { x, y, width, height } = grown(box, least);
      context.fillRect(x - margin, y - margin, width + 2 * margin, height + 2 * margin);
    }
  };
  for (const [boxes, edge, core, opacity] of [
    [selectors, palette.highlight, palette.surface, 0.27],
    [values, palette.text, palette.highlight, 0.55],
  ] as const) {
    const isFew = boxes.length <= MOST_GROWN_MARKS;
    context.globalAlpha = isFew ? 1 : opacity;
    if (isFew) fill(boxes, edge, SMALLEST_MARK, 1);
    fill(boxes, isFew ? core : palette.highlight, isFew ? SMALLEST_MARK : 0);
  }
  context.globalAlpha = 1;
}

function drawMarks(context: Pen, painting: Painting, marks: Uint8Array | undefined, pointed: Cell | undefined): void {
  const { picture, frame, viewport, tile, palette } = painting;
  const boxOf = bucketBoxes(frame, viewport, tile);
  const [values, selectors]: Box[][] = [[], []];
  for (let bucket = 0; marks && bucket < marks.length; bucket++) {
    if (marks[bucket]) (marks[bucket] & (Mark.source | Mark.reader) ? values : selectors).push(boxOf(bucket));
  }
  const pitch = Math.min(viewport.x.pitch, viewport.y.pitch);
  if (pitch >= SMALLEST_OUTLINED) {
    // A halo would cover all of a small cell.
    const [halo, width] = pitch >= SMALLEST_RINGED ? [palette.surface, 2] : ['transparent', 1.2];
    ring(context, selectors, halo, palette.highlight, width, true);
    ring(context, values, halo, palette.highlight, width);
  } else fillMarks(context, values, selectors, palette);
  const box = pointed && cellBox(frame, viewport, pointed);
  if (box) ring(context, [grown(box, SMALLEST_RINGED)], palette.text, palette.highlight, 2.5);
  // A ring would cover the count on its cell.
  for (let bucket = 0; marks && viewport.y.pitch >= SMALLEST_TAGGED && bucket < marks.length; bucket++) {
    const tag =
      marks[bucket] && !picture.axes.some(({ isRepeated }) => isRepeated) && tagOf(picture, tile.uses?.[bucket] ?? 0);
    const { x, y, width, height } = boxOf(bucket);
    if (tag) paintTag(context, { x: x + 1, y: y + 1, width: width - 2, height }, tag, palette);
  }
}

export function paintMarks(
  canvas: HTMLCanvasElement,
  painting: Painting,
  marks: Uint8Array | undefined,
  pointed: Cell | undefined,
): void {
  const context = prepareCanvas(canvas, painting.frame);
  const draw = (pen: Pen): void => drawMarks(pen, painting, marks, pointed);
  drawings.set(canvas, draw);
  if (context) draw(context);
}
