// Parameters that the functions which make arrays share.

import { toFloat, toSize, truthy, tryIndex } from '../../../python/core/conversion';
import { unsupportedError, valueError } from '../../../python/core/errors';
import { flag, keywordOnly, optional, type Param, param, unsupported, withDefault } from '../../../python/core/params';
import type { Value } from '../../../python/core/value';
import { checkLength, memoryLayout } from '../core/define';
import { NDArray } from '../core/values';

/** It names the library whose array is wanted, and one of NumPy's own changes nothing. */
export const like: Param<undefined> = keywordOnly(
  optional(param((value, context) => (value instanceof NDArray ? undefined : unsupported.convert(value, context)))),
);

/** A masked array takes the call over before it gets here, so either value means the same. */
export function keepsSubclass(fallback: boolean): Param<boolean> {
  return withDefault(flag, fallback);
}

/** A length or a diagonal of a triangle, for which NumPy still takes a float. */
export const triangleMeasure: Param<number> = param((value) => {
  if (tryIndex(value) !== undefined) return toSize(value);
  if (Number.isInteger(toFloat(value))) return toFloat(value);
  throw unsupportedError('A triangle with a fraction for its size or its diagonal', 'divide with //');
});

export type CopyMode = 'always' | 'ifNeeded' | 'never';

export function copyMode(fallback: Value): Param<CopyMode> {
  const mode = param((value): CopyMode => {
    if (typeof value === 'string') {
      throw valueError("strings are not allowed for 'copy' keyword. Use True/False/None instead.");
    }
    if (value === null) return 'ifNeeded';
    return truthy(value) ? 'always' : 'never';
  });
  return keywordOnly(withDefault(mode, fallback));
}

/** With no array to follow, 'A' and 'K' mean nothing. */
export const newOrder: Param<'C' | 'F'> = withDefault(
  param((value, context) => {
    const order = memoryLayout('C').convert(value, context);
    if (order === 'C' || order === 'F') return order;
    throw valueError("only 'C' or 'F' order is permitted");
  }),
  'C',
);

export const axisLength: Param<number> = param((value) => checkLength(toSize(value)));
