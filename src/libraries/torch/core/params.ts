// The kinds of parameter that PyTorch's functions share. They are stricter than Python's: a list is no tensor.
import type { DType, Tensor } from '../../../engine';
import { PySequence } from '../../../python/containers/sequences';
import { toSize } from '../../../python/core/conversion';
import { typeError, unsupportedError } from '../../../python/core/errors';
import { plain } from '../../../python/core/number';
import {
  keywordOnly,
  optional,
  type Param,
  type ParamContext,
  param,
  unsupportedUnless,
  withDefault,
} from '../../../python/core/params';
import { boolType, floatType, intType, typeName } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { isIntLike, type ListParam, wrongType } from './binding';
import { DTypeObject } from './dtypes';
import { requiresGrad } from './graph';
import { acceptDevice, type MemoryFormat, MemoryFormatObject, strided, tryDevice } from './placement';
import { type Operand, type Scalar, scalarIn, tryScalar } from './scalars';
import { refuseComplex, TorchTensor } from './values';

/** A kind of parameter, from a function that gives undefined for a value of the wrong type. */
export function typed<Converted>(expected: string, attempt: (value: Value) => Converted | undefined): Param<Converted> {
  return param((value, context) => {
    const converted = attempt(value);
    if (converted === undefined) throw wrongType(context, expected, value);
    return converted;
  });
}

/** The Python object, for a function that is about more than its cells. */
export const tensorValue: Param<TorchTensor> = typed('Tensor', (value) =>
  value instanceof TorchTensor ? value : undefined,
);

export const tensor: Param<Tensor> = typed('Tensor', (value) =>
  value instanceof TorchTensor ? value.tensor : undefined,
);

/** A list or a tuple of tensors. */
export const tensors: Param<Tensor[]> = param((value, context) => {
  if (!(value instanceof PySequence)) throw wrongType(context, 'tuple of Tensors', value);
  return value.items.map((item, position) => {
    if (item instanceof TorchTensor) return item.tensor;
    refuseComplex(item);
    throw typeError(`expected Tensor as element ${position} in argument 0, but got ${typeName(item)}`);
  });
});

export function tryOperand(value: Value): Operand | undefined {
  return value instanceof TorchTensor ? value.tensor : tryScalar(value);
}

/** A tensor or a number. */
export const operand: Param<Operand> = typed('Tensor', tryOperand);

function tryNumber(value: Value): Scalar | undefined {
  if (!(value instanceof TorchTensor)) return tryScalar(value);
  return value.tensor.rank === 0 && !requiresGrad(value) ? scalarIn(value.tensor) : undefined;
}

/** A number, or a tensor with no axes that is read as one. */
export const scalar: Param<Scalar> = typed('Number', tryNumber);

export const float: Param<number> = typed('float', (value) => {
  const number = tryNumber(value);
  return number && Number(number.value);
});

export const int: Param<number> = typed('int', (value) => (isIntLike(value) ? toSize(value) : undefined));

export const bool: Param<boolean> = typed('bool', (value) => {
  const bare = plain(value);
  return typeof bare === 'boolean' ? bare : undefined;
});

export const string: Param<string> = typed('str', (value) => (typeof value === 'string' ? value : undefined));

function toInts(value: Value, context: ParamContext): number[] {
  if (!(value instanceof PySequence)) throw wrongType(context, 'tuple of ints', value);
  return value.items.map((item, position) => {
    if (isIntLike(item) || (position > 0 && typeName(item) === 'bool')) return toSize(item);
    if (position === 0)
      throw wrongType(context, 'tuple of ints', item, `but found element of type ${typeName(item)} at pos 0`);
    throw typeError(
      `${context.owner.name}(): argument '${context.name}' failed to unpack the object at pos ${position + 1} with error "type must be tuple of ints,but got ${typeName(item)}"`,
    );
  });
}

/** A list of integers, such as a size. As the only positional parameter it may be spread: `zeros(2, 3)`. */
export const ints: ListParam<number[]> = { ...param(toInts), isList: true };

/** One integer or a list of them, such as the `dim` of a reduction. */
export const dims: ListParam<number[]> = {
  ...param((value, context) => (isIntLike(value) ? [toSize(value)] : toInts(value, context))),
  isList: true,
};

export const keepdim: Param<boolean> = withDefault(bool, false);

const PYTHON_DTYPES = new Map<Value, DType>([
  [floatType, 'float64'],
  [intType, 'int64'],
  [boolType, 'bool'],
]);

export function tryDType(value: Value): DType | undefined {
  return value instanceof DTypeObject ? value.dtype : PYTHON_DTYPES.get(value);
}

export const dtypeLike: Param<DType> = typed('torch.dtype', tryDType);

/** The usual `*, dtype=None`. */
export const dtype: Param<DType | undefined> = keywordOnly(optional(dtypeLike));

/** Any device is accepted, and the tensor stays on the CPU. */
export const deviceLike: Param<true> = typed('torch.device', (value) => {
  const device = tryDevice(value);
  if (device) acceptDevice(device);
  return device && true;
});

export const device: Param<true | undefined> = keywordOnly(optional(deviceLike));

const layout: Param<undefined> = keywordOnly(
  optional(
    param((value) => {
      if (value !== strided) throw unsupportedError('A layout other than torch.strided');
      return undefined;
    }),
  ),
);

export const memoryFormat: Param<MemoryFormat | undefined> = keywordOnly(
  optional(typed('torch.memory_format', (value) => (value instanceof MemoryFormatObject ? value.name : undefined))),
);

/** The keywords of a function that makes a tensor from nothing. `operation` acts on `requires_grad` itself. */
export const factoryOptions = {
  dtype,
  layout,
  device,
  pin_memory: keywordOnly(unsupportedUnless(false)),
  requires_grad: keywordOnly(withDefault(bool, false)),
};

export function isInGraph(value: Value): value is TorchTensor {
  return value instanceof TorchTensor && requiresGrad(value);
}
