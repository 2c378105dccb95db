// Where the cells that are not zero are, and coordinates from flat positions.

import { allAxes, assign, compact, isFloat, note, step, type Tensor, view } from '../../../engine';
import { cast, full } from '../../../ops/basics';
import { stack } from '../../../ops/concatenate';
import { unravelPositions } from '../../../ops/coordinates';
import { narrow, select } from '../../../ops/views';
import { PySequence, PyTuple } from '../../../python/containers/sequences';
import { runtimeError, typeError, valueError } from '../../../python/core/errors';
import { plain } from '../../../python/core/number';
import { keywordOnly, param, withDefault } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import { typeOf } from '../../../python/core/type';
import { isInt } from '../../../python/core/value';
import { atLeastVector } from '../core/dims';
import { FUNCTION_ONLY, operation, WITH_OUT } from '../core/operation';
import { bool, int, tensor } from '../core/params';
import { promoteTypes } from '../core/promotion';
import { laidOut } from '../core/strides';
import { refuseUnsigned } from '../core/unsigned';

function trueCells(input: Tensor): Tensor {
  refuseUnsigned(input.dtype, 'nonzero_count_cpu');
  return step('positions of True', () => compact({ mask: cast(input, 'bool') }));
}

/** A row for each cell. PyTorch stores it column by column. */
function coordinateTable(input: Tensor): Tensor {
  const rows = trueCells(input);
  const [count] = rows.shape;
  const coordinates =
    rows.size === 0 ? view(rows, { shape: rows.shape, offset: 0, strides: [1, count] }) : laidOut(rows, [1, count]);
  if (input.rank > 0) note({ kind: 'coordinates', mask: input, coordinates });
  return coordinates;
}

const columnsOf = (table: Tensor): Tensor[] =>
  allAxes(table.shape[table.rank - 1]).map((column) => select(table, table.rank - 1, column));

export function positionVectors(input: Tensor): Tensor[] {
  return columnsOf(coordinateTable(atLeastVector(input)));
}

const lengths = param((value) => {
  if (!isInt(plain(value)) && !(value instanceof PySequence))
    throw typeError(`expected 'shape' to be int or sequence of ints, but got ${repr(typeOf(value))}`);
  const shape = (value instanceof PySequence ? value.items : [value]).map(plain).map((length) => {
    if (isInt(length)) return Number(length);
    throw typeError(`expected 'shape' sequence to only contain ints, but got ${repr(typeOf(length))}`);
  });
  if (shape.every((length) => length >= 0)) return shape;
  throw valueError(`'shape' cannot have negative values, but got ${repr(new PyTuple(shape))}`);
});

export const POSITIONS = [
  operation('nonzero', {
    doc: 'The index of each cell that is not zero, one to a row; or with as_tuple, a vector for each dimension.',
    forms: WITH_OUT,
    params: { input: tensor, as_tuple: keywordOnly(withDefault(bool, false)) },
    gradFn: null,
    run: ({ input, as_tuple }) => (as_tuple ? positionVectors(input) : coordinateTable(input)),
  }),
  operation('argwhere', {
    doc: 'The index of each cell that is not zero, one to a row.',
    params: { input: tensor },
    gradFn: null,
    run: ({ input }) => coordinateTable(input),
  }),
  operation('nonzero_static', {
    doc: 'Like nonzero, cut or padded to a fixed number of rows.',
    forms: WITH_OUT,
    params: { input: tensor, size: keywordOnly(int), fill_value: keywordOnly(withDefault(int, -1)) },
    gradFn: null,
    run({ input, size, fill_value }) {
      if (size < 0) throw runtimeError("nonzero_static: 'size' must be an non-negative integer");
      const rows = trueCells(input);
      const result = full([size, input.rank], fill_value, 'int64');
      const count = Math.min(size, rows.shape[0]);
      assign(narrow(result, 0, 0, count), narrow(rows, 0, 0, count));
      return result;
    },
  }),
  operation('unravel_index', {
    doc: 'For each dimension of a shape, the coordinate of these row-major positions.',
    forms: FUNCTION_ONLY,
    params: { indices: tensor, shape: lengths },
    gradFn: null,
    run({ indices, shape }) {
      if (isFloat(indices.dtype) || indices.dtype === 'bool')
        throw typeError(`expected 'indices' to be integer dtype, but got torch.${indices.dtype}`);
      promoteTypes(indices.dtype, 'int64');
      if (shape.includes(0) && indices.size > 0) throw runtimeError('ZeroDivisionError');
      const coordinates = unravelPositions(cast(indices, 'int64'), shape);
      return shape.length === 0 ? [] : columnsOf(stack(coordinates, indices.rank));
    },
  }),
];
