// What `loadtxt` and `genfromtxt` share: where lines come from, and the array that their values make.
import { type DType, type Element, literal, type Shape } from '../../../engine';
import { checkCellCount } from '../../../formats/limits';
import { permute, reshape } from '../../../ops/views';
import { PyBytes } from '../../../python/containers/bytes';
import { tryIndex, tryString } from '../../../python/core/conversion';
import { typeError, unsupportedError, valueError } from '../../../python/core/errors';
import { each, isIterable, toArray } from '../../../python/core/iteration';
import { tick } from '../../../python/core/machine';
import { optional, param } from '../../../python/core/params';
import { str } from '../../../python/core/repr';
import { typeName } from '../../../python/core/type';
import type { Value } from '../../../python/core/value';
import { decoding } from '../../files/decoding';
import { decodeAs } from '../../files/encodings';
import { readFile, tryPath } from '../../files/paths';
import { derived, type NDArray, newArray } from '../core/values';

function* linesIn(text: string): Generator<string> {
  for (const [, line, end] of text.matchAll(/(?!$)([^\r\n]*)(\r\n?|\n|$)/g)) {
    tick();
    yield end ? `${line}\n` : line;
  }
}

function* linesAmong(source: Value, encoding = 'latin1'): Generator<string> {
  for (const item of each(source)) {
    const line = item instanceof PyBytes ? decodeAs(item.bytes, encoding) : tryString(item);
    if (line === undefined) throw typeError('non-string returned while reading data');
    yield line;
  }
}

/** The lines of a file or of an iterable, or undefined if the source is neither. */
export function linesOf(source: Value, encoding: string | undefined): Iterable<string> | undefined {
  if (encoding === 'bytes') throw unsupportedError("encoding='bytes'");
  const path = tryPath(source);
  if (path === undefined) return isIterable(source) ? linesAmong(source, encoding) : undefined;
  if (/^(https?|ftp):\/\//.test(path)) throw unsupportedError('Reading from the network', 'download the file first');
  const bytes = readFile(path, `${path} not found.`);
  if (/\.(gz|bz2|xz|lzma)$/.test(path)) throw unsupportedError('Reading a compressed table', 'unpack it first');
  return linesIn(decodeAs(bytes, encoding));
}

export function checkRoom(source: Value, count: number): void {
  decoding(tryPath(source) ?? typeName(source), () => checkCellCount(count));
}

export const columnList = optional(
  param((value) =>
    (isIterable(value) ? toArray(value) : [value]).map((item) => {
      if (typeof value === 'string') throw unsupportedError('Columns by name', 'stridescope.load reads a header');
      const column = tryIndex(item);
      if (column !== undefined) return Number(column);
      throw typeError(
        `usecols must be an int or a sequence of ints but it contains at least one element of type '${typeName(item)}'`,
      );
    }),
  ),
);

export const leastRank = param((given) => {
  const value = tryIndex(given) ?? given;
  if (value === 0 || value === 1 || value === 2) return value;
  throw valueError(`Illegal value of ndmin keyword: ${str(value)}`);
});

interface Shaping {
  readonly dtype: DType;
  readonly ndmin: number;
  readonly unpack: boolean;
}

/** Axes of length 1 go, as far as `ndmin` allows. */
export function tableOf(values: readonly Element[], shape: Shape, { dtype, ndmin, unpack }: Shaping): NDArray {
  const table = newArray(literal({ shape, dtype, values }));
  const lengths = shape.filter((length) => length !== 1 || ndmin === 2);
  const wanted = lengths.length < ndmin ? [...lengths, 1] : lengths;
  const shaped = wanted.length === shape.length ? table : derived(table, reshape(table.tensor, wanted));
  return unpack && wanted.length === 2 ? derived(shaped, permute(shaped.tensor, [1, 0])) : shaped;
}
