import { addRealNames } from '../builtins/signatures';
import { addMethods, type NativeFunction } from '../core/define';
import { unsupportedError } from '../core/errors';
import type { PyType } from '../core/type';
import type { Value } from '../core/value';
import { classGetItem } from '../operations/type-expressions';
import { PyClass } from './class';
import { ClassMethod } from './descriptors';

export interface ClassContents {
  readonly bases?: readonly PyType[];
  /** Makes an empty instance, of the class or of a subclass: `(type) => new MyInstance(type)`. It is inherited. */
  readonly allocate?: PyType['allocate'];
  /** Each takes the instance first. Special methods, such as `__init__` and `__call__`, go here too. */
  readonly methods?: readonly NativeFunction[];
  /** Each takes the class first. */
  readonly classMethods?: readonly NativeFunction[];
  /** Whether the real class is written in C. Error messages then name it with its module. */
  readonly isBuiltIn?: boolean;
  /** The real class's names, separated by white space. Using one that we lack is unsupported. */
  readonly realNames?: string;
}

/**
 * Declares a class of a library, which programs can call and derive from. `addMethods` and `addProperties` can add to
 * it until its first instance is made.
 */
export function defineClass(dottedName: string, contents: ClassContents = {}): PyClass {
  const { bases = [], allocate, methods = [], classMethods = [], isBuiltIn, realNames } = contents;
  const dot = dottedName.lastIndexOf('.');
  const module = dottedName.slice(0, Math.max(dot, 0)) || 'builtins';
  const type = new PyClass(dottedName.slice(dot + 1), { bases, module, isShared: true, isBuiltIn });
  type.allocate = allocate;
  type.attributes.set('__module__', module);
  addMethods(type, methods);
  for (const method of classMethods) type.attributes.set(method.name, new ClassMethod(method));
  if (realNames) addRealNames(type, realNames);
  return type;
}

/** An abstract class that serves only `isinstance`: we lack the methods that it would give a subclass. */
export function defineCheck(dottedName: string, recognizes: (value: Value) => boolean): PyClass {
  const type = defineClass(dottedName, { classMethods: [classGetItem], realNames: 'register' });
  type.recognizes = recognizes;
  type.construct = undefined;
  type.derive = () => {
    throw unsupportedError(`Deriving a class from ${dottedName}`);
  };
  return type;
}
