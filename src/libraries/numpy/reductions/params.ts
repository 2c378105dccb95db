// The parameters that the reductions share.

import { toIndex } from '../../../python/core/conversion';
import { anything, flag, omittable, optional, param, withDefault } from '../../../python/core/params';
import { dtypeLike, integersOrBools } from '../core/define';
import { outArray, whereMask } from '../ufuncs/operands';
import { axesLike } from '../ufuncs/reduce';

export const axis = optional(axesLike);
export const dtype = optional(dtypeLike);
export const out = optional(outArray);
export const keepdims = withDefault(flag, false);
/** A ufunc's `reduce` reads it as an integer, and so refuses `None`. */
export const ufuncKeepdims = withDefault(
  param((value) => toIndex(value) !== 0),
  false,
);
export const initial = omittable(anything);
export const where = withDefault(whereMask, true);

/** For the functions that NumPy writes in Python, which take a list of axes too and keep their order. */
export const axisList = optional(integersOrBools);
