import type { Source } from '../python/syntax/source';
import { rootOf, type TraceNode } from './record';
import type { Recorder } from './recorder';

/** The top of the record, or of one source's part, in the order of the run. A loop at the top is a root, and no statement. */
export function rootsOf(recorder: Recorder, source?: Source): TraceNode[] {
  const roots = new Set<TraceNode>();
  for (const statement of source ? recorder.statementsIn(source) : recorder.statements.values()) {
    const root = rootOf(statement);
    if (!source || ('span' in root && root.span.source === source)) roots.add(root);
  }
  return [...roots];
}
