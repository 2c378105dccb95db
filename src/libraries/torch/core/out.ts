// The keyword `out`.

import { assign, copy, denseLayout, itemSize, sameShape, type Tensor, view } from '../../../engine';
import { PySequence } from '../../../python/containers/sequences';
import { runtimeError, typeError, unsupportedError } from '../../../python/core/errors';
import { typeName } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { type Call, isTracked, type Outcome, packLike, perform, performInPlace, tensorsOf } from './calls';
import { sharesCells } from './overtaking';
import { TorchTensor } from './values';
import { checkResultDType, storeResult } from './writing';

/** `out` takes the result's shape, in its own memory if that has room. */
function resizeAndStore(target: TorchTensor, result: Tensor): void {
  const { dtype, offset, storage } = target.tensor;
  checkResultDType(result.dtype, dtype);
  if ((offset + result.size) * itemSize(dtype) > storage.byteLength) {
    target.tensor = copy({ source: result, dtype });
    return;
  }
  target.tensor = view(target.tensor, { ...denseLayout(result.shape), offset });
  assign(target.tensor, result);
}

export function performInto(out: Value, call: Call, work: () => Outcome, casts = false): Value {
  const targets = (out instanceof PySequence ? out.items : [out]).map((item) => {
    if (item instanceof TorchTensor) return item;
    throw typeError(`${call.name}(): argument 'out' must be Tensor, not ${typeName(item)}`);
  });
  if (isTracked({ ...call, sources: [...call.sources, ...targets] })) {
    throw runtimeError(
      `${call.name}(): functions with out=... arguments don't support automatic differentiation, but one of the arguments requires grad.`,
    );
  }
  let outcome: Outcome;
  perform({ sources: call.sources }, () => {
    outcome = work();
    return undefined;
  });
  const results = tensorsOf(outcome) ?? [];
  if (results.length !== targets.length)
    throw typeError(`${call.name}(): argument 'out' must be a tuple of ${results.length} Tensors`);
  const inputs = call.sources.map(({ tensor }) => tensor);
  for (const [position, target] of targets.entries()) {
    const result = results[position];
    if (result.dtype !== target.dtype && !casts)
      throw unsupportedError(`An out= of another dtype in torch.${call.name}`);
    if (sharesCells(target.tensor)) throw unsupportedError('An out= whose cells share memory');
    performInPlace(target, { sources: [target] }, () => {
      if (sameShape(result.shape, target.shape)) storeResult(target.tensor, result, inputs);
      else resizeAndStore(target, result);
    });
  }
  return packLike(outcome, targets, call.name && `${call.name}_out`);
}
