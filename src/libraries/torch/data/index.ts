// `torch.utils.data`: a loader that reads its dataset in the program's own process.
import { LazyIterator, stepsOf } from '../../../python/builtins/lazy-iterator';
import { defineClass } from '../../../python/classes/define-class';
import { PyList } from '../../../python/containers/sequences';
import { getAttribute } from '../../../python/core/attributes';
import { call } from '../../../python/core/calling';
import { toSize, truthy } from '../../../python/core/conversion';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { each, toArray } from '../../../python/core/iteration';
import { PyModule } from '../../../python/core/module';
import { anything, unsupported, unsupportedUnless } from '../../../python/core/params';
import { str } from '../../../python/core/repr';
import { isInstance, PyType } from '../../../python/core/type';
import { isInt, type Value } from '../../../python/core/value';
import { getItem, length } from '../../../python/operations/items';
import { classGetItem } from '../../../python/operations/type-expressions';
import { checkpoint } from '../autograd/checkpoint';
import type { Topic } from '../core/operation';
import { type Fields, pythonFunction, setAttributes, setting } from '../core/python';
import { defaultCollate } from './collate';
import { DATASETS, iterableDatasetType, self } from './datasets';
import { drawSeed, generatorOf, shuffledEpoch } from './order';
import { checkedCount, SAMPLERS } from './samplers';

const PATH = 'torch.utils.data.dataloader';
const iteratorType = new PyType('_SingleProcessDataLoaderIter', { module: PATH });

function* inGroups(loader: Value, items: Iterable<Value>): Iterable<Value[]> {
  const size = toSize(getAttribute(loader, 'batch_size'));
  const group: Value[] = [];
  for (const item of items) if (group.push(item) === size) yield group.splice(0);
  if (group.length > 0 && !truthy(getAttribute(loader, 'drop_last'))) yield group;
}

function* groupsOfPositions(loader: Value): Iterable<Value[]> {
  const [dataset, sampler, groups] = ['dataset', '_sampler', '_batch_sampler'].map((name) =>
    getAttribute(loader, name),
  );
  if (groups !== null) for (const group of each(groups)) yield toArray(group);
  else if (sampler !== null) yield* inGroups(loader, each(sampler));
  else if (truthy(getAttribute(loader, '_shuffle')))
    yield* inGroups(loader, shuffledEpoch(length(dataset), generatorOf(loader)));
  else yield* inGroups(loader, Array(length(dataset)).keys());
}

function* batchesOf(loader: Value): Iterable<Value> {
  const dataset = getAttribute(loader, 'dataset');
  const collated = (samples: Value[]): Value => call(getAttribute(loader, 'collate_fn'), [new PyList(samples)]);
  if (isInstance(dataset, iterableDatasetType))
    for (const group of inGroups(loader, each(dataset))) yield collated(group);
  else for (const group of groupsOfPositions(loader)) yield collated(group.map((index) => getItem(dataset, index)));
}

function checkSettings({ dataset, batch_size, shuffle, sampler, batch_sampler, drop_last }: Fields): void {
  const isOrdered = truthy(shuffle) || sampler !== null;
  if (isInstance(dataset, iterableDatasetType) && (isOrdered || batch_sampler !== null))
    throw unsupportedError('Choosing the order of an IterableDataset');
  if (sampler !== null && truthy(shuffle)) throw valueError('sampler option is mutually exclusive with shuffle');
  if (batch_sampler !== null && (batch_size !== 1 || isOrdered || truthy(drop_last)))
    throw valueError('batch_sampler option is mutually exclusive with batch_size, shuffle, sampler, and drop_last');
  if (batch_size === null) throw unsupportedError('A DataLoader with batch_size=None');
  if (truthy(shuffle)) checkedCount(length(dataset));
  if (!isInt(batch_size) || batch_size <= 0)
    throw valueError(`batch_size should be a positive integer value, but got batch_size=${str(batch_size)}`);
}

const none = setting(null);

const loaderType = defineClass(`${PATH}.DataLoader`, {
  realNames: 'sampler batch_sampler timeout worker_init_fn prefetch_factor persistent_workers',
  classMethods: [classGetItem],
  methods: [
    pythonFunction(`${PATH}.DataLoader.__init__`, {
      doc: 'Reads a dataset in batches.',
      params: {
        self,
        dataset: anything,
        batch_size: setting(1),
        shuffle: none,
        sampler: none,
        batch_sampler: none,
        num_workers: unsupportedUnless(0),
        collate_fn: none,
        pin_memory: setting(false),
        drop_last: setting(false),
        timeout: unsupportedUnless(0),
        worker_init_fn: none,
        multiprocessing_context: unsupported,
        generator: none,
        prefetch_factor: unsupported,
        persistent_workers: unsupportedUnless(false),
        pin_memory_device: unsupportedUnless(''),
        in_order: unsupportedUnless(true),
      },
      run({
        self,
        dataset,
        batch_size,
        shuffle,
        sampler,
        batch_sampler,
        collate_fn,
        pin_memory,
        drop_last,
        generator,
      }) {
        checkSettings({ dataset, batch_size, shuffle, sampler, batch_sampler, drop_last });
        setAttributes(self, { dataset, drop_last, pin_memory, generator, num_workers: 0 });
        setAttributes(self, { batch_size: batch_sampler === null ? batch_size : null });
        setAttributes(self, { collate_fn: collate_fn ?? defaultCollate });
        setAttributes(self, { _shuffle: shuffle, _sampler: sampler, _batch_sampler: batch_sampler });
      },
    }),
    pythonFunction(`${PATH}.DataLoader.__iter__`, {
      doc: 'One pass over the dataset.',
      params: { self },
      run({ self }) {
        // PyTorch draws a seed for its workers even when it has none.
        drawSeed(generatorOf(self));
        return new LazyIterator(iteratorType, [self], stepsOf(batchesOf(self)));
      },
    }),
    pythonFunction(`${PATH}.DataLoader.__len__`, {
      doc: 'How many batches a pass has.',
      params: { self },
      run({ self }) {
        const groups = getAttribute(self, '_batch_sampler');
        if (groups !== null) return length(groups);
        const count = length(getAttribute(self, '_sampler') ?? getAttribute(self, 'dataset'));
        const round = truthy(getAttribute(self, 'drop_last')) ? Math.floor : Math.ceil;
        return round(count / toSize(getAttribute(self, 'batch_size')));
      },
    }),
  ],
});

const dataModule = new PyModule('torch.utils.data', {
  members: [...DATASETS, ...SAMPLERS, loaderType, defaultCollate],
  isFragment: true,
});

const checkpointModule = new PyModule('torch.utils.checkpoint', { members: [checkpoint], isFragment: true });

const utilsModule = new PyModule('torch.utils', {
  values: { data: dataModule, checkpoint: checkpointModule },
  isFragment: true,
});

export const data: Topic = { values: { utils: utilsModule }, modules: [utilsModule, dataModule, checkpointModule] };
