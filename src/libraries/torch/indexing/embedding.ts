// Copies of a tensor in which the cells of one view are replaced.
import { assign, capacityOf, sameShape, type Tensor, view } from '../../../engine';
import { full } from '../../../ops/basics';
import { indexError, runtimeError } from '../../../python/core/errors';
import { optional, withDefault } from '../../../python/core/params';
import { wrapDim } from '../core/dims';
import { operation } from '../core/operation';
import { int, ints, tensor } from '../core/params';
import { cloned } from '../core/strides';
import { sizeText } from '../core/wording';
import { checkNoSelfOverlap } from '../core/writing';
import { sliced } from '../views/layouts';
import { DIAGONAL_PARAMS, diagonalOf, restrided, selected } from '../views/windows';

/** A copy with the very same strides and offset, gaps included. */
function twinOf(input: Tensor): Tensor {
  const { shape, strides, dtype } = input;
  if (shape.some((length, axis) => length > 1 && strides[axis] === 0)) return cloned(input);
  const twin = view(full([capacityOf(input)], 0, dtype), input);
  assign(twin, input);
  return twin;
}

function replaced(input: Tensor, source: Tensor, partOf: (whole: Tensor) => Tensor): Tensor {
  const result = twinOf(input);
  const part = partOf(result);
  if (!sameShape(part.shape, source.shape)) {
    throw runtimeError(
      `expected src to have a size equal to the slice of self. src size = ${sizeText(source.shape)}, slice size = ${sizeText(part.shape)}`,
    );
  }
  checkNoSelfOverlap(part);
  assign(part, source);
  return result;
}

const BOTH = { input: tensor, src: tensor };

export const EMBEDDING = [
  operation('select_scatter', {
    doc: 'A copy with src at one position of a dimension.',
    params: { ...BOTH, dim: int, index: int },
    gradFn: 'SelectScatterBackward0',
    run: ({ input, src, dim, index }) => replaced(input, src, (whole) => selected(whole, dim, index)),
  }),
  operation('slice_scatter', {
    doc: 'A copy with src in a slice of one dimension.',
    params: { ...BOTH, dim: withDefault(int, 0), start: optional(int), end: optional(int), step: withDefault(int, 1) },
    gradFn: 'SliceScatterBackward0',
    run({ input, src, dim, start = 0, end = Number.MAX_SAFE_INTEGER, step }) {
      if (input.rank === 0) throw indexError('slice() cannot be applied to a 0-dim tensor.');
      if (step <= 0) throw runtimeError('slice step must be positive');
      return replaced(input, src, (whole) => sliced(whole, wrapDim(dim, input.rank), start, end, step));
    },
  }),
  operation('diagonal_scatter', {
    doc: 'A copy with src on a diagonal.',
    params: { ...BOTH, ...DIAGONAL_PARAMS },
    gradFn: 'DiagonalScatterBackward0',
    run: ({ input, src, offset, dim1, dim2 }) => replaced(input, src, (whole) => diagonalOf(whole, offset, dim1, dim2)),
  }),
  operation('as_strided_scatter', {
    doc: 'A copy with src in the cells that as_strided would view.',
    params: { ...BOTH, size: ints, stride: ints, storage_offset: optional(int) },
    gradFn: 'AsStridedScatterBackward0',
    run: ({ input, src, size, stride, storage_offset }) =>
      replaced(input, src, (whole) => restrided(whole, size, stride, storage_offset)),
  }),
];
