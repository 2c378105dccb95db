// Other shapes and axis orders for the same cells.

import {
  allAxes,
  copy,
  fitsInto,
  type Shape,
  sameShape,
  sizeOf,
  type Tensor,
  tryBroadcastShapes,
  view,
} from '../../../engine';
import { broadcastTo, permute, reshape, squeeze, unsqueeze } from '../../../ops/views';
import { toSize, tryIndex } from '../../../python/core/conversion';
import { toArray } from '../../../python/core/iteration';
import { items, optional } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { fromEnd, isAxisOf } from '../core/checks';
import { convert, type Input } from '../core/conversion';
import { define, off, operand, optionOr, tensorLike } from '../core/define';
import { kernelShape } from '../core/errors';
import { Op } from '../core/op';
import { checkLengths } from '../creation/constants';
import { withDenseGradient } from '../gradients/sparse';

/** Works out the length that is given as -1. Axes of length zero do not count towards it. */
export function resolvedShape(op: Op, own: Shape, wanted: Shape): Shape {
  const unknown = wanted.indexOf(-1);
  for (const [axis, length] of wanted.entries()) {
    if (length < -1) throw op.invalid(`Size ${axis} must be non-negative, not ${length}`);
    if (length === -1 && axis > unknown)
      throw op.invalid(`Only one input size may be -1, not both ${unknown} and ${axis}`);
  }
  const fault = { kind: 'reshape', size: sizeOf(own), shape: wanted } as const;
  let shape = wanted;
  if (unknown >= 0) {
    const known = sizeOf(wanted.filter((length) => length > 0));
    const counted = sizeOf(wanted.includes(0) ? own.filter((length) => length > 0) : own);
    if (counted % known !== 0 && !(wanted.includes(0) && own.includes(0))) {
      throw op.invalid(
        `Input to reshape is a tensor with ${counted} values, but the requested shape requires a multiple of ${known}`,
        fault,
      );
    }
    shape = wanted.with(unknown, Math.floor(counted / known));
  }
  if (sizeOf(shape) === sizeOf(own)) return shape;
  throw op.invalid(
    `Input to reshape is a tensor with ${sizeOf(own)} values, but the requested shape has ${sizeOf(shape)}`,
    fault,
  );
}

export function expandDims(input: Input, axis: Input): Tensor {
  const op = new Op('ExpandDims', [input, axis]);
  const tensor = op.input(input);
  const { values } = op.integers(axis, 'Tdim');
  if (values.length !== 1) throw op.invalid("'dim' must be a tensor with a single value");
  if (!isAxisOf(values[0], tensor.rank + 1))
    throw op.invalid(`Tried to expand dim index ${values[0]} for tensor with ${tensor.rank} dimensions.`);
  return unsqueeze(tensor, [fromEnd(values[0], tensor.rank + 1)]);
}

function squeezed(input: Value, axis: Value | undefined): Tensor {
  const op = new Op('Squeeze', [input]);
  const tensor = op.input(input);
  const { shape, rank } = tensor;
  const given = axis === undefined ? [] : (tryIndex(axis) === undefined ? toArray(axis) : [axis]).map(toSize);
  const stray = given.find((each) => !isAxisOf(each, rank));
  if (stray !== undefined) throw op.invalid(`Tried to squeeze dim index ${stray} for tensor with ${rank} dimensions.`);
  const named = given.map((each) => fromEnd(each, rank));
  const axes = allAxes(rank).filter((own) => (named.length > 0 ? named.includes(own) : shape[own] === 1));
  const long = axes.find((own) => shape[own] !== 1);
  if (long !== undefined)
    throw op.invalid(`Can not squeeze dim[${long}], expected a dimension of 1, got ${shape[long]}`);
  return squeeze(tensor, axes);
}

function permutation(op: Op, perm: Value, rank: number): number[] {
  const { shape, values } = op.integers(perm, 'Tperm');
  if (shape.length !== 1) throw op.invalid(`perm must be rank 1, got shape ${kernelShape(shape)}`);
  if (values.length !== rank)
    throw op.invalid(`transpose expects a vector of size ${rank}. But input(1) is a vector of size ${values.length}`);
  const stray = values.find((axis) => axis < 0 || axis >= rank);
  if (stray !== undefined) throw op.invalid(`${stray} is out of range [0 .. ${rank})`);
  const missing = allAxes(rank).find((axis) => !values.includes(axis));
  if (missing !== undefined) throw op.invalid(`${missing} is missing from {${values.join(',')}}.`);
  return [...values];
}

function broadcast(input: Value, shape: Value): Tensor {
  const op = new Op('BroadcastTo', [input, shape]);
  const tensor = op.input(input);
  const given = op.integers(shape, 'Tidx');
  if (given.shape.length !== 1)
    throw op.invalid(`shape must be a vector of {int32,int64}, got shape ${kernelShape(given.shape)}`);
  const [from, to] = [tensor.shape, checkLengths(op, given.values)];
  if (fitsInto(from, to)) return copy({ source: broadcastTo(tensor, to) });
  const fault = { kind: 'broadcastTo', from, to } as const;
  if (from.length > to.length)
    throw op.invalid(
      `Rank of input (${from.length}) must be no greater than rank of output shape (${to.length}).`,
      fault,
    );
  const message = tryBroadcastShapes([from, to])
    ? `Unable to broadcast tensor of shape ${kernelShape(from)} to tensor of shape ${kernelShape(to)}`
    : `Incompatible shapes: ${kernelShape(from)} vs. ${kernelShape(to)}`;
  throw op.invalid(message, fault);
}

export const axisFunctions = [
  define('reshape', {
    doc: 'The same cells in row-major order, in another shape. One length may be -1.',
    params: { tensor: operand, shape: operand },
    run({ tensor, shape }) {
      const op = new Op('Reshape', [tensor, shape]);
      const [source, sizes] = [op.input(tensor), op.integers(shape, 'Tshape')];
      if (sizes.shape.length > 1) throw op.invalid(`sizes input must be 1-D, not ${kernelShape(sizes.shape)}`);
      const resolved = resolvedShape(op, source.shape, sizes.values);
      return sameShape(resolved, source.shape) ? withDenseGradient(source) : reshape(source, resolved);
    },
  }),
  define('expand_dims', {
    doc: 'Adds an axis of length 1.',
    params: { input: operand, axis: operand },
    run: ({ input, axis }) => expandDims(input, axis),
  }),
  define('squeeze', {
    doc: 'Removes some axes of length 1, or all of them.',
    params: { input: operand, axis: optional(operand) },
    run: ({ input, axis }) => squeezed(input, axis),
  }),
  define('transpose', {
    doc: 'A copy with the axes in another order, by default reversed.',
    params: { a: tensorLike, perm: optional(operand), conjugate: off, name: optionOr('transpose') },
    run({ a, perm }) {
      const axes =
        perm === undefined ? allAxes(a.rank).reverse() : permutation(new Op('Transpose', [a, perm]), perm, a.rank);
      return copy({ source: permute(a, axes) });
    },
  }),
  define('broadcast_to', {
    doc: 'A copy that repeats the cells to fill this shape.',
    params: { input: operand, shape: operand },
    run: ({ input, shape }) => broadcast(input, shape),
  }),
  define('identity_n', {
    doc: 'Tensors with the same cells.',
    params: { input: items },
    run: ({ input }) => input.map((each) => convert(each)).map((tensor) => view(tensor, tensor)),
  }),
  define('identity', {
    doc: 'A tensor with the same cells.',
    params: { input: tensorLike },
    run: ({ input }) => view(input, input),
  }),
];
