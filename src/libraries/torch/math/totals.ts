// Sums, means, products and counts.

import { type DType, detach, isFloat, isHalf, reduce, step, type Tensor, toElement } from '../../../engine';
import { apply, cast, where } from '../../../ops/basics';
import { sumAlong } from '../../../ops/reductions';
import { logSumExp } from '../../../ops/softmax';
import { unsqueeze } from '../../../ops/views';
import { runtimeError } from '../../../python/core/errors';
import { optional } from '../../../python/core/params';
import { scalarTypeName } from '../core/dtypes';
import { inWorkingPrecision } from '../core/elementwise';
import { type Operation, operation, overload, WITH_OUT } from '../core/operation';
import { dims, dtype, int, keepdim, tensor } from '../core/params';
import { floatDType } from '../core/promotion';
import { refuseUnsigned } from '../core/unsigned';
import { checkResultShape } from '../core/writing';
import { accumulatorDType, asReduced, countAlong, nullable, type Reducing, reduced } from './lanes';
import { backwardName, withSlope } from './pointwise';

type Totalling = Reducing & { readonly dtype?: DType };

const WITHOUT_OUT = ['function', 'method'] as const;

const cascadedSum = (input: Tensor, axes: readonly number[]): Tensor =>
  reduce({ input, axes, operator: 'add', initial: toElement(input.dtype, 0), cascades: true });

export function sumOf(args: Totalling): Tensor {
  const summed = cast(args.input, accumulatorDType(args.input, args.dtype));
  refuseUnsigned(summed.dtype, 'sum_cpu');
  return reduced(args, (axes) => inWorkingPrecision([summed], (widened) => cascadedSum(widened, axes)));
}

function meanDType({ input, dtype }: Totalling): DType {
  const chosen = dtype ?? input.dtype;
  if (isFloat(chosen)) return chosen;
  throw runtimeError(
    `mean(): could not infer output dtype. ${dtype ? 'Optional' : 'Input'} dtype must be either a floating point or complex dtype. Got: ${scalarTypeName(chosen)}`,
  );
}

export function meanAlong(input: Tensor, axes: readonly number[]): Tensor {
  const total = step('sum', () => cascadedSum(input, axes));
  return step('divide by the count', () => apply('divide', total, countAlong(input, axes)));
}

export function meanOf(args: Totalling): Tensor {
  const summed = cast(args.input, meanDType(args));
  return reduced(args, (axes) => inWorkingPrecision([summed], (widened) => meanAlong(widened, axes)));
}

/** Of everything, or along some dimensions: PyTorch has a signature and a `grad_fn` for each. */
const totalling = (name: string, run: (args: Totalling) => Tensor): Operation =>
  operation(
    name,
    {
      doc: `The ${name} of all elements, or along some dimensions.`,
      forms: WITH_OUT,
      only: WITHOUT_OUT,
      params: { input: tensor, dtype },
      gradFn: backwardName(name),
      run,
    },
    overload({ params: { input: tensor, dim: nullable(dims), keepdim, dtype }, gradFn: backwardName(name, 1), run }),
  );

const sum = totalling('sum', sumOf);
const mean = totalling('mean', meanOf);

function productOf(args: Totalling): Tensor {
  const factors = cast(args.input, accumulatorDType(args.input, args.dtype));
  refuseUnsigned(factors.dtype, 'prod_out_cpu');
  const initial = toElement(factors.dtype, 1);
  return reduced(args, (axes) => reduce({ input: factors, axes, operator: 'multiply', initial }));
}

const prod = operation(
  'prod',
  {
    doc: 'The product of all elements, or along one dimension.',
    forms: WITH_OUT,
    only: WITHOUT_OUT,
    params: { input: tensor, dtype },
    gradFn: 'ProdBackward0',
    saves: ({ input }, { result }) => [input, result],
    run: productOf,
  },
  overload({
    params: { input: tensor, dim: int, keepdim, dtype },
    gradFn: 'ProdBackward1',
    saves: ({ input }, { result }) => [input, result],
    run: productOf,
  }),
);

