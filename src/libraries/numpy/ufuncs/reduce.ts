// `ufunc.reduce` and `ufunc.accumulate`, on which every reduction and running total rests.

import {
  type AxisOrder,
  allAxes,
  assign,
  copy,
  type DType,
  denseLayout,
  fitsInto,
  isFloat,
  kindOf,
  map,
  note,
  otherAxes,
  permuteAxes,
  quietly,
  readElement,
  reduce,
  reshapeLayout,
  type Shape,
  sameShape,
  scan,
  sizeOf,
  step,
  type Tensor,
  toElement,
  view,
} from '../../../engine';
import { cast, where as choose, constant } from '../../../ops/basics';
import { stack } from '../../../ops/concatenate';
import { broadcastTo, permute, reshape, select } from '../../../ops/views';
import { PyTuple } from '../../../python/containers/sequences';
import { toFloat } from '../../../python/core/conversion';
import { valueError } from '../../../python/core/errors';
import { tick } from '../../../python/core/machine';
import { param } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { checkAxis, toInteger } from '../core/define';
import { toTensor } from '../core/from-python';
import { iterationOrder } from '../core/result-order';
import { type NDArray, type NumpyScalar, newResult } from '../core/values';
import { tightShape } from '../core/wording';
import { add, multiply } from './arithmetic';
import { checkCombinedErrors } from './float-errors';
import { remapped, remappingError } from './remapping';
import { noSuchLoop, type Ufunc } from './ufunc';

/** One axis, several, or undefined for all of them. */
export type Axes = number | readonly number[] | undefined;

export const oneAxis = param(toInteger);
export const axesLike = param((value): Axes => {
  if (value === null) return undefined;
  return value instanceof PyTuple ? value.items.map(toInteger) : toInteger(value);
});

/** In range and in increasing order. */
export function resolveAxes(axis: Axes, rank: number): number[] {
  if (axis === undefined) return allAxes(rank);
  if (typeof axis === 'number') return rank === 0 && (axis === 0 || axis === -1) ? [] : [checkAxis(axis, rank)];
  const axes = axis.map((own) => checkAxis(own, rank)).sort((first, second) => first - second);
  if (new Set(axes).size < axes.length) throw valueError("duplicate value in 'axis'");
  return axes;
}

export function keptShape(shape: Shape, axes: readonly number[]): Shape {
  return shape.map((length, axis) => (axes.includes(axis) ? 1 : length));
}

export interface ReduceOptions {
  readonly axis?: Axes;
  readonly dtype?: DType;
  readonly out?: NDArray;
  readonly keepdims?: boolean;
  /** `None` means to start from the first cell, even where there is an identity. */
  readonly initial?: Value;
  readonly where?: Tensor;
}

/** Small integers would soon wrap, so sums and products of them are taken in 64 bits. */
function accumulatorType(dtype: DType): DType {
  if (isFloat(dtype)) return dtype;
  return kindOf(dtype) === 'uint' ? 'uint64' : 'int64';
}

/** The dtype to compute in. Each result is the next step's input, so the two must agree. */
export function reductionLoop(ufunc: Ufunc, input: DType, { dtype, out }: ReduceOptions): DType {
  const widens = !out && (ufunc === add || ufunc === multiply);
  const loop = ufunc.resolve([out?.dtype ?? input, input], dtype ?? (widens ? accumulatorType(input) : undefined));
  if (ufunc.resultTypes(loop)[0] === loop) return loop;
  if (dtype) return dtype;
  throw noSuchLoop(ufunc.name);
}

function startingValue({ name, rules: { identity } }: Ufunc, dtype: DType, options: ReduceOptions): Tensor | undefined {
  const { initial, where } = options;
  if (initial === undefined && identity !== undefined) return constant(toFloat(identity), dtype);
  if (initial !== undefined && initial !== null) {
    const start = toTensor(initial, dtype);
    if (start.rank > 0) throw valueError('setting an array element with a sequence.');
    return start;
  }
  if (!where) return undefined;
  throw valueError(
    `reduction operation '${name}' does not have an identity, so to use a where mask one has to specify 'initial'`,
  );
}

function checkMask({ shape, rank }: Tensor, where: Tensor): void {
  if (where.rank > rank) throw valueError('input operand has more dimensions than allowed by the axis remapping');
  if (!fitsInto(where.shape, shape)) throw remappingError([tightShape(shape), tightShape(where.shape)]);
}

function checkOutput(name: string, { shape }: Tensor, axes: readonly number[], out: Tensor, keepdims: boolean): void {
  const expected = keepdims ? keptShape(shape, axes) : shape.filter((_, axis) => !axes.includes(axis));
  if (out.rank !== expected.length) {
    const reason = keepdims ? " (must match the operand's when keepdims=True)" : '';
    throw valueError(
      `output parameter for reduction operation ${name} has the wrong number of dimensions: Found ${out.rank} but expected ${expected.length}${reason}`,
    );
  }
  if (sameShape(out.shape, expected)) return;
  const lengths = shape.map((_, axis) =>
    axes.includes(axis) ? undefined : out.shape[keepdims ? axis : otherAxes(shape.length, axes).indexOf(axis)],
  );
  throw remappingError([remapped(out.shape, lengths), tightShape(shape)]);
}

/** The slices of a tensor at each position of these axes, in row-major order. */
function* slicesAlong(tensor: Tensor, axes: readonly number[]): Generator<Tensor> {
  const kept = otherAxes(tensor.rank, axes);
  const count = sizeOf(axes.map((axis) => tensor.shape[axis]));
  const rows = reshape(permute(tensor, [...axes, ...kept]), [count, ...kept.map((axis) => tensor.shape[axis])]);
  for (let row = 0; row < count; row++) {
    tick();
    yield select(rows, 0, row);
  }
}

