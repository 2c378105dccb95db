import type { Snapshot } from '../../../engine/tensor';
import type { Source } from '../../../python/syntax/source';
import type { Step, TraceNode } from '../../../trace/record';
import type { Recorder } from '../../../trace/recorder';
import { rootsOf } from '../../../trace/roots';

export const appliedBy = (step: Step | undefined): Snapshot[] =>
  step?.notes.flatMap((note) => (note.kind === 'mask' && note.mask.size > 1 ? [note.seen(note.mask)] : [])) ?? [];

/** Loops and calls are not searched, which would cost each key a walk of the whole run. */
function hasMaskStep(node: TraceNode): boolean {
  if (node.kind === 'step') return appliedBy(node).length > 0;
  return node.kind === 'statement' && node.children.some(hasMaskStep);
}

/** Whether a line of the cell applies a mask, which can then be inspected from its other lines. */
export const appliesMask = (recorder: Recorder, source: Source): boolean => rootsOf(recorder, source).some(hasMaskStep);
