// Exponentials, logarithms, roots and trigonometry. Integers become floats.

import { step, type Tensor, type UnaryOperator } from '../../../engine';
import { oneMinus, oneOver, squared } from '../../../ops/arithmetic';
import { apply, where } from '../../../ops/basics';
import { optional } from '../../../python/core/params';
import { elementwise } from '../core/elementwise';
import { type Operation, operation, WITH_OUT } from '../core/operation';
import { float, tensor } from '../core/params';
import { agreedAtNaN } from '../core/processors';
import { ALL_FORMS, type Formula, POINTWISE, unary, withRule, withSlope } from './pointwise';

const ofFloats = (name: string, formula: Formula): Operation => unary(name, { isFloatOnly: true, ...formula });

/** The engine has these as they are. Where its name is another, that is PyTorch's alias. */
const DIRECT: readonly (readonly [name: string, compute: UnaryOperator, saves: Formula['saves'], what: string])[] = [
  ['exp', 'exp', 'result', 'e to the power'],
  ['exp2', 'exp2', 'result', '2 to the power'],
  ['expm1', 'expm1', 'result', 'One less than e to the power'],
  ['log', 'log', 'inputs', 'The natural logarithm'],
  ['log2', 'log2', 'inputs', 'The base-2 logarithm'],
  ['log10', 'log10', 'inputs', 'The base-10 logarithm'],
  ['log1p', 'log1p', 'inputs', 'The natural logarithm of one more than the value'],
  ['sqrt', 'sqrt', 'result', 'The square root'],
  ['sin', 'sin', 'inputs', 'The sine'],
  ['cos', 'cos', 'inputs', 'The cosine'],
  ['tan', 'tan', 'result', 'The tangent'],
  ['asin', 'arcsin', 'inputs', 'The inverse sine'],
  ['acos', 'arccos', 'inputs', 'The inverse cosine'],
  ['atan', 'arctan', 'inputs', 'The inverse tangent'],
  ['sinh', 'sinh', 'inputs', 'The hyperbolic sine'],
  ['cosh', 'cosh', 'inputs', 'The hyperbolic cosine'],
  ['tanh', 'tanh', 'result', 'The hyperbolic tangent'],
  ['asinh', 'arcsinh', 'inputs', 'The inverse hyperbolic sine'],
  ['acosh', 'arccosh', 'inputs', 'The inverse hyperbolic cosine'],
  ['atanh', 'arctanh', 'inputs', 'The inverse hyperbolic tangent'],
  ['erf', 'erf', 'inputs', 'The error function'],
  ['erfc', 'erfc', 'inputs', 'One minus the error function'],
];

/** PyTorch has no derivative for their in-place forms. */
const INVERSE_HYPERBOLIC = ['asinh', 'acosh', 'atanh'];

const direct = DIRECT.map(([name, compute, saves, what]) => {
  const formula = { doc: `${what} of each cell.`, aliases: compute === name ? [] : [compute], compute, saves };
  return ofFloats(name, { ...formula, lacksInPlaceDerivative: INVERSE_HYPERBOLIC.includes(name) });
});

export const sigmoidOf = withSlope(
  'sigmoid',
  (input) => oneOver(apply('add', apply('exp', apply('negative', input)), 1)),
  (_, result) => apply('multiply', oneMinus(result), result),
);

function logitOf(input: Tensor, eps = -1): Tensor {
  const margin = Math.max(eps, 0);
  const logOdds = (chance: Tensor): Tensor => apply('log', apply('divide', chance, oneMinus(chance)));
  const confined = (chance: Tensor): Tensor =>
    step('clamp', () => where(apply('less', chance, eps), eps, apply('minimum', chance, 1 - eps)));
  const rule = (upstream: Tensor, chance: Tensor): Tensor => {
    const isOutside = apply('or', apply('less', chance, margin), apply('greater', chance, 1 - margin));
    const inside = apply('divide', upstream, apply('multiply', chance, oneMinus(chance)));
    return eps < 0
      ? where(isOutside, Number.NaN, inside)
      : agreedAtNaN('logit', chance, where(isOutside, 0, inside), 0);
  };
  return withRule('logit', (chance) => logOdds(eps < 0 ? chance : confined(chance)), rule)(input);
}

const sincOf = withRule(
  'sinc',
  (input) => {
    const angle = apply('multiply', input, Math.PI);
    return where(apply('equal', input, 0), 1, apply('divide', apply('sin', angle), angle));
  },
  (upstream, input, result) => {
    const rise = apply('subtract', apply('cos', apply('multiply', input, Math.PI)), result);
    return where(apply('equal', squared(input), 0), 0, apply('multiply', upstream, apply('divide', rise, input)));
  },
);

export const ELEMENTARY = [
  ...direct,
  ofFloats('rsqrt', {
    doc: 'One over the square root of each cell.',
    saves: 'result',
    compute: (input) => oneOver(apply('sqrt', input)),
  }),
  ofFloats('sigmoid', { doc: '1 / (1 + exp(-input)), cell by cell.', saves: 'result', compute: sigmoidOf }),
  operation('logit', {
    ...POINTWISE,
    doc: 'The inverse of the sigmoid. With eps, cells are first clamped to between eps and 1 - eps.',
    forms: ALL_FORMS,
    params: { input: tensor, eps: optional(float) },
    gradFn: 'LogitBackward0',
    saves: 'inputs',
    run: ({ input, eps }) =>
      elementwise((chance) => logitOf(chance, eps), [input], { isFloatOnly: true, roundsEachStep: true }),
  }),
  ofFloats('sinc', { doc: 'sin(pi x) / (pi x) for each cell, and 1 at zero.', saves: 'inputs', compute: sincOf }),
  ofFloats('deg2rad', { doc: 'Degrees as radians.', compute: (input) => apply('multiply', input, Math.PI / 180) }),
  ofFloats('rad2deg', { doc: 'Radians as degrees.', compute: (input) => apply('multiply', input, 180 / Math.PI) }),
  ofFloats('angle', {
    doc: 'pi for a negative cell, and 0 for any other number.',
    forms: WITH_OUT,
    saves: 'inputs',
    compute: (input) =>
      apply('multiply', where(apply('greater', input, 0), 0, apply('absolute', apply('sign', input))), Math.PI),
  }),
];
