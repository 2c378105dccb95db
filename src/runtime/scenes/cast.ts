import type { Snapshot } from '../../engine/tensor';
import type { Change, Composite, Sighting, Step } from '../../trace/record';
import { layArithmeticMasks } from './arithmetic-masks';
import { badgeOf, contentsOf } from './badge';
import { assignedName, calledBy, captionOf, labelOf } from './labels';
import { showGradients } from './leaf-gradients';
import { listsIn } from './lists';
import type { Selection } from './navigation';
import { applyNote, standUp } from './notes';
import { areAlike, findExactly, newSubject, ownMask, type Subject } from './subject';
import { aliasesChangedBy } from './usage';

const MOST_NAMED = 12;
const MOST_PARTS = 5;
const MOST_STORAGES_SEARCHED = 1000;

/** Of the subjects so far, those that a part of a step was made from: for each storage that it read, the latest over it. */
function behind({ tensor }: Snapshot, subjects: readonly Subject[], { operations }: Step): Subject[] {
  const found = new Set<Subject>();
  const storages = new Set([tensor.storage]);
  for (const storage of storages) {
    const subject = subjects.findLast(({ snapshot }) => snapshot.tensor.storage === storage);
    if (subject) found.add(subject);
    if (subject || storages.size > MOST_STORAGES_SEARCHED) continue;
    // What a Python function made, as a block in a `Sequential` does, is not among the step's own operations.
    const makers = [storage.creation, ...operations.filter(({ result }) => result.storage === storage)];
    for (const input of makers.flatMap((maker) => maker?.lineage?.inputs ?? [])) storages.add(input.tensor.storage);
  }
  return subjects.filter((subject) => found.has(subject));
}

export class Cast {
  readonly subjects: Subject[] = [];
  /** The results of the chosen step. */
  finale: Subject[] = [];
  private readonly performed = new Set<Step | undefined>();

  /** Whether the statement itself made it. */
  hasMade({ madeBy, inner, isNamed }: Subject): boolean {
    return madeBy ? this.performed.has(madeBy) : inner !== undefined || !isNamed;
  }

  private add(subject: Subject): Subject {
    this.subjects.push(subject);
    return subject;
  }

  /** The subject for a tensor that a step was given, added if it is not on stage yet. */
  admit({ snapshot, node, madeBy, hidden }: Sighting, position = 0): Subject {
    const label = node ? labelOf(node) : madeBy ? calledBy(madeBy, snapshot) : `argument ${position + 1}`;
    const isNamed = node?.kind === 'name';
    const known =
      findExactly(this.subjects, snapshot) ??
      (isNamed ? undefined : this.subjects.find((each) => areAlike(each.snapshot, snapshot)));
    const subject = known ?? this.add(newSubject(label, snapshot, madeBy, isNamed));
    if (node) subject.writtenAt = Math.min(node.span.start, subject.writtenAt ?? node.span.start);
    if (hidden) subject.mask ??= ownMask(hidden);
    return subject;
  }

  perform(step: Step, { parts = [], isUnfinished = false }: Pick<Selection, 'parts' | 'isUnfinished'> = {}): void {
    this.performed.add(step);
    const operands = step.operands.map((operand, position) => this.admit(operand, position));
    operands.push(...this.admitLists(step), ...this.admitNamed(step, parts.at(-1)));
    const inputs = [...operands];
    for (const { name, result } of parts.slice(-MOST_PARTS)) {
      if (!result || (!isUnfinished && step.results.some((own) => areAlike(own, result)))) continue;
      this.finale = [this.addInner(name, result, behind(result, inputs, step), step)];
      inputs.push(...this.finale);
    }
    standUp(this.subjects, step);
    layArithmeticMasks(this.subjects, step);
    if (isUnfinished) {
      const now = parts.at(-1)?.endedAt ?? 0;
      for (const note of step.notes)
        if (note.kind === 'axes' || (note.kind === 'mask' && note.time < now)) applyNote(this, note, step);
      return;
    }
    this.finale = step.results.map((result, position) => {
      const subscript = step.subscripts?.[position];
      const label = subscript ? `${assignedName(step) ?? captionOf(step)}${subscript}` : captionOf(step);
      return this.add({ ...newSubject(label, result, step), inputs, badge: badgeOf(step, result.tensor) });
    });
    for (const change of this.tellingChanges(step)) this.showChange(step, change, operands);
    showGradients(this, step, operands);
    for (const note of step.notes) applyNote(this, note, step);
  }

