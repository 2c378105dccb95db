// Whether tensors are equal or nearly so, and membership.

import { isFloat, sameShape, step, type Tensor } from '../../../engine';
import { apply, cast } from '../../../ops/basics';
import { showDiffering } from '../../../ops/differing';
import { anyTrue } from '../../../ops/reductions';
import { isAmong } from '../../../ops/search';
import { sortedAlong } from '../../../ops/sorting';
import { flatten } from '../../../ops/views';
import type { Arguments } from '../../../python/core/define';
import { runtimeError } from '../../../python/core/errors';
import { keywordOnly, withDefault } from '../../../python/core/params';
import { scalarTypeName } from '../core/dtypes';
import { elementwise, operandTensor } from '../core/elementwise';
import { operation } from '../core/operation';
import { bool, float, operand, tensor } from '../core/params';
import { floatDType, resultType, scalarDType } from '../core/promotion';
import { isTensor } from '../core/scalars';
import { refuseUnsigned } from '../core/unsigned';
import { floatDefault, generalNumber } from './numbers';

const params = {
  input: tensor,
  other: tensor,
  rtol: floatDefault(float, 1e-5),
  atol: floatDefault(float, 1e-8),
  equal_nan: withDefault(bool, false),
};

function closeCells({ input, other, rtol, atol, equal_nan }: Arguments<typeof params>): Tensor {
  if (input.dtype !== other.dtype)
    throw runtimeError(`${scalarTypeName(input.dtype)} did not match ${scalarTypeName(other.dtype)}`);
  for (const [name, tolerance] of Object.entries({ rtol, atol }))
    if (!(tolerance >= 0))
      throw runtimeError(`${name} must be greater than or equal to zero, but got ${generalNumber(tolerance)}`);
  const compare = (left: Tensor, right: Tensor): Tensor => {
    const equal = apply('equal', left, right);
    const same =
      equal_nan && isFloat(left.dtype)
        ? apply('or', equal, apply('and', apply('isnan', left), apply('isnan', right)))
        : equal;
    if (rtol === 0 && atol === 0) return same;
    const [actual, wanted] = [left, right].map((side) => cast(side, floatDType(side.dtype)));
    const gap = step('difference', () => apply('absolute', apply('subtract', actual, wanted)));
    const allowed = step('tolerance', () => apply('add', apply('absolute', apply('multiply', wanted, rtol)), atol));
    return apply('or', same, apply('and', apply('isfinite', gap), apply('lessEqual', gap, allowed)));
  };
  return elementwise(compare, [input, other]);
}

const flag = keywordOnly(withDefault(bool, false));

export const CLOSENESS = [
  operation('isclose', {
    doc: 'Whether each cell is within atol + rtol * abs(other) of the other.',
    params,
    gradFn: null,
    run: closeCells,
  }),
  operation('allclose', {
    doc: 'Whether every cell is within atol + rtol * abs(other) of the other.',
    params,
    gradFn: null,
    run(args) {
      const apart = step('not close', () => apply('invert', closeCells(args)));
      showDiffering([args.input, args.other], apart);
      return !anyTrue(apart);
    },
  }),
  operation('equal', {
    doc: 'Whether two tensors have the same shape and the same values.',
    params: { input: tensor, other: tensor },
    gradFn: null,
    run: ({ input, other }) =>
      sameShape(input.shape, other.shape) && !anyTrue(step('differs', () => elementwise('notEqual', [input, other]))),
  }),
  operation('isin', {
    doc: 'Whether each of elements is among test_elements.',
    forms: ['function', 'out'],
    isOverloaded: true,
    needsTensor: true,
    params: { elements: operand, test_elements: operand, assume_unique: flag, invert: flag },
    gradFn: null,
    run({ elements, test_elements, invert }) {
      const operands = [elements, test_elements];
      if (operands.some((each) => (isTensor(each) ? each.dtype : scalarDType(each)) === 'bool'))
        throw runtimeError('Unsupported input type encountered for isin(): Bool');
      refuseUnsigned(resultType(operands), 'isin_default_cpu');
      const [values, candidates] = operands.map((each) => operandTensor(each, resultType(operands)));
      const found = isAmong(values, sortedAlong(flatten(candidates), 0));
      return invert ? apply('invert', found) : found;
    },
  }),
];
