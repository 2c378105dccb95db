// Writing whole slices by their positions along one dimension: the reverse of `index_select`.

import { normalizeAxis, type Selection, sameShape, scatter, type Tensor } from '../../../engine';
import { apply, cast } from '../../../ops/basics';
import { selectionAt } from '../../../ops/take';
import { indexError, runtimeError } from '../../../python/core/errors';
import { keywordOnly, withDefault } from '../../../python/core/params';
import { atLeastVector, wrapDim } from '../core/dims';
import { scalarTypeName } from '../core/dtypes';
import { workingDType } from '../core/elementwise';
import { EVERY_FORM, operation, overload, WITH_IN_PLACE } from '../core/operation';
import { bool, int, scalar, string, tensor } from '../core/params';
import { checkedTensor, type Operand, type Scalar } from '../core/scalars';
import { cloned } from '../core/strides';
import { refuseUnsigned } from '../core/unsigned';
import { missingKernel, sizeText } from '../core/wording';
import { checkNoOverlap } from '../core/writing';
import { type Complaint, checkPositions, outOfBounds, outOfRangeInSelf } from './bounds';
import { checkLongIndex, isIndexType } from './gathering';
import { fillValue } from './masks';
import { reduceInto, toReduction } from './reducing';
import { savesIndex } from './scattering';
import { checkApart, writing } from './updates';

interface Slices {
  readonly dim: number;
  readonly index: Tensor;
}

interface SlicesFrom extends Slices {
  readonly source: Tensor;
}

function slicesAt(target: Tensor, { dim, index }: Slices, complain: Complaint, countsFromEnd = false): Selection {
  const [lanes, axis] = [atLeastVector(target), wrapDim(dim, target.rank)];
  const positions = atLeastVector(cast(index, 'int64'));
  checkPositions(positions, { axis, size: lanes.shape[axis], countsFromEnd }, complain);
  return selectionAt(lanes, positions, axis);
}

function checkCombinable(name: string, target: Tensor, { dim, index, source }: SlicesFrom): void {
  const axis = wrapDim(dim, target.rank);
  const [own, given, indexType] = [target, source, index].map(({ dtype }) => scalarTypeName(dtype));
  if (index.rank > 1) {
    throw indexError(
      `${name}(): Index is supposed to be a vector, but got dim: ${index.rank} with type: ${indexType} and size: ${sizeText(index.shape)}`,
    );
  }
  if (!isIndexType(index)) throw runtimeError(`${name}(): Expected dtype int32/int64 for index but got: ${indexType}`);
  if (own !== given)
    throw runtimeError(`${name}(): self (${own}) and source (${given}) must have the same scalar type`);
  if (axis > 0 && axis >= source.rank)
    throw runtimeError(`${name}(): Indexing dim ${axis} is out of bounds of the source tensor with dim ${source.rank}`);
  if (index.size !== (source.shape[axis] ?? 1)) {
    const length = source.shape[normalizeAxis(axis, source.rank)];
    throw runtimeError(
      `${name}(): Number of indices (${index.size}) should be equal to source.size(dim): (${length}), for dim: ${axis}`,
    );
  }
  if (source.rank !== target.rank || !sameShape(source.shape.toSpliced(axis, 1), target.shape.toSpliced(axis, 1))) {
    throw runtimeError(
      `source tensor shape must match self tensor shape, excluding the specified dimension. Got self.shape = ${sizeText(target.shape)} source.shape = ${sizeText(source.shape)}`,
    );
  }
  checkApart(target, index, source);
}

function addSlices(target: Tensor, args: SlicesFrom & { readonly alpha: Scalar }): void {
  checkCombinable('index_add_', target, args);
  const { dim, index, source, alpha } = args;
  const { rank, dtype } = target;
  const isScaled = alpha.value !== 1;
  // PyTorch hands these to `scatter_add`, which has other words and more precision.
  const isScattered = rank > 1 && [0, rank - 1].includes(wrapDim(dim, rank)) && index.dtype === 'int64' && !isScaled;
  refuseUnsigned(dtype, isScattered ? 'scatter_gather_tensor_cpu' : 'index_add_');
  const selection = slicesAt(target, args, isScattered ? outOfBounds : outOfRangeInSelf);
  const values = isScaled ? apply('multiply', source, checkedTensor(alpha, dtype)) : source;
  reduceInto(atLeastVector(target), selection, values, 'sum', true, isScattered ? workingDType(dtype) : dtype);
}

