// Tells a fill, such as the -1e9 that hides a score, from data that is merely large.
import { largestFloat } from '../../engine/floats';

const SMALLEST_NEGATIVE = 9000;
const SMALLEST_POSITIVE = 1e8;
// How many times the size of any ordinary value a fill has to be.
const GAP = 500;
// Less for a number that someone would type, and less again in float16, which has no room and whose lowest is hardly ever data.
const ROUND_GAP = 10;
const HALF_GAP = 4;

const isLowestHalf = (value: number): boolean => value === -largestFloat('float16');

/** The magnitude from which values go with this extreme. Scores spread a fill a little, and several masks add up. */
export function thresholdFor(extreme: number): number | undefined {
  if (Math.abs(extreme) < (extreme < 0 ? SMALLEST_NEGATIVE : SMALLEST_POSITIVE)) return undefined;
  return Math.abs(extreme) / (isLowestHalf(extreme) ? 2 : 4);
}

/** The fill that the extreme stands for, if it is one. `reach` is the largest magnitude among the other values. */
export function fillBehind(extreme: number, reach: number): number | undefined {
  const round = Number(extreme.toPrecision(1));
  // A masked score is seldom twice as far out as any that was kept.
  const isRound =
    Math.abs(extreme - round) <= 2 * reach && (extreme === round || /^-?[12]e/.test(round.toExponential()));
  const gap = isLowestHalf(extreme) ? HALF_GAP : isRound && extreme < 0 ? ROUND_GAP : GAP;
  if (reach * gap > Math.abs(extreme)) return undefined;
  return isRound && !isLowestHalf(extreme) ? round : extreme;
}
