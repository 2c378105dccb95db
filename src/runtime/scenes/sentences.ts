// Says in words where a cell came from, what chose it, who reads it and where it lies.
import { asItWas } from '../../engine/history';
import { addressOf, type Cell, ravel, sizeOf } from '../../engine/layout/layout';
import { cellsAt } from '../../engine/layout/locate';
import { readAll, readElement } from '../../engine/read';
import { numbered } from '../../pictures/matrix';
import { code, joinPhrases, listOf, type Phrase, phrase } from '../../pictures/phrase';
import { countText, exactText, factorText, ordinalText, subscriptText } from '../../pictures/text';
import type { Influence } from '../../trace/lineage/influence';
import { argumentsOf } from '../../trace/lineage/operations';
import { type Found, findCells } from './found';
import { drawnLayout, type Subject } from './subject';

const MOST_NAMED_CELLS = 3;
const MOST_NAMED_TENSORS = 3;

export interface Hit extends Found {
  readonly subject: Subject;
}

/** The cell of the tensor itself that a drawn cell stands for, which differs for a ghost. */
export function ownCell(subject: Subject, drawn: Cell): Cell {
  return subject.stretched ? cellsAt(subject.snapshot.tensor, addressOf(subject.stretched, drawn))[0] : drawn;
}

function valueText({ snapshot }: Subject, cell: Cell): string | undefined {
  const then = asItWas(snapshot);
  return then && exactText(readElement(then, cell), then.dtype);
}

export const nameOf = ({ label, badge, isReplaced }: Subject, index: Cell | readonly string[]): Phrase => [
  ...(badge === 'before' || isReplaced ? ['the old '] : []),
  code(subscriptText(label, index)),
];

/** `[1, :]`, if the cells fill a box with equal steps. */
function asSlices({ cells, subject }: Hit): string[] | undefined {
  const { shape } = subject.snapshot.tensor;
  const runs = shape.map((_, axis) => [...new Set(cells.map((cell) => cell[axis]))].sort((one, other) => one - other));
  if (cells.length === 0 || sizeOf(runs.map(({ length }) => length)) !== cells.length) return undefined;
  const slices = runs.map((run, axis) => {
    if (run.length === 1) return String(run[0]);
    const [first, last, step] = [run[0], run[run.length - 1], run[1] - run[0]];
    if (run.some((position, turn) => position !== first + turn * step)) return undefined;
    return `${first || ''}:${last + step >= shape[axis] ? '' : last + 1}${step > 1 ? `:${step}` : ''}`;
  });
  return slices.every((slice) => slice !== undefined) ? slices : undefined;
}

/** The items of a list that names the cells. */
function describe(hit: Hit): Phrase[] {
  const { subject, cells, count } = hit;
  // A subscript on a list that is written out, as in `[1, 3][1]`, would be a puzzle of its own.
  const isListed = subject.label.startsWith('[') && cells[0]?.length === 1 && count <= MOST_NAMED_CELLS;
  if (isListed && (count === 1 || count < subject.snapshot.tensor.size))
    return [phrase`${numbered('item', cells.flat())} of ${code(subject.label)}`];
  if (count === 1) return [nameOf(subject, cells[0])];
  if (count === subject.snapshot.tensor.size) return [phrase`all ${countText(count)} cells of ${nameOf(subject, [])}`];
  const slices = count > 2 ? asSlices(hit) : undefined;
  if (slices) return [nameOf(subject, slices)];
  return count <= MOST_NAMED_CELLS
    ? cells.map((cell) => nameOf(subject, cell))
    : [phrase`${countText(count)} cells of ${nameOf(subject, [])}`];
}

/** The first few in full, and a count of the rest. */
function describeAll(hits: readonly Hit[]): Phrase {
  const named = hits.filter(({ subject }) => subject.label).slice(0, MOST_NAMED_TENSORS);
  const rest = countText(hits.length - named.length, named.length > 0 ? 'more tensor' : 'tensor');
  return listOf([...named.flatMap(describe), ...(hits.length > named.length ? [[rest]] : [])]);
}

export function hitsIn(subjects: readonly Subject[], influence: Influence, role: 'value' | 'selector'): Hit[] {
  return subjects
    .map((subject) => ({
      subject,
      ...findCells(subject.snapshot.tensor, influence.addressesIn(subject.snapshot, role)),
    }))
    .filter(({ count }) => count > 0);
}

/** The nearest tensors with names behind a subject, looking through the ones without. To a call's parts, the parts have names. */
export function namedInputs(subject: Subject, onStage: readonly Subject[]): Subject[] {
  const seen = new Set<Subject>();
  const behind = ({ inputs }: Subject): Subject[] =>
    inputs.flatMap((input) => {
      if (seen.has(input) || !onStage.includes(input)) return [];
      seen.add(input);
      const isNamed = input.isNamed || (subject.inner && input.inner === 'computed');
      return isNamed || input.inputs.length === 0 ? [input] : behind(input);
    });
  return behind(subject);
}

