// What is said beside a step: where its result lies, and why that has its shape.
import type { IndexedAxis, Note } from '../../engine/session';
import type { Tensor } from '../../engine/tensor';
import { defaultArrangement } from '../../pictures/arrangement';
import { code, joinPhrases, listOf, type Phrase, phrase, withCode } from '../../pictures/phrase';
import { tupleText } from '../../pictures/text';
import { textOf } from '../../python/syntax/source';
import { shorten } from '../../python/syntax/spelling';
import type { StatementRun, Step } from '../../trace/record';
import { isLookup } from './badge';
import { indexNodesOf } from './labels';
import { indexingOf, noteOf } from './notes';
import { drawnLayout, type Subject } from './subject';
import { viewOrCopy, whatElseChanged } from './view-or-copy';

const LONGEST_WITH_GHOSTS = 32;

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
