import { ArrowRight } from 'lucide-react';
import { Fragment, memo, type ReactNode, useEffect, useRef } from 'react';
import { Grid } from '../../pictures/arrangement';
import type { Picture, Tile } from '../../pictures/picture';
import { frameFor } from '../../pictures/viewport';
import { PADDING } from '../pictures/geometry';
import { paintTile } from '../pictures/paint-cells';
import { useFontsReady } from '../pictures/use-fonts-ready';
import { usePalette } from '../theme/theme';
import { usePreviews } from './previews';

/** The room for cells on the narrowest card, in pixels. */
const ROOM = { width: 222, height: 88 };
const LARGEST_CELL = 22;
const SMALLEST_CELL_OF_A_PAIR = 11;

interface Plate {
  readonly picture: Picture;
  readonly tile: Tile;
  readonly grid: Grid;
}

function pitchFor(plates: readonly Plate[]): number {
  const across = plates.reduce((sum, { grid }) => sum + grid.columns.extent, 0);
  const down = Math.max(...plates.map(({ grid }) => grid.rows.extent));
  return Math.min(LARGEST_CELL, ROOM.width / across, ROOM.height / down);
}

/** Empty if there is nothing to draw. */
function platesOf(picture: Picture): Plate[] {
  const { tile, grid: shape, usage } = picture;
  if (!tile || shape.length === 0 || shape.includes(0)) return [];
  // The tags that count repeats and rows would hide cells this small.
  const uses = usage === 'rows' ? undefined : tile.uses?.map((count) => Math.min(count, 1));
  return [{ picture, tile: { ...tile, uses }, grid: new Grid(shape, tile.arrangement) }];
}

/** The result, after the largest of the tensors that led to it if both fit. */
function choosePlates(pictures: readonly Picture[]): Plate[] {
  const steps = pictures.filter(({ badge }) => badge !== 'alias');
  const result = steps.slice(-1).flatMap(platesOf);
  const sources = steps.slice(0, -1).flatMap(platesOf);
  const largest = sources.sort((first, second) => second.tile.kinds.length - first.tile.kinds.length).slice(0, 1);
  const pair = [...largest, ...result];
  return result.length === 0 || pitchFor(pair) >= SMALLEST_CELL_OF_A_PAIR ? pair : result;
}

function Miniature({
  plate: { picture, tile, grid },
  pitch,
}: {
  readonly plate: Plate;
  readonly pitch: number;
}): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const palette = usePalette();
  const isFontReady = useFontsReady();
  const [width, height] = [grid.columns.extent * pitch, grid.rows.extent * pitch].map(Math.ceil);
  useEffect(() => {
    if (!canvas.current || !isFontReady) return;
    const viewport = { x: { pitch, origin: 0 }, y: { pitch, origin: 0 } };
    const frame = { ...frameFor(grid, picture.summary.textLength, width), width, height };
    paintTile(canvas.current, { picture, frame, viewport, tile, palette });
  }, [picture, tile, grid, pitch, width, height, palette, isFontReady]);
  return <canvas ref={canvas} style={{ width: width + 2 * PADDING, height: height + 2 * PADDING }} />;
}

/** It keeps its room while it waits, so that the cards do not move. */
export const Preview = memo(function Preview({ id }: { readonly id: string }): ReactNode {
  const plates = choosePlates(usePreviews((previews) => previews[id]) ?? []);
  const pitch = pitchFor(plates);
  return (
    <span className="preview" aria-hidden="true">
      {plates.map((plate, place) => (
        <Fragment key={plate.picture.id}>
          {place > 0 && <ArrowRight />}
          <Miniature plate={plate} pitch={pitch} />
        </Fragment>
      ))}
    </span>
  );
});
