// Hiding the cells that meet a condition.
import { sameShape } from '../../../engine';
import { compare, lessThan } from '../../../python/core/comparison';
import type { NativeFunction } from '../../../python/core/define';
import { indexError } from '../../../python/core/errors';
import { PyFloat } from '../../../python/core/number';
import { anything, flag, omittable, withDefault } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { spacedShape } from '../core/wording';
import { construct, withoutMasks } from './construction';
import { define, type Part, passed } from './define';
import { combine } from './elementwise';
import { filled, fillOf, setFill } from './fill-values';
import { hideAlso, orNomask, ownMask, setMask, shrunk, union } from './masks';
import { holdsFloats, isAnyTrue, notFinite, np } from './plain';
import { dataOf, Masked, MaskedArray, maskOf } from './values';

function maskedWhere(condition: Value, source: Value, copy = true): MaskedArray {
  const cells = np('asarray', [filled(condition, true), 'bool']);
  const result = construct(source instanceof Masked ? source : withoutMasks(source), { copy });
  if (cells.tensor.rank > 0 && !sameShape(cells.shape, result.shape)) {
    const shapes = `${spacedShape(cells.shape)} and ${spacedShape(result.shape)}`;
    throw indexError(`Inconsistent shape between the condition and the input (got ${shapes})`);
  }
  setMask(result, orNomask(shrunk(union(cells, maskOf(source)))));
  result.isShared = source instanceof MaskedArray && source.isShared;
  if (!copy && source instanceof MaskedArray) source.mask ??= result.mask;
  return result;
}

const copy = withDefault(flag, true);

const RELATIONS = {
  greater: 'are greater than',
  greater_equal: 'are at least',
  less: 'are less than',
  less_equal: 'are at most',
  not_equal: 'differ from',
  equal: 'equal',
};

const comparing = Object.entries(RELATIONS).map(([relation, words]) =>
  define(`masked_${relation}`, {
    doc: `Hides the cells that ${words} a value.`,
    params: { x: anything, value: anything, copy },
    run({ x, value, copy }) {
      const result = maskedWhere(combine(relation, x, value), x, copy);
      if (relation === 'equal') setFill(result, value);
      return result;
    },
  }),
);

function byInterval(side: 'inside' | 'outside'): NativeFunction {
  return define(`masked_${side}`, {
    doc: `Hides the cells ${side} an interval that includes both its ends.`,
    params: { x: anything, v1: anything, v2: anything, copy },
    run({ x, v1, v2, copy }) {
      const [low, high] = lessThan(v2, v1) ? [v2, v1] : [v1, v2];
      const values = filled(x);
      const condition =
        side === 'inside'
          ? np('logical_and', [compare('>=', values, low), compare('<=', values, high)])
          : np('logical_or', [compare('<', values, low), compare('>', values, high)]);
      return maskedWhere(condition, x, copy);
    },
  });
}

export const hiding: Part = {
  functions: [
    ...comparing,
    byInterval('inside'),
    byInterval('outside'),
    define('masked_where', {
      doc: 'Hides the cells where a condition is True.',
      params: { condition: anything, a: anything, copy },
      run: ({ condition, a, copy }) => maskedWhere(condition, a, copy),
    }),
    define('masked_values', {
      doc: 'Hides the cells that are close to a value, which becomes the fill value.',
      params: {
        x: anything,
        value: anything,
        rtol: withDefault(anything, new PyFloat(1e-5)),
        atol: withDefault(anything, new PyFloat(1e-8)),
        copy,
        shrink: withDefault(flag, true),
      },
      run({ x, value, rtol, atol, copy, shrink }) {
        const values = filled(x, value);
        const mask = holdsFloats(values) ? np('isclose', [values, value, rtol, atol]) : np('equal', [values, value]);
        const result = construct(values, { mask, copy, fill_value: value });
        if (shrink) result.mask = shrunk(result.mask);
        return result;
      },
    }),
    define('masked_invalid', {
      doc: 'Hides NaNs and infinities.',
      params: { a: anything, copy },
      run({ a, copy }) {
        const result = maskedWhere(notFinite(dataOf(a)), a, copy);
        ownMask(result);
        return result;
      },
    }),
    define('fix_invalid', {
      doc: 'Hides NaNs and infinities, and writes the fill value over them.',
      params: { a: anything, mask: omittable(anything), copy, fill_value: passed },
      run({ a, mask, copy, fill_value }) {
        const result = construct(a, { mask, copy });
        const invalid = notFinite(result.data);
        if (!isAnyTrue(invalid)) return result;
        hideAlso(result, invalid);
        result.data.setItem?.(invalid, fill_value ?? fillOf(result));
        return result;
      },
    }),
  ],
};
