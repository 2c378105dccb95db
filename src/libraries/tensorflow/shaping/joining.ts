// Putting tensors together, and taking them apart.
import { allAxes, copy, quietly, type Tensor, view } from '../../../engine';
import { concatenate } from '../../../ops/concatenate';
import { narrow, select } from '../../../ops/views';
import { tryIndex } from '../../../python/core/conversion';
import { valueError } from '../../../python/core/errors';
import { toArray } from '../../../python/core/iteration';
import { checkItemCount } from '../../../python/core/limits';
import { int, optional, withDefault } from '../../../python/core/params';
import { str } from '../../../python/core/repr';
import type { Value } from '../../../python/core/value';
import { getItem } from '../../../python/operations/items';
import { NDArray } from '../../numpy/core/values';
import { fromEnd, isAxisOf } from '../core/checks';
import { convert, type Input, isList, isTensor, pack, unlessRefused } from '../core/conversion';
import { define, operand, optionOr, tensorLike } from '../core/define';
import { invalidArgument, kernelShape } from '../core/errors';
import { Op } from '../core/op';

function checkJoinable(op: Op, parts: readonly Tensor[], axis: number): void {
  const [first] = parts;
  for (const [position, { shape }] of parts.entries()) {
    const shapes = `shape[0] = ${kernelShape(first.shape)} vs. shape[${position}] = ${kernelShape(shape)}`;
    if (shape.length !== first.rank) throw op.invalid(`ConcatOp : Ranks of all input tensors should match: ${shapes}`);
    const differs = shape.findIndex((length, own) => own !== axis && length !== first.shape[own]);
    if (differs >= 0) throw op.invalid(`ConcatOp : Dimension ${differs} in both shapes must be equal: ${shapes}`);
  }
}

export function concat(values: readonly Input[], axis: Input): Tensor {
  if (values.length === 0) throw invalidArgument("Value for attr 'N' of 0 must be at least minimum 2");
  if (values.length === 1) {
    const only = convert(values[0]);
    return view(only, only);
  }
  const op = new Op('ConcatV2', [...values, axis], { name: 'concat', arity: `N_${values.length}` });
  const parts = op.matching(values);
  const { rank } = parts[0];
  const given = op.integers(axis, 'Tidx');
  if (given.values.length !== 1)
    throw op.invalid(`Concat dim tensor should be a scalar integer, but got shape ${kernelShape(given.shape)}`);
  const [wanted] = given.values;
  if (rank === 0) throw op.invalid("ConcatOp : Can't concatenate scalars (use tf.stack instead)");
  if (!isAxisOf(wanted, rank))
    throw op.invalid(
      `ConcatOp : Expected concatenating dimensions in the range [${-rank}, ${rank}), but got ${wanted}`,
    );
  checkJoinable(op, parts, fromEnd(wanted, rank));
  return concatenate(parts, fromEnd(wanted, rank));
}

const axisError = (axis: number, rank: number): Error =>
  valueError(`Argument \`axis\` = ${axis} not in range [${-rank}, ${rank})`);

export function stackValues(values: Value, axis: number): Tensor {
  const converted = axis === 0 ? unlessRefused(() => convert(values, undefined, 'stack')) : undefined;
  if (converted) return converted;
  const rank = quietly(() => convert(getItem(values, 0)).rank) + 1;
  if (!isAxisOf(axis, rank)) throw axisError(axis, rank);
  const given = toArray(values);
  const op = new Op('Pack', given, { name: 'stack' });
  return pack(op.matching(given), fromEnd(axis, rank), given.some(isList) ? '' : ' name: stack');
}

function splitAxis(op: Op, axis: Input, rank: number): number {
  const [given] = op.integers(axis).values;
  if (isAxisOf(given, rank)) return fromEnd(given, rank);
  throw op.invalid(`-input rank(-${rank}) <= split_dim < input rank (${rank}), but got ${given}`);
}

function cut(tensor: Tensor, axis: number, sizes: readonly number[]): Tensor[] {
  let end = 0;
  return sizes.map((size) => {
    end += size;
    return copy({ source: narrow(tensor, axis, end - size, size) });
  });
}

