// Ways to save memory in training, which leave its results alone.

import { defineClass } from '../../../python/classes/define-class';
import { PyDict } from '../../../python/containers/dict';
import { PyTuple } from '../../../python/containers/sequences';
import { getAttribute } from '../../../python/core/attributes';
import { call } from '../../../python/core/calling';
import type { NativeFunction, Params } from '../../../python/core/define';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { PyFloat } from '../../../python/core/number';
import {
  anything,
  flag,
  keywordOnly,
  optional,
  rest,
  restKeywords,
  unsupported,
  unsupportedUnless,
  withDefault,
} from '../../../python/core/params';
import { str } from '../../../python/core/repr';
import type { PyType } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { renamed } from '../core/composing';
import { withoutGrad } from '../core/graph';
import { gradMode } from '../core/mode';
import { define } from '../core/operation';
import { isInGraph } from '../core/params';
import { floatSetting, setting } from '../core/python';
import { answering } from './stand-ins';

/** A reentrant checkpoint is one node of the graph, so it has no gradient unless an argument requires one. */
function asOneNode(callee: Value, args: readonly Value[]): Value {
  if (!gradMode().isEnabled || !args.some(isInGraph)) return withoutGrad(() => call(callee, args));
  const output = call(callee, args);
  const named = (value: Value): Value => (isInGraph(value) ? renamed('CheckpointFunctionBackward', value) : value);
  return output instanceof PyTuple ? new PyTuple(output.items.map(named)) : named(output);
}

export const checkpoint = define('torch.utils.checkpoint.checkpoint', {
  doc: 'Calls the function. Its steps are kept here, and not run again for the backward pass.',
  params: {
    function: anything,
    args: rest(anything),
    use_reentrant: keywordOnly(optional(flag)),
    preserve_rng_state: keywordOnly(unsupportedUnless(true)),
    context_fn: keywordOnly(unsupported),
    determinism_check: keywordOnly(unsupportedUnless('default')),
    debug: keywordOnly(unsupportedUnless(false)),
    early_stop: keywordOnly(unsupportedUnless(true)),
    kwargs: restKeywords,
  },
  run({ function: callee, args, use_reentrant, kwargs }) {
    if (use_reentrant === false) return call(callee, args, kwargs);
    if (kwargs.size > 0) throw valueError(`Unexpected keyword arguments: ${[...kwargs.keys()].join(',')}`);
    return asOneNode(callee, args);
  },
});

function idleMethods(path: string): NativeFunction[] {
  const self = anything;
  const idle = (name: string, params: Params): NativeFunction =>
    answering(`${path}.${name}`, null, 'Does nothing: the scaler is switched off.', { self, ...params });
  return [
    define(`${path}.scale`, {
      doc: 'The outputs as they are: the scaler is switched off.',
      params: { self, outputs: anything },
      run: ({ outputs }) => outputs,
    }),
    define(`${path}.step`, {
      doc: "Calls the optimizer's step.",
      params: { self, optimizer: anything, args: rest(anything), kwargs: restKeywords },
      run: ({ optimizer, args, kwargs }) => call(getAttribute(optimizer, 'step'), args, kwargs),
    }),
    define(`${path}.state_dict`, { doc: 'An empty dict.', params: { self }, run: () => new PyDict() }),
    answering(`${path}.is_enabled`, false, 'False: there is no GPU here.', { self }),
    answering(`${path}.get_scale`, new PyFloat(1), 'The scale, which is 1.', { self }),
    idle('unscale_', { optimizer: anything }),
    idle('update', { new_scale: optional(anything) }),
    idle('load_state_dict', { state_dict: anything }),
  ];
}

/** With no GPU, PyTorch switches a scaler off, and its settings then have no effect. */
export function scalerType(path: string, hasDevice: boolean): PyType {
  const initialise = define(`${path}.__init__`, {
    doc: 'Scales losses for half precision on a GPU. It has no effect, as on any machine without one.',
    params: {
      self: anything,
      ...(hasDevice && { device: setting('cuda') }),
      init_scale: floatSetting(65536),
      growth_factor: floatSetting(2),
      backoff_factor: floatSetting(0.5),
      growth_interval: setting(2000),
      enabled: withDefault(flag, true),
    },
    run(args) {
      if (args.enabled && str(args.device ?? 'cuda') !== 'cuda')
        throw unsupportedError('Scaling gradients on the CPU', 'pass enabled=False');
    },
  });
  return defineClass(path, { methods: [initialise, ...idleMethods(path)] });
}
