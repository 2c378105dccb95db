// Copies that repeat, mirror or rotate a tensor's cells.

import { allAxes, copy, normalizeAxis, type Shape, type Tensor } from '../../../engine';
import { apply, cast, positions } from '../../../ops/basics';
import { holdsAnywhere } from '../../../ops/reductions';
import { repeatBy, repeatEach, roll, tile } from '../../../ops/repeat';
import { broadcastTo, flip, unsqueeze } from '../../../ops/views';
import { runtimeError } from '../../../python/core/errors';
import { keywordOnly, omittable, optional, withDefault } from '../../../python/core/params';
import { wrapDim, wrapDims } from '../core/dims';
import { METHOD_ONLY, type Operation, operation, overload } from '../core/operation';
import { dims, int, ints, tensor } from '../core/params';
import { channelsLastOrder, cloned, isChannelsLast, preservedStrides } from '../core/strides';
import { refuseUnsigned } from '../core/unsigned';
import { checkLengths, missingKernel } from '../core/wording';
import { transposed } from './axes';
import { viewed } from './layouts';
import { flattened } from './reshaping';

function repeated(input: Tensor, counts: Shape): Tensor {
  if (counts.length < input.rank)
    throw runtimeError('Number of dimensions of repeat dims can not be smaller than number of dimensions of tensor');
  const padded = unsqueeze(input, allAxes(counts.length - input.rank));
  checkLengths(counts.map((count, axis) => count * padded.shape[axis]));
  return tile(padded, counts.map(Math.abs));
}

function interleaved(source: Tensor, repeats: Tensor | number, dim: number | undefined, outputSize?: number): Tensor {
  const input = dim === undefined ? flattened(source) : source;
  const axis = normalizeAxis(dim ?? 0, input.rank);
  const length = input.shape[axis];
  if (typeof repeats === 'number') {
    if (repeats < 0) throw runtimeError('Repeats must be non-negative');
    if (outputSize !== undefined && outputSize !== repeats * length)
      throw runtimeError(`repeat_interleave: Invalid output_size, expected ${repeats * length} but got ${outputSize}`);
    return repeatEach(input, repeats, axis);
  }
  if (repeats.rank > 1) throw runtimeError('repeats must be 0-dim or 1-dim tensor');
  if (repeats.size !== 1 && repeats.size !== length) {
    throw runtimeError(
      `repeats must have the same size as input along dim, but got repeats.size(0) = ${repeats.size} and input.size(${dim ?? 0}) = ${length}`,
    );
  }
  if (repeats.dtype !== 'int64' && repeats.dtype !== 'int32')
    throw missingKernel('repeat_interleave_cpu', repeats.dtype);
  if (holdsAnywhere(() => apply('less', repeats, 0))) throw runtimeError('repeats can not be negative');
  if (input.rank === 1) refuseUnsigned(input.dtype, 'index_select');
  const result = repeatBy(input, broadcastTo(cast(repeats, 'int64'), [length]), axis);
  if ((outputSize ?? result.shape[axis]) !== result.shape[axis])
    throw runtimeError('allocated size does not match required size');
  return result;
}

/** PyTorch has no negative strides, so it copies. */
export function flipped(input: Tensor, dims: readonly number[]): Tensor {
  const axes = wrapDims(dims, input.rank).filter((axis) => axis < input.rank);
  // Whole rows are moved as bytes, whatever they hold.
  if (axes.includes(input.rank - 1)) refuseUnsigned(input.dtype, 'flip_cpu');
  return cloned(flip(input, axes), input.dtype, preservedStrides(input));
}

function rolled(input: Tensor, shifts: readonly number[], dims: readonly number[]): Tensor {
  if (shifts.length === 0) throw runtimeError('`shifts` required');
  if (dims.length === 0 && shifts.length === 1) return viewed(rolled(flattened(input), shifts, [0]), input.shape);
  if (shifts.length !== dims.length)
    throw runtimeError(`shifts and dimensions must align. shifts: ${shifts.length}, dims:${dims.length}`);
  if (input.size === 0) return cloned(input);
  const totals = input.shape.map(() => 0);
  for (const [which, dim] of dims.entries()) totals[normalizeAxis(dim, input.rank)] += shifts[which];
  // A shift that moves nothing leaves PyTorch with a row-major copy.
  const keepsFormat =
    isChannelsLast(input) && dims.every((dim, which) => shifts[which] % input.shape[wrapDim(dim, input.rank)] !== 0);
  return roll(input, totals, keepsFormat ? channelsLastOrder(input.rank) : undefined);
}

