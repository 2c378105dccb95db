// A masked array is data, and a mask of the same shape in which True hides a cell.

import { type DType, literal, type Shape, type Tensor } from '../../../engine';
import { full } from '../../../ops/basics';
import type { NativeFunction } from '../../../python/core/define';
import { errorOf, exceptionType, type PythonError } from '../../../python/core/errors';
import { perRun } from '../../../python/core/machine';
import { PyType } from '../../../python/core/type';
import type { Keywords, Value } from '../../../python/core/value';
import { asArray } from '../core/from-python';
import { ArraySubclass, SubclassType } from '../core/subclass';
import { NDArray, type NumpyScalar, ndarrayType, newArray } from '../core/values';
import { member } from './plain';

export const maskedArrayType = new SubclassType('MaskedArray', { bases: [ndarrayType], module: 'numpy.ma' });
const maskedConstantType = new PyType('MaskedConstant', { bases: [maskedArrayType], module: 'numpy.ma.core' });
export const baseErrorType = new PyType('MAError', { bases: [exceptionType], module: 'numpy.ma.core' });
export const maskErrorType = new PyType('MaskError', { bases: [baseErrorType], module: 'numpy.ma.core' });

// They are written in Python, whose error messages leave out the module.
for (const type of [maskedArrayType, maskedConstantType]) Object.defineProperty(type, 'fullName', { value: type.name });

export const maskError = (message: string): PythonError => errorOf(maskErrorType, message);

/** What a program sees in place of a mask that was never needed. */
export const nomask: Value = member('False_');

/** An array and those made from it hold the same one, so setting `fill_value` on one of them sets it on all. */
export interface FillValue {
  scalar: NumpyScalar;
}

/** An array or the constant `masked`. */
export abstract class Masked extends ArraySubclass {
  /** How NumPy's own functions treat masked arrays. It needs the whole of this folder, so it is set last. */
  static receiver: Masked['receive'];

  abstract readonly mask: NDArray | undefined;

  get tensor(): Tensor {
    return this.data.tensor;
  }

  get shape(): Shape {
    return this.data.shape;
  }

  get dtype(): DType {
    return this.data.dtype;
  }

  override hiddenCells(): Tensor | undefined {
    return this.mask?.tensor;
  }

  receive(callee: NativeFunction, positional: readonly Value[], keywords: Keywords | undefined): Value {
    return Masked.receiver(callee, positional, keywords);
  }
}

export class MaskedArray extends Masked {
  /** Undefined until it is set or first read. Only then do results inherit it. */
  fill: FillValue | undefined;
  /** A hard mask can hide more cells, and never shows one again. */
  isHard = false;
  isShared = false;

  constructor(
    readonly data: NDArray,
    public mask: NDArray | undefined = undefined,
  ) {
    super();
  }

  get type(): PyType {
    return maskedArrayType;
  }

  override references(): (Value | undefined)[] {
    return [this.data, this.mask];
  }
}

const readOnly = (dtype: DType, value: number): NDArray =>
  new NDArray(literal({ shape: [], dtype, values: [value] }), undefined, false);

const constantParts = perRun(() => ({ data: readOnly('float64', 0), mask: readOnly('bool', 1) }));

/** Every run shares the one instance, so it keeps no tensor. */
class MaskedConstant extends Masked {
  readonly type = maskedConstantType;

  get data(): NDArray {
    return constantParts().data;
  }

  get mask(): NDArray {
    return constantParts().mask;
  }

  override get heldTensor(): undefined {
    return undefined;
  }
}

/** What a hidden cell reads as. */
export const masked: Masked = new MaskedConstant();

export function dataOf(value: Value): NDArray {
  return value instanceof Masked ? value.data : asArray(value);
}

export function maskOf(value: Value): NDArray | undefined {
  return value instanceof Masked ? value.mask : undefined;
}

export function uniformMask(shape: Shape, hides: boolean): NDArray {
  return newArray(full(shape, Number(hides), 'bool'));
}

/** The mask, or one that hides nothing. */
export function fullMaskOf(value: Value): NDArray {
  return maskOf(value) ?? uniformMask(dataOf(value).shape, false);
}
