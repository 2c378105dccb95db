// Stacks of Transformer layers, and the whole model.
import type { DType } from '../../../../engine';
import { sameShape, type Tensor } from '../../../../engine';
import { apply, cast, constant, where } from '../../../../ops/basics';
import { holdsAnywhere } from '../../../../ops/reductions';
import { neighbours } from '../../../../ops/sorting';
import { triangleMask } from '../../../../ops/triangles';
import { StaticMethod } from '../../../../python/classes/descriptors';
import { PyDict } from '../../../../python/containers/dict';
import { PyList } from '../../../../python/containers/sequences';
import { getAttribute } from '../../../../python/core/attributes';
import { call } from '../../../../python/core/calling';
import { runtimeError } from '../../../../python/core/errors';
import { toArray } from '../../../../python/core/iteration';
import { checkItemCount } from '../../../../python/core/limits';
import { tick } from '../../../../python/core/machine';
import { anything, flag, int, optional, unsupportedUnless, withDefault } from '../../../../python/core/params';
import { isInstance } from '../../../../python/core/type';
import type { Value } from '../../../../python/core/value';
import { deepCopy } from '../../../../python/modules/copy';
import { defaultDType } from '../../core/dtypes';
import { tensorValue } from '../../core/params';
import { type Fields, keywordsOf, pythonFunction, send, setAttributes, setting, valueStep } from '../../core/python';
import { TorchTensor } from '../../core/values';
import { checkLengths } from '../../core/wording';
import { boundFor, fillUniformly, xavierDeviation } from '../init';
import { moduleListType, positionAmong } from '../layers/containers';
import { isSet, layer, placement, sizeIn } from '../layers/define';
import { isModule, type Module } from '../module';
import { tensorsIn } from '../module/tree';
import { isInference } from './multihead';
import {
  decoderInputs,
  decoderLayerType,
  encoderLayerType,
  fusableAttention,
  isUnobserved,
  layerParams,
  newNorm,
  passedMask,
} from './transformer-layers';

const none = setting(null);

function subsequentMask(size: number, dtype: DType): Tensor {
  checkLengths([size, size]);
  return cast(where(triangleMask('lower', size, size), constant(0, 'float32'), Number.NEGATIVE_INFINITY), dtype);
}

function buildStack(module: Module, original: Value, num_layers: number, norm: Value): void {
  checkItemCount(num_layers);
  const copies = Array.from({ length: num_layers }, () => {
    tick();
    return deepCopy(original, new PyDict());
  });
  setAttributes(module, { layers: call(moduleListType, [new PyList(copies)]), num_layers, norm });
}

const layersOf = (module: Module): Value[] => toArray(getAttribute(module, 'layers'));

function throughLayers(module: Module, input: Value, others: readonly Value[], keywords: Fields): Value {
  // PyTorch consults the first layer, so a stack of none fails.
  positionAmong(layersOf(module).length, 0);
  return layersOf(module).reduce<Value>(
    (flowing, each, position) =>
      valueStep(`layer ${position}`, flowing, () => call(each, [flowing, ...others], keywordsOf(keywords))),
    input,
  );
}

function normed(module: Module, output: Value): Value {
  return getAttribute(module, 'norm') === null ? output : valueStep('norm', output, () => send(module, 'norm', output));
}

/** Where the caller does not say, PyTorch looks whether the mask is the causal one for this input. */
function causalHint(module: Module, given: Value, mask: Value, input: Value): boolean {
  if (given !== null || !(mask instanceof TorchTensor && input instanceof TorchTensor)) return given === true;
  const isBatchFirst = getAttribute(getAttribute(layersOf(module)[0], 'self_attn'), 'batch_first') === true;
  const length = input.shape[Number(isBatchFirst && input.shape.length > 2)];
  const differs = (): Tensor => apply('notEqual', mask.tensor, subsequentMask(length, mask.dtype));
  return sameShape(mask.shape, [length, length]) && !holdsAnywhere(differs);
}

/** In inference PyTorch leaves trailing padding out altogether, and puts zeros in its place. */
function skipsPadding(module: Module, src: TorchTensor, padding: TorchTensor): boolean {
  const [first] = layersOf(module);
  if (!isSet(module, 'use_nested_tensor') || !isModule(first) || !isInference(first, src)) return false;
  if (src.shape.length !== 3 || !sameShape(padding.shape, src.shape.slice(0, 2))) return false;
  const findsGaps = (): Tensor => {
    const [earlier, later] = neighbours(cast(padding.tensor, 'bool'), 1);
    return apply('and', earlier, apply('invert', later));
  };
  return !holdsAnywhere(findsGaps);
}

