// Whether one tensor holds the cells of the other in different places.
import { allAxes, fitsInto, sameShape, type Tensor } from '../../../engine';
import { broadcastTo, flip, narrow, permute, reshape } from '../../../ops/views';
import { tupleText } from '../../../pictures/text';
import { agree, isTelling, type Pair } from './pair';

/** Six axes have 720 orders. With more, only swaps of two are tried. */
const MOST_SHUFFLED_AXES = 6;

const longAxes = ({ shape }: Tensor): number[] => allAxes(shape.length).filter((axis) => shape[axis] !== 1);

function permutationsOf(axes: readonly number[]): number[][] {
  if (axes.length === 0) return [[]];
  return axes.flatMap((first, at) => permutationsOf(axes.toSpliced(at, 1)).map((rest) => [first, ...rest]));
}

/** Those that move some cell, the simplest first. */
function ordersOf(tensor: Tensor): number[][] {
  const long = longAxes(tensor);
  const swaps = (): number[][] =>
    long.flatMap((one, at) => long.slice(0, at).map((other, before) => long.with(at, other).with(before, one)));
  const moved = (order: readonly number[]): number => order.filter((axis, at) => axis !== at).length;
  return (long.length <= MOST_SHUFFLED_AXES ? permutationsOf(long).slice(1) : swaps())
    .map((shuffled) => allAxes(tensor.rank).map((axis) => shuffled[long.indexOf(axis)] ?? axis))
    .sort((one, other) => moved(one) - moved(other));
}

function orderText(order: readonly number[]): string {
  const moved = order.filter((axis, at) => axis !== at).reverse();
  if (order.length === 2) return 'transposed';
  return moved.length === 2
    ? `transposed, with axes ${moved.join(' and ')} swapped`
    : `transposed, with its axes in the order ${tupleText(order)}`;
}

function transposed(pair: Pair): string | undefined {
  const { mine, expected, names } = pair;
  if (mine.rank !== expected.rank || mine.size !== expected.size) return undefined;
  const order = ordersOf(expected).find((axes) => {
    const moved = permute(expected, axes);
    return sameShape(moved.shape, mine.shape) && agree(pair, mine, moved);
  });
  return order && `${names[0]} is ${names[1]} ${orderText(order)}.`;
}

function reshaped(pair: Pair): string | undefined {
  const { mine, expected, names } = pair;
  if (mine.size !== expected.size) return undefined;
  const dense = reshape(mine, [mine.size]);
  const readsAs = (other: Tensor): boolean => agree(pair, reshape(dense, other.shape), other);
  if (!sameShape(mine.shape, expected.shape) && readsAs(expected))
    return `${names[0]} is ${names[1]} reshaped: row by row, they hold the same values.`;
  const order = ordersOf(expected).find((axes) => readsAs(permute(expected, axes)));
  return (
    order &&
    `${names[0]} is ${names[1]} ${orderText(order)}, and then reshaped. A reshape may stand where a transpose was meant.`
  );
}

function flipped(pair: Pair): string | undefined {
  const { mine, expected, names, differing } = pair;
  const long = longAxes(expected);
  const choices = [...long.map((axis) => [axis]), ...(long.length > 1 ? [long] : [])];
  const axes = differing && choices.find((each) => agree(pair, mine, flip(expected, each)));
  return axes && `${names[0]} is ${names[1]} flipped along ${axes.length > 1 ? 'every axis' : `axis ${axes[0]}`}.`;
}

function shifted(pair: Pair): string | undefined {
  const { mine, expected, names, differing } = pair;
  for (const axis of differing ? longAxes(mine).reverse() : []) {
    const from = (tensor: Tensor, start: number): Tensor => narrow(tensor, axis, start, tensor.shape[axis] - 1);
    for (const late of [1, 0]) {
      const moved = from(mine, late);
      // Cells that are the same all along the axis would match with no shift too.
      if (
        !agree(pair, moved, from(expected, 1 - late)) ||
        agree(pair, moved, from(expected, late)) ||
        !isTelling(moved)
      )
        continue;
      const how = `its position i holds what ${names[1]} has at i ${late ? '-' : '+'} 1`;
      return `${names[0]} is ${names[1]} shifted by one along axis ${axis}: ${how}.`;
    }
  }
  return undefined;
}

/** The same pair from the side of the one with more cells. */
function largerFirst({ mine, expected, names }: Pair): [large: Tensor, small: Tensor, ...names: string[]] {
  return mine.size > expected.size ? [mine, expected, ...names] : [expected, mine, ...names.toReversed()];
}

function repeated(pair: Pair): string | undefined {
  const [large, small, largeName, smallName] = largerFirst(pair);
  const fits = small.size < large.size && fitsInto(small.shape, large.shape);
  return fits && agree(pair, large, broadcastTo(small, large.shape))
    ? `They agree after broadcasting: ${largeName} is ${smallName} repeated to ${tupleText(large.shape)}.`
    : undefined;
}

function cropped(pair: Pair): string | undefined {
  const [large, small, largeName, smallName] = largerFirst(pair);
  const [axis, other] = allAxes(large.rank).filter((own) => large.shape[own] !== small.shape[own]);
  if (large.rank !== small.rank || axis === undefined || other !== undefined || !isTelling(small)) return undefined;
  const extra = large.shape[axis] - small.shape[axis];
  const start = [0, extra].find((at) => agree(pair, narrow(large, axis, at, small.shape[axis]), small));
  const lost = `${start ? 'first' : 'last'} ${extra > 1 ? `${extra} positions` : 'position'}`;
  return start === undefined ? undefined : `${smallName} is ${largeName} without its ${lost} along axis ${axis}.`;
}

/** The first that holds. Where several do, as for a triangle, they say the same thing. */
export function movementBetween(pair: Pair): string | undefined {
  if (!isTelling(pair.expected) && !isTelling(pair.mine)) return repeated(pair);
  return transposed(pair) ?? flipped(pair) ?? shifted(pair) ?? reshaped(pair) ?? repeated(pair) ?? cropped(pair);
}
