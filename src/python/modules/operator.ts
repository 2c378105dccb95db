import { absolute, derivedFrom } from '../builtins/number-functions';
import { BINARY_OPERATORS, ORDERINGS, UNARY_OPERATORS } from '../builtins/operator-names';
import { builtin, stringOr } from '../builtins/signatures';
import { PySequence, PyTuple } from '../containers/sequences';
import { getAttribute } from '../core/attributes';
import { call } from '../core/calling';
import { compare, equals } from '../core/comparison';
import { toIndex, truthy } from '../core/conversion';
import { type NativeFunction, setConstructor } from '../core/define';
import { typeError, valueError } from '../core/errors';
import { identical } from '../core/identity';
import { each, toArray } from '../core/iteration';
import { PyModule } from '../core/module';
import { anything, type Param, rest, restKeywords } from '../core/params';
import { repr } from '../core/repr';
import { PyType, typeName } from '../core/type';
import { type Keywords, PyObject, type Value } from '../core/value';
import { contains, deleteItem, getItem, setItem } from '../operations/items';
import { binary, inPlace, unary } from '../operations/operators';

function ofOne(name: string, code: string, compute: (a: Value) => Value): NativeFunction {
  return builtin(`_operator.${name}`, { doc: `\`${code}\`.`, params: { a: anything }, run: ({ a }) => compute(a) });
}

function ofTwo(name: string, code: string, compute: (a: Value, b: Value) => Value | undefined): NativeFunction {
  return builtin(`_operator.${name}`, {
    doc: `\`${code}\`.`,
    params: { a: anything, b: anything },
    run: ({ a, b }) => compute(a, b),
  });
}

function concatenate(left: Value, right: Value): Value {
  if (typeof left === 'string' || left instanceof PySequence) return binary('+', left, right);
  throw typeError(`'${typeName(left)}' object can't be concatenated`);
}

function indexOf(iterable: Value, wanted: Value): number {
  let position = 0;
  for (const item of each(iterable)) {
    if (equals(item, wanted)) return position;
    position++;
  }
  throw valueError('sequence.index(x): x not in sequence');
}

const functions = [
  ...BINARY_OPERATORS.flatMap(([name, operator]) => [
    ofTwo(name === 'and' || name === 'or' ? `${name}_` : name, `a ${operator} b`, (a, b) => binary(operator, a, b)),
    ofTwo(`i${name}`, `a ${operator}= b`, (a, b) => inPlace(operator, a, b)),
  ]),
  ...ORDERINGS.map(([name, operator]) => ofTwo(name, `a ${operator} b`, (a, b) => compare(operator, a, b))),
  ...UNARY_OPERATORS.map(([name, operator]) => ofOne(name, `${operator}a`, (a) => unary(operator, a))),
  ofOne('inv', '~a', (a) => unary('~', a)),
  ofOne('abs', 'abs(a)', absolute),
  ofOne('index', 'a.__index__()', (a) => derivedFrom([a], toIndex(a))),
  ofOne('truth', 'bool(a)', (a) => derivedFrom([a], truthy(a))),
  ofOne('not_', 'not a', (a) => derivedFrom([a], !truthy(a))),
  ofTwo('is_', 'a is b', identical),
  ofTwo('is_not', 'a is not b', (a, b) => !identical(a, b)),
  ofTwo('concat', 'a + b', concatenate),
  ofTwo('contains', 'b in a', contains),
  ofTwo('countOf', 'list(a).count(b)', (a, b) => toArray(a).filter((item) => equals(item, b)).length),
  ofTwo('indexOf', 'list(a).index(b)', indexOf),
  ofTwo('getitem', 'a[b]', getItem),
  ofTwo('delitem', 'del a[b]', (a, b) => void deleteItem(a, b)),
  builtin('_operator.setitem', {
    doc: '`a[b] = c`.',
    params: { a: anything, b: anything, c: anything },
    run: ({ a, b, c }) => setItem(a, b, c),
  }),
  builtin('_operator.call', {
    doc: '`obj(*args, **kwargs)`.',
    params: { obj: anything, args: rest(anything), kwargs: restKeywords },
    run: ({ obj, args, kwargs }) => call(obj, args, kwargs),
  }),
];

/** A function of one object, which prints as the call that made it. */
class Accessor extends PyObject {
  constructor(
    readonly type: PyType,
    private readonly access: (object: Value) => Value,
    private readonly args: readonly Value[],
    private readonly keywords: Keywords = new Map(),
  ) {
    super();
  }

  override call(positional: readonly Value[], keywords?: Keywords): Value {
    if (keywords?.size) throw typeError(`${this.type.name}() takes no keyword arguments`);
    if (positional.length !== 1) throw typeError(`${this.type.name} expected 1 argument, got ${positional.length}`);
    return this.access(positional[0]);
  }

  override repr(): string {
    const named = Array.from(this.keywords, ([name, value]) => `${name}=${repr(value)}`);
    return `${this.type.fullName}(${this.args.map(repr).concat(named).join(', ')})`;
  }

  override references(): Value[] {
    return [...this.args, ...this.keywords.values()];
  }
}

function getterType<Key extends Value>(
  name: string,
  doc: string,
  key: Param<Key>,
  get: (object: Value, key: Key) => Value,
): PyType {
  const type = new PyType(name, { module: 'operator' });
  const maker = builtin(name, {
    doc,
    params: { key, more: rest(key) },
    run({ key: first, more }) {
      const keys = [first, ...more];
      const access = (object: Value): Value =>
        more.length === 0 ? get(object, first) : new PyTuple(keys.map((wanted) => get(object, wanted)));
      return new Accessor(type, access, keys);
    },
  });
  setConstructor(type, maker);
  return type;
}

const methodCallerType = new PyType('methodcaller', { module: 'operator' });

setConstructor(
  methodCallerType,
  builtin('methodcaller', {
    doc: "A function that calls this method of its argument's, with these arguments.",
    params: { name: stringOr(() => 'method name must be a string'), args: rest(anything), kwargs: restKeywords },
    run: ({ name, args, kwargs }) =>
      new Accessor(
        methodCallerType,
        (object) => call(getAttribute(object, name), args, kwargs),
        [name, ...args],
        kwargs,
      ),
  }),
);

export const operatorModule = new PyModule('operator', {
  members: [
    ...functions,
    methodCallerType,
    getterType(
      'itemgetter',
      'A function that takes this item, or a tuple of these, from its argument.',
      anything,
      getItem,
    ),
    getterType(
      'attrgetter',
      'A function that takes this attribute, or a tuple of these, from its argument.',
      stringOr(() => 'attribute name must be a string'),
      (object, path) => path.split('.').reduce<Value>(getAttribute, object),
    ),
  ],
  // As members, they would be hidden by the special methods that the module itself has.
  variables: () => Object.fromEntries(functions.map((each) => [`__${each.name.replace(/_$/, '')}__`, each])),
  realNames: 'iconcat length_hint',
});
