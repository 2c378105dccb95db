// Datasets: things with a length and an item at each position.
import { defineClass } from '../../../python/classes/define-class';
import { PyInstance } from '../../../python/classes/instance';
import { PyList, PyTuple } from '../../../python/containers/sequences';
import { getAttribute } from '../../../python/core/attributes';
import { call } from '../../../python/core/calling';
import { toFloat } from '../../../python/core/conversion';
import type { NativeFunction } from '../../../python/core/define';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { toArray } from '../../../python/core/iteration';
import { anything, instanceOf, items, optional, rest } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { getItem, length } from '../../../python/operations/items';
import { classGetItem } from '../../../python/operations/type-expressions';
import { assertionError, pythonFunction, send, setAttributes } from '../core/python';
import { notImplementedError } from '../core/wording';
import { Generator } from '../random/generator';
import { shuffledPositions } from './order';

const PATH = 'torch.utils.data.dataset';
export const self = instanceOf(PyInstance);

const itemMethod = (owner: string, item: (dataset: Value, index: Value) => Value): NativeFunction =>
  pythonFunction(`${PATH}.${owner}.__getitem__`, {
    doc: 'The sample at a position.',
    params: { self, index: anything },
    run: ({ self, index }) => item(self, index),
  });

const lengthMethod = (owner: string, count: (dataset: Value) => number): NativeFunction =>
  pythonFunction(`${PATH}.${owner}.__len__`, {
    doc: 'How many samples it has.',
    params: { self },
    run: ({ self }) => count(self),
  });

const datasetType = defineClass(`${PATH}.Dataset`, {
  methods: [
    itemMethod('Dataset', () => {
      throw notImplementedError('Subclasses of Dataset should implement __getitem__.');
    }),
  ],
  classMethods: [classGetItem],
});

export const iterableDatasetType = defineClass(`${PATH}.IterableDataset`, { bases: [datasetType] });

const columnsOf = (dataset: Value): Value[] => toArray(getAttribute(dataset, 'tensors'));

const tensorDatasetType = defineClass(`${PATH}.TensorDataset`, {
  bases: [datasetType],
  methods: [
    pythonFunction(`${PATH}.TensorDataset.__init__`, {
      doc: 'A dataset whose samples are the rows of these tensors.',
      params: { self, tensors: rest(anything) },
      run({ self, tensors }) {
        if (new Set(tensors.map((each) => send(each, 'size', 0))).size > 1)
          throw assertionError('Size mismatch between tensors');
        setAttributes(self, { tensors: new PyTuple(tensors) });
      },
    }),
    itemMethod(
      'TensorDataset',
      (dataset, index) => new PyTuple(columnsOf(dataset).map((each) => getItem(each, index))),
    ),
    lengthMethod('TensorDataset', (dataset) => length(columnsOf(dataset)[0])),
  ],
});

const subsetType = defineClass(`${PATH}.Subset`, {
  bases: [datasetType],
  methods: [
    pythonFunction(`${PATH}.Subset.__init__`, {
      doc: 'The samples of a dataset at these positions.',
      params: { self, dataset: anything, indices: anything },
      run: ({ self, ...fields }) => setAttributes(self, fields),
    }),
    itemMethod('Subset', (subset, index) => {
      const find = (place: Value): Value => getItem(getAttribute(subset, 'indices'), place);
      const key = index instanceof PyList ? new PyList(index.items.map(find)) : find(index);
      return getItem(getAttribute(subset, 'dataset'), key);
    }),
    lengthMethod('Subset', (subset) => length(getAttribute(subset, 'indices'))),
  ],
});

const totalOf = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);

/** Fractions are rounded down, and what remains is dealt out from the first part on. */
function partSizes(given: readonly number[], count: number): readonly number[] {
  if (Math.abs(totalOf(given) - 1) > 1e-9) {
    if (totalOf(given) !== count || given.every(Number.isInteger)) return given;
    throw unsupportedError('Lengths of a split that are neither whole numbers nor fractions of 1');
  }
  const floors = given.map((fraction) => Math.floor(count * fraction));
  return floors.map((size, position) => size + Number(position < count - totalOf(floors)));
}

const randomSplit = pythonFunction('torch.utils.data.random_split', {
  doc: 'Shuffles a dataset and cuts it into parts of these lengths, or fractions.',
  params: { dataset: anything, lengths: items, generator: optional(instanceOf(Generator)) },
  run({ dataset, lengths, generator }) {
    const sizes = partSizes(lengths.map(toFloat), length(dataset));
    if (totalOf(sizes) !== length(dataset))
      throw valueError('Sum of input lengths does not equal the length of the input dataset!');
    const order = shuffledPositions(length(dataset), generator);
    return new PyList(sizes.map((size) => call(subsetType, [dataset, new PyList(order.splice(0, size))])));
  },
});

export const DATASETS = [datasetType, iterableDatasetType, tensorDatasetType, subsetType, randomSplit];
