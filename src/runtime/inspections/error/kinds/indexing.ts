// Masks and indices whose shapes do not suit the tensor.
import { type Shape, sameShape } from '../../../../engine';
import { replacement } from '../../../../hints/code';
import { moduleName } from '../../../../hints/names';
import { countTrue } from '../../../../ops/reductions';
import { phrase } from '../../../../pictures/phrase';
import { ellipsis } from '../../../../python/core/type';
import type { Rewrite } from '../../../../python/syntax/edit';
import { asArgument, asOperand } from '../../../../python/syntax/spelling';
import type { Operand } from '../argument';
import type { Attempt } from '../attempt';
import { reordering, squeezing } from '../fitting';
import { Respelling } from '../respelling';
import { changed, replacedIn, within, withKeyword } from '../rewrites';
import { subscriptOf } from '../subscript';
import { axesText, box, byAxis, countedRow, type Examiner, gaps, named, shapeRow, suspecting } from '../verdict';
import { clashAmong, type Party, partyOf } from './broadcasting';

const MASKS =
  /boolean index|shape of the mask|too many indices|are incompatible|ncompatible shapes|do not match|Dimensions .* not compatible/;

interface Masking {
  readonly data: Operand;
  readonly mask: Operand;
  readonly axis: number;
  /** Applies the mask from another axis on. */
  movedTo(axis: number): Rewrite | undefined;
}

function maskingsOf(attempt: Attempt): Masking[] {
  const { node } = attempt.step;
  const subscript = subscriptOf(attempt);
  if (subscript) {
    const { data, items } = subscript;
    return items.flatMap(({ operand: mask, isMask, axis }) => {
      const movedTo = (to: number): Rewrite | undefined =>
        items.length === 1
          ? within(
              node,
              changed(mask?.node, (own) => ':, '.repeat(to) + asArgument(own)),
            )
          : undefined;
      return mask && isMask ? [{ data, mask, axis, movedTo }] : [];
    });
  }
  const [data, mask, axis] = [attempt.input, attempt.operand(1, 'mask'), attempt.integer(2, 'axis')];
  if (!attempt.is('boolean_mask', 'applyMask') || !data || !mask || node.kind !== 'call' || (axis ?? 0) < 0) return [];
  return [
    {
      data,
      mask,
      axis: axis ?? 0,
      movedTo: (to) => (axis === undefined ? withKeyword(node, `axis=${to}`) : undefined),
    },
  ];
}

export const maskShape: Examiner = (attempt) => {
  const fitsAt = (data: Shape, shape: Shape, axis: number): boolean =>
    sameShape(shape, data.slice(axis, axis + shape.length));
  const masking =
    attempt.concerns(MASKS) &&
    maskingsOf(attempt).find(({ data, mask, axis }) => !fitsAt(data.shape, mask.shape, axis));
  if (!masking || masking.axis >= masking.data.shape.length) return undefined;
  const { data, mask, axis } = masking;
  const clashes = (at: number): boolean =>
    at >= axis && at < axis + mask.shape.length && mask.shape[at - axis] !== data.shape[at];
  const first = axis + mask.shape.findIndex((_, own) => clashes(axis + own));
  const fits = (shape: Shape): boolean => fitsAt(data.shape, shape, axis);
  const elsewhere = data.shape.findIndex((_, other) => fitsAt(data.shape, mask.shape, other));
  const fault =
    first < data.shape.length
      ? phrase`${named(mask)} has ${mask.shape[first - axis]} where axis ${first} of ${named(data)} has ${data.shape[first]}.`
      : phrase`${named(mask)} has ${axesText(mask.shape.length)}, which runs past the last axis of ${named(data)}.`;
  return {
    title: 'A mask must have the very lengths of the axes that it selects from',
    words: phrase`${fault} As an index it lines up from the left, and is never stretched.`,
    diagrams: [
      byAxis(
        shapeRow(data, (at) => clashes(at) && 'clash'),
        shapeRow(mask, (own) => clashes(axis + own) && 'clash', gaps(axis)),
      ),
    ],
    suspects: suspecting('shape', mask, data),
    rewrites: [
      squeezing(attempt, mask, fits),
      elsewhere < 0 ? undefined : masking.movedTo(elsewhere),
      reordering(attempt, mask, fits),
    ],
  };
};

export const tooManyIndices: Examiner = (attempt) => {
  const subscript = subscriptOf(attempt);
  if (
    !subscript ||
    !attempt.concerns(
      /too many indices|0-dim tensor|scalar variable|Index out of range using input dim|Attempting to slice scalar|entries, got/,
    )
  )
    return undefined;
  const { data, items } = subscript;
  const rank = data.shape.length;
  const labels = items.flatMap(({ label, count, value }) =>
    new Array<string>(value === ellipsis ? 0 : count).fill(label),
  );
  if (labels.length <= rank) return undefined;
  const surplus = items.filter(({ axis, count }) => count > 0 && axis >= rank);
  const [kept, last] = [items[items.indexOf(surplus[0]) - 1]?.node, items.at(-1)?.node];
  const isIdle = surplus.length > 0 && surplus.every(({ label }) => label === ':' || label === '0');
  const { node } = attempt.step;
  const isWhole = node.kind === 'subscript' && items.every((item) => surplus.includes(item) || item.label === ':');
  const rest = kept && last && { span: { ...last.span, start: kept.span.end } };
  const whole = data.node && replacement(node, `${asOperand(data.node)}${rank === 0 ? '.item()' : ''}`);
  return {
    title: 'There are more indices than axes',
    words: phrase`${named(data)} has ${axesText(rank)}, and the subscript needs ${labels.length}.`,
    diagrams: [
      byAxis(countedRow(data, labels.length), {
        label: 'index',
        boxes: labels.map((label, axis) => box(label, axis < rank ? 'words' : 'clash')),
      }),
    ],
    suspects: suspecting('shape', data),
    rewrites: isIdle ? [isWhole ? whole : replacedIn(node, rest, '')] : [],
  };
};

export const indexShapes: Examiner = (attempt) => {
  const items = attempt.fault?.kind === 'indexShapes' ? (subscriptOf(attempt)?.items ?? []) : [];
  const arrays = items.flatMap(({ operand }) => operand ?? []);
  const asPositions = (array: Operand): Party =>
    array.tensor.dtype === 'bool'
      ? { label: `the Trues of ${array.label}`, shape: [countTrue(array.tensor)] }
      : partyOf(array);
  const verdict = clashAmong(attempt, arrays.map(asPositions));
  if (!verdict) return undefined;
  const [rows, columns] = arrays;
  const areLists = arrays.length === 2 && arrays.every(({ shape }) => shape.length === 1);
  const span = rows.node && columns.node && items.length === 2 && { ...rows.node.span, end: columns.node.span.end };
  const crossed =
    span && attempt.library === 'numpy'
      ? replacement(
          { span },
          `${moduleName(attempt.evidence, 'numpy')}.ix_(${span.source.text.slice(span.start, span.end)})`,
        )
      : undefined;
  const block = within(
    attempt.step.node,
    crossed ?? (items.some(({ isMask }) => isMask) ? undefined : new Respelling(attempt, rows).spread([0], 2)),
  );
  return { ...verdict, title: 'Index arrays are paired cell by cell', rewrites: areLists ? [block] : verdict.rewrites };
};
