import type { MatmulArguments } from '../../engine/backend';
import { isFloat } from '../../engine/dtype';
import { batchOf } from '../../engine/layout/movement';
import type { Tensor } from '../../engine/tensor';
import { decoder, elementsOf, encoder } from './arrays';
import { binaryFunction } from './functions';
import { spend, walkCells } from './walk';

const LONG_ROW = 2 ** 20 - 1;

/** One inner product of broadcast vectors can outlast the time limit. */
function spendOnLongRow(index: number): void {
  if ((index & LONG_ROW) === LONG_ROW) spend(LONG_ROW);
}

/** Sets one element of the result to the inner product of the row and the column that start at these addresses. */
function innerProduct(
  result: Tensor,
  { left, right }: MatmulArguments,
): (to: number, row: number, column: number) => void {
  const { dtype } = result;
  const [output, first, second] = [result, left, right].map(elementsOf);
  const [depth, rowStep, columnStep] = [
    left.shape[left.rank - 1],
    left.strides[left.rank - 1],
    right.strides[right.rank - 2],
  ];
  if (isFloat(dtype)) {
    const [decode, encode] = [decoder(dtype), encoder(dtype)];
    return (to, row, column) => {
      let sum = 0;
      for (let index = 0; index < depth; index++) {
        sum +=
          (decode(first[row + index * rowStep]) as number) * (decode(second[column + index * columnStep]) as number);
        spendOnLongRow(index);
      }
      output[to] = encode(sum);
    };
  }
  const [add, multiply] = [binaryFunction('add', dtype), binaryFunction('multiply', dtype)];
  return (to, row, column) => {
    for (let index = 0; index < depth; index++) {
      output[to] = add(output[to], multiply(first[row + index * rowStep], second[column + index * columnStep]));
      spendOnLongRow(index);
    }
  };
}

export function matmul(result: Tensor, args: MatmulArguments): void {
  const { left, right } = args;
  const [rows, columns] = result.shape.slice(-2);
  const [toRow, toColumn] = result.strides.slice(-2);
  const [nextRow, nextColumn] = [left.strides[left.rank - 2], right.strides[right.rank - 1]];
  const [product, depth] = [innerProduct(result, args), left.shape[left.rank - 1]];
  if (result.size === 0) return;
  walkCells([result, left, right].map(batchOf), ([to, first, second]) => {
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        product(to + row * toRow + column * toColumn, first + row * nextRow, second + column * nextColumn);
        spend(depth);
      }
    }
  });
}
