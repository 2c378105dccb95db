// The one-line summary under a picture, which is also the key to its colours.
import type { ReactNode } from 'react';
import { sizeOf } from '../../engine/layout/layout';
import { Kind, type MaskOverlay, type Picture, type Special } from '../../pictures/picture';
import { countText, shortText } from '../../pictures/text';
import { findOrigin } from '../state/origin';
import { useStore } from '../state/store';
import { usePalette } from '../theme/theme';
import { colourScale } from './colours';
import './origin-button.css';

const RAMP_STOPS = 12;
const SPECIALS = new Map<number, Special>([
  [Kind.nan, 'NaN'],
  [Kind.positiveInfinity, '∞'],
  [Kind.negativeInfinity, '-∞'],
]);

interface Entry {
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

function entriesOf({ summary: { range, counts, fill }, dtype, layout }: Picture): Entry[] {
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

const MEANINGS: Record<MaskOverlay['meaning'], string> = {
  keeps: 'True keeps',
  hides: 'True hides',
  overwrites: 'True overwrites',
  chooses: 'True takes this',
};

const meaningOf = ({ meaning, added }: MaskOverlay): string =>
  added === undefined ? MEANINGS[meaning] : `${shortText(added, 'float64')} hides`;

interface LegendProps {
  /** The notebook cell, or the other place, that shows the picture. */
  readonly owner?: string;
  readonly picture: Picture;
}

/** In the notebook itself, a count of NaNs or infinities leads to where they started. A gradient has no history. */
function Count({ owner, picture, entry: { kind, text } }: LegendProps & { readonly entry: Entry }): ReactNode {
  const special = SPECIALS.get(kind);
  const isInCell = useStore(({ notebook }) => special !== undefined && notebook.cells.some(({ id }) => id === owner));
  if (!special || !owner || !isInCell || picture.usage === 'gradient') return text;
  const question = `Where did the first ${special} of ${picture.label} start?`;
  return (
    <button
      type="button"
      className="asks-origin"
      title={question}
      aria-label={`${text}. ${question}`}
      onClick={() => findOrigin(owner, { pictureId: picture.id, special })}
    >
      {text}
    </button>
  );
}

export function Legend({ owner, picture }: LegendProps): ReactNode {
  const scale = colourScale(picture, usePalette());
  const [low, high] = picture.dtype === 'bool' ? [1, 1] : (picture.summary.range ?? [0, 0]);
  const stops = Array.from(
    { length: RAMP_STOPS },
    (_, stop) =>
      scale(low === 0 && high === 0 ? Kind.zero : Kind.ordinary, low + ((high - low) * stop) / (RAMP_STOPS - 1)).fill,
  );
  return (
    <div className="legend">
      {entriesOf(picture).map(({ kind, text }) => (
        <span key={kind}>
          <i
            className={kind === Kind.ordinary && low < high ? 'ramp' : undefined}
            style={{
              background: kind === Kind.ordinary ? `linear-gradient(to right, ${stops.join()})` : scale(kind, 0).fill,
            }}
          />
          <Count owner={owner} picture={picture} entry={{ kind, text }} />
        </span>
      ))}
      {picture.usage === 'writes' && (
        <span>
          <i className="written" />
          {picture.badge === 'before' ? 'to be written' : 'written'}
        </span>
      )}
      {picture.usage === 'part' && (
        <span>
          <i className="written" />
          {picture.partLabel}
        </span>
      )}
      {picture.usage === 'rows' && <span># its row of coordinates</span>}
      {picture.usage === 'gradient' && picture.tile?.uses?.includes(0) && <span>hatched: no gradient</span>}
      {picture.mask && (
        <span>
          <i className={picture.mask.added === undefined ? 'corner' : 'hatched'} />
          <code>{picture.mask.label}</code>: {meaningOf(picture.mask)}
        </span>
      )}
    </div>
  );
}
