// One call of multi-head attention, by the layer or by `multi_head_attention_forward`.
import { PyTuple } from '../../../../python/containers/sequences';
import type { Arguments } from '../../../../python/core/define';
import { toArray } from '../../../../python/core/iteration';
import { flag, float, int, optional, unsupported, withDefault } from '../../../../python/core/params';
import type { Value } from '../../../../python/core/value';
import { perform } from '../../core/calls';
import { tensorValue } from '../../core/params';
import { assertionError, pythonFunction, send, valueStep, warnUser } from '../../core/python';
import type { TorchTensor } from '../../core/values';
import { nullable } from '../../math/lanes';
import { INTERNAL } from '../functional/define';
import { attendWithHeads, checkMaskType, type Heads, type Weights } from './heads';

const [on, off] = [withDefault(flag, true), withDefault(flag, false)];

export const REQUEST = {
  query: tensorValue,
  key: tensorValue,
  value: tensorValue,
  key_padding_mask: optional(tensorValue),
  need_weights: on,
  attn_mask: optional(tensorValue),
  average_attn_weights: on,
  is_causal: off,
};

export type Request = Arguments<typeof REQUEST>;

type Settings = Pick<Heads, 'width' | 'count' | 'isBatchFirst' | 'addsZeroKey' | 'dropout' | 'isFused'>;

export function attendWith(
  held: Weights<TorchTensor>,
  request: Request,
  settings: Settings,
): [output: Value, weights: Value] {
  const { query, key, value, key_padding_mask, attn_mask, need_weights } = request;
  checkMaskType('key_padding_mask', key_padding_mask?.tensor);
  checkMaskType('attn_mask', attn_mask?.tensor);
  if (key_padding_mask && attn_mask && key_padding_mask.dtype !== attn_mask.dtype)
    warnUser('Support for mismatched key_padding_mask and attn_mask is deprecated. Use same type for both instead.');
  const sources = [query, key, value, key_padding_mask, attn_mask, ...Object.values(held)].filter(
    (source) => source !== undefined,
  );
  const backward = { gradFn: () => 'ViewBackward0', saves: () => [INTERNAL] };
  const results = perform({ sources, backward, areResultsSeparate: true }, () =>
    attendWithHeads({
      ...settings,
      inputs: [query.tensor, key.tensor, value.tensor],
      weights: {
        ...Object.fromEntries(Object.entries(held).map(([name, weight]) => [name, weight?.tensor])),
        outputWeight: held.outputWeight.tensor,
      },
      paddingMask: key_padding_mask?.tensor,
      attentionMask: attn_mask?.tensor,
      isCausal: request.is_causal,
      needsWeights: need_weights,
    }),
  );
  const [output, perHead] = toArray(results);
  const averaged = (): Value =>
    valueStep('mean of the weights over the heads', perHead, () => send(perHead, 'mean', 1));
  const weights = need_weights ? (request.average_attn_weights ? averaged() : perHead) : null;
  if (query.shape.length === 2) return [send(output, 'squeeze', 1), weights && send(weights, 'squeeze', 0)];
  return [settings.isBatchFirst && !settings.isFused ? send(output, 'transpose', 1, 0) : output, weights];
}

const { query, key, value, key_padding_mask, need_weights, attn_mask, average_attn_weights, is_causal } = REQUEST;

export const multiHeadAttentionForward = pythonFunction('torch.nn.functional.multi_head_attention_forward', {
  doc: 'What `MultiheadAttention` computes, with these weights. Positions come first, and in bool masks True may not attend.',
  params: {
    ...{ query, key, value, embed_dim_to_check: int, num_heads: int },
    in_proj_weight: nullable(tensorValue),
    in_proj_bias: nullable(tensorValue),
    bias_k: nullable(tensorValue),
    bias_v: nullable(tensorValue),
    add_zero_attn: flag,
    dropout_p: float,
    out_proj_weight: tensorValue,
    out_proj_bias: nullable(tensorValue),
    ...{ training: on, key_padding_mask, need_weights, attn_mask, use_separate_proj_weight: off },
    q_proj_weight: optional(tensorValue),
    k_proj_weight: optional(tensorValue),
    v_proj_weight: optional(tensorValue),
    ...{ static_k: unsupported, static_v: unsupported, average_attn_weights, is_causal },
  },
  run(args) {
    const { embed_dim_to_check: width, num_heads: count, in_proj_bias, bias_k, bias_v } = args;
    const { in_proj_weight, q_proj_weight, k_proj_weight, v_proj_weight } = args;
    if (width % count !== 0) throw assertionError(`embed_dim ${width} not divisible by num_heads ${count}`);
    const projections = args.use_separate_proj_weight
      ? { q_proj_weight, k_proj_weight, v_proj_weight }
      : { in_proj_weight };
    const held = {
      ...projections,
      in_proj_bias,
      bias_k,
      bias_v,
      outputWeight: args.out_proj_weight,
      outputBias: args.out_proj_bias,
    };
    const dropout = args.training ? args.dropout_p : 0;
    return new PyTuple(
      attendWith(held, args, {
        width,
        count,
        dropout,
        addsZeroKey: args.add_zero_attn,
        isBatchFirst: false,
        isFused: false,
      }),
    );
  },
});
