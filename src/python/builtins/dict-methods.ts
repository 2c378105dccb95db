import { ClassMethod } from '../classes/descriptors';
import { ClassDict, mappingProxyType } from '../containers/attribute-dict';
import { dictType, PyDict } from '../containers/dict';
import { DictItems, DictKeys, DictValues, dictItemsType, dictKeysType } from '../containers/dict-views';
import { PyTuple } from '../containers/sequences';
import { call } from '../core/calling';
import { addMethods, setConstructor } from '../core/define';
import { keyError } from '../core/errors';
import { each } from '../core/iteration';
import { anything, omittable, type Param, restKeywords, withDefault } from '../core/params';
import { type Keywords, type Value, withoutOverrides } from '../core/value';
import { setItem } from '../operations/items';
import { isDisjointMethod } from './set-methods';
import { builtin, receiver } from './signatures';

const dict = receiver<PyDict>(dictType);
/** As in CPython, these methods do not go through a subclass's special methods. */
const self: Param<PyDict> = {
  ...dict,
  convert: (value, context) => (value instanceof ClassDict ? value : withoutOverrides(dict.convert(value, context))),
};
const noneByDefault = withDefault(anything, null);

function fill(dict: PyDict, source: Value | undefined, keywords: Keywords): PyDict {
  if (source !== undefined) dict.update(source);
  for (const [name, value] of keywords) dict.setItem(name, value);
  return dict;
}

const dictMethods = [
  builtin('dict.get', {
    doc: 'The value of a key, or the default when the key is absent.',
    params: { self, key: anything, default: noneByDefault },
    run({ self, key, default: fallback }) {
      const value = self.get(key);
      return value === undefined ? fallback : value;
    },
  }),
  builtin('dict.setdefault', {
    doc: 'The value of a key, which is first given the default if it is absent.',
    params: { self, key: anything, default: noneByDefault },
    run({ self, key, default: fallback }) {
      if (!self.contains(key)) self.setItem(key, fallback);
      return self.get(key);
    },
  }),
  builtin('dict.pop', {
    doc: 'Removes a key and returns its value, or the default when the key is absent.',
    params: { self, key: anything, default: omittable(anything) },
    run({ self, key, default: fallback }) {
      const value = self.take(key);
      if (value !== undefined) return value;
      if (fallback === undefined) throw keyError(key);
      return fallback;
    },
  }),
  builtin('dict.popitem', {
    doc: 'Removes and returns the newest pair of key and value.',
    params: { self },
    run({ self }) {
      const entry = self.takeLast();
      if (!entry) throw keyError('popitem(): dictionary is empty');
      return new PyTuple([entry.key, entry.value]);
    },
  }),
  builtin('dict.update', {
    doc: 'Adds the entries of a dict or an iterable of pairs, then the keyword arguments.',
    params: { self, other: omittable(anything), kwargs: restKeywords },
    run: ({ self, other, kwargs }) => void fill(self, other, kwargs),
  }),
  builtin('dict.clear', { doc: 'Removes every entry.', params: { self }, run: ({ self }) => self.clear() }),
  builtin('dict.copy', {
    doc: 'A new dict with the same keys and values.',
    params: { self },
    run: ({ self }) => new PyDict().merge(self),
  }),
  builtin('dict.keys', { doc: 'A live view of the keys.', params: { self }, run: ({ self }) => new DictKeys(self) }),
  builtin('dict.values', {
    doc: 'A live view of the values.',
    params: { self },
    run: ({ self }) => new DictValues(self),
  }),
  builtin('dict.items', {
    doc: 'A live view of the pairs of key and value.',
    params: { self },
    run: ({ self }) => new DictItems(self),
  }),
];

const fromKeys = builtin('dict.fromkeys', {
  doc: 'A dict that gives each of these keys the same value.',
  params: { cls: anything, iterable: anything, value: noneByDefault },
  run({ cls, iterable, value }) {
    const dict = call(cls, []);
    for (const key of each(iterable)) setItem(dict, key, value);
    return dict;
  },
});

const newDict = builtin('dict', {
  doc: 'A dict made from another or from an iterable of pairs, and from the keyword arguments.',
  params: { iterable: omittable(anything), kwargs: restKeywords },
  run: ({ iterable, kwargs }) => fill(new PyDict(), iterable, kwargs),
});

export function installDictMethods(): void {
  setConstructor(dictType, newDict);
  addMethods(dictType, dictMethods);
  addMethods(
    mappingProxyType,
    dictMethods.filter(({ name }) => ['get', 'copy', 'keys', 'values', 'items'].includes(name)),
  );
  dictType.attributes.set(fromKeys.name, new ClassMethod(fromKeys));
  for (const type of [dictKeysType, dictItemsType]) addMethods(type, [isDisjointMethod(type)]);
}
