// `GradScaler`, which does nothing without a GPU.

import { defineClass } from '../../../python/classes/define-class';
import { PyDict } from '../../../python/containers/dict';
import { getAttribute } from '../../../python/core/attributes';
import { call } from '../../../python/core/calling';
import type { NativeFunction, Params } from '../../../python/core/define';
import { unsupportedError } from '../../../python/core/errors';
import { PyFloat } from '../../../python/core/number';
import { anything, flag, optional, rest, restKeywords, withDefault } from '../../../python/core/params';
import { str } from '../../../python/core/repr';
import type { PyType } from '../../../python/core/type';
import { define } from '../core/operation';
import { floatSetting, setting } from '../core/python';
import { answering } from './stand-ins';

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
