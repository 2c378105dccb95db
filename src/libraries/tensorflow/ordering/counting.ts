// Distinct values, and how often each occurs.

import { type DType, quietly, readElement, sameShape, scatter, sort, step, type Tensor } from '../../../engine';
import { apply, cast, constant, full } from '../../../ops/basics';
import { confine } from '../../../ops/coordinates';
import { holdsAnywhere } from '../../../ops/reductions';
import { addToBins, groupEqual } from '../../../ops/sorting';
import { take } from '../../../ops/take';
import { flatten, narrow, select, squeeze } from '../../../ops/views';
import type { NativeFunction } from '../../../python/core/define';
import { valueError } from '../../../python/core/errors';
import { int, optional, withDefault } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { define, dtypeOr, name, off, operand, tensorLike } from '../core/define';
import { invalidArgument, kernelShape } from '../core/errors';
import { Op, positionType } from '../core/op';
import { namedResults } from '../core/results';
import { withoutDerivative } from '../core/tapes';
import { checkCompatible } from '../core/tensor-shape';
import { reduceMax } from '../reductions/totals';

/** The distinct values in the order of their first appearance, the one that each cell is, and their counts. */
function distinct(kind: string, x: Value, dtype: DType): (() => Tensor)[] {
  const op = new Op(kind, [x]);
  const items = op.input(x);
  if (items.rank !== 1) throw op.invalid('unique expects a 1D vector.');
  const groups = groupEqual(items);
  const firsts = groups.firstPositions();
  const byAppearance = step('in order of appearance', () => sort({ input: firsts, axis: 0 }));
  return [
    () => withoutDerivative(kind, [items], () => take(items, take(firsts, byAppearance, 0), 0)),
    () => cast(take(sort({ input: byAppearance, axis: 0 }), groups.inverse(), 0), dtype),
    () => cast(take(groups.counts(), byAppearance, 0), dtype),
  ];
}

function uniqueFunction(path: string, doc: string, kind: string, fields: readonly string[]): NativeFunction {
  const results = namedResults(kind, fields, 'gen_array_ops');
  return define(path, {
    doc,
    params: { x: operand, out_idx: positionType('out_idx', 'int32') },
    run: ({ x, out_idx }) =>
      results(
        distinct(kind, x, out_idx)
          .slice(0, fields.length)
          .map((make) => make()),
      ),
  });
}

/** One more than the largest of some int64 positions. */
const spanOf = (places: Tensor): number =>
  Math.max(Number(quietly(() => readElement(reduceMax(places, null, false)))) + 1, 0);

const hasNegative = (places: Tensor): boolean => holdsAnywhere(() => apply('less', places, 0));

const bincount = define('math.bincount', {
  doc: 'How often each integer from 0 up occurs, or the sum of its weights.',
  params: {
    arr: tensorLike,
    weights: optional(tensorLike),
    minlength: optional(int),
    maxlength: optional(int),
    dtype: dtypeOr('int32'),
    name,
    axis: optional(int),
    binary_output: off,
  },
  run({ arr, weights, minlength = 0, maxlength = Number.POSITIVE_INFINITY, dtype, axis = 0, binary_output }) {
    if (weights && binary_output)
      throw valueError('Arguments `binary_output` and `weights` are mutually exclusive. Please specify only one.');
    if (axis !== 0 && axis !== -1)
      throw valueError(`Unsupported value for argument axis=${axis}. Only 0 and -1 are currently supported.`);
    const op = new Op('DenseBincount', [arr]);
    const bins = cast(arr, 'int64');
    if (weights && !sameShape(weights.shape, arr.shape)) {
      throw op.invalid(
        `\`weights\` must be the same shape as \`arr\` or a length-0 \`Tensor\`, in which case it acts as all weights equal to 1. Received ${kernelShape(weights.shape)}`,
      );
    }
    if (hasNegative(bins)) throw op.invalid('Input arr must be non-negative!');
    if (axis === -1 && arr.rank > 2) throw op.invalid(`Shape must be at most rank 2 but is rank ${arr.rank}`);
    const count = Math.min(Math.max(spanOf(bins), minlength), maxlength);
    const values = weights ?? constant(1, dtype);
    const isBatched = axis === -1 && arr.rank === 2;
    // Whatever lies past `maxlength` goes to one more bin, which is then cut off.
    const target = full([...(isBatched ? [arr.shape[0]] : []), count + 1], 0, values.dtype);
    const picks = [...(isBatched ? [0] : []), apply('minimum', bins, count)];
    scatter({ target, shape: arr.shape, picks, values, combine: binary_output ? 'maximum' : 'add' });
    return narrow(target, target.rank - 1, 0, count);
  },
});

