// Looks for a test of the values that is true of the selected cells, and of no others.
import { type DType, isFloat } from '../../../engine/dtype';
import { roundTo } from '../../../engine/floats';

export type Operator = '<' | '>' | '<=' | '>=' | '==' | '!=';

export type Condition =
  | { readonly test: Operator; readonly value: number }
  | { readonly test: 'nan' | 'inf' | 'finite' | 'even' | 'odd' | 'true'; readonly isNegated?: boolean };

/** A bound with more digits than this is no simpler than a list. */
const MOST_DIGITS = 5;

const TESTS: Record<Condition['test'], (cell: number, value: number) => boolean> = {
  '<': (cell, value) => cell < value,
  '>': (cell, value) => cell > value,
  '<=': (cell, value) => cell <= value,
  '>=': (cell, value) => cell >= value,
  '==': (cell, value) => cell === value,
  '!=': (cell, value) => cell !== value,
  nan: Number.isNaN,
  inf: (cell) => Math.abs(cell) === Number.POSITIVE_INFINITY,
  finite: Number.isFinite,
  even: (cell) => cell % 2 === 0,
  odd: (cell) => cell % 2 !== 0,
  true: (cell) => cell !== 0,
};

type Range = [low: number, high: number];

/** Of the cells that are not selected, and of those that are. NaNs do not count. */
function rangesOf(values: Float64Array, flags: Uint8Array): [others: Range, selected: Range] {
  const empty = (): Range => [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  const ranges: [Range, Range] = [empty(), empty()];
  for (let position = 0; position < values.length; position++) {
    const [range, value] = [ranges[flags[position]], values[position]];
    if (value < range[0]) range[0] = value;
    if (value > range[1]) range[1] = value;
  }
  return ranges;
}

/** Numbers from `low` to `high`, the roundest first. */
function* roundNumbers(low: number, high: number, dtype: DType): Generator<number> {
  if (!(low < high) || !Number.isFinite(high - low)) return;
  const magnitude = Math.floor(Math.log10(Math.max(Math.abs(low), Math.abs(high))));
  const finest = isFloat(dtype) ? magnitude - MOST_DIGITS + 1 : 0;
  for (let exponent = magnitude; exponent >= finest; exponent--) {
    const first = Math.floor(low / 10 ** exponent);
    for (const multiple of [first, first + 1, first + 2]) {
      const value = Number(`${multiple}e${exponent}`);
      if (low <= value && value <= high) yield value;
    }
  }
}

function* candidates([others, selected]: [Range, Range], dtype: DType): Generator<Condition> {
  if (isFloat(dtype)) {
    for (const test of ['nan', 'inf', 'finite'] as const) yield { test };
    for (const test of ['nan', 'finite'] as const) yield { test, isNegated: true };
  }
  for (const test of ['==', '!=', '<', '>', '<=', '>='] as const) yield { test, value: 0 };
  // Equality with a fraction is a trap, so only a whole number is offered.
  for (const [test, [low, high]] of [
    ['==', selected],
    ['!=', others],
  ] as const)
    if (low === high && Math.trunc(low) === low) yield { test, value: low };
  if (!isFloat(dtype)) yield* [{ test: 'even' }, { test: 'odd' }] as const;
  for (const value of roundNumbers(selected[1], others[0], dtype))
    yield { test: value < others[0] && value === selected[1] ? '<=' : '<', value };
  for (const value of roundNumbers(others[1], selected[0], dtype))
    yield { test: value === selected[0] ? '>=' : '>', value };
}

function holds(condition: Condition, values: Float64Array, flags: Uint8Array, dtype: DType): boolean {
  const test = TESTS[condition.test];
  const agrees = (bound: number, wanted = 1): boolean =>
    values.every((cell, position) => test(cell, bound) === (flags[position] === wanted));
  if (!('value' in condition)) return agrees(0, condition.isNegated ? 0 : 1);
  // A library may round the number to the dtype before it compares.
  return agrees(condition.value) && (!isFloat(dtype) || agrees(roundTo(dtype, condition.value)));
}

/** The simplest first. `values` and `flags` are in the same order. */
export function* conditionsFor(values: Float64Array, flags: Uint8Array, dtype: DType): Generator<Condition> {
  // PyTorch and TensorFlow cannot compare these.
  if (['uint16', 'uint32', 'uint64'].includes(dtype)) return;
  const ranges = rangesOf(values, flags);
  const isRounded = (bound: number): boolean => Number.isFinite(bound) && !Number.isSafeInteger(bound);
  if (!isFloat(dtype) && ranges.flat().some(isRounded)) return;
  const tried: Iterable<Condition> =
    dtype === 'bool' ? [{ test: 'true' }, { test: 'true', isNegated: true }] : candidates(ranges, dtype);
  for (const condition of tried) if (holds(condition, values, flags, dtype)) yield condition;
}

export function numberText(value: number): string {
  if (!Number.isFinite(value)) return `float('${value < 0 ? '-' : ''}inf')`;
  return String(value);
}
