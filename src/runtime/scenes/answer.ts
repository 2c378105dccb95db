// Chooses the tensors that the answer about a cell speaks of, and puts its sentences together.
import type { Cell } from '../../engine/layout/layout';
import { cellsAt } from '../../engine/layout/locate';
import { code, listOf, type Phrase, phrase } from '../../pictures/phrase';
import { subscriptText } from '../../pictures/text';
import type { Influence } from '../../trace/lineage/influence';
import type { Exhibit } from './exhibit';
import {
  addressSentence,
  hiddenSentence,
  hitsIn,
  namedInputs,
  originSentence,
  ownCell,
  readerSentences,
  usageSentence,
} from './sentences';
import { newSubject, passesValuesOn, type Subject } from './subject';

export interface Findings {
  readonly sources: Influence;
  readonly readers: Influence;
  /** The inputs that have no picture. */
  readonly offstage: readonly Subject[];
  /** What is said about lit cells that are out of sight. */
  readonly hidden: readonly Phrase[];
}

/** The masks that are only drawn over their data, as that of `tril` or of a masked array is. */
function overlaysOf(inputs: readonly Subject[], onStage: readonly Subject[]): Subject[] {
  return inputs.flatMap(({ label, mask }) =>
    mask && !onStage.some(({ snapshot }) => snapshot.tensor.storage === mask.snapshot.tensor.storage)
      ? [newSubject(mask.isOwn ? `${label}.mask` : mask.label, mask.snapshot)]
      : [],
  );
}

/** Whether no step between the subject and its named inputs computed any of its values. */
function isMoved(subject: Subject): boolean {
  const isFaithful = (input: Subject): boolean =>
    input.isNamed ||
    input.inner !== undefined ||
    input.inputs.length === 0 ||
    input.snapshot.tensor.dtype === 'bool' ||
    isMoved(input);
  return passesValuesOn(subject) && subject.inputs.every(isFaithful);
}

function memorySentences({ lanes = [] }: Subject, [address]: Cell): Phrase[] {
  const names = lanes.flatMap(({ label, layout }) =>
    cellsAt(layout, address, 3).map((cell) => [code(subscriptText(label, cell))]),
  );
  return [
    phrase`Element ${code(address)} of the buffer is ${names.length > 0 ? listOf(names) : 'in none of these views'}.`,
  ];
}

export function sentencesFor(
  exhibit: Exhibit,
  subject: Subject,
  drawn: Cell,
  { sources, readers, offstage, hidden }: Findings,
): Phrase[] {
  if (subject.lanes) return memorySentences(subject, drawn);
  const onStage = [...exhibit.subjects.values()];
  const cell = ownCell(subject, drawn);
  const inputs = namedInputs(subject, onStage);
  // An unnamed mask of the step itself, as in `x[x > 0]`, is a better reason than the variable that it came from.
  const earlier = onStage
    .slice(0, onStage.indexOf(subject))
    .filter((other) => other.isNamed || subject.inputs.includes(other));
  const origins = hitsIn([...inputs, ...offstage], sources, 'value');
  const nearestFirst = new Set([
    ...subject.inputs.filter((input) => !input.inner && earlier.includes(input)),
    ...earlier.reverse(),
  ]);
  const choosers = hitsIn(
    [...(subject.inner ? earlier : nearestFirst), ...offstage.filter(({ label }) => label)],
    sources,
    'selector',
  ).filter((hit) => !origins.some((origin) => origin.subject === hit.subject));
  // A call's result is put down to what the user gave it, rather than to the call's own parts.
  const outer = choosers.filter((hit) => subject.inner || !hit.subject.inner);
  const selectors =
    [outer, choosers].find(({ length }) => length > 0) ??
    hitsIn(overlaysOf(subject.inputs, onStage), sources, 'selector');
  const later = onStage
    .slice(onStage.indexOf(subject) + 1)
    .filter((other) => !other.lanes && (other.isNamed || exhibit.finale.includes(other)));
  // A gradient is worked out after the run, so it has neither a history nor an address that matters.
  const isGradient = subject.usage?.kind === 'gradient';
  const isKnown = isGradient || (sources.isComplete && readers.isComplete);
  return [
    originSentence(subject, cell, origins, selectors, isMoved(subject)),
    ...readerSentences(hitsIn(later, readers, 'value'), hitsIn(later, readers, 'selector')),
    ...hidden,
    ...hiddenSentence(subject, cell),
    ...usageSentence(subject, cell),
    ...(isGradient ? [] : [addressSentence(subject, drawn)]),
    ...(isKnown ? [] : [['Part of its history was dropped to stay within 512 MB, so more cells may be involved.']]),
  ];
}
