// `@` and the other products that broadcast over leading axes.

import {
  allAxes,
  assign,
  type DType,
  FaultError,
  fitsInto,
  type Layout,
  permuteAxes,
  type Shape,
  type Tensor,
  tryBroadcastShapes,
} from '../../../engine';
import { cast } from '../../../ops/basics';
import { matrixProduct } from '../../../ops/products';
import { moveAxis, squeeze, unsqueeze } from '../../../ops/views';
import type { Definition, NativeFunction, Params } from '../../../python/core/define';
import { type PythonError, unsupportedError, valueError } from '../../../python/core/errors';
import {
  flag,
  int,
  keywordOnly,
  optional,
  positionalOnly,
  unsupported,
  withDefault,
} from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { casting, checkAxis, dtypeLike, memoryLayout, tensorLike } from '../core/define';
import { toTensor } from '../core/from-python';
import { type Casting, canCast, promote } from '../core/promotion';
import { iterationOrder, type Order, walkOrder } from '../core/result-order';
import { laidOut } from '../core/results';
import type { NDArray } from '../core/values';
import { keepsSubclass } from '../creation/options';
import { checkCombinedErrors } from '../ufuncs/float-errors';
import { outArray } from '../ufuncs/operands';
import { outOrNew } from '../ufuncs/reduce';
import { remapped, remappingError } from '../ufuncs/remapping';
import { CoreUfunc, castingError } from '../ufuncs/ufunc';

interface Product {
  readonly name: string;
  readonly signature: string;
  /** How many trailing axes each operand gives to one product: 1 for vectors, 2 for matrices. */
  coreRanks(left: Tensor, right: Tensor): readonly [number, number];
}

interface ProductOptions {
  readonly out?: NDArray;
  readonly casting?: Casting;
  readonly order?: Order;
  readonly dtype?: DType;
}

const MATMUL: Product = {
  name: 'matmul',
  signature: '(n?,k),(k,m?)->(n?,m?)',
  coreRanks: (left, right) => [left.rank > 1 ? 2 : 1, right.rank > 1 ? 2 : 1],
};
const VECDOT: Product = { name: 'vecdot', signature: '(n),(n)->()', coreRanks: () => [1, 1] };
const MATVEC: Product = { name: 'matvec', signature: '(m,n),(n)->(m)', coreRanks: () => [2, 1] };
const VECMAT: Product = { name: 'vecmat', signature: '(n),(n,m)->(m)', coreRanks: () => [1, 2] };

function coreMismatch(
  { name, signature }: Product,
  operand: string,
  axis: number,
  found: number,
  expected: number,
): PythonError {
  return valueError(
    `${name}: ${operand} has a mismatch in its core dimension ${axis}, with gufunc signature ${signature} (size ${found} is different from ${expected})`,
  );
}

function checkOutput(product: Product, out: Shape, result: Shape, coreRank: number): void {
  for (let axis = 0; axis < coreRank && out.length >= coreRank; axis++) {
    const [found, expected] = [out, result].map((shape) => shape[shape.length - coreRank + axis]);
    if (found !== expected) throw coreMismatch(product, 'Output operand 0', axis, found, expected);
  }
  if (!fitsInto(result, out)) throw new FaultError({ kind: 'broadcast', shapes: [result, out] });
}

/** Checks the shapes, and gives the layouts of the leading axes and the shape of one product. */
function splitShapes(
  product: Product,
  left: Tensor,
  right: Tensor,
): { batches: Layout[]; batchRank: number; core: Shape } {
  const ranks = product.coreRanks(left, right);
  const batches = [left, right].map((tensor, which) => {
    if (tensor.rank >= ranks[which]) return permuteAxes(tensor, allAxes(tensor.rank - ranks[which]));
    throw valueError(
      `${product.name}: Input operand ${which} does not have enough dimensions (has ${tensor.rank}, gufunc core with signature ${product.signature} requires ${ranks[which]})`,
    );
  });
  const [expected, found] = [left.shape[left.rank - 1], right.shape[right.rank - ranks[1]]];
  if (found !== expected) throw coreMismatch(product, 'Input operand 1', 0, found, expected);
  const core = [...left.shape.slice(-ranks[0], -1), ...(ranks[1] === 2 ? right.shape.slice(-1) : [])];
  const batchRank = Math.max(...batches.map(({ shape }) => shape.length));
  if (tryBroadcastShapes(batches.map(({ shape }) => shape))) return { batches, batchRank, core };
  const absent = (count: number): undefined[] => new Array(count).fill(undefined);
  const described = [left, right].map(({ shape }, which) =>
    remapped(shape, [
      ...absent(batchRank - batches[which].shape.length),
      ...batches[which].shape,
      ...absent(core.length),
    ]),
  );
  throw remappingError(described, `(${core.join(',')})`);
}

