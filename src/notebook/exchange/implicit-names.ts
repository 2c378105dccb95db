// Which names a program reads without having bound them. Stridescope supplies some, and real Python would raise.

import { loopNamesOf, namesBoundBy } from '../../python/syntax/bindings';
import { defaultsOf, forEachChild, type TreeNode } from '../../python/syntax/children';
import type { Block } from '../../python/syntax/tree';

/** The names that a block has bound so far, and those that it has read from outside. */
class Scope {
  private readonly bound: Set<string>;
  private readonly imported = new Set<string>();
  private readonly readEarly = new Set<string>();
  /** By the functions in it, which run later. */
  private readonly readLater = new Set<string>();

  constructor(nodes: readonly TreeNode[], parameters: readonly string[] = []) {
    this.bound = new Set(parameters);
    nodes.forEach(this.visit);
  }

  /** A function may be called before an import further down, and importing twice does no harm. */
  get unbound(): string[] {
    return [
      ...this.readEarly,
      ...[...this.readLater].filter((name) => !this.bound.has(name) || this.imported.has(name)),
    ];
  }

  /** A name that a function binds anywhere is its own throughout. */
  private get free(): string[] {
    return this.unbound.filter((name) => !this.bound.has(name));
  }

  private read(name: string): void {
    if (!this.bound.has(name)) this.readEarly.add(name);
  }

  private readonly visit = (node: TreeNode): void => {
    // What is assigned is worked out before the name is bound, as in `F = F.relu(x)`.
    if (node.kind === 'assign' || node.kind === 'walrus') this.visit(node.value);
    for (const { name } of namesBoundBy(node)) {
      this.bound.add(name);
      if (node.kind === 'import' || node.kind === 'importFrom') this.imported.add(name);
    }
    switch (node.kind) {
      case 'name':
        this.read(node.name);
        return;
      case 'assign':
        node.targets.forEach(this.visit);
        return;
      case 'walrus':
        return;
      case 'function':
      case 'lambda': {
        const isLambda = node.kind === 'lambda';
        [...(isLambda ? [] : node.decorators), ...defaultsOf(node.parameters)].forEach(this.visit);
        const parameters = node.parameters.map(({ name }) => name);
        for (const name of new Scope(isLambda ? [node.body] : node.body, parameters).free) this.readLater.add(name);
        return;
      }
      case 'class': {
        [...node.decorators, ...node.bases, ...node.keywords.map(({ value }) => value)].forEach(this.visit);
        // Methods do not see the names of their class.
        const { readEarly, readLater } = new Scope(node.body);
        for (const name of readEarly) this.read(name);
        for (const name of readLater) this.readLater.add(name);
        return;
      }
      case 'comprehension': {
        const children: TreeNode[] = [];
        forEachChild(node, (child) => children.push(child));
        const targets = loopNamesOf(node).map(({ name }) => name);
        this.visit(children[0]);
        for (const name of new Scope(children.slice(1), targets).free) this.read(name);
        return;
      }
      default:
        forEachChild(node, this.visit);
    }
  };
}

export function unboundNames(program: Block): Set<string> {
  return new Set(new Scope(program).unbound);
}
