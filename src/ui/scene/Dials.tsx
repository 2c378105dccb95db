// A slider and a field for each number of a layout.
import { Minus, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Layout } from '../../engine/layout/layout';
import { insertAxis, selectAxis } from '../../engine/layout/movement';
import { IconButton } from '../chrome/IconButton';
import { axisColour } from '../theme/tokens';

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

export function Dials({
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
