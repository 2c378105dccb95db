// The kinds of parameter that a native function can declare.
import { toFloat, toIndex, toSize, truthy, tryString } from './conversion';
import { typeError, unsupportedError, valueError } from './errors';
import { toArray } from './iteration';
import { plain } from './number';
import { repr } from './repr';
import { typeName } from './type';
import type { Int, Keywords, Value } from './value';

export interface ParamContext {
  readonly owner: { readonly name: string; readonly fullName: string };
  readonly name: string;
}

export interface Param<Converted> {
  convert(value: Value, context: ParamContext): Converted;
  readonly passing: 'positionalOnly' | 'either' | 'rest' | 'keywordOnly' | 'restKeywords';
  /** What an omitted argument becomes, and how a signature shows it. Without it the argument is required. */
  readonly fallback?: { make(context: ParamContext): Converted; readonly text: string };
  /** We do not honour it, so it may only be left at its default. */
  readonly isUnsupported?: boolean;
}

export type ParamList = readonly (readonly [name: string, param: Param<unknown>])[];

export function param<Converted>(convert: (value: Value, context: ParamContext) => Converted): Param<Converted> {
  return { convert, passing: 'either' };
}

export const anything: Param<Value> = param((value) => value);
/** An integer that counts or positions something. */
export const int: Param<number> = param(toSize);
export const unboundedInt: Param<Int> = param(toIndex);
export const float: Param<number> = param(toFloat);
/** Any value, read for its truth. */
export const flag: Param<boolean> = param(truthy);
/** Any iterable, read to its end. */
export const items: Param<Value[]> = param(toArray);

export const string: Param<string> = param((value, { owner, name }) => {
  const text = tryString(value);
  if (text !== undefined) return text;
  throw typeError(`${owner.name}() argument '${name}' must be str, not ${typeName(value)}`);
});

export function oneOf<const Choice extends string>(...choices: Choice[]): Param<Choice> {
  return param((value, { name }) => {
    const choice = choices.find((candidate) => candidate === value);
    if (choice !== undefined) return choice;
    throw valueError(`${name} must be one of ${choices.map(repr).join(', ')} (got ${repr(value)})`);
  });
}

export function instanceOf<Instance>(kind: abstract new (...args: never[]) => Instance): Param<Instance> {
  return param((value, { owner, name }) => {
    if (value instanceof kind) return value;
    throw typeError(`${owner.name}() argument '${name}' cannot be of type '${typeName(value)}'`);
  });
}

/** May be omitted or `None`; either gives undefined. */
export function optional<Converted>(inner: Param<Converted>): Param<Converted | undefined> {
  return {
    convert: (value, context) => (value === null ? undefined : inner.convert(value, context)),
    passing: inner.passing,
    fallback: { make: () => undefined, text: 'None' },
  };
}

/** May be omitted, which gives undefined. `None` is a value like any other. */
export function omittable<Converted>(inner: Param<Converted>): Param<Converted | undefined> {
  return { ...inner, fallback: { make: () => undefined, text: '...' } };
}

/** When omitted, it is as if the Python value `fallback` had been passed. */
export function withDefault<Converted>(inner: Param<Converted>, fallback: Value): Param<Converted> {
  return { ...inner, fallback: { make: (context) => inner.convert(fallback, context), text: repr(fallback) } };
}

export function keywordOnly<Converted>(inner: Param<Converted>): Param<Converted> {
  return { ...inner, passing: 'keywordOnly' };
}

export function positionalOnly<Converted>(inner: Param<Converted>): Param<Converted> {
  return { ...inner, passing: 'positionalOnly' };
}

/** `*args`. The binder converts each argument with `inner` and collects them. */
export function rest<Converted>(inner: Param<Converted>): Param<Converted[]> {
  return { convert: inner.convert, passing: 'rest' } as Param<Converted[]>;
}

/** `**kwargs`. The binder fills it in. */
export const restKeywords: Param<Keywords> = { convert: () => new Map(), passing: 'restKeywords' };

/** An argument that we do not honour. It may only be left at the real function's default. */
export function unsupportedUnless(fallback: null | boolean | number | string): Param<undefined> {
  const check = param((value, { owner, name }) => {
    if (plain(value) !== fallback) throw unsupportedError(`The argument '${name}' of ${owner.fullName}`);
    return undefined;
  });
  return { ...withDefault(check, fallback), isUnsupported: true };
}

export const unsupported: Param<undefined> = unsupportedUnless(null);
