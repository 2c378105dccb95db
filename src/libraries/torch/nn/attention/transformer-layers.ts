// One layer of a Transformer's encoder, and one of its decoder.
import { getAttribute, tryAttribute } from '../../../../python/core/attributes';
import { call } from '../../../../python/core/calling';
import { equals } from '../../../../python/core/comparison';
import type { Arguments, NativeFunction } from '../../../../python/core/define';
import { runtimeError } from '../../../../python/core/errors';
import { PyFloat } from '../../../../python/core/number';
import { anything, optional } from '../../../../python/core/params';
import { isInstance, type PyType, typeOf } from '../../../../python/core/type';
import type { Value } from '../../../../python/core/value';
import { getItem } from '../../../../python/operations/items';
import { binary } from '../../../../python/operations/operators';
import { tensorValue } from '../../core/params';
import { floatSetting, keywordsOf, pythonFunction, send, setAttributes, setting, valueStep } from '../../core/python';
import { TorchTensor } from '../../core/values';
import { ACTIVATIONS } from '../functional/activations';
import { GATES } from '../functional/gates';
import { dropoutType, geluType, reluType } from '../layers/activations';
import { isSet, layer } from '../layers/define';
import { linearType } from '../layers/linear';
import { layerNormType } from '../layers/normalisation';
import { isModule, type Module, self } from '../module';
import { hasHooks } from '../module/calling';
import { modulesIn } from '../module/tree';
import { checkMaskType } from './heads';
import { attend, isFusable, isInference, multiheadAttentionType } from './multihead';

export const layerParams = {
  d_model: anything,
  nhead: anything,
  dim_feedforward: setting(2048),
  dropout: floatSetting(0.1),
  activation: setting('relu'),
  layer_norm_eps: floatSetting(1e-5),
  batch_first: setting(false),
  norm_first: setting(false),
  bias: setting(true),
  device: setting(null),
  dtype: setting(null),
};

type LayerSettings = Arguments<typeof layerParams>;

export function newNorm({ d_model, layer_norm_eps, bias, device, dtype }: LayerSettings): Value {
  return call(layerNormType, [d_model, layer_norm_eps, true, bias, device, dtype]);
}

function activationFor(given: Value): Value {
  if (typeof given !== 'string') return given;
  if (given === 'relu' || given === 'gelu') return given === 'relu' ? ACTIVATIONS.relu.function : GATES.gelu;
  throw runtimeError(`activation should be relu/gelu, not ${given}`);
}

/** Each attention, and then the feed-forward block, has a norm and a dropout of its own. */
function build(module: Module, attentions: readonly string[], settings: LayerSettings): void {
  const { d_model, nhead, dim_feedforward, dropout, batch_first, norm_first, bias, device, dtype } = settings;
  const add = (name: string, child: Value): void => setAttributes(module, { [name]: child });
  for (const name of attentions)
    add(
      name,
      call(multiheadAttentionType, [d_model, nhead, dropout, bias], keywordsOf({ batch_first, device, dtype })),
    );
  add('linear1', call(linearType, [d_model, dim_feedforward, bias, device, dtype]));
  add('dropout', call(dropoutType, [dropout]));
  add('linear2', call(linearType, [dim_feedforward, d_model, bias, device, dtype]));
  const blocks = [1, 2, 3].slice(0, attentions.length + 1);
  for (const block of blocks) add(`norm${block}`, newNorm(settings));
  for (const block of blocks) add(`dropout${block}`, call(dropoutType, [dropout]));
  setAttributes(module, { norm_first, activation: activationFor(settings.activation) });
}

const through = (module: Module, input: Value, ...names: string[]): Value =>
  names.reduce((flowing, name) => valueStep(name, flowing, () => send(module, name, flowing)), input);

type Block = readonly [name: string, work: (input: Value) => Value];

function withResiduals(module: Module, input: Value, blocks: readonly Block[]): Value {
  const normsFirst = isSet(module, 'norm_first');
  return blocks.reduce((flowing, [name, work], position) => {
    const normed = (value: Value): Value => through(module, value, `norm${position + 1}`);
    const given = normsFirst ? normed(flowing) : flowing;
    const change = valueStep(name, given, () => work(given));
    const sum = valueStep('add the input', flowing, () => binary('+', flowing, change));
    return normsFirst ? sum : normed(sum);
  }, input);
}

const maskParams = { attn_mask: anything, key_padding_mask: anything, is_causal: setting(false) };

function attentionBlock(
  module: Module,
  name: string,
  block: number,
  query: Value,
  memory: Value,
  masks: Arguments<typeof maskParams>,
): Value {
  const results = call(
    getAttribute(module, name),
    [query, memory, memory],
    keywordsOf({ ...masks, need_weights: false }),
  );
  return through(module, getItem(results, 0), `dropout${block}`);
}

/** Subclasses override these. */
const blockMethods = (owner: string, last: number): NativeFunction[] => [
  pythonFunction(`torch.nn.${owner}._sa_block`, {
    doc: 'Self-attention, then dropout.',
    params: { self, x: anything, ...maskParams },
    run: ({ self, x, ...masks }) => attentionBlock(self, 'self_attn', 1, x, x, masks),
  }),
  pythonFunction(`torch.nn.${owner}._ff_block`, {
    doc: 'Two linear maps with the activation between them, then dropout.',
    params: { self, x: anything },
    run: ({ self, x }) => through(self, x, 'linear1', 'activation', 'dropout', 'linear2', `dropout${last}`),
  }),
];

