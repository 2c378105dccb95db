// Finding floating-point trouble in a result. We issue no warnings, so only the mode 'raise' has any effect.

import { type DType, floatFormat, isFloat, itemSize, quietly, type Tensor } from '../../../engine';
import { apply, cast, constant } from '../../../ops/basics';
import { anyTrue, holdsAnywhere } from '../../../ops/reductions';
import { errorOf, floatingPointErrorType } from '../../../python/core/errors';
import { perRun } from '../../../python/core/machine';
import type { Value } from '../../../python/core/value';
import { toTensor } from '../core/from-python';
import { NDArray } from '../core/values';

const DESCRIPTIONS = { divide: 'divide by zero', over: 'overflow', under: 'underflow', invalid: 'invalid value' };

type Trouble = keyof typeof DESCRIPTIONS;
export type Mode = 'ignore' | 'warn' | 'raise';
export type Modes = Readonly<Record<Trouble, Mode>>;

export const TROUBLES = Object.keys(DESCRIPTIONS) as Trouble[];

export const errorState = perRun((): { modes: Modes } => ({
  modes: { divide: 'warn', over: 'warn', under: 'ignore', invalid: 'warn' },
}));

export function raisesOn(trouble: Trouble): boolean {
  return errorState().modes[trouble] === 'raise';
}

export function floatError(trouble: Trouble, label: string): Error {
  return errorOf(floatingPointErrorType, `${DESCRIPTIONS[trouble]} encountered in ${label}`);
}

/** Does work with some modes changed, as NumPy's own composites do around a step that they expect to go wrong. */
export function withModes<Result>(changes: Partial<Modes>, work: () => Result): Result {
  const { modes } = errorState();
  errorState().modes = { ...modes, ...changes };
  try {
    return work();
  } finally {
    errorState().modes = modes;
  }
}

const DIVISIONS = new Set(['divide', 'floor_divide', 'remainder', 'fmod', 'divmod', 'reciprocal']);
/** An infinity from these is a pole rather than an overflow. */
const LOGARITHMS = new Set(['log', 'log2', 'log10', 'log1p', 'arctanh']);
const POWERS = new Set(['power', 'float_power']);
/** These give zero for inputs that are not zero only by underflow. */
const SHRINKING = new Set(['multiply', 'divide', 'square', 'reciprocal', 'exp', 'exp2', 'ldexp', ...POWERS]);

const both = (first: Tensor, second: Tensor): Tensor => apply('and', first, second);
const isZero = (tensor: Tensor): Tensor => apply('equal', tensor, 0);
const not = (mask: Tensor): Tensor => apply('invert', mask);

/** The processor's flags are out of reach, so the cells that would have set one are worked out from the values. */
function troubledCells(trouble: Trouble, name: string, inputs: readonly Tensor[], result: Tensor): Tensor | undefined {
  const divisor = DIVISIONS.has(name) ? inputs[inputs.length - 1] : POWERS.has(name) ? inputs[0] : undefined;
  if (!isFloat(result.dtype)) return trouble === 'divide' && divisor && !POWERS.has(name) ? isZero(divisor) : undefined;
  const everyInput = (test: (input: Tensor) => Tensor): Tensor =>
    inputs.map((input) => test(cast(input, 'float64'))).reduce(both);
  if (trouble === 'invalid') {
    return both(
      apply('isnan', result),
      everyInput((input) => not(apply('isnan', input))),
    );
  }
  const finite = everyInput((input) => apply('isfinite', input));
  if (trouble === 'under') {
    if (!SHRINKING.has(name)) return undefined;
    const smallestNormal = 2 ** (2 - 2 ** (floatFormat(result.dtype).exponentBits - 1));
    const tiny = apply('less', apply('absolute', result), smallestNormal);
    return [tiny, finite, everyInput((input) => not(isZero(input)))].reduce(both);
  }
  const infinite = both(apply('isinf', result), finite);
  if (divisor) return both(infinite, trouble === 'divide' ? isZero(divisor) : not(isZero(divisor)));
  return LOGARITHMS.has(name) === (trouble === 'divide') ? infinite : undefined;
}

/** `inputs` and `where` broadcast with the result of the ufunc called `name`. */
export function checkFloatErrors(
  name: string,
  label: string,
  inputs: readonly Tensor[],
  result: Tensor,
  where?: Tensor,
): void {
  for (const trouble of TROUBLES) {
    if (!raisesOn(trouble) || result.size === 0) continue;
    quietly(() => {
      const cells = troubledCells(trouble, name, inputs, result);
      if (cells && anyTrue(where ? both(cells, where) : cells)) throw floatError(trouble, label);
    });
  }
}

/** For a result in which each cell combines many, such as a sum. Inputs that were not finite already excuse it. */
export function checkCombinedErrors(label: string, inputs: readonly Tensor[], result: Tensor): void {
  if (!isFloat(result.dtype)) return;
  const has = (test: 'isinf' | 'isnan', tensor: Tensor): boolean =>
    isFloat(tensor.dtype) && anyTrue(apply(test, tensor));
  for (const [trouble, test] of [
    ['over', 'isinf'],
    ['invalid', 'isnan'],
  ] as const) {
    const arose = (): boolean => has(test, result) && !inputs.some((input) => has(test, input));
    if (raisesOn(trouble) && quietly(arose)) throw floatError(trouble, label);
  }
}

const castTrouble = (to: DType): Trouble => (isFloat(to) ? 'over' : 'invalid');

/** For `result` made by converting `source`: a float that became infinite, or one that no integer stands for. */
export function checkCastErrors(source: () => Tensor, result: Tensor): void {
  const trouble = castTrouble(result.dtype);
  if (!raisesOn(trouble) || result.dtype === 'bool') return;
  const cells = (): Tensor => {
    const values = cast(source(), 'float64');
    if (trouble === 'over') return both(apply('isinf', result), apply('isfinite', values));
    const limit = itemSize(result.dtype) === 8 || result.dtype === 'uint32' ? 2 ** 63 : 2 ** 31;
    const highest = result.dtype === 'uint64' ? 2 ** 64 : limit;
    const fits = both(apply('greaterEqual', values, -limit), apply('less', values, highest));
    return isFloat(source().dtype) ? not(fits) : constant(0, 'bool');
  };
  if (holdsAnywhere(cells)) throw floatError(trouble, 'cast');
}

/** For a value that is about to be written into an array of this dtype. */
export function checkStoreErrors(value: Value, dtype: DType): void {
  if (!raisesOn(castTrouble(dtype))) return;
  // Python's own numbers have other errors on their way into an integer.
  if (!(value instanceof NDArray) && !isFloat(dtype)) return;
  quietly(() => {
    const source = value instanceof NDArray ? value.tensor : toTensor(value, 'float64');
    checkCastErrors(() => source, cast(source, dtype));
  });
}

/** Whether any kind of trouble raises, so that a shortcut which cannot notice it must not be taken. */
export function raisesOnAny(): boolean {
  const { divide, over, under, invalid } = errorState().modes;
  return divide === 'raise' || over === 'raise' || under === 'raise' || invalid === 'raise';
}
