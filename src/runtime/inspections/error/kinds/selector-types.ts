// Indices and masks of a type that their operation does not take.
import { isFloat } from '../../../../engine';
import { replacement } from '../../../../hints/code';
import { moduleName } from '../../../../hints/names';
import { apply } from '../../../../ops/basics';
import { code, phrase } from '../../../../pictures/phrase';
import { PySlice } from '../../../../python/containers/slice';
import { PyFloat, plain } from '../../../../python/core/number';
import { textOf } from '../../../../python/syntax/source';
import { asArgument, asOperand } from '../../../../python/syntax/spelling';
import type { Expression } from '../../../../python/syntax/tree';
import { type Argument, argumentFrom, toOperand } from '../argument';
import type { Attempt } from '../attempt';
import { lookupsOf } from '../lookups';
import { litIfAny, maskOf, oddCells } from '../masks';
import { Respelling } from '../respelling';
import { changed, within } from '../rewrites';
import { subscriptOf } from '../subscript';
import { type Examiner, named, shapeCode, suspecting, type Verdict } from '../verdict';
import { concernsTypes, typeTable } from './dtypes';

/** Either side may have a division of its own. */
function flooredText({ span, left }: Extract<Expression, { kind: 'binary' }>): string {
  const [text, leftLength] = [textOf(span), left.span.end - span.start];
  return text.slice(0, leftLength) + text.slice(leftLength).replace('/', '//');
}

function floatNumber(attempt: Attempt, index: Argument, value: number, noun = 'an index'): Verdict {
  const { node } = index;
  const isQuotient = node?.kind === 'binary' && node.operator === '/';
  const floored = isQuotient ? replacement(node, flooredText(node)) : undefined;
  const whole =
    Number.isInteger(value) || node?.kind === 'binary'
      ? changed(node, (own) => (own.kind === 'float' ? String(value) : `int(${asArgument(own)})`))
      : undefined;
  return {
    title: `A${noun.slice(1)} must be an integer`,
    words: phrase`${named(index)} is the float ${code(Number.isInteger(value) ? value.toFixed(1) : value)}.${isQuotient ? ' Dividing with / always gives a float.' : ''}`,
    diagrams: typeTable([index.label, 'float', true], [`${noun} is`, 'int', false]),
    suspects: [],
    rewrites: [within(attempt.step.node, floored ?? whole)],
  };
}

export const floatIndex: Examiner = (attempt) => {
  for (const { index } of concernsTypes(attempt) ? lookupsOf(attempt) : []) {
    if (index.value instanceof PyFloat) return floatNumber(attempt, index, index.value.value);
    const operand = toOperand(index);
    if (!operand || !isFloat(operand.tensor.dtype)) continue;
    const { tensor } = operand;
    const lit = litIfAny(operand, apply('notEqual', tensor, apply('trunc', tensor)), 'not whole');
    const respelling = new Respelling(attempt, operand);
    const isLikeMask = attempt.name.startsWith('[]') && tensor.size > 2 && !oddCells(operand);
    return {
      title: 'An index must hold integers',
      words: phrase`${named(operand)} is ${code(tensor.dtype)}${lit ? ', and some of its values have a fraction that a cast would drop' : ', although its values are whole'}.`,
      diagrams: typeTable([operand.label, tensor.dtype, true], ['an index is', 'integer', false]),
      lit,
      suspects: suspecting('dtype', operand),
      rewrites: lit
        ? []
        : [
            isLikeMask ? respelling.cast('bool') : undefined,
            respelling.cast(attempt.library === 'tensorflow' ? 'int32' : 'int64'),
          ],
    };
  }
  return undefined;
};

export const maskType: Examiner = (attempt) => {
  const mask = concernsTypes(attempt) ? maskOf(attempt) : undefined;
  if (!mask || mask.tensor.dtype === 'bool') return undefined;
  const lit = oddCells(mask);
  return {
    title: 'A mask must be boolean here',
    words: phrase`${named(mask)} is ${code(mask.tensor.dtype)}${lit ? ', with values other than 0 and 1' : ', although it holds only 0 and 1. A cast makes each 1 True'}.`,
    diagrams: typeTable([mask.label, mask.tensor.dtype, true], ['a mask is', 'bool', false]),
    lit,
    suspects: suspecting('dtype', mask),
    rewrites: lit ? [] : [new Respelling(attempt, mask).cast('bool')],
  };
};

export const floatBound: Examiner = (attempt) => {
  const items = attempt.concerns(/slice indices must be|Only integers, slices/)
    ? (subscriptOf(attempt)?.items ?? [])
    : [];
  for (const { value, node } of items) {
    if (!(value instanceof PySlice) || node?.kind !== 'slice') continue;
    for (const part of ['start', 'stop', 'step'] as const) {
      const bound = plain(value[part]);
      if (bound instanceof PyFloat) return floatNumber(attempt, argumentFrom(bound, node[part], part), bound.value);
    }
  }
  return undefined;
};

export const floatLength: Examiner = (attempt) => {
  const isShaping = attempt.is('reshape', 'view', 'expand') && attempt.concerns(/'float' object|(found|got) .*float/);
  for (const length of isShaping ? attempt.listed('shape', 'size') : [])
    if (length.value instanceof PyFloat) return floatNumber(attempt, length, length.value.value, 'a length');
  return undefined;
};

export const subtractedMask: Examiner = (attempt) => {
  const mask =
    attempt.is('-') && attempt.concerns(/ubtraction|boolean (subtract|negative)|Negation/)
      ? attempt.operands.find(({ tensor }) => tensor.dtype === 'bool')
      : undefined;
  if (!mask) return undefined;
  const { node } = attempt.step;
  const inverts = node.kind === 'unary' || /^1(\.0?)?$/.test(attempt.positional[0].label);
  return {
    title: 'Booleans cannot be subtracted',
    words: phrase`${named(mask)} is ${code('bool')}. ${code('~')} inverts a mask, and a cast makes numbers of it.`,
    diagrams: typeTable([mask.label, 'bool', true], ['- takes', 'number', false]),
    suspects: suspecting('dtype', mask),
    rewrites: [
      inverts && mask.node ? replacement(node, `~${asOperand(mask.node)}`) : undefined,
      new Respelling(attempt, mask).cast('float32'),
    ],
  };
};

export const arrayInSlice: Examiner = (attempt) => {
  const subscript =
    attempt.library === 'tensorflow' && attempt.concerns(/Only integers, slices/) ? subscriptOf(attempt) : undefined;
  const item = subscript?.items.find(({ operand }) => operand && operand.shape.length > 0);
  if (!subscript || !item?.operand) return undefined;
  const { data, items } = subscript;
  const name = item.isMask ? 'boolean_mask' : 'gather';
  const isAlone = items.every((other) => other === item || other.label === ':' || other.label === '...');
  const parts = data.node &&
    item.node && [asArgument(data.node), asArgument(item.node), ...(item.axis > 0 ? [`axis=${item.axis}`] : [])];
  return {
    title: 'A subscript in TensorFlow takes single integers and slices',
    words: phrase`${named(item)} is ${shapeCode(item.operand.shape)}. Picking several positions is the work of ${code(`tf.${name}`)}.`,
    diagrams: [],
    suspects: [],
    rewrites: [
      isAlone && parts
        ? replacement(attempt.step.node, `${moduleName(attempt.evidence, 'tensorflow')}.${name}(${parts.join(', ')})`)
        : undefined,
    ],
  };
};
