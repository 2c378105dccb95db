// What a program asks about its hardware. The answers are those of a PyTorch built without GPU support.

import type { NativeFunction, Params } from '../../../python/core/define';
import { anything, flag, optional, positionalOnly, string, withDefault } from '../../../python/core/params';
import { deviceLike } from '../core/params';
import { cpu } from '../core/placement';
import { sdpKernel } from '../nn/attention/kernels';
import { BACKENDS_NAMES, CUDA_NAMES } from '../real-names';
import { AUTOCAST_QUESTIONS, autocastType, cudaAutocastType } from './mixed-precision';
import { scalerType } from './scaler';
import { answering, corner } from './stand-ins';

const absent = (module: string): NativeFunction =>
  answering(`torch.${module}.is_available`, false, 'False: programs run on the CPU here.');

const idle = (module: string, names: string, params?: Params): NativeFunction[] =>
  names
    .split(' ')
    .map((name) => answering(`torch.${module}.${name}`, null, 'Does nothing, since there is no such device.', params));

const cuda = corner(
  'cuda',
  [
    absent('cuda'),
    answering('torch.cuda.is_initialized', false, 'False: programs run on the CPU here.'),
    answering('torch.cuda.device_count', 0, 'The number of GPUs, which is 0.'),
    ...idle('cuda', 'manual_seed manual_seed_all', { seed: anything }),
    ...idle('cuda', 'synchronize', { device: optional(anything) }),
    ...idle('cuda', 'seed seed_all empty_cache'),
  ],
  [corner('cuda.amp', [cudaAutocastType, scalerType('torch.cuda.amp.grad_scaler.GradScaler', false)])],
  {},
  CUDA_NAMES,
);

const backends = corner(
  'backends',
  [],
  [
    corner('backends.mps', [
      absent('backends.mps'),
      answering('torch.backends.mps.is_built', false, 'False: programs run on the CPU here.'),
    ]),
    corner('backends.cudnn', [absent('backends.cudnn')], [], {
      enabled: true,
      benchmark: false,
      deterministic: false,
      allow_tf32: true,
    }),
    corner(
      'backends.cuda',
      [sdpKernel, answering('torch.backends.cuda.is_built', false, 'False: programs run on the CPU here.')],
      [corner('backends.cuda.matmul', [], [], { allow_tf32: false })],
    ),
  ],
  {},
  BACKENDS_NAMES,
);

export const DEVICE_MODULES = [
  cuda,
  backends,
  corner('amp', [autocastType, scalerType('torch.amp.grad_scaler.GradScaler', true)]),
  corner('mps', [
    absent('mps'),
    ...idle('mps', 'manual_seed', { seed: anything }),
    ...idle('mps', 'empty_cache synchronize'),
  ]),
  corner('xpu', [absent('xpu')]),
  corner('accelerator', [absent('accelerator')]),
  corner('distributed', [
    absent('distributed'),
    answering('torch.distributed.is_initialized', false, 'False: there is one process.'),
  ]),
  corner('version', [], [], { cuda: null, hip: null }),
];

export const DEVICE_MEMBERS = [
  autocastType,
  ...AUTOCAST_QUESTIONS,
  answering('torch.get_default_device', cpu, 'The CPU.'),
  answering('torch.set_default_device', null, 'Tensors stay on the CPU whichever device is asked for.', {
    device: optional(deviceLike),
  }),
  answering('torch.set_num_threads', null, 'Does nothing: there is one thread.', { num: positionalOnly(anything) }),
  answering('torch.set_float32_matmul_precision', null, 'Does nothing: products are always at full precision.', {
    precision: string,
  }),
  answering('torch.use_deterministic_algorithms', null, 'Does nothing: every algorithm here is deterministic.', {
    mode: flag,
    warn_only: withDefault(flag, false),
  }),
];
