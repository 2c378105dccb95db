// `RNN`, `GRU` and `LSTM`: their settings, and the layouts that they take and give.
import { readNumbers, type Shape, sameShape } from '../../../../engine';
import { PyTuple } from '../../../../python/containers/sequences';
import { missingAttributeError } from '../../../../python/core/attributes';
import { call } from '../../../../python/core/calling';
import { runtimeError, valueError } from '../../../../python/core/errors';
import { PyFloat } from '../../../../python/core/number';
import { anything, flag, float, int, withDefault } from '../../../../python/core/params';
import type { PyType } from '../../../../python/core/type';
import type { Value } from '../../../../python/core/value';
import { invoke, renamed } from '../../core/composing';
import { pythonFunction, setAttributes, setting } from '../../core/python';
import { TorchTensor } from '../../core/values';
import { sizeText } from '../../core/wording';
import { pairText } from '../functional/define';
import { addParameters, filled, isSet, layer, placement, sizeIn, tensorIn, textOf } from '../layers/define';
import { type Module, self } from '../module';
import { isPacked, packedType, partsOf } from './packing';
import { describeRecurrence, GRU, LSTM, ownSettings, type Recurrence, RNN, resetRecurrence, type State } from './rules';
import { fromState, stateCount, toState } from './state';
import { suffixesOf, unroll } from './unrolling';

const outputSize = (module: Module): number => sizeIn(module, 'proj_size') || sizeIn(module, 'hidden_size');

function checkInput(module: Module, { shape, dtype }: TorchTensor): void {
  const own = tensorIn(module, 'weight_ih_l0')?.dtype;
  if (dtype !== own)
    throw valueError(
      `RNN input dtype (torch.${dtype}) does not match weight dtype (torch.${own}). Convert input: input.to(torch.${own}), or convert model: model.to(torch.${dtype})`,
    );
  const size = sizeIn(module, 'input_size');
  if (shape.at(-1) !== size)
    throw runtimeError(`input.size(-1) must be equal to input_size. Expected ${size}, got ${shape.at(-1)}`);
}

function firstState(kind: Recurrence, module: Module, input: TorchTensor, batch: number, given?: State): State {
  checkInput(module, input);
  const count = sizeIn(module, 'num_layers') * suffixesOf(module, 0).length;
  const widths = [outputSize(module), sizeIn(module, 'hidden_size')].slice(0, stateCount(kind));
  return widths.map((width, part) => {
    const shape: Shape = [count, batch, width];
    if (!given) return filled(shape, 0, input.dtype);
    if (sameShape(given[part].shape, shape)) return given[part];
    const name = kind === LSTM ? `hidden[${part}]` : 'hidden';
    throw runtimeError(`Expected ${name} size ${pairText(shape)}, got ${sizeText(given[part].shape)}`);
  });
}

function overPacked(kind: Recurrence, module: Module, input: Value, given?: State): Value {
  const { data, batchSizes, sorted, unsorted } = partsOf(input);
  const sizes = Array.from(readNumbers(batchSizes.tensor));
  const reordered = (state: State, order: Value): State =>
    order === null ? state : state.map((each) => invoke(each, 'index_select', 1, order));
  const first = reordered(firstState(kind, module, data, sizes[0], given), sorted);
  const { output, state } = unroll(kind, module, data, first, sizes);
  return new PyTuple([call(packedType, [output, batchSizes, sorted, unsorted]), fromState(reordered(state, unsorted))]);
}

function checkRanks(kind: Recurrence, rank: number, given: State = []): void {
  if (rank !== 2 && rank !== 3)
    throw valueError(
      `${kind.name}: Expected input to be 2D or 3D, got ${rank}D ${kind === RNN ? 'tensor ' : ''}instead`,
    );
  if (given.every(({ shape }) => shape.length === rank)) return;
  const ranks = given.map(({ shape }) => `${shape.length}-D`).join(', ');
  const [subject, found] = kind === LSTM ? ['hx and cx', `(${ranks}) tensors`] : ['hx', `${ranks} tensor`];
  throw runtimeError(
    `For ${rank === 2 ? 'un' : ''}batched ${rank}-D input, ${subject} should also be ${rank}-D but got ${found}`,
  );
}

