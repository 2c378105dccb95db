// Writing to the cells at given positions, or under a mask.

import { assign, denseLayout, fitsInto, note, step, type Tensor } from '../../../engine';
import { cast, positions } from '../../../ops/basics';
import { axisPositions } from '../../../ops/coordinates';
import { cycle } from '../../../ops/repeat';
import { nonzero } from '../../../ops/take';
import { flatten, reshape } from '../../../ops/views';
import { PyTuple } from '../../../python/containers/sequences';
import { toSize } from '../../../python/core/conversion';
import { indexError, typeError, valueError } from '../../../python/core/errors';
import { anything, flag, type Param, param, positionalOnly, withDefault } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import { typeName, typeOf } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { casting, define, ndarray, tensorLike } from '../core/define';
import { toTensor } from '../core/from-python';
import { checkCast, resultType } from '../core/promotion';
import { fitLeadingAxes, setItem } from '../core/subscripts';
import { NDArray } from '../core/values';
import { tightShape } from '../core/wording';
import { toTensorUnder } from '../creation/conversion';
import { arrayWith } from '../manipulation/arguments';
import { putFlat } from '../manipulation/flat';
import { raveled } from '../manipulation/reshaping';
import { checkStoreErrors } from '../ufuncs/float-errors';
import { operandAs, toOperand, whereMask } from '../ufuncs/operands';
import type { BoundsMode } from './modes';
import { boundsMode, withinAxis } from './modes';
import { checkAlongAxis } from './taking';

function destination(complain: (value: Value) => string): Param<NDArray> {
  return param((value) => {
    if (value instanceof NDArray) return value;
    throw typeError(complain(value));
  });
}

function putAt(array: NDArray, indices: Value, given: Value, mode: BoundsMode): void {
  const target = array.writable('put: output array');
  const places = toTensorUnder('safe', indices, 'int64');
  if (places.size > 0 && target.size === 0) throw indexError('cannot replace elements of an empty array');
  const values = toTensor(given, target.dtype);
  if (values.size > 0) putFlat(target, withinAxis(places, 0, target.size, mode), values);
}

const put = define('numpy.put', {
  doc: 'Writes values to these row-major positions, going through the values again if they run out.',
  params: {
    a: destination((value) => `argument 1 must be numpy.ndarray, not ${repr(typeOf(value))}`),
    ind: anything,
    v: anything,
    mode: boundsMode,
  },
  run: ({ a, ind, v, mode }) => putAt(a, ind, v, mode),
});

export const putMethod = define('numpy.ndarray.put', {
  doc: put.doc,
  params: { self: ndarray, indices: anything, values: anything, mode: boundsMode },
  run: ({ self, indices, values, mode }) => putAt(self, indices, values, mode),
});

const putAlongAxis = define('numpy.put_along_axis', {
  doc: 'Writes to each lane along an axis at positions of its own.',
  params: {
    arr: arrayWith('ndim'),
    indices: arrayWith('dtype'),
    values: anything,
    axis: param((value) => (value === null ? undefined : toSize(value))),
  },
  run({ arr, indices, values, axis: wanted }) {
    const target = wanted === undefined ? raveled(arr) : arr;
    // Writes to a flattened copy would be lost, so NumPy refuses them.
    if (target.tensor.storage !== arr.tensor.storage) target.writeable = false;
    const axis = checkAlongAxis(target.shape, indices.tensor, wanted);
    const key = target.shape.map((_, own) => (own === axis ? indices : new NDArray(axisPositions(target.shape, own))));
    setItem(target, new PyTuple(key), values);
  },
});

/** The mask in the target's shape. It need only have as many cells. */
function maskOver(target: Tensor, given: Tensor, caller: string): Tensor {
  if (given.size !== target.size) throw valueError(`${caller}: mask and data must be the same size`);
  const mask = cast(given, 'bool');
  const aligned = reshape(mask, target.shape);
  note({ kind: 'mask', mask, aligned, data: target, meaning: 'overwrites' });
  return aligned;
}

const putmask = define('numpy.putmask', {
  doc: 'Where a mask is true, writes the value at the same row-major position, repeating the values to fit.',
  params: {
    a: positionalOnly(destination(() => 'putmask: first argument must be an array')),
    mask: tensorLike,
    values: anything,
  },
  run({ a, mask, values }) {
    const target = a.writable('putmask: output array');
    const aligned = maskOver(target, mask, 'putmask');
    const given = toTensorUnder('safe', values, target.dtype);
    if (given.size > 0) assign(target, reshape(cycle(given, target.size), target.shape), aligned);
  },
});

const place = define('numpy.place', {
  doc: 'Writes values one after another to the cells where a mask is true, repeating them if they run out.',
  params: {
    arr: destination((value) => `place() argument 1 must be numpy.ndarray, not ${typeName(value)}`),
    mask: tensorLike,
    vals: anything,
  },
  run({ arr, mask, vals }) {
    const target = arr.writable('WRITEBACKIFCOPY base');
    const aligned = maskOver(target, mask, 'place');
    const values = toTensorUnder('safe', vals, target.dtype);
    const places = step('positions of True', () => nonzero(flatten(aligned))[0]);
    if (values.size === 0 && places.size > 0) throw valueError('Cannot insert from an empty array!');
    putFlat(target, places, values);
  },
});

const copyto = define('numpy.copyto', {
  doc: 'Writes one array into another with broadcasting: everywhere, or where a mask is true.',
  params: {
    dst: destination((value) => `copyto() argument 1 must be a numpy.ndarray, not ${typeName(value)}`),
    src: anything,
    casting: withDefault(casting, 'same_kind'),
    where: withDefault(whereMask, true),
  },
  run({ dst, src, casting: rule, where: mask }) {
    const operand = toOperand(src);
    const values = 'tensor' in operand ? operand.tensor : operandAs(operand, resultType([operand.type, dst.dtype]));
    const target = dst.writable();
    checkCast(values, target.dtype, rule);
    if (!mask) checkStoreErrors(src, target.dtype);
    const fitted = fitLeadingAxes(values, target);
    if (mask && !fitsInto(mask.shape, target.shape)) {
      throw valueError(
        `could not broadcast where mask from shape ${tightShape(mask.shape)} into shape ${tightShape(target.shape)}`,
      );
    }
    if (mask) note({ kind: 'mask', mask, aligned: mask, data: target, meaning: 'overwrites' });
    assign(target, fitted, mask);
  },
});

const fillDiagonal = define('numpy.fill_diagonal', {
  doc: 'Writes values along the main diagonal, in place.',
  params: { a: arrayWith('ndim'), val: anything, wrap: withDefault(flag, false) },
  run({ a, val, wrap }) {
    const { shape, rank, size } = a.tensor;
    if (rank < 2) throw valueError('array must be at least 2-d');
    if (rank > 2 && new Set(shape).size > 1) throw valueError('All dimensions of input must be of equal length');
    const stride = denseLayout(shape).strides.reduce((sum, own) => sum + own);
    const end = rank === 2 && !wrap ? Math.min(size, shape[1] ** 2) : size;
    const target = a.writable('underlying array');
    putFlat(target, positions(Math.ceil(end / stride), 0, stride), toTensor(val, a.dtype));
  },
});

export const putting = [put, putAlongAxis, putmask, place, copyto, fillDiagonal];
