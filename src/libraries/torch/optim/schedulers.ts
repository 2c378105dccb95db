import { PyList, PySequence } from '../../../python/containers/sequences';
import { getAttribute } from '../../../python/core/attributes';
import { call } from '../../../python/core/calling';
import { toFloat, toSize, truthy } from '../../../python/core/conversion';
import { valueError, zeroDivisionError } from '../../../python/core/errors';
import { toArray } from '../../../python/core/iteration';
import { PyModule } from '../../../python/core/module';
import { PyFloat } from '../../../python/core/number';
import { anything } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { getItem } from '../../../python/operations/items';
import { binary } from '../../../python/operations/operators';
import { floatSetting, send, setting } from '../core/python';
import { groupsOf } from './optimizer';
import { plateauType } from './plateau';
import { type Moment, numberIn, PATH, schedule, schedulerType } from './schedule';

const scaled = (rate: Value, factor: number): Value => binary('*', rate, new PyFloat(factor));

const decayed = ({ scheduler, rate }: Moment, count: number): Value =>
  count === 0 ? rate : binary('*', rate, binary('**', getAttribute(scheduler, 'gamma'), count));

function cosineRate({ scheduler, epoch, rate, base }: Moment): Value {
  if (epoch === 0) return rate;
  const [period, floor] = ['T_max', 'eta_min'].map((name) => numberIn(scheduler, name));
  const height = (time: number): number => 1 + Math.cos((Math.PI * time) / period);
  if (period === 0) throw zeroDivisionError('integer modulo by zero');
  const isAfterTrough = (epoch - 1 - period) % (2 * period) === 0;
  return new PyFloat(
    isAfterTrough
      ? toFloat(rate) + ((toFloat(base) - floor) * (1 - Math.cos(Math.PI / period))) / 2
      : (height(epoch) / height(epoch - 1)) * (toFloat(rate) - floor) + floor,
  );
}

function linearRate({ scheduler, epoch, rate }: Moment): Value {
  const [first, last, span] = ['start_factor', 'end_factor', 'total_iters'].map((name) => numberIn(scheduler, name));
  if (epoch === 0) return scaled(rate, first);
  return epoch > span ? rate : scaled(rate, 1 + (last - first) / (span * first + (epoch - 1) * (last - first)));
}

const isFraction = (value: Value): boolean => toFloat(value) >= 0 && toFloat(value) <= 1;

const SCHEDULES = [
  schedule('LambdaLR', {
    doc: 'The first rate times a function of the epoch.',
    settings: { lr_lambda: anything },
    prepare({ lr_lambda }, optimizer) {
      const groups = groupsOf(optimizer);
      const all = lr_lambda instanceof PySequence ? [...lr_lambda.items] : groups.map(() => lr_lambda);
      if (all.length !== groups.length) throw valueError(`Expected ${groups.length} lr_lambdas, but got ${all.length}`);
      return { lr_lambdas: new PyList(all) };
    },
    rate: ({ scheduler, epoch, position, base }) =>
      binary('*', base, call(getItem(getAttribute(scheduler, 'lr_lambdas'), position), [epoch])),
  }),
  schedule('StepLR', {
    doc: 'Multiplies the rate by gamma every step_size epochs.',
    settings: { step_size: anything, gamma: floatSetting(0.1) },
    rate: (at) =>
      decayed(at, Number(at.epoch > 0 && !truthy(binary('%', at.epoch, getAttribute(at.scheduler, 'step_size'))))),
  }),
  schedule('MultiStepLR', {
    doc: 'Multiplies the rate by gamma at each milestone.',
    settings: { milestones: anything, gamma: floatSetting(0.1) },
    prepare: ({ milestones, gamma }) => ({ _milestones: new PyList(toArray(milestones)), gamma }),
    rate: (at) => decayed(at, toSize(send(getAttribute(at.scheduler, '_milestones'), 'count', at.epoch))),
  }),
  schedule('ExponentialLR', {
    doc: 'Multiplies the rate by gamma every epoch.',
    settings: { gamma: anything },
    rate: (at) => decayed(at, Number(at.epoch > 0)),
  }),
  schedule('CosineAnnealingLR', {
    doc: 'Follows half a cosine down to eta_min, over T_max epochs.',
    settings: { T_max: anything, eta_min: floatSetting(0) },
    rate: cosineRate,
  }),
  schedule('LinearLR', {
    doc: 'Scales the rate by a factor that moves evenly from start_factor to end_factor.',
    settings: { start_factor: floatSetting(1 / 3), end_factor: floatSetting(1), total_iters: setting(5) },
    prepare(settings) {
      if (!isFraction(settings.start_factor) || toFloat(settings.start_factor) === 0)
        throw valueError('Starting multiplicative factor expected to be greater than 0 and less or equal to 1.');
      if (!isFraction(settings.end_factor))
        throw valueError('Ending multiplicative factor expected to be between 0 and 1.');
      return settings;
    },
    rate: linearRate,
  }),
  schedule('ConstantLR', {
    doc: 'Scales the rate by a factor for the first total_iters epochs.',
    settings: { factor: floatSetting(1 / 3), total_iters: setting(5) },
    prepare(settings) {
      if (isFraction(settings.factor)) return settings;
      throw valueError('Constant multiplicative factor expected to be between 0 and 1.');
    },
    rate({ scheduler, epoch, rate }) {
      const factor = numberIn(scheduler, 'factor');
      if (epoch === 0) return scaled(rate, factor);
      return epoch === numberIn(scheduler, 'total_iters') ? scaled(rate, 1 / factor) : rate;
    },
  }),
];

export const schedulerModule = new PyModule(PATH, {
  members: [schedulerType, ...SCHEDULES, plateauType],
  values: { _LRScheduler: schedulerType },
  realNames: `ChainedScheduler CosineAnnealingWarmRestarts CyclicLR MultiplicativeLR OneCycleLR PolynomialLR
    SequentialLR`,
});
