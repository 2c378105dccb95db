// Which positions of an input each position of an output can see.
import { isFloat } from '../../../engine/dtype';
import type { Layout, Shape } from '../../../engine/layout/layout';
import { forEachRow } from '../../../engine/layout/rows';
import type { Operation } from '../../../engine/operation';
import type { Snapshot } from '../../../engine/tensor';
import { countText } from '../../../pictures/text';
import { isOperation } from '../../../trace/history';
import type { Search } from '../../in-slices';
import { type Course, dropped, Refusal, timeOf } from './course';
import { Flow } from './flow';
import { PositionSets } from './position-sets';
import { valuesOf } from './values';

export const MOST_POSITIONS = 2048;
const MOST_CELLS = 2 ** 29;

/** An axis of the output and one of the input. An output with no axes has one position. */
export interface AxisPair {
  readonly output: number;
  readonly input: number;
}

export interface Inquiry {
  readonly course: Course;
  readonly input: Snapshot;
  readonly axes: AxisPair;
  /** The axes of the examples, if they have a batch. */
  readonly batch?: AxisPair;
  /** For an output that is one number, such as a loss: the axis of the input's examples, which then make the rows. */
  readonly rowsFrom?: number;
}

export interface Sight {
  readonly rows: number;
  readonly columns: number;
  /** 1 without a batch. */
  readonly examples: number;
  sees(example: number, row: number, column: number): boolean;
  /** Whether a weight vanished that no -inf or fill had hidden, and that another input might bring back. */
  readonly hasFadedWeights: boolean;
  /** Whether the output holds only NaN there, which no input would change. */
  isLost(example: number, row: number): boolean;
}

/** Numbers the cells of a shape by their example and their position, with `length` positions to an example. */
function numbering(shape: Shape, axis: number, batchAxis: number | undefined, length: number): Layout {
  return { shape, strides: shape.map((_, own) => (own === axis ? 1 : own === batchAxis ? length : 0)), offset: 0 };
}

/** Takes a flow that has its first marks from the input to the output. */
export function* carryMarks(
  flow: Flow,
  { course, input }: Inquiry,
  after?: (operation: Operation) => void,
): Search<void> {
  const since = timeOf(input);
  if (since === undefined || since < course.completeSince) throw dropped();
  const cells = course.cellsAfter(since);
  if (cells > MOST_CELLS)
    throw new Refusal(
      `The steps between these two make ${countText(cells)} cells, and at most ${countText(MOST_CELLS)} can be followed. Pick a later input, or run a smaller example.`,
    );
  for (const event of course.events) {
    if ((event.time ?? 0) <= since) continue;
    flow.advance(event);
    if (isOperation(event)) after?.(event);
    flow.release(event);
    yield;
  }
}

export function* lookAlong(inquiry: Inquiry): Search<Sight> {
  const { course, input, axes, batch, rowsFrom } = inquiry;
  const [{ shape }, output] = [input.tensor, course.output.tensor];
  const [rows, columns] = [output.shape[axes.output] ?? 1, shape[axes.input]];
  const sources = rowsFrom === undefined ? columns : columns * shape[rowsFrom];
  if (Math.max(rows, sources) > MOST_POSITIONS)
    throw new Refusal(
      `That makes ${countText(Math.max(rows, sources))} positions, and at most ${countText(MOST_POSITIONS)} can be followed. Pick another axis, or a shorter sequence.`,
    );
  const sets = new PositionSets(sources);
  const flow = new Flow(course, (one, other) => sets.unite(one, other));
  const singles = Int32Array.from({ length: sources }, (_, position) => position + 1);
  flow.pour(singles, numbering(shape, axes.input, rowsFrom, columns), flow.marksFor(input.tensor), input.tensor);
  yield* carryMarks(flow, inquiry);

  const examples = batch ? output.shape[batch.output] : 1;
  const [seen, hasNumber] = [new Int32Array(examples * rows), new Uint8Array(examples * rows)];
  const marks = flow.marksFor(output);
  const values = isFloat(output.dtype) ? valuesOf(course.output) : undefined;
  const slots = numbering(output.shape, axes.output, batch?.output, rows);
  forEachRow([output, slots], ([start, firstSlot], [step, slotStep], count) => {
    for (let index = 0; index < count; index++) {
      const [address, slot] = [start + index * step, firstSlot + index * slotStep];
      if (values && Number.isNaN(values.numbers[address - values.first])) continue;
      seen[slot] = sets.unite(seen[slot], marks[address]);
      hasNumber[slot] = 1;
    }
  });
  const { hasFadedWeights } = flow;
  if (rowsFrom !== undefined) {
    const sees: Sight['sees'] = (_, row, column) => sets.has(seen[0], row * columns + column);
    return { rows: shape[rowsFrom], columns, examples, hasFadedWeights, sees, isLost: () => hasNumber[0] === 0 };
  }
  return {
    rows,
    columns,
    examples,
    hasFadedWeights,
    sees: (example, row, column) => sets.has(seen[example * rows + row], column),
    isLost: (example, row) => hasNumber[example * rows + row] === 0,
  };
}
