// Powers and the exponential of square matrices, and matrices of powers.

import { allAxes, matmul, quietly, readElement, reduce, step, type Tensor } from '../../../engine';
import { apply, cast, constant, positions, where } from '../../../ops/basics';
import { identities } from '../../../ops/linear/elimination';
import { sumAlong } from '../../../ops/reductions';
import { unsqueeze } from '../../../ops/views';
import { runtimeError } from '../../../python/core/errors';
import { keywordOnly, optional, withDefault } from '../../../python/core/params';
import { atLeastVector } from '../core/dims';
import { type Form, FUNCTION_ONLY, type Operation, operation, WITH_OUT } from '../core/operation';
import { bool, int, tensor } from '../core/params';
import { promoteTypes } from '../core/promotion';
import { cloned, laidOut } from '../core/strides';
import { savesOwnWork } from './lanes';
import { multiplyMatrices, productName } from './matmul';
import { asBatch, checkFloat, checkSquare, finiteBatch, fromBatch, IN_LINALG } from './matrix-batches';
import { inverseOf } from './solving';

/** By repeated squaring. */
function raised(matrices: Tensor, exponent: number): Tensor {
  if (exponent === 1) return matrices;
  const root = raised(matrices, Math.floor(exponent / 2));
  return step(`power ${exponent}`, () => {
    const square = multiplyMatrices(root, root);
    return exponent % 2 === 1 ? multiplyMatrices(square, matrices) : square;
  });
}

const POWER_NAMES = new Map([
  [0, 'CopyBackwards'],
  [1, 'CloneBackward0'],
  [-1, 'LinalgInvExBackward0'],
]);

const matrixPower = (path: string, forms: readonly Form[]): Operation =>
  operation(path, {
    doc: 'Each square matrix multiplied by itself n times, or for a negative n its inverse.',
    forms,
    params: { input: tensor, n: int },
    gradFn: ({ input, n }, context) => POWER_NAMES.get(n) ?? productName(input, input, context),
    saves: ({ input, n }) => [n > 1 && input],
    run({ input, n }) {
      checkSquare('linalg.matrix_power', input);
      if (n === 1) return laidOut(cloned(input));
      if (n !== 0) return raised(n < 0 ? step('invert', () => inverseOf(input)) : input, Math.abs(n));
      const batch = asBatch(input);
      const [count, side] = batch.shape;
      // The input is chosen nowhere, which gives it a gradient of zero.
      const ones = where(constant(1, 'bool'), identities(count, side), batch);
      return fromBatch(ones, input, [side, side]);
    },
  });

const SERIES_TERMS = 16;

/** The matrices are halved until the series converges quickly, and its sum is then squared as often. */
function exponentialOf(input: Tensor): Tensor {
  checkSquare('linalg.matrix_exp', input);
  checkFloat('linalg.matrix_exp', input);
  const batch = finiteBatch(input);
  const largestRow = (): Tensor =>
    reduce({ input: sumAlong(apply('absolute', batch), [2]), axes: [0, 1], operator: 'maximum', initial: 0.5 });
  const halvings = Math.ceil(Math.log2(2 * Number(quietly(() => readElement(largestRow())))));
  const [small, ones] = [apply('divide', batch, 2 ** halvings), identities(batch.shape[0], batch.shape[1])];
  const series = step('sum the series', () =>
    allAxes(SERIES_TERMS).reduceRight(
      (rest, term) => apply('add', ones, apply('divide', matmul({ left: small, right: rest }), term + 1)),
      ones,
    ),
  );
  const whole = allAxes(halvings).reduce((root) => matmul({ left: root, right: root }), series);
  return fromBatch(whole, input, input.shape.slice(-2));
}

const matrixExp = (path: string, forms: readonly Form[]): Operation =>
  operation(path, {
    doc: 'The exponential of each square matrix.',
    forms,
    params: { input: tensor },
    gradFn: 'LinalgMatrixExpBackward0',
    saves: 'inputs',
    run: ({ input }) => exponentialOf(input),
  });

function powersOf(cells: Tensor, count: number, isIncreasing: boolean): Tensor {
  const dtype = promoteTypes(cells.dtype, 'int64');
  const exponents = isIncreasing ? positions(count) : positions(count, count - 1, -1);
  return apply('power', unsqueeze(cast(cells, dtype), [cells.rank]), cast(exponents, dtype));
}

export const POWERS = [
  matrixExp('matrix_exp', ['function', 'method']),
  operation('vander', {
    doc: 'A matrix whose rows are the powers of each cell, by default from N - 1 down to 0.',
    forms: FUNCTION_ONLY,
    params: { x: tensor, N: optional(int), increasing: withDefault(bool, false) },
    run({ x, N = x.size, increasing }) {
      if (x.rank !== 1) throw runtimeError('x must be a one-dimensional tensor.');
      if (N < 0) throw runtimeError('N must be non-negative.');
      return powersOf(x, N, increasing);
    },
  }),
  matrixPower('matrix_power', WITH_OUT),
];

export const LINALG_POWERS = [
  matrixExp('linalg.matrix_exp', IN_LINALG),
  operation('linalg.vander', {
    doc: 'The powers of each cell from 0 to N - 1, along a new last dimension.',
    forms: FUNCTION_ONLY,
    params: { x: tensor, N: keywordOnly(optional(int)) },
    gradFn: 'CatBackward0',
    saves: savesOwnWork,
    run({ x, N }) {
      const cells = atLeastVector(x);
      const count = N ?? cells.shape[cells.rank - 1];
      if (count < 2) throw runtimeError('N must be greater than 1.');
      return powersOf(cells, count, true);
    },
  }),
  matrixPower('linalg.matrix_power', IN_LINALG),
];
