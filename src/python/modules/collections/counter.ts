import { ORDERINGS } from '../../builtins/operator-names';
import { builtin, keywordBuiltin } from '../../builtins/signatures';
import { defineClass } from '../../classes/define-class';
import { asMapping, dictType, PyDict } from '../../containers/dict';
import { PyList, PyTuple } from '../../containers/sequences';
import { sorted } from '../../containers/sorting';
import { call } from '../../core/calling';
import { compare, lessThan } from '../../core/comparison';
import { toSize, truthy } from '../../core/conversion';
import type { NativeFunction } from '../../core/define';
import { errorOf, isRaised, notImplementedErrorType, typeErrorType } from '../../core/errors';
import { each, NativeIterator } from '../../core/iteration';
import { anything, instanceOf, int, optional, positionalOnly, rest, restKeywords } from '../../core/params';
import { isInstance, notImplemented, PyType } from '../../core/type';
import type { Keywords, Value } from '../../core/value';
import { binary, unary } from '../../operations/operators';

const self = positionalOnly(instanceOf(PyDict));
const counting = { self, iterable: optional(anything), kwargs: restKeywords };
const chainType = new PyType('chain', { module: 'itertools' });

const countOf = (counter: PyDict, key: Value): Value => counter.get(key) ?? 0;
const keysOfBoth = (first: PyDict, second: PyDict): Value[] => [...new PyDict().merge(first).merge(second).keys()];
const isCounter = (value: Value): value is PyDict => isInstance(value, counterType);

function tally(counter: PyDict, operator: '+' | '-', source: Value | undefined, keywords: Keywords): void {
  const add = (key: Value, count: Value): void => counter.setItem(key, binary(operator, countOf(counter, key), count));
  for (const given of source === undefined ? [new PyDict(keywords)] : [source, new PyDict(keywords)]) {
    const mapping = asMapping(given);
    if (!mapping) for (const key of each(given)) add(key, 1);
    else if (operator === '+' && counter.length() === 0) counter.merge(mapping);
    else for (const { key, value } of [...mapping.entries()]) add(key, value);
  }
}

function mostCommon(counter: PyDict): PyTuple[] {
  const key = builtin('count', {
    doc: "A key's count.",
    params: { key: anything },
    run: ({ key }) => counter.get(key),
  });
  return sorted([...counter.keys()], { key, reverse: true }).map((key) => new PyTuple([key, countOf(counter, key)]));
}

function positive(keys: readonly Value[], count: (key: Value) => Value): PyDict {
  return new PyDict(keys.map((key) => [key, count(key)] as const).filter(([, value]) => lessThan(0, value)));
}

const COMBINATIONS: Readonly<Record<string, (left: Value, right: Value) => Value>> = {
  add: (left, right) => binary('+', left, right),
  sub: (left, right) => binary('-', left, right),
  or: (left, right) => (lessThan(left, right) ? right : left),
  and: (left, right) => (lessThan(left, right) ? left : right),
};

const operators: NativeFunction[] = Object.entries(COMBINATIONS).flatMap(([name, combine]) => {
  const combined = (left: PyDict, right: PyDict): PyDict =>
    positive(keysOfBoth(left, right), (key) => combine(countOf(left, key), countOf(right, key)));
  const doc = 'Combines the counts, and keeps those above zero.';
  return [
    builtin(`Counter.__${name}__`, {
      doc,
      params: { self, other: anything },
      run: ({ self, other }) => (isCounter(other) ? call(counterType, [combined(self, other)]) : notImplemented),
    }),
    builtin(`Counter.__i${name}__`, {
      doc,
      params: { self, other: instanceOf(PyDict) },
      run({ self, other }) {
        const result = combined(self, other);
        self.clear();
        return self.merge(result);
      },
    }),
  ];
});

const comparisons: NativeFunction[] = ORDERINGS.map(([name, operator]) =>
  builtin(`Counter.__${name}__`, {
    doc: 'Compares every count, taking a missing one as zero.',
    params: { self, other: anything },
    run({ self, other }) {
      if (!isCounter(other)) return notImplemented;
      const all = (test: '==' | '<=' | '>='): boolean =>
        keysOfBoth(self, other).every((key) => truthy(compare(test, countOf(self, key), countOf(other, key))));
      if (operator === '<' || operator === '>') return all(`${operator}=`) && !all('==');
      return operator === '!=' ? !all('==') : all(operator);
    },
  }),
);

function* elements(counter: PyDict): Generator<Value> {
  for (const { key, value } of counter.entries()) for (let left = toSize(value); left > 0; left--) yield key;
}

function printedEntries(counter: PyDict): PyDict {
  try {
    return new PyDict().update(new PyList(mostCommon(counter)));
  } catch (thrown) {
    // Counts that cannot be ordered stay as they are.
    if (isRaised(thrown, typeErrorType)) return new PyDict().merge(counter);
    throw thrown;
  }
}

export const counterType: PyType = defineClass('collections.Counter', {
  bases: [dictType],
  classMethods: [
    builtin('Counter.fromkeys', {
      doc: 'Refuses, since every count would be the same.',
      params: { cls: anything, args: rest(anything) },
      run() {
        throw errorOf(notImplementedErrorType, 'Counter.fromkeys() is undefined.  Use Counter(iterable) instead.');
      },
    }),
  ],
  methods: [
    ...operators,
    ...comparisons,
    ...(
      [
        ['__init__', '+', 'A dict of how often each item occurs.'],
        ['update', '+', 'Counts these items too, or adds these counts.'],
        ['subtract', '-', 'Takes away these items, or these counts.'],
      ] as const
    ).map(([name, operator, doc]) =>
      builtin(`Counter.${name}`, {
        doc,
        params: counting,
        run: ({ self, iterable, kwargs }) => tally(self, operator, iterable, kwargs),
      }),
    ),
    ...(['+', '-'] as const).map((sign) =>
      builtin(sign === '+' ? 'Counter.__pos__' : 'Counter.__neg__', {
        doc: 'The counts that are above zero with this sign.',
        params: { self },
        run: ({ self }): Value =>
          call(counterType, [positive([...self.keys()], (key) => unary(sign, countOf(self, key)))]),
      }),
    ),
    builtin('Counter.__missing__', { doc: 'Zero.', params: { self, key: anything }, run: () => 0 }),
    builtin('Counter.__delitem__', {
      doc: 'Removes the key, if it is there.',
      params: { self, key: anything },
      run: ({ self, key }) => void self.take(key),
    }),
    builtin('Counter.__repr__', {
      doc: 'The name of the class and the counts, greatest first.',
      params: { self },
      run: ({ self }) => `${self.type.name}(${self.length() > 0 ? printedEntries(self).repr() : ''})`,
    }),
    keywordBuiltin('Counter.most_common', {
      doc: 'Pairs of item and count, from the greatest count down.',
      params: { self, n: optional(int) },
      run: ({ self, n }) => new PyList(mostCommon(self).slice(0, n === undefined ? undefined : Math.max(n, 0))),
    }),
    builtin('Counter.elements', {
      doc: 'Each item, as many times as it was counted.',
      params: { self },
      run: ({ self }) => new NativeIterator(chainType, elements(self)),
    }),
    builtin('Counter.total', {
      doc: 'The sum of the counts.',
      params: { self },
      run: ({ self }) => [...self.entries()].reduce<Value>((sum, { value }) => binary('+', sum, value), 0),
    }),
    builtin('Counter.copy', {
      doc: 'A new counter with the same counts.',
      params: { self },
      run: ({ self }) => call(self.type, [self]),
    }),
  ],
});
