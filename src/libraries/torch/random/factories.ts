// New random tensors, and the methods that fill one in place.

import { isFloat, isWide, type Tensor } from '../../../engine';
import { toIndex } from '../../../python/core/conversion';
import { runtimeError, unsupportedError } from '../../../python/core/errors';
import { optional, type Param, withDefault } from '../../../python/core/params';
import { isIntLike } from '../core/binding';
import { compilerTypeName, defaultDType } from '../core/dtypes';
import { checkKernel } from '../core/elementwise';
import { FUNCTION_ONLY, type Operation, operation, overload } from '../core/operation';
import { factoryOptions, float, int, ints, tensor, typed } from '../core/params';
import { type MemoryFormat, stridesIn } from '../core/placement';
import { laidOut } from '../core/strides';
import { missingKernel } from '../core/wording';
import { FACTORY_FORMS, likeOptions } from '../creation/filled';
import { generalNumber } from '../math/numbers';
import {
  checkFloat,
  drawn,
  exponential,
  integers,
  type Like,
  largestWhole,
  normal,
  permutation,
  rowMajor,
  uniform,
} from './draws';
import { type Generator, generator } from './generator';

const long: Param<bigint> = typed('int', (value) => (isIntLike(value) ? BigInt(toIndex(value)) : undefined));

interface LikeArguments {
  readonly input: Tensor;
  readonly dtype?: Tensor['dtype'];
  readonly memory_format?: MemoryFormat;
}

function drawnLike(
  { input, dtype = input.dtype, memory_format = 'preserve_format' }: LikeArguments,
  draw: (like: Like) => Tensor,
): Tensor {
  const strides = stridesIn(memory_format, input);
  return laidOut(draw({ shape: input.shape, strides, offset: 0, dtype }), strides);
}

function floatFamily(name: string, what: string, draw: (like: Like, generator: Generator) => Tensor): Operation[] {
  return [
    operation(name, {
      doc: `A new tensor of ${what}.`,
      forms: FACTORY_FORMS,
      isOverloaded: true,
      plainCount: 1,
      params: { size: ints, generator, ...factoryOptions },
      run: ({ size, generator, dtype = defaultDType() }) => draw(rowMajor(size, dtype), generator),
    }),
    operation(`${name}_like`, {
      doc: `A new tensor of ${what}, with the shape, dtype and memory order of another.`,
      forms: FUNCTION_ONLY,
      isOverloaded: true,
      plainCount: 1,
      params: { input: tensor, generator, ...likeOptions },
      gradFn: null,
      run: (args) => drawnLike(args, (like) => draw(like, args.generator)),
    }),
  ];
}

export const FACTORIES: readonly Operation[] = [
  ...floatFamily('rand', 'uniform numbers in [0, 1)', (like, generator) => uniform(like, 0, 1, generator)),
  ...floatFamily('randn', 'standard normal numbers', (like, generator) => normal(like, 0, 1, generator)),
  operation(
    'randint',
    {
      doc: 'A new tensor of random integers from low up to but not including high.',
      forms: FACTORY_FORMS,
      isOverloaded: true,
      plainCount: 2,
      params: { low: long, high: long, size: ints, generator, ...factoryOptions },
      run: ({ low, high, size, generator, dtype = 'int64' }) => integers(rowMajor(size, dtype), low, high, generator),
    },
    overload({
      params: { high: long, size: ints, generator, ...factoryOptions },
      run: ({ high, size, generator, dtype = 'int64' }) => integers(rowMajor(size, dtype), 0n, high, generator),
    }),
  ),
  operation(
    'randint_like',
    {
      doc: 'Random integers from low up to but not including high, in the shape and dtype of another tensor.',
      forms: FUNCTION_ONLY,
      isOverloaded: true,
      params: { input: tensor, low: long, high: long, generator, ...likeOptions },
      gradFn: null,
      run: (args) => drawnLike(args, (like) => integers(like, args.low, args.high, args.generator)),
    },
    overload({
      params: { input: tensor, high: long, generator, ...likeOptions },
      gradFn: null,
      run: (args) => drawnLike(args, (like) => integers(like, 0n, args.high, args.generator)),
    }),
  ),
  operation('randperm', {
    doc: 'The integers from 0 to n - 1 in a random order.',
    forms: FACTORY_FORMS,
    isOverloaded: true,
    plainCount: 1,
    params: { n: int, generator, ...factoryOptions },
    run({ n, generator, dtype = 'int64' }) {
      checkKernel(dtype, { kernel: 'randperm', lacks: ['bool'] });
      if (n - 1 > largestWhole(dtype)) throw unsupportedError(`A permutation that ${dtype} cannot hold`);
      return permutation(n, dtype, generator);
    },
  }),
];

