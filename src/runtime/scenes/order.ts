// The two orders of a scene's subjects: that in which they were made, and that in which they are read.
import type { Cast } from './cast';
import type { Subject } from './subject';

/** Variables from earlier statements come first, the oldest at the front. */
export function inOrderMade(cast: Cast, earlier: readonly Subject[]): Subject[] {
  // What no statement made, such as a layer's weight, comes last.
  const age = ({ madeBy, snapshot }: Subject): number =>
    madeBy ? madeBy.serial : snapshot.tensor.storage.serial + 2 ** 40;
  const isOld = (subject: Subject): boolean => subject.isNamed && subject.badge === undefined && !cast.hasMade(subject);
  const old = [...earlier, ...cast.subjects.filter(isOld)].sort((one, other) => age(one) - age(other));
  return [...old, ...cast.subjects.filter((subject) => !isOld(subject))];
}

const asWritten = (subjects: readonly Subject[]): Subject[] =>
  subjects.toSorted((one, other) => (one.writtenAt ?? 2 ** 40) - (other.writtenAt ?? 2 ** 40));

const isPastOf = ({ snapshot: one }: Subject, { snapshot: other }: Subject): boolean =>
  one.tensor === other.tensor && one.version < other.version;

/** The subjects that have to stand to the left of one. */
function precursorsOf(subject: Subject, cast: Cast, earlier: readonly Subject[]): Subject[] {
  const past = subject.badge === 'after' ? cast.subjects.filter((other) => isPastOf(other, subject)) : [];
  // One operand may have been made from another, in an earlier statement. That does not move either.
  const operands = cast.hasMade(subject) ? cast.subjects : [];
  // Of several tensors that one step changes, each stands beside its own past.
  const isAnothersPast = (input: Subject): boolean =>
    past.length > 0 && input.badge === 'before' && !past.includes(input);
  return [
    ...past,
    ...subject.inputs.filter(
      (input) => earlier.includes(input) || (operands.includes(input) && !isAnothersPast(input)),
    ),
  ];
}

/** Operands stand as they do in the statement, and each subject after those that led to it. */
export function inOrderWritten(cast: Cast, earlier: readonly Subject[]): Subject[] {
  const before = (subject: Subject): Subject[] => precursorsOf(subject, cast, earlier);
  const [seen, ordered] = [new Set<Subject>(), [] as Subject[]];
  const place = (subject: Subject): void => {
    if (seen.has(subject)) return;
    seen.add(subject);
    asWritten(before(subject)).forEach(place);
    ordered.push(subject);
  };
  const used = new Set(cast.subjects.flatMap(before));
  asWritten(cast.subjects.filter((subject) => !used.has(subject))).forEach(place);
  cast.subjects.forEach(place);
  return ordered;
}

/** Whether an arrow belongs before the subject at a position. One that lacks an input on stage would mislead. */
export function hasArrow(subjects: readonly Subject[], position: number, { finale }: Cast): boolean {
  const [previous, subject] = [subjects[position - 1], subjects[position]];
  if (!previous || !subject || subject.badge === 'alias') return false;
  if (subject.madeBy && subject.madeBy === previous.madeBy) return false;
  if (finale.includes(subject)) return subject.inputs.length > 0;
  return subject.inputs.includes(previous) && subject.inputs.every((input) => subjects.includes(input));
}
