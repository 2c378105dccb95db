// Linear maps and look-up tables, and the layers that only pass their input on.

import { assign, type DType, note, type Shape, sameShape } from '../../../../engine';
import { constant } from '../../../../ops/basics';
import { select } from '../../../../ops/views';
import { defineClass } from '../../../../python/classes/define-class';
import { ClassMethod } from '../../../../python/classes/descriptors';
import { getAttribute } from '../../../../python/core/attributes';
import { call } from '../../../../python/core/calling';
import {
  anything,
  flag,
  int,
  optional,
  rest,
  restKeywords,
  unsupportedUnless,
  withDefault,
} from '../../../../python/core/params';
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
import { TorchTensor } from '../../core/values';
import { embedding, paddingRow } from '../functional/embedding';
import { linear } from '../functional/linear';
import { boundFor, fansOf, fillNormally, fillUniformly, kaimingDeviation } from '../init';
import { type Module, self } from '../module';
import { tryTable } from '../module/type';
import { newParameter } from '../parameter';
import {
  addParameters,
  callWith,
  filled,
  hasText,
  layer,
  lengthAt,
  listed,
  ONE_INPUT,
  placement,
  sizeIn,
  textOf,
  withEach,
} from './define';

/** Weights and biases start out within 1 / sqrt(fan in) of zero. */
export function resetAffine(module: Module): void {
  withEach(module, ['weight'], (weight) => {
    const [fan] = fansOf(weight);
    fillUniformly(weight, boundFor(kaimingDeviation(weight, Math.sqrt(5))));
    withEach(module, ['bias'], (bias) => fillUniformly(bias, fan > 0 ? 1 / Math.sqrt(fan) : 0));
  });
}

/** The program does not spell them out, and they are drawn as inputs all the same. */
function noteParameters(module: Module, names: readonly string[]): void {
  for (const name of names) {
    const parameter = tryTable(module, '_parameters')?.get(name);
    if (parameter instanceof TorchTensor) note({ kind: 'named', tensor: parameter.tensor, name });
  }
}

export const linearType = layer('linear.Linear', {
  doc: 'input @ weight.T + bias, over the last dimension.',
  params: { in_features: lengthAt(2), out_features: lengthAt(1), bias: withDefault(flag, true), ...placement },
  build(module, { in_features, out_features, bias, dtype }) {
    setAttributes(module, { in_features, out_features });
    addParameters(module, dtype, { weight: [out_features, in_features], bias: bias && [out_features] });
  },
  reset: resetAffine,
  inputs: ONE_INPUT,
  forward(module, { input }) {
    noteParameters(module, ['weight', 'bias']);
    return callWith(linear, [input], module, ['weight', 'bias']);
  },
  describe: (module) => `${listed(module, 'in_features', 'out_features')}, ${hasText(module, 'bias')}`,
});

/** The class of `MultiheadAttention.out_proj`. */
export const outputProjectionType = defineClass('torch.nn.modules.linear.NonDynamicallyQuantizableLinear', {
  bases: [linearType],
});

const tableOptions = {
  padding_idx: optional(int),
  max_norm: setting(null),
  norm_type: floatSetting(2),
  scale_grad_by_freq: unsupportedUnless(false),
  sparse: unsupportedUnless(false),
};

export const isPadded = (module: Module): boolean => getAttribute(module, 'padding_idx') !== null;

export const resetTable = pythonFunction('torch.nn.Embedding.reset_parameters', {
  doc: 'Fills the table with standard normal numbers.',
  params: { self },
  run: ({ self }) =>
    withEach(self, ['weight'], (weight) => {
      fillNormally(weight, 1);
      if (isPadded(self)) assign(select(weight.tensor, 0, sizeIn(self, 'padding_idx')), constant(0, weight.dtype));
    }),
});

interface Table {
  readonly padding_idx: number | undefined;
  readonly given: TorchTensor | undefined;
  readonly isFrozen?: boolean;
  readonly dtype: DType | undefined;
}

