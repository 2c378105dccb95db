import { classMatches } from '../builtins/class-checks';
import { builtin, keywordBuiltin } from '../builtins/signatures';
import { PyTuple } from '../containers/sequences';
import { getAttribute, setAttribute } from '../core/attributes';
import { call } from '../core/calling';
import { type NativeFunction, setConstructor } from '../core/define';
import { isRaised, PythonError, runtimeError, stopIterationType, typeError } from '../core/errors';
import { currentMachine } from '../core/machine';
import { SimpleManager } from '../core/manager';
import { PyModule } from '../core/module';
import { anything, rest, withDefault } from '../core/params';
import { PyType, typeName } from '../core/type';
import { PyIterator, PyObject, type Value } from '../core/value';
import { contextDecoratorType, exitStackType } from './contextlib-classes';
import { callWithin, wrapperOf } from './functools-wrapping';
import { sysModule } from './sys';

function managerType(name: string, define: (type: PyType) => NativeFunction): PyType {
  const type = new PyType(name, { module: 'contextlib' });
  setConstructor(type, define(type));
  return type;
}

const generatorManagerType = new PyType('_GeneratorContextManager', { module: 'contextlib' });

class GeneratorManager extends PyObject {
  readonly type = generatorManagerType;
  private readonly generator: Value;

  constructor(private readonly start: () => Value) {
    super();
    this.generator = start();
  }

  private advance(): Value | undefined {
    const { generator } = this;
    if (generator instanceof PyIterator) return currentMachine().cleanups.unwatched(() => generator.next());
    throw typeError(`'${typeName(generator)}' object is not an iterator`);
  }

  override enter(): Value {
    const yielded = this.advance();
    if (yielded === undefined) throw runtimeError("generator didn't yield");
    return yielded;
  }

  override exit(exception: PyObject | undefined): boolean {
    if (!exception) {
      if (this.advance() !== undefined) throw runtimeError("generator didn't stop");
      return false;
    }
    try {
      call(getAttribute(this.generator, 'throw'), [exception]);
    } catch (thrown) {
      if (thrown instanceof PythonError && thrown.exception === exception) return false;
      if (isRaised(thrown, stopIterationType)) return true;
      throw thrown;
    }
    throw runtimeError("generator didn't stop after throw()");
  }

  /** As a decorator, it runs each call of the function inside a fresh context. */
  override call([decorated = null]: readonly Value[]): Value {
    return wrapperOf(decorated, (positional, keywords) =>
      callWithin(new GeneratorManager(this.start), () => call(decorated, positional, keywords)),
    );
  }

  override references(): Value[] {
    return [this.generator];
  }
}

const members = [
  contextDecoratorType,
  exitStackType,
  managerType('redirect_stdout', (type) =>
    keywordBuiltin('redirect_stdout', {
      doc: 'A context in which `print` writes to this stream.',
      params: { new_target: anything },
      run({ new_target }) {
        const outer: Value[] = [];
        return new SimpleManager(type, [new_target], {
          enter() {
            outer.push(getAttribute(sysModule, 'stdout'));
            setAttribute(sysModule, 'stdout', new_target);
            return new_target;
          },
          exit() {
            setAttribute(sysModule, 'stdout', outer.pop() ?? null);
            return false;
          },
        });
      },
    }),
  ),
  keywordBuiltin('contextlib.contextmanager', {
    doc: 'A decorator that makes a context manager of a generator, whose `yield` stands for the body of the `with`.',
    params: { func: anything },
    run: ({ func }) =>
      wrapperOf(func, (positional, keywords) => new GeneratorManager(() => call(func, positional, keywords))),
  }),
  managerType('suppress', (type) =>
    builtin('suppress', {
      doc: 'A context that swallows exceptions of these classes.',
      params: { exceptions: rest(anything) },
      run: ({ exceptions }) =>
        new SimpleManager(type, [], {
          exit: (exception) => exception !== undefined && classMatches(exception.type, new PyTuple(exceptions)),
        }),
    }),
  ),
  managerType('nullcontext', (type) =>
    keywordBuiltin('nullcontext', {
      doc: 'A context that does nothing but give this value to `as`.',
      params: { enter_result: withDefault(anything, null) },
      run: ({ enter_result }) => new SimpleManager(type, [enter_result], { enter: () => enter_result }),
    }),
  ),
  managerType('closing', (type) =>
    keywordBuiltin('closing', {
      doc: "A context that calls the object's `close` method at the end.",
      params: { thing: anything },
      run: ({ thing }) =>
        new SimpleManager(type, [thing], {
          enter: () => thing,
          exit() {
            call(getAttribute(thing, 'close'), []);
            return false;
          },
        }),
    }),
  ),
];

export const contextlibModule = new PyModule('contextlib', {
  members,
  realNames: `AbstractAsyncContextManager AbstractContextManager AsyncExitStack aclosing asynccontextmanager chdir
    redirect_stderr`,
});
