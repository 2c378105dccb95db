// Comparing two arrays cell by cell, and describing where they differ.
import {
  allAxes,
  compact,
  type DType,
  gather,
  isFloat,
  kindOf,
  quietly,
  readNumbers,
  reduce,
  sameShape,
  type Tensor,
} from '../../../engine';
import { apply, cast, constant, full } from '../../../ops/basics';
import { showDiffering } from '../../../ops/differing';
import { nonzero } from '../../../ops/take';
import { broadcastTo, flatten, select } from '../../../ops/views';
import { PyFloat } from '../../../python/core/number';
import { format } from '../../../python/text/format';
import { promote } from '../core/promotion';
import { NDArray, NumpyScalar } from '../core/values';
import { spacedShape } from '../core/wording';
import { arrayText } from '../printing/array-text';
import { settings } from '../printing/options';
import { failure, type Report, USUAL_NAMES } from './report';

export interface Comparison extends Report {
  /** True in each cell that passes. */
  passes(actual: Tensor, desired: Tensor): Tensor;
  readonly strict?: boolean;
  /** Whether NaNs, and whether infinities, are matched by position and then left out. Both are by default. */
  readonly matchesNaN?: boolean;
  readonly matchesInfinity?: boolean;
}

type Pair = readonly [actual: Tensor, desired: Tensor];

const LISTED = 5;

const count = (mask: Tensor): number => compact({ mask }).shape[0];
const asArrays = (pair: readonly Tensor[]): NDArray[] => pair.map((tensor) => new NDArray(tensor));

/** The cells where the mask is true, as a vector. */
function cellsAt(tensor: Tensor, mask: Tensor): Tensor {
  const picks = nonzero(flatten(mask));
  return gather({ source: flatten(broadcastTo(tensor, mask.shape)), shape: picks[0].shape, picks });
}

export function distance(actual: Tensor, desired: Tensor, dtype: DType): Tensor {
  return apply('absolute', apply('subtract', cast(actual, dtype), cast(desired, dtype)));
}

function largest(vector: Tensor): string {
  const result =
    vector.size > 0
      ? reduce({ input: vector, axes: [0], operator: 'maximum' })
      : constant(Number.POSITIVE_INFINITY, 'float64');
  return arrayText(result, settings().current, { separator: ' ' });
}

function describeDifferences(pair: Pair, violations: Tensor): string[] {
  const [actual, desired] = pair.map((tensor) => cellsAt(tensor, violations));
  const dtype = promote(actual.dtype, desired.dtype);
  const isUnsigned = kindOf(actual.dtype) === 'uint';
  if (dtype === 'bool' || (isUnsigned && violations.rank === 0)) return [];
  const forward = distance(actual, desired, dtype);
  const errors = isUnsigned ? apply('minimum', forward, distance(desired, actual, dtype)) : forward;
  const divisible = cast(desired, 'bool');
  const [dividends, divisors] = [errors, apply('absolute', desired)].map((tensor) =>
    cast(cellsAt(tensor, divisible), isFloat(dtype) ? dtype : 'float64'),
  );
  return [
    `Max absolute difference among violations: ${largest(errors)}`,
    `Max relative difference among violations: ${largest(apply('divide', dividends, divisors))}`,
  ];
}

function describePlaces(pair: Pair, cells: Tensor, names: readonly string[]): string[] {
  const [total, rank] = cells.shape;
  if (rank === 0) return [];
  const lines = allAxes(Math.min(total, LISTED)).map((row) => {
    const cell = readNumbers(select(cells, 0, row));
    const values = pair.map((tensor, which) => `${format(NumpyScalar.at(tensor, cell), '')} (${names[which]})`);
    return ` [${cell.join(', ')}]: ${values.join(', ')}`;
  });
  if (total > LISTED) return [`First ${LISTED} mismatches are at indices:`, ...lines];
  return [total === 1 ? 'Mismatch at index:' : 'Mismatch at indices:', ...lines];
}

/** Where both arrays hold this kind of special value. They must agree on that. */
function specialCells(pair: Pair, kind: 'nan' | 'inf', report: Report): Tensor {
  const [first, second] = pair.map((tensor) =>
    isFloat(tensor.dtype) ? apply(`is${kind}`, tensor) : full(tensor.shape, 0, 'bool'),
  );
  if (count(apply('xor', first, second)) > 0) throw failure(report, asArrays(pair), [`${kind} location mismatch:`]);
  return apply('and', first, second);
}

function matchedInfinities(pair: Pair, report: Report): Tensor {
  const mask = specialCells(pair, 'inf', report);
  const [actual, desired] = pair.map((tensor) => cellsAt(tensor, mask));
  if (count(apply('notEqual', cast(actual, 'float64'), cast(desired, 'float64'))) === 0) return mask;
  const shown = pair.every(({ rank }) => rank > 0) ? [actual, desired] : pair;
  throw failure(report, asArrays(shown), ['inf values mismatch:']);
}

function checkShapes(pair: Pair, { strict, ...report }: Comparison): void {
  const [actual, desired] = pair;
  const refuse = (facts: string): Error => failure(report, asArrays(pair), [`(${facts} mismatch)`]);
  if (!sameShape(actual.shape, desired.shape) && (strict || (actual.rank > 0 && desired.rank > 0))) {
    throw refuse(`shapes ${spacedShape(actual.shape)}, ${spacedShape(desired.shape)}`);
  }
  if (strict && actual.dtype !== desired.dtype) throw refuse(`dtypes ${actual.dtype}, ${desired.dtype}`);
}

export function assertCells(actual: Tensor, desired: Tensor, given: Comparison): void {
  const comparison = { precision: 6, ...given };
  const { matchesNaN = true, matchesInfinity = true, names = USUAL_NAMES } = comparison;
  const pair: Pair = [actual, desired];
  checkShapes(pair, comparison);
  const violations = quietly(() => {
    let passing = comparison.passes(actual, desired);
    if (matchesNaN) passing = apply('or', passing, specialCells(pair, 'nan', comparison));
    if (matchesInfinity) passing = apply('or', passing, matchedInfinities(pair, comparison));
    return apply('invert', passing);
  });
  showDiffering(pair, violations);
  quietly(() => {
    const cells = compact({ mask: violations });
    const [total] = cells.shape;
    if (total === 0) return;
    const share = format(new PyFloat((100 * total) / violations.size), '.3g');
    throw failure(comparison, asArrays(pair), [
      `Mismatched elements: ${total} / ${violations.size} (${share}%)`,
      ...describePlaces(pair, cells, names),
      ...describeDifferences(pair, violations),
    ]);
  });
}
