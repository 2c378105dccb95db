// `tf.DType`, and reading one from whatever a program passes.
import {
  ALL_DTYPES,
  type DType,
  integerRange,
  isFloat,
  isInteger,
  itemSize,
  kindOf,
  largestFloat,
} from '../../../engine';
import { addMethods, addProperties, define } from '../../../python/core/define';
import { typeError, unsupportedError } from '../../../python/core/errors';
import { PyFloat } from '../../../python/core/number';
import { anything, instanceOf } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import { boolType, floatType, PyType, stringType } from '../../../python/core/type';
import { normalizeInt, PyObject, type Value } from '../../../python/core/value';
import type { Ordering } from '../../../python/syntax/tree';
import { dtypeObject as numpyDType } from '../../numpy/core/dtypes';
import { NumpyScalar } from '../../numpy/core/values';

export const dtypeType = new PyType('DType', { module: 'tensorflow.python.framework.dtypes' });

/** TensorFlow's number for each dtype, which is also its hash. */
const ENUMERATION: Record<DType, number> = {
  float32: 1,
  float64: 2,
  int32: 3,
  uint8: 4,
  int16: 5,
  int8: 6,
  int64: 9,
  bool: 10,
  bfloat16: 14,
  uint16: 17,
  float16: 19,
  uint32: 22,
  uint64: 23,
};

class TfDType extends PyObject {
  readonly type = dtypeType;

  constructor(readonly dtype: DType) {
    super();
  }

  override repr(): string {
    return `tf.${this.dtype}`;
  }

  override str(): string {
    return dtypeText(this.dtype);
  }

  override hash(): bigint {
    return BigInt(ENUMERATION[this.dtype]);
  }

  override compare(operator: Ordering, other: Value): Value | undefined {
    if (operator !== '==' && operator !== '!=') return undefined;
    return (lookUp(other) === this.dtype) === (operator === '==');
  }
}

const OBJECTS = new Map(ALL_DTYPES.map((dtype) => [dtype, new TfDType(dtype)]));

export function dtypeObject(dtype: DType): TfDType {
  return OBJECTS.get(dtype) as TfDType;
}

export function dtypeText(dtype: DType): string {
  return `<dtype: '${dtype}'>`;
}

const KERNEL_NAMES: Partial<Record<DType, string>> = { float16: 'half', float32: 'float', float64: 'double' };

/** What the kernels call a dtype. */
export function kernelName(dtype: DType): string {
  return KERNEL_NAMES[dtype] ?? dtype;
}

const BY_NAME = new Map<Value, DType>([
  ...ALL_DTYPES.flatMap((dtype) => {
    const numpyNames = dtype === 'bfloat16' ? [] : [numpyDType(dtype), numpyDType(dtype).scalarType];
    return [dtype, kernelName(dtype), ENUMERATION[dtype], ...numpyNames].map((name) => [name, dtype] as const);
  }),
  [floatType, 'float32'],
  [boolType, 'bool'],
]);

function lookUp(value: Value): DType | undefined {
  return value instanceof TfDType ? value.dtype : BY_NAME.get(value);
}

export function toDType(value: Value): DType {
  const dtype = lookUp(value);
  if (dtype) return dtype;
  if (value === stringType || (typeof value === 'string' && /^(string|complex|qu?int|variant|resource)/.test(value))) {
    throw unsupportedError(`The dtype ${repr(value)}`, 'tensors here hold bools, integers and floats');
  }
  throw typeError(`Cannot convert the argument \`type_value\`: ${repr(value)} to a TensorFlow DType.`);
}

export function checkNumpyHas(dtype: DType): DType {
  if (dtype === 'bfloat16') throw unsupportedError('bfloat16 in NumPy', 'cast the tensor to float32 first');
  return dtype;
}

function limitOf(dtype: DType, end: 'minimum' | 'maximum'): Value {
  if (dtype === 'bool') throw typeError(`Cannot find ${end} value of <dtype: 'bool'> with type <dtype: 'bool'>.`);
  if (isInteger(dtype)) return normalizeInt(integerRange(dtype)[end === 'minimum' ? 'lowest' : 'highest']);
  const limit = end === 'minimum' ? -largestFloat(dtype) : largestFloat(dtype);
  return dtype === 'bfloat16' ? new PyFloat(limit) : NumpyScalar.of(dtype, limit);
}

addProperties<TfDType>(dtypeType, {
  name: ({ dtype }) => dtype,
  size: ({ dtype }) => itemSize(dtype),
  min: ({ dtype }) => limitOf(dtype, 'minimum'),
  max: ({ dtype }) => limitOf(dtype, 'maximum'),
  is_bool: ({ dtype }) => dtype === 'bool',
  is_floating: ({ dtype }) => isFloat(dtype),
  is_integer: ({ dtype }) => isInteger(dtype),
  is_unsigned: ({ dtype }) => kindOf(dtype) === 'uint',
  is_numeric: ({ dtype }) => dtype !== 'bool',
  is_complex: () => false,
  is_quantized: () => false,
  is_numpy_compatible: () => true,
  base_dtype: (self) => self,
  real_dtype: (self) => self,
  as_datatype_enum: ({ dtype }) => ENUMERATION[dtype],
  as_numpy_dtype: ({ dtype }) => numpyDType(checkNumpyHas(dtype)).scalarType,
});

addMethods(dtypeType, [
  define('tensorflow.DType.is_compatible_with', {
    doc: 'Whether the other dtype is this one.',
    params: { self: instanceOf(TfDType), other: anything },
    run: ({ self, other }) => self.dtype === toDType(other),
  }),
]);
