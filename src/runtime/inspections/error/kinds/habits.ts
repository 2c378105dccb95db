// What works in one library, or on a Python number, and fails on this tensor.
import { isFloat } from '../../../../engine';
import { pathTo, replacement } from '../../../../hints/code';
import { quote } from '../../../../hints/names';
import { code, phrase } from '../../../../pictures/phrase';
import { PySlice } from '../../../../python/containers/slice';
import { plain } from '../../../../python/core/number';
import { textOf } from '../../../../python/syntax/source';
import { asOperand } from '../../../../python/syntax/spelling';
import { replacedIn } from '../rewrites';
import { subscriptOf } from '../subscript';
import { type Examiner, named, slip } from '../verdict';

export const backwardStep: Examiner = (attempt) => {
  const subscript = attempt.concerns(/^step must be greater than zero/) ? subscriptOf(attempt) : undefined;
  const backward = subscript?.items.filter(({ value }) => value instanceof PySlice && Number(plain(value.step)) < 0);
  if (!subscript || !backward?.length) return undefined;
  const { data, items } = subscript;
  const onlyMirrors = attempt.is('[]') && items.every(({ label }) => [':', '...', '::-1'].includes(label));
  const flip = `flip(${backward.map(({ axis }) => axis).join(', ')})`;
  return slip(
    'A slice in PyTorch cannot step backwards',
    phrase`Its strides are never negative. ${code(flip)} reverses ${named(data)} by making a copy.`,
    onlyMirrors && data.node ? replacement(attempt.step.node, `${asOperand(data.node)}.${flip}`) : undefined,
  );
};

export const transposeOfMany: Examiner = ({ name, library, positional, step: { node } }) => {
  if (name !== 'transpose' || library !== 'torch' || positional.length <= 3) return undefined;
  if (node.kind !== 'call' || node.callee.kind !== 'attribute') return undefined;
  return slip(
    'PyTorch’s transpose swaps just two axes',
    phrase`A new order of all the axes is ${code('permute')}.`,
    replacedIn(node, { span: node.callee.nameSpan }, 'permute'),
  );
};

/** `~x > 3`, which Python reads as `(~x) > 3`. */
export const invertedNumbers: Examiner = (attempt) => {
  const { input, evidence, step } = attempt;
  if (!attempt.is('~') || !input || !isFloat(input.tensor.dtype)) return undefined;
  const outer = pathTo(evidence, step.node.span).at(-2);
  if (outer?.kind !== 'compare' || outer.left !== step.node || textOf(outer.span)[0] !== '~') return undefined;
  return slip(
    '~ binds more tightly than a comparison',
    phrase`Python works out ${quote(step.node)} first, and ${named(input)} is not a mask. The comparison needs parentheses.`,
    replacement(outer, `~(${textOf(outer.span).slice(1)})`),
  );
};

export const caretForPower: Examiner = ({ name, operands, step: { node } }) => {
  if (name !== '^' || node.kind !== 'binary' || !operands.some(({ tensor }) => isFloat(tensor.dtype))) return undefined;
  return slip(
    '^ is not a power',
    phrase`It is the exclusive or of bits, which floats do not have. A power is ${code('**')}.`,
    replacement(node, `${asOperand(node.left)} ** ${asOperand(node.right)}`),
  );
};
