// Element-wise activations. One record gives the function, its in-place form, and the settings of its layer.

import { largestFloat, type Tensor } from '../../../../engine';
import { oneMinus, squared, times } from '../../../../ops/arithmetic';
import { apply, where } from '../../../../ops/basics';
import { truthy } from '../../../../python/core/conversion';
import type { NativeFunction } from '../../../../python/core/define';
import { runtimeError, valueError } from '../../../../python/core/errors';
import { PyFloat } from '../../../../python/core/number';
import { anything, type Param, withDefault } from '../../../../python/core/params';
import type { Value } from '../../../../python/core/value';
import { scalarTypeName } from '../../core/dtypes';
import { checkKernel, elementwise, NON_FLOATS } from '../../core/elementwise';
import { type Operation, operation } from '../../core/operation';
import { float, tensor } from '../../core/params';
import { agreedAtNaN } from '../../core/processors';
import { pythonFunction, setting } from '../../core/python';
import { sigmoidOf } from '../../math/elementary';
import { generalNumber } from '../../math/numbers';
import { ALL_FORMS, backwardName, withoutDerivative, withRule, withSlope } from '../../math/pointwise';

type Formula = (input: Tensor, ...settings: number[]) => Tensor;

interface ActivationRecord {
  readonly doc: string;
  /** With their defaults, in order. */
  readonly settings?: Readonly<Record<string, Value | undefined>>;
  readonly compute: Formula;
  /** Where the gradient of the formula's parts is not PyTorch's. */
  readonly gradient?: (upstream: Tensor, input: Tensor, ...settings: number[]) => Tensor;
  /** The gradient at NaN in PyTorch's vector loop, where its plain loop has another. */
  readonly vectoredAtNaN?: number;
  /** The kernel that PyTorch names when it refuses integers. Without one, they are taken. */
  readonly kernel?: string;
  readonly gradFn?: string;
  /** How `inplace=True` shows in autograd: under the same name, or under one of its own. */
  readonly inPlace?: 'alike' | 'renamed';
  /** By default the input, or the result for a renamed in-place form. */
  readonly saves?: 'input' | 'result';
}

export interface Activation {
  readonly function: NativeFunction;
  readonly operation: Operation;
  /** Those after the input. */
  readonly params: Readonly<Record<string, Param<Value>>>;
}

const numberOr = (fallback: Value | undefined): Param<number> =>
  fallback === undefined ? float : withDefault(float, fallback);

function formulaOf(
  name: string,
  { compute, gradient, vectoredAtNaN }: ActivationRecord,
  settings: number[],
): (input: Tensor) => Tensor {
  const formula = (input: Tensor): Tensor => compute(input, ...settings);
  if (!gradient) return formula;
  return withRule(name, formula, (upstream, input) => {
    const plain = gradient(upstream, input, ...settings);
    return vectoredAtNaN === undefined ? plain : agreedAtNaN(name, input, plain, vectoredAtNaN);
  });
}

function activation(name: string, record: ActivationRecord): Activation {
  const { doc, settings = {}, kernel, gradFn = backwardName(name), inPlace, saves } = record;
  const names = Object.keys(settings);
  const own = operation(name, {
    doc,
    forms: ALL_FORMS.filter((form) => form !== 'out'),
    params: { input: tensor, ...Object.fromEntries(names.map((each) => [each, numberOr(settings[each])])) },
    gradFn: (_, { isInPlace }) => (isInPlace && inPlace === 'renamed' ? gradFn.replace(/0$/, '1') : gradFn),
    saves: ({ input }, { result, isInPlace }) => [
      (saves ? saves === 'result' : isInPlace && inPlace === 'renamed') ? result : input,
    ],
    run({ input, ...given }) {
      const numbers = Object.values<number>(given).slice(0, names.length);
      return elementwise(formulaOf(name, record, numbers), [input], { kernel, lacks: NON_FLOATS });
    },
  });
  const params: Record<string, Param<Value>> = Object.fromEntries(
    Object.entries(inPlace ? { ...settings, inplace: false } : settings).map(([each, fallback]) => [
      each,
      fallback === undefined ? anything : setting(fallback),
    ]),
  );
  const written = pythonFunction<Record<string, Param<Value>>>(`torch.nn.functional.${name}`, {
    doc,
    params: { input: anything, ...params },
    run: ({ inplace = false, ...args }) => (truthy(inplace) ? own.callInPlace : own.call)(Object.values(args)),
  });
  return { function: written, operation: own, params };
}

const isPositive = (input: Tensor): Tensor => apply('greater', input, 0);
const between = (input: Tensor, low: number, high: number): Tensor =>
  apply('and', apply('greater', input, low), apply('less', input, high));
const confined = (input: Tensor, low: number, high: number): Tensor =>
  apply('minimum', apply('maximum', input, low), high);
