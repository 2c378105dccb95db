// Inverses, determinants and linear systems.

import { copy, reduce, sameShape, sizeOf, type Tensor } from '../../../engine';
import { apply, where } from '../../../ops/basics';
import { eliminate, substituteBack } from '../../../ops/linear/elimination';
import { holdsAnywhere } from '../../../ops/reductions';
import { triangleMask } from '../../../ops/triangles';
import { broadcastTo, reshape, transposedMatrices } from '../../../ops/views';
import { define, off, operand } from '../core/define';
import { Op } from '../core/op';

function checkSquare(op: Op, { rank, shape }: Tensor): void {
  if (rank < 2) throw op.invalid(`Input tensor 0 must have rank >= 2, got ${rank}`);
  if (shape[rank - 1] !== shape[rank - 2]) throw op.invalid('Input matrix must be square.');
}

const asBatch = (matrices: Tensor): Tensor =>
  reshape(matrices, [sizeOf(matrices.shape.slice(0, -2)), ...matrices.shape.slice(-2)]);

function solved(op: Op, matrices: Tensor, rightSides: Tensor, adjoint: boolean, subject: string): Tensor {
  const elimination = eliminate(asBatch(adjoint ? transposedMatrices(matrices) : matrices), asBatch(rightSides));
  if (holdsAnywhere(() => apply('invert', apply('greater', apply('absolute', elimination.pivots), 0))))
    throw op.invalid(`${subject} is not invertible.`);
  return reshape(substituteBack(elimination), rightSides.shape);
}

export const solving = [
  define('linalg.inv', {
    doc: 'The inverse of each square matrix.',
    params: { input: operand, adjoint: off },
    run({ input, adjoint }) {
      const op = new Op('MatrixInverse', [input]);
      const matrices = op.input(input);
      checkSquare(op, matrices);
      const { shape, dtype } = matrices;
      const [rows, columns] = shape.slice(-2);
      const identities = copy({ source: broadcastTo(triangleMask('diagonal', rows, columns), shape), dtype });
      return solved(op, matrices, identities, adjoint, 'Input');
    },
  }),
  define('linalg.solve', {
    doc: 'The x for which `matrix @ x` is `rhs`.',
    params: { matrix: operand, rhs: operand, adjoint: off },
    run({ matrix, rhs, adjoint }) {
      const op = new Op('MatrixSolve', [matrix, rhs]);
      const [matrices, rightSides] = op.matching([matrix, rhs]);
      checkSquare(op, matrices);
      if (!sameShape(matrices.shape.slice(0, -1), rightSides.shape.slice(0, -1)))
        throw op.invalid('Input matrix and right-hand side must have the same number of rows.');
      return solved(op, matrices, rightSides, adjoint, 'Input matrix');
    },
  }),
  define('linalg.det', {
    doc: 'The determinant of each square matrix.',
    params: { input: operand },
    run({ input }) {
      const op = new Op('MatrixDeterminant', [input]);
      const matrices = op.input(input);
      checkSquare(op, matrices);
      const { pivots, isOdd } = eliminate(asBatch(matrices));
      const product = reduce({ input: pivots, axes: [1], operator: 'multiply', initial: 1 });
      return reshape(where(isOdd, apply('negative', product), product), matrices.shape.slice(0, -2));
    },
  }),
];
