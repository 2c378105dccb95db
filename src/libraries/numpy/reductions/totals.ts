// Reductions that are one ufunc's `reduce`.

import { step } from '../../../engine';
import { cast } from '../../../ops/basics';
import type { NativeFunction } from '../../../python/core/define';
import { typeError } from '../../../python/core/errors';
import { keywordOnly, param } from '../../../python/core/params';
import { typeName } from '../../../python/core/type';
import { define, tensorLike } from '../core/define';
import { toTensor } from '../core/from-python';
import { newResult } from '../core/values';
import { add, fmax, fmin, maximum, minimum, multiply, subtract } from '../ufuncs/arithmetic';
import { logicalAnd, logicalOr } from '../ufuncs/logic';
import { outOrNew, reduceWith } from '../ufuncs/reduce';
import type { Ufunc } from '../ufuncs/ufunc';
import { withMissingAs } from './missing';
import { axis, dtype, initial, ufuncKeepdims as keepdims, out, where } from './params';

/** Older answers still pass `np.sum` a generator. */
const addends = param((value) => {
  if (typeName(value) !== 'generator') return toTensor(value);
  throw typeError(
    'Calling np.sum(generator) is deprecated. Use np.sum(np.fromiter(generator)) or the python sum builtin instead.',
  );
});

function total(name: string, ufunc: Ufunc, doc: string, missing?: number): NativeFunction {
  return define(`numpy.${name}`, {
    doc,
    params: { a: name === 'sum' ? addends : tensorLike, axis, dtype, out, keepdims, initial, where },
    run({ a, ...options }) {
      return outOrNew(reduceWith(ufunc, missing === undefined ? a : withMissingAs(a, missing), options), options.out);
    },
  });
}

function extreme(name: string, ufunc: Ufunc, which: string, rule = 'wins'): NativeFunction {
  return define(`numpy.${name}`, {
    doc: `The ${which} value along some axes, or of all cells. NaN ${rule}.`,
    params: { a: tensorLike, axis, out, keepdims, initial, where },
    run: (args) => outOrNew(reduceWith(ufunc, args.a, args), args.out),
  });
}

function truthTest(name: string, ufunc: Ufunc, doc: string): NativeFunction {
  return define(`numpy.${name}`, {
    doc,
    params: { a: tensorLike, axis, out, keepdims, where: keywordOnly(where) },
    run: (args) => outOrNew(reduceWith(ufunc, args.a, args), args.out),
  });
}

export const totalMethods = [
  total('sum', add, 'Adds up the cells along some axes, or all of them.'),
  total('prod', multiply, 'Multiplies the cells along some axes, or all of them.'),
  extreme('max', maximum, 'largest'),
  extreme('min', minimum, 'smallest'),
  truthTest('any', logicalOr, 'Whether any cell is true, along some axes or overall.'),
  truthTest('all', logicalAnd, 'Whether every cell is true, along some axes or overall.'),
];

export const totalFunctions = [
  extreme('amax', maximum, 'largest'),
  extreme('amin', minimum, 'smallest'),
  extreme('nanmax', fmax, 'largest', 'is left out'),
  extreme('nanmin', fmin, 'smallest', 'is left out'),
  total('nansum', add, 'Adds up the cells that are not NaN.', 0),
  total('nanprod', multiply, 'Multiplies the cells that are not NaN.', 1),
  define('numpy.ptp', {
    doc: 'The largest value minus the smallest, along some axes or overall.',
    params: { a: tensorLike, axis, out, keepdims },
    run({ a, axis, out, keepdims }) {
      const largest = step('largest', () => reduceWith(maximum, a, { axis, out, keepdims }));
      const smallest = step('smallest', () => reduceWith(minimum, a, { axis, keepdims }));
      return subtract.apply([largest, smallest], { out: [out] });
    },
  }),
  define('numpy.count_nonzero', {
    doc: 'How many cells are not zero or False, along some axes or overall.',
    params: { a: tensorLike, axis, keepdims: keywordOnly(keepdims) },
    run: ({ a, axis, keepdims }) => newResult(reduceWith(add, cast(a, 'bool'), { axis, keepdims })),
  }),
];
