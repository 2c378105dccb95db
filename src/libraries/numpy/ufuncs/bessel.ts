// The modified Bessel function of order zero.
import { allAxes, isFloat, quietly, readElement, reduce, scan, step, type Tensor } from '../../../engine';
import { apply, cast, positions, where } from '../../../ops/basics';
import { sumAlong } from '../../../ops/reductions';
import { unsqueeze } from '../../../ops/views';
import { define, tensorLike } from '../core/define';
import { newArray } from '../core/values';

// Beyond this the function overflows, and more terms would change nothing.
const LARGEST_ARGUMENT = 720;

/** The terms of the series peak near x / 2, and are lost in the rounding well before x + 25. */
function termsFor(x: Tensor): number {
  const input = apply('absolute', x);
  const largest = readElement(reduce({ input, axes: allAxes(x.rank), operator: 'fmax', initial: 0 }));
  return Math.ceil(Math.min(Number(largest), LARGEST_ARGUMENT)) + 25;
}

/** By its power series, in which term k is the one before times (x / 2k)². It takes and gives float64. */
export function besselI0(x: Tensor): Tensor {
  const count = quietly(() => termsFor(x));
  const terms = step('terms of the series', () => {
    const ratios = apply('divide', unsqueeze(x, [x.rank]), cast(positions(count, 2, 2), 'float64'));
    return scan({ input: apply('multiply', ratios, ratios), axis: x.rank, operator: 'multiply' });
  });
  return apply('add', sumAlong(terms, [x.rank]), 1);
}

export const i0 = define('numpy.i0', {
  doc: 'The modified Bessel function of the first kind and order zero.',
  params: { x: tensorLike },
  run({ x }) {
    // NumPy divides an exponential by a square root, which for an infinity is NaN.
    const values = where(apply('isinf', cast(x, 'float64')), Number.NaN, besselI0(cast(x, 'float64')));
    return newArray(cast(values, isFloat(x.dtype) ? x.dtype : 'float64'));
  },
});
