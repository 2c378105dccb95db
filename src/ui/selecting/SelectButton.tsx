import './select-button.css';
import { SquareDashedMousePointer } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Picture } from '../../pictures/picture';

export interface SelectButtonProps {
  readonly picture: Picture;
  readonly isOn: boolean;
  onToggle(isOn: boolean): void;
}

const ICON = <SquareDashedMousePointer aria-hidden="true" />;

export function SelectButton({ picture: { label, grid, tile }, isOn, onToggle }: SelectButtonProps): ReactNode {
  if (!isOn && (!tile || grid.length === 0 || grid.includes(0))) return null;
  return (
    <button
      type="button"
      className="icon-button select-button"
      aria-label={`Select to index ${label}`}
      title="Select cells, and get the expression that picks them"
      aria-pressed={isOn}
      onClick={() => onToggle(!isOn)}
    >
      {ICON}
      <span>Select</span>
    </button>
  );
}
