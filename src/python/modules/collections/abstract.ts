// `collections.abc`. Each class recognises the objects that behave as it says, and can be derived from.

import type { PyClass } from '../../classes/class';
import { type ClassContents, defineCheck, defineClass } from '../../classes/define-class';
import { PyDict } from '../../containers/dict';
import { DictItems, DictKeys, DictValues, SetLikeView } from '../../containers/dict-views';
import { isSequence } from '../../containers/kinds';
import { PyList } from '../../containers/sequences';
import { AnySet, PySet } from '../../containers/set';
import { hasAttribute } from '../../core/attributes';
import { isCallable } from '../../core/calling';
import { isIterable } from '../../core/iteration';
import { PyModule } from '../../core/module';
import { isInstance, typeOf } from '../../core/type';
import { PyObject, type Value } from '../../core/value';
import { classGetItem } from '../../operations/type-expressions';
import { dequeType } from './deque';
import { iteratorMixins, mappingMixins, mutableMappingMixins, sequenceMixins } from './mixins';

function has(value: Value, name: string): boolean {
  const type = typeOf(value);
  if (!type.isClass) return name === '__iter__' ? isIterable(value) : hasAttribute(value, name);
  const method = type.lookup(name);
  return method !== undefined && method !== null && !(method instanceof PyObject && method.isUnlisted);
}

/** The rule that `hash` follows, without hashing the contents. */
export function isHashable(value: Value): boolean {
  if (typeOf(value).isClass) return has(value, '__hash__');
  return !(value instanceof PyObject && value.compare && !value.hash && !value.asNumber);
}

interface Interface extends ClassContents {
  /** The special methods that a subclass must define. */
  readonly requires: string;
  /** By default, having those methods is enough. */
  readonly recognizes?: (value: Value) => boolean;
}

function abstractClass(name: string, { requires, recognizes, ...contents }: Interface): PyClass {
  const type = defineClass(`collections.abc.${name}`, { classMethods: [classGetItem], ...contents });
  type.realNames.add('register');
  const methods = requires.split(' ').map((method) => `__${method}__`);
  type.abstractMethods = new Set(methods);
  type.hasInstanceDict = false;
  type.recognizes = recognizes ?? ((value) => methods.every((method) => has(value, method)));
  return type;
}

const iterable = abstractClass('Iterable', { requires: 'iter' });
const sized = abstractClass('Sized', { requires: 'len' });
const container = abstractClass('Container', { requires: 'contains' });
const collection = abstractClass('Collection', { requires: 'len iter contains', bases: [sized, iterable, container] });
const reversible = abstractClass('Reversible', {
  requires: 'reversed iter',
  bases: [iterable],
  recognizes: (value) => isSequence(value) || has(value, '__reversed__'),
});
const iterator = abstractClass('Iterator', {
  requires: 'next',
  bases: [iterable],
  methods: iteratorMixins,
  recognizes: (value) => has(value, '__next__') && has(value, '__iter__'),
});
const sequenceType = abstractClass('Sequence', {
  requires: 'getitem len',
  bases: [reversible, collection],
  methods: sequenceMixins,
  recognizes: isSequence,
});
export const mappingType = abstractClass('Mapping', {
  requires: 'getitem iter len',
  bases: [collection],
  methods: mappingMixins,
  recognizes: (value) => value instanceof PyDict,
});
mappingType.attributes.set('__hash__', null).set('__reversed__', null);
export const mutableMappingType = abstractClass('MutableMapping', {
  requires: 'getitem setitem delitem iter len',
  bases: [mappingType],
  methods: mutableMappingMixins,
  recognizes: (value) => value instanceof PyDict,
});

export const abstractTypes: readonly PyClass[] = [
  ...[iterable, sized, container, collection, reversible, iterator, sequenceType, mappingType, mutableMappingType],
  abstractClass('Callable', { requires: 'call', recognizes: isCallable }),
  abstractClass('Hashable', { requires: 'hash', recognizes: isHashable }),
  defineCheck('collections.abc.Generator', (value) =>
    ['__next__', 'send', 'throw', 'close'].every((name) => has(value, name)),
  ),
  defineCheck('collections.abc.ItemsView', (value) => value instanceof DictItems),
  defineCheck('collections.abc.KeysView', (value) => value instanceof DictKeys),
  defineCheck('collections.abc.ValuesView', (value) => value instanceof DictValues),
  defineCheck('collections.abc.MutableSequence', (value) => value instanceof PyList || isInstance(value, dequeType)),
  defineCheck('collections.abc.MutableSet', (value) => value instanceof PySet),
  defineCheck('collections.abc.Set', (value) => value instanceof AnySet || value instanceof SetLikeView),
];

export const abstractCollectionsModule = new PyModule('collections.abc', {
  members: abstractTypes,
  realNames: 'AsyncGenerator AsyncIterable AsyncIterator Awaitable Buffer ByteString Coroutine MappingView',
});
