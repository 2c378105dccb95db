// Cross-entropies from logits.

import { readNumbers, sameShape, sizeOf, step, type Tensor, tryBroadcastShapes, withGradient } from '../../../engine';
import { oneMinus } from '../../../ops/arithmetic';
import { apply, cast, positions, where } from '../../../ops/basics';
import { sumAlong } from '../../../ops/reductions';
import { inFullPrecision, logSoftmax, softmax } from '../../../ops/softmax';
import { takeAlongAxis } from '../../../ops/take';
import { broadcastTo, moveAxis, reshape, squeeze, unsqueeze } from '../../../ops/views';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { int, optional, withDefault } from '../../../python/core/params';
import { findOutside, fromEnd, isAxisOf } from '../core/checks';
import { convertPreferring } from '../core/conversion';
import { define, defineUnnamed, operand, tensorLike } from '../core/define';
import { kernelShape, tupleShape } from '../core/errors';
import { indexAttribute, Op } from '../core/op';
import { missingAxisError } from '../indexing/subscripts';
import { add, divideNoNan, multiply, subtract } from '../math/binary';
import { exp, negative, square } from '../math/unary';
import { reduceSum } from '../reductions/totals';
import { relu } from './activations';

/** Adding zero leaves no minus sign on a loss of zero. */
const surprises = (logits: Tensor): Tensor =>
  step('minus log_softmax', () => apply('add', apply('negative', logSoftmax(logits, logits.rank - 1)), 0));

/** As in TensorFlow, the logits get softmax - labels even where the labels do not sum to 1. */
function logitsGradient(upstream: Tensor, logits: Tensor, labels: Tensor): Tensor {
  const last = logits.rank - 1;
  return apply('multiply', unsqueeze(upstream, [last]), apply('subtract', softmax(logits, last), labels));
}

function denseCrossEntropy(givenLabels: Tensor, givenLogits: Tensor, axis: number): Tensor {
  const [logits, labels] = [givenLogits, cast(givenLabels, givenLogits.dtype)].map((tensor) => {
    if (!isAxisOf(axis, tensor.rank)) throw missingAxisError(axis, tensor.rank);
    return moveAxis(tensor, fromEnd(axis, tensor.rank), tensor.rank - 1);
  });
  const rows = [logits, labels].map((tensor) =>
    reshape(tensor, [sizeOf(tensor.shape.slice(0, -1)), tensor.shape[tensor.rank - 1]]),
  );
  const op = new Op('SoftmaxCrossEntropyWithLogits', rows);
  const shapes = op.matching(rows).map(({ shape }) => shape);
  const shape = tryBroadcastShapes(shapes);
  if (shape?.[0] !== shapes[0][0]) {
    const message = `logits and labels must be broadcastable: logits_size=${kernelShape(shapes[0])} labels_size=${kernelShape(shapes[1])}`;
    throw op.invalid(message, { kind: 'broadcast', shapes });
  }
  const [scores, targets] = rows.map((tensor) => broadcastTo(tensor, shape));
  const losses = withGradient(
    'softmax_cross_entropy',
    [scores, targets],
    () =>
      inFullPrecision(scores, (wide) => sumAlong(apply('multiply', cast(targets, wide.dtype), surprises(wide)), [1])),
    (upstream, [x, y]) => [logitsGradient(upstream, x, y), apply('multiply', unsqueeze(upstream, [1]), surprises(x))],
  );
  return reshape(losses, logits.shape.slice(0, -1));
}

function checkSparseShapes({ shape, rank }: Tensor, logits: Tensor): void {
  const [own, theirs] = [shape, logits.shape].map(tupleShape);
  if (logits.rank === 0) throw valueError(`\`logits\` cannot be a scalar. Received logits=${theirs}\``);
  if (rank !== logits.rank - 1) {
    throw valueError(
      `\`labels.shape.rank\` must equal \`logits.shape.rank - 1\`. Received: labels.shape=${own} of rank ${rank} and logits.shape=${theirs} of rank ${logits.rank}`,
    );
  }
  if (sameShape(shape, logits.shape.slice(0, -1))) return;
  throw valueError(
    `\`labels.shape\` must equal \`logits.shape\` except for the last dimension. Received: labels.shape=${own} and logits.shape=${theirs}`,
  );
}

