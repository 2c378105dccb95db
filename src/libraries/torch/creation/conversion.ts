// From one dtype to another. Asking for a device gives the tensor itself, since all of them stay on the CPU.
import { ALL_DTYPES, type DType, type Tensor } from '../../../engine';
import { valueError } from '../../../python/core/errors';
import { anything, optional, withDefault } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import type { Value } from '../../../python/core/value';
import { DTypeObject, legacyTypeName } from '../core/dtypes';
import { METHOD_ONLY, type Operation, operation, overload } from '../core/operation';
import { bool, deviceLike, dtypeLike, memoryFormat, tensor } from '../core/params';
import { acceptDevice, Device, type MemoryFormat, stridesIn } from '../core/placement';
import { cloned, isChannelsLast } from '../core/strides';
import { LegacyType } from './legacy';

const gradFn = 'ToCopyBackward0';

interface Conversion {
  readonly input: Tensor;
  readonly copy?: boolean;
  readonly memory_format?: MemoryFormat;
}

function to(
  { input, copy = false, memory_format: format = 'preserve_format' }: Conversion,
  dtype = input.dtype,
): Tensor {
  const channelsLast = input.rank === 4 ? 'channels_last' : 'channels_last_3d';
  const suggested = isChannelsLast(input) ? channelsLast : 'contiguous_format';
  if (!copy && dtype === input.dtype && (format === 'preserve_format' || format === suggested)) return input;
  return cloned(input, dtype, stridesIn(format, input));
}

const CASTS: Readonly<Record<string, DType>> = {
  bool: 'bool',
  byte: 'uint8',
  char: 'int8',
  short: 'int16',
  int: 'int32',
  long: 'int64',
  half: 'float16',
  bfloat16: 'bfloat16',
  float: 'float32',
  double: 'float64',
};

export function namedDType(type: Value): DType {
  if (type instanceof DTypeObject || type instanceof LegacyType) return type.dtype;
  const name = typeof type === 'string' ? type.replace('.cuda.', '.') : undefined;
  const dtype = ALL_DTYPES.find((each) => legacyTypeName(each) === name);
  if (dtype) return dtype;
  throw valueError(`invalid type: ${repr(type)}`);
}

const nonBlocking = withDefault(bool, false);
const copying = { non_blocking: nonBlocking, copy: withDefault(bool, false), memory_format: memoryFormat };

export const CONVERSIONS: readonly Operation[] = [
  operation(
    'to',
    {
      doc: 'The tensor in another dtype or memory format: itself if nothing has to change.',
      forms: METHOD_ONLY,
      params: { input: tensor, dtype: dtypeLike, ...copying },
      gradFn,
      run: (args) => to(args, args.dtype),
    },
    overload({
      params: { input: tensor, device: optional(deviceLike), dtype: optional(dtypeLike), ...copying },
      gradFn,
      run: (args) => to(args, args.dtype),
    }),
    overload({ params: { input: tensor, tensor, ...copying }, gradFn, run: (args) => to(args, args.tensor.dtype) }),
  ),
  ...Object.entries(CASTS).map(([name, dtype]) =>
    operation(name, {
      doc: `The tensor as ${dtype}: itself if it has that dtype already.`,
      forms: METHOD_ONLY,
      params: { input: tensor, memory_format: memoryFormat },
      gradFn,
      run: (args) => to(args, dtype),
    }),
  ),
  operation('type_as', {
    doc: 'The tensor in the dtype of another.',
    forms: METHOD_ONLY,
    params: { input: tensor, other: tensor },
    gradFn,
    run: (args) => to(args, args.other.dtype),
  }),
  operation('type', {
    doc: "The name of the tensor's type, or with an argument the tensor in that type.",
    forms: METHOD_ONLY,
    params: { input: tensor, dtype: optional(anything), non_blocking: nonBlocking, memory_format: memoryFormat },
    gradFn,
    run: (args) => (args.dtype === undefined ? legacyTypeName(args.input.dtype) : to(args, namedDType(args.dtype))),
  }),
  operation('cpu', {
    doc: 'The tensor on the CPU, where it is already.',
    forms: METHOD_ONLY,
    params: { input: tensor, memory_format: memoryFormat },
    gradFn,
    run: (args) => to(args),
  }),
  operation('pin_memory', {
    doc: 'Pinning serves a GPU, and there is none, so this is the tensor itself.',
    forms: METHOD_ONLY,
    params: { input: tensor },
    run({ input }) {
      acceptDevice(new Device('cuda'));
      return input;
    },
  }),
  operation('cuda', {
    doc: 'There is no GPU here, so the tensor stays on the CPU.',
    forms: METHOD_ONLY,
    params: { input: tensor, device: optional(deviceLike), non_blocking: nonBlocking, memory_format: memoryFormat },
    gradFn,
    run(args) {
      acceptDevice(new Device('cuda'));
      return to(args);
    },
  }),
];
