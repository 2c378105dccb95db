// `linear`, with the checks and the nodes of the kernels that PyTorch picks for it.

import { broadcastLayout, isContiguous, sizeOf, step, type Tensor, view } from '../../../../engine';
import { apply, cast } from '../../../../ops/basics';
import { swapAxes } from '../../../../ops/views';
import { runtimeError } from '../../../../python/core/errors';
import { anything, optional } from '../../../../python/core/params';
import { perform } from '../../core/calls';
import { scalarTypeName } from '../../core/dtypes';
import { inWorkingPrecision } from '../../core/elementwise';
import { asInnerNode, gradFnOf } from '../../core/graph';
import { tensor } from '../../core/params';
import { pythonFunction, setting } from '../../core/python';
import { TorchTensor } from '../../core/values';
import { checkResultShape } from '../../core/writing';
import { checkedProduct, keepFactors, multiplyMatrices } from '../../math/matmul';
import { functional } from './define';

/** Whether PyTorch multiplies and adds in one kernel, on the input's rows. */
function isFused(input: Tensor, bias: Tensor | undefined): bias is Tensor {
  return bias !== undefined && (input.rank === 2 || (isContiguous(input) && (bias.rank === 1 || bias.size === 1)));
}

function checkLinear(input: Tensor, weight: Tensor, bias: Tensor | undefined): void {
  if (input.rank === 0 || weight.rank === 0)
    throw runtimeError(
      `both arguments to linear need to be at least 1D, but they are ${input.rank}D and ${weight.rank}D`,
    );
  if (weight.rank > 2) throw runtimeError(`t() expects a tensor with <= 2 dimensions, but self is ${weight.rank}D`);
  if (!isFused(input, bias)) return;
  for (const [name, { dtype }] of Object.entries({ self: bias, mat1: input }))
    if (dtype !== weight.dtype)
      throw runtimeError(
        `${name} and mat2 must have the same dtype, but got ${scalarTypeName(dtype)} and ${scalarTypeName(weight.dtype)}`,
      );
  if (weight.rank < 2) throw runtimeError('mat2 must be a matrix, got 1-D tensor');
  if (input.shape.at(-1) === weight.shape[1])
    broadcastLayout(bias, [sizeOf(input.shape.slice(0, -1)), weight.shape[0]]);
}

export function linearOf(input: Tensor, weight: Tensor, bias: Tensor | undefined): Tensor {
  checkLinear(input, weight, bias);
  const turned = weight.rank === 2 ? swapAxes(weight, 0, 1) : weight;
  if (!bias) return multiplyMatrices(input, turned);
  const affine = (rows: Tensor, matrix: Tensor, offsets: Tensor): Tensor => {
    const mapped = step('input @ weight.T', () => checkedProduct(rows, matrix));
    const result = step('add the bias', () => apply('add', mapped, cast(offsets, mapped.dtype)));
    checkResultShape(result.shape, mapped.shape);
    if (!isFused(input, bias)) return result;
    // The two steps are one node, whichever of them the backward pass is in.
    for (const part of [mapped, result]) asInnerNode('AddmmBackward0', [offsets, rows, matrix], part);
    return result;
  };
  const result =
    input.dtype === weight.dtype ? inWorkingPrecision([input, turned, bias], affine) : affine(input, turned, bias);
  keepFactors(input, turned);
  return result;
}

const PRODUCT_NAMES = [
  ['DotBackward0', 'MvBackward0'],
  ['SqueezeBackward4', 'MmBackward0'],
];

const affineMap = functional('linear', {
  doc: 'input @ weight.T + bias, over the last dimension.',
  params: { input: tensor, weight: tensor, bias: optional(tensor) },
  gradFn({ input, weight, bias }) {
    if (bias) return isFused(input, bias) ? 'AddmmBackward0' : 'AddBackward0';
    return PRODUCT_NAMES[weight.rank - 1][input.rank - 1] ?? 'UnsafeViewBackward0';
  },
  run: ({ input, weight, bias }) => linearOf(input, weight, bias),
});

export const linear = pythonFunction('torch.nn.functional.linear', {
  doc: affineMap.doc,
  params: { input: anything, weight: anything, bias: setting(null) },
  run({ input, weight, bias }) {
    const result = affineMap.call([input, weight, bias]);
    if (!(result instanceof TorchTensor)) return result;
    const node = gradFnOf(result);

    if (result.tensor.rank === 2 || node?.knownName !== 'AddmmBackward0') return result;
    // PyTorch returns a view of the matrix of rows, and autograd shows it.
    const call = { sources: [result], backward: { gradFn: () => 'ViewBackward0' } };
    return perform(call, () => view(result.tensor, result.tensor));
  },
});
