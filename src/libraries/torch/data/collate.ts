// Turns a list of samples into one sample of batches.
import { PyDict } from '../../../python/containers/dict';
import { PyList, PySequence, PyTuple } from '../../../python/containers/sequences';
import { hasAttribute } from '../../../python/core/attributes';
import { call } from '../../../python/core/calling';
import { runtimeError, typeError } from '../../../python/core/errors';
import { toArray } from '../../../python/core/iteration';
import { anything } from '../../../python/core/params';
import { repr } from '../../../python/core/repr';
import { floatType, intType, isInstance, typeOf } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { getItem, length, setItem } from '../../../python/operations/items';
import { TensorValue } from '../../tensor-value';
import { operationNamed } from '../core/composing';
import { dtypeObject } from '../core/dtypes';
import { keywordsOf, pythonFunction, send } from '../core/python';
import { TorchTensor } from '../core/values';
import { FROM_DATA } from '../creation/data';
import { JOINS } from '../views/joining';

const [asTensor, stack] = [operationNamed(FROM_DATA, 'as_tensor'), operationNamed(JOINS, 'stack')];

function collate(batch: Value): Value {
  const first = getItem(batch, 0);
  const samples = toArray(batch);
  if (first instanceof TorchTensor) return stack.call([batch]);
  if (first instanceof TensorValue) return stack.call([new PyList(samples.map((each) => asTensor.call([each])))]);
  if (isInstance(first, floatType)) return asTensor.call([batch], keywordsOf({ dtype: dtypeObject('float64') }));
  if (isInstance(first, intType)) return asTensor.call([batch]);
  if (typeof first === 'string') return batch;
  const column = (key: Value): Value[] => samples.map((sample) => getItem(sample, key));
  if (first instanceof PyDict) {
    const merged = send(first, 'copy');
    for (const key of toArray(first)) setItem(merged, key, collate(new PyList(column(key))));
    return merged;
  }
  if (!(first instanceof PySequence))
    throw typeError(
      `default_collate: batch must contain tensors, numpy arrays, numbers, dicts or lists; found ${repr(typeOf(first))}`,
    );
  if (samples.some((sample) => length(sample) !== first.items.length))
    throw runtimeError('each element in list of batch should be of equal size');
  const fields = first.items.map((_, position) => collate(new PyTuple(column(position))));
  return hasAttribute(first, '_fields') ? call(typeOf(first), fields) : new PyList(fields);
}

export const defaultCollate = pythonFunction('torch.utils.data.default_collate', {
  doc: 'Stacks samples along a new first dimension, field by field.',
  params: { batch: anything },
  run: ({ batch }) => collate(batch),
});
