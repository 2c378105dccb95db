// What axe cannot see: the text on canvases and in SVG, and the marks that have to stand out.
import { describe, expect, test } from 'vitest';
import { Kind } from '../../src/pictures/picture';
import { colourScale, luminance, mix } from '../../src/ui/pictures/colours';
import { GHOST_OPACITY, UNUSED_OPACITY } from '../../src/ui/pictures/painting';
import { PALETTES } from '../../src/ui/theme/tokens';

const [FOR_TEXT, FOR_MARKS] = [4.5, 3];

function contrast(one: string, other: string): number {
  const [darker, lighter] = [luminance(one), luminance(other)].sort((first, second) => first - second);
  return (lighter + 0.05) / (darker + 0.05);
}

const below = (least: number, pairs: readonly string[][]): string[] =>
  pairs.flatMap(([ink, ground]) => (contrast(ink, ground) < least ? `${ink} on ${ground}` : []));

test('the measure gives the known figures', () => {
  expect(
    [contrast('#000000', '#ffffff'), contrast('#767676', '#ffffff'), contrast('#ff0000', '#ffffff')].map((each) =>
      each.toFixed(2),
    ),
  ).toEqual(['21.00', '4.54', '4.00']);
});

describe.each(Object.entries(PALETTES))('the %s theme', (_, palette) => {
  const numbers = colourScale({ dtype: 'float64', domain: [-100, 100] }, palette);
  const truths = colourScale({ dtype: 'bool', domain: [0, 1] }, palette);
  const swatches = [
    ...Array.from({ length: 201 }, (_, step) => numbers(Kind.ordinary, step - 100)),
    ...Object.values(Kind).map((kind) => numbers(kind, 1)),
    truths(Kind.zero, 0),
    truths(Kind.ordinary, 1),
  ];

  test('every number can be read on its cell, also on a ghost and on a cell that is not used', () => {
    const pairs = swatches.flatMap(({ fill, ink }) => [
      [ink, fill],
      [palette.text, mix(palette.surface, fill, GHOST_OPACITY)],
      [palette.muted, mix(palette.surface, fill, UNUSED_OPACITY)],
    ]);
    expect(below(FOR_TEXT, pairs)).toEqual([]);
  });

  test('ticks and the text of the matrices can be read, and rings and edges seen', () => {
    const { surface, raised, error, nan, highlight, edge, accent, soft } = palette;
    const axes = Object.entries(palette).flatMap(([name, colour]) => (name.startsWith('axis') ? colour : []));
    const ticks = axes.flatMap((colour) => [surface, raised].map((ground) => [colour, ground]));
    expect(below(FOR_TEXT, [...ticks, ...[palette.true, error, nan].map((fill) => [surface, fill])])).toEqual([]);
    const marks = [highlight, edge, accent].flatMap((colour) => [surface, raised].map((ground) => [colour, ground]));
    expect(below(FOR_MARKS, [...marks, [accent, soft], [palette.infinity, palette.zero]])).toEqual([]);
  });
});
