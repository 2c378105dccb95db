// A team of invocations shares a piece of a lane: each takes some cells, and they merge up a tree in workgroup memory.
// A lane of several pieces leaves a partial result for each, which the next round reduces in the same way.
import type { ReduceArguments } from '../../../engine/backend';
import { type DType, isHalf } from '../../../engine/dtype';
import { allAxes, denseLayout, type Layout, otherAxes, sizeOf } from '../../../engine/layout/layout';
import { permuteAxes } from '../../../engine/layout/movement';
import type { Tensor } from '../../../engine/tensor';
import type { DeviceBuffer } from '../device/queue';
import type { Job, Operand } from '../job';
import { bitsOf, isNotANumber } from '../shaders/expressions';
import { combinerFunction, compared, effortFor } from '../shaders/operators';
import { GROUP_SIZE, layoutTable } from '../shaders/shader';
import { declineInOrder, isAssociative, LONGEST_WALK, powerOfTwoFrom } from './lanes';

type Reducer = ReduceArguments['operator'];

const CELLS_PER_INVOCATION = 32;
const PARTIAL_BYTES = 16;
/** This many invocations read side by side in memory at once, on most devices. */
const NEIGHBOURS = 32;

/** For the reducers that pick a cell: the condition on which the earlier cell `a` stays ahead of the later `b`. */
function earlierWins(operator: Reducer, dtype: DType): string | undefined {
  const comparison = { argmax: 'greaterEqual', fmax: 'greaterEqual', argmin: 'lessEqual', fmin: 'lessEqual' } as const;
  if (!(operator in comparison)) return undefined;
  const decided = isNotANumber(dtype, operator.startsWith('arg') ? 'a' : 'b');
  return `${compared(comparison[operator as keyof typeof comparison], dtype, dtype)} | ${decided}`;
}

/** A partial result has the position of its cell, counting from 1 so that an initial value comes first. */
function mergeFunction(operator: Reducer, dtype: DType): string {
  const wins = earlierWins(operator, dtype);
  const merge = wins
    ? `let isInOrder = one.position < other.position;
  let a = select(other.value, one.value, isInOrder);
  let b = select(one.value, other.value, isInOrder);
  if ((${wins}) == isInOrder) { return one; }
  return other;`
    : 'return Partial(combined(one.value, other.value), 0);';
  return `struct Partial { value: Wide, position: i32 }
const NOTHING = Partial(WIDE_ZERO, -1);
${operator === 'argmax' || operator === 'argmin' || wins ? '' : combinerFunction(operator, dtype)}
fn merged(one: Partial, other: Partial) -> Partial {
  if (other.position < 0) { return one; }
  if (one.position < 0) { return other; }
  ${merge}
}`;
}

const main = (load: string, store: string): string => `let lanesPerGroup = GROUP_SIZE / given.team;
  let isAcross = given.isAcross == 1;
  let seat = select(member % given.team, member / lanesPerGroup, isAcross);
  let lane = group / given.pieces * lanesPerGroup + select(member / given.team, member % lanesPerGroup, isAcross);
  let piece = group % given.pieces;
  let start = locate(given.lanes, min(lane, given.laneCount - 1));
  var total = NOTHING;
  if (given.hasInitial == 1 && piece == 0 && seat == 0) { total = Partial(given.initial, 0); }
  let end = select(0, min(given.length, (piece + 1) * given.pieceLength), lane < given.laneCount);
  for (var position = piece * given.pieceLength + seat; position < end; position += given.team) {
    let address = start.x + locate(given.cells, position).x;
    total = merged(total, ${load});
  }
  totals[member] = total;
  for (var half = given.team / 2; half > 0; half /= 2) {
    workgroupBarrier();
    if (seat < half) { totals[member] = merged(totals[member], totals[member + half * select(1, lanesPerGroup, isAcross)]); }
  }
  if (seat == 0 && lane < given.laneCount) { ${store} }`;

const nearestStride = ({ shape, strides }: Layout): number =>
  Math.min(...strides.filter((_, axis) => shape[axis] > 1).map(Math.abs));

export function reduceInto(job: Job, result: Operand, input: Operand, args: Omit<ReduceArguments, 'input'>): void {
  const { axes, operator, initial } = args;
  const { dtype } = input;
  const givesPosition = operator === 'argmax' || operator === 'argmin';
  const isInOrder = !givesPosition && !isAssociative(operator, dtype);
  const laneCount = sizeOf(result.shape);
  const others = otherAxes(input.shape.length, axes);
  let starts = permuteAxes(input, others);
  let cells: Layout = { ...permuteAxes(input, axes), offset: 0 };
  // The CPU adds half floats in single precision along some layouts and not others, as NumPy does.
  if (isInOrder && (axes.length > 1 || sizeOf(cells.shape) > LONGEST_WALK || (operator === 'add' && isHalf(dtype))))
    declineInOrder(operator, dtype);
  const declarations = `${mergeFunction(operator, dtype)}\nvar<workgroup> totals: array<Partial, GROUP_SIZE>;`;
  const answer = givesPosition ? 'Wide(u32(totals[member].position - 1), 0u)' : 'totals[member].value';

  let earlier: DeviceBuffer | undefined;
  do {
    const length = sizeOf(cells.shape);
    // Neighbouring invocations take neighbouring cells, whether those lie along the lanes or across them.
    const isAcross = nearestStride(starts) < nearestStride(cells);
    const largestTeam = isAcross ? GROUP_SIZE / Math.min(NEIGHBOURS, powerOfTwoFrom(laneCount)) : GROUP_SIZE;
    const team = isInOrder ? 1 : Math.min(largestTeam, powerOfTwoFrom(length / 8));
    const pieceLength = isInOrder ? LONGEST_WALK : team * CELLS_PER_INVOCATION;
    const pieces = Math.max(1, Math.ceil(length / pieceLength));
    const later = pieces > 1 ? job.buffer([laneCount, pieces], PARTIAL_BYTES) : undefined;
    const hasInitial = initial !== undefined && !earlier;
    job.launch({
      outputs: later ? { later: { buffer: later, of: 'Partial' } } : { result },
      inputs: earlier ? { earlier: { buffer: earlier, of: 'Partial' } } : { input },
      given: {
        ...{ laneCount, length, team, pieces, pieceLength, isAcross: Number(isAcross), hasInitial: Number(hasInitial) },
        initial: bitsOf(dtype, initial ?? 0),
        lanes: layoutTable(result.shape, [starts, result]),
        cells: layoutTable(cells.shape, [cells]),
      },
      declarations,
      main: main(
        earlier ? 'earlier[address]' : 'Partial(inputAt(address), position + 1)',
        later ? 'later[lane * given.pieces + piece] = totals[member];' : `resultPut(start.y, ${answer});`,
      ),
      groups: Math.ceil((laneCount * team) / GROUP_SIZE) * pieces,
      effort: effortFor(dtype) * Math.ceil(Math.max(1, Math.min(length, pieceLength)) / team),
    });
    earlier = later;
    starts = permuteAxes(denseLayout([...result.shape, pieces]), allAxes(others.length));
    cells = denseLayout([pieces]);
  } while (earlier);
}

export function reduce(job: Job, result: Tensor, args: ReduceArguments): void {
  reduceInto(job, job.result(result), job.input(args.input), args);
}
