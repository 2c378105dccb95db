// Runs each change that may mend an error, and keeps those that do.
import { tupleText } from '../../../pictures/text';
import { movedOffset, type Rewrite } from '../../../python/syntax/edit';
import type { Source, Span } from '../../../python/syntax/source';
import { encloses, type Stretch } from '../../../python/syntax/source';
import type { StatementRun, TraceNode } from '../../../trace/record';
import { asFix, rehearse } from '../../fixes';
import type { Workbench } from '../../notebook/inspections';
import type { Fix } from '../../notebook/messages';
import type { NotebookRun } from '../../notebook/notebook-run';
import { lastStepIn } from '../visits';
import type { Case } from './examine';
import { statementAt } from './failed-step';

const MOST_REMEDIES = 3;
const BUDGET_MILLISECONDS = 3000;

export interface Remedy {
  readonly fix: Fix;
  /** What the failing step then gives, and where the change is if that is elsewhere. */
  readonly outcome: string;
}

interface Success extends Remedy {
  readonly rewrite: Rewrite;
  readonly isComplete: boolean;
}

/** Where in the run a node lies: the cell, and then the line or the pass at each level. Edits keep these. */
function progressOf(last: TraceNode, sources: readonly Source[]): number[] {
  const path: number[] = [];
  let cell = 0;
  for (let node: TraceNode | undefined = last; node; node = node.parent) {
    if (node.kind === 'pass') path.unshift(node.index);
    if (node.kind !== 'statement' && node.kind !== 'loop') continue;
    path.unshift(node.span.line);
    cell = sources.indexOf(node.span.source);
  }
  return [cell, ...path];
}

function isBefore(one: readonly number[], other: readonly number[]): boolean {
  const level = one.findIndex((place, at) => place !== other[at]);
  return level >= 0 && one[level] < other[level];
}

function resultText(statement: StatementRun | undefined, span: Stretch): string | undefined {
  const step =
    statement && lastStepIn([statement], ({ node }) => encloses(node.span, span) && encloses(span, node.span));
  const result = (step?.results[0] ?? (statement?.bindings.at(-1) ?? statement?.values.at(-1))?.snapshot)?.tensor;
  if (!result) return step?.changes.length ? 'the write goes through' : undefined;
  return result.rank === 0 ? 'gives one number' : `gives ${tupleText(result.shape)}`;
}

function tryOut(run: NotebookRun, { span, step }: Case, rewrite: Rewrite): Success | undefined {
  const sources = run.reached.map(({ source }) => source);
  const { program, reached, failure } = rehearse(run.setting, sources, rewrite);
  const edited = reached.map(({ source }) => source);
  const [start, end] = [span.start, span.end].map((offset) => movedOffset(span.source, rewrite.edits, offset));
  const moved = { source: edited[sources.indexOf(span.source)], start, end };
  const statement = program.recorder && statementAt(program.recorder, moved);
  const isComplete = !failure || failure.exitStatus === 0;
  if (!isComplete) {
    const isOwn = (place: Span | undefined): boolean => !place || !statement || encloses(statement.span, place);
    if (!statement || !step || [failure.site, ...failure.callers].some(isOwn)) return undefined;
    if (isBefore(progressOf(statement, edited), progressOf(step, sources))) return undefined;
  }

  const [{ span: changed }] = rewrite.edits;
  const line = changed.source.text.slice(0, changed.start).split('\n').length;
  const place = run.placeOf({ ...changed, line });
  const where = `on line ${line}${changed.source === span.source ? '' : ` of cell ${place.cellNumber}`}`;
  const notes = [
    !encloses(span, changed) && !encloses(changed, span) && where,
    resultText(statement, moved),
    !isComplete && 'then a later line fails',
  ];
  return { rewrite, isComplete, fix: asFix(rewrite), outcome: notes.filter(Boolean).join(', ') };
}

/** Resolves to undefined if a newer run overtakes it. */
export async function rehearsed(
  { run, pause }: Workbench,
  found: Case,
  rewrites: readonly Rewrite[],
): Promise<Success[] | undefined> {
  const deadline = performance.now() + BUDGET_MILLISECONDS;
  const successes: Success[] = [];
  const complete = (): Success[] => successes.filter(({ isComplete }) => isComplete);
  for (const rewrite of new Map(rewrites.map((each) => [each.code, each])).values()) {
    if (complete().length === MOST_REMEDIES || performance.now() > deadline) break;
    if (!(await pause())) return undefined;
    const success = tryOut(run, found, rewrite);
    if (success) successes.push(success);
  }
  return complete().length > 0 ? complete() : successes.slice(0, MOST_REMEDIES);
}
