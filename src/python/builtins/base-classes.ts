// What a class inherits from `object`, and from the other built-in types that it can derive from.
import { PyClass } from '../classes/class';
import { ClassMethod } from '../classes/descriptors';
import { PyInstance } from '../classes/instance';
import { AttributeDict, DictAttributes } from '../containers/attribute-dict';
import { dictType, PyDict } from '../containers/dict';
import { listType, PyList, PyTuple, tupleType } from '../containers/sequences';
import { PySet, setType } from '../containers/set';
import {
  attributeNames,
  discardAttribute,
  findAttribute,
  missingAttributeError,
  storeAttribute,
} from '../core/attributes';
import { call } from '../core/calling';
import { addMethods, addProperties } from '../core/define';
import { baseExceptionType, PyException, typeError, unsupportedError } from '../core/errors';
import { toArray } from '../core/iteration';
import { Placeholder, PyModule } from '../core/module';
import { anything, instanceOf, items, omittable, rest, restKeywords, string } from '../core/params';
import { objectType, PyType, typeName, typeOf } from '../core/type';
import { PyObject, type Value } from '../core/value';
import { builtin, receiver } from './signatures';

const self = anything;
const cls = instanceOf(PyType);
const anyArguments = { args: rest(anything), kwargs: restKeywords };

/** Lets classes derive from a built-in type whose instances start empty, and are filled by `__init__`. */
function makeSubclassable(base: PyType, allocate: (type: PyType) => PyObject): void {
  base.allocate = allocate;
  const create = builtin(`${base.name}.__new__`, {
    doc: 'An instance of the class that `__init__` has not seen.',
    params: { cls, ...anyArguments },
    run({ cls, args }) {
      if (!cls.inherits(base))
        throw typeError(`${base.name}.__new__(${cls.name}): ${cls.name} is not a subtype of ${base.name}`);
      if (!(cls instanceof PyClass) && cls !== base && base !== baseExceptionType)
        throw unsupportedError(`${cls.fullName}.__new__`);
      if (base === objectType && args.length > 0) {
        throw typeError('object.__new__() takes exactly one argument (the type to instantiate)');
      }
      const instance = cls instanceof PyClass ? cls.createBlank() : allocate(cls);
      if (instance instanceof PyException) instance.args = args;
      return instance;
    },
  });
  base.attributes.set('__new__', create);
}

const objectMethods = [
  builtin('object.__init__', {
    doc: 'Does nothing.',
    params: { self, ...anyArguments },
    run({ self, args, kwargs }) {
      if (!typeOf(self).isClass && typeOf(self) !== objectType) throw unsupportedError(`${typeName(self)}.__init__`);
      if (args.length === 0 && kwargs.size === 0) return;
      throw typeError('object.__init__() takes exactly one argument (the instance to initialize)');
    },
  }),
  builtin('object.__getattribute__', {
    doc: 'Reads an attribute in the ordinary way.',
    params: { self, name: string },
    run({ self, name }) {
      const found = findAttribute(self, name);
      if (found === undefined) throw missingAttributeError(self, name);
      return found;
    },
  }),
  builtin('object.__setattr__', {
    doc: 'Assigns to an attribute in the ordinary way.',
    params: { self, name: string, value: anything },
    run: ({ self, name, value }) => storeAttribute(self, name, value),
  }),
  builtin('object.__delattr__', {
    doc: 'Deletes an attribute in the ordinary way.',
    params: { self, name: string },
    run: ({ self, name }) => discardAttribute(self, name),
  }),
  builtin('object.__dir__', {
    doc: "The names of the object's attributes.",
    params: { self },
    run: ({ self }) => new PyList([...attributeNames(self)]),
  }),
];

const initSubclass = builtin('object.__init_subclass__', {
  doc: 'Called when a class derives from this one. It does nothing.',
  params: { cls, kwargs: restKeywords },
  run({ cls, kwargs }) {
    if (kwargs.size > 0) throw typeError(`${cls.qualifiedName}.__init_subclass__() takes no keyword arguments`);
  },
});

const dictionaries = new WeakMap<Map<string, Value>, PyDict>();

function instanceDict(object: Value): PyDict {
  if (object instanceof Placeholder) object.refuse();
  const attributes = object instanceof PyObject ? object.ownAttributes : undefined;
  if (!attributes) throw missingAttributeError(object, '__dict__');
  // These keep only a part of their attributes there.
  if (object instanceof PyModule || (!typeOf(object).isClass && !(object instanceof PyException))) {
    throw unsupportedError(`${typeName(object)}.__dict__`);
  }
  if (attributes instanceof DictAttributes) return attributes.dict;
  const dict = dictionaries.get(attributes) ?? new AttributeDict(attributes);
  dictionaries.set(attributes, dict);
  return dict;
}

function replaceInstanceDict(object: Value, dict: Value): void {
  instanceDict(object);
  if (!(dict instanceof PyDict)) throw typeError(`__dict__ must be set to a dictionary, not a '${typeName(dict)}'`);
  const ownAttributes = dict instanceof AttributeDict ? dict.attributes : new DictAttributes(dict);
  Object.assign(object as PyObject, { ownAttributes });
}

const newTuple = builtin('tuple.__new__', {
  doc: 'An instance of the class with these items.',
  params: { cls, iterable: omittable(items) },
  run: ({ cls, iterable = [] }) => (cls instanceof PyClass ? cls.adopt(new PyTuple(iterable)) : new PyTuple(iterable)),
});

const initializers = {
  list: builtin('list.__init__', {
    doc: 'Replaces the items.',
    params: { self: receiver<PyList>(listType), iterable: omittable(anything) },
    run({ self, iterable }) {
      self.items = iterable === undefined ? [] : toArray(iterable);
    },
  }),
  set: builtin('set.__init__', {
    doc: 'Replaces the members.',
    params: { self: receiver<PySet>(setType), iterable: omittable(anything) },
    run({ self, iterable }) {
      self.clear();
      if (iterable !== undefined) self.update(iterable);
    },
  }),
  dict: builtin('dict.__init__', {
    doc: 'Adds the entries.',
    params: { self: receiver<PyDict>(dictType), ...anyArguments },
    run: ({ self, args, kwargs }) => call(dictType.lookup('update') ?? null, [self, ...args], kwargs),
  }),
  exception: builtin('BaseException.__init__', {
    doc: 'Keeps the arguments as `args`.',
    params: { self: receiver<PyException>(baseExceptionType), ...anyArguments },
    run({ self, args, kwargs }) {
      if (kwargs.size > 0) throw typeError(`${self.type.name}() takes no keyword arguments`);
      self.args = args;
    },
  }),
};

export function installBaseClasses(): void {
  makeSubclassable(objectType, (type) => new PyInstance(type));
  makeSubclassable(listType, () => new PyList([]));
  makeSubclassable(setType, () => new PySet());
  makeSubclassable(dictType, () => new PyDict());
  makeSubclassable(baseExceptionType, (type) => new PyException(type, []));
  tupleType.allocate = () => new PyTuple([]);
  tupleType.attributes.set('__new__', newTuple);
  addMethods(objectType, objectMethods);
  objectType.attributes.set('__init_subclass__', new ClassMethod(initSubclass));
  addProperties(objectType, { __dict__: { get: instanceDict, set: replaceInstanceDict } });
  addMethods(listType, [initializers.list]);
  addMethods(setType, [initializers.set]);
  addMethods(dictType, [initializers.dict]);
  addMethods(baseExceptionType, [initializers.exception]);
}
