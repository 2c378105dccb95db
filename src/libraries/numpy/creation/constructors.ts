// Arrays that hold one value throughout.

import { type AxisOrder, assign, type DType, fill, orderOf, type Shape, type Tensor, toElement } from '../../../engine';
import type { NativeFunction } from '../../../python/core/define';
import { isNumber, plain } from '../../../python/core/number';
import { anything, optional } from '../../../python/core/params';
import { isInt, originOf, type Value } from '../../../python/core/value';
import { define, device, dtypeLike, memoryLayout, shapeLike, tensorLike } from '../core/define';
import { elementFrom, toTensor } from '../core/from-python';
import { type Order, orderLike } from '../core/result-order';
import { fitLeadingAxes } from '../core/subscripts';
import { newArray } from '../core/values';
import { checkStoreErrors } from '../ufuncs/float-errors';
import { keepsSubclass, like, newOrder } from './options';

interface Blank {
  readonly shape: Shape;
  readonly dtype: DType;
  readonly order: AxisOrder;
}

export function filled(blank: Blank, value: number): Tensor {
  return fill({ ...blank, value: toElement(blank.dtype, value) });
}

/** A Python int must fit the dtype. Anything else is cast, whatever it loses. */
function filledWith(blank: Blank, value: Value): Tensor {
  const bare = plain(value);
  if (isInt(bare) || bare === null || (isNumber(bare) && blank.dtype === 'float64')) {
    return fill({ ...blank, value: elementFrom(value, blank.dtype), origin: originOf(value) });
  }
  checkStoreErrors(value, blank.dtype);
  const result = filled(blank, 0);
  assign(result, fitLeadingAxes(toTensor(value), result));
  return result;
}

export function blankLike(model: Tensor, order: Order, dtype = model.dtype, shape = model.shape): Blank {
  if (shape.length === model.rank) return { shape, dtype, order: orderLike(model, order) };
  const isColumnMajor = order === 'F' || (order === 'A' && orderLike(model, 'A')[0] > 0);
  return { shape, dtype, order: orderOf(isColumnMajor ? 'F' : 'C', shape.length) };
}

const LIKE_OPTIONS = {
  dtype: optional(dtypeLike),
  order: memoryLayout('K'),
  subok: keepsSubclass(true),
  shape: optional(shapeLike),
  device,
};

/** `model` is the name that the `_like` form has for its first parameter. */
function defineUniform(
  name: string,
  value: number,
  contents: string,
  model: 'a' | 'prototype' = 'a',
): NativeFunction[] {
  const first = { [model]: tensorLike } as Record<typeof model, typeof tensorLike>;
  return [
    define(`numpy.${name}`, {
      doc: `A new array ${contents}.`,
      params: { shape: shapeLike, dtype: optional(dtypeLike), order: newOrder, device, like },
      run: ({ shape, dtype = 'float64', order }) =>
        newArray(filled({ shape, dtype, order: orderOf(order, shape.length) }, value)),
    }),
    define(`numpy.${name}_like`, {
      doc: `A new array ${contents}, with the shape, dtype and memory order of another.`,
      params: { ...first, ...LIKE_OPTIONS },
      run: (args) => newArray(filled(blankLike(args[model], args.order, args.dtype, args.shape), value)),
    }),
  ];
}

const full = define('numpy.full', {
  doc: 'A new array with one value in every cell.',
  params: { shape: shapeLike, fill_value: anything, dtype: optional(dtypeLike), order: newOrder, device, like },
  run({ shape, fill_value: value, dtype, order }) {
    const blank = { shape, dtype: dtype ?? toTensor(value).dtype, order: orderOf(order, shape.length) };
    return newArray(filledWith(blank, value));
  },
});

const fullLike = define('numpy.full_like', {
  doc: 'A new array with one value in every cell, and the shape, dtype and memory order of another.',
  params: { a: tensorLike, fill_value: anything, ...LIKE_OPTIONS },
  run: ({ a, fill_value: value, dtype, order, shape }) =>
    newArray(filledWith(blankLike(a, order, dtype, shape), value)),
});

export const constructors = [
  ...defineUniform('zeros', 0, 'of zeros'),
  ...defineUniform('ones', 1, 'of ones'),
  ...defineUniform('empty', 0, 'whose values must not be relied on', 'prototype'),
  full,
  fullLike,
];
