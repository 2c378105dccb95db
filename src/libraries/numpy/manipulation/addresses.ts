// Where an array lies in memory. Each buffer gets a made-up start, so differences within one buffer are the real ones.

import { byteExtent, isContiguous, itemSize } from '../../../engine';
import { addRealNames } from '../../../python/builtins/signatures';
import { PyDict } from '../../../python/containers/dict';
import { PyList, PyTuple } from '../../../python/containers/sequences';
import { getAttribute } from '../../../python/core/attributes';
import { addMethods, addProperties } from '../../../python/core/define';
import { PyModule } from '../../../python/core/module';
import { flag, int, optional, string, withDefault } from '../../../python/core/params';
import { PyType } from '../../../python/core/type';
import { PyObject, type Value } from '../../../python/core/value';
import { addressOfStorage } from '../../addresses';
import { checkAxis, define, integersOrBools, ndarray } from '../core/define';
import { dtypeObject } from '../core/dtypes';
import { type NDArray, ndarrayType } from '../core/values';
import { distinctAxes } from './arguments';

const addressOfFirstCell = ({ tensor }: NDArray): number =>
  addressOfStorage(tensor.storage) + tensor.offset * itemSize(tensor.dtype);

const foreignViewType = new PyType('_ctypes', { module: 'numpy._core._internal' });
addRealNames(foreignViewType, 'data_as shape shape_as strides strides_as _as_parameter_');

class ForeignView extends PyObject {
  readonly type = foreignViewType;

  constructor(readonly address: number) {
    super();
  }
}

addProperties<ForeignView>(foreignViewType, { data: ({ address }) => address });

function arrayInterface(array: NDArray): PyDict {
  const code = getAttribute(dtypeObject(array.dtype), 'str');
  const entries: Record<string, Value> = {
    data: new PyTuple([addressOfFirstCell(array), !array.writeable]),
    strides: isContiguous(array.tensor) ? null : getAttribute(array, 'strides'),
    descr: new PyList([new PyTuple(['', code])]),
    typestr: code,
    shape: new PyTuple(array.shape),
    version: 3,
  };
  return new PyDict(Object.entries(entries));
}

addProperties<NDArray>(ndarrayType, {
  __array_interface__: arrayInterface,
  ctypes: (array) => new ForeignView(addressOfFirstCell(array)),
});

addMethods(ndarrayType, [
  define('numpy.ndarray.__sizeof__', {
    doc: 'The bytes of the header, the shape and the strides, and of the cells if the array owns them.',
    params: { self: ndarray },
    run: ({ self: { tensor, base } }) => 96 + 16 * tensor.rank + (base ? 0 : tensor.size * itemSize(tensor.dtype)),
  }),
]);

const byteBounds = define('numpy.lib.array_utils.byte_bounds', {
  doc: 'The address of the first byte that an array spans, and of the one just past its last.',
  params: { a: ndarray },
  run({ a: { tensor } }) {
    const { first, end } = byteExtent(tensor);
    return new PyTuple([addressOfStorage(tensor.storage) + first, addressOfStorage(tensor.storage) + end]);
  },
});

const axisChecks = [
  define('numpy.lib.array_utils.normalize_axis_index', {
    doc: 'An axis counted from the front. It raises AxisError if there is no such axis.',
    params: { axis: int, ndim: int, msg_prefix: optional(string) },
    run: ({ axis, ndim, msg_prefix }) => checkAxis(axis, ndim, msg_prefix),
  }),
  define('numpy.lib.array_utils.normalize_axis_tuple', {
    doc: 'One axis or several as a tuple, each counted from the front.',
    params: { axis: integersOrBools, ndim: int, argname: optional(string), allow_duplicate: withDefault(flag, false) },
    run: ({ axis, ndim, argname, allow_duplicate }) =>
      new PyTuple(
        allow_duplicate ? axis.map((own) => checkAxis(own, ndim, argname)) : distinctAxes(axis, ndim, argname),
      ),
  }),
];

export const arrayUtilities = new PyModule('numpy.lib.array_utils', {
  members: [byteBounds, ...axisChecks],
});
