// How many values fall in each bin.

import {
  checkSize,
  literal,
  note,
  quietly,
  readElement,
  reduce,
  roundTo,
  sameShape,
  step,
  type Tensor,
} from '../../../engine';
import { apply, cast, constant, full } from '../../../ops/basics';
import { sumAlong } from '../../../ops/reductions';
import { searchSorted } from '../../../ops/search';
import { addToBins, neighbours } from '../../../ops/sorting';
import { nonzero, take } from '../../../ops/take';
import { flatten } from '../../../ops/views';
import { PySequence } from '../../../python/containers/sequences';
import { toFloat } from '../../../python/core/conversion';
import { runtimeError } from '../../../python/core/errors';
import { keywordOnly, optional, withDefault } from '../../../python/core/params';
import { compilerTypeName } from '../core/dtypes';
import { checkKernel, NON_FLOATS } from '../core/elementwise';
import { operation, overload, WITH_OUT } from '../core/operation';
import { bool, float, int, tensor, typed } from '../core/params';
import { cloned } from '../core/strides';
import { sizeText } from '../core/wording';
import { spaced } from '../creation/ranges';
import { generalNumber } from '../math/numbers';
import { withoutDerivative } from '../math/pointwise';

type Range = readonly [low: number, high: number];

function rangeOf(samples: Tensor): Range {
  const extreme = (operator: 'minimum' | 'maximum'): number =>
    Number(quietly(() => readElement(reduce({ input: samples, axes: [0], operator }))));
  return samples.size === 0 ? [0, 0] : [extreme('minimum'), extreme('maximum')];
}

function counted(input: Tensor, weights: Tensor | undefined, minlength: number): Tensor {
  checkKernel(input.dtype, { kernel: 'bincount_cpu', lacks: ['bool', 'float'] });
  if (minlength < 0) throw runtimeError('minlength should be >= 0');
  if (input.rank === 1 && input.size === 0) return full([minlength], 0, 'int64');
  const [lowest, highest] = input.rank === 1 ? rangeOf(input) : [-1, -1];
  if (lowest < 0) throw runtimeError('bincount only supports 1-d non-negative integral inputs.');
  if (weights && !sameShape(weights.shape, input.shape))
    throw runtimeError('weights should be 1-d and have the same length as input');
  const amounts = weights ? cast(weights, weights.dtype === 'float32' ? 'float32' : 'float64') : constant(1, 'int64');
  return addToBins(cast(input, 'int64'), amounts, Math.max(highest + 1, minlength));
}

function checkBinCount(bins: number): void {
  if (bins <= 0) throw runtimeError(`torch.histogram(): bins must be > 0, but got ${bins} for dimension 0`);
}

const boundText = (bound: number): string => (Number.isNaN(bound) ? '-nan' : generalNumber(bound));

/** `binsOf` may give one bin too many for the upper edge, which belongs to the last. */
function tally(
  samples: Tensor,
  [low, high]: Range,
  count: number,
  binsOf: (inside: Tensor) => Tensor,
  weights?: Tensor,
): Tensor {
  const mask = step('within the range', () =>
    apply('and', apply('greaterEqual', samples, low), apply('lessEqual', samples, high)),
  );
  note({ kind: 'mask', mask, aligned: mask, data: samples, meaning: 'keeps' });
  const [inside] = nonzero(mask);
  const bins = step('bin of each value', () => apply('minimum', binsOf(take(samples, inside, 0)), count - 1));
  return step('count', () => addToBins(bins, weights ? take(weights, inside, 0) : constant(1, samples.dtype), count));
}

function evenlyCounted(input: Tensor, bins: number, min: number, max: number): Tensor {
  checkBinCount(bins);
  const samples = flatten(input);
  const found = min === max && samples.size > 0 ? rangeOf(samples) : [min, max];
  const [low, high] = found[0] === found[1] ? [found[0] - 1, found[1] + 1] : found;
  if (!Number.isFinite(low) || !Number.isFinite(high))
    throw runtimeError(`torch.histc: range of [${boundText(low)}, ${boundText(high)}] is not finite`);
  if (low > high) throw runtimeError('torch.histc: max must be larger than min');
  checkKernel(input.dtype, { kernel: 'linspace_cpu', lacks: ['bool'] });
  checkKernel(input.dtype, { kernel: 'histogram_cpu', lacks: ['integer'] });
  const width = apply('subtract', constant(high, input.dtype), low);
  return tally(samples, [low, high], bins, (inside) =>
    cast(apply('divide', apply('multiply', apply('subtract', inside, low), bins), width), 'int64'),
  );
}

