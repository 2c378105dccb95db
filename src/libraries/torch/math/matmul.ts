// The function behind `@`, and the four kernels that PyTorch picks from by the ranks. Each words its errors differently.

import {
  allAxes,
  broadcastLayout,
  broadcastShapes,
  insertAxis,
  type Layout,
  permuteAxes,
  reshapeLayout,
  sizeOf,
  type Tensor,
} from '../../../engine';
import { matrixProduct } from '../../../ops/products';
import { runtimeError } from '../../../python/core/errors';
import type { Saved, SavingContext } from '../core/calls';
import { compilerTypeName, scalarTypeName } from '../core/dtypes';
import { checkKernel, inWorkingPrecision } from '../core/elementwise';
import { asInnerNode, runTape } from '../core/graph';
import { type Kept, keep } from '../core/keeping';
import { type Operation, operation, WITH_OUT } from '../core/operation';
import { tensor } from '../core/params';
import { laidOut } from '../core/strides';
import { wordFault } from '../core/wording';
import { backwardName } from './pointwise';

/** A factor as a kernel sees it, which may be with its leading axes merged. */
export type Factor = Pick<Tensor, 'shape' | 'dtype'>;

const checkNumeric = ({ dtype }: Factor, kernel: string): void => checkKernel(dtype, { kernel, lacks: ['bool'] });

function checkDot(left: Factor, right: Factor): void {
  if (left.shape.length !== 1 || right.shape.length !== 1)
    throw runtimeError(`1D tensors expected, but got ${left.shape.length}D and ${right.shape.length}D tensors`);
  if (left.dtype !== right.dtype) {
    throw runtimeError(
      `dot : expected both vectors to have same dtype, but found ${scalarTypeName(left.dtype)} and ${scalarTypeName(right.dtype)}`,
    );
  }
  const [[one], [other]] = [left.shape, right.shape];
  if (one !== other) {
    throw runtimeError(
      `inconsistent tensor size, expected tensor [${one}] and src [${other}] to have the same number of elements, but got ${one} and ${other} elements respectively`,
    );
  }
  checkNumeric(left, 'dot');
}

/** `start` is what `addmv` adds the product to. */
export function checkMv(matrix: Factor, vector: Factor, start?: Factor): void {
  if (!start && matrix.shape.length === 0) throw wordFault({ kind: 'axis', axis: 0, rank: 0 });
  const [rows, columns] = matrix.shape;
  const factors = [start ?? { shape: [rows], dtype: vector.dtype }, matrix, vector];
  const ranks = factors.map(({ shape }) => shape.length);
  if (ranks[0] > 1 || ranks[1] !== 2 || ranks[2] !== 1)
    throw runtimeError(`vector + matrix @ vector expected, got ${ranks.join(', ')}`);
  const count = sizeOf(factors[0].shape);
  if (columns !== vector.shape[0] || (count !== rows && count !== 1))
    throw runtimeError(`size mismatch, got input (${count}), mat (${rows}x${columns}), vec (${vector.shape[0]})`);
  const [first, second, third] = factors.map(({ dtype }) => scalarTypeName(dtype));
  if (first !== second || second !== third)
    throw runtimeError(`addmv input tensors must have the same dtype, but got ${first}, ${second}, and ${third}`);
  checkNumeric(matrix, 'addmv_impl_cpu');
}

export function checkMm(left: Factor, right: Factor): void {
  if (left.shape.length !== 2) throw runtimeError('self must be a matrix');
  if (right.shape.length !== 2) throw runtimeError('mat2 must be a matrix');
  if (left.shape[1] !== right.shape[0])
    throw runtimeError(
      `mat1 and mat2 shapes cannot be multiplied (${left.shape.join('x')} and ${right.shape.join('x')})`,
    );
  if (left.dtype !== right.dtype) {
    throw runtimeError(
      `expected m1 and m2 to have the same dtype, but got: ${compilerTypeName(left.dtype)} != ${compilerTypeName(right.dtype)}`,
    );
  }
  checkNumeric(left, 'addmm_impl_cpu_');
}

