// `BlockMask`: which blocks of a mask have any cell that is True, and which have nothing else.
import {
  allAxes,
  quietly,
  readNumbers,
  type Shape,
  sizeOf,
  sort,
  step,
  type Tensor,
  unravel,
} from '../../../../engine';
import { apply, cast } from '../../../../ops/basics';
import { padWithValue } from '../../../../ops/pad';
import { sumAlong } from '../../../../ops/reductions';
import { broadcastTo, reshape, swapAxes } from '../../../../ops/views';
import { defineClass } from '../../../../python/classes/define-class';
import { PyInstance } from '../../../../python/classes/instance';
import { PyTuple } from '../../../../python/containers/sequences';
import { getAttribute, tryAttribute } from '../../../../python/core/attributes';
import { toSize } from '../../../../python/core/conversion';
import { addProperties } from '../../../../python/core/define';
import { unsupportedError } from '../../../../python/core/errors';
import { PyFloat } from '../../../../python/core/number';
import { anything, instanceOf, int, withDefault } from '../../../../python/core/params';
import { repr, str } from '../../../../python/core/repr';
import type { PyType } from '../../../../python/core/type';
import type { Value } from '../../../../python/core/value';
import { format } from '../../../../python/text/format';
import { deviceLike } from '../../core/params';
import { pythonFunction, setAttributes } from '../../core/python';
import { cloned, laidOut } from '../../core/strides';
import { TorchTensor } from '../../core/values';
import { tupleOf } from '../layers/convolution';

export class BlockMask extends PyInstance {
  constructor(
    type: PyType,
    /** (batch, head, query, key), in cells. */
    readonly shape: Shape,
    readonly blockSize: Shape,
    /** int32, with a 1 for each block that is computed. */
    readonly blocks: Tensor,
  ) {
    super(type);
  }
}

const self = instanceOf(BlockMask);

const cellsOf = ({ blocks }: BlockMask): number[] => quietly(() => readNumbers(blocks));

function sparsity(mask: BlockMask): PyFloat {
  const computed = cellsOf(mask).filter(Boolean).length * sizeOf(mask.blockSize);
  return new PyFloat(100 * (1 - computed / sizeOf(mask.shape)));
}

/** Two characters for each group of blocks: all of them computed, some, or none. */
function picture(mask: BlockMask, gridSize: Shape, limit: number): string {
  const [batches, heads, rows, columns] = mask.blocks.shape;
  const cells = cellsOf(mask);
  const [rowGroups, columnGroups] = [rows, columns].map((count, axis) => {
    const width = Math.max(1, Math.ceil(count / gridSize[axis]));
    return allAxes(Math.ceil(count / width)).map((group) => allAxes(count).slice(group * width, (group + 1) * width));
  });
  const plane = (which: number): string => {
    const shade = (down: number[], across: number[]): string => {
      const group = down.flatMap((row) => across.map((column) => cells[(which * rows + row) * columns + column]));
      return group.every(Boolean) ? '██' : group.some(Boolean) ? '░░' : '  ';
    };
    const lines = rowGroups.map((down) => columnGroups.map((across) => shade(down, across)).join(''));
    return `(${unravel(which, [batches, heads]).join(', ')})\n${lines.join('\n')}\n`;
  };
  const isCut = limit >= 0 && batches * heads > limit;
  const advice = [
    '...',
    'To print out more, set BlockMask.to_string(limit=N)',
    'You can also index (BlockMask[batch, head]) to choose a specific batch or head',
  ];
  return [...allAxes(isCut ? limit : batches * heads).map(plane), ...(isCut ? advice : [])].join('\n');
}

const [GRID, LIMIT] = [20, 4];
const TABLES = ['kv', 'full_kv', 'q', 'full_q'].flatMap((name) => [`${name}_num_blocks`, `${name}_indices`]);

function summary(mask: BlockMask): string {
  const mod = getAttribute(mask, 'mask_mod');
  const lines = [
    ...TABLES.map((name) => `${name}=${repr(tryAttribute(getAttribute(mask, name), 'shape') ?? null)}`),
    ...['BLOCK_SIZE', 'shape'].map((name) => `${name}=${repr(getAttribute(mask, name))}`),
    `sparsity=${format(sparsity(mask), '.2f')}%`,
    `mask_mod=${str(tryAttribute(mod, '__name__') ?? mod)}`,
  ];
  return `BlockMask(\n    ${lines.join(',\n    ')}\n)`;
}

