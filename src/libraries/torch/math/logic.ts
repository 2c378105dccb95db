// Comparisons, tests and logic, and the functions behind `&`, `|`, `^`, `~`, `<<` and `>>`.

import type { Combiner, Comparison, Tensor } from '../../../engine';
import { apply, cast } from '../../../ops/basics';
import { type ElementwiseRules, elementwise } from '../core/elementwise';
import { EVERY_FORM, type Form, type Operation, operation, WITH_OUT } from '../core/operation';
import { operand, tensor } from '../core/params';
import { binary, type Formula, POINTWISE, unary } from './pointwise';

function comparison(name: string, operator: Comparison, symbol: string, ...aliases: string[]): Operation {
  const rules = operator === 'equal' || operator === 'notEqual' ? {} : { kernel: `${name}_cpu` };
  return operation(name, {
    ...POINTWISE,
    doc: `Whether input ${symbol} other, cell by cell.`,
    aliases,
    isOverloaded: true,
    params: { input: tensor, other: operand },
    run: ({ input, other }) => elementwise(operator, [input, other], rules),
  });
}

export const COMPARISONS = {
  '==': comparison('eq', 'equal', '=='),
  '!=': comparison('ne', 'notEqual', '!=', 'not_equal'),
  '<': comparison('lt', 'less', '<', 'less'),
  '<=': comparison('le', 'lessEqual', '<=', 'less_equal'),
  '>': comparison('gt', 'greater', '>', 'greater'),
  '>=': comparison('ge', 'greaterEqual', '>=', 'greater_equal'),
};

function bitwise(name: string, operator: Combiner, symbol: string, kernel = `${name}_cpu`): Operation {
  const rules: ElementwiseRules = operator.startsWith('shift')
    ? { kernel, lacks: ['float', 'bool'] }
    : { kernel, lacks: ['float'], takesUnsigned: true };
  return operation(name, {
    ...POINTWISE,
    doc: `input ${symbol} other, cell by cell.`,
    isOverloaded: true,
    needsTensor: true,
    params: { input: operand, other: operand },
    run: ({ input, other }) => elementwise(operator, [input, other], rules),
  });
}

export const BITWISE = {
  '&': bitwise('bitwise_and', 'and', '&'),
  '|': bitwise('bitwise_or', 'or', '|'),
  '^': bitwise('bitwise_xor', 'xor', '^'),
  '<<': bitwise('bitwise_left_shift', 'shiftLeft', '<<', 'lshift_cpu'),
  '>>': bitwise('bitwise_right_shift', 'shiftRight', '>>', 'rshift_cpu'),
};

export const bitwiseNot = operation('bitwise_not', {
  ...POINTWISE,
  doc: '~input, cell by cell. For bools it is the logical not.',
  params: { input: tensor },
  run: ({ input }) => elementwise('invert', [input], { kernel: 'bitwise_not_cpu', lacks: ['float'] }),
});

const connective = (operator: 'and' | 'or' | 'xor', doc: string): Operation =>
  binary(`logical_${operator}`, {
    doc,
    kernel: `logical_${operator}_cpu`,
    gradFn: null,
    compute: (left, right) => apply(operator, cast(left, 'bool'), cast(right, 'bool')),
  });

/** A question about each cell. Integers are asked as floats. */
function test(name: string, doc: string, compute: Formula['compute'], forms: readonly Form[] = ['function', 'method']) {
  return unary(name, { doc, forms, isFloatOnly: true, gradFn: null, compute });
}

const equalTo = (value: number) => (input: Tensor) => apply('equal', input, value);

export const LOGIC = [
  ...Object.values(COMPARISONS),
  ...Object.values(BITWISE),
  bitwiseNot,
  connective('and', 'Whether both cells are non-zero.'),
  connective('or', 'Whether either cell is non-zero.'),
  connective('xor', 'Whether exactly one of the two cells is non-zero.'),
  unary('logical_not', {
    doc: 'Whether each cell is zero.',
    forms: EVERY_FORM,
    kernel: 'logical_not_cpu',
    gradFn: null,
    compute: (input) => (input.dtype === 'bool' ? apply('invert', input) : apply('equal', input, 0)),
  }),
  test('isnan', 'Whether each cell is NaN.', 'isnan'),
  test('isinf', 'Whether each cell is inf or -inf.', 'isinf'),
  test('isfinite', 'Whether each cell is neither infinite nor NaN.', 'isfinite'),
  test('isposinf', 'Whether each cell is inf.', equalTo(Number.POSITIVE_INFINITY), WITH_OUT),
  test('isneginf', 'Whether each cell is -inf.', equalTo(Number.NEGATIVE_INFINITY), WITH_OUT),
  test('signbit', 'Whether each cell is negative, counting -0.', 'signbit', WITH_OUT),
  test('isreal', 'Whether each cell has no imaginary part.', (input) => apply('or', apply('isnan', input), 1)),
];
