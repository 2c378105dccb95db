import { callOverride } from '../classes/special-calls';
import { sorted } from '../containers/sorting';
import { attributeNames } from '../core/attributes';
import { unsupportedError } from '../core/errors';
import { toArray } from '../core/iteration';
import { PyModule } from '../core/module';
import { PyType, typeOf } from '../core/type';
import { PyObject, type Value } from '../core/value';

/** `dir(object)`. Of a library's objects we know only the public names, and not all of a module that is a fragment. */
export function directoryOf(object: Value): Value[] {
  if (object instanceof PyModule && object.isFragment) throw unsupportedError(`dir(${object.name})`);
  const listed = object instanceof PyObject ? callOverride(object, '__dir__') : undefined;
  const names = listed === undefined ? [...attributeNames(object)] : toArray(listed);
  const { isClass } = object instanceof PyType ? object : typeOf(object);
  return sorted(isClass && listed === undefined ? [...names, '__weakref__'] : names);
}
