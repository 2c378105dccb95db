// Several tensors copied into one.

import { type DType, fill, normalizeAxis, sameShape, type Tensor, toElement } from '../../../engine';
import { concatenate } from '../../../ops/concatenate';
import { runtimeError, valueError } from '../../../python/core/errors';
import { tick } from '../../../python/core/machine';
import { withDefault } from '../../../python/core/params';
import { type Operation, operation } from '../core/operation';
import { int, tensors } from '../core/params';
import { promoteTypes } from '../core/promotion';
import { channelsLastOrder, isChannelsLast } from '../core/strides';
import { sizeText } from '../core/wording';
import { reshaped, unsqueezed } from './layouts';
import { atLeast } from './reshaping';

/** `torch.cat`. An empty vector may stand among tensors of any shape, and counts only for its dtype. */
export function joined(all: readonly Tensor[], dim: number): Tensor {
  if (all.length === 0) throw valueError('torch.cat(): expected a non-empty list of Tensors');
  const scalarAt = all.findIndex(({ rank }) => rank === 0);
  if (scalarAt >= 0) throw runtimeError(`zero-dimensional tensor (at position ${scalarAt}) cannot be concatenated`);
  const dtype: DType = all.map((part) => part.dtype).reduce(promoteTypes);
  const parts = all.filter(({ shape }) => !sameShape(shape, [0]));
  if (parts.length === 0) return fill({ shape: [0], dtype, value: toElement(dtype, 0) });
  const [{ shape, rank }] = parts;
  const axis = normalizeAxis(dim, rank);
  for (const part of parts) {
    if (part.rank !== rank)
      throw runtimeError(`Tensors must have same number of dimensions: got ${rank} and ${part.rank}`);
    const clash = shape.findIndex((length, own) => own !== axis && length !== part.shape[own]);
    if (clash < 0) continue;
    throw runtimeError(
      `Sizes of tensors must match except in dimension ${axis}. Expected size ${shape[clash]} but got size ${part.shape[clash]} for tensor number ${all.indexOf(part)} in the list.`,
    );
  }
  return concatenate(parts, axis, dtype, all.every(isChannelsLast) ? channelsLastOrder(rank) : undefined);
}

export function stacked(parts: readonly Tensor[], dim: number): Tensor {
  if (parts.length === 0) throw runtimeError('stack expects a non-empty TensorList');
  const [{ shape, rank }] = parts;
  const axis = normalizeAxis(dim, rank + 1);
  const odd = parts.findIndex((part) => !sameShape(part.shape, shape));
  if (odd >= 0) {
    throw runtimeError(
      `stack expects each tensor to be equal size, but got ${sizeText(shape)} at entry 0 and ${sizeText(parts[odd].shape)} at entry ${odd}`,
    );
  }
  const withAxis = parts.map((part) => {
    tick();
    return unsqueezed(part, axis);
  });
  const dtype = parts.map((part) => part.dtype).reduce(promoteTypes);
  return concatenate(withAxis, axis, dtype, withAxis.every(isChannelsLast) ? channelsLastOrder(rank + 1) : undefined);
}

const JOINING = { forms: ['function', 'out'], gradFn: 'CatBackward0' } as const;

function joinAs(
  name: string,
  doc: string,
  prepare: (part: Tensor) => Tensor,
  axis: number,
  aliases?: string[],
): Operation {
  return operation(name, {
    ...JOINING,
    doc,
    aliases,
    params: { tensors },
    run({ tensors }) {
      if (tensors.length === 0) throw runtimeError(`${name} expects a non-empty TensorList`);
      const parts = tensors.map(prepare);
      return joined(parts, Math.min(axis, parts[0].rank - 1));
    },
  });
}

export const JOINS = [
  operation('cat', {
    ...JOINING,
    doc: 'Joins tensors along a dimension that they have.',
    aliases: ['concat', 'concatenate'],
    params: { tensors, dim: withDefault(int, 0) },
    run: ({ tensors, dim }) => joined(tensors, dim),
  }),
  operation('stack', {
    ...JOINING,
    doc: 'Joins tensors of one shape along a new dimension.',
    params: { tensors, dim: withDefault(int, 0) },
    gradFn: 'StackBackward0',
    run: ({ tensors, dim }) => stacked(tensors, dim),
  }),
  joinAs('hstack', 'Joins tensors side by side.', (part) => atLeast(1, part), 1),
  joinAs('vstack', 'Joins tensors one below another.', (part) => atLeast(2, part), 0, ['row_stack']),
  joinAs('dstack', 'Joins tensors along the third dimension.', (part) => atLeast(3, part), 2),
  joinAs(
    'column_stack',
    'Joins tensors side by side, with vectors as columns.',
    (part) => (part.rank < 2 ? reshaped(part, [part.size, 1]) : part),
    1,
  ),
];
