// `define` with NumPy's wording, and the kinds of parameter that NumPy's functions share.

import type { DType, Shape, Tensor } from '../../../engine';
import { floatToInt, toFloat, toSize, tryIndex } from '../../../python/core/conversion';
import type { Definition, NativeFunction, Params } from '../../../python/core/define';
import { typeError, valueError } from '../../../python/core/errors';
import { toArray } from '../../../python/core/iteration';
import type { ModuleContents, PyModule } from '../../../python/core/module';
import { plain } from '../../../python/core/number';
import { instanceOf, keywordOnly, oneOf, type Param, param, withDefault } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import { typeName } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { TensorValue } from '../../tensor-value';
import { toDType } from './dtypes';
import { asArray, isSequence, toTensor } from './from-python';
import type { Casting } from './promotion';
import type { Order } from './result-order';
import { NumpyFunction } from './subclass';
import { NDArray } from './values';
import { axisError, worded } from './wording';

export function define<Declared extends Params>(fullName: string, definition: Definition<Declared>): NativeFunction {
  return new NumpyFunction(fullName, definition as Definition<Params>, worded);
}

/** What one folder of the library adds to `numpy`. */
export interface Topic extends Pick<ModuleContents, 'members' | 'values'> {
  /** Methods of `ndarray`. A function whose first parameter is the array can be a member and a method at once. */
  readonly methods?: readonly NativeFunction[];
  /** Submodules, each also reachable by `import` under its dotted name. List the direct children in `values` too. */
  readonly modules?: readonly PyModule[];
}

/** Anything array-like, to read from. */
export const tensorLike: Param<Tensor> = param((value) => toTensor(value));
/** Anything array-like, for a function that may return a view of it. */
export const arrayLike: Param<NDArray> = param((value) => asArray(value));
/** An array and nothing else, for a method or a function that writes to it. */
export const ndarray: Param<NDArray> = instanceOf(NDArray);
export const dtypeLike: Param<DType> = param(toDType);
export const casting: Param<Casting> = oneOf('no', 'equiv', 'safe', 'same_kind', 'unsafe');

/** A length or an axis. Python would take a bool for one, and NumPy does not. */
export function toInteger(value: Value): number {
  if (typeof plain(value) === 'boolean') throw typeError('an integer is required');
  return toSize(value);
}

const isVector = (value: Value): boolean => value instanceof TensorValue && (value.heldTensor?.rank ?? 0) > 0;

/** One integer or a sequence of them. */
export function toIntegers(value: Value, convert = toInteger): number[] {
  const isList = isSequence(value) || isVector(value);
  return isList ? toArray(value).map(convert) : [convert(value)];
}

/** For an argument that NumPy passes through `int`, which cuts a float short. */
export const truncated: Param<number> = param((value) => Number(floatToInt(toFloat(value))));

export const integers: Param<number[]> = param((value) => toIntegers(value));
/** The same for a function that NumPy writes in Python, where a bool counts as an integer. */
export const integersOrBools: Param<number[]> = param((value) => toIntegers(value, toSize));

export function checkLength(length: number): number {
  if (length < 0) throw valueError('negative dimensions are not allowed');
  return length;
}

/** The shape of a new array. */
export const shapeLike: Param<Shape> = param((value) => {
  const isList = isSequence(value) || value instanceof NDArray || isVector(value);
  if (!isList && (typeof plain(value) === 'boolean' || tryIndex(value) === undefined)) {
    throw typeError(`expected a sequence of integers or a single integer, got '${repr(value)}'`);
  }
  return toIntegers(value).map(checkLength);
});

/** `None` means the default too. */
export function memoryLayout(fallback: Order): Param<Order> {
  const order = param((value): Order => {
    if (value === null) return fallback;
    if (typeof value !== 'string') throw typeError(`order must be str, not ${typeName(value)}`);
    if (!/^[CFAK]$/i.test(value)) throw valueError(`order must be one of 'C', 'F', 'A', or 'K' (got '${value}')`);
    return value.toUpperCase() as Order;
  });
  return withDefault(order, fallback);
}

/** The array API's `device`. There is one device as far as a program can tell. */
export const device: Param<undefined> = keywordOnly(
  withDefault(
    param((value) => {
      if (value === null || value === 'cpu') return undefined;
      throw valueError(
        `Device not understood. Only "cpu" is allowed, but received: ${typeof value === 'string' ? value : repr(value)}`,
      );
    }),
    null,
  ),
);

/** Counts a negative axis from the end. `argument` names it in the error. */
export function checkAxis(axis: number, rank: number, argument?: string): number {
  if (axis < -rank || axis >= rank) throw axisError(axis, rank, argument);
  return axis < 0 ? axis + rank : axis;
}
