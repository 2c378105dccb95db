// Dtypes in the code that an inspection writes, without loading the libraries that it is written for.
import type { DType } from '../../engine/dtype';

/** The method of a PyTorch tensor that converts to it. */
export const TORCH_CASTS: Partial<Record<DType, string>> = {
  bool: 'bool',
  int32: 'int',
  int64: 'long',
  float16: 'half',
  bfloat16: 'bfloat16',
  float32: 'float',
  float64: 'double',
};

/** Its name in ND4J's `DataType`. */
export const ND4J_TYPES: Partial<Record<DType, string>> = {
  bool: 'BOOL',
  int32: 'INT',
  int64: 'LONG',
  float32: 'FLOAT',
  float64: 'DOUBLE',
};
