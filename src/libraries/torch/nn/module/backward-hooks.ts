// Shows a module's hooks the gradients of its input and its output.

import { view } from '../../../../engine';
import { PyTuple } from '../../../../python/containers/sequences';
import { call } from '../../../../python/core/calling';
import { unsupportedError } from '../../../../python/core/errors';
import { anything } from '../../../../python/core/params';
import type { Value } from '../../../../python/core/value';
import { getItem } from '../../../../python/operations/items';
import { asNode } from '../../core/composing';
import { requiresGrad } from '../../core/graph';
import { gradMode } from '../../core/mode';
import { isInGraph } from '../../core/params';
import { pythonFunction, send } from '../../core/python';
import { TorchTensor } from '../../core/values';

/** The same cells, with a node of their own at which `hear` gets the gradient and may replace it. */
function tapped(value: TorchTensor, hear: (gradient: Value) => Value): TorchTensor {
  const alias = asNode('BackwardHookFunctionBackward', [value], ([tensor]) => view(tensor, tensor));
  alias.viewing &&= { ...alias.viewing, restriction: 'fromFunction' };
  const listener = pythonFunction('torch.utils.hooks.hear', {
    doc: 'Passes a gradient on to the hooks of a module.',
    params: { gradient: anything },
    run: ({ gradient }) => hear(gradient),
  });
  send(alias, 'register_hook', listener);
  return alias;
}

export function withBackwardHooks(
  module: Value,
  hooks: readonly Value[],
  args: readonly Value[],
  forward: (args: readonly Value[]) => Value,
): Value {
  if (hooks.length === 0 || !gradMode().isEnabled) return forward(args);
  if (args.filter(isInGraph).length > 1) throw unsupportedError('A backward hook on a module with several inputs');
  const place = args.findIndex(isInGraph);
  let ofOutput: Value = null;
  const fire = (ofInput: Value): Value => {
    const given: Value = new PyTuple(args.map((_, position) => (position === place ? ofInput : null)));
    const last = hooks.reduce((sofar, hook) => call(hook, [module, sofar, new PyTuple([ofOutput])]) ?? sofar, given);
    return place < 0 ? null : getItem(last, place);
  };
  const result = forward(args.map((each) => (isInGraph(each) ? tapped(each, fire) : each)));
  if (!(result instanceof TorchTensor))
    throw unsupportedError('A backward hook on a module that gives no single tensor');
  if (!requiresGrad(result)) return result;
  return tapped(result, (gradient) => {
    ofOutput = gradient;
    return place < 0 ? fire(null) : null;
  });
}
