// Losses that compare an input with a target cell by cell.

import { isFloat, sameShape, step, type Tensor, withGradient } from '../../../../engine';
import { oneMinus, squared, times } from '../../../../ops/arithmetic';
import { apply, where } from '../../../../ops/basics';
import { holdsAnywhere } from '../../../../ops/reductions';
import { runtimeError, unsupportedError, valueError } from '../../../../python/core/errors';
import { flag, optional, type Param, unsupported, withDefault } from '../../../../python/core/params';
import { scalarTypeName } from '../../core/dtypes';
import { checkKernel, elementwise, NON_FLOATS } from '../../core/elementwise';
import { float, tensor } from '../../core/params';
import { send, warnUser } from '../../core/python';
import { floatScalar } from '../../core/scalars';
import { TorchTensor } from '../../core/values';
import { torchSizeText } from '../../core/wording';
import { checkResultDType, checkResultShape } from '../../core/writing';
import { difference, sizeOfEach } from '../../math/arithmetic';
import { clamped } from '../../math/clamping';
import { timesLogarithm } from '../../math/combining';
import { sigmoidOf } from '../../math/elementary';
import { floatDefault } from '../../math/numbers';
import { withSlope } from '../../math/pointwise';
import { logSigmoid } from './activations';
import { functional, INTERNAL } from './define';
import { distanceBetween } from './lengths';
import { composedName, legacy, reduceLoss, reduction, reductionOf } from './reduction';

type Pair = { readonly input: Tensor; readonly target: Tensor };

/** These functions ask for the size first, which is where a number or an array fails. */
const sized: Param<Tensor> = {
  ...tensor,
  convert(value, context) {
    if (!(value instanceof TorchTensor)) send(value, 'size');
    return tensor.convert(value, context);
  },
};

const pair = { input: sized, target: sized };
const reducing = { size_average: legacy, reduce: legacy, reduction };

const differentSizes = ({ input, target }: Pair): string =>
  `Using a target size (${torchSizeText(target.shape)}) that is different to the input size (${torchSizeText(input.shape)})`;

/** A function of `input - target`. Without a kernel's name, integers are taken. */
function ofErrors(args: Pair, formula: (error: Tensor) => Tensor, kernel?: string): Tensor {
  const { input, target } = args;
  if (!sameShape(input.shape, target.shape))
    warnUser(
      `${differentSizes(args)}. This will likely lead to incorrect results due to broadcasting. Please ensure they have the same size.`,
    );
  const compute = (left: Tensor, right: Tensor): Tensor =>
    formula(step('input - target', () => difference(left, right)));
  return elementwise(compute, [input, target], { kernel, lacks: NON_FLOATS });
}

/** Half the square within `width` of zero, and straight beyond. */
function huber(error: Tensor, width: number): Tensor {
  const compute = (cells: Tensor): Tensor => {
    const distance = apply('absolute', cells);
    return where(
      apply('less', distance, width),
      times(squared(cells), 0.5),
      times(apply('subtract', distance, width / 2), width),
    );
  };
  return withSlope('huber', compute, (cells) => apply('minimum', apply('maximum', cells, -width), width))(error);
}

function weightedBy(terms: Tensor, weight: Tensor | undefined): Tensor {
  if (!weight) return terms;
  const weighted = step('multiply by the weight', () =>
    elementwise('multiply', [terms, weight], { dtype: terms.dtype }),
  );
  checkResultShape(weighted.shape, terms.shape);
  return weighted;
}

function binaryEntropy(chance: Tensor, target: Tensor): Tensor {
  const floored = (log: Tensor): Tensor => apply('maximum', log, -100);
  const logs = (of: Tensor): Tensor[] => [floored(apply('log', of)), floored(apply('log1p', apply('negative', of)))];
  const work = (): Tensor => {
    const [hit, miss] = logs(chance);
    return apply('subtract', times(apply('subtract', target, 1), miss), times(target, hit));
  };
  return withGradient('binary_cross_entropy', [chance, target], work, (upstream, [given, wanted]) => [
    apply(
      'divide',
      times(upstream, apply('subtract', given, wanted)),
      apply('maximum', times(given, oneMinus(given)), 1e-12),
    ),
    times(upstream, apply('log', apply('divide', oneMinus(given), given))),
  ]);
}

function checkChances(args: Pair): void {
  const { input, target } = args;
  if (!sameShape(input.shape, target.shape))
    throw valueError(`${differentSizes(args)} is deprecated. Please ensure they have the same size.`);
  if (input.dtype !== target.dtype)
    throw runtimeError(`Found dtype ${scalarTypeName(target.dtype)} but expected ${scalarTypeName(input.dtype)}`);
  for (const [name, cells] of Object.entries({ input, target }))
    if (
      holdsAnywhere(() => apply('invert', apply('and', apply('greaterEqual', cells, 0), apply('lessEqual', cells, 1))))
    )
      throw runtimeError(`all elements of ${name} should be between 0 and 1`);
}

