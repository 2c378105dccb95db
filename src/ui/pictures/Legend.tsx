// The one-line summary under a picture, which is also the key to its colours.
import type { ReactNode } from 'react';
import { Kind, type MaskOverlay, type Picture } from '../../pictures/picture';
import { shortText } from '../../pictures/text';
import { findOrigin } from '../state/origin';
import { useStore } from '../state/store';
import { usePalette } from '../theme/theme';
import { colourScale } from './colours';
import { type Entry, entriesOf, SPECIALS } from './summary';
import './origin-button.css';

const RAMP_STOPS = 12;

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
      {picture.root && (
        <span title="Small values get more of the colours">{picture.root === 2 ? 'square' : 'cube'}-root scale</span>
      )}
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
