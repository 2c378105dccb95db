// What both the card and the verdict start from: the puzzle of a cell, and the inputs of one of its trials.
import type { Snapshot } from '../../../engine/tensor';
import { type Puzzle, puzzles } from '../../../libraries/stridescope/puzzle';
import { packageOf, type Trial } from '../../../libraries/stridescope/puzzle/trials';
import type { Picture } from '../../../pictures/picture';
import { repr } from '../../../python/core/repr';
import type { Workbench } from '../../notebook/inspections';
import { identifyAxes } from '../../scenes/axes';
import type { Exhibit } from '../../scenes/exhibit';
import { newSubject, type Subject } from '../../scenes/subject';
import { summaryOf } from '../../scenes/summary';

/** Inputs, and what was made of them. */
export interface Illustration {
  /** The inputs that are numbers, such as `n = 3`. */
  readonly numbers: readonly string[];
  readonly givens: readonly Picture[];
  readonly results: readonly Picture[];
}

export function puzzleOf({ run, cellId }: Workbench): Puzzle | undefined {
  const source = run.reached.find((cell) => cell.source.name === cellId)?.source;
  return source && run.program.inspect(() => puzzles().get(source));
}

/** Whether the cells of the target may be those of this input, moved, and so should keep their colours. */
function mayHold(input: Snapshot, target: Snapshot): boolean {
  const [outer, inner] = [input, target].map((each) => summaryOf(each).range);
  return (
    input.tensor.dtype === target.tensor.dtype && !!outer && !!inner && outer[0] <= inner[0] && inner[1] <= outer[1]
  );
}

export function illustrate(trial: Trial, results: readonly Subject[], exhibit: Exhibit): Illustration {
  const { inputs, tensors, target, targetType } = trial;
  const givens = Array.from(tensors, ([name, seen]) => newSubject(name, seen, undefined, true));
  for (const result of results)
    Object.assign(result, { inputs: givens, library: packageOf(targetType), comparedIn: exhibit });
  for (const given of givens) if (mayHold(given.snapshot, target)) given.comparedIn = exhibit;
  exhibit.shareColours([...givens, ...results]);
  identifyAxes([...givens, ...results]);
  return {
    numbers: [...inputs].flatMap(([name, value]) => (tensors.has(name) ? [] : [`${name} = ${repr(value)}`])),
    givens: givens.map((subject) => exhibit.add(subject)),
    results: results.map((subject) => exhibit.add(subject)),
  };
}
