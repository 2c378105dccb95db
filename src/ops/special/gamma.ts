// The gamma function's family, for float64 tensors. Each shifts its argument up to where a series converges.
import { allAxes, quietly, readElement, reduce, scan, type Tensor } from '../../engine';
import { apply, cast, constant, full, positions, where } from '../basics';
import { sumAlong } from '../reductions';
import { unsqueeze } from '../views';

/** B(2k) for k from 1. */
const BERNOULLI = [1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6];
const SHIFT = 16;

/** With the constant term first. */
export function polynomial(coefficients: readonly number[], x: Tensor): Tensor {
  return coefficients.reduceRight<Tensor>(
    (sum, coefficient) => apply('add', apply('multiply', sum, x), coefficient),
    constant(0, x.dtype),
  );
}

export const inverse = (x: Tensor): Tensor => apply('divide', constant(1, x.dtype), x);

/** The largest finite cell, or 0. It only sizes the work, and so is not recorded. */
function largestOf(make: () => Tensor): number {
  return quietly(() => {
    const cells = make();
    const input = where(apply('isfinite', cells), cells, 0);
    return Number(readElement(reduce({ input, axes: allAxes(input.rank), operator: 'maximum', initial: 0 })));
  });
}

/** `x`, `x + 1` and so on, along a new last axis. */
function stepsFrom(x: Tensor, count: number): Tensor {
  return apply('add', unsqueeze(x, [x.rank]), cast(positions(count), 'float64'));
}

const sumOverSteps = (terms: Tensor): Tensor => sumAlong(terms, [terms.rank - 1]);
const isPole = (x: Tensor): Tensor => apply('and', apply('lessEqual', x, 0), apply('equal', x, apply('floor', x)));

/** pi times the distance to the nearest integer, which keeps the digits that `pi * x` would lose. */
const angleOf = (x: Tensor): Tensor => apply('multiply', apply('subtract', x, apply('rint', x)), Math.PI);

/** `1 - x` for a negative cell, where the reflection formulas apply. */
const reflected = (x: Tensor): Tensor => where(apply('less', x, 0), apply('add', apply('negative', x), 1), x);

export function logGamma(x: Tensor): Tensor {
  const near = reflected(x);
  const far = apply('add', near, SHIFT);
  const coefficients = BERNOULLI.map((number, k) => number / ((2 * k + 2) * (2 * k + 1)));
  const tail = apply('divide', polynomial(coefficients, apply('power', far, -2)), far);
  const head = apply('subtract', apply('multiply', apply('subtract', far, 0.5), apply('log', far)), far);
  const stirling = apply('add', apply('add', head, tail), Math.log(2 * Math.PI) / 2);
  const shifted = apply('subtract', stirling, sumOverSteps(apply('log', stepsFrom(near, SHIFT))));
  const ofNear = where(apply('or', apply('equal', near, 1), apply('equal', near, 2)), 0, shifted);
  const logSine = apply('log', apply('divide', apply('absolute', apply('sin', angleOf(x))), Math.PI));
  const result = where(apply('less', x, 0), apply('negative', apply('add', logSine, ofNear)), ofNear);
  return where(apply('isinf', x), Number.POSITIVE_INFINITY, result);
}

function digamma(x: Tensor): Tensor {
  const near = reflected(x);
  const far = apply('add', near, SHIFT);
  const tail = polynomial([0, ...BERNOULLI.map((number, k) => number / (2 * k + 2))], apply('power', far, -2));
  const series = apply('subtract', apply('subtract', apply('log', far), apply('multiply', inverse(far), 0.5)), tail);
  const ofNear = apply('subtract', series, sumOverSteps(inverse(stepsFrom(near, SHIFT))));
  const mirrored = apply('subtract', ofNear, apply('multiply', inverse(apply('tan', angleOf(x))), Math.PI));
  const result = where(apply('less', x, 0), where(isPole(x), Number.NaN, mirrored), ofNear);
  return where(apply('equal', x, 0), apply('negative', inverse(x)), result);
}

/** The sum of `(q + k) ** -s` over all k from 0, by Euler and Maclaurin's formula. The tensors have one shape. */
export function hurwitzZeta(s: Tensor, q: Tensor): Tensor {
  const count = SHIFT + Math.ceil(largestOf(() => where(isPole(q), 0, apply('negative', q))));
  const [power, far] = [apply('negative', s), apply('add', q, count)];
  const head = sumOverSteps(apply('power', stepsFrom(q, count), unsqueeze(power, [s.rank])));
  let tail = apply('add', apply('divide', far, apply('subtract', s, 1)), 0.5);
  let factor = apply('divide', s, apply('multiply', far, 2));
  for (const [k, number] of BERNOULLI.entries()) {
    tail = apply('add', tail, apply('multiply', factor, number));
    const rise = apply('multiply', apply('add', s, 2 * k + 1), apply('add', s, 2 * k + 2));
    factor = apply(
      'divide',
      apply('multiply', factor, rise),
      apply('multiply', apply('multiply', far, far), (2 * k + 3) * (2 * k + 4)),
    );
  }
  const sum = apply('add', head, apply('multiply', tail, apply('power', far, power)));
  const defined = where(apply('less', s, 1), Number.NaN, where(isPole(q), Number.POSITIVE_INFINITY, sum));
  return where(apply('equal', s, 1), Number.POSITIVE_INFINITY, defined);
}

/** The derivative of this order of `digamma`. */
export function polygamma(order: number, x: Tensor): Tensor {
  if (order === 0) return digamma(x);
  const scale = allAxes(order).reduce((product, k) => -product * (k + 1), -1);
  return apply('multiply', hurwitzZeta(full(x.shape, order + 1, 'float64'), x), scale);
}

/** `x ** a * exp(-x) / gamma(a)`. */
function gammaWeight(a: Tensor, x: Tensor): Tensor {
  return apply('exp', apply('subtract', apply('subtract', apply('multiply', a, apply('log', x)), x), logGamma(a)));
}

/** The shares of gamma(a) whose integrals lie below and above `x`. Each is computed where it is the smaller. */
export function incompleteGamma(a: Tensor, x: Tensor): [lower: Tensor, upper: Tensor] {
  const count = 40 + 10 * Math.ceil(Math.sqrt(largestOf(() => a)));
  const weight = gammaWeight(a, x);
  const ratios = apply('divide', unsqueeze(x, [x.rank]), stepsFrom(apply('add', a, 1), count));
  const series = apply('add', sumOverSteps(scan({ input: ratios, axis: x.rank, operator: 'multiply' })), 1);
  const below = where(
    apply('isinf', a),
    where(apply('isinf', x), Number.NaN, constant(0, 'float64')),
    apply('divide', apply('multiply', weight, series), a),
  );
  const gap = apply('subtract', x, a);
  let fraction = apply('add', gap, 2 * count + 1);
  for (let depth = count; depth > 0; depth--) {
    const numerator = apply('multiply', apply('subtract', a, depth), depth);
    fraction = apply('add', apply('add', gap, 2 * depth - 1), apply('divide', numerator, fraction));
  }
  const above = where(apply('isinf', x), 0, apply('divide', weight, fraction));
  const isBeyond = apply('or', apply('greater', gap, 2), apply('and', apply('equal', a, 0), apply('greater', x, 0)));
  const isUndefined = apply('or', apply('less', a, 0), apply('less', x, 0));
  const rest = (share: Tensor): Tensor => apply('add', apply('negative', share), 1);
  return [
    where(isUndefined, Number.NaN, where(isBeyond, rest(above), below)),
    where(isUndefined, Number.NaN, where(isBeyond, above, rest(below))),
  ];
}
