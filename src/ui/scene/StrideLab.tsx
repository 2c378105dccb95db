// Drag the shape, the strides and the offset of a view, and watch what it reads.
import { Minus, Plus } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import type { Layout } from '../../engine/layout/layout';
import { insertAxis, selectAxis } from '../../engine/layout/movement';
import { type Cell, newCell } from '../../notebook/document';
import type { Picture } from '../../pictures/picture';
import type { LabView } from '../../pictures/scene';
import { Dialog, dialogRoom } from '../chrome/Dialog';
import { IconButton } from '../chrome/IconButton';
import { Figure } from '../pictures/Figure';
import { MemoryFigure } from '../pictures/MemoryFigure';
import { addBeside } from '../state/editing';
import { latestOnly, worker } from '../state/worker';
import { axisColour } from '../theme/tokens';
import { Explanation } from './Explanation';
import './stride-lab.css';

const OWNER = 'stride lab';
const MOST_AXES = 6;
const LONGEST_AXIS = 4096;

interface DialProps {
  readonly label: string;
  readonly value: number;
  /** The reach of the slider. A typed number may go beyond it. */
  readonly range: readonly [number, number];
  onChange(value: number): void;
}

function Dial({ label, value, range: [least, most], onChange }: DialProps): ReactNode {
  // While a number is half typed, such as a lone minus sign, the field keeps the text and the layout its value.
  const [draft, setDraft] = useState<string>();
  const type = (text: string): void => {
    setDraft(text);
    if (/^-?\d{1,9}$/.test(text)) onChange(Number(text));
  };
  return (
    <span className="dial">
      <input
        type="range"
        aria-label={label}
        min={least}
        max={most}
        value={value}
        onChange={({ target }) => onChange(Number(target.value))}
      />
      <input
        aria-label={`${label}, as a number`}
        inputMode="numeric"
        value={draft ?? value}
        onChange={({ target }) => type(target.value)}
        onBlur={() => setDraft(undefined)}
      />
    </span>
  );
}

function Dials({
  layout,
  start,
  count,
  onChange,
}: {
  layout: Layout;
  start: Layout;
  count: number;
  onChange(layout: Layout): void;
}): ReactNode {
  const { shape, strides, offset } = layout;
  const longest = Math.min(LONGEST_AXIS, Math.max(8, ...start.shape.map((length) => 2 * length)));
  const widest = Math.max(8, ...start.strides.map((stride) => 2 * Math.abs(stride)));
  return (
    <div className="dials">
      <span />
      <b>shape</b>
      <b>stride, in elements</b>
      <span />
      {shape.map((length, axis) => (
        <div key={axis} className="dial-row" style={{ color: axisColour(axis) }}>
          <b>axis {axis}</b>
          <Dial
            label={`Length of axis ${axis}`}
            value={length}
            range={[1, longest]}
            onChange={(value) =>
              onChange({ ...layout, shape: shape.with(axis, Math.max(0, Math.min(LONGEST_AXIS, value))) })
            }
          />
          <Dial
            label={`Stride of axis ${axis}`}
            value={strides[axis]}
            range={[-widest, widest]}
            onChange={(value) => onChange({ ...layout, strides: strides.with(axis, value) })}
          />
          <IconButton
            label={`Remove axis ${axis}`}
            icon={Minus}
            disabled={shape.length === 1}
            onClick={() => onChange(selectAxis(layout, axis, 0))}
          />
        </div>
      ))}
      <b>offset</b>
      <Dial
        label="Offset"
        value={offset}
        range={[0, Math.max(0, count - 1)]}
        onChange={(value) => onChange({ ...layout, offset: value })}
      />
      <span />
      <IconButton
        label="Add an axis"
        icon={Plus}
        disabled={shape.length >= MOST_AXES}
        onClick={() => onChange(insertAxis(layout, shape.length))}
      />
    </div>
  );
}

export function StrideLab({
  cell,
  origin,
  onClose,
}: {
  readonly cell: Cell;
  readonly origin: Picture;
  onClose(): void;
}): ReactNode {
  const [layout, setLayout] = useState(origin.layout);
  const [view, setView] = useState<LabView | 'gone'>();
  const room = dialogRoom();
  const request = useMemo(
    () =>
      latestOnly<Layout>(async (wanted) =>
        setView((await worker().ask((service) => service.lab(origin.id, wanted, room))) ?? 'gone'),
      ),
    [origin.id, room],
  );
  useEffect(() => request(layout), [request, layout]);

  return (
    <Dialog
      title="Stride lab"
      description={
        <>
          Another way to read the memory of <code>{origin.label}</code>. Nothing here changes the notebook.
        </>
      }
      closeLabel="Close the stride lab"
      className="lab"
      onClose={onClose}
    >
      {view === 'gone' && (
        <p role="alert">That picture is from an earlier run. Run the notebook, and open the lab again.</p>
      )}
      {typeof view === 'object' && (
        <>
          <Dials layout={layout} start={origin.layout} count={view.memory.picture.grid[0]} onChange={setLayout} />
          <div className="lab-line">
            <code>{view.line}</code>
            <button type="button" className="button" onClick={() => setLayout(origin.layout)}>
              Reset
            </button>
            <button
              type="button"
              className="button primary"
              disabled={view.problem !== undefined}
              onClick={() => {
                onClose();
                addBeside(cell.id, 'below', newCell('code', `view = ${view.line}`));
              }}
            >
              Add as a cell
            </button>
          </div>
          {view.problem && (
            <p className="error" role="alert">
              {view.problem}
            </p>
          )}
          <div className="pictures">
            <Figure owner={OWNER} picture={view.picture} room={room} />
            <Explanation owner={OWNER} phrases={[]} />
          </div>
          <MemoryFigure owner={OWNER} memory={view.memory} room={room} />
        </>
      )}
    </Dialog>
  );
}
