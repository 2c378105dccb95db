// Asking about shapes.

import { type Shape, tryBroadcastShapes, view } from '../../../engine';
import { constant, vector } from '../../../ops/basics';
import { valueError } from '../../../python/core/errors';
import { anything, items } from '../../../python/core/params';
import { convert } from '../core/conversion';
import { define, defineUnnamed, dtypeOr, off, operand, tensorLike } from '../core/define';
import { kernelShape } from '../core/errors';
import { indexAttribute, Op, positionType } from '../core/op';
import { partialShape, TensorShape } from '../core/tensor-shape';
import { EagerTensor, Variable } from '../core/values';
import { toNumpy } from '../tensors/printing';

const out_type = positionType('out_type', 'int32');

/** An unknown length stays unknown, unless the other one decides it. */
function broadcastPartly({ items: own }: TensorShape, { items: theirs }: TensorShape): (number | null)[] | undefined {
  const rank = Math.max(own.length, theirs.length);
  const [first, second] = [own, theirs].map((lengths) => [...Array(rank - lengths.length).fill(1), ...lengths]);
  const known = tryBroadcastShapes([first, second].map((lengths): Shape => lengths.map((length) => length ?? 1)));
  return known?.map((length, axis) =>
    length === 1 && (first[axis] === null || second[axis] === null) ? null : length,
  );
}

export const measuring = [
  define('shape', {
    doc: 'The lengths of the axes, as a tensor.',
    params: { input: tensorLike, out_type },
    run: ({ input, out_type }) => vector(input.shape, out_type),
  }),
  define('shape_n', {
    doc: 'The shapes of several tensors.',
    params: { input: items, out_type },
    run: ({ input, out_type }) => input.map((each) => vector(convert(each).shape, out_type)),
  }),
  define('size', {
    doc: 'The number of cells, as a tensor.',
    params: { input: tensorLike, out_type: dtypeOr('int32') },
    run: ({ input, out_type }) => constant(input.size, out_type),
  }),
  define('rank', {
    doc: 'The number of axes, as a tensor.',
    params: { input: tensorLike },
    run: ({ input }) => constant(input.rank, 'int32'),
  }),
  define('ensure_shape', {
    doc: 'The tensor, which must have this shape. `None` stands for any length.',
    params: { x: tensorLike, shape: partialShape },
    run({ x, shape }) {
      if (shape.isCompatibleWith(new TensorShape(x.shape))) return view(x, x);
      const expected = shape.items.map((length) => length ?? '?').join(',');
      throw new Op('EnsureShape', [x]).invalid(
        `Shape of tensor input ${kernelShape(x.shape)} is not compatible with expected shape [${expected}].`,
      );
    },
  }),
  defineUnnamed('broadcast_dynamic_shape', {
    doc: 'The shape that two shapes broadcast to, as a tensor.',
    params: { shape_x: operand, shape_y: operand },
    run({ shape_x, shape_y }) {
      const op = new Op('BroadcastArgs', [shape_x, shape_y]);
      const given = op.matching([shape_x, shape_y], { ...indexAttribute('T'), fallback: 'int32' });
      const shapes = op.integerGroup(given, indexAttribute('T')).map(({ values }) => values);
      const shape = tryBroadcastShapes(shapes);
      if (shape) return vector(shape, given[0].dtype);
      throw op.invalid(`Incompatible shapes: ${shapes.map(kernelShape).join(' vs. ')}`, { kind: 'broadcast', shapes });
    },
  }),
  defineUnnamed('broadcast_static_shape', {
    doc: 'The TensorShape that two others broadcast to.',
    params: { shape_x: partialShape, shape_y: partialShape },
    run({ shape_x, shape_y }) {
      if (!shape_x.lengths || !shape_y.lengths) return new TensorShape(undefined);
      const lengths = broadcastPartly(shape_x, shape_y);
      if (lengths) return new TensorShape(lengths);
      throw valueError(
        `Incompatible shapes for broadcasting. Two shapes are compatible if for each dimension pair they are either equal or one of them is 1. Received: ${shape_x.str()} and ${shape_y.str()}.`,
      );
    },
  }),
  defineUnnamed('get_static_value', {
    doc: "A tensor's values in NumPy, or None for a variable.",
    params: { tensor: anything, partial: off },
    run: ({ tensor }) =>
      tensor instanceof EagerTensor ? toNumpy(tensor.tensor) : tensor instanceof Variable ? null : tensor,
  }),
];
