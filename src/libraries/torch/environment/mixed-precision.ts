// `autocast`. It acts on the CPU only, as on any machine without a GPU.
import { type DType, isHalf } from '../../../engine';
import { setConstructor } from '../../../python/core/define';
import { flag, optional, string, withDefault } from '../../../python/core/params';
import { PyType } from '../../../python/core/type';
import { ModeManager } from '../autograd/modes';
import { dtypeObject } from '../core/dtypes';
import { type Autocast, gradMode } from '../core/mode';
import { define } from '../core/operation';
import { dtypeLike } from '../core/params';

export const autocastType = new PyType('autocast', { module: 'torch.amp.autocast_mode' });
export const cudaAutocastType = new PyType('autocast', { module: 'torch.cuda.amp.autocast_mode' });

const cpuDType = (): DType => gradMode().autocast?.dtype ?? 'bfloat16';

/** A block shares the cast weights of the block around it. */
function casting(dtype: DType, caches: boolean): Autocast {
  return { dtype, weights: caches ? (gradMode().autocast?.weights ?? new Map()) : undefined };
}

setConstructor(
  autocastType,
  define('torch.autocast', {
    doc: 'A context or decorator for mixed precision: products are computed in a half-precision dtype, and losses in float32.',
    params: {
      device_type: string,
      dtype: optional(dtypeLike),
      enabled: withDefault(flag, true),
      cache_enabled: optional(flag),
    },
    run({ device_type, dtype = cpuDType(), enabled, cache_enabled = true }) {
      if (device_type !== 'cpu') return new ModeManager(autocastType, {});
      return new ModeManager(autocastType, () => ({
        autocast: enabled && isHalf(dtype) ? casting(dtype, cache_enabled) : undefined,
      }));
    },
  }),
);

setConstructor(
  cudaAutocastType,
  define('torch.cuda.amp.autocast', {
    doc: 'Mixed precision on a GPU. It has no effect, as on any machine without one.',
    params: {
      enabled: withDefault(flag, true),
      dtype: withDefault(optional(dtypeLike), dtypeObject('float16')),
      cache_enabled: withDefault(flag, true),
    },
    run: () => new ModeManager(cudaAutocastType, {}),
  }),
);

export const AUTOCAST_QUESTIONS = [
  define('torch.is_autocast_enabled', {
    doc: 'Whether autocast is on for this kind of device, by default a GPU.',
    params: { device_type: optional(string) },
    run: ({ device_type }) => device_type === 'cpu' && gradMode().autocast !== undefined,
  }),
];
