// Why a cell does not parse, where it is a known slip, and the change that mends it.
import { replacement } from '../../../hints/code';
import { withCode } from '../../../pictures/phrase';
import { forEachChild, type TreeNode } from '../../../python/syntax/children';
import { type Edit, edited, movedOffset, type Rewrite } from '../../../python/syntax/edit';
import type { Source, Stretch } from '../../../python/syntax/source';
import { shorten } from '../../../python/syntax/spelling';
import { tokenize } from '../../../python/syntax/tokenize';
import type { Token } from '../../../python/syntax/tokens';
import { asFix, rehearse } from '../../fixes';
import type { Workbench } from '../../notebook/inspections';
import { tryParse } from '../../program';
import type { ErrorAnswer, ErrorQuestion } from '../error';
import { cellByCell } from '../error/kinds/truth';
import { SLIPS, type Slip } from './slips';

const LONGEST_QUOTE = 60;

function statementsOf(source: Source): Token[][] {
  const statements: Token[][] = [[]];
  for (const token of tokenize(source).tokens) {
    if (token.type === 'newline' || token.type === ';') statements.push([]);
    else if (!['indent', 'dedent', 'end'].includes(token.type)) statements[statements.length - 1].push(token);
  }
  return statements.filter((tokens) => tokens.length > 0);
}

const editsOf = (slip: Slip, statement: readonly Token[]): Edit[] =>
  statement.flatMap((_, position) => slip.editsAt(position, statement));

/** The text of a cell, and the part of it that a fix quotes. */
function after(quoted: Stretch, edits: readonly Edit[]): Stretch {
  const { source, start, end } = quoted;
  return { source: edited(source, edits), start, end: movedOffset(source, edits, end) };
}

/** Turns each `and`, `or` and `not` of the stretch into its form for masks. */
function forMasks(quoted: Stretch): Stretch | undefined {
  const parsed = tryParse(quoted.source);
  const edits: Edit[] = [];
  const visit = (node: TreeNode): void => {
    if (node.span.end <= quoted.start || node.span.start >= quoted.end) return;
    if (node.kind === 'logical' || node.kind === 'not') edits.push(...replacement(node, cellByCell(node)).edits);
    else forEachChild(node, visit);
  };
  if ('block' in parsed) parsed.block.forEach(visit);
  return edits.length > 0 ? after(quoted, edits) : undefined;
}

/** It is one edit of the original, since its own offsets are those of a text that has been mended already. */
function asRewrite(original: Source, { source: { text }, start, end }: Stretch): Rewrite {
  const span = { source: original, start: 0, end: original.text.length };
  return { code: shorten(text.slice(start, end), LONGEST_QUOTE), edits: [{ span, text }] };
}

export async function inspect({ run, cellId }: Workbench, { wantsFixes }: ErrorQuestion): Promise<ErrorAnswer> {
  const { cells } = run.request;
  const count = cells.findIndex(({ id }) => id === cellId) + 1;
  const sources = cells.slice(0, count).map(({ id, text }) => ({ name: id, text }));
  const source = sources.at(-1);
  const parsed = source && tryParse(source);
  const site = parsed && 'failure' in parsed ? parsed.failure.site : undefined;
  if (!source || !site) return {};
  const statements = statementsOf(source);
  const failing = statements.findLast(([first]) => first.start <= site.start) ?? [];
  const slip = SLIPS.find((each) => editsOf(each, failing).length > 0);
  if (!slip) return {};
  if (!wantsFixes)
    return { diagnosis: { title: slip.title, words: withCode(slip.words), diagrams: [], pictures: [], leads: [] } };

  // The statements after it are mended too, since a cell runs only if all of it parses.
  const edits = statements
    .slice(statements.indexOf(failing))
    .flatMap((statement) => (statement === failing ? SLIPS : [slip]).flatMap((each) => editsOf(each, statement)));
  const mended = after({ source, start: failing[0].start, end: failing[failing.length - 1].end }, edits);
  const rewrite = [mended, forMasks(mended)]
    .flatMap((candidate) => (candidate ? [asRewrite(source, candidate)] : []))
    .find((candidate) => !rehearse(run.setting, sources, candidate).failure);
  return { remedies: rewrite ? [{ fix: asFix(rewrite), outcome: '' }] : [] };
}
