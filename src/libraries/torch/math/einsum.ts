// `torch.einsum`. It takes the operands from the left, and the way it does so decides the dtype and the strides.

import { allAxes, type Layout, note, sizeOf, step, type Tensor, view } from '../../../engine';
import { cast } from '../../../ops/basics';
import { layoutOver, spelled, type Term } from '../../../ops/einsum';
import { type Label, parseEquation } from '../../../ops/einsum-equation';
import { permute } from '../../../ops/views';
import { PySequence, PyTuple } from '../../../python/containers/sequences';
import { runtimeError, typeError, valueError } from '../../../python/core/errors';
import { anything, rest } from '../../../python/core/params';
import { typeName } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { productDType } from '../core/autocast';
import { elementwise } from '../core/elementwise';
import { asInnerNode } from '../core/graph';
import { define, operation } from '../core/operation';
import { string, tensors } from '../core/params';
import { withNewAxis } from '../core/strides';
import { refuseComplex, TorchTensor } from '../core/values';
import { reshaped, viewed } from '../views/layouts';
import { checkLengths, complainAbout, spellSublist } from './einsum-arguments';
import { asGiven, checkBmm, keepFactors, productOf } from './matmul';
import { sumOf } from './totals';

interface Plan {
  readonly terms: readonly Term[];
  readonly output: readonly Label[];
  /** Those of the output, and then those that are summed. */
  readonly labels: readonly Label[];
}

function planOf(equation: string, operands: readonly Tensor[]): Plan {
  if (operands.length === 0) throw runtimeError('einsum(): must provide at least one operand');
  const complain = complainAbout(equation);
  if (equation.split('->')[0].includes('-')) complain({ kind: 'badArrow' });
  const { inputs, output } = parseEquation(
    equation,
    operands.map(({ rank }) => rank),
    complain,
  );
  const summed = [...new Set(inputs.flat())].filter((label) => !output.includes(label));
  const unnamed = summed.filter((label) => typeof label === 'number').sort((one, other) => other - one);
  const letters = summed.filter((label) => typeof label === 'string').sort();
  const terms = operands.map((tensor, which) => ({ tensor, labels: inputs[which] }));
  return { terms, output, labels: [...output, ...unnamed, ...letters] };
}

/** A view with an axis for every label. Those that the term lacks have length 1, and are added last. */
function aligned(term: Term, labels: readonly Label[]): Tensor {
  const own = [...new Set(term.labels)];
  const lacking = labels.filter((label) => !own.includes(label));
  const layout = lacking.reduce<Layout>((grown) => withNewAxis(grown, grown.shape.length), layoutOver(term, own));
  const order = [...own, ...lacking];
  return permute(
    view(term.tensor, layout),
    labels.map((label) => order.indexOf(label)),
  );
}

/** Multiplies two aligned tensors and sums over some axes, which stay with length 1, by one batched matrix product. */
function summedProduct(left: Tensor, right: Tensor, summed: readonly number[]): Tensor {
  const kept = allAxes(left.rank).filter((axis) => !summed.includes(axis));
  const batch = kept.filter((axis) => left.shape[axis] !== 1 && right.shape[axis] !== 1);
  const ofLeft = kept.filter((axis) => left.shape[axis] !== 1 && right.shape[axis] === 1);
  const ofRight = kept.filter((axis) => left.shape[axis] === 1);
  // The factors change places where that leaves the result in the order of the output.
  const swaps = ofLeft.length > 0 && ofRight.length > 0 && ofRight[ofRight.length - 1] < ofLeft[0];
  const [first, second, rows, columns] = swaps ? [right, left, ofRight, ofLeft] : [left, right, ofLeft, ofRight];
  const lengths = ({ shape }: Tensor, axes: readonly number[]): number[] => axes.map((axis) => shape[axis]);
  const matrices = (tensor: Tensor, groups: readonly (readonly number[])[], others: readonly number[]): Tensor =>
    reshaped(
      permute(tensor, [...groups.flat(), ...others]),
      groups.map((axes) => sizeOf(lengths(tensor, axes))),
    );
  const [one, other] = [
    matrices(first, [batch, rows, summed], columns),
    matrices(second, [batch, summed, columns], rows),
  ].map((factor) => cast(factor, productDType(factor.dtype)));
  checkBmm(one, other);
  keepFactors(one, other, asGiven);
  const order = [...batch, ...rows, ...summed, ...columns];
  const shape = [...lengths(first, [...batch, ...rows]), ...summed.map(() => 1), ...lengths(second, columns)];
  return permute(
    viewed(asInnerNode('BmmBackward0', [one, other], productOf(one, other)), shape),
    allAxes(left.rank).map((axis) => order.indexOf(axis)),
  );
}

