// Whether arrays are equal, exactly or nearly.
import { isRecording, quietly, sameShape, step, type Tensor, tryBroadcastShapes } from '../../../engine';
import { apply, cast } from '../../../ops/basics';
import { showDiffering } from '../../../ops/differing';
import type { Arguments } from '../../../python/core/define';
import { isRaised, valueErrorType } from '../../../python/core/errors';
import { PyFloat } from '../../../python/core/number';
import { anything, flag, withDefault } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { binary } from '../../../python/operations/operators';
import { define } from '../core/define';
import { toTensor } from '../core/from-python';
import { resultType } from '../core/promotion';
import { itemAt, NDArray, newResult } from '../core/values';
import { absolute, add, multiply, subtract } from './arithmetic';
import { withModes } from './float-errors';
import { isfinite, isnan } from './floating';
import { equal, lessEqual, logicalAnd, logicalOr } from './logic';
import { type Input, operandAs, toOperand } from './operands';
import { reduceWith } from './reduce';

const CLOSENESS = {
  a: anything,
  b: anything,
  rtol: withDefault(anything, new PyFloat(1e-5)),
  atol: withDefault(anything, new PyFloat(1e-8)),
  equal_nan: withDefault(flag, false),
};

const everyCell = (mask: Tensor): Value => itemAt(reduceWith(logicalAnd, mask));

function orBothNaN(matches: Tensor, left: Input, right: Input): Tensor {
  return logicalOr.on(matches, logicalAnd.on(isnan.on(left), isnan.on(right)));
}

function closeCells({ a, b, rtol, atol, equal_nan }: Arguments<typeof CLOSENESS>): Tensor {
  const [left, right] = [a, b].map(toOperand);
  const x = 'tensor' in left ? left.tensor : a;
  const y =
    'tensor' in right ? operandAs(right, resultType([right.type, 'weak float'])) : binary('*', b, new PyFloat(1));
  return withModes({ invalid: 'ignore' }, () => {
    const distance = step('distance', () => absolute.on(subtract.on(x, y)));
    const tolerance = step('tolerance', () => {
      const exact = add.on(atol, multiply.on(rtol, absolute.on(y)));
      // A tolerance made of Python numbers takes the precision of the other side.
      return 'tensor' in right || exact.rank > 0 ? exact : cast(exact, distance.dtype);
    });
    // An infinity is close only to itself, although its tolerance is infinite.
    const close = logicalOr.on(logicalAnd.on(lessEqual.on(distance, tolerance), isfinite.on(y)), equal.on(x, y));
    return equal_nan ? orBothNaN(close, x, y) : close;
  });
}

/** Undefined for what is no array of numbers, and so equals none. */
function comparableTensor(value: Value): Tensor | undefined {
  try {
    return value === null ? undefined : toTensor(value);
  } catch (thrown) {
    if (isRaised(thrown, valueErrorType)) return undefined;
    throw thrown;
  }
}

export const closenessFunctions = [
  define('numpy.isclose', {
    doc: 'True where a is within atol + rtol * abs(b) of b.',
    params: CLOSENESS,
    run: (args) => newResult(closeCells(args)),
  }),
  define('numpy.allclose', {
    doc: 'Whether every cell of a is within atol + rtol * abs(b) of b.',
    params: CLOSENESS,
    run(args) {
      const close = closeCells(args);
      if (isRecording()) {
        const sides = [args.a, args.b].flatMap((side) => (side instanceof NDArray ? [side.tensor] : []));
        const differing = quietly(() => apply('invert', close));
        showDiffering(sides, differing);
      }
      return everyCell(close);
    },
  }),
  define('numpy.array_equal', {
    doc: 'Whether two arrays have the same shape and the same values.',
    params: { a1: anything, a2: anything, equal_nan: withDefault(flag, false) },
    run({ a1, a2, equal_nan }) {
      const [left, right] = [a1, a2].map(comparableTensor);
      if (!left || !right || !sameShape(left.shape, right.shape)) return a1 === null && a2 === null;
      const matches = equal.on(left, right);
      return everyCell(equal_nan ? orBothNaN(matches, left, right) : matches);
    },
  }),
  define('numpy.array_equiv', {
    doc: 'Whether two arrays have the same values once they are broadcast together.',
    params: { a1: anything, a2: anything },
    run({ a1, a2 }) {
      const [left, right] = [a1, a2].map(comparableTensor);
      if (!left || !right || !tryBroadcastShapes([left.shape, right.shape])) return a1 === null && a2 === null;
      return everyCell(equal.on(left, right));
    },
  }),
];
