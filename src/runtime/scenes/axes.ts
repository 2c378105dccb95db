// Which axes of some subjects are the same axis, so that each keeps its colour through the steps.
import type { Tensor } from '../../engine/tensor';
import { AXIS_COLOURS, type Axis } from '../../pictures/picture';
import { type AxisOf, ancestorsOf, contractedBy } from './ancestry';
import { drawnLayout, type Subject } from './subject';

/** The axes that a subject has elsewhere, if it has any. */
export type Preference = (subject: Subject) => readonly Pick<Axis, 'colour' | 'name' | 'labels'>[] | undefined;

export interface KnownAxes {
  readonly version: number;
  readonly axes: readonly Axis[];
}

/** Those that each tensor has in the cell that made it. */
export const homeAxes = new WeakMap<Tensor, KnownAxes>();

/** A write may have moved the values away from their labels. */
export function axesAt(known: KnownAxes | undefined, { snapshot }: Subject): ReturnType<Preference> {
  return known?.version === snapshot.version ? known.axes : known?.axes.map(({ colour }) => ({ colour }));
}

const atHome: Preference = (subject) => axesAt(homeAxes.get(subject.snapshot.tensor), subject);

/** A number for each axis of each subject. No two axes of one subject share theirs. */
class Identities {
  private readonly numbers = new Map<Subject, number[]>();
  /** For each identity, the numbers of the subjects that have it. */
  private readonly holders: number[][][] = [];

  /** For each axis of a subject, the one whose positions it has. */
  readonly parents = new Map<Subject, (AxisOf | undefined)[]>();

  constructor(subjects: readonly Subject[]) {
    for (const subject of subjects) {
      const own: number[] = [];
      for (const _ of drawnLayout(subject).shape) own.push(this.holders.push([own]) - 1);
      this.numbers.set(subject, own);
    }
  }

  of(subject: Subject): readonly number[] {
    return this.numbers.get(subject) ?? [];
  }

  /** The identities that stand in a picture with this one. */
  beside(identity: number): number[] {
    return this.holders[identity].flat();
  }

  unite([one, axis]: AxisOf, [other, otherAxis]: AxisOf): void {
    const [kept, lost] = [this.of(one)[axis], this.of(other)[otherAxis]];
    if (this.holders[lost].some((own) => own.includes(kept))) return;
    for (const own of this.holders[lost]) own[own.indexOf(lost)] = kept;
    this.holders[kept].push(...this.holders[lost].splice(0));
  }
}

function identitiesOf(subjects: readonly Subject[]): Identities {
  const identities = new Identities(subjects);
  for (const [position, subject] of subjects.entries()) {
    const earlier = subjects.slice(0, position);
    const ancestors = identities.of(subject).map((_, axis) => ancestorsOf(subject, axis, earlier));
    identities.parents.set(
      subject,
      ancestors.map((found) => found.find(([, , isInPlace]) => isInPlace)),
    );
    for (const [axis, found] of ancestors.entries()) {
      for (const [ancestor, theirs] of found) {
        // When a reshape splits one axis in two, neither part is that axis.
        const isSplit = ancestors.some(
          (others, other) => other !== axis && others.some(([each, its]) => each === ancestor && its === theirs),
        );
        if (!isSplit) identities.unite([ancestor, theirs], [subject, axis]);
      }
    }
    for (const pair of contractedBy(subject, earlier)) identities.unite(...pair);
  }
  for (const subject of subjects.filter(({ stretched }) => stretched)) {
    const { shape } = drawnLayout(subject);
    const partner = subjects.findLast((other) => !other.stretched && drawnLayout(other).shape.join() === shape.join());
    if (partner) for (const axis of shape.keys()) identities.unite([partner, axis], [subject, axis]);
  }
  return identities;
}

/** The earlier subjects choose first, so that a line that is added seldom changes the colours above it. */
function coloursOf(
  subjects: readonly Subject[],
  identities: Identities,
  preferences: readonly Preference[],
): Map<number, number> {
  const colours = new Map<number, number>();
  const offer = (identity: number, colour: number): void => {
    if (!colours.has(identity) && identities.beside(identity).every((other) => colours.get(other) !== colour))
      colours.set(identity, colour);
  };
  for (const preference of preferences) {
    for (const subject of subjects.filter(({ stretched }) => !stretched)) {
      for (const [axis, { colour }] of preference(subject)?.entries() ?? [])
        if (colour < AXIS_COLOURS) offer(identities.of(subject)[axis], colour);
    }
  }
  for (const subject of subjects) {
    const own = identities.of(subject);
    // An axis that `None` adds chooses last, or it would take the colour of one that the step has used up.
    const isAdded = (axis: number): boolean => subject.inputs.length > 0 && drawnLayout(subject).shape[axis] === 1;
    for (const identity of [...own.filter((_, axis) => !isAdded(axis)), ...own])
      for (let colour = 0; !colours.has(identity); colour++) offer(identity, colour);
  }
  return colours;
}

/** A table keeps the labels that it was loaded with in later statements too, until something writes to it. */
function namingOf(subject: Subject): Pick<Subject, 'names' | 'labels'> {
  const { names, snapshot, madeBy, stretched } = subject;
  if (names || subject.labels || stretched) return subject;
  const { tensor, version } = snapshot;
  const loaded = madeBy?.notes
    .filter((note) => note.kind === 'axes')
    .find((note) => note.labels && note.tensor === tensor && note.seen(tensor).version === version);
  return loaded ?? subject;
}

/** Gives every subject its `axes`. No two axes of one picture share an identity or a colour. */
export function identifyAxes(subjects: readonly Subject[], preferences: readonly Preference[] = []): void {
  const identities = identitiesOf(subjects);
  const colours = coloursOf(subjects, identities, [...preferences, atHome]);
  for (const subject of subjects) {
    const { shape, strides } = drawnLayout(subject);
    const { names, labels } = namingOf(subject);
    const known = subject.stretched ? [] : [...preferences, atHome].map((preference) => preference(subject));
    // The words that `show` gave an axis go with it for as long as its positions stay in their places.
    const inherited = (axis: number): Pick<Axis, 'name' | 'labels'> | undefined => {
      const [parent, theirs = 0] = identities.parents.get(subject)?.[axis] ?? [];
      return [...known.map((axes) => axes?.[axis]), parent?.axes?.[theirs]].find((each) => each?.labels);
    };
    subject.axes = identities.of(subject).map(
      (identity, axis): Axis => ({
        identity,
        colour: colours.get(identity) ?? 0,
        name: names?.[axis] ?? inherited(axis)?.name,
        labels: labels?.[axis] ?? inherited(axis)?.labels,
        isRepeated: strides[axis] === 0 && shape[axis] > 1 && !shape.includes(0),
      }),
    );
  }
}
