// Writing to the cells or slices that rows of coordinates name.

import { type Combiner, copy, readNumbers, type Shape, sameShape, scatter, sizeOf, type Tensor } from '../../../engine';
import { full } from '../../../ops/basics';
import { reshape } from '../../../ops/views';
import type { NativeFunction } from '../../../python/core/define';
import { unsupportedUnless } from '../../../python/core/params';
import { cellText, refuseNaN, startsWith } from '../core/checks';
import { define, operand } from '../core/define';
import { kernelShape } from '../core/errors';
import { indexAttribute, Op } from '../core/op';
import { checkLengths } from '../creation/constants';
import { findStrayRow, selectionByRows } from './gathering';

const described = (label: string, shape: Shape): string => `${label}[shape=${kernelShape(shape)}]`;

function checkRanks(op: Op, shape: Shape, indices: Tensor, updates: Tensor): void {
  if (indices.rank < 1)
    throw op.invalid(`Indices shape must have rank at least one. Found:${kernelShape(indices.shape)}`);
  if (updates.rank < 1)
    throw op.invalid(`Updates shape must have rank at least one. Found:${kernelShape(updates.shape)}`);
  if (indices.size === 0 && updates.size > 0) throw op.invalid('Indices and updates specified for empty output shape');
  if (sizeOf(shape) === 0 && indices.size > 0 && updates.size > 0)
    throw op.invalid(`Indices and updates specified for empty output.  indices shape: ${kernelShape(indices.shape)}`);
}

/** Every scatter ends here. A vector of indices counts as a column. */
export function scatterRows(op: Op, target: Tensor, indices: Tensor, updates: Tensor, combine?: Combiner): void {
  const coordinates = indices.rank > 1 ? indices : reshape(indices, [indices.size, 1]);
  const outer = coordinates.shape.slice(0, -1);
  const depth = coordinates.shape[outer.length];
  if (target.rank === 0) throw op.invalid('Output must be at least 1-D, got shape: []');
  if (!startsWith(updates.shape, outer)) {
    const [count, found] = [outer[0], updates.shape[0] ?? 0];
    throw op.invalid(
      `Dimensions [0,1) of ${described('indices', indices.shape)} = ${count} must match dimensions [0,1) of ${described('updates', updates.shape)} = ${found}`,
    );
  }
  if (depth > target.rank || !sameShape(updates.shape.slice(outer.length), target.shape.slice(depth))) {
    throw op.invalid(
      `Dimensions [${depth},${target.rank}) of ${described('input', target.shape)} must match dimensions [${outer.length},${updates.rank}) of ${described('updates', updates.shape)}`,
    );
  }
  if (updates.size === 0) return;
  const stray = findStrayRow(target.shape, coordinates);
  if (stray) {
    throw op.invalid(
      `indices${cellText(stray.cell)} = [${stray.row.join(', ')}] does not index into shape ${kernelShape(target.shape)}`,
    );
  }
  if (combine === 'maximum' || combine === 'minimum') refuseNaN(`Scattering the ${combine} of`, updates);
  scatter({
    target,
    ...selectionByRows(target.shape, coordinates),
    values: updates,
    combine,
    creditsOverwritten: true,
  });
}

const bad_indices_policy = unsupportedUnless('');

const scatterNd = define('scatter_nd', {
  doc: 'Zeros of this shape, with each update added where its row of coordinates says.',
  params: { indices: operand, updates: operand, shape: operand, bad_indices_policy },
  run(args) {
    const op = new Op('ScatterNd', [args.indices, args.updates, args.shape]);
    const updates = op.input(args.updates);
    const [indices, lengths] = op.matching([args.indices, args.shape], indexAttribute('Tindices', 'int16'));
    if (lengths.rank !== 1) throw op.invalid('Shape must be a vector');
    const shape = checkLengths(op, readNumbers(lengths));
    checkRanks(op, shape, indices, updates);
    const outer = indices.rank - 1;
    const depth = indices.shape[outer];
    if (!startsWith(updates.shape, indices.shape.slice(0, -1))) {
      throw op.invalid(
        `Dimensions [0,${outer}) of ${described('indices', indices.shape)} must match dimensions [0,${outer}) of ${described('updates', updates.shape)}`,
      );
    }
    if (updates.rank - outer !== shape.length - depth || !sameShape(updates.shape.slice(outer), shape.slice(depth))) {
      throw op.invalid(
        `Dimensions [${depth},${shape.length}) of ${described('input', shape)} must match dimensions [${outer},${updates.rank}) of ${described('updates', updates.shape)}`,
      );
    }
    const target = full(shape, 0, updates.dtype);
    scatterRows(op, target, indices, updates, 'add');
    return target;
  },
});

function checkUpdates(op: Op, { shape, rank }: Tensor, indices: Tensor, updates: Tensor): void {
  const outer = indices.rank - 1;
  const depth = indices.shape[outer];
  const [own, given] = [kernelShape(shape), kernelShape(updates.shape)];
  if (!startsWith(updates.shape, indices.shape.slice(0, -1))) {
    throw op.invalid(
      `Outer dimensions of indices and update must match. Indices shape: ${kernelShape(indices.shape)}, updates shape:${given}`,
    );
  }
  if (updates.rank - outer !== rank - depth) {
    throw op.invalid(
      `Inner dimensions of output shape must match inner dimensions of updates shape. Output: ${own} updates: ${given}`,
    );
  }
  if (!sameShape(updates.shape.slice(outer), shape.slice(depth))) {
    throw op.invalid(
      `The inner ${rank - depth} dimensions of output.shape=${own} must match the inner ${updates.rank - outer} dimensions of updates.shape=${given}`,
    );
  }
}

function tensorScatter(word: string, doc: string, combine?: Combiner): NativeFunction {
  return define(`tensor_scatter_nd_${word.toLowerCase()}`, {
    doc: `A copy ${doc} where each row of coordinates says.`,
    params: { tensor: operand, indices: operand, updates: operand, ...(combine && { bad_indices_policy }) },
    run(args) {
      const op = new Op(`TensorScatter${word}`, [args.tensor, args.indices, args.updates]);
      const [tensor, updates] = op.matching([args.tensor, args.updates]);
      const indices = op.input(
        args.indices,
        combine ? indexAttribute('Tindices') : { name: 'Tindices', allowed: ['int16', 'int32', 'int64', 'uint16'] },
      );
      checkRanks(op, tensor.shape, indices, updates);
      checkUpdates(op, tensor, indices, updates);
      const target = copy({ source: tensor });
      scatterRows(op, target, indices, updates, combine);
      return target;
    },
  });
}

export const scattering = [
  scatterNd,
  tensorScatter('Update', 'with the updates written'),
  tensorScatter('Add', 'with the updates added', 'add'),
  tensorScatter('Sub', 'with the updates subtracted', 'subtract'),
  tensorScatter('Max', 'that keeps the larger of cell and update', 'maximum'),
  tensorScatter('Min', 'that keeps the smaller of cell and update', 'minimum'),
];
