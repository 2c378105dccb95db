import { walk } from '../../python/evaluator/walk';
import { namesBoundBy } from '../../python/syntax/bindings';
import type { TreeNode } from '../../python/syntax/children';
import type { Assignment, Name } from '../../python/syntax/tree';
import { pathTo } from '../code';
import type { Evidence } from '../hint';

/** The statement `name = ...`, if nothing else in the scope where the variable is read gives it a value. */
export function onlyDefinitionOf({ name, span }: Name, evidence: Evidence): Assignment | undefined {
  const scope = pathTo(evidence, span).findLast(({ kind }) => /^(function|lambda|class|comprehension)$/.test(kind));
  if (scope && (scope.kind !== 'function' || scope.parameters.some((each) => each.name === name))) return undefined;
  const isIt = (node: TreeNode): boolean => node.kind === 'name' && node.name === name;
  const [first, ...others] = [...walk(scope?.body ?? evidence.blocks.flat())].filter((node) =>
    node.kind === 'augmentedAssign' ? isIt(node.target) : namesBoundBy(node).some(isIt),
  );
  return first?.kind === 'assign' && first.targets.some(isIt) && others.length === 0 ? first : undefined;
}
