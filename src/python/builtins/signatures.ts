// `define` for the functions that CPython writes in C, which word a bad call in their own way.

import { tryString } from '../core/conversion';
import { counted, type Definition, NativeFunction, type Params } from '../core/define';
import { typeError } from '../core/errors';
import { hasten } from '../core/machine';
import { type Param, param, positionalOnly } from '../core/params';
import { isInstance, type PyType, stringType, typeName } from '../core/type';
import type { Keywords, Value } from '../core/value';

class Builtin extends NativeFunction {
  /** How many arguments the messages leave out: 1 for a method's `self`. */
  private readonly hidden: number;
  private readonly required: readonly string[];
  private readonly most: number;
  private readonly keywordNames: readonly string[];
  private readonly takesAnyKeyword: boolean;
  private readonly isPositional: boolean;

  constructor(fullName: string, definition: Definition<Params>) {
    super(fullName, definition);
    this.hidden = Number(this.isMethod);
    const passedAs = (...ways: Param<unknown>['passing'][]) =>
      this.params.slice(this.hidden).filter(([, { passing }]) => ways.includes(passing));
    const ordered = passedAs('positionalOnly', 'either');
    this.required = ordered.filter(([, { fallback }]) => !fallback).map(([name]) => name);
    this.most = passedAs('rest').length > 0 ? Number.POSITIVE_INFINITY : ordered.length;
    this.keywordNames = passedAs('either', 'keywordOnly').map(([name]) => name);
    this.takesAnyKeyword = passedAs('restKeywords').length > 0;
    this.isPositional = passedAs('either').length === 0;
  }

  override call(positional: readonly Value[], keywords?: Keywords): Value {
    const given = positional.length - this.hidden;
    if (keywords?.size || given < this.required.length || given > this.most) {
      const complaint = this.complaintAbout(given, keywords ?? new Map());
      if (complaint) throw typeError(complaint);
    }
    return super.call(positional, keywords);
  }

  private complaintAbout(given: number, keywords: Keywords): string | undefined {
    if (given < 0) return `unbound method ${this.fullName}() needs an argument`;
    const hasKeywords = this.takesAnyKeyword || this.keywordNames.length > 0;
    if (!hasKeywords && keywords.size > 0) return `${this.fullName}() takes no keyword arguments`;
    const complaint = this.isPositional ? this.wrongCount(given, hasKeywords) : this.wrongBinding(given, keywords);
    if (complaint || this.takesAnyKeyword) return complaint;
    const unknown = [...keywords.keys()].find((name) => !this.keywordNames.includes(name));
    return unknown && `'${unknown}' is an invalid keyword argument for ${this.name}()`;
  }

  private wrongCount(given: number, hasKeywords: boolean): string | undefined {
    const { name, fullName, most } = this;
    const least = this.required.length;
    if (given >= least && given <= most) return undefined;
    if (most === 0) {
      return hasKeywords
        ? `${name}() takes no positional arguments`
        : `${fullName}() takes no arguments (${given} given)`;
    }
    if (least === 1 && most === 1 && !hasKeywords) return `${fullName}() takes exactly one argument (${given} given)`;
    const bound = least === most ? '' : given < least ? 'at least ' : 'at most ';
    return `${name} expected ${bound}${counted(given < least ? least : most, 'argument')}, got ${given}`;
  }

  private wrongBinding(given: number, keywords: Keywords): string | undefined {
    const { name, most, required } = this;
    const declared = this.params.slice(this.hidden);
    if (given > most) {
      const noun = given > declared.length ? 'argument' : 'positional argument';
      return `${name}() takes at most ${counted(given > declared.length ? declared.length : most, noun)} (${given} given)`;
    }
    for (const [position, [parameter, { passing }]] of declared.entries()) {
      const isNamed = passing === 'either' && keywords.has(parameter);
      if (position < given && isNamed) {
        return `argument for ${name}() given by name ('${parameter}') and position (${position + 1})`;
      }
      if (position < given || isNamed || !required.includes(parameter)) continue;
      if (passing === 'either') return `${name}() missing required argument '${parameter}' (pos ${position + 1})`;
      return `${name}() takes at least ${counted(position + 1, 'positional argument')} (${given} given)`;
    }
    return undefined;
  }
}

/** A function whose parameters can be named in a call, unless they say otherwise. */
export function keywordBuiltin<Declared extends Params>(
  fullName: string,
  definition: Definition<Declared>,
): NativeFunction {
  return new Builtin(fullName, definition as Definition<Params>);
}

/** A function whose parameters are all positional, but for those marked `keywordOnly`. */
export function builtin<Declared extends Params>(fullName: string, definition: Definition<Declared>): NativeFunction {
  const params = Object.entries(definition.params).map(([name, declared]) => [
    name,
    declared.passing === 'either' ? positionalOnly(declared) : declared,
  ]);
  return keywordBuiltin<Declared>(fullName, { ...definition, params: Object.fromEntries(params) });
}

/** A method's `self`. `Self` is how instances of `type` are represented. */
export function receiver<Self extends Value>(type: PyType): Param<Self> {
  return positionalOnly(
    param((value, { owner }) => {
      const text = type === stringType ? tryString(value) : undefined;
      // Nearly every method of a string reads all of it.
      if (text) hasten(text.length);
      if (isInstance(value, type)) return (text ?? value) as Self;
      throw typeError(
        `descriptor '${owner.name}' for '${type.name}' objects doesn't apply to a '${typeName(value)}' object`,
      );
    }),
  );
}

/** A string, where CPython has its own words for anything else. */
export function stringOr(complain: (givenType: string, owner: string) => string): Param<string> {
  return param((value, { owner }) => {
    const text = tryString(value);
    if (text !== undefined) return text;
    throw typeError(complain(typeName(value), owner.name));
  });
}

/** Records names, separated by white space, that the real type has and ours lacks. */
export function addRealNames(type: PyType, names: string): void {
  for (const name of names.trim().split(/\s+/)) type.realNames.add(name);
}
