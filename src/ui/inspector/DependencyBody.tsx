// The dependency matrix, with its findings and the step behind the chosen cell.
import { type ReactNode, useState } from 'react';
import type { Cell } from '../../engine/layout/layout';
import { type Choice, capitalised, isYes, plural, Verdict } from '../../pictures/matrix';
import { plainText } from '../../pictures/phrase';
import type { Answer, Question } from '../../runtime/notebook/client';
import { useInspection } from '../state/inspecting';
import { useStore } from '../state/store';
import { Slider } from './controls';
import { Findings, StepButton } from './Findings';
import { MatrixFigure } from './MatrixFigure';
import { MatrixLegend } from './MatrixLegend';
import { INSET } from './Panel';
import type { Faces } from './paint-matrix';
import { useLabels } from './use-labels';

const SIDE = 360;
const FACES: Faces = {
  [Verdict.no]: { fill: 'false' },
  [Verdict.yes]: { fill: 'positiveMiddle' },
  [Verdict.ignored]: { fill: 'faint' },
  [Verdict.unknown]: { fill: 'nan', ink: 'surface', text: 'nan' },
  [Verdict.wronglyYes]: { fill: 'error', ink: 'surface', text: '!' },
};
const RULES = { later: 'later ones', padding: 'padding', others: 'any other' };

export type Asked = Question<'dependencies'>;
type View = NonNullable<NonNullable<Answer<'dependencies'>>['view']>;

function WhatCounts(): ReactNode {
  return (
    <details>
      <summary>What counts as seeing</summary>
      <p>
        A position sees another if changing the input there could change it, with the weights, the masks and the dropout
        of this run. Nothing passes a cell that was replaced, a zero that the input has no say in, a fill such as -1e9,
        or a weight below 1e-30. A ReLU that is off, a zero in the data, and the losers of a max or a sort still count,
        since another input would bring them back. Python’s <code>if</code> is not followed, and terms that cancel each
        other still count, except in a softmax.
      </p>
    </details>
  );
}

interface BodyProps {
  readonly cellId: string;
  readonly question: Asked;
  readonly output: Choice;
  readonly input: Choice;
  readonly view: View;
  readonly isWaiting: boolean;
  onChange(changes: Asked): void;
}

export function DependencyBody({ cellId, question, output, input, view, isWaiting, onChange }: BodyProps): ReactNode {
  const { matrix, nouns, findings, rule, rules, example, mixedBatch } = view;
  const room = useStore((state) => state.room) - INSET;
  const { labels, field, nameOf } = useLabels(view.tokens, matrix, nouns.rows === 'position');
  const [hovered, setHovered] = useState<Cell>();
  const [picked, setPicked] = useState<Cell>();
  const verdictAt = (cell: Cell | undefined): number | undefined =>
    cell && cell[1] < matrix.columns ? matrix.cells[cell[0] * matrix.columns + cell[1]] : undefined;
  const leak = matrix.cells.indexOf(Verdict.wronglyYes);
  const firstLeak = leak < 0 ? undefined : [Math.floor(leak / matrix.columns), leak % matrix.columns];
  const chosen = isYes(verdictAt(picked) ?? Verdict.no) ? picked : firstLeak;
  const isTraced = chosen && !isWaiting && (nouns.rows !== nouns.columns || chosen[0] !== chosen[1]);
  const tracing = useInspection(
    'dependencies',
    cellId,
    isTraced ? { ...question, cell: [chosen[0], chosen[1]] } : null,
  );
  const culprit = tracing.answer?.view?.culprit;
  const rowName = (row: number): string =>
    matrix.rows > 1 && !view.isTotal ? `${nouns.rows} ${nameOf(0, row)}` : 'the output';
  const columnName = ([row, column]: Cell): string =>
    `${nouns.columns} ${nameOf(1, column)}${view.isTotal && matrix.rows > 1 ? ` of example ${row}` : ''}`;
  const readout = (cell: Cell, verdict = verdictAt(cell)): string => {
    if (verdict === undefined) return '';
    if (verdict === Verdict.unknown) return `${capitalised(rowName(cell[0]))} holds only NaN.`;
    const sees = isYes(verdict);
    return `${capitalised(rowName(cell[0]))} ${sees ? 'sees' : 'does not see'} ${columnName(cell)}.`;
  };
  return (
    <div className="inspector-body">
      <MatrixFigure
        label={`${output.label} ↓ ${input.label} →`}
        caption={
          nouns.rows === nouns.columns ? plural(nouns.rows) : `${plural(nouns.rows)} by ${plural(nouns.columns)}`
        }
        description={findings.map(({ words }) => plainText(words)).join(' ')}
        matrix={matrix}
        faces={FACES}
        room={room}
        side={SIDE}
        labels={labels}
        pointed={hovered ?? (isTraced ? chosen : undefined)}
        onPoint={setHovered}
        onChoose={setPicked}
      >
        {view.examples > 1 && (
          <Slider
            label="example"
            value={(isWaiting ? question.example : undefined) ?? example}
            count={view.examples}
            onChange={(next) => onChange({ example: next })}
          />
        )}
        <MatrixLegend
          matrix={matrix}
          faces={FACES}
          words={[
            [Verdict.yes, 'sees'],
            [Verdict.wronglyYes, 'leak'],
            [Verdict.ignored, 'sees, but is padding itself'],
            [Verdict.unknown, 'NaN'],
          ]}
        />
      </MatrixFigure>
      <div className="inspector-text">
        <Findings findings={findings} />
        {mixedBatch && (
          <button type="button" className="button" onClick={() => onChange({ axes: mixedBatch, rule: undefined })}>
            Look across the examples
          </button>
        )}
        {isTraced && culprit && (
          <p className="inspector-culprit">
            {capitalised(columnName(culprit.cell))} first gets through to {rowName(culprit.cell[0])} at{' '}
            <StepButton step={culprit.step} />
          </p>
        )}
        {rules.length > 1 && (
          <div className="inspector-rule">
            Must not see
            <span className="segmented">
              {rules.map((each) => (
                <button key={each} type="button" aria-pressed={each === rule} onClick={() => onChange({ rule: each })}>
                  {RULES[each]}
                </button>
              ))}
            </span>
          </div>
        )}
        {nouns.columns === 'position' && field}
        <WhatCounts />
        <p className="inspector-readout" aria-live="polite">
          {hovered ? readout(hovered) : 'Click a cell for the step that lets it through.'}
        </p>
      </div>
    </div>
  );
}
