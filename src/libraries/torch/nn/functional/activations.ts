// Element-wise activations. One record gives the function, its in-place form, and the settings of its layer.

import { largestFloat, type Tensor, withGradient } from '../../../../engine';
import { oneMinus, squared } from '../../../../ops/arithmetic';
import { apply, cast, where } from '../../../../ops/basics';
import { truthy } from '../../../../python/core/conversion';
import type { NativeFunction } from '../../../../python/core/define';
import { runtimeError, valueError } from '../../../../python/core/errors';
import { PyFloat } from '../../../../python/core/number';
import { anything, type Param, withDefault } from '../../../../python/core/params';
import type { Value } from '../../../../python/core/value';
import { scalarTypeName } from '../../core/dtypes';
import { elementwise, NON_FLOATS } from '../../core/elementwise';
import { type Operation, operation } from '../../core/operation';
import { float, tensor } from '../../core/params';
import { pythonFunction, setting } from '../../core/python';
import { sigmoidOf } from '../../math/elementary';
import { generalNumber } from '../../math/numbers';
import { ALL_FORMS, backwardName, withSlope } from '../../math/pointwise';

type Formula = (input: Tensor, ...settings: number[]) => Tensor;

interface ActivationRecord {
  readonly doc: string;
  /** With their defaults, in order. */
  readonly settings?: Readonly<Record<string, Value | undefined>>;
  readonly compute: Formula;
  /** Where the gradient of the formula's parts is not PyTorch's. */
  readonly slope?: Formula;
  /** The kernel that PyTorch names when it refuses integers. Without one, they are taken. */
  readonly kernel?: string;
  readonly gradFn?: string;
  /** How `inplace=True` shows in autograd: under the same name, or under one of its own. */
  readonly inPlace?: 'alike' | 'renamed';
  readonly saves?: 'result';
}

export interface Activation {
  readonly function: NativeFunction;
  readonly operation: Operation;
  /** Those after the input. */
  readonly params: Readonly<Record<string, Param<Value>>>;
}

const numberOr = (fallback: Value | undefined): Param<number> =>
  fallback === undefined ? float : withDefault(float, fallback);

