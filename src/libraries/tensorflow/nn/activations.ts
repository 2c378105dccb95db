import { isFloat, isInteger, type Tensor, withGradient } from '../../../engine';
import { oneMinus } from '../../../ops/arithmetic';
import { apply, cast, where } from '../../../ops/basics';
import { logSoftmax, softmax } from '../../../ops/softmax';
import type { NativeFunction } from '../../../python/core/define';
import { typeError, valueError } from '../../../python/core/errors';
import { PyFloat } from '../../../python/core/number';
import { float, int, optional, param, withDefault } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import { fromEnd, isAxisOf } from '../core/checks';
import { isTensor } from '../core/conversion';
import { define, defineUnnamed, off, operand, tensorLike } from '../core/define';
import { dtypeText } from '../core/dtypes';
import { invalidArgument } from '../core/errors';
import { Op } from '../core/op';
import { multiply } from '../math/binary';
import { onlyWhere, sigmoid, softplus, softsign, type Unary, unary } from '../math/unary';

const activation = (path: string, doc: string, compute: Unary): NativeFunction =>
  define(path, { doc, params: { features: operand }, run: ({ features }) => compute(features) });

/** No gradient passes at a bound itself. */
function rectified(features: Tensor, ceiling?: number): Tensor {
  const work = (): Tensor => {
    const raised = where(apply('less', features, 0), 0, features);
    return ceiling === undefined ? raised : apply('minimum', raised, ceiling);
  };
  return withGradient('relu', [features], work, (upstream, [x]) => {
    const isAbove = apply('greater', x, 0);
    const passes = ceiling === undefined ? isAbove : apply('and', isAbove, apply('less', x, ceiling));
    return [apply('multiply', upstream, cast(passes, upstream.dtype))];
  });
}

export const relu = unary('Relu', (x) => rectified(x));

const exponentialBelowZero = (x: Tensor, below: number, above: number): Tensor =>
  onlyWhere(
    apply('less', x, 0),
    x,
    (safe) => apply('multiply', apply('expm1', safe), below),
    apply('multiply', x, above),
  );

const SELU_SCALE = 1.0507009873554805;
const SELU_ALPHA = 1.6732632423543772;

function gelu(x: Tensor, isApproximate: boolean): Tensor {
  if (!isFloat(x.dtype))
    throw valueError(
      `\`features.dtype\` must be a floating point tensor.Received:features.dtype=${dtypeText(x.dtype)}`,
    );
  const half = apply('multiply', x, 0.5);
  if (!isApproximate) return apply('multiply', half, apply('erfc', apply('multiply', x, -Math.SQRT1_2)));
  const cubic = apply('add', x, apply('multiply', apply('power', x, 3), 0.044715));
  return apply('multiply', half, apply('add', apply('tanh', apply('multiply', cubic, Math.sqrt(2 / Math.PI))), 1));
}

function normalizing(path: string, doc: string, kind: string, compute: typeof softmax): NativeFunction {
  return define(path, {
    doc,
    params: { logits: tensorLike, axis: optional(int) },
    run({ logits, axis = -1 }) {
      const op = new Op(kind, [logits]);
      const { rank } = op.input(logits);
      if (rank === 0) throw op.invalid('logits must have >= 1 dimension, got []');
      if (isAxisOf(axis, rank)) return compute(logits, fromEnd(axis, rank));
      throw invalidArgument(
        `\`dim\` must be in the range [${-rank}, ${rank}) where ${rank} is the number of dimensions in the input. Received: dim=${axis}`,
      );
    },
  });
}

function swish(features: Tensor, beta: number): Tensor {
  const scaled = (x: Tensor): Tensor => (beta === 1 ? x : apply('multiply', x, beta));
  const work = (): Tensor => multiply(features, sigmoid(scaled(features)));
  return withGradient('silu', [features], work, (upstream, [x]) => {
    const gate = sigmoid(scaled(x));
    return [multiply(upstream, multiply(gate, apply('add', multiply(scaled(x), oneMinus(gate)), 1)))];
  });
}

const slope = param((value, context) => {
  if (!isTensor(value)) return float.convert(value, context);
  throw typeError(`Expected float for argument 'alpha' not ${repr(value)}.`);
});

export const activations = [
  activation('nn.relu', 'Zero for what is negative.', relu),
  activation(
    'nn.relu6',
    'Clips to between 0 and 6.',
    unary('Relu6', (x) => rectified(x, 6)),
  ),
  activation(
    'nn.elu',
    'exp(x) - 1 for what is negative.',
    unary('Elu', (x) => exponentialBelowZero(x, 1, 1)),
  ),
  activation(
    'nn.selu',
    'A scaled `elu`.',
    unary('Selu', (x) => exponentialBelowZero(x, SELU_SCALE * SELU_ALPHA, SELU_SCALE)),
  ),
  activation('math.softplus', 'log(1 + exp(x)).', softplus),
  activation('nn.softsign', 'x / (1 + |x|).', softsign),
  define('nn.leaky_relu', {
    doc: 'Scales what is negative by `alpha`.',
    params: { features: tensorLike, alpha: withDefault(slope, new PyFloat(0.2)) },
    run({ features, alpha }) {
      const x = new Op('LeakyRelu', [features]).input(isInteger(features.dtype) ? cast(features, 'float32') : features);
      return where(apply('greater', x, 0), x, apply('multiply', x, Math.fround(alpha)));
    },
  }),
  defineUnnamed('nn.silu', {
    doc: 'x * sigmoid(beta * x).',
    params: { features: tensorLike, beta: withDefault(float, new PyFloat(1)) },
    run: ({ features, beta }) => swish(features, beta),
  }),
  define('nn.gelu', {
    doc: 'x times the chance that a standard normal value is below x.',
    params: { features: tensorLike, approximate: off },
    run: ({ features, approximate }) => gelu(features, approximate),
  }),
  normalizing('nn.softmax', 'Weights that sum to 1 along an axis, by default the last.', 'Softmax', softmax),
  normalizing('nn.log_softmax', 'The logarithm of the softmax.', 'LogSoftmax', logSoftmax),
];
