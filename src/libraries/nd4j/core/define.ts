// `define` with ND4J's wording, Java's classes, and the kinds of parameter that the library shares.

import { allAxes, type DType, normalizeAxis, quietly, readNumbers, type Tensor } from '../../../engine';
import { addRealNames } from '../../../python/builtins/signatures';
import { toSize } from '../../../python/core/conversion';
import { type Definition, define as defineNative, type NativeFunction, type Params } from '../../../python/core/define';
import { typeError, unsupportedError } from '../../../python/core/errors';
import { toArray } from '../../../python/core/iteration';
import { plain } from '../../../python/core/number';
import { anything, instanceOf, type Param, param, rest } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import { PyType, typeName } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { DataType } from './data-types';
import { checkIntegerType, illegalArgument, listText, worded } from './errors';
import { isList, toTensor } from './from-python';
import { INTEGER_MAX_VALUE } from './java-numbers';
import { INDArray, type Order } from './values';

/** `name` is that of the class and the method, such as `Nd4j.zeros`. */
export function define<Declared extends Params>(name: string, definition: Definition<Declared>): NativeFunction {
  return defineNative(`nd4j.${name}`, definition, worded);
}

/** A class of static methods. */
export function javaClass(name: string, methods: readonly NativeFunction[], realNames = ''): PyType {
  const type = new PyType(name, { module: 'nd4j' });
  for (const method of methods) type.attributes.set(method.name, method);
  addRealNames(type, realNames);
  return type;
}

export function toOrder(value: Value): Order {
  if (value === 'c' || value === 'f') return value;
  throw illegalArgument(`order must be 'c' or 'f', got ${repr(value)}`);
}

export function toDType(value: Value): DType {
  if (value instanceof DataType) return value.dtype;
  throw typeError(`expected a DataType, got '${typeName(value)}'`);
}

export function integersIn(tensor: Tensor): number[] {
  checkIntegerType(tensor.dtype);
  return quietly(() => readNumbers(tensor));
}

/** A Java `int[]`: a list, or an array of integers. */
export function toIntegers(value: Value): number[] {
  if (value instanceof INDArray) return integersIn(value.tensor);
  if (isList(value)) return toArray(value).map(toSize);
  throw typeError(`expected a list of integers, got '${typeName(value)}'`);
}

/** Java's `a...` takes loose values or one array of them. */
export function spread(values: readonly Value[]): readonly Value[] {
  return values.length === 1 && isList(values[0]) ? toArray(values[0]) : values;
}

export function spreadIntegers(values: readonly Value[]): number[] {
  return values.length === 1 && values[0] instanceof INDArray ? toIntegers(values[0]) : spread(values).map(toSize);
}

/** Counts negative axes from the end, and keeps them in the order given. */
export function checkAxes(axes: readonly number[], rank: number): number[] {
  const counted = axes.map((axis) => normalizeAxis(axis, rank));
  if (new Set(counted).size < axes.length) throw illegalArgument(`an axis is repeated in ${listText(axes)}`);
  return counted;
}

export function meansWholeArray(axes: readonly number[]): boolean {
  return axes.length === 1 && axes[0] === INTEGER_MAX_VALUE;
}

/** The axes that a reduction takes away, in increasing order. None means all. */
export function reducedAxes(axes: readonly number[], rank: number): number[] {
  if (axes.length === 0 || meansWholeArray(axes)) return allAxes(rank);
  return checkAxes(axes, rank).sort((first, second) => first - second);
}

export function isBoolean(value: Value | undefined): boolean {
  return value !== undefined && typeof plain(value) === 'boolean';
}

/** Takes the type and the order out of the arguments: Java's overloads have them first or last. */
export function splitOptions(values: readonly Value[]): { dtype?: DType; order?: Order; others: Value[] } {
  const types = values.filter((value) => value instanceof DataType);
  const orders = values.filter((value) => typeof value === 'string');
  if (types.length > 1 || orders.length > 1) throw typeError('the type and the order can each be given once');
  return {
    dtype: types.at(0)?.dtype,
    order: orders.map(toOrder).at(0),
    others: values.filter((value) => !(value instanceof DataType) && typeof value !== 'string'),
  };
}

/** Java overloads far more forms of a name than we follow, so an unknown one may well be real. */
export function unknownOverload(name: string, values: readonly Value[]): Error {
  return unsupportedError(`The form ${name}(${values.map(typeName).join(', ')})`);
}

export const array: Param<INDArray> = instanceOf(INDArray);
/** An array, a number or nested lists, to read from. */
export const tensorLike: Param<Tensor> = param((value) => toTensor(value));
export const dataType: Param<DType> = param(toDType);
export const orderFlag: Param<Order> = param(toOrder);
export const integers: Param<number[]> = param(toIntegers);
/** The rest of the arguments, for the body to tell Java's overloads apart. */
export const overloaded: Param<Value[]> = rest(anything);

export function spreadArrays(values: readonly Value[]): Tensor[] {
  const tensors = spread(values).map((value) => toTensor(value));
  if (tensors.length === 0) throw illegalArgument('expected at least one array');
  return tensors;
}
