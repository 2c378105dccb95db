// Why a step's result is a view or a copy, and what else a write reaches.
import { itemSize } from '../../engine/dtype';
import { isContiguous, type Layout, sameLayout, sameShape } from '../../engine/layout/layout';
import { overlapsItself } from '../../engine/layout/locate';
import { code, listOf, type Phrase, phrase } from '../../pictures/phrase';
import { countText, factorText, tupleText } from '../../pictures/text';
import { textOf } from '../../python/syntax/source';
import { argumentsOf } from '../../trace/lineage/operations';
import type { Step } from '../../trace/record';
import { indexingOf, noteOf } from './notes';
import type { Subject } from './subject';

/** The axes that lead anywhere, in their order. */
const walksOf = ({ shape, strides }: Layout): string[] =>
  shape.flatMap((length, axis) => (length > 1 ? [`${length}:${strides[axis]}`] : []));

function whyView(step: Step, result: Subject, source: Subject): string {
  const [from, to] = [source.snapshot.tensor, result.snapshot.tensor];
  if (from.dtype !== to.dtype) return `the same bytes are read as ${to.dtype}`;
  if (step.node.kind === 'subscript') {
    return to.rank > from.rank && to.size === from.size && walksOf(from).join() === walksOf(to).join()
      ? 'a new axis of length 1 needs no memory'
      : 'slices and integers only change the offset and the strides';
  }
  if (to.size > from.size && to.strides.includes(0)) return 'a stride of 0 repeats cells without storing them again';
  if (overlapsItself(to) && !overlapsItself(from)) return 'its strides visit some cells more than once';
  if (sameLayout(from, to)) return 'nothing about the layout had to change';
  const [before, after] = [walksOf(from), walksOf(to)];
  if (before.join() === after.join() && to.size === from.size) return 'an axis of length 1 needs no memory';
  if (before.sort().join() === after.sort().join()) return 'reordering axes only reorders the strides';
  if (to.size === from.size && to.strides.some((stride) => stride < 0) && to.rank === from.rank)
    return 'a negative stride walks the same memory backwards';
  return to.size === from.size
    ? 'the cells are evenly spaced in memory, so strides can give the new shape'
    : 'its cells are evenly spaced, so strides can reach them';
}

function whyUnmergeable({ shape, strides }: Layout, axes: readonly [number, number]): Phrase {
  const [outer, inner] = axes;
  const product = code(`${shape[inner]}·${factorText(strides[inner])} = ${shape[inner] * strides[inner]}`);
  return phrase`axes ${Math.min(...axes)} and ${Math.max(...axes)} cannot merge. A step along axis ${outer} is ${code(strides[outer])} in memory, and would have to be ${product}`;
}

function whyCopy(step: Step, result: Subject, source: Subject): Phrase {
  const [from, to] = [source.snapshot.tensor, result.snapshot.tensor];
  const unmergeable = noteOf(step, 'unmergeable');
  const primitives = step.operations.map(({ primitive }) => primitive);
  if (primitives.includes('gather')) {
    const picker = noteOf(step, 'mask') ? 'a mask' : indexingOf(step) ? 'an index array' : 'this call';
    return [`${picker} can pick cells from anywhere, and strides can only take equal steps`];
  }
  if (step.node.kind === 'subscript' && result.library === 'tensorflow')
    return ['TensorFlow has no strided views, so a slice is laid out afresh'];
  if (unmergeable) {
    const { source: blocked, axes } = unmergeable;
    // A call such as `rearrange` first makes a view of its own, and it is that view's axes that are meant.
    const view = sameLayout(blocked, from)
      ? []
      : phrase`on the way it is viewed as ${code(tupleText(blocked.shape))}, whose `;
    return [...view, ...whyUnmergeable(blocked, axes)];
  }
  if (to.rank === 0 && from.rank > 0) return ['a single element comes out as a scalar of its own'];
  if (step.operands.length > 1 || primitives.includes('assign'))
    return ['the values are laid out together in a new buffer'];
  if (from.dtype !== to.dtype) return [`every value is converted from ${from.dtype} to ${to.dtype}`];
  const isRavel = step.node.kind === 'call' && /\bravel$/.test(textOf(step.node.callee.span));
  if (isRavel && result.library === 'numpy')
    return phrase`${code('ravel')} gives a view only when the cells lie side by side in memory, in the order that it reads them`;
  const order = (['C', 'F'] as const).find((each) => isContiguous(to, each) && !isContiguous(from, each));
  return order && sameShape(from.shape, to.shape)
    ? [`this call lays the cells out afresh, ${order === 'C' ? 'row by row' : 'column by column'}`]
    : ['this call puts the values in a buffer of their own'];
}

/** The nearest subject over the same memory that has a name, or else the first. */
function ownerOf(subject: Subject): Subject {
  const source = subject.inputs.find(({ snapshot }) => snapshot.tensor.storage === subject.snapshot.tensor.storage);
  return subject.isNamed || !source ? subject : ownerOf(source);
}

export function whatElseChanged({ label, snapshot }: Subject, subjects: readonly Subject[]): Phrase {
  const { storage } = snapshot.tensor;
  const opening = phrase`The write goes into the memory of ${code(label)}`;
  const sharing = subjects.filter((each) => each.snapshot.tensor.storage === storage);
  const aliases = [...new Set(sharing.flatMap((each) => (each.badge === 'alias' ? each.label : [])))];
  if (aliases.length > 0)
    return phrase`${opening}, so ${listOf(aliases.map((name) => [code(name)]))} ${aliases.length > 1 ? 'change' : 'changes'} with it.`;
  const copied = (argumentsOf(storage.creation, 'gather') ?? argumentsOf(storage.creation, 'copy'))?.source;
  const original = subjects.find((each) => each.isNamed && each.snapshot.tensor.storage === copied?.storage);
  return original && original.label !== label && !original.badge
    ? phrase`${opening}. That is a copy, so ${code(original.label)} stays as it was.`
    : phrase`${opening}, so every view of those cells changes with it.`;
}

export function viewOrCopy(step: Step, result: Subject): Phrase {
  const { tensor } = result.snapshot;
  const name = code(result.label);
  const sharing = result.inputs.find(({ snapshot }) => snapshot.tensor.storage === tensor.storage);
  if (result.badge === 'view') {
    if (!sharing) return phrase`${name} is a view of memory that was there before the call. No data moved.`;
    const owner = ownerOf(sharing);
    // A view may be read-only, so this does not say which of the two can be written to.
    const link =
      owner.isNamed && !owner.isReplaced && tensor.size > 0 && result.library !== 'tensorflow'
        ? ', so a change to those cells shows in both'
        : '';
    return phrase`${name} is a view of ${owner.isReplaced ? 'the old ' : ''}${code(owner.label)}: ${whyView(step, result, sharing)}. No data moved${link}.`;
  }
  const [source] = result.inputs;
  if (result.badge === 'copy' && source) return phrase`${name} is a copy: ${whyCopy(step, result, source)}.`;
  const bytes = countText(Math.min(tensor.size * itemSize(tensor.dtype), tensor.storage.byteLength), 'byte');
  return phrase`${name} is new: it has memory of its own (${bytes}).`;
}
