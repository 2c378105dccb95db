// Variance and standard deviation.

import { isFloat, step, type Tensor, withGradient } from '../../../engine';
import { squared } from '../../../ops/arithmetic';
import { apply, cast, where } from '../../../ops/basics';
import { holdsAnywhere, sumAlong } from '../../../ops/reductions';
import { unsqueeze } from '../../../ops/views';
import { runtimeError, unsupportedError } from '../../../python/core/errors';
import { keywordOnly, optional, withDefault } from '../../../python/core/params';
import type { Outcome } from '../core/calls';
import { FUNCTION_ONLY, type Operation, operation, overload, WITH_OUT } from '../core/operation';
import { bool, dims, float, keepdim, tensor } from '../core/params';
import { asReduced, axesOf, countAlong, nullable, type Reducing } from './lanes';
import { backwardName } from './pointwise';
import { meanAlong } from './totals';

/** The square root of a sum of squares. Where that is zero, PyTorch takes the gradient to be zero too. */
function rootOfSquares(total: Tensor): Tensor {
  return withGradient(
    'sqrt',
    [total],
    () => apply('sqrt', total),
    (upstream, _, root) => [where(apply('equal', root, 0), 0, apply('divide', upstream, apply('multiply', root, 2)))],
  );
}

type Spreading = Reducing & { readonly correction?: number };

/** PyTorch works in float64 whatever the dtype, so equal cells have a variance of exactly zero. */
function spreadAndMean(args: Spreading, isDeviation: boolean): [spread: Tensor, mean: () => Tensor] {
  const { input, keepdim = false, correction = 1 } = args;
  const axes = axesOf(args);
  const cells = cast(input, 'float64');
  const freedom = Math.max(countAlong(input, axes) - correction, 0);
  const deviations = (of: Tensor): Tensor => apply('subtract', of, unsqueeze(meanAlong(of, axes), axes));
  const work = (): Tensor => {
    const gaps = step('subtract the mean', () => deviations(cells));
    const squares = step('square', () => squared(gaps));
    return step(`sum and divide by ${freedom}`, () => apply('divide', sumAlong(squares, axes), freedom));
  };
  const variance = withGradient('var', [cells], work, (upstream, [given]) => [
    apply('multiply', apply('multiply', unsqueeze(upstream, axes), 2 / freedom), deviations(given)),
  ]);
  const mean = (): Tensor => step('mean', () => meanAlong(cells, axes));
  const finished = (result: Tensor): Tensor => asReduced(cast(result, input.dtype), input, axes, keepdim);
  return [
    finished(isDeviation ? step('square root', () => rootOfSquares(variance)) : variance),
    () => finished(mean()),
  ];
}

function spreadFunction(name: 'var' | 'std' | 'var_mean' | 'std_mean', what: string): Operation {
  const withMean = name.endsWith('mean');
  const run = (args: Spreading): Outcome => {
    if (!isFloat(args.input.dtype))
      throw runtimeError(`${withMean ? name : 'std and var'} only support floating point and complex dtypes`);
    if (withMean && holdsAnywhere(() => apply('isinf', args.input)))
      throw unsupportedError(`torch.${name} of an infinity`, 'its mean then depends on the order of the cells');
    const [spread, mean] = spreadAndMean(args, name.startsWith('std'));
    return withMean ? [spread, mean()] : spread;
  };
  const shared = {
    gradFn: backwardName(name),
    saves: name.startsWith('std') ? 'both' : 'inputs',
    areResultsSeparate: true,
  } as const;
  const unbiased = withDefault(bool, true);
  return operation(
    name,
    {
      ...shared,
      doc: `The ${what}, of all elements or along some dimensions. It divides by the count less correction, by default 1.`,
      forms: withMean ? FUNCTION_ONLY : WITH_OUT,
      params: {
        input: tensor,
        dim: optional(dims),
        correction: keywordOnly(optional(float)),
        keepdim: keywordOnly(keepdim),
      },
      run,
    },
    overload({
      ...shared,
      params: { input: tensor, dim: nullable(dims), unbiased, keepdim },
      run: (args) => run({ ...args, correction: Number(args.unbiased) }),
    }),
    overload({
      ...shared,
      params: { input: tensor, unbiased },
      run: ({ input, unbiased }) => run({ input, correction: Number(unbiased) }),
    }),
  );
}

export const SPREAD = [
  spreadFunction('var', 'variance'),
  spreadFunction('std', 'standard deviation'),
  spreadFunction('var_mean', 'variance and the mean'),
  spreadFunction('std_mean', 'standard deviation and the mean'),
];
