import { builtin, keywordBuiltin } from '../../builtins/signatures';
import { defineClass } from '../../classes/define-class';
import { PyInstance } from '../../classes/instance';
import { listType, PyList, PyTuple } from '../../containers/sequences';
import { call } from '../../core/calling';
import { compareItems, equals } from '../../core/comparison';
import { positionIn, toSize, tryIndex } from '../../core/conversion';
import { addProperties } from '../../core/define';
import { indexError, runtimeError, typeError, valueError } from '../../core/errors';
import { NativeIterator, toArray } from '../../core/iteration';
import { checkItemCount } from '../../core/limits';
import {
  anything,
  instanceOf,
  int,
  items,
  omittable,
  optional,
  param,
  positionalOnly,
  rest,
  withDefault,
} from '../../core/params';
import { joinReprs, repr, reprOnce } from '../../core/repr';
import { intType, isInstance, PyType, typeName } from '../../core/type';
import type { PyIterator, Value } from '../../core/value';
import { binary } from '../../operations/operators';
import { classGetItem } from '../../operations/type-expressions';
import type { BinaryOperator, Ordering } from '../../syntax/tree';

const iteratorType = new PyType('_deque_iterator', { module: 'collections' });

type End = 'left' | 'right';

class Deque extends PyInstance {
  items: Value[] = [];
  capacity: number | undefined;
  /** Counts the changes of length or order, which an iterator must not outlive. */
  changes = 0;

  add(end: End, item: Value): void {
    checkItemCount(end === 'right' ? this.items.push(item) : this.items.unshift(item));
    if (this.items.length > (this.capacity ?? Number.POSITIVE_INFINITY)) this.take(end === 'right' ? 'left' : 'right');
    this.changes++;
  }

  take(end: End): Value {
    const item = end === 'right' ? this.items.pop() : this.items.shift();
    if (item === undefined) throw indexError('pop from an empty deque');
    this.changes++;
    return item;
  }

  replace(items: Value[]): void {
    this.items = items;
    this.changes++;
  }

  like(items: Value[]): Value {
    return call(this.type, [new PyList(items), this.capacity ?? null]);
  }

  private repeated(times: Value): Value[] {
    return toArray(binary('*', new PyList(this.items), times));
  }

  private positionOf(key: Value): number {
    const index = tryIndex(key);
    if (index === undefined) throw typeError(`sequence index must be integer, not '${typeName(key)}'`);
    return positionIn(this.items.length, index, 'deque index out of range');
  }

  private *read(changes: number): Generator<Value> {
    for (let position = 0; ; position++) {
      if (this.changes !== changes) throw runtimeError('deque mutated during iteration');
      if (position >= this.items.length) return;
      yield this.items[position];
    }
  }

  override iterate(): PyIterator {
    return new NativeIterator(iteratorType, this.read(this.changes));
  }

  override length(): number {
    return this.items.length;
  }

  override contains(item: Value): boolean {
    return this.items.some((candidate) => equals(candidate, item));
  }

  override getItem(key: Value): Value {
    return this.items[this.positionOf(key)];
  }

  override setItem(key: Value, value: Value): void {
    this.items[this.positionOf(key)] = value;
  }

  override deleteItem(key: Value): void {
    this.replace(this.items.toSpliced(this.positionOf(key), 1));
  }

  override compare(operator: Ordering, other: Value): Value | undefined {
    return other instanceof Deque ? compareItems(operator, this.items, other.items) : undefined;
  }

  override binary(operator: BinaryOperator | 'divmod', other: Value, reflected: boolean): Value | undefined {
    if (operator === '*') return this.like(this.repeated(other));
    return operator === '+' && other instanceof Deque && !reflected
      ? this.like(this.items.concat(other.items))
      : undefined;
  }

  override inPlace(operator: BinaryOperator, other: Value): Value | undefined {
    if (operator !== '+' && operator !== '*') return undefined;
    const added = operator === '+' ? toArray(other) : this.repeated(other);
    if (operator === '*') this.replace([]);
    for (const item of added) this.add('right', item);
    return this;
  }

  override repr(): string {
    const limit = this.capacity === undefined ? '' : `, maxlen=${this.capacity}`;
    return reprOnce(this, '[...]', () => `${this.type.name}([${joinReprs(this.items)}]${limit})`);
  }

