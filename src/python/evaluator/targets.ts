// Whatever can stand left of `=` or after `del`.

import { PyList, PySequence } from '../containers/sequences';
import { deleteAttribute, getAttribute, setAttribute } from '../core/attributes';
import { typeError, valueError } from '../core/errors';
import { isIterable, takeExactly, toArray } from '../core/iteration';
import type { Frame } from '../core/machine';
import type { OperationNode } from '../core/observer';
import { typeName } from '../core/type';
import type { Value } from '../core/value';
import { deleteItem, getItem, setItem } from '../operations/items';
import { inPlace } from '../operations/operators';
import type { Attribute, AugmentedAssignment, Expression, Sequence, Subscript } from '../syntax/tree';
import type { Compiler, Evaluate, Store } from './compiler';
import { operation } from './observing';
import { compileBind, compileLoad, compileUnbind } from './variables';

function unpackExactly(value: Value, count: number): readonly Value[] {
  const isPlain = value instanceof PySequence && value.iterate === PySequence.prototype.iterate;
  if (isPlain && value.items.length === count) return value.items.slice();
  return takeExactly(value, count);
}

function unpackAroundStar(value: Value, count: number, star: number): readonly Value[] {
  const items = toArray(value);
  if (items.length < count - 1) {
    throw valueError(`not enough values to unpack (expected at least ${count - 1}, got ${items.length})`);
  }
  const end = items.length - (count - 1 - star);
  return [...items.slice(0, star), new PyList(items.slice(star, end)), ...items.slice(end)];
}

function compileUnpacking(compiler: Compiler, target: Sequence, statement: OperationNode): Store {
  const star = target.items.findIndex((item) => item.kind === 'starred');
  const stores = target.items.map((item) =>
    compileStore(compiler, item.kind === 'starred' ? item.value : item, statement),
  );
  return (frame, value) => {
    compiler.machine.site = target.span;
    if (!isIterable(value)) throw typeError(`cannot unpack non-iterable ${typeName(value)} object`);
    const items = star < 0 ? unpackExactly(value, stores.length) : unpackAroundStar(value, stores.length, star);
    for (let position = 0; position < stores.length; position++) stores[position](frame, items[position]);
  };
}

/** A subscript or an attribute, as an object and a key into it. */
interface Place {
  readonly object: Evaluate;
  readonly key: Evaluate;
  read(object: Value, key: Value): Value;
  write(object: Value, key: Value, value: Value): void;
}

export function compilePlace(
  compiler: Compiler,
  target: Subscript | Attribute,
  statement: OperationNode = target,
  valueNode?: Expression,
): Place {
  const isItem = target.kind === 'subscript';
  const name = isItem ? '' : compiler.scope.mangle(target.name);
  const nodes = [target.object, isItem ? target.index : undefined];
  // CPython reports an attribute on the line of its name, which matters in a chain of calls.
  const site = isItem ? target.span : { ...target.span, line: target.nameSpan.line };
  const write = (object: Value, key: Value, value: Value): null => {
    if (isItem) setItem(object, key, value);
    else setAttribute(object, name, value);
    return null;
  };
  return {
    object: compiler.expression(target.object),
    key: isItem ? compiler.expression(target.index) : () => null,
    read: operation(compiler, target, nodes, isItem ? getItem : (object) => getAttribute(object, name), site),
    write: operation(compiler, statement, [...nodes, valueNode], write, site),
  };
}

export function compileStore(
  compiler: Compiler,
  target: Expression,
  statement: OperationNode = target,
  valueNode?: Expression,
): Store {
  switch (target.kind) {
    case 'name':
      return compileBind(compiler, target);
    case 'tuple':
    case 'list':
      return compileUnpacking(compiler, target, statement);
    case 'subscript':
    case 'attribute': {
      const { object, key, write } = compilePlace(compiler, target, statement, valueNode);
      return (frame, value) => write(object(frame), key(frame), value);
    }
    default:
      throw new Error(`The parser let ${target.kind} be assigned to`);
  }
}

export function compileAugmented(compiler: Compiler, node: AugmentedAssignment): (frame: Frame) => undefined {
  const { target, operator } = node;
  const operand = compiler.expression(node.value);
  const combine = operation(compiler, node, [target, node.value], (left, right) => inPlace(operator, left, right));
  if (target.kind === 'name') {
    const load = compileLoad(compiler, target);
    const store = compileBind(compiler, target);
    return (frame) => void store(frame, combine(load(frame), operand(frame)));
  }
  const place = compilePlace(compiler, target, node);
  return (frame) => {
    const object = place.object(frame);
    const key = place.key(frame);
    place.write(object, key, combine(place.read(object, key), operand(frame)));
    return undefined;
  };
}

export function compileDelete(compiler: Compiler, target: Expression): (frame: Frame) => void {
  if (target.kind === 'name') return compileUnbind(compiler, target);
  if (target.kind === 'tuple' || target.kind === 'list') {
    const parts = target.items.map((item) => compileDelete(compiler, item));
    return (frame) => {
      for (const part of parts) part(frame);
    };
  }
  if (target.kind !== 'subscript' && target.kind !== 'attribute')
    throw new Error(`The parser let ${target.kind} be deleted`);
  const place = compilePlace(compiler, target);
  return (frame) => {
    const object = place.object(frame);
    const key = place.key(frame);
    compiler.machine.site = target.span;
    if (target.kind === 'subscript') deleteItem(object, key);
    else deleteAttribute(object, compiler.scope.mangle(target.name));
  };
}
