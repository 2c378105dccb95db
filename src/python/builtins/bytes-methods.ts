import { bytesType, PyBytes } from '../containers/bytes';
import { PyRange } from '../containers/range';
import { PySequence } from '../containers/sequences';
import { toSize } from '../core/conversion';
import { addMethods, setConstructor } from '../core/define';
import { typeError, unsupportedError, valueError } from '../core/errors';
import { toArray } from '../core/iteration';
import { checkStringLength } from '../core/limits';
import { anything, omittable, param, string, unsupportedUnless, withDefault } from '../core/params';
import { intType, isInstance, stringType, typeName } from '../core/type';
import type { Value } from '../core/value';
import { addRealNames, keywordBuiltin, receiver } from './signatures';

const self = receiver<PyBytes>(bytesType);
const errors = unsupportedUnless('strict');
const utf8 = param((value) => {
  if (typeof value !== 'string' || !/^utf[-_]?8$/i.test(value)) throw unsupportedError('An encoding other than UTF-8');
  return value;
});
const encoding = withDefault(utf8, 'utf-8');

const encoded = (text: string): PyBytes => PyBytes.of(new TextEncoder().encode(text));

function bytesFrom(source: Value): PyBytes {
  if (source instanceof PyBytes) return source;
  if (source instanceof PySequence || source instanceof PyRange) {
    const numbers = toArray(source).map(toSize);
    if (numbers.some((number) => number < 0 || number > 255)) throw valueError('bytes must be in range(0, 256)');
    return PyBytes.of(numbers);
  }
  if (!isInstance(source, intType)) throw unsupportedError(`Making bytes from '${typeName(source)}'`);
  const count = toSize(source);
  if (count < 0) throw valueError('negative count');
  checkStringLength(count);
  return new PyBytes('\0'.repeat(count));
}

const newBytes = keywordBuiltin('bytes', {
  doc: 'Bytes from a list of small integers, from encoded text, or so many zeros.',
  params: { source: withDefault(anything, 0), encoding: omittable(utf8), errors },
  run({ source, encoding }) {
    if (typeof source !== 'string') return bytesFrom(source);
    if (encoding === undefined) throw typeError('string argument without an encoding');
    return encoded(source);
  },
});

const encode = keywordBuiltin('str.encode', {
  doc: 'The text as UTF-8 bytes.',
  params: { self: receiver<string>(stringType), encoding, errors },
  run: ({ self }) => encoded(self),
});

const methods = [
  keywordBuiltin('bytes.decode', {
    doc: 'The text that these UTF-8 bytes spell.',
    params: { self, encoding, errors },
    run({ self }) {
      const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(self.bytes);
      if (encoded(text).text !== self.text) throw unsupportedError('Decoding bytes that are not valid UTF-8');
      return text;
    },
  }),
  keywordBuiltin('bytes.hex', {
    doc: 'Two hexadecimal digits for each byte.',
    params: { self, sep: withDefault(string, ''), bytes_per_sep: unsupportedUnless(1) },
    run: ({ self, sep }) => Array.from(self.bytes, (byte) => byte.toString(16).padStart(2, '0')).join(sep),
  }),
];

export function installBytesMethods(): void {
  setConstructor(bytesType, newBytes);
  addMethods(stringType, [encode]);
  addMethods(bytesType, methods);
  addRealNames(
    bytesType,
    `capitalize center count endswith expandtabs find fromhex index isalnum isalpha isascii isdigit islower
    isspace istitle isupper join ljust lower lstrip maketrans partition removeprefix removesuffix replace rfind rindex
    rjust rpartition rsplit rstrip split splitlines startswith strip swapcase title translate upper zfill`,
  );
}
