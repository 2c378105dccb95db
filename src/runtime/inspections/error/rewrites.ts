import { replacement } from '../../../hints/code';
import { edited, movedOffset, type Rewrite } from '../../../python/syntax/edit';
import { textOf } from '../../../python/syntax/source';
import { asOperand, oneLine } from '../../../python/syntax/spelling';
import type { Call, Expression } from '../../../python/syntax/tree';
import type { Attempt } from './attempt';

/** Gives the new text of an expression. */
export type Change = (node: Expression) => string;

/** Brackets that only group an expression go with it, since the new text brings its own. */
function withGrouping({ span }: Expression): Expression['span'] {
  const { source, start, end } = span;
  const isGrouped =
    /(^|[^\w)\]])\($/.test(source.text.slice(Math.max(0, start - 2), start)) && source.text[end] === ')';
  return isGrouped ? { ...span, start: start - 1, end: end + 1 } : span;
}

export function changed(node: Expression | undefined, change: Change): Rewrite | undefined {
  return node && replacement({ span: withGrouping(node) }, change(node));
}

/** Rewrites a call with one more argument at its end. */
export function withKeyword(call: Call, text: string): Rewrite {
  const last = call.keywords.at(-1) ?? call.positional.at(-1);
  const head = textOf(call.span).slice(0, -1);
  // A comment or a comma may follow the last argument.
  const kept = last && /^[\s,]*(#.*\s*)*$/.test(head.slice(last.span.end - call.span.start));
  const start = kept ? head.slice(0, last.span.end - call.span.start) : head;
  const whole = `${start}${last ? ', ' : ''}${text})`;
  return { ...replacement(call, whole), code: oneLine(whole) };
}

/** Rewrites a part of an expression, and quotes the whole. */
export function within(
  { span }: Pick<Expression, 'span'>,
  part: Pick<Rewrite, 'edits'> | undefined,
): Rewrite | undefined {
  if (!part) return undefined;
  const { edits } = part;
  const start = Math.min(span.start, ...edits.map((edit) => edit.span.start));
  return {
    edits,
    code: oneLine(edited(span.source, edits).text.slice(start, movedOffset(span.source, edits, span.end))),
  };
}

export function replacedIn(
  whole: Pick<Expression, 'span'>,
  part: Pick<Expression, 'span'> | undefined,
  text: string,
): Rewrite | undefined {
  return within(whole, part && replacement(part, text));
}

/** From the start of one expression to the end of another. */
export const stretch = (first: Expression, last: Expression): Pick<Expression, 'span'> => ({
  span: { ...first.span, end: last.span.end },
});

/** `a = a + b` for `a += b`, which may give `a` another shape or dtype. */
export function outOfPlace({ step: { node } }: Attempt): Rewrite | undefined {
  if (node.kind !== 'augmentedAssign' || node.target.kind === 'subscript') return undefined;
  const target = asOperand(node.target);
  return replacement(node, `${target} = ${target} ${node.operator} ${asOperand(node.value)}`);
}
