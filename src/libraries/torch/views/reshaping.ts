// The same cells in another shape.

import { allAxes, type DType, isContiguous, itemSize, normalizeAxis, sizeOf, type Tensor, view } from '../../../engine';
import { squeeze as dropAxes } from '../../../ops/views';
import { PySequence, PyTuple } from '../../../python/containers/sequences';
import { runtimeError } from '../../../python/core/errors';
import { anything, rest, withDefault } from '../../../python/core/params';
import { withFault } from '../../wording';
import type { SavingContext } from '../core/calls';
import { wrapDim, wrapDims } from '../core/dims';
import { scalarTypeName } from '../core/dtypes';
import { define, FUNCTION_ONLY, METHOD_ONLY, operation, overload, WITH_IN_PLACE } from '../core/operation';
import { dtypeLike, int, ints, tensor } from '../core/params';
import { contiguous } from '../core/strides';
import { sizeText } from '../core/wording';
import { reshaped, unsqueezed, viewed } from './layouts';

function reshapeName({ input }: { input: Tensor }, { result }: SavingContext): string {
  if (result.storage !== input.storage) return 'UnsafeViewBackward0';
  return isContiguous(input) ? 'ViewBackward0' : 'ReshapeAliasBackward0';
}

/** The same bytes as another dtype. Where the sizes differ, the last axis grows or shrinks. */
function reinterpreted(input: Tensor, dtype: DType): Tensor {
  const { shape, strides, offset, rank } = input;
  const ratio = itemSize(dtype) / itemSize(input.dtype);
  if (ratio === 1) return view(input, input, dtype);
  const purpose = `to view ${scalarTypeName(input.dtype)} as ${scalarTypeName(dtype)} (different element sizes)`;
  if (rank === 0) throw runtimeError(`self.dim() cannot be 0 ${purpose}`);
  const scaled = (name: string, amount: number): number => {
    if (amount % ratio === 0) return amount / ratio;
    throw runtimeError(`self.${name} must be divisible by ${ratio} ${purpose}, but got ${amount}`);
  };
  const [length, start] = [scaled('size(-1)', shape[rank - 1]), scaled('storage_offset()', offset)];
  if (strides[rank - 1] !== 1) throw runtimeError(`self.stride(-1) must be 1 ${purpose}, but got ${strides[rank - 1]}`);
  const outer = strides.slice(0, -1).map((stride, axis) => scaled(`stride(${axis})`, stride));
  return view(input, { shape: shape.with(-1, length), strides: [...outer, 1], offset: start }, dtype);
}

export function flattened(input: Tensor, startDim = 0, endDim = -1): Tensor {
  const [first, last] = [wrapDim(startDim, input.rank), wrapDim(endDim, input.rank)];
  if (first > last) throw runtimeError('flatten() has invalid args: start_dim cannot come after end_dim');
  if (first === last && input.rank > 0) return input;
  const { shape } = input;
  return reshaped(input, shape.toSpliced(first, last - first + 1, sizeOf(shape.slice(first, last + 1))));
}

function unflattened(input: Tensor, dim: number, sizes: readonly number[]): Tensor {
  if (sizes.length === 0) throw runtimeError('unflatten: sizes must be non-empty');
  const axis = wrapDim(dim, input.rank);
  const unknown = sizes.filter((length) => length < 0);
  const [length, known] = [input.shape[axis], sizeOf(sizes.filter((each) => each >= 0))];
  if (input.rank === 0 || unknown.length > 1 || unknown[0] < -1 || (unknown.length > 0 && known === 0 && length === 0))
    throw runtimeError('unflatten got an unexpected error:');
  if (unknown.length > 0 ? length % known !== 0 : known !== length) {
    const message = `unflatten: Provided sizes ${sizeText(sizes)} don't multiply up to the size of dim ${axis} (${length}) in the input tensor`;
    throw withFault(runtimeError(message), { kind: 'reshape', size: length, shape: sizes });
  }
  return viewed(input, input.shape.toSpliced(axis, 1, ...sizes.map((each) => (each < 0 ? length / known : each))));
}

function squeezed(input: Tensor, dims: readonly number[]): Tensor {
  return dropAxes(
    input,
    wrapDims(dims, input.rank).filter((axis) => input.shape[axis] === 1),
  );
}

const squeezeName =
  (variant: number) =>
  (_: unknown, { isInPlace }: SavingContext): string =>
    `SqueezeBackward${variant + (isInPlace ? 3 : 0)}`;

