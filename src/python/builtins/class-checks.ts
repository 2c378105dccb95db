// `isinstance` and `issubclass`.

import { PyClass } from '../classes/class';
import { PyTuple } from '../containers/sequences';
import { typeError, unsupportedError } from '../core/errors';
import { tick } from '../core/machine';
import { Placeholder } from '../core/module';
import { anything } from '../core/params';
import { isInstance, PyType } from '../core/type';
import type { Value } from '../core/value';
import { GenericAlias, TypeUnion } from '../operations/type-expressions';
import { builtin } from './signatures';

/** Whether `test` holds for one of the classes that the second argument of the named function stands for. */
function someClass(name: 'isinstance' | 'issubclass', classes: Value, test: (type: PyType) => boolean): boolean {
  if (classes instanceof PyType) return test(classes);
  tick();
  if (classes instanceof PyTuple) return classes.items.some((option) => someClass(name, option, test));
  if (classes instanceof TypeUnion) return classes.options.some((option) => someClass(name, option, test));
  if (classes instanceof Placeholder) throw unsupportedError(classes.name);
  if (classes instanceof GenericAlias) {
    const text = classes.repr();
    if (!text.endsWith(']')) {
      if (classes.base) return test(classes.base);
      throw typeError(`${text} cannot be used with ${name}()`);
    }
    if (text.startsWith('typing.'))
      throw typeError('Subscripted generics cannot be used with class and instance checks');
    throw typeError(`${name}() argument 2 cannot be a parameterized generic`);
  }
  const expected = name === 'isinstance' ? 'a type, a tuple of types' : 'a class, a tuple of classes';
  throw typeError(`${name}() arg 2 must be ${expected}, or a union`);
}

function isSubclass(candidate: Value, type: PyType): boolean {
  if (!(candidate instanceof PyType)) throw typeError('issubclass() arg 1 must be a class');
  if (candidate.inherits(type)) return true;
  if (type instanceof PyClass && type.recognizes) throw unsupportedError(`issubclass with ${type.dottedName}`);
  return false;
}

/** `issubclass(candidate, classes)`. */
export function classMatches(candidate: Value, classes: Value): boolean {
  return someClass('issubclass', classes, (type) => isSubclass(candidate, type));
}

/** `isinstance(value, classes)`. */
export function isInstanceOf(value: Value, classes: Value): boolean {
  const test = (type: PyType): boolean =>
    isInstance(value, type) || (type instanceof PyClass && type.recognizes?.(value) === true);
  return someClass('isinstance', classes, test);
}

export const classCheckBuiltins = [
  builtin('isinstance', {
    doc: 'Whether an object belongs to a class, or to one of several.',
    params: { obj: anything, class_or_tuple: anything },
    run: ({ obj, class_or_tuple }) => isInstanceOf(obj, class_or_tuple),
  }),
  builtin('issubclass', {
    doc: 'Whether a class derives from another, or from one of several.',
    params: { cls: anything, class_or_tuple: anything },
    run: ({ cls, class_or_tuple }) => classMatches(cls, class_or_tuple),
  }),
];