function multiplyCores(product: Product, left: Tensor, right: Tensor, options: ProductOptions = {}): Tensor {
  const { name } = product;
  const { casting: rule = 'same_kind', dtype = promote(left.dtype, right.dtype), order } = options;
  const out = options.out?.writable('output array');
  for (const [which, { dtype: own }] of [left, right].entries()) {
    if (!canCast(own, dtype, rule)) throw castingError(name, `input ${which}`, own, dtype, rule);
  }
  if (out && !canCast(dtype, out.dtype, rule)) throw castingError(name, 'output', dtype, out.dtype, rule);
  const { batches, batchRank, core } = splitShapes(product, left, right);
  // A lone vector needs no help, but a batch of them must be told apart from a matrix.
  const [isRows, isColumns] = product
    .coreRanks(left, right)
    .map((rank, which) => rank === 1 && batches[which].shape.length > 0);
  const first = isRows || (isColumns && left.rank === 1) ? unsqueeze(left, [left.rank - 1]) : left;
  const second = isColumns || (isRows && right.rank === 1) ? unsqueeze(right, [right.rank]) : right;
  const whole = matrixProduct(cast(first, dtype), cast(second, dtype), iterationOrder(batches, batchRank));
  const added = [...(first === left ? [] : [batchRank]), ...(second === right ? [] : [batchRank + 1])];
  const compact = added.length === 0 ? whole : squeeze(whole, added);
  const result = !order || order === 'K' ? compact : laidOut(compact, walkOrder([left, right], compact.rank, order));
  checkCombinedErrors(name, [left, right], result);
  if (!out) return result;
  checkOutput(product, out.shape, result.shape, core.length);
  assign(out, result);
  return out;
}

export function matmulOf(left: Tensor, right: Tensor): Tensor {
  return multiplyCores(MATMUL, left, right);
}

/** `left @ right`, or with `out`, `left @= right`. */
export function matrixOperator(left: Value, right: Value, out?: NDArray): Value {
  const [first, second] = [toTensor(left), toTensor(right)];
  if (out && (first.rank < 1 || second.rank < 2)) {
    throw valueError(
      'inplace matrix multiplication requires the first operand to have at least one and the second at least two dimensions.',
    );
  }
  return outOrNew(multiplyCores(MATMUL, first, second, { out }), out);
}

const PARAMS = {
  x1: positionalOnly(tensorLike),
  x2: positionalOnly(tensorLike),
  out: optional(outArray),
  axes: keywordOnly(unsupported),
  casting: keywordOnly(withDefault(casting, 'same_kind')),
  order: keywordOnly(memoryLayout('K')),
  dtype: keywordOnly(optional(dtypeLike)),
  subok: keywordOnly(keepsSubclass(true)),
  signature: keywordOnly(unsupported),
};

function defineProduct<Declared extends Params>(product: Product, definition: Definition<Declared>): NativeFunction {
  return new CoreUfunc(product.name, product.signature, definition as Definition<Params>);
}

function productFunction(product: Product, doc: string): NativeFunction {
  return defineProduct(product, {
    doc,
    params: PARAMS,
    run: (args) => outOrNew(multiplyCores(product, args.x1, args.x2, args), args.out),
  });
}

export const matmul = productFunction(MATMUL, 'Multiplies the matrices in the last two axes, broadcasting the others.');
export const matvec = productFunction(MATVEC, 'Multiplies each matrix by a vector on its right.');
export const vecmat = productFunction(VECMAT, 'Multiplies each vector by a matrix on its right.');

export const vecdot = defineProduct(VECDOT, {
  doc: 'The dot products of the vectors along one axis, broadcasting the others.',
  params: { ...PARAMS, axis: keywordOnly(optional(int)), keepdims: keywordOnly(withDefault(flag, false)) },
  run({ x1, x2, axis, keepdims, ...options }) {
    const [left, right] = [x1, x2].map((tensor) =>
      axis === undefined || tensor.rank === 0
        ? tensor
        : moveAxis(tensor, checkAxis(axis, tensor.rank), tensor.rank - 1),
    );
    if (keepdims && options.out) throw unsupportedError('numpy.vecdot with both out and keepdims');
    const result = multiplyCores(VECDOT, left, right, options);
    return outOrNew(keepdims ? unsqueeze(result, [checkAxis(axis ?? -1, result.rank + 1)]) : result, options.out);
  },
});
