// `torch.nn.utils`: padding sequences into a batch, and clipping gradients.

import { assign, broadcastShapes, fill, step, type Tensor } from '../../../engine';
import { narrow, select } from '../../../ops/views';
import { PyList } from '../../../python/containers/sequences';
import { call } from '../../../python/core/calling';
import { toFloat } from '../../../python/core/conversion';
import { runtimeError } from '../../../python/core/errors';
import { isIterable, toArray } from '../../../python/core/iteration';
import { PyModule } from '../../../python/core/module';
import { PyFloat } from '../../../python/core/number';
import { anything, flag, float, items, param, withDefault } from '../../../python/core/params';
import { repr, str } from '../../../python/core/repr';
import { floatType, typeOf } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { length } from '../../../python/operations/items';
import { binary } from '../../../python/operations/operators';
import { asNode, invoke } from '../core/composing';
import { withoutGrad } from '../core/graph';
import { FUNCTION_ONLY, operation } from '../core/operation';
import { bool, scalar, string, tensors, tensorValue } from '../core/params';
import { floatSetting, pythonFunction, send, setting, valueStep } from '../core/python';
import { checkedElement, type Scalar } from '../core/scalars';
import { TorchTensor } from '../core/values';
import { vectorNormOf } from '../math/norms';
import { floatDefault } from '../math/numbers';
import { joined, stacked } from '../views/joining';
import { pruneModule } from './derived/pruning';
import { WEIGHT_NORM } from './derived/weight-norm';
import { filled } from './layers/define';
import { RNN_NAMES, UTILS_NAMES } from './real-names';
import { PACKING, pack } from './recurrent/packing';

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

/** The gradients of one parameter, or of several. */
const gradients = param((value, context) =>
  (value instanceof TorchTensor ? [value] : toArray(value)).flatMap(
    (each) => tensorValue.convert(each, context).grad ?? [],
  ),
);

function clipByNorm(all: readonly TorchTensor[], limit: number, ord: number, mustBeFinite: boolean): Value {
  if (all.length === 0) return filled([], 0);
  const norms = all.map(({ tensor }) => vectorNormOf({ input: tensor, ord }));
  const total = new TorchTensor(
    step('norm of all the gradients', () => vectorNormOf({ input: stacked(norms, 0), ord })),
  );
  if (mustBeFinite && !Number.isFinite(toFloat(total)))
    throw runtimeError(
      `The total norm of order ${str(new PyFloat(ord))} for gradients from \`parameters\` is non-finite, so it cannot be clipped. To disable this error and scale the gradients by the non-finite norm anyway, set \`error_if_nonfinite=False\``,
    );
  const factor = valueStep('factor, at most 1', total, () =>
    send(binary('/', new PyFloat(limit), binary('+', total, new PyFloat(1e-6))), 'clamp', null, 1),
  );
  for (const gradient of all) send(gradient, 'mul_', factor);
  return total;
}

export const utilsModule = new PyModule('torch.nn.utils', {
  members: [
    pythonFunction('torch.nn.utils.clip_grad_norm_', {
      doc: 'Scales the gradients down so that their joint norm is at most max_norm, and returns the norm that they had.',
      params: {
        parameters: gradients,
        max_norm: float,
        norm_type: floatDefault(
          param((value) => toFloat(call(floatType, [value]))),
          2,
        ),
        error_if_nonfinite: withDefault(flag, false),
        foreach: setting(null),
      },
      run: (args) =>
        withoutGrad(() => clipByNorm(args.parameters, args.max_norm, args.norm_type, args.error_if_nonfinite)),
    }),
    pythonFunction('torch.nn.utils.parameters_to_vector', {
      doc: 'The cells of all the parameters, in one row.',
      params: { parameters: items },
      run({ parameters }) {
        const rows = parameters.map((each) => invoke(each, 'view', -1));
        return asNode('CatBackward0', rows, (all) => joined(all, 0));
      },
    }),
    pythonFunction('torch.nn.utils.clip_grad_value_', {
      doc: 'Clamps each cell of the gradients between -clip_value and clip_value.',
      params: { parameters: gradients, clip_value: float, foreach: setting(null) },
      run({ parameters, clip_value }) {
        for (const gradient of parameters)
          withoutGrad(() => send(gradient, 'clamp_', new PyFloat(-clip_value), new PyFloat(clip_value)));
      },
    }),
    ...WEIGHT_NORM,
  ],
  values: { rnn: rnnModule, prune: pruneModule },
  realNames: UTILS_NAMES,
});
