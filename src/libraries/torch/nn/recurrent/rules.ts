// One step of each kind of recurrence.

import { getAttribute } from '../../../../python/core/attributes';
import { toArray } from '../../../../python/core/iteration';
import type { Value } from '../../../../python/core/value';
import { refuseAutocast } from '../../core/autocast';
import { invoke, minus, plus, product } from '../../core/composing';
import { send, setting, valueStep } from '../../core/python';
import type { TorchTensor } from '../../core/values';
import { linear } from '../functional/linear';
import { fillUniformly } from '../init';
import { type Settings, sizeIn, textOf } from '../layers/define';
import type { Module } from '../module';

/** The hidden state, and for an LSTM the cell state after it. */
export type State = readonly TorchTensor[];

export interface Recurrence {
  readonly name: 'RNN' | 'GRU' | 'LSTM';
  readonly gateCount: number;
  /** The input and the hidden state have been through their linear maps. */
  next(fromInput: Value, fromHidden: Value, state: State, module: Module): State;
}

const gate = (name: string, activation: string, input: Value): Value =>
  valueStep(name, input, () => invoke(input, activation));

/** The setting that only a plain RNN has. */
export const ownSettings = (kind: Recurrence): Settings => (kind === RNN ? { nonlinearity: setting('tanh') } : {});

export const RNN: Recurrence = {
  name: 'RNN',
  gateCount: 1,
  next: (fromInput, fromHidden, _, module) => [invoke(plus(fromHidden, fromInput), textOf(module, 'nonlinearity'))],
};

export const GRU: Recurrence = {
  name: 'GRU',
  gateCount: 3,
  next(fromInput, fromHidden, [hidden]) {
    const [inputs, hiddens] = [fromInput, fromHidden].map((each) => toArray(send(each, 'chunk', 3, 1)));
    const reset = gate('reset gate', 'sigmoid', plus(hiddens[0], inputs[0]));
    const update = gate('update gate', 'sigmoid', plus(hiddens[1], inputs[1]));
    const candidate = gate('candidate', 'tanh', plus(inputs[2], product(hiddens[2], reset)));
    return [plus(product(minus(hidden, candidate), update), candidate)];
  },
};

export const LSTM: Recurrence = {
  name: 'LSTM',
  gateCount: 4,
  next(fromInput, fromHidden, [, previous]) {
    const parts = toArray(send(plus(fromHidden, fromInput), 'chunk', 4, 1));
    const added = product(gate('input gate', 'sigmoid', parts[0]), gate('candidate', 'tanh', parts[2]));
    const cell = plus(product(gate('forget gate', 'sigmoid', parts[1]), previous), added);
    return [product(gate('output gate', 'sigmoid', parts[3]), invoke(cell, 'tanh')), cell];
  },
};

/** `suffix` picks the parameters of one layer and direction, as in `_l0_reverse`. */
export function advance(kind: Recurrence, module: Module, suffix: string, input: Value, state: State): State {
  refuseAutocast('A recurrent layer');
  const hasBias = getAttribute(module, 'bias') === true;
  const mapped = (value: Value, side: string): Value =>
    linear.call([
      value,
      getAttribute(module, `weight_${side}${suffix}`),
      hasBias ? getAttribute(module, `bias_${side}${suffix}`) : null,
    ]);
  return kind.next(mapped(input, 'ih'), mapped(state[0], 'hh'), state, module);
}

export function resetRecurrence(module: Module): void {
  const bound = 1 / Math.sqrt(Math.max(sizeIn(module, 'hidden_size'), 1));
  for (const parameter of toArray(send(module, 'parameters'))) fillUniformly(parameter as TorchTensor, bound);
}

/** The two sizes, and then the settings that differ from these. */
export function describeRecurrence(module: Module, usual: Readonly<Record<string, string>>): string {
  const unusual = Object.keys(usual).filter((name) => textOf(module, name) !== usual[name]);
  return [
    textOf(module, 'input_size'),
    textOf(module, 'hidden_size'),
    ...unusual.map((name) => `${name}=${textOf(module, name)}`),
  ].join(', ');
}
