// Special functions, under `torch` and `torch.special`. They are computed in float64 and rounded once.

import { broadcastShapes, type Tensor, withGradients } from '../../../engine';
import { oneMinus, squared } from '../../../ops/arithmetic';
import { apply, cast, constant, positions, where } from '../../../ops/basics';
import { sumAlong } from '../../../ops/reductions';
import { scaledBessel } from '../../../ops/special/bessel';
import { hurwitzZeta, incompleteGamma, logGamma, polygamma } from '../../../ops/special/gamma';
import { inverseErf, inverseErfSlope, logNormalShare, normalQuantile, scaledErfc } from '../../../ops/special/normal';
import { broadcastTo, unsqueeze } from '../../../ops/views';
import { runtimeError } from '../../../python/core/errors';
import { PyModule } from '../../../python/core/module';
import { elementwise, NON_FLOATS } from '../core/elementwise';
import { EVERY_FORM, type Operation, operation } from '../core/operation';
import { int, operand, tensor } from '../core/params';
import { floatScalar, isTensor } from '../core/scalars';
import { times } from './arithmetic';
import { weightedLogarithm } from './combining';
import {
  ALL_FORMS,
  backwardName,
  binary,
  declinedDerivative,
  type Formula,
  POINTWISE,
  unary,
  withSlope,
} from './pointwise';

type Curve = (x: Tensor) => Tensor;
type Slope = (x: Tensor, result: Tensor) => Tensor;

const IN_SPECIAL = ['function', 'out'] as const;
const OF_FLOATS = { isFloatOnly: true, saves: 'inputs' } as const;

const NEEDS_FULL_PRECISION = ['special.erfcx', 'special.ndtri', 'special.log_ndtr'];

const SAVED = new Map<string, Formula['saves']>([
  ['special.ndtri', 'result'],
  ...['erfcx', 'log_ndtr', 'i0e', 'i1', 'i1e'].map((name) => [`special.${name}`, 'both'] as const),
]);

const inDoubles =
  (work: (...inputs: Tensor[]) => Tensor) =>
  (...inputs: Tensor[]): Tensor => {
    const shape = broadcastShapes(inputs.map((input) => input.shape));
    return cast(work(...inputs.map((input) => broadcastTo(cast(input, 'float64'), shape))), inputs[0].dtype);
  };

/** The slope is worked out from rounded values, as in PyTorch, and so overflows and cancels where that does. */
function curve(path: string, doc: string, compute: Curve, slope: Slope, rules?: Partial<Formula>): Operation {
  return unary(path, {
    ...OF_FLOATS,
    doc,
    forms: path.startsWith('special.') ? IN_SPECIAL : EVERY_FORM,
    saves: SAVED.get(path) ?? 'inputs',
    ...(NEEDS_FULL_PRECISION.includes(path) && { kernel: `${path.replace('special.', '')}_cpu`, lacks: ['half'] }),
    ...rules,
    compute: withSlope(path, inDoubles(compute), slope),
  });
}

/** PyTorch reflects negative cells through a rounded sine, which misses zero at a pole and so stays finite there. */
function trigamma(x: Tensor): Tensor {
  const ofPositive = inDoubles((cells) => where(apply('isinf', cells), 0, polygamma(1, cells)));
  const pole = apply('divide', constant(Math.PI ** 2, x.dtype), squared(apply('sin', apply('multiply', x, Math.PI))));
  const isNegative = apply('less', x, 0);
  const near = ofPositive(where(isNegative, oneMinus(x), x));
  return where(isNegative, apply('subtract', pole, near), near);
}

const derivedGamma = (order: number): Curve =>
  withSlope('polygamma', order === 1 ? trigamma : inDoubles((x) => polygamma(order, x)), (x) =>
    derivedGamma(order + 1)(x),
  );
const loggedGamma = withSlope('lgamma', logGamma, derivedGamma(0));

const scaled = (order: 0 | 1): Curve => inDoubles((x) => scaledBessel(order, x));
const bessel = (order: 0 | 1): Curve =>
  inDoubles((x) => apply('multiply', scaledBessel(order, x), apply('exp', apply('absolute', x))));

/** The slope of the Bessel function of order 1, from those of orders 0 and 1, scaled alike. */
const firstOrderSlope = (x: Tensor, zeroth: Tensor, first: Tensor): Tensor =>
  apply('subtract', zeroth, apply('divide', first, x));

