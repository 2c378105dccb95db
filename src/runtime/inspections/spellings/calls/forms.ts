import { DataType } from '../../../../libraries/nd4j/core/data-types';
import { truthy } from '../../../../python/core/conversion';
import type { LibraryName } from '../intent';
import type { Argument } from '../operands';
import { readIndexes } from '../read-subscript';
import { gatherCells, gatherSlices, operandsOf, take, takeAlong, takeByName } from './gathering';
import {
  bandPart,
  booleanMask,
  compress,
  coordinatesOf,
  maskedFill,
  maskedFillInPlace,
  maskedSelect,
  sequenceMask,
  triangle,
  where,
} from './masking';
import { type Read, wholeOr } from './read';
import { narrow, select, slice } from './slicing';

export interface Form {
  /** With `*` before the one that a method's receiver fills, if that is not the first. */
  readonly parameters: string;
  readonly read: Read;
}

const form = (parameters: string, read: Read): Form => ({ parameters, read });
const FIRST_AXIS: Argument = { value: 0 };

export const FORMS: Readonly<Record<LibraryName, Readonly<Record<string, Form>>>> = {
  numpy: {
    take: form('a indices axis', takeByName),
    take_along_axis: form('arr indices axis', takeAlong),
    where: form('condition x y', where(true)),
    nonzero: form('a', coordinatesOf('nonzero', true)),
    argwhere: form('a', coordinatesOf('argwhere', false)),
    compress: form('condition *a axis', compress),
    extract: form('condition arr', compress),
    tril: form('m k', triangle('highest')),
    triu: form('m k', triangle('lowest')),
  },
  torch: {
    take: form('input index', takeByName),
    index_select: form('input dim index', (reader, data, axis, index) => take(reader, data, index, axis)),
    gather: form('input dim index', gatherCells),
    take_along_dim: form('input indices dim', takeAlong),
    where: form('condition *input other', where(true)),
    nonzero: form('input as_tuple', (reader, mask, asTuple) =>
      coordinatesOf('nonzero', truthy(asTuple?.value ?? false))(reader, mask),
    ),
    argwhere: form('input', coordinatesOf('argwhere', false)),
    masked_fill: form('input mask value', maskedFill),
    masked_fill_: form('input mask value', maskedFillInPlace),
    masked_select: form('input mask', maskedSelect),
    narrow: form('input dim start length', narrow),
    select: form('input dim index', select),
    tril: form('input diagonal', triangle('highest')),
    triu: form('input diagonal', triangle('lowest')),
  },
  tensorflow: {
    gather: form('params indices validate_indices axis batch_dims', (reader, data, index, _, axis, batch) =>
      gatherSlices(reader, data, index, axis, batch),
    ),
    gather_nd: form('params indices batch_dims', (reader, data, index, batch) => ({
      intent: { kind: 'coordinates', ...operandsOf(reader, data, index), batch: wholeOr(reader, batch, 0).value },
    })),
    take_along_axis: form('arr indices axis', takeAlong),
    embedding_lookup: form('params ids', (reader, data, index) => take(reader, data, index, FIRST_AXIS)),
    where: form('condition x y', where(false)),
    boolean_mask: form('tensor mask axis', booleanMask),
    sequence_mask: form('lengths maxlen dtype', sequenceMask(false)),
    tril: form('m k', triangle('highest')),
    triu: form('m k', triangle('lowest')),
    band_part: form('input num_lower num_upper', bandPart),
    slice: form('input_ begin size', slice),
  },
  nd4j: {
    get: form('x ...', (reader, data, ...indexes) => readIndexes(reader, data, indexes)),
    put: form('x indexes value', (reader, data, indexes, value) => readIndexes(reader, data, [indexes], value)),
    gather: form('x indices axis', gatherSlices),
    where: form('condition x y', where(true)),
    Where: form('condition x y', where(false)),
    applyMask: form('x mask axis', booleanMask),
    sequenceMask: form('lengths maxLen type', (reader, lengths, limit) =>
      sequenceMask(true)(reader, lengths, ...(limit?.value instanceof DataType ? [] : [limit])),
    ),
    slice: form('x begin size', slice),
  },
};
