// The step at which one position of the input first gets to where it should not be.
import { isContiguous, type Layout, type Shape, sameShape } from '../../../engine/layout/layout';
import { sliceAxis } from '../../../engine/layout/movement';
import { forEachAddress, forEachRow } from '../../../engine/layout/rows';
import type { Operation } from '../../../engine/operation';
import type { Storage } from '../../../engine/storage';
import type { Tensor } from '../../../engine/tensor';
import { argumentsOf } from '../../../trace/lineage/operations';
import type { Step } from '../../../trace/record';
import type { Search } from '../../in-slices';
import { Flow } from './flow';
import { carryMarks, type Inquiry } from './sight';

// Of two marks the larger survives. Past `AT_HOME` they name the operation that last mixed the position with others,
// and past `ASTRAY` the one that was found to have taken it astray, the earliest being the largest.
const OTHER = 1;
const AT_HOME = 2;
const ASTRAY = 2 ** 30;
const LARGEST = 2 ** 31 - 1;

const RESHAPE = /\.(view|reshape)$/;

export interface Leak {
  readonly example: number;
  readonly row: number;
  readonly column: number;
  /** Whether that column has no business at this position. */
  isAstray(position: number): boolean;
}

/** The inputs of an operation that combines whole lanes, each with the axis of its lanes. */
function lanesOf(operation: Operation): [Tensor, number][] {
  const [product, reduction] = [argumentsOf(operation, 'matmul'), argumentsOf(operation, 'reduce')];
  const ordering = argumentsOf(operation, 'scan') ?? argumentsOf(operation, 'sort');
  if (product) return [product.left, product.right].map((factor, side) => [factor, factor.rank - 1 - side]);
  if (reduction) return reduction.axes.map((axis) => [reduction.input, axis]);
  return ordering ? [[ordering.input, ordering.axis]] : [];
}

/** Whether a lane holds both cells that the position has reached and cells that only others have. */
function mixes(flow: Flow, [input, axis]: [Tensor, number]): boolean {
  const [marks, count] = [flow.marksIn(input), input.shape[axis] - 1];
  if (!marks || count < 1) return false;
  let isMixed = false;
  const neighbours = [0, 1].map((start) => sliceAxis(input, axis, { start, count, step: 1 }));
  forEachRow(neighbours, ([one, other], [step], length) => {
    for (let index = 0; index < length && !isMixed; index++)
      isMixed = marks[one + index * step] > OTHER !== marks[other + index * step] > OTHER;
  });
  return isMixed;
}

/** Whether it is the model with at most another width. Scores have two axes of positions, and so are not. */
function resembles(shape: Shape, model: Shape, axis: number): boolean {
  if (shape.length !== model.length || shape[axis] !== model[axis]) return false;
  const differing = shape.filter((length, own) => length !== model[own]);
  return sameShape(shape, model) || (differing.length === 1 && differing[0] !== model[axis] && differing[0] > 1);
}

const sorted = (shape: Shape): Shape => shape.toSorted((one, other) => one - other);

/** The axis of the positions, in a tensor that is shaped like the input or the output, or is the input transposed or split into heads. */
function positionAxis({ shape, size }: Tensor, models: readonly (readonly [Tensor, number])[]): number | undefined {
  const twin = models.find(([model, axis]) => resembles(shape, model.shape, axis));
  if (twin) return twin[1];
  const [[model, axis]] = models;
  const own = shape.indexOf(model.shape[axis]);
  const isSplit = shape.length === model.rank + 1 && size === model.size;
  const isRearranged = isSplit || sameShape(sorted(shape), sorted(model.shape));
  return isRearranged && own >= 0 && own === shape.lastIndexOf(model.shape[axis]) ? own : undefined;
}

const positionOf = (address: number, { shape, strides }: Layout, axis: number): number =>
  Math.floor(address / strides[axis]) % shape[axis];

/**
 * Among scores, a query's row may hold a position that it is meant to weigh. But if its score for that key is shut and
 * the rest of the row has the position all the same, it came round the mask, and the attention is not to blame.
 */
function cameRoundMask(marks: ArrayLike<number>, address: number, scores: Tensor, leak: Leak): boolean {
  const [query, key] = [2, 1].map((fromEnd) => positionOf(address, scores, scores.rank - fromEnd));
  const ownScore = address + (leak.column - key) * scores.strides[scores.rank - 1];
  return query !== leak.column && leak.isAstray(query) && marks[ownScore] < AT_HOME;
}

