// The schedule that follows a metric, and not the count of epochs.
import { defineClass } from '../../../python/classes/define-class';
import { PyList, PySequence } from '../../../python/containers/sequences';
import { getAttribute } from '../../../python/core/attributes';
import { toFloat } from '../../../python/core/conversion';
import { valueError } from '../../../python/core/errors';
import { PyFloat } from '../../../python/core/number';
import { anything, float, unsupported } from '../../../python/core/params';
import { str } from '../../../python/core/repr';
import type { Value } from '../../../python/core/value';
import { getItem, setItem } from '../../../python/operations/items';
import { floatSetting, pythonFunction, setAttributes, setting } from '../core/python';
import { self } from './optimizer';
import { checkOptimizer, groupsIn, noteRates, numberIn, PATH, schedulerType } from './schedule';

function isBetter(scheduler: Value, metric: number): boolean {
  const sign = getAttribute(scheduler, 'mode') === 'min' ? -1 : 1;
  const [best, margin] = [numberIn(scheduler, 'best'), sign * numberIn(scheduler, 'threshold')];
  const bar = getAttribute(scheduler, 'threshold_mode') === 'rel' ? best * (1 + margin) : best + margin;
  return sign * metric > sign * bar;
}

function lowerRates(scheduler: Value): void {
  for (const [position, group] of groupsIn(scheduler).entries()) {
    const rate = toFloat(getItem(group, 'lr'));
    const floor = toFloat(getItem(getAttribute(scheduler, 'min_lrs'), position));
    const lowered = Math.max(rate * numberIn(scheduler, 'factor'), floor);
    if (rate - lowered > numberIn(scheduler, 'eps')) setItem(group, 'lr', new PyFloat(lowered));
  }
}

export const plateauType = defineClass(`${PATH}.ReduceLROnPlateau`, {
  bases: [schedulerType],
  methods: [
    pythonFunction(`${PATH}.ReduceLROnPlateau.__init__`, {
      doc: 'Multiplies the rate by a factor when a metric has not improved for more than `patience` steps.',
      params: {
        self,
        optimizer: anything,
        mode: setting('min'),
        factor: floatSetting(0.1),
        patience: setting(10),
        threshold: floatSetting(1e-4),
        threshold_mode: setting('rel'),
        cooldown: setting(0),
        min_lr: setting(0),
        eps: floatSetting(1e-8),
      },
      run({ self, min_lr, ...settings }) {
        const { optimizer, mode, threshold_mode, factor } = settings;
        if (toFloat(factor) >= 1) throw valueError('Factor should be < 1.0.');
        checkOptimizer(optimizer);
        if (mode !== 'min' && mode !== 'max') throw valueError(`mode ${str(mode)} is unknown!`);
        if (threshold_mode !== 'rel' && threshold_mode !== 'abs')
          throw valueError(`threshold mode ${str(threshold_mode)} is unknown!`);
        const best = new PyFloat(mode === 'min' ? Number.POSITIVE_INFINITY : Number.NEGATIVE_INFINITY);
        setAttributes(self, { ...settings, best, num_bad_epochs: 0, cooldown_counter: 0, last_epoch: 0 });
        const floors = min_lr instanceof PySequence ? [...min_lr.items] : groupsIn(self).map(() => min_lr);
        setAttributes(self, { min_lrs: new PyList(floors) });
        noteRates(self);
      },
    }),
    pythonFunction(`${PATH}.ReduceLROnPlateau.step`, {
      doc: 'Takes the latest value of the metric.',
      params: { self, metrics: float, epoch: unsupported },
      run({ self, metrics }) {
        const [improves, cooling] = [isBetter(self, metrics), numberIn(self, 'cooldown_counter')];
        const waited = improves || cooling > 0 ? 0 : numberIn(self, 'num_bad_epochs') + 1;
        const isDue = waited > numberIn(self, 'patience');
        if (isDue) lowerRates(self);
        setAttributes(self, {
          ...(improves && { best: new PyFloat(metrics) }),
          last_epoch: numberIn(self, 'last_epoch') + 1,
          num_bad_epochs: isDue ? 0 : waited,
          cooldown_counter: isDue ? getAttribute(self, 'cooldown') : Math.max(cooling - 1, 0),
        });
        noteRates(self);
      },
    }),
  ],
});
