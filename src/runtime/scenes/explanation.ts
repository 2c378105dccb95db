// Why a step's result is a view or a copy, and why it has its shape.
import { itemSize } from '../../engine/dtype';
import { isContiguous, type Layout, sameLayout, sameShape } from '../../engine/layout/layout';
import { overlapsItself } from '../../engine/layout/locate';
import type { IndexedAxis, Note } from '../../engine/session';
import type { Tensor } from '../../engine/tensor';
import { defaultArrangement } from '../../pictures/arrangement';
import { code, joinPhrases, listOf, type Phrase, phrase, withCode } from '../../pictures/phrase';
import { countText, factorText, tupleText } from '../../pictures/text';
import { textOf } from '../../python/syntax/source';
import { shorten } from '../../python/syntax/spelling';
import { argumentsOf } from '../../trace/lineage/operations';
import type { StatementRun, Step } from '../../trace/record';
import { isLookup } from './badge';
import { indexNodesOf } from './labels';
import { drawnLayout, type Subject } from './subject';

const LONGEST_WITH_GHOSTS = 32;

function noteOf<Kind extends Note['kind']>({ notes }: Step, kind: Kind): Extract<Note, { kind: Kind }> | undefined {
  return notes.find((note) => note.kind === kind) as Extract<Note, { kind: Kind }> | undefined;
}

/** A call such as `np.random.permutation` indexes on the inside, with an index that the user never wrote. */
const indexingOf = (step: Step): Extract<Note, { kind: 'indexing' }> | undefined =>
  step.node.kind === 'subscript' ? noteOf(step, 'indexing') : undefined;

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

function whatElseChanged({ label, snapshot }: Subject, subjects: readonly Subject[]): Phrase {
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

function viewOrCopy(step: Step, result: Subject): Phrase {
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

function whyShape(step: Step, result: Subject, { axes, separatedBy }: Extract<Note, { kind: 'indexing' }>): Phrase[] {
  const nodes = indexNodesOf(step);
  const highest = Math.max(...axes.flatMap(({ items }) => items), ...separatedBy);
  const isSpelledOut = highest < nodes.length;
  const spell = (items: readonly number[]): Phrase =>
    listOf(items.map((item) => [isSpelledOut ? code(shorten(textOf(nodes[item].span), 20)) : `index ${item + 1}`]));
  const origin = ({ kind, items }: IndexedAxis): Phrase => {
    if (kind === 'mask') return phrase`from the True cells of ${spell(items)}`;
    if (kind === 'arrays' && items.length > 1) return phrase`from ${spell(items)} broadcast together`;
    return items.length === 0 ? ['left as it was'] : phrase`from ${spell(items)}`;
  };
  const { shape } = result.snapshot.tensor;
  let next = 0;
  const parts = axes
    .filter(({ count }) => count > 0)
    .map((group) => {
      const lengths = Array.from({ length: group.count }, () => [code(shape[next], result.axes?.[next++]?.colour)]);
      return phrase`${joinPhrases(lengths, ', ')} ${origin(group)}`;
    });
  const sentences =
    parts.length > 0 ? [phrase`Its shape is ${code(tupleText(shape))}: ${joinPhrases(parts, '; ')}.`] : [];
  const isInteger = (item: number): boolean => isSpelledOut && /^-?\d+$/.test(textOf(nodes[item].span));
  const integers = axes.flatMap(({ kind, items }) =>
    kind === 'arrays' && items.length > 1 ? items.filter(isInteger) : [],
  );
  if (separatedBy.length === 0) return sentences;
  if (integers.length > 0)
    sentences.push(phrase`Beside an index array, an integer such as ${spell(integers.slice(0, 1))} counts as one too.`);
  const [{ items, count }] = axes;
  const moved = count > 1 ? 'axes go' : 'axis goes';
  return [
    ...sentences,
    phrase`${spell(items)} are separated by ${spell(separatedBy)}, so their ${moved} to the front.`,
  ];
}

/** Repeats along a slider are out of sight, and those of a large picture are too small to be drawn faint. */
function showsGhosts(subject: Subject): boolean {
  const { shape, strides } = drawnLayout(subject);
  const { placements } = defaultArrangement(shape, subject.isUpright);
  const inSight = shape.filter((_, axis) => placements[axis] !== 'slider');
  const isRepeated = (length: number, axis: number): boolean =>
    length > 1 && strides[axis] === 0 && placements[axis] !== 'slider';
  return Math.max(...inSight) <= LONGEST_WITH_GHOSTS && shape.some(isRepeated);
}

function whyGhosts(step: Step, subjects: readonly Subject[]): Phrase[] {
  const stretched = subjects.filter((subject) => subject.stretched);
  if (stretched.length === 0) return [];
  const names = listOf(stretched.map(({ label, snapshot }) => [code(`${label} ${tupleText(snapshot.tensor.shape)}`)]));
  const shape = code(tupleText(drawnLayout(stretched[0]).shape));
  const mask = noteOf(step, 'mask');
  if (noteOf(step, 'index') || (mask?.meaning === 'keeps' && mask.aligned.rank > mask.mask.rank))
    return [phrase`${names} covers only some axes of ${shape}. The faint cells show it applied along the others.`];
  const repeats = stretched.some(showsGhosts) ? 'The faint cells are those repeats, and' : 'The repeats';
  return [phrase`Broadcasting repeats ${names} to fit ${shape}. ${repeats} take no memory.`];
}

/** A call such as `contiguous` or `to` gives back its own tensor when it has nothing to do, and is then no step. */
export function explainNames({ bindings }: StatementRun): Phrase[] {
  return bindings.flatMap(({ name, snapshot, sharesWith }) =>
    sharesWith?.tensor === snapshot.tensor
      ? [phrase`${code(name)} is ${code(sharesWith.name)} itself, under another name. No view or copy was made.`]
      : [],
  );
}

export function explain(step: Step, finale: readonly Subject[], subjects: readonly Subject[]): Phrase[] {
  if (step.isDropped) return [['What led to this was dropped to keep the history within 512 MB.']];
  const isDrawn = ({ storage }: Tensor): boolean =>
    subjects.some(({ snapshot }) => snapshot.tensor.storage === storage);
  const said = new Set<string>();
  const remarks = step.notes.flatMap((note): Phrase[] => {
    if (note.kind === 'explanation' && note.about && !isDrawn(note.about)) return [];
    // Each layer of a stack says the same about its mask.
    if ('text' in note && said.size === said.add(note.text).size) return [];
    if (note.kind === 'explanation') return [withCode(note.text)];
    return note.kind === 'remark' ? [[note.text]] : [];
  });
  if (step.notes.some(({ kind }) => kind === 'gradient'))
    return [withCode('Each leaf that led here has its gradient added to its `.grad`.'), ...remarks];
  const result = finale.find(({ madeBy }) => madeBy === step);
  if (!result || (isLookup(step) && !result.badge)) return remarks;
  const indexing = indexingOf(step);
  const shape = indexing && result.badge === 'copy' ? whyShape(step, result, indexing) : [];
  const memory = result.badge === 'after' ? whatElseChanged(result, subjects) : viewOrCopy(step, result);
  return [memory, ...shape, ...whyGhosts(step, subjects), ...remarks];
}
