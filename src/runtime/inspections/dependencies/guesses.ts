// The input and the axes that the user most likely wants to ask about.
import { isFloat } from '../../../engine/dtype';
import { allAxes } from '../../../engine/layout/layout';
import type { Storage } from '../../../engine/storage';
import type { Tensor } from '../../../engine/tensor';
import { textOf } from '../../../python/syntax/source';
import { isComputed } from '../../../trace/lineage/operations';
import { enclosing } from '../../../trace/record';
import type { Search } from '../../in-slices';
import { isMask } from '../../scenes/mask-kind';
import { type Catalogue, distinctEntries, type Entry } from '../catalogue';
import { type Course, timeOf } from './course';
import { type AxisPair, type Inquiry, MOST_POSITIONS, type Sight } from './sight';

const MOST_TRIED_INPUTS = 3;
/** A longer course is followed only for the first guess. */
const MOST_CELLS_TO_RETRY = 2 ** 25;
const PARAMETER_NAME = /^(self\.|[wb](_?[a-z]?\d*|_\w+)$|pos|pe$|freqs|cos$|sin$)|weight|bias|kernel|gamma|beta|table/i;

/** The named tensors that the output was made from, the earliest first. */
export function inputsOf({ entries }: Catalogue, course: Course): Entry[] {
  const { output, lastReaders } = course;
  const end = entries.findIndex(
    ({ snapshot }) => snapshot.tensor === output.tensor && snapshot.version === output.version,
  );
  const behind = entries.slice(0, end).filter(({ snapshot }) => {
    const { storage, size } = snapshot.tensor;
    const lastRead = lastReaders.get(storage)?.time ?? Number.POSITIVE_INFINITY;
    return lastReaders.has(storage) && size > 1 && (timeOf(snapshot) ?? 0) < lastRead;
  });
  const named = behind.filter(({ isNamed }) => isNamed);
  // Of a name that a loop binds again and again, the first value is the input of the whole loop.
  return distinctEntries(named.length > 0 ? named : behind, 'first');
}

/** Of `print(y.sum())` or `assert not y.isnan().any()`, it is `y` that the user asks about. */
export function checkedTensor(catalogue: Catalogue, drawn: Entry, courseOf: (entry: Entry) => Course): Entry {
  const maker = drawn.isNamed ? undefined : catalogue.makerOf(drawn.snapshot);
  const statement = maker && enclosing(maker, 'statement');
  if (!statement || !/^(print|assert)\b/.test(textOf(statement.span))) return drawn;
  const isResult = ({ isNamed, snapshot, label }: Entry): boolean =>
    isNamed &&
    snapshot.tensor.rank > 1 &&
    isFloat(snapshot.tensor.dtype) &&
    isComputed(snapshot) &&
    !isMask(snapshot, label);
  const checked = inputsOf(catalogue, courseOf(drawn)).findLast(isResult);
  return checked && checked.snapshot.tensor.size >= drawn.snapshot.tensor.size ? checked : drawn;
}

/** The likeliest first. None was made from an earlier one, so they are such as `q`, `k` and `v`. */
export function likelyInputs(inputs: readonly Entry[], course: Course): Entry[] {
  const output = course.output.tensor;
  const isData = ({ label, snapshot }: Entry): boolean => !PARAMETER_NAME.test(label) && !isMask(snapshot, label);
  const scored = inputs.map((entry) => {
    const { shape, dtype, rank } = entry.snapshot.tensor;
    const fits = shape[0] === output.shape[0] || (output.rank < 2 && rank > 2);
    const isWhole = (timeOf(entry.snapshot) ?? 0) >= course.completeSince;
    const merits = [isWhole, isData(entry), fits, rank >= Math.min(2, output.rank), isFloat(dtype)];
    return { entry, score: merits.reduce((sum, merit) => 2 * sum + Number(merit), 0) };
  });
  const likely: Entry[] = [];
  const heirs: Set<Storage>[] = [];
  for (const { entry } of scored.sort((one, other) => other.score - one.score)) {
    const { storage, rank } = entry.snapshot.tensor;
    const isHeir = heirs.some((each, which) => each.has(storage) && !isSibling(likely[which], entry));
    if (likely.length > 0 && (isHeir || rank < likely[0].snapshot.tensor.rank || !isData(entry))) continue;
    if (likely.push(entry) === MOST_TRIED_INPUTS) break;
    heirs.push(course.heirsOf(storage));
  }
  return likely;
}

/** Whether they are two parts of one tensor, as `q, k, v = torch.randn(3, 2, 5, 8)` makes. */
function isSibling({ snapshot: one }: Entry, { snapshot: other }: Entry): boolean {
  return one.tensor.storage === other.tensor.storage && one.tensor.offset !== other.tensor.offset;
}

