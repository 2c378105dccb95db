// `try` and `with`. They are written once, as coroutines: outside a generator they simply never suspend.
import { PyTuple } from '../containers/sequences';
import { baseExceptionType, FatalError, type PyException, type PythonError, typeError } from '../core/errors';
import type { Frame } from '../core/machine';
import { PyType, typeName } from '../core/type';
import { PyObject, type Value } from '../core/value';
import { textOf } from '../syntax/source';
import type { Handler, Try, With } from '../syntax/tree';
import type { Compiler, Coroutine, Outcome, Resumable } from './compiler';
import { compileHeader } from './observing';
import { compileStore } from './targets';
import { compileSetter } from './variables';

/** Runs `body`, and gives back the exception that ended it rather than throwing it. */
function* attempt({ machine, observer }: Compiler, body: Resumable, frame: Frame): Coroutine<Outcome | PythonError> {
  // A generator may be resumed at another depth than it started, so the depth is counted from its frame.
  const depth = (observer?.depth ?? 0) - frame.observerDepth;
  try {
    return yield* body(frame);
  } catch (thrown) {
    const error = machine.caught(thrown);
    if (error instanceof FatalError) throw error;
    observer?.leave(frame.observerDepth + depth);
    return error;
  }
}

function* whileHandling<Result>(
  { machine }: Compiler,
  exception: PyException,
  body: Coroutine<Result>,
): Coroutine<Result> {
  machine.handling.push(exception);
  try {
    return yield* body;
  } catch (thrown) {
    throw machine.caught(thrown);
  } finally {
    machine.handling.splice(machine.handling.lastIndexOf(exception), 1);
  }
}

function matches(exception: PyException, pattern: Value): boolean {
  if (pattern instanceof PyTuple) return pattern.items.some((item) => matches(exception, item));
  if (pattern instanceof PyType && pattern.inherits(baseExceptionType)) return exception.type.inherits(pattern);
  throw typeError('catching classes that do not inherit from BaseException is not allowed');
}

function compileHandler(
  compiler: Compiler,
  handler: Handler,
): (frame: Frame, error: PyException) => Coroutine | undefined {
  const pattern = handler.matches && compiler.expression(handler.matches);
  const set = handler.name && compileSetter(compiler, handler.name.name);
  const body = compiler.resumableBlock(handler.body);
  function* run(frame: Frame, exception: PyException): Coroutine {
    set?.(frame, exception);
    try {
      return yield* whileHandling(compiler, exception, body(frame));
    } finally {
      set?.(frame);
    }
  }
  return (frame, exception) => {
    const wanted = pattern?.(frame);
    compiler.machine.site = handler.span;
    return wanted === undefined || matches(exception, wanted) ? run(frame, exception) : undefined;
  };
}

export function compileTry(compiler: Compiler, node: Try): Resumable {
  const body = compiler.within({ guarded: compiler.guarded || node.handlers.length > 0 }).resumableBlock(node.body);
  const handlers = node.handlers.map((handler) => compileHandler(compiler, handler));
  const otherwise = compiler.resumableBlock(node.otherwise);
  const cleanup = compiler.resumableBlock(node.cleanup);

  function* handled(frame: Frame): Coroutine {
    const result = yield* attempt(compiler, body, frame);
    if (typeof result !== 'object') return result ?? (yield* otherwise(frame));
    for (const handler of handlers) {
      const handling = handler(frame, result.exception);
      if (handling) return yield* handling;
    }
    throw result;
  }

  if (node.cleanup.length === 0) return handled;
  return function* (frame) {
    const result = yield* attempt(compiler, handled, frame);
    if (typeof result !== 'object') {
      // The cleanup may begin a `return` of its own and then abandon it.
      const returned = frame.result;
      const outcome = yield* cleanup(frame);
      if (!outcome) frame.result = returned;
      return outcome ?? result;
    }
    const override = yield* whileHandling(compiler, result.exception, cleanup(frame));
    if (override) return override;
    throw result;
  };
}

// biome-ignore lint/correctness/useYield: it is a coroutine only so that it can run while the exception is handled
function* swallows(manager: PyObject, exception: PyException): Coroutine<boolean> {
  return manager.exit?.(exception) ?? false;
}

export function compileWith(compiler: Compiler, node: With, position = 0): Resumable {
  if (position === node.items.length) return compiler.resumableBlock(node.body);
  const item = node.items[position];
  const makeManager = compileHeader(compiler, item.manager);
  const store = item.target && compileStore(compiler, item.target);
  const guarded = compiler.guarded || /\bsuppress\(/.test(textOf(item.manager.span));
  const inner = compileWith(compiler.within({ guarded }), node, position + 1);
  return function* (frame) {
    const manager = makeManager(frame);
    compiler.machine.site = item.manager.span;
    if (!(manager instanceof PyObject && manager.enter)) {
      throw typeError(`'${typeName(manager)}' object does not support the context manager protocol`);
    }
    const entered = manager.enter();
    // No variable need hold the manager, but what it holds counts as alive.
    frame.slots.push(manager);
    const result = yield* attempt(
      compiler,
      () => {
        store?.(frame, entered);
        return inner(frame);
      },
      frame,
    );
    compiler.machine.site = item.manager.span;
    try {
      if (typeof result !== 'object') {
        manager.exit?.(undefined);
        return result;
      }
      if (!(yield* whileHandling(compiler, result.exception, swallows(manager, result.exception)))) throw result;
      return undefined;
    } finally {
      frame.slots.pop();
    }
  };
}
