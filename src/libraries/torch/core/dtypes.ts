// `torch.float32` and its kin, and the several names that PyTorch's messages have for each.
import { ALL_DTYPES, type DType, isFloat, itemSize, kindOf } from '../../../engine';
import { addProperties } from '../../../python/core/define';
import { perRun } from '../../../python/core/machine';
import { PyType, Singleton } from '../../../python/core/type';

const NAMES: Record<DType, readonly [scalarType: string, cType: string, compilerType: string]> = {
  bool: ['Bool', 'bool', 'bool'],
  int8: ['Char', 'int8_t', 'signed char'],
  int16: ['Short', 'int16_t', 'short int'],
  int32: ['Int', 'int', 'int'],
  int64: ['Long', 'int64_t', 'long int'],
  uint8: ['Byte', 'uint8_t', 'unsigned char'],
  uint16: ['UInt16', 'uint16_t', 'short unsigned int'],
  uint32: ['UInt32', 'uint32_t', 'unsigned int'],
  uint64: ['UInt64', 'uint64_t', 'long unsigned int'],
  float16: ['Half', 'c10::Half', 'c10::Half'],
  bfloat16: ['BFloat16', 'c10::BFloat16', 'c10::BFloat16'],
  float32: ['Float', 'float', 'float'],
  float64: ['Double', 'double', 'double'],
};

/** `Long`, as most messages have it. */
export const scalarTypeName = (dtype: DType): string => NAMES[dtype][0];
/** `int64_t`. */
export const cTypeName = (dtype: DType): string => NAMES[dtype][1];
/** `long int`. */
export const compilerTypeName = (dtype: DType): string => NAMES[dtype][2];
/** `torch.LongTensor`. */
export const legacyTypeName = (dtype: DType): string => `torch.${scalarTypeName(dtype)}Tensor`;

export const dtypeType = new PyType('dtype', { module: 'torch' });

export class DTypeObject extends Singleton {
  constructor(readonly dtype: DType) {
    super(dtypeType, `torch.${dtype}`);
  }
}

const OBJECTS = Object.fromEntries(ALL_DTYPES.map((dtype) => [dtype, new DTypeObject(dtype)]));

export function dtypeObject(dtype: DType): DTypeObject {
  return OBJECTS[dtype];
}

export const DTYPE_VALUES: Readonly<Record<string, DTypeObject>> = {
  ...OBJECTS,
  half: OBJECTS.float16,
  float: OBJECTS.float32,
  double: OBJECTS.float64,
  short: OBJECTS.int16,
  int: OBJECTS.int32,
  long: OBJECTS.int64,
};

addProperties<DTypeObject>(dtypeType, {
  is_floating_point: ({ dtype }) => isFloat(dtype),
  is_complex: () => false,
  is_signed: ({ dtype }) => isFloat(dtype) || kindOf(dtype) === 'int',
  itemsize: ({ dtype }) => itemSize(dtype),
});
for (const name of ['to_real', 'to_complex', 'abbr']) dtypeType.realNames.add(name);

const defaults = perRun((): { dtype: DType } => ({ dtype: 'float32' }));

/** The dtype of Python floats, and of what integers become in a function of floats. */
export function defaultDType(): DType {
  return defaults().dtype;
}

export function setDefaultDType(dtype: DType): void {
  defaults().dtype = dtype;
}

/** As the errors of PyTorch's C++ name the type of a tensor. */
export const nativeTypeName = (dtype: DType): string => (dtype === 'bool' ? 'CPUBoolType' : legacyTypeName(dtype));