function splitEvenly(value: Value, count: number, along: Value): Tensor[] {
  if (count < 1) throw invalidArgument(`Value for attr 'num_split' of ${count} must be at least minimum 1`);
  checkItemCount(count);
  const op = new Op('Split', [along, value], { name: 'split', arity: `num_split_${count}` });
  const tensor = op.input(value);
  const axis = splitAxis(op, along, tensor.rank);
  const length = tensor.shape[axis];
  if (length % count === 0) return cut(tensor, axis, Array(count).fill(length / count));
  throw op.invalid(
    `Number of ways to split should evenly divide the split dimension, but got split_dim ${axis} (size = ${length}) and num_split ${count}`,
  );
}

function splitBySizes(value: Value, wanted: Value, along: Value, count: number | undefined): Tensor[] {
  const given = quietly(() => convert(wanted));
  if (given.rank === 0) {
    throw valueError(
      `Rank-0 tensors are not supported as the num_or_size_splits argument to split. Argument provided: ${str(wanted)}`,
    );
  }
  const op = new Op('SplitV', [value, given, along], { name: 'split', arity: `num_split_${count ?? given.shape[0]}` });
  if (given.rank > 1 || given.size !== (count ?? given.size))
    throw op.invalid(
      `size of the split_tensor must be 1-D and have the same elements as outputs got ${given.rank} -D and ${given.size} elements`,
    );
  const tensor = op.input(value);
  const sizes = op.integers(given, 'Tlen').values;
  const axis = splitAxis(op, along, tensor.rank);
  const known = sizes.filter((size) => size !== -1);
  if (sizes.length - known.length > 1) throw op.invalid('There can only be one -1 in the input.');
  const total = known.reduce((sum, size) => sum + size, 0);
  const spare = tensor.shape[axis] - total;
  if (spare < 0 || (spare > 0 && known.length === sizes.length)) {
    throw op.invalid(
      `Determined shape must either match input shape along split_dim exactly if fully specified, or be less than the size of the input along split_dim if not fully specified.  Got: ${total}`,
    );
  }
  const negative = sizes.findIndex((size) => size < -1);
  if (negative >= 0) throw op.invalid(`Split size at index ${negative} must be >= 0. Got: ${sizes[negative]}`);
  return cut(
    tensor,
    axis,
    sizes.map((size) => (size === -1 ? spare : size)),
  );
}

export const joining = [
  define('concat', {
    doc: 'Joins tensors along an axis that they have.',
    params: { values: operand, axis: operand, name: optionOr('concat') },
    run: ({ values, axis }) => concat(isList(values) ? values.items : [values], axis),
  }),
  define('stack', {
    doc: 'Joins tensors of one shape along a new axis.',
    params: { values: operand, axis: withDefault(int, 0), name: optionOr('stack') },
    run: ({ values, axis }) => stackValues(values, axis),
  }),
  define('unstack', {
    doc: 'A list of the slices along an axis, each without that axis.',
    params: { value: tensorLike, num: optional(int), axis: withDefault(int, 0), name: optionOr('unstack') },
    run({ value, num, axis: given }) {
      if (!isAxisOf(given, value.rank)) throw axisError(given, value.rank);
      const axis = fromEnd(given, value.rank);
      const count = value.shape[axis];
      if (num !== undefined && num !== count) {
        throw new Op('Unpack', [value], { name: 'unstack', arity: `num_${num}` }).invalid(
          `Input shape axis ${axis} must equal ${num}, got shape ${kernelShape(value.shape)}`,
        );
      }
      checkItemCount(count);
      return allAxes(count).map((position) => copy({ source: select(value, axis, position) }));
    },
  }),
  define('split', {
    doc: 'Cuts a tensor along an axis, into a number of equal pieces or into pieces of these sizes.',
    params: {
      value: operand,
      num_or_size_splits: operand,
      axis: withDefault(operand, 0),
      num: optional(int),
      name: optionOr('split'),
    },
    run({ value, num_or_size_splits: wanted, axis, num }) {
      const count = isTensor(wanted) || wanted instanceof NDArray ? undefined : tryIndex(wanted);
      return count === undefined ? splitBySizes(value, wanted, axis, num) : splitEvenly(value, Number(count), axis);
    },
  }),
];
