import type { NativeFunction } from '../../../python/core/define';
import { typeError, unsupportedError } from '../../../python/core/errors';
import type { Keywords, Value } from '../../../python/core/value';

const PRIVATE_NAMES: Readonly<Record<string, string>> = { max: '_amax', min: '_amin' };

/** NumPy's method forwards to a private function, whose name shows when a keyword such as PyTorch's `dim` is refused. */
export function asForwardingMethod(target: NativeFunction): NativeFunction {
  const call = (positional: readonly Value[], keywords?: Keywords): Value => {
    const isKnown = (keyword: string): boolean =>
      keyword !== 'correction' && target.params.some(([name]) => name === keyword);
    const stray = [...(keywords?.keys() ?? [])].find((keyword) => !isKnown(keyword));
    if (stray === undefined) return target.call(positional, keywords);
    if (stray === 'dtype' && ['any', 'all'].includes(target.name))
      throw unsupportedError(`The argument 'dtype' of numpy.ndarray.${target.name}`);
    throw typeError(
      `${PRIVATE_NAMES[target.name] ?? `_${target.name}`}() got an unexpected keyword argument '${stray}'`,
    );
  };
  return Object.assign(Object.create(target), { call });
}
