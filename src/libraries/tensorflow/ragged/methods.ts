// How a ragged tensor behaves in Python.

import type { Tensor } from '../../../engine';
import { cast, constant, vector } from '../../../ops/basics';
import { concatenate } from '../../../ops/concatenate';
import { neighbours } from '../../../ops/sorting';
import { narrow, slice } from '../../../ops/views';
import { addRealNames } from '../../../python/builtins/signatures';
import { PyList, PyTuple } from '../../../python/containers/sequences';
import { PySlice } from '../../../python/containers/slice';
import { getAttribute } from '../../../python/core/attributes';
import { call } from '../../../python/core/calling';
import { compare } from '../../../python/core/comparison';
import { toSize } from '../../../python/core/conversion';
import { addMethods, addProperties, type NativeFunction } from '../../../python/core/define';
import { indexError, typeError, unsupportedError, valueError } from '../../../python/core/errors';
import { iterate } from '../../../python/core/iteration';
import { instanceOf, optional, unsupported, unsupportedUnless } from '../../../python/core/params';
import { ellipsis } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { binary, unary } from '../../../python/operations/operators';
import { convert, type Input } from '../core/conversion';
import { define, defineUnnamed, dtypeLike, name, operand } from '../core/define';
import { dtypeObject } from '../core/dtypes';
import { partialShape, TensorShape } from '../core/tensor-shape';
import { eager, implement } from '../core/values';
import { gatherAlong } from '../indexing/gathering';
import { getItem } from '../indexing/subscripts';
import { toNumpy } from '../tensors/printing';
import { raggedMakers } from './making';
import { padded, placesOf } from './padding';
import { raggedText, regularForm } from './printing';
import { cellByCell } from './rules';
import { SparseTensor } from './sparse';
import { RaggedTensor, raggedType } from './values';

function sliced(ragged: RaggedTensor, down: PySlice, across: Value | undefined): RaggedTensor {
  if (across !== undefined && !(across instanceof PySlice))
    throw valueError('Cannot index into an inner ragged dimension.');
  const [all, { start, count, step }] = [ragged.rows(), down.resolve(ragged.rowCount)];
  const rows = Array.from({ length: count }, (_, position) => {
    const row = all[start + position * step];
    return across ? slice(row, 0, across.resolve(row.shape[0])) : row;
  });
  const values = concatenate([narrow(ragged.values.tensor, 0, 0, 0), ...rows], 0);
  return new RaggedTensor(
    values,
    vector(
      rows.map(({ shape }) => shape[0]),
      ragged.lengths.dtype,
    ),
  );
}

function subscript(ragged: RaggedTensor, key: Value): Value {
  const [first, ...others] = key instanceof PyTuple ? key.items : [key];
  const addsAxes = [first, others[0]].some((part) => part === null || part === ellipsis);
  if (first === undefined || addsAxes || (first instanceof PySlice && others.length > 1))
    throw unsupportedError('This subscript of a ragged tensor');
  if (first instanceof PySlice) return sliced(ragged, first, others[0]);
  const row = ragged.rows().at(toSize(first));
  if (!row) throw indexError(`Row key ${toSize(first)} out of bounds`);
  return getItem(eager(row), new PyTuple(others));
}

implement(RaggedTensor, {
  repr() {
    return raggedText(this);
  },
  getItem(key) {
    return subscript(this, key);
  },
  iterate() {
    return iterate(new PyList(this.rows().map(eager)));
  },
  truth() {
    throw typeError('RaggedTensor may not be used as a boolean.');
  },
  unary(operator) {
    return this.withValues(unary(operator, this.values));
  },
  binary(operator, other, reflected) {
    if (operator === '@' || operator === 'divmod') return undefined;
    return cellByCell(reflected ? [other, this] : [this, other], ([left, right]) => binary(operator, left, right));
  },
  compare(operator, other) {
    return other === null ? undefined : cellByCell([this, other], ([left, right]) => compare(operator, left, right));
  },
});

