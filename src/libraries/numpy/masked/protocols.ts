// How a masked array behaves as a Python container and number, and its attributes.

import { quietly } from '../../../engine';
import { WHOLE_SLICE } from '../../../python/containers/slice';
import { getAttribute, setAttribute } from '../../../python/core/attributes';
import { toFloat, truthy } from '../../../python/core/conversion';
import { type Accessors, addProperties } from '../../../python/core/define';
import { attributeError, typeError, unsupportedError } from '../../../python/core/errors';
import type { Int, Value } from '../../../python/core/value';
import { format } from '../../../python/text/format';
import { rowProtocols } from '../core/rows';
import { implement, type NDArray, ndarrayType } from '../core/values';
import { worded } from '../core/wording';
import { flattened, rearranged } from './arranging';
import { toMasked } from './construction';
import { shown } from './define';
import { comparison } from './elementwise';
import { fillOf, setFill } from './fill-values';
import { orNomask, setMask } from './masks';
import { alias, isAnyTrue, method, np, tuple } from './plain';
import { hiddenText, maskedRepr, maskedStr } from './printing';
import { MaskedIterator, read, write } from './subscripts';
import { dataOf, Masked, MaskedArray, maskError, masked, maskedArrayType } from './values';

/** Undefined if the one cell is hidden. */
function soleValue({ tensor, data, mask }: Masked): Value | undefined {
  if (tensor.size > 1) throw typeError('Only length-1 arrays can be converted to Python scalars');
  return isAnyTrue(mask) ? undefined : method<Value>(data, 'item');
}

implement(Masked, {
  ...rowProtocols((array: Masked, row) => shown([array], read(array, row))),
  repr() {
    return this instanceof MaskedArray ? maskedRepr(this) : 'masked';
  },
  str() {
    return this === masked ? hiddenText() : maskedStr(this);
  },
  format(specification) {
    if (this === masked) return hiddenText();
    if (this.tensor.rank === 0) return format(this.data, specification);
    if (specification) throw typeError('unsupported format string passed to MaskedArray.__format__');
    return maskedStr(this);
  },
  getItem(key) {
    return shown([this, key], read(this, key));
  },
  setItem(key, value) {
    if (!(this instanceof MaskedArray)) throw maskError('Cannot alter the masked element.');
    write(this, key, value);
    shown([this, value], null);
  },
  contains(item) {
    return quietly(() => isAnyTrue(dataOf(comparison('==', this, item))));
  },
  matchesAsSequence: () => true,
  truth() {
    return truthy(this.data);
  },
  hash() {
    throw typeError(`unhashable type: '${this.type.name}'`);
  },
  asIndex() {
    return this.data.asIndex?.();
  },
  asInt() {
    const value = soleValue(this);
    if (value === undefined) throw maskError('Cannot convert masked element to a Python int.');
    return dataOf(value).asInt?.() as Int;
  },
  asFloat() {
    const value = soleValue(this);
    return value === undefined ? Number.NaN : toFloat(value);
  },
  originOf() {
    return this instanceof MaskedArray ? this.data.originOf?.() : undefined;
  },
});

function property(
  get: (array: MaskedArray) => Value,
  set?: (array: MaskedArray, value: Value) => void,
): Accessors<Masked> {
  return {
    get: (self) => worded(() => get(toMasked(self))),
    set:
      set &&
      ((self, value) => {
        if (!(self instanceof MaskedArray)) throw attributeError('attributes of masked are not writeable');
        worded(() => set(self, value));
      }),
  };
}

/** For an attribute whose value is an array. */
const drawn = (get: (array: MaskedArray) => Value) => (array: MaskedArray) => shown([array], get(array));

const complexPart = (name: 'real' | 'imag') =>
  drawn(({ data, mask }) => setMask(new MaskedArray(alias(getAttribute(data, name) as NDArray)), orNomask(mask)));

const refused = (name: string) => (): never => {
  throw unsupportedError(`MaskedArray.${name}`);
};

const dataProperty = property(drawn(({ data }) => alias(data)));
const maskProperty = property(
  drawn(({ mask }) => orNomask(mask && alias(mask))),
  (array, value) => shown([setMask(array, value)], null),
);

const PLAIN_PROPERTIES = ['ndim', 'size', 'itemsize', 'nbytes', 'device', 'strides', 'dtype', 'flags'];

addProperties<Masked>(maskedArrayType, {
  ...Object.fromEntries(PLAIN_PROPERTIES.map((name) => [name, property(({ data }) => getAttribute(data, name))])),
  ...Object.fromEntries(['base', 'ctypes', '__array_interface__'].map((name) => [name, property(refused(name))])),
  data: dataProperty,
  _data: dataProperty,
  mask: maskProperty,
  _mask: maskProperty,
  recordmask: property(maskProperty.get),
  fill_value: property(fillOf, setFill),
  hardmask: property(({ isHard }) => isHard),
  sharedmask: property(({ isShared }) => isShared),
  baseclass: property(() => ndarrayType),
  shape: property(
    ({ shape }) => tuple(shape),
    (array, value) => {
      setAttribute(array.data, 'shape', value);
      array.mask &&= np('reshape', [array.mask, tuple(array.shape)]);
    },
  ),
  T: property(drawn((array) => rearranged(array, (each) => method(each, 'transpose')))),
  mT: property(
    drawn(
      ({ data, mask }) => new MaskedArray(getAttribute(data, 'mT') as NDArray, mask && np('matrix_transpose', [mask])),
    ),
  ),
  real: property(complexPart('real')),
  imag: property(complexPart('imag')),
  flat: property(
    (array) => new MaskedIterator(array),
    (array, value) => write(flattened(array), WHOLE_SLICE, value),
  ),
});