function activation(name: string, record: ActivationRecord): Activation {
  const { doc, settings = {}, compute, slope, kernel, gradFn = backwardName(name), inPlace, saves } = record;
  const names = Object.keys(settings);
  const own = operation(name, {
    doc,
    forms: ALL_FORMS.filter((form) => form !== 'out'),
    params: { input: tensor, ...Object.fromEntries(names.map((each) => [each, numberOr(settings[each])])) },
    gradFn: (_, { isInPlace }) => (isInPlace && inPlace === 'renamed' ? gradFn.replace(/0$/, '1') : gradFn),
    saves: saves ?? 'inputs',
    run({ input, ...given }) {
      const numbers = Object.values<number>(given).slice(0, names.length);
      const formula = (cells: Tensor): Tensor => compute(cells, ...numbers);
      const work = slope ? withSlope(name, formula, (cells) => slope(cells, ...numbers)) : formula;
      return elementwise(work, [input], { kernel, lacks: NON_FLOATS });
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

const times = (left: Tensor, right: Tensor | number): Tensor => apply('multiply', left, right);
const isPositive = (input: Tensor): Tensor => apply('greater', input, 0);
const between = (input: Tensor, low: number, high: number): Tensor =>
  apply('and', apply('greater', input, low), apply('less', input, high));
const confined = (input: Tensor, low: number, high: number): Tensor =>
  apply('minimum', apply('maximum', input, low), high);
const real = (value: number): PyFloat => new PyFloat(value);

function rectified(input: Tensor): Tensor {
  if (input.dtype === 'bool') throw runtimeError('Boolean inputs not supported for relu');
  return withGradient(
    'relu',
    [input],
    () => where(apply('less', input, 0), 0, input),
    (upstream, [cells]) => [where(apply('lessEqual', cells, 0), 0, upstream)],
  );
}

const exponentialLinear = (input: Tensor, height: number, rate = 1): Tensor =>
  where(isPositive(input), input, times(apply('expm1', times(input, rate)), height));
const exponentialSlope = (input: Tensor, height: number, rate = 1): Tensor =>
  where(isPositive(input), 1, times(apply('exp', times(input, rate)), height * rate));

const [SELU_HEIGHT, SELU_SCALE] = [1.6732632423543772, 1.0507009873554805];

const softPlus = (input: Tensor): Tensor => apply('log1p', apply('exp', input));
const hardSigmoid = (input: Tensor): Tensor => apply('divide', confined(apply('add', input, 3), 0, 6), 6);

export const logSigmoid = withSlope(
  'logsigmoid',
  (input) => apply('subtract', apply('minimum', input, 0), softPlus(apply('negative', apply('absolute', input)))),
  (input) => sigmoidOf(apply('negative', input)),
);

const isSmall = (input: Tensor, limit: number): Tensor => apply('lessEqual', apply('absolute', input), limit);

export const ACTIVATIONS = {
  relu: activation('relu', {
    doc: 'Turns negative cells to zero.',
    compute: rectified,
    inPlace: 'alike',
    saves: 'result',
  }),
  relu6: activation('relu6', {
    doc: 'Clamps each cell between 0 and 6.',
    compute: (input) => confined(input, 0, 6),
    slope: (input) => cast(between(input, 0, 6), input.dtype),
    gradFn: 'HardtanhBackward0',
    inPlace: 'alike',
  }),
  hardtanh: activation('hardtanh', {
    doc: 'Clamps each cell between min_val and max_val.',
    settings: { min_val: real(-1), max_val: real(1) },
    compute(input, low, high) {
      if (low > high) throw valueError('min_val cannot be greater than max_val');
      return confined(input, low, high);
    },
    slope: (input, low, high) => cast(between(input, low, high), input.dtype),
    inPlace: 'alike',
  }),
  threshold: activation('threshold', {
    doc: 'Replaces each cell that is not above the threshold by value.',
    settings: { threshold: undefined, value: undefined },
    compute: (input, limit, value) => where(apply('lessEqual', input, limit), value, input),
    inPlace: 'renamed',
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
    slope: exponentialSlope,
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
    slope: (input, alpha) => exponentialSlope(input, alpha, 1 / alpha),
    kernel: 'elu_cpu',
    inPlace: 'renamed',
  }),
  selu: activation('selu', {
    doc: 'elu, scaled so that it keeps a mean of 0 and a variance of 1.',
    compute: (input) => times(exponentialLinear(input, SELU_HEIGHT), SELU_SCALE),
    slope: (input) => times(exponentialSlope(input, SELU_HEIGHT), SELU_SCALE),
    kernel: 'elu_cpu',
    gradFn: 'EluBackward0',
    inPlace: 'renamed',
  }),
  silu: activation('silu', {
    doc: 'x * sigmoid(x).',
    compute: (input) => apply('divide', input, apply('add', apply('exp', apply('negative', input)), 1)),
    slope: (input) => times(sigmoidOf(input), apply('add', times(input, oneMinus(sigmoidOf(input))), 1)),
    kernel: 'silu_cpu',
    inPlace: 'alike',
  }),
  mish: activation('mish', {
    doc: 'x * tanh(softplus(x)).',
    compute: (input) => times(input, apply('tanh', softPlus(input))),
    slope(input) {
      const gate = apply('tanh', softPlus(input));
      return apply('add', gate, times(times(input, sigmoidOf(input)), oneMinus(squared(gate))));
    },
    kernel: 'mish_cpu',
    inPlace: 'alike',
  }),
  hardsigmoid: activation('hardsigmoid', {
    doc: 'A straight line from 0 at -3 to 1 at 3, and flat beyond.',
    compute: hardSigmoid,
    slope: (input) => apply('divide', cast(between(input, -3, 3), input.dtype), 6),
    kernel: 'hardsigmoid_cpu',
    inPlace: 'alike',
  }),
  hardswish: activation('hardswish', {
    doc: 'x * hardsigmoid(x).',
    compute: (input) => times(input, hardSigmoid(input)),
    slope: (input) =>
      where(between(input, -3, 3), apply('add', apply('divide', input, 3), 0.5), cast(isPositive(input), input.dtype)),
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
    slope: (input, beta, limit) => where(apply('greater', times(input, beta), limit), 1, sigmoidOf(times(input, beta))),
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
    kernel: 'softshrink_check',
  }),
};

/** Those that `torch.nn.functional` also has under a name that ends in an underscore. */
export const IN_PLACE_ACTIVATIONS = (
  ['relu', 'hardtanh', 'threshold', 'leaky_relu', 'elu', 'celu', 'selu'] as const
).flatMap((each) => ACTIVATIONS[each].operation.members.filter(({ name }) => name.endsWith('_')));
