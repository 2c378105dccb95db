import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { defaultArrangement, Grid } from '../../src/pictures/arrangement';
import {
  bucketAt,
  CELL_HEIGHT,
  frameFor,
  moveViewport,
  toDistance,
  toPixel,
  windowFor,
} from '../../src/pictures/viewport';

const frameOf = (shape, room = 600, textLength = 3, size = undefined) =>
  frameFor(new Grid(shape, defaultArrangement(shape)), textLength, room, size);

const length = fc.oneof(fc.integer({ min: 1, max: 30 }), fc.integer({ min: 1, max: 1_000_000 }));
const anyFrame = fc
  .tuple(
    fc.array(length, { maxLength: 4 }),
    fc.integer({ min: 120, max: 1400 }),
    fc.nat(8),
    fc.constantFrom(undefined, 'enlarged', 104, 200),
  )
  .map(([shape, room, ...rest]) => ({ room, frame: frameOf(shape, room, ...rest) }));

describe('a frame', () => {
  test('shows a small tensor with its numbers, and needs no zoom', () => {
    const { width, height, legibleWidth, deepestZoom } = frameOf([3, 4]);
    expect([width, height, deepestZoom]).toEqual([4 * legibleWidth, 3 * CELL_HEIGHT, 1]);
  });

  test('keeps a large square square, a long strip thick, and grows when it is enlarged', () => {
    const [square, strip] = [frameOf([1000, 1000]), frameOf([2, 100_000])];
    expect(square.width).toBe(square.height);
    expect(strip.height).toBe(2 * CELL_HEIGHT);
    expect(frameOf([1000, 1000], 600, 3, 'enlarged').width).toBeGreaterThan(square.width);
  });

  test('fits its room, and shows its first and last cells in no more buckets than it has pixels', () => {
    const property = fc.property(anyFrame, ({ room, frame }) => {
      const window = windowFor(frame, frame.whole);
      const { rows, columns } = window;
      expect(frame.width).toBeLessThanOrEqual(room);
      expect(columns.count).toBeLessThanOrEqual(frame.width);
      expect(rows.count).toBeLessThanOrEqual(frame.height);
      expect(bucketAt(window, 0, 0)).toBe(0);
      expect(bucketAt(window, frame.grid.rows.count - 1, frame.grid.columns.count - 1)).toBe(
        rows.count * columns.count - 1,
      );
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('of an empty tensor has no buckets', () => {
    const frame = frameOf([0, 3]);
    expect(bucketAt(windowFor(frame, frame.whole), 0, 0)).toBeUndefined();
  });
});

describe('zooming and panning', () => {
  const frame = frameOf([1000, 1000]);

  test('keeps the cell under the pointer where it is', () => {
    const { x, y } = moveViewport(frame, frame.whole, 5, [100, 60], [100, 60]);
    expect(x.pitch).toBeCloseTo(5 * frame.whole.x.pitch);
    expect(toPixel(x, toDistance(frame.whole.x, 100))).toBeCloseTo(100);
    expect(toPixel(y, toDistance(frame.whole.y, 60))).toBeCloseTo(60);
  });

  test('ends at single cells that are large enough for their numbers', () => {
    const deepest = moveViewport(frame, frame.whole, 10 * frame.deepestZoom, [100, 60], [100, 60]);
    expect([deepest.x.pitch, deepest.y.pitch]).toEqual([frame.legibleWidth, CELL_HEIGHT]);
    const window = windowFor(frame, deepest);
    expect([window.rows.step, window.columns.step, bucketAt(window, 0, 0)]).toEqual([1, 1, undefined]);
  });

  test('stops at the edges, and has a bucket for every pixel that shows', () => {
    const point = fc.tuple(fc.integer({ min: -2000, max: 2000 }), fc.integer({ min: -2000, max: 2000 }));
    const property = fc.property(anyFrame, fc.integer({ min: 1, max: 300 }), point, ({ frame: any }, zoom, to) => {
      const viewport = moveViewport(any, any.whole, zoom, [50, 50], to);
      const { rows, columns } = any.grid;
      expect(Math.min(viewport.x.origin, viewport.y.origin)).toBeGreaterThanOrEqual(0);
      expect(toPixel(viewport.x, columns.extent)).toBeGreaterThan(any.width - 1);
      expect(toPixel(viewport.y, rows.extent)).toBeGreaterThan(any.height - 1);
      for (const share of [0, 0.5, 1]) {
        const row = rows.indexAt(toDistance(viewport.y, share * any.height));
        const column = columns.indexAt(toDistance(viewport.x, share * any.width));
        expect(bucketAt(windowFor(any, viewport), row, column)).toBeDefined();
      }
    });
    fc.assert(property, { seed: 2, numRuns: 300 });
  });
});
