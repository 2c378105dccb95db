// PyTorch's arithmetic for views. It differs from the engine's only where no cell can tell: in the strides of axes of
// length 1, and in the offsets of empty tensors. `stride()` and `storage_offset()` show both.

import {
  copy,
  denseLayout,
  type Layout,
  note,
  reshapeLayout,
  type Shape,
  sameShape,
  sizeOf,
  type Tensor,
  view,
} from '../../../engine';
import { runtimeError } from '../../../python/core/errors';
import { withFault } from '../../wording';
import { nativeTypeName } from '../core/dtypes';
import { withNewAxis } from '../core/strides';
import { sizeText, wordFault } from '../core/wording';

/** Python's slice with a positive step. The bounds may lie anywhere. */
export function sliceLayout(layout: Layout, axis: number, start: number, stop: number, step = 1): Layout {
  const [length, stride] = [layout.shape[axis], layout.strides[axis]];
  const clamp = (bound: number): number => Math.max(0, Math.min(length, bound < 0 ? bound + length : bound));
  const count = Math.max(0, Math.ceil((clamp(stop) - clamp(start)) / step));
  return {
    shape: layout.shape.with(axis, count),
    strides: layout.strides.with(axis, stride * step),
    offset: layout.offset + clamp(start) * stride,
  };
}

export function sliced(input: Tensor, axis: number, start: number, stop: number, step = 1): Tensor {
  return view(input, sliceLayout(input, axis, start, stop, step));
}

export function unsqueezed(input: Tensor, axis: number): Tensor {
  return view(input, withNewAxis(input, axis));
}

/** Works out the one length that may be -1. */
function inferShape(shape: Shape, size: number): Shape {
  for (const [axis, length] of shape.entries()) {
    if (length === -1 && shape.indexOf(-1) < axis) throw runtimeError('only one dimension can be inferred');
    if (length < -1)
      throw runtimeError(`invalid shape dimension ${length} at index ${axis} of shape ${sizeText(shape)}`);
  }
  const known = sizeOf(shape.filter((length) => length !== -1));
  if (!shape.includes(-1) && known === size) return shape;
  if (shape.includes(-1) && known > 0 && size % known === 0) return shape.with(shape.indexOf(-1), size / known);
  if (known !== size) throw wordFault({ kind: 'reshape', size, shape });
  throw runtimeError(
    `cannot reshape tensor of 0 elements into shape ${sizeText(shape)} because the unspecified dimension size -1 can be any value and is ambiguous`,
  );
}

/** The stretches of neighbouring axes whose cells are evenly spaced, the innermost first. */
function evenStretches({ shape, strides }: Layout): { count: number; stride: number }[] {
  const stretches = [{ count: 1, stride: strides.at(-1) ?? 1 }];
  for (let axis = shape.length - 1; axis >= 0; axis--) {
    const inner = stretches[stretches.length - 1];
    if (shape[axis] === 1 || strides[axis] === inner.count * inner.stride) inner.count *= shape[axis];
    else stretches.push({ count: shape[axis], stride: strides[axis] });
  }
  return stretches;
}

/** Undefined when an axis of the new shape would span two stretches. */
function viewLayout(layout: Layout, shape: Shape): Layout | undefined {
  const { offset } = layout;
  if (shape.includes(0)) return sameShape(shape, layout.shape) ? layout : { ...denseLayout(shape), offset };
  const strides = shape.map(() => 1);
  let axis = shape.length - 1;
  for (const { count, stride } of evenStretches(layout)) {
    let covered = 1;
    for (; axis >= 0 && (covered < count || shape[axis] === 1); axis--) {
      strides[axis] = covered * stride;
      covered *= shape[axis];
    }
    if (covered !== count) return undefined;
  }
  return { shape, strides, offset };
}

function tryView(input: Tensor, shape: Shape): Tensor | undefined {
  const layout = viewLayout(input, shape);
  if (layout) return view(input, layout);
  const outcome = reshapeLayout(input, shape);
  if ('unmergeable' in outcome) note({ kind: 'unmergeable', source: input, axes: outcome.unmergeable });
  return undefined;
}

export function viewed(input: Tensor, shape: Shape): Tensor {
  const result = tryView(input, inferShape(shape, input.size));
  if (result) return result;
  throw runtimeError(
    "view size is not compatible with input tensor's size and stride (at least one dimension spans across two contiguous subspaces). Use .reshape(...) instead.",
  );
}

export function reshaped(input: Tensor, shape: Shape): Tensor {
  const resolved = inferShape(shape, input.size);
  return tryView(input, resolved) ?? view(copy({ source: input }), denseLayout(resolved));
}

/** A length of -1 keeps that of the input. */
export function expanded(input: Tensor, sizes: Shape): Tensor {
  const added = sizes.length - input.rank;
  const fault = { kind: 'broadcastTo', from: input.shape, to: sizes } as const;
  if (added < 0) {
    const kind = nativeTypeName(input.dtype);
    const message = `expand(${kind}{${sizeText(input.shape)}}, size=${sizeText(sizes)}): the number of sizes provided (${sizes.length}) must be greater or equal to the number of dimensions in the tensor (${input.rank})`;
    throw withFault(runtimeError(message), fault);
  }
  const [shape, strides] = [[...sizes], sizes.map(() => 0)];
  for (let axis = sizes.length - 1; axis >= 0; axis--) {
    const length = axis < added ? 1 : input.shape[axis - added];
    if (sizes[axis] === -1 && axis < added)
      throw runtimeError(
        `The expanded size of the tensor (-1) isn't allowed in a leading, non-existing dimension ${axis}`,
      );
    if (sizes[axis] === -1) shape[axis] = length;
    if (shape[axis] !== length && length !== 1) throw wordFault(fault);
    if (shape[axis] < 0) throw runtimeError('numel: integer multiplication overflow');
    if (shape[axis] === length && input.rank > 0)
      strides[axis] = axis < added ? shape[axis + 1] * strides[axis + 1] : input.strides[axis - added];
  }
  return view(input, { shape, strides, offset: input.offset });
}
