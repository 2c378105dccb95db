// `iter`, `next`, and the built-in types that wrap other iterables.
import { exposeIterator, tryIterator } from '../classes/instance-iterators';
import { PyList, PyTuple } from '../containers/sequences';
import { call, isCallable } from '../core/calling';
import { equals } from '../core/comparison';
import { truthy } from '../core/conversion';
import { type NativeFunction, setConstructor } from '../core/define';
import { stopIteration, typeError, valueError } from '../core/errors';
import { iterate } from '../core/iteration';
import { anything, flag, keywordOnly, omittable, param, rest, unboundedInt, withDefault } from '../core/params';
import { PyType, typeName } from '../core/type';
import { type PyIterator, PyObject, type Value } from '../core/value';
import { getItem, length } from '../operations/items';
import { binary } from '../operations/operators';
import { characterList } from '../text/splitting';
import { LazyIterator, nextWhere } from './lazy-iterator';
import { builtin, keywordBuiltin } from './signatures';

/** Any iterable, as an iterator that has not been read yet. */
export const iterator = param(iterate);

const callableIteratorType = new PyType('callable_iterator');
const listReverseIteratorType = new PyType('list_reverseiterator');

/** A type whose instances are made by the function that `define` returns. */
export function iteratorType(fullName: string, define: (type: PyType) => NativeFunction): PyType {
  const [name, module] = fullName.split('.').reverse();
  const type = new PyType(name, { module });
  setConstructor(type, define(type));
  return type;
}

/** One item from each iterator, as far as the first that has ended. */
function nextRow(iterators: readonly PyIterator[]): Value[] {
  const row: Value[] = [];
  for (const source of iterators) {
    const item = source.next();
    if (item === undefined) break;
    row.push(item);
  }
  return row;
}

function checkEndedTogether(iterators: readonly PyIterator[], firstEnded: number): void {
  const odd = firstEnded || iterators.findIndex((source, position) => position > 0 && source.next() !== undefined);
  if (odd < 0) return;
  const earlier = odd === 1 ? 'argument 1' : `arguments 1-${odd}`;
  throw valueError(`zip() argument ${odd + 1} is ${firstEnded ? 'shorter' : 'longer'} than ${earlier}`);
}

const enumerateType = iteratorType('enumerate', (type) =>
  keywordBuiltin('enumerate', {
    doc: 'Pairs each item with a count.',
    params: { iterable: iterator, start: withDefault(unboundedInt, 0) },
    run({ iterable, start }) {
      let count: Value = start;
      return new LazyIterator(type, [iterable], () => {
        const item = iterable.next();
        if (item === undefined) return undefined;
        const pair = new PyTuple([count, item]);
        count = binary('+', count, 1);
        return pair;
      });
    },
  }),
);

const zipType = iteratorType('zip', (type) =>
  builtin('zip', {
    doc: 'Tuples of one item from each iterable, until the shortest ends.',
    params: { iterables: rest(iterator), strict: keywordOnly(withDefault(flag, false)) },
    run: ({ iterables, strict }) =>
      new LazyIterator(type, iterables, () => {
        const row = nextRow(iterables);
        if (row.length > 0 && row.length === iterables.length) return new PyTuple(row);
        if (strict) checkEndedTogether(iterables, row.length);
        return undefined;
      }),
  }),
);

const mapType = iteratorType('map', (type) =>
  builtin('map', {
    doc: 'The results of calling a function with one item from each iterable.',
    params: { function: omittable(anything), iterables: rest(iterator) },
    run({ function: callee, iterables }) {
      if (callee === undefined || iterables.length === 0) throw typeError('map() must have at least two arguments.');
      return new LazyIterator(type, [callee, ...iterables], () => {
        const row = nextRow(iterables);
        return row.length === iterables.length ? call(callee, row) : undefined;
      });
    },
  }),
);

/** The verdict of a filter's function on an item. `None` stands for the item's own truth. */
export function passes(test: Value, item: Value): boolean {
  return truthy(test === null ? item : call(test, [item]));
}

const filterType = iteratorType('filter', (type) =>
  builtin('filter', {
    doc: 'The items for which a function is true, or the true items if it is None.',
    params: { function: anything, iterable: iterator },
    run: ({ function: test, iterable }) =>
      new LazyIterator(type, [test, iterable], () => nextWhere(iterable, (item) => passes(test, item))),
  }),
);

const reversedType: PyType = iteratorType('reversed', () =>
  builtin('reversed', {
    doc: 'The items of a sequence from last to first.',
    params: { sequence: anything },
    run: ({ sequence }) => exposeIterator(reverseIterator(sequence)),
  }),
);

export function reverseIterator(value: Value): PyIterator {
  if (value instanceof PyObject && value.reversed) return value.reversed();
  const sequence = typeof value === 'string' ? new PyTuple(characterList(value)) : value;
  if (!(sequence instanceof PyObject && sequence.getItem && (sequence.length || sequence.type.isClass))) {
    throw typeError(`'${typeName(value)}' object is not reversible`);
  }
  let remaining = length(sequence);
  return new LazyIterator(sequence instanceof PyList ? listReverseIteratorType : reversedType, [sequence], () => {
    // A list may have shrunk meanwhile.
    if (remaining > length(sequence)) remaining = 0;
    return remaining > 0 ? getItem(sequence, --remaining) : undefined;
  });
}

function callsUntil(callee: Value, sentinel: Value): PyIterator {
  if (!isCallable(callee)) throw typeError('iter(v, w): v must be callable');
  let hasEnded = false;
  return new LazyIterator(callableIteratorType, [callee, sentinel], () => {
    if (hasEnded) return undefined;
    const item = call(callee, []);
    hasEnded = equals(sentinel, item);
    return hasEnded ? undefined : item;
  });
}

/** `next(source)` without a default. */
export function nextOrRaise(source: PyIterator): Value {
  const item = source.next();
  if (item !== undefined) return item;
  throw stopIteration(source.returned ?? null);
}

export const iteratorBuiltins = [
  enumerateType,
  zipType,
  mapType,
  filterType,
  reversedType,
  builtin('iter', {
    doc: 'An iterator over an object, or over the results of calling it until it returns the sentinel.',
    params: { object: anything, sentinel: omittable(anything) },
    run: ({ object, sentinel }) =>
      sentinel === undefined ? exposeIterator(iterate(object)) : callsUntil(object, sentinel),
  }),
  builtin('next', {
    doc: "An iterator's next item, or the default once it has ended.",
    params: { iterator: anything, default: omittable(anything) },
    run({ iterator: given, default: fallback }) {
      const source = tryIterator(given);
      if (!source) throw typeError(`'${typeName(given)}' object is not an iterator`);
      if (fallback === undefined) return nextOrRaise(source);
      const item = source.next();
      return item === undefined ? fallback : item;
    },
  }),
];
