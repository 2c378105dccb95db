// An axis that the tensor does not have, named by number or by an einops pattern.
import { type Shape, sizeOf } from '../../../../engine';
import { type Axis, groupsOf, parseSide, spelled } from '../../../../libraries/einops/pattern';
import { ranksOf } from '../../../../libraries/einops/recipe';
import { code, phrase } from '../../../../pictures/phrase';
import { type Operand, toInteger } from '../argument';
import type { Attempt } from '../attempt';
import { Respelling } from '../respelling';
import { replacedIn } from '../rewrites';
import {
  axesText,
  box,
  byAxis,
  byName,
  countedRow,
  type Examiner,
  gaps,
  named,
  shapeCode,
  shapeRow,
  suspecting,
  type Verdict,
} from '../verdict';

const AXIS =
  /^Dimension (out of range|specified)|axis -?\d+ is out of|reduction dimension|Expected dim(ension)? in|squeeze dim|`dim` must be/;
const NAMED_AXIS = /axis (-?\d+) is out of/;
const MOST_MISSING = 3;

export const missingAxis: Examiner = (attempt) => {
  const { input, fault } = attempt;
  if (!input || !attempt.concerns(AXIS) || attempt.is('unsqueeze', 'expand_dims', 'stack')) return undefined;
  const rank = input.shape.length;
  if (fault?.kind === 'axis' && fault.rank !== Math.max(rank, Math.min(1, fault.rank))) return undefined;
  // Other arguments are integers too, so the one that the library names is the one to blame.
  const refused = fault?.kind === 'axis' ? String(fault.axis) : NAMED_AXIS.exec(attempt.failure.message)?.[1];
  const isOutside = (axis = 0): boolean => (axis >= rank || axis < -rank) && (!refused || axis === Number(refused));
  const written = attempt
    .listed('axis', 'dim')
    .find((item) => toInteger(item) !== undefined && isOutside(toInteger(item)));
  const axis = toInteger(written) ?? (fault?.kind === 'axis' ? fault.axis : undefined);
  if (axis === undefined) return undefined;
  const row = countedRow(input, Math.min(rank + MOST_MISSING, axis < 0 ? -axis : axis + 1));
  const columns = row.boxes
    .map((_, at) => String(axis < 0 ? at - row.boxes.length : at))
    .with(axis < 0 ? 0 : -1, String(axis));
  const boxes = axis < 0 ? [...row.boxes.slice(rank), ...row.boxes.slice(0, rank)] : row.boxes;
  const isLast = axis === rank && rank > 0 && !attempt.is('size', 'transpose', 'permute', 'swapaxes');
  return {
    title: `There is no axis ${axis}`,
    words: phrase`${named(input)} is ${shapeCode(input.shape)}, so it has ${rank === 0 ? 'no axes' : rank === 1 ? 'only axis 0' : `axes 0 to ${rank - 1}`}.`,
    diagrams: [{ kind: 'table', heading: { label: 'axis', columns }, rows: [{ ...row, boxes }] }],
    suspects: suspecting('shape', input),
    rewrites: [isLast ? replacedIn(attempt.step.node, written?.node, '-1') : undefined],
  };
};

export const permutation: Examiner = (attempt) => {
  const { input, library } = attempt;
  const isPermuting = attempt.is('permute') || (attempt.is('transpose') && library !== 'torch');
  if (
    !isPermuting ||
    !input ||
    !attempt.concerns(/number of dimensions|axes don't match|entries, got|expects a vector/)
  )
    return undefined;
  const order = attempt.listed('dims', 'axes', 'perm').flatMap((item) => toInteger(item) ?? []);
  const rank = input.shape.length;
  if (order.length === rank || order.length === 0) return undefined;
  const boxes = [
    ...order.map((axis, at) => box(axis, at < rank ? 'words' : 'clash')),
    ...gaps(rank - order.length).map(() => box('', 'missing')),
  ];
  return {
    title: 'An order of axes names each of them once',
    words: phrase`${named(input)} has ${axesText(rank)}, and ${shapeCode(order)} names ${order.length}.`,
    diagrams: [byAxis(countedRow(input, Math.max(rank, order.length)), { label: 'order', boxes })],
    suspects: suspecting('shape', input),
    rewrites: [],
  };
};

function indivisible(attempt: Attempt, input: Operand, groups: readonly (readonly Axis[])[]): Verdict | undefined {
  const lengthOf = (axis: Axis): number | undefined =>
    typeof axis === 'string' ? attempt.integer(-1, axis) : axis.length;
  const knownIn = (group: readonly Axis[]): Shape => group.flatMap((axis) => lengthOf(axis) ?? []);
  const isOpen = (group: readonly Axis[]): boolean => knownIn(group).length < group.length;
  const clashes = (group: readonly Axis[], at: number): boolean =>
    isOpen(group) ? input.shape[at] % sizeOf(knownIn(group)) !== 0 : input.shape[at] !== sizeOf(knownIn(group));
  const first = groups.findIndex(clashes);
  if (first < 0) return undefined;
  const [group, length] = [groups[first], input.shape[first]];
  const boxes = groups.map((each, at) =>
    box(each.map((axis) => lengthOf(axis) ?? '?').join(' × ') || 1, clashes(each, at) ? 'clash' : 'implied'),
  );
  return {
    title: isOpen(group) ? 'An axis splits only into whole parts' : 'The pattern gives this axis another length',
    words: phrase`Axis ${first} of ${named(input)} has ${length}, and ${code(spelled(group))} ${isOpen(group) ? 'needs a multiple of' : 'is'} ${sizeOf(knownIn(group))}.`,
    diagrams: [
      byName(
        groups.map(spelled),
        shapeRow(input, (at) => clashes(groups[at], at) && 'clash'),
        { label: 'needs', boxes },
      ),
    ],
    suspects: suspecting('shape', input),
    rewrites: [],
  };
}

export const einopsPattern: Examiner = (attempt) => {
  const [input, pattern] = [attempt.input, attempt.argument(1, 'pattern')?.value];
  if (attempt.failure.type !== 'EinopsError' || !input || typeof pattern !== 'string') return undefined;
  if (!attempt.is('rearrange', 'reduce', 'repeat') || !attempt.concerns(/Wrong shape|Shape mismatch/)) return undefined;
  const [left] = pattern.split('->');
  const items = parseSide(left);
  const { least, isOpen } = ranksOf(items);
  const rank = input.shape.length;
  const groups = groupsOf(items, Math.max(0, rank - least));
  if (isOpen ? rank >= least : rank === least) return indivisible(attempt, input, groups);

  const respelling = new Respelling(attempt, input);
  const unit = input.shape.indexOf(1);
  return {
    title: 'The left of a pattern names every axis',
    words: phrase`${code(left.trim())} names ${axesText(least)}, and ${named(input)} has ${rank}.`,
    diagrams: [byName(groups.map(spelled), countedRow(input, least))],
    suspects: suspecting('shape', input),
    rewrites: [
      rank === least - 1
        ? respelling.spread(
            input.shape.map((_, axis) => axis + 1),
            least,
          )
        : undefined,
      rank === least + 1 && unit >= 0 && unit === input.shape.lastIndexOf(1) ? respelling.squeezed(unit) : undefined,
    ],
  };
};
