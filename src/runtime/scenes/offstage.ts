// The tensors behind a subject that have no picture, so that a sentence can name them all the same.
import type { Origin } from '../../engine/operation';
import type { Snapshot } from '../../engine/tensor';
import type { Sighting, Step, TraceNode } from '../../trace/record';
import { startOf } from './badge';
import { calledBy, labelOf } from './labels';
import { newSubject, type Subject } from './subject';

const MOST_OFFSTAGE = 100;
const MOST_VISITS = 500;

type Named = readonly [label: string, snapshot: Snapshot];

/** A variable, or an attribute that was there already. Any other operand is on the way from such. */
function isSource({ node, madeBy }: Sighting): boolean {
  return node?.kind === 'name' || madeBy === undefined || (node?.kind === 'attribute' && madeBy.node !== node);
}

function nameOf({ node, madeBy, snapshot }: Sighting): Named[] {
  const label = node ? labelOf(node) : madeBy && calledBy(madeBy, snapshot);
  return label ? [[label, snapshot]] : [];
}

/** What a call read without being given it, such as a layer's weight or a global. */
function readInside(step: Step): Named[] {
  const start = startOf(step);
  const nodes: TraceNode[] = [step];
  for (let turn = 0; turn < nodes.length && nodes.length < MOST_VISITS; turn++)
    nodes.push(...nodes[turn].children.slice(0, MOST_VISITS));
  const read = nodes.flatMap((node): Named[] =>
    node.kind === 'step'
      ? [
          ...node.operands.flatMap(nameOf),
          ...node.notes.flatMap((note): Named[] =>
            note.kind === 'named' ? [[note.name, note.seen(note.tensor)]] : [],
          ),
        ]
      : [],
  );
  return read.filter(
    ([
      ,
      {
        tensor: { storage },
      },
    ]) =>
      (storage.creation?.time ?? 0) < start &&
      step.operands.every(({ snapshot }) => snapshot.tensor.storage !== storage),
  );
}

/** The tensors that the step's Python numbers were read from. */
function readAsNumbers({ operations }: Step): Named[] {
  const imports = operations.slice(0, MOST_VISITS).flatMap(({ lineage }) => lineage?.imports() ?? []);
  const origins = new Set<Origin>(imports.slice(0, MOST_VISITS).map(({ origin }) => origin));
  for (const { parents = [] } of origins)
    for (const parent of parents) if (origins.size < MOST_VISITS) origins.add(parent);
  const read = [...origins].flatMap(({ tensor, version = 0 }): Snapshot[] => (tensor ? [{ tensor, version }] : []));
  // A NumPy scalar is read from a tensor inside its call, which has no name. Those that it was made from have.
  for (const { tensor } of read) {
    if (!tensor.maker && read.length < MOST_VISITS) read.push(...(tensor.storage.creation?.lineage?.inputs ?? []));
  }
  return read.flatMap((snapshot) =>
    nameOf({ snapshot, node: undefined, madeBy: snapshot.tensor.maker as Step | undefined }),
  );
}

export function offstageInputs(subject: Subject, onStage: readonly Subject[]): Subject[] {
  const named: Named[] = [];
  const steps = new Set(subject.madeBy && [subject.madeBy]);
  for (const step of steps) {
    for (const operand of step.operands) {
      if (isSource(operand)) named.push(...nameOf(operand));
      else if (operand.madeBy && steps.size < MOST_VISITS) steps.add(operand.madeBy);
    }
    named.push(...readInside(step), ...readAsNumbers(step));
  }
  const found: Subject[] = [];
  for (const [label, snapshot] of named) {
    const isKnown = [...onStage, ...found].some(
      (other) => !other.lanes && other !== subject && other.snapshot.tensor === snapshot.tensor,
    );
    if (isKnown || snapshot.tensor === subject.snapshot.tensor || found.length === MOST_OFFSTAGE) continue;
    const isReplaced = onStage.some((other) => other.label === label);
    // In a stack of layers each has a `weight`, so they can only be counted.
    const isUnique = named.every(([name, other]) => name !== label || other.tensor === snapshot.tensor);
    found.push({ ...newSubject(isUnique ? label : '', snapshot, undefined, true), isReplaced });
  }
  return found;
}