/** One slice at a time, for a ufunc that the engine cannot reduce with. */
function fold(ufunc: Ufunc, input: Tensor, axes: readonly number[], start?: Tensor, where?: Tensor): Tensor {
  const masks = where && slicesAlong(broadcastTo(where, input.shape), axes);
  let total = start;
  for (const slice of slicesAlong(input, axes)) {
    const next = total ? ufunc.on(total, slice) : slice;
    total = masks && total ? choose(masks.next().value, next, total) : next;
  }
  const shape = otherAxes(input.rank, axes).map((axis) => input.shape[axis]);
  return broadcastTo(total as Tensor, shape);
}

function combine(
  ufunc: Ufunc,
  input: Tensor,
  axes: number[],
  order: AxisOrder,
  start?: Tensor,
  where?: Tensor,
): Tensor {
  const { dtype } = input;
  const { identity, isReorderable } = ufunc.rules;
  const operator = ufunc.combiner(dtype);
  // A masked cell becomes one that changes nothing: the identity, or for `max` and its kin the starting value.
  const neutral = where && (identity === undefined ? isReorderable && start : constant(toFloat(identity), dtype));
  if (!operator || (where && !neutral)) return copy({ source: fold(ufunc, input, axes, start, where), order });
  const counted =
    where && neutral
      ? step('leave out the masked cells', () =>
          map({ operator: 'where', inputs: [where, input, neutral], order: iterationOrder([input], input.rank) }),
        )
      : input;
  return reduce({ input: counted, axes, operator, order, initial: start && toElement(dtype, readElement(start)) });
}

const BUFFER_LENGTH = 8192;

/** NumPy copies short rows with gaps between them into one buffer before adding, which decides the last digits. */
function buffered(input: Tensor, axes: readonly number[], walk: AxisOrder): Tensor {
  const moving = walk.filter((axis) => input.shape[axis] !== 1);
  const innermost = permuteAxes(input, moving.slice(moving.findLastIndex((axis) => !axes.includes(axis)) + 1));
  const length = sizeOf(innermost.shape);
  if (!isFloat(input.dtype) || length > BUFFER_LENGTH || 'layout' in reshapeLayout(innermost, [length], 'C'))
    return input;
  return step('close the gaps', () => copy({ source: input, order: walk }));
}

/** The result is written to `out` too, when there is one. */
export function reduceWith(ufunc: Ufunc, tensor: Tensor, options: ReduceOptions = {}): Tensor {
  const { name, rules } = ufunc;
  const { keepdims = false, where } = options;
  const axes = resolveAxes(options.axis, tensor.rank);
  const dtype = reductionLoop(ufunc, tensor.dtype, options);
  if (axes.length > 1 && rules.identity === undefined && !rules.isReorderable) {
    throw valueError(`reduction operation '${name}' is not reorderable, so at most one axis may be specified`);
  }

  const out = options.out?.writable('output array');
  if (out) checkOutput(name, tensor, axes, out, keepdims);
  if (where) {
    checkMask(tensor, where);
    note({ kind: 'mask', mask: where, aligned: where, data: tensor, meaning: 'keeps' });
  }
  const findStart = (): Tensor | undefined => startingValue(ufunc, dtype, options);
  // A mask or a fold makes it the input of a primitive, and lineage takes an unrecorded input for a dropped one.
  const start = where || !ufunc.combiner(dtype) ? findStart() : quietly(findStart);
  if (!start && axes.some((axis) => tensor.shape[axis] === 0)) {
    throw valueError(`zero-size array to reduction operation ${name} which has no identity`);
  }
  const walk = iterationOrder(where ? [tensor, where] : [tensor], tensor.rank);
  const kept = otherAxes(tensor.rank, axes);
  const order = walk.map((axis) => kept.indexOf(axis)).filter((axis) => axis >= 0);
  const input = cast(tensor, dtype);
  const reduced = combine(ufunc, ufunc === add ? buffered(input, axes, walk) : input, axes, order, start, where);
  checkCombinedErrors('reduce', start ? [tensor, start] : [tensor], reduced);
  const result = keepdims ? view(reduced, denseLayout(keptShape(tensor.shape, axes), walk)) : reduced;
  if (out) assign(out, result);
  return out ?? result;
}

export function accumulateWith(ufunc: Ufunc, tensor: Tensor, axis: number, options: ReduceOptions = {}): Tensor {
  const input = cast(tensor, reductionLoop(ufunc, tensor.dtype, options));
  const out = options.out?.writable('output array');
  if (out && !sameShape(out.shape, input.shape))
    throw remappingError([out, input].map(({ shape }) => remapped(shape, shape)));
  const operator = ufunc.combiner(input.dtype);
  const order = iterationOrder([tensor], tensor.rank);
  const result = operator
    ? scan({ input, axis, operator, order })
    : copy({ source: running(ufunc, input, axis), order });
  checkCombinedErrors('accumulate', [tensor], result);
  if (out) assign(out, result);
  return out ?? result;
}

function running(ufunc: Ufunc, input: Tensor, axis: number): Tensor {
  const totals: Tensor[] = [];
  for (const slice of slicesAlong(input, [axis])) {
    totals.push(totals.length === 0 ? slice : ufunc.on(totals[totals.length - 1], slice));
  }
  return totals.length === 0 ? input : stack(totals, axis);
}

/** What a function returns once its result is in `out`, or in a new tensor when there is none. */
export function outOrNew(result: Tensor, out: NDArray | undefined): NDArray | NumpyScalar {
  return out ?? newResult(result);
}
