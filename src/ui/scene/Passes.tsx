// The sliders of the loops around a statement.
import type { ReactNode } from 'react';
import type { Focus, PassSlider } from '../../pictures/scene';
import { countText } from '../../pictures/text';

export interface PassesProps {
  readonly sliders: readonly PassSlider[];
  readonly passes: Focus['passes'];
  onChange(passes: Focus['passes']): void;
}

export function Passes({ sliders, passes = {}, onChange }: PassesProps): ReactNode {
  return sliders.map(({ key, label, count, position, description, dropped }) => (
    <label key={key} className="pass-slider">
      <code>{label}</code>
      <input
        type="range"
        min={0}
        max={Math.max(0, count - 1)}
        // The thumb follows the hand at once, and the pictures when the worker has answered.
        value={Object.hasOwn(passes, key) ? Math.min(passes[key], count - 1) : position}
        aria-valuetext={description}
        onChange={({ target }) => onChange({ ...passes, [key]: Number(target.value) })}
      />
      <span>
        {description}
        {dropped > 0 && ` (the first ${countText(dropped)} were dropped to keep the history within 512 MB)`}
      </span>
    </label>
  ));
}