const zeroingNaN = withSlope(
  'nansum',
  (input) => where(apply('isnan', input), 0, input),
  (input) => cast(apply('equal', input, input), input.dtype),
);

const withoutNaN = (input: Tensor): Tensor =>
  isFloat(input.dtype) ? step('replace NaN by 0', () => zeroingNaN(input)) : input;

const skippingNaN = {
  forms: WITH_OUT,
  params: { input: tensor, dim: optional(dims), keepdim, dtype },
  saves: 'inputs',
} as const;

const nansum = operation('nansum', {
  ...skippingNaN,
  doc: 'The sum, with NaN counted as 0.',
  gradFn: 'NansumBackward0',
  run: (args) => sumOf({ ...args, input: withoutNaN(args.input) }),
});

const nanmean = operation('nanmean', {
  ...skippingNaN,
  doc: 'The mean of the cells that are not NaN.',
  gradFn: 'DivBackward0',
  run(args) {
    const { input } = args;
    if (!isFloat(input.dtype))
      throw runtimeError(
        `nanmean(): expected input to have floating point or complex dtype but got ${scalarTypeName(input.dtype)}`,
      );
    const total = sumOf({ ...args, input: withoutNaN(input), dtype: meanDType(args) });
    const count = step('count the numbers', () =>
      sumOf({ ...args, input: apply('equal', input, input), dtype: total.dtype }),
    );
    return apply('divide', total, count);
  },
});

/** Unlike softmax, this is several calls in PyTorch, and each rounds its result. */
function logSumExpInHalves(scores: Tensor, axes: readonly number[]): Tensor {
  const largest = reduce({ input: detach(scores), axes, operator: 'maximum', initial: Number.NEGATIVE_INFINITY });
  const shift = where(apply('isfinite', largest), largest, 0);
  const weights = apply('exp', apply('subtract', scores, unsqueeze(shift, axes)));
  const total = step('sum of exp', () => inWorkingPrecision([weights], (widened) => sumAlong(widened, axes)));
  return step('log', () => apply('add', apply('log', total), shift));
}

const truthTest = (name: 'any' | 'all', operator: 'or' | 'and'): Operation =>
  operation(name, {
    doc: `Whether ${name === 'any' ? 'any cell is' : 'all cells are'} non-zero, in the whole tensor or along some dimensions.`,
    forms: WITH_OUT,
    isOverloaded: true,
    params: { input: tensor, dim: optional(dims), keepdim },
    gradFn: null,
    run(args) {
      const { input, dim } = args;
      const testAlong = (axes: readonly number[]): Tensor => {
        const found = reduce({ input: cast(input, 'bool'), axes, operator, initial: Number(name === 'all') });
        return input.dtype === 'uint8' ? cast(found, 'uint8') : found;
      };
      // Here alone, an empty list means no dimension at all.
      return dim?.length === 0 ? asReduced(testAlong([]), input, [], false) : reduced(args, testAlong);
    },
  });

export const TOTALS = [
  sum,
  mean,
  prod,
  nansum,
  nanmean,
  truthTest('any', 'or'),
  truthTest('all', 'and'),
  operation('count_nonzero', {
    doc: 'How many cells are not zero, in the whole tensor or along some dimensions.',
    isOverloaded: true,
    params: { input: tensor, dim: optional(dims) },
    gradFn: null,
    run({ input, dim }) {
      if (!dim) refuseUnsigned(input.dtype, 'nonzero_count_cpu');
      return sumOf({ input: cast(input, 'bool'), dim });
    },
  }),
  operation('logsumexp', {
    doc: 'The logarithm of the sum of exp along some dimensions, without overflow.',
    forms: WITH_OUT,
    params: { input: tensor, dim: dims, keepdim },
    gradFn: 'LogsumexpBackward0',
    saves: ({ input }, { result }) => [input, result],
    run(args) {
      const { input, dim, keepdim } = args;
      if (dim.length === 0 && !keepdim)
        checkResultShape(
          input.shape.map(() => 1),
          [],
        );
      const scores = cast(input, floatDType(input.dtype));
      return reduced(args, (axes) => (isHalf(scores.dtype) ? logSumExpInHalves : logSumExp)(scores, axes));
    },
  }),
];
