// Which dtype a ufunc computes in. NumPy calls each dtype that a ufunc has code for a loop.

import { type DType, isFloat } from '../../../engine';
import { errorOf, type PythonError } from '../../../python/core/errors';
import { dtypeObject } from '../core/dtypes';
import { floatFor, isWeak, promote, type WeakType } from '../core/promotion';
import { ufuncTypeErrorType } from '../core/wording';

/** `common` is the dtype that the operands' `types` promote to. Undefined where NumPy has no loop. */
export type Loop = (common: DType, types: readonly (DType | WeakType)[]) => DType | undefined;

export const anyLoop: Loop = (common) => common;
export const numberLoop: Loop = (common) => (common === 'bool' ? 'int8' : common);
export const bitLoop: Loop = (common) => (isFloat(common) ? undefined : common);
export const integerLoop: Loop = (common, types) => (isFloat(common) ? undefined : numberLoop(common, types));

/** Each array need only fit the float, so int8 with uint8 gives float16 although together they make int16. */
export const floatLoop: Loop = (common, types) =>
  floatFor(types.some(isWeak) ? common : promote('float16', ...(types as DType[])));

export const givesBool = (): DType[] => ['bool'];

const WEAK_CLASSES: Record<WeakType, string> = { 'weak int': '_PyLongDType', 'weak float': '_PyFloatDType' };

function className(type: DType | WeakType): string {
  const name = isWeak(type) ? WEAK_CLASSES[type] : dtypeObject(type).type.name;
  return `<class 'numpy.dtypes.${name}'>`;
}

function missingLoop(name: string, types: readonly (DType | WeakType)[]): PythonError {
  const listed = types.length === 1 ? className(types[0]) : `(${types.map(className).join(', ')})`;
  return errorOf(
    ufuncTypeErrorType,
    `ufunc '${name}' did not contain a loop with signature matching types ${listed} -> None`,
  );
}

/** For the ufuncs that do not look for a wider loop, and report the types that they were given. */
export function exactLoop(name: string, accepts: (common: DType) => boolean): Loop {
  return (common, types) => {
    if (accepts(common)) return common;
    throw missingLoop(name, types);
  };
}