function overPadded(kind: Recurrence, module: Module, input: TorchTensor, given?: State): Value {
  checkRanks(kind, input.shape.length, given);
  const isBatched = input.shape.length === 3;
  const isTurned = isBatched && isSet(module, 'batch_first');
  const [batched, ...states] = [input, ...(given ?? [])].map((each) =>
    isBatched ? each : invoke(each, 'unsqueeze', 1),
  );
  // The kernels copy what is not contiguous, so a later change to such an input spoils no gradient.
  const steps = invoke(isTurned ? invoke(batched, 'transpose', 0, 1) : batched, 'contiguous');
  const first = firstState(kind, module, steps, steps.shape[1], given && states);
  if (steps.shape[0] === 0) throw runtimeError('Expected sequence length to be larger than 0 in RNN');
  const { output, state } = unroll(kind, module, steps, first);
  if (!isBatched) {
    const [alone, ...last] = [output, ...state].map((each) => invoke(each, 'squeeze', 1));
    return new PyTuple([alone, fromState(last)]);
  }
  // On x86-64, PyTorch hands such an LSTM to oneDNN, and autograd shows it.
  const isFused = kind === LSTM && input.dtype === 'float32' && !isSet(module, 'proj_size');
  const named = isFused && !isSet(module, 'bidirectional') ? renamed('MkldnnRnnLayerBackward0', output, true) : output;
  return new PyTuple([isTurned ? invoke(named, isFused ? 'transpose' : 'transpose_', 0, 1) : named, fromState(state)]);
}

function checkSettings(kind: Recurrence, module: Module, dropout: number): void {
  if (kind === RNN && !['tanh', 'relu'].includes(textOf(module, 'nonlinearity')))
    throw valueError(`Unknown nonlinearity '${textOf(module, 'nonlinearity')}'. Select from 'tanh' or 'relu'.`);
  if (!(dropout >= 0 && dropout <= 1))
    throw valueError(
      'dropout should be a number in range [0, 1] representing the probability of an element being zeroed',
    );
  for (const name of ['input_size', 'hidden_size', 'num_layers'])
    if (sizeIn(module, name) <= 0) throw valueError(`${name} must be greater than zero`);
  const projection = sizeIn(module, 'proj_size');
  if (kind !== LSTM && projection !== 0)
    throw valueError('proj_size argument is only supported for LSTM, not RNN or GRU');
  if (projection < 0) throw valueError('proj_size should be a positive integer or zero to disable projections');
  if (projection >= sizeIn(module, 'hidden_size')) throw valueError('proj_size has to be smaller than hidden_size');
}

function parameterShapes(kind: Recurrence, module: Module, depth: number, suffix: string): Record<string, Shape> {
  const hidden = sizeIn(module, 'hidden_size');
  const rows = kind.gateCount * hidden;
  const width = depth === 0 ? sizeIn(module, 'input_size') : outputSize(module) * suffixesOf(module, 0).length;
  return {
    [`weight_ih${suffix}`]: [rows, width],
    [`weight_hh${suffix}`]: [rows, outputSize(module)],
    ...(isSet(module, 'bias') && { [`bias_ih${suffix}`]: [rows], [`bias_hh${suffix}`]: [rows] }),
    ...(isSet(module, 'proj_size') && { [`weight_hr${suffix}`]: [outputSize(module), hidden] }),
  };
}

const USUAL = {
  proj_size: '0',
  num_layers: '1',
  bias: 'True',
  batch_first: 'False',
  dropout: '0.0',
  bidirectional: 'False',
};

const recurrent = (kind: Recurrence): PyType =>
  layer(`rnn.${kind.name}`, {
    doc: 'Runs along sequences, and gives the output at each time and the last state. By default time is dimension 0.',
    params: {
      input_size: int,
      hidden_size: int,
      num_layers: withDefault(int, 1),
      ...ownSettings(kind),
      bias: withDefault(flag, true),
      batch_first: withDefault(flag, false),
      dropout: withDefault(float, 0),
      bidirectional: withDefault(flag, false),
      proj_size: withDefault(int, 0),
      ...placement,
    },
    build(module, { device: _, dtype, dropout, ...settings }) {
      setAttributes(module, { ...settings, dropout: new PyFloat(dropout) });
      checkSettings(kind, module, dropout);
      for (let depth = 0; depth < settings.num_layers; depth++)
        for (const suffix of suffixesOf(module, depth))
          addParameters(module, dtype, parameterShapes(kind, module, depth, suffix));
    },
    reset: resetRecurrence,
    inputs: { input: anything, hx: setting(null) },
    forward(module, { input, hx }) {
      const given = hx === null ? undefined : toState(kind, hx);
      if (isPacked(input)) return overPacked(kind, module, input, given);
      if (input instanceof TorchTensor) return overPadded(kind, module, input, given);
      throw missingAttributeError(input, 'dim');
    },
    describe: (module) => describeRecurrence(module, USUAL),
    methods: [
      pythonFunction(`torch.nn.${kind.name}.flatten_parameters`, {
        doc: 'Does nothing, as on any CPU.',
        params: { self },
        run: () => null,
      }),
    ],
    realNames: 'mode all_weights _all_weights _flat_weights _flat_weights_names check_input permute_hidden',
  });

export const RECURRENT_LAYERS = [RNN, GRU, LSTM].map(recurrent);
