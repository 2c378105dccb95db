import { PyClass } from '../classes/class';
import { setAttribute, tryAttribute } from '../core/attributes';
import { BoundMethod } from '../core/calling';
import { baseExceptionType, isRaised } from '../core/errors';
import { PyType } from '../core/type';
import { type Keywords, PyObject, type Value } from '../core/value';

/** Gives a wrapper the name, documentation and other attributes of the function inside it. */
export function updateWrapper(wrapper: Value, wrapped: Value): Value {
  const isOwnClass = wrapped instanceof PyClass && !wrapped.isShared;
  for (const name of ['__name__', '__qualname__', ...(isOwnClass ? ['__doc__', '__module__'] : [])]) {
    const value = tryAttribute(wrapped, name);
    if (value !== undefined) setAttribute(wrapper, name, value);
  }
  // A function keeps its `__doc__` and `__module__` among its own attributes.
  const own = wrapped instanceof PyObject ? wrapped.ownAttributes : undefined;
  for (const [name, value] of own ?? []) setAttribute(wrapper, name, value);
  setAttribute(wrapper, '__wrapped__', wrapped);
  return wrapper;
}

const wrapperType = new PyType('function');

export class Wrapper extends PyObject {
  readonly type = wrapperType;
  override readonly ownAttributes = new Map<string, Value>();

  constructor(private readonly run: (positional: readonly Value[], keywords?: Keywords) => Value) {
    super();
  }

  override call(positional: readonly Value[], keywords?: Keywords): Value {
    return this.run(positional, keywords);
  }

  override getFor(instance: Value): Value {
    return new BoundMethod(instance, this);
  }
}

export function wrapperOf(wrapped: Value, run: Wrapper['call']): Value {
  return updateWrapper(new Wrapper(run), wrapped);
}

/** What a `with` statement around a call does. */
export function callWithin(manager: PyObject, work: () => Value): Value {
  manager.enter?.();
  let result: Value;
  try {
    result = work();
  } catch (thrown) {
    if (isRaised(thrown, baseExceptionType) && manager.exit?.(thrown.exception)) return null;
    throw thrown;
  }
  manager.exit?.(undefined);
  return result;
}