export function checkBatchRanks(...batches: Factor[]): void {
  const odd = batches.findIndex(({ shape }) => shape.length !== 3);
  if (odd >= 0) throw runtimeError(`batch${odd + 1} must be a 3D tensor`);
}

export function checkScalarTypes(left: Factor, right: Factor): void {
  if (left.dtype === right.dtype) return;
  throw runtimeError(`expected scalar type ${scalarTypeName(left.dtype)} but found ${scalarTypeName(right.dtype)}`);
}

export function checkBmm(left: Factor, right: Factor, kernel = 'bmm'): void {
  checkBatchRanks(left, right);
  const [wanted, found] = [[left.shape[0], left.shape[2]], right.shape.slice(0, 2)].map((pair) => pair.join(', '));
  if (wanted !== found)
    throw runtimeError(
      `Expected size for first two dimensions of batch2 tensor to be: [${wanted}] but got: [${found}].`,
    );
  checkNumeric(left, kernel);
  checkScalarTypes(left, right);
}

/** A factor as `matmul` hands it to a kernel: `layout` is reshaped to `shape`. */
interface Arranged extends Factor {
  readonly tensor: Tensor;
  readonly layout: Layout;
}

const arranged = (tensor: Tensor, layout: Layout = tensor, shape = layout.shape): Arranged => ({
  tensor,
  layout,
  shape,
  dtype: tensor.dtype,
});

const needsGradient = (factor: Tensor): boolean => runTape().slotOf(factor) !== undefined;

/** Whether the rows of all the matrices are evenly spaced, so that they make one tall matrix with no copy. */
function hasEvenRows({ shape, strides }: Layout): boolean {
  return (
    shape.includes(0) || shape.slice(0, -2).every((_, axis) => strides[axis] === strides[axis + 1] * shape[axis + 1])
  );
}

function turned(layout: Layout): Layout {
  const axes = allAxes(layout.shape.length);
  return permuteAxes(layout, axes.toSpliced(-2, 2, ...axes.slice(-2).reverse()));
}

/** A stack times one matrix or vector may be done as a single product. This gives its two factors. */
function folded(left: Tensor, right: Tensor): Arranged[] | undefined {
  const isTurned = right.rank > left.rank;
  const [stack, single] = isTurned ? [right, left] : [left, right];
  if (single.rank > 2) return undefined;
  const [rows, columns] = [stack, single].map((each) => (isTurned ? turned(each) : each));
  if (!needsGradient(single) && (left.rank === 2 || !hasEvenRows(rows))) return undefined;
  return [arranged(stack, rows, [sizeOf(rows.shape.slice(0, -1)), ...rows.shape.slice(-1)]), arranged(single, columns)];
}

function kernelFactors(left: Tensor, right: Tensor): Arranged[] {
  const asRows = left.rank === 1 && right.rank > 1 ? insertAxis(left, 0) : left;
  if (left.rank <= 2 && right.rank <= 2) return [arranged(left, asRows), arranged(right)];
  const batched = (): Arranged[] => {
    const layouts = [asRows, right.rank === 1 ? insertAxis(right, 1) : right];
    const batch = broadcastShapes(layouts.map(({ shape }) => shape.slice(0, -2)));
    return layouts.map((layout, which) => {
      const sides = layout.shape.slice(-2);
      return arranged([left, right][which], broadcastLayout(layout, [...batch, ...sides]), [sizeOf(batch), ...sides]);
    });
  };
  return folded(left, right) ?? batched();
}

function keptOf({ tensor, layout, shape }: Arranged): Kept {
  if (shape === tensor.shape) return { tensor };
  return { tensor: 'layout' in reshapeLayout(layout, shape) ? tensor : undefined, shape };
}

/** Each factor is kept for the gradient of the other. */
export function keepFactors(left: Tensor, right: Tensor, arrange = kernelFactors): void {
  keep(() => {
    const [first, second] = arrange(left, right);
    return [
      needsGradient(first.tensor) ? keptOf(second) : [],
      needsGradient(second.tensor) ? keptOf(first) : [],
    ].flat();
  });
}