addProperties<RaggedTensor>(raggedType, {
  values: ({ values }) => values,
  flat_values: ({ values }) => values,
  row_splits: (ragged) => eager(ragged.splits()),
  dtype: ({ dtype }) => dtypeObject(dtype),
  shape: ({ rowCount, uniformLength, innerShape }) => new TensorShape([rowCount, uniformLength, ...innerShape]),
  ragged_rank: () => 1,
});

const self = instanceOf(RaggedTensor);

const accessor = (method: string, doc: string, compute: (ragged: RaggedTensor) => Input): NativeFunction =>
  define(`RaggedTensor.${method}`, { doc, params: { self }, run: (args) => compute(args.self) });

const boundsOf = ({ rowCount, longest, innerShape, lengths }: RaggedTensor): Tensor =>
  vector([rowCount, longest, ...innerShape], lengths.dtype);

addMethods(raggedType, [
  define('RaggedTensor.nrows', {
    doc: 'The number of rows.',
    params: { self, out_type: optional(dtypeLike) },
    run: ({ self: { rowCount, lengths }, out_type = lengths.dtype }) => constant(rowCount, out_type),
  }),
  accessor('row_starts', 'Where each row starts among the values.', (ragged) => neighbours(ragged.splits(), 0)[0]),
  accessor('row_limits', 'Where each row ends among the values.', (ragged) => neighbours(ragged.splits(), 0)[1]),
  accessor('value_rowids', 'The row of each value.', (ragged) => cast(ragged.rowIds(), ragged.lengths.dtype)),
  accessor(
    'to_list',
    'The rows as nested Python lists.',
    (ragged) => new PyList(ragged.rows().map((row) => call(getAttribute(toNumpy(row), 'tolist'), []))),
  ),
  accessor('to_sparse', 'The same cells as a SparseTensor.', (ragged) => {
    if (ragged.innerShape.length > 0) throw unsupportedError('to_sparse with axes after the ragged one');
    return new SparseTensor(placesOf(ragged), ragged.values.tensor, cast(boundsOf(ragged), 'int64'));
  }),
  accessor('numpy', 'An array, if all rows have one length.', (ragged) => {
    const whole = regularForm(ragged);
    if (whole) return toNumpy(whole);
    throw unsupportedError('A NumPy array of rows of different lengths', 'use to_list()');
  }),
  define('RaggedTensor.row_lengths', {
    doc: 'The length of each row.',
    params: { self, axis: unsupportedUnless(1) },
    run: (args) => args.self.lengths,
  }),
  define('RaggedTensor.bounding_shape', {
    doc: 'The shape of the smallest tensor that holds all rows.',
    params: { self, axis: optional(operand), name, out_type: unsupported },
    run: ({ self: ragged, axis }) =>
      axis === undefined ? boundsOf(ragged) : gatherAlong(boundsOf(ragged), axis, 0, 0),
  }),
  define('RaggedTensor.to_tensor', {
    doc: 'An ordinary tensor, in which short rows are padded.',
    params: { self, default_value: optional(operand), name, shape: optional(partialShape) },
    run: ({ self: ragged, default_value, shape }) =>
      padded(
        ragged,
        default_value === undefined ? constant(0, ragged.dtype) : convert(default_value, ragged.dtype),
        shape?.items,
      ),
  }),
  ...['with_values', 'with_flat_values'].map((method) =>
    defineUnnamed(`RaggedTensor.${method}`, {
      doc: 'The same rows, with other values.',
      params: { self, new_values: operand },
      run: ({ self: ragged, new_values }) => ragged.withValues(new_values),
    }),
  ),
]);

for (const maker of raggedMakers) raggedType.attributes.set(maker.name, maker);

addRealNames(
  raggedType,
  `consumers from_nested_row_lengths from_nested_row_splits from_nested_value_rowids from_row_limits from_row_starts
   from_sparse from_uniform_row_length get_shape merge_dims nested_row_lengths nested_row_splits nested_value_rowids
   uniform_row_length with_row_splits_dtype`,
);
