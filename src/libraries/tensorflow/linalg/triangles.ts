// The other spellings of a triangle: NumPy's, and that of a linear operator.

import { quietly, type Tensor } from '../../../engine';
import { cast } from '../../../ops/basics';
import { keepTriangle, type TriangleSide, triangleMask } from '../../../ops/triangles';
import { addRealNames } from '../../../python/builtins/signatures';
import { addMethods, type NativeFunction, setConstructor } from '../../../python/core/define';
import { valueError } from '../../../python/core/errors';
import { instanceOf, int, optional, param, withDefault } from '../../../python/core/params';
import { PyObject, type Value } from '../../../python/core/value';
import { toTensor } from '../../numpy/core/from-python';
import { convert, isTensor } from '../core/conversion';
import { define, defineUnnamed, dtypeOr, optionOr, runtimeOption, tensorLike } from '../core/define';
import { Op } from '../core/op';
import { type EagerTensor, eager, PythonClass } from '../core/values';
import { checkLengths } from '../creation/constants';

/** `tf.experimental.numpy` gives Python's numbers NumPy's dtypes. */
const arrayLike = param(
  (value): Tensor => convert(value, isTensor(value) ? undefined : quietly(() => toTensor(value).dtype)),
);
const k = withDefault(int, 0);

const keeping = (name: string, side: TriangleSide): NativeFunction =>
  defineUnnamed(`experimental.numpy.${name}`, {
    doc: `Keeps the ${side} triangle of each matrix, from diagonal k on.`,
    params: { m: arrayLike, k },
    run({ m, k: shift }) {
      if (m.rank < 2) throw valueError(`Argument to ${name} must have rank at least 2`);
      // TensorFlow fills with a 0 of the dtype, which it refuses to make for bools.
      if (m.dtype === 'bool') convert(0, m.dtype);
      return keepTriangle(side, m, shift);
    },
  });

export const triangles = [
  keeping('tril', 'lower'),
  keeping('triu', 'upper'),
  defineUnnamed('experimental.numpy.tri', {
    doc: 'Ones on and below diagonal k, and zeros above it.',
    params: { N: int, M: optional(int), k, dtype: dtypeOr('float64') },
    run: ({ N: rows, M: columns = rows, k: shift, dtype }) => {
      checkLengths(new Op('Fill', []), [rows, columns]);
      return cast(triangleMask('lower', rows, columns, shift), dtype);
    },
  }),
];

export const lowerTriangularType = new PythonClass('LinearOperatorLowerTriangular', {
  module: 'tensorflow.python.ops.linalg.linear_operator_lower_triangular',
});

class LowerTriangular extends PyObject {
  readonly type = lowerTriangularType;

  constructor(readonly matrices: EagerTensor) {
    super();
  }

  override references(): Value[] {
    return [this.matrices];
  }
}

setConstructor(
  lowerTriangularType,
  define('linalg.LinearOperatorLowerTriangular', {
    doc: 'Stands for the lower triangles of some matrices.',
    params: {
      tril: tensorLike,
      is_non_singular: runtimeOption,
      is_self_adjoint: runtimeOption,
      is_positive_definite: runtimeOption,
      is_square: runtimeOption,
    },
    run({ tril }) {
      if (tril.rank < 2) throw valueError('Argument tril must have at least 2 dimensions.');
      return new LowerTriangular(eager(tril));
    },
  }),
);

addMethods(lowerTriangularType, [
  define('linalg.LinearOperatorLowerTriangular.to_dense', {
    doc: 'The matrices, with zeros above the diagonal.',
    params: { self: instanceOf(LowerTriangular), name: optionOr('to_dense') },
    run: ({ self }) => keepTriangle('lower', self.matrices.tensor),
  }),
]);

addRealNames(
  lowerTriangularType,
  `H add_to_tensor adjoint assert_non_singular assert_positive_definite assert_self_adjoint batch_shape batch_shape_tensor
   cholesky cond determinant diag_part domain_dimension dtype eigvals inverse is_non_singular is_positive_definite
   is_self_adjoint is_square log_abs_determinant matmul matvec name range_dimension shape shape_tensor solve solvevec
   tensor_rank trace tril`,
);
