// A tensor as several views.

import { normalizeAxis, readNumbers, type Tensor } from '../../../engine';
import { select } from '../../../ops/views';
import { runtimeError } from '../../../python/core/errors';
import { checkItemCount } from '../../../python/core/limits';
import { tick } from '../../../python/core/machine';
import { param, withDefault } from '../../../python/core/params';
import { wrongType } from '../core/binding';
import { wrapDim } from '../core/dims';
import { scalarTypeName } from '../core/dtypes';
import { type Form, type Operation, operation, overload } from '../core/operation';
import { int, ints, tensor } from '../core/params';
import { TorchTensor } from '../core/values';
import { sizeText } from '../core/wording';
import { sliced } from './layouts';

const dim = withDefault(int, 0);

/** A tensor with an axis holds positions, even if it has only one. */
const count = param((value, context) => {
  if (value instanceof TorchTensor && value.tensor.rank > 0) throw wrongType(context, 'int', value);
  return int.convert(value, context);
});

function pieces(input: Tensor, axis: number, lengths: readonly number[]): Tensor[] {
  let end = 0;
  return lengths.map((length) => {
    tick();
    end += length;
    return sliced(input, axis, end - length, end);
  });
}

function counted<Item>(count: number, make: (piece: number) => Item): Item[] {
  checkItemCount(count);
  return Array.from({ length: count }, (_, piece) => {
    tick();
    return make(piece);
  });
}

/** `complaint` is about the size or the count, which PyTorch checks before the dimension. */
function axisToSplit(name: string, input: Tensor, dim: number, complaint?: string | false): number {
  if (input.rank === 0) throw runtimeError(`${name} expects at least a 1-dimensional tensor`);
  if (complaint) throw runtimeError(complaint);
  return normalizeAxis(dim, input.rank);
}

function splitEvery(input: Tensor, size: number, dim: number): Tensor[] {
  const complaint = size < 0 && `split expects split_size be non-negative, but got split_size=${size}`;
  const axis = axisToSplit('split', input, dim, complaint);
  const length = input.shape[axis];
  if (size === 0 && length > 0)
    throw runtimeError(`split_size can only be 0 if dimension size is 0, but got dimension size of ${length}`);
  const count = length === 0 ? 1 : Math.ceil(length / size);
  return pieces(
    input,
    axis,
    counted(count, (piece) => Math.min(size, length - piece * size)),
  );
}

function splitInto(input: Tensor, sizes: readonly number[], dim: number): Tensor[] {
  const axis = axisToSplit('split', input, dim);
  const given = `but got split_sizes=${sizeText(sizes)}`;
  if (sizes.some((size) => size < 0))
    throw runtimeError(`split_with_sizes expects split_sizes have only non-negative entries, ${given}`);
  if (sizes.reduce((sum, size) => sum + size, 0) === input.shape[axis]) return pieces(input, axis, sizes);
  throw runtimeError(
    `split_with_sizes expects split_sizes to sum exactly to ${input.shape[axis]} (input tensor's size at dimension ${dim}), ${given}`,
  );
}

/** Into so many pieces, the longer ones first, or at these positions. */
function cut(input: Tensor, where: number | readonly number[], dim: number): Tensor[] {
  if (input.rank === 0)
    throw runtimeError('tensor_split expected at least a 1-dimensional tensor, but got a tensor with 0 dims');
  const axis = normalizeAxis(dim, input.rank);
  const length = input.shape[axis];
  if (typeof where !== 'number')
    return [0, ...where].map((start, piece) => sliced(input, axis, start, where[piece] ?? length));
  if (where <= 0) throw runtimeError(`number of sections must be larger than 0, got ${where}`);
  return pieces(
    input,
    axis,
    counted(where, (piece) => Math.floor(length / where) + Number(piece < length % where)),
  );
}

function cutAlong(name: string, leastRank: number, doc: string): Operation {
  const run = (input: Tensor, where: number | readonly number[]): Tensor[] => {
    if (input.rank < leastRank) {
      throw runtimeError(
        `torch.${name} requires a tensor with at least ${leastRank} dimension, but got a tensor with ${input.rank} dimensions!`,
      );
    }
    const axis = { hsplit: Number(input.rank > 1), vsplit: 0 }[name] ?? 2;
    if (typeof where === 'number' && input.shape[axis] % where !== 0) {
      throw runtimeError(
        `torch.${name} attempted to split along dimension ${axis}, but the size of the dimension ${input.shape[axis]} is not divisible by the split_size ${where}!`,
      );
    }
    return cut(input, where, axis);
  };
  return operation(
    name,
    { ...SLICES, doc, params: { input: tensor, sections: int }, run: ({ input, sections }) => run(input, sections) },
    overload({ ...SLICES, params: { input: tensor, indices: ints }, run: ({ input, indices }) => run(input, indices) }),
  );
}

