import { type DType, isFloat, sameShape } from '../../../../engine';
import { TORCH_CASTS } from '../../dtype-names';
import {
  axisOf,
  derive,
  hasNegatives,
  type Intents,
  type Item,
  type Slice,
  type Subscript,
  type Term,
  tight,
  whole,
} from '../intent';
import { axesOf, backwardAxes, goesBackwards, isAll, planOf, resolve } from '../subscripts';
import { asMask, asTensor, type Dialect, stretched } from './dialect';
import { operate, readInBrackets, triangles, withTerms, writeInBrackets } from './python';

const tensor = (term: Term, dtype?: DType): Term => asTensor(torch, term, dtype);
const long = (term: Term): Term => tensor(term, term.form === 'tensor' || term.shape.includes(0) ? 'int64' : undefined);

/** A nested list would be read as a tuple, and bytes as a mask. */
function own(items: readonly Item[]): Item[] {
  return withTerms(items, (term, kind) => {
    const given = term.shape.length > 1 ? tensor(term) : term;
    if (kind === 'mask') return asMask(torch, given);
    return given.form === 'tensor' && given.dtype !== 'int32' ? long(given) : given;
  });
}

/** `count` positions from `first`, with no more numbers than that takes. */
function forwards(first: number, count: number, step: number, length: number): Slice {
  const stop = first + count * step < length || count === 0 ? first + Math.max(0, (count - 1) * step + 1) : undefined;
  const given = (value: number | undefined, usual?: number): Slice['start'] =>
    value === undefined || value === usual ? undefined : whole(value);
  return { kind: 'slice', start: given(first, 0), stop: given(stop), step: given(step, 1) };
}

/** PyTorch has no negative steps. These items pick the same cells: of the flipped data, or else in the opposite order. */
function turned(subscript: Subscript, isFlipped: boolean): { items: Item[]; axes: number[] } {
  const axes = axesOf(subscript);
  const items = subscript.items.map((item, place) => {
    if (item.kind !== 'slice' || !goesBackwards(item)) return item;
    const length = subscript.data.shape[axes[place]];
    const { start, count, step } = resolve(item, length);
    const first = isFlipped ? length - 1 - start : start + (count - 1) * step;
    return forwards(count === 0 ? 0 : first, count, -step, length);
  });
  return { items: own(items), axes: axes.filter((_, place) => goesBackwards(subscript.items[place])) };
}

const flipped = (term: Term, axes: readonly number[]): Term =>
  axes.length > 0 ? derive(term, `${tight(term)}.flip(${axes.join(', ')})`) : term;

function read(subscript: Subscript): string {
  const { items, axes } = turned(subscript, true);
  const data = flipped(tensor(subscript.data), axes);
  const isOnlyFlip = axes.length > 0 && items.every((item) => isAll(item) || item.kind === 'ellipsis');
  return isOnlyFlip ? data.text : readInBrackets(torch, { ...subscript, data, items });
}

function write(intent: Intents['assign']): string[] {
  const { items, axes } = turned(intent, false);
  const { data, value: given } = intent;
  const isTypedAlready = given.form === 'list' && given.dtype === data.dtype && !isFloat(data.dtype);
  const value = given.form === 'number' ? given : tensor(given, isTypedAlready ? undefined : data.dtype);
  if (axes.length === 0 || value.shape.length === 0) return [writeInBrackets(torch, { ...intent, items, value })];
  const mirrored = flipped(stretched(torch, value, planOf(intent).shape), backwardAxes(intent));
  return [writeInBrackets(torch, { ...intent, items, value: mirrored })];
}

/** It takes no position from the end. */
function positions(index: Term, length: number): string {
  return hasNegatives(index) ? `${tight(long(index))} % ${length}` : long(index).text;
}

export const torch: Dialect = {
  name: 'torch',
  title: 'PyTorch',
  module: 'torch',
  infinity: 'torch.inf',
  nan: 'torch.nan',
  // It can hold the wider unsigned integers, but has few kernels for them.
  dtypeFor: (dtype) => (/^uint(16|32|64)$/.test(dtype) ? 'int64' : dtype),
  operate,
  literal: ({ text }, dtype) => `torch.tensor(${text}${dtype ? `, dtype=torch.${dtype}` : ''})`,
  cast: (term, dtype) => `${tight(term)}.${TORCH_CASTS[dtype] ? `${TORCH_CASTS[dtype]}()` : `to(torch.${dtype})`}`,
  range: (count) => ({ text: `torch.arange(${count})`, form: 'tensor', shape: [Number(count)], dtype: 'int64' }),
  reshape: (term, shape) => `${tight(term)}.reshape(${shape.join(', ') || '()'})`,
  broadcast: (term, shape) => `${tight(term)}.expand(${shape.join(', ')})`,
  permute: (term, order) => `${tight(term)}.${order.length === 2 ? 'T' : `permute(${order.join(', ')})`}`,
  subscript: read,
  idioms: {
    assign: write,
    take({ data, index, axis }) {
      if (!axis) return [`torch.take(${tensor(data).text}, ${long(index).text})`];
      const fits = index.form === 'tensor' && index.shape.length === 1 && !hasNegatives(index);
      return fits ? [`torch.index_select(${tensor(data).text}, ${axis.text}, ${long(index).text})`] : [];
    },
    along({ data, index, axis, shape }) {
      const [source, at] = [tensor(data).text, positions(index, data.shape[axisOf(axis, data)])];
      const gather = sameShape(index.shape, shape) ? [`torch.gather(${source}, ${axis.text}, ${at})`] : [];
      return [...gather, `torch.take_along_dim(${source}, ${at}, dim=${axis.text})`];
    },
    where({ mask, whenTrue, whenFalse }, dtype) {
      const condition = tensor(asMask(torch, mask)).text;
      const plain = (side: Term): Term => (side.form === 'list' ? tensor(side) : side);
      const isFill = whenTrue.form === 'number' && whenFalse.form === 'tensor' && whenFalse.dtype === dtype;
      return [
        ...(isFill ? [`${tight(whenFalse)}.masked_fill(${condition}, ${whenTrue.text})`] : []),
        `torch.where(${condition}, ${plain(whenTrue).text}, ${plain(whenFalse).text})`,
        `torch.where(${condition}, ${tensor(whenTrue, dtype).text}, ${tensor(whenFalse, dtype).text})`,
      ];
    },
    nonzero: ({ mask, isTuple }) => [`torch.nonzero(${tensor(mask).text}${isTuple ? ', as_tuple=True' : ''})`],
    band: (intent) => [triangles('torch', intent, tensor(intent.data))],
  },
};
