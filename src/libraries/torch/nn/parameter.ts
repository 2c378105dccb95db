// The tensors that a module registers when they are assigned to it.

import { isFloat } from '../../../engine';
import { full } from '../../../ops/basics';
import { defineClass } from '../../../python/classes/define-class';
import { getAttribute } from '../../../python/core/attributes';
import { setConstructor } from '../../../python/core/define';
import { runtimeError } from '../../../python/core/errors';
import { flag, keywordOnly, optional, param, withDefault } from '../../../python/core/params';
import { isInstance } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { detached } from '../core/calls';
import { defaultDType } from '../core/dtypes';
import { requiresGrad, setRequiresGrad } from '../core/graph';
import { tensorValue } from '../core/params';
import { pythonFunction } from '../core/python';
import { TensorType, TorchTensor, tensorType } from '../core/values';

export const parameterType = new TensorType('Parameter', { module: 'torch.nn.parameter', bases: [tensorType] });

export function isParameter(value: Value | undefined): value is TorchTensor {
  return value instanceof TorchTensor && isInstance(value, parameterType);
}

export function newParameter(data: TorchTensor, isTrained = true): TorchTensor {
  if (isTrained && !isFloat(data.dtype))
    throw runtimeError('Only Tensors of floating point and complex dtype can require gradients');
  const parameter = detached(data, parameterType);
  setRequiresGrad(parameter, isTrained);
  return parameter;
}

/** PyTorch finds out that it is no tensor by asking it to detach. */
const data = optional(param((value, context) => tensorValue.convert(getAttribute(value, 'detach') && value, context)));

const noCells = (): TorchTensor => new TorchTensor(full([0], 0, defaultDType()));

setConstructor(
  parameterType,
  pythonFunction('torch.nn.Parameter', {
    doc: 'A tensor that a module lists among its parameters. It shares the memory of data.',
    params: { data, requires_grad: withDefault(flag, true) },
    run: ({ data = noCells(), requires_grad }) => newParameter(data, requires_grad),
  }),
);

export function isBuffer(value: Value): value is TorchTensor {
  return value instanceof TorchTensor && value.ownAttributes.has('_is_buffer');
}

export const bufferType = defineClass('torch.nn.parameter.Buffer');
bufferType.recognizes = isBuffer;

setConstructor(
  bufferType,
  pythonFunction('torch.nn.Buffer', {
    doc: 'A tensor that a module keeps as state, and does not train.',
    params: { data, persistent: keywordOnly(withDefault(flag, true)) },
    run({ data = noCells(), persistent }) {
      const buffer = detached(data);
      setRequiresGrad(buffer, requiresGrad(data));
      buffer.ownAttributes.set('persistent', persistent).set('_is_buffer', true);
      return buffer;
    },
  }),
);
