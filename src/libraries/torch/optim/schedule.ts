// What the schedules of learning rates share.
import { defineClass } from '../../../python/classes/define-class';
import { PyList } from '../../../python/containers/sequences';
import { getAttribute } from '../../../python/core/attributes';
import { toFloat } from '../../../python/core/conversion';
import { typeError } from '../../../python/core/errors';
import { toArray } from '../../../python/core/iteration';
import { anything, unsupported, unsupportedUnless } from '../../../python/core/params';
import { isInstance, type PyType, typeName } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { getItem, setItem } from '../../../python/operations/items';
import { type Fields, pythonFunction, send, setAttributes } from '../core/python';
import type { Settings } from '../nn/layers/define';
import { groupsOf, optimizerType, self } from './optimizer';

export const PATH = 'torch.optim.lr_scheduler';
const last_epoch = unsupportedUnless(-1);
export const groupsIn = (scheduler: Value): Value[] => groupsOf(getAttribute(scheduler, 'optimizer'));
export const numberIn = (scheduler: Value, name: string): number => toFloat(getAttribute(scheduler, name));

export function checkOptimizer(optimizer: Value): void {
  if (!isInstance(optimizer, optimizerType)) throw typeError(`${typeName(optimizer)} is not an Optimizer`);
}

export function noteRates(scheduler: Value): void {
  setAttributes(scheduler, { _last_lr: new PyList(groupsIn(scheduler).map((group) => getItem(group, 'lr'))) });
}

function start(scheduler: Value, optimizer: Value): void {
  checkOptimizer(optimizer);
  const rates = groupsOf(optimizer).map((group) => send(group, 'setdefault', 'initial_lr', getItem(group, 'lr')));
  setAttributes(scheduler, { optimizer, base_lrs: new PyList(rates), last_epoch: -1, _step_count: 0 });
  send(scheduler, 'step');
}

export const schedulerType = defineClass(`${PATH}.LRScheduler`, {
  realNames: 'state_dict load_state_dict get_lr milestones',
  methods: [
    pythonFunction(`${PATH}.LRScheduler.__init__`, {
      doc: 'Sets the learning rates of an optimizer to what `get_lr` gives.',
      params: { self, optimizer: anything, last_epoch },
      run: ({ self, optimizer }) => start(self, optimizer),
    }),
    pythonFunction(`${PATH}.LRScheduler.step`, {
      doc: 'Moves on to the next learning rates.',
      params: { self, epoch: unsupported },
      run({ self }) {
        for (const name of ['_step_count', 'last_epoch']) setAttributes(self, { [name]: numberIn(self, name) + 1 });
        const rates = toArray(send(self, 'get_lr'));
        for (const [position, group] of groupsIn(self).slice(0, rates.length).entries())
          setItem(group, 'lr', rates[position]);
        noteRates(self);
      },
    }),
    pythonFunction(`${PATH}.LRScheduler.get_last_lr`, {
      doc: 'The rate that it last gave each group.',
      params: { self },
      run: ({ self }) => getAttribute(self, '_last_lr'),
    }),
  ],
});

export interface Moment {
  readonly scheduler: Value;
  readonly epoch: number;
  /** Of the group. */
  readonly position: number;
  readonly rate: Value;
  readonly base: Value;
}

interface Schedule {
  readonly doc: string;
  readonly settings: Settings;
  /** Checks the settings, and gives the attributes to keep. */
  prepare?(settings: Fields, optimizer: Value): Fields;
  rate(moment: Moment): Value;
}

export function schedule(name: string, { doc, settings, prepare, rate }: Schedule): PyType {
  return defineClass(`${PATH}.${name}`, {
    bases: [schedulerType],
    methods: [
      pythonFunction(`${PATH}.${name}.__init__`, {
        doc,
        params: { self, optimizer: anything, ...settings, last_epoch },
        run({ self, optimizer, last_epoch: _, ...given }) {
          setAttributes(self, prepare?.(given, optimizer) ?? given);
          start(self, optimizer);
        },
      }),
      pythonFunction(`${PATH}.${name}.get_lr`, {
        doc: 'The next rate of each group.',
        params: { self },
        run({ self }) {
          const bases = toArray(getAttribute(self, 'base_lrs'));
          const moment = { scheduler: self, epoch: numberIn(self, 'last_epoch') };
          return new PyList(
            groupsIn(self).map((group, position) =>
              rate({ ...moment, position, rate: getItem(group, 'lr'), base: bases[position] }),
            ),
          );
        },
      }),
    ],
  });
}
