// Running totals, differences, and softmax: functions along one dimension that keep it.

import { type DType, isFloat, sameShape, scan, step, type Tensor } from '../../../engine';
import { apply, cast, where } from '../../../ops/basics';
import { axisPositions } from '../../../ops/coordinates';
import { logSoftmax, softmax, softmaxGradient } from '../../../ops/softmax';
import { neighbours } from '../../../ops/sorting';
import { runtimeError, unsupportedError } from '../../../python/core/errors';
import { optional, withDefault } from '../../../python/core/params';
import { wrapDim } from '../core/dims';
import { scalarTypeName } from '../core/dtypes';
import { checkKernel, elementwise, inWorkingPrecision, NON_FLOATS } from '../core/elementwise';
import { asInnerNode } from '../core/graph';
import { EVERY_FORM, FUNCTION_ONLY, type Operation, operation, WITH_OUT } from '../core/operation';
import { dtype, dtypeLike, int, tensor } from '../core/params';
import { cloned, laidOut } from '../core/strides';
import { storeResult } from '../core/writing';
import { joined } from '../views/joining';
import type { Extreme } from './clamping';
import { savesInputAndResults } from './extremes';
import { accumulatorDType, alongDim, pickedAlong } from './lanes';
import { backwardName } from './pointwise';

/** PyTorch carries a running float in more precision than it stores. */
const CARRIED: Partial<Record<DType, DType>> = { float32: 'float64', float16: 'float32', bfloat16: 'float32' };

export function running(operator: 'add' | 'multiply' | 'logaddexp', input: Tensor, dim: number): Tensor {
  return alongDim(input, dim, (lanes, axis) =>
    cast(scan({ input: cast(lanes, CARRIED[input.dtype] ?? input.dtype), axis, operator }), input.dtype),
  );
}

const runningTotal = (name: string, operator: 'add' | 'multiply', what: string): Operation =>
  operation(name, {
    doc: `The running ${what} along a dimension.`,
    forms: EVERY_FORM,
    params: { input: tensor, dim: int, dtype },
    gradFn: backwardName(name),
    saves: operator === 'multiply' ? savesInputAndResults : undefined,
    run({ input, dim, dtype }) {
      const cells = cast(input, accumulatorDType(input, dtype));
      checkKernel(cells.dtype, { kernel: `${name}_out_cpu`, lacks: ['bool'] });
      return running(operator, cells, dim);
    },
    update({ input, dim, dtype = input.dtype }) {
      if (dtype !== input.dtype)
        throw runtimeError(
          `Bad in-place call: input tensor dtype ${scalarTypeName(input.dtype)} and output tensor dtype ${scalarTypeName(dtype)} should match`,
        );
      checkKernel(dtype, { kernel: `${name}_out_cpu`, lacks: ['bool'] });
      storeResult(input, running(operator, input, dim));
    },
  });

/** The last of equals holds the lead, and so does the last NaN. */
function leaders(lanes: Tensor, axis: number, operator: Extreme): Tensor {
  const isBest = apply('equal', lanes, scan({ input: lanes, axis, operator }));
  const leads = isFloat(lanes.dtype) ? apply('or', isBest, apply('isnan', lanes)) : isBest;
  return scan({ input: where(leads, axisPositions(lanes.shape, axis), 0), axis, operator: 'maximum' });
}

const runningExtreme = (name: string, operator: Extreme): Operation =>
  operation(name, {
    doc: `The running ${operator} along a dimension, and where each came from.`,
    forms: WITH_OUT,
    params: { input: tensor, dim: int },
    gradFn: backwardName(name),
    saves: ({ input }, { results }) => [input, results[1]],
    run: ({ input, dim }) => pickedAlong(input, dim, (lanes, axis) => leaders(lanes, axis, operator)),
  });

function checkAddition(input: Tensor, axis: number, other: Tensor): void {
  if (other.rank !== input.rank) throw runtimeError('diff expects prepend or append to be the same dimension as input');
  const odd = other.shape.findIndex((length, own) => own !== axis && length !== input.shape[own]);
  if (odd < 0) return;
  throw runtimeError(
    `diff expects the shape of tensor to prepend or append to match that of input except along the differencing dimension; input.size(${odd}) = ${input.shape[odd]}, but got tensor.size(${odd}) = ${other.shape[odd]}`,
  );
}

