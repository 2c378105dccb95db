// Converting a masked array, and writing to it other than by a subscript.

import { isContiguous, itemSize } from '../../../engine';
import { PyList } from '../../../python/containers/sequences';
import { truthy } from '../../../python/core/conversion';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { anything, unsupported, withDefault } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import type { Value } from '../../../python/core/value';
import { NumpyScalar, ndarrayType } from '../core/values';
import { plainOptions } from './arranging';
import { construct, maskedLike, toMasked, withoutMasks } from './construction';
import { define, PASSED_ON, type Part, passed } from './define';
import { scalarOrMasked } from './elementwise';
import { childOf, filled, separateChildOf, setFill } from './fill-values';
import { copied, hideAlso, orNomask, ownMask, shrunk } from './masks';
import { alias, method, np, type Plain } from './plain';
import { dataOf, fullMaskOf, Masked, type MaskedArray, masked, maskedArrayType, maskOf } from './values';
import { applyUfunc } from './wrapping';

/** Python's None stands for each hidden cell. */
function withHoles(values: Value, hidden: Value): Value {
  if (!(values instanceof PyList && hidden instanceof PyList)) return truthy(hidden) ? null : values;
  return new PyList(values.items.map((item, position) => withHoles(item, hidden.items[position])));
}

function viewOf(array: MaskedArray, dtype: Value | undefined, type: Value | undefined, fill: Value | undefined): Value {
  const isClass = (value: Value | undefined): boolean => value === ndarrayType || value === maskedArrayType;
  if (type !== undefined && !isClass(type)) throw unsupportedError(`Viewing a masked array as the type ${repr(type)}`);
  const namesClass = isClass(dtype);
  const data = dtype === undefined || namesClass ? alias(array.data) : method(array.data, 'view', [dtype]);
  if ((namesClass ? dtype : type) === ndarrayType) return data;
  if (array.mask && itemSize(data.dtype) !== itemSize(array.dtype))
    throw unsupportedError('Viewing a masked array as a dtype of another size');
  const result = separateChildOf(array, data, array.mask && alias(array.mask));
  if (result.fill && fill !== undefined) setFill(result, fill);
  else if (dtype !== undefined && !namesClass) result.fill = undefined;
  return result;
}

function put(target: Value, indices: Value, values: Value, mode: Value): void {
  if (!(target instanceof Masked)) {
    np('put', [target, indices, withoutMasks(values), mode]);
    return;
  }
  const array = toMasked(target);
  if (array.isHard && array.mask) throw unsupportedError('`put` under a hard mask', 'assign to a subscript');
  np('put', [array.data, withoutMasks(indices), withoutMasks(values), mode]);
  if (!array.mask && !maskOf(values)) return;
  np('put', [ownMask(array), withoutMasks(indices), orNomask(maskOf(values)), mode]);
  array.mask = shrunk(array.mask);
}

function round(array: MaskedArray, decimals: Value): Value {
  const data = np<Plain>('round', [array.data, decimals]);
  return data instanceof NumpyScalar ? scalarOrMasked(data, array.mask) : childOf(array, alias(data), array.mask);
}

/** These methods of `ndarray` see only the data. */
const ON_DATA = ['item', 'fill', 'searchsorted', 'setflags'].map((name) =>
  define(`MaskedArray.${name}`, {
    doc: `ndarray.${name} of the data. The mask takes no part.`,
    params: { self: maskedLike, ...PASSED_ON },
    run: ({ self, args, kwargs }) => method<Value>(self.data, name, args.map(withoutMasks), plainOptions(kwargs)),
  }),
);

const copies = ['__copy__', '__deepcopy__'].map((name) =>
  define(`MaskedArray.${name}`, {
    doc: 'A copy of the data and of the mask.',
    params: { self: anything, memo: passed },
    run: ({ self }) => (self === masked ? masked : construct(self, { copy: true })),
  }),
);

const decimals = withDefault(anything, 0);

export const methods: Part = {
  both: [
    define('put', {
      doc: 'Writes values, and whether they are hidden, at positions in the flattened array.',
      params: { a: anything, indices: anything, values: anything, mode: withDefault(anything, 'raise') },
      run: ({ a, indices, values, mode }) => put(a, indices, values, mode),
    }),
    define('round', {
      doc: 'Rounds to some decimals. The result shares the mask.',
      params: { a: anything, decimals, out: unsupported },
      run: ({ a, decimals }) => (a instanceof Masked ? round(toMasked(a), decimals) : np('round', [a, decimals])),
    }),
  ],
  functions: [
    define('putmask', {
      doc: 'Copies values, and whether they are hidden, into the cells where a mask is True.',
      params: { a: maskedLike, mask: anything, values: anything },
      run({ a, mask, values }) {
        const where = withoutMasks(mask);
        if (a.mask && a.isHard) hideAlso(a, np('logical_and', [where, fullMaskOf(values)]));
        else if (a.mask || maskOf(values)) np('copyto', [ownMask(a), fullMaskOf(values)], { where });
        np('copyto', [a.data, dataOf(values)], { where });
      },
    }),
  ],
  methods: [
    ...ON_DATA,
    ...copies,
    define('MaskedArray.astype', {
      doc: 'A copy with another dtype and the same cells hidden.',
      params: { self: maskedLike, ...PASSED_ON },
      run({ self, args, kwargs }) {
        const data = method(self.data, 'astype', args, plainOptions(kwargs));
        if (kwargs.get('subok') === false) return data;
        return data === self.data ? self : separateChildOf(self, data, copied(self.mask));
      },
    }),
    define('MaskedArray.view', {
      doc: 'A new array over the same data and mask, or with np.ndarray over the data alone.',
      params: { self: maskedLike, dtype: passed, type: passed, fill_value: passed },
      run: ({ self, dtype, type, fill_value }) => viewOf(self, dtype, type, fill_value),
    }),
    define('MaskedArray.clip', {
      doc: 'Limits the cells to a range, hidden where the array or a limit is.',
      params: { self: maskedLike, min: withDefault(anything, null), max: withDefault(anything, null), out: passed },
      run: ({ self, min, max, out }) => applyUfunc('clip', [self, min, max], { out }),
    }),
    define('MaskedArray.tolist', {
      doc: 'The values as nested Python lists, with None or a fill value for each hidden cell.',
      params: { self: maskedLike, fill_value: passed },
      run({ self, fill_value }) {
        if (!self.mask || fill_value !== undefined) return method(filled(self, fill_value), 'tolist');
        return withHoles(method(self.data, 'tolist'), method(self.mask, 'tolist'));
      },
    }),
    define('MaskedArray.tobytes', {
      doc: 'The bytes of the filled array.',
      params: { self: maskedLike, fill_value: passed, order: passed },
      run: ({ self, fill_value, order }) => method(filled(self, fill_value), 'tobytes', [], { order }),
    }),
    define('MaskedArray.iscontiguous', {
      doc: 'Whether the data is row-major without gaps.',
      params: { self: maskedLike },
      run: ({ self }) => isContiguous(self.tensor, 'C'),
    }),
    define('MaskedArray.resize', {
      doc: 'Always raises: use np.ma.resize.',
      params: { self: anything, ...PASSED_ON },
      run() {
        throw valueError(
          'A masked array does not own its data and therefore cannot be resized.\nUse the numpy.ma.resize function instead.',
        );
      },
    }),
  ],
};
