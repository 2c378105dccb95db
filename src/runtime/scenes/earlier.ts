import { ancestorsOf } from './ancestry';
import { drawnLayout, newSubject, ownMask, type Subject } from './subject';

const MOST_EARLIER = 6;
const MOST_STEPS_SEARCHED = 60;
const LONGEST_UPRIGHT = 12;

/** Whether a vector has an entry for each row of the matrices that it led to, as the lengths behind a padding mask do. */
function speaksOfRows(vector: Subject, subjects: readonly Subject[]): boolean {
  const { rank, size } = vector.snapshot.tensor;
  if (rank !== 1 || size > LONGEST_UPRIGHT) return false;
  const gives = (heir: Subject, axis: number): boolean =>
    ancestorsOf(heir, axis, [vector]).some(([, , isInPlace]) => isInPlace);
  const heirs = subjects.filter(({ inputs }) => inputs.includes(vector));
  return heirs.every((heir) => drawnLayout(heir).shape.length === 2 && gives(heir, 0) && !gives(heir, 1));
}

/** The nearest first. Each is joined to the subjects that it led to. */
export function findEarlier(subjects: readonly Subject[]): Subject[] {
  const earlier: Subject[] = [];
  const pending = subjects.filter(({ inputs }) => inputs.length === 0).map((heir) => ({ heir, step: heir.madeBy }));
  for (let turn = 0; turn < Math.min(pending.length, MOST_STEPS_SEARCHED) && earlier.length < MOST_EARLIER; turn++) {
    const { heir, step } = pending[turn];
    for (const { snapshot, node, madeBy, hidden } of step?.operands ?? []) {
      if (node?.kind !== 'name') {
        pending.push({ heir, step: madeBy });
        continue;
      }
      const all = [...subjects, ...earlier];
      let subject = all.find((each) => each.snapshot.tensor === snapshot.tensor);
      // A variable that a loop keeps rebinding would otherwise fill the row with its own past.
      if (!subject && !all.some(({ label }) => label === node.name)) {
        subject = { ...newSubject(node.name, snapshot, madeBy, true), mask: hidden && ownMask(hidden) };
        earlier.push(subject);
        pending.push({ heir: subject, step: madeBy });
      }
      if (subject && subject !== heir && !heir.inputs.includes(subject)) heir.inputs = [...heir.inputs, subject];
    }
  }
  for (const subject of earlier) if (speaksOfRows(subject, [...subjects, ...earlier])) subject.isUpright = true;
  return earlier;
}
