import { copy, note, sort, step, type Tensor } from '../../../engine';
import { apply, where } from '../../../ops/basics';
import { concatenate } from '../../../ops/concatenate';
import { confine } from '../../../ops/coordinates';
import { holdsAnywhere } from '../../../ops/reductions';
import { searchSorted } from '../../../ops/search';
import { neighbours } from '../../../ops/sorting';
import { take } from '../../../ops/take';
import { narrow, select } from '../../../ops/views';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { float, optional, param } from '../../../python/core/params';
import { define } from '../core/define';
import { toTensor } from '../core/from-python';
import { newResult } from '../core/values';
import { checkVector } from './operands';

interface Curve {
  readonly places: Tensor;
  readonly heights: Tensor;
}

/** One period in order, with a point of the next on either side. */
function repeating({ places, heights }: Curve, period: number): Curve {
  const phases = apply('remainder', places, period);
  const ranking = sort({ input: phases, axis: 0 });
  const wrapped = (lane: Tensor, shift: number): Tensor => {
    const sorted = take(lane, ranking, 0);
    const [first, last] = [narrow(sorted, 0, 0, 1), narrow(sorted, 0, sorted.size - 1, 1)];
    return concatenate([apply('subtract', last, shift), sorted, apply('add', first, shift)], 0);
  };
  return { places: wrapped(phases, period), heights: wrapped(heights, 0) };
}

function interpolate(x: Tensor, { places, heights }: Curve, left?: Tensor, right?: Tensor): Tensor {
  const count = places.size;
  const next = step('next sample point', () => searchSorted(places, x, 'right'));
  const ends = [apply('subtract', next, 1), next].map((end) => confine(end, count, 'clip'));
  const [[x0, x1], [y0, y1]] = [places, heights].map((lane) => ends.map((end) => take(lane, end, 0)));
  const slope = step('slope', () => apply('divide', apply('subtract', y1, y0), apply('subtract', x1, x0)));
  const from = (place: Tensor, height: Tensor): Tensor =>
    apply('add', apply('multiply', slope, apply('subtract', x, place)), height);
  const between = step('along the line', () => {
    // An infinite height spoils the line from its own end, but perhaps not from the other.
    const forward = from(x0, y0);
    const backward = where(apply('equal', y0, y1), y0, from(x1, y1));
    return where(apply('equal', x, x0), y0, where(apply('isnan', forward), backward, forward));
  });
  const below = where(apply('less', x, select(places, 0, 0)), left ?? select(heights, 0, 0), between);
  const last = count - 1;
  const result = where(apply('greater', x, select(places, 0, last)), right ?? select(heights, 0, last), below);
  return count === 1 ? result : where(apply('isnan', x), x, result);
}

/** NumPy does not check that the places rise. Outside the two ends its answer is still certain. */
function checkRising(x: Tensor, places: Tensor): void {
  if (!holdsAnywhere(() => apply('greater', ...neighbours(places, 0)))) return;
  const isInside = (): Tensor =>
    apply(
      'and',
      apply('greaterEqual', x, select(places, 0, 0)),
      apply('lessEqual', x, select(places, 0, places.size - 1)),
    );
  if (holdsAnywhere(isInside))
    throw unsupportedError('numpy.interp with xp out of order', 'NumPy gives nonsense there, so sort xp and fp first');
  note({ kind: 'explanation', text: '`xp` must rise. Here it does not, so every `x` counts as beyond one end.' });
}

const doubles = param((value) => toTensor(value, 'float64'));

export const interp = define('numpy.interp', {
  doc: 'The height at x of the straight lines that join the points (xp, fp).',
  params: {
    x: doubles,
    xp: doubles,
    fp: doubles,
    left: optional(doubles),
    right: optional(doubles),
    period: optional(float),
  },
  run({ x, xp, fp, left, right, period }) {
    if (period === 0) throw valueError('period must be a non-zero value');
    const curve = { heights: checkVector(fp), places: checkVector(xp) };
    if (xp.size !== fp.size) throw valueError(`fp and xp are not of the same length${period === undefined ? '.' : ''}`);
    if (xp.size === 0 && x.size > 0) throw valueError('array of sample points is empty');
    if (x.size === 0) return newResult(copy({ source: x }));
    if (period !== undefined)
      return newResult(interpolate(apply('remainder', x, Math.abs(period)), repeating(curve, Math.abs(period))));
    checkRising(x, xp);
    return newResult(interpolate(x, curve, left, right));
  },
});
