// Connectionist temporal classification, by the forward algorithm over the labels with a blank around each.

import { assign, detach, isFloat, readNumbers, step, type Tensor } from '../../../../engine';
import { apply, cast, full, positions, vector, where } from '../../../../ops/basics';
import { concatenate, stack } from '../../../../ops/concatenate';
import { sumAlong } from '../../../../ops/reductions';
import { logSumExp } from '../../../../ops/softmax';
import { take } from '../../../../ops/take';
import { flatten, narrow, select, slice, squeeze, unsqueeze } from '../../../../ops/views';
import { runtimeError, unsupportedError } from '../../../../python/core/errors';
import { flag, param, withDefault } from '../../../../python/core/params';
import { int, ints, tensor } from '../../core/params';
import { TorchTensor } from '../../core/values';
import { differentiableOnce } from '../../math/pointwise';
import { meanOf, sumOf } from '../../math/totals';
import { functional } from './define';
import { checkedReduction, reduction } from './reduction';

/** Stands for the logarithm of zero, whose gradient would be NaN. */
const NEVER = -1e30;

const shifted = (row: Tensor, count: number, filler: number): Tensor =>
  narrow(concatenate([full([count], filler, row.dtype), row], 0), 0, 0, row.size);

/** The negative log likelihood of the labels, given frames laid out (time, class). */
function sequenceLoss(frames: Tensor, labels: Tensor, blank: number, zeroesInfinity: boolean): Tensor {
  const states = full([2 * labels.size + 1], blank, 'int64');
  assign(slice(states, 0, { start: 1, count: labels.size, step: 2 }), labels);
  const scores = apply('maximum', take(frames, states, 1), NEVER);
  // A blank may be skipped unless it parts two equal labels.
  const maySkip = apply('notEqual', states, shifted(states, 2, blank));
  let paths = where(apply('equal', positions(states.size), 0), full([], 0, frames.dtype), NEVER);
  for (let time = 0; time < frames.shape[0]; time++) {
    paths = step(`paths up to time ${time}`, () => {
      const ways = [paths, shifted(paths, 1, NEVER), where(maySkip, shifted(paths, 2, NEVER), NEVER)];
      return apply('add', flatten(logSumExp(stack(ways, 0), [0])), select(scores, 0, time));
    });
  }
  const endCount = Math.min(2, states.size);
  const loss = apply('negative', flatten(logSumExp(narrow(paths, 0, states.size - endCount, endCount), [0])));
  // PyTorch's gradient has a further exp(log_probs), which `log_softmax` then cancels. This term is zero, and adds it.
  const total = flatten(sumAlong(apply('exp', frames), [0, 1]));
  const matched = apply('add', loss, apply('subtract', total, detach(total)));
  const isImpossible = apply('greater', loss, -NEVER / 2);
  if (zeroesInfinity) return where(isImpossible, 0, matched);
  return apply('multiply', matched, where(isImpossible, full([], Number.POSITIVE_INFINITY, loss.dtype), 1));
}

const lengths = param((value, context) => {
  if (!(value instanceof TorchTensor)) return ints.convert(value, context);
  if (isFloat(value.dtype)) throw runtimeError(`${context.name} must be integral`);
  return readNumbers(value.tensor);
});

function labelsOf(targets: Tensor, counts: readonly number[]): Tensor[] {
  const checking = "for argument #2 'targets' (while checking arguments for ctc_loss_allocate_outputs)";
  if (targets.rank === 2) {
    const longest = Math.max(...counts);
    if (longest <= targets.shape[1]) return counts.map((count, row) => narrow(select(targets, 0, row), 0, 0, count));
    throw runtimeError(
      `Expected tensor to have size at least ${longest} at dimension 1, but got size ${targets.shape[1]} ${checking}`,
    );
  }
  const before = (row: number): number => counts.slice(0, row).reduce((total, count) => total + count, 0);
  if (before(counts.length) === targets.size) return counts.map((count, row) => narrow(targets, 0, before(row), count));
  throw runtimeError(
    `Expected tensor to have size ${before(counts.length)} at dimension 0, but got size ${targets.size} ${checking}`,
  );
}

export const ctcLoss = functional('ctc_loss', {
  doc: 'Minus the log of the total probability of every alignment of the targets to frames laid out (time, batch, class).',
  params: {
    log_probs: tensor,
    targets: tensor,
    input_lengths: lengths,
    target_lengths: lengths,
    blank: withDefault(int, 0),
    reduction,
    zero_infinity: withDefault(flag, false),
  },
  gradFn(args) {
    const alone = args.zero_infinity ? 'WhereBackward0' : 'CtcLossBackward0';
    const none = args.log_probs.rank === 2 ? 'SqueezeBackward1' : alone;
    return { none, mean: 'MeanBackward0', sum: 'SumBackward0' }[checkedReduction(args)];
  },
  saves: 'inputs',
  run(args) {
    const { log_probs, targets, input_lengths, target_lengths, blank } = args;
    const frames = log_probs.rank === 2 ? unsqueeze(log_probs, [1]) : log_probs;
    if (frames.rank !== 3 || ![1, 2].includes(targets.rank) || !['float32', 'float64'].includes(frames.dtype))
      throw unsupportedError('ctc_loss of tensors with these ranks or dtypes');
    const [steps, batch, classes] = frames.shape;
    if (frames.size === 0) throw runtimeError('log_probs tensor must not be empty');
    if (blank < 0 || blank >= classes) throw runtimeError('blank must be in label range');
    for (const [name, { length }] of Object.entries({ input_lengths, target_lengths }))
      if (length !== batch) throw runtimeError(`${name} must be of size batch_size`);
    const labels = labelsOf(cast(targets, 'int64'), target_lengths);
    const tooLong = input_lengths.find((length) => length > steps);
    if (tooLong !== undefined)
      throw runtimeError(
        `Expected input_lengths to have value at most ${steps}, but got value ${tooLong} (while checking arguments for ctc_loss_allocate_outputs)`,
      );
    const losses = labels.map((own, row) =>
      step(`sequence ${row}`, () =>
        sequenceLoss(narrow(select(frames, 1, row), 0, 0, input_lengths[row]), own, blank, args.zero_infinity),
      ),
    );
    const all = differentiableOnce('_ctc_loss_backward', concatenate(losses, 0));
    const kind = checkedReduction(args);
    if (kind === 'none') return log_probs.rank === 2 ? squeeze(all, [0]) : all;
    if (kind === 'sum') return sumOf({ input: all });
    return meanOf({ input: apply('divide', all, apply('maximum', vector(target_lengths, all.dtype), 1)) });
  },
});
