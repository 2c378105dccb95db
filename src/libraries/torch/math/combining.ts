// Element-wise functions of two or three tensors, beyond arithmetic.

import { type Gradients, isFloat, type Tensor, withGradient } from '../../../engine';
import { oneMinus, oneOver, squared } from '../../../ops/arithmetic';
import { apply, cast, full, where } from '../../../ops/basics';
import { runtimeError } from '../../../python/core/errors';
import { keywordOnly, withDefault } from '../../../python/core/params';
import type { SavingContext } from '../core/calls';
import { compilerTypeName } from '../core/dtypes';
import { elementwise, NON_FLOATS } from '../core/elementwise';
import { type Form, type Operation, operation, overload, WITH_OUT } from '../core/operation';
import { operand, scalar, tensor } from '../core/params';
import { resultType } from '../core/promotion';
import { checkedElement, isTensor, type Operand, type Scalar } from '../core/scalars';
import { converted } from '../core/strides';
import { ALL_FORMS, backwardName, binary, POINTWISE, withoutDerivative } from './pointwise';

function interpolated(start: Tensor, end: Tensor, weight: Tensor): Tensor {
  // It starts from the nearer end, so that the weights 0 and 1 give the ends exactly.
  const work = (): Tensor => {
    const gap = apply('subtract', end, start);
    return where(
      apply('less', apply('absolute', weight), 0.5),
      apply('add', start, apply('multiply', weight, gap)),
      apply('subtract', end, apply('multiply', gap, oneMinus(weight))),
    );
  };
  return withGradient('lerp', [start, end, weight], work, (upstream, [from, to, share]) =>
    [oneMinus(share), share, apply('subtract', to, from)].map((slope) => apply('multiply', upstream, slope)),
  );
}

const lerp = operation('lerp', {
  ...POINTWISE,
  doc: 'input + weight * (end - input), cell by cell.',
  isOverloaded: true,
  params: { input: tensor, end: tensor, weight: operand },
  gradFn: ({ weight }) => backwardName('lerp', Number(isTensor(weight))),
  saves: ({ input, end, weight }, { needs }) =>
    isTensor(weight) ? [weight, ...(needs(weight) ? [input, end] : [])] : [],
  run({ input, end, weight }) {
    for (const [name, other] of Object.entries(isTensor(weight) && weight.rank > 0 ? { end, weight } : { end })) {
      if (other.dtype !== input.dtype) {
        throw runtimeError(
          `expected dtype ${compilerTypeName(input.dtype)} for \`${name}\` but got dtype ${compilerTypeName(other.dtype)}`,
        );
      }
    }
    return elementwise(interpolated, [input, end, weight], {
      dtype: isTensor(weight) ? undefined : input.dtype,
      kernel: `lerp_kernel_${isTensor(weight) ? 'tensor' : 'scalar'}`,
      lacks: NON_FLOATS,
      keepsScalarPrecision: true,
    });
  },
});

const INTEGER_DIVISION =
  'Integer division with addcdiv is no longer supported, and in a future  release addcdiv will perform a true division of tensor1 and tensor2. The historic addcdiv behavior can be implemented as (input + value * torch.trunc(tensor1 / tensor2)).to(input.dtype) for integer inputs and as (input + value * tensor1 / tensor2) for float inputs. The future addcdiv behavior is just the latter implementation: (input + value * tensor1 / tensor2), for all dtypes.';

type Combination = {
  readonly input: Tensor;
  readonly tensor1: Tensor;
  readonly tensor2: Tensor;
  readonly value: Scalar;
};

