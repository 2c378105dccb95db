// FlexAttention, computed densely.
import { denseLayout, isFloat, memoryOrder, note, type Shape, sameShape, step, type Tensor } from '../../../../engine';
import { apply, cast, full } from '../../../../ops/basics';
import { logSumExp } from '../../../../ops/softmax';
import { broadcastTo } from '../../../../ops/views';
import { PyTuple } from '../../../../python/containers/sequences';
import { getAttribute } from '../../../../python/core/attributes';
import { toSize } from '../../../../python/core/conversion';
import type { Arguments } from '../../../../python/core/define';
import { unsupportedError, valueError } from '../../../../python/core/errors';
import { PyModule } from '../../../../python/core/module';
import {
  anything,
  flag,
  float,
  instanceOf,
  int,
  keywordOnly,
  optional,
  unsupported,
  unsupportedUnless,
  withDefault,
} from '../../../../python/core/params';
import { repr } from '../../../../python/core/repr';
import { objectType } from '../../../../python/core/type';
import type { Value } from '../../../../python/core/value';
import { defaultDType } from '../../core/dtypes';
import { workingDType } from '../../core/elementwise';
import { requiresGrad } from '../../core/graph';
import { deviceLike, tensorValue } from '../../core/params';
import { assertionError, pythonFunction, setting } from '../../core/python';
import { laidOut, preservedStrides } from '../../core/strides';
import { TorchTensor } from '../../core/values';
import { checkLengths, notImplementedError } from '../../core/wording';
import { nullable } from '../../math/lanes';
import { expanded } from '../../views/layouts';
import { masked, mixed, scoresOf, sharedHeads, weightsOf } from '../attention/steps';
import { pairText } from '../functional/define';
import { tupleOf } from '../layers/convolution';
import { FLEX_NAMES } from '../real-names';
import { BlockMask, blockMaskType, newBlockMask } from './block-mask';
import { AXIS_NAMES, COMBINERS, evaluateMod, noopMask, takesScore } from './mods';

const PATH = 'torch.nn.attention.flex_attention';

const extent = { B: nullable(int), H: nullable(int), Q_LEN: int, KV_LEN: int, device: optional(deviceLike) };

const shapeOf = ({ B = 1, H = 1, Q_LEN, KV_LEN }: Arguments<typeof extent>): Shape =>
  checkLengths([B, H, Q_LEN, KV_LEN]);

function wholeMask(mask: Tensor, shape: Shape): Tensor {
  const tensor = sameShape(mask.shape, shape) ? mask : expanded(mask, shape);
  note({ kind: 'axes', tensor, names: AXIS_NAMES });
  return tensor;
}

function boolMask(mod: Value, shape: Shape): Tensor {
  const mask = evaluateMod(mod, shape);
  if (mask.dtype === 'bool') return mask;
  throw assertionError(`mask.dtype must be torch.bool, got torch.${mask.dtype}`);
}

const createMask = pythonFunction(`${PATH}.create_mask`, {
  doc: 'What a mask_mod gives for each batch, head, query and key. True may attend.',
  params: { mod_fn: anything, ...extent },
  run(args) {
    const shape = shapeOf(args);
    if (!takesScore(args.mod_fn)) return new TorchTensor(wholeMask(evaluateMod(args.mod_fn, shape), shape));
    const scores = evaluateMod(args.mod_fn, shape, full(shape, 0, defaultDType()));
    return new TorchTensor(
      laidOut(apply('notEqual', wholeMask(cast(scores, 'float64'), shape), Number.NEGATIVE_INFINITY)),
    );
  },
});

const createBlockMask = pythonFunction(`${PATH}.create_block_mask`, {
  doc: 'A mask_mod, with the blocks in which it lets anything attend.',
  params: {
    mask_mod: anything,
    ...extent,
    BLOCK_SIZE: setting(128),
    _compile: setting(false),
    separate_full_blocks: withDefault(flag, true),
    compute_dq_write_order: unsupportedUnless(false),
    dq_kv_order: unsupportedUnless(true),
  },
  run(args) {
    const { mask_mod, BLOCK_SIZE, separate_full_blocks } = args;
    if (takesScore(mask_mod))
      throw assertionError(`create-block_mask requires a mask_mod function! Got ${repr(mask_mod)}`);
    const [shape, blockSize] = [shapeOf(args), tupleOf(BLOCK_SIZE, 2).items.map(toSize)];
    if (blockSize.length !== 2 || [...shape, ...blockSize].some((size) => size < 1))
      throw unsupportedError('A BlockMask with no blocks');
    const mask = step('mask_mod', () => wholeMask(boolMask(mask_mod, shape), shape));
    // The result is no tensor, so nothing else would draw it.
    note({ kind: 'show', tensor: mask, names: AXIS_NAMES });
    return newBlockMask(mask_mod, mask, shape, blockSize, separate_full_blocks);
  },
});

