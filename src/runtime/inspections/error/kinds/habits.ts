// What works in one library, or on a Python number, and fails on this tensor.
import { isFloat } from '../../../../engine';
import { pathTo, replacement } from '../../../../hints/code';
import { quote } from '../../../../hints/names';
import { code, phrase } from '../../../../pictures/phrase';
import { PySlice } from '../../../../python/containers/slice';
import { plain } from '../../../../python/core/number';
import { typeOf } from '../../../../python/core/type';
import { textOf } from '../../../../python/syntax/source';
import { asOperand } from '../../../../python/syntax/spelling';
import { argumentFrom, toOperand } from '../argument';
import { changed, replacedIn } from '../rewrites';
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

/** `x[:, :lengths]`, meant to cut each row at a length of its own. */
export const tensorAsBound: Examiner = (attempt) => {
  const items = attempt.concerns(/converted to (an|a scalar) index/) ? (subscriptOf(attempt)?.items ?? []) : [];
  const bounds = items.flatMap(({ value, node }) =>
    value instanceof PySlice && node?.kind === 'slice'
      ? (['start', 'stop'] as const).map((part) => toOperand(argumentFrom(value[part], node[part], part)))
      : [],
  );
  const bound = bounds.find((operand) => operand && operand.tensor.size > 1);
  if (!bound) return undefined;
  return slip(
    'A slice has one start and one stop',
    phrase`${named(bound)} holds ${bound.tensor.size} numbers, and rows of several lengths would not make a tensor. Compare the positions with it, which gives a mask, or gather.`,
  );
};

/** `t.max(1) + 1`, where the reduction gave its values and their indices. */
export const valuesAndIndices: Examiner = ({ positional, step }) => {
  const pair = positional.find(({ value }) => typeOf(value).module === 'torch.return_types');
  if (!pair || (step.node.kind !== 'binary' && step.node.kind !== 'compare')) return undefined;
  return slip(
    'That result is several tensors',
    phrase`${named(pair)} gives a tuple. Pick one of them, such as ${code('.values')}.`,
    changed(pair.node, (node) => `${asOperand(node)}.values`),
  );
};
