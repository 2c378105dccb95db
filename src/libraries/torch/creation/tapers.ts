// The windows that taper a frame of a signal at its ends.
import { isFloat, type Tensor } from '../../../engine';
import { apply, cast, full, positions } from '../../../ops/basics';
import { runtimeError, unsupportedError } from '../../../python/core/errors';
import { withDefault } from '../../../python/core/params';
import { defaultDType } from '../core/dtypes';
import { FUNCTION_ONLY, type Operation, operation } from '../core/operation';
import { bool, factoryOptions, int } from '../core/params';

/** `level` less the rest of 1 times a cosine. */
function raisedCosine(angles: Tensor, level: number): Tensor {
  return apply('add', apply('multiply', apply('cos', angles), level - 1), level);
}

const taper = (name: string, level: number): Operation =>
  operation(name, {
    doc: `A window of ${level} - ${(1 - level).toFixed(2)} * cos over one period. A periodic one lacks the last point.`,
    forms: FUNCTION_ONLY,
    isOverloaded: true,
    params: { window_length: int, periodic: withDefault(bool, true), ...factoryOptions },
    run({ window_length: length, periodic, dtype = defaultDType() }) {
      if (!isFloat(dtype)) throw unsupportedError(`${name} of integers`);
      if (length < 0) throw runtimeError(`${name} requires non-negative window_length, got window_length=${length}`);
      if (length <= 1) return full([length], 1, dtype);
      const turn = (2 * Math.PI) / (periodic ? length : length - 1);
      return raisedCosine(apply('multiply', cast(positions(length), dtype), turn), level);
    },
  });

export const TAPERS = [taper('hann_window', 0.5), taper('hamming_window', 0.54)];
