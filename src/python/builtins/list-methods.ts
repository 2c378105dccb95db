// `list` and `tuple`.

import { listType, PyList, type PySequence, PyTuple, tupleType } from '../containers/sequences';
import { sorted } from '../containers/sorting';
import { equals } from '../core/comparison';
import { positionIn, tryIndex } from '../core/conversion';
import { addMethods, type NativeFunction, setConstructor } from '../core/define';
import { indexError, typeError, valueError } from '../core/errors';
import { toArray } from '../core/iteration';
import { checkItemCount } from '../core/limits';
import { hasten } from '../core/machine';
import { anything, flag, int, items, keywordOnly, omittable, optional, param, withDefault } from '../core/params';
import { repr } from '../core/repr';
import { type PyType, typeOf } from '../core/type';
import { builtin, receiver } from './signatures';

const self = receiver<PyList>(listType);

export const sortOrderParams = {
  key: keywordOnly(optional(anything)),
  reverse: keywordOnly(withDefault(flag, false)),
};

const searchBound = param((value) => {
  const index = tryIndex(value);
  if (index === undefined) throw typeError('slice indices must be integers or have an __index__ method');
  return Number(index);
});

function searchMethods(type: PyType): NativeFunction[] {
  const self = receiver<PySequence>(type);
  return [
    builtin(`${type.name}.count`, {
      doc: 'How many items equal the value.',
      params: { self, value: anything },
      run: ({ self, value }) => self.items.filter((item) => equals(item, value)).length,
    }),
    builtin(`${type.name}.index`, {
      doc: 'The position of the first item that equals the value.',
      params: { self, value: anything, start: withDefault(searchBound, 0), stop: omittable(searchBound) },
      run({ self, value, start, stop }) {
        const found = self.items.slice(start, stop).findIndex((item) => equals(item, value));
        if (found >= 0) return found + (start < 0 ? Math.max(0, start + self.items.length) : start);
        throw valueError(type === listType ? `${repr(value)} is not in list` : 'tuple.index(x): x not in tuple');
      },
    }),
  ];
}

const listMethods = [
  builtin('list.append', {
    doc: 'Adds an item at the end.',
    params: { self, object: anything },
    run: ({ self, object }) => checkItemCount(self.items.push(object)),
  }),
  builtin('list.extend', {
    doc: 'Adds every item of an iterable at the end.',
    params: { self, iterable: anything },
    run: ({ self, iterable }) => self.extend(iterable),
  }),
  builtin('list.insert', {
    doc: 'Adds an item before the one at this position.',
    params: { self, index: int, object: anything },
    run({ self, index, object }) {
      checkItemCount(self.items.length + 1);
      self.items.splice(index, 0, object);
    },
  }),
  builtin('list.pop', {
    doc: 'Removes and returns the item at this position, by default the last.',
    params: { self, index: withDefault(int, -1) },
    run({ self: { items }, index }) {
      if (items.length === 0) throw indexError('pop from empty list');
      return items.splice(positionIn(items.length, index, 'pop index out of range'), 1)[0];
    },
  }),
  builtin('list.remove', {
    doc: 'Removes the first item that equals the value.',
    params: { self, value: anything },
    run({ self, value }) {
      const position = self.items.findIndex((item) => equals(item, value));
      if (position < 0) throw valueError('list.remove(x): x not in list');
      self.items.splice(position, 1);
    },
  }),
  builtin('list.clear', {
    doc: 'Removes every item.',
    params: { self },
    run({ self }) {
      self.items = [];
    },
  }),
  builtin('list.copy', {
    doc: 'A new list of the same items.',
    params: { self },
    run({ self: { items } }) {
      hasten(items.length);
      return new PyList(items.slice());
    },
  }),
  builtin('list.reverse', {
    doc: 'Reverses the order of the items in place.',
    params: { self },
    run({ self: { items } }) {
      hasten(items.length);
      items.reverse();
    },
  }),
  builtin('list.sort', {
    doc: 'Sorts the items in place, keeping equal ones in their order.',
    params: { self, ...sortOrderParams },
    run({ self, ...order }) {
      // As in CPython, the list is empty meanwhile, which shows whether a key function changed it.
      let { items } = self;
      self.items = [];
      try {
        items = sorted(items, order);
        if (self.items.length > 0) throw valueError('list modified during sort');
      } finally {
        self.items = items;
      }
    },
  }),
];

const newList = builtin('list', {
  doc: 'A list of the items of an iterable.',
  params: { iterable: omittable(items) },
  run: ({ iterable = [] }) => new PyList(iterable),
});

const newTuple = builtin('tuple', {
  doc: 'A tuple of the items of an iterable.',
  params: { iterable: withDefault(anything, new PyTuple([])) },
  run: ({ iterable }) => (typeOf(iterable) === tupleType ? iterable : new PyTuple(toArray(iterable))),
});

export function installListMethods(): void {
  setConstructor(listType, newList);
  setConstructor(tupleType, newTuple);
  addMethods(listType, [...listMethods, ...searchMethods(listType)]);
  addMethods(tupleType, searchMethods(tupleType));
}
