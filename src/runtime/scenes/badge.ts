// Whether a step's result is a view, a copy or something new.
import type { Storage } from '../../engine/storage';
import type { Tensor } from '../../engine/tensor';
import type { Badge } from '../../pictures/picture';
import type { Step, TraceNode } from '../../trace/record';

/** Where a storage's values are from: the step's inputs unchanged, the step's arithmetic, or neither. */
type Contents = 'moved' | 'computed' | 'constant';

const CONSTANT_PRIMITIVES = new Set(['literal', 'fill', 'iota']);
/** Each takes its values from its first input. A scatter is not among them, since it may add values up. */
const CARRYING_PRIMITIVES = new Set(['copy', 'assign', 'gather']);

/** Only the values are followed: `np.sort` computes an order, and is still a copy. */
export function contentsOf({ operations }: Step, storage: Storage): Contents {
  const known = new Map<Storage, Contents>();
  for (const { primitive, result, lineage } of operations) {
    const source = CARRYING_PRIMITIVES.has(primitive) ? lineage?.inputs[0].tensor.storage : undefined;
    const own = CONSTANT_PRIMITIVES.has(primitive) ? 'constant' : 'computed';
    const arriving = source ? (known.get(source) ?? 'moved') : own;
    const before = known.get(result.storage);
    if (before === undefined || before === 'constant' || arriving === 'computed') known.set(result.storage, arriving);
  }
  // What the step did not make itself came from a call, whose record may have been dropped since.
  return known.get(storage) ?? 'computed';
}

/** When the first primitive ran, counting those of the functions that were called. */
export function startOf(node: TraceNode): number {
  const own = (node.kind === 'step' ? node.operations[0]?.time : undefined) ?? Number.POSITIVE_INFINITY;
  for (const child of node.children) {
    const start = startOf(child);
    if (Number.isFinite(start)) return Math.min(own, start);
  }
  return own;
}

/** Whether the step only fetched an attribute that was there already, such as `w.grad`. */
export const isLookup = ({ node, operations, children }: Step): boolean =>
  node.kind === 'attribute' && operations.length === 0 && children.length === 0;

function isView(step: Step, { storage, rank }: Tensor): boolean {
  if (step.operands.some(({ snapshot }) => snapshot.tensor.storage === storage)) return true;
  if (isLookup(step)) return false;
  // A function may return a view of something that it was not given, such as a global.
  return rank > 0 && storage.creation?.lineage !== undefined && storage.creation.time < startOf(step);
}

export function badgeOf(step: Step, result: Tensor): Badge | undefined {
  if (isView(step, result)) return 'view';
  if (step.operands.length === 0 || step.isDropped || isLookup(step)) return undefined;
  const callsPython = step.children.some(({ kind }) => kind === 'call');
  // One element is read out as a number, so no primitive carries it.
  const isElement = step.node.kind === 'subscript' && result.rank === 0;
  return !callsPython && (isElement || contentsOf(step, result.storage) === 'moved') ? 'copy' : 'new';
}