function reasonFor(hit: Hit, isCounted: boolean): Phrase {
  const {
    subject,
    cells: [cell],
  } = hit;
  const [name] = describe(hit);
  const then = asItWas(subject.snapshot);
  if (!(then && isCounted && then.dtype === 'bool' && readElement(then, cell))) {
    return phrase`${name} is ${code(valueText(subject, cell) ?? '?')}`;
  }
  const flags = readAll(then);
  let earlier = 0;
  for (let position = ravel(cell, then.shape); position >= 0; position--) if (flags[position]) earlier++;
  return phrase`${name} is the ${ordinalText(earlier)} True`;
}

/** `selectors` has the nearest first. Only a selector of the step itself can have been counted by it. */
function whyChosen(subject: Subject, selectors: readonly Hit[]): Phrase {
  const named =
    selectors.length > MOST_NAMED_TENSORS
      ? [...selectors.slice(0, MOST_NAMED_TENSORS - 1), ...selectors.slice(-1)]
      : selectors;
  const counts =
    subject.badge === 'copy' && subject.madeBy?.operations.some(({ primitive }) => primitive === 'compact') === true;
  const groups = named.filter(({ count }) => count > 1).flatMap(describe);
  const reasons = named
    .filter(({ count }) => count === 1)
    .map((hit) => reasonFor(hit, counts && subject.inputs.includes(hit.subject)));
  return [
    ...(groups.length > 0 ? phrase`, chosen by ${listOf(groups)}` : []),
    ...(reasons.length > 0 ? phrase`, because ${listOf(reasons)}` : []),
  ];
}

export function originSentence(
  subject: Subject,
  cell: Cell,
  sources: readonly Hit[],
  selectors: readonly Hit[],
  isMoved: boolean,
): Phrase {
  const value = valueText(subject, cell);
  const head = phrase`${code(subscriptText(subject.label, cell))}${value ? phrase` = ${code(value)}` : []}`;
  const because = whyChosen(subject, selectors);
  if (sources.length === 0) return phrase`${head}${because}.`;
  const [{ subject: source, count, cells }] = sources;
  // A conversion moves a value and may still change it.
  const isSame = isMoved && sources.length === 1 && count === 1 && valueText(source, cells[0]) === value;
  return phrase`${head} ${isSame ? 'is' : 'comes from'} ${describeAll(sources)}${because}.`;
}

export function usageSentence({ usage, snapshot, madeBy }: Subject, cell: Cell): Phrase[] {
  const count = usage?.counts[addressOf(snapshot.tensor, cell)] ?? 1;
  if (usage?.kind === 'rows')
    return count === 0 ? [] : [[`It is the ${ordinalText(count)} True, so row ${count - 1} has its coordinates.`]];
  if (usage?.kind === 'gradient') return count === 0 ? [['No gradient reaches it.']] : [];
  if (!usage || count === 1 || (usage.kind === 'part' && count === 0)) return [];
  const isSummed = madeBy?.operations.some((operation) => argumentsOf(operation, 'scatter')?.combine === 'add');
  if (usage.kind === 'writes')
    return count === 0 ? [] : [[`${countText(count)} writes collide here${isSummed ? ', and each is added' : ''}.`]];
  return [[count === 0 ? 'This step does not use it.' : `This step uses it ${countText(count)} times.`]];
}

export function hiddenSentence({ mask, stretched }: Subject, cell: Cell): Phrase[] {
  const then = mask?.isOwn && !stretched ? asItWas(mask.snapshot) : undefined;
  return then && readElement(then, cell) ? [['It is masked, so this value is left out of calculations.']] : [];
}

export function readerSentences(readers: readonly Hit[], chosen: readonly Hit[]): Phrase[] {
  return [
    ...(readers.length > 0 ? [phrase`It goes into ${describeAll(readers)}.`] : []),
    ...(chosen.length > 0 ? [phrase`It chooses ${describeAll(chosen)}.`] : []),
  ];
}

/** `5 + 1·(-2) + 1·12 = 15`, each term in the colour of its axis. */
export function addressSentence(subject: Subject, drawn: Cell): Phrase {
  const layout = drawnLayout(subject);
  const terms = drawn.map((position, axis) => [
    code(`${position}·${factorText(layout.strides[axis])}`, subject.axes?.[axis].colour),
  ]);
  const sum = terms.length > 0 ? phrase`${joinPhrases([[code(layout.offset)], ...terms], ' + ')} = ` : [];
  return phrase`Its address is ${sum}${code(addressOf(layout, drawn))}.`;
}
