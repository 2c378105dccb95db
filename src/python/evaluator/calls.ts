// Call expressions, and the lists of values with `*` in them that calls and displays share.

import { superType } from '../classes/super';
import { asMapping } from '../containers/dict';
import { tryAttribute } from '../core/attributes';
import { BoundMethod, call } from '../core/calling';
import { tryString } from '../core/conversion';
import { typeError } from '../core/errors';
import { isIterable, toArray } from '../core/iteration';
import type { Frame } from '../core/machine';
import { str } from '../core/repr';
import { typeName } from '../core/type';
import { type Keywords, PyObject, type Value } from '../core/value';
import type { Span } from '../syntax/source';
import type { Call, ClassDefinition, Expression } from '../syntax/tree';
import type { Compiler, Evaluate } from './compiler';

export function compileItems(compiler: Compiler, nodes: readonly Expression[]): (frame: Frame) => Value[] {
  const items = nodes.map((node) => compiler.expression(node.kind === 'starred' ? node.value : node));
  if (!nodes.some((node) => node.kind === 'starred')) {
    return (frame) => {
      const values = new Array<Value>(items.length);
      for (let position = 0; position < items.length; position++) values[position] = items[position](frame);
      return values;
    };
  }
  return (frame) =>
    nodes.flatMap((node, position) => {
      const value = items[position](frame);
      if (node.kind !== 'starred') return [value];
      compiler.machine.site = node.span;
      if (!isIterable(value)) throw typeError(`Value after * must be an iterable, not ${typeName(value)}`);
      return toArray(value);
    });
}

/** A callee as CPython names it when its arguments cannot be unpacked: `print()`, `list.append()`, `__main__.f()`. */
function describeCallee(target: Value): string {
  const name = tryAttribute(target, '__qualname__');
  if (typeof name !== 'string') return str(target);
  const module = tryAttribute(target, '__module__');
  return typeof module === 'string' && module !== 'builtins' ? `${module}.${name}()` : `${name}()`;
}

/** `super()` stands for `super(__class__, self)`. */
function compileSuperArguments(compiler: Compiler, span: Span): (frame: Frame, target: Value) => Value[] {
  const { className, firstParameter } = compiler.scope;
  if (className === undefined || firstParameter === undefined) return () => [];
  const loads = ['__class__', firstParameter].map((name) => compiler.expression({ kind: 'name', name, span }));
  return (frame, target) => (target === superType ? loads.map((load) => load(frame)) : []);
}

function compilePositional(
  compiler: Compiler,
  { callee, positional, span }: Call,
): (frame: Frame, target: Value) => Value[] {
  if (callee.kind === 'name' && callee.name === 'super' && positional.length === 0)
    return compileSuperArguments(compiler, span);
  const [first] = positional;
  if (positional.length !== 1 || first.kind !== 'starred') return compileItems(compiler, positional);
  const makeValue = compiler.expression(first.value);
  return (frame, target) => {
    const value = makeValue(frame);
    compiler.machine.site = span;
    if (isIterable(value)) return toArray(value);
    throw typeError(`${describeCallee(target)} argument after * must be an iterable, not ${typeName(value)}`);
  };
}

export function compileKeywords(
  compiler: Compiler,
  node: Call | ClassDefinition,
): (frame: Frame, target: Value) => Keywords | undefined {
  if (node.keywords.length === 0) return () => undefined;
  const values = node.keywords.map(({ value }) => compiler.expression(value));
  return (frame, target) => {
    const keywords = new Map<string, Value>();
    const add = (key: Value, value: Value): void => {
      const name = tryString(key);
      if (name === undefined) throw typeError('keywords must be strings');
      if (keywords.has(name))
        throw typeError(`${describeCallee(target)} got multiple values for keyword argument '${name}'`);
      keywords.set(name, value);
    };
    for (const [position, { name }] of node.keywords.entries()) {
      const value = values[position](frame);
      compiler.machine.site = node.span;
      const mapping = name === undefined ? asMapping(value) : undefined;
      if (name !== undefined) add(name, value);
      else if (mapping) for (const entry of mapping.entries()) add(entry.key, entry.value);
      else throw typeError(`${describeCallee(target)} argument after ** must be a mapping, not ${typeName(value)}`);
    }
    return keywords;
  };
}

/** The expressions behind the receiver and the arguments, in the order that the observer gets their values. */
function operandNodes({ callee, positional, keywords }: Call): (Expression | undefined)[] {
  const receiver = callee.kind === 'attribute' ? callee.object : undefined;
  const unpacks = positional.some(({ kind }) => kind === 'starred') || keywords.some(({ name }) => name === undefined);
  return unpacks ? [receiver] : [receiver, ...positional, ...keywords.map(({ value }) => value)];
}

export function compileCall(compiler: Compiler, node: Call): Evaluate {
  const { machine, observer } = compiler;
  const callee = compiler.expression(node.callee);
  const makePositional = compilePositional(compiler, node);
  const makeKeywords = compileKeywords(compiler, node);
  const nodes = operandNodes(node);
  // CPython reports a method call on the line of the method's name.
  const site = node.callee.kind === 'attribute' ? { ...node.span, line: node.callee.nameSpan.line } : node.span;
  const begin = (target: Value, positional: readonly Value[], keywords: Keywords | undefined): number | undefined => {
    machine.site = site;
    return observer?.beginOperation(node, {
      values: [target instanceof BoundMethod ? target.self : null, ...positional, ...(keywords?.values() ?? [])],
      nodes,
      callee: target instanceof BoundMethod ? target.target : target,
    });
  };
  // This closure stays on the host's stack for the whole call, so it keeps few variables and calls the target itself.
  return (frame) => {
    const began = machine.clock;
    const target = callee(frame);
    const positional = makePositional(frame, target);
    const keywords = makeKeywords(frame, target);
    const mark = begin(target, positional, keywords);
    const result =
      target instanceof PyObject && target.call
        ? target.call(positional, keywords)
        : call(target, positional, keywords);
    if (mark !== undefined) observer?.endOperation(mark, result);
    machine.cleanups.after(began, result);
    return result;
  };
}