const SLICES = { gradFn: 'SliceBackward0', areResultsSeparate: true };
const [AS_FUNCTION, AS_METHOD]: Form[][] = [['function'], ['method']];

export const unbind = operation('unbind', {
  doc: 'A view for each position of a dimension, which is dropped.',
  params: { input: tensor, dim },
  gradFn: 'UnbindBackward0',
  run({ input, dim }) {
    const axis = normalizeAxis(input.rank === 0 ? wrapDim(dim, 0) : dim, input.rank);
    return counted(input.shape[axis], (position) => select(input, axis, position));
  },
});

export const SPLITTING = [
  unbind,
  operation(
    'split',
    {
      doc: 'Views of pieces of one size along a dimension, or of pieces of these sizes.',
      only: AS_METHOD,
      params: { input: tensor, split_size: int, dim },
      gradFn: 'SplitBackward0',
      run: ({ input, split_size, dim }) => splitEvery(input, split_size, dim),
    },
    overload({
      only: AS_METHOD,
      params: { input: tensor, split_size: ints, dim },
      gradFn: 'SplitWithSizesBackward0',
      run: ({ input, split_size, dim }) => splitInto(input, split_size, dim),
    }),
    overload({
      only: AS_FUNCTION,
      params: { tensor, split_size_or_sections: int, dim },
      gradFn: 'SplitBackward0',
      run: ({ tensor, split_size_or_sections: size, dim }) => splitEvery(tensor, size, dim),
    }),
    overload({
      only: AS_FUNCTION,
      params: { tensor, split_size_or_sections: ints, dim },
      gradFn: 'SplitWithSizesBackward0',
      run: ({ tensor, split_size_or_sections: sizes, dim }) => splitInto(tensor, sizes, dim),
    }),
  ),
  operation('split_with_sizes', {
    doc: 'Views of pieces of these sizes along a dimension.',
    params: { input: tensor, split_sizes: ints, dim },
    gradFn: 'SplitWithSizesBackward0',
    run: ({ input, split_sizes, dim }) => splitInto(input, split_sizes, dim),
  }),
  operation('chunk', {
    doc: 'Views of at most this many pieces along a dimension. Only the last may be shorter.',
    params: { input: tensor, chunks: int, dim },
    gradFn: ({ input, dim }) => (input.shape.at(dim) === 0 ? 'SplitWithSizesBackward0' : 'SplitBackward0'),
    run({ input, chunks, dim }) {
      const axis = axisToSplit(
        'chunk',
        input,
        dim,
        chunks <= 0 && `chunk expects \`chunks\` to be greater than 0, got: ${chunks}`,
      );
      const size = Math.ceil(input.shape[axis] / chunks);
      return size === 0
        ? pieces(
            input,
            axis,
            counted(chunks, () => 0),
          )
        : splitEvery(input, size, axis);
    },
  }),
  operation(
    'tensor_split',
    {
      ...SLICES,
      doc: 'Views of exactly this many pieces along a dimension, or of those between these positions.',
      params: { input: tensor, sections: count, dim },
      run: ({ input, sections, dim }) => cut(input, sections, dim),
    },
    overload({
      ...SLICES,
      params: { input: tensor, indices: ints, dim },
      run: ({ input, indices, dim }) => cut(input, indices, dim),
    }),
    overload({
      ...SLICES,
      params: { input: tensor, tensor_indices_or_sections: tensor, dim },
      run({ input, tensor_indices_or_sections: where, dim }) {
        if (where.dtype === 'int64' && where.rank === 1) return cut(input, readNumbers(where), dim);
        throw runtimeError(
          where.dtype === 'int64'
            ? `tensor_split expected tensor_indices_or_sections to be a zero-dimensional or one-dimensional tensor, but got a tensor with ${where.rank} dims`
            : `tensor_split expected tensor_indices_or_sections to have dtype of long, but got ${scalarTypeName(where.dtype)}`,
        );
      },
    }),
  ),
  cutAlong('hsplit', 1, 'Views of pieces along the columns.'),
  cutAlong('vsplit', 2, 'Views of pieces along the rows.'),
  cutAlong('dsplit', 3, 'Views of pieces along the third dimension.'),
];
