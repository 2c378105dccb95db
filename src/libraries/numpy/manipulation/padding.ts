import { assign, copy, isInteger, kindOf, readNumbers, reduce, sort, type Tensor } from '../../../engine';
import { apply, cast, where } from '../../../ops/basics';
import { type BorderRule, interior, type PadWidths, padByRule, padWithValue } from '../../../ops/pad';
import { takeAlongAxis } from '../../../ops/take';
import { broadcastTo, flatten, flip, moveAxis, narrow, select, unsqueeze } from '../../../ops/views';
import { PyDict } from '../../../python/containers/dict';
import { PyList, PyTuple } from '../../../python/containers/sequences';
import { call, isCallable } from '../../../python/core/calling';
import { typeError, unsupportedError, valueError } from '../../../python/core/errors';
import { anything, restKeywords, withDefault } from '../../../python/core/params';
import { repr, str } from '../../../python/core/repr';
import type { Keywords, Value } from '../../../python/core/value';
import { define, tensorLike } from '../core/define';
import { toTensor } from '../core/from-python';
import { orderLike } from '../core/result-order';
import { store } from '../core/subscripts';
import { NDArray, NumpyScalar, newArray } from '../core/values';
import { evenlySpaced, samplesAs } from '../creation/spacing';
import { lanesOf } from './applying';
import { stretchedTo } from './broadcasting';
import { padByOddReflection } from './odd-reflection';

/** The keyword argument that each mode takes. */
const MODES: ReadonlyMap<Value, string | undefined> = new Map([
  ...['empty', 'edge', 'wrap'].map((mode) => [mode, undefined] as const),
  ...['reflect', 'symmetric'].map((mode) => [mode, 'reflect_type'] as const),
  ...['maximum', 'minimum', 'mean', 'median'].map((mode) => [mode, 'stat_length'] as const),
  ['constant', 'constant_values'],
  ['linear_ramp', 'end_values'],
]);

/** One value, one pair, or a pair for each axis, as a row for each axis. */
function toPairs(given: Tensor, rank: number): Tensor {
  const isShared = given.rank < 3 && (given.size === 1 || (given.size === 2 && given.shape.at(-1) === 2));
  return isShared ? broadcastTo(flatten(given), [rank, 2]) : stretchedTo(given, [rank, 2]);
}

function toLengths(given: Tensor, rank: number): PadWidths {
  if (readNumbers(given).some((length) => length < 0)) throw valueError("index can't contain negative values");
  const lengths = readNumbers(toPairs(given, rank)).map(Math.round);
  return Array.from({ length: rank }, (_, axis) => [lengths[2 * axis], lengths[2 * axis + 1]]);
}

function toWidths(value: Value, rank: number): PadWidths {
  if (value instanceof PyDict) {
    const pairs = new PyList(Array.from({ length: rank }, () => new PyTuple([0, 0])));
    for (const { key, value: width } of value.entries()) {
      pairs.setItem(key, width instanceof PyTuple ? width : new PyTuple([width, width]));
    }
    return toWidths(pairs, rank);
  }
  const given = toTensor(value);
  if (kindOf(given.dtype) !== 'int') throw typeError('`pad_width` must be of integral type.');
  return toLengths(given, rank);
}

/** One end of one axis. `cells` are the values so far: with the borders of the earlier axes, and no others. */
interface Border {
  readonly cells: Tensor;
  readonly axis: number;
  readonly side: 0 | 1;
  readonly width: number;
}

/** Goes axis by axis, so a corner belongs to the later axis. */
function paintBorders(padded: Tensor, widths: PadWidths, paint: (border: Border, area: Tensor) => void): void {
  for (const [axis, pair] of widths.entries()) {
    const [cells, strip] = [interior(padded, widths, axis), interior(padded, widths, axis + 1)];
    for (const side of [0, 1] as const) {
      const width = pair[side];
      if (width > 0) paint({ cells, axis, side, width }, nearEnd({ cells: strip, axis, side, width }));
    }
  }
}

function nearEnd({ cells, axis, side, width }: Border): Tensor {
  const count = Math.min(width, cells.shape[axis]);
  return narrow(cells, axis, side === 0 ? 0 : cells.shape[axis] - count, count);
}

function rampTowards(end: Tensor, border: Border): Tensor {
  const { cells, axis, side, width } = border;
  const edge = cast(select(nearEnd({ ...border, width: 1 }), axis, 0), 'float64');
  const ramp = samplesAs(evenlySpaced(cast(end, 'float64'), edge, width, false).values, cells.dtype);
  return moveAxis(side === 0 ? ramp : flip(ramp, [0]), 0, axis);
}

