// Sets of cells as boolean tensors. An axis along which a set does not vary keeps a length of 1, so sets stay small.
import { allAxes, type Cell, isFloat, readAll, readElement, reduce, type Tensor, unravel } from '../../../engine';
import { relaid } from '../../../engine/tensor';
import { apply, cast } from '../../../ops/basics';
import { anyTrue, sumAlong } from '../../../ops/reductions';
import { unsqueeze } from '../../../ops/views';
import { rangeOf, SAMPLE_SIZE } from '../../values';

const SAMPLED_CELLS = 32;
/** Its multiples fall in step with no axis. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** Without the copies that broadcasting made. */
export function distinct(tensor: Tensor): Tensor {
  const { shape, strides, offset } = tensor;
  return relaid(tensor, { shape: shape.map((length, axis) => (strides[axis] === 0 ? 1 : length)), strides, offset });
}

export const not = (cells: Tensor): Tensor => apply('invert', cells);
export const both = (one: Tensor, other: Tensor): Tensor => apply('and', one, other);
export const either = (one: Tensor, other: Tensor): Tensor => apply('or', one, other);
export const without = (cells: Tensor, others: Tensor): Tensor => apply('greater', cells, others);
export const isWithin = (cells: Tensor, others: Tensor): boolean => !anyTrue(without(cells, others));
export const nonzero = (values: Tensor): Tensor => cast(distinct(values), 'bool');

/** Both keep the axes, with a length of 1. */
export const anyAlong = (input: Tensor, ...axes: number[]): Tensor =>
  unsqueeze(reduce({ input, axes, operator: 'or', initial: 0 }), axes);
export const allAlong = (input: Tensor, ...axes: number[]): Tensor =>
  unsqueeze(reduce({ input, axes, operator: 'and', initial: 1 }), axes);

/** The lanes that hold both True and False. */
export const mixedAlong = (cells: Tensor, ...axes: number[]): Tensor =>
  without(anyAlong(cells, ...axes), allAlong(cells, ...axes));

export const variesAlong = (cells: Tensor, ...axes: number[]): boolean =>
  axes.some((axis) => cells.shape[axis] > 1) && anyTrue(mixedAlong(cells, ...axes));

/** Reads a cell of the shape that the tensor broadcasts to. */
export function valueAt(tensor: Tensor, cell: Cell): number {
  const own = cell.slice(cell.length - tensor.rank).map((index, axis) => (tensor.shape[axis] === 1 ? 0 : index));
  return Number(readElement(tensor, own));
}

const totalOf = (input: Tensor): number => Number(readElement(sumAlong(input, allAxes(input.rank))));

/** One pass that makes nothing. A total may overflow, so it can only prove that all of them are finite. */
export const isSurelyFinite = (input: Tensor): boolean => isFloat(input.dtype) && Number.isFinite(totalOf(input));

/** For many cells, one pass that makes nothing: a total is NaN if any of them is, or if it holds both infinities. */
export function mayHoldNaN(input: Tensor): boolean {
  if (!isFloat(input.dtype)) return false;
  if (input.size > SAMPLE_SIZE) return Number.isNaN(totalOf(input));
  return Array.prototype.includes.call(readAll(input), Number.NaN);
}

/** The lower and the higher of the at most two values that it holds. A few cells rule out nearly all other tensors. */
export function levelsOf(tensor: Tensor): readonly [low: number, high: number] | undefined {
  const values = distinct(tensor);
  const { size, shape } = values;
  const isSampled = size > SAMPLED_CELLS;
  const seen = new Set<number>();
  for (let sample = 0; sample < Math.min(size, SAMPLED_CELLS) && seen.size <= 2; sample++) {
    const position = isSampled ? Math.floor(((sample * GOLDEN_RATIO) % 1) * size) : sample;
    seen.add(Number(readElement(values, unravel(position, shape))));
  }
  if (size === 0 || seen.size > 2 || seen.has(Number.NaN)) return undefined;
  const [low, high] = isSampled && seen.size < 2 ? rangeOf(values) : [Math.min(...seen), Math.max(...seen)];
  const hasThird = isSampled && anyTrue(both(apply('notEqual', values, low), apply('notEqual', values, high)));
  return hasThird ? undefined : [low, high];
}
