import { keywordBuiltin } from '../builtins/signatures';
import { defineClass } from '../classes/define-class';
import { PyList, PyTuple } from '../containers/sequences';
import { setAttribute } from '../core/attributes';
import { call } from '../core/calling';
import { setConstructor } from '../core/define';
import {
  builtinExceptionTypes,
  exceptionType,
  PyException,
  PythonError,
  typeError,
  unsupportedError,
} from '../core/errors';
import { currentMachine, perRun } from '../core/machine';
import { SimpleManager } from '../core/manager';
import { PyModule } from '../core/module';
import {
  anything,
  flag,
  instanceOf,
  int,
  keywordOnly,
  oneOf,
  optional,
  string,
  unsupported,
  unsupportedUnless,
  withDefault,
} from '../core/params';
import { str } from '../core/repr';
import { PyType, typeName } from '../core/type';

const warningType = builtinExceptionTypes.get('Warning') ?? exceptionType;
export const userWarningType = builtinExceptionTypes.get('UserWarning') ?? exceptionType;

type Action = 'error' | 'ignore' | 'always' | 'default' | 'module' | 'once';

interface Filter {
  readonly action: Action;
  readonly category: PyType;
  /** Matches at the start of the message. */
  readonly message?: RegExp;
}

const state = perRun(() => ({
  filters: [] as readonly Filter[],
  shown: new Map<unknown, Set<string>>(),
  /** Takes the warnings in place of standard error, while they are being recorded. */
  log: undefined as PyList | undefined,
}));

const recordType = defineClass('warnings.WarningMessage', { realNames: 'file filename line lineno source' });

/** The libraries leave out most of their warnings, so a program that uses one must not come to depend on them. */
function requireEveryWarning(feature: string): void {
  const { host } = currentMachine();
  if (['numpy', 'torch', 'tensorflow'].some((name) => host.findModule(name) !== undefined))
    throw unsupportedError(feature);
}

/** Writes a warning to standard error, unless a filter hides it or this place has given it before. */
export function warn(category: PyType, message: string, given?: PyException): void {
  const { host, site } = currentMachine();
  const { filters, shown, log } = state();
  const instance = (): PyException => given ?? (call(category, [message]) as PyException);
  const filter = filters.find(
    (candidate) => category.inherits(candidate.category) && (candidate.message?.test(message) ?? true),
  );
  const action = filter?.action ?? 'default';
  if (action === 'error') throw new PythonError(instance());
  const text = `${category.name}: ${message}\n`;
  const place = action === 'default' ? site : undefined;
  const earlier = shown.get(place) ?? new Set();
  if (action === 'ignore' || (action !== 'always' && earlier.has(text))) return;
  shown.set(place, earlier.add(text));
  if (!log) {
    host.write(text, 'stderr');
    return;
  }
  const record = call(recordType, []);
  setAttribute(record, 'message', instance());
  setAttribute(record, 'category', category);
  log.extend(new PyTuple([record]));
}

function setFilters(filters: readonly Filter[]): void {
  state().filters = filters;
  state().shown.clear();
}

function addFilter(action: Action, rule: Omit<Filter, 'action'>, append: boolean): void {
  if (action === 'error' && rule.category.module !== '__main__') requireEveryWarning('Turning warnings into errors');
  const { filters } = state();
  setFilters(append ? [...filters, { action, ...rule }] : [{ action, ...rule }, ...filters]);
}

function messagePattern(source: string): RegExp {
  try {
    return new RegExp(`^(?:${source})`, 'i');
  } catch {
    throw unsupportedError(`The pattern ${source}`);
  }
}

const action = oneOf('error', 'ignore', 'always', 'default', 'module', 'once');
const category = withDefault(instanceOf(PyType), warningType);
const lineno = unsupportedUnless(0);
const append = withDefault(flag, false);

const catcherType = new PyType('catch_warnings', { module: 'warnings' });

setConstructor(
  catcherType,
  keywordBuiltin('warnings.catch_warnings', {
    doc: 'A context that puts the warning filters back as they were at its end.',
    params: {
      record: keywordOnly(withDefault(flag, false)),
      module: keywordOnly(unsupported),
      action: keywordOnly(optional(action)),
      category: keywordOnly(category),
      lineno: keywordOnly(lineno),
      append: keywordOnly(append),
    },
    run({ record, action, category, append }) {
      if (record) requireEveryWarning('Recording warnings');
      let saved = { ...state() };
      return new SimpleManager(catcherType, [], {
        enter() {
          saved = { ...state() };
          setFilters(saved.filters);
          if (action) addFilter(action, { category }, append);
          if (!record) return null;
          const log = new PyList([]);
          state().log = log;
          return log;
        },
        exit() {
          setFilters(saved.filters);
          state().log = saved.log;
          return false;
        },
      });
    },
  }),
);

const functions = [
  keywordBuiltin('warnings.warn', {
    doc: 'Writes a warning to standard error.',
    // The stack level only picks the line that Python would quote, and we quote none.
    params: { message: anything, category: optional(anything), stacklevel: withDefault(int, 1), source: unsupported },
    run({ message, category = userWarningType }) {
      const type = message instanceof PyException && message.type.inherits(warningType) ? message.type : category;
      if (!(type instanceof PyType && type.inherits(warningType))) {
        throw typeError(`category must be a Warning subclass, not '${typeName(type)}'`);
      }
      warn(type, str(message), message instanceof PyException && message.type === type ? message : undefined);
    },
  }),
  keywordBuiltin('warnings.simplefilter', {
    doc: 'Says what to do with the warnings of a category.',
    params: { action, category, lineno, append },
    run: ({ action, category, append }) => addFilter(action, { category }, append),
  }),
  keywordBuiltin('warnings.filterwarnings', {
    doc: 'Says what to do with the warnings of a category whose message starts with a pattern.',
    params: { action, message: withDefault(string, ''), category, module: withDefault(string, ''), lineno, append },
    run({ action, message, category, module, append }) {
      // Every warning comes from the notebook, which is the module `__main__`.
      if (messagePattern(module).test('__main__'))
        addFilter(action, { category, message: messagePattern(message) }, append);
    },
  }),
  keywordBuiltin('warnings.resetwarnings', { doc: 'Removes every filter.', params: {}, run: () => setFilters([]) }),
];

export const warningsModule = new PyModule('warnings', {
  members: [catcherType, ...functions],
  realNames: 'filters formatwarning showwarning warn_explicit',
});
