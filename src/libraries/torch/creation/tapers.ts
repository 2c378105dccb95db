// The windows that taper a frame of a signal at its ends.
import { type DType, isFloat, type Tensor } from '../../../engine';
import { times } from '../../../ops/arithmetic';
import { apply, cast, full, positions } from '../../../ops/basics';
import { runtimeError, unsupportedError } from '../../../python/core/errors';
import { withDefault } from '../../../python/core/params';
import { defaultDType } from '../core/dtypes';
import { FUNCTION_ONLY, operation } from '../core/operation';
import { bool, factoryOptions, float, int } from '../core/params';
import { floatDefault } from '../math/numbers';

type Taper = { readonly window_length: number; readonly periodic: boolean; readonly dtype?: DType };

const LENGTH = { window_length: int, periodic: withDefault(bool, true) };

/** `alpha - beta * cos` over one period. A periodic window lacks the last point. */
function raisedCosine(name: string, taper: Taper, alpha: number, beta: number): Tensor {
  const { window_length: length, periodic, dtype = defaultDType() } = taper;
  if (!isFloat(dtype)) throw unsupportedError(`${name} of integers`);
  if (length < 0) throw runtimeError(`${name} requires non-negative window_length, got window_length=${length}`);
  if (length <= 1) return full([length], 1, dtype);
  const angles = times(cast(positions(length), dtype), (2 * Math.PI) / (periodic ? length : length - 1));
  return apply('add', times(apply('cos', angles), -beta), alpha);
}

export const TAPERS = [
  operation('hann_window', {
    doc: 'A window of 0.5 - 0.5 * cos over one period. A periodic one lacks the last point.',
    forms: FUNCTION_ONLY,
    isOverloaded: true,
    params: { ...LENGTH, ...factoryOptions },
    run: (args) => raisedCosine('hann_window', args, 0.5, 0.5),
  }),
  operation('hamming_window', {
    doc: 'A window of alpha - beta * cos over one period. A periodic one lacks the last point.',
    forms: FUNCTION_ONLY,
    isOverloaded: true,
    params: { ...LENGTH, alpha: floatDefault(float, 0.54), beta: floatDefault(float, 0.46), ...factoryOptions },
    run: (args) => raisedCosine('hamming_window', args, args.alpha, args.beta),
  }),
];
