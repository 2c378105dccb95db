// Element-wise operations on one input.

import { detach, isInteger, type Tensor, type UnaryOperator, withGradient } from '../../../engine';
import { oneMinus, oneOver, squared, times } from '../../../ops/arithmetic';
import { apply, where } from '../../../ops/basics';
import { inFullPrecision } from '../../../ops/softmax';
import { convert, type Input } from '../core/conversion';
import { Op } from '../core/op';

export type Unary = (x: Input) => Tensor;

export function unary(kind: string, compute: (x: Tensor) => Tensor): Unary {
  return (x) => compute(new Op(kind, [x]).input(x));
}

export const direct = (kind: string, operator: UnaryOperator): Unary => unary(kind, (x) => apply(operator, x));

/** Rounding has no gradient at all, rather than one of zero. */
export const rounding = (kind: string, operator: UnaryOperator): Unary =>
  unary(kind, (x) => apply(operator, detach(x)));

export const negative = direct('Neg', 'negative');
export const absolute = direct('Abs', 'absolute');
export const exp = direct('Exp', 'exp');
export const invert = direct('Invert', 'invert');
export const square = unary('Square', squared);

/** For a function whose gradient TensorFlow works out as the upstream one over something. */
function overRun(kind: string, compute: (x: Tensor) => Tensor, run: (x: Tensor, result: Tensor) => Tensor): Unary {
  return unary(kind, (input) =>
    withGradient(
      kind.toLowerCase(),
      [input],
      () => compute(input),
      (upstream, [x], result) => [apply('divide', upstream, run(x, result))],
    ),
  );
}

export const asinh = overRun(
  'Asinh',
  (x) => apply('arcsinh', x),
  (_, result) => apply('cosh', result),
);
export const acosh = overRun(
  'Acosh',
  (x) => apply('arccosh', x),
  (_, result) => apply('sinh', result),
);

/** Where no gradient arrives none leaves, even at a pole. So `tf.where` does protect these, unlike a logarithm. */
function guarded(
  kind: string,
  compute: (x: Tensor) => Tensor,
  pull: (upstream: Tensor, result: Tensor) => Tensor,
): Unary {
  return unary(kind, (x) =>
    withGradient(
      kind.toLowerCase(),
      [x],
      () => compute(x),
      (upstream, _, result) => [where(apply('equal', upstream, 0), 0, pull(upstream, result))],
    ),
  );
}

export const sqrt = guarded(
  'Sqrt',
  (x) => apply('sqrt', x),
  (upstream, root) => apply('divide', times(upstream, 0.5), root),
);
export const rsqrt = guarded(
  'Rsqrt',
  (x) => oneOver(apply('sqrt', x)),
  (upstream, y) => times(times(upstream, y), times(y, y), -0.5),
);
export const reciprocal = guarded('Reciprocal', oneOver, (upstream, y) => times(upstream, y, y, -1));

export const logicalNot: Unary = (x) => apply('invert', new Op('LogicalNot', [x]).fixed(x, 'bool'));

const roundFloats = rounding('Round', 'rint');

export const round: Unary = (x) => {
  const tensor = convert(x);
  return isInteger(tensor.dtype) ? tensor : roundFloats(tensor);
};

function logistic(x: Tensor): Tensor {
  return withGradient(
    'sigmoid',
    [x],
    () => inFullPrecision(x, (wide) => oneOver(apply('add', apply('exp', apply('negative', wide)), 1))),
    (upstream, _, result) => [apply('multiply', apply('multiply', upstream, result), oneMinus(result))],
  );
}

export const sigmoid = unary('Sigmoid', logistic);

export const softplus = unary('Softplus', (features) =>
  withGradient(
    'softplus',
    [features],
    () => apply('logaddexp', features, 0),
    (upstream, [x]) => [apply('multiply', upstream, logistic(x))],
  ),
);

const sizePlusOne = (x: Tensor): Tensor => apply('add', apply('absolute', x), 1);

export const softsign = overRun(
  'Softsign',
  (x) => apply('divide', x, sizePlusOne(x)),
  (x) => squared(sizePlusOne(x)),
);

/** Computes only where `applies`, so that an overflow elsewhere cannot reach the gradient. */
export function onlyWhere(applies: Tensor, x: Tensor, compute: (safe: Tensor) => Tensor, otherwise: Tensor): Tensor {
  return where(applies, compute(where(applies, x, 0)), otherwise);
}
