// Element-wise arithmetic and comparisons, and the matrix product.
import {
  assign,
  broadcastShapes,
  type Comparison,
  fitsInto,
  isFloat,
  matmul,
  note,
  sameShape,
  type Tensor,
} from '../../../engine';
import { apply, cast } from '../../../ops/basics';
import { alongAxis } from '../../../ops/coordinates';
import { holdsAnywhere } from '../../../ops/reductions';
import type { NativeFunction } from '../../../python/core/define';
import { unsupportedError } from '../../../python/core/errors';
import { anything, unsupported } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { commonDType } from '../core/data-types';
import { array, define } from '../core/define';
import { checkRank, checkType, shapesDiffer } from '../core/errors';
import { toTensor, tryNumber } from '../core/from-python';
import { axisOrder, INDArray } from '../core/values';
import { isColumnShape, isRowShape, matrixProductShape } from '../shape/kinds';

type Operation = (first: Tensor, second: Tensor) => Tensor;

/** Integers divide as in Java, toward zero. */
function divide(dividend: Tensor, divisor: Tensor): Tensor {
  if (isFloat(dividend.dtype)) return apply('divide', dividend, divisor);
  if (holdsAnywhere(() => apply('equal', divisor, 0))) {
    throw unsupportedError('Dividing an integer array by zero', "it has no result in ND4J's native code");
  }
  return apply('floorDivide', apply('subtract', dividend, apply('fmod', dividend, divisor)), divisor);
}

const subtract: Operation = (first, second) => apply('subtract', first, second);

export const ARITHMETIC: readonly (readonly [name: string, formula: string, operation: Operation])[] = [
  ['add', 'x + y', (first, second) => apply('add', first, second)],
  ['sub', 'x - y', subtract],
  ['mul', 'x * y', (first, second) => apply('multiply', first, second)],
  ['div', 'x / y', divide],
  ['rsub', 'y - x', (first, second) => subtract(second, first)],
  ['rdiv', 'y / x', (first, second) => divide(second, first)],
];

/** `y` is first cast to the type of `x`, which the result has. */
export function calculate(operation: Operation, x: Tensor, y: Tensor): Tensor {
  broadcastShapes([x.shape, y.shape]);
  const other = cast(y, x.dtype);
  if (x.dtype !== 'bool') return operation(x, other);
  return cast(operation(cast(x, 'int32'), cast(other, 'int32')), 'bool');
}

export function negate(x: Tensor): Tensor {
  if (x.dtype === 'bool') throw unsupportedError('Negating a BOOL array');
  return apply('negative', x);
}

export const COMPARISONS: readonly (readonly [name: string, formula: string, operator: Comparison])[] = [
  ['gt', 'x > y', 'greater'],
  ['gte', 'x >= y', 'greaterEqual'],
  ['lt', 'x < y', 'less'],
  ['lte', 'x <= y', 'lessEqual'],
  ['eq', 'x == y', 'equal'],
  ['neq', 'x != y', 'notEqual'],
];

/** A plain number is rounded as the floats that it meets were, so that a FLOAT 0.1 equals 0.1. */
export function compare(operator: Comparison, x: Tensor, y: Tensor, isPlainNumber: boolean): Tensor {
  const dtype = isPlainNumber && isFloat(x.dtype) ? x.dtype : commonDType(x.dtype, y.dtype);
  return apply(operator, cast(x, dtype), cast(y, dtype));
}

/** Like `compare`, and with no needless cast where a number fits the array's type. */
export function compareWith(operator: Comparison, x: Tensor, y: Value): Tensor {
  const number = tryNumber(y);
  const fits = number !== undefined && (isFloat(x.dtype) || (x.dtype === 'int64' && typeof number === 'number'));
  return compare(operator, x, toTensor(y, fits ? x.dtype : undefined), false);
}

