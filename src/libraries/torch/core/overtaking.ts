// PyTorch writes cell by cell in memory order, and notices only some overlaps. In `x[:, 1:] = x[:, :-1]` it then reads
// cells that it has just written.
import {
  allAxes,
  assign,
  copy,
  extentOf,
  fitsInto,
  itemSize,
  mayOverlap,
  memoryOrder,
  note,
  overlapsItself,
  permuteAxes,
  quietly,
  sameLayout,
  sameShape,
  step,
  type Tensor,
  view,
  withGradient,
} from '../../../engine';
import { apply, constant, full, positions, where } from '../../../ops/basics';
import { sharesMemory } from '../../../ops/overlap';
import { holdsAnywhere } from '../../../ops/reductions';
import { addToBins } from '../../../ops/sorting';
import { take } from '../../../ops/take';
import { broadcastTo, flatten, permute, reshape } from '../../../ops/views';
import { unsupportedError } from '../../../python/core/errors';
import { tick } from '../../../python/core/machine';

// From these sizes on PyTorch uses vector instructions or threads, and the outcome depends on the processor.
const VECTOR_BYTES = 64;
const THREADED_SIZE = 32768;

/** Whether a number of the first has given way to anything else in the second. */
export function differ(one: Tensor, other: Tensor): boolean {
  if (!sameShape(one.shape, other.shape) || one.dtype !== other.dtype) return true;
  return holdsAnywhere(() => apply('and', apply('notEqual', one, other), apply('equal', one, one)));
}

function mayOvertake(target: Tensor, input: Tensor): boolean {
  const isCellwise = input.dtype === target.dtype && fitsInto(input.shape, target.shape);
  return isCellwise && !sameLayout(target, input) && sharesMemory(target, input, tick);
}

/** A tensor that broadcasts to the target, with its axes in the order in which the target is written. */
const inTurn = (target: Tensor, tensor: Tensor): Tensor =>
  permute(broadcastTo(tensor, target.shape), memoryOrder(target));

/** For each turn, the earlier turn that wrote the cell which it reads, or else itself. */
function earlierTurns(target: Tensor, input: Tensor): Tensor {
  const [written, read] = [inTurn(target, target), inTurn(target, input)];
  const turns = reshape(positions(target.size), written.shape);
  const writtenAt = full([Math.max(extentOf(written).end, extentOf(read).end)], target.size, 'int64');
  assign(view(writtenAt, written), turns);
  return flatten(apply('minimum', view(writtenAt, read), turns));
}

function overtakenError(): Error {
  return unsupportedError(
    'An in-place operation that reads cells which it has already written',
    'PyTorch gives no error, but a result that depends on the order of its writes; clone() the other operand',
  );
}

/** For arithmetic in place. */
export function checkNotOvertaken(target: Tensor, input: Tensor): void {
  if (!mayOvertake(target, input)) return;
  if (holdsAnywhere(() => apply('less', earlierTurns(target, input), positions(target.size)))) throw overtakenError();
}

/** For each turn, the turn that first read the value which it writes. */
function firstTurns(target: Tensor, source: Tensor): Tensor {
  let turns = earlierTurns(target, source);
  for (let followed = 1; followed < target.size; followed *= 2) turns = take(turns, turns, 0);
  return turns;
}

function contiguousBytes(target: Tensor): number {
  const { shape, strides } = permuteAxes(target, memoryOrder(target));
  const count = allAxes(target.rank).reduceRight((run, axis) => (strides[axis] === run ? run * shape[axis] : run), 1);
  return count * itemSize(target.dtype);
}

function valuesAsRead(target: Tensor, source: Tensor): Tensor {
  const [read, order] = [inTurn(target, source), memoryOrder(target)];
  const values = reshape(take(flatten(read), firstTurns(target, source), 0), read.shape);
  return permute(
    values,
    allAxes(target.rank).map((axis) => order.indexOf(axis)),
  );
}

/** The values that a copy from `source` leaves in the target: `source` itself, unless the copy overtakes its reads. */
export function valuesCopied(target: Tensor, source: Tensor): Tensor {
  checkNoCollision(target, source);
  if (!mayOvertake(target, source)) return source;
  const isSmeared = holdsAnywhere(() => {
    const addresses = flatten(view(positions(extentOf(source).end), inTurn(target, source)));
    return apply('notEqual', take(addresses, firstTurns(target, source), 0), addresses);
  });
  if (!isSmeared) return source;
  if (contiguousBytes(target) >= VECTOR_BYTES || target.size >= THREADED_SIZE) throw overtakenError();
  const text =
    'The two sides overlap, so PyTorch reads cells that it has just written. clone() the source to avoid that.';
  note({ kind: 'remark', text });
  const work = (): Tensor => step('values as they are read', () => valuesAsRead(target, source));
  // Autograd takes it for an ordinary copy.
  return withGradient('copy', [source], work, (upstream) => [upstream]);
}

/** An overlap that PyTorch does not notice, such as that of `unfold`. */
export const sharesCells = (target: Tensor): boolean =>
  target.size > 0 && !target.strides.includes(0) && overlapsItself(target);

/** Changes a shared cell once for each time that it appears. `isOrderless`: `change` reads nothing but each cell itself. */
export function changeRepeatedly(target: Tensor, change: () => Tensor, isOrderless: boolean): void {
  if (!isOrderless || target.size >= THREADED_SIZE || quietly(change).dtype !== target.dtype) throw overtakenError();
  const text = 'Cells of this view share memory, so PyTorch changes each once for every time that it appears.';
  note({ kind: 'remark', text });
  const { end } = extentOf(target);
  const counts = step('count the appearances', () =>
    view(addToBins(flatten(view(positions(end), target)), constant(1, 'int64'), end), target),
  );
  for (let turn = 1; holdsAnywhere(() => apply('greaterEqual', counts, turn)); turn++)
    assign(target, where(apply('greaterEqual', counts, turn), change(), target));
}

/** For a write in an order that we do not follow, which matters only if it changes one of its own operands. */
export function leavingUnchanged(operands: readonly Tensor[], target: Tensor, write: () => void): void {
  const exposed = operands.filter((operand) => mayOverlap(operand, target));
  const before = exposed.map((source) => quietly(() => copy({ source })));
  write();
  if (exposed.some((operand, which) => differ(before[which], operand))) throw overtakenError();
}

/** Which of several values stays in a shared cell depends on the order of the writes. */
function checkNoCollision(target: Tensor, source: Tensor): void {
  if (source.size < 2 || !sharesCells(target) || !fitsInto(source.shape, target.shape)) return;
  const collides = quietly(() => {
    const scratch = view(full([extentOf(target).end], 0, source.dtype), target);
    assign(scratch, source);
    return differ(broadcastTo(source, target.shape), scratch);
  });
  if (collides) throw unsupportedError('Writing different values to cells that share memory', 'clone() the view first');
}
