// Rewrites a write into a copy as one into the original, where both name the same cells.
import type { Rewrite } from '../../python/syntax/edit';
import { asArgument, asOperand } from '../../python/syntax/spelling';
import type { Call, Expression, Subscript } from '../../python/syntax/tree';
import type { Step } from '../../trace/record';
import { replacements } from '../code';
import type { Evidence } from '../hint';
import { moduleName } from '../names';
import { calledName, libraryIn } from '../steps';
import { itemsOf, nodesIn, targetsOf } from './subscripts';

const OPERATORS: ReadonlyMap<string, string> = new Map(
  Object.entries({ fill: '=', fill_: '=', copy_: '=', add_: '+=', sub_: '-=', mul_: '*=', div_: '/=' }),
);

const spell = (nodes: readonly Expression[]): string => nodes.map(asArgument).join(', ');
const isWhole = (node: Expression): boolean => node.kind === 'slice' && !node.start && !node.stop && !node.step;

/** `x[mask].fill_(1)` as `x[mask] = 1`. */
function asAssignment(call: Call, name: string, copy: Subscript): string | undefined {
  if (call.callee.kind !== 'attribute' || call.callee.object !== copy || call.keywords.length > 0) return undefined;
  if (name === 'zero_') return `${asArgument(copy)} = 0`;
  const operator = call.positional.length === 1 ? OPERATORS.get(name) : undefined;
  return operator && `${asArgument(copy)} ${operator} ${asArgument(call.positional[0])}`;
}

/** `x[first][second]` as one target, where `first` is a lone mask or vector of positions. */
function asOneIndex(step: Step, copier: Step, copy: Subscript, target: Subscript, np: string): string | undefined {
  const [item, ...others] = itemsOf(copier);
  const first = item?.array?.tensor;
  const isMask = first?.dtype === 'bool';
  if (!first || others.length > 0 || (!isMask && first.rank > 1)) return undefined;
  const [tensor, index, isNumpy] = [asOperand(copy.object), asArgument(item.node), libraryIn(step) === 'numpy'];
  const [head, ...rest] = nodesIn(target);
  const inner = step.parent?.children.findLast((each) => each.kind === 'step' && each.operands[0]?.node === copy);
  const hasArray = inner?.kind === 'step' && itemsOf(inner).some(({ kind }) => kind === 'array');

  if (rest.length > 0 && (isWhole(head) || head.kind === 'ellipsis')) {
    if (hasArray)
      return isNumpy && isWhole(head) && rest.length === 1
        ? `${tensor}[${np}.ix_(${index}, ${spell(rest)})]`
        : undefined;
    if (isWhole(head) && first.rank === 1) return `${tensor}[${index}, ${spell(rest)}]`;
    return `${tensor}[${isWhole(head) ? ':, '.repeat(first.rank) : '..., '}${spell(rest)}][${index}]`;
  }
  if (rest.length > 0 && hasArray) return undefined;
  const then = (positions: string): string =>
    `[${[`${positions}[${asArgument(head)}]`, ...rest.map(asArgument)].join(', ')}]`;
  if (!isMask) return item.given ? tensor + then(asOperand(item.node)) : undefined;
  const isFlat = first.rank > 1;
  if (isFlat && first.rank < copier.operands[0].snapshot.tensor.rank) return undefined;
  if (isNumpy) return `${tensor}${isFlat ? '.flat' : ''}${then(`${np}.flatnonzero(${index})`)}`;
  return `${tensor}${isFlat ? '.view(-1)' : ''}${then(`${asOperand(item.node)}${isFlat ? '.flatten()' : ''}.nonzero()[:, 0]`)}`;
}

/** `x.flatten()[i]` as `x.flat[i]`. */
function throughFlat(copier: Step): string | undefined {
  const { node, operands, results } = copier;
  const source = operands[0].node;
  const hasOrder =
    node.kind === 'call' && (node.keywords.length > 0 || node.positional.some(({ kind }) => kind === 'constant'));
  const isFlattening = /^(flatten|ravel|reshape)$/.test(calledName(copier) ?? '') && results[0].tensor.rank === 1;
  return source && isFlattening && !hasOrder && libraryIn(copier) === 'numpy' ? `${asOperand(source)}.flat` : undefined;
}

export function directWrites(step: Step, copier: Step, evidence: Evidence): Rewrite[] {
  const copy = copier.node;
  const offer = (node: Step['node'], text: string | undefined): Rewrite[] =>
    text ? [replacements(step.node, [[node, text]])] : [];
  if (step.node.kind === 'call')
    return copy.kind === 'subscript' ? offer(step.node, asAssignment(step.node, calledName(step) ?? '', copy)) : [];
  const target = targetsOf(step).find((node): node is Subscript => node.kind === 'subscript' && node.object === copy);
  if (!target) return [];
  if (copy.kind !== 'subscript') return offer(copy, throughFlat(copier));
  return offer(target, asOneIndex(step, copier, copy, target, moduleName(evidence, 'numpy')));
}
