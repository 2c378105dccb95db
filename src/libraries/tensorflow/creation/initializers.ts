// Objects that are called with a shape, and give a variable its first values.

import { copy, type DType, type Shape, sizeOf, type Tensor } from '../../../engine';
import { full } from '../../../ops/basics';
import { broadcastTo, reshape } from '../../../ops/views';
import { PyList } from '../../../python/containers/sequences';
import { define as defineNative, type NativeFunction } from '../../../python/core/define';
import { unsupportedError } from '../../../python/core/errors';
import { PyFloat } from '../../../python/core/number';
import { int, optional, withDefault } from '../../../python/core/params';
import { convert } from '../core/conversion';
import { define, defineUnnamed, dtypeLike, operand } from '../core/define';
import { standardNormals } from '../random/distributions';
import { normal, shape, uniform } from '../random/sampling';
import { type Source, statefulSource, statelessSource } from '../random/seeds';

const initializer = (make: (shape: Shape, dtype: DType | undefined) => Tensor): NativeFunction =>
  define('initializer', {
    doc: 'A tensor of this shape.',
    params: { shape, dtype: optional(dtypeLike) },
    run: (args) => make(args.shape, args.dtype),
  });

const filling = (word: string, value: number): NativeFunction =>
  defineNative(`tensorflow.${word}_initializer`, {
    doc: `Makes tensors of ${word}.`,
    params: {},
    run: () => initializer((shape, dtype = 'float32') => full(shape, value, dtype)),
  });

const number = (fallback: number): typeof operand => withDefault(operand, new PyFloat(fallback));
const seed = optional(int);

/** With a seed, every call gives the same values. */
const sourceFor = (given: number | undefined): Source =>
  given === undefined ? statefulSource(given) : statelessSource(new PyList([given, 0]));

export const initializers = [
  filling('zeros', 0),
  filling('ones', 1),
  defineUnnamed('constant_initializer', {
    doc: 'Makes tensors of this value, or of these values in row-major order.',
    params: { value: withDefault(operand, 0) },
    run: ({ value }) =>
      initializer((shape, dtype) => {
        const values = convert(value, dtype);
        if (values.size === sizeOf(shape)) return reshape(values, shape);
        if (values.size === 1) return copy({ source: broadcastTo(reshape(values, []), shape) });
        throw unsupportedError('A constant_initializer with another number of values than the shape holds');
      }),
  }),
  defineUnnamed('random_normal_initializer', {
    doc: 'Makes tensors of normally distributed values.',
    params: { mean: number(0), stddev: number(0.05), seed },
    run: (args) =>
      initializer((shape, dtype = 'float32') =>
        normal(standardNormals, sourceFor(args.seed), { ...args, shape, dtype }),
      ),
  }),
  defineUnnamed('random_uniform_initializer', {
    doc: 'Makes tensors of evenly spread values.',
    params: { minval: number(-0.05), maxval: number(0.05), seed },
    run: (args) => initializer((shape, dtype = 'float32') => uniform(sourceFor(args.seed), { ...args, shape, dtype })),
  }),
];
