// The methods that a class gets by deriving from one of `collections.abc`. They use only what it must define.
import { LazyIterator } from '../../builtins/lazy-iterator';
import { builtin, keywordBuiltin } from '../../builtins/signatures';
import { IndexIterator } from '../../classes/instance-iterators';
import { asMapping, PyDict } from '../../containers/dict';
import { DictItems, DictKeys, DictValues } from '../../containers/dict-views';
import { PyTuple } from '../../containers/sequences';
import { equals } from '../../core/comparison';
import { errorOf, isRaised, keyError, keyErrorType, valueErrorType } from '../../core/errors';
import { iterate, toArray } from '../../core/iteration';
import {
  anything,
  instanceOf,
  int,
  omittable,
  optional,
  positionalOnly,
  restKeywords,
  withDefault,
} from '../../core/params';
import { repr } from '../../core/repr';
import { notImplemented, PyType } from '../../core/type';
import { PyObject, type Value } from '../../core/value';
import { deleteItem, getItem, length, setItem } from '../../operations/items';

const self = positionalOnly(instanceOf(PyObject));
const key = anything;
const orNone = withDefault(anything, null);
const generatorType = new PyType('generator');

export const iteratorMixins = [
  builtin('Iterator.__iter__', { doc: 'The iterator itself.', params: { self }, run: ({ self }) => self }),
];

export const sequenceMixins = [
  builtin('Sequence.__iter__', {
    doc: 'The items, by position.',
    params: { self },
    run: ({ self }) => new IndexIterator(self),
  }),
  builtin('Sequence.__reversed__', {
    doc: 'The items from last to first.',
    params: { self },
    run({ self }) {
      let left = length(self);
      return new LazyIterator(generatorType, [self], () => (left > 0 ? getItem(self, --left) : undefined));
    },
  }),
  builtin('Sequence.__contains__', {
    doc: 'Whether an item equals the value.',
    params: { self, value: anything },
    run: ({ self, value }) => toArray(self).some((item) => equals(item, value)),
  }),
  builtin('Sequence.count', {
    doc: 'How many items equal the value.',
    params: { self, value: anything },
    run: ({ self, value }) => toArray(self).filter((item) => equals(item, value)).length,
  }),
  builtin('Sequence.index', {
    doc: 'The position of the first item that equals the value.',
    params: { self, value: anything, start: withDefault(int, 0), stop: optional(int) },
    run({ self, value, start, stop }) {
      const items = toArray(self);
      const position = [...items.keys()].slice(start, stop).find((each) => equals(items[each], value));
      if (position === undefined) throw errorOf(valueErrorType);
      return position;
    },
  }),
];

/** The value of a key, or undefined where the mapping raises `KeyError`. */
export function tryItem(mapping: Value, key: Value): Value | undefined {
  try {
    return getItem(mapping, key);
  } catch (thrown) {
    if (isRaised(thrown, keyErrorType)) return undefined;
    throw thrown;
  }
}

/** Lets the views of a dict show any mapping. */
class MappingAsDict extends PyDict {
  constructor(private readonly mapping: PyObject) {
    super();
  }

  override get(key: Value): Value | undefined {
    return tryItem(this.mapping, key);
  }

  override *keys(): Generator<Value> {
    yield* toArray(this.mapping);
  }

  override *entries(): ReturnType<PyDict['entries']> {
    for (const key of this.keys()) yield { key, value: getItem(this.mapping, key) };
  }

  override length(): number {
    return length(this.mapping);
  }

  override *references(): Generator<Value> {
    yield this.mapping;
  }
}

const VIEWS = [
  ['keys', DictKeys, 'KeysView'],
  ['values', DictValues, 'ValuesView'],
  ['items', DictItems, 'ItemsView'],
] as const;

export const mappingMixins = [
  keywordBuiltin('Mapping.get', {
    doc: 'The value of a key, or the default when the key is absent.',
    params: { self, key, default: orNone },
    run({ self, key, default: fallback }) {
      const value = tryItem(self, key);
      return value === undefined ? fallback : value;
    },
  }),
  builtin('Mapping.__contains__', {
    doc: 'Whether the key has a value.',
    params: { self, key },
    run: ({ self, key }) => tryItem(self, key) !== undefined,
  }),
  builtin('Mapping.__eq__', {
    doc: 'Whether two mappings have the same entries.',
    params: { self, other: anything },
    run({ self, other }) {
      const theirs = asMapping(other);
      return theirs ? equals(new MappingAsDict(self), new PyDict().merge(theirs)) : notImplemented;
    },
  }),
  ...VIEWS.map(([name, View, title]) => {
    const type = new PyType(title, { module: 'collections.abc' });
    return builtin(`Mapping.${name}`, {
      doc: `A live view of the ${name}.`,
      params: { self },
      run: ({ self }) =>
        Object.assign(new View(new MappingAsDict(self)), { type, repr: () => `${title}(${repr(self)})` }),
    });
  }),
];

/** `update`, for a mapping whose `__setitem__` must see each entry. */
export function assignAll(mapping: Value, source: Value | undefined, keywords: Iterable<[string, Value]>): void {
  const given = source === undefined ? [] : new PyDict().update(source).entries();
  for (const { key, value } of given) setItem(mapping, key, value);
  for (const [name, value] of keywords) setItem(mapping, name, value);
}

export const updateMixin = builtin('MutableMapping.update', {
  doc: 'Adds the entries of a mapping or an iterable of pairs, then the keyword arguments.',
  params: { self, other: omittable(anything), kwargs: restKeywords },
  run: ({ self, other, kwargs }) => assignAll(self, other, kwargs),
});

export const mutableMappingMixins = [
  updateMixin,
  keywordBuiltin('MutableMapping.pop', {
    doc: 'Removes a key and returns its value, or the default when the key is absent.',
    params: { self, key, default: omittable(anything) },
    run({ self, key, default: fallback }) {
      const value = fallback === undefined ? getItem(self, key) : tryItem(self, key);
      if (value === undefined) return fallback;
      deleteItem(self, key);
      return value;
    },
  }),
  builtin('MutableMapping.popitem', {
    doc: 'Removes and returns the first pair of key and value.',
    params: { self },
    run({ self }) {
      const key = iterate(self).next();
      if (key === undefined) throw keyError('popitem(): mapping is empty');
      const value = getItem(self, key);
      deleteItem(self, key);
      return new PyTuple([key, value]);
    },
  }),
  builtin('MutableMapping.clear', {
    doc: 'Removes every entry.',
    params: { self },
    run({ self }) {
      for (const key of toArray(self)) deleteItem(self, key);
    },
  }),
  keywordBuiltin('MutableMapping.setdefault', {
    doc: 'The value of a key, which is first given the default if it is absent.',
    params: { self, key, default: orNone },
    run({ self, key, default: fallback }) {
      const value = tryItem(self, key);
      if (value !== undefined) return value;
      setItem(self, key, fallback);
      return fallback;
    },
  }),
];
