import { mangle } from '../classes/creation';
import type { VariableOwner } from '../core/observer';
import { namesBoundBy, namesInTarget } from '../syntax/bindings';
import type { Block, Expression, Name, Statement } from '../syntax/tree';
import { walk } from './walk';

/** Where a variable lives: so many frames out, in that slot. */
export interface Address {
  readonly hops: number;
  readonly slot: number;
}

/** Deleting or updating a name makes it local too. */
function namesMadeLocalBy(node: Expression | Statement): Name[] {
  if (node.kind === 'delete') return node.targets.flatMap(namesInTarget);
  return node.kind === 'augmentedAssign' ? namesInTarget(node.target) : namesBoundBy(node);
}

function analyze(body: Block): { locals: string[]; globals: Set<string> } {
  const nodes = [...walk(body)];
  const declared = (kind: 'global' | 'nonlocal'): Set<string> =>
    new Set(nodes.flatMap((node) => (node.kind === kind && 'names' in node ? node.names : [])));
  const globals = declared('global');
  const nonlocals = declared('nonlocal');
  const names = nodes.flatMap(namesMadeLocalBy).map(({ name }) => name);
  return { globals, locals: names.filter((name) => !globals.has(name) && !nonlocals.has(name)) };
}

/** The frame of a class body has two slots: the class, once it is made, and the names that the body has bound. */
export const CLASS_SLOT = 0;
export const NAMESPACE_SLOT = 1;

interface ScopeDetails {
  readonly parent?: LexicalScope;
  readonly declaredGlobal?: ReadonlySet<string>;
  readonly firstParameter?: string;
  readonly className?: string;
  /** What a class body binds. The functions inside it cannot see these. */
  readonly members?: ReadonlySet<string>;
}

/** The variables of the module, a function, a class body or a comprehension, settled before any of it runs. */
export class LexicalScope {
  private readonly slots: ReadonlyMap<string, number>;

  private constructor(
    readonly kind: 'module' | 'function' | 'class' | 'comprehension',
    /** The prefix of `__qualname__` for functions defined here. */
    readonly prefix: string,
    names: Iterable<string>,
    private readonly details: ScopeDetails = {},
  ) {
    this.slots = new Map(Array.from(new Set(names), (name, slot) => [name, slot]));
  }

  static module(): LexicalScope {
    return new LexicalScope('module', '', []);
  }

  /** The parameters take the first slots, in order. */
  forFunction(name: string, parameters: readonly string[], body: Block): LexicalScope {
    const { locals, globals } = analyze(body);
    return new LexicalScope('function', `${this.prefix}${name}.<locals>.`, [...parameters, ...locals], {
      parent: this,
      declaredGlobal: globals,
      firstParameter: parameters[0],
      className: this.className,
    });
  }

  forClass(className: string, body: Block): LexicalScope {
    const { locals, globals } = analyze(body);
    return new LexicalScope('class', `${this.prefix}${className}.`, ['__class__'], {
      parent: this,
      declaredGlobal: globals,
      className,
      members: new Set([...locals, '__module__', '__qualname__', '__annotations__', '__doc__']),
    });
  }

  forComprehension(names: readonly string[]): LexicalScope {
    const { className, firstParameter } = this;
    return new LexicalScope('comprehension', this.prefix, names, { parent: this, className, firstParameter });
  }

  get size(): number {
    return this.slots.size;
  }

  /** The name of the nearest class around this code. */
  get className(): string | undefined {
    return this.details.className;
  }

  /** What `super()` takes as the instance. */
  get firstParameter(): string | undefined {
    return this.details.firstParameter;
  }

  mangle(name: string): string {
    return this.className === undefined ? name : mangle(name, this.className);
  }

  /** Whether this is a class body that binds the name. */
  hasMember(name: string): boolean {
    return this.details.members?.has(name) ?? false;
  }

  ownerOf(name: string): VariableOwner {
    if (this.hasMember(name)) return 'function';
    const address = this.resolve(name);
    if (!address) return 'module';
    return this.kind === 'comprehension' && address.hops === 0 ? 'comprehension' : 'function';
  }

  /** Undefined for a global. */
  resolve(name: string): Address | undefined {
    let hops = 0;
    for (let scope: LexicalScope | undefined = this; scope; scope = scope.details.parent, hops++) {
      if (scope.details.declaredGlobal?.has(name) && (hops === 0 || scope.kind !== 'class')) return undefined;
      const slot = scope.slots.get(name);
      if (slot !== undefined) return { hops, slot };
    }
    return undefined;
  }

  /** The variables that this code can see, other than globals, nearest first. */
  visibleNames(): string[] {
    return [...this.slots.keys(), ...(this.details.parent?.visibleNames() ?? [])];
  }
}
