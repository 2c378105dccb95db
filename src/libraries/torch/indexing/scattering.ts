// Writing cells by their positions: the reverse of `gather` and of `take`.

import {
  activeTapes,
  assign,
  copy,
  type Selection,
  scatter,
  sizeOf,
  type Tensor,
  view,
  withGradient,
} from '../../../engine';
import { flatSelection } from '../../../ops/coordinates';
import { reshape } from '../../../ops/views';
import { indexError, runtimeError } from '../../../python/core/errors';
import { keywordOnly, withDefault } from '../../../python/core/params';
import type { Saved } from '../core/calls';
import { atLeastVector, wrapDim } from '../core/dims';
import { scalarTypeName } from '../core/dtypes';
import { checkKernel } from '../core/elementwise';
import { EVERY_FORM, operation, overload, WITH_IN_PLACE } from '../core/operation';
import { bool, int, scalar, string, tensor } from '../core/params';
import { checkedTensor, isTensor, type Operand } from '../core/scalars';
import { cloned } from '../core/strides';
import { sizeText, wordFault } from '../core/wording';
import { withoutDerivative } from '../math/pointwise';
import { checkPositions, outOfFlatRange } from './bounds';
import { checkIndexType, checkLongIndex, selectionAlong } from './gathering';
import { type Reduction, reduceInto, toReduction } from './reducing';
import { checkApart, writing } from './updates';

interface Destination {
  readonly dim: number;
  readonly index: Tensor;
}

function checkShapes(target: Tensor, axis: number, index: Tensor, source: Tensor | undefined): void {
  const [own, places] = [atLeastVector(target).shape, atLeastVector(index).shape];
  if (own.length !== places.length)
    throw runtimeError('Index tensor must have the same number of dimensions as self tensor');
  const exceedsTarget = places.some((length, each) => each !== axis && length > own[each]);
  const given = source ? atLeastVector(source).shape : places;
  const exceedsSource = places.some((length, each) => length > given[each]);
  if (source && source.rank > 0 && given.length < places.length && !exceedsTarget && !exceedsSource)
    throw wordFault({ kind: 'axis', axis: given.length, rank: given.length });
  if (given.length !== places.length)
    throw runtimeError('Index tensor must have the same number of dimensions as src tensor');
  if (!exceedsTarget && !exceedsSource) return;
  const ending = source ? ` and to be no larger size than src ${sizeText(source.shape)}` : '';
  throw runtimeError(
    `Expected index ${sizeText(index.shape)} to be no larger than self ${sizeText(target.shape)} apart from dimension ${axis}${ending}`,
  );
}

/** Cells of the source beyond the shape of the index are not used, and the backward pass then fails. */
function usedPart(source: Tensor, { shape }: Selection, gradFn: string): Tensor {
  const { strides, offset } = atLeastVector(source);
  const part = (): Tensor => view(source, { shape, strides, offset });
  if (sizeOf(shape) === source.size) return part();
  return withGradient('scatter', [source], part, () => {
    throw runtimeError(
      `Function ${gradFn} returned an invalid gradient at index 1 - got ${sizeText(shape)} but expected shape compatible with ${sizeText(source.shape)}`,
    );
  });
}

function send(
  target: Tensor,
  { dim, index }: Destination,
  sent: Operand,
  reduction?: Reduction,
  includesSelf = true,
): void {
  const axis = wrapDim(dim, target.rank);
  const source = isTensor(sent) ? sent : undefined;
  checkIndexType('scatter', index);
  if (source && source.dtype !== target.dtype)
    throw runtimeError('scatter(): Expected self.dtype to be equal to src.dtype');
  if (index.size > 0) checkShapes(target, axis, index, source);
  checkApart(target, index, ...(source ? [source] : []));
  if (index.size === 0) return;
  const suffix = reduction && reduction !== 'sum' ? `_reduce_${reduction}` : '';
  const kernel = `scatter_gather_${source ? 'tensor' : 'scalar'}_cpu${suffix}`;
  checkKernel(target.dtype, { kernel, lacks: reduction === 'mean' ? ['bool'] : [] });
  const lanes = atLeastVector(target);
  const selection = selectionAlong(lanes, axis, atLeastVector(index));
  const values = isTensor(sent)
    ? usedPart(sent, selection, reduction ? 'ScatterAddBackward0' : 'ScatterBackward0')
    : checkedTensor(sent, target.dtype);
  if (reduction) reduceInto(lanes, selection, values, reduction, includesSelf);
  else scatter({ target: lanes, ...selection, values, creditsOverwritten: true });
}

