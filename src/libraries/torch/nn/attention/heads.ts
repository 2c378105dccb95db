// What `MultiheadAttention` computes. In both of its masks True means "may not attend".

import { isFloat, note, sameShape, step, type Tensor } from '../../../../engine';
import { cast, full } from '../../../../ops/basics';
import { concatenate } from '../../../../ops/concatenate';
import { padWithValue } from '../../../../ops/pad';
import { broadcastTo, narrow, permute, reshape, swapAxes, unsqueeze } from '../../../../ops/views';
import { runtimeError } from '../../../../python/core/errors';
import { compilerTypeName } from '../../core/dtypes';
import { runTape } from '../../core/graph';
import { assertionError } from '../../core/python';
import { laidOut } from '../../core/strides';
import { sizeText, torchSizeText, wordFault } from '../../core/wording';
import { pairText } from '../functional/define';
import { linearOf } from '../functional/linear';
import { asFusedKernel } from './fused';
import { mayUse } from './kernels';
import { type AttentionMask, causalMask, dropped, masked, mixed, scoresOf, weightsOf } from './steps';

export const WEIGHT_NAMES = [
  'in_proj_weight',
  'q_proj_weight',
  'k_proj_weight',
  'v_proj_weight',
  'in_proj_bias',
  'bias_k',
  'bias_v',
] as const;

export type Weights<Held = Tensor> = Partial<Record<(typeof WEIGHT_NAMES)[number] | 'outputBias', Held>> & {
  readonly outputWeight: Held;
};

export interface Heads {
  /** The query, the key and the value, as they were given. */
  readonly inputs: readonly Tensor[];
  readonly weights: Weights;
  readonly width: number;
  readonly count: number;
  readonly isBatchFirst: boolean;
  readonly addsZeroKey: boolean;
  readonly dropout: number;
  readonly paddingMask: Tensor | undefined;
  readonly attentionMask: Tensor | undefined;
  readonly isCausal: boolean;
  readonly needsWeights: boolean;
  /** PyTorch's kernel for inference. It takes any mask for a bool one, ignores `isCausal`, and gives rows batch first. */
  readonly isFused: boolean;
}

export function checkMaskType(name: string, mask: Tensor | undefined): void {
  if (mask && mask.dtype !== 'bool' && !isFloat(mask.dtype))
    throw assertionError(`only bool and floating types of ${name} are supported`);
}

function checkRanks({ inputs: [query, key, value], paddingMask, attentionMask }: Heads): void {
  const { rank } = query;
  if (rank !== 2 && rank !== 3)
    throw assertionError(`query should be unbatched 2D or batched 3D tensor but received ${rank}-D query tensor`);
  const complaint = (rest: string): Error =>
    assertionError(`For ${rank === 3 ? '' : 'un'}batched (${rank}-D) \`query\`, expected ${rest}`);
  if (key.rank !== rank || value.rank !== rank)
    throw complaint(
      `\`key\` and \`value\` to be ${rank}-D but found ${key.rank}-D and ${value.rank}-D tensors respectively`,
    );
  if (paddingMask && paddingMask.rank !== rank - 1)
    throw complaint(
      `\`key_padding_mask\` to be \`None\` or ${rank - 1}-D but found ${paddingMask.rank}-D tensor instead`,
    );
  if (attentionMask && attentionMask.rank !== 2 && attentionMask.rank !== 3)
    throw complaint(`\`attn_mask\` to be \`None\`, 2-D or 3-D but found ${attentionMask.rank}-D tensor instead`);
}

/** Each is (batch, position, feature). */
function checkSizes({ width, count, weights }: Heads, [query, key, value]: readonly Tensor[]): void {
  if (query.shape[2] !== width)
    throw assertionError(`was expecting embedding dimension of ${width}, but got ${query.shape[2]}`);
  const [keys, values] = [key, value].map(({ shape: [batch, length, features] }) =>
    weights.in_proj_weight ? [length, batch, features] : [length, batch],
  );
  if (!sameShape(keys, values))
    throw assertionError(
      weights.in_proj_weight
        ? `key shape ${torchSizeText(keys)} does not match value shape ${torchSizeText(values)}`
        : `key's sequence and batch dims ${torchSizeText(keys)} do not match value's ${torchSizeText(values)}`,
    );
  const [batch] = query.shape;
  if (key.shape[0] !== batch)
    throw wordFault({
      kind: 'reshape',
      shape: [key.shape[1], batch * count, width / count],
      size: key.shape[0] * key.shape[1] * width,
    });
}

function checkedAttentionMask(heads: Heads, mask: Tensor, batch: number, lengths: readonly number[]): Tensor {
  const wanted = mask.rank === 2 ? lengths : [batch * heads.count, ...lengths];
  if (sameShape(mask.shape, wanted)) return mask.rank === 2 ? mask : reshape(mask, [batch, heads.count, ...lengths]);
  if (mask.rank === 3 && heads.inputs[0].rank === 2)
    throw assertionError(`Expected \`attn_mask\` shape to be ${pairText(wanted)} but got ${torchSizeText(mask.shape)}`);
  if (heads.isFused) {
    if (mask.rank === 3 && mask.size % (batch * lengths[0] * lengths[1]) === 0)
      throw runtimeError('For mask_type == 2 mask shape should match input shape');
    const shape = mask.rank === 2 ? [1, 1, ...lengths] : [batch, -1, ...lengths];
    throw runtimeError(`shape '${sizeText(shape)}' is invalid for input of size ${mask.size}`);
  }
  throw runtimeError(
    `The shape of the ${mask.rank}D attn_mask is ${torchSizeText(mask.shape)}, but should be ${pairText(wanted)}.`,
  );
}

