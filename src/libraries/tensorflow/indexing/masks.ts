// Making masks, and applying them.

import type { DType } from '../../../engine';
import {
  allAxes,
  detach,
  note,
  quietly,
  readElement,
  reduce,
  sameShape,
  step,
  type Tensor,
  tryBroadcastShapes,
} from '../../../engine';
import { apply, cast, positions, where } from '../../../ops/basics';
import { booleanMask } from '../../../ops/boolean-mask';
import { alongAxis } from '../../../ops/coordinates';
import { sequenceMask } from '../../../ops/sequence-mask';
import { unsqueeze } from '../../../ops/views';
import { coordinatesOfTrue } from '../../../ops/windows';
import { errorOf, typeError, unsupportedError, valueError } from '../../../python/core/errors';
import { int, optional } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { format } from '../../../python/text/format';
import { withFault } from '../../wording';
import { convert, convertPreferring } from '../core/conversion';
import { define, dtypeLike, dtypeOr, operand, optionOr, tensorLike } from '../core/define';
import { dtypeText } from '../core/dtypes';
import { kernelShape, tupleShape, unimplementedType } from '../core/errors';
import { indexAttribute, Op } from '../core/op';
import { eager } from '../core/values';
import { rangeLength } from '../creation/ranges';
import { reduceMax } from '../reductions/totals';

export function checkSearchable(mask: Tensor): void {
  const op = new Op('Where', [mask]);
  if (mask.dtype === 'float16') {
    const reason =
      'No WhereOp available for float16/half type on CPU; dying in CPU WhereOp to avoid silently creating costly copies from device.';
    throw errorOf(unimplementedType, op.message(reason));
  }
  if (mask.rank === 0) throw op.invalid('WhereOp : Unhandled input dimensions: 0');
}

export function maskedBy(data: Tensor, mask: Tensor, axis: number): Tensor {
  if (mask.rank === 0) throw valueError('mask cannot be scalar.');
  const covered = data.shape.slice(axis, axis + mask.rank);
  if (!sameShape(covered, mask.shape)) {
    const error = valueError(`Shapes ${tupleShape(covered)} and ${tupleShape(mask.shape)} are incompatible`);
    const differs = covered.findIndex((length, own) => length !== mask.shape[own]);
    if (differs < 0) throw error;
    throw withFault(error, {
      kind: 'maskShape',
      axis: axis + differs,
      size: covered[differs],
      maskSize: mask.shape[differs],
    });
  }
  // TensorFlow then counts the axis from the end of the merged shape, and gathers along another one.
  if (axis < 0 && mask.rank > 1)
    throw unsupportedError('A negative axis with a mask of several axes', 'count it from 0');
  checkSearchable(mask);
  return booleanMask(data, mask, axis < 0 ? axis + data.rank : axis);
}

function choose(condition: Value, x: Value, y: Value): Tensor {
  const op = new Op('SelectV2', [condition, x, y]);
  const mask = op.fixed(condition, 'bool');
  const [whenTrue, whenFalse] = op.matching([x, y]);
  const shapes = [mask, whenTrue, whenFalse].map(({ shape }) => shape);
  if (!tryBroadcastShapes(shapes)) {
    const [first, second, third] = shapes.map(kernelShape);
    const message = `condition ${first}, then ${second}, and else ${third} must be broadcastable`;
    throw op.invalid(message, { kind: 'broadcast', shapes });
  }
  const result = where(mask, whenTrue, whenFalse);
  const data = [whenTrue, whenFalse].find(({ shape }) => sameShape(shape, result.shape));
  if (data) {
    const [other, meaning] = data === whenTrue ? [whenFalse, 'keeps' as const] : [whenTrue, 'hides' as const];
    note({ kind: 'mask', mask, aligned: mask, data, meaning: other.rank === 0 ? meaning : 'chooses' });
  }
  return result;
}

function maskWidth(lengths: Tensor, maxlen: Value | undefined): { width: number; dtype: DType } {
  const limit = maxlen === undefined ? apply('maximum', reduceMax(lengths, null, false), 0) : convert(maxlen);
  if (limit.rank > 0) {
    throw valueError(
      `Argument \`maxlen\` must be scalar for sequence_mask, received \`maxlen\` = ${format(eager(limit), '')} with shape '${tupleShape(limit.shape)}' instead`,
    );
  }
  return { width: rangeLength(limit.dtype, 0, readElement(limit), 1), dtype: limit.dtype };
}

