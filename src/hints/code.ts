// Finding one's way in the program's syntax, and changing it.
import { forEachChild, type TreeNode } from '../python/syntax/children';
import { edited, movedOffset, type Rewrite } from '../python/syntax/edit';
import { encloses, type Span } from '../python/syntax/source';
import { oneLine } from '../python/syntax/spelling';
import type { Call, Expression } from '../python/syntax/tree';
import type { Evidence } from './hint';

export function replacement({ span }: { readonly span: Span }, text: string): Rewrite {
  return { code: text, edits: [{ span, text }] };
}

export const argumentsIn = ({ positional, keywords }: Call): Expression[] => [
  ...positional,
  ...keywords.map(({ value }) => value),
];

/** An argument that was passed at this position, or by one of these keywords. A method's receiver does not count. */
export function argumentOf(call: Call, position: number, ...keywords: string[]): Expression | undefined {
  const byKeyword = call.keywords.find(({ name }) => name !== undefined && keywords.includes(name))?.value;
  const isUnpacked = call.positional.slice(0, position + 1).some(({ kind }) => kind === 'starred');
  return byKeyword ?? (isUnpacked ? undefined : call.positional[position]);
}

/** The statements and expressions that hold this stretch of the program, outermost first. */
export function pathTo({ blocks }: Evidence, span: Span): TreeNode[] {
  const path: TreeNode[] = [];
  const descend = (node: TreeNode): void => {
    if (!encloses(node.span, span)) return;
    path.push(node);
    forEachChild(node, descend);
  };
  for (const block of blocks) block.forEach(descend);
  return path;
}

/** Several changes inside one piece of code, which is shown whole. */
export function replacements(
  { span: whole }: { readonly span: Span },
  changes: readonly (readonly [node: { readonly span: Span }, text: string])[],
): Rewrite {
  const edits = changes.map(([{ span }, text]) => ({ span, text }));
  const { text } = edited(whole.source, edits);
  return { code: oneLine(text.slice(whole.start, movedOffset(whole.source, edits, whole.end))), edits };
}