  override references(): Value[] {
    return this.items;
  }
}

/** CPython takes no stand-in here, not even an integer of NumPy's. */
const capacity = param((value) => {
  if (!isInstance(value, intType)) throw typeError('an integer is required');
  return toSize(value);
});

const self = positionalOnly(instanceOf(Deque));

const endMethods = (['right', 'left'] as const).flatMap((end) => {
  const suffix = end === 'left' ? end : '';
  return [
    builtin(`deque.append${suffix}`, {
      doc: `Adds an item at the ${end} end.`,
      params: { self, item: anything },
      run: ({ self, item }) => self.add(end, item),
    }),
    builtin(`deque.extend${suffix}`, {
      doc: `Adds each item in turn at the ${end} end.`,
      params: { self, iterable: items },
      run({ self, iterable }) {
        for (const item of iterable) self.add(end, item);
      },
    }),
    builtin(`deque.pop${suffix}`, {
      doc: `Removes and returns the item at the ${end} end.`,
      params: { self },
      run: ({ self }) => self.take(end),
    }),
  ];
});

function checkHolds(deque: Deque, value: Value): void {
  if (!deque.contains(value)) throw valueError(`${repr(value)} is not in deque`);
}

export const dequeType = defineClass('collections.deque', {
  isBuiltIn: true,
  allocate: (type) => new Deque(type),
  classMethods: [classGetItem],
  methods: [
    ...endMethods,
    keywordBuiltin('deque.__init__', {
      doc: 'A list that grows and shrinks at both ends. Past `maxlen` items, adding at one end drops from the other.',
      params: { self, iterable: omittable(items), maxlen: optional(capacity) },
      run({ self, iterable = [], maxlen }) {
        if (maxlen !== undefined && maxlen < 0) throw valueError('maxlen must be non-negative');
        self.capacity = maxlen;
        self.replace(iterable.slice(Math.max(0, iterable.length - (maxlen ?? iterable.length))));
      },
    }),
    builtin('deque.rotate', {
      doc: 'Moves this many items from the right end to the left.',
      params: { self, n: withDefault(int, 1) },
      run({ self, n }) {
        const cut = -n % (self.items.length || 1);
        self.replace([...self.items.slice(cut), ...self.items.slice(0, cut)]);
      },
    }),
    builtin('deque.insert', {
      doc: 'Adds an item before the one at this position.',
      params: { self, index: int, item: anything },
      run({ self, index, item }) {
        if (self.items.length === self.capacity) throw indexError('deque already at its maximum size');
        self.replace(self.items.toSpliced(index, 0, item));
      },
    }),
    builtin('deque.remove', {
      doc: 'Removes the first item that equals the value.',
      params: { self, value: anything },
      run({ self, value }) {
        checkHolds(self, value);
        self.replace(
          self.items.toSpliced(
            self.items.findIndex((item) => equals(item, value)),
            1,
          ),
        );
      },
    }),
    builtin('deque.index', {
      doc: 'The position of the first item that equals the value.',
      params: { self, value: anything, bounds: rest(anything) },
      run({ self, value, bounds }) {
        checkHolds(self, value);
        return call(listType.lookup('index') ?? null, [new PyList(self.items), value, ...bounds]);
      },
    }),
    builtin('deque.count', {
      doc: 'How many items equal the value.',
      params: { self, value: anything },
      run: ({ self, value }) => self.items.filter((item) => equals(item, value)).length,
    }),
    builtin('deque.clear', { doc: 'Removes every item.', params: { self }, run: ({ self }) => self.replace([]) }),
    builtin('deque.reverse', {
      doc: 'Reverses the order of the items in place.',
      params: { self },
      run: ({ self }) => self.replace(self.items.toReversed()),
    }),
    builtin('deque.copy', {
      doc: 'A new deque of the same items.',
      params: { self },
      run: ({ self }) => self.like(self.items),
    }),
    builtin('deque.__reduce__', {
      doc: 'How to make a copy.',
      params: { self },
      run: ({ self }) =>
        new PyTuple([self.type, new PyTuple([new PyTuple([]), self.capacity ?? null]), null, self.iterate()]),
    }),
  ],
});
dequeType.hasInstanceDict = false;
dequeType.attributes.set('__hash__', null);
addProperties<Deque>(dequeType, { maxlen: ({ capacity }) => capacity ?? null });
