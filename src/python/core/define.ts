// One declarative record per native function: it binds arguments, types the body, and feeds the editor's completion.

import { getAttribute } from './attributes';
import { BoundMethod } from './calling';
import { attributeError, isRaised, typeError, typeErrorType, unsupportedError } from './errors';
import { Placeholder } from './module';
import { plain } from './number';
import type { Param, ParamList } from './params';
import { str } from './repr';
import { PyType, typeName } from './type';
import { type Keywords, PyObject, type Value } from './value';

export type Params = Readonly<Record<string, Param<unknown>>>;
export type Arguments<Declared extends Params> = {
  [Name in keyof Declared]: Declared[Name] extends Param<infer Converted> ? Converted : never;
};

export interface Definition<Declared extends Params> {
  /** One sentence, shown by the editor. */
  readonly doc: string;
  /** In Python's order and with Python's names. */
  readonly params: Declared;
  /** Returning nothing returns `None`. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a body with no `return` has type void, not undefined
  run(args: Arguments<Declared>): Value | void;
}

/** Wraps a call, so that a library can word the errors of the layers below it. */
export type Guard = <Result>(work: () => Result) => Result;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** How many arguments a function takes, in the words of an error about too many. */
export function describePositionals(least: number, most: number): string {
  if (least < most) return `from ${least} to ${most} positional arguments`;
  return counted(most, 'positional argument');
}

const nativeFunctionType = new PyType('builtin_function_or_method');

export class NativeFunction extends PyObject {
  readonly name: string;
  readonly doc: string;
  readonly params: ParamList;

  constructor(
    readonly fullName: string,
    private readonly definition: Definition<Params>,
    private readonly guard?: Guard,
  ) {
    super();
    this.name = fullName.slice(fullName.lastIndexOf('.') + 1);
    this.doc = definition.doc;
    this.params = Object.entries(definition.params);
  }

  get type(): PyType {
    return nativeFunctionType;
  }

  /** The parameters of each way to call it. */
  get overloads(): readonly ParamList[] {
    return [this.params];
  }

  override call(positional: readonly Value[], keywords?: Keywords): Value {
    const work = (): Value => this.definition.run(this.bind(positional, keywords)) ?? null;
    try {
      return this.guard ? this.guard(work) : work();
    } catch (thrown) {
      // The real thing might well have been of the right type.
      if (isRaised(thrown, typeErrorType))
        for (const value of [...positional, ...(keywords?.values() ?? [])])
          if (value instanceof Placeholder) value.refuse();
      throw thrown;
    }
  }

  override repr(): string {
    return `<built-in function ${this.name}>`;
  }

  override missingAttribute(name: string): Value | undefined {
    const path = this.fullName.split('.');
    const ownLength = this.isMethod ? 2 : 1;
    if (name === '__name__') return this.name;
    if (name === '__qualname__') return path.slice(-ownLength).join('.');
    if (name === '__module__') return this.isMethod ? null : path.slice(0, -1).join('.') || 'builtins';
    if (name === '__doc__') throw unsupportedError(`The docstring of ${this.fullName}`);
    return undefined;
  }

  protected get isMethod(): boolean {
    return this.params[0]?.[0] === 'self';
  }

  private bind(positional: readonly Value[], keywords: Keywords | undefined): Record<string, unknown> {
    const unused = keywords?.size ? new Map(keywords) : undefined;
    this.checkNamesAndCount(positional.length, unused);
    const args: Record<string, unknown> = {};
    let taken = 0;
    for (const [name, param] of this.params) {
      const context = { owner: this, name };
      if (param.passing === 'restKeywords') {
        args[name] = unused ?? new Map();
      } else if (param.passing === 'rest') {
        args[name] = positional.slice(taken).map((value) => param.convert(value, context));
        taken = positional.length;
      } else {
        let value = param.passing === 'positionalOnly' ? undefined : unused?.get(name);
        if (value !== undefined) unused?.delete(name);
        if (param.passing !== 'keywordOnly' && taken < positional.length) {
          if (value !== undefined) throw typeError(`${this.name}() got multiple values for argument '${name}'`);
          value = positional[taken++];
        }
        if (value !== undefined) args[name] = param.convert(value, context);
        else if (param.fallback) args[name] = param.fallback.make(context);
        else throw typeError(`${this.name}() missing 1 required positional argument: '${name}'`);
      }
    }
    return args;
  }