function checkedPaddingMask({ isFused }: Heads, mask: Tensor, batch: number, length: number): Tensor {
  const given = mask.rank === 1 ? [1, ...mask.shape] : mask.shape;
  const axis = [batch, length].findIndex((wanted, own) => given[own] !== wanted);
  if (axis < 0) return reshape(mask, [batch, 1, 1, length]);
  if (isFused) throw runtimeError('For mask_type == 1 mask shape should be (B, L)');
  throw assertionError(
    `Expected key_padded_mask.shape[${axis}] to be ${[batch, length][axis]}, but got ${given[axis]}`,
  );
}

/** `added` keys follow the given ones, and no mask hides them. */
function masksOf(heads: Heads, batch: number, [rows, columns]: readonly number[], added: number): AttentionMask[] {
  const { attentionMask, paddingMask, isCausal, needsWeights, isFused } = heads;
  if (isCausal && !isFused && !paddingMask && !needsWeights) return [causalMask(rows, columns + added, true)];
  const hiding = (name: string, given: Tensor, align: (mask: Tensor) => Tensor): AttentionMask => {
    const mask = isFused ? cast(given, 'bool') : given;
    const [own, wanted] = [mask, heads.inputs[0]].map(({ dtype }) => compilerTypeName(dtype));
    if (isFloat(mask.dtype) && own !== wanted && needsWeights)
      throw runtimeError(`Input dtypes must be the same, got: input ${own}, batch1: ${wanted}, batch2: ${wanted}`);
    const fitted = align(mask);
    const widths = fitted.shape.map((_, axis) => [0, axis === fitted.rank - 1 ? added : 0] as const);
    return {
      name,
      mask,
      aligned: added > 0 ? padWithValue(fitted, widths) : fitted,
      meaning: 'hides',
      overwrites: isFused,
    };
  };
  return [
    attentionMask &&
      hiding('attn_mask', attentionMask, (mask) => checkedAttentionMask(heads, mask, batch, [rows, columns])),
    paddingMask && hiding('key_padding_mask', paddingMask, (mask) => checkedPaddingMask(heads, mask, batch, columns)),
  ].filter((mask) => mask !== undefined);
}

const ROLES = ['query', 'key', 'value'];

/** Gives (batch, head, position, feature). */
function projected({ weights, width, count, addsZeroKey }: Heads, input: Tensor, role: number): Tensor {
  const third = (packed: Tensor | undefined): Tensor | undefined => packed && narrow(packed, 0, role * width, width);
  const weight =
    third(weights.in_proj_weight) ?? [weights.q_proj_weight, weights.k_proj_weight, weights.v_proj_weight][role];
  if (!weight) throw assertionError('use_separate_proj_weight is False but in_proj_weight is None');
  // PyTorch projects with the positions first, which decides whether it keeps the input itself or a copy.
  const rows = swapAxes(linearOf(swapAxes(input, 0, 1), weight, third(weights.in_proj_bias)), 0, 1);
  const [batch] = input.shape;
  const extras =
    role === 0 ? [] : [role === 1 ? weights.bias_k : weights.bias_v, addsZeroKey ? full([], 0, rows.dtype) : undefined];
  const parts = [rows, ...extras.flatMap((extra) => (extra ? broadcastTo(extra, [batch, 1, width]) : []))];
  const all = parts.length > 1 ? concatenate(parts, 1) : rows;
  return permute(reshape(all, [batch, all.shape[1], count, width / count]), [0, 2, 1, 3]);
}

/** With no need of the weights, the layer calls `scaled_dot_product_attention`. */
function usesFusedAttention({ isFused, needsWeights, dropout }: Heads, masks: readonly AttentionMask[]): boolean {
  return (
    !isFused && !needsWeights && dropout === 0 && mayUse('fused') && masks.every(({ mask }) => !runTape().slotOf(mask))
  );
}

/** The output is (position, batch, feature), or batch first if fused. The weights are (batch, head, query, key). */
export function attendWithHeads(heads: Heads): [output: Tensor, weights: Tensor] {
  const { inputs, weights, width, isBatchFirst, isFused, needsWeights } = heads;
  checkRanks(heads);
  if (heads.isCausal && !heads.attentionMask && !isFused)
    throw runtimeError(
      'Need attn_mask if specifying the is_causal hint. You may use the Transformer module method `generate_square_subsequent_mask` to create this mask.',
    );
  const batched = inputs.map((input) =>
    input.rank === 2 ? unsqueeze(input, [0]) : isBatchFirst ? input : permute(input, [1, 0, 2]),
  );
  checkSizes(heads, batched);
  const [query, key, value] = batched.map((input, role) =>
    step(`project the ${ROLES[role]}`, () => projected(heads, input, role)),
  );
  const [[batch, rows], [, columns]] = batched.map(({ shape }) => shape);
  const masks = masksOf(heads, batch, [rows, columns], key.shape[2] - columns);
  const scores = masks.reduce(masked, scoresOf(query, key));
  const attention = dropped(weightsOf(scores, needsWeights || isFused ? 'nan' : 'zero'), heads.dropout);
  for (const tensor of [scores, attention]) note({ kind: 'axes', tensor, names: ['batch', 'head', 'query', 'key'] });
  const mixture = mixed(attention, value);
  const perHead = usesFusedAttention(heads, masks)
    ? asFusedKernel(
        mixture,
        scores,
        value,
        masks.some(({ name }) => name !== 'is_causal'),
      )
    : mixture;
  const merged = step('merge the heads', () =>
    isFused
      ? reshape(permute(perHead, [0, 2, 1, 3]), [batch, rows, width])
      : reshape(permute(perHead, [2, 0, 1, 3]), [rows, batch, width]),
  );
  return [
    step('project the output', () => laidOut(linearOf(merged, weights.outputWeight, weights.outputBias))),
    laidOut(attention),
  ];
}
