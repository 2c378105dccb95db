// Between rows of different lengths and a padded tensor.
import { allAxes, copy, reduce, scatter, step, type Tensor } from '../../../engine';
import { apply, cast, full, positions, where } from '../../../ops/basics';
import { sumAlong } from '../../../ops/reductions';
import { sequenceMask } from '../../../ops/sequence-mask';
import { broadcastTo, narrow, reshape } from '../../../ops/views';
import { coordinatesOfTrue } from '../../../ops/windows';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { tupleShape } from '../core/errors';
import { selectionByRows } from '../indexing/gathering';
import { maskedBy } from '../indexing/masks';
import { RaggedTensor } from './values';

/** A row of two coordinates for each value. */
export function placesOf(ragged: RaggedTensor): Tensor {
  return coordinatesOfTrue(step('sequence mask', () => sequenceMask(ragged.lengths.tensor, ragged.longest)));
}

/** `wanted` may cut the rows or their number, or make room for more. A null in it means what the rows need. */
export function padded(ragged: RaggedTensor, filler: Tensor, wanted: readonly (number | null)[] = []): Tensor {
  const needed = [ragged.rowCount, ragged.longest, ...ragged.innerShape];
  if (wanted.length > 0 && wanted.length !== needed.length)
    throw unsupportedError('Padding a ragged tensor to a shape of another rank');
  const shape = needed.map((length, axis) => wanted[axis] ?? length);
  if (shape.some((length, axis) => axis > 1 && length !== needed[axis]))
    throw unsupportedError('Padding an axis after the ragged one');
  const target = copy({
    source: broadcastTo(
      filler,
      shape.map((length, axis) => Math.max(length, needed[axis])),
    ),
  });
  scatter({ target, ...selectionByRows(target.shape, placesOf(ragged)), values: ragged.values.tensor });
  return narrow(narrow(target, 0, 0, shape[0]), 1, 0, shape[1]);
}

/** Each row keeps the cells where the mask, a matrix, is True. */
export function keptInRows(data: Tensor, mask: Tensor): RaggedTensor {
  return new RaggedTensor(maskedBy(data, mask, 0), sumAlong(cast(mask, 'int64'), [1]));
}

/** Only padding at the end of a row is dropped. */
function lengthsBefore(tensor: Tensor, padding: Tensor): Tensor {
  const differs = sumAlong(apply('notEqual', tensor, padding), allAxes(tensor.rank).slice(2));
  return reduce({
    input: where(differs, positions(tensor.shape[1], 1), 0),
    axes: [1],
    operator: 'maximum',
    initial: 0n,
  });
}

export function unpadded(tensor: Tensor, given: Tensor | undefined, padding: Tensor | undefined): RaggedTensor {
  if (given && padding) throw valueError('Specify argument `lengths` or `padding`, but not both.');
  if (tensor.rank < 2)
    throw valueError(
      `The rank of a RaggedTensor must be greater than 1, i.e., a list of scalars won't have ragged dimensions. Received argument \`tensor\` with rank ${tensor.rank}.`,
    );
  const [count, width, ...inner] = tensor.shape;
  const lengths = padding ? step('lengths', () => lengthsBefore(tensor, padding)) : given && cast(given, 'int64');
  if (!lengths)
    return new RaggedTensor(reshape(tensor, [count * width, ...inner]), full([count], width, 'int64'), width);
  if (lengths.rank !== 1) throw valueError(`Shape ${tupleShape(lengths.shape)} must have rank 1`);
  return keptInRows(tensor, sequenceMask(lengths, width));
}