function sparseCrossEntropy(labels: Tensor, logits: Tensor): Tensor {
  checkSparseShapes(labels, logits);
  const op = new Op('SparseSoftmaxCrossEntropyWithLogits', [logits, labels]);
  op.input(logits);
  const last = labels.rank;
  const classes = logits.shape[last];
  if (findOutside(op.input(labels, indexAttribute('Tlabels')), classes)) {
    const values = readNumbers(labels);
    const lowest = values.reduce((one, other) => Math.min(one, other));
    const stray = lowest < 0 ? lowest : values.reduce((one, other) => Math.max(one, other));
    throw op.invalid(
      `Received a label value of ${stray} which is outside the valid range of [0, ${classes}).  Label values: ${values.join(' ')}`,
      { kind: 'outOfBounds', index: stray, axis: last, size: classes },
    );
  }
  const places = unsqueeze(cast(labels, 'int64'), [last]);
  return withGradient(
    'sparse_softmax_cross_entropy',
    [logits, places],
    () => {
      const all = surprises(logits);
      return step('pick each label', () => squeeze(takeAlongAxis(all, places, last), [last]));
    },
    (upstream, [x, y]) => [logitsGradient(upstream, x, cast(apply('equal', y, positions(classes)), x.dtype))],
  );
}

function checkAlike(labels: Tensor, logits: Tensor): void {
  if (sameShape(labels.shape, logits.shape)) return;
  throw valueError(
    `\`logits\` and \`labels\` must have the same shape, received (${tupleShape(logits.shape)} vs ${tupleShape(labels.shape)}).`,
  );
}

const softened = (exponent: Tensor): Tensor => apply('log1p', exp(exponent));

export const losses = [
  define('nn.softmax_cross_entropy_with_logits', {
    doc: 'The cross-entropy between the labels, which are a distribution along an axis, and the softmax of the logits.',
    params: { labels: tensorLike, logits: tensorLike, axis: withDefault(int, -1) },
    run: ({ labels, logits, axis }) => denseCrossEntropy(labels, logits, axis),
  }),
  define('nn.sparse_softmax_cross_entropy_with_logits', {
    doc: "Minus the log of the softmax at each label's class.",
    params: { labels: tensorLike, logits: tensorLike },
    run: ({ labels, logits }) => sparseCrossEntropy(labels, logits),
  }),
  define('nn.sigmoid_cross_entropy_with_logits', {
    doc: 'The cross-entropy between each label and the sigmoid of its logit.',
    params: { labels: tensorLike, logits: tensorLike },
    run({ labels, logits }) {
      checkAlike(labels, logits);
      const isPositive = apply('greaterEqual', logits, 0);
      const linear = subtract(where(isPositive, logits, 0), multiply(logits, labels));
      return add(linear, softened(where(isPositive, negative(logits), logits)));
    },
  }),
  define('nn.weighted_cross_entropy_with_logits', {
    doc: 'The sigmoid cross-entropy, in which positive labels count `pos_weight` times.',
    params: { labels: tensorLike, logits: tensorLike, pos_weight: operand },
    run({ labels, logits, pos_weight }) {
      checkAlike(labels, logits);
      const weight = apply('add', multiply(labels, subtract(convertPreferring(pos_weight, labels.dtype), 1)), 1);
      const ofPositives = add(softened(negative(apply('absolute', logits))), relu(negative(logits)));
      return add(multiply(oneMinus(labels), logits), multiply(weight, ofPositives));
    },
  }),
  defineUnnamed('nn.compute_average_loss', {
    doc: 'The sum of the losses over the size of the batch.',
    params: { per_example_loss: tensorLike, sample_weight: optional(tensorLike), global_batch_size: optional(int) },
    run({ per_example_loss: each, sample_weight: weights, global_batch_size: count = each.shape[0] }) {
      if (each.rank === 0)
        throw valueError(
          'Invalid value passed for `per_example_loss`. Expected a tensor with at least rank 1. Received per_example_loss with rank 0',
        );
      if (weights && weights.rank > 0 && weights.rank !== each.rank)
        throw unsupportedError('Sample weights of another rank than the losses');
      const total = reduceSum(weights ? multiply(each, cast(weights, each.dtype)) : each, null, false);
      return divideNoNan(total, count);
    },
  }),
  define('nn.l2_loss', {
    doc: 'Half the sum of squares.',
    params: { t: operand },
    run: ({ t }) => apply('multiply', reduceSum(square(new Op('L2Loss', [t]).input(t)), null, false), 0.5),
  }),
];
