// Puts a cell's scene together.
import { isFloat } from '../../engine/dtype';
import type { Tape } from '../../engine/gradients/tape';
import type { Focus, Scene } from '../../pictures/scene';
import type { Source } from '../../python/syntax/source';
import { isComputed } from '../../trace/lineage/operations';
import type { StatementRun, Step, Variable } from '../../trace/record';
import type { Recorder } from '../../trace/recorder';
import { identifyAxes } from './axes';
import { castOf } from './cast';
import { coloursAround } from './cell-colours';
import { executionsOf, summarizeExecutions, whyOnCpu } from './execution';
import type { Exhibit } from './exhibit';
import { explain, explainNames } from './explanation';
import { fit } from './fit';
import { headingHeight, withCrowding } from './footprint';
import { showBroadcast } from './ghosts';
import { viewGradient } from './gradient';
import { linesOf } from './labels';
import { isBackwardPass } from './leaf-gradients';
import { showsMask } from './mask-kind';
import { navigate } from './navigation';
import { hasArrow, inOrderMade, inOrderWritten } from './order';
import { explainRank } from './rank';
import { isSelecting } from './selecting';
import { newSubject, type Subject } from './subject';
import { attachUsage } from './usage';

/** The part that a step singled out, as a view of its own for the memory picture. */
function partOnStage(story: readonly Subject[]): Subject | undefined {
  const { part, snapshot } = story.findLast((subject) => subject.part) ?? {};
  if (!part || !snapshot) return undefined;
  const drawn = story.find((subject) => subject.snapshot.tensor === part.tensor);
  return drawn ?? newSubject(part.label, { tensor: part.tensor, version: snapshot.version });
}

export interface Stage {
  readonly source: Source;
  readonly statement: StatementRun;
  /** The steps of this cell in which the program asked for a picture. */
  readonly requested: readonly Step[];
  readonly variables: readonly Variable[];
  /** What watched every float tensor, in a run for which gradients were asked. */
  readonly tape?: Tape;
  /** With it, axes have the colours that they have in the cell's other statements. */
  readonly recorder?: Recorder;
  /** The pixels of the screen that the scene has. Without it, pictures keep their natural sizes. */
  readonly height?: number;
}

export function composeScene(
  { source, statement, requested, variables, tape, recorder, height = Number.POSITIVE_INFINITY }: Stage,
  focus: Focus,
  exhibit: Exhibit,
): Scene {
  const { selection, rows: chips, sliders } = navigate(statement, focus);
  const rows = chips.map((row) => withCrowding(row, exhibit.room));
  const cast = castOf(selection);
  const chosen = selection.steps.at(-1);
  const step = selection.isUnfinished ? undefined : chosen;
  if (step) showBroadcast(cast.subjects, step);
  const isRequest = step !== undefined && requested.includes(step);
  const { earlier, leading } = fit(cast, exhibit.room, height - headingHeight(rows, sliders.length, exhibit.room));
  const story = isRequest ? [] : inOrderMade(cast, earlier);
  if (step) attachUsage(step, story);
  const gallery = requested.flatMap((each) => castOf({ statement, steps: [each], allSteps: [] }).finale);
  const subjects = [...story, ...gallery];
  const library = subjects.findLast((subject) => subject.library)?.library ?? step?.callee?.split('.')[0];
  for (const subject of subjects) subject.library ??= library;
  identifyAxes(subjects, recorder && coloursAround(recorder, statement));
  exhibit.shareColours(subjects);
  exhibit.aimSliders(subjects);
  exhibit.finale = cast.finale;
  const drawn = subjects.map((subject) => exhibit.add(subject));
  const written = isRequest ? [] : inOrderWritten(cast, earlier);
  const pictures = [...written, ...gallery].map((subject, position) => ({
    picture: drawn[subjects.indexOf(subject)],
    hasArrow: hasArrow(written, position, cast),
    isLeading: leading.includes(subject),
  }));

  const unmergeable = step?.notes.find((note) => note.kind === 'unmergeable');
  const blocked = story.find(({ snapshot }) => snapshot.tensor === unmergeable?.source);
  const singledOut = partOnStage(story);
  const inMemory = blocked ?? singledOut ?? (isRequest ? gallery.at(-1) : cast.finale[0]);
  const isSharedView =
    inMemory?.badge === 'view' &&
    story.some(
      (each) => each !== inMemory && each.isNamed && each.snapshot.tensor.storage === inMemory.snapshot.tensor.storage,
    );
  const others = [
    ...story.filter(({ isNamed }) => isNamed).map(({ label, snapshot }) => ({ name: label, tensor: snapshot.tensor })),
    ...variables,
  ];
  const wantsMemory =
    focus.memory ?? (blocked !== undefined || isSharedView || (singledOut !== undefined && step?.results.length === 0));
  // At a backward pass the gradient button explains that pass, and does not differentiate its gradients.
  const differentiated =
    step && isBackwardPass(step) ? step.operands.slice(0, 1).map((loss) => cast.admit(loss)) : cast.finale;
  // A call with a gradient rule of its own leaves its parts off the tape.
  const result = differentiated.find(
    (each) => story.includes(each) && !each.inner && isFloat(each.snapshot.tensor.dtype),
  );
  const output = cast.finale.find(({ snapshot }) => isComputed(snapshot));
  const executions = executionsOf(selection);
  return {
    lines: linesOf(statement.span),
    drawnLines: linesOf((selection.statement.span.source === source ? selection.statement : statement).span),
    rows,
    sliders,
    pictures,
    memory: inMemory && wantsMemory ? exhibit.addMemory(inMemory, others, blocked && unmergeable?.axes) : undefined,
    floatResult: result && drawn[subjects.indexOf(result)].key,
    gradient:
      result &&
      tape &&
      focus.gradient &&
      viewGradient({ tape, result, story, variables }, focus.gradient.cell, exhibit),
    explanation: [
      ...(chosen ? explain(chosen, isRequest ? [] : cast.finale, story) : []),
      ...(chosen && !isRequest ? explainRank(chosen, cast.finale) : []),
      ...(selection.allSteps.length === 0 ? explainNames(selection.statement) : []),
      ...whyOnCpu(executions),
    ],
    execution: summarizeExecutions(executions),
    hasSpellings: selection.steps.some(isSelecting),
    hasMask: subjects.some(showsMask),
    outputId: output && exhibit.idOf(output),
  };
}
