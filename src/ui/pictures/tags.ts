// The tag on a cell's corner, such as `×2`.
import type { Picture } from '../../pictures/picture';
import { MONOSPACE, type Palette } from '../theme/tokens';
import type { Box } from './geometry';
import type { Pen } from './pen';

/** How far a tag reaches down into its cell. */
export const TAG_DEPTH = 8.5;

export function tagOf({ usage, badge }: Picture, count: number): string | undefined {
  if (usage === 'rows') return count > 0 && count <= 1000 ? `#${count - 1}` : undefined;
  return count > 1 && badge !== 'before' ? `×${count > 999 ? '…' : count}` : undefined;
}

export function paintTag(context: Pen, { x, y, width }: Box, text: string, palette: Palette): void {
  const length = text.length * 5 + 3;
  context.fillStyle = palette.text;
  context.beginPath();
  context.roundRect(x + width - length + 1, y - 1, length, TAG_DEPTH + 1, 4);
  context.fill();
  context.fillStyle = palette.surface;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.font = `600 8px ${MONOSPACE}`;
  context.fillText(text, x + width + 1 - length / 2, y + 4.2);
}
