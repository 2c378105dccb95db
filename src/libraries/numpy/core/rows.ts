// What plain and masked arrays do alike as sequences of their rows.
import { typeError, valueError } from '../../../python/core/errors';
import { NativeIterator } from '../../../python/core/iteration';
import { PyType } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import type { TensorValue } from '../../tensor-value';
import type { Protocols } from '../../wording';

const iteratorType = new PyType('iterator');

function rowCount({ tensor }: TensorValue, complaint = 'len() of unsized object'): number {
  if (tensor.rank === 0) throw typeError(complaint);
  return tensor.shape[0];
}

export function rowProtocols<Self extends TensorValue>(
  rowOf: (array: Self, row: number) => Value,
): Protocols & ThisType<Self> {
  function* rows(array: Self, count: number): Generator<Value> {
    for (let row = 0; row < count; row++) yield rowOf(array, row);
  }
  return {
    length() {
      return rowCount(this);
    },
    iterate() {
      return new NativeIterator(iteratorType, rows(this, rowCount(this, 'iteration over a 0-d array')));
    },
    deleteItem() {
      throw valueError('cannot delete array elements');
    },
  };
}
