// How a tensor behaves as a Python number, and the facts about it that need no computing.

import { isFloat, itemSize, normalizeAxis, originAt, readElement, type Tensor } from '../../../engine';
import { runtimeError, typeError, valueError } from '../../../python/core/errors';
import { addressOf } from '../../../python/core/identity';
import { optional } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { nestedLists } from '../../nested-lists';
import { wholePart } from '../../tensor-value';
import { dtypeObject } from './dtypes';
import { checkUnmapped } from './mapping';
import { type Operation, operation } from './operation';
import { int, tensor } from './params';
import { cpu, strided } from './placement';
import { itemAt, toPython } from './scalars';
import { TorchSize } from './tuples';
import { addFixedProperties, implement, type TorchTensor } from './values';

function soleElement(value: TorchTensor): number | bigint {
  const { tensor } = value;
  checkUnmapped(value, 'item');
  if (tensor.size !== 1) throw valueError('only one element tensors can be converted to Python scalars');
  return readElement(tensor);
}

function isNonzero(input: Tensor): boolean {
  const { size } = input;
  if (size === 1) return Number(readElement(input)) !== 0;
  throw runtimeError(`Boolean value of Tensor with ${size === 0 ? 'no values' : 'more than one value'} is ambiguous`);
}

implement({
  length() {
    if (this.tensor.rank === 0) throw typeError('len() of a 0-d tensor');
    return this.shape[0];
  },
  hash() {
    return BigInt(addressOf(this));
  },
  truth() {
    checkUnmapped(this, 'truth');
    return isNonzero(this.tensor);
  },
  asIndex() {
    if (this.tensor.size === 1 && !isFloat(this.dtype)) return wholePart(soleElement(this));
    throw typeError('only integer tensors of a single element can be converted to an index');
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

addFixedProperties({
  shape: ({ shape }) => new TorchSize(shape),
  dtype: ({ dtype }) => dtypeObject(dtype),
  ndim: ({ tensor }) => tensor.rank,
  itemsize: ({ dtype }) => itemSize(dtype),
  nbytes: ({ tensor }) => tensor.size * itemSize(tensor.dtype),
  device: () => cpu,
  layout: () => strided,
  is_cpu: () => true,
  ...Object.fromEntries(
    ['cuda', 'mps', 'xpu', 'meta', 'sparse', 'quantized', 'nested', 'mkldnn'].map((kind) => [
      `is_${kind}`,
      () => false,
    ]),
  ),
});

/** A method with no arguments that answers a question about its tensor. */
export function fact(name: string, doc: string, answer: (input: Tensor) => Value, isFunction = false): Operation {
  const forms = isFunction ? undefined : (['method'] as const);
  return operation(name, { doc, forms, params: { input: tensor }, run: ({ input }) => answer(input) });
}

export const FACTS: readonly Operation[] = [
  operation('size', {
    doc: 'The shape, or the length of one dimension.',
    forms: ['method'],
    params: { input: tensor, dim: optional(int) },
    run: ({ input: { shape, rank }, dim }) =>
      dim === undefined ? new TorchSize(shape) : shape[normalizeAxis(dim, rank)],
  }),
  fact('dim', 'The number of dimensions.', ({ rank }) => rank),
  fact('ndimension', 'The number of dimensions.', ({ rank }) => rank),
  fact('numel', 'The number of elements.', ({ size }) => size, true),
  fact('nelement', 'The number of elements.', ({ size }) => size),
  fact('element_size', 'The bytes that one element takes.', ({ dtype }) => itemSize(dtype)),
  fact('is_floating_point', 'Whether the dtype is a float.', ({ dtype }) => isFloat(dtype), true),
  fact('is_complex', 'Whether the dtype is complex.', () => false, true),
  fact('is_conj', 'Whether the tensor is a conjugated view.', () => false, true),
  fact('is_neg', 'Whether the tensor is a negated view.', () => false, true),
  fact('is_signed', 'Whether the dtype has negative values.', ({ dtype }) => !/^(uint|bool)/.test(dtype), true),
  fact('is_nonzero', 'Whether the only element is not zero.', isNonzero, true),
  fact('get_device', 'The number of the GPU, or -1 for the CPU.', () => -1, true),
  fact('is_pinned', 'Whether the memory is pinned for a GPU.', () => false),
  fact('is_shared', 'Whether the memory is shared between processes.', () => false),
  fact('tolist', 'The values as nested Python lists.', (input) =>
    nestedLists(input, (element) => toPython(input.dtype, element)),
  ),
  fact('item', 'The only element as a Python number.', (input) => {
    if (input.size !== 1) throw runtimeError(`a Tensor with ${input.size} elements cannot be converted to Scalar`);
    return itemAt(input);
  }),
];