/** The output's axis for a sequence that the input has along this axis. One that was pooled away leaves the examples. */
export function axisFacing(input: Tensor, axis: number, output: Tensor): number {
  const length = input.shape[axis];
  if (input.rank === output.rank && output.shape[axis] === length) return axis;
  const keepsWidth = input.shape.at(-1) === output.shape.at(-1) && axis < input.rank - 1;
  const places = [output.rank - 2, axis, ...allAxes(output.rank)].filter(
    (own) => output.shape[own] === length && !(keepsWidth && own === output.rank - 1) && (own > 0 || axis === 0),
  );
  return places[0] ?? (input.rank === output.rank ? axis : 0);
}

/** The first axis holds the examples, or the second if the sequence comes first. */
function batchBeside(input: Tensor, axes: AxisPair, output: Tensor): AxisPair | undefined {
  const axis = axes.input > 0 ? 0 : 1;
  const isKept = input.shape[axis] === output.shape[axis] || (output.rank === 0 && axis === 0);
  const hasBatch = input.rank > 2 * axis && input.shape[axis] > 1 && isKept;
  return hasBatch ? { input: axis, output: axis } : undefined;
}

export function inquiryFor(course: Course, { snapshot }: Entry, axes: AxisPair, batch: AxisPair | undefined): Inquiry {
  const isApart = batch && batch.input !== axes.input && batch.output !== axes.output;
  const isTotal = course.output.tensor.rank === 0 && batch?.input !== axes.input;
  return {
    course,
    input: snapshot,
    axes,
    batch: isApart ? batch : undefined,
    rowsFrom: isTotal ? batch?.input : undefined,
  };
}

function sequenceAxes(input: Tensor, output: Tensor): number[] {
  const { rank, shape, dtype } = input;
  const areTokens = rank === 2 && !isFloat(dtype) && output.rank > 2;
  const axes = [...new Set([areTokens ? 1 : rank - 2, 1, 0, rank - 1])].filter((axis) => shape[axis] > 1);
  return axes.length > 0 ? axes : [shape.findIndex((length) => length > 1)];
}

function someCell(
  { examples, rows, columns }: Sight,
  test: (example: number, row: number, column: number) => boolean,
): boolean {
  for (let example = 0; example < examples; example++)
    for (let row = 0; row < rows; row++)
      for (let column = 0; column < columns; column++) if (test(example, row, column)) return true;
  return false;
}

const seesOthers = (sight: Sight): boolean =>
  someCell(sight, (example, row, column) => row !== column && sight.sees(example, row, column));

/** Along features or examples, positions see each other in closed groups. Along a sequence, sight goes one way or slides. */
function isSequential(sight: Sight): boolean {
  const { rows, columns, sees, isLost } = sight;
  if (rows !== columns) return someCell(sight, (example, row, column) => !sees(example, row, column));
  return someCell(sight, (example, row, column) => {
    if (row === column || isLost(example, column) || !sees(example, row, column)) return false;
    const slides = row + 1 < rows && sees(example, row, row + 1) && !sees(example, row + 1, column);
    return !sees(example, column, row) || (slides && !isLost(example, row + 1));
  });
}

export interface Guess {
  readonly input: Entry;
  readonly axes: AxisPair;
  readonly batch: AxisPair | undefined;
}

/** Tries the usual axis of the likeliest input, and others if that shows nothing that looks like a sequence. */
export function* guess(
  course: Course,
  inputs: readonly Entry[],
  look: (inquiry: Inquiry) => Search<Sight>,
): Search<Guess> {
  const output = course.output.tensor;
  const guesses = inputs.map((input) => {
    const { tensor } = input.snapshot;
    return sequenceAxes(tensor, output).map((axis): Guess => {
      const axes = { input: axis, output: axisFacing(tensor, axis, output) };
      return { input, axes, batch: batchBeside(tensor, axes, output) };
    });
  });
  const [[first]] = guesses;
  if (course.cellsAfter(timeOf(first.input.snapshot) ?? 0) > MOST_CELLS_TO_RETRY) return first;
  const lengthsOf = ({ input, axes }: Guess): number[] => [
    input.snapshot.tensor.shape[axes.input],
    output.shape[axes.output],
  ];
  const keepsLength = (each: Guess): boolean => new Set(lengthsOf(each)).size === 1 && each.axes.input > 0;
  for (const ofInput of guesses) {
    const mixing: Guess[] = [];
    for (const each of ofInput) {
      if (lengthsOf(each).some((length) => length > MOST_POSITIONS)) continue;
      const sight = yield* look(inquiryFor(course, each.input, each.axes, each.batch));
      if (isSequential(sight)) return each;
      if (seesOthers(sight)) mixing.push(each);
    }
    // A query alone reaches only its own position, and would hide a leak that the keys have.
    if (mixing[0] !== ofInput[0]) continue;
    // With the channels first, a layer changes their number and leaves the length alone.
    return (ofInput === guesses[0] && output.rank > 2 && mixing.find(keepsLength)) || ofInput[0];
  }
  return first;
}
