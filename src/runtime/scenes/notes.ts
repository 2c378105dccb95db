// What a library has noted about a step, such as a mask or the names of axes, put on the subjects that it is about.
import { sameShape } from '../../engine/layout/layout';
import { broadcastLayout, tryBroadcastShapes } from '../../engine/layout/movement';
import type { MaskMeaning, Note } from '../../engine/session';
import { relaid, type Snapshot } from '../../engine/tensor';
import type { RecordedNote, Step } from '../../trace/record';
import type { Cast } from './cast';
import { lightDiffering } from './differing';
import { assignedName, captionOf, indexNodesOf } from './labels';
import { calleeName } from './selecting';
import { areAlike, findAlike, findExactly, newSubject, type Subject } from './subject';

export function noteOf<Kind extends Note['kind']>(
  { notes }: Step,
  kind: Kind,
): Extract<Note, { kind: Kind }> | undefined {
  return notes.find((note) => note.kind === kind) as Extract<Note, { kind: Kind }> | undefined;
}

/** A call such as `np.random.permutation` indexes on the inside, with an index that the user never wrote. */
export const indexingOf = (step: Step): Extract<Note, { kind: 'indexing' }> | undefined =>
  step.node.kind === 'subscript' ? noteOf(step, 'indexing') : undefined;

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

export interface Masking extends Record<'mask' | 'aligned' | 'data', Snapshot> {
  readonly meaning: MaskMeaning;
  /** For a mask that is added, the number that hides. */
  readonly added?: number;
}

export function layMask(subjects: Subject[], masking: Masking, step: Step): void {
  const { aligned, meaning, added } = masking;
  const [own, covered] = [masking.mask.tensor, masking.data.tensor];
  const shape = tryBroadcastShapes([aligned.tensor.shape, covered.shape]);
  if (!shape) return;
  const [mask, data] = [masking.mask, masking.data].map((snapshot) => findAlike(subjects, snapshot));
  const stretchedMask = broadcastLayout(aligned.tensor, shape);
  // A mask on a part of the data, as in `x[0, mask]`, gets a picture of that part to lie over.
  const host = data ?? (covered.rank > 0 ? addPart(subjects, masking.data, step) : undefined);
  if (host === mask) return;
  // Repeats to fit data that is inside a call, and not drawn, would only puzzle.
  const isSeen = host !== undefined || step.results.some(({ tensor }) => sameShape(tensor.shape, shape));
  if (mask && isSeen && !sameShape(own.shape, shape)) mask.stretched = stretchedMask;
  if (!host) return;
  if (!sameShape(covered.shape, shape)) host.stretched = broadcastLayout(covered, shape);
  const snapshot = { ...aligned, tensor: relaid(aligned.tensor, stretchedMask) };
  const isOwn =
    host.madeBy === step
      ? host.library === 'numpy' && meaning === 'hides'
      : host.mask?.isOwn && host.mask.snapshot.tensor.storage === snapshot.tensor.storage;
  const callee = calleeName(step);
  // One that is only inside the call is named after it, or it would be taken for a mask of the program's.
  const label = mask?.label ?? (isOwn || !callee ? 'the mask' : `${callee}’s mask`);
  host.mask = { label, meaning, snapshot, isOwn, added };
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
  if (note.kind === 'mask' && !pairsIndices(step)) {
    const [mask, aligned, data] = [note.mask, note.aligned, note.data].map((tensor) => note.seen(tensor));
    layMask(subjects, { mask, aligned, data, meaning: note.meaning }, step);
  }
}
