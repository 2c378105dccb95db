// Joining masked arrays, and choosing between them.

import { PyList } from '../../../python/containers/sequences';
import { PySlice, slicesBefore } from '../../../python/containers/slice';
import { call } from '../../../python/core/calling';
import type { NativeFunction } from '../../../python/core/define';
import { valueError } from '../../../python/core/errors';
import {
  anything,
  int,
  items,
  omittable,
  positionalOnly,
  rest,
  unsupported,
  withDefault,
} from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { checkAxis } from '../core/define';
import { asArray } from '../core/from-python';
import type { NDArray } from '../core/values';
import { construct, maskedLike, toMasked, unlisted } from './construction';
import { define, PASSED_ON, type Part, passed } from './define';
import { choose } from './elementwise';
import { filled } from './fill-values';
import { orNomask, setMask, shrunk, union } from './masks';
import { operate } from './operators';
import { alias, member, np, tuple } from './plain';
import { MaskedIterator, part } from './subscripts';
import { dataOf, fullMaskOf, MaskedArray, masked, maskOf } from './values';
import { applyUfunc } from './wrapping';

export function concatenate(arrays: readonly Value[], axis: Value = 0): MaskedArray {
  const join = (side: (value: Value) => NDArray): NDArray => np('concatenate', [new PyList(arrays.map(side)), axis]);
  return new MaskedArray(alias(join(dataOf)), arrays.some(maskOf) ? shrunk(join(fullMaskOf)) : undefined);
}

/** The result always has a mask, if only one that hides nothing. */
function withFullMask(work: (side: (value: Value) => NDArray) => Value): MaskedArray {
  return construct(work(dataOf), { mask: work(fullMaskOf) });
}

function stacking(name: string): NativeFunction {
  return define(name, {
    doc: `np.${name}, for the data and the masks alike.`,
    params: { arrays: items, ...PASSED_ON },
    run: ({ arrays, args, kwargs }) =>
      withFullMask((side) => call(member(name), [tuple(arrays.map(side)), ...args], kwargs)),
  });
}

function ofOneArray(name: string): NativeFunction {
  return define(name, {
    doc: `np.${name}, for the data and the mask alike.`,
    params: { a: anything, ...PASSED_ON },
    run: ({ a, args, kwargs }) => withFullMask((side) => call(member(name), [side(a), ...args], kwargs)),
  });
}

function ofEachArray(name: string): NativeFunction {
  return define(name, {
    doc: `np.${name}, for the data and the mask of each array.`,
    params: { arys: rest(anything) },
    run({ arys }) {
      const results = arys.map((each) => withFullMask((side) => np(name, [side(each)])));
      return results.length === 1 ? results[0] : tuple(results);
    },
  });
}

const [FROM_SECOND, TO_LAST] = [new PySlice(1, null, null), new PySlice(null, -1, null)];

/** The array without its first slice along an axis, and without its last. */
export function neighbours(array: MaskedArray, axis = 0): [later: MaskedArray, earlier: MaskedArray] {
  const before = slicesBefore(axis);
  return [part(array, ...before, FROM_SECOND), part(array, ...before, TO_LAST)];
}

export const diff = define('diff', {
  doc: 'Differences between neighbours along an axis, hidden where either neighbour is.',
  params: {
    a: positionalOnly(maskedLike),
    n: withDefault(int, 1),
    axis: withDefault(int, -1),
    prepend: omittable(anything),
    append: omittable(anything),
  },
  run({ a, n, axis: given, prepend, append }) {
    if (n === 0) return a;
    if (n < 0) throw valueError(`order must be non-negative but got ${n}`);
    if (a.tensor.rank === 0) throw valueError('diff requires input that is at least one dimensional');
    const axis = checkAxis(given, a.tensor.rank);
    const edge = (value: Value | undefined): Value[] => {
      if (value === undefined) return [];
      const data = dataOf(value);
      return [data.tensor.rank > 0 ? value : np('broadcast_to', [data, tuple(a.shape.with(axis, 1))])];
    };
    const pieces = [...edge(prepend), a, ...edge(append)];
    let result = pieces.length > 1 ? concatenate(pieces, axis) : a;
    for (let round = 0; round < n; round++)
      result = toMasked(applyUfunc(result.dtype === 'bool' ? 'not_equal' : 'subtract', neighbours(result, axis)));
    return result;
  },
});

const ediff1d = define('ediff1d', {
  doc: 'Differences between neighbours in the flattened array, with optional values before and after.',
  params: { arr: maskedLike, to_end: passed, to_begin: passed },
  run({ arr, to_end, to_begin }) {
    const flat = new MaskedIterator(arr);
    const steps = operate('-', flat.getItem(FROM_SECOND), flat.getItem(TO_LAST));
    const pieces = [to_begin, steps, to_end].filter((piece) => piece !== undefined);
    return pieces.length === 1 ? steps : withFullMask((side) => np('hstack', [tuple(pieces.map(side))]));
  },
});

export const joining: Part = {
  functions: [
    ...['stack', 'vstack', 'hstack', 'dstack', 'column_stack'].map(stacking),
    ...['hsplit', 'diagflat'].map(ofOneArray),
    ...['atleast_1d', 'atleast_2d', 'atleast_3d'].map(ofEachArray),
    diff,
    ediff1d,
    define('concatenate', {
      doc: 'Joins arrays along an axis, masks and all.',
      params: { arrays: items, axis: withDefault(anything, 0) },
      run: ({ arrays, axis }) => concatenate(arrays, axis),
    }),
    define('append', {
      doc: 'Joins two arrays, masks and all. Without an axis both are flattened.',
      params: { a: anything, b: anything, axis: withDefault(anything, null) },
      run: ({ a, b, axis }) => concatenate([a, b], axis),
    }),
    define('where', {
      doc: 'Takes from x where the condition is True and from y elsewhere. A hidden condition or choice is hidden.',
      params: { condition: unlisted, x: omittable(anything), y: omittable(anything) },
      run({ condition, x, y }) {
        if (x !== undefined && y !== undefined) return choose(filled(condition, false), maskOf(condition), x, y);
        if (x !== undefined || y !== undefined) throw valueError("Must provide both 'x' and 'y' or neither.");
        return np('nonzero', [filled(condition, 0)]);
      },
    }),
    define('choose', {
      doc: 'For each cell, takes from the choice that the index names.',
      params: { indices: anything, choices: items, out: unsupported, mode: withDefault(anything, 'raise') },
      run({ indices, choices, mode }) {
        const pick = (side: (choice: Value) => Value): NDArray =>
          asArray(np('choose', [filled(indices, 0), new PyList(choices.map(side))], { mode }));
        const result = new MaskedArray(pick((choice) => (choice === masked ? true : filled(choice))));
        return setMask(result, orNomask(shrunk(union(pick(fullMaskOf), maskOf(indices)))));
      },
    }),
  ],
};
