// `tf.TensorArray`: a list of tensors of one dtype.
import { allAxes, copy, type DType, quietly, readNumbers, type Shape, type Tensor } from '../../../engine';
import { constant, full } from '../../../ops/basics';
import { select } from '../../../ops/views';
import { addRealNames } from '../../../python/builtins/signatures';
import { addMethods, addProperties, setConstructor } from '../../../python/core/define';
import { errorOf, indexError, valueError } from '../../../python/core/errors';
import { checkItemCount } from '../../../python/core/limits';
import { flag, instanceOf, int, optional, param, unsupported, withDefault } from '../../../python/core/params';
import { PyObject, type Value } from '../../../python/core/value';
import { convert, convertPreferring, type Input, pack } from '../core/conversion';
import { define, dtypeLike, off, operand, optionOr, runtimeOption, tensorLike } from '../core/define';
import { dtypeObject } from '../core/dtypes';
import { invalidArgument, outOfRangeType, tupleShape } from '../core/errors';
import { partialShape, TensorShape } from '../core/tensor-shape';
import { type EagerTensor, eager, PythonClass } from '../core/values';
import { concat } from '../shaping/joining';
import { isInFunction } from './scopes';

export const tensorArrayType = new PythonClass('TensorArray', { module: 'tensorflow.python.ops.tensor_array_ops' });

interface Settings {
  readonly isDynamic?: boolean;
  readonly clearsAfterRead?: boolean;
  /** Whether all items must have the shape of the first. */
  readonly infersShape: boolean;
}

export class TensorArray extends PyObject {
  readonly type = tensorArrayType;
  readonly items: (EagerTensor | undefined)[];
  private readonly cleared = new Set<number>();

  constructor(
    readonly dtype: DType,
    size: number,
    readonly settings: Settings,
    public itemShape = new TensorShape(undefined),
  ) {
    super();
    checkItemCount(size);
    this.items = allAxes(size).map(() => undefined);
  }

  write(index: number, value: Input): void {
    const { items, dtype, settings } = this;
    if (index < 0) throw errorOf(outOfRangeType, `Writing to negative indices (index ${index}) is not allowed.`);
    if (index >= items.length && !settings.isDynamic)
      throw errorOf(
        outOfRangeType,
        `Tried to write to index ${index} but array is not resizeable and size is: ${items.length} `,
      );
    const tensor = convertPreferring(value, dtype);
    if (tensor.dtype !== dtype)
      throw invalidArgument(`TensorArray dtype is ${dtype} but Op is trying to write dtype ${tensor.dtype} `);
    const shape = new TensorShape(tensor.shape);
    if (!this.itemShape.isCompatibleWith(shape))
      throw valueError(
        `Incompatible shape for value (${tupleShape(tensor.shape)}), expected (${this.itemShape.str()})`,
      );
    // In a graph only the static shapes must agree, so lengths that depend on data may differ.
    if (settings.infersShape && !isInFunction()) this.itemShape = shape;
    checkItemCount(index);
    while (items.length < index) items.push(undefined);
    items[index] = eager(tensor);
  }

  read(index: number): Tensor {
    const { items } = this;
    if (index < 0) throw errorOf(outOfRangeType, `Reading from negative indices (index ${index}) is not allowed.`);
    if (index >= items.length)
      throw errorOf(outOfRangeType, `Tried to read from index ${index} but array size is: ${items.length} `);
    if (!items[index] && this.cleared.has(index)) {
      throw invalidArgument(
        `Could not read index ${index} twice because it was cleared after a previous read (perhaps try setting clear_after_read = false?)`,
      );
    }
    const tensor = this.itemAt(index);
    if (this.settings.clearsAfterRead && !isInFunction()) {
      items[index] = undefined;
      this.cleared.add(index);
    }
    return tensor;
  }

  /** One that was never written is zeros. */
  itemAt(index: number): Tensor {
    const written = this.items[index];
    if (written) return written.tensor;
    const shape = this.itemShape.isFullyDefined ? (this.itemShape.items as Shape) : this.items.find(Boolean)?.shape;
    if (shape) return full(shape, 0, this.dtype);
    throw valueError(`Cannot convert a partially known TensorShape ${this.itemShape.str()} to a Tensor.`);
  }

