// `Conditions`, and `BooleanIndexing` and the methods that act where one holds.
import { assign, type Comparison, isFloat, note, step, type Tensor } from '../../../engine';
import { apply, cast, full } from '../../../ops/basics';
import { anyTrue, sumAlong } from '../../../ops/reductions';
import { nonzero } from '../../../ops/take';
import { flatten, select } from '../../../ops/views';
import type { NativeFunction } from '../../../python/core/define';
import { typeError, unsupportedError } from '../../../python/core/errors';
import { anything, instanceOf, type Param, param, unsupported } from '../../../python/core/params';
import { str } from '../../../python/core/repr';
import { PyType, typeName } from '../../../python/core/type';
import { PyObject, type Value } from '../../../python/core/value';
import { array, define, javaClass } from '../core/define';
import { checkShape, illegalState } from '../core/errors';
import { toTensor, tryNumber } from '../core/from-python';
import { copyOf, INDArray } from '../core/values';
import { compareWith } from './arithmetic';

const conditionType = new PyType('Condition', { module: 'nd4j' });

export class Condition extends PyObject {
  readonly type = conditionType;

  constructor(
    private readonly text: string,
    private readonly test: (x: Tensor) => Tensor,
  ) {
    super();
  }

  /** The BOOL tensor of where it holds. */
  match(x: Tensor): Tensor {
    return step(this.text, () => this.test(x));
  }

  override repr(): string {
    return this.text;
  }
}

const condition: Param<Condition> = instanceOf(Condition);

const number: Param<Value> = param((value) => {
  if (tryNumber(value) === undefined) throw typeError(`expected a number, got '${typeName(value)}'`);
  return value;
});

// ND4J's `equals` and `notEquals` allow floats this much difference.
const EPSILON = 1e-5;

function isNear(x: Tensor, value: Value): Tensor {
  const isEqual = compareWith('equal', x, value);
  if (!isFloat(x.dtype)) return isEqual;
  const distance = apply('absolute', apply('subtract', x, toTensor(value, x.dtype)));
  return apply('or', isEqual, apply('lessEqual', distance, EPSILON));
}

type Test = (x: Tensor, value: Value) => Tensor;

const plainly =
  (operator: Comparison): Test =>
  (x, value) =>
    compareWith(operator, x, value);
const byMagnitude =
  (operator: Comparison): Test =>
  (x, value) =>
    compareWith(operator, apply('absolute', x), value);

/** Each with what it says of an element x. */
const WITH_VALUE: Readonly<Record<string, readonly [formula: string, test: Test]>> = {
  lessThan: ['x < value', plainly('less')],
  lessThanOrEqual: ['x <= value', plainly('lessEqual')],
  greaterThan: ['x > value', plainly('greater')],
  greaterThanOrEqual: ['x >= value', plainly('greaterEqual')],
  absLessThan: ['|x| < value', byMagnitude('less')],
  absLessThanOrEqual: ['|x| <= value', byMagnitude('lessEqual')],
  absGreaterThan: ['|x| > value', byMagnitude('greater')],
  absGreaterThanOrEqual: ['|x| >= value', byMagnitude('greaterEqual')],
  equals: ['x is within 1e-5 of value', isNear],
  notEquals: ['x is not within 1e-5 of value', (x, value) => apply('invert', isNear(x, value))],
};

const floatTest =
  (operator: 'isnan' | 'isinf' | 'isfinite') =>
  (x: Tensor): Tensor =>
    apply(operator, isFloat(x.dtype) ? x : cast(x, 'float64'));

const WITHOUT_VALUE = {
  isNan: ['x is NaN', floatTest('isnan')],
  isInfinite: ['x is infinite', floatTest('isinf')],
  isFinite: ['x is neither NaN nor infinite', floatTest('isfinite')],
  notFinite: ['x is NaN or infinite', (x: Tensor) => apply('invert', floatTest('isfinite')(x))],
} as const;

