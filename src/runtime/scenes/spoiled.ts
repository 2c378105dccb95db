import { asItWas } from '../../engine/history';
import { type Cell, unravel } from '../../engine/layout/layout';
import { forEachRow } from '../../engine/layout/rows';
import { Kind, type Summary } from '../../pictures/picture';
import { numberReader } from './numbers';
import { drawnLayout, type Subject } from './subject';

/** The first cell that is NaN, or else ∞. Masks are full of -∞, so that is no fault. */
export function firstSpoiled(subject: Subject, { counts = [] }: Summary): Cell | undefined {
  const then = counts[Kind.nan] || counts[Kind.positiveInfinity] ? asItWas(subject.snapshot) : undefined;
  if (!then) return undefined;
  const wanted = counts[Kind.nan] ? Number.NaN : Number.POSITIVE_INFINITY;
  const { strides, offset, shape: drawn } = drawnLayout(subject);
  const shape = drawn.map((length, axis) => (strides[axis] === 0 ? 1 : length));
  const read = numberReader(then);
  let [passed, isFound] = [0, false];
  forEachRow([{ shape, strides, offset }], ([start], [step], count) => {
    for (let index = 0; index < count && !isFound; index++) {
      isFound = Object.is(read(start + index * step), wanted);
      if (!isFound) passed++;
    }
  });
  return isFound ? unravel(passed, shape) : undefined;
}