/** `boost` multiplies the term of the positive class. */
function logitEntropy(logits: Tensor, target: Tensor, boost?: Tensor): Tensor {
  const work = (): Tensor => {
    const logs = step('logsigmoid', () => logSigmoid(logits));
    const weighted = boost ? times(logs, apply('add', times(apply('subtract', boost, 1), target), 1)) : logs;
    return apply('subtract', times(oneMinus(target), logits), weighted);
  };
  const slopes = (x: Tensor, y: Tensor, factor?: Tensor): Tensor[] => {
    if (!factor) return [apply('subtract', sigmoidOf(x), y), apply('negative', x)];
    const boosted = times(factor, y);
    return [
      apply('subtract', times(apply('add', boosted, oneMinus(y)), sigmoidOf(x)), boosted),
      apply('subtract', logSigmoid(apply('negative', x)), times(factor, logSigmoid(x))),
    ];
  };
  const inputs = boost ? [logits, target, boost] : [logits, target];
  return withGradient('binary_cross_entropy_with_logits', inputs, work, (upstream, [x, y, factor]) =>
    slopes(x, y, factor).map((slope) => times(upstream, slope)),
  );
}

function entropyOfLogits({ input, target }: Pair, positiveWeight: Tensor | undefined): Tensor {
  if (!sameShape(input.shape, target.shape))
    throw valueError(
      `Target size (${torchSizeText(target.shape)}) must be the same as input size (${torchSizeText(input.shape)})`,
    );
  if (target.dtype === 'bool')
    throw runtimeError(
      'Subtraction, the `-` operator, with two bool tensors is not supported. Use the `^` or `logical_xor()` operator instead.',
    );
  checkKernel(input.dtype, { kernel: 'log_sigmoid_cpu', lacks: NON_FLOATS });
  checkResultDType(input.dtype, target.dtype);
  const terms = elementwise(logitEntropy, [input, target, ...(positiveWeight ? [positiveWeight] : [])], {
    dtype: target.dtype,
  });
  checkResultShape(terms.shape, input.shape);
  return terms;
}

function divergence(logs: Tensor, target: Tensor, isLogTarget: boolean): Tensor {
  if (isLogTarget) return times(apply('exp', target), apply('subtract', target, logs));
  return apply('subtract', timesLogarithm('log', target, target), times(target, logs));
}

const hinge = (shortfall: Tensor, margin: number): Tensor =>
  clamped(elementwise('add', [shortfall, floatScalar(margin)]), floatScalar(0), undefined);

