// Compares two tensors, and says in a few sentences how they differ. Text between backticks is code.
import {
  allAxes,
  type Cell,
  isFloat,
  quietly,
  readAll,
  readElement,
  reduce,
  sameShape,
  type Tensor,
} from '../../../engine';
import { apply, where } from '../../../ops/basics';
import { countTrue } from '../../../ops/reductions';
import { reshape } from '../../../ops/views';
import { countText, exactText, tupleText } from '../../../pictures/text';
import { differingCells, EXACT, gapsBetween, isBeyond, isExact, peakOf, roundingOf, type Tolerance } from './cells';
import { changeBetween } from './changes';
import { movementBetween } from './movements';
import type { Pair } from './pair';
import type { Side } from './sides';
import { triangleBetween } from './triangles';

/** Where the differences of a smaller tensor lie needs no words. */
const MOST_CELLS_AT_A_GLANCE = 100;

export interface Difference {
  readonly verdict: string;
  readonly facts: readonly string[];
  /** How one can be made from the other. */
  readonly notes: readonly string[];
  /** True at the cells that differ, if any do. It has the shape of the first tensor, and is not recorded. */
  readonly differing?: Tensor;
}

const quoted = (text: string): string => `\`${text}\``;
const withoutOnes = ({ shape }: Tensor): number[] => shape.filter((length) => length !== 1);

function valuesAt({ mine, expected, names }: Pair, cell: Cell): string {
  const [given, wanted] = [mine, expected].map((tensor) => quoted(exactText(readElement(tensor, cell), tensor.dtype)));
  return `${names[0]} has ${given} and ${names[1]} has ${wanted}`;
}

const placeText = (cell: Cell): string => quoted(`[${cell.join(', ')}]`);

/** Among the cells of the mask. Undefined if there is no finite gap. */
function largestGap({ mine, expected }: Pair, all: Tensor, mask: Tensor): { cell: Cell; text: string } | undefined {
  const gaps = where(apply('and', mask, apply('isfinite', all)), all, -1);
  const cell = peakOf(gaps);
  const gap = Number(readElement(gaps, cell));
  if (gap < 0) return undefined;
  const [given, wanted] = [mine, expected].map((tensor) => readElement(tensor, cell));
  const isWhole = !isFloat(mine.dtype) && !isFloat(expected.dtype);
  // A gap of zero is between an integer and the float that it rounds to.
  const text =
    isWhole || gap === 0 ? String(BigInt(given) - BigInt(wanted)) : exactText(Number(gap.toPrecision(3)), 'float64');
  return { cell, text: text.replace(/^-/, '') };
}

/** The smallest block that holds every True, as a subscript. Undefined if that is the whole. */
function blockAround(mask: Tensor): string | undefined {
  const axes = allAxes(mask.rank);
  const parts = axes.map((axis) => {
    const flags = Array.from(
      readAll(reduce({ input: mask, axes: axes.toSpliced(axis, 1), operator: 'or', initial: 0 })),
      Boolean,
    );
    const [start, end] = [flags.indexOf(true), flags.lastIndexOf(true) + 1];
    if (end - start === flags.length) return ':';
    return end - start === 1 ? `${start}` : `${start || ''}:${end < flags.length ? end : ''}`;
  });
  return parts.some((part) => part !== ':') ? `[${parts.join(', ')}]` : undefined;
}

function whereTheyDiffer(pair: Pair, { mask, count, first }: NonNullable<Pair['differing']>, gaps?: Tensor): string[] {
  const { mine, expected } = pair;
  if (mine.rank === 0) return [`${valuesAt(pair, first)}.`];
  const largest = gaps && count > 1 ? largestGap(pair, gaps, mask) : undefined;
  const place = (cell: Cell): string =>
    sameShape(cell, first) ? 'there too' : `at ${placeText(cell)}, where ${valuesAt(pair, cell)}`;
  const unmatchedNaNs = [mine, expected].flatMap((tensor, which) => {
    const found = count > 1 && isFloat(tensor.dtype) ? countTrue(apply('and', mask, apply('isnan', tensor))) : 0;
    return found > 0 ? [`${pair.names[which]} has NaN in ${countText(found)} of them.`] : [];
  });
  const block = count > 1 && mask.rank > 1 && mask.size > MOST_CELLS_AT_A_GLANCE ? blockAround(mask) : undefined;
  return [
    ...(block ? [`All of them lie in ${quoted(block)}.`] : []),
    `${count === 1 ? 'At' : 'First at'} ${placeText(first)}, where ${valuesAt(pair, first)}.`,
    ...(largest ? [`The largest gap is ${largest.text}, ${place(largest.cell)}.`] : []),
    ...unmatchedNaNs,
  ];
}

