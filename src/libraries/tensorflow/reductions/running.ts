// Running totals, and the positions of extremes.

import { type Combiner, reduce, scan, step, type Tensor, toElement, withGradient } from '../../../engine';
import { apply, cast, where } from '../../../ops/basics';
import { padWithValue } from '../../../ops/pad';
import { holdsAnywhere } from '../../../ops/reductions';
import { flip, narrow } from '../../../ops/views';
import type { NativeFunction } from '../../../python/core/define';
import { unsupportedError } from '../../../python/core/errors';
import { optional, withDefault } from '../../../python/core/params';
import { fromEnd, holdsNaN, isAxisOf } from '../core/checks';
import { define, dtypeOr, off, operand, tensorLike } from '../core/define';
import { kernelShape } from '../core/errors';
import { checkAllowed, Op } from '../core/op';
import { divideNoNan } from '../math/binary';

/** Moves every cell one place on, so that its running total leaves it out. */
function delayed(lanes: Tensor, axis: number, identity: number): Tensor {
  const widths = lanes.shape.map((_, own) => [Number(own === axis), 0] as const);
  return step('shift by one', () =>
    narrow(padWithValue(lanes, widths, toElement(lanes.dtype, identity)), axis, 0, lanes.shape[axis]),
  );
}

interface Direction {
  readonly axis: number;
  readonly exclusive: boolean;
  readonly reverse: boolean;
}

export function scanned(
  x: Tensor,
  operator: Combiner,
  identity: number,
  { axis, exclusive, reverse }: Direction,
): Tensor {
  const oriented = (lanes: Tensor): Tensor => (reverse ? flip(lanes, [axis]) : lanes);
  return oriented(scan({ input: exclusive ? delayed(oriented(x), axis, identity) : oriented(x), axis, operator }));
}

function running(path: string, doc: string, kind: string, operator: Combiner, identity: number): NativeFunction {
  return define(path, {
    doc,
    params: { x: tensorLike, axis: withDefault(operand, 0), exclusive: off, reverse: off },
    run({ x, axis: given, exclusive, reverse }) {
      const op = new Op(kind, [x, given]);
      const { rank } = op.input(x);
      const { shape, values } = op.integers(given, 'Tidx');
      if (shape.length > 0) throw op.invalid(`ScanOp: axis must be a scalar, not ${kernelShape(shape)}`);
      if (!isAxisOf(values[0], rank))
        throw op.invalid(`ScanOp: Expected scan axis in the range [${-rank}, ${rank}), but got ${values[0]}`);
      const axis = fromEnd(values[0], rank);
      const direction = { axis, exclusive, reverse };
      const work = (): Tensor => scanned(x, operator, identity, direction);
      if (operator === 'logaddexp' && holdsAnywhere(() => apply('invert', apply('less', x, Number.POSITIVE_INFINITY))))
        throw unsupportedError('cumulative_logsumexp of NaN or +inf', "TensorFlow's result is then arbitrary");
      if (operator !== 'multiply') return work();
      // TensorFlow divides by the input, and so gives a zero no gradient.
      return withGradient('cumprod', [x], work, (upstream, [factors], products) => {
        const later = scanned(apply('multiply', products, upstream), 'add', 0, { ...direction, reverse: !reverse });
        return [divideNoNan(later, factors)];
      });
    },
  });
}

/** NaN never wins here, where the engine would pick it. */
function withoutNaN(input: Tensor, loser: number): Tensor {
  return holdsNaN(input) ? where(apply('isnan', input), loser, input) : input;
}

function winner(operator: 'argmax' | 'argmin', kind: string, extreme: string, outputTypes: string[]): NativeFunction {
  return define(`math.${operator}`, {
    doc: `The position of the first ${extreme} value along an axis, by default axis 0.`,
    params: { input: operand, axis: optional(operand), output_type: dtypeOr('int64') },
    run({ input, axis: given = 0, output_type }) {
      const op = new Op(kind, [input, given]);
      const tensor = op.input(input);
      checkAllowed({ name: 'output_type', allowed: outputTypes }, output_type);
      const { rank } = tensor;
      const { shape, values } = op.integers(given, 'Tidx');
      if (shape.length > 0)
        throw op.invalid(`dim must be a scalar, but received tensor of shape: ${kernelShape(shape)}`);
      if (!isAxisOf(values[0], rank))
        throw op.invalid(`Expected dimension in the range [${-rank}, ${rank}), but got ${values[0]}`);
      const axis = fromEnd(values[0], rank);
      if (tensor.shape[axis] === 0)
        throw op.invalid(`Reduction axis ${values[0]} is empty in shape ${kernelShape(tensor.shape)}`);
      const loser = operator === 'argmax' ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY;
      return cast(reduce({ input: withoutNaN(tensor, loser), axes: [axis], operator }), output_type);
    },
  });
}

export const runningFunctions = [
  running('math.cumsum', 'The running sum along an axis.', 'Cumsum', 'add', 0),
  running('math.cumprod', 'The running product along an axis.', 'Cumprod', 'multiply', 1),
  running(
    'math.cumulative_logsumexp',
    'The logarithm of the running sum of exp.',
    'CumulativeLogsumexp',
    'logaddexp',
    Number.NEGATIVE_INFINITY,
  ),
  winner('argmax', 'ArgMax', 'largest', ['int16', 'uint16', 'int32', 'int64']),
  winner('argmin', 'ArgMin', 'smallest', ['int32', 'int64']),
];
