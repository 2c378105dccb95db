import { tryAttribute } from '../../../python/core/attributes';
import { call, isCallable } from '../../../python/core/calling';
import { asPythonError, assertionErrorType, errorOf, isRaised, unsupportedError } from '../../../python/core/errors';
import { SimpleManager } from '../../../python/core/manager';
import { anything, flag, instanceOf, rest, restKeywords, string, withDefault } from '../../../python/core/params';
import { str } from '../../../python/core/repr';
import { PyType } from '../../../python/core/type';
import type { Keywords, PyObject, Value } from '../../../python/core/value';
import { define } from '../core/define';

const managerType = new PyType('_AssertRaisesContext', { module: 'unittest.case' });
managerType.realNames.add('exception');

/** Plain text, classes, groups, choices and repeats mean the same to Python and to JavaScript. */
function compiled(pattern: string): RegExp {
  try {
    if (!/\(\?|\\[^\Wdsw]|\{,/.test(pattern)) return new RegExp(pattern);
  } catch {
    // Python may have its own reading of it.
  }
  throw unsupportedError(`The pattern ${pattern}`);
}

function expectRaise(expected: PyType, [callee, ...args]: readonly Value[], kwargs: Keywords, pattern = ''): Value {
  const wanted = compiled(pattern);
  const accept = (exception: PyObject | undefined, culprit = ''): boolean => {
    if (!exception) throw errorOf(assertionErrorType, `${expected.name} not raised${culprit}`);
    if (!exception.type.inherits(expected)) return false;
    if (wanted.test(str(exception))) return true;
    throw errorOf(assertionErrorType, `"${pattern}" does not match "${str(exception)}"`);
  };
  if (callee === undefined) return new SimpleManager(managerType, [], { exit: (exception) => accept(exception) });
  try {
    call(callee, args, kwargs);
  } catch (thrown) {
    if (isRaised(thrown, expected) && accept(asPythonError(thrown).exception)) return null;
    throw thrown;
  }
  return accept(undefined, ` by ${str(tryAttribute(callee, '__name__') ?? callee)}`);
}

export const expectations = [
  define('numpy.testing.assert_', {
    doc: 'Raises AssertionError unless a value is true.',
    params: { val: flag, msg: withDefault(anything, '') },
    run({ val, msg }) {
      if (!val) throw errorOf(assertionErrorType, isCallable(msg) ? call(msg, []) : msg);
    },
  }),
  define('numpy.testing.assert_raises', {
    doc: 'Checks that a call, or the body of a with statement, raises an exception of this type.',
    params: { expected: instanceOf(PyType), args: rest(anything), kwargs: restKeywords },
    run: ({ expected, args, kwargs }) => expectRaise(expected, args, kwargs),
  }),
  define('numpy.testing.assert_raises_regex', {
    doc: 'Like `assert_raises`, and a pattern must be found in the message.',
    params: { expected: instanceOf(PyType), pattern: string, args: rest(anything), kwargs: restKeywords },
    run: ({ expected, pattern, args, kwargs }) => expectRaise(expected, args, kwargs, pattern),
  }),
];
