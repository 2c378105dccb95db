// Arrays of coordinates.

import { allAxes, checkSize, copy, type DType, type Shape, type Tensor } from '../../../engine';
import { apply, cast } from '../../../ops/basics';
import { stack } from '../../../ops/concatenate';
import { alongAxis, axisPositions } from '../../../ops/coordinates';
import { broadcastTo } from '../../../ops/views';
import { PySequence, PyTuple } from '../../../python/containers/sequences';
import { PySlice } from '../../../python/containers/slice';
import { call } from '../../../python/core/calling';
import { floatToInt, toFloat, toSize } from '../../../python/core/conversion';
import { attributeError, valueError } from '../../../python/core/errors';
import { toArray } from '../../../python/core/iteration';
import { PyFloat } from '../../../python/core/number';
import {
  anything,
  flag,
  keywordOnly,
  optional,
  param,
  rest,
  restKeywords,
  withDefault,
} from '../../../python/core/params';
import { typeName } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { ImaginaryStep } from '../../../python/numbers/imaginary-step';
import { binary } from '../../../python/operations/operators';
import { arrayLike, checkLength, define, dtypeLike } from '../core/define';
import { toTensor } from '../core/from-python';
import { resultType } from '../core/promotion';
import { viewOfNew } from '../core/results';
import { derived, newArray } from '../core/values';
import { toOperand } from '../ufuncs/operands';
import { arangeOf } from './arange';
import { filled } from './constructors';
import { IndexTrick } from './index-trick';
import { like } from './options';
import { evenlySpaced } from './spacing';

/** One array with the lanes, each stretched to `shape`, along a new first axis. */
function denseGrid(shape: Shape, dtype: DType, laneOn: (axis: number) => Tensor): Tensor {
  checkSize({ shape: [shape.length, ...shape], dtype });
  if (shape.length === 0) return filled({ shape: [0], dtype, order: [0] }, 0);
  const planes = allAxes(shape.length).map((axis) => broadcastTo(laneOn(axis), shape));
  return stack(planes, 0, dtype);
}

const lengths = param((value) => toArray(value).map((length) => checkLength(toSize(length))));

const indices = define('numpy.indices', {
  doc: 'For each axis of a shape, an array that holds the position of every cell on that axis.',
  params: { dimensions: lengths, dtype: optional(dtypeLike), sparse: withDefault(flag, false) },
  run({ dimensions: shape, dtype = 'int64', sparse }) {
    if (!sparse) return newArray(denseGrid(shape, dtype, (axis) => axisPositions(shape, axis)));
    return new PyTuple(shape.map((_, axis) => viewOfNew(cast(axisPositions(shape, axis), dtype))));
  },
});

const fromfunction = define('numpy.fromfunction', {
  doc: 'Calls a function once, with an array of positions for each axis of a shape.',
  params: { function: anything, shape: lengths, dtype: keywordOnly(optional(dtypeLike)), like, kwargs: restKeywords },
  run({ function: callee, shape, dtype = 'float64', kwargs }) {
    const grid = denseGrid(shape, dtype, (axis) => axisPositions(shape, axis));
    return call(callee, toArray(newArray(grid)), kwargs);
  },
});

const meshgrid = define('numpy.meshgrid', {
  doc: 'Stretches each vector over the grid that the vectors span together.',
  params: {
    xi: rest(arrayLike),
    copy: keywordOnly(withDefault(flag, true)),
    sparse: keywordOnly(withDefault(flag, false)),
    indexing: keywordOnly(withDefault(anything, 'xy')),
  },
  run({ xi: vectors, copy: mustCopy, sparse, indexing }) {
    if (indexing !== 'xy' && indexing !== 'ij') throw valueError("Valid values for `indexing` are 'xy' and 'ij'.");
    const rank = vectors.length;
    const axisOf = (which: number): number => (indexing === 'xy' && rank > 1 && which < 2 ? 1 - which : which);
    const shape = vectors.map((_, axis) => vectors[axisOf(axis)].tensor.size);
    const planes = vectors.map((vector, which) => {
      const lane = alongAxis(vector.tensor, axisOf(which), rank);
      const plane = sparse ? lane : broadcastTo(lane, shape);
      return mustCopy ? newArray(copy({ source: plane })) : derived(vector, plane);
    });
    return new PyTuple(planes);
  },
});

function boundsOf(key: Value): [start: Value, stop: Value, step: Value] {
  if (key instanceof PySlice) return [key.start ?? 0, key.stop, key.step ?? 1];
  throw attributeError(`'${typeName(key)}' object has no attribute 'step'`);
}

interface Lane {
  readonly start: Value;
  readonly step: Value;
  readonly count: number;
}

/** An imaginary step is a count of points, of which the stop is the last. */
function laneOf([start, stop, step]: ReturnType<typeof boundsOf>): Lane {
  const span = binary('-', stop, start);
  if (!(step instanceof ImaginaryStep)) return { start, step, count: Math.ceil(toFloat(binary('/', span, step))) };
  const count = Number(floatToInt(step.magnitude));
  return { start, step: new PyFloat(count === 1 ? 1 : toFloat(span) / (count - 1)), count };
}

const hasImaginaryStep = (key: Value): boolean => key instanceof PySlice && key.step instanceof ImaginaryStep;

/** What `np.arange` gives for the bounds of a slice, or `np.linspace` when its step is imaginary. */
export function sliceAsRange(key: Value): Tensor {
  const [start, stop, step] = boundsOf(key);
  if (!(step instanceof ImaginaryStep)) return stop === null ? arangeOf(0, start, step) : arangeOf(start, stop, step);
  const { count } = laneOf([start, stop, step]);
  return evenlySpaced(toTensor(start, 'float64'), toTensor(stop, 'float64'), count, true).values;
}

function gridOf(key: Value, sparse: boolean): Value {
  const keys = key instanceof PySequence ? key.items : undefined;
  if (!keys && !hasImaginaryStep(key)) return newArray(sliceAsRange(key));
  const bounds = (keys ?? [key]).map(boundsOf);
  const lanes = bounds.map(laneOf);
  const shape = lanes.map(({ count }) => (sparse ? Math.max(count, 0) : checkLength(count + 0)));
  const numbers = lanes.flatMap(({ start, step }, axis) => [start, bounds[axis][1], step]);
  const dtype = resultType([0, ...numbers].map((bound) => toOperand(bound).type));
  const laneOn = (axis: number): Tensor => {
    const { start, step } = lanes[axis];
    const offsets = apply('multiply', cast(axisPositions(shape, axis), dtype), toTensor(step, dtype));
    return apply('add', offsets, toTensor(start, dtype));
  };
  if (!keys) return newArray(laneOn(0));
  return sparse
    ? new PyTuple(shape.map((_, axis) => viewOfNew(laneOn(axis))))
    : newArray(denseGrid(shape, dtype, laneOn));
}

export const grids = [indices, fromfunction, meshgrid];
export const gridTricks = {
  mgrid: new IndexTrick('MGridClass', 'mgrid[slices] stacks a full grid of coordinates for each slice.', (key) =>
    gridOf(key, false),
  ),
  ogrid: new IndexTrick(
    'OGridClass',
    'ogrid[slices] gives each slice as a range along an axis of its own, ready to broadcast.',
    (key) => gridOf(key, true),
  ),
};
