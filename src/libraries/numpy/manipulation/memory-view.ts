// `a.data`: Python's description of an array's buffer. It can be asked about, but not indexed.

import { denseLayout, isContiguous, itemSize } from '../../../engine';
import { addRealNames } from '../../../python/builtins/signatures';
import { PyTuple } from '../../../python/containers/sequences';
import { getAttribute } from '../../../python/core/attributes';
import { addProperties } from '../../../python/core/define';
import { unsupportedError } from '../../../python/core/errors';
import { Opaque } from '../../../python/core/opaque';
import { PyType } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { dtypeObject } from '../core/dtypes';
import { orderLike } from '../core/result-order';
import { type NDArray, ndarrayType } from '../core/values';

const memoryViewType = new PyType('memoryview');
addRealNames(memoryViewType, 'cast hex release suboffsets tobytes tolist toreadonly');

class MemoryView extends Opaque {
  readonly type = memoryViewType;

  constructor(readonly array: NDArray) {
    super();
  }

  refuse(): never {
    throw unsupportedError('This use of a memoryview', "an array's .data is its raw buffer, so use the array itself");
  }

  override references(): Value[] {
    return [this.array];
  }
}

addProperties<MemoryView>(memoryViewType, {
  ...Object.fromEntries(
    ['shape', 'ndim', 'itemsize', 'nbytes'].map((name) => [name, ({ array }: MemoryView) => getAttribute(array, name)]),
  ),
  // The buffer protocol gives a dense array the usual strides, also on its axes of length 1.
  strides({ array: { tensor } }) {
    const isDense = isContiguous(tensor, 'C') || isContiguous(tensor, 'F');
    const { strides } = isDense ? denseLayout(tensor.shape, orderLike(tensor)) : tensor;
    return new PyTuple(strides.map((stride) => stride * itemSize(tensor.dtype)));
  },
  obj: ({ array }) => array,
  readonly: ({ array }) => !array.writeable,
  format: ({ array }) => getAttribute(dtypeObject(array.dtype), 'char'),
  c_contiguous: ({ array }) => isContiguous(array.tensor, 'C'),
  f_contiguous: ({ array }) => isContiguous(array.tensor, 'F'),
  contiguous: ({ array }) => isContiguous(array.tensor, 'C') || isContiguous(array.tensor, 'F'),
});

addProperties<NDArray>(ndarrayType, { data: (array) => new MemoryView(array) });