/** A column may stand beside a vector. */
const squeezedLike = (classes: Tensor, other: Tensor): Tensor =>
  classes.rank === other.rank + 1 && classes.shape.at(-1) === 1 ? squeeze(classes, [other.rank]) : classes;

const confusionMatrix = define('math.confusion_matrix', {
  doc: 'How often each label, down the rows, met each prediction.',
  params: {
    labels: tensorLike,
    predictions: tensorLike,
    num_classes: optional(int),
    weights: optional(tensorLike),
    dtype: dtypeOr('int32'),
  },
  run({ num_classes, weights, dtype, ...given }) {
    const [labels, predictions] = [
      squeezedLike(given.labels, given.predictions),
      squeezedLike(given.predictions, given.labels),
    ];
    checkCompatible(labels.shape, predictions.shape);
    if (weights) checkCompatible(predictions.shape, weights.shape);
    if (labels.rank !== 1) throw valueError(`Shape ${kernelShape(labels.shape)} must have rank 1`);
    const picks = [labels, predictions].map((classes) => cast(classes, 'int64'));
    const count = num_classes ?? Math.max(...picks.map(spanOf));
    for (const [which, label] of ['labels', 'predictions'].entries()) {
      if (hasNegative(picks[which])) throw invalidArgument(`\`${label}\` contains negative values.  `);
      if (spanOf(picks[which]) > count) throw invalidArgument(`\`${label}\` out of bound`);
    }
    const target = full([count, count], 0, dtype);
    scatter({
      target,
      shape: labels.shape,
      picks,
      values: weights ? cast(weights, dtype) : constant(1, dtype),
      combine: 'add',
    });
    return target;
  },
});

const histogram = define('histogram_fixed_width', {
  doc: 'How many values fall in each of `nbins` equal parts of a range. Those outside count for the nearest.',
  params: { values: operand, value_range: operand, nbins: withDefault(int, 100), dtype: dtypeOr('int32') },
  run({ values, value_range, nbins, dtype }) {
    const op = new Op('HistogramFixedWidth', [values, value_range]);
    const [cells, range] = op.matching([values, value_range]).map((tensor) => cast(flatten(tensor), 'float64'));
    if (range.size !== 2) throw op.invalid('value_range should be a vector of 2 elements.');
    if (nbins <= 0) throw op.invalid(`nbins should be a positive number, but got '${nbins}'`);
    const [low, high] = [select(range, 0, 0), select(range, 0, 1)];
    if (!holdsAnywhere(() => apply('less', low, high)))
      throw op.invalid('value_range should satisfy value_range[0] < value_range[1]');
    const width = apply('divide', apply('subtract', high, low), nbins);
    const bins = step('bin of each value', () =>
      confine(apply('divide', apply('subtract', cells, low), width), nbins, 'clip'),
    );
    return addToBins(cast(bins, 'int64'), constant(1, dtype), nbins);
  },
});

export const counting = [
  uniqueFunction(
    'unique',
    'The distinct values of a vector as they first appear, and which of them each cell is.',
    'Unique',
    ['y', 'idx'],
  ),
  uniqueFunction('unique_with_counts', 'Like `unique`, and also how often each occurs.', 'UniqueWithCounts', [
    'y',
    'idx',
    'count',
  ]),
  bincount,
  confusionMatrix,
  histogram,
];
