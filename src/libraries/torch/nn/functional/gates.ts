// The activations that are made of other functions, or that look along a dimension.

import { isContiguous, step, type Tensor } from '../../../../engine';
import { oneMinus, squared, times } from '../../../../ops/arithmetic';
import { apply, where } from '../../../../ops/basics';
import { alongAxis } from '../../../../ops/coordinates';
import { holdsAnywhere } from '../../../../ops/reductions';
import { flatten, narrow, reshape } from '../../../../ops/views';
import { getAttribute } from '../../../../python/core/attributes';
import { call } from '../../../../python/core/calling';
import { toSize } from '../../../../python/core/conversion';
import type { NativeFunction } from '../../../../python/core/define';
import { runtimeError } from '../../../../python/core/errors';
import { anything, flag, keywordOnly, withDefault } from '../../../../python/core/params';
import type { Value } from '../../../../python/core/value';
import { binary, unary } from '../../../../python/operations/operators';
import { wrapDim } from '../../core/dims';
import { scalarTypeName } from '../../core/dtypes';
import { elementwise, NON_FLOATS } from '../../core/elementwise';
import { int, string, tensor, tensorValue } from '../../core/params';
import { processorError } from '../../core/processors';
import { floatSetting, keywordsOf, pythonFunction, send, setting, valueStep, warnUser } from '../../core/python';
import { TorchTensor } from '../../core/values';
import { sigmoidOf } from '../../math/elementary';
import { withSlope } from '../../math/pointwise';
import { exponential, rowMajor } from '../../random/draws';
import { functional } from './define';

const [CUBIC, STEEPNESS] = [0.044715, Math.sqrt(2 / Math.PI)];

/** `curve` rises from -1 to 1, and `slope` is its derivative. */
function gatedBy(curve: (x: Tensor) => Tensor, slope: (x: Tensor, height: Tensor) => Tensor): (x: Tensor) => Tensor {
  return withSlope(
    'gelu',
    (x) => times(times(x, 0.5), apply('add', curve(x), 1)),
    (x) => {
      const height = curve(x);
      return times(apply('add', apply('add', height, 1), times(x, slope(x, height))), 0.5);
    },
  );
}

const exactGelu = gatedBy(
  (x) => apply('erf', times(x, Math.SQRT1_2)),
  (x) => times(apply('exp', times(squared(x), -0.5)), STEEPNESS),
);

const tanhGelu = gatedBy(
  (x) => apply('tanh', times(apply('add', x, times(times(squared(x), x), CUBIC)), STEEPNESS)),
  (x, height) => times(oneMinus(squared(height)), times(apply('add', times(squared(x), 3 * CUBIC), 1), STEEPNESS)),
);

/** PyTorch leaves these to oneDNN, which gives NaN for an infinity with AVX-512. */
const isLeftToOneDnn = (input: Tensor): boolean =>
  ['float32', 'bfloat16'].includes(input.dtype) && input.size > 1 && isContiguous(input);

const gelu = functional('gelu', {
  doc: 'x times the chance that a standard normal number is below x.',
  params: { input: tensor, approximate: keywordOnly(withDefault(string, 'none')) },
  gradFn: 'GeluBackward0',
  saves: 'inputs',
  run({ input, approximate }) {
    if (approximate !== 'none' && approximate !== 'tanh')
      throw runtimeError('approximate argument must be either none or tanh.');
    if (
      approximate === 'none' &&
      isLeftToOneDnn(input) &&
      holdsAnywhere(() => apply('equal', input, Number.POSITIVE_INFINITY))
    )
      throw processorError('gelu of an infinity');
    return elementwise(approximate === 'none' ? exactGelu : tanhGelu, [input], {
      kernel: 'GeluKernelImpl',
      lacks: NON_FLOATS,
    });
  },
});

const glu = functional('glu', {
  doc: 'The first half along a dimension, times the sigmoid of the second half.',
  params: { input: tensor, dim: withDefault(int, -1) },
  gradFn: 'GluBackward0',
  saves: 'inputs',
  run({ input, dim }) {
    if (input.rank === 0) throw runtimeError('glu does not support scalars because halving size must be even');
    const axis = wrapDim(dim, input.rank);
    const half = input.shape[axis] / 2;
    if (!Number.isInteger(half))
      throw runtimeError(`Halving dimension must be even, but dimension ${axis} is size ${input.shape[axis]}`);
    const gated = (values: Tensor, gates: Tensor): Tensor =>
      apply(
        'multiply',
        values,
        step('sigmoid of the second half', () => sigmoidOf(gates)),
      );
    const halves = [0, half].map((start) => narrow(input, axis, start, half));
    return elementwise(gated, halves, { kernel: 'glu_cpu', lacks: NON_FLOATS });
  },
});

