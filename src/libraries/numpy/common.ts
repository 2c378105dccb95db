// The part of NumPy that most notebooks keep to, with the whole of `ndarray`.
import { addRealNames } from '../../python/builtins/signatures';
import { addMethods } from '../../python/core/define';
import { builtinExceptionTypes, exceptionType } from '../../python/core/errors';
import { PyModule } from '../../python/core/module';
import { PyFloat } from '../../python/core/number';
import { PyType } from '../../python/core/type';
import type { Library } from '../library';
import type { Topic } from './core/define';
import { ABSTRACT_TYPES, DTYPE_ALIASES, dtypeObject, dtypeType, genericType } from './core/dtypes';
import { NUMPY_DTYPES } from './core/promotion';
import { REMOVED_NAMES } from './removed-names';
import './core/attributes';
import './core/protocols';
import { ndarrayType } from './core/values';
import { axisErrorType } from './core/wording';
import { creation } from './creation';
import { manipulation } from './manipulation';
import { ordering } from './ordering';
import { printing } from './printing';
import { products } from './products';
import { random } from './random';
import { NDARRAY_NAMES, NUMPY_NAMES } from './real-names';
import { reductions } from './reductions';
import { selection } from './selection';
import { typeInfo } from './type-info';
import { ufuncs } from './ufuncs';

/** Each with its base. We never raise these, but programs name them in filters and handlers. */
const namedOnly = Object.entries({
  ComplexWarning: 'RuntimeWarning',
  DTypePromotionError: 'TypeError',
  ModuleDeprecationWarning: 'DeprecationWarning',
  RankWarning: 'RuntimeWarning',
  TooHardError: 'RuntimeError',
  VisibleDeprecationWarning: 'UserWarning',
}).map(
  ([name, base]) =>
    new PyType(name, { bases: [builtinExceptionTypes.get(base) ?? exceptionType], module: 'numpy.exceptions' }),
);

const exceptions = new PyModule('numpy.exceptions', { members: [axisErrorType, ...namedOnly] });

const basics: Topic = {
  members: [ndarrayType, dtypeType, ...ABSTRACT_TYPES, ...NUMPY_DTYPES.map((dtype) => dtypeObject(dtype).scalarType)],
  values: {
    ...Object.fromEntries(Object.entries(DTYPE_ALIASES).map(([name, dtype]) => [name, dtypeObject(dtype).scalarType])),
    __version__: '2.5.4',
    newaxis: null,
    pi: new PyFloat(Math.PI),
    e: new PyFloat(Math.E),
    euler_gamma: new PyFloat(0.5772156649015329),
    inf: new PyFloat(Number.POSITIVE_INFINITY),
    nan: new PyFloat(Number.NaN),
    exceptions,
  },
  modules: [exceptions],
};

export const commonTopics: readonly Topic[] = [
  basics,
  typeInfo,
  creation,
  manipulation,
  selection,
  ufuncs,
  reductions,
  ordering,
  products,
  printing,
  random,
];

addMethods(
  ndarrayType,
  commonTopics.flatMap(({ methods = [] }) => methods),
);
addRealNames(ndarrayType, NDARRAY_NAMES);
addRealNames(genericType, '__array__ __array_interface__ __array_namespace__ __array_priority__');

export function moduleOf(topics: readonly Topic[]): PyModule {
  return new PyModule('numpy', {
    members: topics.flatMap(({ members = [] }) => [...members]),
    values: Object.assign({}, ...topics.map(({ values }) => values)),
    realNames: NUMPY_NAMES,
    removedNames: REMOVED_NAMES,
  });
}

export function libraryOf(numpy: PyModule, topics: readonly Topic[]): Library {
  return new Map([numpy, ...topics.flatMap(({ modules = [] }) => modules)].map((module) => [module.name, module]));
}

/** This part alone, unless a word of the text is a name of NumPy's that it lacks. */
export function libraryFor(text: string): Library | undefined {
  const numpy = moduleOf(commonTopics);
  const words = text.normalize('NFKC').match(/\w+/g) ?? [];
  return words.some((word) => numpy.realNames.has(word) && !numpy.members.has(word))
    ? undefined
    : libraryOf(numpy, commonTopics);
}
