import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellsOf } from '../../src/engine/layout/layout';
import { defaultArrangement, Grid } from '../../src/pictures/arrangement';

const anyGrid = fc
  .array(fc.tuple(fc.integer({ min: 1, max: 4 }), fc.constantFrom('rows', 'columns', 'slider'), fc.nat()), {
    maxLength: 5,
  })
  .map((axes) => {
    const placements = axes.map(([, placement]) => placement);
    const positions = axes.map(([length, , position]) => position % length);
    return new Grid(
      axes.map(([length]) => length),
      { placements, positions },
    );
  });

test.each([
  [[], []],
  [[5], ['columns']],
  [
    [8, 8, 3],
    ['rows', 'columns', 'slider'],
  ],
  [
    [1000, 1000],
    ['rows', 'columns'],
  ],
  [
    [2, 3, 4],
    ['columns', 'rows', 'columns'],
  ],
  [
    [2, 2, 3, 4],
    ['rows', 'columns', 'rows', 'columns'],
  ],
  [
    [2, 3, 100],
    ['rows', 'rows', 'columns'],
  ],
  [
    [8, 1, 64, 64],
    ['slider', 'columns', 'rows', 'columns'],
  ],
  [
    [48, 64, 3],
    ['rows', 'columns', 'slider'],
  ],
  [
    [8, 32, 32, 4],
    ['slider', 'rows', 'columns', 'slider'],
  ],
  [
    [8, 64, 3],
    ['slider', 'rows', 'columns'],
  ],
])('the shape %j is first arranged as %j', (shape, placements) => {
  expect(defaultArrangement(shape)).toEqual({ placements, positions: shape.map(() => 0) });
});

test('the rows and columns hold each cell that the sliders are on exactly once', () => {
  const property = fc.property(anyGrid, (grid) => {
    const shown = [...cellsOf(grid.shape)].filter((cell) => grid.shows(cell));
    expect(shown).toHaveLength(grid.rows.count * grid.columns.count);
    expect(shown.map((cell) => grid.cellAt(grid.rows.indexOf(cell), grid.columns.indexOf(cell)))).toEqual(shown);
  });
  fc.assert(property, { seed: 1 });
});

test('cells follow each other without overlap up to the extent, and each is found at its middle', () => {
  const property = fc.property(anyGrid, ({ columns }) => {
    let end = 0;
    for (let index = 0; index < columns.count; index++) {
      const distance = columns.distanceOf(index);
      expect(distance).toBeGreaterThan(end - 1e-9);
      expect(columns.indexAt(distance + 0.5)).toBe(index);
      end = distance + 1;
    }
    expect(columns.extent).toBeCloseTo(end);
  });
  fc.assert(property, { seed: 2 });
});

test('facets have a gap, which belongs to the cell before it, and the ends reach outwards', () => {
  const { columns } = new Grid([2, 3], { placements: ['columns', 'columns'], positions: [0, 0] });
  expect(columns.distanceOf(3)).toBeGreaterThan(3);
  expect([-5, 3.01, 99].map((distance) => columns.indexAt(distance))).toEqual([0, 2, 5]);
});

test('an empty axis leaves its track with nothing', () => {
  const { rows, columns } = new Grid([0, 3], defaultArrangement([0, 3]));
  expect([rows.count, rows.extent, columns.count]).toEqual([0, 0, 3]);
});