function hardTanh(input: Tensor, low: number, high: number): Tensor {
  if (low > high) throw valueError('min_val cannot be greater than max_val');
  if (input.dtype === 'bool') throw runtimeError('Bool inputs not supported for hardtanh');
  if (input.dtype === 'uint8' && low < 0)
    throw runtimeError('cannot do hardtanh on an unsigned type with negative limits');
  return confined(input, low, high);
}

const real = (value: number): PyFloat => new PyFloat(value);

/** NaN is not beyond any bound. */
const flatBeyond = (upstream: Tensor, input: Tensor, low: number, high: number): Tensor =>
  where(apply('or', apply('lessEqual', input, low), apply('greaterEqual', input, high)), 0, upstream);

function rectified(input: Tensor): Tensor {
  if (input.dtype === 'bool') throw runtimeError('Boolean inputs not supported for relu');
  return where(apply('less', input, 0), 0, input);
}

const exponentialLinear = (input: Tensor, height: number, rate = 1): Tensor =>
  where(isPositive(input), input, times(apply('expm1', times(input, rate)), height));
const exponentialGradient = (upstream: Tensor, input: Tensor, height: number, rate = 1): Tensor =>
  times(upstream, where(apply('lessEqual', input, 0), times(apply('exp', times(input, rate)), height * rate), 1));

const [SELU_HEIGHT, SELU_SCALE] = [1.6732632423543772, 1.0507009873554805];

const softPlus = (input: Tensor): Tensor => apply('log1p', apply('exp', input));
const shareOf = (odds: Tensor): Tensor => apply('divide', odds, apply('add', odds, 1));
const hardSigmoid = (input: Tensor): Tensor => apply('divide', confined(apply('add', input, 3), 0, 6), 6);

export const logSigmoid = withSlope(
  'logsigmoid',
  (input) => apply('subtract', apply('minimum', input, 0), softPlus(apply('negative', apply('absolute', input)))),
  (input) => {
    const lesser = shareOf(apply('exp', apply('negative', apply('absolute', input))));
    return where(apply('less', input, 0), oneMinus(lesser), lesser);
  },
);

const isSmall = (input: Tensor, limit: number): Tensor => apply('lessEqual', apply('absolute', input), limit);

const SHRINKING: Partial<ActivationRecord> = {
  gradient: (upstream, input, limit) => where(isSmall(input, limit), 0, upstream),
  vectoredAtNaN: 0,
};