export const LOSSES = {
  MSELoss: functional('mse_loss', {
    doc: 'The squared difference of each pair of cells.',
    params: { ...pair, ...reducing, weight: unsupported },
    gradFn: 'MseLossBackward0',
    saves: 'inputs',
    run: (args) => reduceLoss(args, () => ofErrors(args, squared, 'mse_cpu')),
  }),
  L1Loss: functional('l1_loss', {
    doc: 'The absolute difference of each pair of cells.',
    params: { ...pair, ...reducing, weight: unsupported },
    gradFn: (args) => composedName(args, 'AbsBackward0'),
    saves: () => [INTERNAL],
    run: (args) => reduceLoss(args, () => ofErrors(args, sizeOfEach)),
  }),
  SmoothL1Loss: functional('smooth_l1_loss', {
    doc: 'The absolute difference, rounded off within beta of zero.',
    params: { ...pair, ...reducing, beta: floatDefault(float, 1) },
    gradFn: (args) => (args.beta === 0 ? composedName(args, 'AbsBackward0') : 'SmoothL1LossBackward0'),
    saves: 'inputs',
    run(args) {
      const { beta } = args;
      if (beta < 0) throw runtimeError('smooth_l1_loss does not support negative values for beta.');
      const formula = (error: Tensor): Tensor =>
        beta === 0 ? sizeOfEach(error) : apply('divide', huber(error, beta), beta);
      return reduceLoss(args, () => ofErrors(args, formula, 'smooth_l1_cpu'));
    },
  }),
  HuberLoss: functional('huber_loss', {
    doc: 'Half the squared difference within delta of zero, and growing in a straight line beyond.',
    params: { ...pair, reduction, delta: floatDefault(float, 1), weight: unsupported },
    gradFn: 'HuberLossBackward0',
    saves: 'inputs',
    run(args) {
      if (args.input.dtype !== args.target.dtype && isFloat(args.target.dtype))
        throw unsupportedError('huber_loss of two float dtypes');
      if (args.delta <= 0) throw runtimeError('huber_loss does not support non-positive values for delta.');
      return reduceLoss(args, () => ofErrors(args, (error) => huber(error, args.delta), 'huber_cpu'));
    },
  }),
  BCELoss: functional('binary_cross_entropy', {
    doc: 'The cross entropy of probabilities against targets between 0 and 1.',
    params: { ...pair, weight: optional(tensor), ...reducing },
    gradFn: 'BinaryCrossEntropyBackward0',
    saves: 'inputs',
    run(args) {
      checkChances(args);
      const rules = { kernel: 'binary_cross_entropy', lacks: NON_FLOATS } as const;
      return reduceLoss(args, () =>
        weightedBy(elementwise(binaryEntropy, [args.input, args.target], rules), args.weight),
      );
    },
  }),
  BCEWithLogitsLoss: functional('binary_cross_entropy_with_logits', {
    doc: 'binary_cross_entropy of the sigmoid of the input, computed without overflow.',
    params: { ...pair, weight: optional(tensor), ...reducing, pos_weight: optional(tensor) },
    gradFn: 'BinaryCrossEntropyWithLogitsBackward0',
    saves: 'inputs',
    run: (args) => reduceLoss(args, () => weightedBy(entropyOfLogits(args, args.pos_weight), args.weight)),
  }),
  KLDivLoss: functional('kl_div', {
    doc: 'target * (log(target) - input), for an input of log probabilities.',
    params: { input: tensor, target: tensor, ...reducing, log_target: withDefault(flag, false) },
    gradFn(args) {
      if (reductionOf(args) === 'batchmean') return args.input.rank > 0 ? 'DivBackward0' : 'SumBackward0';
      return composedName(args, args.log_target ? 'MulBackward0' : 'SubBackward0');
    },
    saves: ({ input, target, log_target }, { needs }) => (log_target ? [INTERNAL] : [target, needs(target) && input]),
    run(args) {
      const { input, target, log_target } = args;
      if (!isFloat(input.dtype) || !isFloat(target.dtype)) throw runtimeError('kl_div: Integral inputs not supported.');
      const terms = (): Tensor => elementwise((logs, wanted) => divergence(logs, wanted, log_target), [input, target]);
      if (reductionOf(args) !== 'batchmean') return reduceLoss(args, terms);
      const sum = reduceLoss({ reduction: 'sum' }, terms);
      return step('divide by the batch size', () => apply('divide', sum, input.shape[0] ?? 1));
    },
  }),
  MarginRankingLoss: functional('margin_ranking_loss', {
    doc: 'How far input1 falls short of beating input2 by the margin, or the reverse where the target is -1.',
    params: { input1: tensor, input2: tensor, target: tensor, margin: floatDefault(float, 0), ...reducing },
    gradFn: (args) => composedName(args, 'ClampMinBackward0'),
    saves: () => [INTERNAL],
    run(args) {
      const { input1, input2, target, margin } = args;
      if (input1.rank !== input2.rank || input1.rank !== target.rank)
        throw runtimeError(
          `margin_ranking_loss : All input tensors should have same dimension but got sizes: input1: ${torchSizeText(input1.shape)}, input2: ${torchSizeText(input2.shape)}, target: ${torchSizeText(target.shape)} `,
        );
      return reduceLoss(args, () => hinge(elementwise('multiply', [target, difference(input2, input1)]), margin));
    },
  }),
  TripletMarginLoss: functional('triplet_margin_loss', {
    doc: 'How far the negative falls short of being further from the anchor than the positive, by the margin.',
    params: {
      anchor: tensor,
      positive: tensor,
      negative: tensor,
      margin: floatDefault(float, 1),
      p: floatDefault(float, 2),
      eps: floatDefault(float, 1e-6),
      swap: withDefault(flag, false),
      ...reducing,
    },
    gradFn: (args) => composedName(args, 'ClampMinBackward0'),
    saves: () => [INTERNAL],
    run(args) {
      const { anchor, positive, negative, margin, p, eps, swap } = args;
      if (margin <= 0) throw valueError(`margin must be greater than 0, got ${margin}`);
      if (anchor.rank !== positive.rank || anchor.rank !== negative.rank)
        throw runtimeError(
          `The anchor, positive, and negative tensors are expected to have the same number of dimensions, but got: anchor ${anchor.rank}D, positive ${positive.rank}D, and negative ${negative.rank}D inputs`,
        );
      const near = step('distance to the positive', () => distanceBetween(anchor, positive, p, eps));
      const far = step('distance to the negative', () => distanceBetween(anchor, negative, p, eps));
      const nearest = swap ? elementwise('minimum', [far, distanceBetween(positive, negative, p, eps)]) : far;
      return reduceLoss(args, () => hinge(elementwise('subtract', [near, nearest]), margin));
    },
  }),
};
