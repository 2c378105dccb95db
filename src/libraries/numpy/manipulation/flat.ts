// `a.flat`: an array's cells as one row-major sequence, whatever its strides.

import type { MaskMeaning } from '../../../engine';
import { gather, isInteger, note, scatter, type Tensor, unravel } from '../../../engine';
import { cast, positions } from '../../../ops/basics';
import { flatSelection } from '../../../ops/coordinates';
import { cycle } from '../../../ops/repeat';
import { nonzero } from '../../../ops/take';
import { reshape, reshapeCopy } from '../../../ops/views';
import { PyTuple } from '../../../python/containers/sequences';
import { PySlice } from '../../../python/containers/slice';
import { compare } from '../../../python/core/comparison';
import { addMethods, addProperties } from '../../../python/core/define';
import { indexError, valueError } from '../../../python/core/errors';
import { instanceOf } from '../../../python/core/params';
import { ellipsis, PyType } from '../../../python/core/type';
import { PyIterator, type Value } from '../../../python/core/value';
import type { Ordering } from '../../../python/syntax/tree';
import { define } from '../core/define';
import { toTensor } from '../core/from-python';
import { firstOutside } from '../core/inspection';
import { NDArray, NumpyScalar, ndarrayType, newArray, newResult } from '../core/values';
import { worded } from '../core/wording';

/** Writes to the cells at these row-major positions, going through the values again if they run out. */
export function putFlat(target: Tensor, flat: Tensor, values: Tensor): void {
  if (values.size === 0 || flat.size === 0) return;
  const { cells, shape, picks } = flatSelection(target, flat);
  scatter({ target: cells, shape, picks, values: reshape(cycle(cast(values, target.dtype), flat.size), shape) });
}

function tooManyIndices(count: number): Error {
  return indexError(`too many indices for flat iterator: flat iterator is 1-dimensional, but ${count} were indexed`);
}

function maskedPositions(data: Tensor, mask: Tensor, meaning: MaskMeaning): Tensor {
  if (mask.rank > 1) throw tooManyIndices(mask.rank);
  if (mask.size !== data.size) {
    throw indexError(
      `boolean index did not match indexed flat iterator along axis 0; size of axis is ${data.size} but size of corresponding boolean axis is ${mask.size}`,
    );
  }
  note({ kind: 'mask', mask, aligned: reshape(mask, data.shape), data, meaning });
  return nonzero(mask)[0];
}

function flatPositions(data: Tensor, subscript: Value, meaning: MaskMeaning): Tensor {
  const keys = subscript instanceof PyTuple ? subscript.items : [subscript];
  if (keys.length > 1) throw tooManyIndices(keys.length);
  const [key = ellipsis] = keys;
  if (key === ellipsis) return positions(data.size);
  if (key instanceof PySlice) {
    const { start, step, count } = key.resolve(data.size);
    return positions(count, start, step);
  }
  const given = key === null || typeof key === 'string' ? undefined : toTensor(key);
  if (given?.dtype === 'bool' && given.rank > 0) {
    if (key instanceof NDArray) return maskedPositions(data, given, meaning);
    throw indexError(
      'boolean indices for iterators are not supported because of previous behavior that was confusing (valid boolean indices are expected to work in the future)',
    );
  }
  if (!given || given.dtype === 'bool' || (key instanceof NDArray && !isInteger(given.dtype))) {
    throw indexError('only integers, slices (`:`), ellipsis (`...`) and integer or boolean arrays are valid indices');
  }
  const flat = cast(given, 'int64');
  const stray = firstOutside(flat, -data.size, data.size);
  if (stray !== undefined) throw indexError(`index ${stray} is out of bounds for size ${data.size}`);
  return flat;
}

export const flatiterType = new PyType('flatiter', { module: 'numpy' });

export class FlatIterator extends PyIterator {
  readonly type = flatiterType;

  constructor(
    readonly array: NDArray,
    public position = 0,
  ) {
    super();
  }

  next(): Value | undefined {
    const { tensor } = this.array;
    return this.position < tensor.size ? NumpyScalar.at(tensor, unravel(this.position++, tensor.shape)) : undefined;
  }

  override length(): number {
    return this.array.tensor.size;
  }

  /** As in NumPy, a subscript takes the iterator back to its start. */
  override getItem(key: Value): Value {
    this.position = 0;
    const { tensor } = this.array;
    if (typeof key === 'number' && key >= 0 && key < tensor.size) {
      return NumpyScalar.at(tensor, unravel(key, tensor.shape));
    }
    return worded(() => {
      const { cells, shape, picks } = flatSelection(tensor, flatPositions(tensor, key, 'keeps'));
      return newResult(gather({ source: cells, shape, picks }));
    });
  }

  override setItem(key: Value, value: Value): void {
    const target = this.array.writable('underlying array');
    this.position = 0;
    worded(() => {
      const flat = flatPositions(target, key, 'overwrites');
      const values = toTensor(value, target.dtype);
      if (flat.rank === 0 && values.rank > 0) throw valueError('Error setting single item of array.');
      putFlat(target, flat, values);
    });
  }

  override compare(operator: Ordering, other: Value): Value {
    return compare(operator, this.flattened(), other);
  }

  override references(): Value[] {
    return [this.array];
  }

  flattened(): NDArray {
    return worded(() => newArray(reshapeCopy(this.array.tensor, [this.length()])));
  }
}

addProperties<FlatIterator>(flatiterType, {
  base: ({ array }) => array,
  index: ({ position }) => position,
  coords: ({ array, position }) =>
    new PyTuple(
      unravel(
        position,
        array.shape.map((length, axis) => (axis === 0 ? length + 1 : length)),
      ),
    ),
});

addMethods(
  flatiterType,
  ['copy', '__array__'].map((name) =>
    define(`numpy.flatiter.${name}`, {
      doc: 'A copy of the cells as a vector.',
      params: { self: instanceOf(FlatIterator) },
      run: ({ self }) => self.flattened(),
    }),
  ),
);

addProperties<NDArray>(ndarrayType, {
  flat: {
    get: (array) => new FlatIterator(array),
    set(array, value) {
      const target = array.writable('array');
      worded(() => putFlat(target, positions(target.size), toTensor(value, target.dtype)));
    },
  },
});