export const conditions = javaClass(
  'Conditions',
  [
    ...Object.entries(WITH_VALUE).map(([name, [formula, test]]) =>
      define(`Conditions.${name}`, {
        doc: `The condition that ${formula}, for each element x.`,
        params: { value: number },
        run: ({ value }) => new Condition(`${name}(${str(value)})`, (x) => test(x, value)),
      }),
    ),
    ...Object.entries(WITHOUT_VALUE).map(([name, [formula, test]]) =>
      define(`Conditions.${name}`, {
        doc: `The condition that ${formula}, for each element x.`,
        params: {},
        run: () => new Condition(`${name}()`, test),
      }),
    ),
  ],
  'epsEquals epsNotEquals fromInt',
);

export function countMatches(x: Tensor, test: Condition, axes: readonly number[]): Tensor {
  return sumAlong(cast(test.match(x), 'int64'), axes);
}

/** `replacement` is a number, or an array of the target's shape. */
function overwrite(target: Tensor, replacement: Value, mask: Tensor): void {
  const values = toTensor(replacement, target.dtype);
  if (values.rank > 0) checkShape(target.shape, values.shape, illegalState);
  note({ kind: 'mask', mask, aligned: mask, data: target, meaning: 'overwrites' });
  assign(target, values, mask);
}

/** The LONG position of the first or the last match in `'c'` order, or -1. */
function positionOfMatch({ tensor, order }: INDArray, test: Condition, end: 'first' | 'last'): INDArray {
  if (order === 'f' && tensor.shape.filter((size) => size > 1).length > 1) {
    throw unsupportedError(`BooleanIndexing.${end}Index of an 'f' array with several axes`);
  }
  const [matches] = nonzero(flatten(test.match(tensor)));
  if (matches.size === 0) return new INDArray(full([], -1, 'int64'));
  return copyOf(select(matches, 0, end === 'first' ? 0 : matches.size - 1));
}

export const booleanIndexing = javaClass(
  'BooleanIndexing',
  [
    define('BooleanIndexing.replaceWhere', {
      doc: 'Where an element of x meets the condition, writes a number or the element of another array over it.',
      params: { x: array, replacement: anything, condition },
      run: ({ x: { tensor }, replacement, condition }) => overwrite(tensor, replacement, condition.match(tensor)),
    }),
    define('BooleanIndexing.and_', {
      doc: 'Whether every element meets the condition.',
      params: { x: array, condition, axes: unsupported },
      run: ({ x, condition }) => !anyTrue(apply('invert', condition.match(x.tensor))),
    }),
    define('BooleanIndexing.or_', {
      doc: 'Whether any element meets the condition.',
      params: { x: array, condition, axes: unsupported },
      run: ({ x, condition }) => anyTrue(condition.match(x.tensor)),
    }),
    ...(['first', 'last'] as const).map((end) =>
      define(`BooleanIndexing.${end}Index`, {
        doc: `The position of the ${end} element that meets the condition, or -1, as an array of rank 0.`,
        params: { x: array, condition, axes: unsupported },
        run: ({ x, condition }) => positionOfMatch(x, condition, end),
      }),
    ),
  ],
  'applyMask applyMaskInPlace applyWhere assignIf chooseFrom',
);

export const conditionMethods: readonly NativeFunction[] = [
  ...['cond', 'match'].map((name) =>
    define(`INDArray.${name}`, {
      doc: 'The BOOL array of where the condition holds.',
      params: { self: array, condition },
      run: ({ self, condition }) => new INDArray(condition.match(self.tensor)),
    }),
  ),
  define('INDArray.replaceWhere', {
    doc: 'Where an element meets the condition, writes the element of another array over it. Returns the array.',
    params: { self: array, replacement: array, condition },
    run({ self, replacement, condition }) {
      overwrite(self.tensor, replacement, condition.match(self.tensor));
      return self;
    },
  }),
  ...(
    [
      ['isNaN', WITHOUT_VALUE.isNan],
      ['isInfinite', WITHOUT_VALUE.isInfinite],
    ] as const
  ).map(([name, [formula, test]]) =>
    define(`INDArray.${name}`, {
      doc: `The BOOL array of where ${formula}, for each element x.`,
      params: { self: array },
      run: ({ self }) => new INDArray(test(self.tensor)),
    }),
  ),
];
