// `torch.nn.utils.prune`: a weight as its original times a mask.

import { sameShape } from '../../../../engine';
import { setAttribute } from '../../../../python/core/attributes';
import { toFloat, toSize } from '../../../../python/core/conversion';
import { unsupportedError, valueError } from '../../../../python/core/errors';
import { PyModule } from '../../../../python/core/module';
import { PyFloat, plain } from '../../../../python/core/number';
import { anything, unsupported } from '../../../../python/core/params';
import { repr, str } from '../../../../python/core/repr';
import { isInt, type Value } from '../../../../python/core/value';
import { getItem } from '../../../../python/operations/items';
import { detached } from '../../core/calls';
import { invoke, product } from '../../core/composing';
import { string, tensorValue } from '../../core/params';
import { pythonFunction, send } from '../../core/python';
import type { TorchTensor } from '../../core/values';
import { filled } from '../layers/define';
import { type Module, tableOf } from '../module';
import { registerBuffer, registerParameter } from '../module/members';
import { derive, type Formula, hookId, member, module, takeParameter } from './hook';

const masked: Formula = (owner, key) => {
  const original = member(owner, `${key}_orig`);
  return product(invoke(member(owner, `${key}_mask`), 'type_as', original), original);
};

/** `choose` gets the weight and the mask so far, which is new and may be changed, and gives the next mask. */
function prune(owner: Module, key: string, choose: (weight: TorchTensor, mask: TorchTensor) => TorchTensor): Module {
  const id = hookId(owner, key, masked);
  const weight = detached(member(owner, key));
  const earlier = id === undefined ? filled(weight.shape, 1, weight.dtype) : member(owner, `${key}_mask`);
  const mask = choose(weight, invoke(earlier, 'clone'));
  if (id === undefined) registerParameter(owner, `${key}_orig`, takeParameter(owner, key));
  else tableOf(owner, '_forward_pre_hooks').take(id);
  registerBuffer(owner, `${key}_mask`, mask);
  return derive(owner, key, masked);
}

/** An int is a number of cells, and a float a share of them. */
function prunedCount(amount: Value, size: number): number {
  const isCount = isInt(plain(amount));
  const wanted = toFloat(amount);
  if (wanted < 0 || (!isCount && wanted > 1))
    throw valueError(`amount=${str(amount)} should either be a float in the range [0, 1] or a non-negative integer`);
  if (wanted > size && isCount)
    throw valueError(`amount=${wanted} should be smaller than the number of parameters to prune=${size}`);
  return isCount ? wanted : toSize(send(new PyFloat(wanted * size), '__round__'));
}

/** A later round chooses among the cells that are left. */
function withoutSmallest(weight: TorchTensor, mask: TorchTensor, amount: Value): TorchTensor {
  const isLeft = invoke(mask, 'eq', 1);
  const sizes = invoke(getItem(weight, isLeft), 'abs');
  const smallest = getItem(send(sizes, 'topk', prunedCount(amount, sizes.tensor.size), -1, false), 1);
  return invoke(mask, 'masked_scatter', isLeft, invoke(getItem(mask, isLeft), 'index_fill', 0, smallest, 0));
}

export const pruneModule = new PyModule('torch.nn.utils.prune', {
  members: [
    pythonFunction('torch.nn.utils.prune.l1_unstructured', {
      doc: 'Masks the cells of a parameter that are nearest to zero: so many, or for a float this share.',
      params: { module, name: string, amount: anything, importance_scores: unsupported },
      run: (args) => prune(args.module, args.name, (weight, mask) => withoutSmallest(weight, mask, args.amount)),
    }),
    pythonFunction('torch.nn.utils.prune.custom_from_mask', {
      doc: 'Masks the cells of a parameter where the mask is 0.',
      params: { module, name: string, mask: tensorValue },
      run: (args) =>
        prune(args.module, args.name, (_, earlier) => {
          if (sameShape(earlier.shape, args.mask.shape)) return product(earlier, invoke(args.mask, 'type_as', earlier));
          throw unsupportedError("Pruning with a mask that does not have the parameter's shape");
        }),
    }),
    pythonFunction('torch.nn.utils.prune.remove', {
      doc: 'Writes the zeros into the parameter, and drops its mask.',
      params: { module, name: string },
      run({ module: owner, name: key }) {
        const id = hookId(owner, key, masked);
        if (id === undefined)
          throw valueError(
            `Parameter '${key}' of module ${repr(owner)} has to be pruned before pruning can be removed`,
          );
        const weight = masked(owner, key);
        const parameter = takeParameter(owner, `${key}_orig`);
        tableOf(owner, '_forward_pre_hooks').take(id);
        tableOf(owner, '_buffers').take(`${key}_mask`);
        setAttribute(parameter, 'data', weight);
        setAttribute(owner, key, parameter);
        return owner;
      },
    }),
  ],
  isFragment: true,
});
