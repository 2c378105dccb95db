// Can this output see that input?
import type { Choice } from '../../../pictures/matrix';
import { isComputed } from '../../../trace/lineage/operations';
import { inSlices, type Search } from '../../in-slices';
import type { Workbench } from '../../notebook/inspections';
import { catalogueOf, distinctEntries, type Entry } from '../catalogue';
import { dropped, Refusal, timeOf } from './course';
import { checkedTensor, guess, inputsOf, likelyInputs } from './guesses';
import { studyOf } from './study';
import { type DependencyView, type Outlook, viewOf } from './view';

const MOST_CHOICES = 80;
const SLICE_MILLISECONDS = 25;

/** Whatever is left out is guessed. */
export interface DependencyQuestion extends Outlook {
  /** The picture of the output, until an answer has given it a key. */
  readonly pictureId?: string;
  readonly output?: string;
  readonly input?: string;
}

export interface DependencyAnswer {
  readonly output: Choice;
  readonly outputs: readonly Choice[];
  readonly input?: Choice;
  readonly inputs: readonly Choice[];
  /** It has one or the other. */
  readonly view?: DependencyView;
  readonly refusal?: string;
}

function outputOnStage({ run, find }: Workbench, pictureId = ''): Entry | undefined {
  const catalogue = catalogueOf(run);
  const snapshot = find(pictureId)?.subject.snapshot;
  const drawn = snapshot && catalogue.entryOf(snapshot);
  // With no record of what made it there is no course to search, and the question is refused later.
  if (!drawn || timeOf(drawn.snapshot) === undefined) return drawn;
  return checkedTensor(catalogue, drawn, (entry) => studyOf(run, entry.snapshot).course);
}

function* answer(workbench: Workbench, question: DependencyQuestion): Search<DependencyAnswer | undefined> {
  const { run, cellId } = workbench;
  const catalogue = catalogueOf(run);
  const output = catalogue.find(question.output) ?? outputOnStage(workbench, question.pictureId);
  if (!output) return undefined;
  const choiceOf = (entry: Entry): Choice => catalogue.choiceOf(entry, cellId);
  const including = (entries: readonly Entry[], chosen: Entry): Choice[] =>
    (entries.includes(chosen) ? entries : [...entries, chosen]).map(choiceOf);
  const computed = catalogue.entries.filter(({ isNamed, snapshot }) => isNamed && isComputed(snapshot));
  let choices: DependencyAnswer = {
    output: choiceOf(output),
    outputs: including(distinctEntries(computed).slice(-MOST_CHOICES), output),
    inputs: [],
  };
  try {
    const study = studyOf(run, output.snapshot);
    const inputs = inputsOf(catalogue, study.course);
    const chosen = catalogue.find(question.input);
    // Across dropped steps nobody can tell what led to the output, so the choice stands and is refused.
    const isLost = ({ snapshot }: Entry): boolean => (timeOf(snapshot) ?? 0) < study.course.completeSince;
    const likely =
      chosen && (inputs.includes(chosen) || isLost(chosen)) ? [chosen] : likelyInputs(inputs, study.course);
    if (likely.length === 0)
      throw study.course.completeSince > 0 ? dropped() : new Refusal('This was not made from any other tensor.');
    const offering = (input: Entry): DependencyAnswer => ({
      ...choices,
      input: choiceOf(input),
      inputs: including(inputs.slice(0, MOST_CHOICES), input),
    });
    choices = offering(likely[0]);
    const guessed = yield* guess(study.course, likely, study.look);
    choices = offering(guessed.input);
    return { ...choices, view: yield* viewOf(workbench, study, guessed, question) };
  } catch (thrown) {
    if (thrown instanceof Refusal) return { ...choices, refusal: thrown.message };
    throw thrown;
  }
}

/** The question of each kind that each cell is waiting on. A slider asks many, and only the last matters. */
const latest = new Map<string, DependencyQuestion>();

/** Undefined if the output is no longer in the run, or a newer run or question has begun. */
export async function inspect(
  workbench: Workbench,
  question: DependencyQuestion,
): Promise<DependencyAnswer | undefined> {
  const slot = `${question.cell ? 'step' : 'matrix'} of ${workbench.cellId}`;
  latest.set(slot, question);
  const pause = async (): Promise<boolean> => (await workbench.pause()) && latest.get(slot) === question;
  return inSlices(workbench.run.program, answer(workbench, question), pause, SLICE_MILLISECONDS);
}