const method = (name: string, doc: string, answer: (mask: BlockMask) => Value) =>
  pythonFunction(`torch.BlockMask.${name}`, { doc, params: { self }, run: ({ self }) => answer(self) });

export const blockMaskType = defineClass('torch.nn.attention.flex_attention.BlockMask', {
  allocate() {
    throw unsupportedError('Making a BlockMask from its parts', 'use create_block_mask');
  },
  realNames: 'as_tuple from_kv_blocks _adjust dq_write_order dq_write_order_full dq_kv_order',
  methods: [
    method('__repr__', 'The shapes of its parts.', summary),
    method(
      '__str__',
      'A picture of the blocks.',
      (mask) =>
        `BlockMask(shape=${repr(new PyTuple(mask.shape))}, sparsity=${format(sparsity(mask), '.2f')}%, \n${picture(mask, [GRID, GRID], LIMIT).trim()}\n)`,
    ),
    method('sparsity', 'The percentage of cells that lie in blocks that are skipped.', sparsity),
    method('numel', 'The number of cells of the whole mask.', ({ shape }) => sizeOf(shape)),
    method(
      'to_dense',
      'A 1 for each block that is computed. For single cells, use create_mask.',
      ({ blocks }) => new TorchTensor(cloned(blocks)),
    ),
    pythonFunction('torch.BlockMask.to_string', {
      doc: 'A picture of the blocks in characters.',
      params: { self, grid_size: withDefault(anything, GRID), limit: withDefault(int, LIMIT) },
      run: ({ self, grid_size, limit }) =>
        picture(
          self,
          tupleOf(grid_size, 2).items.map((each) => (toSize(each) < 0 ? Number.POSITIVE_INFINITY : toSize(each))),
          limit,
        ),
    }),
    pythonFunction('torch.BlockMask.to', {
      doc: 'The mask itself, which stays on the CPU.',
      params: { self, device: deviceLike },
      run: ({ self }) => self,
    }),
    pythonFunction('torch.BlockMask.__getitem__', {
      doc: 'Is not supported.',
      params: { self, index: anything },
      run() {
        throw unsupportedError('Slicing a BlockMask');
      },
    }),
  ],
});

addProperties<BlockMask>(blockMaskType, { shape: ({ shape }) => new PyTuple(shape) });

/** For each row of blocks, how many are chosen, and the columns with those first. */
function listing(name: string, chosen: Tensor | undefined): Record<string, Value> {
  const parts = chosen && [sumAlong(chosen, [3]), sort({ input: apply('negative', chosen), axis: 3 })];
  const [counts, columns] = parts?.map((part) => new TorchTensor(laidOut(cast(part, 'int32')))) ?? [null, null];
  return { [`${name}_num_blocks`]: counts, [`${name}_indices`]: columns };
}

/** `mask` broadcasts to `shape`. */
export function newBlockMask(
  mod: Value,
  mask: Tensor,
  shape: Shape,
  blockSize: Shape,
  separatesFull: boolean,
): BlockMask {
  const lengths = shape.slice(2);
  const counts = step('count the True cells of each block', () => {
    const sizes = blockSize.map((size, axis) => Math.min(size, lengths[axis]));
    const grid = lengths.map((length, axis) => Math.ceil(length / sizes[axis]));
    const borders = shape.map((length, axis) => [0, axis < 2 ? 0 : grid[axis - 2] * sizes[axis - 2] - length] as const);
    const padded = padWithValue(broadcastTo(mask, shape), borders);
    return sumAlong(cast(reshape(padded, [shape[0], shape[1], grid[0], sizes[0], grid[1], sizes[1]]), 'int32'), [3, 5]);
  });
  const blocks = step('blocks that are computed', () => cast(apply('greater', counts, 0), 'int32'));
  const full = separatesFull ? cast(apply('equal', counts, sizeOf(blockSize)), 'int32') : undefined;
  const partial = full ? apply('subtract', blocks, full) : blocks;
  const result = blockMaskType.adopt(new BlockMask(blockMaskType, shape, blockSize, blocks));
  setAttributes(result, {
    seq_lengths: new PyTuple(lengths),
    ...listing('kv', partial),
    ...listing('full_kv', full),
    ...listing('q', swapAxes(partial, 2, 3)),
    ...listing('full_q', full && swapAxes(full, 2, 3)),
    BLOCK_SIZE: new PyTuple(blockSize),
    mask_mod: mod,
  });
  return result;
}
