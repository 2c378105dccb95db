// Reading and changing the data, the mask and the fill value.

import type { DType } from '../../../engine';
import { equals } from '../../../python/core/comparison';
import type { NativeFunction } from '../../../python/core/define';
import { valueError } from '../../../python/core/errors';
import { anything, flag, optional, withDefault } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { TensorValue } from '../../tensor-value';
import { dtypeLike, shapeLike } from '../core/define';
import { DTypeObject, dtypeObject } from '../core/dtypes';
import type { NDArray } from '../core/values';
import { maskedLike } from './construction';
import { define, defineWithFirst, type Part } from './define';
import { defaultFill, extremeFill, filled, fillOf, setFill } from './fill-values';
import { copied, isNomask, orNomask, shrunk, union } from './masks';
import { alias, isAnyTrue, np } from './plain';
import { dataOf, fullMaskOf, Masked, MaskedArray, maskOf, uniformMask } from './values';

/** A result that is the masked array's own data must be another object, so that it is drawn apart. */
const apart = (result: NDArray, source: Value): NDArray =>
  source instanceof Masked && result === source.data ? alias(result) : result;

function makeMask(value: Value, copy: boolean, shrink: boolean): NDArray | undefined {
  if (isNomask(value)) return undefined;
  const mask = np('array', [filled(value, true)], { dtype: 'bool', copy: copy || null });
  return shrink ? shrunk(mask) : mask;
}

function maskOr(first: Value, second: Value, copy: boolean, shrink: boolean): NDArray | undefined {
  const isAbsent = (value: Value): boolean => value === false || isNomask(value);
  if (isAbsent(first) || isAbsent(second)) return makeMask(isAbsent(first) ? second : first, copy, shrink);
  const [one, other] = [dataOf(first), dataOf(second)];
  if (one.dtype !== other.dtype) throw valueError(`Incompatible dtypes '${one.dtype}'<>'${other.dtype}'`);
  return makeMask(orNomask(union(one, other)), false, shrink);
}

const dtypeOf = (value: Value): DType => (value instanceof DTypeObject ? value.dtype : dataOf(value).dtype);

function ofOne(name: string, parameter: string, doc: string, run: (value: Value) => Value): NativeFunction {
  return defineWithFirst(name, [parameter, anything], { doc, params: {}, run });
}

/** Changes the array, and returns it. */
function changing(name: string, doc: string, change: (array: MaskedArray) => Partial<MaskedArray>): NativeFunction {
  return define(name, { doc, params: { a: maskedLike }, run: ({ a }) => Object.assign(a, change(a)) });
}

/** Of a plain array it is a Python number. */
const fillOfAny = (value: Value): Value =>
  value instanceof MaskedArray ? fillOf(value) : defaultFill(dtypeOf(value)).asNumber();

function extremeNumber(value: Value, end: 'lowest' | 'highest'): Value {
  const scalar = extremeFill(dtypeOf(value), end);
  return scalar.dtype === 'bool' ? Number(scalar.element) : scalar.asNumber();
}

const MASK_OPTIONS = { copy: withDefault(flag, false), shrink: withDefault(flag, true) };

