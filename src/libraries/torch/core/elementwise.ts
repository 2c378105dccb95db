// What element-wise functions share: promotion, broadcasting, the result's strides, and half precision.

import { broadcastShapes, type DType, isFloat, isHalf, type MapOperator, map, type Tensor } from '../../../engine';
import { cast } from '../../../ops/basics';
import { floatDType, resultType } from './promotion';
import { isTensor, type Operand, scalarTensor } from './scalars';
import { converted, elementwiseStrides, laidOut, madeWith } from './strides';
import { refuseUnsigned } from './unsigned';
import { missingKernel } from './wording';

export interface ElementwiseRules {
  /** Integers and bools become the default float dtype. */
  readonly isFloatOnly?: boolean;
  /** The dtype to compute in, where it is not the promoted one. */
  readonly dtype?: DType;
  /** The kernel's name in PyTorch's error for a dtype that it lacks, and which those are besides uint16, 32 and 64. */
  readonly kernel?: string;
  readonly lacks?: readonly ('bool' | 'integer' | 'float' | 'half')[];
  readonly takesUnsigned?: boolean;
  /** A number meets a half-precision tensor in float32, without first being rounded. */
  readonly keepsScalarPrecision?: boolean;
  /** PyTorch does the steps of this formula in half precision itself. */
  readonly roundsEachStep?: boolean;
}

/** What a kernel that takes only floats `lacks`. */
export const NON_FLOATS = ['bool', 'integer'] as const;

export function checkKernel(dtype: DType, { kernel, lacks = [], takesUnsigned }: ElementwiseRules): void {
  if (kernel === undefined) return;
  const kind = isFloat(dtype) ? 'float' : dtype === 'bool' ? 'bool' : 'integer';
  if (lacks.includes(kind) || (isHalf(dtype) && lacks.includes('half'))) throw missingKernel(kernel, dtype);
  if (!takesUnsigned) refuseUnsigned(dtype, kernel);
}

/** The dtype in which PyTorch does several steps of arithmetic before it rounds once. */
export function workingDType(dtype: DType): DType {
  return isHalf(dtype) ? 'float32' : dtype;
}

/** Gives `compute` half-precision tensors as float32, and rounds a float result back. All have one dtype. */
export function inWorkingPrecision(inputs: readonly Tensor[], compute: (...inputs: Tensor[]) => Tensor): Tensor {
  const [{ dtype }] = inputs;
  if (!isHalf(dtype)) return compute(...inputs);
  const result = compute(...inputs.map((input) => cast(input, 'float32')));
  return isFloat(result.dtype) ? cast(result, dtype) : result;
}

export function operandTensor(operand: Operand, dtype: DType): Tensor {
  return isTensor(operand) ? converted(operand, dtype) : scalarTensor(operand, dtype);
}

/** Applies one operator, or a function that composes several into a new tensor, to promoted operands. */
export function elementwise(
  compute: MapOperator | ((...inputs: Tensor[]) => Tensor),
  operands: readonly Operand[],
  rules: ElementwiseRules = {},
): Tensor {
  const shape = broadcastShapes(operands.map((operand) => (isTensor(operand) ? operand.shape : [])));
  const promoted = rules.dtype ?? resultType(operands);
  const dtype = rules.isFloatOnly ? floatDType(promoted) : promoted;
  checkKernel(dtype, rules);
  const isWidened = isHalf(dtype) && rules.keepsScalarPrecision === true && !operands.every(isTensor);
  const inputs = operands.map((operand) => operandTensor(operand, isWidened && !isTensor(operand) ? 'float32' : dtype));
  const strides = elementwiseStrides(inputs, shape);
  if (typeof compute === 'string' && !isWidened)
    return madeWith(strides, (order) => map({ operator: compute, inputs, order }));
  const widened = rules.roundsEachStep ? inputs : inputs.map((input) => cast(input, workingDType(dtype)));
  const result = typeof compute === 'string' ? map({ operator: compute, inputs: widened }) : compute(...widened);
  return laidOut(isHalf(dtype) && isFloat(result.dtype) ? cast(result, dtype) : result, strides);
}
