// Evenly spaced values, and grids of them.
import {
  type DType,
  type Element,
  iota,
  isFloat,
  originAt,
  quietly,
  readElement,
  roundTo,
  type Tensor,
} from '../../../engine';
import { apply, cast, positions } from '../../../ops/basics';
import { concatenate } from '../../../ops/concatenate';
import { alongAxis } from '../../../ops/coordinates';
import { broadcastTo, flatten, narrow } from '../../../ops/views';
import { assertionErrorType, errorOf, valueError } from '../../../python/core/errors';
import { PyFloat } from '../../../python/core/number';
import { anything, int, keywordOnly, optional, rest, withDefault } from '../../../python/core/params';
import { str } from '../../../python/core/repr';
import { mergeOrigins, originOf } from '../../../python/core/value';
import { format } from '../../../python/text/format';
import { fromEnd } from '../core/checks';
import { convert, type Input, isTensor } from '../core/conversion';
import { define, dtypeLike, name, operand, optionOr, tensorLike } from '../core/define';
import { kernelShape } from '../core/errors';
import { Op } from '../core/op';
import { DECLARED_DTYPES } from '../core/type-rules';
import { subtract, trueDivide } from '../math/binary';
import { expandDims } from '../shaping/axes';

const BY_WIDTH: readonly DType[] = ['int32', 'int64', 'float16', 'bfloat16', 'float32', 'float64'];

function widest(bounds: readonly Tensor[]): DType {
  const places = bounds.map(({ dtype }) => BY_WIDTH.indexOf(dtype));
  if (places.includes(-1)) throw errorOf(assertionErrorType);
  return BY_WIDTH[Math.max(...places)];
}

/** How many values there are from `start` up to `limit`. */
export function rangeLength(dtype: DType, start: Element, limit: Element, delta: Element): number {
  const op = new Op('Range', []);
  const text = (value: Element): string => (isFloat(dtype) ? format(new PyFloat(Number(value)), 'g') : `${value}`);
  if (Number(delta) === 0) throw op.invalid('Requires delta != 0: 0');
  if (delta > 0 ? !(start <= limit) : !(start >= limit)) {
    const demand = delta > 0 ? 'start <= limit when delta > 0' : 'start >= limit when delta < 0';
    throw op.invalid(`Requires ${demand}: ${text(start)}/${text(limit)}`);
  }
  if (!isFloat(dtype)) return Math.ceil(Number(BigInt(limit) - BigInt(start)) / Number(delta)) + 0;
  const count = Math.ceil(Math.abs(roundTo(dtype, roundTo(dtype, Number(limit) - Number(start)) / Number(delta))));
  if (count <= 2 ** 63) return count;
  throw op.invalid('Requires ((limit - start) / delta) <= 9223372036854775807');
}

function readBounds(given: readonly Input[], wanted: DType | undefined): { dtype: DType; bounds: Element[] } {
  const own = given.map((bound) => convert(bound, isTensor(bound) ? undefined : wanted));
  const dtype = wanted ?? widest(own);
  const tensors = own.map((bound) => cast(bound, dtype));
  const op = new Op('Range', tensors);
  op.matching(tensors, { name: 'Tidx', allowed: DECLARED_DTYPES.get('Range') });
  const bounds = tensors.map((bound, position) => {
    if (bound.rank <= 1 && bound.size === 1) return readElement(bound);
    throw op.invalid(
      `${['start', 'limit', 'delta'][position]} must be a scalar, not shape ${kernelShape(bound.shape)}`,
    );
  });
  return { dtype, bounds };
}

const range = define('range', {
  doc: 'Values from `start` up to but not including `limit`, `delta` apart.',
  params: {
    start: operand,
    limit: optional(operand),
    delta: withDefault(operand, 1),
    dtype: optional(dtypeLike),
    name: optionOr('range'),
  },
  run(args) {
    const given = args.limit === undefined ? [0, args.start, args.delta] : [args.start, args.limit, args.delta];
    const { dtype, bounds } = quietly(() => readBounds(given, args.dtype));
    const [start, limit, step] = bounds;
    const origin = given
      .map((bound) => (isTensor(bound) ? originAt(bound.tensor) : originOf(bound)))
      .reduce(mergeOrigins);
    return iota({ count: rangeLength(dtype, start, limit, step), dtype, start, step, origin });
  },
});

const linspace = define('linspace', {
  doc: '`num` evenly spaced values from `start` to `stop`, both included.',
  params: { start: tensorLike, stop: operand, num: int, name, axis: withDefault(int, 0) },
  run({ start, stop, num, axis: given }) {
    if (num < 0) rangeLength('int64', 1, -1, 1);
    const end = convert(stop, start.dtype);
    const spacing = expandDims(trueDivide(subtract(end, start), Math.max(num - 1, 1)), given);
    const { dtype, rank } = spacing;
    const axis = fromEnd(given, rank);
    const [first, last] = [start, end].map((bound) =>
      expandDims(broadcastTo(cast(bound, dtype), spacing.shape.toSpliced(axis, 1)), axis),
    );
    const steps = alongAxis(cast(positions(Math.max(num - 2, 0), 1), dtype), axis, rank);
    const between = apply('add', first, apply('multiply', spacing, steps));
    return narrow(concatenate([first, between, last], axis), axis, 0, num);
  },
});

const meshgrid = define('meshgrid', {
  doc: 'A grid for each vector, which varies along one axis. With indexing "xy", the first two axes are swapped.',
  params: { args: rest(tensorLike), indexing: keywordOnly(withDefault(anything, 'xy')), name: keywordOnly(name) },
  run({ args: lanes, indexing }) {
    if (indexing !== 'xy' && indexing !== 'ij')
      throw valueError(`Argument \`indexing\` parameter must be either 'xy' or 'ij', got '${str(indexing)}'`);
    const axisOf = (lane: number): number => (indexing === 'xy' && lanes.length > 1 && lane < 2 ? 1 - lane : lane);
    const shape = lanes.map((_, axis) => lanes[axisOf(axis)].size);
    return lanes.map((lane, position) => {
      // TensorFlow multiplies each by ones of the first one's dtype.
      if (lane.dtype !== lanes[0].dtype) new Op('Mul', [lane, lanes[0]]).matching([lane, lanes[0]]);
      return broadcastTo(alongAxis(flatten(lane), axisOf(position), lanes.length), shape);
    });
  },
});

export const ranges = [range, linspace, meshgrid];