export function addTable(module: Module, shape: Shape, { padding_idx, given, isFrozen, dtype }: Table): void {
  if (given && !sameShape(given.shape, shape))
    throw assertionError('Shape of weight does not match num_embeddings and embedding_dim');
  setAttributes(module, {
    padding_idx: padding_idx === undefined ? null : paddingRow(padding_idx, shape[0]),
    weight: newParameter(given ?? filled(shape, 0, dtype), !isFrozen),
  });
  if (!given) send(module, 'reset_parameters');
}

const embeddingType = layer('sparse.Embedding', {
  doc: 'A table with a row for each index. The row padding_idx starts as zeros and gets no gradient.',
  params: {
    num_embeddings: lengthAt(1),
    embedding_dim: lengthAt(2),
    ...tableOptions,
    _weight: optional(tensorValue),
    _freeze: withDefault(flag, false),
    ...placement,
  },
  build(module, { num_embeddings, embedding_dim, padding_idx, max_norm, norm_type, _weight, _freeze, dtype }) {
    setAttributes(module, {
      num_embeddings,
      embedding_dim,
      max_norm,
      norm_type,
      scale_grad_by_freq: false,
      sparse: false,
    });
    addTable(module, [num_embeddings, embedding_dim], { padding_idx, given: _weight, isFrozen: _freeze, dtype });
  },
  inputs: ONE_INPUT,
  forward(module, { input }) {
    noteParameters(module, ['weight']);
    return callWith(embedding, [input], module, ['weight', ...Object.keys(tableOptions)]);
  },
  describe: (module) =>
    [
      textOf(module, 'num_embeddings'),
      textOf(module, 'embedding_dim'),
      ...Object.entries({ padding_idx: ['None'], max_norm: ['None'], norm_type: ['2', '2.0'] }).flatMap(
        ([name, usual]) => (usual.includes(textOf(module, name)) ? [] : [listed(module, name)]),
      ),
    ].join(', '),
  methods: [resetTable],
});

embeddingType.attributes.set(
  'from_pretrained',
  new ClassMethod(
    pythonFunction('torch.nn.Embedding.from_pretrained', {
      doc: 'A table with these rows, frozen by default.',
      params: { cls: anything, embeddings: tensorValue, freeze: setting(true), ...tableOptions },
      run({ cls, embeddings, freeze, padding_idx = null, max_norm, norm_type }) {
        if (embeddings.shape.length !== 2) throw assertionError('Embeddings parameter is expected to be 2-dimensional');
        return call(
          cls,
          embeddings.shape,
          keywordsOf({ _weight: embeddings, _freeze: freeze, padding_idx, max_norm, norm_type }),
        );
      },
    }),
  ),
);

export const LINEAR_LAYERS = [
  linearType,
  embeddingType,
  layer('linear.Identity', {
    doc: 'Returns its input.',
    params: { args: rest(anything), kwargs: restKeywords },
    build: () => undefined,
    inputs: ONE_INPUT,
    forward: (_, { input }) => input,
  }),
  layer('flatten.Flatten', {
    doc: 'Merges neighbouring dimensions: by default all but the batch.',
    params: { start_dim: setting(1), end_dim: setting(-1) },
    build: setAttributes,
    inputs: ONE_INPUT,
    forward: (module, { input }) => callWith(getAttribute(input, 'flatten'), [], module, ['start_dim', 'end_dim']),
    describe: (module) => listed(module, 'start_dim', 'end_dim'),
  }),
  layer('flatten.Unflatten', {
    doc: 'Splits one dimension into several.',
    params: { dim: anything, unflattened_size: anything },
    build: setAttributes,
    inputs: ONE_INPUT,
    forward: (module, { input }) =>
      send(input, 'unflatten', getAttribute(module, 'dim'), getAttribute(module, 'unflattened_size')),
    describe: (module) => listed(module, 'dim', 'unflattened_size'),
  }),
];