/** The steps that gave a storage a new shape, which moves no value and so leaves no operation. */
function reshapesIn(steps: readonly Step[]): Map<Storage, Step[]> {
  const reshapes = new Map<Storage, Step[]>();
  for (const step of steps) {
    const tensor = step.results[0]?.tensor;
    if (!tensor || !RESHAPE.test(step.callee ?? '') || !isContiguous(tensor) || tensor.offset > 0) continue;
    const known = reshapes.get(tensor.storage) ?? [];
    if (!known.some(({ node }) => node === step.node)) reshapes.set(tensor.storage, [...known, step]);
  }
  return reshapes;
}

function atPosition(layout: Layout, axis: number | undefined, start: number): Layout {
  const hasAxis = axis !== undefined && axis < layout.shape.length;
  return hasAxis ? sliceAxis(layout, axis, { start, count: 1, step: 1 }) : layout;
}

/**
 * A position is known only in tensors that have a `positionAxis`. The leak is put down to the last operation that mixed
 * positions before the first such tensor that has it, on a way that does reach the output, or else to what made that tensor.
 */
export function* findCulprit(
  inquiry: Inquiry,
  leak: Leak,
  steps: readonly Step[],
): Search<Operation | Step | undefined> {
  const { course, input, axes, batch, rowsFrom } = inquiry;
  const [from, to] = [input.tensor, course.output.tensor];
  const models: [Tensor, number][] = [[from, axes.input]];
  if (from.shape[axes.input] === to.shape[axes.output]) models.push([to, axes.output]);
  const length = from.shape[axes.input];
  const flow = new Flow(course, Math.max);
  const reshapes = reshapesIn(steps);
  const suspects: (Operation | Step)[] = [];

  /** `cells` are those of `whole`, which has no gaps, that the suspect made. */
  const examine = (suspect: Operation | Step, cells: Tensor, whole: Tensor, isMixing: boolean): void => {
    const [marks, axis, own] = [flow.marksFor(cells), positionAxis(whole, models), suspects.push(suspect)];
    const areScores = axis === undefined && sameShape(whole.shape.slice(-2), [length, length]);
    if (!isMixing && axis === undefined && !areScores) return;
    forEachAddress(cells, (address) => {
      if (marks[address] < AT_HOME || marks[address] > ASTRAY) return;
      if (isMixing) marks[address] = AT_HOME + own;
      const astray = LARGEST - (marks[address] - AT_HOME || own);
      if (areScores && cameRoundMask(marks, address, whole, leak)) marks[address] = astray;
      if (axis === undefined) return;
      const position = positionOf(address, whole, axis);
      marks[address] = position !== leak.column && leak.isAstray(position) ? astray : AT_HOME;
    });
  };
  const examineReshapes = ({ storage }: Tensor, version: number): void => {
    for (const step of reshapes.get(storage) ?? []) {
      const [{ tensor, version: seen }] = step.results;
      if (seen === version) examine(step, tensor, tensor, false);
    }
  };

  const seeds = flow.marksFor(from);
  const mark = (layout: Layout, value: number): void =>
    forEachAddress(layout, (address) => {
      seeds[address] = value;
    });
  mark(from, OTHER);
  mark(atPosition(atPosition(from, axes.input, leak.column), rowsFrom, leak.row), AT_HOME);
  examineReshapes(from, input.version);
  yield* carryMarks(flow, inquiry, (operation) => {
    const { result, version } = operation;
    if (!flow.marksIn(result)) return;
    const isMixing = lanesOf(operation).some((lanes) => mixes(flow, lanes));
    examine(operation, result, result.storage.creation?.result ?? result, isMixing);
    examineReshapes(result, version);
  });

  const marks = flow.marksFor(to);
  let found = 0;
  forEachAddress(atPosition(atPosition(to, axes.output, leak.row), batch?.output, leak.example), (address) => {
    found = Math.max(found, marks[address]);
  });
  // With no suspect, the output is a view that itself moved the position.
  return suspects[(found > ASTRAY ? LARGEST - found : found - AT_HOME) - 1];
}
