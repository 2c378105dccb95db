// A slice of a mask, with its findings, its uses and its parts.
import { type ReactNode, useMemo, useState } from 'react';
import type { Cell } from '../../engine/layout/layout';
import { capitalised, isYes, plural, Verdict } from '../../pictures/matrix';
import { plainText } from '../../pictures/phrase';
import type { Answer } from '../../runtime/notebook/client';
import { Words } from '../chrome/Words';
import { useStore } from '../state/store';
import { Slider } from './controls';
import { Findings, StepButton } from './Findings';
import { MatrixFigure, type MatrixFigureProps } from './MatrixFigure';
import { MatrixLegend } from './MatrixLegend';
import { INSET } from './Panel';
import { type Faces, isFault } from './paint-matrix';
import { useLabels } from './use-labels';

const SIDE = 360;
const PART_SIDE = 170;

type View = NonNullable<NonNullable<Answer<'mask'>>['view']>;
type Names = View['names'];

function useFaces([high, low]: Names): Faces {
  return useMemo(() => {
    const [yes, no] = high === 'True' ? ['T', 'F'] : [high, low.length > 2 ? undefined : low];
    return {
      [Verdict.yes]: { fill: 'true', ink: 'surface', text: yes },
      [Verdict.no]: { fill: 'false', text: no, isHatched: true },
      [Verdict.wronglyYes]: { fill: 'error', ink: 'surface', text: yes },
      [Verdict.wronglyNo]: { fill: 'errorSoft', ink: 'error', text: no, outline: 'error' },
    };
  }, [high, low]);
}

type Shared = Pick<MatrixFigureProps, 'room' | 'pointed' | 'onPoint'>;

function Part({ part, ...shared }: Shared & { readonly part: View['parts'][number] }): ReactNode {
  const { label, matrix, names, pattern } = part;
  const faces = useFaces(names);
  const description = pattern || 'a part of the mask';
  return (
    <MatrixFigure
      {...shared}
      label={label}
      caption=""
      description={description}
      matrix={matrix}
      faces={faces}
      side={PART_SIDE}
    >
      <div className="legend">{pattern}</div>
    </MatrixFigure>
  );
}

function Uses({ view: { uses, moreUses, isPartial } }: { readonly view: View }): ReactNode {
  return (
    <div>
      <h2>Where it is used</h2>
      {uses.length === 0 && !isPartial && <p className="muted">No later call applies it.</p>}
      {isPartial && <p className="muted">Steps that were dropped from the history are not listed.</p>}
      <ul className="uses" aria-label="Where it is used">
        {uses.map(({ meaning, step, isSuspect }, position) => (
          <li key={position}>
            <p data-suspect={isSuspect || undefined}>
              <Words phrase={meaning} />
            </p>
            <StepButton step={step} />
          </li>
        ))}
        {moreUses > 0 && <li className="muted">and {moreUses} more</li>}
      </ul>
    </div>
  );
}

export function MaskBody({
  view,
  place,
  onPlace,
}: {
  readonly view: View;
  readonly place: readonly number[];
  onPlace(place: readonly number[]): void;
}): ReactNode {
  const { label, matrix, names, nouns, highKeeps, counts, findings, parts } = view;
  const room = useStore((state) => state.room) - INSET;
  const [hovered, setPointed] = useState<Cell>();
  const pointed = hovered && hovered[0] < matrix.rows && hovered[1] < matrix.columns ? hovered : undefined;
  const faces = useFaces(names);
  const { labels, field, nameOf } = useLabels(view.tokens, matrix, nouns.rows !== 'example');
  const meaning = (isHigh: boolean): string =>
    `${names[isHigh ? 0 : 1]}${highKeeps === undefined ? '' : isHigh === highKeeps ? ': kept' : ': hidden'}`;
  const readout = ([row, column]: Cell): string => {
    const verdict = matrix.cells[row * matrix.columns + column];
    const where = `${matrix.rows > 1 ? `${nouns.rows} ${nameOf(0, row)}, ` : ''}${nouns.columns} ${nameOf(1, column)}`;
    const count = `Its row has ${counts[row]} ${highKeeps === undefined ? names[0] : 'kept'}.`;
    return `${capitalised(where)} is ${meaning(isYes(verdict))}${isFault(verdict) ? ', which breaks the pattern' : ''}. ${count}`;
  };
  const shared = { room, pointed, onPoint: setPointed };
  return (
    <>
      <div className="inspector-body">
        <MatrixFigure
          {...shared}
          label={label}
          caption={matrix.rows > 1 && `${plural(nouns.rows)} ↓ ${plural(nouns.columns)} →`}
          description={findings.map(({ words }) => plainText(words)).join(' ')}
          matrix={matrix}
          faces={faces}
          side={SIDE}
          labels={labels}
          counts={{
            heading: highKeeps === undefined ? names[0] : 'kept',
            values: counts,
            mindsZero: view.mindsEmptyRows,
          }}
        >
          {view.outerAxes.map(({ axis, length }, which) => (
            <Slider
              key={axis}
              label={`axis ${axis}`}
              value={place[which]}
              count={length}
              onChange={(index) => onPlace(place.with(which, index))}
            />
          ))}
          <MatrixLegend
            matrix={matrix}
            faces={faces}
            words={[
              [Verdict.yes, meaning(true)],
              [Verdict.no, meaning(false)],
              [Verdict.wronglyYes, `${names[0]}, against the pattern`],
              [Verdict.wronglyNo, `${names[1]}, against the pattern`],
            ]}
          />
        </MatrixFigure>
        <div className="inspector-text">
          <Findings findings={findings} />
          <Uses view={view} />
          {field}
          <p className="inspector-readout" aria-live="polite">
            {pointed && readout(pointed)}
          </p>
        </div>
      </div>
      {parts.length > 0 && (
        <div className="inspector-parts">
          <h2>Its parts</h2>
          {view.formulas.map((step, position) => (
            <p key={position}>
              <StepButton step={step} />
            </p>
          ))}
          <div className="inspector-body">
            {parts.map((part, position) => (
              <Part key={position} part={part} {...shared} />
            ))}
          </div>
        </div>
      )}
    </>
  );
}
