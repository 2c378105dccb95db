// `nn.MultiheadAttention`.
import { PyTuple } from '../../../../python/containers/sequences';
import { getAttribute } from '../../../../python/core/attributes';
import { call } from '../../../../python/core/calling';
import { toFloat } from '../../../../python/core/conversion';
import { valueError } from '../../../../python/core/errors';
import { flag, int, optional, withDefault } from '../../../../python/core/params';
import type { Value } from '../../../../python/core/value';
import { dtypeObject } from '../../core/dtypes';
import { gradMode, requiresGrad } from '../../core/graph';
import { assertionError, floatSetting, send, setAttributes } from '../../core/python';
import type { TorchTensor } from '../../core/values';
import { boundFor, fillNormally, fillUniformly, xavierDeviation } from '../init';
import { addParameters, isSet, layer, placement, sizeIn, tensorIn, withEach } from '../layers/define';
import { outputProjectionType } from '../layers/linear';
import type { Module } from '../module';
import { tensorsIn } from '../module/tree';
import { attendWith, REQUEST, type Request } from './forward';
import { WEIGHT_NAMES } from './heads';

const [on, off] = [withDefault(flag, true), withDefault(flag, false)];

/** Whether autograd has no interest in this input or in the module's parameters. */
export function isInference(module: Module, input: TorchTensor): boolean {
  return (
    !isSet(module, 'training') &&
    !(gradMode().isEnabled && [input, ...tensorsIn(module, '_parameters')].some(requiresGrad))
  );
}

/** Whether it is built as PyTorch's fused kernels for inference need. */
export function isFusable(attention: Module): boolean {
  const isPacked = ['in_proj_weight', 'in_proj_bias'].every((name) => tensorIn(attention, name));
  const isPlain = !tensorIn(attention, 'bias_k') && !isSet(attention, 'add_zero_attn');
  return isPacked && isPlain && isSet(attention, 'batch_first') && sizeIn(attention, 'num_heads') % 2 === 0;
}

function takesFusedPath(module: Module, { query, key, value, key_padding_mask, attn_mask }: Request): boolean {
  const hasBoolMasks = [key_padding_mask, attn_mask].every((mask) => !mask || mask.dtype === 'bool');
  const isSelfAttention = query === key && key === value && query.shape.length === 3;
  return hasBoolMasks && isSelfAttention && isFusable(module) && isInference(module, query);
}

export function attend(module: Module, request: Request, isFused: boolean): [output: Value, weights: Value] {
  const projection = getAttribute(module, 'out_proj');
  const [outputWeight, outputBias] = ['weight', 'bias'].map((name) => tensorIn(projection, name));
  if (!outputWeight) throw assertionError('out_proj has no weight');
  const own = Object.fromEntries(WEIGHT_NAMES.map((name) => [name, tensorIn(module, name)]));
  return attendWith({ ...own, outputWeight, outputBias }, request, {
    width: sizeIn(module, 'embed_dim'),
    count: sizeIn(module, 'num_heads'),
    isBatchFirst: isSet(module, 'batch_first'),
    addsZeroKey: isSet(module, 'add_zero_attn'),
    dropout: isSet(module, 'training') && !isFused ? toFloat(getAttribute(module, 'dropout')) : 0,
    isFused,
  });
}

export const multiheadAttentionType = layer('activation.MultiheadAttention', {
  doc: 'Attention with several heads, between learned projections. In its bool masks True may not attend.',
  params: {
    embed_dim: int,
    num_heads: int,
    dropout: floatSetting(0),
    bias: on,
    add_bias_kv: off,
    add_zero_attn: off,
    kdim: optional(int),
    vdim: optional(int),
    batch_first: off,
    ...placement,
  },
  realNames: 'merge_masks',
  build(module, args) {
    const {
      embed_dim,
      num_heads,
      dropout,
      bias,
      add_zero_attn,
      kdim = embed_dim,
      vdim = embed_dim,
      batch_first,
      dtype,
    } = args;
    if (embed_dim <= 0 || num_heads <= 0)
      throw valueError(
        `embed_dim and num_heads must be greater than 0, got embed_dim=${embed_dim} and num_heads=${num_heads} instead`,
      );
    if (embed_dim % num_heads !== 0) throw assertionError('embed_dim must be divisible by num_heads');
    const isPacked = kdim === embed_dim && vdim === embed_dim;
    setAttributes(module, {
      embed_dim,
      kdim,
      vdim,
      _qkv_same_embed_dim: isPacked,
      num_heads,
      dropout,
      batch_first,
      add_zero_attn,
    });
    addParameters(module, dtype, {
      in_proj_weight: isPacked && [3 * embed_dim, embed_dim],
      q_proj_weight: !isPacked && [embed_dim, embed_dim],
      k_proj_weight: !isPacked && [embed_dim, kdim],
      v_proj_weight: !isPacked && [embed_dim, vdim],
      in_proj_bias: bias && [3 * embed_dim],
      bias_k: args.add_bias_kv && [1, 1, embed_dim],
      bias_v: args.add_bias_kv && [1, 1, embed_dim],
    });
    const out_proj = call(outputProjectionType, [embed_dim, embed_dim, bias, null, dtype ? dtypeObject(dtype) : null]);
    setAttributes(module, { head_dim: embed_dim / num_heads, out_proj });
  },
  resetName: '_reset_parameters',
  reset(module) {
    withEach(module, WEIGHT_NAMES.slice(0, 4), (weight) => fillUniformly(weight, boundFor(xavierDeviation(weight))));
    withEach(module, ['in_proj_bias'], (bias) => send(bias, 'zero_'));
    withEach(getAttribute(module, 'out_proj'), ['bias'], (bias) => send(bias, 'zero_'));
    withEach(module, ['bias_k', 'bias_v'], (bias) => fillNormally(bias, xavierDeviation(bias)));
  },
  inputs: REQUEST,
  forward: (module, request) => new PyTuple(attend(module, request, takesFusedPath(module, request))),
});
