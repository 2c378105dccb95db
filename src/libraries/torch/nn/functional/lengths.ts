// Directions of vectors, and the angles and distances between them.

import { broadcastShapes, isFloat, step, type Tensor, withGradient } from '../../../../engine';
import { apply, cast } from '../../../../ops/basics';
import { sumAlong } from '../../../../ops/reductions';
import { broadcastTo } from '../../../../ops/views';
import { runtimeError } from '../../../../python/core/errors';
import { unsupported, withDefault } from '../../../../python/core/params';
import { scalarTypeName } from '../../core/dtypes';
import { elementwise } from '../../core/elementwise';
import { dims, float, int, keepdim, tensor } from '../../core/params';
import { resultType } from '../../core/promotion';
import { floatScalar } from '../../core/scalars';
import { difference } from '../../math/arithmetic';
import { clamped } from '../../math/clamping';
import { reduced } from '../../math/lanes';
import { vectorNormOf } from '../../math/norms';
import { floatDefault } from '../../math/numbers';
import { functional } from './define';

const lengthOf = (input: Tensor, ord: number, dim: number[]): Tensor =>
  step('length', () => vectorNormOf({ input, ord, dim, keepdim: true }));

export const cosineSimilarity = functional('cosine_similarity', {
  doc: 'The cosine of the angle between the vectors along a dimension.',
  params: { x1: tensor, x2: tensor, dim: withDefault(int, 1), eps: floatDefault(float, 1e-8) },
  gradFn: 'SumBackward1',
  saves: 'inputs',
  run({ x1, x2, dim, eps }) {
    const [dtype, shape] = [resultType([x1, x2]), broadcastShapes([x1.shape, x2.shape])];
    if (!isFloat(dtype))
      throw runtimeError(`expected common dtype to be floating point, yet common dtype is ${scalarTypeName(dtype)}`);
    const [first, second] = Object.entries({ x1, x2 }).map(([name, given]) =>
      step(`direction of ${name}`, () => {
        const vectors = broadcastTo(cast(given, dtype), shape);
        const length = lengthOf(vectors, 2, [dim]);
        const floored = withGradient(
          'clamp',
          [length],
          () => apply('maximum', length, eps),
          (upstream) => [upstream],
        );
        return apply('divide', vectors, floored);
      }),
    );
    const products = apply('multiply', first, second);
    return step('dot product', () => reduced({ input: products, dim: [dim] }, (axes) => sumAlong(products, axes)));
  },
});

export function distanceBetween(one: Tensor, other: Tensor, ord: number, eps: number, keepdim = false): Tensor {
  const input = step('difference', () => elementwise('add', [difference(one, other), floatScalar(eps)]));
  return step('length', () => vectorNormOf({ input, ord, dim: [-1], keepdim }));
}

export const pairwiseDistance = functional('pairwise_distance', {
  doc: 'The length of x1 - x2 + eps along the last dimension.',
  params: { x1: tensor, x2: tensor, p: floatDefault(float, 2), eps: floatDefault(float, 1e-6), keepdim },
  gradFn: 'NormBackward1',
  saves: 'result',
  run: ({ x1, x2, p, eps, keepdim }) => distanceBetween(x1, x2, p, eps, keepdim),
});

export const normalize = functional('normalize', {
  doc: 'Divides the vectors along a dimension by their lengths.',
  params: {
    input: tensor,
    p: floatDefault(float, 2),
    dim: withDefault(dims, 1),
    eps: floatDefault(float, 1e-12),
    out: unsupported,
  },
  gradFn: 'DivBackward0',
  saves: 'inputs',
  run({ input, p, dim, eps }) {
    const length = clamped(lengthOf(input, p, dim), floatScalar(eps), undefined);
    return step('divide by the length', () => elementwise('divide', [input, length]));
  },
});
