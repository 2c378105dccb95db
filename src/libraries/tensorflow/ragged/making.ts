// The ways to make a ragged tensor.

import { broadcastShapes, type DType, isInteger, quietly, readElement, scan, type Tensor } from '../../../engine';
import { apply, cast, constant, positions, vector } from '../../../ops/basics';
import { concatenate } from '../../../ops/concatenate';
import { holdsAnywhere, sumAlong } from '../../../ops/reductions';
import { repeatBy } from '../../../ops/repeat';
import { addToBins, neighbours } from '../../../ops/sorting';
import { broadcastTo } from '../../../ops/views';
import { PyList } from '../../../python/containers/sequences';
import { call } from '../../../python/core/calling';
import type { NativeFunction } from '../../../python/core/define';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { toArray } from '../../../python/core/iteration';
import {
  anything,
  flag,
  int,
  items,
  optional,
  param,
  rest,
  restKeywords,
  unsupported,
  unsupportedUnless,
  withDefault,
} from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { NDArray } from '../../numpy/core/values';
import { convert, convertPreferring, type Input, isList } from '../core/conversion';
import { define, dtypeLike, name, operand, tensorLike } from '../core/define';
import { invalidArgument, tupleShape } from '../core/errors';
import { checkCompatible } from '../core/tensor-shape';
import { maskedBy } from '../indexing/masks';
import { reduceMax } from '../reductions/totals';
import { concat } from '../shaping/joining';
import { keptInRows, unpadded } from './padding';
import { RaggedTensor } from './values';

const SECOND_RAGGED_AXIS = 'A second ragged axis';

const partition = param((value, { name }) => {
  const tensor = convertPreferring(value, 'int64');
  if (tensor.dtype !== 'int32' && tensor.dtype !== 'int64') throw valueError(`${name} must have dtype int32 or int64`);
  if (tensor.rank === 1) return tensor;
  throw valueError(`Shape ${tupleShape(tensor.shape)} must have rank 1`);
});

function checked(values: Tensor, lengths: Tensor, maker: string, validate: boolean): RaggedTensor {
  const hasNegative = holdsAnywhere(() => apply('less', lengths, 0));
  if (!hasNegative && Number(quietly(() => readElement(sumAlong(lengths, [0])))) === values.shape[0])
    return new RaggedTensor(values, lengths);
  if (!validate) throw unsupportedError('A ragged tensor whose rows do not fit its values');
  if (hasNegative) throw invalidPartition(maker);
  throw invalidArgument('Arguments to _from_row_partition do not form a valid RaggedTensor');
}

const invalidPartition = (maker: string): Error =>
  invalidArgument(`Arguments to ${maker} do not form a valid RowPartition.  `);

const options = { name, validate: withDefault(flag, true) };

/** They hang on the class. */
export const raggedMakers: readonly NativeFunction[] = [
  define('RaggedTensor.from_row_lengths', {
    doc: 'Cuts the values into rows of these lengths.',
    params: { values: tensorLike, row_lengths: partition, ...options },
    run: ({ values, row_lengths, validate }) => checked(values, row_lengths, 'from_row_lengths', validate),
  }),
  define('RaggedTensor.from_row_splits', {
    doc: 'Cuts the values into rows at these positions, which begin with 0.',
    params: { values: tensorLike, row_splits: partition, ...options },
    run({ values, row_splits, validate }) {
      if (row_splits.size === 0 || Number(readElement(row_splits)) !== 0) throw invalidPartition('from_row_splits');
      const [starts, ends] = neighbours(row_splits, 0);
      return checked(values, apply('subtract', ends, starts), 'from_row_splits', validate);
    },
  }),
  define('RaggedTensor.from_value_rowids', {
    doc: 'Puts each value in the row that its id names. The ids are sorted.',
    params: { values: tensorLike, value_rowids: partition, nrows: optional(int), ...options },
    run({ values, value_rowids: ids, nrows, validate }) {
      checkCompatible(values.shape.slice(0, 1), ids.shape);
      const least = Math.max(Number(quietly(() => readElement(reduceMax(ids, null, false)))) + 1, 0);
      const isUnsorted = holdsAnywhere(() =>
        apply('greater', ...neighbours(concatenate([vector([0], ids.dtype), ids], 0), 0)),
      );
      if (isUnsorted || (nrows ?? least) < least) throw invalidPartition('from_value_rowids');
      return checked(
        values,
        addToBins(cast(ids, 'int64'), constant(1, ids.dtype), nrows ?? least),
        'from_value_rowids',
        validate,
      );
    },
  }),
  define('RaggedTensor.from_tensor', {
    doc: 'The rows of a tensor, each up to its length or without the padding at its end.',
    params: {
      tensor: tensorLike,
      lengths: optional(tensorLike),
      padding: optional(operand),
      ragged_rank: unsupportedUnless(1),
      name,
      row_splits_dtype: unsupported,
    },
    run: ({ tensor, lengths, padding }) =>
      unpadded(tensor, lengths, padding === undefined ? undefined : convert(padding, tensor.dtype)),
  }),
];

const isRow = (item: Value): boolean => isList(item) || (item instanceof NDArray && item.tensor.rank > 0);

