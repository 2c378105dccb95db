// Moving the cells of spatial blocks into the batch axis, and back.
import { allAxes, sizeOf, type Tensor } from '../../../engine';
import { interior, type PadWidths, padWithValue } from '../../../ops/pad';
import { permute, reshape, reshapeCopy } from '../../../ops/views';
import { unsupportedError } from '../../../python/core/errors';
import type { Value } from '../../../python/core/value';
import { define, operand, tensorLike } from '../core/define';
import { Op } from '../core/op';

interface Blocks {
  readonly op: Op;
  readonly sides: readonly number[];
  readonly cells: number;
  /** For every axis of the input. */
  readonly margins: PadWidths;
  /** The lengths of the axes after the spatial ones. */
  readonly rest: readonly number[];
}

function blocksOf(kind: string, input: Tensor, blockShape: Value, widths: Value): Blocks {
  const op = new Op(kind, [input, blockShape, widths]);
  const [block, edges] = [op.integers(blockShape, 'Tblock_shape'), op.integers(widths, 'Tpaddings')];
  const sides = block.values;
  const fits = block.shape.length === 1 && sides.length < input.rank && edges.shape.join() === `${sides.length},2`;
  if (!fits || sides.some((side) => side < 1) || edges.values.some((width) => width < 0))
    throw unsupportedError('Blocks without a positive side and two margins for each spatial axis');
  const margins = input.shape.map(
    (_, axis) => [edges.values[2 * axis - 2] ?? 0, edges.values[2 * axis - 1] ?? 0] as const,
  );
  const cells = sizeOf(sides);
  return { op, sides, cells, margins, rest: input.shape.slice(sides.length + 1) };
}

/** From (batch, block, cell, block, cell, ..., rest) to (cells, batch, blocks, rest). */
function cellsFirst({ sides, rest }: Blocks): number[] {
  const spatial = allAxes(sides.length);
  const after = rest.map((_, which) => 2 * sides.length + 1 + which);
  return [...spatial.map((which) => 2 * which + 2), 0, ...spatial.map((which) => 2 * which + 1), ...after];
}

export const batchBlocks = [
  define('space_to_batch', {
    doc: 'Pads the spatial axes, and makes a batch item of each position within a block.',
    params: { input: tensorLike, block_shape: operand, paddings: operand },
    run({ input, block_shape, paddings }) {
      const blocks = blocksOf('SpaceToBatchND', input, block_shape, paddings);
      const { op, sides, cells, margins, rest } = blocks;
      const padded = padWithValue(input, margins);
      const counts = sides.map((side, which) => padded.shape[which + 1] / side);
      if (!counts.every(Number.isInteger)) throw unsupportedError(`${op.kind} with blocks that do not fill the axes`);
      const grid = reshape(padded, [input.shape[0], ...sides.flatMap((side, which) => [counts[which], side]), ...rest]);
      return reshapeCopy(permute(grid, cellsFirst(blocks)), [input.shape[0] * cells, ...counts, ...rest]);
    },
  }),
  define('batch_to_space', {
    doc: 'Interleaves batch items as the cells of spatial blocks, and crops the result.',
    params: { input: tensorLike, block_shape: operand, crops: operand },
    run({ input, block_shape, crops }) {
      const blocks = blocksOf('BatchToSpaceND', input, block_shape, crops);
      const { op, sides, cells, margins, rest } = blocks;
      const batch = input.shape[0] / cells;
      const shape = [batch, ...sides.map((side, which) => side * input.shape[which + 1]), ...rest];
      if (!Number.isInteger(batch) || margins.some(([before, after], axis) => before + after > shape[axis]))
        throw unsupportedError(`${op.kind} with blocks that do not divide the batch, or crops beyond the result`);
      const order = cellsFirst(blocks);
      const grid = permute(
        reshape(input, [...sides, batch, ...input.shape.slice(1)]),
        order.map((_, axis) => order.indexOf(axis)),
      );
      const cropped = interior(reshape(grid, shape), margins);
      return reshapeCopy(cropped, cropped.shape);
    },
  }),
];
