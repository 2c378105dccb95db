// Bands and diagonals of the matrices in the last two axes.

import { assign, copy, note, sameShape, step, type Tensor } from '../../../engine';
import { apply, full, where } from '../../../ops/basics';
import { embedDiagonal, triangleMask } from '../../../ops/triangles';
import { broadcastTo, diagonal, transposedMatrices } from '../../../ops/views';
import { toSize } from '../../../python/core/conversion';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { int, param, withDefault } from '../../../python/core/params';
import { repr, str } from '../../../python/core/repr';
import type { Value } from '../../../python/core/value';
import { format } from '../../../python/text/format';
import { convert, type Input, isList } from '../core/conversion';
import { define, off, operand, optionOr, tensorLike } from '../core/define';
import { kernelShape, tupleShape } from '../core/errors';
import { indexAttribute, Op } from '../core/op';
import { eager } from '../core/values';
import { reduceSum } from '../reductions/totals';

function checkMatrices(op: Op, input: Tensor): Tensor {
  if (input.rank >= 2) return input;
  throw op.invalid(`input must be at least 2-dim, received shape: ${kernelShape(input.shape)}`);
}

function bandPart(input: Input, lower: Value, upper: Value): Tensor {
  const op = new Op('MatrixBandPart', [input, lower, upper]);
  const data = checkMatrices(op, op.input(input));
  const [rows, columns] = data.shape.slice(-2);
  const [below, above] = op.integerGroup([lower, upper], indexAttribute('Tindex')).map(({ shape, values }, side) => {
    const [label, noun, most] = side === 0 ? ['num_lower', 'rows', rows] : ['num_upper', 'columns', columns];
    if (shape.length > 0) throw op.invalid(`${label} must be scalar, got shape ${kernelShape(shape)}`);
    if (values[0] <= most) return values[0];
    throw op.invalid(`${label} must be negative or less or equal to number of ${noun} (${most}) got: ${values[0]}`);
  });
  const sides = [
    ...(below < 0 ? [] : [triangleMask('upper', rows, columns, -below)]),
    ...(above < 0 ? [] : [triangleMask('lower', rows, columns, above)]),
  ];
  if (sides.length === 0) return copy({ source: data });
  const mask = sides.reduce((one, other) => step('inside the band', () => apply('and', one, other)));
  note({ kind: 'mask', mask, aligned: mask, data, meaning: 'keeps' });
  return where(mask, data, 0);
}

function diagonalOf(op: Op, matrices: Tensor, shift: number): Tensor {
  const { rank, shape } = checkMatrices(op, matrices);
  const [rows, columns] = shape.slice(-2);
  if (shift !== 0 && (shift <= -rows || shift >= columns))
    throw op.invalid(`lower_diag_index is out of bound: ${shift}. It must be between ${-rows} and ${columns}`);
  return diagonal(matrices, rank - 2, rank - 1, shift);
}

function diagonalPart(matrices: Tensor, shift: number): Tensor {
  const part = diagonalOf(new Op('MatrixDiagPartV3', [matrices], { name: 'diag_part' }), matrices, shift);
  note({ kind: 'highlight', tensor: matrices, part, label: 'diagonal' });
  return copy({ source: part });
}

function matrixSides(op: Op, length: number, shift: number, wanted: readonly number[]): number[] {
  const least = [length + Math.max(-shift, 0), length + Math.max(shift, 0)];
  if (wanted.every((side) => side === -1)) return least.map(() => Math.max(...least));
  const sides = wanted.map((side, which) => {
    if (side === -1 || side >= least[which]) return Math.max(side, least[which]);
    throw op.invalid(`The number of ${which === 0 ? 'rows' : 'columns'} is too small.`);
  });
  if (sides.some((side, which) => side === least[which])) return sides;
  throw op.invalid(
    'The number of rows or columns is not consistent with the specified d_lower, d_upper, and diagonal.',
  );
}

const k = withDefault(
  param((value) => {
    if (isList(value)) throw unsupportedError('Several diagonals at once', 'give one integer for k');
    return toSize(value);
  }),
  0,
);

/** It says how to pad the shorter of several diagonals, so it changes nothing for one. */
const align = withDefault(
  param((value) => {
    if (!/^(LEFT|RIGHT)_(LEFT|RIGHT)$/.test(str(value))) throw unsupportedError(`The alignment ${repr(value)}`);
  }),
  'RIGHT_LEFT',
);
const padding_value = withDefault(operand, 0);

