// The `match` statement.

import { isInstanceOf } from '../builtins/class-checks';
import { bytesType } from '../containers/bytes';
import { asMapping, dictType, PyDict } from '../containers/dict';
import { isMapping, isSequence } from '../containers/kinds';
import { listType, PyList, tupleType } from '../containers/sequences';
import { frozenSetType, setType } from '../containers/set';
import { tryAttribute } from '../core/attributes';
import { compare } from '../core/comparison';
import { truthy } from '../core/conversion';
import { typeError } from '../core/errors';
import { identical } from '../core/identity';
import { toArray } from '../core/iteration';
import type { Frame } from '../core/machine';
import { Placeholder } from '../core/module';
import { str } from '../core/repr';
import { floatType, intType, isInstance, PyType, stringType } from '../core/type';
import { PyObject, type Value } from '../core/value';
import type { Block, Match, Name, Pattern } from '../syntax/tree';
import type { Compiler } from './compiler';
import { compileHeader, inScope } from './observing';
import { compileBind } from './variables';

type Of<Form extends Pattern['form']> = Extract<Pattern, { form: Form }>;

/** Names are bound only once the whole pattern has matched, so a matcher adds its bindings to a list. */
type Bindings = ((frame: Frame) => void)[];
type Matcher = (frame: Frame, subject: Value, bindings: Bindings) => boolean;

/** In `int(n)`, the inner pattern takes the whole subject. */
const MATCHING_THEMSELVES = [
  intType,
  floatType,
  stringType,
  bytesType,
  listType,
  tupleType,
  dictType,
  setType,
  frozenSetType,
];

function compileCapture(compiler: Compiler, name: Name | undefined): Matcher {
  const bind = name && compileBind(compiler, name);
  return (_, subject, bindings) => !bind || bindings.push((frame) => bind(frame, subject)) > 0;
}

function fitsSequencePattern(subject: Value): boolean {
  if (subject instanceof PyObject && subject.matchesAsSequence) return subject.matchesAsSequence();
  return isSequence(subject) && !isInstance(subject, stringType) && !isInstance(subject, bytesType);
}

function compileSequence(compiler: Compiler, { items }: Of<'sequence'>): Matcher {
  const matchers = items.map((item) => compilePattern(compiler, item));
  const star = items.findIndex(({ form }) => form === 'star');
  return (frame, subject, bindings) => {
    if (!fitsSequencePattern(subject)) return false;
    const values = toArray(subject);
    if (star < 0 ? values.length !== items.length : values.length < items.length - 1) return false;
    if (star >= 0) values.splice(star, 0, new PyList(values.splice(star, values.length - items.length + 1)));
    return matchers.every((matches, position) => matches(frame, values[position], bindings));
  };
}

function compileMapping(compiler: Compiler, { keys, items, name }: Of<'mapping'>): Matcher {
  const makeKeys = keys.map((key) => compiler.expression(key));
  const matchers = items.map((item) => compilePattern(compiler, item));
  const captureRest = compileCapture(compiler, name);
  return (frame, subject, bindings) => {
    const mapping = isMapping(subject) && asMapping(subject);
    if (!mapping) return false;
    const rest = new PyDict().merge(mapping);
    const values = makeKeys.map((makeKey) => rest.take(makeKey(frame)));
    const fits = (value: Value | undefined, position: number): boolean =>
      value !== undefined && matchers[position](frame, value, bindings);
    return values.every(fits) && captureRest(frame, rest, bindings);
  };
}

/** What the positional patterns of a class pattern are matched with. Undefined stands for a missing attribute. */
function positionalValues(type: PyType, subject: Value, count: number): (Value | undefined)[] {
  if (count === 0) return [];
  const declared = tryAttribute(type, '__match_args__');
  const isWhole = declared === undefined && MATCHING_THEMSELVES.some((base) => type.inherits(base));
  const names = declared === undefined ? [] : toArray(declared);
  const allowed = isWhole ? 1 : names.length;
  if (count > allowed) {
    throw typeError(
      `${type.fullName}() accepts ${allowed} positional sub-pattern${allowed === 1 ? '' : 's'} (${count} given)`,
    );
  }
  return isWhole ? [subject] : names.slice(0, count).map((name) => tryAttribute(subject, str(name)));
}

function compileClass(compiler: Compiler, { value, attributes, items }: Of<'class'>): Matcher {
  const makeType = compiler.expression(value);
  const matchers = items.map((item) => compilePattern(compiler, item));
  return (frame, subject, bindings) => {
    const type = makeType(frame);
    compiler.machine.site = value.span;
    const isOne = (type instanceof PyType || type instanceof Placeholder) && isInstanceOf(subject, type);
    if (!(type instanceof PyType)) throw typeError('called match pattern must be a class');
    if (!isOne) return false;
    const values = [
      ...positionalValues(type, subject, items.length - attributes.length),
      ...attributes.map((name) => tryAttribute(subject, name)),
    ];
    return values.every((part, position) => part !== undefined && matchers[position](frame, part, bindings));
  };
}

function compilePattern(compiler: Compiler, pattern: Pattern): Matcher {
  switch (pattern.form) {
    case 'value': {
      const { value } = pattern;
      const evaluate = compiler.expression(value);
      const isSingleton = value.kind === 'constant' && (value.value === null || typeof value.value === 'boolean');
      return (frame, subject) => {
        const expected = evaluate(frame);
        compiler.machine.site = value.span;
        return isSingleton ? identical(subject, expected) : truthy(compare('==', subject, expected));
      };
    }
    case 'star':
    case 'capture': {
      const inner = pattern.pattern && compilePattern(compiler, pattern.pattern);
      const capture = compileCapture(compiler, pattern.name);
      return (frame, subject, bindings) =>
        (inner?.(frame, subject, bindings) ?? true) && capture(frame, subject, bindings);
    }
    case 'alternatives': {
      // They all bind the same names, so the one that matches overwrites whatever a failed one left.
      const matchers = pattern.items.map((item) => compilePattern(compiler, item));
      return (frame, subject, bindings) => matchers.some((matches) => matches(frame, subject, bindings));
    }
    case 'sequence':
      return compileSequence(compiler, pattern);
    case 'mapping':
      return compileMapping(compiler, pattern);
    case 'class':
      return compileClass(compiler, pattern);
  }
}

export function compileMatch<Result>(
  compiler: Compiler,
  node: Match,
  compileBranch: (block: Block) => (frame: Frame) => Result,
): (frame: Frame) => Result {
  const makeSubject = compileHeader(compiler, node.subject);
  const cases = node.cases.map(({ pattern, guard, body }) => ({
    matches: compilePattern(compiler, pattern),
    guard: guard && compiler.expression(guard),
    body: compileBranch(body),
  }));
  const nothing = compileBranch([]);
  return (frame) => {
    const subject = makeSubject(frame);
    const choose = inScope(compiler, 'statement', node.subject.span, () =>
      cases.find(({ matches, guard }) => {
        const bindings: Bindings = [];
        if (!matches(frame, subject, bindings)) return false;
        for (const bind of bindings) bind(frame);
        return !guard || truthy(guard(frame));
      }),
    );
    return (choose(frame)?.body ?? nothing)(frame);
  };
}
