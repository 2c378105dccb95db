// How a tensor lies in its storage, and copies that lie differently.
import {
  type AxisOrder,
  allAxes,
  assign,
  capacityOf,
  denseLayout,
  detach,
  extentOf,
  isContiguous,
  itemSize,
  normalizeAxis,
  type Shape,
  sameLayout,
  sameShape,
  sizeOf,
  type Tensor,
  view,
} from '../../../engine';
import { full } from '../../../ops/basics';
import { PyTuple } from '../../../python/containers/sequences';
import { addProperties } from '../../../python/core/define';
import { runtimeError, unsupportedError } from '../../../python/core/errors';
import { keywordOnly, optional, unsupportedUnless } from '../../../python/core/params';
import { addressOfStorage } from '../../addresses';
import { gradMode, requiresGrad } from '../core/graph';
import { METHOD_ONLY, operation, overload } from '../core/operation';
import { int, ints, memoryFormat, tensor, tensorValue, typed } from '../core/params';
import { CHANNELS_LAST_RANKS, type MemoryFormat, stridesIn } from '../core/placement';
import { fact } from '../core/protocols';
import { channelsLastOrder, cloned, followedOrder, isContiguousIn } from '../core/strides';
import { TorchTensor, tensorType } from '../core/values';
import { checkLengths } from '../core/wording';
import { StorageValue } from './storage';

function isInFormat(input: Tensor, format: MemoryFormat): boolean {
  if (format === 'contiguous_format' || format === 'preserve_format') return isContiguous(input);
  return input.rank === CHANNELS_LAST_RANKS[format] && isContiguousIn(input, channelsLastOrder(input.rank));
}

/** The first cells of the storage in another shape. A storage cannot grow, so a larger tensor moves to a new one. */
function resized(value: TorchTensor, shape: Shape, format: MemoryFormat = 'contiguous_format'): Tensor {
  if (requiresGrad(value)) throw runtimeError('cannot resize variables that require grad');
  const { tensor: old, dtype } = value;
  const layout = { shape, strides: stridesIn(format, denseLayout(checkLengths(shape))), offset: old.offset };
  const capacity = capacityOf(old);
  const needed = old.offset + sizeOf(shape);
  if (needed <= capacity) return view(old, layout);
  const grown = full([needed], 0, dtype);
  assign(view(grown, denseLayout([capacity])), view(old, denseLayout([capacity])));
  return view(grown, layout);
}

const memoryOf = typed('Tensor', (value) =>
  value instanceof StorageValue ? value.cells : value instanceof TorchTensor ? value.tensor : undefined,
);

function setTo(value: TorchTensor, source: Tensor): Tensor {
  if (requiresGrad(value) && gradMode().isEnabled) throw unsupportedError('set_ on a tensor that requires a gradient');
  if (source.dtype !== value.dtype) throw unsupportedError('set_ with memory of another dtype');
  return detach(source);
}

/** Outermost first. Where exactly one memory format fits, it settles the place of the axes of length 1. */
function dimOrder(input: Tensor): AxisOrder {
  const isRowMajor = isContiguous(input);
  const hasChannelsLast = input.size > 0 && isInFormat(input, 'channels_last');
  if (isRowMajor === hasChannelsLast) return followedOrder(input.shape, [input.strides]);
  return isRowMajor ? allAxes(input.rank) : channelsLastOrder(input.rank);
}

addProperties<TorchTensor>(tensorType, {
  _base: ({ viewing }) => viewing?.base ?? null,
  _version({ version }) {
    if (version.isInference) throw runtimeError('Inference tensors do not track version counter.');
    return version.count;
  },
});

