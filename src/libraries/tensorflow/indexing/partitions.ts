// Dealing rows out into several tensors, and back into one.
import { allAxes, readNumbers, sameShape, scatter, sizeOf, step, type Tensor } from '../../../engine';
import { apply, cast, full, positions } from '../../../ops/basics';
import { booleanMask } from '../../../ops/boolean-mask';
import { stack } from '../../../ops/concatenate';
import { unravelPositions } from '../../../ops/coordinates';
import { selectionAt } from '../../../ops/take';
import { unsqueeze } from '../../../ops/views';
import { valueError } from '../../../python/core/errors';
import { checkItemCount } from '../../../python/core/limits';
import { int, items } from '../../../python/core/params';
import { findOutside, startsWith } from '../core/checks';
import { define, operand } from '../core/define';
import { invalidArgument, kernelShape } from '../core/errors';
import { Op } from '../core/op';

const dynamicPartition = define('dynamic_partition', {
  doc: 'A tensor for each partition, with the rows whose number in `partitions` names it.',
  params: { data: operand, partitions: operand, num_partitions: int },
  run({ data, partitions, num_partitions: count }) {
    if (count < 1) throw invalidArgument(`Value for attr 'num_partitions' of ${count} must be at least minimum 1`);
    checkItemCount(count);
    const op = new Op('DynamicPartition', [data, partitions], { arity: `num_partitions_${count}` });
    const [source, ids] = [op.input(data), op.fixed(partitions, 'int32')];
    if (!startsWith(source.shape, ids.shape)) {
      throw op.invalid(
        `data.shape must start with partitions.shape, got data.shape = ${kernelShape(source.shape)}, partitions.shape = ${kernelShape(ids.shape)}`,
      );
    }
    const stray = findOutside(ids, count);
    if (stray) throw op.invalid(`partitions${stray.text} is not in [0, ${count})`);
    const [rows, rowIds] = ids.rank === 0 ? [unsqueeze(source, [0]), unsqueeze(ids, [0])] : [source, ids];
    return allAxes(count).map((id) => step(`partition ${id}`, () => booleanMask(rows, apply('equal', rowIds, id), 0)));
  },
});

function rowShapeOf(op: Op, places: readonly Tensor[], parts: readonly Tensor[]): number[] {
  const shapesAt = (which: number): string => `data[${which}].shape = ${kernelShape(parts[which].shape)}`;
  const first = parts[0].shape.slice(places[0].rank);
  for (const [which, { shape }] of parts.entries()) {
    const own = places[which].shape;
    if (!startsWith(shape, own))
      throw op.invalid(`${shapesAt(which)} does not start with indices[${which}].shape = ${kernelShape(own)}`);
    if (sameShape(shape.slice(own.length), first)) continue;
    throw op.invalid(
      `Need data[0].shape[${places[0].rank}:] = data[${which}].shape[${own.length}:], got ${shapesAt(0)}, ${shapesAt(which)}, indices[0].shape = ${kernelShape(places[0].shape)}, indices[${which}].shape = ${kernelShape(own)}`,
    );
  }
  return first;
}

const dynamicStitch = define('dynamic_stitch', {
  doc: 'One tensor in which the rows of each `data[i]` stand at `indices[i]`.',
  params: { indices: items, data: items },
  run({ indices, data }) {
    if (indices.length !== data.length) {
      throw valueError(
        `List argument 'data' to 'dynamic_stitch' Op with length ${data.length} must match length ${indices.length} of argument 'indices'.`,
      );
    }
    if (data.length === 0) throw invalidArgument("Value for attr 'N' of 0 must be at least minimum 1");
    const op = new Op('DynamicStitch', [...indices, ...data], { arity: `N_${data.length}` });
    const [parts, places] = [op.matching(data), indices.map((each) => op.fixed(each, 'int32'))];
    const rowShape = rowShapeOf(op, places, parts);
    const lists = places.map(readNumbers);
    for (const list of lists) {
      const negative = list.findIndex((index) => index < 0);
      if (negative >= 0) throw op.invalid(`indices[${negative}] is out of range`);
    }
    const count = lists.flat().reduce((most, index) => Math.max(most, index + 1), 0);
    const target = full([count, ...rowShape], 0, parts[0].dtype);
    for (const [which, values] of parts.entries())
      scatter({ target, ...selectionAt(target, cast(places[which], 'int64'), 0), values, creditsOverwritten: true });
    return target;
  },
});

const unravelIndex = define('unravel_index', {
  doc: 'The coordinates of row-major positions in a shape, with a row for each axis.',
  params: { indices: operand, dims: operand },
  run({ indices, dims }) {
    const op = new Op('UnravelIndex', [indices, dims]);
    const [flat, lengths] = op.matching([indices, dims]);
    if (flat.rank > 1) throw op.invalid(`The indices can only be scalar or vector, got "${kernelShape(flat.shape)}"`);
    if (lengths.rank !== 1) throw op.invalid(`The indices can only be 1-D, got "${kernelShape(lengths.shape)}"`);
    const shape = readNumbers(lengths);
    const negative = shape.findIndex((length) => length < 0);
    if (negative >= 0)
      throw op.invalid(`Input dims cannot be negative. Got dim = ${shape[negative]} at index ${negative}`);
    if (findOutside(flat, sizeOf(shape))) throw op.invalid('index is out of bound as with dims');
    return stack(unravelPositions(cast(flat, 'int64'), shape), 0, flat.dtype);
  },
});

const invertPermutation = define('math.invert_permutation', {
  doc: 'For each position, where it stands in a permutation.',
  params: { x: operand },
  run({ x }) {
    const op = new Op('InvertPermutation', [x]);
    const order = op.input(x);
    if (order.rank !== 1) throw op.invalid('invert_permutation expects a 1D vector.');
    const seen = new Set<number>();
    for (const place of readNumbers(order)) {
      if (place < 0 || place >= order.size) throw op.invalid(`${place} is not between 0 and ${order.size}`);
      if (seen.has(place)) throw op.invalid(`${place} is duplicated in the input.`);
      seen.add(place);
    }
    const target = full(order.shape, 0, order.dtype);
    scatter({
      target,
      shape: order.shape,
      picks: [cast(order, 'int64')],
      values: cast(positions(order.size), order.dtype),
    });
    return target;
  },
});

export const partitions = [dynamicPartition, dynamicStitch, unravelIndex, invertPermutation];
