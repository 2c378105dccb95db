// The layers that normalise, and the two that measure between vectors.

import { PyTuple } from '../../../../python/containers/sequences';
import { getAttribute } from '../../../../python/core/attributes';
import { call } from '../../../../python/core/calling';
import { toFloat, toSize } from '../../../../python/core/conversion';
import { valueError } from '../../../../python/core/errors';
import { isIterable, toArray } from '../../../../python/core/iteration';
import { PyFloat } from '../../../../python/core/number';
import { anything, flag, int, keywordOnly, param, withDefault } from '../../../../python/core/params';
import type { PyType } from '../../../../python/core/type';
import { binary } from '../../../../python/operations/operators';
import { tensorValue } from '../../core/params';
import { floatSetting, keywordsOf, send, setAttributes, setting } from '../../core/python';
import { cosineSimilarity, pairwiseDistance } from '../functional/lengths';
import { batchNorm, groupNorm, layerNorm, rmsNorm } from '../functional/normalisation';
import type { Module } from '../module';
import { registerBuffer } from '../module/members';
import {
  addParameters,
  callWith,
  fieldsOf,
  filled,
  hasText,
  isSet,
  layer,
  listed,
  ONE_INPUT,
  placement,
  tensorIn,
  textOf,
  withEach,
  wrapper,
} from './define';

const shape = param((value) => (isIterable(value) ? toArray(value) : [value]).map(toSize));
const [eps, on] = [floatSetting(1e-5), withDefault(flag, true)];

function resetTo(module: Module, values: Readonly<Record<string, number>>): void {
  for (const [name, value] of Object.entries(values)) withEach(module, [name], (held) => send(held, 'fill_', value));
}

const resetScales = (module: Module): void => resetTo(module, { weight: 1, bias: 0 });

export const layerNormType = layer('normalization.LayerNorm', {
  doc: layerNorm.doc,
  params: { normalized_shape: shape, eps, elementwise_affine: on, bias: on, ...placement },
  build(module, { normalized_shape, eps, elementwise_affine, bias, dtype }) {
    setAttributes(module, { normalized_shape: new PyTuple(normalized_shape), eps, elementwise_affine });
    const size = elementwise_affine && normalized_shape;
    addParameters(module, dtype, { weight: size, bias: bias && size });
  },
  reset: resetScales,
  inputs: ONE_INPUT,
  forward: (module, { input }) => callWith(layerNorm, [input], module, ['normalized_shape', 'weight', 'bias', 'eps']),
  describe: (module) =>
    `${textOf(module, 'normalized_shape')}, ${listed(module, 'eps', 'elementwise_affine')}, ${hasText(module, 'bias')}`,
});

const rmsNormType = layer('normalization.RMSNorm', {
  doc: rmsNorm.doc,
  params: { normalized_shape: shape, eps: setting(null), elementwise_affine: on, ...placement },
  build(module, { normalized_shape, eps, elementwise_affine, dtype }) {
    setAttributes(module, { normalized_shape: new PyTuple(normalized_shape), eps, elementwise_affine });
    addParameters(module, dtype, { weight: elementwise_affine && normalized_shape });
  },
  reset: (module) => resetTo(module, { weight: 1 }),
  inputs: { x: anything },
  forward: (module, { x }) => callWith(rmsNorm, [x], module, ['normalized_shape', 'weight', 'eps']),
  describe: (module) => `${textOf(module, 'normalized_shape')}, ${listed(module, 'eps', 'elementwise_affine')}`,
});

const groupNormType = layer('normalization.GroupNorm', {
  doc: groupNorm.doc,
  params: { num_groups: int, num_channels: int, eps, affine: on, ...placement, bias: keywordOnly(on) },
  build(module, { num_groups, num_channels, eps, affine, bias, dtype }) {
    if (binary('%', num_channels, num_groups) !== 0)
      throw valueError(`num_channels (${num_channels}) must be divisible by num_groups (${num_groups})`);
    setAttributes(module, { num_groups, num_channels, eps, affine });
    addParameters(module, dtype, { weight: affine && [num_channels], bias: affine && bias && [num_channels] });
  },
  reset: resetScales,
  inputs: ONE_INPUT,
  forward: (module, { input }) => callWith(groupNorm, [input], module, ['num_groups', 'weight', 'bias', 'eps']),
  describe: (module) =>
    `${textOf(module, 'num_groups')}, ${textOf(module, 'num_channels')}, ${listed(module, 'eps', 'affine')}, ${hasText(module, 'bias')}`,
});

const batchNormType = (count: number): PyType =>
  layer(`batchnorm.BatchNorm${count}d`, {
    doc: batchNorm.doc,
    params: {
      num_features: int,
      eps,
      momentum: floatSetting(0.1),
      affine: on,
      track_running_stats: on,
      ...placement,
      bias: keywordOnly(on),
    },
    realNames: 'reset_running_stats',
    build(module, { num_features, eps, momentum, affine, track_running_stats, bias, dtype }) {
      setAttributes(module, { num_features, eps, momentum, affine, track_running_stats });
      const size = [num_features];
      addParameters(module, dtype, { weight: affine && size, bias: affine && bias && size });
      for (const name of ['running_mean', 'running_var'])
        registerBuffer(module, name, track_running_stats ? filled(size, 0, dtype) : null);
      registerBuffer(module, 'num_batches_tracked', track_running_stats ? filled([], 0, 'int64') : null);
    },
    reset: (module) => resetTo(module, { running_mean: 0, running_var: 1, num_batches_tracked: 0, weight: 1, bias: 0 }),
    inputs: { input: tensorValue },
    forward(module, { input }) {
      const ranks = count === 1 ? [2, 3] : [count + 2];
      if (!ranks.includes(input.shape.length))
        throw valueError(`expected ${ranks.join('D or ')}D input (got ${input.shape.length}D input)`);
      const [isTraining, tracks] = [isSet(module, 'training'), isSet(module, 'track_running_stats')];
      const batches = isTraining && tracks ? tensorIn(module, 'num_batches_tracked') : undefined;
      if (batches) send(batches, 'add_', 1);
      const momentum = getAttribute(module, 'momentum') ?? new PyFloat(batches ? 1 / toFloat(batches) : 0);
      const running = ['running_mean', 'running_var'].map((name) =>
        isTraining && !tracks ? null : getAttribute(module, name),
      );
      const training = isTraining || running.every((each) => each === null);
      return call(
        batchNorm,
        [input, ...running],
        keywordsOf({ ...fieldsOf(module, ['weight', 'bias', 'eps']), training, momentum }),
      );
    },
    describe: (module) =>
      `${textOf(module, 'num_features')}, ${listed(module, 'eps', 'momentum', 'affine')}, ${hasText(module, 'bias')}, ${listed(module, 'track_running_stats')}`,
  });

const BETWEEN_TWO = { inputs: ['x1', 'x2'], describe: () => '' };

export const NORMALISATION_LAYERS = [
  layerNormType,
  rmsNormType,
  groupNormType,
  ...[1, 2, 3].map(batchNormType),
  wrapper('distance.CosineSimilarity', cosineSimilarity, { dim: setting(1), eps: floatSetting(1e-8) }, BETWEEN_TWO),
  wrapper(
    'distance.PairwiseDistance',
    pairwiseDistance,
    { p: floatSetting(2), eps: floatSetting(1e-6), keepdim: setting(false) },
    BETWEEN_TWO,
  ),
];
