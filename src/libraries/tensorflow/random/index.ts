// `tf.random`, with TensorFlow's own streams.

import { copy } from '../../../engine';
import { take } from '../../../ops/take';
import type { NativeFunction } from '../../../python/core/define';
import { int, optional, unsupportedUnless, withDefault } from '../../../python/core/params';
import { convert } from '../core/conversion';
import { define, defineUnnamed, dtypeOr, name, operand, tensorLike } from '../core/define';
import { Op } from '../core/op';
import { checkLengths } from '../creation/constants';
import { shuffledPositions, standardNormals, truncatedNormals, uniformIntegers } from './distributions';
import { categorical, normal, normalParams, shape, uniform, uniformParams } from './sampling';
import { setGlobalSeed, statefulSource, statelessSource } from './seeds';

const seed = optional(int);
const alg = unsupportedUnless('auto_select');
const STATELESS = 'The seed of two integers decides them.';

function bellShaped(kind: string, doc: string, draw: typeof standardNormals): NativeFunction[] {
  return [
    define(`random.${kind}`, {
      doc,
      params: { shape, ...normalParams, seed },
      run: (args) => normal(draw, statefulSource(args.seed), args),
    }),
    define(`random.stateless_${kind}`, {
      doc: `${doc} ${STATELESS}`,
      params: { shape, seed: operand, ...normalParams, name, alg },
      run: (args) => normal(draw, statelessSource(args.seed), args),
    }),
  ];
}

const UNIFORM = 'Values spread evenly from `minval` up to but not including `maxval`.';
const CATEGORICAL = 'For each row of logits, classes drawn with the chances of its softmax.';

export const random = [
  defineUnnamed('random.set_seed', {
    doc: 'Makes every later random operation repeatable.',
    params: { seed },
    run: (args) => setGlobalSeed(args.seed),
  }),
  define('random.uniform', {
    doc: UNIFORM,
    params: { shape, ...uniformParams, seed },
    run: (args) => uniform(statefulSource(args.seed), args),
  }),
  define('random.stateless_uniform', {
    doc: `${UNIFORM} ${STATELESS}`,
    params: { shape, seed: operand, ...uniformParams, name, alg },
    run: (args) => uniform(statelessSource(args.seed), args),
  }),
  ...bellShaped('normal', 'Normally distributed values.', standardNormals),
  ...bellShaped('truncated_normal', 'Normal values within two standard deviations of the mean.', truncatedNormals),
  define('random.categorical', {
    doc: CATEGORICAL,
    params: { logits: tensorLike, num_samples: int, dtype: dtypeOr('int64'), seed },
    run: (args) => categorical(statefulSource(args.seed), args.logits, args.num_samples, args.dtype),
  }),
  define('random.stateless_categorical', {
    doc: `${CATEGORICAL} ${STATELESS}`,
    params: { logits: tensorLike, num_samples: int, seed: operand, dtype: dtypeOr('int64') },
    run: (args) => categorical(statelessSource(args.seed), args.logits, args.num_samples, args.dtype),
  }),
  define('random.shuffle', {
    doc: 'The rows in a random order.',
    params: { value: tensorLike, seed },
    run({ value, seed: given }) {
      const source = statefulSource(given);
      if (value.rank === 0 || value.shape[0] < 2) return copy({ source: value });
      return take(value, shuffledPositions(source, value.shape[0], value.dtype), 0);
    },
  }),
  defineUnnamed('random.split', {
    doc: 'So many new stateless seeds from one.',
    params: { seed: operand, num: withDefault(int, 2), alg },
    run: (args) =>
      uniformIntegers(
        statelessSource(args.seed),
        checkLengths(new Op('StatelessRandomUniformFullIntV2', []), [args.num, 2]),
        convert(args.seed).dtype,
        [],
      ),
  }),
];
