import { sizeOf } from '../../../../engine';
import { valueError } from '../../../../python/core/errors';
import { unsupported, unsupportedUnless } from '../../../../python/core/params';
import { repr } from '../../../../python/core/repr';
import { renamed } from '../../core/composing';
import { tensorValue } from '../../core/params';
import { floatSetting, pythonFunction, setting } from '../../core/python';
import { TorchSize } from '../../core/tuples';
import type { TorchTensor } from '../../core/values';
import { groupNorm } from './normalisation';

export const instanceNorm = pythonFunction('torch.nn.functional.instance_norm', {
  doc: 'Gives each channel of each sample a mean of 0 and a variance of 1.',
  params: {
    input: tensorValue,
    running_mean: unsupported,
    running_var: unsupported,
    weight: setting(null),
    bias: setting(null),
    use_input_stats: unsupportedUnless(true),
    momentum: floatSetting(0.1),
    eps: floatSetting(1e-5),
  },
  run({ input, weight, bias, eps }) {
    const [, channels, ...space] = input.shape;
    if (sizeOf(space) === 1)
      throw valueError(
        `Expected more than 1 spatial element when training, got input size ${repr(new TorchSize(input.shape))}`,
      );
    return renamed('ViewBackward0', groupNorm.call([input, channels, weight, bias, eps]) as TorchTensor);
  },
});
