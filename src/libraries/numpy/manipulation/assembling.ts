// Arrays written out as their parts: `np.block`, `np.r_` and `np.c_`.
import { allAxes, copy, MAXIMUM_RANK, type Tensor } from '../../../engine';
import { permute, unsqueeze } from '../../../ops/views';
import { PyList, PyTuple } from '../../../python/containers/sequences';
import { PySlice } from '../../../python/containers/slice';
import { typeError, unsupportedError, valueError } from '../../../python/core/errors';
import { tick } from '../../../python/core/machine';
import { anything } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import type { Value } from '../../../python/core/value';
import { checkAxis, define } from '../core/define';
import { toTensor } from '../core/from-python';
import { NDArray, newArray } from '../core/values';
import { sliceAsRange } from '../creation/grids';
import { IndexTrick } from '../creation/index-trick';
import { promoteAll } from '../ufuncs/operands';
import { joined } from './joining';

/** With axes of length 1 in front, up to this rank. */
function raised(tensor: Tensor, rank: number): Tensor {
  return tensor.rank < rank ? unsqueeze(tensor, allAxes(rank - tensor.rank)) : tensor;
}

type Blocks = Tensor | readonly Blocks[];

/** Converts the blocks, and checks that all lie equally deep in the lists. */
function readBlocks(root: Value): { blocks: Blocks; depth: number; rank: number } {
  let [depth, rank] = [-1, 0];
  let emptyList: string | undefined;
  const reach = (level: number, path: string): void => {
    if (depth < 0) depth = level;
    if (level === depth) return;
    throw valueError(
      `List depths are mismatched. First element was at depth ${depth}, but there is an element at depth ${level} (${path})`,
    );
  };
  const read = (value: Value, level: number, path: string): Blocks => {
    tick();
    if (value instanceof PyTuple) {
      throw typeError(
        `${path} is a tuple. Only lists can be used to arrange blocks, and np.block does not allow implicit conversion from tuple to ndarray.`,
      );
    }
    if (!(value instanceof PyList)) {
      reach(level, path);
      const tensor = toTensor(value);
      rank = Math.max(rank, tensor.rank, level);
      return tensor;
    }
    if (value.items.length === 0) {
      reach(level + 1, path);
      emptyList = path;
    }
    return value.items.map((item, position) => read(item, level + 1, `${path}[${position}]`));
  };
  const blocks = read(root, 0, 'arrays');
  if (emptyList) throw valueError(`List at ${emptyList} cannot be empty`);
  return { blocks, depth, rank };
}

export const block = define('numpy.block', {
  doc: 'Assembles an array from nested lists of blocks: the innermost lists run along the last axis.',
  params: { arrays: anything },
  run({ arrays }) {
    const { blocks, depth, rank } = readBlocks(arrays);
    const assemble = (part: Blocks, axis: number): Tensor => {
      if ('storage' in part) return raised(part, rank);
      const inner = part.map((item) => assemble(item, axis + 1));
      return joined(inner, axis).tensor;
    };
    const result = assemble(blocks, -depth);
    return newArray(depth === 0 ? copy({ source: result }) : result);
  },
});

interface Directive {
  readonly axis: number;
  /** Parts with fewer axes gain some. */
  readonly rank: number;
  /** Where such a part's own axes then stand. */
  readonly place: number;
}

function readDirective(text: string, usual: Directive): Directive {
  if (text === 'r' || text === 'c') throw unsupportedError('numpy.matrix');
  const numbers = text.split(',').map((part) => (/^\s*[+-]?\d+\s*$/.test(part) ? Number(part) : Number.NaN));
  if (numbers.some(Number.isNaN)) {
    throw valueError(`unknown special directive${numbers.length > 1 ? ` ${repr(text)}` : ''}`);
  }
  const [axis, rank = usual.rank, place = usual.place] = numbers;
  return { axis, rank: Math.min(rank, MAXIMUM_RANK + 1), place };
}

function placed(part: Tensor, { rank, place }: Directive): Tensor {
  const added = allAxes(rank - part.rank);
  if (added.length === 0 || part.rank === 0) return raised(part, rank);
  const start = checkAxis(place, added.length + 1);
  const own = allAxes(part.rank).map((axis) => axis + added.length);
  return permute(raised(part, rank), added.toSpliced(start, 0, ...own));
}

function assembled(key: Value, usual: Directive): NDArray {
  if (typeof key === 'string') throw unsupportedError('numpy.matrix');
  const items = key instanceof PyTuple ? key.items : [key];
  const [first] = items;
  const directive = typeof first === 'string' ? readDirective(first, usual) : usual;
  const values = items.slice(typeof first === 'string' ? 1 : 0).map((item) => {
    if (typeof item === 'string') throw valueError('special directives must be the first entry.');
    return item instanceof PySlice ? new NDArray(sliceAsRange(item)) : item;
  });
  const parts = promoteAll(values).map((part) => placed(part, directive));
  return joined(parts, directive.axis);
}

export const assemblers = {
  r_: new IndexTrick('RClass', 'r_[parts] joins arrays, numbers and slices along the first axis.', (key) =>
    assembled(key, { axis: 0, rank: 1, place: -1 }),
  ),
  c_: new IndexTrick('CClass', 'c_[parts] joins arrays side by side, taking vectors and slices as columns.', (key) =>
    assembled(key, { axis: -1, rank: 2, place: 0 }),
  ),
};
