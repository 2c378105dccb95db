// ND4J's `DataType`, and the rules that pick one.

import { type DType, isFloat } from '../../../engine';
import { addRealNames } from '../../../python/builtins/signatures';
import { addMethods, define } from '../../../python/core/define';
import { instanceOf } from '../../../python/core/params';
import { PyType } from '../../../python/core/type';
import { PyObject } from '../../../python/core/value';

export const dataTypeType = new PyType('DataType', { module: 'nd4j' });

export class DataType extends PyObject {
  readonly type = dataTypeType;

  constructor(
    readonly name: string,
    readonly dtype: DType,
  ) {
    super();
  }

  override repr(): string {
    return this.name;
  }
}

const DATA_TYPES = [
  new DataType('BOOL', 'bool'),
  new DataType('INT', 'int32'),
  new DataType('LONG', 'int64'),
  new DataType('FLOAT', 'float32'),
  new DataType('DOUBLE', 'float64'),
];

export const DEFAULT_DTYPE: DType = 'float32';

export function dataTypeOf(dtype: DType): DataType {
  const found = DATA_TYPES.find((candidate) => candidate.dtype === dtype);
  if (!found) throw new Error(`ND4J has no type for ${dtype}`);
  return found;
}

/** A type in which values of both can be compared. */
export function commonDType(first: DType, second: DType): DType {
  if (first === second) return first;
  return isFloat(first) || isFloat(second) ? 'float64' : 'int64';
}

for (const each of DATA_TYPES) dataTypeType.attributes.set(each.name, each);
dataTypeType.attributes.set('INT32', dataTypeOf('int32')).set('INT64', dataTypeOf('int64'));
addRealNames(
  dataTypeType,
  `HALF FLOAT16 BFLOAT16 SHORT INT16 BYTE INT8 UBYTE UINT8 UINT16 UINT32 UINT64 UTF8 COMPRESSED UNKNOWN
  values valueOf width precision isFPType isIntType isNumerical isSigned`,
);

addMethods(
  dataTypeType,
  ['name', 'toString'].map((method) =>
    define(`nd4j.DataType.${method}`, {
      doc: 'The name of the type.',
      params: { self: instanceOf(DataType) },
      run: ({ self }) => self.name,
    }),
  ),
);
