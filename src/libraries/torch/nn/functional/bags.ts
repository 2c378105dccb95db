// Looking up groups of rows, and reducing each group to one.

import { isFloat, readNumbers, reduce, step, type Tensor } from '../../../../engine';
import { apply, cast, full } from '../../../../ops/basics';
import { booleanMask } from '../../../../ops/boolean-mask';
import { stack } from '../../../../ops/concatenate';
import { holdsAnywhere, sumAlong } from '../../../../ops/reductions';
import { take } from '../../../../ops/take';
import { flatten, narrow, unsqueeze } from '../../../../ops/views';
import { unsupportedError, valueError } from '../../../../python/core/errors';
import { flag, optional, unsupported, unsupportedUnless, withDefault } from '../../../../python/core/params';
import { float, int, string, tensor } from '../../core/params';
import { pickedFromEach } from '../../math/lanes';
import { declinedDerivative, differentiableOnce } from '../../math/pointwise';
import { functional } from './define';
import { paddingRow } from './embedding';

/** Where each bag starts in the flattened input, and last where the last one ends. */
function bordersOf(input: Tensor, offsets: Tensor | undefined, includesEnd: boolean): number[] {
  if (input.rank === 2 && !offsets) return Array.from({ length: input.shape[0] + 1 }, (_, row) => row * input.shape[1]);
  if (input.rank === 1 && !offsets) throw valueError('offsets has to be a 1D Tensor but got None');
  const borders = [...(offsets ? readNumbers(offsets) : []), ...(includesEnd ? [] : [input.size])];
  const isOrdered = borders.every((border, place) => border <= (borders[place + 1] ?? input.size));
  if (input.rank === 1 && offsets?.rank === 1 && borders[0] === 0 && borders.length > 1 && isOrdered) return borders;
  throw unsupportedError('embedding_bag with offsets that do not rise from 0 within a 1-D input');
}

function pooled(rows: Tensor, mode: string): Tensor {
  const [count, width] = rows.shape;
  if (count === 0) return full([width], 0, rows.dtype);
  // The first of equal cells gets all of the gradient.
  if (mode === 'max')
    return pickedFromEach('max', { input: rows, dim: 0 }, (lanes) =>
      reduce({ input: lanes, axes: [0], operator: 'argmax' }),
    ).values;
  return mode === 'sum' ? sumAlong(rows, [0]) : apply('divide', sumAlong(rows, [0]), count);
}

export const embeddingBag = functional('embedding_bag', {
  doc: 'The sum, mean or maximum of the rows of weight that each bag of indices names.',
  params: {
    input: tensor,
    weight: tensor,
    offsets: optional(tensor),
    max_norm: unsupported,
    norm_type: withDefault(float, 2),
    scale_grad_by_freq: unsupportedUnless(false),
    mode: withDefault(string, 'mean'),
    sparse: unsupportedUnless(false),
    per_sample_weights: optional(tensor),
    include_last_offset: withDefault(flag, false),
    padding_idx: optional(int),
  },
  gradFn: 'EmbeddingBagBackward0',
  saves: ({ input }) => [input],
  run({ input, weight, offsets, mode, per_sample_weights: shares, include_last_offset, padding_idx }) {
    if (!['sum', 'mean', 'max'].includes(mode)) throw valueError('mode has to be one of sum, mean or max');
    const borders = bordersOf(input, offsets, include_last_offset);
    const isMisfit =
      shares && (mode !== 'sum' || `${shares.shape}` !== `${input.shape}` || shares.dtype !== weight.dtype);
    const isStray = (): Tensor => apply('or', apply('less', input, 0), apply('greaterEqual', input, weight.shape[0]));
    if (
      isMisfit ||
      weight.rank !== 2 ||
      !isFloat(weight.dtype) ||
      !/^int(32|64)/.test(input.dtype) ||
      holdsAnywhere(isStray)
    )
      throw unsupportedError('embedding_bag with indices or weights that do not fit the table');
    const found = step('look up the rows', () => take(weight, cast(flatten(input), 'int64'), 0));
    const rows = shares ? apply('multiply', found, unsqueeze(flatten(shares), [1])) : found;
    const isKept =
      padding_idx === undefined
        ? undefined
        : apply('notEqual', flatten(input), paddingRow(padding_idx, weight.shape[0]));
    const rowsOf = (start: number, count: number): Tensor =>
      isKept
        ? booleanMask(narrow(rows, 0, start, count), narrow(isKept, 0, start, count), 0)
        : narrow(rows, 0, start, count);
    const bags = borders
      .slice(1)
      .map((end, bag) => step(`bag ${bag}`, () => pooled(rowsOf(borders[bag], end - borders[bag]), mode)));
    return differentiableOnce('_embedding_bag_backward', bags.length > 0 ? stack(bags, 0) : rows, declinedDerivative);
  },
});
