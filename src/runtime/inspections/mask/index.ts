// The mask inspector.
import type { Snapshot } from '../../../engine/tensor';
import type { Choice } from '../../../pictures/matrix';
import type { Step, TraceNode } from '../../../trace/record';
import type { Workbench } from '../../notebook/inspections';
import { isMask, MASK_NAME } from '../../scenes/mask-kind';
import type { Subject } from '../../scenes/subject';
import { type Catalogue, catalogueOf, distinctEntries, type Entry } from '../catalogue';
import { appliedBy } from './applied';
import { studyOf } from './study';
import { type MaskView, viewOf } from './view';

const MOST_CHOICES = 40;
/** A larger tensor is not searched for being a mask unless it is drawn. */
const MOST_CELLS_OFFERED = 2 ** 24;

export interface MaskQuestion {
  /** Any picture of the scene, until an answer has given its mask a key. */
  readonly pictureId?: string;
  readonly mask?: string;
  /** The slice: a position along each of the outer axes. Without it, the first with something to see. */
  readonly place?: readonly number[];
}

export interface MaskAnswer {
  readonly mask: Choice;
  readonly masks: readonly Choice[];
  /** It has one or the other. */
  readonly view?: MaskView;
  readonly refusal?: string;
}

/** `mask`, for `~mask[:, None]`. */
function namedBehind(subject: Subject): Subject {
  const [input, ...others] = subject.inputs;
  const isForm = !subject.isNamed && input && others.length === 0 && isMask(input.snapshot, input.label);
  const behind = isForm ? namedBehind(input) : subject;
  return behind.isNamed ? behind : subject;
}

/** The same as `namedBehind`, for a mask that is not on stage. */
function namedForm(step: Step | undefined, snapshot: Snapshot): Snapshot {
  const { node, madeBy } = step?.operands.find((operand) => operand.snapshot.tensor === snapshot.tensor) ?? {};
  const [input, ...others] = node?.kind === 'name' ? [] : (madeBy?.operands ?? []);
  return input && others.length === 0 && isMask(input.snapshot, '') ? namedForm(madeBy, input.snapshot) : snapshot;
}

/** The last mask that the Python functions under a node applied, or made under a mask's name, as one to be added is. */
function usedInside({ children }: TraceNode): Snapshot | undefined {
  for (const child of children.toReversed()) {
    const applied = child.kind === 'step' ? appliedBy(child).map((mask) => namedForm(child, mask)) : [];
    const bindings = child.kind === 'statement' && child.children.length > 0 ? child.bindings : [];
    const made = bindings.findLast(({ name, snapshot }) => MASK_NAME.test(name) && isMask(snapshot, name));
    const found = made?.snapshot ?? applied.at(-1) ?? usedInside(child);
    if (found) return found;
  }
  return undefined;
}

/**
 * The mask that the step made, or else the one that the function that it called used, or else the drawn one that it
 * applied, or else the last drawn, or one from inside a library's call.
 */
function maskOnStage({ find }: Workbench, catalogue: Catalogue, pictureId: string): Entry | undefined {
  const { subjects, finale = [] } = find(pictureId)?.exhibit ?? {};
  const onStage = [...(subjects?.values() ?? [])].filter(({ lanes, usage }) => !lanes && usage?.kind !== 'gradient');
  const drawn = onStage.filter(({ snapshot, label }) => isMask(snapshot, label));
  const applied = onStage.flatMap(({ mask, madeBy }) => [
    ...appliedBy(madeBy).reverse(),
    ...(mask ? [mask.snapshot] : []),
  ]);
  const isApplied = ({ snapshot }: Subject): boolean =>
    applied.some(({ tensor }) => tensor.storage === snapshot.tensor.storage);
  const given = drawn.filter((each) => finale.some(({ inputs }) => inputs.includes(each)));
  const operands = [...drawn, ...given, ...drawn.filter(isApplied)].map(namedBehind);
  const inside = finale.flatMap(({ madeBy }) => (madeBy && usedInside(madeBy)) ?? []);
  const made = drawn.filter((each) => finale.includes(each));
  return [...applied, ...operands.map(({ snapshot }) => snapshot), ...inside, ...made.map(({ snapshot }) => snapshot)]
    .map((snapshot) => catalogue.entryOf(snapshot))
    .findLast((entry) => entry !== undefined);
}

const offers = new WeakMap<Catalogue, Entry[]>();

/** Those that are written out in the call that applies them, as in `masked_fill(distance > 0, fill)`. */
function writtenMasks(catalogue: Catalogue): Set<Entry | undefined> {
  const writtenIn = (step: Step): Snapshot[] =>
    appliedBy(step).filter(({ tensor }) => step.operands.some(({ snapshot }) => snapshot.tensor === tensor));
  const steps = new Map(catalogue.steps.map((step) => [step.node, step])).values();
  return new Set([...steps].flatMap((step) => writtenIn(step).map((mask) => catalogue.entryOf(namedForm(step, mask)))));
}

/** Those that the program names or writes out. A program with none may still have one inside a call, as with `is_causal`. */
function offeredMasks(catalogue: Catalogue): Entry[] {
  const known = offers.get(catalogue);
  if (known) return known;
  const isOffered = ({ snapshot, label }: Entry): boolean =>
    snapshot.tensor.size > 1 && snapshot.tensor.size <= MOST_CELLS_OFFERED && isMask(snapshot, label);
  const written = writtenMasks(catalogue);
  const own = distinctEntries(catalogue.entries.filter((entry) => entry.isNamed || written.has(entry))).filter(
    isOffered,
  );
  const applied = own.length > 0 ? [] : catalogue.steps.flatMap((step) => appliedBy(step).slice(0, 1));
  const offered = [...own, ...distinctEntries(applied.flatMap((mask) => catalogue.entryOf(mask) ?? [])).reverse()];
  offers.set(catalogue, offered.slice(-MOST_CHOICES));
  return offered.slice(-MOST_CHOICES);
}

/** Undefined if the mask is no longer in the run. */
export function inspect(workbench: Workbench, question: MaskQuestion): MaskAnswer | undefined {
  const { run, cellId } = workbench;
  return run.program.inspect(() => {
    const catalogue = catalogueOf(run);
    const offered = offeredMasks(catalogue);
    const mask =
      catalogue.find(question.mask) ?? maskOnStage(workbench, catalogue, question.pictureId ?? '') ?? offered.at(-1);
    if (!mask) return undefined;
    const masks = (offered.includes(mask) ? offered : [...offered, mask]).map((each) =>
      catalogue.choiceOf(each, cellId),
    );
    const study = studyOf(run, mask);
    const choices = { mask: catalogue.choiceOf(mask, cellId), masks };
    return typeof study === 'string'
      ? { ...choices, refusal: study }
      : { ...choices, view: viewOf(workbench, mask, study, question.place) };
  });
}
