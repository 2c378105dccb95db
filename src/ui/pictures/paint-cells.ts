// Paints a tile: cell by cell while cells are large enough for patterns and numbers, else as one image.
import { Kind, type Picture, type Tile } from '../../pictures/picture';
import type { Frame, Viewport } from '../../pictures/viewport';
import { MONOSPACE, type Palette } from '../theme/tokens';
import { colourScale, textOfBucket } from './colours';
import { type Box, bucketBoxes, bucketEdges, ODDITY_RADIUS, prepareCanvas } from './geometry';
import { drawings, type Pen } from './pen';

const SMALLEST_DRAWN_CELL = 7;
const FONT_SIZE = 11.5;
const SMALLEST_FONT_SIZE = 7.6;
/** The width of a character, as a share of the font's size. */
const CHARACTER_SHARE = 0.6;
export const GHOST_OPACITY = 0.36;
export const UNUSED_OPACITY = 0.14;
/** How far a tag reaches down into its cell. */
const TAG_DEPTH = 8.5;

export interface Painting {
  readonly picture: Picture;
  readonly frame: Frame;
  readonly viewport: Viewport;
  readonly tile: Tile;
  readonly palette: Palette;
}

/** The share of a bucket that the mask does away with. */
function struckShare({ picture: { mask }, tile: { masked } }: Painting, bucket: number): number {
  if (!mask || !masked) return 0;
  return mask.meaning === 'keeps' || mask.meaning === 'chooses' ? 1 - masked[bucket] : masked[bucket];
}

function isUnused({ picture, tile }: Painting, bucket: number): boolean {
  return picture.usage !== 'writes' && picture.usage !== 'rows' && !picture.mask && tile.uses?.[bucket] === 0;
}

/** A faint high value would look like a low one that was picked, so a number that an index left out is grey. */
function isGrey(painting: Painting, bucket: number): boolean {
  const { picture, tile } = painting;
  const isPicking = picture.usage === 'reads' && picture.dtype !== 'bool';
  return isPicking && tile.kinds[bucket] <= Kind.zero && isUnused(painting, bucket);
}

function paintImage(context: CanvasRenderingContext2D, painting: Painting): void {
  const { picture, frame, viewport, tile, palette } = painting;
  const scale = colourScale(picture, palette);
  const image = new ImageData(tile.columns.count, tile.rows.count);
  const pixels = new Int32Array(image.data.buffer);
  for (let bucket = 0; bucket < pixels.length; bucket++) {
    const opacity = isUnused(painting, bucket) ? 2 * UNUSED_OPACITY : 1 - 0.75 * struckShare(painting, bucket);
    pixels[bucket] =
      (scale(tile.kinds[bucket], tile.values[bucket]).pixel & 0xffffff) | (Math.round(255 * opacity) << 24);
  }
  const source = new OffscreenCanvas(image.width, image.height);
  source.getContext('2d')?.putImageData(image, 0, 0);
  context.imageSmoothingEnabled = false;
  const [across, down] = [
    facetsOf(bucketEdges(frame.grid.columns, viewport.x, tile.columns)),
    facetsOf(bucketEdges(frame.grid.rows, viewport.y, tile.rows)),
  ];
  for (const row of down) {
    for (const column of across) {
      context.drawImage(
        source,
        column.first,
        row.first,
        column.count,
        row.count,
        column.start,
        row.start,
        column.length,
        row.length,
      );
    }
  }
}

/** Runs of buckets with no gap between them. */
function facetsOf({
  starts,
  lengths,
}: ReturnType<typeof bucketEdges>): { first: number; count: number; start: number; length: number }[] {
  const facets: ReturnType<typeof facetsOf> = [];
  for (const [bucket, start] of starts.entries()) {
    const last = facets.at(-1);
    if (last && start - (last.start + last.length) < 1)
      Object.assign(last, { count: last.count + 1, length: start + lengths[bucket] - last.start });
    else facets.push({ first: bucket, count: 1, start, length: lengths[bucket] });
  }
  return facets;
}

