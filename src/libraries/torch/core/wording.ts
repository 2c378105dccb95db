// PyTorch's words for the engine's faults, and for the mistakes that many functions share.

import { type DType, type Fault, MAXIMUM_RANK, type Shape } from '../../../engine';
import {
  errorOf,
  indexError,
  memoryError,
  notImplementedErrorType,
  type PythonError,
  runtimeError,
  unsupportedError,
} from '../../../python/core/errors';
import { describeBytes } from '../../sizes';
import { reworded, withFault } from '../../wording';
import { scalarTypeName } from './dtypes';

/** `[2, 3]`. */
export function sizeText(shape: Shape): string {
  return `[${shape.join(', ')}]`;
}

/** `torch.Size([2, 3])`. */
export const torchSizeText = (shape: Shape): string => `torch.Size(${sizeText(shape)})`;

export function notImplementedError(message: string): PythonError {
  return errorOf(notImplementedErrorType, message);
}

export function checkLengths(shape: Shape): Shape {
  const negative = shape.find((length) => length < 0);
  if (negative === undefined) return shape;
  throw runtimeError(`Trying to create tensor with negative dimension ${negative}: ${sizeText(shape)}`);
}

/** PyTorch has no kernel of this name for the dtype. */
export function missingKernel(kernel: string, dtype: DType): PythonError {
  return notImplementedError(`"${kernel}" not implemented for '${scalarTypeName(dtype)}'`);
}

/** PyTorch broadcasts shapes in pairs from the left, and compares their axes from the right. */
function broadcastError([first, ...others]: readonly Shape[]): PythonError {
  let merged = first;
  for (const other of others) {
    const rank = Math.max(merged.length, other.length);
    const next: number[] = [];
    for (let back = 1; back <= rank; back++) {
      const [left, right] = [merged.at(-back) ?? 1, other.at(-back) ?? 1];
      if (left !== right && left !== 1 && right !== 1) {
        return runtimeError(
          `The size of tensor a (${left}) must match the size of tensor b (${right}) at non-singleton dimension ${rank - back}`,
        );
      }
      next.unshift(left === 1 ? right : left);
    }
    merged = next;
  }
  return runtimeError('the shapes cannot be broadcast together');
}

function expandError(from: Shape, to: Shape): PythonError {
  if (from.length > to.length) {
    return runtimeError(
      `the number of sizes provided (${to.length}) must be greater or equal to the number of dimensions in the tensor (${from.length})`,
    );
  }
  const added = to.length - from.length;
  const own = from.findLastIndex((length, axis) => length !== 1 && ![length, -1].includes(to[axis + added]));
  return runtimeError(
    `The expanded size of the tensor (${to[own + added]}) must match the existing size (${from[own]}) at non-singleton dimension ${own + added}.  Target sizes: ${sizeText(to)}.  Tensor sizes: ${sizeText(from)}`,
  );
}

export function wordFault(fault: Fault): PythonError {
  return withFault(word(fault), fault);
}

function word(fault: Fault): PythonError {
  switch (fault.kind) {
    case 'axis': {
      const { axis, rank } = fault;
      if (rank === 0) return indexError(`Dimension specified as ${axis} but tensor has no dimensions`);
      return indexError(`Dimension out of range (expected to be in range of [${-rank}, ${rank - 1}], but got ${axis})`);
    }
    case 'rank':
      return unsupportedError(`A tensor of more than ${MAXIMUM_RANK} dimensions`);
    case 'broadcast':
      return broadcastError(fault.shapes);
    case 'broadcastTo':
      return expandError(fault.from, fault.to);
    case 'reshape':
      return runtimeError(`shape '${sizeText(fault.shape)}' is invalid for input of size ${fault.size}`);
    case 'outOfBounds':
      return indexError(`index ${fault.index} is out of bounds for dimension ${fault.axis} with size ${fault.size}`);
    case 'tooManyIndices':
      return indexError(`too many indices for tensor of dimension ${fault.rank}`);
    case 'repeatedEllipsis':
      return unsupportedError('A subscript with more than one ellipsis');
    case 'maskShape':
      return indexError(
        `The shape of the mask (${fault.maskSize}) does not match the shape of the indexed tensor (${fault.size}) at index ${fault.axis}`,
      );
    case 'indexShapes':
      return indexError(
        `shape mismatch: indexing tensors could not be broadcast together with shapes ${fault.shapes.map(sizeText).join(', ')}`,
      );
    case 'outsideBuffer':
      return runtimeError(
        `setStorage: a view requiring a storage size of ${fault.endByte} is out of bounds for storage of size ${fault.byteLength}`,
      );
    case 'tensorTooLarge':
    case 'memoryFull': {
      const wanted = `${describeBytes(fault.bytes)} for a tensor of shape ${sizeText(fault.shape)} and dtype torch.${fault.dtype}`;
      const scope = fault.kind === 'memoryFull' ? 'all tensors alive' : 'one tensor';
      return memoryError(`Unable to allocate ${wanted}: the limit for ${scope} is ${describeBytes(fault.limit)}`);
    }
  }
}

/** Does some of PyTorch's work, and turns any fault in it into PyTorch's exception. */
export function worded<Result>(work: () => Result): Result {
  return reworded(word, work);
}