  stacked(indices: readonly number[] = allAxes(this.items.length)): Tensor {
    if (indices.length > 0)
      return pack(
        indices.map((index) => this.itemAt(index)),
        0,
        ' name: packed',
      );
    return full([0, ...(this.itemShape.isFullyDefined ? (this.itemShape.items as Shape) : [])], 0, this.dtype);
  }

  override references(): (Value | undefined)[] {
    return this.items;
  }
}

export const rowOf = (tensor: Tensor, row: number): Tensor => copy({ source: select(tensor, 0, row) });

setConstructor(
  tensorArrayType,
  define('TensorArray', {
    doc: 'A list of tensors that a loop fills, and then stacks.',
    params: {
      dtype: dtypeLike,
      size: optional(int),
      dynamic_size: off,
      clear_after_read: optional(flag),
      tensor_array_name: runtimeOption,
      handle: unsupported,
      flow: unsupported,
      infer_shape: withDefault(flag, true),
      element_shape: optional(partialShape),
      colocate_with_first_write_call: optionOr(true),
    },
    run({
      dtype,
      size,
      dynamic_size: isDynamic,
      clear_after_read: clearsAfterRead = true,
      infer_shape: infersShape,
      element_shape,
    }) {
      if (size === undefined)
        throw valueError('Size must be declared for TensorArrays when eager execution is enabled.');
      return new TensorArray(dtype, size, { isDynamic, clearsAfterRead, infersShape }, element_shape);
    },
  }),
);

addProperties<TensorArray>(tensorArrayType, {
  dtype: ({ dtype }) => dtypeObject(dtype),
  element_shape: ({ itemShape }) => itemShape,
  dynamic_size: ({ settings }) => settings.isDynamic === true,
});

const self = instanceOf(TensorArray);
const indices = param((value) => quietly(() => readNumbers(convert(value))));

function writeRows(array: TensorArray, places: readonly number[], rows: Tensor): TensorArray {
  for (const [row, index] of places.entries()) array.write(index, rowOf(rows, row));
  return array;
}

addMethods(tensorArrayType, [
  define('TensorArray.write', {
    doc: 'Puts a tensor at an index, and returns the array.',
    params: { self, index: int, value: operand },
    run({ self, index, value }) {
      self.write(index, value);
      return self;
    },
  }),
  define('TensorArray.read', {
    doc: 'The tensor at an index.',
    params: { self, index: int },
    run: ({ self, index }) => self.read(index),
  }),
  define('TensorArray.size', {
    doc: 'The number of items.',
    params: { self },
    run: ({ self }) => constant(self.items.length, 'int32'),
  }),
  define('TensorArray.stack', {
    doc: 'The items along a new first axis.',
    params: { self },
    run: ({ self }) => self.stacked(),
  }),
  define('TensorArray.gather', {
    doc: 'The items at these indices, stacked.',
    params: { self, indices },
    run({ self, indices: places }) {
      if (places.every((index) => index >= 0 && index < self.items.length)) return self.stacked(places);
      throw indexError('list index out of range');
    },
  }),
  define('TensorArray.concat', {
    doc: 'The items joined along their first axis.',
    params: { self },
    run: ({ self }) =>
      concat(
        self.items.map((_, index) => self.itemAt(index)),
        0,
      ),
  }),
  define('TensorArray.unstack', {
    doc: 'Makes the rows of a tensor the items, and returns the array.',
    params: { self, value: tensorLike },
    run({ self, value }) {
      const [count] = value.shape;
      if (count === undefined) throw valueError('Argument `axis` = 0 not in range [0, 0)');
      if (count > self.items.length && !self.settings.isDynamic)
        throw valueError(`Cannot unstack ${count} tensors into a TensorArray of static size ${self.items.length} `);
      self.items.length = count;
      return writeRows(self, allAxes(count), value);
    },
  }),
  define('TensorArray.scatter', {
    doc: 'Puts the rows of a tensor at these indices, and returns the array.',
    params: { self, indices, value: tensorLike },
    run: ({ self, indices: places, value }) => writeRows(self, places.slice(0, value.shape[0] ?? 0), value),
  }),
  define('TensorArray.mark_used', {
    doc: 'Does nothing: no unused write is reported here.',
    params: { self },
    run: () => null,
  }),
]);

addRealNames(tensorArrayType, 'close flow grad handle identity split');
