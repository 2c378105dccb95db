// How an inspector's tensor and its slice are chosen.
import type { ReactNode } from 'react';
import type { Choice } from '../../pictures/matrix';
import { tupleText } from '../../pictures/text';

interface PickerProps {
  readonly label: string;
  readonly chosen: Choice;
  readonly choices: readonly Choice[];
  onChange(key: string): void;
}

export function TensorPicker({ label, chosen, choices, onChange }: PickerProps): ReactNode {
  const isAmbiguous = (choice: Choice): boolean =>
    choices.some((other) => other !== choice && other.label === choice.label);
  return (
    <select aria-label={label} value={chosen.key} onChange={({ target }) => onChange(target.value)}>
      {choices.map((choice) => (
        <option key={choice.key} value={choice.key}>
          {`${choice.label} ${tupleText(choice.shape)}${isAmbiguous(choice) ? `, ${choice.where}` : ''}`}
        </option>
      ))}
    </select>
  );
}

export function Slider({
  label,
  value,
  count,
  onChange,
}: {
  readonly label: string;
  readonly value: number;
  readonly count: number;
  onChange(value: number): void;
}): ReactNode {
  return (
    <label className="axis-slider">
      <span>{label}</span>
      <input
        type="range"
        aria-label={label}
        min={0}
        max={count - 1}
        value={value}
        onChange={({ target }) => onChange(Number(target.value))}
      />
      <span>{value}</span>
    </label>
  );
}
