// Tapering windows for signals.

import type { Tensor } from '../../../engine';
import { apply, constant, full } from '../../../ops/basics';
import type { NativeFunction } from '../../../python/core/define';
import { PyFloat } from '../../../python/core/number';
import { float, int } from '../../../python/core/params';
import { define } from '../core/define';
import { type NDArray, newArray } from '../core/values';
import { besselI0 } from '../ufuncs/bessel';
import { arangeOf } from './arange';

/** It gets the distances from the middle in half steps, and the distance of the ends. */
type Taper = (offsets: Tensor, reach: number) => Tensor;

function windowOf(length: number, taper: Taper): NDArray {
  if (length <= 1) return newArray(full([Number(length === 1)], 1, 'float64'));
  return newArray(taper(arangeOf(new PyFloat(1 - length), new PyFloat(length), 2), length - 1));
}

function defineWindow(name: string, doc: string, taper: Taper): NativeFunction {
  return define(`numpy.${name}`, {
    doc,
    params: { M: float },
    run: ({ M }) => windowOf(M, taper),
  });
}

function cosineSum(level: number, ...weights: number[]): Taper {
  return (offsets, reach) =>
    weights
      .map((weight, order) => {
        const angles = apply('divide', apply('multiply', offsets, (order + 1) * Math.PI), reach);
        return apply('multiply', apply('cos', angles), weight);
      })
      .reduce((total, wave) => apply('add', total, wave), full([], level, 'float64'));
}

const kaiser = define('numpy.kaiser', {
  doc: 'A window made from a Bessel function, which narrows as beta grows.',
  params: { M: int, beta: float },
  run: ({ M, beta }) =>
    windowOf(M, (offsets, reach) => {
      const places = apply('divide', offsets, reach);
      const heights = apply('sqrt', apply('add', apply('negative', apply('multiply', places, places)), 1));
      return apply('divide', besselI0(apply('multiply', heights, beta)), besselI0(constant(beta, 'float64')));
    }),
});

export const windowFunctions = [
  kaiser,
  defineWindow('hanning', 'A raised cosine that falls to zero at both ends.', cosineSum(0.5, 0.5)),
  defineWindow('hamming', 'A raised cosine that falls to 0.08 at both ends.', cosineSum(0.54, 0.46)),
  defineWindow('blackman', 'A sum of two cosines that falls to zero at both ends.', cosineSum(0.42, 0.5, 0.08)),
  defineWindow('bartlett', 'A triangle that falls to zero at both ends.', (offsets, reach) =>
    apply('add', apply('divide', apply('absolute', offsets), -reach), 1),
  ),
];
