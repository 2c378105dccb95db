// Runs a recurrence along a batch of sequences, through every layer and direction.
import { PyTuple } from '../../../../python/containers/sequences';
import { getAttribute } from '../../../../python/core/attributes';
import { toArray } from '../../../../python/core/iteration';
import { asNode, invoke } from '../../core/composing';
import { send, valueStep } from '../../core/python';
import type { TorchTensor } from '../../core/values';
import { joined, stacked } from '../../views/joining';
import { DROPOUTS } from '../functional/dropout';
import { linear } from '../functional/linear';
import { isSet, sizeIn } from '../layers/define';
import type { Module } from '../module';
import { advance, type Recurrence, type State } from './rules';

const [dropout] = DROPOUTS;

const catOf = (parts: readonly TorchTensor[], dim: number): TorchTensor =>
  asNode('CatBackward0', parts, (all) => joined(all, dim));
const stackOf = (parts: readonly TorchTensor[]): TorchTensor =>
  asNode('StackBackward0', parts, (all) => stacked(all, 0));

/** Names the parameters of each direction of one layer. */
export const suffixesOf = (module: Module, depth: number): string[] =>
  isSet(module, 'bidirectional') ? [`_l${depth}`, `_l${depth}_reverse`] : [`_l${depth}`];

/** A step may have fewer rows than the state: the sequences that have ended, or not yet begun, keep theirs. */
function sweep(kind: Recurrence, module: Module, suffix: string, steps: readonly TorchTensor[], first: State) {
  const [batch] = first[0].shape;
  const times = [...steps.keys()];
  const outputs: TorchTensor[] = [];
  let state = first;
  for (const time of suffix.endsWith('reverse') ? times.reverse() : times) {
    const [rows] = steps[time].shape;
    valueStep(`${suffix.slice(1)}, time ${time}`, steps[time], () => {
      const live = rows === batch ? state : state.map((each) => invoke(each, 'narrow', 0, 0, rows));
      const next = [...advance(kind, module, suffix, steps[time], live)];
      if (isSet(module, 'proj_size'))
        next[0] = linear.call([next[0], getAttribute(module, `weight_hr${suffix}`)]) as TorchTensor;
      state = next.map((each, part) =>
        rows === batch ? each : catOf([each, invoke(state[part], 'narrow', 0, rows, batch - rows)], 0),
      );
      outputs[time] = next[0];
      return next[0];
    });
  }
  return { outputs, state };
}

/** Time is dimension 0. With `batchSizes`, the input and the output are packed. */
export function unroll(
  kind: Recurrence,
  module: Module,
  input: TorchTensor,
  first: State,
  batchSizes?: readonly number[],
): { output: TorchTensor; state: State } {
  const finals: State[] = [];
  let output = input;
  for (let depth = 0; depth < sizeIn(module, 'num_layers'); depth++) {
    if (depth > 0)
      output = dropout.call([output, getAttribute(module, 'dropout'), isSet(module, 'training')]) as TorchTensor;
    const steps = toArray(batchSizes ? send(output, 'split', new PyTuple(batchSizes)) : send(output, 'unbind'));
    const directions = suffixesOf(module, depth).map((suffix) => {
      const start = first.map((each) => invoke(each, 'select', 0, finals.length));
      const { outputs, state } = sweep(kind, module, suffix, steps as TorchTensor[], start);
      finals.push(state);
      return batchSizes ? catOf(outputs, 0) : stackOf(outputs);
    });
    output = directions.length === 1 ? directions[0] : catOf(directions, -1);
  }
  return { output, state: first.map((_, part) => stackOf(finals.map((each) => each[part]))) };
}
