// The inputs and masks of attention, whose shapes follow from one another.
import { type Shape, sameShape, tryBroadcastShapes } from '../../../../engine';
import { TensorValue } from '../../../../libraries/tensor-value';
import { code, phrase } from '../../../../pictures/phrase';
import { tryAttribute } from '../../../../python/core/attributes';
import { typeName } from '../../../../python/core/type';
import type { Value } from '../../../../python/core/value';
import { getItem } from '../../../../python/operations/items';
import type { Rewrite } from '../../../../python/syntax/edit';
import type { Operand } from '../argument';
import type { Attempt } from '../attempt';
import { reordering, squeezing } from '../fitting';
import { constructionOf } from '../layers';
import { withKeyword } from '../rewrites';
import { byAxis, byName, comparedRows, type Examiner, named, shapeCode, shapeRow, suspecting } from '../verdict';

/** The names and positions of a layer's queries, keys and masks, and the path from the layer to its attention. */
interface Signature {
  readonly path: string;
  readonly inputs: readonly (readonly [position: number, name: string])[];
  readonly padding: readonly [position: number, name: string];
  readonly pairs: readonly [position: number, ...names: string[]];
}

const SIGNATURES: readonly (readonly [layer: RegExp, Signature])[] = [
  [
    /^MultiheadAttention$/,
    {
      path: '',
      inputs: [
        [0, 'query'],
        [1, 'key'],
      ],
      padding: [3, 'key_padding_mask'],
      pairs: [5, 'attn_mask'],
    },
  ],
  [
    /^TransformerEncoder/,
    { path: 'self_attn', inputs: [[0, 'src']], padding: [2, 'src_key_padding_mask'], pairs: [1, 'mask', 'src_mask'] },
  ],
  [
    /^TransformerDecoder/,
    { path: 'self_attn', inputs: [[0, 'tgt']], padding: [4, 'tgt_key_padding_mask'], pairs: [2, 'tgt_mask'] },
  ],
];

function attentionOf(layer: Value, path: string): Value {
  const layers = tryAttribute(layer, 'layers');
  return path ? (tryAttribute(layers ? getItem(layers, 0) : layer, path) ?? null) : layer;
}

function puttingBatchFirst(attempt: Attempt, attention: Value): Rewrite | undefined {
  const weight = tryAttribute(attention, 'in_proj_weight');
  const node = weight instanceof TensorValue ? constructionOf(attempt, weight.tensor) : undefined;
  return node && withKeyword(node, 'batch_first=True');
}

export const attentionMask: Examiner = (attempt) => {
  const { callee = null } = attempt.given;
  const [, signature] = SIGNATURES.find(([layer]) => layer.test(typeName(callee))) ?? [];
  if (!signature || !attempt.concerns(/key_padd\w+|attn_mask/) || !attempt.concerns(/shape|-D/)) return undefined;
  const [query, key = query] = signature.inputs.map((place) => attempt.operand(...place));
  if (query?.shape.length !== 3 || key?.shape.length !== 3) return undefined;
  const attention = attentionOf(callee, signature.path);
  const [padding, pairs] = [attempt.operand(...signature.padding), attempt.operand(...signature.pairs)];
  const isBatchFirst = tryAttribute(attention, 'batch_first') === true;
  const expected = (mask: Operand, batchAxis: number): [Shape, string[]] => {
    const [batch, queries, keys] = [query.shape[batchAxis], query.shape[1 - batchAxis], key.shape[1 - batchAxis]];
    if (mask === padding)
      return [
        [batch, keys],
        ['batch', 'keys'],
      ];
    if (mask.shape.length < 3)
      return [
        [queries, keys],
        ['queries', 'keys'],
      ];
    return [
      [batch * Number(tryAttribute(attention, 'num_heads')), queries, keys],
      ['batch × heads', 'queries', 'keys'],
    ];
  };
  const mask = attempt.concerns(/key_padd/) ? padding : pairs;
  if (!mask) return undefined;
  const [wanted, columns] = expected(mask, isBatchFirst ? 0 : 1);
  const fits = (shape: Shape): boolean => sameShape(shape, wanted);
  if (fits(mask.shape)) return undefined;
  const meantBatchFirst = !isBatchFirst && sameShape(mask.shape, expected(mask, 0)[0]);
  const batch = query.shape[isBatchFirst ? 0 : 1];
  const isPadding = mask === pairs && sameShape(mask.shape, [batch, wanted[wanted.length - 1]]);
  const order = isBatchFirst ? 'batch, positions, features' : 'positions, batch, features';
  return {
    title: `This mask must be (${columns.join(', ')})`,
    words: phrase`With ${code(`batch_first=${isBatchFirst ? 'True' : 'False'}`)}, the ${shapeCode(query.shape)} of ${named(query)} are ${order}. ${named(mask)} is ${shapeCode(mask.shape)}, and is not broadcast.${isPadding ? phrase` A mask of padding goes in ${code(signature.padding[1])}, where True hides a key.` : ''}`,
    diagrams: [byName(columns, ...comparedRows(wanted, mask))],
    suspects: suspecting('shape', mask, query),
    // A transposed mask would run too, but with the batch and the positions still mistaken for each other.
    rewrites: meantBatchFirst
      ? [puttingBatchFirst(attempt, attention)]
      : [squeezing(attempt, mask, fits), reordering(attempt, mask, fits)],
  };
};

export const attentionHeads: Examiner = (attempt) => {
  const [query, key] = [attempt.operand(0, 'query'), attempt.operand(1, 'key')];
  if (!attempt.is('scaled_dot_product_attention') || !query || query.shape.length !== key?.shape.length)
    return undefined;
  const heads = query.shape.length - 3;
  if (heads < 0 || attempt.argument(-1, 'enable_gqa')?.value || !attempt.concerns(/must match the/)) return undefined;
  const clashes = (axis: number): boolean =>
    axis <= heads && !tryBroadcastShapes([[query.shape[axis]], [key.shape[axis]]]);
  const first = query.shape.findLastIndex((_, axis) => clashes(axis));
  if (first < 0) return undefined;
  const { node } = attempt.step;
  const isGrouped = first === heads && query.shape[heads] % key.shape[heads] === 0 && node.kind === 'call';
  return {
    title: 'Queries and keys need the same batch and heads',
    words: phrase`On axis ${first}, ${named(query)} has ${query.shape[first]} and ${named(key)} has ${key.shape[first]}.`,
    diagrams: [byAxis(...[query, key].map((each) => shapeRow(each, (axis) => clashes(axis) && 'clash')))],
    suspects: suspecting('shape', key, query),
    rewrites: [isGrouped ? withKeyword(node, 'enable_gqa=True') : undefined],
  };
};
