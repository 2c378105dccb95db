// How arrays and scalars behave as Python containers and numbers.

import { FaultError, isInteger, originAt, readElement } from '../../../engine';
import { tryAttribute } from '../../../python/core/attributes';
import { call, isCallable } from '../../../python/core/calling';
import { truthy } from '../../../python/core/conversion';
import { indexError, indexErrorType, isRaised, typeError, valueError } from '../../../python/core/errors';
import { anything, rest, restKeywords } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { wholePart } from '../../tensor-value';
import { checkStoreErrors } from '../ufuncs/float-errors';
import { define } from './define';
import { asArray } from './from-python';
import { rowProtocols } from './rows';
import { plainArray } from './subclass';
import { getItem, setItem } from './subscripts';
import { implement, NDArray, NumpyScalar, ndarrayType, toPython } from './values';

function soleElement({ tensor }: NDArray | NumpyScalar): number | bigint {
  if (tensor.rank > 0) throw typeError('only 0-dimensional arrays can be converted to Python scalars');
  return readElement(tensor);
}

implement(NDArray, {
  ...rowProtocols(getItem),
  getItem(key) {
    return getItem(this, key);
  },
  setItem(key, value) {
    checkStoreErrors(plainArray(value), this.dtype);
    setItem(this, key, value);
  },
  truth() {
    const { size } = this.tensor;
    if (size === 1) return truthy(toPython(this.dtype, readElement(this.tensor)));
    throw valueError(
      size === 0
        ? 'The truth value of an empty array is ambiguous. Use `array.size > 0` to check that an array is not empty.'
        : 'The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()',
    );
  },
  matchesAsSequence: () => true,
  asIndex() {
    if (this.tensor.rank === 0 && isInteger(this.dtype)) return wholePart(readElement(this.tensor));
    throw typeError('only integer scalar arrays can be converted to a scalar index');
  },
  asInt() {
    return wholePart(soleElement(this));
  },
  asFloat() {
    return Number(soleElement(this));
  },
  originOf() {
    return this.tensor.size === 1 ? originAt(this.tensor) : undefined;
  },
});

const NOT_BORROWED = /^(argpartition|ctypes|dot|mT|partition|__(?!(deep)?copy__).*)$/;

/** A scalar has the attributes of an array with no axes, and gives scalars where that would give such arrays. */
function borrowedAttribute(scalar: NumpyScalar, name: string): Value | undefined {
  if (ndarrayType.lookup(name) === undefined && !ndarrayType.realNames.has(name)) return undefined;
  const asScalar = (value: Value): Value =>
    value instanceof NDArray && value.tensor.rank === 0 ? NumpyScalar.at(value.tensor) : value;
  const attribute = tryAttribute(asArray(scalar), name);
  if (attribute === undefined || !isCallable(attribute))
    return attribute === undefined ? undefined : asScalar(attribute);
  return define(`numpy.generic.${name}`, {
    doc: `The same as ndarray.${name}.`,
    params: { args: rest(anything), kwargs: restKeywords },
    run: ({ args, kwargs }) => asScalar(call(attribute, args, kwargs)),
  });
}

implement(NumpyScalar, {
  isSameAs(other) {
    return this.dtype === 'bool' && other instanceof NumpyScalar && other.asNumber() === this.asNumber();
  },
  truth() {
    return truthy(this.asNumber());
  },
  asIndex() {
    return isInteger(this.dtype) ? wholePart(this.element) : undefined;
  },
  asInt() {
    return wholePart(this.element);
  },
  asFloat() {
    return Number(this.element);
  },
  getItem(key) {
    try {
      return getItem(asArray(this), key);
    } catch (thrown) {
      throw isRaised(thrown, indexErrorType) || thrown instanceof FaultError
        ? indexError('invalid index to scalar variable.')
        : thrown;
    }
  },
  missingAttribute(name) {
    return NOT_BORROWED.test(name) ? undefined : borrowedAttribute(this, name);
  },
});
