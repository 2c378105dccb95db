// `torch.nn.init`. Each function fills a tensor in place, unseen by autograd, and returns it.

import { assign, quietly, readElement, sizeOf, type Tensor } from '../../../engine';
import { squared } from '../../../ops/arithmetic';
import { apply, cast, constant, positions, where } from '../../../ops/basics';
import { householderFactors, transposed } from '../../../ops/linear/elimination';
import { anyTrue } from '../../../ops/reductions';
import { diagonal, narrow, reshape, unsqueeze } from '../../../ops/views';
import { PyTuple } from '../../../python/containers/sequences';
import type { Arguments, NativeFunction, Params } from '../../../python/core/define';
import { valueError } from '../../../python/core/errors';
import { tick } from '../../../python/core/machine';
import { PyModule } from '../../../python/core/module';
import { PyFloat } from '../../../python/core/number';
import { anything, float, optional, string, withDefault } from '../../../python/core/params';
import { performInPlace } from '../core/calls';
import { withoutGrad } from '../core/graph';
import { tensorValue } from '../core/params';
import { pythonFunction, quotientOf, send, warnUser } from '../core/python';
import type { TorchTensor } from '../core/values';
import { checkNoSelfOverlap } from '../core/writing';
import { floatDefault } from '../math/numbers';
import { normal, rowMajor, uniform } from '../random/draws';
import { type Generator, generator as generatorKeyword } from '../random/generator';
import { INIT_NAMES } from './real-names';

export function refill(target: TorchTensor, make: (like: Tensor) => Tensor): TorchTensor {
  checkNoSelfOverlap(target.tensor);
  return performInPlace(target, { sources: [target] }, () => assign(target.tensor, make(target.tensor)));
}

export const fillUniformly = (target: TorchTensor, bound: number, generator?: Generator): TorchTensor =>
  refill(target, (like) => uniform(like, -bound, bound, generator));

export const fillNormally = (target: TorchTensor, deviation: number, generator?: Generator): TorchTensor =>
  refill(target, (like) => normal(like, 0, deviation, generator));

/** How many cells feed each output, and how many each input feeds. */
export function fansOf({ shape }: TorchTensor): [inward: number, outward: number] {
  if (shape.length < 2)
    throw valueError('Fan in and fan out can not be computed for tensor with fewer than 2 dimensions');
  return [shape[1] * sizeOf(shape.slice(2)), shape[0] * sizeOf(shape.slice(2))];
}

export function xavierDeviation(target: TorchTensor, gain = 1): number {
  const [inward, outward] = fansOf(target);
  return gain * Math.sqrt(quotientOf(2, inward + outward));
}

/** The bound of the uniform distribution with this deviation. */
export const boundFor = (deviation: number): number => Math.sqrt(3) * deviation;

function gainOf(nonlinearity: string, slope = 0.01): number {
  if (/^(linear|sigmoid|conv(_transpose)?[123]d)$/.test(nonlinearity)) return 1;
  const gains = new Map([
    ['tanh', 5 / 3],
    ['relu', Math.SQRT2],
    ['leaky_relu', Math.sqrt(2 / (1 + slope ** 2))],
    ['selu', 3 / 4],
  ]);
  const gain = gains.get(nonlinearity);
  if (gain === undefined) throw valueError(`Unsupported nonlinearity ${nonlinearity}`);
  return gain;
}

export function kaimingDeviation(
  target: TorchTensor,
  slope: number,
  mode = 'fan_in',
  nonlinearity = 'leaky_relu',
): number {
  const side = ['fan_in', 'fan_out'].indexOf(mode.toLowerCase());
  if (side < 0) throw valueError(`Mode ${mode.toLowerCase()} not supported, please use one of ['fan_in', 'fan_out']`);
  return gainOf(nonlinearity, slope) / Math.sqrt(Math.max(fansOf(target)[side], 1));
}

export function normalChance(value: number): number {
  return quietly(() => (1 + Number(readElement(apply('erf', constant(value / Math.SQRT2, 'float64'))))) / 2);
}

interface Truncation {
  readonly mean: number;
  readonly std: number;
  readonly a: number;
  readonly b: number;
  readonly generator: Generator;
}

/** By rejection: every cell is drawn again in each round, and those that are still wanting take the new value. */
function truncatedNormal(like: Tensor, { mean, std, a, b, generator }: Truncation): Tensor {
  if (mean < a - 2 * std || mean > b + 2 * std)
    warnUser(
      'mean is more than 2 std from [a, b] in nn.init.trunc_normal_. The distribution of values may be incorrect.',
    );
  const fromNormal = (): [cells: Tensor, isRejected: Tensor] => {
    const cells = normal(like, mean, std, generator);
    return [cells, apply('or', apply('less', cells, a), apply('greater', cells, b))];
  };
  const fromUniform = (): [cells: Tensor, isRejected: Tensor] => {
    const cells = uniform(like, a, b, generator);
    const peak = -0.5 * ((Math.max(a, Math.min(mean, b)) - mean) / std) ** 2;
    const distance = apply('divide', apply('subtract', cells, mean), std);
    const logDensity = apply('subtract', apply('multiply', squared(distance), -0.5), peak);
    return [cells, apply('greater', apply('log', uniform(like, 0, 1, generator)), logDensity)];
  };
  const draw =
    normalChance(quotientOf(b - mean, std)) - normalChance(quotientOf(a - mean, std)) > 0.3 ? fromNormal : fromUniform;
  let [result, isWanting] = draw();
  while (anyTrue(isWanting)) {
    tick();
    const [cells, isRejected] = draw();
    [result, isWanting] = [where(isWanting, cells, result), apply('and', isWanting, isRejected)];
  }
  return result;
}

