import {
  copy,
  type DType,
  denseLayout,
  integerRange,
  isFloat,
  itemSize,
  largestFloat,
  roundTo,
  type Tensor,
  view,
} from '../../../engine';
import { apply, cast, constant } from '../../../ops/basics';
import { typeError, unsupportedError } from '../../../python/core/errors';
import { anything } from '../../../python/core/params';
import { CompositeTensor } from '../core/composite';
import { convert } from '../core/conversion';
import { define, defineUnnamed, dtypeLike, operand, tensorLike } from '../core/define';
import { dtypeObject, kernelName } from '../core/dtypes';
import { kernelShape } from '../core/errors';
import { Op } from '../core/op';
import { eager, IndexedSlices, TfTensor } from '../core/values';

function limitsOf(dtype: DType): [lowest: number | bigint, highest: number | bigint] {
  if (dtype === 'bool') throw typeError("Cannot find minimum value of <dtype: 'bool'> with type <dtype: 'bool'>.");
  if (isFloat(dtype)) return [-largestFloat(dtype), largestFloat(dtype)];
  const { lowest, highest } = integerRange(dtype);
  return [lowest, highest];
}

function saturated(value: Tensor, dtype: DType): Tensor {
  const [[ownLowest, ownHighest], [lowest, highest]] = [limitsOf(value.dtype), limitsOf(dtype)];
  const inSource = (limit: number | bigint): Tensor => {
    const bound = constant(isFloat(value.dtype) ? Number(limit) : BigInt(limit), value.dtype);
    // The nearest float to an integer's limit may lie beyond it.
    const isBeyond = isFloat(value.dtype) && limit > 0 && roundTo(value.dtype, Number(limit)) > limit;
    return isBeyond ? apply('nextafter', bound, 0) : bound;
  };
  const raised = ownLowest < lowest ? apply('maximum', value, inSource(lowest)) : value;
  return cast(ownHighest > highest ? apply('minimum', raised, inSource(highest)) : raised, dtype);
}

function reinterpreted(input: Tensor, dtype: DType): Tensor {
  const op = new Op('Bitcast', [input]);
  op.input(input);
  if (dtype === 'bool') throw unsupportedError('A bitcast to bool');
  const ratio = itemSize(dtype) / itemSize(input.dtype);
  if (ratio > 1 && input.shape.at(-1) !== ratio) {
    throw op.invalid(
      `Cannot bitcast from ${kernelName(input.dtype)} to ${kernelName(dtype)}: shape ${kernelShape(input.shape)}`,
    );
  }
  const shape = ratio > 1 ? input.shape.slice(0, -1) : ratio < 1 ? [...input.shape, 1 / ratio] : input.shape;
  // A new buffer starts at byte 0, which suits elements of any size.
  return view(copy({ source: input }), denseLayout(shape), dtype);
}

export const casting = [
  define('cast', {
    doc: 'The values in another dtype. Floats are cut towards zero, and anything but zero is True.',
    params: { x: operand, dtype: dtypeLike },
    run({ x, dtype }) {
      if (x instanceof IndexedSlices)
        return new IndexedSlices(eager(cast(convert(x.values), dtype)), x.indices, x.denseShape);
      return x instanceof TfTensor && x.dtype === dtype ? x : cast(convert(x), dtype);
    },
  }),
  define('saturate_cast', {
    doc: 'Casts after clipping the values to what the dtype can hold.',
    params: { value: tensorLike, dtype: dtypeLike },
    run: ({ value, dtype }) => saturated(value, dtype),
  }),
  define('bitcast', {
    doc: 'The same bytes, read as another dtype.',
    params: { input: tensorLike, type: dtypeLike },
    run: ({ input, type }) => reinterpreted(input, type),
  }),
  defineUnnamed('as_dtype', {
    doc: "TensorFlow's dtype for a name or for one of NumPy's.",
    params: { type_value: dtypeLike },
    run: ({ type_value }) => dtypeObject(type_value),
  }),
  defineUnnamed('is_tensor', {
    doc: 'Whether this is a tensor or a variable.',
    params: { x: anything },
    run: ({ x }) => x instanceof TfTensor || x instanceof IndexedSlices || x instanceof CompositeTensor,
  }),
];
