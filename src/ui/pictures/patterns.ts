// The patterns that tell cells apart without colour.
import type { Box } from './geometry';
import type { Pen } from './pen';

const PITCH = 5;

export function hatch(context: Pen, { x, y, width, height }: Box, colour: string, slope: 1 | -1 = 1): void {
  context.strokeStyle = colour;
  context.lineWidth = 1;
  context.beginPath();
  // Each line is cut to the box by arithmetic, which is much faster than clipping.
  for (let reach = 3; reach < width + height; reach += PITCH) {
    const [left, right] = [Math.max(0, reach - height), Math.min(width, reach)];
    const level = (along: number): number => (slope > 0 ? y + reach - along : y + height - reach + along);
    context.moveTo(x + left, level(left));
    context.lineTo(x + right, level(right));
  }
  context.stroke();
}

export function dots(context: Pen, { x, y, width, height }: Box, colour: string): void {
  context.fillStyle = colour;
  context.beginPath();
  for (let down = 2; down < height; down += PITCH + 1)
    for (let across = 2; across < width; across += PITCH + 1) context.rect(x + across, y + down, 1, 1);
  context.fill();
}
