// Views of part of a tensor, and views that repeat its cells.

import {
  allAxes,
  broadcastShapes,
  copy,
  fitsInto,
  itemSize,
  type Shape,
  sameShape,
  type Tensor,
  tryBroadcastShapes,
  view,
} from '../../../engine';
import { sumAlong } from '../../../ops/reductions';
import { diagonal, select } from '../../../ops/views';
import { PyTuple } from '../../../python/containers/sequences';
import { indexError, runtimeError, valueError } from '../../../python/core/errors';
import { anything, optional, rest, withDefault } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import { reworded, withFault } from '../../wording';
import { wrapDim } from '../core/dims';
import { inWorkingPrecision } from '../core/elementwise';
import { define, METHOD_ONLY, operation, WITH_IN_PLACE } from '../core/operation';
import { dims, int, ints, tensor } from '../core/params';
import { converted } from '../core/strides';
import { TorchSize } from '../core/tuples';
import { sizeText } from '../core/wording';
import { accumulatorDType } from '../math/lanes';
import { expanded, reshaped, sliced } from './layouts';

function narrowed(input: Tensor, dim: number, start: number, length: number): Tensor {
  if (input.rank === 0) throw runtimeError('narrow() cannot be applied to a 0-dim tensor.');
  if (length < 0) throw runtimeError('narrow(): length must be non-negative.');
  const axis = wrapDim(dim, input.rank);
  const size = input.shape[axis];
  if (Math.abs(start) > size)
    throw indexError(`start out of range (expected to be in range of [${-size}, ${size}], but got ${start})`);
  const first = start < 0 ? start + size : start;
  if (first + length > size)
    throw runtimeError(`start (${first}) + length (${length}) exceeds dimension size (${size}).`);
  return sliced(input, axis, first, first + length);
}

export function selected(input: Tensor, dim: number, index: number): Tensor {
  if (input.rank === 0) throw indexError('select() cannot be applied to a 0-dim tensor.');
  const axis = wrapDim(dim, input.rank);
  const size = input.shape[axis];
  if (index >= -size && index < size) return select(input, axis, index < 0 ? index + size : index);
  const message = `select(): index ${index} out of range for tensor of size ${sizeText(input.shape)} at dimension ${axis}`;
  throw withFault(indexError(message), { kind: 'outOfBounds', index, axis, size });
}

export function diagonalOf(input: Tensor, offset: number, dim1: number, dim2: number): Tensor {
  const [first, second] = [wrapDim(dim1, input.rank), wrapDim(dim2, input.rank)];
  if (first === second) throw runtimeError(`diagonal dimensions cannot be identical ${dim1}, ${dim2}`);
  return diagonal(input, first, second, offset);
}

function unfolded(input: Tensor, dimension: number, size: number, step: number): Tensor {
  const axis = wrapDim(dimension, input.rank);
  const [length, stride] = [input.shape[axis] ?? 1, input.strides[axis] ?? 1];
  if (size < 0) throw runtimeError(`size is ${size} but must be >= 0`);
  if (size > length)
    throw runtimeError(`maximum size for tensor at dimension ${axis} is ${length} but size is ${size}`);
  if (step <= 0) throw runtimeError(`step is ${step} but must be > 0`);
  const count = Math.floor((length - size) / step) + 1;
  return view(input, {
    shape: [...input.shape.map((own, each) => (each === axis ? count : own)), size],
    strides: [...input.strides.map((own, each) => (each === axis ? own * step : own)), stride],
    offset: input.offset,
  });
}

export function restrided(input: Tensor, shape: Shape, strides: readonly number[], offset = input.offset): Tensor {
  if (shape.length !== strides.length) throw runtimeError('mismatch in length of strides and shape');
  if (strides.some((stride) => stride < 0))
    throw runtimeError(
      `as_strided: Negative strides are not supported at the moment, got strides: ${sizeText(strides)}`,
    );
  if (offset < 0) throw runtimeError(`Tensor: invalid storage offset ${offset}`);
  if (shape.some((length) => length < 0))
    throw runtimeError(
      `Storage size calculation overflowed with sizes=${sizeText(shape)} and strides=${sizeText(strides)}`,
    );
  return reworded(
    (fault) =>
      fault.kind === 'outsideBuffer'
        ? runtimeError(
            `setStorage: sizes ${sizeText(shape)}, strides ${sizeText(strides)}, storage offset ${offset}, and itemsize ${itemSize(input.dtype)} requiring a storage size of ${fault.endByte} are out of bounds for storage of size ${fault.byteLength}`,
          )
        : undefined,
    () => view(input, { shape, strides, offset }),
  );
}

function summedTo(input: Tensor, size: Shape): Tensor {
  if (!fitsInto(size, input.shape))
    throw runtimeError(`size {${sizeText(size)}} is not expandable to size {${sizeText(input.shape)}}.`);
  if (sameShape(size, input.shape)) return input;
  const axes = allAxes(input.rank).filter((axis) => size[axis - input.rank + size.length] !== input.shape[axis]);
  const summed = converted(input, accumulatorDType(input));
  return reshaped(
    inWorkingPrecision([summed], (widened) => sumAlong(widened, axes)),
    size,
  );
}

export const DIAGONAL_PARAMS = { offset: withDefault(int, 0), dim1: withDefault(int, 0), dim2: withDefault(int, 1) };

