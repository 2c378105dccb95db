// `weight_norm`: a weight as a length times a direction.

import { allAxes, otherAxes } from '../../../../engine';
import { PyTuple } from '../../../../python/containers/sequences';
import { setAttribute } from '../../../../python/core/attributes';
import { runtimeError, valueError } from '../../../../python/core/errors';
import { withDefault } from '../../../../python/core/params';
import { repr } from '../../../../python/core/repr';
import { detached } from '../../core/calls';
import { invoke, over, product, renamed } from '../../core/composing';
import { wrapDim } from '../../core/dims';
import { int, string } from '../../core/params';
import { pythonFunction } from '../../core/python';
import type { TorchTensor } from '../../core/values';
import { nullable } from '../../math/lanes';
import { tableOf } from '../module';
import { registerParameter } from '../module/members';
import { newParameter } from '../parameter';
import { derive, type Formula, hookId, member, module, takeParameter } from './hook';

const name = withDefault(string, 'weight');

function lengths(direction: TorchTensor, axes: readonly number[], keepdim: boolean): TorchTensor {
  return axes.length > 0 ? invoke(direction, 'norm', 2, new PyTuple(axes), keepdim) : invoke(direction, 'abs');
}

/** The norms run along the axes on which the gain has length 1, or along all if it has no axes. */
const normalised: Formula = (owner, key) => {
  const [gain, direction] = ['g', 'v'].map((part) => member(owner, `${key}_${part}`));
  const axes = allAxes(direction.shape.length).filter((axis) => (gain.shape[axis] ?? 1) === 1);
  const weight = product(direction, over(gain, lengths(direction, axes, true)));
  // PyTorch has one kernel for a gain along the first or the last dimension.
  const isFused = gain.shape.length > 0 && gain.shape.slice(1, -1).every((length) => length === 1);
  return isFused ? renamed('WeightNormInterfaceBackward0', weight) : weight;
};

export const WEIGHT_NORM = [
  pythonFunction('torch.nn.utils.weight_norm', {
    doc: 'Splits a weight into a length, `weight_g`, for each position of dim, and a direction, `weight_v`.',
    params: { module, name, dim: withDefault(nullable(int), 0) },
    run({ module: owner, name: key, dim = -1 }) {
      if (hookId(owner, key, normalised) !== undefined)
        throw runtimeError(`Cannot register two weight_norm hooks on the same parameter ${key}`);
      const weight = detached(takeParameter(owner, key));
      const { rank } = weight.tensor;
      // As in PyTorch, -1 means one length for the whole tensor.
      const gain = lengths(weight, otherAxes(rank, dim === -1 ? [] : [wrapDim(dim, rank)]), dim !== -1);
      registerParameter(owner, `${key}_g`, newParameter(gain));
      registerParameter(owner, `${key}_v`, newParameter(weight));
      return derive(owner, key, normalised);
    },
  }),
  pythonFunction('torch.nn.utils.remove_weight_norm', {
    doc: 'Makes the weight one parameter again.',
    params: { module, name },
    run({ module: owner, name: key }) {
      const id = hookId(owner, key, normalised);
      if (id === undefined) throw valueError(`weight_norm of '${key}' not found in ${repr(owner)}`);
      const weight = newParameter(normalised(owner, key));
      tableOf(owner, '_forward_pre_hooks').take(id);
      for (const part of ['g', 'v']) takeParameter(owner, `${key}_${part}`);
      setAttribute(owner, key, weight);
      return owner;
    },
  }),
];