function addCombined(name: string, operator: 'multiply' | 'divide', symbol: string): Operation {
  const shared = {
    gradFn: backwardName(name),
    saves: ({ tensor1, tensor2 }: Combination, { needs }: SavingContext) =>
      needs(tensor1) || needs(tensor2) ? [tensor1, tensor2] : [],
    run({ input, tensor1, tensor2, value }: Combination) {
      if (operator === 'divide' && !isFloat(tensor1.dtype) && !isFloat(tensor2.dtype))
        throw runtimeError(INTEGER_DIVISION);
      const dtype = resultType([input, tensor1, tensor2]);
      checkedElement(value, dtype);
      return elementwise(
        (start, first, second, factor) =>
          apply('add', start, apply(operator, apply('multiply', factor, first), second)),
        [input, tensor1, tensor2, value],
        { dtype, kernel: `${name}_cpu_out`, lacks: ['bool'], keepsScalarPrecision: true },
      );
    },
  };
  return operation(
    name,
    {
      ...POINTWISE,
      ...shared,
      doc: `input + value * tensor1 ${symbol} tensor2, cell by cell.`,
      params: { input: tensor, tensor1: tensor, tensor2: tensor, value: keywordOnly(withDefault(scalar, 1)) },
    },
    // Older code has the value second, which PyTorch still accepts.
    overload({ ...shared, params: { input: tensor, value: scalar, tensor1: tensor, tensor2: tensor } }),
  );
}

export function timesLogarithm(logarithm: 'log' | 'log1p', factor: Tensor, argument: Tensor): Tensor {
  const product = (x: Tensor, y: Tensor): Tensor => {
    const vanishes = apply('and', apply('equal', x, 0), apply('equal', y, y));
    return where(vanishes, 0, apply('multiply', x, apply(logarithm, y)));
  };
  const rule = (upstream: Tensor, [x, y]: readonly Tensor[]): Gradients => {
    const inside = logarithm === 'log' ? y : apply('add', y, 1);
    const isLevel = apply('and', apply('equal', x, 0), apply('lessEqual', inside, 0));
    return [where(isLevel, 0, product(upstream, y)), apply('divide', apply('multiply', upstream, x), inside)];
  };
  return withGradient(`x${logarithm}y`, [factor, argument], () => product(factor, argument), rule);
}

/** `xlogy` and `xlog1py`. */
export function weightedLogarithm(path: string, logarithm: 'log' | 'log1p', forms: readonly Form[]): Operation {
  const overloadOf = (input: Operand, other: Operand): number => (isTensor(input) ? 2 * Number(!isTensor(other)) : 1);
  return operation(path, {
    ...POINTWISE,
    doc: `input * ${logarithm}(other), cell by cell, and 0 where input is 0.`,
    forms,
    isOverloaded: true,
    needsTensor: true,
    params: { input: operand, other: operand },
    gradFn: ({ input, other }) => backwardName(path, overloadOf(input, other)),
    saves: 'inputs',
    run: ({ input, other }) =>
      elementwise((x, y) => timesLogarithm(logarithm, x, y), [input, other], {
        isFloatOnly: true,
        roundsEachStep: true,
      }),
  });
}

function leastCommonMultiple(left: Tensor, right: Tensor): Tensor {
  // The divisor of two zeros is zero, and dividing an integer by it gives zero too.
  return apply('absolute', apply('multiply', apply('floorDivide', left, apply('gcd', left, right)), right));
}

/** At the origin, where the angle has no slope, PyTorch takes it to be zero. */
function angleOf(rise: Tensor, run: Tensor): Tensor {
  return withGradient(
    'atan2',
    [rise, run],
    () => apply('arctan2', rise, run),
    (upstream, [y, x]) => {
      const radiusSquared = apply('add', squared(y), squared(x));
      const weight = where(apply('equal', radiusSquared, 0), 0, oneOver(radiusSquared));
      return [x, apply('negative', y)].map((side) => apply('multiply', apply('multiply', upstream, side), weight));
    },
  );
}

function nextFloat(start: Tensor, goal: Tensor): Tensor {
  return withGradient(
    'nextafter',
    [start, goal],
    () => elementwise('nextafter', [start, goal], { kernel: 'nextafter_cpu', lacks: NON_FLOATS }),
    (upstream, [from, to]) => [
      where(apply('notEqual', from, to), upstream, 0),
      full(upstream.shape, 0, upstream.dtype),
    ],
  );
}

