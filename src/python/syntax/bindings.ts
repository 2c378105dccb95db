// The names that a node gives a value to.
import { namesCapturedBy, type TreeNode } from './children';
import type { Comprehension, Expression, Name } from './tree';

export function namesInTarget(target: Expression | undefined): Name[] {
  if (target?.kind === 'starred') return namesInTarget(target.value);
  if (target?.kind === 'tuple' || target?.kind === 'list') return target.items.flatMap(namesInTarget);
  return target?.kind === 'name' ? [target] : [];
}

/** They belong to the comprehension's own scope. */
export const loopNamesOf = ({ clauses }: Comprehension): Name[] =>
  clauses.flatMap(({ target }) => namesInTarget(target));

/** Those that the node itself binds in the scope around it without reading them, and not the statements inside it. */
export function namesBoundBy(node: TreeNode): Name[] {
  switch (node.kind) {
    case 'assign':
      return node.targets.flatMap(namesInTarget);
    case 'annotatedAssign':
    case 'walrus':
    case 'for':
      return namesInTarget(node.target);
    case 'with':
      return node.items.flatMap(({ target }) => namesInTarget(target));
    case 'try':
      return node.handlers.flatMap(({ name }) => name ?? []);
    case 'match':
      return node.cases.flatMap(({ pattern }) => namesCapturedBy(pattern));
    case 'function':
    case 'class':
      return [node.name];
    case 'import':
    case 'importFrom':
      return node.aliases.map(({ name, as, span }) => ({ kind: 'name', name: as ?? name.split('.')[0], span }));
    default:
      return [];
  }
}
