// Functions that treat NaN, the infinities or zero apart.

import { assign, copy, floatFormat, isFloat, largestFloat, note, step, type Tensor } from '../../../engine';
import { apply, constant } from '../../../ops/basics';
import type { NativeFunction } from '../../../python/core/define';
import { PyFloat } from '../../../python/core/number';
import { anything, flag, optional, withDefault } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { define, tensorLike } from '../core/define';
import { toTensor } from '../core/from-python';
import { orderLike } from '../core/result-order';
import { NumpyScalar, newResult } from '../core/values';
import { convert } from '../creation/conversion';
import { divide, multiply } from './arithmetic';
import { sin } from './floating';
import { equal } from './logic';
import { outArray } from './operands';

function infinityTest(name: string, infinity: number, doc: string): NativeFunction {
  return define(`numpy.${name}`, {
    doc,
    params: { x: tensorLike, out: optional(outArray) },
    run: ({ x, out }) => equal.apply([x, infinity], { out: [out] }),
  });
}

function overwrite(data: Tensor, mask: Tensor, values: Tensor): void {
  note({ kind: 'mask', mask, aligned: mask, data, meaning: 'overwrites' });
  assign(data, values, mask);
}

const nanToNum = define('numpy.nan_to_num', {
  doc: 'Replaces NaN with zero and the infinities with the largest floats, or with the values given.',
  params: {
    x: anything,
    copy: withDefault(flag, true),
    nan: withDefault(anything, new PyFloat(0)),
    posinf: optional(anything),
    neginf: optional(anything),
  },
  run({ x: given, copy: copies, nan, posinf, neginf }) {
    const x = convert(given, undefined, 'K', copies ? 'ifNeeded' : 'never');
    const { dtype } = x;
    const result = copies ? copy({ source: x.tensor, order: orderLike(x.tensor) }) : x.tensor;
    if (isFloat(dtype)) {
      if (!copies) x.writable();
      const replacement = (value: Value | undefined, sign: number): Tensor =>
        value === undefined ? constant(sign * largestFloat(dtype), dtype) : toTensor(value, dtype);
      // All three are found first, since one replacement may itself be a special value.
      const areNaN = step('is NaN', () => apply('isnan', result));
      const areHigh = step('is inf', () => apply('equal', result, Number.POSITIVE_INFINITY));
      const areLow = step('is -inf', () => apply('equal', result, Number.NEGATIVE_INFINITY));
      overwrite(result, areNaN, replacement(nan, 0));
      overwrite(result, areHigh, replacement(posinf, 1));
      overwrite(result, areLow, replacement(neginf, -1));
    }
    if (copies) return newResult(result);
    return result.rank === 0 ? NumpyScalar.at(result) : x;
  },
});

const sinc = define('numpy.sinc', {
  doc: 'sin(pi x) / (pi x), and 1 at zero.',
  params: { x: tensorLike },
  run({ x }) {
    const angles = multiply.on(Math.PI, x);
    // An angle this small equals its own sine.
    assign(angles, constant(2 ** -floatFormat(angles.dtype).fractionBits, angles.dtype), apply('equal', angles, 0));
    return divide.apply([sin.on(angles), angles]);
  },
});

export const specialValueFunctions = [
  infinityTest('isposinf', Number.POSITIVE_INFINITY, 'True where a cell is positive infinity.'),
  infinityTest('isneginf', Number.NEGATIVE_INFINITY, 'True where a cell is negative infinity.'),
  nanToNum,
  sinc,
];
