// Normalising each channel of each sample on its own.

import { getAttribute } from '../../../../python/core/attributes';
import { valueError } from '../../../../python/core/errors';
import { flag, int, keywordOnly, unsupportedUnless, withDefault } from '../../../../python/core/params';
import type { PyType } from '../../../../python/core/type';
import { invoke } from '../../core/composing';
import { tensorValue } from '../../core/params';
import { floatSetting, keywordsOf, setAttributes } from '../../core/python';
import { instanceNorm } from '../functional/instance-norm';
import { registerBuffer } from '../module/members';
import { addParameters, hasText, isSet, layer, listed, placement, sizeIn, textOf, withEach } from './define';

const instanceNormType = (count: number): PyType =>
  layer(`instancenorm.InstanceNorm${count}d`, {
    doc: instanceNorm.doc,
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
      const [, channels] = batch.shape;
      if (isSet(module, 'affine') && channels !== sizeIn(module, 'num_features'))
        throw valueError(
          `expected input's size at dim=${rank - count - 1} to match num_features (${textOf(module, 'num_features')}), but got: ${channels}.`,
        );
      const [weight, bias, eps] = ['weight', 'bias', 'eps'].map((name) => getAttribute(module, name));
      const result = instanceNorm.call([batch], keywordsOf({ weight, bias, eps }));
      return batch === input ? result : invoke(result, 'squeeze', 0);
    },
    describe: (module) =>
      `${textOf(module, 'num_features')}, ${listed(module, 'eps', 'momentum', 'affine')}, ${hasText(module, 'bias')}, ${listed(module, 'track_running_stats')}`,
  });

export const INSTANCE_NORMS = [1, 2, 3].map(instanceNormType);
