// Matrix products whose factors do not fit.
import { type Shape, tryBroadcastShapes } from '../../../../engine';
import type { Row } from '../../../../pictures/diagnosis';
import { code, phrase } from '../../../../pictures/phrase';
import type { Rewrite } from '../../../../python/syntax/edit';
import { asOperand } from '../../../../python/syntax/spelling';
import type { Operand } from '../argument';
import type { Attempt } from '../attempt';
import { spreadings } from '../fitting';
import { Respelling } from '../respelling';
import { replacedIn, within } from '../rewrites';
import {
  axesText,
  box,
  byAxis,
  byName,
  countedRow,
  type Examiner,
  gaps,
  named,
  shapeRow,
  suspecting,
  type Verdict,
} from '../verdict';

const PRODUCTS = ['@', '@=', 'matmul', 'mm', 'bmm', 'mv', 'dot', 'mmul'];
export const MISMATCH =
  /cannot be multiplied|mismatch|not aligned|Expected size for|must match|compatible|do not match|broadcast|inconsistent tensor size/i;

const innerAxis = (right: Shape): number => Math.max(0, right.length - 2);

/** The right operand is set one column further, so that the lengths that are summed over stand above one another. */
function staggered(left: Operand, right: Operand, isInner: boolean): Verdict['diagrams'] {
  const batches = [left, right].map(({ shape }) => shape.slice(0, -2));
  const width = Math.max(...batches.map(({ length }) => length));
  const clashes = (back: number): boolean =>
    !isInner && !tryBroadcastShapes(batches.map((batch) => [batch.at(back) ?? 1]));
  const hasRows = left.shape.length > 1;
  const rows = [left, right].map(({ label, shape }, side): Row => {
    const batch = batches[side];
    const lead = shapeRow(
      { label, shape: batch },
      (axis) => clashes(axis - batch.length) && 'clash',
      gaps(width - batch.length),
    ).boxes;
    const inner = side === 0 ? shape.length - 1 : innerAxis(shape);
    const own = shape
      .map((length, axis) => box(length, axis !== inner ? 'plain' : isInner ? 'clash' : 'agreed'))
      .slice(batch.length);
    return { label, boxes: [...lead, ...gaps(side === 1 && hasRows ? 1 : 0), ...own] };
  });
  const columns = [
    ...gaps(width).map(() => 'batch'),
    ...(hasRows ? ['rows'] : []),
    'summed',
    ...(right.shape.length > 1 ? ['columns'] : []),
  ];
  return [byName(columns, ...rows)];
}

function exchanged({ step: { node } }: Attempt, left: Operand, right: Operand): Rewrite | undefined {
  if (!left.node || !right.node || right.shape.at(-1) !== left.shape[innerAxis(left.shape)]) return undefined;
  const edits = [
    { span: left.node.span, text: asOperand(right.node) },
    { span: right.node.span, text: asOperand(left.node) },
  ];
  return within(node, { edits });
}

/** TensorFlow's `transpose_a` and `transpose_b` turn a factor first. The program then has no expression for it. */
function factorsOf(attempt: Attempt): (Operand | undefined)[] {
  const factors = attempt.is(...PRODUCTS) ? [attempt.input, attempt.operand(1, 'b', 'other', 'mat2', 'vec')] : [];
  const takesFlags = attempt.library === 'tensorflow' && attempt.is('matmul');
  return factors.map((factor, side) => {
    const flags = [
      attempt.argument(2 + side, `transpose_${'ab'[side]}`),
      attempt.argument(4 + side, `adjoint_${'ab'[side]}`),
    ];
    if (!factor || !takesFlags || !flags.some((flag) => flag?.value)) return factor;
    const shape = [...factor.shape.slice(0, -2), ...factor.shape.slice(-2).reverse()];
    return { ...factor, shape, label: `${factor.label}ᵀ`, node: undefined };
  });
}

export const matrixProduct: Examiner = (attempt) => {
  const [left, right] = factorsOf(attempt);
  if (!left?.shape.length || !right?.shape.length || !attempt.concerns(MISMATCH)) return undefined;
  const [have, want] = [left.shape[left.shape.length - 1], right.shape[innerAxis(right.shape)]];
  const suspects = suspecting('shape', attempt.input, attempt.operand(1, 'b', 'other', 'mat2', 'vec'));
  const { node } = attempt.step;
  if (have !== want) {
    const turned = (operand: Operand, fits: boolean): Rewrite | undefined =>
      fits ? within(node, new Respelling(attempt, operand).transposed()) : undefined;
    const place = right.shape.length === 1 ? 'only' : right.shape.length === 2 ? 'first' : 'last but one';
    return {
      title: 'A matrix product sums over one length that both sides share',
      words: phrase`The last axis of ${named(left)} has ${have}, and the ${place} axis of ${named(right)} has ${want}.`,
      diagrams: staggered(left, right, true),
      suspects,
      rewrites: [
        turned(right, right.shape.at(-1) === have),
        turned(left, left.shape.at(-2) === want),
        exchanged(attempt, left, right),
      ],
    };
  }
  const [ours, theirs] = [left, right].map(({ shape }) => shape.slice(0, -2));
  if (attempt.is('dot') || tryBroadcastShapes([ours, theirs])) return undefined;
  const [small, large] = ours.length < theirs.length ? [left, right] : [right, left];
  const target = [...large.shape.slice(0, -2), ...small.shape.slice(-2)];
  return {
    title: `The axes before the last two must ${attempt.is('bmm') ? 'agree' : 'broadcast'}`,
    words: phrase`The matrices fit, but ${named(left)} stacks them as ${code(ours.join(' × '))} and ${named(right)} as ${code(theirs.join(' × '))}.`,
    diagrams: staggered(left, right, false),
    suspects,
    rewrites: spreadings(attempt, small, target),
  };
};

/** The ranks that the narrower products insist on. */
function rankWanted({ name, library }: Attempt): number | undefined {
  return name === 'bmm' ? 3 : name === 'mm' || name === 'mmul' || library === 'tensorflow' ? 2 : undefined;
}

export const productRank: Examiner = (attempt) => {
  const [left, right] = factorsOf(attempt);
  const rank = rankWanted(attempt);
  if (!left || !right || !rank || !attempt.concerns(/must be a (matrix|3D)|ndims|expected rank/)) return undefined;
  const isLeast = attempt.library === 'tensorflow';
  const odd = [left, right].find(({ shape: { length } }) => (isLeast ? length < rank : length !== rank));
  if (!odd) return undefined;
  const { node } = attempt.step;
  const callee = node.kind === 'call' && node.callee.kind === 'attribute' ? node.callee : undefined;
  const general =
    attempt.library === 'torch' ? replacedIn(node, callee && { span: callee.nameSpan }, 'matmul') : undefined;
  const upright =
    odd.shape.length === 1 && !general ? new Respelling(attempt, odd).spread([odd === right ? 0 : 1], 2) : undefined;
  return {
    title: `This product takes ${isLeast ? 'at least' : 'exactly'} ${rank} axes on each side`,
    words: phrase`${named(odd)} has ${axesText(odd.shape.length)}.`,
    diagrams: [byAxis(...[left, right].map((each) => (each === odd ? countedRow(each, rank) : shapeRow(each))))],
    suspects: suspecting('shape', odd),
    rewrites: [general, within(node, upright)],
  };
};
