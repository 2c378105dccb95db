// Follows one axis of a tensor back through the operations that made it, to the axes of earlier subjects.
import { allAxes, type Layout } from '../../engine/layout/layout';
import { permuteAxes } from '../../engine/layout/movement';
import type { Operation } from '../../engine/operation';
import type { Snapshot, Tensor } from '../../engine/tensor';
import { argumentsOf, linksOf, operationThatMade, versionRead } from '../../trace/lineage/operations';
import { drawnLayout, type Subject } from './subject';

const MOST_OPERATIONS = 40;
const MOST_WRITES = 4;

/** `isInPlace` is whether its heir has all of its positions, in their order. */
export type AxisOf = readonly [subject: Subject, axis: number, isInPlace?: boolean];

/** A walk through a tensor's storage: `length` positions, `stride` apart. */
interface Direction extends Snapshot {
  readonly stride: number;
  readonly length: number;
}

/** The axis of a layout that the direction runs along, and how many positions it moves at a time, backwards if negative. */
function alongAxis(
  { shape, strides }: Layout,
  { stride, length }: Direction,
): { axis: number; skip: number } | undefined {
  const candidates = strides.flatMap((own, axis) => {
    const skip = stride / own;
    return Number.isInteger(skip) && Math.abs(skip) * (length - 1) < shape[axis] ? [{ axis, skip }] : [];
  });
  return candidates.sort((one, other) => Math.abs(one.skip) - Math.abs(other.skip))[0];
}

/** How each input lines up with the result. The links of a reduction or a scan would search its values for the winners. */
function alignmentsOf(operation: Operation): { input: Tensor; from: Layout; to: Layout }[] {
  const { input, axes = [] } = { ...argumentsOf(operation, 'scan'), ...argumentsOf(operation, 'reduce') };
  if (!input)
    return (linksOf(operation) ?? []).map((link) => ({ ...link, from: link.from.layout, to: link.to.layout }));
  const kept = allAxes(input.rank).filter((axis) => !axes.includes(axis));
  return [{ input, from: permuteAxes(input, kept), to: operation.result }];
}

/** Through the operations that made the versions from `first` on. */
function directionsBehind(direction: Direction, first: number): Direction[] {
  const { tensor, version, length } = direction;
  return allAxes(Math.max(0, Math.min(version - first, MOST_WRITES) + 1)).flatMap((turn) => {
    const operation = operationThatMade(tensor.storage, first + turn);
    if (!operation) return [];
    return alignmentsOf(operation).flatMap(({ input, from, to }) => {
      const match = alongAxis(to, direction);
      const stride = match ? from.strides[match.axis] * match.skip : 0;
      return stride === 0 ? [] : [{ tensor: input, version: versionRead(operation, input), stride, length }];
    });
  });
}

/** Many views may lie over one storage. The one that was read says most, and then one that the heir was made from. */
function nearestTo({ tensor }: Direction, heir: Subject, earlier: readonly Subject[]): Subject | undefined {
  const over = earlier.filter(({ snapshot }) => snapshot.tensor.storage === tensor.storage);
  return (
    over.findLast(({ snapshot }) => snapshot.tensor === tensor) ??
    over.findLast((subject) => heir.inputs.includes(subject)) ??
    over.at(-1)
  );
}

function follow(start: Snapshot, layout: Layout, axis: number, heir: Subject, earlier: readonly Subject[]): AxisOf[] {
  const [stride, length] = [layout.strides[axis], layout.shape[axis]];
  const pending: Direction[] = length > 1 && stride !== 0 ? [{ ...start, stride, length }] : [];
  const found: AxisOf[] = [];
  for (let turn = 0; turn < Math.min(pending.length, MOST_OPERATIONS); turn++) {
    const direction = pending[turn];
    const nearest = nearestTo(direction, heir, earlier);
    const match = nearest && alongAxis(drawnLayout(nearest), direction);
    if (nearest && match) {
      const isWhole = match.skip === 1 && drawnLayout(nearest).shape[match.axis] === length;
      found.push([nearest, match.axis, isWhole && nearest.snapshot.version === direction.version]);
    }
    pending.push(...directionsBehind(direction, nearest ? nearest.snapshot.version + 1 : 0));
  }
  return found;
}

/** The axes that one axis came from. One of length 1 leads nowhere, and is taken for that in the same place of an input. */
export function ancestorsOf(subject: Subject, axis: number, earlier: readonly Subject[]): AxisOf[] {
  const layout = drawnLayout(subject);
  if (layout.shape[axis] !== 1) return follow(subject.snapshot, layout, axis, subject, earlier);
  const input = subject.inputs.find((each) => earlier.includes(each) && drawnLayout(each).shape[axis] === 1);
  return input && (axis === 0 || drawnLayout(input).shape.length === layout.shape.length) ? [[input, axis]] : [];
}

/** The axes that a matrix product summed over together, which its result does not have. */
export function contractedBy(subject: Subject, earlier: readonly Subject[]): [AxisOf, AxisOf][] {
  const product = subject.madeBy?.operations.find(({ primitive }) => primitive === 'matmul');
  const { left, right } = argumentsOf(product, 'matmul') ?? {};
  if (!product || !left || !right) return [];
  const [[one], [other]] = [left, right].map((tensor, side) =>
    follow({ tensor, version: versionRead(product, tensor) }, tensor, tensor.rank - 1 - side, subject, earlier),
  );
  return one && other ? [[one, other]] : [];
}