function statistic(mode: Value, cells: Tensor, axis: number): Tensor {
  const length = cells.shape[axis];
  if (mode === 'maximum' || mode === 'minimum') {
    if (length === 0) throw valueError('stat_length of 0 yields no value for padding');
    return unsqueeze(reduce({ input: cells, axes: [axis], operator: mode }), [axis]);
  }
  if (mode === 'median' && length > 0) {
    const middle = narrow(sort({ input: cells, axis }), axis, (length - 1) >> 1, 2 - (length % 2));
    const largest = statistic('maximum', cells, axis);
    // One NaN makes the median NaN, as it does the maximum.
    return where(
      apply('notEqual', largest, largest),
      largest,
      statistic('mean', takeAlongAxis(cells, middle, axis), axis),
    );
  }
  const input = cast(cells, cells.dtype === 'float32' ? 'float32' : 'float64');
  const mean = apply('divide', reduce({ input, axes: [axis], operator: 'add', initial: 0 }), length);
  return unsqueeze(cast(isInteger(cells.dtype) ? apply('rint', mean) : mean, cells.dtype), [axis]);
}

function padByFunction(padded: Tensor, widths: PadWidths, paint: Value, options: Keywords): void {
  const settings = new PyDict();
  for (const [name, value] of options) settings.setItem(name, value);
  for (const [axis, pair] of widths.entries()) {
    for (const lane of lanesOf(new NDArray(padded), axis)) call(paint, [lane, new PyTuple(pair), axis, settings]);
  }
}

function optionFor(mode: Value, options: Keywords): Value | undefined {
  if (!MODES.has(mode)) throw valueError(`mode '${str(mode)}' is not supported`);
  const name = MODES.get(mode);
  const strangers = [...options.keys()].filter((key) => key !== name).map(repr);
  if (strangers.length === 0) return options.get(name ?? '');
  throw valueError(`unsupported keyword arguments for mode '${mode}': {${strangers.join(', ')}}`);
}

function isBorderRule(mode: Value): mode is BorderRule {
  return mode === 'edge' || mode === 'wrap' || mode === 'reflect' || mode === 'symmetric';
}

function padded(array: Tensor, widths: PadWidths, mode: Value, option: Value | undefined): Tensor {
  const order = orderLike(array, 'A');
  const barren = widths.findIndex(([before, after], axis) => array.shape[axis] === 0 && before + after > 0);
  if (barren >= 0 && mode !== 'constant' && mode !== 'empty') {
    throw valueError(`can't extend empty axis ${barren} using modes other than 'constant' or 'empty'`);
  }
  if (isBorderRule(mode)) {
    if (option !== 'odd') return padByRule(array, widths, mode, order);
    if (array.dtype === 'bool') throw unsupportedError("Padding bools with reflect_type='odd'");
    return copy({ source: padByOddReflection(array, widths, mode === 'symmetric'), order });
  }
  const result = padWithValue(array, widths, undefined, order);
  if (mode === 'empty' || result.size === 0 || (mode === 'constant' && option === undefined)) return result;
  if (mode === 'constant' || mode === 'linear_ramp') {
    // None is stored as any other value is, and so pads floats with NaN.
    const dtype = option === null && mode === 'constant' ? array.dtype : undefined;
    const pairs = toPairs(toTensor(option === undefined ? 0 : option, dtype), array.rank);
    paintBorders(result, widths, (border, area) => {
      const value = NumpyScalar.at(pairs, [border.axis, border.side]);
      if (mode === 'constant') store(area, value);
      else assign(area, rampTowards(value.tensor, border));
    });
    return result;
  }
  const lengths = toLengths(toTensor(option ?? Number.MAX_SAFE_INTEGER), array.rank);
  paintBorders(result, widths, (border, area) => {
    const sample = nearEnd({ ...border, width: lengths[border.axis][border.side] });
    assign(area, statistic(mode, sample, border.axis));
  });
  return result;
}

export const pad = define('numpy.pad', {
  doc: 'A copy with a border around it, made of a constant or from the values near each edge.',
  params: { array: tensorLike, pad_width: anything, mode: withDefault(anything, 'constant'), kwargs: restKeywords },
  run({ array, pad_width: width, mode, kwargs }) {
    const widths = toWidths(width, array.rank);
    if (!isCallable(mode)) return newArray(padded(array, widths, mode, optionFor(mode, kwargs)));
    const result = padded(array, widths, 'constant', undefined);
    padByFunction(result, widths, mode, kwargs);
    return newArray(result);
  },
});