const expand = operation('expand', {
  doc: 'A view that repeats dimensions of length 1 with a stride of zero. -1 keeps a length.',
  forms: METHOD_ONLY,
  params: { input: tensor, size: ints },
  gradFn: 'ExpandBackward0',
  run: ({ input, size }) => expanded(input, size),
});

export const BROADCASTING = [
  define('torch.broadcast_tensors', {
    doc: 'The tensors, each expanded to their common shape.',
    params: { tensors: rest(anything) },
    run({ tensors }) {
      const context = { owner: { name: 'broadcast_tensors', fullName: 'torch.broadcast_tensors' }, name: 'tensors' };
      const shapes = tensors.map((each) => tensor.convert(each, context).shape);
      const shape = broadcastShapes(shapes);
      return new PyTuple(
        tensors.map((each, which) =>
          sameShape(shapes[which], shape) ? each : expand.call([each, new PyTuple(shape)]),
        ),
      );
    },
  }),
  define('torch.broadcast_shapes', {
    doc: 'The shape that these shapes broadcast to.',
    params: { shapes: rest(dims) },
    run({ shapes }) {
      const rank = Math.max(0, ...shapes.map(({ length }) => length));
      const merge = (merged: Shape, shape: Shape, which: number): Shape => {
        const clash = shape.findLastIndex(
          (length, axis) => !tryBroadcastShapes([[length], [merged[rank - shape.length + axis]]]),
        );
        if (shape.findLastIndex((length) => length < 0) > clash)
          throw valueError('Attempting to broadcast a dimension with negative length!');
        if (clash < 0) return broadcastShapes([merged, shape]);
        const reached = merged.map((length, axis) =>
          axis > rank - shape.length + clash && length === 1 ? shape[axis - rank + shape.length] : length,
        );
        const message = `Attempting to broadcast a dimension of length ${shape[clash]} at ${clash - shape.length}! Mismatching argument at index ${which} had ${repr(new PyTuple(shape))}; but expected shape should be broadcastable to ${sizeText(reached)}`;
        throw withFault(runtimeError(message), { kind: 'broadcast', shapes });
      };
      return new TorchSize(shapes.reduce<Shape>(merge, allAxes(rank).fill(1)));
    },
  }),
];

export const WINDOWS = [
  expand,
  operation('expand_as', {
    doc: 'A view expanded to the shape of another tensor.',
    forms: METHOD_ONLY,
    params: { input: tensor, other: tensor },
    gradFn: 'ExpandBackward0',
    run: ({ input, other }) => expanded(input, other.shape),
  }),
  operation('broadcast_to', {
    doc: 'A view expanded to this shape.',
    params: { input: tensor, size: ints },
    gradFn: 'ExpandBackward0',
    run: ({ input, size }) => expanded(input, size),
  }),
  operation('sum_to_size', {
    doc: 'Sums over the dimensions that broadcasting from this size would have repeated.',
    forms: METHOD_ONLY,
    params: { input: tensor, size: ints },
    gradFn: ({ input, size }) =>
      size.length === 0 ? 'SumBackward0' : size.length < input.rank ? 'ViewBackward0' : 'SumBackward1',
    run: ({ input, size }) => summedTo(input, size),
  }),
  operation('narrow', {
    doc: 'A view of length positions of a dimension, from start.',
    isOverloaded: true,
    params: { input: tensor, dim: int, start: int, length: int },
    gradFn: 'SliceBackward0',
    run: ({ input, dim, start, length }) => narrowed(input, dim, start, length),
  }),
  operation('narrow_copy', {
    doc: 'A copy of length positions of a dimension, from start.',
    params: { input: tensor, dim: int, start: int, length: int },
    gradFn: 'NarrowCopyBackward0',
    run: ({ input, dim, start, length }) => copy({ source: narrowed(input, dim, start, length) }),
  }),
  operation('select', {
    doc: 'A view of one position of a dimension, which is dropped.',
    params: { input: tensor, dim: int, index: int },
    gradFn: 'SelectBackward0',
    run: ({ input, dim, index }) => selected(input, dim, index),
  }),
  operation('diagonal', {
    doc: 'A view of the diagonal of two dimensions, which becomes the last one.',
    params: { input: tensor, ...DIAGONAL_PARAMS },
    gradFn: 'DiagonalBackward0',
    run: ({ input, offset, dim1, dim2 }) => diagonalOf(input, offset, dim1, dim2),
  }),
  operation('unfold', {
    doc: 'A view of windows of this size along a dimension, step apart. A new last dimension runs along each.',
    forms: METHOD_ONLY,
    params: { input: tensor, dimension: int, size: int, step: int },
    gradFn: 'UnfoldBackward0',
    run: ({ input, dimension, size, step }) => unfolded(input, dimension, size, step),
  }),
  operation('as_strided', {
    doc: 'A view of the storage with any size, strides and offset.',
    forms: WITH_IN_PLACE,
    isView: true,
    params: { input: tensor, size: ints, stride: ints, storage_offset: optional(int) },
    gradFn: (_, { isInPlace }) => `AsStridedBackward${Number(isInPlace)}`,
    run: ({ input, size, stride, storage_offset }) => restrided(input, size, stride, storage_offset),
  }),
];