function explainTruncation(lengths: Tensor, width: number): void {
  if (lengths.size === 0) return;
  const longest = quietly(() =>
    readElement(reduce({ input: lengths, axes: allAxes(lengths.rank), operator: 'maximum' })),
  );
  if (longest > width)
    note({
      kind: 'explanation',
      text: `A length of ${longest} is cut to \`maxlen\`, ${width}. ND4J would widen the mask instead.`,
    });
}

function hotAndCold(on: Value | undefined, cold: Value | undefined, wanted: DType | undefined): Tensor[] {
  const given = [on, cold].map((value) => (value === undefined ? undefined : convertPreferring(value, wanted)));
  const dtype = wanted ?? (given[0] ?? given[1])?.dtype ?? 'float32';
  for (const [position, value] of given.entries()) {
    if (!value || value.dtype === dtype) continue;
    throw typeError(
      wanted
        ? `dtype ${dtypeText(value.dtype)} of ${position === 0 ? 'on' : 'off'}_value does not match dtype parameter ${dtypeText(dtype)}`
        : `dtype ${dtypeText(dtype)} of on_value does not match dtype ${dtypeText(value.dtype)} of off_value`,
    );
  }
  return given.map((value, position) => value ?? convert(1 - position, dtype));
}

const oneHot = define('one_hot', {
  doc: 'A new axis of `depth` cells that is on at each index. An index out of range leaves it all off.',
  params: {
    indices: operand,
    depth: operand,
    on_value: optional(operand),
    off_value: optional(operand),
    axis: optional(int),
    dtype: optional(dtypeLike),
  },
  run({ indices, depth, on_value, off_value, axis: given = -1, dtype }) {
    const [on, cold] = hotAndCold(on_value, off_value, dtype);
    const op = new Op('OneHot', [indices, depth, on, cold]);
    const places = op.input(indices, indexAttribute('TI', 'uint8', 'int8'));
    const {
      shape,
      values: [count],
    } = op.integers(depth);
    const rank = places.rank + 1;
    if (given < -1 || given >= rank)
      throw op.invalid(`Expected axis to be -1 or between [0, ${rank}).  But received: ${given}`);
    for (const [label, own] of Object.entries({ depth: shape, on_value: on.shape, off_value: cold.shape }))
      if (own.length > 0) throw op.invalid(`${label} must be a scalar, but got: ${kernelShape(own)}`);
    if (count < 0) throw op.invalid(`depth must be non-negative, got: ${count}`);
    const axis = given === -1 ? places.rank : given;
    const isHot = step('index == position', () =>
      apply('equal', unsqueeze(cast(places, 'int64'), [axis]), alongAxis(positions(count), axis, rank)),
    );
    return on_value === undefined && off_value === undefined
      ? cast(isHot, on.dtype)
      : where(isHot, detach(on), detach(cold));
  },
});

export const masks = [
  define('boolean_mask', {
    doc: 'Keeps the cells or slices where the mask is True. The axes that it covers merge into one.',
    params: { tensor: tensorLike, mask: tensorLike, axis: optional(int), name: optionOr('boolean_mask') },
    run: ({ tensor, mask, axis = 0 }) => maskedBy(tensor, mask, axis),
  }),
  define('sequence_mask', {
    doc: 'A mask with one more axis, which is True before each length.',
    params: { lengths: tensorLike, maxlen: optional(operand), dtype: dtypeOr('bool') },
    run({ lengths, maxlen, dtype }) {
      const limit = quietly(() => maskWidth(lengths, maxlen));
      const counted = cast(lengths, limit.dtype);
      explainTruncation(counted, limit.width);
      return cast(sequenceMask(counted, limit.width), dtype);
    },
  }),
  define('where', {
    doc: '`x` where the condition is True and `y` elsewhere. Without them, a row of coordinates for each True cell.',
    params: { condition: operand, x: optional(operand), y: optional(operand) },
    run({ condition, x, y }) {
      if (x !== undefined && y !== undefined) return choose(condition, x, y);
      if (x !== y) throw valueError('x and y must both be non-None or both be None.');
      const mask = convertPreferring(condition, 'bool');
      checkSearchable(mask);
      return coordinatesOfTrue(mask);
    },
  }),
  oneHot,
];
