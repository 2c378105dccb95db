// Running totals, and the differences that undo them.

import { step, type Tensor } from '../../../engine';
import { full } from '../../../ops/basics';
import { concatenate } from '../../../ops/concatenate';
import { neighbours } from '../../../ops/sorting';
import { broadcastTo, flatten } from '../../../ops/views';
import type { NativeFunction } from '../../../python/core/define';
import { typeError, valueError } from '../../../python/core/errors';
import { tick } from '../../../python/core/machine';
import {
  anything,
  flag,
  int,
  keywordOnly,
  omittable,
  optional,
  positionalOnly,
  withDefault,
} from '../../../python/core/params';
import { checkAxis, define, tensorLike } from '../core/define';
import { toTensor } from '../core/from-python';
import { canCast } from '../core/promotion';
import { fillOutput } from '../core/results';
import { newArray } from '../core/values';
import { joined } from '../manipulation/joining';
import { add, multiply, subtract } from '../ufuncs/arithmetic';
import { notEqual } from '../ufuncs/logic';
import { accumulateWith, oneAxis, outOrNew } from '../ufuncs/reduce';
import type { Ufunc } from '../ufuncs/ufunc';
import { withMissingAs } from './missing';
import { dtype, out } from './params';

const identityOf = (ufunc: Ufunc): number => Number(ufunc.rules.identity);

function runningFunction(name: string, ufunc: Ufunc, doc: string): NativeFunction {
  return define(`numpy.${name}`, {
    doc,
    params: { a: tensorLike, axis: optional(oneAxis), dtype, out },
    run({ a, axis, dtype, out }) {
      const data = name.startsWith('nan') ? withMissingAs(a, identityOf(ufunc)) : a;
      const lanes = a.rank === 0 || (axis === undefined && a.rank > 1) ? flatten(data) : data;
      return outOrNew(accumulateWith(ufunc, lanes, checkAxis(axis ?? 0, lanes.rank), { dtype, out }), out);
    },
  });
}

function cumulativeFunction(name: string, ufunc: Ufunc, doc: string): NativeFunction {
  return define(`numpy.${name}`, {
    doc,
    params: {
      x: positionalOnly(tensorLike),
      axis: keywordOnly(optional(oneAxis)),
      dtype: keywordOnly(dtype),
      out: keywordOnly(out),
      include_initial: keywordOnly(withDefault(flag, false)),
    },
    run({ x, axis, dtype, out, include_initial }) {
      if (axis === undefined && x.rank > 1) {
        throw valueError('For arrays which have more than one dimension ``axis`` argument is required.');
      }
      const lanes = x.rank === 0 ? flatten(x) : x;
      const along = checkAxis(axis ?? 0, lanes.rank);
      if (!include_initial) return outOrNew(accumulateWith(ufunc, lanes, along, { dtype, out }), out);
      const totals = accumulateWith(ufunc, lanes, along, { dtype });
      const result = joined([full(totals.shape.with(along, 1), identityOf(ufunc), totals.dtype), totals], along).tensor;
      if (out) fillOutput(out, result);
      return outOrNew(result, out);
    },
  });
}

export function differences(tensor: Tensor, axis: number): Tensor {
  const [earlier, later] = neighbours(tensor, axis);
  return (tensor.dtype === 'bool' ? notEqual : subtract).on(later, earlier);
}

const diff = define('numpy.diff', {
  doc: 'Each cell minus the one before it along an axis, taken n times.',
  params: {
    a: anything,
    n: withDefault(int, 1),
    axis: withDefault(int, -1),
    prepend: omittable(tensorLike),
    append: omittable(tensorLike),
  },
  run({ a, n, axis, prepend, append }) {
    if (n === 0) return a;
    if (n < 0) throw valueError(`order must be non-negative but got ${n}`);
    const data = toTensor(a);
    if (data.rank === 0) throw valueError('diff requires input that is at least one dimensional');
    const along = checkAxis(axis, data.rank);
    const parts = [prepend, data, append]
      .filter((part) => part !== undefined)
      .map((part) => (part.rank === 0 ? broadcastTo(part, data.shape.with(along, 1)) : part));
    let result = parts.length > 1 ? step('join', () => joined(parts, along).tensor) : data;
    for (let pass = 0; pass < n; pass++, tick()) result = differences(result, along);
    return newArray(result);
  },
});

const ediff1d = define('numpy.ediff1d', {
  doc: 'The differences between neighbours in the flattened array, with extra values at either end.',
  params: { ary: tensorLike, to_end: optional(tensorLike), to_begin: optional(tensorLike) },
  run({ ary, to_end, to_begin }) {
    const [before, after] = Object.entries({ to_begin, to_end }).map(([name, extra]) => {
      if (!extra || canCast(extra.dtype, ary.dtype, 'same_kind')) return extra ? [flatten(extra)] : [];
      throw typeError(`dtype of \`${name}\` must be compatible with input \`ary\` under the \`same_kind\` rule.`);
    });
    const [earlier, later] = neighbours(flatten(ary), 0);
    const parts = [...before, subtract.on(later, earlier), ...after];
    return newArray(parts.length > 1 ? concatenate(parts, 0, ary.dtype) : parts[0]);
  },
});

export const runningMethods = [
  runningFunction('cumsum', add, 'The running total along an axis, or over the flattened array.'),
  runningFunction('cumprod', multiply, 'The running product along an axis, or over the flattened array.'),
];

export const runningFunctions = [
  runningFunction('nancumsum', add, 'The running total, with NaN counting as zero.'),
  runningFunction('nancumprod', multiply, 'The running product, with NaN counting as one.'),
  cumulativeFunction('cumulative_sum', add, 'The running total along an axis, perhaps starting with zero.'),
  cumulativeFunction('cumulative_prod', multiply, 'The running product along an axis, perhaps starting with one.'),
  diff,
  ediff1d,
];
