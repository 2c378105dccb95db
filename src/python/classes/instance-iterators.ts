import { indexErrorType, isRaised, stopIterationType, typeError } from '../core/errors';
import { PyType, typeName } from '../core/type';
import { PyIterator, PyObject, type Value } from '../core/value';
import { callOverride } from './special-calls';

/** Reads an object that has `__next__`. Python code never sees it, but the object itself. */
export class InstanceIterator extends PyIterator {
  /** The value of the `StopIteration` that ended it. */
  override returned: Value = null;

  constructor(readonly source: PyObject) {
    super();
  }

  get type(): PyType {
    return this.source.type;
  }

  next(): Value | undefined {
    try {
      return callOverride(this.source, '__next__');
    } catch (thrown) {
      if (!isRaised(thrown, stopIterationType)) throw thrown;
      this.returned = thrown.exception.args[0] ?? null;
      return undefined;
    }
  }

  override references(): Value[] {
    return [this.source];
  }
}

/** The iterator as Python code holds it. */
export function exposeIterator(iterator: PyIterator): Value {
  return iterator instanceof InstanceIterator ? iterator.source : iterator;
}

export function tryIterator(value: Value): PyIterator | undefined {
  if (value instanceof PyIterator) return value;
  return value instanceof PyObject ? value.asIterator?.() : undefined;
}

export function returnedIterator(value: Value): PyIterator {
  const iterator = tryIterator(value);
  if (!iterator) throw typeError(`iter() returned non-iterator of type '${typeName(value)}'`);
  return iterator;
}

const indexIteratorType = new PyType('iterator');

/** Reads an object that has only `__getitem__`, from 0 until that raises `IndexError`. */
export class IndexIterator extends PyIterator {
  readonly type = indexIteratorType;
  private position = 0;

  constructor(private source: PyObject | undefined) {
    super();
  }

  next(): Value | undefined {
    try {
      return this.source?.getItem?.(this.position++);
    } catch (thrown) {
      if (!isRaised(thrown, indexErrorType) && !isRaised(thrown, stopIterationType)) throw thrown;
      this.source = undefined;
      return undefined;
    }
  }

  override references(): (Value | undefined)[] {
    return [this.source];
  }
}
