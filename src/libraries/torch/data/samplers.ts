// Samplers: the positions at which a loader reads its dataset.
import { LazyIterator, stepsOf } from '../../../python/builtins/lazy-iterator';
import { defineClass } from '../../../python/classes/define-class';
import { getAttribute } from '../../../python/core/attributes';
import { call } from '../../../python/core/calling';
import { toSize } from '../../../python/core/conversion';
import type { Params } from '../../../python/core/define';
import { valueError } from '../../../python/core/errors';
import { each } from '../../../python/core/iteration';
import { anything, unsupported, unsupportedUnless } from '../../../python/core/params';
import { str } from '../../../python/core/repr';
import type { PyType } from '../../../python/core/type';
import { isInt, type Value } from '../../../python/core/value';
import { generatorType } from '../../../python/evaluator/generator';
import { getItem, length } from '../../../python/operations/items';
import { classGetItem } from '../../../python/operations/type-expressions';
import { operationNamed } from '../core/composing';
import { dtypeObject } from '../core/dtypes';
import { type Fields, keywordsOf, pythonFunction, send, setAttributes, setting } from '../core/python';
import { FROM_DATA } from '../creation/data';
import { fieldsOf } from '../nn/layers/define';
import type { Module } from '../nn/module';
import { self } from './datasets';
import { generatorOf, shuffledEpoch, shuffledPositions } from './order';

const PATH = 'torch.utils.data.sampler';
const asTensor = operationNamed(FROM_DATA, 'as_tensor');
const samplerType = defineClass(`${PATH}.Sampler`, { classMethods: [classGetItem] });

interface Sampling {
  readonly doc: string;
  readonly params: Params;
  /** Checks the settings, and gives the attributes to keep. */
  prepare?(settings: Fields): Fields;
  count(sampler: Module): number;
  /** It draws nothing until the first position is asked for. */
  positions(sampler: Module): Iterable<Value>;
}

const sampler = (name: string, { doc, params, prepare, count, positions }: Sampling): PyType =>
  defineClass(`${PATH}.${name}`, {
    bases: [samplerType],
    methods: [
      pythonFunction(`${PATH}.${name}.__init__`, {
        doc,
        params: { self, ...params },
        run: ({ self, ...settings }) => setAttributes(self, prepare?.(settings) ?? settings),
      }),
      pythonFunction(`${PATH}.${name}.__iter__`, {
        doc: 'The positions of one pass.',
        params: { self },
        run: ({ self }) => new LazyIterator(generatorType, [self], stepsOf(positions(self))),
      }),
      pythonFunction(`${PATH}.${name}.__len__`, {
        doc: 'How many positions a pass has.',
        params: { self },
        run: ({ self }) => count(self),
      }),
    ],
  });

export function checkedCount(count: Value): Value {
  if (isInt(count) && count > 0) return count;
  throw valueError(`num_samples should be a positive integer value, but got num_samples=${str(count)}`);
}

const generator = setting(null);
const sourceLength = (owner: Value): number => length(getAttribute(owner, 'data_source'));

export const SAMPLERS = [
  samplerType,
  sampler('SequentialSampler', {
    doc: 'Every position, in order.',
    params: { data_source: anything },
    count: sourceLength,
    positions: (owner) => Array(sourceLength(owner)).keys(),
  }),
  sampler('RandomSampler', {
    doc: 'Every position, in a new order for each pass.',
    params: { data_source: anything, replacement: unsupportedUnless(false), num_samples: unsupported, generator },
    prepare: (settings) => ({
      ...settings,
      replacement: false,
      num_samples: checkedCount(length(settings.data_source)),
    }),
    count: sourceLength,
    positions: (owner) => shuffledEpoch(sourceLength(owner), generatorOf(owner)),
  }),
  sampler('SubsetRandomSampler', {
    doc: 'These positions, in a new order for each pass.',
    params: { indices: anything, generator },
    count: (owner) => length(getAttribute(owner, 'indices')),
    *positions(owner) {
      const indices = getAttribute(owner, 'indices');
      for (const place of shuffledPositions(length(indices), generatorOf(owner))) yield getItem(indices, place);
    },
  }),
  sampler('WeightedRandomSampler', {
    doc: 'Positions drawn with chances in proportion to their weights.',
    params: { weights: anything, num_samples: anything, replacement: setting(true), generator },
    prepare: (settings) => ({
      ...settings,
      num_samples: checkedCount(settings.num_samples),
      weights: asTensor.call([settings.weights], keywordsOf({ dtype: dtypeObject('float64') })),
    }),
    count: (owner) => toSize(getAttribute(owner, 'num_samples')),
    *positions(owner) {
      const settings = keywordsOf(fieldsOf(owner, ['num_samples', 'replacement', 'generator']));
      yield* each(send(call(getAttribute(getAttribute(owner, 'weights'), 'multinomial'), [], settings), 'tolist'));
    },
  }),
];