export function atLeast(rank: number, input: Tensor): Tensor {
  if (input.rank >= rank) return input;
  if (input.rank === 0) return reshaped(input, allAxes(rank).fill(1));
  const matrix = input.rank === 1 ? unsqueezed(input, 0) : input;
  return rank === 3 ? unsqueezed(matrix, 2) : matrix;
}

export const AT_LEAST = [1, 2, 3].map((rank) => {
  const doc = `Each tensor, viewed with at least ${rank} dimension${rank > 1 ? 's' : ''}.`;
  const single = operation(`atleast_${rank}d`, {
    doc,
    forms: FUNCTION_ONLY,
    params: { input: tensor },
    gradFn: ({ input }) => (input.rank === 0 ? 'ViewBackward0' : 'UnsqueezeBackward0'),
    run: ({ input }) => atLeast(rank, input),
  });
  return define(`torch.atleast_${rank}d`, {
    doc,
    params: { tensors: rest(anything) },
    run({ tensors }) {
      const [first] = tensors;
      if (tensors.length === 1 && !(first instanceof PySequence)) return single.call(tensors);
      const listed = tensors.length === 1 && first instanceof PySequence ? first.items : tensors;
      return new PyTuple(listed.map((each) => single.call([each])));
    },
  });
});

export const RESHAPING = [
  operation(
    'view',
    {
      doc: 'The same memory in another shape, or as another dtype. It never copies.',
      forms: METHOD_ONLY,
      params: { input: tensor, size: ints },
      gradFn: 'ViewBackward0',
      run: ({ input, size }) => viewed(input, size),
    },
    overload({
      params: { input: tensor, dtype: dtypeLike },
      gradFn: null,
      run: ({ input, dtype }) => reinterpreted(input, dtype),
    }),
  ),
  operation('view_as', {
    doc: 'A view in the shape of another tensor.',
    forms: METHOD_ONLY,
    params: { input: tensor, other: tensor },
    gradFn: 'ViewBackward0',
    run: ({ input, other }) => viewed(input, other.shape),
  }),
  operation('reshape', {
    doc: 'The same cells in another shape: a view where the strides allow one, else a copy.',
    params: { input: tensor, shape: ints },
    gradFn: reshapeName,
    run: ({ input, shape }) => reshaped(input, shape),
  }),
  operation('reshape_as', {
    doc: 'The same cells in the shape of another tensor.',
    forms: METHOD_ONLY,
    params: { input: tensor, other: tensor },
    gradFn: reshapeName,
    run: ({ input, other }) => reshaped(input, other.shape),
  }),
  operation('flatten', {
    doc: 'Merges the dimensions from start_dim to end_dim, with a view where the strides allow one.',
    params: { input: tensor, start_dim: withDefault(int, 0), end_dim: withDefault(int, -1) },
    gradFn: reshapeName,
    run: ({ input, start_dim, end_dim }) => flattened(input, start_dim, end_dim),
  }),
  operation('ravel', {
    doc: 'The cells as one contiguous vector.',
    params: { input: tensor },
    gradFn: 'ViewBackward0',
    run: ({ input }) => viewed(contiguous(input), [input.size]),
  }),
  operation('unflatten', {
    doc: 'A view with one dimension split into several.',
    params: { input: tensor, dim: int, sizes: ints },
    gradFn: 'ViewBackward0',
    run: ({ input, dim, sizes }) => unflattened(input, dim, sizes),
  }),
  operation(
    'squeeze',
    {
      doc: 'A view without the dimensions of length 1, or without those of them that are named.',
      forms: WITH_IN_PLACE,
      isView: true,
      params: { input: tensor },
      gradFn: squeezeName(0),
      run: ({ input }) => squeezed(input, allAxes(input.rank)),
    },
    overload({
      params: { input: tensor, dim: int },
      gradFn: squeezeName(1),
      run: ({ input, dim }) => squeezed(input, [dim]),
    }),
    overload({
      params: { input: tensor, dim: ints },
      gradFn: squeezeName(2),
      run: ({ input, dim }) => squeezed(input, dim),
    }),
  ),
  operation('unsqueeze', {
    doc: 'A view with a new dimension of length 1.',
    forms: WITH_IN_PLACE,
    isView: true,
    params: { input: tensor, dim: int },
    gradFn: (_, { isInPlace }) => `UnsqueezeBackward${Number(isInPlace)}`,
    run: ({ input, dim }) => unsqueezed(input, normalizeAxis(dim, input.rank + 1)),
  }),
];
