// Mixed precision on the CPU: inside `autocast`, some functions cast their float arguments before they run.
import { type DType, isFloat } from '../../../engine';
import { unsupportedError } from '../../../python/core/errors';
import type { Keywords, Value } from '../../../python/core/value';
import { perform } from './calls';
import { isLeaf, requiresGrad } from './graph';
import { type Autocast, gradMode } from './mode';
import { converted } from './strides';
import { TorchTensor } from './values';

const LOWERED =
  /^(conv(_transpose)?\dd|b?mm|b?addb?mm|matmul|linear|prelu|scaled_dot_product_attention|linalg_(matmul|vecdot))$/;
const WIDENED =
  /^(?!gaussian)(.*_loss|.*cross_entropy.*|kl_div|prod|(nan)?quantile|cdist|trace|grid_sample|(adaptive_)?(avg|max)_pool3d|max_unpool[23]d)$/;
/** PyTorch composes these of functions that cast, in ways that we do not follow. */
const UNFOLLOWED =
  /^(tensordot|inner|cov|corrcoef|bilinear|affine_grid|matrix_(power|exp)|inverse|pinverse|cholesky.*|gaussian_nll_loss|multilabel.*|linalg_(?!matmul|vecdot|cross|(vector_)?norm).*)$/;

const autocastError = (feature: string): Error => unsupportedError(`${feature} inside autocast`);

export function refuseAutocast(feature: string): void {
  if (gradMode().autocast) throw autocastError(feature);
}

const isCastable = (dtype: DType): boolean => isFloat(dtype) && dtype !== 'float64';

/** The dtype in which a product of tensors of this dtype is computed. */
export function productDType(dtype: DType): DType {
  const { autocast } = gradMode();
  return autocast && isCastable(dtype) ? autocast.dtype : dtype;
}

/** A weight is cast only once for each outermost block, so a later change to it goes unseen there. */
function castTo(dtype: DType, value: TorchTensor, { dtype: lower, weights }: Autocast): TorchTensor {
  if (!isCastable(value.dtype) || value.dtype === dtype) return value;
  const isWeight =
    dtype === lower &&
    value.dtype === 'float32' &&
    gradMode().isEnabled &&
    requiresGrad(value) &&
    isLeaf(value) &&
    !value.viewing;
  const known = isWeight ? weights?.get(value) : undefined;
  if (known instanceof TorchTensor) return known;
  const result = perform({ sources: [value], backward: { gradFn: () => 'ToCopyBackward0' } }, () =>
    converted(value.tensor, dtype),
  );
  if (isWeight) weights?.set(value, result);
  return result;
}

function wantedDType(name: string, given: readonly Value[], { dtype }: Autocast): DType | undefined {
  if (UNFOLLOWED.test(name)) throw autocastError(name);
  if (LOWERED.test(name)) return dtype;
  const isBorder = name === 'pad' && given.some((each) => each === 'reflect' || each === 'replicate');
  const isMixedCopy =
    name === 'index_copy' && given.some((each) => each instanceof TorchTensor && each.dtype === 'float32');
  return WIDENED.test(name) || isBorder || isMixedCopy ? 'float32' : undefined;
}

/** Makes a call whose function has this flat name. The arguments that autocast casts are cast, and nothing within is. */
export function callCasting(
  flatName: string,
  positional: readonly Value[],
  keywords: Keywords | undefined,
  run: (positional: readonly Value[], keywords: Keywords | undefined) => Value,
): Value {
  const mode = gradMode();
  const { autocast } = mode;
  if (!autocast || keywords?.has('out')) return run(positional, keywords);
  const given = [...positional, ...(keywords?.values() ?? [])];
  const dtype = wantedDType(flatName.replace('nn_functional_', ''), given, autocast);
  if (!dtype) return run(positional, keywords);
  const cast = (value: Value): Value => (value instanceof TorchTensor ? castTo(dtype, value, autocast) : value);
  mode.autocast = undefined;
  try {
    return run(positional.map(cast), keywords && new Map(Array.from(keywords, ([key, value]) => [key, cast(value)])));
  } finally {
    mode.autocast = autocast;
  }
}
