// `tf.SparseTensor`: the cells that rows of coordinates name.

import { copy, gather, quietly, readNumbers, type Shape, scatter, sort, type Tensor } from '../../../engine';
import { apply, cast, constant, vector } from '../../../ops/basics';
import { ravelPositions } from '../../../ops/coordinates';
import { neighbours } from '../../../ops/sorting';
import { take } from '../../../ops/take';
import { broadcastTo, select } from '../../../ops/views';
import { coordinatesOfTrue } from '../../../ops/windows';
import { addRealNames } from '../../../python/builtins/signatures';
import { addProperties, setConstructor } from '../../../python/core/define';
import { valueError } from '../../../python/core/errors';
import { flag, instanceOf, optional, param, withDefault } from '../../../python/core/params';
import { repr, str } from '../../../python/core/repr';
import type { Value } from '../../../python/core/value';
import { findCell } from '../core/checks';
import { CompositeTensor } from '../core/composite';
import { convert } from '../core/conversion';
import { define, defineUnnamed, operand, tensorLike } from '../core/define';
import { dtypeObject } from '../core/dtypes';
import { kernelShape, tupleShape } from '../core/errors';
import { Op } from '../core/op';
import { TensorShape } from '../core/tensor-shape';
import { EagerTensor, eager, PythonClass } from '../core/values';
import { findStrayRow, selectionByRows } from '../indexing/gathering';
import { checkSearchable } from '../indexing/masks';

export const sparseType = new PythonClass('SparseTensor', { module: 'tensorflow.python.framework.sparse_tensor' });

export class SparseTensor extends CompositeTensor {
  readonly type = sparseType;
  readonly indices: EagerTensor;
  readonly values: EagerTensor;
  readonly denseShape: EagerTensor;

  constructor(indices: Tensor, values: Tensor, denseShape: Tensor) {
    super();
    [this.indices, this.values, this.denseShape] = [indices, values, denseShape].map(eager);
  }

  get shape(): Shape {
    return quietly(() => readNumbers(this.denseShape.tensor));
  }

  /** The place of each value in row-major order. */
  flatPositions(): Tensor {
    const { shape } = this;
    return ravelPositions(
      shape.map((_, axis) => select(this.indices.tensor, 1, axis)),
      shape,
    );
  }

  override repr(): string {
    return `SparseTensor(indices=${str(this.indices)}, values=${str(this.values)}, dense_shape=${str(this.denseShape)})`;
  }

  override references(): Value[] {
    return [this.indices, this.values, this.denseShape];
  }
}

const wideIntegers = param((value, { name }) => {
  if (!(value instanceof EagerTensor) || value.dtype === 'int64') return convert(value, 'int64');
  throw valueError(
    `${name}: Tensor conversion requested dtype int64 for Tensor with dtype ${value.dtype}: ${repr(value)}`,
  );
});

setConstructor(
  sparseType,
  defineUnnamed('SparseTensor', {
    doc: 'A tensor of this shape that has only these values, each at its row of coordinates.',
    params: { indices: wideIntegers, values: tensorLike, dense_shape: wideIntegers },
    run({ indices, values, dense_shape }) {
      for (const { shape, rank } of [indices, values, dense_shape]) {
        const wanted = shape === indices.shape ? 2 : 1;
        if (rank !== wanted) throw valueError(`Shape ${tupleShape(shape)} must have rank ${wanted}`);
      }
      for (const [axis, { size }] of [values, dense_shape].entries())
        if (size !== indices.shape[axis])
          throw valueError(`Dimensions ${indices.shape[axis]} and ${size} are not compatible`);
      return new SparseTensor(indices, values, dense_shape);
    },
  }),
);

addProperties<SparseTensor>(sparseType, {
  indices: ({ indices }) => indices,
  values: ({ values }) => values,
  dense_shape: ({ denseShape }) => denseShape,
  dtype: ({ values }) => dtypeObject(values.dtype),
  shape: ({ shape }) => new TensorShape(shape),
});

addRealNames(sparseType, 'consumers eval from_value get_shape graph is_eager op set_shape with_values');

function checkIndices(sparse: SparseTensor, mustBeSorted: boolean): void {
  const { shape, indices } = sparse;
  const op = new Op('SparseToDense', [indices]);
  const rowText = (row: number): string =>
    `indices[${row}] = ${kernelShape(quietly(() => readNumbers(select(indices.tensor, 0, row))))}`;
  const stray = findStrayRow(shape, indices.tensor);
  if (stray && mustBeSorted)
    throw op.invalid(`${rowText(stray.cell[0])} is out of bounds: need 0 <= index < ${kernelShape(shape)}`);
  if (stray) throw op.invalid(`Indices are not valid (out of bounds).  Shape: ${kernelShape(shape)}`);
  if (!mustBeSorted) return;
  const [unsorted, repeated] = (['greater', 'equal'] as const).map((test) =>
    findCell(() => apply(test, ...neighbours(sparse.flatPositions(), 0))),
  );
  if (unsorted) {
    throw op.invalid(
      `${rowText(unsorted[0] + 1)} is out of order. Many sparse ops require sorted indices.\n    Use \`tf.sparse.reorder\` to create a correctly ordered copy.\n\n`,
    );
  }
  if (repeated) throw op.invalid(`${rowText(repeated[0] + 1)} is repeated`);
}

const sp_input = instanceOf(SparseTensor);

export const sparseFunctions = [
  define('sparse.to_dense', {
    doc: 'An ordinary tensor, with a default in every other cell.',
    params: { sp_input, default_value: optional(operand), validate_indices: withDefault(flag, true) },
    run({ sp_input: sparse, default_value, validate_indices }) {
      const { shape, indices, values } = sparse;
      const filler = default_value === undefined ? constant(0, values.dtype) : convert(default_value, values.dtype);
      checkIndices(sparse, validate_indices);
      const target = copy({ source: broadcastTo(filler, shape) });
      scatter({ target, ...selectionByRows(shape, indices.tensor), values: values.tensor });
      return target;
    },
  }),
  define('sparse.from_dense', {
    doc: 'The cells that are not zero.',
    params: { tensor: tensorLike },
    run({ tensor }) {
      checkSearchable(cast(tensor, 'bool'));
      const indices = coordinatesOfTrue(cast(tensor, 'bool'));
      return new SparseTensor(
        indices,
        gather({ source: tensor, ...selectionByRows(tensor.shape, indices) }),
        vector(tensor.shape),
      );
    },
  }),
  define('sparse.reorder', {
    doc: 'The same cells, listed in row-major order.',
    params: { sp_input },
    run({ sp_input: sparse }) {
      const order = sort({ input: sparse.flatPositions(), axis: 0 });
      return new SparseTensor(
        take(sparse.indices.tensor, order, 0),
        take(sparse.values.tensor, order, 0),
        sparse.denseShape.tensor,
      );
    },
  }),
];