const feedForward = (module: Module): Block => ['feed forward', (input) => send(module, '_ff_block', input)];

/** The attention of an encoder layer that PyTorch can run as one kernel. */
export function fusableAttention(module: Module): Module | undefined {
  const [attention, activation] = [getAttribute(module, 'self_attn'), getAttribute(module, 'activation')];
  const isUsual =
    activation === ACTIVATIONS.relu.function ||
    activation === GATES.gelu ||
    [reluType, geluType].some((type) => isInstance(activation, type));
  const [first, second] = ['norm1', 'norm2'].map((name) => tryAttribute(getAttribute(module, name), 'eps') ?? null);
  const isOurs = isModule(attention) && isInstance(attention, multiheadAttentionType);
  return isOurs && isUsual && equals(first, second) && isFusable(attention) ? attention : undefined;
}

/** PyTorch turns a bool mask into one to add before it passes it on. Our own layers draw it better as it is. */
export function passedMask(name: string, mask: TorchTensor | undefined, input: TorchTensor, isForOurs: boolean): Value {
  checkMaskType(name, mask?.tensor);
  if (isForOurs || mask?.dtype !== 'bool') return mask ?? null;
  return send(
    send(input, 'new_zeros', getAttribute(mask, 'shape')),
    'masked_fill',
    mask,
    new PyFloat(Number.NEGATIVE_INFINITY),
  );
}

/** Whether no code of the program's own would see the masks that this encoder layer is given. */
export function isUnobserved(module: Value): boolean {
  if (!isModule(module) || module.type !== encoderLayerType || modulesIn(module).some(hasHooks)) return false;
  return typeOf(getAttribute(module, 'self_attn')) === multiheadAttentionType;
}

export const encoderLayerType: PyType = layer('transformer.TransformerEncoderLayer', {
  doc: 'Self-attention and a feed-forward block, each with a residual and a norm. In bool masks True may not attend.',
  params: layerParams,
  build: (module, settings) => build(module, ['self_attn'], settings),
  methods: blockMethods('TransformerEncoderLayer', 2),
  realNames: 'activation_relu_or_gelu',
  inputs: {
    src: tensorValue,
    src_mask: optional(tensorValue),
    src_key_padding_mask: optional(tensorValue),
    is_causal: setting(false),
  },
  forward(module, { src, src_mask, src_key_padding_mask, is_causal }) {
    const isOurs = isUnobserved(module);
    const padding = passedMask('src_key_padding_mask', src_key_padding_mask, src, isOurs);
    const mask = passedMask('src_mask', src_mask, src, isOurs);
    const mayFuse = src.shape.length === 3 && isInference(module, src) && !modulesIn(module).some(hasHooks);
    const fused = mayFuse ? fusableAttention(module) : undefined;
    const selfAttention = (input: Value): Value => {
      if (!fused || !(input instanceof TorchTensor))
        return call(getAttribute(module, '_sa_block'), [input, mask, padding], keywordsOf({ is_causal }));
      const masks = { attn_mask: src_mask, key_padding_mask: src_key_padding_mask, is_causal: false };
      return attend(
        fused,
        { query: input, key: input, value: input, ...masks, need_weights: false, average_attn_weights: false },
        true,
      )[0];
    };
    return withResiduals(module, src, [['self-attention', selfAttention], feedForward(module)]);
  },
});

export const decoderInputs = {
  tgt: anything,
  memory: anything,
  tgt_mask: setting(null),
  memory_mask: setting(null),
  tgt_key_padding_mask: setting(null),
  memory_key_padding_mask: setting(null),
  tgt_is_causal: setting(false),
  memory_is_causal: setting(false),
};

export const decoderLayerType = layer('transformer.TransformerDecoderLayer', {
  doc: 'Self-attention, attention to the memory and a feed-forward block. In bool masks True may not attend.',
  params: layerParams,
  build: (module, settings) => build(module, ['self_attn', 'multihead_attn'], settings),
  methods: [
    ...blockMethods('TransformerDecoderLayer', 3),
    pythonFunction('torch.nn.TransformerDecoderLayer._mha_block', {
      doc: 'Attention to the memory, then dropout.',
      params: { self, x: anything, mem: anything, ...maskParams },
      run: ({ self, x, mem, ...masks }) => attentionBlock(self, 'multihead_attn', 2, x, mem, masks),
    }),
  ],
  inputs: decoderInputs,
  forward: (module, args) =>
    withResiduals(module, args.tgt, [
      [
        'self-attention',
        (input) => send(module, '_sa_block', input, args.tgt_mask, args.tgt_key_padding_mask, args.tgt_is_causal),
      ],
      [
        'attention to the memory',
        (input) =>
          send(
            module,
            '_mha_block',
            input,
            args.memory,
            args.memory_mask,
            args.memory_key_padding_mask,
            args.memory_is_causal,
          ),
      ],
      feedForward(module),
    ]),
});
