// From a bucket of a tile to the colour and the text that it is drawn with.
import { Kind, type Picture, type Tile } from '../../pictures/picture';
import { shortText } from '../../pictures/text';
import type { Palette } from '../theme/tokens';

const SHADES = 64;
/** The luminance at which black and white have the same contrast. */
const LIGHTEST_FOR_WHITE_TEXT = 0.179;

export interface Swatch {
  readonly fill: string;
  /** For text on it. */
  readonly ink: string;
  /** The fill as one little-endian RGBA word, for `ImageData`. */
  readonly pixel: number;
}

interface Swatches {
  readonly positive: readonly Swatch[];
  readonly negative: readonly Swatch[];
  /** From all False to all True. */
  readonly shares: readonly Swatch[];
  /** By `Kind`. */
  readonly kinds: readonly Swatch[];
}

// Colours are `#rrggbb`. d3's colour spaces would add 5 kB to the first picture, and between shades of one hue a plain mix does.
const channelsOf = (colour: string): number[] => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

export function mix(from: string, to: string, share: number): string {
  const ends = channelsOf(to);
  const channels = channelsOf(from).map((start, channel) => Math.round(start + share * (ends[channel] - start)));
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** From a channel of sRGB, up to 255, to its share of light. */
export function toLinear(channel: number): number {
  const share = channel / 255;
  return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
}

/** As WCAG defines it. */
export function luminance(colour: string): number {
  const [red, green, blue] = channelsOf(colour).map(toLinear);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

const prepared = new WeakMap<Palette, Swatches>();

function swatchesFor(palette: Palette): Swatches {
  const known = prepared.get(palette);
  if (known) return known;
  const swatch = (
    fill: string,
    ink = luminance(fill) > LIGHTEST_FOR_WHITE_TEXT ? palette.onLight : palette.onDark,
  ): Swatch => {
    const [red, green, blue] = channelsOf(fill);
    return { fill, ink, pixel: (0xff << 24) | (blue << 16) | (green << 8) | red };
  };
  const ramp = (...stops: string[]): Swatch[] =>
    Array.from({ length: SHADES }, (_, shade) => {
      const place = (shade / (SHADES - 1)) * (stops.length - 1);
      const stop = Math.min(Math.floor(place), stops.length - 2);
      return swatch(mix(stops[stop], stops[stop + 1], place - stop));
    });
  const swatches = {
    positive: ramp(palette.positiveLow, palette.positiveMiddle, palette.positiveHigh),
    negative: ramp(palette.negativeLow, palette.negativeMiddle, palette.negativeHigh),
    shares: [swatch(palette.false, palette.muted), ...ramp(palette.false, palette.true).slice(12)],
    kinds: [
      swatch(palette.positiveLow),
      swatch(palette.zero, palette.muted),
      swatch(palette.nan),
      swatch(palette.positiveInfinity),
      swatch(palette.infinity),
      swatch(palette.fill),
      swatch(palette.errorSoft, palette.error),
    ],
  };
  prepared.set(palette, swatches);
  return swatches;
}

const shade = (ramp: readonly Swatch[], share: number): Swatch =>
  ramp[Math.max(0, Math.min(ramp.length - 1, Math.ceil(share * (ramp.length - 1))))];

/** Sequential when the values have one sign, and diverging around zero when they have both. Exact zero has no tint. */
export function colourScale(
  { dtype, domain: [low, high], root }: Pick<Picture, 'dtype' | 'domain' | 'root'>,
  palette: Palette,
): (kind: number, value: number) => Swatch {
  const { positive, negative, shares, kinds } = swatchesFor(palette);
  const nearest = low > 0 ? low : high < 0 ? -high : 0;
  const span = Math.max(high, -low) - nearest;
  return (kind, value) => {
    if (dtype === 'bool' && kind <= Kind.zero) return shade(shares, Math.min(value, 1));
    if (kind !== Kind.ordinary) return kinds[kind];
    const share = span > 0 ? Math.max(0, Math.abs(value) - nearest) / span : 0.45;
    return shade(value < 0 ? negative : positive, root ? share ** (1 / root) : share);
  };
}

export function textOfBucket({ kinds, values }: Tile, bucket: number, { dtype }: Picture): string {
  return kinds[bucket] === Kind.outside ? '?' : shortText(values[bucket], dtype);
}
