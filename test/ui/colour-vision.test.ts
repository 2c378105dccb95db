// Colours that mean different things have to differ for people who lack one kind of cone.
import { type LabColor, lab, range, rgb } from 'd3';
import { describe, expect, test } from 'vitest';
import { AXIS_COLOURS, Kind } from '../../src/pictures/picture';
import { colourScale, toLinear } from '../../src/ui/pictures/colours';
import { PALETTES, type Palette } from '../../src/ui/theme/tokens';

/** The matrices of Machado, Oliveira and Fernandes (2009) at full severity, for linear RGB, row by row. */
const VISIONS = {
  'all three cones': [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protanopia: [0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998],
  deuteranopia: [0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.01182, 0.04294, 0.968881],
  tritanopia: [1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.3039],
};

// Distances in CIELAB, where about 2.3 can just be seen. Thin text needs more than a cell does, and zero has an edge too.
const [FOR_ZERO, FOR_CELLS, FOR_TEXT, FOR_MASKS] = [6, 11, 18, 40];

function seen(colour: string, matrix: readonly number[]): LabColor {
  const { r, g, b } = rgb(colour);
  const light = [r, g, b].map(toLinear);
  const [red, green, blue] = [0, 3, 6].map((row) => {
    const sum = light.reduce((total, share, column) => total + share * matrix[row + column], 0);
    const share = Math.max(0, Math.min(1, sum));
    return 255 * (share <= 0.0031308 ? 12.92 * share : 1.055 * share ** (1 / 2.4) - 0.055);
  });
  return lab(rgb(red, green, blue));
}

function distance(one: string, other: string, matrix: readonly number[]): number {
  const [first, second] = [seen(one, matrix), seen(other, matrix)];
  return Math.hypot(first.l - second.l, first.a - second.a, first.b - second.b);
}

test('the measure confuses the colours that each deficiency is known to', () => {
  const [red, green] = ['#d62728', '#2ca02c'];
  expect(distance(red, green, VISIONS['all three cones'])).toBeGreaterThan(100);
  expect(distance(red, green, VISIONS.deuteranopia)).toBeLessThan(FOR_CELLS);
});

const cases = Object.entries(PALETTES).flatMap(([theme, palette]) =>
  Object.entries(VISIONS).map(([vision, matrix]) => ({ theme, vision, palette, matrix })),
);

describe.each(cases)('the $theme theme, with $vision', ({ palette, matrix }) => {
  const scale = colourScale({ dtype: 'float64', domain: [-1, 1] }, palette);
  const [positive, negative] = [1, -1].map((sign) =>
    range(33).map((step) => scale(Kind.ordinary, sign * Math.max(1e-9, step / 32)).fill),
  );
  /** The pairs of colours, from different groups, that are too close. */
  const confused = (least: number, groups: readonly (readonly string[])[]): string[] =>
    groups.flatMap((group, position) =>
      groups
        .slice(position + 1)
        .flat()
        .flatMap((other) =>
          group.filter((own) => distance(own, other, matrix) < least).map((own) => `${own} ${other}`),
        ),
    );

  test('tells the signs and each special value apart, and zero from tiny', () => {
    const specials = [Kind.nan, Kind.positiveInfinity, Kind.negativeInfinity, Kind.fill].map((kind) => [
      scale(kind, 0).fill,
    ]);
    expect(confused(FOR_CELLS, [positive, negative, ...specials])).toEqual([]);
    expect(confused(FOR_ZERO, [[palette.zero], [...positive, ...negative, ...specials.flat()]])).toEqual([]);
  });

  test('sees larger values as further from the page', () => {
    for (const ramp of [positive, negative]) {
      const depths = ramp.map((colour) => Math.abs(seen(colour, matrix).l - seen(palette.zero, matrix).l));
      expect(depths).toEqual(depths.toSorted((one, other) => one - other));
    }
  });

  test('tells every axis from every other', () => {
    const axes = range(AXIS_COLOURS).map((axis) => [palette[`axis${axis}` as keyof Palette]]);
    expect(confused(FOR_TEXT, axes)).toEqual([]);
  });

  test('tells True from False, and a ring from its halo and from the edge of a mark', () => {
    expect(confused(FOR_MASKS, [[palette.true], [palette.false]])).toEqual([]);
    expect(confused(FOR_MASKS, [[palette.highlight], [palette.surface, palette.text]])).toEqual([]);
  });
});
