// The attributes that describe an array, and the methods that read it as Python numbers.

import { itemSize, unravel } from '../../../engine';
import { planIndex } from '../../../ops/indexing';
import { tryReshape } from '../../../ops/views';
import { PyTuple } from '../../../python/containers/sequences';
import { toSize } from '../../../python/core/conversion';
import { addMethods, addProperties } from '../../../python/core/define';
import { attributeError, indexError, unsupportedError, valueError } from '../../../python/core/errors';
import { anything, rest } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { nestedLists } from '../../nested-lists';
import { define, ndarray, toIntegers } from './define';
import { dtypeObject } from './dtypes';
import { itemAt, type NDArray, ndarrayType, toPython } from './values';
import { worded } from './wording';

function item({ tensor }: NDArray, args: readonly Value[]): Value {
  const indices = (args.length === 1 && args[0] instanceof PyTuple ? args[0].items : args).map(toSize);
  if (indices.length === 0) {
    if (tensor.size !== 1) throw valueError('can only convert an array of size 1 to a Python scalar');
    return itemAt(tensor);
  }
  if (indices.length === 1 && tensor.rank !== 1) {
    const [index] = indices;
    const { size } = tensor;
    if (index < -size || index >= size) throw indexError(`index ${index} is out of bounds for size ${size}`);
    return itemAt(tensor, unravel(index < 0 ? index + size : index, tensor.shape));
  }
  if (indices.length !== tensor.rank) throw valueError('incorrect number of indices for array');
  return itemAt(
    planIndex(
      tensor,
      indices.map((index) => ({ kind: 'integer', index })),
      true,
    ).view,
  );
}

addMethods(ndarrayType, [
  define('numpy.ndarray.tolist', {
    doc: 'The values as nested Python lists.',
    params: { self: ndarray },
    run: ({ self: { tensor } }) => nestedLists(tensor, (element) => toPython(tensor.dtype, element)),
  }),
  define('numpy.ndarray.item', {
    doc: 'One element as a Python number: the only one, the one at a flat position, or the one at an index.',
    params: { self: ndarray, args: rest(anything) },
    run: ({ self, args }) => item(self, args),
  }),
]);

addProperties<NDArray>(ndarrayType, {
  ndim: ({ tensor }) => tensor.rank,
  size: ({ tensor }) => tensor.size,
  itemsize: ({ dtype }) => itemSize(dtype),
  nbytes: ({ tensor }) => tensor.size * itemSize(tensor.dtype),
  base: ({ base }) => base ?? null,
  device: () => 'cpu',
  shape: {
    get: ({ shape }) => new PyTuple(shape),
    set(array, value) {
      const reshaped = worded(() => tryReshape(array.tensor, toIntegers(value)));
      if (!reshaped)
        throw attributeError(
          'Incompatible shape for in-place modification. Use `.reshape()` to make a copy with the desired shape.',
        );
      array.tensor = reshaped;
    },
  },
  strides: {
    get: ({ tensor }) => new PyTuple(tensor.strides.map((stride) => stride * itemSize(tensor.dtype))),
    set() {
      throw unsupportedError('Assigning to strides', 'use np.lib.stride_tricks.as_strided');
    },
  },
  dtype: {
    get: ({ dtype }) => dtypeObject(dtype),
    set() {
      throw unsupportedError('Assigning to dtype', 'use .view(dtype)');
    },
  },
});
