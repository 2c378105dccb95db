// The layers that take one step of a recurrence.
import { runtimeError, valueError } from '../../../../python/core/errors';
import { flag, int, withDefault } from '../../../../python/core/params';
import type { PyType } from '../../../../python/core/type';
import type { Value } from '../../../../python/core/value';
import { invoke } from '../../core/composing';
import { tensorValue } from '../../core/params';
import { setAttributes, setting } from '../../core/python';
import type { TorchTensor } from '../../core/values';
import { addParameters, filled, layer, placement, sizeIn, textOf } from '../layers/define';
import type { Module } from '../module';
import {
  advance,
  describeRecurrence,
  GRU,
  LSTM,
  ownSettings,
  type Recurrence,
  RNN,
  resetRecurrence,
  type State,
} from './rules';
import { fromState, stateCount, toState } from './state';

function checkSizes(module: Module, [batch, width]: readonly number[], state: State): void {
  const [inputSize, hiddenSize] = ['input_size', 'hidden_size'].map((name) => sizeIn(module, name));
  if (width !== inputSize) throw runtimeError(`input has inconsistent input_size: got ${width} expected ${inputSize}`);
  for (const [position, { shape }] of state.entries()) {
    if (shape[0] !== batch)
      throw runtimeError(`Input batch size ${batch} doesn't match hidden${position} batch size ${shape[0]}`);
    if (shape[1] !== hiddenSize)
      throw runtimeError(`hidden${position} has inconsistent hidden_size: got ${shape[1]}, expected ${hiddenSize}`);
  }
}

function takeStep(kind: Recurrence, module: Module, input: TorchTensor, hx: Value): Value {
  const given = hx === null ? [] : toState(kind, hx);
  const names = ['input', ...(kind === LSTM ? ['hx[0]', 'hx[1]'] : ['hidden'])];
  for (const [position, { shape }] of [input, ...given].entries())
    if (shape.length !== 1 && shape.length !== 2)
      throw valueError(`${kind.name}Cell: Expected ${names[position]} to be 1D or 2D, got ${shape.length}D instead`);
  if (kind === RNN && !['tanh', 'relu'].includes(textOf(module, 'nonlinearity')))
    throw runtimeError(`Unknown nonlinearity: ${textOf(module, 'nonlinearity')}`);
  const isBatched = input.shape.length === 2;
  const [batch, ...state] = [input, ...given].map((each) => (isBatched ? each : invoke(each, 'unsqueeze', 0)));
  while (state.length < stateCount(kind))
    state.push(filled([batch.shape[0], sizeIn(module, 'hidden_size')], 0, input.dtype));
  checkSizes(module, batch.shape, state);
  const next = advance(kind, module, '', batch, state);
  return fromState(isBatched ? next : next.map((each) => invoke(each, 'squeeze', 0)));
}

function cell(kind: Recurrence): PyType {
  return layer(`rnn.${kind.name}Cell`, {
    doc: `One step of ${kind.name}: the next state, from an input and the state before.`,
    params: { input_size: int, hidden_size: int, bias: withDefault(flag, true), ...ownSettings(kind), ...placement },
    build(module, { device: _, dtype, ...settings }) {
      const { input_size, hidden_size, bias } = settings;
      const rows = kind.gateCount * hidden_size;
      setAttributes(module, settings);
      addParameters(module, dtype, {
        weight_ih: [rows, input_size],
        weight_hh: [rows, hidden_size],
        bias_ih: bias && [rows],
        bias_hh: bias && [rows],
      });
    },
    reset: resetRecurrence,
    inputs: { input: tensorValue, hx: setting(null) },
    forward: (module, { input, hx }) => takeStep(kind, module, input, hx),
    describe: (module) => describeRecurrence(module, { bias: 'True', ...(kind === RNN && { nonlinearity: 'tanh' }) }),
  });
}

export const RECURRENT_CELLS = [RNN, GRU, LSTM].map(cell);
