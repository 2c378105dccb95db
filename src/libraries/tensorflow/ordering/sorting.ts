// Sorting, the largest few, and searching what is sorted.

import { sizeOf, sort, step, type Tensor } from '../../../engine';
import { apply, cast, full } from '../../../ops/basics';
import { confine } from '../../../ops/coordinates';
import { sumAlong } from '../../../ops/reductions';
import { searchSorted } from '../../../ops/search';
import { arranged } from '../../../ops/sorting';
import { takeAlongAxis } from '../../../ops/take';
import { narrow, reshape, unsqueeze } from '../../../ops/views';
import { valueError } from '../../../python/core/errors';
import { flag, int, string, withDefault } from '../../../python/core/params';
import { fromEnd, isAxisOf, isOutside, refuseNaN } from '../core/checks';
import { define, off, operand, tensorLike } from '../core/define';
import { kernelShape } from '../core/errors';
import { indexAttribute, Op, positionType } from '../core/op';
import { namedResults } from '../core/results';
import { missingAxisError } from '../indexing/subscripts';
import { heapOrder } from './heap-order';

/** Equal cells keep their order. */
function ranking(input: Tensor, axis: number, descending: boolean): Tensor {
  refuseNaN('Sorting', input);
  return step('sorted positions', () => sort({ input, axis, descending }));
}

function rankingAlong(values: Tensor, given: number, direction: string): [positions: Tensor, axis: number] {
  if (direction !== 'ASCENDING' && direction !== 'DESCENDING')
    throw valueError(`Argument \`direction\` should be one of ASCENDING, DESCENDING. Received: direction=${direction}`);
  const descending = direction === 'DESCENDING';
  // An ascending sort is the largest first of the negated values, and its errors say so.
  if (values.dtype === 'bool') new Op(descending ? 'TopKV2' : 'Neg', [values]).input(values);
  if (!isAxisOf(given, values.rank)) throw missingAxisError(given, values.rank);
  const axis = fromEnd(given, values.rank);
  return [ranking(values, axis, descending), axis];
}

const sortParams = { values: tensorLike, axis: withDefault(int, -1), direction: withDefault(string, 'ASCENDING') };
const topResults = namedResults('TopKV2', ['values', 'indices'], 'gen_nn_ops');

const topK = define('math.top_k', {
  doc: 'The k largest values of the last axis, and their positions. Of equal ones, the first comes first.',
  params: {
    input: operand,
    k: withDefault(operand, 1),
    sorted: withDefault(flag, true),
    index_type: positionType('index_type', 'int32', 'int16'),
  },
  run({ input, k, sorted, index_type }) {
    const op = new Op('TopKV2', [input, k]);
    const tensor = op.input(input);
    const {
      shape,
      values: [count],
    } = op.integers(k, 'Tk');
    if (shape.length > 0) throw op.invalid(`k must be scalar, got shape ${kernelShape(shape)}`);
    if (count < 0) throw op.invalid(`Need k >= 0, got ${count}`);
    if (tensor.rank === 0) throw op.invalid('input must be >= 1-D, got shape []');
    const axis = tensor.rank - 1;
    const length = tensor.shape[axis];
    if (length < count) throw op.invalid(`input must have at least k columns. Had ${length}, needed ${count}`);
    const order = ranking(tensor, axis, true);
    const isInOrder = sorted || count <= 1 || count === length;
    const best = isInOrder ? narrow(order, axis, 0, count) : takeAlongAxis(order, heapOrder(order, count), axis);
    return topResults([step('gather', () => takeAlongAxis(tensor, best, axis)), cast(best, index_type)]);
  },
});

const inTopK = define('math.in_top_k', {
  doc: 'For each row, whether fewer than k predictions are above that of its target.',
  params: { targets: operand, predictions: operand, k: int },
  run({ targets, predictions, k }) {
    const op = new Op('InTopKV2', [predictions, targets]);
    const [scores, wanted] = [op.fixed(predictions, 'float32'), cast(op.input(targets, indexAttribute('T')), 'int64')];
    if (scores.rank !== 2) throw op.invalid('predictions must be 2-dimensional');
    if (wanted.rank !== 1) throw op.invalid('targets must be 1-dimensional');
    const [rows, classes] = scores.shape;
    if (rows !== wanted.size)
      throw op.invalid(`First dimension of predictions ${rows} must match length of targets ${wanted.size}`);
    if (classes === 0) return full([rows], 0, 'bool');
    const own = step("the target's score", () =>
      takeAlongAxis(scores, unsqueeze(confine(wanted, classes, 'clip'), [1]), 1),
    );
    const better = step('higher scores', () => sumAlong(cast(apply('greater', scores, own), 'int64'), [1]));
    const isSpoilt = apply('or', isOutside(wanted, classes), sumAlong(apply('invert', apply('isfinite', scores)), [1]));
    return apply('and', apply('less', better, k), apply('invert', isSpoilt));
  },
});

const searchsorted = define('searchsorted', {
  doc: 'Where each value would go in the last axis of a sorted tensor.',
  params: {
    sorted_sequence: tensorLike,
    values: tensorLike,
    side: withDefault(string, 'left'),
    out_type: positionType('out_type', 'int32'),
  },
  run({ sorted_sequence, values, side, out_type }) {
    const [lanes, wanted] = [sorted_sequence, values].map((tensor) => {
      if (tensor.rank === 0) throw missingAxisError(-1, 0);
      return reshape(tensor, [sizeOf(tensor.shape.slice(0, -1)), tensor.shape[tensor.rank - 1]]);
    });
    if (side !== 'left' && side !== 'right')
      throw valueError(`Argument \`side\` must be either 'right' or 'left'. Received: \`side\` = '${side}'.`);
    const op = new Op(side === 'left' ? 'LowerBound' : 'UpperBound', [lanes, wanted]);
    op.matching([lanes, wanted]);
    if (lanes.shape[0] !== wanted.shape[0]) throw op.invalid('Leading dim_size of both tensors must match.');
    refuseNaN('Searching in or for', lanes, wanted);
    return reshape(cast(searchSorted(lanes, wanted, side), out_type), values.shape);
  },
});

export const sorting = [
  define('sort', {
    doc: 'The values of each lane in order.',
    params: sortParams,
    run: ({ values, axis, direction }) => arranged(values, ...rankingAlong(values, axis, direction)),
  }),
  define('argsort', {
    doc: 'The positions that put each lane in order.',
    params: { ...sortParams, stable: off },
    run: ({ values, axis, direction }) => cast(rankingAlong(values, axis, direction)[0], 'int32'),
  }),
  topK,
  inTopK,
  searchsorted,
];
