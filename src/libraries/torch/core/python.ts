// Much of PyTorch, such as `torch.nn`, is written in Python. These let ours bind, fail and call as that code does.

import { step } from '../../../engine';
import { PySequence } from '../../../python/containers/sequences';
import { getAttribute, setAttribute } from '../../../python/core/attributes';
import { call } from '../../../python/core/calling';
import { toFloat } from '../../../python/core/conversion';
import type { Definition, NativeFunction, Params } from '../../../python/core/define';
import { assertionErrorType, errorOf, type PythonError } from '../../../python/core/errors';
import { PyFloat } from '../../../python/core/number';
import { anything, type Param, withDefault } from '../../../python/core/params';
import { PyType, typeOf } from '../../../python/core/type';
import type { Keywords, Value } from '../../../python/core/value';
import { LibraryFunction } from '../../../python/evaluator/library-function';
import { userWarningType, warn } from '../../../python/modules/warnings';
import { binary } from '../../../python/operations/operators';
import { legacyTypeName } from './dtypes';
import { TorchTensor } from './values';
import { worded } from './wording';

export function pythonFunction<Declared extends Params>(
  fullName: string,
  definition: Definition<Declared>,
): NativeFunction {
  return new LibraryFunction(fullName, definition as Definition<Params>, worded);
}

/** An argument that is kept or passed on as it was given. */
export const setting = (fallback: Value): Param<Value> => withDefault(anything, fallback);
export const floatSetting = (fallback: number): Param<Value> => setting(new PyFloat(fallback));

export type Fields = Readonly<Record<string, Value>>;

export const keywordsOf = (fields: Fields): Keywords => new Map(Object.entries(fields));

export function setAttributes(object: Value, fields: Fields): void {
  for (const [name, value] of Object.entries(fields)) setAttribute(object, name, value);
}

/** Calls a method, which a subclass may have overridden. */
export function send(receiver: Value, name: string, ...positional: Value[]): Value {
  return call(getAttribute(receiver, name), positional);
}

/** `step`, for work on Python values. It shows the first tensor of the result, or else `input`. */
export function valueStep(name: string, input: Value, work: () => Value): Value {
  if (!(input instanceof TorchTensor)) return work();
  let result: Value = null;
  step(name, () => {
    result = work();
    const [first] = result instanceof PySequence ? result.items : [result];
    return (first instanceof TorchTensor ? first : input).tensor;
  });
  return result;
}

/** `torch.typename`. */
export function kindName(value: Value): string {
  if (value instanceof TorchTensor) return legacyTypeName(value.dtype);
  return (value instanceof PyType ? value : typeOf(value)).dottedName;
}

export const assertionError = (message: string): PythonError => errorOf(assertionErrorType, message);

export function warnUser(message: string): void {
  warn(userWarningType, message);
}

/** For a division that PyTorch leaves to Python, where a divisor of zero is an error. */
export const quotientOf = (dividend: number, divisor: number): number =>
  toFloat(binary('/', new PyFloat(dividend), new PyFloat(divisor)));
