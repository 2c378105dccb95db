// Lists whose rows differ in length. No tensor is made, so the rows are read from the text.
import { argumentOf, pathTo } from '../../../../hints/code';
import type { Evidence } from '../../../../hints/hint';
import { labelOf } from '../../../../hints/names';
import type { Row } from '../../../../pictures/diagnosis';
import { phrase } from '../../../../pictures/phrase';
import { countText } from '../../../../pictures/text';
import { isLiteral } from '../../../../python/syntax/spelling';
import type { Expression } from '../../../../python/syntax/tree';
import type { Failure } from '../../../program';
import { box, gaps, slip, type Verdict } from '../verdict';

const RAGGED = /inhomogeneous shape|^expected sequence of length|non-rectangular Python sequence/;
const TITLE = 'A tensor is a rectangle';
const ADVICE = 'Pad the short rows, and keep their lengths or a mask to tell the padding apart.';
const MOST_ROWS = 6;
const MOST_COLUMNS = 10;

const itemsOf = (node: Expression | undefined): readonly Expression[] | undefined =>
  node?.kind === 'list' || node?.kind === 'tuple' ? node.items : undefined;

/** Only for a list of lists of numbers that is written out in the call. */
function writtenRows(data: Expression | undefined): (readonly Expression[])[] {
  const rows = itemsOf(data)?.map(itemsOf) ?? [];
  return rows.every((row) => row !== undefined) && rows.flat().every(isLiteral) ? rows : [];
}

export function raggedRows({ site, message }: Failure, evidence: Evidence): Verdict | undefined {
  if (!site || !RAGGED.test(message)) return undefined;
  const node = pathTo(evidence, site).at(-1);
  const rows = writtenRows(node?.kind === 'call' ? argumentOf(node, 0) : undefined);
  const odd = rows.findIndex((row) => row.length !== rows[0].length);
  if (odd < 0) return slip(TITLE, phrase`Every row needs the same length, and these differ. ${ADVICE}`);
  const longest = rows.reduce((most, { length }) => Math.max(most, length), 0);
  const drawn = (items: readonly Expression[], position: number): Row => ({
    label: `row ${position}`,
    boxes: [...items.map((item) => box(labelOf(item))), ...gaps(longest - items.length).map(() => box('', 'missing'))],
  });
  return {
    ...slip(
      TITLE,
      phrase`Row 0 has ${countText(rows[0].length, 'number')}, and row ${odd} has ${rows[odd].length}. ${ADVICE}`,
    ),
    diagrams: rows.length <= MOST_ROWS && longest <= MOST_COLUMNS ? [{ kind: 'table', rows: rows.map(drawn) }] : [],
  };
}
