import { isRaised, stopIterationType, valueError } from '../core/errors';
import { currentMachine, tick } from '../core/machine';
import type { PyType } from '../core/type';
import { PyIterator, type Value } from '../core/value';

export type Step = () => Value | undefined;

/** An iterator that computes each item from other values, as `map` and most of `itertools` do. */
export class LazyIterator extends PyIterator {
  constructor(
    readonly type: PyType,
    private readonly held: readonly (Value | undefined)[],
    private readonly step: Step,
  ) {
    super();
  }

  next(): Value | undefined {
    tick();
    try {
      return this.step();
    } catch (thrown) {
      // A callback that raises StopIteration, as in `map(next, iterators)`, ends the iteration.
      if (isRaised(thrown, stopIterationType)) return undefined;
      throw thrown;
    }
  }

  override references(): readonly (Value | undefined)[] {
    return this.held;
  }
}

/** Steps through a JavaScript generator, which cannot be entered again from one of its own callbacks. */
export function stepsOf(items: Iterable<Value>): Step {
  const source = items[Symbol.iterator]();
  let isRunning = false;
  return () => {
    if (isRunning) throw valueError('generator already executing');
    isRunning = true;
    try {
      const step = currentMachine().cleanups.unwatched(() => source.next());
      return step.done ? undefined : step.value;
    } finally {
      isRunning = false;
    }
  };
}

/** The next item that passes the test. */
export function nextWhere(iterator: PyIterator, test: (item: Value) => boolean): Value | undefined {
  for (let item = iterator.next(); item !== undefined; item = iterator.next()) {
    if (test(item)) return item;
    tick();
  }
  return undefined;
}
