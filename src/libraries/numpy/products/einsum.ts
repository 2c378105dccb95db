import {
  type AxisOrder,
  assign,
  type DType,
  isFloat,
  map,
  type Tensor,
  tryBroadcastShapes,
  view,
} from '../../../engine';
import { cast, constant } from '../../../ops/basics';
import { contract, layoutOver, type Term } from '../../../ops/einsum';
import { type Label, parseEquation } from '../../../ops/einsum-equation';
import { truthy } from '../../../python/core/conversion';
import { typeError, valueError } from '../../../python/core/errors';
import { anything, keywordOnly, optional, rest, withDefault } from '../../../python/core/params';
import { casting, define, dtypeLike, memoryLayout } from '../core/define';
import { asArray } from '../core/from-python';
import { type Casting, canCast, promote } from '../core/promotion';
import { iterationOrder, type Order, walkOrder } from '../core/result-order';
import { laidOut } from '../core/results';
import { derived, NumpyScalar } from '../core/values';
import { outArray } from '../ufuncs/operands';
import { outOrNew } from '../ufuncs/reduce';
import { remapped, remappingError } from '../ufuncs/remapping';
import { complain, readArguments } from './einsum-arguments';

function checkDiagonals({ tensor: { shape }, labels }: Term, subject: string): void {
  for (const [axis, label] of labels.entries()) {
    const first = shape[labels.indexOf(label)];
    if (first === shape[axis]) continue;
    throw valueError(
      `dimensions in ${subject} for collapsing index '${label}' don't match (${first} != ${shape[axis]})`,
    );
  }
}

/** When it plans an order of contraction, NumPy checks the lengths first and words the error differently. */
function checkPlannedLengths(terms: readonly Term[]): void {
  const lengths = new Map<Label, number>();
  for (const [which, { tensor, labels }] of terms.entries()) {
    for (const [axis, label] of labels.entries()) {
      const [known, length] = [lengths.get(label) ?? 1, tensor.shape[axis]];
      if (known === 1) lengths.set(label, length);
      else if (length !== 1 && length !== known && typeof label === 'string') {
        throw valueError(
          `Size of label '${label}' for operand ${which} (${known}) does not match previous terms (${length}).`,
        );
      }
    }
  }
}

function checkLengths(terms: readonly Term[], everyLabel: readonly Label[]): void {
  if (tryBroadcastShapes(terms.map((term) => layoutOver(term, everyLabel).shape))) return;
  const described = terms.map((term) =>
    remapped(
      layoutOver(term, [...new Set(term.labels)]).shape,
      everyLabel.map((label) => term.tensor.shape[term.labels.indexOf(label)]),
    ),
  );
  throw remappingError(described);
}

function checkCasts(terms: readonly Term[], out: Tensor | undefined, dtype: DType, rule: Casting): void {
  for (const [which, { dtype: own }] of [...terms.map(({ tensor }) => tensor), ...(out ? [out] : [])].entries()) {
    if (canCast(own, dtype, rule)) continue;
    throw typeError(
      `Iterator operand ${which} dtype could not be cast from dtype('${own}') to dtype('${dtype}') according to the rule '${rule}'`,
    );
  }
  if (!out || canCast(dtype, out.dtype, rule)) return;
  throw typeError(
    `Iterator requested dtype could not be cast from dtype('${dtype}') to dtype('${out.dtype}'), the operand ${terms.length} dtype, according to the rule '${rule}'`,
  );
}

/** The output's labels come first in `everyLabel`. */
function resultOrder(terms: readonly Term[], everyLabel: readonly Label[], rank: number, order: Order): AxisOrder {
  if (order !== 'K')
    return walkOrder(
      terms.map(({ tensor }) => tensor),
      rank,
      order,
    );
  const layouts = terms.map((term) => layoutOver(term, everyLabel));
  return iterationOrder(layouts, everyLabel.length).filter((axis) => axis < rank);
}

export const einsum = define('numpy.einsum', {
  doc: 'Multiplies arrays whose axes are named by letters, and sums over the letters that the output lacks.',
  params: {
    operands: rest(anything),
    out: keywordOnly(optional(outArray)),
    // We always choose our own order of contraction, which changes only the rounding.
    optimize: keywordOnly(withDefault(anything, false)),
    dtype: keywordOnly(optional(dtypeLike)),
    order: keywordOnly(memoryLayout('K')),
    casting: keywordOnly(withDefault(casting, 'safe')),
  },
  run(args) {
    const { equation, operands } = readArguments(args.operands);
    const arrays = operands.map((operand) => asArray(operand));
    const { inputs, output } = parseEquation(
      equation,
      arrays.map(({ tensor }) => tensor.rank),
      complain,
    );
    const terms = arrays.map(({ tensor }, which) => ({ tensor, labels: inputs[which] }));
    const summed = [...new Set(inputs.flat())].filter((label) => !output.includes(label)).sort();
    const out = args.out?.writable('output array');
    if (out && out.rank !== output.length) {
      throw valueError(
        `out parameter does not have the correct number of dimensions, has ${out.rank} but should have ${output.length}`,
      );
    }
    const isView = terms.length === 1 && summed.length === 0 && !out;
    for (const [which, term] of terms.entries()) checkDiagonals(term, isView ? 'single operand' : `operand ${which}`);
    if (isView) {
      const tensor = view(terms[0].tensor, layoutOver(terms[0], output));
      return tensor.rank === 0 ? NumpyScalar.at(tensor) : derived(arrays[0], tensor);
    }

    const everyLabel = [...output, ...summed];
    if (truthy(args.optimize)) checkPlannedLengths(terms);
    const { dtype = promote(...arrays.map((array) => array.dtype), ...(out ? [out.dtype] : [])) } = args;
    checkCasts(terms, out, dtype, args.casting);
    checkLengths(out ? [...terms, { tensor: out, labels: output }] : terms, everyLabel);
    const result = contract(
      terms.map(({ tensor, labels }) => ({ tensor: cast(tensor, dtype), labels })),
      output,
    );
    const order = resultOrder(terms, everyLabel, output.length, args.order);
    // NumPy adds every product to zero, which turns -0.0 into 0.0. A sum over all of the terms has done so already.
    const isSettled = !isFloat(dtype) || summed.some((label) => inputs.every((labels) => labels.includes(label)));
    const settled = isSettled
      ? laidOut(result, order)
      : map({ operator: 'add', inputs: [result, constant(0, dtype)], order });
    if (out) assign(out, settled);
    return outOrNew(settled, args.out);
  },
});