function contracted({ terms, output, labels }: Plan): Tensor {
  const [first, ...others] = terms.map((term) => aligned(term, labels));
  const inner = allAxes(labels.length).slice(output.length);
  const naming = (axes: readonly number[]): string => spelled(axes.map((axis) => labels[axis]));
  const sumOver = (input: Tensor, dim: readonly number[], keepdim: boolean): Tensor =>
    dim.length === 0 ? input : step(`sum over ${naming(dim)}`, () => sumOf({ input, dim, keepdim }));
  if (others.length === 0) return sumOver(first, inner, false);
  return others.reduce((left, right, position) => {
    const later = others.slice(position + 1);
    const finished = inner.filter((axis) => later.every(({ shape }) => shape[axis] === 1));
    const shared = finished.filter((axis) => left.shape[axis] !== 1 && right.shape[axis] !== 1);
    const [one, other] = [left, right].map((factor) =>
      sumOver(
        factor,
        finished.filter((axis) => factor.shape[axis] !== 1 && !shared.includes(axis)),
        true,
      ),
    );
    return step(shared.length > 0 ? `multiply and sum over ${naming(shared)}` : 'multiply', () => {
      if (shared.length === 0) keepFactors(one, other, asGiven);
      const product = shared.length > 0 ? summedProduct(one, other, shared) : elementwise('multiply', [one, other]);
      return later.length === 0 && inner.length > 0 ? viewed(product, product.shape.slice(0, output.length)) : product;
    });
  }, first);
}

function nameAxes({ tensor, labels }: Term): void {
  note({ kind: 'axes', tensor, names: labels.map((label) => (typeof label === 'string' ? label : '')) });
}

const withEquation = operation('einsum', {
  doc: 'Sums products over labelled axes.',
  params: { equation: string, tensors },
  gradFn({ equation, tensors }) {
    const { output, labels } = planOf(equation, tensors);
    if (labels.length > output.length) return tensors.length > 1 ? 'ViewBackward0' : 'SumBackward1';
    return tensors.length > 1 ? 'MulBackward0' : 'PermuteBackward0';
  },
  run({ equation, tensors }) {
    const plan = planOf(equation, tensors);
    checkLengths(plan.terms);
    const result = contracted(plan);
    // A tensor that is passed twice keeps the names of its first place.
    for (const term of [...plan.terms.toReversed(), { tensor: result, labels: plan.output }]) nameAxes(term);
    return result;
  },
});

function equationAndOperands(args: readonly Value[]): [equation: Value, operands: readonly Value[]] {
  const [first, ...others] = args;
  if (!(first instanceof TorchTensor))
    return [first, others.length === 1 && others[0] instanceof PySequence ? others[0].items : others];
  const inputs = args.filter((_, position) => position % 2 === 1).map(spellSublist);
  const output = args.length % 2 === 1 ? `->${spellSublist(args[args.length - 1])}` : '';
  return [inputs.join(',') + output, inputs.map((_, which) => args[2 * which])];
}

export const einsum = define('torch.einsum', {
  doc: 'Multiplies tensors whose dimensions are named by letters, and sums over the letters that the output lacks.',
  params: { args: rest(anything) },
  run({ args }) {
    if (args.length < 2) {
      throw valueError(
        'einsum(): must specify the equation string and at least one operand, or at least one operand and its subscripts list',
      );
    }
    const [equation, operands] = equationAndOperands(args);
    operands.forEach(refuseComplex);
    const odd = operands.findIndex((operand) => !(operand instanceof TorchTensor));
    if (odd >= 0)
      throw typeError(`expected Tensor as element ${odd} in argument 1, but got ${typeName(operands[odd])}`);
    return withEquation.call([equation, new PyTuple(operands)]);
  },
});
