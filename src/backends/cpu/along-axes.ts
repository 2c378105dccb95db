// The kernels of reduce, scan and sort.
import type { ReduceArguments, ScanArguments, SortArguments } from '../../engine/backend';
import { type Element, isFloat } from '../../engine/dtype';
import { type Layout, otherAxes, sizeOf } from '../../engine/layout/layout';
import { insertAxis, permuteAxes, selectAxis, sliceAxis } from '../../engine/layout/movement';
import type { Combiner } from '../../engine/operators';
import { relaid, type Tensor } from '../../engine/tensor';
import { decoder, elementsOf, encoder, wordsOf } from './arrays';
import { cascadeSum } from './cascade-sum';
import { copy } from './elementwise';
import { binaryFunction } from './functions';
import { pairwiseSum } from './pairwise-sum';
import { spend, walkCells, walkMemory, walkRows } from './walk';

/** Combines every cell of `input` into the cell of `totals` that broadcasts to it. */
function accumulate(result: Tensor, totals: Layout, input: Tensor, operator: Combiner): void {
  const { dtype } = input;
  const [output, values] = [elementsOf(result), elementsOf(input)];
  const combine = binaryFunction(operator, dtype);
  const [decode, encode] = [decoder(dtype), encoder(dtype)];
  const round = dtype === 'float64' ? (value: number) => value : Math.fround;
  walkMemory([input, totals], ([from, to], [fromStep, toStep], count) => {
    if (operator === 'add' && isFloat(dtype) && toStep === 0) {
      const sum = pairwiseSum((index) => decode(values[from + index * fromStep]) as number, round, 0, count);
      output[to] = encode(round((decode(output[to]) as number) + sum));
      return;
    }
    for (let index = 0; index < count; index++) {
      const at = to + index * toStep;
      output[at] = combine(output[at], values[from + index * fromStep]);
    }
  });
}

function findWinners(result: Tensor, { input, axes, operator }: ReduceArguments): void {
  const [positions, values, decode] = [wordsOf(result), elementsOf(input), decoder(input.dtype)];
  const lane = permuteAxes(input, axes);
  const others = otherAxes(input.rank, axes);
  walkCells([result, permuteAxes(input, others)], ([to, offset]) => {
    let best = decode(values[offset]);
    let seen = 0;
    walkRows([{ ...lane, offset }], ([start], [step], count) => {
      for (let index = 0; index < count && !Number.isNaN(best); index++) {
        const value = decode(values[start + index * step]);
        if (operator === 'argmax' ? value <= best : value >= best) continue;
        best = value;
        positions[2 * to] = seen + index;
      }
      seen += count;
    });
  });
}

/**
 * Without an initial value, the first cells start the totals, and what remains is a slab for each reduced axis, the last
 * axis first. The totals broadcast to every slab.
 */
export function slabsOf(
  result: Layout,
  input: Layout,
  { axes, initial }: ReduceArguments,
): { totals: Layout; first: Layout; slabs: Layout[] } {
  const totals = axes.reduce((layout, axis) => insertAxis(layout, axis), result);
  const firstAlong = (layout: Layout, axis: number): Layout => sliceAxis(layout, axis, { start: 0, count: 1, step: 1 });
  const rest = (axis: number, depth: number): Layout =>
    sliceAxis(axes.slice(0, depth).reduce(firstAlong, input), axis, {
      start: 1,
      count: input.shape[axis] - 1,
      step: 1,
    });
  return {
    totals,
    first: axes.reduce(firstAlong, input),
    slabs: initial === undefined ? axes.map(rest).reverse() : [input],
  };
}

export function reduce(result: Tensor, args: ReduceArguments): void {
  const { input, operator, initial } = args;
  if (operator === 'argmax' || operator === 'argmin') {
    findWinners(result, args);
    return;
  }
  const inCascades = cascadeSum(result, args);
  if (inCascades) {
    inCascades();
    return;
  }
  const { totals, first, slabs } = slabsOf(result, input, args);
  if (initial === undefined) copy(relaid(result, totals), { source: relaid(input, first) });
  else elementsOf(result).fill(encoder(result.dtype)(initial));
  for (const slab of slabs) accumulate(result, totals, relaid(input, slab), operator);
}

/** Calls `visit` with the start of each lane along `axis`, in the result and in the input. */
function forEachLane(result: Tensor, input: Tensor, axis: number, visit: (to: number, from: number) => void): void {
  if (sizeOf(input.shape) === 0) return;
  walkCells([selectAxis(result, axis, 0), selectAxis(input, axis, 0)], ([to, from]) => {
    visit(to, from);
    spend(input.shape[axis]);
  });
}

export function scan(result: Tensor, { input, axis, operator }: ScanArguments): void {
  const [output, values] = [elementsOf(result), elementsOf(input)];
  const [toStep, fromStep, count] = [result.strides[axis], input.strides[axis], input.shape[axis]];
  const combine = binaryFunction(operator, input.dtype);
  forEachLane(result, input, axis, (to, from) => {
    output[to] = values[from];
    for (let index = 1; index < count; index++) {
      output[to + index * toStep] = combine(output[to + (index - 1) * toStep], values[from + index * fromStep]);
    }
  });
}

function ascending(left: Element, right: Element): number {
  if (left < right) return -1;
  return left > right ? 1 : Number(Number.isNaN(left)) - Number(Number.isNaN(right));
}

export function sort(result: Tensor, { input, axis, descending }: SortArguments): void {
  const [output, values, decode] = [wordsOf(result), elementsOf(input), decoder(input.dtype)];
  const [toStep, fromStep, count] = [result.strides[axis], input.strides[axis], input.shape[axis]];
  const direction = descending ? -1 : 1;
  forEachLane(result, input, axis, (to, from) => {
    const key = (index: number): Element => decode(values[from + index * fromStep]);
    const positions = Int32Array.from({ length: count }, (_, index) => index).sort((left, right) => {
      spend(1);
      return direction * ascending(key(left), key(right)) || left - right;
    });
    for (let index = 0; index < count; index++) output[2 * (to + index * toStep)] = positions[index];
  });
}