const attentionParams = {
  query: tensorValue,
  key: tensorValue,
  value: tensorValue,
  score_mod: optional(anything),
  block_mask: optional(instanceOf(BlockMask)),
  scale: optional(float),
  enable_gqa: withDefault(flag, false),
  return_lse: withDefault(flag, false),
  kernel_options: setting(null),
  return_aux: keywordOnly(unsupported),
};

function checkBlockMask({ shape }: BlockMask, rows: number, columns: number): void {
  const given = `block_mask was created for block_mask.shape=${pairText(shape)} but got q_len=${rows} and kv_len=${columns}.`;
  if (rows > shape[2] || columns > shape[3])
    throw valueError(
      `${given} As the block mask was created for a smaller length than you're using it for, you likely need to create a new block mask.`,
    );
  if (rows < shape[2] || columns < shape[3])
    throw valueError(
      `${given} As the block mask was created for a larger length than you're using it for, you can either 1. create a new block mask with the correct length, or 2. 'adjust' the existing block mask to the correct length by calling block_mask._adjust(q_len, kv_len). This essentially 'crops' the block mask to the upper left corner, which does not work for all mask_mods!`,
    );
}

function checkOperands({ query, key, value, block_mask, enable_gqa }: Arguments<typeof attentionParams>): void {
  const [[batch, heads, rows], [keyBatch, keyHeads, columns]] = [query.shape, key.shape];
  if (query.shape.at(-1) !== key.shape.at(-1))
    throw valueError(
      `Expect query and key/value to have the same embedding dimension but got E=${query.shape.at(-1)} and E=${key.shape.at(-1)}.`,
    );
  if ([query, key, value].some(requiresGrad))
    throw notImplementedError(
      'FlexAttention does not support backward on CPU. Please set the input requires_grad to False or use another device.',
    );
  if ([query, key, value].some(({ shape }) => shape.length !== 4))
    throw notImplementedError('NYI: query, key, and value must be 4D tensors');
  if (key.dtype !== query.dtype || value.dtype !== query.dtype || !isFloat(query.dtype))
    throw unsupportedError('flex_attention of anything but floats of one dtype');
  if (!enable_gqa && heads !== keyHeads)
    throw valueError(
      `Expect query and key/value to have the same number of heads but got Hq=${heads} and Hkv=${keyHeads}. Try setting enable_gqa=True for GQA.`,
    );
  if (heads % keyHeads !== 0)
    throw valueError(
      `Expect number of query heads to be a multiple of kv heads for GQA but got Hq=${heads} and Hkv=${keyHeads}.`,
    );
  if (batch !== keyBatch && block_mask?.shape[0] !== batch)
    throw valueError(
      block_mask
        ? `Expect query and key/value to have the same batch size, or block_mask and query to have the same batch size, but got Bq=${batch}, Bkv=${keyBatch}, B_block_mask=${block_mask.shape[0]}.`
        : `Expect query and key/value to have the same batch size, or non-none block_mask, but got block_mask=None, Bq=${batch}, and Bkv=${keyBatch}.`,
    );
  if (block_mask) checkBlockMask(block_mask, rows, columns);
}

const flexAttention = pythonFunction(`${PATH}.flex_attention`, {
  doc: 'Attention whose scores score_mod may change. Where the mask_mod of block_mask is True, a query may attend.',
  params: attentionParams,
  run(args) {
    const { score_mod, block_mask } = args;
    checkOperands(args);
    const [query, key, value] = [args.query, args.key, args.value].map(({ tensor }) =>
      cast(tensor, workingDType(tensor.dtype)),
    );
    const [, heads] = query.shape;
    const plain = scoresOf(query, sharedHeads('key', key, heads), args.scale);
    const { shape, dtype } = plain;
    const modified =
      score_mod === undefined
        ? plain
        : step('score_mod', () => broadcastTo(cast(evaluateMod(score_mod, shape, plain), dtype), shape));
    const mask = block_mask && step('mask_mod', () => boolMask(getAttribute(block_mask, 'mask_mod'), shape));
    const scores = mask
      ? masked(modified, { name: 'block_mask', mask, aligned: mask, meaning: 'keeps', overwrites: true })
      : modified;
    const output = cast(mixed(weightsOf(scores, 'zero'), sharedHeads('value', value, heads)), args.query.dtype);
    const order = memoryOrder({ shape: output.shape, offset: 0, strides: preservedStrides(args.query.tensor) });
    const result = new TorchTensor(laidOut(output, denseLayout(output.shape, order).strides));
    return args.return_lse ? new PyTuple([result, new TorchTensor(laidOut(logSumExp(scores, [3])))]) : result;
  },
});

export const flexModule = new PyModule(PATH, {
  members: [createMask, createBlockMask, flexAttention, blockMaskType, noopMask, ...COMBINERS],
  // Mask files name the first two in annotations.
  values: { _mask_mod_signature: objectType, _score_mod_signature: objectType, _DEFAULT_SPARSE_BLOCK_SIZE: 128 },
  realNames: FLEX_NAMES,
});