const diff = operation('diff', {
  doc: 'Each cell less the one before it along a dimension, n times over.',
  forms: WITH_OUT,
  params: {
    input: tensor,
    n: withDefault(int, 1),
    dim: withDefault(int, -1),
    prepend: optional(tensor),
    append: optional(tensor),
  },
  gradFn: ({ n }) => (n === 0 ? 'CloneBackward0' : 'SubBackward0'),
  run({ input, n, dim, prepend, append }) {
    if (input.rank === 0) throw runtimeError('diff expects input to be at least one-dimensional');
    if (n < 0) throw runtimeError(`order must be non-negative but got ${n}`);
    const axis = wrapDim(dim, input.rank);
    const parts = [prepend, input, append].filter((part) => part !== undefined);
    for (const part of parts) checkAddition(input, axis, part);
    let result = parts.length > 1 && n > 0 ? step('join', () => joined(parts, axis)) : input;
    for (let left = Math.min(n, result.shape[axis]); left > 0; left--)
      result = elementwise(result.dtype === 'bool' ? 'xor' : 'subtract', neighbours(result, axis).reverse());
    return n === 0 ? cloned(input) : result;
  },
});

/** `softmax` or `log_softmax`, with PyTorch's checks. */
export function normalised(name: 'softmax' | 'log_softmax', input: Tensor, dim: number, dtype = input.dtype): Tensor {
  return alongDim(cast(input, dtype), dim, (lanes, axis) => {
    const kernel = `${name}${axis === lanes.rank - 1 ? '_lastdim' : ''}_kernel_impl`;
    if (lanes.size > 0) checkKernel(dtype, { kernel, lacks: NON_FLOATS });
    if (!isFloat(dtype)) return laidOut(cloned(lanes));
    const result =
      name === 'softmax' ? softmax(lanes, axis) : logSoftmax(lanes, axis, axis === lanes.rank - 1 ? dtype : undefined);
    return laidOut(asInnerNode(backwardName(name), [lanes], result));
  });
}

const normalising = (name: 'softmax' | 'log_softmax', doc: string): Operation =>
  operation(name, {
    doc,
    forms: WITH_OUT,
    params: { input: tensor, dim: int, dtype: optional(dtypeLike) },
    gradFn: backwardName(name),
    saves: 'result',
    run: ({ input, dim, dtype }) => normalised(name, input, dim, dtype),
  });

export const SCANS = [
  runningTotal('cumsum', 'add', 'sum'),
  runningTotal('cumprod', 'multiply', 'product'),
  runningExtreme('cummax', 'maximum'),
  runningExtreme('cummin', 'minimum'),
  operation('logcumsumexp', {
    doc: 'The logarithm of the running sum of exp along a dimension, without overflow.',
    forms: WITH_OUT,
    params: { input: tensor, dim: int },
    gradFn: 'LogcumsumexpBackward0',
    saves: savesInputAndResults,
    run({ input, dim }) {
      checkKernel(input.dtype, { kernel: 'logcumsumexp_out_cpu', lacks: NON_FLOATS });
      return running('logaddexp', input, dim);
    },
  }),
  diff,
  normalising('softmax', 'exp of each cell over the sum of exp along a dimension, so that each lane adds up to 1.'),
  normalising('log_softmax', 'The logarithm of softmax, computed without overflow.'),
  operation('_softmax_backward_data', {
    doc: "The gradient of softmax's input, from that of its output.",
    forms: FUNCTION_ONLY,
    params: { grad_output: tensor, output: tensor, dim: int, input_dtype: dtypeLike },
    gradFn: 'SoftmaxBackwardDataBackward0',
    saves: 'inputs',
    run({ grad_output, output, dim, input_dtype }) {
      if (
        !sameShape(grad_output.shape, output.shape) ||
        [grad_output, output].some(({ dtype }) => dtype !== input_dtype)
      )
        throw unsupportedError('_softmax_backward_data of tensors that differ in shape or dtype');
      const axis = wrapDim(dim, output.rank);
      return laidOut(
        inWorkingPrecision([grad_output, output], (upstream, weights) => softmaxGradient(upstream, weights, axis)),
      );
    },
  }),
];