export const access: Part = {
  both: [
    changing('harden_mask', 'Makes assignment leave hidden cells hidden and unchanged.', () => ({ isHard: true })),
    changing('soften_mask', 'Makes assignment show hidden cells again.', () => ({ isHard: false })),
    define('filled', {
      doc: 'A plain array with a value in place of each hidden cell.',
      params: { a: anything, fill_value: withDefault(anything, null) },
      run: ({ a, fill_value }) => apart(filled(a, fill_value), a),
    }),
    define('compressed', {
      doc: 'The visible cells as a plain vector.',
      params: { x: maskedLike },
      run({ x: { data, mask } }) {
        const cells = np('ravel', [data]);
        return mask ? np('compress', [np('logical_not', [np('ravel', [mask])]), cells]) : cells;
      },
    }),
  ],
  methods: [
    define('MaskedArray.set_fill_value', {
      doc: 'Sets the value that `filled` uses.',
      params: { self: maskedLike, value: withDefault(anything, null) },
      run: ({ self, value }) => setFill(self, value),
    }),
    ofOne('MaskedArray.get_fill_value', 'self', 'The value that `filled` uses.', fillOfAny),
    changing('MaskedArray.shrink_mask', 'Drops the mask if it hides nothing.', ({ mask }) => ({ mask: shrunk(mask) })),
    changing('MaskedArray.unshare_mask', 'Gives the array a mask of its own.', ({ mask, isShared }) => ({
      mask: isShared ? copied(mask) : mask,
      isShared: false,
    })),
  ],
  functions: [
    define('set_fill_value', {
      doc: 'Sets the value that `filled` uses. It does nothing to a plain array.',
      params: { a: anything, fill_value: anything },
      run({ a, fill_value }) {
        if (a instanceof MaskedArray) setFill(a, fill_value);
      },
    }),
    define('getdata', {
      doc: 'The data as a plain array, hidden cells and all.',
      params: { a: anything, subok: withDefault(flag, true) },
      run: ({ a }) => apart(dataOf(a), a),
    }),
    ofOne('getmask', 'a', 'The mask, or `nomask` if there is none.', (a) => orNomask(maskOf(a))),
    define('getmaskarray', {
      doc: 'The mask, or a new one that hides nothing.',
      params: { arr: anything },
      run: ({ arr }) => fullMaskOf(arr),
    }),
    ofOne('is_masked', 'x', 'Whether any cell is hidden.', (a) => isAnyTrue(maskOf(a))),
    ofOne('isMaskedArray', 'x', 'Whether it is a masked array.', (a) => a instanceof Masked),
    ofOne(
      'is_mask',
      'm',
      'Whether it is an array of bools.',
      (a) => a instanceof TensorValue && a.tensor.dtype === 'bool',
    ),
    ofOne('default_fill_value', 'obj', 'The fill value that an array or a dtype has at first.', (a) =>
      defaultFill(dtypeOf(a)).asNumber(),
    ),
    ofOne('minimum_fill_value', 'obj', 'The value that never wins a search for the least.', (a) =>
      extremeNumber(a, 'highest'),
    ),
    ofOne('maximum_fill_value', 'obj', 'The value that never wins a search for the greatest.', (a) =>
      extremeNumber(a, 'lowest'),
    ),
    ofOne('flatten_mask', 'mask', 'A mask as a vector of bools.', (a) =>
      np('astype', [np('ravel', [dataOf(a)]), 'bool']),
    ),
    ofOne(
      'make_mask_descr',
      'ndtype',
      'The dtype of the mask for data of some dtype.',
      (a) => np('dtype', [a]) && dtypeObject('bool'),
    ),
    define('common_fill_value', {
      doc: 'The fill value of two arrays, or None if theirs differ.',
      params: { a: anything, b: anything },
      run: ({ a, b }) => (equals(fillOfAny(a), fillOfAny(b)) ? fillOfAny(a) : null),
    }),
    define('make_mask', {
      doc: 'An array of bools, or `nomask` if none is True.',
      params: { m: anything, ...MASK_OPTIONS, dtype: optional(dtypeLike) },
      run: ({ m, copy, shrink }) => orNomask(makeMask(m, copy, shrink)),
    }),
    define('make_mask_none', {
      doc: 'A mask that hides nothing.',
      params: { newshape: shapeLike, dtype: optional(dtypeLike) },
      run: ({ newshape }) => uniformMask(newshape, false),
    }),
    define('mask_or', {
      doc: 'A mask that hides what either of two does.',
      params: { m1: anything, m2: anything, ...MASK_OPTIONS },
      run: ({ m1, m2, copy, shrink }) => orNomask(maskOr(m1, m2, copy, shrink)),
    }),
  ],
};
