import { PyModule } from '../core/module';
import { abcModule } from './abc';
import { argparseModule } from './argparse';
import { bisectModule } from './bisect';
import { collectionsModule } from './collections';
import { abstractCollectionsModule } from './collections/abstract';
import { contextlibModule } from './contextlib';
import { copyModule } from './copy';
import { dataclassesModule } from './dataclasses';
import { enumModule } from './enum-module';
import { functoolsModule } from './functools';
import { heapqModule } from './heapq';
import { inspectModule } from './inspect';
import { ioModule } from './io';
import { itertoolsModule } from './itertools';
import { jsonModule } from './json';
import { loggingModule } from './logging';
import { mathModule } from './math';
import { numbersModule } from './numbers';
import { operatorModule } from './operator';
import { osModule, pathModule } from './os';
import { pprintModule } from './pprint';
import { randomModule } from './random';
import { reModule } from './re';
import { stringModule } from './string';
import { sysModule } from './sys';
import { textwrapModule } from './textwrap';
import { timeModule } from './time';
import { timeitModule } from './timeit';
import { typesModule } from './types';
import { typingExtensionsModule, typingModule } from './typing';
import { warningsModule } from './warnings';

/** Each feature is always on, so importing it is all that a program does with it. */
const futureModule = new PyModule('__future__', {
  realNames: `absolute_import all_feature_names annotations division generator_stop generators nested_scopes
    print_function unicode_literals with_statement`,
});

const modules = [
  abcModule,
  abstractCollectionsModule,
  argparseModule,
  bisectModule,
  collectionsModule,
  contextlibModule,
  copyModule,
  dataclassesModule,
  enumModule,
  functoolsModule,
  futureModule,
  heapqModule,
  inspectModule,
  ioModule,
  itertoolsModule,
  jsonModule,
  loggingModule,
  mathModule,
  numbersModule,
  operatorModule,
  osModule,
  pathModule,
  pprintModule,
  randomModule,
  reModule,
  stringModule,
  sysModule,
  textwrapModule,
  timeitModule,
  timeModule,
  typesModule,
  typingExtensionsModule,
  typingModule,
  warningsModule,
];

/** The part of the standard library that we have, by dotted name. */
export const standardModules: ReadonlyMap<string, PyModule> = new Map(modules.map((module) => [module.name, module]));
