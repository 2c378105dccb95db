import type { Ordering } from '../syntax/tree';
import { getAttribute, realTypeHas, tryAttribute } from './attributes';
import { baseExceptionType, PyException, typeError, unsupportedError } from './errors';
import { addressOf } from './identity';
import { repr, str } from './repr';
import { PyType, typeName } from './type';
import { type Keywords, PyObject, type Value } from './value';

export function isCallable(value: Value): boolean {
  return value instanceof PyType || (value instanceof PyObject && value.call !== undefined);
}

export function call(callee: Value, positional: readonly Value[], keywords?: Keywords): Value {
  if (callee instanceof PyObject && callee.call) return callee.call(positional, keywords);
  if (!(callee instanceof PyType)) throw typeError(`'${typeName(callee)}' object is not callable`);
  if (callee.construct) return callee.construct(positional, keywords);
  if (!callee.inherits(baseExceptionType)) throw unsupportedError(`Calling ${callee.fullName}`);
  const exception = new PyException(callee, positional);
  for (const [name, value] of keywords ?? []) {
    // A few take these, as in `ImportError(message, name=...)`.
    if (!['name', 'obj', 'path'].includes(name) || !realTypeHas(exception, name))
      throw typeError(`${callee.name}() takes no keyword arguments`);
    exception.ownAttributes.set(name, value);
  }
  return exception;
}

export const methodType = new PyType('method');

export class BoundMethod extends PyObject {
  constructor(
    readonly self: Value,
    readonly target: PyObject,
    readonly type: PyType = methodType,
  ) {
    super();
  }

  override call(positional: readonly Value[], keywords?: Keywords): Value {
    return call(this.target, [this.self, ...positional], keywords);
  }

  override repr(): string {
    const { self, target, type } = this;
    if (type === methodType) return `<bound method ${str(getAttribute(target, '__qualname__'))} of ${repr(self)}>`;
    const address = addressOf(self instanceof PyObject ? self : this).toString(16);
    return `<built-in method ${str(getAttribute(target, '__name__'))} of ${typeName(self)} object at 0x${address}>`;
  }

  override missingAttribute(name: string): Value | undefined {
    if (name === '__func__' && this.type === methodType) return this.target;
    return name === '__self__' ? this.self : tryAttribute(this.target, name);
  }

  override compare(operator: Ordering, other: Value): Value | undefined {
    if (!(other instanceof BoundMethod) || (operator !== '==' && operator !== '!=')) return undefined;
    return (this.self === other.self && this.target === other.target) === (operator === '==');
  }

  override hash(): bigint {
    return BigInt(addressOf(this.target));
  }

  override references(): Value[] {
    return [this.self, this.target];
  }
}
