import { note, sameShape, type Tensor } from '../engine';
import { overlapsItself } from '../engine/layout/locate';
import { anyTrue } from './reductions';

/** Asks for the sides of a comparison that failed to be drawn, with the cells that failed it lit. */
export function showDiffering(sides: readonly Tensor[], differing: Tensor): void {
  if (differing.size < 2 || !anyTrue(differing)) return;
  // Cells are lit by address, which a side that was broadcast does not have one of for each.
  const whole = sides.filter((side) => sameShape(side.shape, differing.shape) && !overlapsItself(side));
  for (const tensor of whole) note({ kind: 'show', tensor, differing });
}
