// Paints cells that are too small to draw one by one: as one image, with the patterns running across them.
import { Kind } from '../../pictures/picture';
import type { Point } from '../../pictures/viewport';
import { colourScale } from './colours';
import { bucketBoxes, bucketEdges, ODDITY_RADIUS } from './geometry';
import { isStruck, isUnused, type Painting, struckShare, UNUSED_OPACITY } from './painting';
import { dots, hatch } from './patterns';
import type { Pen } from './pen';

const OPAQUE = 0xff << 24;

/** The buckets that have it, and what draws it over the whole frame with one stroke or fill. */
type Pattern = readonly [has: (bucket: number) => boolean, draw: (pen: Pen) => void];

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

/** `pixelOf` gives each bucket's colour as a little-endian RGBA word. */
function paintBuckets(
  context: CanvasRenderingContext2D,
  { frame, viewport, tile }: Painting,
  pixelOf: (bucket: number) => number,
): void {
  const image = new ImageData(tile.columns.count, tile.rows.count);
  const pixels = new Int32Array(image.data.buffer);
  for (let bucket = 0; bucket < pixels.length; bucket++) pixels[bucket] = pixelOf(bucket);
  const source = new OffscreenCanvas(image.width, image.height);
  source.getContext('2d')?.putImageData(image, 0, 0);
  context.imageSmoothingEnabled = false;
  const across = facetsOf(bucketEdges(frame.grid.columns, viewport.x, tile.columns));
  for (const row of facetsOf(bucketEdges(frame.grid.rows, viewport.y, tile.rows))) {
    for (const { first, count, start, length } of across)
      context.drawImage(source, first, row.first, count, row.count, start, row.start, length, row.length);
  }
}

/** On a layer of its own, where the buckets that have it are a stencil. */
function paintPattern(context: CanvasRenderingContext2D, painting: Painting, [has, draw]: Pattern): void {
  if (!painting.tile.kinds.some((_, bucket) => has(bucket))) return;
  const { width, height } = context.canvas;
  const layer = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  if (!layer) return;
  layer.setTransform(context.getTransform());
  paintBuckets(layer, painting, (bucket) => (has(bucket) ? OPAQUE : 0));
  layer.globalCompositeOperation = 'source-in';
  draw(layer);
  context.save();
  context.resetTransform();
  context.drawImage(layer.canvas, 0, 0);
  context.restore();
}

export function paintImage(context: CanvasRenderingContext2D, painting: Painting): void {
  const { picture, frame, tile, palette } = painting;
  const { kinds, values } = tile;
  const scale = colourScale(picture, palette);
  paintBuckets(context, painting, (bucket) => {
    const opacity = isUnused(painting, bucket) ? 2 * UNUSED_OPACITY : 1 - 0.75 * struckShare(painting, bucket);
    return (scale(kinds[bucket], values[bucket]).pixel & 0xffffff) | (Math.round(255 * opacity) << 24);
  });
  const whole = { x: 0, y: 0, width: frame.width, height: frame.height };
  const holdsNaN = (bucket: number): boolean => kinds[bucket] === Kind.nan;
  const { count } = tile.columns;
  const patterns: Pattern[] = [
    [(bucket) => picture.dtype === 'bool' && kinds[bucket] === Kind.zero, (pen) => hatch(pen, whole, palette.hatch)],
    [(bucket) => kinds[bucket] === Kind.fill, (pen) => dots(pen, whole, palette.onDark)],
    // Only inside a patch, since a line would hide a NaN that stands alone.
    [
      (bucket) => holdsNaN(bucket) && [-1, 1, -count, count].every((step) => holdsNaN(bucket + step)),
      (pen) => hatch(pen, whole, palette.onDark, -1),
    ],
    [(bucket) => isStruck(painting, bucket), (pen) => hatch(pen, whole, palette.edge)],
  ];
  for (const pattern of patterns) paintPattern(context, painting, pattern);
}

/** A ring around a lone odd cell, which would be a speck otherwise. */
export function ringOddity(context: CanvasRenderingContext2D, [x, y]: Point, colour: string, halo: string): void {
  context.beginPath();
  context.arc(x, y, ODDITY_RADIUS, 0, 2 * Math.PI);
  for (const [stroke, lineWidth] of [
    [halo, 4],
    [colour, 2],
  ] as const) {
    context.strokeStyle = stroke;
    context.lineWidth = lineWidth;
    context.stroke();
  }
}

export function paintOddities(context: CanvasRenderingContext2D, { frame, viewport, tile, palette }: Painting): void {
  const boxOf = bucketBoxes(frame, viewport, tile);
  for (const { bucket } of tile.oddities) {
    const { x, y, width, height } = boxOf(bucket);
    const colour = tile.kinds[bucket] === Kind.nan ? palette.nan : palette.text;
    ringOddity(context, [x + width / 2, y + height / 2], colour, palette.surface);
  }
}