function evenEdges(input: Tensor, bins: number, range: Range | undefined): Tensor {
  checkKernel(input.dtype, { kernel: 'histogramdd', lacks: ['bool', 'integer', 'half'] });
  const [low, high] = range ?? (input.size === 0 ? [0, 1] : rangeOf(flatten(input)));
  if (!Number.isFinite(low) || !Number.isFinite(high))
    throw runtimeError(`torch.histogramdd: dimension 0's range [${boundText(low)}, ${boundText(high)}] is not finite`);
  if (low > high) {
    throw runtimeError(
      `torch.histogramdd: min should not exceed max, but got min ${boundText(low)} max ${boundText(high)} for dimension 0`,
    );
  }
  checkBinCount(bins);
  const { dtype } = input;
  const shape = [bins + 1];
  checkSize({ shape, dtype });
  const margin = low === high ? 0.5 : 0;
  const values = spaced(low - margin, high + margin, bins + 1, dtype).map((edge) => roundTo(dtype, edge));
  const extremes = (['minimum', 'maximum'] as const).map((operator) => ({
    input: flatten(input),
    axes: [0],
    operator,
  }));
  return literal({
    shape,
    dtype,
    values,
    sources: range || input.size === 0 ? [] : extremes.map((each) => reduce(each)),
  });
}

function givenEdges(input: Tensor, bins: Tensor): Tensor {
  if (bins.dtype !== input.dtype) {
    throw runtimeError(
      `torch.histogramdd: input tensor and bins tensors should have the same dtype, but got input with dtype ${compilerTypeName(input.dtype)} and bins for dimension 0 with dtype ${compilerTypeName(bins.dtype)}`,
    );
  }
  if (bins.rank !== 1)
    throw runtimeError(
      `torch.histogramdd: bins tensor should have one dimension, but got ${bins.rank} dimensions in the bins tensor for dimension 0`,
    );
  checkBinCount(bins.size - 1);
  checkKernel(input.dtype, { kernel: 'histogram_cpu', lacks: NON_FLOATS });
  return cloned(bins);
}

interface Weighing {
  readonly input: Tensor;
  readonly weight: Tensor | undefined;
  readonly density: boolean;
}

function checkWeight(input: Tensor, weight: Tensor): void {
  if (weight.dtype !== input.dtype) {
    throw runtimeError(
      `torch.histogramdd: if weight tensor is provided, input tensor and weight tensor should have the same dtype, but got input(${compilerTypeName(input.dtype)}), and weight(${compilerTypeName(weight.dtype)})`,
    );
  }
  if (weight.size === input.size) return;
  throw runtimeError(
    `torch.histogramdd: if weight tensor is provided it should have the same shape as the input tensor excluding its innermost dimension, but got input with shape ${sizeText([input.size, 1])} and weight with shape ${sizeText([weight.size])}`,
  );
}

function histogram({ input, weight, density }: Weighing, edges: Tensor): { hist: Tensor; bin_edges: Tensor } {
  if (weight) checkWeight(input, weight);
  const count = edges.size - 1;
  const range = [Number(readElement(edges)), Number(readElement(edges, [count]))] as const;
  const inputs = weight ? [input, weight] : [input];
  const hist = withoutDerivative('histogram', inputs, () => {
    const binsOf = (inside: Tensor): Tensor => apply('subtract', searchSorted(edges, inside, 'right'), 1);
    const counts = tally(flatten(input), range, count, binsOf, weight && flatten(weight));
    if (!density) return counts;
    const [starts, ends] = neighbours(edges, 0);
    return step('density', () =>
      apply('divide', apply('divide', counts, sumAlong(counts, [0])), apply('subtract', ends, starts)),
    );
  });
  return { hist, bin_edges: withoutDerivative('histogram', inputs, () => edges) };
}

const bounds = typed('tuple of floats', (value): Range | undefined => {
  if (!(value instanceof PySequence)) return undefined;
  const { items } = value;
  if (items.length === 2) return [toFloat(items[0]), toFloat(items[1])];
  throw runtimeError(
    `torch.histogramdd: for a 1-dimensional histogram range should have 2 elements, but got ${items.length}`,
  );
});

const WEIGHING = { weight: keywordOnly(optional(tensor)), density: keywordOnly(withDefault(bool, false)) };

export const COUNTING = [
  operation('bincount', {
    doc: 'How often each integer from 0 up occurs, or the sum of its weights.',
    params: { input: tensor, weights: optional(tensor), minlength: withDefault(int, 0) },
    gradFn: 'NotImplemented',
    run: ({ input, weights, minlength }) =>
      withoutDerivative('bincount', weights ? [weights] : [], () => counted(input, weights, minlength)),
  }),
  operation('histc', {
    doc: 'How many values fall in each of some equal bins from min to max, by default over the range of the data.',
    forms: WITH_OUT,
    params: { input: tensor, bins: withDefault(int, 100), min: withDefault(float, 0), max: withDefault(float, 0) },
    gradFn: null,
    run: ({ input, bins, min, max }) => evenlyCounted(input, bins, min, max),
  }),
  operation(
    'histogram',
    {
      doc: 'How many values fall in each bin, and the edges of the bins.',
      forms: WITH_OUT,
      params: { input: tensor, bins: tensor, ...WEIGHING },
      gradFn: 'NotImplemented',
      run: (args) => histogram(args, givenEdges(args.input, args.bins)),
    },
    overload({
      params: { input: tensor, bins: withDefault(int, 100), range: keywordOnly(optional(bounds)), ...WEIGHING },
      gradFn: 'NotImplemented',
      run: (args) => histogram(args, evenEdges(args.input, args.bins, args.range)),
    }),
  ),
];
