// A selection over its picture: one outline around what is in it, and a veil over the rest.
import { cellsOf, ravel } from '../../engine/layout/layout';
import type { Track } from '../../pictures/arrangement';
import type { Band } from '../../pictures/picture';
import { type Block, lengthsOf, type Selection } from '../../pictures/selection';
import { type Frame, type Viewport, windowFor } from '../../pictures/viewport';
import type { Cursor } from '../pictures/cursor';
import { type Box, bucketBoxes, cellBox, PADDING, prepareCanvas } from '../pictures/geometry';
import { drawings } from '../pictures/pen';
import type { Palette } from '../theme/tokens';

const VEIL = 0.5;
const SMALLEST_CURSOR = 9;

export interface SelectionLook {
  readonly frame: Frame;
  readonly viewport: Viewport;
  readonly palette: Palette;
  readonly selection: Selection;
  /** Only while the keyboard is in use. */
  readonly cursor?: Cursor;
}

/** The buckets of a band that have any row or column of the block. */
function bucketsOf(block: Block, { axes, lengths }: Track, { start, step, count }: Band): number[] {
  const own = axes.map((axis) => block[axis]);
  const [[from, to] = [0, 1]] = own.splice(-1);
  const buckets = new Set<number>();
  for (const offsets of cellsOf(lengthsOf(own))) {
    const facet = ravel([...offsets.map((offset, level) => own[level][0] + offset), 0].slice(0, axes.length), lengths);
    const [first, last] = [from, to - 1].map((position) => Math.floor((facet + position - start) / step));
    for (let bucket = Math.max(0, first); bucket <= Math.min(count - 1, last); bucket++) buckets.add(bucket);
  }
  return [...buckets];
}

/** The boxes of the selected buckets, joined along each row, and the lines between them and the others. */
function shapesOf({ frame, viewport, selection }: SelectionLook): { runs: Box[]; lines: number[][] } {
  const { grid } = frame;
  const window = windowFor(frame, viewport);
  const across = window.columns.count;
  const flags = new Uint8Array(window.rows.count * across);
  for (const block of selection) {
    const nearest = block.map(([start, end], axis) =>
      Math.max(start, Math.min(end - 1, grid.arrangement.positions[axis])),
    );
    if (!grid.shows(nearest)) continue;
    const columns = bucketsOf(block, grid.columns, window.columns);
    for (const row of bucketsOf(block, grid.rows, window.rows))
      for (const column of columns) flags[row * across + column] = 1;
  }
  const boxOf = bucketBoxes(frame, viewport, window);
  /** Two facets have a gap between them, and an outline each. */
  const joins = (first: number, second: number, side: 'x' | 'y'): boolean => {
    if (!flags[first] || !flags[second] || (side === 'x' && second % across === 0)) return false;
    const [one, other] = [boxOf(first), boxOf(second)];
    return other[side] - one[side] - one[side === 'x' ? 'width' : 'height'] < 1;
  };
  const runs: Box[] = [];
  const lines: number[][] = [];
  for (let bucket = flags.indexOf(1), runStart = 0; bucket >= 0; bucket = flags.indexOf(1, bucket + 1)) {
    const { x, y, width, height } = boxOf(bucket);
    const [right, bottom] = [x + width, y + height];
    if (!joins(bucket - across, bucket, 'y')) lines.push([x, y, right, y]);
    if (!joins(bucket, bucket + across, 'y')) lines.push([x, bottom, right, bottom]);
    if (!joins(bucket - 1, bucket, 'x')) {
      lines.push([x, y, x, bottom]);
      runStart = x;
    }
    if (!joins(bucket, bucket + 1, 'x')) {
      lines.push([right, y, right, bottom]);
      runs.push({ x: runStart, y, width: right - runStart, height });
    }
  }
  return { runs, lines };
}

/** The path in the text's colour, with a halo that sets it off from a cell of any colour. */
function strokeWithHalo(context: CanvasRenderingContext2D, palette: Palette, dashes: readonly number[] = []): void {
  context.lineCap = 'square';
  Object.assign(context, { strokeStyle: palette.surface, lineWidth: 4 });
  context.stroke();
  Object.assign(context, { strokeStyle: palette.text, lineWidth: 2, lineCap: dashes.length > 0 ? 'butt' : 'square' });
  context.setLineDash(dashes);
  context.stroke();
}

export function paintSelection(canvas: HTMLCanvasElement, look: SelectionLook): void {
  const { frame, viewport, palette, selection, cursor } = look;
  const context = prepareCanvas(canvas, frame);
  if (!context) return;
  drawings.set(canvas, 'image');
  const { runs, lines } = shapesOf(look);
  context.beginPath();
  context.rect(0, 0, frame.width, frame.height);
  for (const { x, y, width, height } of runs) context.rect(x, y, width, height);
  context.save();
  context.clip('evenodd');
  Object.assign(context, { fillStyle: palette.surface, globalAlpha: selection.length > 0 ? VEIL : 0 });
  context.fillRect(0, 0, frame.width, frame.height);
  context.restore();
  context.beginPath();
  for (const [fromX, fromY, toX, toY] of lines) {
    context.moveTo(Math.round(fromX), Math.round(fromY));
    context.lineTo(Math.round(toX), Math.round(toY));
  }
  strokeWithHalo(context, palette);
  const box = cursor && cellBox(frame, viewport, frame.grid.cellAt(cursor.row, cursor.column));
  if (!box) return;
  const [width, height] = [box.width, box.height].map((side) => Math.max(SMALLEST_CURSOR, side - 2 * PADDING));
  context.beginPath();
  context.rect(box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width, height);
  strokeWithHalo(context, palette, [2, 2]);
}
