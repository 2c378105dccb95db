// Packed sequences: the cells of a padded batch that are no padding, in order of time, longest sequence first.
import { normalizeAxis, readNumbers } from '../../../../engine';
import { positions } from '../../../../ops/basics';
import { addRealNames } from '../../../../python/builtins/signatures';
import { PyClass } from '../../../../python/classes/class';
import { StaticMethod } from '../../../../python/classes/descriptors';
import { PyList, PySequence, PyTuple } from '../../../../python/containers/sequences';
import { getAttribute } from '../../../../python/core/attributes';
import { call } from '../../../../python/core/calling';
import { addMethods, addProperties } from '../../../../python/core/define';
import { runtimeError, unsupportedError, valueError } from '../../../../python/core/errors';
import { toArray } from '../../../../python/core/iteration';
import {
  anything,
  flag,
  instanceOf,
  int,
  optional,
  rest,
  restKeywords,
  withDefault,
} from '../../../../python/core/params';
import { isInstance } from '../../../../python/core/type';
import type { Value } from '../../../../python/core/value';
import { namedTupleClass } from '../../../../python/modules/collections/named-tuple';
import { getItem, length, setItem } from '../../../../python/operations/items';
import { invoke, renamed } from '../../core/composing';
import { fromData } from '../../core/from-python';
import { tensorValue } from '../../core/params';
import { assertionError, floatSetting, pythonFunction, send, setting, valueStep } from '../../core/python';
import { TorchTensor } from '../../core/values';

const FIELDS = ['data', 'batch_sizes', 'sorted_indices', 'unsorted_indices'];

export const packedType = namedTupleClass('PackedSequence', FIELDS, [null, null], {
  namespace: new Map([['__module__', 'torch.nn.utils.rnn']]),
});

addMethods(
  packedType,
  ['to', 'cpu', 'double', 'float', 'half', 'long', 'int', 'short', 'char', 'byte'].map((name) =>
    pythonFunction(`torch.nn.utils.rnn.PackedSequence.${name}`, {
      doc: `The same sequences, after data.${name}().`,
      params: { self: instanceOf(PyTuple), args: rest(anything), kwargs: restKeywords },
      run({ self, args, kwargs }) {
        const data = call(getAttribute(self.items[0], name), args, kwargs);
        return data === self.items[0] ? self : call(packedType, self.items.with(0, data));
      },
    }),
  ),
);
addProperties(packedType, { is_cuda: () => false });
addRealNames(packedType, 'cuda pin_memory is_pinned');

// Unlike a plain named tuple, it works out `unsorted_indices`.
packedType.attributes.set(
  '__new__',
  new StaticMethod(
    pythonFunction('torch.nn.utils.rnn.PackedSequence.__new__', {
      doc: 'The cells of sequences in order of time, and how many sequences reach each time.',
      params: {
        cls: instanceOf(PyClass),
        data: anything,
        batch_sizes: setting(null),
        sorted_indices: setting(null),
        unsorted_indices: setting(null),
      },
      run({ cls, data, batch_sizes, sorted_indices: sorted, unsorted_indices }) {
        const pair = batch_sizes === null && data instanceof PySequence ? data.items : [data, batch_sizes];
        if (pair.length !== 2 || pair[1] === null)
          throw assertionError('Expected data to be a list or tuple of length 2');
        return cls.adopt(new PyTuple([...pair, sorted, unsorted_indices ?? (sorted && invoke(sorted, 'argsort'))]));
      },
    }),
  ),
);

export const isPacked = (value: Value): boolean => isInstance(value, packedType);

export function partsOf(packed: Value): { data: TorchTensor; batchSizes: TorchTensor; sorted: Value; unsorted: Value } {
  const [data, batchSizes, sorted, unsorted] = isPacked(packed) ? toArray(packed) : [];
  if (!(data instanceof TorchTensor && batchSizes instanceof TorchTensor))
    throw unsupportedError('Unpacking what is not a PackedSequence of tensors');
  return { data, batchSizes, sorted, unsorted };
}

const counting = (count: number): TorchTensor => new TorchTensor(positions(count));

function checkLengths(lengths: TorchTensor, [steps, batch]: readonly number[]): number {
  if (lengths.shape.length !== 1)
    throw runtimeError(
      `'lengths' argument should be a 1D CPU int64 tensor, but got ${lengths.shape.length}D cpu Long tensor`,
    );
  const all = Array.from(readNumbers(lengths.tensor));
  if (all.length !== batch)
    throw runtimeError(
      `Expected \`len(lengths)\` to be equal to batch_size, but got ${all.length} (batch_size=${batch})`,
    );
  if (all[batch - 1] <= 0)
    throw runtimeError(
      "Length of all samples has to be greater than 0, but found an element in 'lengths' that is <= 0",
    );
  if (all.some((each, position) => each < all[position + 1]))
    throw runtimeError(
      '`lengths` array must be sorted in decreasing order when `enforce_sorted` is True. You can pass `enforce_sorted=False` to pack_padded_sequence and/or pack_sequence to sidestep this requirement if you do not need ONNX exportability.',
    );
  if (all[0] > steps) throw unsupportedError('Packing with a length beyond the padded length');
  return all[0];
}

