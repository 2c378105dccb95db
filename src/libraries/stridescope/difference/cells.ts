// Which cells of two tensors differ, and by how much. The two may have any dtypes.
import {
  allAxes,
  type Cell,
  type DType,
  isFloat,
  isWide,
  kindOf,
  map,
  readElement,
  reduce,
  type Tensor,
  unravel,
} from '../../../engine';
import { apply, cast, where } from '../../../ops/basics';
import { countTrue } from '../../../ops/reductions';

/** Two cells agree if they are at most `atol + rtol * abs(expected)` apart. */
export interface Tolerance {
  readonly rtol: number;
  readonly atol: number;
}

/** What a few roundings can do, from the coarsest dtype to the finest. */
const ROUNDING: readonly (readonly [DType, Tolerance])[] = [
  ['bfloat16', { rtol: 1.6e-2, atol: 1e-5 }],
  ['float16', { rtol: 1e-3, atol: 1e-5 }],
  ['float32', { rtol: 1e-5, atol: 1e-6 }],
  ['float64', { rtol: 1e-7, atol: 1e-12 }],
];
export const EXACT: Tolerance = { rtol: 0, atol: 0 };

export const isExact = ({ rtol, atol }: Tolerance): boolean => rtol === 0 && atol === 0;

export function roundingOf(...tensors: Tensor[]): Tolerance {
  return ROUNDING.find(([own]) => tensors.some(({ dtype }) => dtype === own))?.[1] ?? EXACT;
}

/** The first cell that holds the largest value. In a mask, that is the first True. */
export function peakOf(input: Tensor): Cell {
  return unravel(Number(readElement(reduce({ input, axes: allAxes(input.rank), operator: 'argmax' }))), input.shape);
}

const widened = (integers: Tensor): Tensor => cast(integers, integers.dtype === 'uint64' ? 'uint64' : 'int64');

/** NaN equals NaN, and no integer is rounded on the way. */
function unequal(one: Tensor, other: Tensor): Tensor {
  const [floats, integers] = isFloat(one.dtype) ? [one, other] : [other, one];
  if (!isFloat(floats.dtype))
    return one.dtype === other.dtype ? apply('notEqual', one, other) : apply('notEqual', widened(one), widened(other));
  const dtype = one.dtype === other.dtype ? one.dtype : 'float64';
  const [left, right] = [cast(one, dtype), cast(other, dtype)];
  const [plainly, nans] = [apply('notEqual', left, right), apply('isnan', left)];
  const apart = countTrue(nans) > 0 ? apply('xor', plainly, apply('and', nans, apply('isnan', right))) : plainly;
  return isWide(integers.dtype) ? apply('or', apart, apply('notEqual', cast(floats, integers.dtype), integers)) : apart;
}

/** As floats. It is NaN or infinite where a cell is. */
export function gapsBetween(one: Tensor, other: Tensor): Tensor {
  if (one.dtype === 'float32' && other.dtype === 'float32') return apply('absolute', apply('subtract', one, other));
  const isUnsignedAgainstSigned =
    [one, other].some(({ dtype }) => dtype === 'uint64') && [one, other].some(({ dtype }) => kindOf(dtype) === 'int');
  if (isFloat(one.dtype) || isFloat(other.dtype) || isUnsignedAgainstSigned)
    return apply('absolute', apply('subtract', cast(one, 'float64'), cast(other, 'float64')));
  // A difference that wraps around is right again as an unsigned number.
  const isGreater = map({ operator: 'greater', inputs: [widened(one), widened(other)] });
  const difference = apply('subtract', cast(one, 'uint64'), cast(other, 'uint64'));
  return cast(where(isGreater, difference, apply('negative', difference)), 'float64');
}

/** An infinity is near nothing, although its tolerance is infinite. */
export function isBeyond(gaps: Tensor, expected: Tensor, { rtol, atol }: Tolerance): Tensor {
  const allowed = apply('add', apply('multiply', apply('absolute', cast(expected, gaps.dtype)), rtol), atol);
  return apply('invert', apply('and', apply('lessEqual', gaps, allowed), apply('isfinite', gaps)));
}

export function differingCells(mine: Tensor, expected: Tensor, tolerance: Tolerance): Tensor {
  const apart = unequal(mine, expected);
  if (isExact(tolerance) || countTrue(apart) === 0) return apart;
  return apply('and', apart, isBeyond(gapsBetween(mine, expected), expected, tolerance));
}
