// What a library has noted about a step, such as a mask or the names of axes, put on the subjects that it is about.
import { sameShape } from '../../engine/layout/layout';
import { broadcastLayout, tryBroadcastShapes } from '../../engine/layout/movement';
import { relaid, type Snapshot } from '../../engine/tensor';
import type { RecordedNote, Step } from '../../trace/record';
import type { Cast } from './cast';
import { lightDiffering } from './differing';
import { assignedName, captionOf, indexNodesOf } from './labels';
import { areAlike, findAlike, findExactly, newSubject, type Subject } from './subject';

export function standUp(subjects: readonly Subject[], { notes }: Step): void {
  for (const note of notes) {
    const subject = note.kind === 'upright' && findAlike(subjects, note.seen(note.tensor));
    if (subject) subject.isUpright = true;
  }
}

function addPart(subjects: Subject[], snapshot: Snapshot, step: Step): Subject | undefined {
  const whole = subjects.find((each) => each.snapshot.tensor.storage === snapshot.tensor.storage);
  // A library call may use masks to build its result, and that is no data of the user's.
  if (!whole || whole.madeBy === step) return undefined;
  const part = { ...newSubject(`part of ${whole.label}`, snapshot), inputs: [whole], badge: 'view' as const };
  subjects.splice(
    subjects.findIndex(({ madeBy }) => madeBy === step),
    0,
    part,
  );
  return part;
}

/** In `x[rows, columns]` each mask becomes positions, which are paired, so its True keeps no whole row or column. */
const pairsIndices = (step: Step): boolean =>
  indexNodesOf(step).length > 1 &&
  step.notes.filter((note) => note.kind === 'index' && note.tensor.rank > 0).length > 1;

function layMask(subjects: Subject[], note: Extract<RecordedNote, { kind: 'mask' }>, step: Step): void {
  const shape = tryBroadcastShapes([note.aligned.shape, note.data.shape]);
  if (!shape) return;
  const [mask, data] = [note.mask, note.data].map((tensor) => findAlike(subjects, note.seen(tensor)));
  const stretchedMask = broadcastLayout(note.aligned, shape);
  // A mask on a part of the data, as in `x[0, mask]`, gets a picture of that part to lie over.
  const host = data ?? (note.data.rank > 0 ? addPart(subjects, note.seen(note.data), step) : undefined);
  if (host === mask) return;
  // Repeats to fit data that is inside a call, and not drawn, would only puzzle.
  const isSeen = host !== undefined || step.results.some(({ tensor }) => sameShape(tensor.shape, shape));
  if (mask && isSeen && !sameShape(note.mask.shape, shape)) mask.stretched = stretchedMask;
  if (!host) return;
  if (!sameShape(note.data.shape, shape)) host.stretched = broadcastLayout(note.data, shape);
  const snapshot = { ...note.seen(note.aligned), tensor: relaid(note.aligned, stretchedMask) };
  const isOwn =
    host.madeBy === step
      ? host.library === 'numpy' && note.meaning === 'hides'
      : host.mask?.isOwn && host.mask.snapshot.tensor.storage === snapshot.tensor.storage;
  host.mask = { label: mask?.label ?? 'the mask', meaning: note.meaning, snapshot, isOwn };
}

export function applyNote(
  { subjects, finale }: Pick<Cast, 'subjects' | 'finale'>,
  note: RecordedNote,
  step: Step,
): void {
  if (note.kind === 'show') {
    const snapshot = note.seen(note.tensor);
    const subject = findExactly(subjects, snapshot) ?? newSubject(assignedName(step) ?? captionOf(step), snapshot);
    if (!subjects.includes(subject)) subjects.push(subject);
    Object.assign(subject, { names: note.names, labels: note.labels });
    if (note.label)
      Object.assign(subject, { label: note.label, comparedIn: note.tensor === note.differing ? undefined : step });
    if (note.differing && note.differing !== note.tensor) lightDiffering(subject, note.differing);
    finale.push(subject);
  }
  if (note.kind === 'axes') {
    const snapshot = note.seen(note.tensor);
    const named = subjects.filter((subject) => areAlike(subject.snapshot, snapshot));
    for (const subject of named) Object.assign(subject, { names: note.names, labels: note.labels ?? subject.labels });
  }
  if (note.kind === 'named') {
    const subject = findAlike(subjects, note.seen(note.tensor));
    if (subject?.madeBy === step) subject.label = note.name;
  }
  if (note.kind === 'highlight') {
    // A tensor from the middle of a call is not drawn, and neither is its part.
    const subject = findAlike(subjects, note.seen(note.tensor));
    if (subject) subject.part = { label: note.label, tensor: note.part };
  }
  if (note.kind === 'mask' && !pairsIndices(step)) layMask(subjects, note, step);
}
