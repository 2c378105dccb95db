import { Content, Portal, Root, Trigger } from '@radix-ui/react-popover';
import { Axis3d } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AxisSettings } from '../../notebook/document';
import type { Placement } from '../../pictures/arrangement';
import type { Axis, Picture } from '../../pictures/picture';
import { IconButton } from '../chrome/IconButton';
import { axisColour } from '../theme/tokens';
import './axes-menu.css';

const PLACEMENTS: readonly [Placement, string][] = [
  ['rows', 'Rows'],
  ['columns', 'Columns'],
  ['slider', 'Slider'],
];

export interface AxesMenuProps {
  readonly picture: Picture;
  readonly axes: readonly Axis[];
  readonly placements: readonly Placement[];
  /** Only those that were typed here. */
  readonly names: readonly string[];
  onChange(changes: AxisSettings): void;
}

/** Sends each axis to the rows, the columns or a slider, and names it. */
export function AxesMenu({ picture, axes, placements, names, onChange }: AxesMenuProps): ReactNode {
  return (
    <Root>
      <Trigger asChild>
        <IconButton label={`Arrange and name the axes of ${picture.label}`} icon={Axis3d} />
      </Trigger>
      <Portal>
        <Content
          className="popover axes-menu"
          sideOffset={4}
          collisionPadding={8}
          aria-label={`Axes of ${picture.label}`}
        >
          {axes.map(({ identity, colour, name }, axis) => (
            <fieldset key={identity}>
              <legend style={{ color: axisColour(colour) }}>
                axis {axis} <span>({picture.grid[axis]})</span>
              </legend>
              <input
                aria-label={`Name of axis ${axis}`}
                placeholder={name ?? 'name'}
                maxLength={24}
                value={names[axis]}
                onChange={({ target }) => onChange({ names: names.with(axis, target.value) })}
              />
              <div className="segmented">
                {PLACEMENTS.map(([placement, label]) => (
                  <button
                    key={placement}
                    type="button"
                    aria-pressed={placements[axis] === placement}
                    onClick={() => onChange({ placements: placements.with(axis, placement) })}
                  >
                    {label}
                  </button>
                ))}
              </div>
            </fieldset>
          ))}
        </Content>
      </Portal>
    </Root>
  );
}
