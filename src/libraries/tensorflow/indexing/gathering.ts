// `tf.gather` and `tf.gather_nd`.
import {
  allAxes,
  gather,
  quietly,
  readNumbers,
  type Selection,
  type Shape,
  sizeOf,
  type Tensor,
} from '../../../engine';
import { cast, vector } from '../../../ops/basics';
import { alignMask } from '../../../ops/indexing';
import { sumAlong } from '../../../ops/reductions';
import { reshape, select } from '../../../ops/views';
import { valueError } from '../../../python/core/errors';
import { int, optional, unsupportedUnless, withDefault } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { cellText, findCell, findOutside, fromEnd, isOutside } from '../core/checks';
import { convert, type Input } from '../core/conversion';
import { define, name, operand, runtimeOption } from '../core/define';
import { kernelShape } from '../core/errors';
import { indexAttribute, Op } from '../core/op';
import { Variable } from '../core/values';
import { withSparseGradient } from '../gradients/sparse';
import { resolvedShape } from '../shaping/axes';

const INDICES = indexAttribute('Tindices', 'int16');

function checkBatch(op: Op, source: Tensor, places: Tensor, axis: number, given: number): number {
  if (Math.abs(given) > places.rank)
    throw op.invalid(`Expected batch_dims in the range [${-places.rank}, ${places.rank}], but got ${given}`);
  const batch = fromEnd(given, places.rank);
  if (batch >= source.rank) throw op.invalid(`batch_dims (${batch}) must be less than rank(params) (${source.rank}).`);
  if (axis < batch) throw op.invalid(`batch_dims (${batch}) must be less than or equal to axis (${axis}).`);
  const differs = allAxes(batch).find((own) => source.shape[own] !== places.shape[own]);
  if (differs === undefined) return batch;
  throw op.invalid(
    `params.shape[${differs}]: ${source.shape[differs]} should be equal to indices.shape[${differs}]: ${places.shape[differs]}`,
  );
}

/** The axes of `places` after its first `batch` take the place of `axis`. */
function batchedSelection({ shape: own, rank }: Tensor, places: Tensor, axis: number, batch: number): Selection {
  const inner = places.shape.slice(batch);
  const shape = own.toSpliced(axis, 1, ...inner);
  const aligned = shape.map((length, position) =>
    position < batch || (position >= axis && position < axis + inner.length) ? length : 1,
  );
  const index = reshape(cast(places, 'int64'), aligned);
  return {
    shape,
    picks: allAxes(rank).map((each) => (each === axis ? index : each < axis ? each : each + inner.length - 1)),
  };
}

export function gatherAlong(params: Input, indices: Input, along: Input, batchDims: number): Tensor {
  const lookup = new Op('GatherV2', [params, indices, along]);
  const {
    shape,
    values: [given],
  } = lookup.integers(along, 'Taxis');
  if (given === undefined || sizeOf(shape) > 1) throw lookup.invalid('axis must be scalar');
  const op = new Op(given === 0 && params instanceof Variable ? 'ResourceGather' : 'GatherV2', [
    params,
    indices,
    along,
  ]);
  const [source, places] = [op.input(params), op.input(indices, INDICES)];
  if (source.rank === 0) throw op.invalid('params must be at least 1 dimensional');
  const leastRank = given < 0 ? -given : given + 1;
  if (source.rank < leastRank) throw op.invalid(`Shape must be at least rank ${leastRank} but is rank ${source.rank}`);
  const axis = fromEnd(given, source.rank);
  // Along axis 0, TensorFlow drops `batch_dims`.
  const batch = given === 0 ? 0 : checkBatch(op, source, places, axis, batchDims);
  const selection = batchedSelection(source, places, axis, batch);
  const size = source.shape[axis];
  const stray = selection.shape.includes(0) ? undefined : findOutside(places, size);
  if (stray)
    throw op.invalid(`indices${stray.text} is not in [0, ${size})`, {
      kind: 'outOfBounds',
      index: stray.index,
      axis,
      size,
    });
  const work = (): Tensor => gather({ source, ...selection });
  return given === 0 ? withSparseGradient(source, places, work) : work();
}

/** Each row of `coordinates` names a cell or a slice, on the axes after the first `batch`. */
export function selectionByRows(shape: Shape, coordinates: Tensor, batch = 0): Selection {
  const outer = coordinates.shape.slice(0, -1);
  const end = batch + coordinates.shape[outer.length];
  const selected = [...outer, ...shape.slice(end)];
  const wide = cast(coordinates, 'int64');
  const picks = shape.map((_, axis) => {
    if (axis < batch) return axis;
    return axis < end
      ? alignMask(select(wide, outer.length, axis - batch), 0, selected.length)
      : axis - end + outer.length;
  });
  return { shape: selected, picks };
}

