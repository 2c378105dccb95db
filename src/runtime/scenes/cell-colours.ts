// Colours the axes of all of a cell's tensors at once, so that they are the same whichever statement is drawn.
import type { Snapshot, Tensor } from '../../engine/tensor';
import type { Source } from '../../python/syntax/source';
import { operationThatMade } from '../../trace/lineage/operations';
import { rootOf, type Step, type TraceNode } from '../../trace/record';
import type { Recorder } from '../../trace/recorder';
import { rootsOf } from '../../trace/roots';
import { axesAt, homeAxes, identifyAxes, type KnownAxes, type Preference } from './axes';
import { newSubject, type Subject } from './subject';

const MOST_STEPS = 300;
const MOST_VISITS = 5000;
/** How many cells back a tensor's colours are followed, if those cells have not been drawn. */
const LONGEST_CHAIN = 12;

function cellOf(node: TraceNode): Source | undefined {
  const root = rootOf(node);
  return 'span' in root ? root.span.source : undefined;
}

/** One run of each piece of code, the last. The outer ones come first, in case there are too many. */
function stepsIn(roots: readonly TraceNode[]): Step[] {
  const steps = new Map<Step['node'], Step>();
  const pending = roots.toReversed();
  for (let turn = 0; turn < Math.min(pending.length, MOST_VISITS) && steps.size < MOST_STEPS; turn++) {
    const node = pending[turn];
    if (node.kind === 'step' && steps.has(node.node)) continue;
    if (node.kind === 'step') steps.set(node.node, node);
    pending.push(...node.children.slice(node.kind === 'loop' ? -2 : -MOST_STEPS).reverse());
  }
  return [...steps.values()].sort((one, other) => one.serial - other.serial);
}

function subjectsOf(steps: readonly Step[]): Subject[] {
  const subjects: Subject[] = [];
  const latest = new Map<Tensor, Subject>();
  const admit = (snapshot: Snapshot, madeBy: Step | undefined, inputs: Subject[] = []): Subject => {
    const known = latest.get(snapshot.tensor);
    if (known?.snapshot.version === snapshot.version) return known;
    const subject = { ...newSubject('', snapshot, madeBy), inputs };
    latest.set(snapshot.tensor, subject);
    subjects.push(subject);
    return subject;
  };
  for (const step of steps) {
    const inputs = step.operands.map(({ snapshot, madeBy }) => admit(snapshot, madeBy));
    // The steps inside a call say better where its results came from.
    if (!step.children.some(({ kind }) => kind === 'call'))
      for (const result of step.results) admit(result, step, inputs);
    for (const note of step.notes)
      if (note.kind === 'show' && note.labels)
        Object.assign(admit(note.seen(note.tensor), undefined), { names: note.names, labels: note.labels });
    for (const { target, after } of step.changes) admit({ tensor: target, version: after }, step, inputs);
  }
  const timeOf = ({ snapshot }: Subject): number =>
    operationThatMade(snapshot.tensor.storage, snapshot.version)?.time ?? 0;
  return subjects.sort((one, other) => timeOf(one) - timeOf(other));
}

const solved = new WeakMap<TraceNode, readonly Preference[]>();

function solve(recorder: Recorder, cell: Source, depth = 0): readonly Preference[] {
  const roots = rootsOf(recorder, cell);
  const known = roots.length > 0 ? solved.get(roots[0]) : [];
  if (known) return known;
  const byTensor = new Map<Tensor, KnownAxes>();
  const byCode = new Map<Step['node'] | undefined, ReturnType<Preference>>();
  // Another pass of a loop, or another call of a function, has other tensors from the same code.
  const preferences: Preference[] = [
    (subject) => axesAt(byTensor.get(subject.snapshot.tensor), subject),
    ({ snapshot, madeBy }) => {
      const colours = madeBy && byCode.get(madeBy.node);
      return colours?.length === snapshot.tensor.rank ? colours : undefined;
    },
  ];
  solved.set(roots[0], preferences);

  const subjects = subjectsOf(stepsIn(roots));
  const homes = subjects.map(({ madeBy }) => (madeBy && cellOf(madeBy)) ?? cell);
  if (depth < LONGEST_CHAIN) for (const home of new Set(homes)) solve(recorder, home, depth + 1);
  identifyAxes(subjects);
  for (const [position, { snapshot, madeBy, axes = [] }] of subjects.entries()) {
    const own = { version: snapshot.version, axes };
    byTensor.set(snapshot.tensor, own);
    byCode.set(
      madeBy?.node,
      axes.map(({ colour }) => ({ colour })),
    );
    if (homes[position] === cell && !homeAxes.has(snapshot.tensor)) homeAxes.set(snapshot.tensor, own);
  }
  return preferences;
}

/** The colours for the scenes of a statement. Those of a function's statement are of the cell that called it. */
export function coloursAround(recorder: Recorder, statement: TraceNode): readonly Preference[] {
  const cell = cellOf(statement);
  return cell ? solve(recorder, cell) : [];
}