export function hatch(context: Pen, { x, y, width, height }: Box, colour: string, slope: 1 | -1 = 1): void {
  context.strokeStyle = colour;
  context.lineWidth = 1;
  context.beginPath();
  // Each line is cut to the box by arithmetic, which is much faster than clipping.
  for (let reach = 3; reach < width + height; reach += 5) {
    const [left, right] = [Math.max(0, reach - height), Math.min(width, reach)];
    const level = (along: number): number => (slope > 0 ? y + reach - along : y + height - reach + along);
    context.moveTo(x + left, level(left));
    context.lineTo(x + right, level(right));
  }
  context.stroke();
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

function outline(context: Pen, { x, y, width, height }: Box, colour: string): void {
  context.strokeStyle = colour;
  context.lineWidth = 1.3;
  context.beginPath();
  context.roundRect(x + 0.5, y + 0.5, width - 1, height - 1, 3);
  context.stroke();
}

function tagOf({ usage, badge }: Picture, count: number): string | undefined {
  if (usage === 'rows') return count > 0 && count <= 1000 ? `#${count - 1}` : undefined;
  return count > 1 && badge !== 'before' ? `×${count > 999 ? '…' : count}` : undefined;
}

function paintTag(context: Pen, { x, y, width }: Box, text: string, palette: Palette): void {
  const length = text.length * 5 + 3;
  context.fillStyle = palette.text;
  context.beginPath();
  context.roundRect(x + width - length + 1, y - 1, length, TAG_DEPTH + 1, 4);
  context.fill();
  context.fillStyle = palette.surface;
  context.font = `600 8px ${MONOSPACE}`;
  context.fillText(text, x + width + 1 - length / 2, y + 4.2);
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
  context.font = font;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  for (let bucket = 0; bucket < tile.kinds.length; bucket++) {
    const outer = boxOf(bucket);
    const box = { x: outer.x + gap, y: outer.y + gap, width: outer.width - 2 * gap, height: outer.height - 2 * gap };
    const { rows, columns } = tile;
    const cell = frame.grid.cellAt(
      rows.start + Math.floor(bucket / columns.count) * rows.step,
      columns.start + (bucket % columns.count) * columns.step,
    );
    const isGhost = cell.some((position, axis) => position > 0 && picture.axes[axis].isRepeated);
    const isStruck = struckShare(painting, bucket) >= 0.5;
    const isFaint = isGhost || isStruck || isUnused(painting, bucket);
    const kind = tile.kinds[bucket];
    const swatch = scale(kind, tile.values[bucket]);
    context.globalAlpha = isFaint ? (isGhost ? GHOST_OPACITY : UNUSED_OPACITY) : 1;
    if (isGrey(painting, bucket)) paintFace(context, box, palette.edge, Kind.ordinary, painting);
    else paintFace(context, box, swatch.fill, kind, painting);
    context.globalAlpha = 0.4;
    if (isStruck || (picture.usage === 'gradient' && isUnused(painting, bucket))) hatch(context, box, palette.muted);
    context.globalAlpha = 1;
    if (picture.mask && tile.masked && tile.masked[bucket] >= 0.5) {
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

/** A ring around each lone odd cell, which would be a speck otherwise. */
function paintOddities(context: CanvasRenderingContext2D, { frame, viewport, tile, palette }: Painting): void {
  const boxOf = bucketBoxes(frame, viewport, tile);
  for (const { bucket } of tile.oddities) {
    const { x, y, width, height } = boxOf(bucket);
    context.beginPath();
    context.arc(x + width / 2, y + height / 2, ODDITY_RADIUS, 0, 2 * Math.PI);
    for (const [colour, lineWidth] of [
      [palette.surface, 4],
      [tile.kinds[bucket] === Kind.nan ? palette.nan : palette.text, 2],
    ] as const) {
      context.strokeStyle = colour;
      context.lineWidth = lineWidth;
      context.stroke();
    }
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