/** The last row that names no cell of this shape: where it stands, and what it holds. */
export function findStrayRow(shape: Shape, coordinates: Tensor): { cell: number[]; row: number[] } | undefined {
  const last = coordinates.rank - 1;
  const cell = findCell(
    () => sumAlong(isOutside(coordinates, vector(shape.slice(0, coordinates.shape[last]))), [last]),
    'last',
  );
  return (
    cell && {
      cell,
      row: quietly(() => readNumbers(cell.reduce((rows, position) => select(rows, 0, position), coordinates))),
    }
  );
}

function checkRowBatch(source: Tensor, coordinates: Tensor, batch: number): void {
  if (batch < 0) throw valueError('tf.gather_nd does not allow negative batch_dims.');
  for (const [label, { rank }] of Object.entries({ indices: coordinates, params: source }))
    if (batch >= rank)
      throw valueError(`Argument \`batch_dims\` = ${batch} must be less than rank(\`${label}\`) = ${rank}`);
  resolvedShape(new Op('Reshape', []), coordinates.shape, [
    sizeOf(source.shape.slice(0, batch)),
    ...coordinates.shape.slice(batch),
  ]);
}

function strayRowText(source: Tensor, coordinates: Tensor, batch: number): string | undefined {
  const stray = findStrayRow(source.shape.slice(batch), coordinates);
  if (!stray) return undefined;
  const leading = stray.cell.slice(0, batch);
  // TensorFlow flattens the batch, and puts its coordinates in front of each row.
  const flat = leading.reduce((sum, position, axis) => sum * source.shape[axis] + position, 0);
  const cell = batch === 0 ? stray.cell : [flat, ...stray.cell.slice(batch)];
  return `indices${cellText(cell)} = [${[...leading, ...stray.row].join(', ')}]`;
}

export function gatherRows(params: Value, indices: Value, batch: number): Tensor {
  const inputs: Input[] = batch === 0 ? [params, indices] : [convert(params), convert(indices)];
  const op = new Op(inputs[0] instanceof Variable ? 'ResourceGatherNd' : 'GatherNd', inputs);
  const [source, given] = [op.input(inputs[0]), op.input(inputs[1], INDICES)];
  if (batch !== 0) checkRowBatch(source, given, batch);
  if (source.rank === 0) throw op.invalid('params must be at least a vector');
  if (given.rank === 0) throw op.invalid('indices must be at least a vector');
  const coordinates =
    batch === 0 ? given : reshape(given, [...source.shape.slice(0, batch), ...given.shape.slice(batch)]);
  const depth = batch + coordinates.shape[coordinates.rank - 1];
  if (depth > source.rank)
    throw op.invalid(`index innermost dimension length must be <= params rank; saw: ${depth} vs. ${source.rank}`);
  if (source.size === 0 && sizeOf(coordinates.shape.slice(0, -1)) > 0)
    throw op.invalid(`Requested more than 0 entries, but params is empty.  Params shape: ${kernelShape(source.shape)}`);
  const stray = strayRowText(source, coordinates, batch);
  if (stray)
    throw op.invalid(`${stray} does not index into param shape ${kernelShape(source.shape)}, node name: ${op.kind}`);
  const work = (): Tensor => gather({ source, ...selectionByRows(source.shape, coordinates, batch) });
  const picksRows = batch === 0 && depth === 1 && coordinates.rank === 2;
  return picksRows ? withSparseGradient(source, select(coordinates, 1, 0), work) : work();
}

export const gathering = [
  define('gather', {
    doc: 'The slices at these positions along an axis. The first `batch_dims` axes each have positions of their own.',
    params: {
      params: operand,
      indices: operand,
      validate_indices: runtimeOption,
      axis: optional(operand),
      batch_dims: withDefault(int, 0),
    },
    run: ({ params, indices, batch_dims, axis = batch_dims }) => gatherAlong(params, indices, axis, batch_dims),
  }),
  define('gather_nd', {
    doc: 'The cell or slice that each row of coordinates names.',
    params: {
      params: operand,
      indices: operand,
      batch_dims: withDefault(int, 0),
      name,
      bad_indices_policy: unsupportedUnless(''),
    },
    run: ({ params, indices, batch_dims }) => gatherRows(params, indices, batch_dims),
  }),
];
