import type { Span } from '../syntax/source';
import { PyType } from './type';
import { type Keywords, PyObject, type Value } from './value';

/** A call that a library made on the program's behalf, as a layer does of its function. */
export interface InnerCall {
  readonly caller: Value;
  readonly callee: Value;
  readonly positional: readonly Value[];
  readonly keywords: Keywords | undefined;
}

export class PyException extends PyObject {
  override readonly ownAttributes = new Map<string, Value>();
  /** The subexpression that raised it. Raising it again keeps the first, as the end of a traceback does. */
  site?: Span;
  /** The calls that it has left, innermost first. */
  readonly callers: Span[] = [];
  /** Facts behind the message, which a library adds so that they can be drawn. */
  detail?: unknown;
  /** The call that raised it, if the program did not spell that out. */
  innerCall?: InnerCall;
  /** What `raise ... from` named, which may be None. */
  cause?: Value;
  /** The exception that was being handled when this one was raised. */
  context?: Value;
  /** For an unknown name, finds the one that may have been meant. Most such errors are caught, so it waits to be asked. */
  suggest?: () => string | undefined;

  constructor(
    readonly type: PyType,
    public args: readonly Value[],
  ) {
    super();
  }

  override references(): readonly Value[] {
    return this.args;
  }
}

/** Carries a Python exception up the JavaScript stack. */
export class PythonError extends Error {
  constructor(readonly exception: PyException) {
    super(typeof exception.args[0] === 'string' ? exception.args[0] : exception.type.name);
    this.name = exception.type.name;
  }
}

const builtinTypes = new Map<string, PyType>();

function declare(name: string, base?: PyType): PyType {
  const type = new PyType(name, base && { bases: [base] });
  builtinTypes.set(name, type);
  return type;
}

export const baseExceptionType = declare('BaseException');
export const exceptionType = declare('Exception', baseExceptionType);
export const generatorExitType = declare('GeneratorExit', baseExceptionType);
export const systemExitType = declare('SystemExit', baseExceptionType);
export const keyboardInterruptType = declare('KeyboardInterrupt', baseExceptionType);
const arithmeticErrorType = declare('ArithmeticError', exceptionType);
export const floatingPointErrorType = declare('FloatingPointError', arithmeticErrorType);
export const overflowErrorType = declare('OverflowError', arithmeticErrorType);
const zeroDivisionErrorType = declare('ZeroDivisionError', arithmeticErrorType);
export const assertionErrorType = declare('AssertionError', exceptionType);
export const attributeErrorType = declare('AttributeError', exceptionType);
export const importErrorType = declare('ImportError', exceptionType);
export const moduleNotFoundErrorType = declare('ModuleNotFoundError', importErrorType);
export const lookupErrorType = declare('LookupError', exceptionType);
export const indexErrorType = declare('IndexError', lookupErrorType);
export const keyErrorType = declare('KeyError', lookupErrorType);
const memoryErrorType = declare('MemoryError', exceptionType);
export const nameErrorType = declare('NameError', exceptionType);
export const unboundLocalErrorType = declare('UnboundLocalError', nameErrorType);
export const runtimeErrorType = declare('RuntimeError', exceptionType);
export const notImplementedErrorType = declare('NotImplementedError', runtimeErrorType);
export const recursionErrorType = declare('RecursionError', runtimeErrorType);
export const stopIterationType = declare('StopIteration', exceptionType);
export const typeErrorType = declare('TypeError', exceptionType);
export const valueErrorType = declare('ValueError', exceptionType);
export const osErrorType = declare('OSError', exceptionType);
export const timeoutErrorType = declare('TimeoutError', osErrorType);
for (const name of [
  'FileNotFoundError',
  'PermissionError',
  'IsADirectoryError',
  'NotADirectoryError',
  'ConnectionError',
])
  declare(name, osErrorType);
for (const name of ['EOFError', 'SystemError', 'BufferError']) declare(name, exceptionType);
declare('IndentationError', declare('SyntaxError', exceptionType));
declare('UnicodeDecodeError', declare('UnicodeError', valueErrorType));
const warningType = declare('Warning', exceptionType);
for (const kind of ['User', 'Deprecation', 'PendingDeprecation', 'Runtime', 'Future', 'Import', 'Syntax']) {
  declare(`${kind}Warning`, warningType);
}
builtinTypes.set('IOError', osErrorType);

export const builtinExceptionTypes: ReadonlyMap<string, PyType> = builtinTypes;

export function errorOf(type: PyType, ...args: Value[]): PythonError {
  return new PythonError(new PyException(type, args));
}

const maker =
  (type: PyType) =>
  (message: string): PythonError =>
    errorOf(type, message);

export const typeError = maker(typeErrorType);
export const valueError = maker(valueErrorType);
export const indexError = maker(indexErrorType);
export const attributeError = maker(attributeErrorType);
export const overflowError = maker(overflowErrorType);
export const zeroDivisionError = maker(zeroDivisionErrorType);
export const runtimeError = maker(runtimeErrorType);
export const memoryError = maker(memoryErrorType);

export function keyError(key: Value): PythonError {
  return errorOf(keyErrorType, key);
}

/** For an iterator that has ended, and perhaps returned something. */
export function stopIteration(returned: Value): PythonError {
  return returned === null ? errorOf(stopIterationType) : errorOf(stopIterationType, returned);
}

/** Ends the run: no `except` catches it, and no `finally` runs. */
export class FatalError extends PythonError {
  constructor(type: PyType, message: string) {
    super(new PyException(type, [message]));
  }
}

const unsupportedErrorType = new PyType('UnsupportedError');
const internalErrorType = new PyType('InternalError');

/** Functions of other packages that read a picture or a table. */
const READER = /\.(imread|Image\.open|read_csv)$/;

export class UnsupportedError extends FatalError {
  constructor(
    readonly feature: string,
    advice = READER.test(feature) ? 'stridescope.load(path) gives the file as an array' : undefined,
  ) {
    super(unsupportedErrorType, `${feature} is not supported${advice ? `: ${advice}` : ''}`);
  }
}

/** For what real Python does and we do not. `feature` reads as a subject: "numpy.linalg.svd", "A complex number". */
export function unsupportedError(feature: string, advice?: string): FatalError {
  return new UnsupportedError(feature, advice);
}

/** Gives anything that was thrown its meaning in Python: the host's limits become Python's own. */
export function asPythonError(thrown: unknown): PythonError {
  if (thrown instanceof PythonError) return thrown;
  const message = thrown instanceof Error ? thrown.message : String(thrown);
  // No regular expression here: compiling one needs the stack that has just run out.
  if (message.includes('call stack') || message.includes('too much recursion')) {
    return errorOf(recursionErrorType, 'maximum recursion depth exceeded');
  }
  if (thrown instanceof RangeError && /invalid (string|array)|allocation|too (big|large)|maximum size/i.test(message)) {
    return memoryError(`this value is too large to hold (${message})`);
  }
  const error = new FatalError(internalErrorType, `a fault in Stridescope, not in your code: ${message}`);
  error.cause = thrown;
  return error;
}

export function isRaised(thrown: unknown, type: PyType): thrown is PythonError {
  return thrown instanceof PythonError && !(thrown instanceof FatalError) && thrown.exception.type.inherits(type);
}
