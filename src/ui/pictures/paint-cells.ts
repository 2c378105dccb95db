// Paints a tile: cell by cell while cells are large enough for patterns and numbers, else as one image.
import { Kind } from '../../pictures/picture';
import type { Frame } from '../../pictures/viewport';
import { MONOSPACE } from '../theme/tokens';
import { colourScale, textOfBucket } from './colours';
import { type Box, bucketBoxes, inset, prepareCanvas, SMALLEST_DRAWN_CELL } from './geometry';
import { paintImage, paintOddities } from './paint-image';
import { firstCellOf, GHOST_OPACITY, isStruck, isUnused, type Painting, UNUSED_OPACITY } from './painting';
import { hatch } from './patterns';
import { drawings, type Pen } from './pen';
import { paintTag, TAG_DEPTH, tagOf } from './tags';

const FONT_SIZE = 11.5;
const SMALLEST_FONT_SIZE = 7.6;
/** The width of a character, as a share of the font's size. */
const CHARACTER_SHARE = 0.6;

/** A faint high value would look like a low one that was picked, so a number that an index left out is grey. */
function isGrey(painting: Painting, bucket: number): boolean {
  const { picture, tile } = painting;
  const isPicking = picture.usage === 'reads' && picture.dtype !== 'bool';
  return isPicking && tile.kinds[bucket] <= Kind.zero && isUnused(painting, bucket);
}

function paintCorner(context: Pen, { x, y, height }: Box, colour: string): void {
  const side = Math.min(9, height * 0.4);
  context.fillStyle = colour;
  context.beginPath();
  context.moveTo(x, y);
  context.lineTo(x + side, y);
  context.lineTo(x, y + side);
  context.fill();
}

function outline(context: Pen, { x, y, width, height }: Box, colour: string, dashes: readonly number[] = []): void {
  context.strokeStyle = colour;
  context.lineWidth = 1.3;
  context.setLineDash(dashes);
  context.beginPath();
  context.roundRect(x + 0.5, y + 0.5, width - 1, height - 1, 3);
  context.stroke();
  context.setLineDash([]);
}

function paintFace(context: Pen, box: Box, fill: string, kind: number, { picture, palette }: Painting): void {
  context.fillStyle = fill;
  context.beginPath();
  context.roundRect(box.x, box.y, box.width, box.height, box.height > 14 ? 3 : 0);
  context.fill();
  if (kind === Kind.zero && picture.dtype !== 'bool') {
    context.strokeStyle = palette.border;
    context.lineWidth = 1;
    context.stroke();
  }
  if (kind === Kind.zero && picture.dtype === 'bool') hatch(context, box, palette.hatch);
  if (kind === Kind.outside) hatch(context, box, palette.errorBorder, -1);
}

/** Marks for the special values, so that they differ by more than colour where their text does not fit. */
const SIGNS: Partial<Record<number, string>> = {
  [Kind.nan]: '×',
  [Kind.positiveInfinity]: '+',
  [Kind.negativeInfinity]: '−',
  [Kind.fill]: '·',
};

function paintCells(context: Pen, painting: Painting): void {
  const { picture, frame, viewport, tile, palette } = painting;
  const scale = colourScale(picture, palette);
  const boxOf = bucketBoxes(frame, viewport, tile);
  const fitsAcross = (viewport.x.pitch - 3) / (CHARACTER_SHARE * picture.summary.textLength);
  const fontSize = Math.min(FONT_SIZE, fitsAcross, viewport.y.pitch * 0.62);
  const hasNumbers = fontSize >= SMALLEST_FONT_SIZE && tile.rows.step === 1 && tile.columns.step === 1;
  const gap = Math.min(viewport.x.pitch, viewport.y.pitch) > 14 ? 1 : 0.5;
  const font = `${hasNumbers ? fontSize : Math.min(FONT_SIZE, (viewport.y.pitch - 2 * gap) * 1.2)}px ${MONOSPACE}`;
  // A pale cell that was picked would look like the grey ones around it.
  const isPicking = tile.kinds.some((_, bucket) => isGrey(painting, bucket));
  context.font = font;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  for (let bucket = 0; bucket < tile.kinds.length; bucket++) {
    const box = inset(boxOf(bucket), gap);
    const cell = firstCellOf(painting, bucket);
    const isGhost = cell.some((position, axis) => position > 0 && picture.axes[axis].isRepeated);
    const isFaint = isGhost || isStruck(painting, bucket) || isUnused(painting, bucket);
    const kind = tile.kinds[bucket];
    const swatch = scale(kind, tile.values[bucket]);
    context.globalAlpha = isFaint ? (isGhost ? GHOST_OPACITY : UNUSED_OPACITY) : 1;
    if (isGrey(painting, bucket)) paintFace(context, box, palette.edge, Kind.ordinary, painting);
    else paintFace(context, box, swatch.fill, kind, painting);
    context.globalAlpha = 0.4;
    if (isStruck(painting, bucket)) hatch(context, box, palette.muted);
    context.globalAlpha = 1;
    if (isGhost && gap === 1) outline(context, box, palette.faint, [2, 2]);
    else if (isPicking && !isFaint && gap === 1) outline(context, box, palette.edge);
    if (picture.mask && picture.mask.added === undefined && tile.masked && tile.masked[bucket] >= 0.5) {
      context.globalAlpha = cell.some((position, axis) => position > 0 && picture.mask?.isRepeated[axis]) ? 0.5 : 1;
      paintCorner(context, box, palette.true);
      context.globalAlpha = 1;
    }
    const text = hasNumbers ? textOfBucket(tile, bucket, picture) : SIGNS[kind];
    const uses = tile.uses?.[bucket] ?? 0;
    const tag = hasNumbers && !isGhost ? tagOf(picture, uses) : undefined;
    const ink = kind === Kind.zero && uses > 0 ? palette.text : swatch.ink;
    context.fillStyle = isGhost ? palette.text : isFaint ? palette.muted : ink;
    const middle = box.y + (box.height + (tag ? TAG_DEPTH : 0)) / 2 + 0.7;
    if (text) context.fillText(text, box.x + box.width / 2, middle, box.width);
    if ((picture.usage === 'writes' || picture.usage === 'part') && uses > 0) outline(context, box, palette.text);
    if (!tag) continue;
    paintTag(context, box, tag, palette);
    context.font = font;
  }
}

function withinFrame(context: Pen, { width, height }: Frame, paint: () => void): void {
  context.save();
  context.beginPath();
  context.rect(0, -1, width + 1, height + 1);
  context.clip();
  paint();
  context.restore();
}

export function paintTile(canvas: HTMLCanvasElement, painting: Painting): void {
  const { frame, viewport, tile } = painting;
  const context = prepareCanvas(canvas, frame);
  drawings.delete(canvas);
  if (!context || tile.kinds.length === 0) return;
  const isFine =
    Math.min(viewport.x.pitch * tile.columns.step, viewport.y.pitch * tile.rows.step) < SMALLEST_DRAWN_CELL;
  // While a finer tile is on its way, a coarse one is stretched, and has far more buckets than there is room for.
  const isStretched = tile.rows.step > 1 || tile.columns.step > 1;
  if (isFine || isStretched) {
    drawings.set(canvas, 'image');
    withinFrame(context, frame, () => paintImage(context, painting));
    if (isFine) paintOddities(context, painting);
    return;
  }
  const draw = (pen: Pen): void => withinFrame(pen, frame, () => paintCells(pen, painting));
  drawings.set(canvas, draw);
  draw(context);
}