export const ACTIVATIONS = {
  relu: activation('relu', {
    doc: 'Turns negative cells to zero.',
    compute: rectified,
    gradient: (upstream, input) => where(apply('lessEqual', input, 0), 0, upstream),
    inPlace: 'alike',
    saves: 'result',
  }),
  relu6: activation('relu6', {
    doc: 'Clamps each cell between 0 and 6.',
    compute: (input) => hardTanh(input, 0, 6),
    gradient: (upstream, input) => flatBeyond(upstream, input, 0, 6),
    vectoredAtNaN: 0,
    gradFn: 'HardtanhBackward0',
    inPlace: 'alike',
  }),
  hardtanh: activation('hardtanh', {
    doc: 'Clamps each cell between min_val and max_val.',
    settings: { min_val: real(-1), max_val: real(1) },
    compute: hardTanh,
    gradient: flatBeyond,
    vectoredAtNaN: 0,
    inPlace: 'alike',
  }),
  threshold: activation('threshold', {
    doc: 'Replaces each cell that is not above the threshold by value.',
    settings: { threshold: undefined, value: undefined },
    compute(input, limit, value) {
      checkKernel(input.dtype, { kernel: 'threshold_cpu', lacks: ['bool'] });
      return where(apply('lessEqual', input, limit), value, input);
    },
    inPlace: 'renamed',
    saves: 'input',
  }),
  leaky_relu: activation('leaky_relu', {
    doc: 'Multiplies negative cells by negative_slope.',
    settings: { negative_slope: real(0.01) },
    compute: (input, slope) => where(isPositive(input), input, times(input, slope)),
    kernel: 'leaky_relu_cpu',
    inPlace: 'renamed',
  }),
  elu: activation('elu', {
    doc: 'Turns each negative cell to alpha * (exp(x) - 1).',
    settings: { alpha: real(1) },
    compute: exponentialLinear,
    gradient: exponentialGradient,
    vectoredAtNaN: Number.NaN,
    kernel: 'elu_cpu',
    inPlace: 'renamed',
  }),
  celu: activation('celu', {
    doc: 'Turns each negative cell to alpha * (exp(x / alpha) - 1).',
    settings: { alpha: real(1) },
    compute(input, alpha) {
      if (alpha === 0) throw runtimeError('ZeroDivisionError: alpha cannot be 0 for CELU');
      return exponentialLinear(input, alpha, 1 / alpha);
    },
    gradient: (upstream, input, alpha) => exponentialGradient(upstream, input, alpha, 1 / alpha),
    vectoredAtNaN: Number.NaN,
    kernel: 'elu_cpu',
    inPlace: 'renamed',
  }),
  selu: activation('selu', {
    doc: 'elu, scaled so that it keeps a mean of 0 and a variance of 1.',
    compute: (input) => times(exponentialLinear(input, SELU_HEIGHT), SELU_SCALE),
    gradient: (upstream, input) => times(exponentialGradient(upstream, input, SELU_HEIGHT), SELU_SCALE),
    vectoredAtNaN: Number.NaN,
    kernel: 'elu_cpu',
    gradFn: 'EluBackward0',
    inPlace: 'renamed',
  }),
  silu: activation('silu', {
    doc: 'x * sigmoid(x).',
    compute: (input) => apply('divide', input, apply('add', apply('exp', apply('negative', input)), 1)),
    gradient: (upstream, input) =>
      times(times(upstream, sigmoidOf(input)), apply('add', times(input, oneMinus(sigmoidOf(input))), 1)),
    kernel: 'silu_cpu',
    inPlace: 'alike',
  }),
  mish: activation('mish', {
    doc: 'x * tanh(softplus(x)).',
    compute: (input) => times(input, apply('tanh', softPlus(input))),
    gradient(upstream, input) {
      const gate = apply('tanh', softPlus(input));
      return times(upstream, apply('add', gate, times(times(input, sigmoidOf(input)), oneMinus(squared(gate)))));
    },
    kernel: 'mish_cpu',
    inPlace: 'alike',
  }),
  hardsigmoid: activation('hardsigmoid', {
    doc: 'A straight line from 0 at -3 to 1 at 3, and flat beyond.',
    compute: hardSigmoid,
    gradient: (upstream, input) =>
      withoutDerivative('hardsigmoid_backward', [upstream, input], () =>
        where(between(input, -3, 3), apply('divide', upstream, 6), 0),
      ),
    kernel: 'hardsigmoid_cpu',
    inPlace: 'alike',
  }),
  hardswish: activation('hardswish', {
    doc: 'x * hardsigmoid(x).',
    compute: (input) => times(input, hardSigmoid(input)),
    gradient(upstream, input) {
      const rising = times(upstream, apply('add', apply('divide', input, 3), 0.5));
      return where(apply('lessEqual', input, -3), 0, where(apply('less', input, 3), rising, upstream));
    },
    vectoredAtNaN: Number.NaN,
    kernel: 'hardswish_cpu',
    inPlace: 'alike',
  }),
  softplus: activation('softplus', {
    doc: 'log(1 + exp(beta * x)) / beta, or x itself beyond the threshold.',
    settings: { beta: real(1), threshold: real(20) },
    compute(input, beta, limit) {
      const scaled = times(input, beta);
      return where(apply('greater', scaled, limit), input, apply('divide', softPlus(scaled), beta));
    },
    gradient(upstream, input, beta, limit) {
      const scaled = times(input, beta);
      return where(apply('greater', scaled, limit), upstream, times(upstream, shareOf(apply('exp', scaled))));
    },
    kernel: 'softplus_cpu',
  }),
  logsigmoid: activation('logsigmoid', {
    doc: 'The logarithm of sigmoid, computed without overflow.',
    compute: logSigmoid,
    kernel: 'log_sigmoid_cpu',
    gradFn: 'LogSigmoidBackward0',
  }),
  hardshrink: activation('hardshrink', {
    doc: 'Turns cells within lambd of zero to zero.',
    settings: { lambd: real(0.5) },
    compute: (input, limit) => where(isSmall(input, limit), 0, input),
    ...SHRINKING,
    kernel: 'hardshrink_cpu',
  }),
  softshrink: activation('softshrink', {
    doc: 'Moves each cell towards zero by lambd, and no further than zero.',
    settings: { lambd: real(0.5) },
    compute(input, limit) {
      if (limit < 0)
        throw runtimeError(
          `lambda must be in range [0, ${generalNumber(largestFloat(input.dtype))}] for input dtype ${scalarTypeName(input.dtype)}, but found ${generalNumber(limit)}`,
        );
      return where(
        isSmall(input, limit),
        times(input, 0),
        apply('subtract', input, times(apply('sign', input), limit)),
      );
    },
    ...SHRINKING,
    kernel: 'softshrink_check',
  }),
};

/** Those that `torch.nn.functional` also has under a name that ends in an underscore. */
export const IN_PLACE_ACTIVATIONS = (
  ['relu', 'hardtanh', 'threshold', 'leaky_relu', 'elu', 'celu', 'selu'] as const
).flatMap((each) => ACTIVATIONS[each].operation.members.filter(({ name }) => name.endsWith('_')));
