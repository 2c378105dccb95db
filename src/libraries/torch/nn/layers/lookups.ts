// Layers whose weights serve several inputs at once.

import { ClassMethod } from '../../../../python/classes/descriptors';
import { call } from '../../../../python/core/calling';
import {
  anything,
  flag,
  int,
  optional,
  unsupported,
  unsupportedUnless,
  withDefault,
} from '../../../../python/core/params';
import { repr } from '../../../../python/core/repr';
import { tensorValue } from '../../core/params';
import {
  assertionError,
  floatSetting,
  keywordsOf,
  pythonFunction,
  send,
  setAttributes,
  setting,
} from '../../core/python';
import { embeddingBag } from '../functional/bags';
import { bilinear } from '../functional/pairs';
import { fillUniformly } from '../init';
import {
  addParameters,
  callWith,
  fieldsOf,
  hasText,
  layer,
  listed,
  placement,
  sizeIn,
  textOf,
  withEach,
} from './define';
import { addTable, isPadded, resetTable } from './linear';

const bilinearType = layer('linear.Bilinear', {
  doc: bilinear.doc,
  params: { in1_features: int, in2_features: int, out_features: int, bias: withDefault(flag, true), ...placement },
  build(module, { in1_features, in2_features, out_features, bias, dtype }) {
    setAttributes(module, { in1_features, in2_features, out_features });
    addParameters(module, dtype, { weight: [out_features, in1_features, in2_features], bias: bias && [out_features] });
  },
  reset: (module) =>
    withEach(module, ['weight', 'bias'], (held) => fillUniformly(held, 1 / Math.sqrt(sizeIn(module, 'in1_features')))),
  inputs: { input1: anything, input2: anything },
  forward: (module, { input1, input2 }) => callWith(bilinear, [input1, input2], module, ['weight', 'bias']),
  describe: (module) => `${listed(module, 'in1_features', 'in2_features', 'out_features')}, ${hasText(module, 'bias')}`,
});

const bagOptions = {
  max_norm: unsupported,
  norm_type: floatSetting(2),
  scale_grad_by_freq: unsupportedUnless(false),
  mode: setting('mean'),
  sparse: unsupportedUnless(false),
};
const laterOptions = { include_last_offset: setting(false), padding_idx: optional(int) };

const embeddingBagType = layer('sparse.EmbeddingBag', {
  doc: embeddingBag.doc,
  params: {
    num_embeddings: int,
    embedding_dim: int,
    ...bagOptions,
    _weight: optional(tensorValue),
    ...laterOptions,
    ...placement,
  },
  realNames: 'max_norm scale_grad_by_freq sparse',
  build(module, { num_embeddings, embedding_dim, norm_type, mode, include_last_offset, _weight, padding_idx, dtype }) {
    setAttributes(module, { num_embeddings, embedding_dim, norm_type, mode, include_last_offset });
    addTable(module, [num_embeddings, embedding_dim], { padding_idx, given: _weight, dtype });
  },
  methods: [resetTable],
  inputs: { input: anything, offsets: setting(null), per_sample_weights: setting(null) },
  forward: (module, args) =>
    call(
      embeddingBag,
      [],
      keywordsOf({ ...args, ...fieldsOf(module, ['weight', 'mode', 'include_last_offset', 'padding_idx']) }),
    ),
  describe: (module) =>
    `${textOf(module, 'num_embeddings')}, ${textOf(module, 'embedding_dim')}, mode=${repr(textOf(module, 'mode'))}${isPadded(module) ? `, ${listed(module, 'padding_idx')}` : ''}`,
});

embeddingBagType.attributes.set(
  'from_pretrained',
  new ClassMethod(
    pythonFunction('torch.nn.EmbeddingBag.from_pretrained', {
      doc: 'Bags of these rows, frozen by default.',
      params: {
        cls: anything,
        embeddings: tensorValue,
        freeze: withDefault(flag, true),
        ...bagOptions,
        ...laterOptions,
      },
      run({ cls, embeddings, freeze, norm_type, mode, include_last_offset, padding_idx = null }) {
        if (embeddings.shape.length !== 2) throw assertionError('Embeddings parameter is expected to be 2-dimensional');
        const module = call(
          cls,
          embeddings.shape,
          keywordsOf({ _weight: embeddings, norm_type, mode, include_last_offset, padding_idx }),
        );
        return send(module, 'requires_grad_', !freeze);
      },
    }),
  ),
);

export const LOOKUP_LAYERS = [bilinearType, embeddingBagType];
