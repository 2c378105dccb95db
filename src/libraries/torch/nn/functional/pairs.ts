// Scores and losses of pairs of vectors, and the losses of several labels and of a predicted variance.

import { detach, isFloat, sameShape, step, type Tensor } from '../../../../engine';
import { oneMinus, squared } from '../../../../ops/arithmetic';
import { apply, where } from '../../../../ops/basics';
import { holdsAnywhere, sumAlong } from '../../../../ops/reductions';
import { broadcastTo, reshape, unsqueeze } from '../../../../ops/views';
import { unsupportedError, valueError } from '../../../../python/core/errors';
import { flag, optional, withDefault } from '../../../../python/core/params';
import { checkKernel, elementwise, NON_FLOATS } from '../../core/elementwise';
import { float, operand, tensor } from '../../core/params';
import { isTensor, scalarTensor } from '../../core/scalars';
import { floatDefault } from '../../math/numbers';
import { meanOf } from '../../math/totals';
import { logSigmoid } from './activations';
import { functional, INTERNAL } from './define';
import { linearOf } from './linear';
import { composedName, legacy, reduceLoss, reduction } from './reduction';

export const bilinear = functional('bilinear', {
  doc: 'For each output feature, input1 @ weight[feature] @ input2, plus the bias.',
  params: { input1: tensor, input2: tensor, weight: tensor, bias: optional(tensor) },
  gradFn: ({ bias }) => (bias ? 'AddBackward0' : 'ViewBackward0'),
  saves: 'inputs',
  run({ input1, input2, weight, bias }) {
    const leading = input1.shape.slice(0, -1);
    const [features, left, right] = weight.shape;
    if (
      weight.rank !== 3 ||
      !sameShape(input1.shape, [...leading, left]) ||
      !sameShape(input2.shape, [...leading, right])
    )
      throw unsupportedError('bilinear of inputs that do not fit each other and the weight');
    if (input1.dtype !== weight.dtype || input2.dtype !== weight.dtype)
      throw unsupportedError('bilinear of tensors whose dtypes differ');
    const products = step('every product of two features', () =>
      elementwise('multiply', [unsqueeze(input1, [input1.rank]), unsqueeze(input2, [leading.length])]),
    );
    return linearOf(reshape(products, [...leading, left * right]), reshape(weight, [features, left * right]), bias);
  },
});

export const cosineEmbeddingLoss = functional('cosine_embedding_loss', {
  doc: '1 - cosine where the target is 1, and what the cosine has over the margin where it is -1.',
  params: {
    input1: tensor,
    input2: tensor,
    target: tensor,
    margin: floatDefault(float, 0),
    size_average: legacy,
    reduce: legacy,
    reduction,
  },
  gradFn: (args) => composedName(args, 'AddBackward0'),
  saves: 'inputs',
  run(args) {
    const { input1, input2, target, margin } = args;
    if (target.rank > 1 || input1.rank !== target.rank + 1 || input2.rank !== input1.rank)
      throw unsupportedError('cosine_embedding_loss of anything but vectors with one target each');
    if (!isFloat(input1.dtype) || !isFloat(input2.dtype)) throw unsupportedError('cosine_embedding_loss of integers');
    const total = (cells: Tensor): Tensor => sumAlong(cells, [target.rank]);
    const [one, other] = [input1, input2].map((each) => apply('add', total(squared(each)), 1e-12));
    const cosines = step('cosine', () =>
      elementwise('divide', [
        total(elementwise('multiply', [input1, input2])),
        apply('sqrt', elementwise('multiply', [one, other])),
      ]),
    );
    return reduceLoss(args, () => {
      const apart = where(apply('equal', target, -1), apply('maximum', apply('subtract', cosines, margin), 0), 0);
      return where(apply('equal', target, 1), oneMinus(cosines), apart);
    });
  },
});

export const multilabelLoss = functional('multilabel_soft_margin_loss', {
  doc: 'For each sample, the mean over the classes of binary_cross_entropy_with_logits.',
  params: { input: tensor, target: tensor, weight: optional(tensor), size_average: legacy, reduce: legacy, reduction },
  gradFn: (args) => composedName(args, 'DivBackward0'),
  saves: 'inputs',
  run(args) {
    const { input, target, weight } = args;
    checkKernel(input.dtype, { kernel: 'log_sigmoid_cpu', lacks: NON_FLOATS });
    const share = (chances: Tensor, logits: Tensor): Tensor => elementwise('multiply', [chances, logSigmoid(logits)]);
    return reduceLoss(args, () => {
      const logs = apply('add', share(target, input), share(oneMinus(target), apply('negative', input)));
      const terms = apply('negative', weight ? elementwise('multiply', [logs, weight]) : logs);
      return meanOf({ input: terms, dim: [input.rank - 1] });
    });
  },
});

export const gaussianLoss = functional('gaussian_nll_loss', {
  doc: 'Minus the log density of the target, under a Gaussian with this mean and variance.',
  params: {
    input: tensor,
    target: tensor,
    var: operand,
    full: withDefault(flag, false),
    eps: floatDefault(float, 1e-6),
    reduction,
  },
  gradFn: (args) => composedName(args, args.full ? 'AddBackward0' : 'MulBackward0'),
  saves: () => [INTERNAL],
  run(args) {
    const { input, target, eps } = args;
    const given = isTensor(args.var) ? args.var : broadcastTo(scalarTensor(args.var, input.dtype), input.shape);
    if (![input, target, given].every(({ dtype }) => isFloat(dtype)))
      throw unsupportedError('gaussian_nll_loss of integers');
    if (holdsAnywhere(() => apply('less', given, 0))) throw valueError('var has negative entry/entries');
    const isPerRow = !sameShape(given.shape, input.shape) && sameShape(given.shape, input.shape.slice(0, -1));
    const spread = isPerRow ? unsqueeze(given, [given.rank]) : given;
    if (spread.rank !== input.rank || spread.shape.some((length, axis) => length !== 1 && length !== input.shape[axis]))
      throw valueError('var is of incorrect size');
    // The floor is outside the gradient.
    const variance = apply('add', spread, detach(apply('subtract', apply('maximum', spread, eps), spread)));
    return reduceLoss(args, () => {
      const misses = elementwise('divide', [squared(elementwise('subtract', [input, target])), variance]);
      const terms = apply('multiply', elementwise('add', [apply('log', variance), misses]), 0.5);
      return args.full ? apply('add', terms, 0.5 * Math.log(2 * Math.PI)) : terms;
    });
  },
});
