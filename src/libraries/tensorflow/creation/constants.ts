// Tensors from values, and tensors of one value.
import { copy, type DType, detach, quietly, type Shape, sameShape, sizeOf, type Tensor } from '../../../engine';
import { full } from '../../../ops/basics';
import { triangleMask } from '../../../ops/triangles';
import { broadcastTo, reshape } from '../../../ops/views';
import type { NativeFunction } from '../../../python/core/define';
import { typeError, unsupportedError } from '../../../python/core/errors';
import { int, optional, unsupported } from '../../../python/core/params';
import { str } from '../../../python/core/repr';
import type { Value } from '../../../python/core/value';
import { format } from '../../../python/text/format';
import { convert, convertPreferring, type Input, isTensor } from '../core/conversion';
import { define, dtypeLike, dtypeOr, name, operand, optionOr, tensorLike } from '../core/define';
import { kernelShape, tupleShape } from '../core/errors';
import { fromPython } from '../core/from-python';
import { Op } from '../core/op';
import { partialShape, type TensorShape } from '../core/tensor-shape';
import { EagerTensor, eager } from '../core/values';

export function checkLengths(op: Op, lengths: Shape): Shape {
  const negative = lengths.find((length) => length < 0);
  if (negative !== undefined) throw op.invalid(`Dimension ${negative} must be >= 0`);
  return lengths;
}

function shapeToFill(op: Op, dims: Input): Shape {
  const { shape, values } = op.integers(dims, 'index_type');
  if (shape.length > 1) throw op.invalid(`dims must represent a vector, got shape ${kernelShape(shape)}`);
  return checkLengths(op, values);
}

/** The shape that `tf.zeros` and its kin read from a number, a list or a tensor. */
export function toShape(value: Value): Shape {
  return quietly(() => {
    const dims = isTensor(value) ? value : convert(value, 'int32');
    return shapeToFill(new Op('Fill', [dims]), dims);
  });
}

function inShape(tensor: Tensor, wanted: TensorShape, value: Value): Tensor {
  if (!wanted.isFullyDefined) throw unsupportedError('A constant whose shape is partly unknown');
  const shape = wanted.items as Shape;
  if (sameShape(shape, tensor.shape)) return tensor;
  if (tensor.size === sizeOf(shape)) return reshape(tensor, shape);
  if (tensor.size === 1) return copy({ source: broadcastTo(reshape(tensor, []), shape) });
  throw typeError(
    `Eager execution of tf.constant with unsupported shape. Tensor ${format(eager(tensor), '')} (converted from ${str(value)}) has ${tensor.size} elements, but got \`shape\` ${tupleShape(shape)} with ${sizeOf(shape)} elements).`,
  );
}

function constantOf(value: Value, dtype: DType | undefined): Tensor {
  if (!(value instanceof EagerTensor))
    return isTensor(value) ? copy({ source: detach(value.tensor), dtype }) : fromPython(value, dtype);
  if (!dtype || dtype === value.dtype) return value.tensor;
  throw typeError(`Expected tensor ${format(value, '')} with dtype tf.${dtype}, but got dtype tf.${value.dtype}.`);
}

function uniform(word: string, value: number): NativeFunction[] {
  return [
    define(word, {
      doc: `A tensor of ${word}.`,
      params: { shape: operand, dtype: dtypeOr('float32'), name, layout: unsupported },
      run: ({ shape, dtype }) => full(toShape(shape), value, dtype),
    }),
    define(`${word}_like`, {
      doc: `A tensor of ${word} with the shape of another.`,
      params: { input: tensorLike, dtype: optional(dtypeLike), name, layout: unsupported },
      run: ({ input, dtype = input.dtype }) => full(input.shape, value, dtype),
    }),
  ];
}

export const constants = [
  define('constant', {
    doc: 'A tensor of these values. Python ints become int32, and floats float32.',
    params: { value: operand, dtype: optional(dtypeLike), shape: optional(partialShape), name: optionOr('Const') },
    run({ value, dtype, shape }) {
      const tensor = constantOf(value, dtype);
      return shape ? inShape(tensor, shape, value) : value instanceof EagerTensor ? value : tensor;
    },
  }),
  define('convert_to_tensor', {
    doc: 'A tensor from numbers, arrays, or lists that may hold tensors.',
    params: { value: operand, dtype: optional(dtypeLike), dtype_hint: optional(dtypeLike) },
    run({ value, dtype, dtype_hint }) {
      const tensor = dtype ? convert(value, dtype) : convertPreferring(value, dtype_hint);
      return value instanceof EagerTensor ? value : tensor;
    },
  }),
  ...uniform('zeros', 0),
  ...uniform('ones', 1),
  define('fill', {
    doc: 'A tensor with one value in every cell.',
    params: { dims: operand, value: operand, name, layout: unsupported },
    run({ dims, value }) {
      const op = new Op('Fill', [dims, value]);
      const [scalar, shape] = [op.input(value), shapeToFill(op, dims)];
      if (scalar.rank > 1 || scalar.size !== 1)
        throw op.invalid(`value must represent a scalar, got shape ${kernelShape(scalar.shape)}`);
      return copy({ source: broadcastTo(reshape(scalar, []), shape) });
    },
  }),
  define('eye', {
    doc: 'Ones on the diagonal, and zeros elsewhere.',
    params: { num_rows: int, num_columns: optional(int), batch_shape: optional(operand), dtype: dtypeOr('float32') },
    run({ num_rows: rows, num_columns: columns = rows, batch_shape, dtype }) {
      const batch = batch_shape === undefined ? [] : toShape(batch_shape);
      const shape = checkLengths(new Op('Fill', []), [...batch, rows, columns]);
      return copy({ source: broadcastTo(triangleMask('diagonal', rows, columns), shape), dtype });
    },
  }),
];
