// Going through the cells of a shape in row-major order.

import { cellsOf, type Shape, type Tensor } from '../../../engine';
import { PyTuple } from '../../../python/containers/sequences';
import { compare } from '../../../python/core/comparison';
import { toSize, truthy } from '../../../python/core/conversion';
import { setConstructor } from '../../../python/core/define';
import { NativeIterator } from '../../../python/core/iteration';
import { anything, rest } from '../../../python/core/params';
import { PyType } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { checkLength, define, tensorLike } from '../core/define';
import { NumpyScalar } from '../core/values';

function* indicesOf(shape: Shape): Generator<Value> {
  for (const cell of cellsOf(shape)) yield new PyTuple(cell);
}

function* entriesOf(tensor: Tensor): Generator<Value> {
  for (const cell of cellsOf(tensor.shape)) yield new PyTuple([new PyTuple(cell), NumpyScalar.at(tensor, cell)]);
}

export const ndindexType = new PyType('ndindex', { module: 'numpy' });
export const ndenumerateType = new PyType('ndenumerate', { module: 'numpy' });

setConstructor(
  ndindexType,
  define('numpy.ndindex', {
    doc: 'Goes through the index of every cell of a shape.',
    params: { shape: rest(anything) },
    run({ shape }) {
      const lengths = shape.length === 1 && shape[0] instanceof PyTuple ? shape[0].items : shape;
      // NumPy compares each with zero first, and a list or an array of lengths fails at that.
      for (const length of lengths) if (truthy(compare('<', length, 0))) checkLength(toSize(length));
      return new NativeIterator(ndindexType, indicesOf(lengths.map(toSize)));
    },
  }),
);

setConstructor(
  ndenumerateType,
  define('numpy.ndenumerate', {
    doc: 'Goes through the index and the value of every cell of an array.',
    params: { arr: tensorLike },
    run: ({ arr }) => new NativeIterator(ndenumerateType, entriesOf(arr)),
  }),
);
