// The special methods behind `copy.copy`, `copy.deepcopy` and `np.asarray`.
import { capacityOf, copy, denseLayout, detach, type Tensor, view } from '../../../engine';
import { PyDict } from '../../../python/containers/dict';
import { runtimeError } from '../../../python/core/errors';
import { instanceOf, unsupported } from '../../../python/core/params';
import { deepCopy } from '../../../python/modules/copy';
import { isLeaf, requiresGrad, setRequiresGrad } from '../core/graph';
import { define } from '../core/operation';
import { tensorValue } from '../core/params';
import { cloned } from '../core/strides';
import { TorchTensor, tensorType } from '../core/values';
import { toNumpy } from './data';

/** The copies made so far in one `deepcopy`, so that tensors which share memory still do. */
const storagesIn = new WeakMap<PyDict, Map<object, Tensor>>();

function withOwnStorage(source: Tensor, memo: PyDict): Tensor {
  const { storage, dtype } = source;
  const copies = storagesIn.get(memo) ?? new Map<object, Tensor>();
  const whole = denseLayout([capacityOf(source)]);
  const buffer = copies.get(storage) ?? copy({ source: view(source, whole) });
  storagesIn.set(memo, copies.set(storage, buffer));
  return detach(view(buffer, source, dtype));
}

function like(original: TorchTensor, tensor: Tensor): TorchTensor {
  const result = new TorchTensor(tensor, original.type);
  setRequiresGrad(result, requiresGrad(original));
  return result;
}

export const COPYING = [
  define('torch.Tensor.__array__', {
    doc: 'A NumPy array over the same memory.',
    params: { self: tensorValue, dtype: unsupported },
    run: ({ self }) => toNumpy(self),
  }),
  define('torch.Tensor.__copy__', {
    doc: 'A new leaf over the same memory.',
    params: { self: tensorValue },
    run: ({ self }) => like(self, detach(self.tensor)),
  }),
  define('torch.Tensor.__deepcopy__', {
    doc: 'A new leaf with the same layout over a copy of the storage.',
    params: { self: tensorValue, memo: instanceOf(PyDict) },
    run({ self, memo }) {
      if (self.type !== tensorType) return like(self, cloned(self.tensor));
      if (!isLeaf(self)) {
        throw runtimeError(
          'Only Tensors created explicitly by the user (graph leaves) support the deepcopy protocol at the moment.  If you were attempting to deepcopy a module, this may be because of a torch.nn.utils.weight_norm usage, see https://github.com/pytorch/pytorch/pull/103001',
        );
      }
      const result = like(self, withOwnStorage(self.tensor, memo));
      result.grad = self.grad && (deepCopy(self.grad, memo) as TorchTensor);
      for (const [name, value] of self.ownAttributes) result.ownAttributes.set(name, deepCopy(value, memo));
      return result;
    },
  }),
];