function rotated(input: Tensor, turns: number, dims: readonly number[]): Tensor {
  if (dims.length !== 2) throw runtimeError(`expected total rotation dims == 2, but got dims = ${dims.length}`);
  if (input.rank < 2) throw runtimeError(`expected total dims >= 2, but got total dims = ${input.rank}`);
  const [first, second] = dims.map((dim) => wrapDim(dim, input.rank));
  if (first === second)
    throw runtimeError(`expected rotation dims to be different, but got dim0 = ${dims[0]} and dim1 = ${dims[1]}`);
  if (turns === 0) return copy({ source: input });
  return turns === 2 ? flipped(input, dims) : transposed(flipped(input, [turns === 1 ? second : first]), first, second);
}

function flipOne(name: string, axis: number, doc: string): Operation {
  return operation(name, {
    doc,
    params: { input: tensor },
    gradFn: 'FlipBackward0',
    run({ input }) {
      if (input.rank <= axis) throw runtimeError(`Input must be >= ${axis + 1}-d.`);
      return flipped(input, [axis]);
    },
  });
}

const interleaving = { dim: optional(int), output_size: keywordOnly(optional(int)) };

export const REARRANGING = [
  operation('repeat', {
    doc: 'A copy with the whole tensor side by side, so many times along each dimension.',
    forms: METHOD_ONLY,
    params: { input: tensor, repeats: ints },
    gradFn: 'RepeatBackward0',
    run: ({ input, repeats }) => repeated(input, repeats),
  }),
  operation('tile', {
    doc: 'Like repeat, where the counts may be fewer than the dimensions.',
    params: { input: tensor, dims: ints },
    gradFn: 'RepeatBackward0',
    run: ({ input, dims }) => repeated(input, [...allAxes(input.rank - dims.length).fill(1), ...dims]),
  }),
  operation(
    'repeat_interleave',
    {
      doc: 'A copy with each position of a dimension repeated in a row.',
      params: { input: tensor, repeats: tensor, ...interleaving },
      gradFn: 'IndexSelectBackward0',
      run: ({ input, repeats, dim, output_size }) => interleaved(input, repeats, dim, output_size),
    },
    overload({
      params: { input: tensor, repeats: int, ...interleaving },
      gradFn: 'ViewBackward0',
      run: ({ input, repeats, dim, output_size }) => interleaved(input, repeats, dim, output_size),
    }),
    overload({
      only: ['function'],
      params: { repeats: tensor, output_size: interleaving.output_size },
      run({ repeats, output_size }) {
        if (repeats.rank !== 1) throw runtimeError('repeat_interleave only accept 1D vector as repeat');
        return cast(interleaved(positions(repeats.size), repeats, 0, output_size), repeats.dtype);
      },
    }),
  ),
  operation('flip', {
    doc: 'A copy with these dimensions in reverse order.',
    params: { input: tensor, dims: ints },
    gradFn: 'FlipBackward0',
    run: ({ input, dims }) => flipped(input, dims),
  }),
  flipOne('flipud', 0, 'A copy with the rows in reverse order.'),
  flipOne('fliplr', 1, 'A copy with the columns in reverse order.'),
  operation('roll', {
    doc: 'A copy with the cells moved along. Those that leave at one end come back at the other.',
    params: { input: tensor, shifts: dims, dims: optional(dims) },
    gradFn: 'RollBackward0',
    run: ({ input, shifts, dims = [] }) => rolled(input, shifts, dims),
  }),
  operation('rot90', {
    doc: 'A copy turned by k quarter turns in the plane of two dimensions.',
    params: { input: tensor, k: withDefault(int, 1), dims: omittable(ints) },
    gradFn: 'Rot90Backward0',
    run: ({ input, k, dims = [0, 1] }) => rotated(input, ((k % 4) + 4) % 4, dims),
  }),
];
