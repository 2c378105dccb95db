import { addMethods } from '../../python/core/define';
import { PyModule } from '../../python/core/module';
import { PyFloat } from '../../python/core/number';
import type { Library } from '../library';
import { autograd } from './autograd';
import { complex } from './complex';
import { DTYPE_VALUES, dtypeType } from './core/dtypes';
import type { Topic } from './core/operation';
import { deviceType, layoutType, MEMORY_FORMATS, memoryFormatType, strided } from './core/placement';
import { FACTS } from './core/protocols';
import { sizeType } from './core/tuples';
import { tensorType } from './core/values';
import { creation } from './creation';
import { data } from './data';
import { distributions } from './distributions';
import { environment } from './environment';
import { func } from './func';
import { indexing } from './indexing';
import { math } from './math';
import { nn } from './nn';
import { optim } from './optim';
import { printing } from './printing';
import { random } from './random';
import { TENSOR_NAMES, TORCH_NAMES } from './real-names';
import { sorting } from './sorting';
import { views } from './views';

const basics: Topic = {
  members: [tensorType, sizeType, dtypeType, deviceType, layoutType, memoryFormatType],
  operations: FACTS,
  values: {
    ...DTYPE_VALUES,
    ...MEMORY_FORMATS,
    strided,
    newaxis: null,
    pi: new PyFloat(Math.PI),
    e: new PyFloat(Math.E),
    inf: new PyFloat(Number.POSITIVE_INFINITY),
    nan: new PyFloat(Number.NaN),
  },
};

const topics = [
  basics,
  printing,
  creation,
  views,
  indexing,
  sorting,
  random,
  autograd,
  environment,
  math,
  nn,
  optim,
  func,
  distributions,
  data,
  complex,
];
const operations = topics.flatMap(({ operations = [] }) => operations);

addMethods(
  tensorType,
  [...operations, ...topics].flatMap(({ methods = [] }) => methods),
);
for (const name of TENSOR_NAMES.trim().split(/\s+/)) tensorType.realNames.add(name);

const torch: PyModule = new PyModule('torch', {
  members: [...operations, ...topics].flatMap(({ members = [] }) => [...members]),
  values: Object.assign({}, ...topics.map(({ values }) => values)),
  // PyTorch imports itself, and much attention code has `torch.torch.int32`.
  variables: () => Object.assign({ torch }, ...topics.map(({ variables }) => variables?.())),
  realNames: TORCH_NAMES,
});

export const library: Library = new Map(
  [torch, ...topics.flatMap(({ modules = [] }) => modules)].map((module) => [module.name, module]),
);
