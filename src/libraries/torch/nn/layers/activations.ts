// Activations and dropout as layers.
import { getAttribute } from '../../../../python/core/attributes';
import { int, withDefault } from '../../../../python/core/params';
import { repr } from '../../../../python/core/repr';
import type { PyType } from '../../../../python/core/type';
import { floatSetting, send, setAttributes, setting } from '../../core/python';
import { ACTIVATIONS, type Activation } from '../functional/activations';
import { DROPOUTS, dropoutChance } from '../functional/dropout';
import { GATES } from '../functional/gates';
import type { Module } from '../module';
import {
  addParameters,
  callWith,
  isSet,
  layer,
  listed,
  ONE_INPUT,
  placement,
  textOf,
  withEach,
  wrapper,
} from './define';

function activationLayer(name: string, activation: Activation, describe?: (layer: Module) => string): PyType {
  const names = Object.keys(activation.params);
  const shown = (module: Module): string =>
    listed(module, ...names.filter((each) => each !== 'inplace' || isSet(module, each)));
  return wrapper(`activation.${name}`, activation.function, activation.params, { describe: describe ?? shown });
}

const dropouts = DROPOUTS.map((target) =>
  layer(`dropout.D${target.name.slice(1)}`, {
    doc: target.doc,
    params: { p: floatSetting(0.5), inplace: setting(false) },
    build(module, settings) {
      dropoutChance(settings.p);
      setAttributes(module, settings);
    },
    inputs: ONE_INPUT,
    forward: (module, { input }) => callWith(target, [input], module, ['p', 'training', 'inplace']),
    describe: (module) => listed(module, 'p', 'inplace'),
  }),
);

export const [dropoutType] = dropouts;
export const reluType = activationLayer('ReLU', ACTIVATIONS.relu);
export const geluType = wrapper(
  'activation.GELU',
  GATES.gelu,
  { approximate: setting('none') },
  {
    describe: (module) => `approximate=${repr(getAttribute(module, 'approximate'))}`,
  },
);

const preluType = layer('activation.PReLU', {
  doc: GATES.prelu.doc,
  params: { num_parameters: withDefault(int, 1), init: floatSetting(0.25), ...placement },
  build(module, { num_parameters, init, dtype }) {
    setAttributes(module, { num_parameters, init });
    addParameters(module, dtype, { weight: [num_parameters] });
  },
  reset: (module) => withEach(module, ['weight'], (weight) => send(weight, 'fill_', getAttribute(module, 'init'))),
  inputs: ONE_INPUT,
  forward: (module, { input }) => callWith(GATES.prelu, [input], module, ['weight']),
  describe: (module) => listed(module, 'num_parameters'),
});

const { relu6, hardtanh, threshold, leaky_relu, elu, celu, selu, silu, mish } = ACTIVATIONS;
const { hardsigmoid, hardswish, softplus, logsigmoid, hardshrink, softshrink } = ACTIVATIONS;

export const ACTIVATION_LAYERS = [
  ...dropouts,
  reluType,
  geluType,
  preluType,
  ...Object.entries({
    ReLU6: relu6,
    Hardtanh: hardtanh,
    Threshold: threshold,
    LeakyReLU: leaky_relu,
    ELU: elu,
    CELU: celu,
    SELU: selu,
    SiLU: silu,
    Mish: mish,
    Softplus: softplus,
    LogSigmoid: logsigmoid,
  }).map(([name, activation]) => activationLayer(name, activation)),
  ...Object.entries({ Hardsigmoid: hardsigmoid, Hardswish: hardswish }).map(([name, activation]) =>
    activationLayer(name, activation, () => ''),
  ),
  ...Object.entries({ Hardshrink: hardshrink, Softshrink: softshrink }).map(([name, activation]) =>
    activationLayer(name, activation, (module) => textOf(module, 'lambd')),
  ),
  ...Object.entries({
    Sigmoid: GATES.sigmoid,
    Tanh: GATES.tanh,
    Tanhshrink: GATES.tanhshrink,
    Softsign: GATES.softsign,
  }).map(([name, target]) => wrapper(`activation.${name}`, target)),
  ...Object.entries({ Softmax: GATES.softmax, LogSoftmax: GATES.logSoftmax, Softmin: GATES.softmin }).map(
    ([name, target]) => wrapper(`activation.${name}`, target, { dim: setting(null) }),
  ),
  wrapper('activation.GLU', GATES.glu, { dim: setting(-1) }),
];