function fromLists(list: Value, dtype: DType | undefined, raggedRank: number | undefined): Input {
  const rows = isRow(list) ? toArray(list) : [];
  if (!rows.some(isRow)) return convert(list, dtype);
  if (!rows.every(isRow)) throw valueError('all scalar values must have the same nesting depth');
  const cells = rows.map((row) => toArray(row));
  const all = cells.flat();
  if ((raggedRank ?? (all.some(isRow) ? 2 : 1)) !== 1) throw unsupportedError(SECOND_RAGGED_AXIS, 'pass ragged_rank=1');
  return new RaggedTensor(convert(new PyList(all), dtype), vector(cells.map(({ length }) => length)));
}

function keptBy(data: Value, mask: Value): Input {
  if (!(data instanceof RaggedTensor)) {
    const [cells, keeps] = [convert(data), convert(mask, 'bool')];
    if (keeps.rank > 2) throw unsupportedError(SECOND_RAGGED_AXIS);
    return keeps.rank === 2 ? keptInRows(cells, keeps) : maskedBy(cells, keeps, 0);
  }
  const { values, lengths } = data;
  if (!(mask instanceof RaggedTensor)) {
    const rows = convert(mask, 'bool');
    if (rows.rank !== 1) throw unsupportedError('A dense mask of several axes on a ragged tensor');
    const kept = maskedBy(lengths.tensor, rows, 0);
    return new RaggedTensor(maskedBy(values.tensor, repeatBy(rows, cast(lengths.tensor, 'int64'), 0), 0), kept);
  }
  if (mask.values.tensor.rank > 1) throw unsupportedError(SECOND_RAGGED_AXIS);
  data.checkRowsLike(mask);
  const keeps = convert(mask.values, 'bool');
  return new RaggedTensor(
    maskedBy(values.tensor, keeps, 0),
    addToBins(data.rowIds(), cast(keeps, lengths.dtype), data.rowCount),
  );
}

function ranges(bounds: readonly Tensor[]): RaggedTensor {
  if (!bounds.every(({ dtype, rank }) => isInteger(dtype) && rank <= 1))
    throw unsupportedError('Ragged ranges of anything but integers');
  const shape = broadcastShapes([[1], ...bounds.map((bound) => bound.shape)]);
  const [starts, limits] = bounds.map((bound) => broadcastTo(cast(bound, 'int64'), shape));
  const lengths = apply('maximum', apply('subtract', limits, starts), 0);
  const shifts = repeatBy(apply('subtract', limits, scan({ input: lengths, axis: 0, operator: 'add' })), lengths, 0);
  const dtype = bounds.some((bound) => bound.dtype === 'int64') ? 'int64' : 'int32';
  return new RaggedTensor(cast(apply('add', positions(shifts.size), shifts), dtype), lengths);
}

export const raggedFunctions = [
  define('ragged.constant', {
    doc: 'A ragged tensor from lists of different lengths.',
    params: {
      pylist: anything,
      dtype: optional(dtypeLike),
      ragged_rank: optional(int),
      inner_shape: unsupported,
      name,
      row_splits_dtype: unsupported,
    },
    run: ({ pylist, dtype, ragged_rank }) => fromLists(pylist, dtype, ragged_rank),
  }),
  define('ragged.boolean_mask', {
    doc: 'Keeps the cells where the mask is True, each in its own row.',
    params: { data: operand, mask: operand },
    run: ({ data, mask }) => keptBy(data, mask),
  }),
  define('ragged.map_flat_values', {
    doc: 'Calls a function with the values of ragged tensors, and gives its result their rows.',
    params: { op: anything, args: rest(anything), kwargs: restKeywords },
    run({ op, args, kwargs }) {
      const [first, ...others] = [...args, ...kwargs.values()].filter((each) => each instanceof RaggedTensor);
      for (const other of others) first.checkRowsLike(other);
      const flat = (each: Value): Value => (each instanceof RaggedTensor ? each.values : each);
      const result = call(op, args.map(flat), new Map([...kwargs].map(([key, each]) => [key, flat(each)])));
      return first ? first.withValues(result) : result;
    },
  }),
  define('ragged.range', {
    doc: 'A row of consecutive integers for each start and limit.',
    params: {
      starts: tensorLike,
      limits: optional(tensorLike),
      deltas: unsupportedUnless(1),
      dtype: unsupported,
      name,
      row_splits_dtype: unsupported,
    },
    run: ({ starts, limits }) => ranges(limits ? [starts, limits] : [constant(0, 'int32'), starts]),
  }),
  define('ragged.stack', {
    doc: 'A ragged tensor whose rows are these vectors.',
    params: { values: items, axis: unsupportedUnless(0) },
    run({ values }) {
      if (values.length === 0) throw valueError('rt_inputs may not be empty.');
      const rows = values.map((row) => convert(row));
      if (rows.some(({ rank }) => rank !== 1))
        throw unsupportedError('Stacking anything but vectors into a ragged tensor');
      return new RaggedTensor(concat(rows, 0), vector(rows.map(({ size }) => size)));
    },
  }),
];
