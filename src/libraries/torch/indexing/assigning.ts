// `tensor[key] = value`, and `index_put`, which it calls when the key holds tensors.

import { allAxes, assign, fitsInto, type Origin, sameShape, scatter, type Tensor } from '../../../engine';
import { chooserTensors, noteArrays } from '../../../ops/index-notes';
import { alignMask, type IndexPlan } from '../../../ops/indexing';
import { squeeze } from '../../../ops/views';
import { indexError, runtimeError, typeError } from '../../../python/core/errors';
import { plain } from '../../../python/core/number';
import { withDefault } from '../../../python/core/params';
import { typeName } from '../../../python/core/type';
import { isInt, type Value } from '../../../python/core/value';
import { NumpyScalar } from '../../numpy/core/values';
import { withFault } from '../../wording';
import { perform, performInPlace } from '../core/calls';
import { legacyTypeName, scalarTypeName } from '../core/dtypes';
import { operation } from '../core/operation';
import { valuesCopied } from '../core/overtaking';
import { bool, tensor, tensors } from '../core/params';
import { checkedElement, scalarIn, tryScalar, wrappedScalar } from '../core/scalars';
import { cloned } from '../core/strides';
import { refuseUnsigned } from '../core/unsigned';
import { TorchTensor } from '../core/values';
import { sizeText } from '../core/wording';
import { checkNoOverlap, checkNoSelfOverlap } from '../core/writing';
import { expanded } from '../views/layouts';
import { arrayItem, checkFitsLong, readKey } from './keys';
import { checkSelected, planSubscript, selectionOf } from './plan';
import { checkHasAxis, checkNoMappedMask } from './reading';
import { writing } from './updates';

function toStored(value: Value, { dtype }: Tensor): Tensor {
  if (value instanceof TorchTensor) return value.tensor;
  const bare = plain(value);
  if (isInt(bare)) checkFitsLong(bare);
  // Of NumPy's floats, only float64 is a Python float.
  const number = value instanceof NumpyScalar && !/int|float64/.test(value.dtype) ? undefined : tryScalar(value);
  if (number) return wrappedScalar(number, dtype);
  throw typeError(`can't assign a ${typeName(value)} to a ${legacyTypeName(dtype)}`);
}

function withoutLeadingOnes(values: Tensor): Tensor {
  const kept = values.shape.findIndex((length) => length !== 1);
  return values.shape[0] === 1 ? squeeze(values, allAxes(kept < 0 ? values.rank : kept)) : values;
}

function copyInto(target: Tensor, given: Tensor, choosers: readonly Origin[] | undefined): void {
  // `x[:1] += 1` stores a view in itself, which passes only while its strides stay as they are.
  const fits = sameShape(given.shape, target.shape);
  const values = fits ? given : withoutLeadingOnes(given);
  const spread = fits || given.rank === 0 ? values : expanded(values, target.shape);
  checkNoSelfOverlap(target);
  if (given.rank > 0) checkNoOverlap(target, spread);
  assign(target, given.rank === 0 ? values : valuesCopied(target, values), undefined, chooserTensors(choosers));
}

function putValues(plan: IndexPlan, values: Tensor, accumulates: boolean, choosers?: readonly Origin[]): void {
  const { view: target, arrays } = plan;
  const [{ kind, tensor: first, viewAxis }] = arrays;
  const mask = arrays.length === 1 && kind === 'mask' ? alignMask(first, viewAxis, target.rank) : undefined;
  noteArrays(plan, accumulates ? 'chooses' : 'overwrites');
  // One value under one mask is a `masked_fill_`, whose value may have any dtype.
  if (mask && values.size === 1 && !accumulates) {
    refuseUnsigned(target.dtype, 'masked_fill');
    if (values.dtype !== target.dtype) checkedElement(scalarIn(values), target.dtype);
    assign(target, withoutLeadingOnes(values), mask, chooserTensors(choosers));
    return;
  }
  for (const input of [values, ...arrays.map((array) => array.tensor)]) checkNoOverlap(target, input, true);
  const selection = selectionOf(plan);
  const { shape, picks } = selection;
  if (!fitsInto(values.shape, shape)) {
    const message = `shape mismatch: value tensor of shape ${sizeText(values.shape)} cannot be broadcast to indexing result of shape ${sizeText(shape)}`;
    throw withFault(runtimeError(message), { kind: 'broadcastTo', from: values.shape, to: shape });
  }
  if (values.dtype !== target.dtype) {
    throw runtimeError(
      `Index put requires the source and destination dtypes match, got ${scalarTypeName(target.dtype)} for the destination and ${scalarTypeName(values.dtype)} for the source.`,
    );
  }
  refuseUnsigned(target.dtype, 'index_put');
  checkSelected(plan, selection);
  const combine = accumulates ? 'add' : undefined;
  scatter({
    target,
    shape,
    picks,
    values,
    combine,
    mask,
    creditsOverwritten: true,
    choosers: chooserTensors(choosers),
  });
}

export function setItem(self: TorchTensor, given: Value, value: Value): void {
  const stored = toStored(value, self.tensor);
  if (given === false) return;
  const key = readKey(given === true ? null : given);
  checkHasAxis(self, given, key);
  checkNoMappedMask(key);
  let plan = planSubscript(self.tensor, key.items);
  const { viewName, arrays } = plan;
  // Autograd must see the view being taken, since the write goes through it.
  const target = viewName
    ? perform(
        { sources: [self], backward: { gradFn: () => viewName } },
        () => planSubscript(self.tensor, key.items).view,
      )
    : self;
  plan = { ...plan, view: target.tensor };
  const sources = [target, ...(value instanceof TorchTensor ? [value] : []), ...key.tensors];
  const isFill = stored.rank === 0 && target.tensor.rank > 0;
  const name = arrays.length > 0 ? 'IndexPutBackward0' : isFill ? 'FillBackward3' : 'CopyBackwards';
  const backward = { gradFn: () => name, saves: () => arrays.map((array) => array.tensor) };
  performInPlace(target, { sources, backward }, () =>
    arrays.length > 0
      ? putValues(plan, withoutLeadingOnes(stored), false, key.choosers)
      : copyInto(plan.view, stored, key.choosers),
  );
}

export const indexPut = operation('index_put', {
  doc: 'Writes values to the cells that index tensors name, as assignment does, or adds them there.',
  forms: ['function', 'method', 'inPlace', 'inPlaceFunction'],
  gradFn: 'IndexPutBackward0',
  saves: ({ indices }) => indices,
  ...writing(
    { input: tensor, indices: tensors, values: tensor, accumulate: withDefault(bool, false) },
    (target, { indices, values, accumulate }) => {
      if (indices.length > target.rank)
        throw indexError(`too many indices for tensor of dimension ${target.rank} (got ${indices.length})`);
      if (indices.length === 0) throw runtimeError('sym_strides() called on an undefined Tensor');
      putValues(planSubscript(target, indices.map(arrayItem)), values, accumulate);
    },
    (input) => cloned(input),
  ),
});
