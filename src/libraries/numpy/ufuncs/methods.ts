// The attributes and methods of a ufunc.

import { allAxes, copy, readNumbers, type Tensor } from '../../../engine';
import { concatenate } from '../../../ops/concatenate';
import { narrow, unsqueeze } from '../../../ops/views';
import { addRealNames } from '../../../python/builtins/signatures';
import { addMethods, addProperties } from '../../../python/core/define';
import { indexError, typeError, unsupportedError, valueError } from '../../../python/core/errors';
import { tick } from '../../../python/core/machine';
import {
  anything,
  flag,
  instanceOf,
  omittable,
  optional,
  param,
  positionalOnly,
  restKeywords,
  withDefault,
} from '../../../python/core/params';
import { arrayLike, define, dtypeLike, tensorLike } from '../core/define';
import { tooDeep, toTensor } from '../core/from-python';
import { iterationOrder } from '../core/result-order';
import { fillOutput } from '../core/results';
import { derived, NDArray } from '../core/values';
import { applyAt } from './at';
import { castArgument, checkVector, outArray, whereMask } from './operands';
import {
  type Axes,
  accumulateWith,
  axesLike,
  outOrNew,
  type ReduceOptions,
  reduceWith,
  reductionLoop,
  resolveAxes,
} from './reduce';
import { type BaseUfunc, CoreUfunc, Ufunc, ufuncType } from './ufunc';

function checkBinary({ rules, resultCount }: Ufunc, method: string): void {
  if (rules.arity !== 2) throw valueError(`${method} only supported for binary functions`);
  if (resultCount !== 1) throw valueError(`${method} only supported for functions returning a single value`);
}

function soleAxis({ rank }: Tensor, axis: Axes, method: string): number {
  const axes = resolveAxes(axis, rank);
  if (rank === 0) throw typeError(`cannot ${method} on a scalar`);
  if (axes.length !== 1) throw valueError(`${method} does not allow multiple axes`);
  return axes[0];
}

function reduceSegments(ufunc: Ufunc, tensor: Tensor, starts: number[], axis: number, options: ReduceOptions): Tensor {
  const length = tensor.shape[axis];
  const stray = starts.find((start) => start < 0 || start >= length);
  if (stray !== undefined) throw indexError(`index ${stray} out-of-bounds in ${ufunc.name}.reduceat [0, ${length})`);
  const dtype = reductionLoop(ufunc, tensor.dtype, options);
  if (starts.length === 0) return copy({ source: narrow(tensor, axis, 0, 0), dtype });
  const parts = starts.map((start, which) => {
    tick();
    // A segment that would be empty or run backwards is its first cell alone.
    const segment = narrow(tensor, axis, start, Math.max((starts[which + 1] ?? length) - start, 1));
    return reduceWith(ufunc, segment, { axis, dtype, keepdims: true, initial: null });
  });
  return concatenate(parts, axis, dtype, iterationOrder(parts, tensor.rank));
}

const self = param((value, context) => {
  if (value instanceof CoreUfunc) throw unsupportedError(`${value.fullName}.${context.owner.name}`);
  return instanceOf(Ufunc).convert(value, context);
});
const along = { axis: withDefault(axesLike, 0), dtype: optional(dtypeLike), out: optional(outArray) };

addMethods(ufuncType, [
  define('numpy.ufunc.reduce', {
    doc: 'Combines the cells along some axes, two at a time.',
    params: {
      self,
      array: tensorLike,
      ...along,
      keepdims: withDefault(flag, false),
      initial: omittable(anything),
      where: withDefault(whereMask, true),
    },
    run(args) {
      checkBinary(args.self, 'reduce');
      return outOrNew(reduceWith(args.self, args.array, args), args.out);
    },
  }),
  define('numpy.ufunc.accumulate', {
    doc: 'Combines the cells along an axis, keeping every result on the way.',
    params: { self, array: tensorLike, ...along },
    run({ self, array, axis, dtype, out }) {
      checkBinary(self, 'accumulate');
      return outOrNew(accumulateWith(self, array, soleAxis(array, axis, 'accumulate'), { dtype, out }), out);
    },
  }),
  define('numpy.ufunc.reduceat', {
    doc: 'Reduces the segments of an axis that start at the given positions.',
    params: { self, array: tensorLike, indices: anything, ...along },
    run({ self, array, indices, axis, dtype, out }) {
      checkBinary(self, 'reduceat');
      const places = indices instanceof NDArray ? castArgument(indices.tensor, 'int64') : toTensor(indices, 'int64');
      if (places.rank > 1 && !(indices instanceof NDArray)) throw tooDeep(1);
      const starts = readNumbers(checkVector(places));
      const result = reduceSegments(self, array, starts, soleAxis(array, axis, 'reduceat'), { dtype, out });
      if (out) fillOutput(out, result);
      return outOrNew(result, out);
    },
  }),
  define('numpy.ufunc.outer', {
    doc: 'Applies the function to every pair of a cell of A and a cell of B.',
    params: { self, A: positionalOnly(arrayLike), B: positionalOnly(arrayLike), kwargs: restKeywords },
    run({ self, A, B, kwargs }) {
      if (self.rules.arity !== 2) throw valueError('outer product only supported for binary functions');
      const added = allAxes(B.tensor.rank).map((axis) => A.tensor.rank + axis);
      return self.call([derived(A, unsqueeze(A.tensor, added)), B], kwargs);
    },
  }),
  define('numpy.ufunc.at', {
    doc: 'Applies the function in place at some indices, once for each time that a cell is named.',
    params: {
      self,
      a: positionalOnly(anything),
      indices: positionalOnly(anything),
      b: positionalOnly(omittable(tensorLike)),
    },
    run({ self, a, indices, b }) {
      if (self.resultCount !== 1) throw valueError('Only single output ufuncs supported at this time');
      if (self.rules.arity === 2 && !b) throw valueError('second operand needed for ufunc');
      if (self.rules.arity === 1 && b) throw valueError('second operand provided when ufunc is unary');
      if (!(a instanceof NDArray)) throw typeError('first operand must be array');
      applyAt(self, a, indices, b);
    },
  }),
]);

addProperties<BaseUfunc>(ufuncType, {
  nin: ({ rules }) => rules.arity,
  nout: ({ resultCount }) => resultCount,
  nargs: ({ rules, resultCount }) => rules.arity + resultCount,
  identity: ({ rules }) => rules.identity ?? null,
  signature: ({ signature }) => signature,
});

addRealNames(ufuncType, 'types ntypes resolve_dtypes');
