// What a notebook's text defines, and where its names are used. Nothing here runs any of it.

import { loopNamesOf, namesBoundBy } from '../../python/syntax/bindings';
import { forEachChild, type TreeNode } from '../../python/syntax/children';
import { textOf } from '../../python/syntax/source';
import type { Block, ClassDefinition, Expression, FunctionDefinition, Name, Statement } from '../../python/syntax/tree';

export function nodesIn(roots: readonly TreeNode[]): TreeNode[] {
  const nodes = [...roots];
  for (const node of nodes) forEachChild(node, (child) => nodes.push(child));
  return nodes.sort((one, other) => one.span.start - other.span.start);
}

/** `softmax`, for both `softmax` and `F.softmax`. */
export function lastName(node: Expression): string {
  return node.kind === 'name' || node.kind === 'attribute' ? node.name : '';
}

export function integerOf(node: Expression | undefined): number | undefined {
  if (node?.kind === 'constant' && typeof node.value === 'number') return node.value;
  const size = node?.kind === 'unary' && node.operator === '-' ? integerOf(node.operand) : undefined;
  return size && -size;
}

export function stringOf(node: Expression | undefined): string | undefined {
  return node?.kind === 'constant' && typeof node.value === 'string' ? node.value : undefined;
}

/** The names that a node assigns to without reading them, in whichever scope. */
export function targetsOf(node: TreeNode): Name[] {
  return node.kind === 'comprehension' ? loopNamesOf(node) : namesBoundBy(node);
}

export class Outline {
  private readonly parents = new Map<TreeNode, TreeNode>();
  private readonly topLevel = new Map<string, Statement>();
  readonly statements: Block;

  constructor(blocks: readonly Block[]) {
    const statements = blocks.flat();
    this.statements = statements;
    for (const node of nodesIn(statements)) forEachChild(node, (child) => this.parents.set(child, node));
    for (const statement of statements) for (const { name } of targetsOf(statement)) this.topLevel.set(name, statement);
  }

  parentOf(node: TreeNode): TreeNode | undefined {
    return this.parents.get(node);
  }

  around<Kind extends TreeNode['kind']>(node: TreeNode, kind: Kind): Extract<TreeNode, { kind: Kind }> | undefined {
    let ancestor = this.parentOf(node);
    while (ancestor && ancestor.kind !== kind) ancestor = this.parentOf(ancestor);
    return ancestor as Extract<TreeNode, { kind: Kind }> | undefined;
  }

  /** The last top-level statement that binds the name. */
  definitionOf(name: string): Statement | undefined {
    return this.topLevel.get(name);
  }

  classes(): ClassDefinition[] {
    return [...this.topLevel.values()].filter((statement) => statement.kind === 'class');
  }

  /** The class, and then those of its ancestors that the notebook defines. */
  ancestry(node: ClassDefinition): ClassDefinition[] {
    const found = new Set([node]);
    for (const { bases } of found) {
      for (const base of bases) {
        const definition = base.kind === 'name' ? this.definitionOf(base.name) : undefined;
        if (definition?.kind === 'class') found.add(definition);
      }
    }
    return [...found];
  }

  /** The first of these methods that the class has. */
  methodOf(node: ClassDefinition, ...names: string[]): FunctionDefinition | undefined {
    const methods = this.ancestry(node).flatMap(({ body }) => body.filter(({ kind }) => kind === 'function'));
    return names
      .flatMap((name) => (methods as FunctionDefinition[]).filter((method) => method.name.name === name))
      .at(0);
  }

  /** What calling an instance runs. */
  forwardOf(node: ClassDefinition): FunctionDefinition | undefined {
    return this.methodOf(node, 'forward', '__call__');
  }

  /** The reads of names that neither a function nor a comprehension among these nodes binds. */
  globalReads(roots: readonly TreeNode[]): Name[] {
    const reads: Name[] = [];
    const visit = (node: TreeNode, hidden: ReadonlySet<string>): void => {
      if (node.kind === 'name' && !hidden.has(node.name) && !this.isTarget(node)) reads.push(node);
      const own = localNames(node);
      const inner = own.length > 0 ? new Set([...hidden, ...own]) : hidden;
      forEachChild(node, (child) => visit(child, inner));
    };
    for (const root of roots) visit(root, new Set());
    return reads;
  }

  /** These statements, and the top-level ones that they need by name, however indirectly. */
  neededBy(roots: readonly Statement[]): Statement[] {
    const needed = new Set(roots);
    for (const statement of needed) {
      for (const { name } of this.globalReads([statement])) needed.add(this.definitionOf(name) ?? statement);
    }
    return [...needed];
  }

  /** The places where the value that a name has at the start of a block is read. */
  readsOf(name: string, block: Block): Name[] {
    const rebinding = block.findIndex((statement) => targetsOf(statement).some((target) => target.name === name));
    return this.globalReads(rebinding < 0 ? block : block.slice(0, rebinding + 1)).filter((read) => read.name === name);
  }

  /** Each `self.name` in a class. */
  mentionsOfAttribute(owner: ClassDefinition, name: string): Expression[] {
    return nodesIn(this.ancestry(owner)).filter(
      (node): node is Expression => node.kind === 'attribute' && textOf(node.span) === `self.${name}`,
    );
  }

  private isTarget(node: Name): boolean {
    let parent = this.parentOf(node);
    while (parent && ['tuple', 'list', 'starred'].includes(parent.kind)) parent = this.parentOf(parent);
    return parent !== undefined && targetsOf(parent).includes(node);
  }
}

function localNames(node: TreeNode): string[] {
  if (node.kind === 'comprehension') return targetsOf(node).map(({ name }) => name);
  if (node.kind === 'lambda') return node.parameters.map(({ name }) => name);
  if (node.kind !== 'function') return [];
  return [...node.parameters, ...nodesIn(node.body).flatMap(targetsOf)].map(({ name }) => name);
}
