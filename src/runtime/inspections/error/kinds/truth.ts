// Masks that meet Python's own `and`, `or`, `not`, `if` and chained comparisons, which want a single True or False.
import { pathTo, replacement } from '../../../../hints/code';
import type { Evidence } from '../../../../hints/hint';
import { moduleName, quote } from '../../../../hints/names';
import { code, phrase } from '../../../../pictures/phrase';
import type { TreeNode } from '../../../../python/syntax/children';
import { encloses, textOf } from '../../../../python/syntax/source';
import { asArgument, asOperand } from '../../../../python/syntax/spelling';
import type { Compare, Expression } from '../../../../python/syntax/tree';
import type { Failure } from '../../../program';
import { changed } from '../rewrites';
import { slip, type Verdict } from '../verdict';

const AMBIGUOUS = /truth value of an array with more|Boolean value of Tensor with more/;
const BITWISE = /bitwise_(and|or)|for [&|]: |Bitwise(And|Or)/;
const TITLE = 'A mask is not one True or False';

type Joint = Extract<Expression, { kind: 'binary' }>;

const isJoint = (node: Expression): node is Joint =>
  node.kind === 'binary' && '&|'.includes(node.operator) && node.span.source.text[node.span.start - 1] !== '(';

/** `a > 0 & b < 1`, which Python reads as `a > (0 & b) < 1`. */
function unbracketed(node: Compare): Verdict | undefined {
  const { left, operators, rights } = node;
  const [joint, last] = rights;
  if (rights.length !== 2 || !isJoint(joint)) return undefined;
  const sides = [
    `${asOperand(left)} ${operators[0]} ${asOperand(joint.left)}`,
    `${asOperand(joint.right)} ${operators[1]} ${asOperand(last)}`,
  ];
  return slip(
    `${joint.operator} binds more tightly than a comparison`,
    phrase`Python works out ${quote(joint)} first. Each comparison needs parentheses of its own.`,
    replacement(node, `(${sides[0]}) ${joint.operator} (${sides[1]})`),
  );
}

/** The same logic in the operators that masks take. */
export function cellByCell(node: Expression): string {
  if (node.kind === 'not')
    return `~${node.operand.kind === 'not' || node.operand.kind === 'logical' ? `(${cellByCell(node.operand)})` : asOperand(node.operand)}`;
  if (node.kind !== 'logical') return asOperand(node);
  const parts = node.operands.map((part) => (part.kind === 'logical' ? `(${cellByCell(part)})` : cellByCell(part)));
  return parts.join(node.operator === 'and' ? ' & ' : ' | ');
}

function chained(node: Compare): Verdict {
  const sides = [node.left, ...node.rights].map(asArgument);
  const links = node.operators.map((operator, at) => `(${sides[at]} ${operator} ${sides[at + 1]})`);
  return slip(
    TITLE,
    phrase`Python joins the links of ${quote(node)} with ${code('and')}. ${code('&')} joins masks cell by cell.`,
    replacement(node, links.join(' & ')),
  );
}

/** A mask as the test of an `if` or a `while`, or a tensor that is looked for in a list. */
function tested(node: TreeNode | undefined, evidence: Evidence, message: string): Verdict | undefined {
  const library = moduleName(evidence, message.includes('Tensor') ? 'torch' : 'numpy');
  if (node?.kind === 'conditional') {
    const parts = [node.test, node.whenTrue, node.whenFalse].map(asArgument);
    const words = phrase`${code('if')} makes one choice for the whole tensor. ${code('where')} makes one for each cell.`;
    return slip(TITLE, words, replacement(node, `${library}.where(${parts.join(', ')})`));
  }
  if (node?.kind === 'compare' && node.operators[0] === 'in' && library !== 'torch') {
    const words = phrase`${code('in')} asks once about all of ${quote(node.left)}. ${code('isin')} asks about each cell.`;
    return slip(
      TITLE,
      words,
      replacement(node, `${library}.isin(${asArgument(node.left)}, ${asArgument(node.rights[0])})`),
    );
  }
  if (node?.kind !== 'if' && node?.kind !== 'while') return undefined;
  return slip(
    TITLE,
    phrase`${code(node.kind)} needs a single answer, and ${quote(node.test)} has one for each cell. Ask whether any is True, or all are. To treat each cell by itself, index with the mask or use ${code('where')}.`,
    ...['any', 'all'].map((method) => changed(node.test, (test) => `${asOperand(test)}.${method}()`)),
  );
}

export function truthOfMask({ site, message }: Failure, evidence: Evidence): Verdict | undefined {
  const isAmbiguous = AMBIGUOUS.test(message);
  if (!site || !(isAmbiguous || BITWISE.test(message))) return undefined;
  const path = pathTo(evidence, site);
  const comparison = path.findLast((node) => node.kind === 'compare');
  const regrouped =
    comparison &&
    (isAmbiguous ? encloses(site, comparison.span) : encloses(site, comparison.rights[0].span)) &&
    unbracketed(comparison);
  if (regrouped || !isAmbiguous) return regrouped || undefined;
  const at = path.findLastIndex(({ span }) => textOf(span) === textOf(site));
  const node = path[at];
  if (node?.kind === 'compare' && node.operators.length > 1) return chained(node);
  if (node?.kind !== 'logical' && node?.kind !== 'not') {
    const outer = path[at - 1];
    const isTest = outer && 'test' in outer && outer.test === node && node.kind !== 'call';
    return tested(node, evidence, message) ?? (isTest ? tested(outer, evidence, message) : undefined);
  }
  const whole = path
    .slice(0, at + 1)
    .reduceRight<Expression>(
      (inner, outer) =>
        (outer.kind === 'logical' && outer.operands.includes(inner)) ||
        (outer.kind === 'not' && outer.operand === inner)
          ? outer
          : inner,
      node,
    );
  const [word, operator] = node.kind === 'not' ? ['not', '~'] : [node.operator, node.operator === 'and' ? '&' : '|'];
  return slip(
    TITLE,
    phrase`${code(word)} wants a single answer for the whole tensor. ${code(operator)} works cell by cell.`,
    replacement(whole, cellByCell(whole)),
  );
}
