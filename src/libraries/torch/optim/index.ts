import { apply } from '../../../ops/basics';
import { defineClass } from '../../../python/classes/define-class';
import { PyDict } from '../../../python/containers/dict';
import { PyTuple } from '../../../python/containers/sequences';
import { getAttribute } from '../../../python/core/attributes';
import { call } from '../../../python/core/calling';
import { toFloat, truthy } from '../../../python/core/conversion';
import { indexError, valueError } from '../../../python/core/errors';
import { toArray } from '../../../python/core/iteration';
import { PyModule } from '../../../python/core/module';
import { PyFloat } from '../../../python/core/number';
import { anything, keywordOnly, type Param, param, unsupportedUnless, withDefault } from '../../../python/core/params';
import { str } from '../../../python/core/repr';
import type { PyType } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { getItem } from '../../../python/operations/items';
import { noteUpdates } from '../autograd/noting';
import { inGradMode } from '../core/graph';
import type { Topic } from '../core/operation';
import { type Fields, pythonFunction, setting } from '../core/python';
import { refill } from '../nn/init';
import type { Settings } from '../nn/layers/define';
import { groupsOf, optimizerType, parametersOf, self, setUp } from './optimizer';
import { adaptiveMoments, descent, type Rule, rootMeanSquare } from './rules';
import { schedulerModule } from './schedulers';

function takeStep(optimizer: Value, rule: Rule): void {
  noteUpdates(
    groupsOf(optimizer)
      .flatMap(parametersOf)
      .filter(({ grad }) => grad),
  );
  for (const group of groupsOf(optimizer)) {
    for (const parameter of parametersOf(group)) {
      if (!parameter.grad) continue;
      const gradient = truthy(getItem(group, 'maximize'))
        ? apply('negative', parameter.grad.tensor)
        : parameter.grad.tensor;
      refill(parameter, (cells) =>
        rule(cells, gradient, group, () => getItem(getAttribute(optimizer, 'state'), parameter)),
      );
    }
  }
}

interface OptimizerRecord {
  readonly doc: string;
  readonly base?: PyType;
  readonly settings: Settings;
  /** Checks the settings, and gives the defaults of each group. */
  defaults(settings: Fields): Fields;
  readonly rule: Rule;
}

function optimizer(name: string, { doc, base = optimizerType, settings, defaults, rule }: OptimizerRecord): PyType {
  return defineClass(`torch.optim.${name.toLowerCase()}.${name}`, {
    bases: [base],
    methods: [
      pythonFunction<Settings>(`torch.optim.${name}.__init__`, {
        doc,
        params: { self, params: anything, ...settings },
        run: ({ self, params, ...given }) => setUp(self, params, new PyDict(Object.entries(defaults(given)))),
      }),
      pythonFunction(`torch.optim.${name}.step`, {
        doc: 'Changes each parameter that has a gradient, in place.',
        params: { self, closure: setting(null) },
        run({ self, closure }) {
          const loss = closure === null ? null : inGradMode(true, () => call(closure, []));
          takeStep(self, rule);
          return loss;
        },
      }),
    ],
  });
}

function nonNegative(description: string, fallback: Value): Param<Value> {
  const check = param((value) => {
    if (!(toFloat(value) >= 0)) throw valueError(`Invalid ${description}: ${str(value)}`);
    return value;
  });
  return withDefault(check, fallback);
}

const refused = unsupportedUnless(false);
const alwaysOff = keywordOnly(
  withDefault(
    param((value, context) => refused.convert(value, context) ?? false),
    false,
  ),
);
const lr = nonNegative('learning rate', new PyFloat(0.001));
const [maximize, hint] = [keywordOnly(setting(false)), keywordOnly(setting(null))];

const sgd = optimizer('SGD', {
  doc: 'Moves each parameter against its gradient, with momentum if asked.',
  settings: {
    lr,
    momentum: nonNegative('momentum value', 0),
    dampening: setting(0),
    weight_decay: nonNegative('weight_decay value', 0),
    nesterov: setting(false),
    maximize,
    foreach: hint,
    differentiable: alwaysOff,
    fused: hint,
  },
  defaults(settings) {
    if (truthy(settings.nesterov) && (toFloat(settings.momentum) <= 0 || toFloat(settings.dampening) !== 0))
      throw valueError('Nesterov momentum requires a momentum and zero dampening');
    return settings;
  },
  rule: descent,
});

const adamSettings = (decay: Value): Settings => ({
  lr,
  betas: setting(new PyTuple([new PyFloat(0.9), new PyFloat(0.999)])),
  eps: nonNegative('epsilon value', new PyFloat(1e-8)),
  weight_decay: nonNegative('weight_decay value', decay),
  amsgrad: setting(false),
  maximize,
  foreach: hint,
  capturable: alwaysOff,
  differentiable: alwaysOff,
  fused: hint,
});

function withCheckedBetas(settings: Fields): Fields {
  const betas = toArray(settings.betas);
  if (betas.length < 2) throw indexError('tuple index out of range');
  for (const [position, beta] of betas.entries())
    if (!(toFloat(beta) >= 0 && toFloat(beta) < 1))
      throw valueError(`Invalid beta parameter at index ${position}: ${str(beta)}`);
  return { ...settings, betas: new PyTuple(betas) };
}

const adam = optimizer('Adam', {
  doc: 'Moves each cell by a running mean of its gradient over the root of a running mean square.',
  settings: { ...adamSettings(0), decoupled_weight_decay: keywordOnly(setting(false)) },
  defaults: withCheckedBetas,
  rule: adaptiveMoments,
});

const adamW = optimizer('AdamW', {
  doc: 'Adam, with a weight decay that shrinks the parameters directly.',
  base: adam,
  settings: adamSettings(new PyFloat(0.01)),
  defaults: (settings) => ({ ...withCheckedBetas(settings), decoupled_weight_decay: true }),
  rule: adaptiveMoments,
});

const rmsProp = optimizer('RMSprop', {
  doc: 'Moves each cell by its gradient over the root of a running mean square.',
  settings: {
    lr: nonNegative('learning rate', new PyFloat(0.01)),
    alpha: nonNegative('alpha value', new PyFloat(0.99)),
    eps: nonNegative('epsilon value', new PyFloat(1e-8)),
    weight_decay: nonNegative('weight_decay value', 0),
    momentum: nonNegative('momentum value', 0),
    centered: alwaysOff,
    capturable: alwaysOff,
    foreach: hint,
    maximize,
    differentiable: alwaysOff,
  },
  defaults: ({ lr, momentum, alpha, eps, centered, ...others }) => ({ lr, momentum, alpha, eps, centered, ...others }),
  rule: rootMeanSquare,
});

const optimModule = new PyModule('torch.optim', {
  members: [optimizerType, sgd, adam, adamW, rmsProp],
  values: { lr_scheduler: schedulerModule },
  realNames: `ASGD Adadelta Adafactor Adagrad Adamax LBFGS Muon NAdam RAdam RMSprop Rprop SparseAdam lr_scheduler swa_utils
    swap_in_optimizer_params_and_state optimizer sgd adam adamw adadelta adagrad adamax asgd lbfgs nadam radam rmsprop
    rprop sparse_adam`,
});

export const optim: Topic = { values: { optim: optimModule }, modules: [optimModule, schedulerModule] };