/** That slope is a half at zero, and PyTorch gives NaN the same. */
const awayFromZero = (x: Tensor, slope: Tensor): Tensor => where(apply('greater', apply('absolute', x), 0), slope, 0.5);

const lessScaling = (slope: Tensor, x: Tensor, result: Tensor): Tensor =>
  apply('subtract', slope, apply('multiply', apply('sign', x), result));

function entropyOf(x: Tensor): Tensor {
  const term = where(apply('equal', x, 0), 0, apply('multiply', apply('negative', x), apply('log', x)));
  return where(apply('less', x, 0), Number.NEGATIVE_INFINITY, term);
}

const halfSquare = (x: Tensor): Tensor => apply('multiply', squared(x), 0.5);
const ROOT_TWO_PI = Math.sqrt(2 * Math.PI);

/** For a function of two tensors that PyTorch can differentiate only by the second. */
function slopedBySecond(
  name: string,
  compute: (first: Tensor, second: Tensor) => Tensor,
  slope: typeof compute,
): typeof compute {
  return inDoubles((first, second) => {
    const work = (): Tensor[] => [compute(first, second)];
    return withGradients(name, [first, second], work, ({ inputs, upstreams: [upstream], wanted }) => {
      if (wanted[0]) throw declinedDerivative(name);
      return [undefined, upstream && apply('multiply', upstream, slope(inputs[0], inputs[1]))];
    })[0];
  });
}

function gammaDensity(a: Tensor, x: Tensor): Tensor {
  const logPower = apply('multiply', apply('subtract', a, 1), apply('log', x));
  return apply('exp', apply('subtract', apply('subtract', logPower, x), logGamma(a)));
}

const incomplete = (name: string, side: 0 | 1): Operation =>
  binary(name, {
    doc: `The share of gamma(input) whose integral lies ${side === 0 ? 'below' : 'above'} other.`,
    kernel: `${name}_cpu`,
    lacks: NON_FLOATS,
    saves: 'inputs',
    compute: slopedBySecond(
      `${name}: input`,
      (a, x) => incompleteGamma(a, x)[side],
      (a, x) => apply('multiply', gammaDensity(a, x), 1 - 2 * side),
    ),
  });

export const SPECIAL = [
  curve('erfinv', 'The inverse of the error function of each cell.', inverseErf, (_, root) => inverseErfSlope(root)),
  curve('lgamma', 'The logarithm of the size of the gamma function of each cell.', logGamma, derivedGamma(0)),
  curve('digamma', 'The slope of lgamma at each cell.', derivedGamma(0), derivedGamma(1)),
  curve('i0', 'The modified Bessel function of order 0 of each cell.', bessel(0), bessel(1), { forms: ALL_FORMS }),
  incomplete('igamma', 0),
  incomplete('igammac', 1),
  operation('polygamma', {
    ...POINTWISE,
    doc: 'The nth derivative of digamma at each cell.',
    params: { n: int, input: tensor },
    gradFn: 'PolygammaBackward0',
    saves: 'inputs',
    run({ n, input }) {
      if (n < 0) throw runtimeError('polygamma(n, x) does not support negative n.');
      return elementwise(derivedGamma(n), [input], OF_FLOATS);
    },
  }),
  operation('mvlgamma', {
    ...POINTWISE,
    doc: 'The logarithm of the gamma function of p variables at each cell.',
    params: { input: tensor, p: int },
    gradFn: 'MvlgammaBackward0',
    saves: 'inputs',
    run({ input, p }) {
      if (p < 1) throw runtimeError('p has to be greater than or equal to 1');
      const total = (x: Tensor): Tensor => {
        const halves = apply('multiply', cast(positions(p), 'float64'), 0.5);
        const terms = loggedGamma(apply('subtract', unsqueeze(x, [x.rank]), halves));
        return apply('add', sumAlong(terms, [x.rank]), (p * (p - 1) * Math.log(Math.PI)) / 4);
      };
      return elementwise(inDoubles(total), [input], OF_FLOATS);
    },
  }),
];

const zetaOf = slopedBySecond('zeta', hurwitzZeta, (s, q) =>
  apply('multiply', apply('negative', s), hurwitzZeta(apply('add', s, 1), q)),
);

