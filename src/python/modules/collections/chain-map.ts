// `ChainMap` and `UserDict`: mappings that keep their entries in other mappings.
import { builtin, keywordBuiltin } from '../../builtins/signatures';
import { defineClass } from '../../classes/define-class';
import { callOverride } from '../../classes/special-calls';
import { PyDict } from '../../containers/dict';
import { PyList } from '../../containers/sequences';
import { getAttribute, setAttribute } from '../../core/attributes';
import { call } from '../../core/calling';
import { addProperties, type NativeFunction } from '../../core/define';
import { keyError, unsupportedError } from '../../core/errors';
import { iterate, toArray } from '../../core/iteration';
import { anything, instanceOf, optional, positionalOnly, rest, restKeywords, withDefault } from '../../core/params';
import { joinReprs, repr } from '../../core/repr';
import { PyObject, type Value } from '../../core/value';
import { contains, deleteItem, getItem, length, setItem } from '../../operations/items';
import { mutableMappingType } from './abstract';
import { assignAll, tryItem } from './mixins';

const self = positionalOnly(instanceOf(PyObject));
const key = anything;

function missing(mapping: PyObject, key: Value): Value {
  const value = callOverride(mapping, '__missing__', key);
  if (value === undefined) throw keyError(key);
  return value;
}

const mapsOf = (chain: Value): Value[] => toArray(getAttribute(chain, 'maps'));
const keysOf = (chain: Value): PyDict =>
  new PyDict(
    mapsOf(chain)
      .reverse()
      .flatMap(toArray)
      .map((key) => [key, null]),
  );

/** The methods in which both depart from `Mapping`. `get` asks `in` first, so that no `__missing__` makes a value up. */
function departures(owner: string): NativeFunction[] {
  return [
    keywordBuiltin(`${owner}.get`, {
      doc: 'The value of a key, or the default when the key is absent.',
      params: { self, key, default: withDefault(anything, null) },
      run: ({ self, key, default: fallback }) => (contains(self, key) ? getItem(self, key) : fallback),
    }),
    ...['__or__', '__ror__'].map((name) =>
      builtin(`${owner}.${name}`, {
        doc: 'Not supported.',
        params: { self, other: anything },
        run() {
          throw unsupportedError(`The operator | on a ${owner}`);
        },
      }),
    ),
  ];
}

function firstHolding(chain: Value, key: Value): Value {
  const [first] = mapsOf(chain);
  if (!contains(first, key)) throw keyError(`Key not found in the first mapping: ${repr(key)}`);
  return first;
}

export const chainMapType = defineClass('collections.ChainMap', {
  bases: [mutableMappingType],
  realNames: 'copy fromkeys',
  methods: [
    ...departures('ChainMap'),
    builtin('ChainMap.__init__', {
      doc: 'Several mappings as one. It reads from the first that has the key, and writes to the first of all.',
      params: { self, maps: rest(anything) },
      run: ({ self, maps }) => setAttribute(self, 'maps', new PyList(maps.length > 0 ? maps : [new PyDict()])),
    }),
    builtin('ChainMap.__getitem__', {
      doc: 'The value in the first mapping that has the key.',
      params: { self, key },
      run({ self, key }) {
        for (const mapping of mapsOf(self)) {
          const value = tryItem(mapping, key);
          if (value !== undefined) return value;
        }
        return missing(self, key);
      },
    }),
    builtin('ChainMap.__contains__', {
      doc: 'Whether any of the mappings has the key.',
      params: { self, key },
      run: ({ self, key }) => mapsOf(self).some((mapping) => contains(mapping, key)),
    }),
    builtin('ChainMap.__setitem__', {
      doc: 'Writes to the first mapping.',
      params: { self, key, value: anything },
      run: ({ self, key, value }) => setItem(mapsOf(self)[0], key, value),
    }),
    builtin('ChainMap.__delitem__', {
      doc: 'Removes the key from the first mapping.',
      params: { self, key },
      run: ({ self, key }) => deleteItem(firstHolding(self, key), key),
    }),
    ...['pop', 'popitem', 'clear'].map((name) =>
      builtin(`ChainMap.${name}`, {
        doc: `Calls \`${name}\` on the first mapping.`,
        params: { self, args: rest(anything) },
        run: ({ self, args }) =>
          call(
            getAttribute(name === 'pop' && args.length === 1 ? firstHolding(self, args[0]) : mapsOf(self)[0], name),
            args,
          ),
      }),
    ),
    builtin('ChainMap.__iter__', {
      doc: 'The keys of all the mappings.',
      params: { self },
      run: ({ self }) => iterate(keysOf(self)),
    }),
    builtin('ChainMap.__len__', {
      doc: 'How many keys differ.',
      params: { self },
      run: ({ self }) => keysOf(self).length(),
    }),
    builtin('ChainMap.__repr__', {
      doc: 'The name of the class and the mappings.',
      params: { self },
      run: ({ self }) => `${self.type.name}(${joinReprs(mapsOf(self))})`,
    }),
    keywordBuiltin('ChainMap.new_child', {
      doc: 'A new chain with another mapping in front.',
      params: { self, m: optional(anything), kwargs: restKeywords },
      run({ self, m = new PyDict(), kwargs }) {
        assignAll(m, undefined, kwargs);
        return call(self.type, [m, ...mapsOf(self)]);
      },
    }),
  ],
});
addProperties<PyObject>(chainMapType, { parents: (chain) => call(chain.type, mapsOf(chain).slice(1)) });

const dataOf = (wrapper: Value): Value => getAttribute(wrapper, 'data');

export const userDictType = defineClass('collections.UserDict', {
  bases: [mutableMappingType],
  realNames: 'copy fromkeys',
  methods: [
    ...departures('UserDict'),
    builtin('UserDict.__init__', {
      doc: 'A mapping around the dict `data`, to derive from.',
      params: { self, dict: optional(anything), kwargs: restKeywords },
      run({ self, dict, kwargs }) {
        setAttribute(self, 'data', new PyDict());
        assignAll(self, dict, kwargs);
      },
    }),
    builtin('UserDict.__getitem__', {
      doc: 'The value of a key.',
      params: { self, key },
      run: ({ self, key }) => (contains(dataOf(self), key) ? getItem(dataOf(self), key) : missing(self, key)),
    }),
    builtin('UserDict.__setitem__', {
      doc: 'Gives a key a value.',
      params: { self, key, value: anything },
      run: ({ self, key, value }) => setItem(dataOf(self), key, value),
    }),
    builtin('UserDict.__delitem__', {
      doc: 'Removes a key.',
      params: { self, key },
      run: ({ self, key }) => deleteItem(dataOf(self), key),
    }),
    builtin('UserDict.__contains__', {
      doc: 'Whether it has the key.',
      params: { self, key },
      run: ({ self, key }) => contains(dataOf(self), key),
    }),
    builtin('UserDict.__iter__', { doc: 'The keys.', params: { self }, run: ({ self }) => iterate(dataOf(self)) }),
    builtin('UserDict.__len__', {
      doc: 'How many keys it has.',
      params: { self },
      run: ({ self }) => length(dataOf(self)),
    }),
    builtin('UserDict.__repr__', { doc: 'The entries.', params: { self }, run: ({ self }) => repr(dataOf(self)) }),
  ],
});