export function multiplyMatrices(left: Tensor, right: Tensor): Tensor {
  matrixProductShape(left.shape, right.shape);
  checkType(left.dtype, right.dtype);
  return matmul({ left, right, order: axisOrder('f', 2) });
}

function update(self: INDArray, operation: Operation, y: Tensor): INDArray {
  if (!fitsInto(y.shape, self.tensor.shape)) throw shapesDiffer(self.tensor.shape, y.shape);
  assign(self.tensor, calculate(operation, self.tensor, y));
  return self;
}

/** The vector, viewed so that it meets every row (`axis` 1) or every column (`axis` 0) of the matrix. */
function alongLines(matrix: Tensor, vector: Tensor, axis: number): Tensor {
  checkRank(2, matrix.shape);
  const hasForm = axis === 1 ? isRowShape(vector.shape) : vector.rank === 1 || isColumnShape(vector.shape);
  if (!hasForm || vector.size !== matrix.shape[axis]) throw shapesDiffer(matrix.shape, vector.shape);
  if (axis === 0) note({ kind: 'upright', tensor: vector });
  return alongAxis(vector, axis, 2);
}

const arithmetic = ARITHMETIC.flatMap(([name, formula, operation]) => [
  define(`INDArray.${name}`, {
    doc: `${formula} for a number or an array y, which is cast to this array's type and broadcast.`,
    params: { self: array, y: anything, result: unsupported },
    run: ({ self: { tensor }, y }) => new INDArray(calculate(operation, tensor, toTensor(y, tensor.dtype))),
  }),
  define(`INDArray.${name}i`, {
    doc: `${formula}, written in place. Returns the array.`,
    params: { self: array, y: anything, result: unsupported },
    run: ({ self, y }) => update(self, operation, toTensor(y, self.tensor.dtype)),
  }),
  ...['Column', 'Row'].flatMap((line, axis) => [
    define(`INDArray.${name}${line}Vector`, {
      doc: `${formula} for each ${line.toLowerCase()} x of a matrix.`,
      params: { self: array, y: array },
      run: ({ self: { tensor }, y }) => new INDArray(calculate(operation, tensor, alongLines(tensor, y.tensor, axis))),
    }),
    define(`INDArray.${name}i${line}Vector`, {
      doc: `${formula} for each ${line.toLowerCase()} x of a matrix, written in place. Returns the array.`,
      params: { self: array, y: array },
      run: ({ self, y }) => update(self, operation, alongLines(self.tensor, y.tensor, axis)),
    }),
  ]),
]);

export const arithmeticMethods: readonly NativeFunction[] = [
  ...arithmetic,
  ...COMPARISONS.map(([name, formula, operator]) =>
    define(`INDArray.${name}`, {
      doc: `The BOOL array of ${formula}, for a number or an array y.`,
      params: { self: array, y: anything },
      run: ({ self, y }) => new INDArray(compareWith(operator, self.tensor, y)),
    }),
  ),
  define('INDArray.neg', { doc: '-x.', params: { self: array }, run: ({ self }) => new INDArray(negate(self.tensor)) }),
  define('INDArray.negi', {
    doc: '-x, written in place. Returns the array.',
    params: { self: array },
    run({ self }) {
      assign(self.tensor, negate(self.tensor));
      return self;
    },
  }),
  define('INDArray.equals', {
    doc: 'Whether two arrays have the same type, shape and values, whatever their layouts.',
    params: { self: array, other: anything },
    run: ({ self: { tensor }, other }) =>
      other instanceof INDArray &&
      other.tensor.dtype === tensor.dtype &&
      sameShape(other.tensor.shape, tensor.shape) &&
      !holdsAnywhere(() => apply('notEqual', tensor, other.tensor)),
  }),
  define('INDArray.mmul', {
    doc: "The product of two matrices of one type, as an 'f' array.",
    params: { self: array, y: array, result: unsupported },
    run: ({ self, y }) => new INDArray(multiplyMatrices(self.tensor, y.tensor), 'f'),
  }),
];
