// `tf.random.Generator`: a stream that is an object.

import { addRealNames } from '../../../python/builtins/signatures';
import { addMethods, define as defineNative } from '../../../python/core/define';
import { instanceOf, unboundedInt, unsupported } from '../../../python/core/params';
import { PyObject } from '../../../python/core/value';
import { define, defineUnnamed } from '../core/define';
import { PythonClass } from '../core/values';
import { standardNormals, truncatedNormals } from './distributions';
import { Philox } from './philox';
import { normal, normalParams, shape, uniform, uniformParams } from './sampling';
import type { Source } from './seeds';

export const generatorType = new PythonClass('Generator', { module: 'tensorflow.python.ops.stateful_random_ops' });

/** The seed's low 128 bits are the counter, and the rest the key. */
const streamFrom = (seed: bigint): Philox => new Philox(BigInt.asUintN(64, seed >> 128n), BigInt.asUintN(128, seed));

class RandomGenerator extends PyObject {
  readonly type = generatorType;
  readonly source: Source = (_, blocks) => this.stream.reserve(blocks);

  constructor(public stream: Philox) {
    super();
  }
}

const self = instanceOf(RandomGenerator);

generatorType.attributes.set(
  'from_seed',
  defineNative('tensorflow.random.Generator.from_seed', {
    doc: 'A generator whose stream this integer decides.',
    params: { seed: unboundedInt, alg: unsupported },
    run: ({ seed }) => new RandomGenerator(streamFrom(BigInt(seed))),
  }),
);

addMethods(generatorType, [
  define('random.Generator.uniform', {
    doc: 'Values spread evenly from `minval` up to but not including `maxval`.',
    params: { self, shape, ...uniformParams },
    run: (args) => uniform(args.self.source, args),
  }),
  define('random.Generator.normal', {
    doc: 'Normally distributed values.',
    params: { self, shape, ...normalParams },
    run: (args) => normal(standardNormals, args.self.source, args),
  }),
  define('random.Generator.truncated_normal', {
    doc: 'Normal values within two standard deviations of the mean.',
    params: { self, shape, ...normalParams },
    run: (args) => normal(truncatedNormals, args.self.source, args),
  }),
  defineUnnamed('random.Generator.reset_from_seed', {
    doc: 'Starts the stream of this seed.',
    params: { self, seed: unboundedInt },
    run({ self, seed }) {
      self.stream = streamFrom(BigInt(seed));
    },
  }),
]);

addRealNames(
  generatorType,
  `algorithm binomial from_key_counter from_non_deterministic_state from_state key make_seeds reset
   reset_from_key_counter skip split state uniform_full_int`,
);
