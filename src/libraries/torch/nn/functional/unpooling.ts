// Putting each maximum back where the pooling found it.

import { sameShape, scatter, sizeOf } from '../../../../engine';
import { apply, full } from '../../../../ops/basics';
import { holdsAnywhere } from '../../../../ops/reductions';
import { reshape } from '../../../../ops/views';
import { PyTuple } from '../../../../python/containers/sequences';
import type { NativeFunction } from '../../../../python/core/define';
import { unsupportedError, valueError } from '../../../../python/core/errors';
import { optional, withDefault } from '../../../../python/core/params';
import { repr } from '../../../../python/core/repr';
import { dims, tensor } from '../../core/params';
import { functional } from './define';

const unpool = (count: number): NativeFunction =>
  functional(`max_unpool${count}d`, {
    doc: 'Zeros, with each cell of the input at the place that its index names.',
    params: {
      input: tensor,
      indices: tensor,
      kernel_size: dims,
      stride: optional(dims),
      padding: withDefault(dims, 0),
      output_size: optional(dims),
    },
    gradFn: count === 1 ? 'SqueezeBackward1' : 'MaxUnpool2DBackward0',
    saves: ({ indices }) => [indices],
    run({ input, indices, kernel_size, stride = kernel_size, padding, output_size }) {
      const leading = input.shape.slice(0, -count);
      const natural = input.shape.slice(-count).map((length, axis) => {
        const [size, gap, border] = [kernel_size, stride, padding].map((given) => given[axis] ?? given[0]);
        return (length - 1) * gap + size - 2 * border;
      });
      const lengths = output_size?.slice(-count) ?? natural;
      for (const [axis, length] of lengths.entries()) {
        const gap = stride[axis] ?? stride[0];
        const [least, most] = [natural[axis] - gap, natural[axis] + gap];
        if (length <= least || length >= most)
          throw valueError(
            `invalid output_size "${repr(new PyTuple(lengths))}" (dim ${axis} must be between ${least} and ${most})`,
          );
      }
      const isStray = () => apply('or', apply('less', indices, 0), apply('greaterEqual', indices, sizeOf(lengths)));
      if (indices.dtype !== 'int64' || !sameShape(indices.shape, input.shape) || holdsAnywhere(isStray))
        throw unsupportedError('Unpooling with indices that do not fit the input and the output');
      const shape = [sizeOf(leading), sizeOf(input.shape.slice(-count))];
      const target = full([shape[0], sizeOf(lengths)], 0, input.dtype);
      scatter({ target, shape, picks: [0, reshape(indices, shape)], values: reshape(input, shape) });
      return reshape(target, [...leading, ...lengths]);
    },
  });

export const UNPOOLS = [1, 2].map(unpool);
