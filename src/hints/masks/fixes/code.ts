// New code about masks, in the library that the program uses.
import type { Rewrite } from '../../../python/syntax/edit';
import type { Span } from '../../../python/syntax/source';
import { asArgument, asOperand } from '../../../python/syntax/spelling';
import type { Comparison, Expression } from '../../../python/syntax/tree';
import { enclosing, type Step } from '../../../trace/record';
import { pathTo, replacement } from '../../code';
import type { Evidence } from '../../hint';
import { moduleName } from '../../names';
import { libraryIn } from '../../steps';
import { applierIn } from '../analysis/telling';
import { isSpelled, type Spelled, type WrittenMask } from '../analysis/written';

/** Code, and the same with the brackets that it needs beside an operator or before a dot. */
export interface Text {
  readonly bare: string;
  readonly tight: string;
}

export const loose = (bare: string): Text => ({ bare, tight: `(${bare})` });
export const tight = (bare: string): Text => ({ bare, tight: bare });
export const textFor = (node: Expression): Text => ({ bare: asArgument(node), tight: asOperand(node) });

export interface Dialect {
  readonly library: 'numpy' | 'torch' | 'tensorflow';
  /** What the program calls it. */
  readonly module: string;
  readonly minusInfinity: string;
}

export function dialectOf(evidence: Evidence, step: Step): Dialect | undefined {
  const library = libraryIn(step);
  if (!library || library === 'nd4j') return undefined;
  const module = moduleName(evidence, library);
  return { library, module, minusInfinity: library === 'numpy' ? `-${module}.inf` : 'float("-inf")' };
}

export const isSameScope = (one: Step, other: Step): boolean => enclosing(one, 'call') === enclosing(other, 'call');

/** Whether it costs nothing to write twice. */
export const isPlain = (node: Expression): boolean =>
  node.kind === 'name' || ((node.kind === 'attribute' || node.kind === 'subscript') && isPlain(node.object));

export function numberIn(node: Expression | undefined): number | undefined {
  const isNegated = node?.kind === 'unary' && node.operator === '-';
  const literal = isNegated ? node.operand : node;
  if ((literal?.kind !== 'constant' && literal?.kind !== 'float') || typeof literal.value !== 'number')
    return undefined;
  return isNegated ? -literal.value : literal.value;
}

/** `m`, if this is `1 - m`. */
export const complementIn = (node: Expression): Expression | undefined =>
  node.kind === 'binary' && node.operator === '-' && numberIn(node.left) === 1 ? node.right : undefined;

const OPPOSITES: Partial<Record<Comparison, Comparison>> = {
  '==': '!=',
  '!=': '==',
  '<': '>=',
  '>=': '<',
  '>': '<=',
  '<=': '>',
};

function negation(node: Expression): Text {
  if (node.kind === 'unary' && node.operator === '~') return textFor(node.operand);
  const opposite = node.kind === 'compare' && node.operators.length === 1 && OPPOSITES[node.operators[0]];
  return loose(opposite ? `${asOperand(node.left)} ${opposite} ${asOperand(node.rights[0])}` : `~${asOperand(node)}`);
}

/** Booleans that are True where the operand is nonzero, or else where it is zero. It sees through `(1 - m.float()) * c`. */
export function truthOf({ node, snapshot, madeBy }: Spelled, isNonzero: boolean): Text {
  if (snapshot.tensor.dtype === 'bool') return isNonzero ? textFor(node) : negation(node);
  const inner = madeBy?.node === node && madeBy.operands.length === 1 ? madeBy.operands[0] : undefined;
  if (isSpelled(inner)) {
    if (complementIn(node)) return truthOf(inner, !isNonzero);
    const isCast = madeBy?.operations.length === 1 && madeBy.operations[0].primitive === 'copy';
    if (isCast || (node.kind === 'binary' && node.operator === '*')) return truthOf(inner, isNonzero);
  }
  return loose(`${asOperand(node)} ${isNonzero ? '!=' : '=='} 0`);
}

export const hiddenText = (mask: WrittenMask): Text => truthOf(mask, mask.trueHides);
export const keptText = (mask: WrittenMask): Text => truthOf(mask, !mask.trueHides);

/** `data` with `value` in its hidden cells. */
export function fillingText({ library, module }: Dialect, data: Text, mask: WrittenMask, value: string): Text {
  return tight(
    library === 'torch'
      ? `${data.tight}.masked_fill(${hiddenText(mask).bare}, ${value})`
      : `${module}.where(${keptText(mask).bare}, ${data.bare}, ${value})`,
  );
}

/** Puts new code in the place of an expression, with brackets only if it stands beside an operator or before a dot. */
export function changeOf(evidence: Evidence, node: Expression, text: Text): [{ span: Span }, string] {
  const path = pathTo(evidence, node.span);
  const around = path[path.indexOf(node) - 1];
  const isSubscripted = around?.kind === 'subscript' && around.object === node;
  if (!isSubscripted && !['binary', 'unary', 'compare', 'attribute'].includes(around?.kind)) return [node, text.bare];
  const { source, start, end } = node.span;
  const hasBrackets = source.text[start - 1] === '(' && source.text[end] === ')';
  return [hasBrackets ? { span: { ...node.span, start: start - 1, end: end + 1 } } : node, text.tight];
}

export function replaced(evidence: Evidence, node: Expression, text: Text): Rewrite {
  return { ...replacement(...changeOf(evidence, node, text)), code: text.bare };
}

/** Replaces what an operator computed: the expression, or the whole of `x *= m`. */
export function recomputed(evidence: Evidence, step: Step, text: Text): Rewrite[] {
  const { node } = step;
  if (!applierIn(step) || step.changes.length > Number(node.kind === 'augmentedAssign')) return [];
  if (node.kind === 'binary' || node.kind === 'call') return [replaced(evidence, node, text)];
  const isUpdate = node.kind === 'augmentedAssign' && node.target.kind === 'name';
  return isUpdate ? [replacement(node, `${node.target.name} = ${text.bare}`)] : [];
}

/** The expression on the other side of an operator, or of a call with two operands. */
export function otherOperand({ step: { node, operands }, node: own }: WrittenMask): Expression | undefined {
  if (node.kind === 'binary') return node.left === own ? node.right : node.left;
  if (node.kind === 'augmentedAssign') return node.target === own ? node.value : node.target;
  return operands.length === 2 ? operands.find((operand) => operand.node !== own)?.node : undefined;
}