  private tooMany(count: number): string {
    const hidden = Number(this.isMethod);
    const ordered = this.params
      .slice(hidden)
      .filter(([, { passing }]) => passing === 'either' || passing === 'positionalOnly');
    const required = ordered.filter(([, { fallback }]) => !fallback).length;
    const given = count - hidden;
    return `takes ${describePositionals(required, ordered.length)} but ${given} ${given === 1 ? 'was' : 'were'} given`;
  }

  private checkNamesAndCount(count: number, keywords: Keywords | undefined): void {
    let room = 0;
    let takesAnyKeyword = false;
    for (const [, { passing }] of this.params) {
      if (passing === 'rest') room = Number.POSITIVE_INFINITY;
      else if (passing === 'restKeywords') takesAnyKeyword = true;
      else if (passing !== 'keywordOnly') room++;
    }
    if (count > room) throw typeError(`${this.name}() ${this.tooMany(count)}`);
    if (!keywords || takesAnyKeyword) return;
    for (const keyword of keywords.keys()) {
      const passing = this.params.find(([name]) => name === keyword)?.[1].passing;
      if (passing !== 'either' && passing !== 'keywordOnly') {
        throw typeError(`${this.name}() got an unexpected keyword argument '${keyword}'`);
      }
    }
  }
}

export function define<Declared extends Params>(
  fullName: string,
  definition: Definition<Declared>,
  guard?: Guard,
): NativeFunction {
  return new NativeFunction(fullName, definition as Definition<Params>, guard);
}

const methodDescriptorType = new PyType('method_descriptor');

/** A native function on a type: it takes the instance as its first argument. */
export class NativeMethod extends PyObject {
  readonly type = methodDescriptorType;

  constructor(
    readonly target: PyObject,
    private readonly owner?: PyType,
  ) {
    super();
  }

  override getFor(instance: Value): Value {
    return new BoundMethod(instance, this.target, nativeFunctionType);
  }

  override call(positional: readonly Value[], keywords?: Keywords): Value {
    return this.target.call?.(positional, keywords) ?? null;
  }

  override repr(): string {
    const name = str(getAttribute(this, '__name__'));
    return `<method '${name}'${this.owner ? ` of '${this.owner.fullName}' objects` : ''}>`;
  }

  override missingAttribute(name: string): Value | undefined {
    return this.target.missingAttribute?.(name);
  }
}

export function addMethods(type: PyType, methods: Iterable<NativeFunction>): void {
  for (const method of methods) type.attributes.set(method.name, new NativeMethod(method, type));
}

export interface Accessors<Self> {
  get(self: Self): Value;
  set?(self: Self, value: Value): void;
  remove?(self: Self): void;
}

const propertyType = new PyType('getset_descriptor');

class NativeProperty<Self extends Value> extends PyObject {
  readonly type = propertyType;

  constructor(
    private readonly name: string,
    private readonly accessors: Accessors<Self>,
  ) {
    super();
    if (accessors.remove) this.deleteFor = (instance) => accessors.remove?.(instance as Self);
  }

  override getFor(instance: Value): Value {
    return this.accessors.get(plain(instance) as Self);
  }

  override setFor(instance: Value, value: Value): void {
    if (!this.accessors.set) {
      throw attributeError(`attribute '${this.name}' of '${typeName(instance)}' objects is not writable`);
    }
    this.accessors.set(instance as Self, value);
  }
}

/** `Self` is the class whose instances have this `type`. A bare function is a property that can only be read. */
export function addProperties<Self extends Value>(
  type: PyType,
  properties: Readonly<Record<string, Accessors<Self> | Accessors<Self>['get']>>,
): void {
  for (const [name, property] of Object.entries(properties)) {
    type.attributes.set(name, new NativeProperty(name, typeof property === 'function' ? { get: property } : property));
  }
}

/** Makes calling `type` call `maker`, whose record also gives the editor the type's signature. */
export function setConstructor(type: PyType, maker: NativeFunction): void {
  type.construct = (positional, keywords) => maker.call(positional, keywords);
  type.maker = maker;
}
