import { addRealNames } from '../builtins/signatures';
import { call } from '../core/calling';
import type { Suspended } from '../core/cleanups';
import { addMethods, addProperties, define } from '../core/define';
import {
  asPythonError,
  baseExceptionType,
  errorOf,
  exceptionType,
  generatorExitType,
  isRaised,
  PyException,
  PythonError,
  runtimeError,
  stopIteration,
  stopIterationType,
  typeError,
  unsupportedError,
  valueError,
} from '../core/errors';
import { addressOf } from '../core/identity';
import type { Frame, Machine } from '../core/machine';
import { anything, instanceOf } from '../core/params';
import { PyType } from '../core/type';
import { PyIterator, type Value } from '../core/value';
import type { Span } from '../syntax/source';
import { activate } from './activation';
import type { Coroutine } from './compiler';

export const generatorType = new PyType('generator');

export class PyGenerator extends PyIterator implements Suspended {
  readonly type = generatorType;
  private state: 'created' | 'suspended' | 'running' | 'finished' | 'abandoned' = 'created';
  /** What its function returned, once it has. */
  override returned: Value = null;
  /** The exceptions whose handlers it is suspended in, which its caller is not handling. */
  private handling: PyException[] | undefined;
  readonly madeAt: number;
  resumedAt = 0;

  constructor(
    private readonly machine: Machine,
    readonly name: string,
    private readonly span: Span,
    private readonly frame: Frame,
    private readonly coroutine: Coroutine<unknown>,
    /** Whether it can suspend inside a `try` or a `with`. */
    private readonly hasCleanup = false,
  ) {
    super();
    this.madeAt = ++machine.clock;
  }

  next(): Value | undefined {
    return this.resume(null);
  }

  /** Goes on with a sent value or a thrown error. Returns what it yields next, or undefined when it ends. */
  resume(input: Value | PythonError): Value | undefined {
    if (this.state === 'running') throw valueError('generator already executing');
    if (this.state === 'abandoned') throw unsupportedError('Resuming a generator that no variable was seen to hold');
    if (this.state === 'finished') {
      this.returned = null;
      if (input instanceof PythonError) throw input;
      return undefined;
    }
    if (this.state === 'created' && input !== null && !(input instanceof PythonError)) {
      throw typeError("can't send non-None value to a just-started generator");
    }
    this.state = 'running';
    const { handling, cleanups, clock } = this.machine;
    this.resumedAt = clock;
    if (this.hasCleanup) cleanups.pending.delete(this);
    const depth = handling.length;
    if (this.handling) handling.push(...this.handling);
    try {
      const step = activate(this.machine, { kind: 'call', name: this.name, span: this.span }, this.frame, () =>
        input instanceof PythonError ? this.coroutine.throw(input) : this.coroutine.next(input),
      );
      this.state = step.done ? 'finished' : 'suspended';
      if (this.hasCleanup && !step.done) cleanups.watch(this);
      this.returned = this.frame.result;
      return step.done ? undefined : step.value;
    } catch (thrown) {
      this.state = 'finished';
      if (thrown === input || !isRaised(thrown, stopIterationType)) throw asPythonError(thrown);
      const error = runtimeError('generator raised StopIteration');
      error.exception.cause = thrown.exception;
      throw error;
    } finally {
      this.handling = handling.length > depth ? handling.splice(depth) : undefined;
    }
  }

  close(): void {
    try {
      if (this.resume(errorOf(generatorExitType)) === undefined) return;
    } catch (thrown) {
      if (isRaised(thrown, generatorExitType)) return;
      throw thrown;
    }
    throw runtimeError('generator ignored GeneratorExit');
  }

  /** As CPython closes one that nothing refers to any more, where an exception has nowhere to go. */
  abandon(): void {
    const { observer } = this.machine.host;
    const depth = observer?.depth ?? 0;
    try {
      this.machine.cleanups.unwatched(() => this.close());
    } catch (thrown) {
      if (!isRaised(thrown, exceptionType)) throw thrown;
    }
    observer?.leave(depth);
    this.state = 'abandoned';
  }

  override repr(): string {
    return `<generator object ${this.name} at 0x${addressOf(this).toString(16)}>`;
  }

  override references(): Iterable<Value | undefined> {
    return this.frame.references();
  }
}

function resumeOrStop(generator: PyGenerator, input: Value | PythonError): Value {
  const item = generator.resume(input);
  if (item !== undefined) return item;
  throw stopIteration(generator.returned);
}

/** The error for `raise value`, where the value may be an exception or its class. */
export function errorToRaise(value: Value): PythonError {
  const instance = value instanceof PyType && value.inherits(baseExceptionType) ? call(value, []) : value;
  return instance instanceof PyException
    ? new PythonError(instance)
    : typeError('exceptions must derive from BaseException');
}

const self = instanceOf(PyGenerator);

addRealNames(generatorType, '__qualname__ gi_code gi_frame gi_running gi_suspended gi_yieldfrom');

addProperties<PyGenerator>(generatorType, { __name__: ({ name }) => name });
addMethods(generatorType, [
  define('generator.send', {
    doc: 'Resumes the generator, with this value as the result of its `yield`.',
    params: { self, value: anything },
    run: ({ self, value }) => resumeOrStop(self, value),
  }),
  define('generator.throw', {
    doc: 'Raises an exception at the `yield` where the generator stands.',
    params: { self, value: anything },
    run: ({ self, value }) => resumeOrStop(self, errorToRaise(value)),
  }),
  define('generator.close', {
    doc: 'Ends the generator, running its `finally` blocks.',
    params: { self },
    run: ({ self }) => self.close(),
  }),
]);
