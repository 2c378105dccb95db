// Normalising each channel of each sample on its own.

import { sizeOf } from '../../../../engine';
import { getAttribute } from '../../../../python/core/attributes';
import { valueError } from '../../../../python/core/errors';
import { flag, int, keywordOnly, unsupportedUnless, withDefault } from '../../../../python/core/params';
import { repr } from '../../../../python/core/repr';
import type { PyType } from '../../../../python/core/type';
import { invoke, renamed } from '../../core/composing';
import { tensorValue } from '../../core/params';
import { floatSetting, setAttributes } from '../../core/python';
import { TorchSize } from '../../core/tuples';
import type { TorchTensor } from '../../core/values';
import { groupNorm } from '../functional/normalisation';
import { registerBuffer } from '../module/members';
import { addParameters, hasText, isSet, layer, listed, placement, sizeIn, textOf, withEach } from './define';

const instanceNormType = (count: number): PyType =>
  layer(`instancenorm.InstanceNorm${count}d`, {
    doc: 'Gives each channel of each sample a mean of 0 and a variance of 1.',
    params: {
      num_features: int,
      eps: floatSetting(1e-5),
      momentum: floatSetting(0.1),
      affine: withDefault(flag, false),
      track_running_stats: unsupportedUnless(false),
      ...placement,
      bias: keywordOnly(withDefault(flag, true)),
    },
    build(module, { num_features, eps, momentum, affine, bias, dtype }) {
      setAttributes(module, { num_features, eps, momentum, affine, track_running_stats: false });
      addParameters(module, dtype, { weight: affine && [num_features], bias: affine && bias && [num_features] });
      for (const name of ['running_mean', 'running_var', 'num_batches_tracked']) registerBuffer(module, name, null);
    },
    reset: (module) => withEach(module, ['weight'], (weight) => invoke(weight, 'fill_', 1)),
    inputs: { input: tensorValue },
    forward(module, { input }) {
      const rank = input.shape.length;
      if (rank !== count + 1 && rank !== count + 2)
        throw valueError(`expected ${count + 1}D or ${count + 2}D input (got ${rank}D input)`);
      const batch = rank === count + 2 ? input : invoke(input, 'unsqueeze', 0);
      const [, channels, ...space] = batch.shape;
      if (isSet(module, 'affine') && channels !== sizeIn(module, 'num_features'))
        throw valueError(
          `expected input's size at dim=${rank - count - 1} to match num_features (${textOf(module, 'num_features')}), but got: ${channels}.`,
        );
      if (sizeOf(space) === 1)
        throw valueError(
          `Expected more than 1 spatial element when training, got input size ${repr(new TorchSize(batch.shape))}`,
        );
      const settings = ['weight', 'bias', 'eps'].map((name) => getAttribute(module, name));
      const result = renamed('ViewBackward0', groupNorm.call([batch, channels, ...settings]) as TorchTensor);
      return batch === input ? result : invoke(result, 'squeeze', 0);
    },
    describe: (module) =>
      `${textOf(module, 'num_features')}, ${listed(module, 'eps', 'momentum', 'affine')}, ${hasText(module, 'bias')}, ${listed(module, 'track_running_stats')}`,
  });

export const INSTANCE_NORMS = [1, 2, 3].map(instanceNormType);
