// Both matrices are packed into narrow panels, and a tile of the result stays in registers while its sums are made.
import type { MatmulArguments } from '../../../engine/backend';
import { type DType, isFloat, itemSize } from '../../../engine/dtype';
import { addressOf, allAxes, sizeOf } from '../../../engine/layout/layout';
import { batchOf, permuteAxes } from '../../../engine/layout/movement';
import type { Tensor } from '../../../engine/tensor';
import { spend, walkCells } from '../../cpu/walk';
import { apply, type Code, i32, isBelow, lesser, minus, plus, times } from '../assembly/instructions';
import { Routine } from '../assembly/routine';
import type { Arena } from '../memory/arena';
import { type Cells, cellsLike, type Job, type Plan } from '../memory/workspace';
import { conversionOf } from '../vectors/conversions';
import { integerSplat, Lanes, shapeOf, shuffle, VECTOR_BYTES } from '../vectors/lanes';
import { multiplyAdd } from '../vectors/multiply-add';
import { copyCells } from './elementwise';

/** With their factors and a product, a larger tile's sums would not fit in the registers of x86-64. */
const TILE_ROWS = 4;
const TILE_ROW_BYTES = 2 * VECTOR_BYTES;
/** So many bytes of the left matrix stay in the second-level cache while every panel of the right passes by. */
const BAND_BYTES = 2 ** 18;
const PRODUCTS_PER_CALL = 2 ** 22;
/** Under so many products, doubles cost nothing that shows, and give the plain kernel's very digits. */
const FEW_PRODUCTS = 2 ** 18;
/** A running sum of singles soon loses digits, so as in BLAS it starts afresh after so many terms. */
const TERMS_OF_SINGLES = 256;
/** Over so many, the sum of those sums loses digits too. */
const LONG_SUM = 2 ** 15;
/** A longer sum could not be stopped in time. */
const DEEPEST = 2 ** 24;

/** It sums `terms` products for each cell, and with `adds` adds that to what the cell holds. A result's row has room for whole tiles. */
function writeProduct(dtype: DType, tileRows: number): Routine {
  const routine = new Routine();
  const [rows, panels, terms, adds, target, rowStep, left, leftStep, right, rightStep] = routine.parameters(10);
  const size = itemSize(dtype);
  const [down, across] = [tileRows, TILE_ROW_BYTES / size].map((count) => new Lanes(routine, count));
  const width = VECTOR_BYTES / size;
  const tile = (top: Code, leftPanel: Code): void => {
    const sums = allAxes(tileRows).map(() => across.each(size, () => integerSplat(1, 0)));
    const [column, row, end] = [leftPanel, right, plus(right, times(terms, i32(TILE_ROW_BYTES)))].map((value) =>
      routine.keep('i32', value),
    );
    routine.while(isBelow(row, end), () => {
      const [fromLeft, fromRight] = [down.load(size, 'dense', column), across.load(size, 'dense', row)];
      for (const [position, vectors] of sums.entries()) {
        const holder = fromLeft[Math.floor(position / width)];
        const factor = down.keep(shuffle(size, holder, holder, () => position % width));
        for (const [at, sum] of vectors.entries())
          routine.set(sum, multiplyAdd(dtype, factor, fromRight[at], sum, dtype === 'float32'));
      }
      routine.advance(column, i32(tileRows * size));
      routine.advance(row, i32(TILE_ROW_BYTES));
    });
    // Rows past the last go to its place, and going backwards lets the real one stay.
    const outputs = sums.map((vectors, position) => {
      const resultRow = lesser(plus(top, i32(position)), minus(rows, i32(1)));
      return { vectors, place: routine.keep('i32', plus(target, times(resultRow, rowStep))) };
    });
    routine.when(adds, () => {
      for (const { vectors, place } of outputs)
        for (const [at, old] of across.load(size, 'dense', place).entries())
          routine.set(vectors[at], apply(`${shapeOf(dtype)}.add`, vectors[at], old));
    });
    for (const { vectors, place } of outputs.reverse()) across.store(size, 'dense', place, i32(size), vectors);
  };
  routine.count(panels, () => {
    const leftPanel = routine.keep('i32', left);
    const nextTile = (top: Code): void => {
      tile(top, leftPanel);
      routine.advance(leftPanel, leftStep);
    };
    routine.count(rows, nextTile, tileRows);
    routine.advance(right, rightStep);
    routine.advance(target, i32(TILE_ROW_BYTES));
  });
  return routine;
}

