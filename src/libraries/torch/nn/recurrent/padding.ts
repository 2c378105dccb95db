// `torch.nn.utils.rnn`: sequences of different lengths as one batch.

import { assign, broadcastShapes, fill, step, type Tensor } from '../../../../engine';
import { narrow, select } from '../../../../ops/views';
import { PyList } from '../../../../python/containers/sequences';
import { runtimeError } from '../../../../python/core/errors';
import { isIterable, toArray } from '../../../../python/core/iteration';
import { PyModule } from '../../../../python/core/module';
import { anything, flag, items, withDefault } from '../../../../python/core/params';
import { repr } from '../../../../python/core/repr';
import { typeOf } from '../../../../python/core/type';
import { length } from '../../../../python/operations/items';
import { FUNCTION_ONLY, operation } from '../../core/operation';
import { bool, scalar, string, tensors } from '../../core/params';
import { floatSetting, pythonFunction, setting } from '../../core/python';
import { checkedElement, type Scalar } from '../../core/scalars';
import type { TorchTensor } from '../../core/values';
import { savesOwnWork } from '../../math/lanes';
import { RNN_NAMES } from '../real-names';
import { PACKING, pack } from './packing';

function paddedBatch(sequences: readonly Tensor[], isBatchFirst: boolean, padding: Scalar, side: string): Tensor {
  if (sequences.length === 0) throw runtimeError('received an empty list of sequences');
  if (side !== 'left' && side !== 'right')
    throw runtimeError(`Expected padding_side to be one of left or right, but got ${side}.`);
  if (sequences.some(({ rank }) => rank === 0)) throw runtimeError('ArrayRef: invalid slice, N = 1; size = 0');
  const [{ dtype, shape: first }] = sequences;
  const longest = Math.max(...sequences.map(({ shape }) => shape[0]));
  const batchAxis = Number(!isBatchFirst);
  const shape = first.with(0, longest).toSpliced(batchAxis, 0, sequences.length);
  const batch = step('fill with the padding value', () =>
    fill({ shape, dtype, value: checkedElement(padding, dtype), origin: padding.origin }),
  );
  for (const [position, sequence] of sequences.entries()) {
    const [length] = sequence.shape;
    const place = narrow(select(batch, batchAxis, position), 0, side === 'left' ? longest - length : 0, length);
    broadcastShapes([place.shape, sequence.shape]);
    assign(place, sequence);
  }
  return batch;
}

const padding = operation('nn.utils.rnn.pad_sequence', {
  doc: 'Stacks tensors of different lengths, filling up the shorter ones. By default the batch is dimension 1.',
  forms: FUNCTION_ONLY,
  params: { sequences: tensors, batch_first: bool, padding_value: scalar, padding_side: string },
  gradFn: 'CopySlices',
  saves: savesOwnWork,
  run: (args) => paddedBatch(args.sequences, args.batch_first, args.padding_value, args.padding_side),
});

export const rnnModule = new PyModule('torch.nn.utils.rnn', {
  members: [
    pythonFunction('torch.nn.utils.rnn.pad_sequence', {
      doc: padding.members[0].doc,
      params: {
        sequences: anything,
        batch_first: setting(false),
        padding_value: floatSetting(0),
        padding_side: setting('right'),
      },
      run({ sequences, ...options }) {
        if (isIterable(sequences)) return padding.call([new PyList(toArray(sequences)), ...Object.values(options)]);
        throw runtimeError(`Expected iterable for input sequences, but got arg of type: ${repr(typeOf(sequences))}`);
      },
    }),
    pythonFunction('torch.nn.utils.rnn.pack_sequence', {
      doc: 'Packs tensors of different lengths.',
      params: { sequences: items, enforce_sorted: withDefault(flag, true) },
      run({ sequences, enforce_sorted }) {
        const padded = padding.call([new PyList(sequences), false, 0, 'right']) as TorchTensor;
        return pack(padded, new PyList(sequences.map(length)), false, enforce_sorted);
      },
    }),
    ...PACKING,
  ],
  realNames: RNN_NAMES,
});
