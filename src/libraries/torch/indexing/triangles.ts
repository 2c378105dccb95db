// Triangles and diagonals of matrices.
import { assign, compact, copy, note, type Tensor, view } from '../../../engine';
import { apply, constant, full } from '../../../ops/basics';
import { embedDiagonal, keepTriangle, triangleMask } from '../../../ops/triangles';
import { diagonal, flatten, swapAxes } from '../../../ops/views';
import { runtimeError } from '../../../python/core/errors';
import { withDefault } from '../../../python/core/params';
import { wrapDim } from '../core/dims';
import { EVERY_FORM, FUNCTION_ONLY, type Operation, operation, WITH_OUT } from '../core/operation';
import { bool, factoryOptions, int, scalar, tensor } from '../core/params';
import { checkedTensor } from '../core/scalars';
import { missingKernel } from '../core/wording';
import { restrided } from '../views/windows';

const shift = withDefault(int, 0);

function triangleFunctions(name: 'tril' | 'triu', side: 'lower' | 'upper', gradFn: string): Operation[] {
  const checkRank = ({ rank }: Tensor): void => {
    if (rank < 2) throw runtimeError(`${name}: input tensor must have at least 2 dimensions`);
  };
  const cells = operation(name, {
    doc: `Keeps the ${side} triangle of each matrix, from a diagonal on, and zeros the rest.`,
    forms: EVERY_FORM,
    params: { input: tensor, diagonal: shift },
    gradFn,
    run({ input, diagonal }) {
      checkRank(input);
      return keepTriangle(side, input, diagonal);
    },
    update({ input, diagonal }) {
      checkRank(input);
      const [rows, columns] = input.shape.slice(-2);
      const mask = triangleMask(side, rows, columns, diagonal);
      note({ kind: 'mask', mask, aligned: mask, data: input, meaning: 'keeps' });
      assign(input, constant(0, input.dtype), apply('invert', mask));
    },
  });
  const positions = operation(`${name}_indices`, {
    doc: `The rows and the columns of the cells in the ${side} triangle of a matrix of this size.`,
    forms: FUNCTION_ONLY,
    params: { row: int, col: int, offset: shift, ...factoryOptions },
    run({ row, col, offset, dtype = 'int64' }) {
      if (row < 0) throw runtimeError(`row must be non-negative, got${row}`);
      if (col < 0) throw runtimeError(`col must be non-negative, got${col}`);
      if (dtype !== 'int64' && dtype !== 'int32') throw missingKernel(`${name}_indices`, dtype);
      return copy({ source: swapAxes(compact({ mask: triangleMask(side, row, col, offset) }), 0, 1), dtype });
    },
  });
  return [cells, positions];
}

function embedded(input: Tensor, offset: number, dim1: number, dim2: number): Tensor {
  const [first, second] = [wrapDim(dim1, input.rank + 1), wrapDim(dim2, input.rank + 1)];
  if (first === second) throw runtimeError(`diagonal dimensions cannot be identical ${dim1}, ${dim2}`);
  const side = input.shape[input.rank - 1] + Math.abs(offset);
  const shape = input.shape
    .slice(0, -1)
    .toSpliced(Math.min(first, second), 0, side)
    .toSpliced(Math.max(first, second), 0, side);
  const result = full(shape, 0, input.dtype);
  assign(diagonal(result, first, second, offset), input);
  return result;
}

/** The main diagonal, and with `wraps`, its continuation further down a tall matrix. */
function diagonalsToFill(input: Tensor, wraps: boolean): Tensor[] {
  const { shape, strides, offset, rank } = input;
  if (rank < 2) throw runtimeError('dimensions must larger than 1');
  const [height, width] = shape;
  if (rank > 2 && shape.some((length) => length !== height))
    throw runtimeError('all dimensions of input must be of equal length');
  const stride = strides.reduce((sum, each) => sum + each);
  const main = view(input, { shape: [Math.min(height, width)], strides: [stride], offset });
  if (!wraps || rank > 2 || height <= width + 1) return [main];
  const count = Math.ceil(input.size / (width + 1)) - width;
  return [main, restrided(input, [count], [stride], offset + strides[0] * (width + 1))];
}

export const TRIANGLES = [
  ...triangleFunctions('tril', 'lower', 'TrilBackward0'),
  ...triangleFunctions('triu', 'upper', 'TriuBackward0'),
  operation('diag', {
    doc: 'A matrix with this vector on a diagonal, or a copy of a diagonal of this matrix.',
    forms: WITH_OUT,
    params: { input: tensor, diagonal: shift },
    gradFn: ({ input }) => (input.rank === 1 ? 'DiagEmbedBackward0' : 'DiagonalBackward0_copy'),
    run({ input, diagonal: offset }) {
      if (input.rank === 1) return embedDiagonal(input, offset);
      if (input.rank === 2) return copy({ source: diagonal(input, 0, 1, offset) });
      throw runtimeError(`diag(): Supports 1D or 2D tensors. Got ${input.rank}D`);
    },
  }),
  operation('diag_embed', {
    doc: 'Matrices of zeros in two new dimensions, each with a lane of the last dimension on a diagonal.',
    params: { input: tensor, offset: shift, dim1: withDefault(int, -2), dim2: withDefault(int, -1) },
    gradFn: 'DiagEmbedBackward0',
    run: ({ input, offset, dim1, dim2 }) => embedded(input, offset, dim1, dim2),
  }),
  operation('diagflat', {
    doc: 'A matrix with the flattened tensor on a diagonal.',
    params: { input: tensor, offset: shift },
    gradFn: 'DiagEmbedBackward0',
    run: ({ input, offset }) => embedDiagonal(flatten(input), offset),
  }),
  operation('fill_diagonal', {
    doc: 'Puts one value on the main diagonal.',
    forms: ['inPlace'],
    params: { input: tensor, fill_value: scalar, wrap: withDefault(bool, false) },
    gradFn: 'CopySlices',
    run: () => undefined,
    update({ input, fill_value, wrap }) {
      for (const cells of diagonalsToFill(input, wrap)) assign(cells, checkedTensor(fill_value, input.dtype));
    },
  }),
];
