import { addRealNames } from '../../python/builtins/signatures';
import { addMethods } from '../../python/core/define';
import { PyModule } from '../../python/core/module';
import type { Library } from '../library';
import { accessMethods } from './arrays/access';
import { arithmeticMethods } from './arrays/arithmetic';
import { booleanIndexing, conditionMethods, conditions } from './arrays/conditions';
import { ndArrayIndex } from './arrays/indexes';
import { bufferMethods, layoutMethods } from './arrays/layout';
import { reductionFactories, reductionMethods } from './arrays/reductions';
import { reshapingMethods } from './arrays/reshaping';
import { transforms } from './arrays/transforms';
import { dataTypeType } from './core/data-types';
import { define, javaClass } from './core/define';
import { EXCEPTION_TYPES } from './core/errors';
import { arrayType, bufferType } from './core/values';
import { dataFactories } from './factories/create';
import { filledFactories } from './factories/filled';
import { joiningFactories } from './factories/joining';
import { randomFactories } from './factories/random';
import { graphType, variableType } from './graph/graph';
import { sdIndex } from './graph/indexes';
import { createGraph, graphMethods, variableMethods } from './graph/methods';
import { javaModule } from './java';
import { masking } from './operations/masking';
import { opClasses, opFactories } from './operations/op-classes';
import {
  ARRAY_NAMES,
  BUFFER_NAMES,
  CLASS_NAMES,
  FACTORY_NAMES,
  GRAPH_NAMES,
  SHAPE_NAMES,
  VARIABLE_NAMES,
} from './real-names';
import { iterationFunctions } from './shape/iteration';
import { offsetFunctions } from './shape/offsets';
import { packedFunctions } from './shape/packed';
import { sizeFunctions } from './shape/sizes';
import { strideFunctions } from './shape/strides';

const arrayMethods = [
  layoutMethods,
  reshapingMethods,
  accessMethods,
  arithmeticMethods,
  reductionMethods,
  conditionMethods,
].flat();

for (const [type, methods, realNames] of [
  [arrayType, arrayMethods, ARRAY_NAMES],
  [bufferType, bufferMethods, BUFFER_NAMES],
  [graphType, graphMethods, GRAPH_NAMES],
  [variableType, variableMethods, VARIABLE_NAMES],
] as const) {
  addMethods(type, methods);
  addRealNames(type, realNames);
}
graphType.attributes.set(createGraph.name, createGraph);

const order = define('Nd4j.order', { doc: "The default order, 'c'.", params: {}, run: () => 'c' });

const factories = javaClass(
  'Nd4j',
  [filledFactories, dataFactories, randomFactories, joiningFactories, reductionFactories, opFactories, order].flat(),
  FACTORY_NAMES,
);

const shape = javaClass(
  'Shape',
  [packedFunctions, sizeFunctions, offsetFunctions, iterationFunctions, strideFunctions].flat(),
  SHAPE_NAMES,
);

const nd4j = new PyModule('nd4j', {
  members: [
    factories,
    dataTypeType,
    arrayType,
    bufferType,
    ndArrayIndex,
    shape,
    masking,
    booleanIndexing,
    conditions,
    transforms,
    ...opClasses,
    graphType,
    variableType,
    sdIndex,
    ...EXCEPTION_TYPES,
  ],
  values: { java: javaModule },
  realNames: CLASS_NAMES,
});

export const library: Library = new Map([nd4j, javaModule].map((module) => [module.name, module]));
