import { indexError, overflowError, typeError, valueError } from './errors';
import { PyFloat, plain } from './number';
import { typeName } from './type';
import { type Int, isInt, normalizeInt, PyObject, type Value } from './value';

export function truthy(value: Value): boolean {
  if (typeof value !== 'object') return Boolean(value);
  const bare = plain(value);
  if (!(bare instanceof PyObject)) return Boolean(bare);
  if (bare instanceof PyFloat) return bare.value !== 0;
  return bare.truth?.() ?? (bare.length ? bare.length() > 0 : true);
}

/** `operator.index`, or undefined for a value that is no integer. */
export function tryIndex(value: Value): Int | undefined {
  if (typeof value === 'number') return value;
  const bare = plain(value);
  if (isInt(bare)) return bare;
  if (typeof bare === 'boolean') return Number(bare);
  return bare instanceof PyObject ? bare.asIndex?.() : undefined;
}

export function toIndex(value: Value): Int {
  const index = tryIndex(value);
  if (index === undefined) throw typeError(`'${typeName(value)}' object cannot be interpreted as an integer`);
  return index;
}

const TOO_LARGE_AN_INDEX = "cannot fit 'int' into an index-sized integer";

export const fitsWord = (value: Int): boolean => typeof value === 'number' || BigInt.asIntN(64, value) === value;

/** An integer that counts or positions something, and so must fit a machine word. */
export function toSize(value: Value): number {
  const index = toIndex(value);
  if (!fitsWord(index)) throw overflowError('Python int too large to convert to C long');
  return Number(index);
}

/** How often `*` repeats a sequence, or undefined for a value that is no integer. */
export function tryRepeats(times: Value): number | undefined {
  const index = tryIndex(times);
  if (index !== undefined && !fitsWord(index)) throw overflowError(TOO_LARGE_AN_INDEX);
  return index === undefined ? undefined : Math.max(0, Number(index));
}

/** The position that `index` names in a sequence, counting from the end when it is negative. */
export function positionIn(length: number, index: Int, outOfRange: string): number {
  if (!fitsWord(index)) throw indexError(TOO_LARGE_AN_INDEX);
  if (index < -length || index >= length) throw indexError(outOfRange);
  return index < 0 ? Number(index) + length : Number(index);
}

export function intToFloat(value: Int | boolean): number {
  const result = Number(value);
  if (!Number.isFinite(result)) throw overflowError('int too large to convert to float');
  return result;
}

export function floatToInt(value: number): Int {
  if (Number.isNaN(value)) throw valueError('cannot convert float NaN to integer');
  if (!Number.isFinite(value)) throw overflowError('cannot convert float infinity to integer');
  // Adding zero turns -0 into 0.
  const whole = Math.trunc(value) + 0;
  return Number.isSafeInteger(whole) ? whole : normalizeInt(BigInt(whole));
}

/** `__float__`, or undefined for a value that is no real number. Strings are not parsed. */
export function tryFloat(value: Value): number | undefined {
  const bare = plain(value);
  if (bare instanceof PyFloat) return bare.value;
  if (bare instanceof PyObject) return bare.asFloat?.();
  return bare === null || typeof bare === 'string' ? undefined : intToFloat(bare);
}

export function toFloat(value: Value): number {
  const result = tryFloat(value);
  if (result === undefined) throw typeError(`must be real number, not ${typeName(value)}`);
  return result;
}

/** The string that a value is or stands for. */
export function tryString(value: Value): string | undefined {
  if (typeof value === 'string') return value;
  return value instanceof PyObject ? value.asString?.() : undefined;
}