const encoderType = layer('transformer.TransformerEncoder', {
  doc: 'Copies of an encoder layer, one after another. In bool masks True may not attend.',
  params: {
    encoder_layer: anything,
    num_layers: int,
    norm: none,
    enable_nested_tensor: withDefault(flag, true),
    mask_check: unsupportedUnless(true),
  },
  build(module, { encoder_layer: original, num_layers, norm, enable_nested_tensor }) {
    buildStack(module, original, num_layers, norm);
    const isUsual = isModule(original) && isInstance(original, encoderLayerType) && !isSet(original, 'norm_first');
    const use_nested_tensor = enable_nested_tensor && isUsual && fusableAttention(original) !== undefined;
    setAttributes(module, { enable_nested_tensor, use_nested_tensor, mask_check: true });
  },
  inputs: {
    src: tensorValue,
    mask: optional(tensorValue),
    src_key_padding_mask: optional(tensorValue),
    is_causal: none,
  },
  forward(module, { src, mask, src_key_padding_mask: padding, is_causal }) {
    const areOurs = layersOf(module).every(isUnobserved);
    const src_key_padding_mask = passedMask('src_key_padding_mask', padding, src, areOurs);
    const src_mask = passedMask('mask', mask, src, areOurs);
    const output = throughLayers(module, src, [], {
      src_mask,
      is_causal: causalHint(module, is_causal, src_mask, src),
      src_key_padding_mask,
    });
    if (mask || !padding || !skipsPadding(module, src, padding)) return normed(module, output);
    const zeroed = (): Value => send(output, 'masked_fill', send(send(padding, 'bool'), 'unsqueeze', -1), 0);
    return normed(module, valueStep('zero the padding', output, zeroed));
  },
});

const decoderType = layer('transformer.TransformerDecoder', {
  doc: 'Copies of a decoder layer, one after another. In bool masks True may not attend.',
  params: { decoder_layer: anything, num_layers: int, norm: none },
  build: (module, { decoder_layer, num_layers, norm }) => buildStack(module, decoder_layer, num_layers, norm),
  inputs: { ...decoderInputs, tgt_is_causal: none },
  forward(module, { tgt, memory, ...masks }) {
    const tgt_is_causal = causalHint(module, masks.tgt_is_causal, masks.tgt_mask, tgt);
    return normed(module, throughLayers(module, tgt, [memory], { ...masks, tgt_is_causal }));
  },
});

const { d_model, nhead, dim_feedforward, dropout, activation, ...laterParams } = layerParams;

const transformerType = layer('transformer.Transformer', {
  doc: 'An encoder and a decoder. In bool masks True may not attend.',
  params: {
    d_model: withDefault(d_model, 512),
    nhead: withDefault(nhead, 8),
    num_encoder_layers: setting(6),
    num_decoder_layers: setting(6),
    dim_feedforward,
    dropout,
    activation,
    custom_encoder: none,
    custom_decoder: none,
    ...laterParams,
  },
  build(module, { num_encoder_layers, num_decoder_layers, custom_encoder, custom_decoder, ...settings }) {
    const stack = (type: Value, layerType: Value, count: Value): Value =>
      call(type, [call(layerType, [], keywordsOf(settings)), count, newNorm(settings)]);
    setAttributes(module, {
      encoder: custom_encoder ?? stack(encoderType, encoderLayerType, num_encoder_layers),
      decoder: custom_decoder ?? stack(decoderType, decoderLayerType, num_decoder_layers),
      d_model: settings.d_model,
      nhead: settings.nhead,
      batch_first: settings.batch_first,
    });
  },
  resetName: '_reset_parameters',
  reset(module) {
    for (const weight of tensorsIn(module, '_parameters'))
      if (weight.shape.length > 1) fillUniformly(weight, boundFor(xavierDeviation(weight)));
  },
  inputs: {
    src: tensorValue,
    tgt: tensorValue,
    src_mask: none,
    tgt_mask: none,
    memory_mask: none,
    src_key_padding_mask: none,
    tgt_key_padding_mask: none,
    memory_key_padding_mask: none,
    src_is_causal: none,
    tgt_is_causal: none,
    memory_is_causal: setting(false),
  },
  forward(module, { src, tgt, src_mask, src_key_padding_mask, src_is_causal, ...decoding }) {
    const batchAxis = Number(!isSet(module, 'batch_first'));
    if (src.shape.length === 3 && src.shape[batchAxis] !== tgt.shape[batchAxis])
      throw runtimeError('the batch number of src and tgt must be equal');
    if ([src, tgt].some(({ shape }) => shape.at(-1) !== sizeIn(module, 'd_model')))
      throw runtimeError('the feature number of src and tgt must be equal to d_model');
    const part = (name: string, inputs: Value[], keywords: Fields): Value =>
      valueStep(name, inputs[0], () => call(getAttribute(module, name), inputs, keywordsOf(keywords)));
    const memory = part('encoder', [src], { mask: src_mask, src_key_padding_mask, is_causal: src_is_causal });
    return part('decoder', [tgt, memory], decoding);
  },
});

const squareMask = pythonFunction('torch.nn.Transformer.generate_square_subsequent_mask', {
  doc: 'A causal mask to add to scores: 0 on and below the diagonal, and -inf above it.',
  params: { sz: int, ...placement },
  run: ({ sz, dtype = defaultDType() }) => new TorchTensor(subsequentMask(sz, dtype)),
});
transformerType.attributes.set(squareMask.name, new StaticMethod(squareMask));

export const TRANSFORMER_LAYERS = [encoderLayerType, decoderLayerType, encoderType, decoderType, transformerType];
