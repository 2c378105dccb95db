// Reading cells by their positions.

import { allAxes, broadcastShapes, gather, normalizeAxis, note, type Selection, type Tensor } from '../../../engine';
import { apply, cast } from '../../../ops/basics';
import { confine, flatSelection } from '../../../ops/coordinates';
import { holdsAnywhere } from '../../../ops/reductions';
import { take, takeAlongAxis } from '../../../ops/take';
import { flatten } from '../../../ops/views';
import { indexError, runtimeError } from '../../../python/core/errors';
import { keywordOnly, optional, unsupportedUnless } from '../../../python/core/params';
import { atLeastVector, wrapDim } from '../core/dims';
import { scalarTypeName } from '../core/dtypes';
import { operation, WITH_OUT } from '../core/operation';
import { int, tensor } from '../core/params';
import { refuseUnsigned } from '../core/unsigned';
import { sizeText } from '../core/wording';
import { inShape } from '../math/lanes';
import { viewed } from '../views/layouts';
import { type Complaint, checkPositions, outOfBounds, outOfFlatRange, outOfRangeInSelf } from './bounds';

export const isIndexType = ({ dtype }: Tensor): boolean => dtype === 'int64' || dtype === 'int32';

export function checkIndexType(name: string, index: Tensor): void {
  if (index.size > 0 && !isIndexType(index)) throw runtimeError(`${name}(): Expected dtype int32/int64 for index`);
}

export function checkLongIndex(name: string, { dtype }: Tensor): void {
  if (dtype !== 'int64')
    throw runtimeError(`${name}(): Expected a long tensor for index, but got ${scalarTypeName(dtype)}`);
}

/** Each cell of `index` replaces its own coordinate on `axis`. Both tensors have the same rank, of at least 1. */
export function selectionAlong(lanes: Tensor, axis: number, index: Tensor): Selection {
  const positions = cast(index, 'int64');
  checkPositions(positions, { axis, size: lanes.shape[axis] }, outOfBounds);
  return { shape: index.shape, picks: allAxes(lanes.rank).map((own) => (own === axis ? positions : own)) };
}

function gathered(input: Tensor, dim: number, index: Tensor): Tensor {
  const axis = wrapDim(dim, input.rank);
  if (index.size === 0) return take(flatten(input), cast(index, 'int64'), 0);
  checkIndexType('gather', index);
  const [source, places] = [atLeastVector(input), atLeastVector(index)];
  if (source.rank !== places.rank)
    throw runtimeError('Index tensor must have the same number of dimensions as input tensor');
  const longer = places.shape.findIndex((length, own) => own !== axis && length > source.shape[own]);
  if (longer >= 0) {
    throw runtimeError(
      `Size does not match at dimension ${longer} expected index ${sizeText(index.shape)} to be no larger than self ${sizeText(input.shape)} apart from dimension ${axis}`,
    );
  }
  return inShape(gather({ source, ...selectionAlong(source, axis, places) }), index.shape);
}

function takenAlong(input: Tensor, indices: Tensor, dim: number): Tensor {
  if (input.rank !== indices.rank) {
    throw runtimeError(
      `torch.take_along_dim(): input and indices should have the same number of dimensions, but got ${input.rank} dimensions for input, and ${indices.rank} dimensions for indices`,
    );
  }
  if (indices.dtype !== 'int64')
    throw runtimeError(
      `torch.take_along_dim(): dtype of indices should be Long but got ${scalarTypeName(indices.dtype)}`,
    );
  const axis = normalizeAxis(wrapDim(dim, input.rank), input.rank);
  const size = input.shape[axis];
  const shape = broadcastShapes([input.shape.with(axis, indices.shape[axis]), indices.shape]);
  if (size === 0 && !shape.includes(0)) throw runtimeError('ZeroDivisionError');
  const goesRound = holdsAnywhere(() =>
    apply('or', apply('less', indices, -size), apply('greaterEqual', indices, size)),
  );
  if (goesRound) note({ kind: 'remark', text: 'Some positions are out of range. PyTorch wraps them round here.' });
  return takeAlongAxis(input, goesRound ? confine(indices, size, 'wrap') : indices, axis);
}

const outOfData: Complaint = (index, { size }) =>
  runtimeError(`INDICES element is out of DATA bounds, id=${index} axis_dim=${size}`);

function indexSelected(input: Tensor, dim: number, index: Tensor): Tensor {
  const axis = wrapDim(dim, input.rank);
  if (index.rank > 1) throw indexError('index_select(): Index is supposed to be a vector');
  if (input.rank === 0 && index.size !== 1)
    throw runtimeError(`index_select(): Index to scalar can have only 1 value, got ${index.size} value(s)`);
  if (!isIndexType(index)) throw runtimeError('index_select(): Expected dtype int32 or int64 for index');
  const [source, positions] = [atLeastVector(input), atLeastVector(cast(index, 'int64'))];
  const size = source.shape[axis];
  if (size === 0 && index.size > 0 && input.rank > 1)
    throw runtimeError('index_select(): self indexing axis dim should be positive');
  checkPositions(
    positions,
    { axis, size },
    axis === 1 || (input.size === 0 && size > 0) ? outOfData : outOfRangeInSelf,
  );
  if (source.rank === 1) refuseUnsigned(source.dtype, 'index_select');
  const result = take(source, positions, axis);
  return input.rank === 0 ? inShape(result, []) : result;
}

export const GATHERING = [
  operation('gather', {
    doc: 'For each cell of index, the cell of input at the same place, but for its position along dim.',
    forms: WITH_OUT,
    params: { input: tensor, dim: int, index: tensor, sparse_grad: keywordOnly(unsupportedUnless(false)) },
    gradFn: 'GatherBackward0',
    saves: 'inputs',
    run: ({ input, dim, index }) => gathered(input, dim, index),
  }),
  operation('take_along_dim', {
    doc: 'Like gather, where the other dimensions broadcast. With no dim, both tensors are flattened.',
    forms: WITH_OUT,
    params: { input: tensor, indices: tensor, dim: optional(int) },
    gradFn: 'GatherBackward0',
    saves: ({ input, indices, dim }) => [input, dim === undefined && indices],
    run: ({ input, indices, dim }) =>
      dim === undefined ? gathered(viewed(input, [-1]), 0, viewed(indices, [-1])) : takenAlong(input, indices, dim),
  }),
  operation('take', {
    doc: 'The cells at these row-major positions, in the shape of index.',
    forms: WITH_OUT,
    params: { input: tensor, index: tensor },
    gradFn: 'TakeBackward0',
    saves: 'inputs',
    run({ input, index }) {
      checkLongIndex('take', index);
      if (input.size === 0 && index.size > 0) throw indexError('take(): tried to take from an empty tensor');
      checkPositions(index, { axis: 0, size: input.size, countsFromEnd: true }, outOfFlatRange);
      const { cells, shape, picks } = flatSelection(input, index);
      return gather({ source: cells, shape, picks });
    },
  }),
  operation('index_select', {
    doc: 'A copy of the slices at these positions of one dimension.',
    forms: WITH_OUT,
    params: { input: tensor, dim: int, index: tensor },
    gradFn: 'IndexSelectBackward0',
    saves: ({ index }) => [index],
    run: ({ input, dim, index }) => indexSelected(input, dim, index),
  }),
];
