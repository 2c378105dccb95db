// Checks a function's gradient against central differences.

import { allAxes, quietly, readNumbers } from '../../../engine';
import { PySequence } from '../../../python/containers/sequences';
import { getAttribute } from '../../../python/core/attributes';
import { call } from '../../../python/core/calling';
import { errorOf, runtimeErrorType, unsupportedError, valueError } from '../../../python/core/errors';
import {
  anything,
  flag,
  float,
  keywordOnly,
  unsupported,
  unsupportedUnless,
  withDefault,
} from '../../../python/core/params';
import { PyType } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { invoke } from '../core/composing';
import { requiresGrad } from '../core/graph';
import { define } from '../core/operation';
import { TorchTensor } from '../core/values';
import { floatDefault } from '../math/numbers';
import { jacobiansOf } from './jacobians';

const mismatchType = new PyType('GradcheckError', { module: 'torch.autograd.gradcheck', bases: [runtimeErrorType] });

const cellsOf = ({ tensor }: TorchTensor): number[] => quietly(() => Array.from(readNumbers(tensor)));

/** For each cell of the input, how every cell of the output moves with it. The input is nudged in place. */
function differences(evaluate: () => TorchTensor, input: TorchTensor, eps: number): number[][] {
  const flat = invoke(getAttribute(input, 'data'), 'view', -1);
  return allAxes(input.tensor.size).map((place) => {
    const cell = invoke(flat, 'select', 0, place);
    const original = invoke(cell, 'clone');
    const [before, after] = [-eps, eps].map((nudge) => {
      invoke(cell, 'copy_', invoke(original, 'add', nudge));
      return cellsOf(evaluate());
    });
    invoke(cell, 'copy_', original);
    return after.map((value, row) => (value - before[row]) / (2 * eps));
  });
}

export const gradcheck = define('torch.autograd.gradcheck', {
  doc: 'True if the gradients of a function agree with its central differences.',
  params: {
    func: anything,
    inputs: anything,
    eps: keywordOnly(floatDefault(float, 1e-6)),
    atol: keywordOnly(floatDefault(float, 1e-5)),
    rtol: keywordOnly(floatDefault(float, 1e-3)),
    raise_exception: keywordOnly(withDefault(flag, true)),
    nondet_tol: keywordOnly(floatDefault(float, 0)),
    check_undefined_grad: keywordOnly(withDefault(flag, true)),
    check_grad_dtypes: keywordOnly(unsupportedUnless(false)),
    check_batched_grad: keywordOnly(unsupportedUnless(false)),
    check_batched_forward_grad: keywordOnly(unsupportedUnless(false)),
    check_forward_ad: keywordOnly(unsupportedUnless(false)),
    check_backward_ad: keywordOnly(unsupportedUnless(true)),
    fast_mode: keywordOnly(unsupportedUnless(false)),
    masked: keywordOnly(unsupported),
  },
  run({ func, inputs, eps, atol, rtol, raise_exception }) {
    const args: readonly Value[] = inputs instanceof PySequence ? inputs.items : [inputs];
    const variables = args.filter((each) => each instanceof TorchTensor).filter(requiresGrad);
    if (variables.length === 0)
      throw valueError(
        'gradcheck expects at least one input tensor to require gradient, but none of the them have requires_grad=True.',
      );
    const evaluate = (): TorchTensor => {
      const result = call(func, args);
      if (result instanceof TorchTensor && requiresGrad(result)) return result;
      throw unsupportedError('gradcheck of a function that gives anything but one tensor with a gradient');
    };
    const output = evaluate();
    const wrong = jacobiansOf(output, output.tensor, variables, false).findIndex((jacobian, which) => {
      const [exact, width] = [cellsOf(jacobian), variables[which].tensor.size];
      const isClose = (estimate: number, place: number): boolean =>
        Math.abs(exact[place] - estimate) <= atol + rtol * Math.abs(estimate);
      return !differences(evaluate, variables[which], eps).every((column, place) =>
        column.every((estimate, row) => isClose(estimate, row * width + place)),
      );
    });
    if (wrong >= 0 && raise_exception)
      throw errorOf(mismatchType, `Jacobian mismatch for output 0 with respect to input ${wrong},`);
    return wrong < 0;
  },
});
