import { suggestAttributes } from './attributes';
import { attributeError, UnsupportedError, unsupportedError } from './errors';
import { perRun } from './machine';
import { Opaque } from './opaque';
import { PyType } from './type';
import { PyObject, type Value } from './value';

const moduleType = new PyType('module');

export type Member = PyObject & { readonly name: string };

export interface ModuleContents {
  /** Functions and types, each under its own name. */
  readonly members?: Iterable<Member>;
  /** Constants, aliases and submodules. */
  readonly values?: Readonly<Record<string, Value>>;
  /** Makes the values that a program can change, anew for each run. */
  readonly variables?: () => Readonly<Record<string, Value>>;
  /** The real module's public names, separated by white space. Using one that we lack is unsupported. */
  readonly realNames?: string;
  /** For a module of which we have only a corner: any other name is unsupported. */
  readonly isFragment?: boolean;
  /** The whole message for each name that the real module has dropped. */
  readonly removedNames?: ReadonlyMap<string, string>;
}

export class PyModule extends PyObject {
  readonly type = moduleType;
  /** Shared by all runs, so never changed: what a program assigns goes to `ownAttributes`. */
  readonly members: ReadonlyMap<string, Value>;
  readonly realNames: ReadonlySet<string>;
  private readonly removedNames: ModuleContents['removedNames'];
  readonly isFragment: boolean;

  constructor(
    readonly name: string,
    { members = [], values = {}, variables, realNames = '', removedNames, isFragment = false }: ModuleContents,
  ) {
    super();
    const named = Array.from(members, (member) => [member.name, member] as const);
    this.members = new Map<string, Value>([['__name__', name], ...named, ...Object.entries(values)]);
    this.realNames = new Set(realNames.split(/\s+/));
    this.removedNames = removedNames;
    this.isFragment = isFragment;
    Object.defineProperty(this, 'ownAttributes', { get: perRun(() => new Map(Object.entries(variables?.() ?? {}))) });
  }

  has(name: string): boolean {
    return this.members.has(name) || this.ownAttributes?.has(name) === true;
  }

  realOneMayHave(name: string): boolean {
    return this.isFragment || this.realNames.has(name) || /^__(doc|file|package|spec)__$/.test(name);
  }

  override missingAttribute(name: string): Value {
    const member = this.members.get(name);
    if (member !== undefined) return member;
    if (this.realOneMayHave(name)) throw unsupportedError(`${this.name}.${name}`);
    const removal = this.removedNames?.get(name);
    if (removal) throw attributeError(removal);
    throw suggestAttributes(attributeError(`module '${this.name}' has no attribute '${name}'`), this, name);
  }

  override otherNames(): string[] {
    return [...this.members.keys(), ...this.realNames].filter((name) => name !== '');
  }

  override repr(): string {
    return `<module '${this.name}'>`;
  }
}

const placeholderType = new PyType('placeholder');

/** Raised by the use of a placeholder. */
export class PlaceholderError extends UnsupportedError {}

/** Stands for something that we lack, so that a file can import it. Any use of it is unsupported. */
export class Placeholder extends Opaque {
  readonly type = placeholderType;

  constructor(readonly name: string) {
    super();
  }

  refuse(): never {
    throw new PlaceholderError(this.name);
  }

  override missingAttribute(name: string): Value {
    throw new PlaceholderError(`${this.name}.${name}`);
  }

  override call = this.refuse;
  override writeAttribute = this.refuse;
  override enter = this.refuse;
}