function checkCopyable(target: Tensor, { dim, index, source }: SlicesFrom): void {
  const axis = wrapDim(dim, target.rank);
  checkApart(target, index, source);
  if (index.rank > 1) throw indexError(`index_copy_(): Index should have dimension 1 or 0 (got ${index.rank})`);
  if (source.rank === 0 && index.size !== 1)
    throw indexError(`index_copy_(): When source is scalar, index should have one element (got ${index.size})`);
  if (source.rank !== target.rank && source.rank > 0 && target.rank > 0) {
    throw indexError(
      `index_copy_(): When source and destination are not scalars, their dimensionality must match. Source dimensionality (${source.rank}), destination dimensionality (${target.rank})`,
    );
  }
  checkLongIndex('index_copy_', index);
  if (source.dtype !== target.dtype) {
    throw runtimeError(
      `index_copy_(): self and source expected to have the same dtype, but got (self) ${scalarTypeName(target.dtype)} and (source) ${scalarTypeName(source.dtype)}`,
    );
  }
  const [own, given] = [target, source].map(({ shape }) => shape.toSpliced(axis, 1));
  if (!sameShape(own, given)) {
    throw runtimeError(
      `index_copy_(): Source/destination tensor must have same slice shapes. Destination slice shape: ${own.join(' ')} at dimension ${axis} and source slice shape: ${given.join(' ')} at dimension 0.`,
    );
  }
  if (source.rank > 0 && index.size !== source.shape[axis]) {
    throw indexError(
      `index_copy_(): Number of indices (${index.size}) should be equal to source.size(dim) (${source.shape[axis]})`,
    );
  }
}

const outsideDimension =
  (prefix: string): Complaint =>
  (index, { axis, size }) =>
    indexError(`${prefix}index ${index} is out of bounds for dimension ${axis} with size ${size}`);

function copySlices(target: Tensor, args: SlicesFrom): void {
  checkCopyable(target, args);
  const selection = slicesAt(target, args, outsideDimension('index_copy_(): '));
  scatter({ target: atLeastVector(target), ...selection, values: args.source, creditsOverwritten: true });
}

function fillSlices(target: Tensor, args: Slices & { readonly value: Operand }): void {
  const { index, value } = args;
  const values = fillValue('index_fill_', value, target);
  if (index.dtype !== 'int64') throw indexError('index_fill_(): Expected dtype int64 for index.');
  checkNoOverlap(target, index, true);
  if (index.rank > 1) throw runtimeError('Index has to be a vector/scalar');
  scatter({ target: atLeastVector(target), ...slicesAt(target, args, outsideDimension(''), true), values });
}

const WHERE = { input: tensor, dim: int, index: tensor };

export const SLICES = [
  operation('index_add', {
    doc: 'Adds each slice of source to the slice of input at its position. Repeated positions add up.',
    forms: EVERY_FORM,
    gradFn: 'IndexAddBackward0',
    saves: ({ index, source }, { needs }) => (needs(source) ? [index, source] : []),
    ...writing({ ...WHERE, source: tensor, alpha: keywordOnly(withDefault(scalar, 1)) }, addSlices),
  }),
  operation('index_copy', {
    doc: 'Puts each slice of source in the slice of input at its position.',
    forms: EVERY_FORM,
    gradFn: 'IndexCopyBackward0',
    saves: ({ index, source }, { needs }) => [index, needs(source) && source],
    ...writing({ ...WHERE, source: tensor }, copySlices),
  }),
  operation(
    'index_fill',
    {
      doc: 'Puts one value in the slices at these positions of a dimension.',
      forms: WITH_IN_PLACE,
      gradFn: 'IndexFillBackward1',
      saves: savesIndex,
      ...writing({ ...WHERE, value: tensor }, fillSlices, cloned),
    },
    overload({
      gradFn: 'IndexFillBackward0',
      saves: savesIndex,
      ...writing({ ...WHERE, value: scalar }, fillSlices, cloned),
    }),
  ),
  operation('index_reduce', {
    doc: 'Like index_add, combining the slices that meet by prod, mean, amax or amin.',
    forms: EVERY_FORM,
    gradFn: 'IndexReduceBackward0',
    saves: 'both',
    ...writing(
      { ...WHERE, source: tensor, reduce: string, include_self: keywordOnly(withDefault(bool, true)) },
      (target, args) => {
        const { source, reduce, include_self } = args;
        const reduction = toReduction(reduce);
        if (reduction !== reduce || reduction === 'sum')
          throw runtimeError(
            `index_reduce(): Expected reduce to be one of prod, mean, amax or amin but got ${reduce}.`,
          );
        checkCombinable('index_reduce_', target, args);
        if (target.dtype === 'bool' && (target.rank < 2 || !include_self))
          throw missingKernel(include_self ? 'index_func_' : 'index_reduce_func_exclude_input_init', 'bool');
        const selection = slicesAt(target, args, include_self ? outOfRangeInSelf : outsideDimension(''));
        reduceInto(atLeastVector(target), selection, source, reduction, include_self, target.dtype);
      },
    ),
  }),
];
