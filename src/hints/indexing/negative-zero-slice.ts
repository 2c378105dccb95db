import { full } from '../../ops/basics';
import { phrase } from '../../pictures/phrase';
import type { TreeNode } from '../../python/syntax/children';
import { asArgument, asOperand } from '../../python/syntax/spelling';
import type { Expression, Subscript } from '../../python/syntax/tree';
import type { Step } from '../../trace/record';
import { pathTo, replacements } from '../code';
import type { Detector, Evidence } from '../hint';
import { nameOf, quote } from '../names';
import { onlyDefinitionOf } from './definitions';
import { itemsOf, nodesIn, subscriptOf } from './subscripts';

interface Bound {
  readonly node: Expression;
  /** The bound itself, or what its variable was set to. */
  readonly negation: Expression;
  readonly axis: number;
  readonly isStop: boolean;
}

/** `-n`, and what begins so: `-n + 1`, `-n // 2`. */
function isNegation(node: Expression): boolean {
  return node.kind === 'binary'
    ? node.operator !== '%' && isNegation(node.left)
    : node.kind === 'unary' && node.operator === '-';
}

/** A variable counts only if it was set once, to a plain `-n`. */
function negationBehind(bound: Expression, evidence: Evidence): Expression | undefined {
  if (bound.kind !== 'name') return isNegation(bound) ? bound : undefined;
  const value = onlyDefinitionOf(bound, evidence)?.value;
  return value?.kind === 'unary' && isNegation(value) ? value : undefined;
}

/** `min(shift, 0)`. */
const isCappedAtZero = (node: Expression): boolean =>
  node.kind === 'call' && asArgument(node.callee) === 'min' && node.positional.some((each) => asArgument(each) === '0');

/** Under `if shift <= 0`, or in the `else` of the opposite, `x[-shift:]` counts from the start, and 0 is a good start. */
function isKnownNotPositive(bound: Expression, negation: Expression, evidence: Evidence): boolean {
  if (negation.kind !== 'unary') return false;
  if (isCappedAtZero(negation.operand)) return true;
  const negated = asArgument(negation.operand);
  return pathTo(evidence, bound.span).some((node, depth, path) => {
    if ((node.kind !== 'if' && node.kind !== 'conditional') || node.test.kind !== 'compare') return false;
    const { left, operators, rights } = node.test;
    const branch: readonly TreeNode[] = node.kind === 'if' ? node.body : [node.whenTrue];
    const isAboutSign = asArgument(left) === negated && asArgument(rights[0]) === '0';
    return isAboutSign && operators[0] === (branch.includes(path[depth + 1]) ? '<=' : '>');
  });
}

/** `concatenate([x[-k:], x[:-k]])` is right at 0 too, since what one part loses the other gains. */
function isHalfOfRoll(subscript: Subscript, bound: Expression, evidence: Evidence): boolean {
  const path = pathTo(evidence, subscript.span);
  const [call, parts] = [path[path.indexOf(subscript) - 2], path[path.indexOf(subscript) - 1]];
  const boundsOf = (part: Expression): (Expression | undefined)[] =>
    part.kind === 'subscript'
      ? nodesIn(part).flatMap((item) => (item.kind === 'slice' ? [item.start, item.stop] : []))
      : [];
  const isSame = (other: Expression | undefined): boolean =>
    other !== undefined && asArgument(other) === asArgument(bound);
  const sides =
    call?.kind === 'call' && (parts.kind === 'list' || parts.kind === 'tuple')
      ? parts.items.map((part) => boundsOf(part).findIndex(isSame))
      : [];
  return sides.some((side) => side % 2 === 0) && sides.some((side) => side % 2 === 1);
}

function suspectBounds(step: Step, evidence: Evidence): Bound[] {
  return itemsOf(step).flatMap(({ node, axis }): Bound[] => {
    const isBackward = node.kind === 'slice' && node.step !== undefined && isNegation(node.step);
    if (node.kind !== 'slice' || isBackward || !(step.operands[0].snapshot.tensor.shape[axis] > 0)) return [];
    const bound = node.stop ?? node.start;
    const negation = bound && step.zeroBounds?.includes(bound) ? negationBehind(bound, evidence) : undefined;
    if (!bound || !negation) return [];
    const isStop = bound === node.stop;
    const isMeant = !isStop && [bound, negation].some((place) => isKnownNotPositive(place, negation, evidence));
    return isMeant ? [] : [{ node: bound, negation, axis, isStop }];
  });
}

function fromTheEnd({ node, axis, isStop }: Bound, indexed: Expression): string {
  if (isStop && indexed.kind !== 'name' && indexed.kind !== 'attribute') return `${asArgument(node)} or None`;
  const length = axis === 0 ? `len(${asArgument(indexed)})` : `${asOperand(indexed)}.shape[${axis}]`;
  const text = asArgument(node);
  // Division rounds down, so its sign cannot be taken out.
  return /^-[^/]*$/.test(text) ? `${length} - ${text.slice(1)}` : `${length} + ${asOperand(node)}`;
}

export const negativeZeroSlice: Detector = {
  name: 'negative-zero-slice',
  suspects: ({ zeroBounds }) => zeroBounds?.some((bound) => bound.kind === 'name' || isNegation(bound)) === true,
  examine(step, evidence) {
    const [subscript, bounds, [indexed]] = [subscriptOf(step), suspectBounds(step, evidence), step.operands];
    if (!subscript || bounds.length === 0 || isHalfOfRoll(subscript, bounds[0].node, evidence)) return undefined;
    const [{ node, negation, axis, isStop }] = bounds;
    const length = indexed.snapshot.tensor.shape[axis];
    return {
      span: subscript.span,
      message: isStop
        ? phrase`${quote(node)} is 0 here, so this slice stops at the start and is empty.`
        : phrase`${quote(node)} is 0 here, so this slice begins at the start and takes all ${length} instead of none.`,
      advice: phrase`Only a bound below 0 counts from the end. Subtract from the length instead.`,
      causes:
        negation === node
          ? []
          : [{ span: negation.span, words: phrase`${quote(node)} is set to ${quote(negation)} here.` }],
      illustrate: () => [
        {
          label: nameOf(indexed),
          snapshot: indexed.snapshot,
          lit: { label: isStop ? 'left out' : 'taken', cells: full([], 1, 'bool') },
        },
      ],
      rewrites: () => [
        replacements(
          subscript,
          bounds.map((bound) => [bound.node, fromTheEnd(bound, subscript.object)]),
        ),
      ],
    };
  },
};
