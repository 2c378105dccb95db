import { keywordBuiltin } from '../builtins/signatures';
import { PyClass } from '../classes/class';
import { slotsOf } from '../classes/instance';
import { callOverride } from '../classes/special-calls';
import { PyBytes } from '../containers/bytes';
import { PyDict } from '../containers/dict';
import { PyRange } from '../containers/range';
import { PyList, PyTuple } from '../containers/sequences';
import { AnySet, PyFrozenSet, PySet } from '../containers/set';
import { PySlice } from '../containers/slice';
import { getAttribute, tryAttribute } from '../core/attributes';
import { BoundMethod, call, isCallable } from '../core/calling';
import { PyException, unsupportedError } from '../core/errors';
import { addressOf } from '../core/identity';
import { each, toArray } from '../core/iteration';
import { tick } from '../core/machine';
import { Placeholder, PyModule } from '../core/module';
import { isNumber, plain } from '../core/number';
import { anything, instanceOf, optional } from '../core/params';
import { str } from '../core/repr';
import { PyType, Singleton } from '../core/type';
import { PyObject, type Value, withoutOverrides } from '../core/value';
import { setItem } from '../operations/items';

/** How the parts of an object are copied. A deep copy notes each new object before it fills it, for cycles. */
interface Copier {
  inner(part: Value): Value;
  remember<Copy extends Value>(copy: Copy): Copy;
}

const SHALLOW: Copier = { inner: (part) => part, remember: (copy) => copy };

/** Whether a value is its own copy, however deep. */
function isAtomic(value: PyObject): boolean {
  const isConstant = isNumber(plain(value)) || value.asNumber !== undefined || value instanceof Singleton;
  return isConstant || [PyType, PyRange, PyBytes, Placeholder].some((kind) => value instanceof kind);
}

function restore(copy: PyObject, state: Value): void {
  if (state === null || callOverride(copy, '__setstate__', state) !== undefined) return;
  for (const { key, value } of new PyDict().update(state).entries()) copy.ownAttributes?.set(str(key), value);
}

/** Follows the recipe that `__reduce__` gave. */
function rebuild(recipe: Value, { inner, remember }: Copier): Value {
  const [maker, args, state = null, items = null, entries = null] = toArray(recipe);
  const copy = remember(call(maker, toArray(args).map(inner)));
  if (copy instanceof PyObject) restore(copy, inner(state));
  if (items !== null) for (const item of each(items)) call(getAttribute(copy, 'append'), [inner(item)]);
  if (entries !== null) {
    for (const [key, value] of toArray(entries).map(toArray)) setItem(copy, inner(key), inner(value));
  }
  return copy;
}

function copyInstance(value: PyObject, type: PyClass, copier: Copier): Value {
  const { inner, remember } = copier;
  const recipe = callOverride(value, '__reduce__');
  if (recipe !== undefined) return rebuild(recipe, copier);
  if (type.ancestry.some(({ isClass, allocate }) => isClass && allocate))
    throw unsupportedError(`Copying a ${type.name} object`);
  const copy = remember(
    value instanceof PyTuple ? type.adopt(new PyTuple(value.items.map(inner))) : type.createBlank(),
  );
  const state = callOverride(value, '__getstate__');
  restore(copy, inner(state === undefined && value.ownAttributes ? new PyDict(value.ownAttributes) : (state ?? null)));
  for (const [name, held] of slotsOf(value)) slotsOf(copy).set(name, inner(held));
  if (value instanceof PyList && copy instanceof PyList) copy.items = value.items.map(inner);
  if (value instanceof PySet && copy instanceof PySet)
    copy.update(new PyList(toArray(withoutOverrides(value)).map(inner)));
  if (value instanceof PyException && copy instanceof PyException) copy.args = value.args.map(inner);
  if (value instanceof PyDict)
    for (const entry of [...value.entries()]) setItem(copy, inner(entry.key), inner(entry.value));
  return copy;
}

/** Asks an object to copy itself. Functions are shared, as in Python. */
function copyObject(value: PyObject, name: string, args: readonly Value[], copier: Copier): Value {
  const { type } = value;
  if (type instanceof PyClass) return callOverride(value, name, ...args) ?? copyInstance(value, type, copier);
  if (value instanceof BoundMethod) return new BoundMethod(copier.inner(value.self), value.target, type);
  const method = tryAttribute(value, name);
  if (method !== undefined) return call(method, args);
  const recipe = type.attributes.get('__reduce__');
  if (recipe !== undefined) return rebuild(call(recipe, [value]), copier);
  if (isCallable(value) && /function|method|cache/.test(type.name)) return value;
  throw unsupportedError(`Copying a ${type.fullName} object`);
}

function shallowCopy(value: Value): Value {
  if (!(value instanceof PyObject) || isAtomic(value)) return value;
  if (!value.type.isClass) {
    if (value instanceof PyTuple || value instanceof PyFrozenSet || value instanceof PySlice) return value;
    if (value instanceof PyList) return new PyList(value.items.slice());
    if (value instanceof PyDict) return new PyDict().merge(value);
    if (value instanceof PySet) return value.copy();
  }
  return copyObject(value, '__copy__', [], SHALLOW);
}

function copyContainer(value: PyObject, { inner, remember }: Copier): Value | undefined {
  if (value instanceof PyList) {
    const copy = remember(new PyList([]));
    copy.items = value.items.map(inner);
    return copy;
  }
  if (value instanceof PyDict) {
    const copy = remember(new PyDict());
    for (const entry of value.entries()) copy.setItem(inner(entry.key), inner(entry.value));
    return copy;
  }
  if (value instanceof PyTuple) {
    const items = value.items.map(inner);
    return items.every((item, position) => item === value.items[position]) ? value : new PyTuple(items);
  }
  if (value instanceof AnySet) return new (value instanceof PySet ? PySet : PyFrozenSet)(value.members.map(inner));
  return value instanceof PySlice ? new PySlice(inner(value.start), inner(value.stop), inner(value.step)) : undefined;
}

/** `memo` maps the `id` of each object met so far to its copy, so that sharing and cycles carry over. */
export function deepCopy(value: Value, memo: PyDict): Value {
  if (!(value instanceof PyObject) || isAtomic(value)) return value;
  tick();
  const address = addressOf(value);
  const known = memo.get(address);
  if (known !== undefined) return known;
  const copier: Copier = {
    inner: (part) => deepCopy(part, memo),
    remember(copy) {
      memo.setItem(address, copy);
      return copy;
    },
  };
  const container = value.type.isClass ? undefined : copyContainer(value, copier);
  if (container === undefined) return copier.remember(copyObject(value, '__deepcopy__', [memo], copier));
  // A cycle through one of its items may have copied a tuple meanwhile.
  return memo.get(address) ?? copier.remember(container);
}

export const copyModule = new PyModule('copy', {
  members: [
    keywordBuiltin('copy.copy', {
      doc: 'A new object with the same contents.',
      params: { x: anything },
      run: ({ x }) => shallowCopy(x),
    }),
    keywordBuiltin('copy.deepcopy', {
      doc: 'A copy of an object and of everything inside it.',
      params: { x: anything, memo: optional(instanceOf(PyDict)) },
      run: ({ x, memo = new PyDict() }) => deepCopy(x, memo),
    }),
  ],
  realNames: 'Error',
});