const IN_PLACE = ['inPlace'] as const;

function anyWhole(input: Tensor, generator: Generator): Tensor {
  const { dtype } = input;
  const range = largestWhole(dtype) + 1n;
  return drawn(
    input,
    () => (isWide(dtype) || dtype === 'float64' ? generator.next64() : BigInt(generator.next32())) % range,
  );
}

export const FILLS: readonly Operation[] = [
  operation('uniform', {
    doc: 'Fills the tensor with uniform numbers in [from, to).',
    forms: IN_PLACE,
    params: { input: tensor, from: withDefault(float, 0), to: withDefault(float, 1), generator },
    gradFn: 'UniformBackward0',
    run: ({ input, from, to, generator }) => uniform(input, from, to, generator),
  }),
  operation(
    'random',
    {
      doc: 'Fills the tensor with random integers in [from, to), by default all that its dtype holds from 0 up.',
      forms: IN_PLACE,
      params: { input: tensor, generator },
      gradFn: 'RandomBackward2',
      run: ({ input, generator }) => anyWhole(input, generator),
    },
    overload({
      params: { input: tensor, to: long, generator },
      gradFn: 'RandomBackward1',
      run: ({ input, to, generator }) => integers(input, 0n, to, generator),
    }),
    overload({
      params: { input: tensor, from: long, to: optional(long), generator },
      gradFn: 'RandomBackward0',
      run: ({ input, from, to = largestWhole(input.dtype) + 1n, generator }) => integers(input, from, to, generator),
    }),
  ),
  operation('exponential', {
    doc: 'Fills the tensor with exponentially distributed numbers of this rate.',
    forms: IN_PLACE,
    params: { input: tensor, lambd: withDefault(float, 1), generator },
    gradFn: 'ExponentialBackward0',
    run: ({ input, lambd, generator }) => exponential(input, lambd, generator),
  }),
  operation('log_normal', {
    doc: 'Fills the tensor with numbers whose logarithms are normal.',
    forms: IN_PLACE,
    params: { input: tensor, mean: withDefault(float, 1), std: withDefault(float, 2), generator },
    gradFn: 'LogNormalBackward0',
    run({ input, mean, std, generator }) {
      if (!(std > 0)) throw runtimeError(`log_normal_ expects std > 0.0, but found std=${generalNumber(std)}`);
      checkFloat(input, 'log_normal_cpu');
      return drawn(input, () => Math.exp(generator.nextNormal() * std + mean));
    },
  }),
  operation('cauchy', {
    doc: 'Fills the tensor with numbers from the Cauchy distribution.',
    forms: IN_PLACE,
    params: { input: tensor, median: withDefault(float, 0), sigma: withDefault(float, 1), generator },
    gradFn: 'CauchyBackward0',
    run({ input, median, sigma, generator }) {
      if (!(sigma > 0)) throw runtimeError(`cauchy_ expects sigma > 0.0, but found sigma=${generalNumber(sigma)}`);
      if (!isFloat(input.dtype)) {
        throw runtimeError(
          `Cauchy distribution is a continuous probability distribution. dtype must be a floating point but you specified ${compilerTypeName(input.dtype)}`,
        );
      }
      return drawn(input, () => median + sigma * Math.tan(Math.PI * (generator.nextDouble() - 0.5)));
    },
  }),
  operation('geometric', {
    doc: 'Fills the tensor with the number of trials up to a first success.',
    forms: IN_PLACE,
    params: { input: tensor, p: float, generator },
    gradFn: 'GeometricBackward0',
    run({ input, p, generator }) {
      if (!(p > 0 && p < 1)) throw runtimeError(`geometric_ expects p to be in (0, 1), but got p=${generalNumber(p)}`);
      if (input.dtype === 'bool') throw missingKernel('geometric_cpu', 'bool');
      return drawn(input, () => Math.ceil(Math.log(generator.nextDouble()) / Math.log1p(-p)));
    },
  }),
];