const ONLY_IN_MODULE = [
  curve('special.entr', '-x * log(x) for each cell, and 0 at zero.', entropyOf, (x) =>
    apply('negative', apply('add', apply('log', x), 1)),
  ),
  curve('special.erfcx', 'exp(x * x) * erfc(x) for each cell, without overflow.', scaledErfc, (x, result) =>
    apply('multiply', apply('subtract', apply('multiply', x, result), 1 / Math.sqrt(Math.PI)), 2),
  ),
  curve('special.ndtri', 'The inverse of ndtr for each cell.', normalQuantile, (_, point) =>
    apply('multiply', apply('exp', halfSquare(point)), ROOT_TWO_PI),
  ),
  curve('special.log_ndtr', 'The logarithm of ndtr for each cell, without underflow.', logNormalShare, (x, result) =>
    apply('divide', apply('exp', apply('negative', apply('add', result, halfSquare(x)))), ROOT_TWO_PI),
  ),
  curve('special.i0e', 'exp(-abs(x)) * i0(x) for each cell.', scaled(0), (x, result) =>
    lessScaling(scaled(1)(x), x, result),
  ),
  curve('special.i1', 'The modified Bessel function of order 1 of each cell.', bessel(1), (x, result) =>
    awayFromZero(x, firstOrderSlope(x, bessel(0)(x), result)),
  ),
  curve('special.i1e', 'exp(-abs(x)) * i1(x) for each cell.', scaled(1), (x, result) =>
    awayFromZero(x, lessScaling(firstOrderSlope(x, scaled(0)(x), result), x, result)),
  ),
  unary('special.ndtr', {
    ...OF_FLOATS,
    doc: 'The share of the standard normal distribution that lies below each cell.',
    forms: IN_SPECIAL,
    gradFn: 'MulBackward1',
    roundsEachStep: true,
    compute: (x) => apply('multiply', apply('add', apply('erf', times(x, floatScalar(Math.SQRT1_2))), 1), 0.5),
  }),
  weightedLogarithm('special.xlog1py', 'log1p', IN_SPECIAL),
  operation('special.zeta', {
    doc: 'The sum of (other + k) ** -input over all k from 0, cell by cell.',
    forms: IN_SPECIAL,
    isOverloaded: true,
    needsTensor: true,
    params: { input: operand, other: operand },
    gradFn: ({ input, other }) => backwardName('special.zeta', isTensor(input) ? 2 * Number(!isTensor(other)) : 1),
    saves: 'inputs',
    run: ({ input, other }) =>
      elementwise(zetaOf, [input, other], { ...OF_FLOATS, kernel: 'zeta_cpu', lacks: ['half'] }),
  }),
];

/** The names in `torch.special` of functions that `torch` has too. */
const SHARED_NAMES: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    'digamma erf erfc erfinv exp2 expm1 i0 log1p log_softmax logit logsumexp polygamma round sinc softmax xlogy'
      .split(' ')
      .map((name) => [name, name]),
  ),
  expit: 'sigmoid',
  gammainc: 'igamma',
  gammaincc: 'igammac',
  gammaln: 'lgamma',
  multigammaln: 'mvlgamma',
  psi: 'digamma',
};

export function specialModule(ofTorch: readonly Operation[]): PyModule {
  const functions = ofTorch.flatMap(({ members }) => members);
  const shared = Object.entries(SHARED_NAMES).flatMap(([own, usual]) =>
    functions.filter(({ name }) => name === usual).map((found) => [own, found]),
  );
  return new PyModule('torch.special', {
    members: ONLY_IN_MODULE.flatMap(({ members }) => members),
    values: Object.fromEntries(shared),
    realNames: `airy_ai bessel_j0 bessel_j1 bessel_y0 bessel_y1 chebyshev_polynomial_t chebyshev_polynomial_u
      chebyshev_polynomial_v chebyshev_polynomial_w hermite_polynomial_h hermite_polynomial_he laguerre_polynomial_l
      legendre_polynomial_p modified_bessel_i0 modified_bessel_i1 modified_bessel_k0 modified_bessel_k1
      scaled_modified_bessel_k0 scaled_modified_bessel_k1 shifted_chebyshev_polynomial_t shifted_chebyshev_polynomial_u
      shifted_chebyshev_polynomial_v shifted_chebyshev_polynomial_w spherical_bessel_j0`,
  });
}