/** For factors that the kernel gets as they are. */
export const asGiven = (left: Tensor, right: Tensor): Arranged[] => [arranged(left), arranged(right)];

/** Of factors that have been checked. The result is row-major. */
export function productOf(left: Tensor, right: Tensor): Tensor {
  return laidOut(inWorkingPrecision([left, right], (one, other) => matrixProduct(one, other)));
}

/** By the sum of their factors' ranks. */
const KERNELS: Readonly<Record<number, readonly [name: string, check: (left: Factor, right: Factor) => void]>> = {
  2: ['dot', checkDot],
  3: ['mv', checkMv],
  4: ['mm', checkMm],
  6: ['bmm', checkBmm],
};

/** It keeps nothing, so it is for factors that PyTorch has copied first. */
export function checkedProduct(left: Tensor, right: Tensor): Tensor {
  if (left.rank === 0 || right.rank === 0)
    throw runtimeError(
      `both arguments to matmul need to be at least 1D, but they are ${left.rank}D and ${right.rank}D`,
    );
  const [first, second] = kernelFactors(left, right);
  const [name, check] = KERNELS[first.shape.length + second.shape.length];
  check(first, second);
  return asInnerNode(backwardName(name), [first.tensor, second.tensor], productOf(left, right));
}

export function multiplyMatrices(left: Tensor, right: Tensor): Tensor {
  const product = checkedProduct(left, right);
  keepFactors(left, right);
  return product;
}

/** Each factor is kept for the gradient of the other. */
export function savedFactors(left: Tensor, right: Tensor, { needs }: SavingContext): Saved {
  return [needs(left) && right, needs(right) && left];
}

const NAMES_BY_RANKS: Readonly<Record<string, string>> = {
  '1,1': 'DotBackward0',
  '2,1': 'MvBackward0',
  '1,2': 'SqueezeBackward4',
  '2,2': 'MmBackward0',
};

export function productName(left: Tensor, right: Tensor, { needs, result }: SavingContext): string {
  const isOneMatrix =
    left.rank === 2 || (left.rank === 3 && right.rank === 3 && left.shape[0] === 1 && right.shape[0] > 1);
  if (isOneMatrix && right.rank > 2 && needs(left)) {
    // The product is made transposed, and copied unless that makes no difference.
    return result.size === 0 || result.shape.slice(-2).includes(1) ? 'TransposeBackward0' : 'CloneBackward0';
  }
  return NAMES_BY_RANKS[`${left.rank},${right.rank}`] ?? 'UnsafeViewBackward0';
}

export const matmul = operation('matmul', {
  doc: 'The matrix product over the last two dimensions. The others broadcast.',
  forms: WITH_OUT,
  params: { input: tensor, other: tensor },
  gradFn: ({ input, other }, context) => productName(input, other, context),
  run: ({ input, other }) => multiplyMatrices(input, other),
});

function kernel(name: string, second: string, check: (left: Factor, right: Factor) => void, doc: string): Operation {
  const params: Readonly<Record<string, typeof tensor>> = { input: tensor, [second]: tensor };
  return operation(name, {
    doc,
    forms: WITH_OUT,
    params,
    gradFn: backwardName(name),
    saves: (args, context) => savedFactors(args.input, args[second], context),
    run(args) {
      check(args.input, args[second]);
      return productOf(args.input, args[second]);
    },
  });
}

export const MATRIX_PRODUCTS = [
  matmul,
  kernel('mm', 'mat2', checkMm, 'The product of two matrices.'),
  kernel('bmm', 'mat2', checkBmm, 'The products of two equally long batches of matrices. Nothing broadcasts.'),
  kernel('mv', 'vec', checkMv, 'A matrix times a vector.'),
  kernel('dot', 'tensor', checkDot, 'The sum of the products of two vectors.'),
  kernel('vdot', 'other', checkDot, 'The sum of the products of two vectors.'),
];