function matrixAt({ shape, strides, dtype }: Cells, offset: number): Cells {
  return { shape: shape.slice(-2), strides: strides.slice(-2), offset, dtype };
}

/** The columns past the last are set to zero, since what was there might be slow to multiply. */
function pack(arena: Arena, panels: Cells, matrix: Cells): void {
  const [count, depth, width] = panels.shape;
  const [down, across] = matrix.strides;
  const whole = Math.floor(matrix.shape[1] / width);
  const startOf = (panel: number): number => panels.offset + panel * depth * width * itemSize(panels.dtype);
  const copyPanels = (first: number, shape: readonly number[]): void => {
    const layout = { shape, strides: [width * across, down, across], offset: addressOf(matrix, [0, first * width]) };
    copyCells(arena, { ...panels, shape, offset: startOf(first) }, cellsLike(matrix, layout));
  };
  if (whole > 0) copyPanels(0, [whole, depth, width]);
  if (whole === count) return;
  arena.bytes.fill(0, startOf(whole), startOf(count));
  copyPanels(whole, [1, depth, matrix.shape[1] - whole * width]);
}

function multiply(arena: Arena, target: Cells, left: Cells, right: Cells): void {
  const { dtype } = left;
  const [[rows], [, depth, tileRows], [count, , width]] = [target.shape, left.shape, right.shape];
  const kernel = arena.kernel(`matmul ${dtype} ${tileRows}`, () => writeProduct(dtype, tileRows));
  const terms = dtype === 'float32' ? Math.min(depth, TERMS_OF_SINGLES) : depth;
  const band = Math.min(rows, tileRows * Math.ceil(BAND_BYTES / (tileRows * terms * itemSize(dtype))));
  const stretch = Math.ceil(PRODUCTS_PER_CALL / (band * terms * width));
  for (let top = 0; top < rows; top += band) {
    for (let term = 0; term < depth; term += terms) {
      for (let first = 0; first < count; first += stretch) {
        const sizes = [Math.min(band, rows - top), Math.min(stretch, count - first), Math.min(terms, depth - term)];
        const placeIn = (cells: Cells, ...cell: number[]): number[] => [addressOf(cells, cell), cells.strides[0]];
        kernel(
          ...sizes,
          term,
          ...placeIn(target, top, first * width),
          ...placeIn(left, top / tileRows, term, 0),
          ...placeIn(right, first, term, 0),
        );
        spend(sizeOf(sizes));
      }
    }
  }
}

function workingDtype({ dtype, size, shape }: Tensor, depth: number): DType {
  if (!isFloat(dtype)) return itemSize(dtype) === 8 ? 'int64' : 'int32';
  const isWorthSingles = size * depth >= FEW_PRODUCTS && depth <= LONG_SUM && shape[shape.length - 1] > 1;
  return dtype !== 'float64' && isWorthSingles ? 'float32' : 'float64';
}

export function matmul(result: Tensor, { left, right }: MatmulArguments): Plan | undefined {
  const [rows, columns] = result.shape.slice(-2);
  const depth = left.shape[left.rank - 1];
  const dtype = workingDtype(result, depth);
  if (result.dtype === 'bool' || depth === 0 || depth > DEEPEST || !conversionOf(dtype, result.dtype)) return undefined;
  const [height, width] = [rows === 1 ? 1 : TILE_ROWS, TILE_ROW_BYTES / itemSize(dtype)];
  const isDirect = dtype === result.dtype && columns % width === 0 && result.strides[result.rank - 1] === 1;
  const run = ({ arena, place, scratch: [leftPanels, rightPanels, sums] }: Job): void => {
    const [target, first, second] = [result, left, right].map(place);

    let packedFrom: number | undefined;
    walkCells([target, first, second].map(batchOf), ([to, fromLeft, fromRight]) => {
      pack(arena, leftPanels, cellsLike(first, permuteAxes(matrixAt(first, fromLeft), [1, 0])));
      if (fromRight !== packedFrom) pack(arena, rightPanels, matrixAt(second, fromRight));
      packedFrom = fromRight;
      multiply(arena, isDirect ? matrixAt(target, to) : sums, leftPanels, rightPanels);
      if (!isDirect) copyCells(arena, matrixAt(target, to), { ...sums, shape: [rows, columns] });
    });
  };
  const count = Math.ceil(columns / width);
  const shapes = [
    [Math.ceil(rows / height), depth, height],
    [count, depth, width],
    isDirect ? [] : [rows, count * width],
  ];
  return { inputs: [left, right], scratch: shapes.map((shape) => ({ shape, dtype })), run };
}
