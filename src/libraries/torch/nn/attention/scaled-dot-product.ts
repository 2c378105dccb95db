// PyTorch has a fused kernel for the usual case and a composed one for the rest. They differ in layout and in checks.

import { isFloat, isHalf, type Tensor } from '../../../../engine';
import { runtimeError, unsupportedError } from '../../../../python/core/errors';
import { keywordOnly, optional, withDefault } from '../../../../python/core/params';
import { wrapDim } from '../../core/dims';
import { compilerTypeName } from '../../core/dtypes';
import { inWorkingPrecision } from '../../core/elementwise';
import { requiresGrad } from '../../core/graph';
import { bool, float, tensor } from '../../core/params';
import { laidOut, preservedStrides } from '../../core/strides';
import type { TorchTensor } from '../../core/values';
import { floatDefault, generalNumber } from '../../math/numbers';
import { functional, INTERNAL } from '../functional/define';
import { maskOrBias, withoutBias } from './bias';
import { asFusedKernel } from './fused';
import { mayUse } from './kernels';
import { type AttentionMask, causalMask, dropped, masked, mixed, scoresOf, sharedHeads, weightsOf } from './steps';

interface Attending {
  readonly query: Tensor;
  readonly key: Tensor;
  readonly value: Tensor;
  readonly attn_mask: TorchTensor | undefined;
  readonly dropout_p: number;
  readonly is_causal: boolean;
  readonly scale: number | undefined;
  readonly enable_gqa: boolean;
}

function checkOperands({ query, key, value, attn_mask, dropout_p }: Attending): void {
  const [first, second, third] = [query, key, value].map(({ dtype }) => compilerTypeName(dtype));
  if (first !== second || first !== third)
    throw runtimeError(
      `Expected query, key, and value to have the same dtype, but got query.dtype: ${first} key.dtype: ${second} and value.dtype: ${third} instead.`,
    );
  if (Math.min(query.rank, key.rank, value.rank) < 2)
    throw runtimeError(
      `Expected query, key, and value to all be  at least 2 dimensional, but got query.dim: ${query.rank} key.dim: ${key.rank} and value.dim: ${value.rank} instead.`,
    );
  if (attn_mask && !['bool', 'float32', query.dtype].includes(attn_mask.dtype))
    throw runtimeError(
      `Expected attn_mask dtype to be bool or float or to match query dtype, but got attn_mask.dtype: ${compilerTypeName(attn_mask.dtype)} and  query.dtype: ${first} instead.`,
    );
  if (!isFloat(query.dtype))
    throw runtimeError(`expected m1 and m2 to have the same dtype, but got: float != ${first}`);
  if (dropout_p > 1)
    throw runtimeError(`dropout probability has to be between 0 and 1, but got ${generalNumber(dropout_p)}`);
}

function mayFuse({ query, key, value, dropout_p, enable_gqa }: Attending): boolean {
  const fits = ({ rank, shape, strides, size }: Tensor): boolean =>
    rank === 4 &&
    size > 0 &&
    shape[0] === query.shape[0] &&
    (enable_gqa ? shape[1] === key.shape[1] || shape === query.shape : shape[1] === query.shape[1]) &&
    shape[3] === query.shape[3] &&
    strides[3] === 1;
  return mayUse('fused') && dropout_p === 0 && [query, key, value].every(fits);
}

function isFused(args: Attending): boolean {
  const { attn_mask } = args;
  return mayFuse(args) && (!attn_mask || (!requiresGrad(attn_mask) && [2, 4].includes(attn_mask.tensor.rank)));
}

function masksOf(args: Attending): AttentionMask[] {
  const { query, key, attn_mask, is_causal } = args;
  const mask = attn_mask?.tensor;
  if (mask && mask.rank < 2 && mayFuse(args)) wrapDim(-2, mask.rank);
  if (mask && is_causal && !isFused(args))
    throw runtimeError('_scaled_dot_product_attention: Explicit attn_mask should not be set when is_causal=True');
  return [
    ...(is_causal ? [causalMask(query.shape[query.rank - 2], key.shape[key.rank - 2], isFused(args))] : []),
    ...(mask ? [{ name: 'attn_mask', mask, aligned: mask, meaning: 'keeps' } as const] : []),
  ];
}

function groupedHeads({ query, key, value }: Attending): number {
  const [heads, ...others] = [query, key, value].map(({ shape, rank }) => shape[wrapDim(-3, rank)]);
  if (others.every((count) => heads % count === 0)) return heads;
  throw runtimeError('Number of heads in key and value must divide the number of heads in ');
}

function attended(args: Attending): Tensor {
  checkOperands(args);
  if (!isFused(args) && !mayUse('composed'))
    throw runtimeError(
      mayUse('fused')
        ? 'No available kernel. Aborting execution.'
        : 'No viable backend for scaled_dot_product_attention was found. This is likely due to turning off both the math kernel and the fused kernels.',
    );
  if (isFused(args) && args.key.shape[2] !== args.value.shape[2])
    throw unsupportedError('Attention with more or fewer values than keys', "PyTorch's fused kernel does not notice");
  const heads = args.enable_gqa ? groupedHeads(args) : undefined;
  const result = inWorkingPrecision([args.query, args.key, args.value], (query, key, value) => {
    const scores = scoresOf(query, heads ? sharedHeads('key', key, heads) : key, args.scale);
    const visible = masksOf(args).reduce(masked, scores);
    const weights = dropped(weightsOf(visible, 'zero'), args.dropout_p);
    const values = heads ? sharedHeads('value', value, heads) : value;
    const mixture = mixed(weights, values);
    return isFused(args) ? asFusedKernel(mixture, visible, values, args.attn_mask !== undefined) : mixture;
  });
  return laidOut(result, isFused(args) ? preservedStrides(args.query) : undefined);
}

export const scaledDotProductAttention = functional('scaled_dot_product_attention', {
  doc: 'softmax(query @ key.T / sqrt(width)) @ value. In a bool mask True may attend; a float mask is added.',
  params: {
    query: tensor,
    key: tensor,
    value: tensor,
    attn_mask: optional(maskOrBias),
    dropout_p: floatDefault(float, 0),
    is_causal: withDefault(bool, false),
    scale: keywordOnly(optional(float)),
    enable_gqa: keywordOnly(withDefault(bool, false)),
  },
  gradFn(args, { result }) {
    if (isFused(withoutBias(args))) return 'ScaledDotProductFlashAttentionForCpuBackward0';
    if (isHalf(result.dtype)) return 'ToCopyBackward0';
    return result.rank === 2 ? 'MmBackward0' : 'UnsafeViewBackward0';
  },
  saves: (args, { result }) => (isFused(withoutBias(args)) ? [args.query, args.key, args.value, result] : [INTERNAL]),
  run: (args) => attended(withoutBias(args)),
});