/** The Q of a normal matrix, with the signs that make R's diagonal positive. */
function orthogonal(like: Tensor, gain: number, generator: Generator): Tensor {
  if (like.rank < 2) throw valueError('Only tensors with 2 or more dimensions are supported');
  if (like.size === 0) return like;
  const [rows, columns] = [like.shape[0], like.size / like.shape[0]];
  const tall = (matrices: Tensor): Tensor => (rows < columns ? transposed(matrices) : matrices);
  const drawn = normal(rowMajor([1, rows, columns], like.dtype), 0, 1, generator);
  const factors = householderFactors(tall(cast(drawn, 'float64')));
  const signs = apply('multiply', apply('sign', diagonal(factors.upper, 1, 2)), gain);
  const basis = apply('multiply', narrow(factors.orthogonal, 2, 0, Math.min(rows, columns)), signs);
  return cast(reshape(tall(basis), like.shape), like.dtype);
}

function filler<Declared extends Params>(
  name: string,
  doc: string,
  params: Declared,
  run: (target: TorchTensor, args: Arguments<Declared>) => unknown,
): NativeFunction {
  return pythonFunction<Params>(`torch.nn.init.${name}_`, {
    doc,
    params: { tensor: tensorValue, ...params },
    run(args) {
      const target = args.tensor as TorchTensor;
      withoutGrad(() => run(target, args as Arguments<Declared>));
      return target;
    },
  });
}

const generator = { ...generatorKeyword, passing: 'either' } as const;
const [zero, one] = [floatDefault(float, 0), floatDefault(float, 1)];
const xavier = { gain: one, generator };
const kaiming = {
  a: zero,
  mode: withDefault(string, 'fan_in'),
  nonlinearity: withDefault(string, 'leaky_relu'),
  generator,
};

export const truncationParams = { mean: zero, std: one, a: floatDefault(float, -2), b: floatDefault(float, 2) };

export const initModule = new PyModule('torch.nn.init', {
  members: [
    filler('uniform', 'Fills with numbers drawn evenly from a to b.', { a: zero, b: one, generator }, (target, args) =>
      refill(target, (like) => uniform(like, args.a, args.b, args.generator)),
    ),
    filler('normal', 'Fills with normally distributed numbers.', { mean: zero, std: one, generator }, (target, args) =>
      refill(target, (like) => normal(like, args.mean, args.std, args.generator)),
    ),
    filler(
      'trunc_normal',
      'Fills with normal numbers that lie between a and b.',
      { ...truncationParams, generator },
      (target, args) => refill(target, (like) => truncatedNormal(like, args)),
    ),
    filler('constant', 'Fills with one value.', { val: anything }, (target, { val }) => send(target, 'fill_', val)),
    filler('ones', 'Fills with ones.', {}, (target) => send(target, 'fill_', 1)),
    filler('zeros', 'Fills with zeros.', {}, (target) => send(target, 'zero_')),
    filler('eye', 'Fills a matrix with ones on the diagonal and zeros elsewhere.', {}, (target) =>
      refill(target, ({ rank, shape, dtype }) => {
        if (rank !== 2) throw valueError('Only tensors with 2 dimensions are supported');
        return cast(apply('equal', unsqueeze(positions(shape[0]), [1]), positions(shape[1])), dtype);
      }),
    ),
    filler('orthogonal', 'Fills with rows, or columns, of length `gain` at right angles.', xavier, (target, args) =>
      refill(target, (like) => orthogonal(like, args.gain, args.generator)),
    ),
    filler('xavier_uniform', 'Fills evenly, with a spread set by both fans.', xavier, (target, args) =>
      fillUniformly(target, boundFor(xavierDeviation(target, args.gain)), args.generator),
    ),
    filler('xavier_normal', 'Fills normally, with a spread set by both fans.', xavier, (target, args) =>
      fillNormally(target, xavierDeviation(target, args.gain), args.generator),
    ),
    filler('kaiming_uniform', 'Fills evenly, with a spread set by one fan.', kaiming, (target, args) =>
      fillUniformly(target, boundFor(kaimingDeviation(target, args.a, args.mode, args.nonlinearity)), args.generator),
    ),
    filler('kaiming_normal', 'Fills normally, with a spread set by one fan.', kaiming, (target, args) =>
      fillNormally(target, kaimingDeviation(target, args.a, args.mode, args.nonlinearity), args.generator),
    ),
    pythonFunction('torch.nn.init.calculate_gain', {
      doc: 'The factor that makes up for what an activation does to the variance.',
      params: { nonlinearity: string, param: optional(float) },
      run({ nonlinearity, param }) {
        const gain = gainOf(nonlinearity, param);
        return gain === 1 && nonlinearity !== 'leaky_relu' ? 1 : new PyFloat(gain);
      },
    }),
    pythonFunction('torch.nn.init._calculate_fan_in_and_fan_out', {
      doc: 'How many cells feed each output of a weight, and how many each input feeds.',
      params: { tensor: tensorValue },
      run: ({ tensor }) => new PyTuple(fansOf(tensor)),
    }),
  ],
  realNames: `${INIT_NAMES} _calculate_correct_fan _no_grad_trunc_normal_`,
});
