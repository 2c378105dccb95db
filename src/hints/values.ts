// Values as they were when a step ran. Whole tensors go through the primitives, which are fast on any back end.
import { allAxes, type Cell, readAll, readElement, reduce, type Shape, sizeOf, type Tensor, unravel } from '../engine';
import { asItWas } from '../engine/history';
import type { Link, Operation } from '../engine/operation';
import { relaid, type Snapshot } from '../engine/tensor';
import { apply, positions } from '../ops/basics';
import { differsFrom } from '../ops/sorting';
import { reshape } from '../ops/views';
import { versionRead } from '../trace/lineage/operations';

/** A detector that needs values which the history has let go of, or which are too dear to bring back, finds nothing. */
export class ValuesDropped extends Error {}

/** Going back this few writes is never counted. */
const FREE_UNDOS = 32;

let undosLeft = Number.POSITIVE_INFINITY;

/** An old version is rebuilt by undoing every write since, which for each pass of a long loop would outlast the run. */
export function withinUndos<Result>(most: number, work: () => Result): Result {
  undosLeft = most;
  try {
    return work();
  } finally {
    undosLeft = Number.POSITIVE_INFINITY;
  }
}

export function valuesOf(snapshot: Snapshot): Tensor {
  const undos = Math.max(0, snapshot.tensor.storage.version - snapshot.version - FREE_UNDOS);
  const then = undos <= undosLeft ? asItWas(snapshot) : undefined;
  if (!then) throw new ValuesDropped();
  undosLeft -= undos;
  return then;
}

/** An operation's links, whose rules read its inputs as they were. */
export function linksIn(operation: Operation): Link[] {
  if (!operation.lineage) throw new ValuesDropped();
  return operation.lineage.links((tensor) => valuesOf({ tensor, version: versionRead(operation, tensor) }));
}

/** A first look at a large tensor takes in this many cells. Reading so few is quicker than compiling a kernel for them. */
export const SAMPLE_SIZE = 2 ** 14;

/** The first True cell in row-major order. */
export function firstTrue(mask: Tensor): Cell | undefined {
  if (mask.size === 0) return undefined;
  const position =
    mask.size <= SAMPLE_SIZE
      ? Math.max(0, Array.prototype.findIndex.call(readAll(mask), Boolean))
      : readElement(reduce({ input: mask, axes: allAxes(mask.rank), operator: 'argmax' }));
  const cell = unravel(Number(position), mask.shape);
  return readElement(mask, cell) ? cell : undefined;
}

/** The least and the greatest value of a tensor that has cells. */
export function rangeOf(input: Tensor): [least: number, greatest: number] {
  const extreme = (operator: 'minimum' | 'maximum'): number =>
    Number(readElement(reduce({ input, axes: allAxes(input.rank), operator })));
  return [extreme('minimum'), extreme('maximum')];
}

/** Halves the longest of the axes, again and again, until the shape has few enough cells or they are all of length 1. */
export function shrunk(shape: Shape, axes: readonly number[] = allAxes(shape.length)): Shape {
  const lengths = [...shape];
  while (sizeOf(lengths) > SAMPLE_SIZE && axes.some((axis) => lengths[axis] > 1)) {
    const longest = axes.reduce((one, other) => (lengths[other] > lengths[one] ? other : one));
    lengths[longest] = Math.ceil(lengths[longest] / 2);
  }
  return lengths;
}

/** A view of cells from all over the tensor, or of all of them if they are few. Odd steps miss no parity. */
export function sampleOf(tensor: Tensor): Tensor {
  if (tensor.size <= SAMPLE_SIZE) return tensor;
  const shape = shrunk(tensor.shape);
  const steps = shape.map((length, axis) => (Math.floor(tensor.shape[axis] / length) - 1) | 1);
  return relaid(tensor, {
    shape,
    strides: tensor.strides.map((stride, axis) => stride * steps[axis]),
    offset: tensor.offset,
  });
}

/** True where a view differs between two versions of its storage. */
export function changedCells(tensor: Tensor, { before, after }: { before: number; after: number }): Tensor {
  return differsFrom(valuesOf({ tensor, version: before }), valuesOf({ tensor, version: after }), true);
}

/** True at the positions of one axis that lie below `count`. It broadcasts to the shape. */
export function leadingCells(shape: Shape, axis: number, count: number): Tensor {
  const upright = shape.map((length, each) => (each === axis ? length : 1));
  return reshape(apply('less', positions(shape[axis]), count), upright);
}
