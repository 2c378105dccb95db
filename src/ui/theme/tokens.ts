// Every colour, as [light, dark]. Style sheets, canvases and the editor all read this one table.
import { AXIS_COLOURS } from '../../pictures/picture';

const TOKENS = {
  page: ['#f5f5f2', '#111317'],
  surface: ['#ffffff', '#191c22'],
  editor: ['#fbfbfa', '#15181d'],
  raised: ['#ffffff', '#23272f'],
  soft: ['#eeeeea', '#262a33'],
  border: ['#e0e0da', '#2f343e'],
  text: ['#1c1f27', '#e7e9ee'],
  muted: ['#5c6270', '#a0a8b6'],
  /** The edge of a field or of a pressed button, which has to be seen. */
  edge: ['#868b96', '#737b8b'],
  faint: ['#b9bcc4', '#4b5260'],
  accent: ['#2563d8', '#7db0ff'],
  accentSoft: ['#ebf1fc', '#1c2738'],
  error: ['#b3261e', '#ff9b92'],
  errorSoft: ['#fdeeed', '#331c1c'],
  errorBorder: ['#f1c0bc', '#6b3330'],
  warningSoft: ['#fff6e0', '#302816'],
  warningBorder: ['#eed699', '#63522a'],
  viewText: ['#14663f', '#8fe0b4'],
  viewSoft: ['#dcf3e5', '#173527'],
  copyText: ['#8a4a0b', '#f6c489'],
  copySoft: ['#fdebd3', '#3b2a14'],
  keyword: ['#8b35b5', '#d5a0f5'],
  string: ['#1c7046', '#8fd6a8'],
  number: ['#1d55b8', '#93bcff'],
  /** The rings of lineage. */
  highlight: ['#e86c00', '#ffb02e'],
  // Blue against red-brown tells signs apart with any of the common colour blindnesses.
  positiveLow: ['#e1edfb', '#22344f'],
  positiveMiddle: ['#7fb0ea', '#2f66b3'],
  positiveHigh: ['#2560c4', '#8cbcfb'],
  negativeLow: ['#fbe6e0', '#472a28'],
  negativeMiddle: ['#e99a86', '#a8493a'],
  negativeHigh: ['#b03a2a', '#f6a492'],
  zero: ['#fafaf8', '#15181d'],
  true: ['#2a7a57', '#3c9c72'],
  false: ['#f1f1ed', '#22262d'],
  hatch: ['#c4c6c0', '#474e5b'],
  nan: ['#a80f89', '#ec4a90'],
  infinity: ['#343844', '#aab2c5'],
  positiveInfinity: ['#c1b525', '#e8cc55'],
  fill: ['#8c8794', '#5a5560'],
  // Only pure black and white give every shade of a ramp a contrast of 4.5.
  onLight: ['#000000', '#000000'],
  onDark: ['#ffffff', '#ffffff'],
  axis0: ['#b74312', '#f09067'],
  axis1: ['#6a3fc8', '#a390ff'],
  axis2: ['#005545', '#5dd5c1'],
  axis3: ['#b4397f', '#ce72b5'],
  axis4: ['#7d603b', '#dbc654'],
  axis5: ['#0b6db1', '#8fbcf5'],
} as const satisfies Record<string, readonly [light: string, dark: string]>;

export type ThemeName = 'light' | 'dark';
export type Palette = Readonly<Record<keyof typeof TOKENS, string>>;

const palette = (side: 0 | 1): Palette =>
  Object.fromEntries(Object.entries(TOKENS).map(([name, pair]) => [name, pair[side]])) as Palette;

export const PALETTES: Record<ThemeName, Palette> = { light: palette(0), dark: palette(1) };

export const MONOSPACE = '"JetBrains Mono Variable", ui-monospace, Menlo, Consolas, monospace';

/** A CSS colour. A negative number is for an axis that is no tensor's, such as that of memory. */
export function axisColour(colour: number): string {
  return colour < 0 ? 'var(--muted)' : `var(--axis${colour % AXIS_COLOURS})`;
}
