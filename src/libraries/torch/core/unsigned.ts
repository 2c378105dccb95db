// PyTorch stores and converts uint16, uint32 and uint64, but many of its kernels do not take them.

import type { DType } from '../../../engine';
import { isBareUnsigned } from './promotion';
import { missingKernel } from './wording';

export function refuseUnsigned(dtype: DType, kernel: string): void {
  if (isBareUnsigned(dtype)) throw missingKernel(kernel, dtype);
}

/** The functions that take every other dtype and never these, each with the kernel that its error names. */
export const KERNELS_WITHOUT_UNSIGNED: ReadonlyMap<string, string> = new Map(
  Object.entries({
    argmax: 'argmax_cpu',
    argmin: 'argmin_cpu',
    combinations: 'masked_select',
    cummax: 'cummax_cpu',
    cummin: 'cummin_cpu',
    diff: 'add_stub',
    gather: 'scatter_gather_tensor_cpu',
    index_copy: 'index_copy_cpu',
    index_fill: 'index_fill_cpu',
    index_reduce: 'maximum_cpu',
    masked_fill: 'masked_fill',
    masked_scatter: 'masked_scatter',
    masked_select: 'masked_select',
    mode: 'mode_cpu',
    'nn.functional.pixel_shuffle': 'pixel_shuffle',
    'nn.functional.pixel_unshuffle': 'pixel_unshuffle',
    put: 'take_put_cpu',
    relu: 'clamp_min_scalar_cpu',
    relu6: 'clamp_scalar_cpu',
    hardtanh: 'clamp_scalar_cpu',
    take: 'take_cpu',
    take_along_dim: 'scatter_gather_tensor_cpu',
    threshold: 'threshold_cpu',
    topk: 'topk_cpu',
    tril: 'tril',
    triu: 'triu',
  }),
);
