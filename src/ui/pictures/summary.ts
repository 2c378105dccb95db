// A picture's range and its counts of special values, in words.
import { sizeOf } from '../../engine/layout/layout';
import { Kind, type Picture, type Special } from '../../pictures/picture';
import { countText, shortText } from '../../pictures/text';

export const SPECIALS = new Map<number, Special>([
  [Kind.nan, 'NaN'],
  [Kind.positiveInfinity, '∞'],
  [Kind.negativeInfinity, '-∞'],
]);

export interface Entry {
  readonly kind: number;
  readonly text: string;
}

function shareText(count: number, size: number): string {
  const percent = (100 * count) / size;
  if (size <= 1000) return `${count} of ${size} True`;
  return count > 0 && percent > 99.9 && count < size
    ? `all but ${countText(size - count)} True`
    : `${countText(count)} True (${Number(percent.toFixed(1))}%)`;
}

export function entriesOf({ summary: { range, counts, fill }, dtype, layout }: Picture): Entry[] {
  if (dtype === 'bool')
    return counts ? [{ kind: Kind.ordinary, text: shareText(counts[Kind.ordinary], sizeOf(layout.shape)) }] : [];
  const [low, high] = (range ?? []).map((value) => shortText(value || 0, dtype));
  const specials: [kind: number, name: string][] = [
    ...SPECIALS,
    [Kind.fill, shortText(fill?.value ?? 0, dtype)],
    [Kind.outside, 'outside'],
  ];
  const isConstant = range?.[0] === range?.[1];
  const size = sizeOf(layout.shape);
  const rest = specials.reduce((left, [kind]) => left - (counts?.[kind] ?? 0), size);
  const howMany = rest < size ? `${countText(rest)} at ` : size > 1 ? 'all ' : '';
  return [
    ...(range
      ? [
          {
            kind: Kind.ordinary,
            text: isConstant ? `${howMany}${low}` : `${low} to ${high}`,
          },
        ]
      : []),
    ...specials.flatMap(([kind, name]) =>
      counts?.[kind]
        ? [
            {
              kind,
              text: `${countText(counts[kind])}${kind === Kind.nan || kind === Kind.outside ? '' : ' at'} ${name}`,
            },
          ]
        : [],
    ),
  ];
}

export function summaryText(picture: Picture): string {
  return entriesOf(picture)
    .map(({ text }) => text)
    .join(', ');
}
