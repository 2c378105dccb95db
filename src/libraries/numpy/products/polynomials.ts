// Polynomials as vectors of coefficients, the highest power first.

import { allAxes, floatFormat, step, type Tensor } from '../../../engine';
import { apply, cast, full, positions } from '../../../ops/basics';
import { alongAxis } from '../../../ops/coordinates';
import { sumAlong } from '../../../ops/reductions';
import { flatten, select, unsqueeze } from '../../../ops/views';
import { addRealNames } from '../../../python/builtins/signatures';
import { addProperties, setConstructor } from '../../../python/core/define';
import { typeError, unsupportedError, valueError } from '../../../python/core/errors';
import { Opaque } from '../../../python/core/opaque';
import { float, optional, unsupported, unsupportedUnless } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import { PyType } from '../../../python/core/type';
import type { Keywords, Value } from '../../../python/core/value';
import { arrayLike, define, tensorLike, truncated } from '../core/define';
import { derived, type NDArray, newArray, newResult } from '../core/values';
import { add, multiply } from '../ufuncs/arithmetic';
import { resultDType } from './matrix-stacks';
import { polynomialAlgebra, withoutLeadingZeros } from './polynomial-algebra';
import { leastSquares } from './spectra';

const polyval = define('numpy.polyval', {
  doc: 'The values of a polynomial, whose coefficients run from the highest power down.',
  params: { p: tensorLike, x: tensorLike },
  run({ p, x }) {
    if (p.rank === 0) throw typeError('iteration over a 0-d array');
    const next = (total: Tensor, power: number): Tensor => add.on(multiply.on(total, x), select(p, 0, power));
    return newResult(allAxes(p.shape[0]).reduce(next, full(x.shape, 0, x.dtype)));
  },
});

const poly1dType = new PyType('poly1d', { module: 'numpy' });
addRealNames(poly1dType, 'deriv integ r roots variable');

/** Enough of `np.poly1d` to evaluate a fit. Its algebra and its two-line picture are left out. */
class Polynomial extends Opaque {
  readonly type = poly1dType;

  constructor(readonly coefficients: NDArray) {
    super();
  }

  refuse(): never {
    throw unsupportedError('This use of numpy.poly1d', 'call it, or read its coeffs');
  }

  override call(positional: readonly Value[], keywords?: Keywords): Value {
    return polyval.call([this.coefficients, ...positional], keywords);
  }

  override repr(): string {
    return `poly1d(${repr(this.coefficients).slice('array('.length, -1)})`;
  }

  override references(): Value[] {
    return [this.coefficients];
  }

  override str = this.refuse;
}

const coeffs = ({ coefficients }: Polynomial): Value => coefficients;
const order = ({ coefficients }: Polynomial): Value => coefficients.shape[0] - 1;
addProperties<Polynomial>(poly1dType, { c: coeffs, coef: coeffs, coeffs, coefficients: coeffs, o: order, order });

setConstructor(
  poly1dType,
  define('numpy.poly1d', {
    doc: 'A polynomial that can be called, from its coefficients, the highest power first.',
    params: { c_or_r: arrayLike, r: unsupportedUnless(false), variable: unsupported },
    run({ c_or_r: given }) {
      if (given.tensor.rank > 1) throw valueError('Polynomial must be 1d only.');
      return new Polynomial(derived(given, withoutLeadingZeros(flatten(given.tensor))));
    },
  }),
);

const polyfit = define('numpy.polyfit', {
  doc: 'The coefficients of the polynomial of a given degree that fits the points best.',
  params: {
    x: tensorLike,
    y: tensorLike,
    deg: truncated,
    rcond: optional(float),
    full: unsupportedUnless(false),
    w: optional(tensorLike),
    cov: unsupportedUnless(false),
  },
  run({ x, y: values, deg, rcond, w }) {
    if (deg < 0) throw valueError('expected deg >= 0');
    if (x.rank !== 1) throw typeError('expected 1D vector for x');
    if (x.size === 0) throw typeError('expected non-empty vector for x');
    if (values.rank < 1 || values.rank > 2) throw typeError('expected 1D or 2D array for y');
    if (x.size !== values.shape[0]) throw typeError('expected x and y to have same length');
    if (w && w.rank !== 1) throw typeError('expected a 1-d array for weights');
    if (w && w.size !== x.size) throw typeError('expected w and y to have the same length');
    const weighted = (rows: Tensor): Tensor => (w ? multiply.on(rows, alongAxis(w, 0, rows.rank)) : rows);
    const y = weighted(values);
    const exponents = cast(positions(deg + 1, deg, -1), 'float64');
    const powers = step('powers of x', () => weighted(apply('power', unsqueeze(cast(x, 'float64'), [1]), exponents)));
    // Columns of equal length keep the problem well conditioned.
    const lengths = apply('sqrt', sumAlong(apply('multiply', powers, powers), [0]));
    const share = rcond ?? x.size * 2 ** -floatFormat(resultDType(x)).fractionBits;
    const { solution } = leastSquares(apply('divide', powers, lengths), y, share);
    return newArray(apply('divide', solution, y.rank === 2 ? unsqueeze(lengths, [1]) : lengths));
  },
});

export const polynomialFunctions = [polyval, polyfit, poly1dType, ...polynomialAlgebra];