export function pack(input: TorchTensor, given: Value, isBatchFirst: boolean, isSorted: boolean): Value {
  if (input.tensor.size === 0) throw runtimeError('Cannot pack empty tensors.');
  normalizeAxis(1, input.tensor.rank);
  const asGiven = new TorchTensor(fromData(given, 'int64'));
  const [lengths, order] = isSorted ? [asGiven, null] : toArray(send(asGiven, 'sort', -1, true));
  const turned = isBatchFirst ? invoke(input, 'transpose', 0, 1) : input;
  const steps = order === null ? turned : invoke(turned, 'index_select', 1, order);
  const longest = checkLengths(lengths as TorchTensor, steps.shape);
  const isLive = valueStep('time < length', lengths, () =>
    invoke(invoke(counting(longest), 'unsqueeze', 1), 'lt', lengths),
  );
  const data = getItem(invoke(steps, 'narrow', 0, 0, longest), isLive) as TorchTensor;
  const inverse = order === null ? null : invoke(order, 'argsort');
  return call(packedType, [renamed('PackPaddedSequenceBackward0', data), invoke(isLive, 'sum', 1), order, inverse]);
}

function unpack(packed: Value, isBatchFirst: boolean, padding: Value, total?: number): [TorchTensor, TorchTensor] {
  const { data, batchSizes, unsorted } = partsOf(packed);
  const [longest] = batchSizes.shape;
  if (total !== undefined && total < longest)
    throw valueError(
      `Expected total_length to be at least the length of the longest sequence in input, but got total_length=${total} and max sequence length being ${longest}`,
    );
  const [batch] = readNumbers(batchSizes.tensor);
  const isLive = invoke(counting(batch), 'lt', invoke(batchSizes, 'unsqueeze', 1));
  const steps = invoke(data, 'new_full', new PyTuple([total ?? longest, batch, ...data.shape.slice(1)]), padding);
  setItem(invoke(steps, 'narrow', 0, 0, longest), isLive, data);
  const padded = isBatchFirst ? invoke(steps, 'transpose', 0, 1) : steps;
  const lengths = invoke(isLive, 'sum', 0);
  if (unsorted === null) return [padded, lengths];
  return [
    invoke(padded, 'index_select', Number(!isBatchFirst), unsorted),
    invoke(lengths, 'index_select', 0, unsorted),
  ];
}

function unpad(padded: TorchTensor, lengths: Value, isBatchFirst: boolean): Value {
  // PyTorch turns its argument itself.
  if (!isBatchFirst) invoke(padded, 'transpose_', 0, 1);
  const times = counting(padded.shape[1]);
  const rows = toArray(padded).slice(0, length(lengths));
  return new PyList(rows.map((row, position) => getItem(row, invoke(times, 'lt', getItem(lengths, position)))));
}

const batch_first = withDefault(flag, false);

export const PACKING = [
  packedType,
  pythonFunction('torch.nn.utils.rnn.pack_padded_sequence', {
    doc: 'Drops the padding of a batch, so that a recurrent layer stops at the end of each sequence.',
    params: { input: tensorValue, lengths: anything, batch_first, enforce_sorted: withDefault(flag, true) },
    run: (args) => pack(args.input, args.lengths, args.batch_first, args.enforce_sorted),
  }),
  pythonFunction('torch.nn.utils.rnn.pad_packed_sequence', {
    doc: 'A padded batch and its lengths, from a packed one.',
    params: { sequence: anything, batch_first, padding_value: floatSetting(0), total_length: optional(int) },
    run: (args) => new PyTuple(unpack(args.sequence, args.batch_first, args.padding_value, args.total_length)),
  }),
  pythonFunction('torch.nn.utils.rnn.unpad_sequence', {
    doc: 'A list of the sequences of a padded batch, each cut to its length.',
    params: { padded_sequences: tensorValue, lengths: anything, batch_first },
    run: (args) => unpad(args.padded_sequences, args.lengths, args.batch_first),
  }),
  pythonFunction('torch.nn.utils.rnn.unpack_sequence', {
    doc: 'A list of the sequences of a packed batch.',
    params: { packed_sequences: anything },
    run: ({ packed_sequences }) => unpad(...unpack(packed_sequences, true, 0), true),
  }),
];
