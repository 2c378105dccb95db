// Puts a cell's scene together.
import { isFloat } from '../../engine/dtype';
import type { Tape } from '../../engine/gradients/tape';
import type { Focus, Scene } from '../../pictures/scene';
import type { Source } from '../../python/syntax/source';
import { isComputed } from '../../trace/lineage/operations';
import type { StatementRun, Step, Variable } from '../../trace/record';
import { identifyAxes } from './axes';
import { type Cast, castOf } from './cast';
import { findEarlier } from './earlier';
import { executionsOf, summarizeExecutions, whyOnCpu } from './execution';
import type { Exhibit } from './exhibit';
import { explain, explainNames } from './explanation';
import { showBroadcast } from './ghosts';
import { viewGradient } from './gradient';
import { linesOf } from './labels';
import { isBackwardPass } from './leaf-gradients';
import { showsMask } from './mask-kind';
import { navigate } from './navigation';
import { explainRank } from './rank';
import { isSelecting } from './selecting';
import { newSubject, type Subject } from './subject';
import { attachUsage } from './usage';

/** The statement's own tensors are always drawn. Earlier ones fill what is left of the rows that those need. */
function withEarlier(cast: Cast, exhibit: Exhibit): Subject[] {
  let used = cast.subjects.reduce((width, subject) => width + exhibit.widthOf(subject), 0);
  const budget = Math.ceil(used / exhibit.room) * exhibit.room;
  const fitting: Subject[] = [];
  // A large one that does not fit leaves room for a small one, such as the lengths behind a mask.
  for (const subject of findEarlier(cast.subjects)) {
    const leadsOnStage = [...cast.subjects, ...fitting].some(({ inputs }) => inputs.includes(subject));
    const width = exhibit.widthOf(subject);
    if (!leadsOnStage || used + width > budget) continue;
    used += width;
    fitting.push(subject);
  }
  // What no statement made, such as a layer's weight, comes last.
  const age = ({ madeBy, snapshot }: Subject): number =>
    madeBy ? madeBy.serial : snapshot.tensor.storage.serial + 2 ** 40;
  // Named inputs from earlier statements keep the order in which they were made.
  const isOld = ({ isNamed, badge, madeBy }: Subject): boolean =>
    isNamed && badge === undefined && !cast.performed.has(madeBy);
  const old = [...fitting, ...cast.subjects.filter(isOld)].sort((one, other) => age(one) - age(other));
  return [...old, ...cast.subjects.filter((subject) => !isOld(subject))];
}

function followsFrom(subject: Subject, previous: Subject | undefined, isResult: boolean): boolean {
  if (!previous || subject.badge === 'alias' || (subject.madeBy && subject.madeBy === previous.madeBy)) return false;
  return subject.inputs.includes(previous) || (isResult && subject.inputs.length > 0);
}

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
}

export function composeScene(
  { source, statement, requested, variables, tape }: Stage,
  focus: Focus,
  exhibit: Exhibit,
): Scene {
  const { selection, rows, sliders } = navigate(statement, focus);
  const cast = castOf(selection);
  const chosen = selection.steps.at(-1);
  const step = selection.isUnfinished ? undefined : chosen;
  if (step) showBroadcast(cast.subjects, step);
  const isRequest = step !== undefined && requested.includes(step);
  const story = isRequest ? [] : withEarlier(cast, exhibit);
  if (step) attachUsage(step, story);
  const gallery = requested.flatMap((each) => castOf({ statement, steps: [each], allSteps: [] }).finale);
  const subjects = [...story, ...gallery];
  for (const subject of subjects) subject.library ??= subjects.findLast(({ library }) => library)?.library;
  identifyAxes(subjects);
  exhibit.shareColours(subjects);
  exhibit.aimSliders(subjects);
  exhibit.finale = cast.finale;
  const pictures = subjects.map((subject, position) => ({
    picture: exhibit.add(subject),
    hasArrow: position < story.length && followsFrom(subject, subjects[position - 1], cast.finale.includes(subject)),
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
  const result = differentiated.find((each) => story.includes(each) && isFloat(each.snapshot.tensor.dtype));
  const output = cast.finale.find(({ snapshot }) => isComputed(snapshot));
  const executions = executionsOf(selection);
  return {
    lines: linesOf(statement.span),
    drawnLines: linesOf((selection.statement.span.source === source ? selection.statement : statement).span),
    rows,
    sliders,
    pictures,
    memory: inMemory && wantsMemory ? exhibit.addMemory(inMemory, others, blocked && unmergeable?.axes) : undefined,
    floatResult: result && pictures[subjects.indexOf(result)].picture.key,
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