const prelu = functional('prelu', {
  doc: 'Multiplies negative cells by a weight, which may differ by channel.',
  params: { input: tensor, weight: tensor },
  gradFn: 'PreluKernelBackward0',
  saves: 'inputs',
  run({ input, weight }) {
    const channels = input.shape[1] ?? 1;
    if (weight.size !== 1 && weight.size !== channels)
      throw runtimeError(
        `Mismatch of parameter numbers and input channel size. Found parameter numbers = ${weight.size} and channel size = ${channels}.`,
      );
    if (weight.dtype !== input.dtype)
      throw runtimeError(
        `prelu: Type promoting not supported. Got ${scalarTypeName(input.dtype)} and ${scalarTypeName(weight.dtype)}`,
      );
    const slopes = weight.size === 1 ? reshape(weight, []) : alongAxis(flatten(weight), 1, input.rank);
    const leak = (cells: Tensor, slope: Tensor): Tensor =>
      where(apply('greater', cells, 0), cells, apply('multiply', cells, slope));
    return elementwise(leak, [input, slopes], { kernel: 'prelu_cpu', lacks: NON_FLOATS });
  },
});

function implicitDim(name: string, input: Value): number {
  warnUser(
    `Implicit dimension choice for ${name} has been deprecated. Change the call to include dim=X as an argument.`,
  );
  return [0, 1, 3].includes(toSize(send(input, 'dim'))) ? 0 : 1;
}

const normalising = (name: string, doc: string): NativeFunction =>
  pythonFunction(`torch.nn.functional.${name}`, {
    doc,
    params: { input: anything, dim: setting(null), _stacklevel: setting(3), dtype: setting(null) },
    run({ input, dim, dtype }) {
      const axis = dim ?? implicitDim(name, input);
      return name === 'softmin' ? send(unary('-', input), 'softmax', axis, dtype) : send(input, name, axis, dtype);
    },
  });

const simple = (name: string, doc: string, formula: (input: Value) => Value): NativeFunction =>
  pythonFunction(`torch.nn.functional.${name}`, {
    doc,
    params: { input: anything },
    run: ({ input }) => formula(input),
  });

const gumbelSoftmax = pythonFunction('torch.nn.functional.gumbel_softmax', {
  doc: 'softmax of the logits plus random noise. With hard, the result is one-hot and has the soft gradient.',
  params: {
    logits: tensorValue,
    tau: setting(1),
    hard: withDefault(flag, false),
    eps: floatSetting(1e-10),
    dim: setting(-1),
  },
  run({ logits, tau, hard, dim }) {
    const noise = valueStep('draw Gumbel noise', logits, () =>
      unary('-', send(new TorchTensor(exponential(rowMajor(logits.shape, logits.dtype))), 'log')),
    );
    const soft = send(binary('/', binary('+', logits, noise), tau), 'softmax', dim);
    if (!hard) return soft;
    const winners = call(getAttribute(soft, 'argmax'), [dim], keywordsOf({ keepdim: true }));
    const chosen = send(send(logits, 'new_zeros', getAttribute(logits, 'shape')), 'scatter_', dim, winners, 1);
    return binary('+', binary('-', chosen, send(soft, 'detach')), soft);
  },
});

export const GATES = {
  gelu,
  glu,
  prelu,
  gumbelSoftmax,
  softmax: normalising(
    'softmax',
    'exp of each cell over the sum of exp along a dimension, so that each lane adds up to 1.',
  ),
  softmin: normalising('softmin', 'softmax of the negated input.'),
  logSoftmax: normalising('log_softmax', 'The logarithm of softmax, computed without overflow.'),
  sigmoid: simple('sigmoid', '1 / (1 + exp(-x)).', (input) => send(input, 'sigmoid')),
  tanh: simple('tanh', 'The hyperbolic tangent.', (input) => send(input, 'tanh')),
  tanhshrink: simple('tanhshrink', 'x - tanh(x).', (input) => binary('-', input, send(input, 'tanh'))),
  softsign: simple('softsign', 'x / (1 + |x|).', (input) => binary('/', input, binary('+', send(input, 'abs'), 1))),
};
