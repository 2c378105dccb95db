// NumPy's exceptions, and its words for the engine's faults.

import type { Fault, Shape } from '../../../engine';
import {
  errorOf,
  indexError,
  indexErrorType,
  memoryError,
  type PythonError,
  typeErrorType,
  valueError,
  valueErrorType,
} from '../../../python/core/errors';
import { PyType } from '../../../python/core/type';
import { describeBytes } from '../../sizes';
import { reworded } from '../../wording';

export const axisErrorType = new PyType('AxisError', {
  bases: [valueErrorType, indexErrorType],
  module: 'numpy.exceptions',
});
export const ufuncTypeErrorType = new PyType('UFuncTypeError', {
  bases: [typeErrorType],
  module: 'numpy._core._exceptions',
});

/** `(2,3)`, as NumPy's C code writes a shape. */
export function tightShape(shape: Shape): string {
  return shape.length === 1 ? `(${shape[0]},)` : `(${shape.join(',')})`;
}

/** `(2, 3)`, as Python writes it. */
export function spacedShape(shape: Shape): string {
  return tightShape(shape).replace(/,(?!\))/g, ', ');
}

export function axisError(axis: number, rank: number, argument?: string): PythonError {
  const prefix = argument ? `${argument}: ` : '';
  const error = errorOf(axisErrorType, axis, rank, argument ?? null);
  error.exception.ownAttributes.set('axis', axis).set('ndim', rank);
  error.exception.str = () => `${prefix}axis ${axis} is out of bounds for array of dimension ${rank}`;
  return error;
}

// NumPy leaves a space after every shape in a list, the last one included.
const shapeList = (shapes: readonly Shape[]): string => shapes.map((shape) => `${tightShape(shape)} `).join('');

function requestedShape(shape: Shape): string {
  const lengths = shape.slice(shape[0] < 0 ? 1 : 0).map((length) => (length < 0 ? 'newaxis' : length));
  return shape.length === 1 ? tightShape(shape) : `(${lengths.join(',')})`;
}

function word(fault: Fault): PythonError {
  switch (fault.kind) {
    case 'axis':
      return axisError(fault.axis, fault.rank);
    case 'rank':
      return valueError(`maximum supported dimension for an ndarray is currently 64, found ${fault.rank}`);
    case 'broadcast':
      return valueError(`operands could not be broadcast together with shapes ${shapeList(fault.shapes)}`);
    case 'broadcastTo':
      return valueError(
        `could not broadcast input array from shape ${tightShape(fault.from)} into shape ${tightShape(fault.to)}`,
      );
    case 'reshape':
      if (fault.shape.filter((length) => length < 0).length > 1)
        return valueError('can only specify one unknown dimension');
      return valueError(`cannot reshape array of size ${fault.size} into shape ${requestedShape(fault.shape)}`);
    case 'outOfBounds':
      return indexError(`index ${fault.index} is out of bounds for axis ${fault.axis} with size ${fault.size}`);
    case 'tooManyIndices':
      return indexError(
        `too many indices for array: array is ${fault.rank}-dimensional, but ${fault.count} were indexed`,
      );
    case 'repeatedEllipsis':
      return indexError("an index can only have a single ellipsis ('...')");
    case 'maskShape':
      return indexError(
        `boolean index did not match indexed array along axis ${fault.axis}; size of axis is ${fault.size} but size of corresponding boolean axis is ${fault.maskSize}`,
      );
    case 'indexShapes':
      return indexError(
        `shape mismatch: indexing arrays could not be broadcast together with shapes ${shapeList(fault.shapes)}`,
      );
    case 'outsideBuffer':
      return valueError(
        `this view would reach from byte ${fault.firstByte} to byte ${fault.endByte} of a buffer of ${fault.byteLength} bytes; NumPy would read stray memory`,
      );
    case 'tensorTooLarge':
    case 'memoryFull': {
      const wanted = `${describeBytes(fault.bytes)} for an array with shape ${spacedShape(fault.shape)} and data type ${fault.dtype}`;
      const scope = fault.kind === 'memoryFull' ? 'all tensors alive' : 'one tensor';
      return memoryError(`Unable to allocate ${wanted}: the limit for ${scope} is ${describeBytes(fault.limit)}`);
    }
  }
}

/** Does some of NumPy's work, and turns any fault in it into NumPy's exception. */
export function worded<Result>(work: () => Result): Result {
  return reworded(word, work);
}
