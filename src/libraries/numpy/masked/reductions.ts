// Reductions that pass over hidden cells, by filling them with a value that changes nothing.

import { constant, where } from '../../../ops/basics';
import type { NativeFunction } from '../../../python/core/define';
import { anything, flag, keywordOnly, unsupported, withDefault } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { type NDArray, NumpyScalar, newArray } from '../core/values';
import { maskedLike } from './construction';
import { define, type Part, passed } from './define';
import { scalarOrMasked } from './elementwise';
import { extremeFill, filled, fillOf } from './fill-values';
import { asMask, orNomask, setMask } from './masks';
import { operate, operateInPlace } from './operators';
import { into, out } from './output';
import { np, type Plain, replaced } from './plain';
import { fullMaskOf, MaskedArray } from './values';

export interface Lanes {
  readonly axis?: Value;
  readonly keepdims?: boolean;
}

export const keepdims = withDefault(flag, false);

/** A result is hidden if every cell that went into it is. */
function reduceOver(name: string, array: MaskedArray, standIn: Value, { axis, keepdims }: Lanes, dtype?: Value): Value {
  const hidden = array.mask && np<Plain>('all', [array.mask], { axis, keepdims });
  const result = np<Plain>(name, [filled(array, standIn)], { axis, keepdims, dtype });
  return result instanceof NumpyScalar ? scalarOrMasked(result, hidden) : new MaskedArray(result, asMask(hidden));
}

export function sum(array: MaskedArray, lanes: Lanes, dtype?: Value): Value {
  return reduceOver('sum', array, 0, lanes, dtype);
}

/** 1 for each visible cell, chosen by the mask so that it is a selector. */
function ones(array: MaskedArray): NDArray {
  return newArray(where(fullMaskOf(array).tensor, constant(0, 'int64'), 1));
}

export function count(array: MaskedArray, { axis, keepdims }: Lanes = {}): Value {
  if (!array.mask && (array.tensor.rank === 0 || (axis === undefined && !keepdims))) return array.tensor.size;
  const counts = np<Plain>('sum', [ones(array)], { axis, keepdims });
  return array.mask ? counts : np('asarray', [counts]);
}

const LOSERS = { min: 'highest', max: 'lowest' } as const;

export function extreme(name: 'min' | 'max', array: MaskedArray, lanes: Lanes, standIn?: Value): Value {
  const result = reduceOver(name, array, standIn ?? extremeFill(array.dtype, LOSERS[name]), lanes);
  if (!(result instanceof MaskedArray) || !result.mask) return result;
  const { data, mask } = result;
  const fill = fillOf(result);
  return Object.assign(new MaskedArray(replaced(data, mask, fill.tensor), mask), { fill: result.fill });
}

const totals = Object.entries({ sum: 0, prod: 1 }).flatMap(([name, identity]) => [
  define(name, {
    doc: `np.${name} of the visible cells.`,
    params: { a: maskedLike, axis: passed, dtype: passed, out, keepdims },
    run: ({ a, dtype, out, ...lanes }) => into(out, reduceOver(name, a, identity, lanes, dtype)),
  }),
  define(`cum${name}`, {
    doc: `np.cum${name} of the visible cells. The hidden ones stay hidden.`,
    params: { a: maskedLike, axis: passed, dtype: passed, out },
    run: ({ a, axis, dtype, out }) =>
      into(
        out,
        setMask(new MaskedArray(np(`cum${name}`, [filled(a, identity)], { axis, dtype })), orNomask(a.mask)),
        a.mask !== undefined,
      ),
  }),
]);

const tests = ['all', 'any'].map((name) =>
  define(name, {
    doc: `Whether ${name} of the visible cells are true.`,
    params: { a: maskedLike, axis: passed, out: unsupported, keepdims },
    run: ({ a, ...lanes }) => reduceOver(name, a, name === 'all', lanes),
  }),
);

const EXTREME_PARAMS = { obj: maskedLike, axis: passed, out, fill_value: passed, keepdims };

function extremes(name: 'min' | 'max'): NativeFunction[] {
  return [
    define(name, {
      doc: `np.${name} of the visible cells.`,
      params: EXTREME_PARAMS,
      run: ({ obj, fill_value, out, ...lanes }) => into(out, extreme(name, obj, lanes, fill_value)),
    }),
    define(`arg${name}`, {
      doc: `np.arg${name} among the visible cells. It is 0 where all are hidden.`,
      params: { a: maskedLike, axis: passed, fill_value: passed, out: unsupported, keepdims: keywordOnly(keepdims) },
      run: ({ a, axis, keepdims, fill_value = extremeFill(a.dtype, LOSERS[name]) }) =>
        np(`arg${name}`, [filled(a, fill_value)], { axis, keepdims }),
    }),
  ];
}

export const reductions: Part = {
  both: [
    ...totals,
    ...tests,
    ...extremes('min'),
    ...extremes('max'),
    define('ptp', {
      doc: 'The greatest visible cell minus the least.',
      params: { ...EXTREME_PARAMS, out: unsupported },
      run({ obj, fill_value, ...lanes }) {
        const [greatest, least] = [extreme('max', obj, lanes, fill_value), extreme('min', obj, lanes, fill_value)];
        return greatest instanceof MaskedArray ? operateInPlace('-', greatest, least) : operate('-', greatest, least);
      },
    }),
    define('count', {
      doc: 'How many cells are visible.',
      params: { a: maskedLike, axis: passed, keepdims },
      run: ({ a, ...lanes }) => count(a, lanes),
    }),
    define('nonzero', {
      doc: 'The positions of the visible cells that are not zero, as one vector for each axis.',
      params: { a: maskedLike },
      run: ({ a }) => np('nonzero', [filled(a, 0)]),
    }),
    define('trace', {
      doc: 'The sum of the visible cells on a diagonal, as a float unless a dtype is given.',
      params: {
        a: maskedLike,
        offset: withDefault(anything, 0),
        axis1: withDefault(anything, 0),
        axis2: withDefault(anything, 1),
        dtype: withDefault(anything, null),
        out: unsupported,
      },
      run({ a, offset, axis1, axis2, dtype }) {
        if (a.mask) return np('trace', [np('astype', [filled(a, 0), dtype]), offset, axis1, axis2]);
        const result = np<Plain>('astype', [np('trace', [a.data, offset, axis1, axis2]), dtype]);
        return result instanceof NumpyScalar ? result : new MaskedArray(result);
      },
    }),
  ],
  functions: [
    define('count_masked', {
      doc: 'How many cells are hidden.',
      params: { arr: anything, axis: passed },
      run: ({ arr, axis }) => np('sum', [fullMaskOf(arr)], { axis }),
    }),
  ],
};
