import { PyList, PyTuple } from '../containers/sequences';
import { type Accessors, addMethods, addProperties } from '../core/define';
import {
  baseExceptionType,
  builtinExceptionTypes,
  osErrorType,
  PyException,
  stopIterationType,
  systemExitType,
  typeError,
  unsupportedError,
} from '../core/errors';
import { toArray } from '../core/iteration';
import { plain } from '../core/number';
import type { Keywords, Value } from '../core/value';
import { addRealNames, builtin, receiver, stringOr } from './signatures';

const REAL_NAMES = new Map(
  Object.entries({
    BaseException: '__dict__ __traceback__ with_traceback',
    AttributeError: 'name obj',
    ImportError: 'msg name path',
    NameError: 'name',
    OSError: 'errno filename filename2 strerror',
    SyntaxError: 'end_lineno end_offset filename lineno msg offset text',
  }),
);

const addNote = builtin('BaseException.add_note', {
  doc: "Adds a line of text to the exception's `__notes__`.",
  params: {
    self: receiver<PyException>(baseExceptionType),
    note: stringOr((given) => `note must be a str, not '${given}'`),
  },
  run({ self, note }) {
    const notes = self.ownAttributes.get('__notes__');
    if (notes instanceof PyList) notes.extend(new PyTuple([note]));
    else self.ownAttributes.set('__notes__', new PyList([note]));
  },
});

const link = (field: 'cause' | 'context'): Accessors<PyException> => ({
  get: (exception) => exception[field] ?? null,
  set(exception, other) {
    exception[field] = other;
  },
});

/** `OSError(number, text)` makes the subclass for that number. */
const SUBCLASSES = new Map<Value, string>([
  [1, 'PermissionError'],
  [2, 'FileNotFoundError'],
  [13, 'PermissionError'],
  [20, 'NotADirectoryError'],
  [21, 'IsADirectoryError'],
  [110, 'TimeoutError'],
]);
const LACKING_SUBCLASSES: readonly Value[] = [3, 4, 10, 11, 17, 32, 103, 104, 108, 111, 114, 115];

function makeOSError(args: readonly Value[], keywords?: Keywords): Value {
  if (keywords?.size) throw typeError('OSError() takes no keyword arguments');
  const number = args.length > 1 ? plain(args[0]) : null;
  if (LACKING_SUBCLASSES.includes(number)) throw unsupportedError(`The OSError of number ${number}`);
  return new PyException(builtinExceptionTypes.get(SUBCLASSES.get(number) ?? '') ?? osErrorType, args);
}

export function installExceptionMethods(): void {
  osErrorType.construct = makeOSError;
  addMethods(baseExceptionType, [addNote]);
  addProperties<PyException>(baseExceptionType, {
    args: {
      get: ({ args }) => new PyTuple(args),
      set(exception, args) {
        exception.args = toArray(args);
      },
    },
    __cause__: link('cause'),
    __context__: link('context'),
    __suppress_context__: {
      get: ({ cause }) => cause !== undefined,
      set() {
        throw unsupportedError('Assigning to __suppress_context__');
      },
    },
  });
  addProperties<PyException>(stopIterationType, { value: ({ args }) => args[0] ?? null });
  addProperties<PyException>(systemExitType, {
    code: ({ args }) => (args.length > 1 ? new PyTuple(args) : (args[0] ?? null)),
  });
  for (const [name, type] of builtinExceptionTypes) {
    const names = REAL_NAMES.get(name);
    if (names) addRealNames(type, names);
  }
}
