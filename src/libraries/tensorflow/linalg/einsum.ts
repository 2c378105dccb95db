import { copy, type Tensor, tryBroadcastShapes } from '../../../engine';
import { contract } from '../../../ops/einsum';
import { type Equation, type EquationProblem, type Label, parseEquation } from '../../../ops/einsum-equation';
import { valueError } from '../../../python/core/errors';
import { keywordOnly, rest, string } from '../../../python/core/params';
import { define, name, operand, runtimeOption } from '../core/define';
import { kernelShape } from '../core/errors';
import { Op } from '../core/op';

function complaint(op: Op, text: string, tensors: readonly Tensor[], problem: EquationProblem): Error {
  switch (problem.kind) {
    case 'termCount':
      return valueError(`Got ${problem.operands} inputs for equation "${text}", expecting ${problem.terms}`);
    case 'rank':
      return op.invalid(`Expected input ${problem.operand} to have rank ${problem.letters} but got: ${problem.rank}`);
    case 'repeatedOutput':
      return valueError(`Output subscripts contain a label appearing more than once: ${text}`);
    case 'unknownOutput':
      return valueError(`Output subscripts contain the label ${problem.letter} not present in the input subscripts.`);
    case 'missingEllipsis': {
      const terms = text.split('->')[0].split(',');
      const count = Math.max(...terms.map((term, which) => tensors[which].rank - term.replace('...', '').length));
      return op.invalid(
        `Output contains ${count} broadcasting dimension(s) but no ellipsis (...) was found in the output subscripts.`,
      );
    }
    default:
      return valueError(`Subscripts have incorrect format: ${text}`);
  }
}

/** Only the axes under `...` broadcast. A letter has one length, even where that is 1. */
function checkLengths(op: Op, { inputs }: Equation, tensors: readonly Tensor[]): void {
  const lengths = new Map<Label, number>();
  const batches = tensors.map(({ shape }, which) =>
    shape.filter((length, axis) => {
      const label = inputs[which][axis];
      if (typeof label === 'number') return true;
      const expected = lengths.get(label) ?? length;
      lengths.set(label, expected);
      if (expected === length) return false;
      throw op.invalid(
        `Expected dimension ${expected} at axis ${axis} of the input shaped ${kernelShape(shape)} but got dimension ${length}`,
      );
    }),
  );
  if (tryBroadcastShapes(batches)) return;
  throw op.invalid(`Invalid broadcasting dimensions: ${batches.map(kernelShape).join(' vs. ')}`, {
    kind: 'broadcast',
    shapes: batches,
  });
}

export const einsum = define('linalg.einsum', {
  doc: 'Sums of products over axes that an equation names with letters.',
  params: { equation: string, inputs: rest(operand), optimize: keywordOnly(runtimeOption), name: keywordOnly(name) },
  run({ equation, inputs }) {
    const text = equation.replace(/\s/g, '');
    const op = new Op('Einsum', inputs, { arity: `N_${Math.min(inputs.length, 2)}` });
    const tensors = op.matching(inputs);
    const parsed = parseEquation(
      text,
      tensors.map(({ rank }) => rank),
      (problem) => {
        throw complaint(op, text, tensors, problem);
      },
    );
    // An implicit output keeps what occurs only once, and that goes for the ellipsis too.
    const isRepeated = text.split('...').length > 2;
    const lacksEllipsis = !parsed.isExplicit && isRepeated && parsed.output.some((label) => typeof label === 'number');
    if (lacksEllipsis) throw complaint(op, text, tensors, { kind: 'missingEllipsis' });
    checkLengths(op, parsed, tensors);
    const result = contract(
      tensors.map((tensor, which) => ({ tensor, labels: parsed.inputs[which] })),
      parsed.output,
    );
    return tensors.includes(result) ? copy({ source: result }) : result;
  },
});