  private addInner(name: string, snapshot: Snapshot, inputs: Subject[], step: Step): Subject {
    const { storage } = snapshot.tensor;
    const isView = inputs.some((input) => input.snapshot.tensor.storage === storage);
    const inner = isView || contentsOf(step, storage) === 'moved' ? 'moved' : 'computed';
    return this.add({ ...newSubject(name, snapshot), inputs, inner });
  }

  /** Python lists that the step made tensors of, such as the index in `x[[0, 2]]`, are drawn as those tensors. */
  private admitLists(step: Step): Subject[] {
    return listsIn(step).map(
      (list) => this.subjects.find(({ label }) => list.node && label === labelOf(list.node)) ?? this.admit(list),
    );
  }

  /** The inputs that only the library has names for. One that it was given, as in a feed, takes that name too. */
  private admitNamed({ notes, results }: Step, part: Composite | undefined): Subject[] {
    const all = notes
      .filter((note) => note.kind === 'named')
      .filter((note) => !results.some(({ tensor }) => tensor === note.tensor));
    const ofPart = all.filter(({ time }) => part && time >= part.startedAt && time <= (part.endedAt ?? time));
    // In a stack of layers each has a `weight`, and a row of them would say nothing. Only the chosen layer shows its own.
    const inputs = [all, ofPart].find((named) =>
      named.every(({ name, tensor }) => named.every((other) => other.name !== name || other.tensor === tensor)),
    );
    if (!inputs) return [];
    return inputs.slice(0, MOST_NAMED).flatMap(({ tensor, name, seen }) => {
      const known = findExactly(this.subjects, seen(tensor));
      if (!known) return this.add(newSubject(name, seen(tensor), undefined, true));
      if (!known.isNamed) Object.assign(known, { label: name, isNamed: true });
      return [];
    });
  }

  /** Beside the parameters that it changes, an optimiser's own state has no names, and would only crowd them. */
  private tellingChanges({ changes }: Step): readonly Change[] {
    const known = changes.filter(
      ({ target, aliases }) =>
        aliases.length > 0 || this.subjects.some(({ snapshot }) => snapshot.tensor.storage === target.storage),
    );
    return known.length > 0 ? known : changes;
  }

  private showChange(step: Step, change: Change, operands: readonly Subject[]): void {
    const { target, before, after, aliases } = change;
    const isOver = ({ snapshot }: Subject): boolean =>
      snapshot.tensor.storage === target.storage && snapshot.version === before;
    const written =
      operands.find((each) => each.snapshot.tensor === target) ??
      operands.find(isOver) ??
      this.subjects.find((each) => each.isNamed && isOver(each)) ??
      this.add(newSubject(aliases[0]?.name ?? 'target', { tensor: aliases[0]?.tensor ?? target, version: before }));
    // In a chain of writes, each starts from what the last one left.
    if (written.badge !== 'after') written.badge = 'before';
    const { label, isNamed, snapshot } = written;
    const result = this.add({
      ...newSubject(label, { tensor: snapshot.tensor, version: after }, step, isNamed),
      inputs: [...operands],
      badge: 'after',
    });
    this.finale.push(result);
    for (const { name, tensor } of aliasesChangedBy(change)) {
      if (name === label) continue;
      this.add({ ...newSubject(name, { tensor, version: after }, step, true), inputs: [...operands], badge: 'alias' });
    }
  }

  name(bindings: readonly (Sighting & { name: string })[], isComplete: boolean): void {
    for (const binding of bindings) {
      const subject = findExactly(this.subjects, binding.snapshot) ?? (isComplete ? this.admit(binding) : undefined);
      if (!subject || subject.isNamed || subject.inner) continue;
      for (const each of this.subjects) if (each.isNamed && each.label === binding.name) each.isReplaced = true;
      Object.assign(subject, { label: binding.name, isNamed: true });
    }
  }
}

export function castOf({ statement, steps, allSteps, parts, isUnfinished }: Selection): Cast {
  const cast = new Cast();
  for (const step of steps) cast.perform(step, step === steps.at(-1) ? { parts, isUnfinished } : {});
  if (steps.length === 0) for (const operand of allSteps[0]?.operands ?? []) cast.admit(operand);
  const isComplete = steps.length === allSteps.length && !isUnfinished;
  cast.name(statement.bindings, isComplete);
  if (isComplete) for (const value of statement.values) cast.admit(value);
  if (cast.finale.length === 0 && !steps.at(-1)?.failed) cast.finale = cast.subjects.slice(-1);
  return cast;
}