const toleranceText = ({ rtol, atol }: Tolerance): string =>
  quoted(`rtol=${rtol ? rtol.toExponential() : 0}, atol=${atol ? atol.toExponential() : 0}`.replaceAll('e+0', ''));

function notesOn(pair: Pair): string[] {
  if (pair.mine.size === 0 || pair.expected.size === 0) return [];
  const notes = [triangleBetween(pair) ?? movementBetween(pair), changeBetween(pair)];
  return notes.filter((note) => note !== undefined);
}

function compareCells(pair: Pair): Difference {
  const { mine, expected, names, tolerance } = pair;
  const both = `${names[0]} and ${names[1]}`;
  const cells = countText(mine.size, 'cell');
  const unequal = differingCells(mine, expected, EXACT);
  const unequalCount = countTrue(unequal);
  if (unequalCount === 0) return { verdict: `${both} have equal values (${cells}).`, facts: [], notes: [] };
  const gaps =
    mine.dtype === 'bool' && expected.dtype === 'bool' && isExact(tolerance) ? undefined : gapsBetween(mine, expected);
  const mask = gaps && !isExact(tolerance) ? apply('and', unequal, isBeyond(gaps, expected, tolerance)) : unequal;
  const count = countTrue(mask);
  const near = unequalCount - count;
  if (gaps && count === 0) {
    const exactly = `Exactly compared, they differ in ${countText(near)} of ${cells}, by up to ${largestGap(pair, gaps, unequal)?.text}.`;
    return { verdict: `${both} agree within ${toleranceText(tolerance)}.`, facts: [exactly], notes: [] };
  }
  const differing = { mask, count, first: peakOf(mask) };
  const others = near > 0 ? [`Not counted: ${countText(near, 'cell')} within ${toleranceText(tolerance)}.`] : [];
  return {
    verdict: mine.size === 1 ? `${both} differ.` : `${both} differ in ${countText(count)} of ${cells}.`,
    facts: [...whereTheyDiffer(pair, differing, gaps), ...others],
    notes: notesOn({ ...pair, differing }),
    differing: mask,
  };
}

/** A tolerance that is not given allows for the rounding of the coarser dtype. */
export function findDifference(one: Side, other: Side, { rtol, atol }: Partial<Tolerance> = {}): Difference {
  const [mine, expected] = [one.tensor, other.tensor];
  const usual = roundingOf(mine, expected);
  const names = [quoted(one.name), quoted(other.name)] as const;
  const pair = { mine, expected, names, tolerance: { rtol: rtol ?? usual.rtol, atol: atol ?? usual.atol } };
  const contrast = (own: string, wanted: string): string =>
    `${names[0]} is ${quoted(own)} and ${names[1]} is ${quoted(wanted)}.`;
  const hasTwoDTypes = mine.dtype !== expected.dtype && !one.isList && !other.isList;
  const dtypes = hasTwoDTypes ? [`The dtypes differ: ${contrast(mine.dtype, expected.dtype)}`] : [];
  const shapes = `The shapes differ: ${contrast(tupleText(mine.shape), tupleText(expected.shape))}`;
  return quietly(() => {
    if (!sameShape(withoutOnes(mine), withoutOnes(expected)))
      return { verdict: shapes, facts: dtypes, notes: notesOn(pair) };
    const found = compareCells({ ...pair, expected: reshape(expected, mine.shape) });
    if (sameShape(mine.shape, expected.shape)) return { ...found, facts: [...dtypes, ...found.facts] };
    return {
      ...found,
      verdict: shapes,
      facts: [...dtypes, `Axes of length 1 aside, ${found.verdict}`, ...found.facts],
    };
  });
}