export const diagonals = [
  define('linalg.band_part', {
    doc: 'Keeps so many diagonals below and above the main one, and zeros the rest. -1 keeps a whole side.',
    params: { input: operand, num_lower: operand, num_upper: operand },
    run: ({ input, num_lower, num_upper }) => bandPart(input, num_lower, num_upper),
  }),
  define('linalg.diag', {
    doc: 'Matrices with each lane of the last axis on a diagonal.',
    params: {
      diagonal: tensorLike,
      name: optionOr('diag'),
      k,
      num_rows: withDefault(int, -1),
      num_cols: withDefault(int, -1),
      padding_value,
      align,
    },
    run({ diagonal: lanes, k: shift, num_rows, num_cols, padding_value: padding }) {
      const op = new Op('MatrixDiagV3', [lanes], { name: 'diag' });
      if (lanes.rank === 0) throw op.invalid('diagonal must be at least 1-dim, received shape: []');
      const shape = [
        ...lanes.shape.slice(0, -1),
        ...matrixSides(op, lanes.shape[lanes.rank - 1], shift, [num_rows, num_cols]),
      ];
      const result =
        padding === 0
          ? full(shape, 0, lanes.dtype)
          : copy({ source: broadcastTo(convert(padding, lanes.dtype), shape) });
      assign(diagonalOf(op, result, shift), lanes);
      return result;
    },
  }),
  define('linalg.diag_part', {
    doc: 'A diagonal of each matrix.',
    params: { input: tensorLike, name: optionOr('diag_part'), k, padding_value, align },
    run: ({ input, k: shift }) => diagonalPart(input, shift),
  }),
  define('linalg.set_diag', {
    doc: 'A copy with other values on a diagonal of each matrix.',
    params: { input: operand, diagonal: operand, name: optionOr('set_diag'), k, align },
    run({ input, diagonal: given, k: shift }) {
      const op = new Op('MatrixSetDiagV3', [input, given], { name: 'set_diag' });
      const [source, lanes] = op.matching([input, given]);
      const result = copy({ source });
      const target = diagonalOf(op, result, shift);
      if (!sameShape(target.shape, lanes.shape)) {
        throw op.invalid(
          `Either first dimensions of diagonal don't match input.shape[:-2], or diagonal.shape[:-1] is not equal to the longests diagonal in range [lower_diag_index:upper_diag_index].\nInput shape: ${kernelShape(source.shape)}\nDiagonal shape: ${kernelShape(lanes.shape)}\nExpected diagonal shape: ${kernelShape(target.shape)}`,
        );
      }
      assign(target, lanes);
      return result;
    },
  }),
  define('linalg.tensor_diag', {
    doc: 'A matrix with this vector on its diagonal.',
    params: { diagonal: tensorLike },
    run({ diagonal: lane }) {
      if (lane.rank !== 1) throw unsupportedError('tensor_diag of anything but a vector');
      return embedDiagonal(lane);
    },
  }),
  define('linalg.tensor_diag_part', {
    doc: 'The diagonal of a square matrix.',
    params: { input: tensorLike },
    run({ input }) {
      if (input.rank !== 2) throw unsupportedError('tensor_diag_part of anything but a matrix');
      if (input.shape[0] === input.shape[1]) return diagonalPart(input, 0);
      throw new Op('DiagPart', [input]).invalid(
        `Invalid shape ${kernelShape(input.shape)}: dimensions 0 and 1 do not match.`,
      );
    },
  }),
  define('linalg.trace', {
    doc: 'The sum of the diagonal of each matrix.',
    params: { x: tensorLike },
    run: ({ x }) => reduceSum(diagonalPart(x, 0), -1, false),
  }),
  define('linalg.matrix_transpose', {
    doc: 'A copy with the last two axes swapped.',
    params: { a: tensorLike, name: optionOr('matrix_transpose'), conjugate: off },
    run({ a }) {
      if (a.rank >= 2) return copy({ source: transposedMatrices(a) });
      throw valueError(
        `Argument \`a\` should be a (batch) matrix with rank >= 2.  Received \`a\` = ${format(eager(a), '')} with shape: ${tupleShape(a.shape)}`,
      );
    },
  }),
];
