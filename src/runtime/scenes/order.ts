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

/** Operands stand as they do in the statement, and each subject after those that led to it. */
export function inOrderWritten(cast: Cast, earlier: readonly Subject[]): Subject[] {
  // One operand may have been made from another, in an earlier statement. That does not move either.
  const before = (subject: Subject): Subject[] =>
    subject.inputs.filter(
      (input) => earlier.includes(input) || (cast.subjects.includes(input) && cast.hasMade(subject)),
    );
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

/** Whether an arrow belongs between the two. */
export function followsFrom(subject: Subject, previous: Subject | undefined, isResult: boolean): boolean {
  if (!previous || subject.badge === 'alias' || (subject.madeBy && subject.madeBy === previous.madeBy)) return false;
  return subject.inputs.includes(previous) || (isResult && subject.inputs.length > 0);
}
