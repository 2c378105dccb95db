// Sorting, and the cells at some places of the sorted order.

import { sort, step, type Tensor } from '../../../engine';
import { arranged } from '../../../ops/sorting';
import { runtimeError } from '../../../python/core/errors';
import { keywordOnly, withDefault } from '../../../python/core/params';
import { atLeastVector, wrapDim } from '../core/dims';
import { checkKernel } from '../core/elementwise';
import { operation, overload, WITH_OUT } from '../core/operation';
import { bool, int, keepdim, tensor } from '../core/params';
import { laidOut, madeWith, preservedStrides } from '../core/strides';
import { alongDim, nullable, pickedAlong, pickedFromEach, savesIndices, savesOwnWork } from '../math/lanes';
import type { Shuffle } from './shuffle';
import { rankedLikeTorch, sortedPositions } from './ties';

const lastDim = withDefault(int, -1);

interface Sorting {
  readonly input: Tensor;
  readonly dim: number;
  readonly descending?: boolean;
  readonly stable?: boolean;
}

function argsorted({ input, dim, descending, stable }: Sorting): Tensor {
  return step('sorted positions', () =>
    alongDim(input, dim, (lanes, axis) => {
      const ranking = stable ? sort({ input: lanes, axis, descending }) : sortedPositions(lanes, axis, descending);
      return laidOut(ranking, preservedStrides(lanes));
    }),
  );
}

function sorted(args: Sorting): { values: Tensor; indices: Tensor } {
  const { input, dim } = args;
  const indices = argsorted(args);
  const values = step('take the values', () =>
    alongDim(input, dim, (lanes, axis) =>
      madeWith(preservedStrides(lanes), (order) => arranged(lanes, atLeastVector(indices), axis, order)),
    ),
  );
  return { values, indices };
}

const PLAIN = { input: tensor, dim: lastDim, descending: withDefault(bool, false) };
const STABLE = {
  input: tensor,
  stable: keywordOnly(nullable(bool)),
  dim: keywordOnly(PLAIN.dim),
  descending: keywordOnly(PLAIN.descending),
};

/** PyTorch keeps a heap when the lane is at least this many times longer than k. */
const HEAP_RATIO = 64;

function topPositions(lanes: Tensor, axis: number, count: number, descending: boolean, isSorted: boolean): Tensor {
  const usesHeap = count * HEAP_RATIO <= lanes.shape[axis];
  const moves = (lane: Shuffle): void => {
    if (usesHeap) lane.sortFirst(count);
    else lane.select(count - 1);
    if (!usesHeap && isSorted) lane.sort(count - 1);
  };
  const remark = 'Among equal values, these are the ones that PyTorch picks on a CPU. It does not promise which.';
  return rankedLikeTorch(lanes, axis, { descending, first: 0, count, moves, isUnsorted: !isSorted, remark });
}

export const ORDERING = [
  operation(
    'sort',
    {
      doc: 'Each lane along a dimension in order, and the positions that its cells came from. NaN counts as largest.',
      forms: WITH_OUT,
      params: PLAIN,
      gradFn: 'SortBackward0',
      saves: savesIndices,
      run: sorted,
    },
    overload({ params: STABLE, gradFn: 'SortBackward1', saves: savesIndices, run: sorted }),
  ),
  operation(
    'argsort',
    {
      doc: 'The positions that would put each lane along a dimension in order.',
      forms: WITH_OUT,
      params: PLAIN,
      only: ['function', 'method'],
      gradFn: null,
      run: argsorted,
    },
    overload({ params: STABLE, gradFn: null, run: argsorted }),
  ),
  operation('msort', {
    doc: 'The values in order along the first dimension.',
    forms: WITH_OUT,
    params: { input: tensor },
    gradFn: 'SortBackward0',
    saves: savesOwnWork,
    run: ({ input }) => sorted({ input, dim: 0 }).values,
  }),
  operation('topk', {
    doc: 'The k largest or smallest cells of each lane along a dimension, and their positions.',
    forms: WITH_OUT,
    params: { input: tensor, k: int, dim: lastDim, largest: withDefault(bool, true), sorted: withDefault(bool, true) },
    gradFn: 'TopkBackward0',
    saves: savesIndices,
    run({ input, k, dim, largest, sorted: isSorted }) {
      if (k < 0 || k > (input.shape[wrapDim(dim, input.rank)] ?? 1))
        throw runtimeError('selected index k out of range');
      if (input.dtype === 'bool') throw runtimeError('topk does not support bool dtypes on CPU');
      const count = input.rank === 0 ? 1 : k;
      return pickedAlong(input, dim, (lanes, axis) => topPositions(lanes, axis, count, largest, isSorted));
    },
  }),
  operation('kthvalue', {
    doc: 'The kth smallest cell of each lane along a dimension, counting from 1, and its position.',
    forms: WITH_OUT,
    params: { input: tensor, k: int, dim: lastDim, keepdim },
    gradFn: 'KthvalueBackward0',
    saves: savesIndices,
    run: (args) =>
      pickedFromEach('kthvalue', args, (lanes, axis) => {
        const first = args.k - 1;
        if (first < 0 || first >= lanes.shape[axis])
          throw runtimeError(`kthvalue(): selected number k out of range for dimension ${axis}`);
        checkKernel(lanes.dtype, { kernel: 'kthvalue_cpu', lacks: ['bool'] });
        const remark = 'Among equal values, this is the one that PyTorch picks on a CPU. It does not promise which.';
        return rankedLikeTorch(lanes, axis, { first, count: 1, moves: (lane) => lane.quickSelect(first), remark });
      }),
  }),
];