export const MEMORY = [
  operation('stride', {
    doc: 'How many elements apart neighbours are along each dimension, or along one.',
    forms: METHOD_ONLY,
    params: { input: tensor, dim: optional(int) },
    run: ({ input: { strides, rank }, dim }) =>
      dim === undefined ? new PyTuple(strides) : strides[normalizeAxis(dim, rank)],
  }),
  fact('storage_offset', 'Where in the storage the first element is, in elements.', ({ offset }) => offset),
  operation('dim_order', {
    doc: 'The dimensions from the outermost in memory to the innermost.',
    forms: METHOD_ONLY,
    params: { input: tensor, ambiguity_check: keywordOnly(unsupportedUnless(false)) },
    run: ({ input }) => new PyTuple([...dimOrder(input)]),
  }),
  fact('data_ptr', 'The address of the first element.', ({ storage, offset, dtype, size }) =>
    size === 0 ? 0 : addressOfStorage(storage) + offset * itemSize(dtype),
  ),
  fact('storage', 'The flat buffer under the tensor, as elements.', (input) => new StorageValue(input, true)),
  fact('untyped_storage', 'The flat buffer under the tensor, as bytes.', (input) => new StorageValue(input, false)),
  operation('_is_view', {
    doc: 'Whether the tensor is a view of another.',
    forms: METHOD_ONLY,
    params: { input: tensorValue },
    run: ({ input }) => input.viewing !== undefined,
  }),
  operation('is_set_to', {
    doc: 'Whether both tensors are exactly the same memory.',
    forms: METHOD_ONLY,
    params: { input: tensor, tensor },
    run: ({ input, tensor }) => input.storage === tensor.storage && sameLayout(input, tensor),
  }),
  operation('is_same_size', {
    doc: 'Whether both tensors have the same shape.',
    params: { input: tensor, other: tensor },
    run: ({ input, other }) => sameShape(input.shape, other.shape),
  }),
  operation('is_contiguous', {
    doc: 'Whether the cells lie in row-major order with no gaps, or in the order of a memory format.',
    forms: METHOD_ONLY,
    params: { input: tensor, memory_format: memoryFormat },
    run: ({ input, memory_format = 'contiguous_format' }) => isInFormat(input, memory_format),
  }),
  operation('contiguous', {
    doc: 'The tensor itself if it is contiguous, else a copy that is.',
    forms: METHOD_ONLY,
    params: { input: tensor, memory_format: memoryFormat },
    gradFn: 'CloneBackward0',
    run({ input, memory_format: format = 'contiguous_format' }) {
      if (isInFormat(input, format)) return input;
      if (format === 'preserve_format')
        throw runtimeError('preserve memory format is unsupported by the contiguous operator');
      return cloned(input, input.dtype, stridesIn(format, input));
    },
  }),
  operation('clone', {
    doc: 'A copy, with its dimensions in the same order in memory.',
    params: { input: tensor, memory_format: memoryFormat },
    gradFn: 'CloneBackward0',
    run: ({ input, memory_format = 'preserve_format' }) => cloned(input, input.dtype, stridesIn(memory_format, input)),
  }),
  operation('resize', {
    doc: "Gives the tensor another shape over its storage's first elements, whatever its strides were.",
    forms: ['inPlace'],
    isView: true,
    params: { input: tensorValue, size: ints, memory_format: memoryFormat },
    gradFn: null,
    run: ({ input, size, memory_format }) =>
      sameShape(size, input.shape) && !memory_format ? input.tensor : resized(input, size, memory_format),
  }),
  operation(
    'set',
    {
      doc: 'Makes the tensor a view of the memory of another tensor or of a storage.',
      forms: ['inPlace'],
      isView: true,
      params: { input: tensorValue },
      gradFn: null,
      run: ({ input }) => setTo(input, full([0], 0, input.dtype)),
    },
    overload({
      params: { input: tensorValue, source: memoryOf },
      gradFn: null,
      run: ({ input, source }) => setTo(input, source),
    }),
    overload({
      params: { input: tensorValue, source: memoryOf, storage_offset: int, size: ints, stride: optional(ints) },
      gradFn: null,
      run({ input, source, storage_offset, size, stride = denseLayout(size).strides }) {
        const layout = { shape: checkLengths(size), strides: stride, offset: source.offset + storage_offset };
        const isOrdinary = stride.length === size.length && [storage_offset, ...stride].every((each) => each >= 0);
        if (!isOrdinary || extentOf(layout).end * itemSize(source.dtype) > source.storage.byteLength)
          throw unsupportedError('A layout for set_ that does not fit the storage');
        return setTo(input, view(source, layout));
      },
    }),
  ),
  operation('resize_as', {
    doc: 'Resizes the tensor to the shape of another.',
    forms: ['inPlace'],
    isView: true,
    params: { input: tensorValue, the_template: tensor },
    gradFn: null,
    run: ({ input, the_template: { shape } }) => (sameShape(shape, input.shape) ? input.tensor : resized(input, shape)),
  }),
];