/** The keyword `reduce` of `scatter`, which has no gradient. */
function sendCombining(target: Tensor, args: Destination & { readonly reduce: string }, sent: Operand): void {
  if (args.reduce !== 'add' && args.reduce !== 'multiply')
    throw runtimeError('reduce argument must be either add or multiply.');
  send(target, args, sent, args.reduce === 'add' ? 'sum' : 'prod');
  if (activeTapes().length > 0)
    assign(
      target,
      withoutDerivative('scatter', [target], () => copy({ source: target })),
    );
}

const WHERE = { input: tensor, dim: int, index: tensor };
const reduce = keywordOnly(string);
export const savesIndex = ({ index }: { readonly index: Tensor }): Saved => [index];

export const SCATTERING = [
  operation(
    'scatter',
    {
      doc: 'Sends each cell of src, or one value, to the same place in input, but for the position along dim that index gives.',
      forms: EVERY_FORM,
      gradFn: 'ScatterBackward0',
      saves: savesIndex,
      ...writing({ ...WHERE, src: tensor }, (target, args) => send(target, args, args.src)),
    },
    overload({
      gradFn: 'ScatterBackward1',
      saves: savesIndex,
      ...writing({ ...WHERE, value: scalar }, (target, args) => send(target, args, args.value)),
    }),
    overload({
      gradFn: 'NotImplemented',
      ...writing({ ...WHERE, src: tensor, reduce }, (target, args) => sendCombining(target, args, args.src)),
    }),
    overload({
      gradFn: 'NotImplemented',
      ...writing({ ...WHERE, value: scalar, reduce }, (target, args) => sendCombining(target, args, args.value)),
    }),
  ),
  operation('scatter_add', {
    doc: 'Like scatter, adding each value to what is there.',
    forms: EVERY_FORM,
    gradFn: 'ScatterAddBackward0',
    saves: savesIndex,
    ...writing({ ...WHERE, src: tensor }, (target, args) => send(target, args, args.src, 'sum')),
  }),
  operation('scatter_reduce', {
    doc: 'Like scatter, combining the values that meet in a cell by sum, prod, mean, amax or amin.',
    forms: EVERY_FORM,
    gradFn: 'ScatterReduceBackward0',
    saves: 'both',
    ...writing(
      { ...WHERE, src: tensor, reduce: string, include_self: keywordOnly(withDefault(bool, true)) },
      (target, args) => {
        const reduction = toReduction(args.reduce);
        if (!reduction)
          throw runtimeError(`reduce argument must be either sum, prod, mean, amax or amin, got ${args.reduce}`);
        send(target, args, args.src, reduction, args.include_self);
      },
    ),
  }),
  operation('put', {
    doc: 'Writes values to these row-major positions, or adds them there.',
    forms: WITH_IN_PLACE,
    gradFn: 'PutBackward0',
    saves: ({ index, source }) => [index, source],
    ...writing(
      { input: tensor, index: tensor, source: tensor, accumulate: withDefault(bool, false) },
      (target, { index, source, accumulate }) => {
        checkLongIndex('put_', index);
        if (source.dtype !== target.dtype) {
          throw runtimeError(
            `put_(): self and source expected to have the same dtype, but got self.dtype = ${scalarTypeName(target.dtype)} and source.dtype = ${scalarTypeName(source.dtype)}`,
          );
        }
        if (source.size !== index.size) {
          throw indexError(
            `put_(): Expected source and index to have the same number of elements, but got source.numel() = ${source.size}, index.numel() = ${index.size}`,
          );
        }
        if (target.size === 0 && index.size > 0) throw indexError('put_(): Tried to put elements into an empty tensor');
        checkApart(target, index, source);
        checkPositions(index, { axis: 0, size: target.size, countsFromEnd: true }, outOfFlatRange);
        const { cells, shape, picks } = flatSelection(target, index);
        const [values, combine] = [reshape(source, shape), accumulate ? ('add' as const) : undefined];
        scatter({ target: cells, shape, picks, values, combine, creditsOverwritten: true });
      },
      cloned,
    ),
  }),
];