const ofIntegers = { forms: ALL_FORMS, lacks: ['bool', 'float'], gradFn: null } as const;
const ofFloats = { lacks: NON_FLOATS, saves: 'inputs' } as const;

export const COMBINING = [
  lerp,
  addCombined('addcmul', 'multiply', '*'),
  addCombined('addcdiv', 'divide', '/'),
  weightedLogarithm('xlogy', 'log', ALL_FORMS),
  binary('atan2', {
    doc: 'The angle of each point (other, input).',
    aliases: ['arctan2'],
    isFloatOnly: true,
    saves: 'inputs',
    compute: angleOf,
  }),
  binary('hypot', {
    ...ofFloats,
    doc: 'The length of each vector (input, other).',
    kernel: 'hypot_cpu',
    saves: 'both',
    compute: 'hypot',
  }),
  operation('nextafter', {
    ...POINTWISE,
    doc: 'The next float from each cell in the direction of other.',
    params: { input: tensor, other: tensor },
    gradFn: 'NextafterBackward0',
    saves: 'inputs',
    run({ input, other }) {
      const dtype = resultType([input, other]);
      return nextFloat(converted(input, dtype), converted(other, dtype));
    },
  }),
  binary('logaddexp', {
    ...ofFloats,
    doc: 'log(exp(input) + exp(other)), without overflow.',
    forms: WITH_OUT,
    kernel: 'logaddexp_cpu',
    compute: 'logaddexp',
  }),
  binary('logaddexp2', {
    ...ofFloats,
    doc: 'log2(2 ** input + 2 ** other), without overflow.',
    forms: WITH_OUT,
    kernel: 'logaddexp2_cpu',
    compute(left, right) {
      const gap = where(apply('equal', left, right), 0, apply('absolute', apply('subtract', left, right)));
      const excess = apply('log1p', apply('exp2', apply('negative', gap)));
      return apply('add', apply('maximum', left, right), apply('multiply', excess, Math.LOG2E));
    },
  }),
  binary('ldexp', {
    doc: 'input * 2 ** other, cell by cell.',
    forms: ALL_FORMS,
    isFloatOnly: true,
    roundsEachStep: true,
    saves: 'result',
    compute: (input, other) => apply('multiply', input, apply('exp2', other)),
  }),
  operation('copysign', {
    ...POINTWISE,
    doc: 'The size of input with the sign of other, cell by cell.',
    isOverloaded: true,
    params: { input: tensor, other: operand },
    gradFn: ({ other }) => backwardName('copysign', Number(!isTensor(other))),
    saves: ({ input }, { result }) => [input, result],
    run: ({ input, other }) => elementwise('copysign', [input, other], { isFloatOnly: true }),
  }),
  operation('heaviside', {
    ...POINTWISE,
    doc: '0 for a negative cell, 1 for a positive one, and the cell of values for zero.',
    params: { input: tensor, values: tensor },
    gradFn: 'NotImplemented',
    run({ input, values }) {
      if (input.dtype !== values.dtype)
        throw runtimeError('heaviside is not yet implemented for tensors with different dtypes.');
      const stepped = (cells: Tensor, atZero: Tensor): Tensor =>
        where(apply('equal', cells, 0), atZero, cast(apply('greater', cells, 0), cells.dtype));
      return withoutDerivative('heaviside', [input, values], () =>
        elementwise(stepped, [input, values], { kernel: 'heaviside_cpu' }),
      );
    },
  }),
  binary('gcd', { ...ofIntegers, doc: 'The greatest common divisor of each pair.', kernel: 'gcd_cpu', compute: 'gcd' }),
  binary('lcm', {
    ...ofIntegers,
    doc: 'The least common multiple of each pair.',
    kernel: 'lcm_cpu',
    compute: leastCommonMultiple,
  }),
];
