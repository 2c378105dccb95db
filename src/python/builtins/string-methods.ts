// `str`, and its methods that test, change or build a string.

import { PyDict } from '../containers/dict';
import { tryString } from '../core/conversion';
import { addMethods, type NativeFunction, setConstructor } from '../core/define';
import { indexErrorType, isRaised, keyErrorType, typeError, unsupportedError, valueError } from '../core/errors';
import { isIterable, toArray } from '../core/iteration';
import { checkStringLength } from '../core/limits';
import { plain } from '../core/number';
import {
  anything,
  int,
  omittable,
  optional,
  param,
  rest,
  restKeywords,
  string,
  unsupported,
  withDefault,
} from '../core/params';
import { str } from '../core/repr';
import { stringType, typeName } from '../core/type';
import { isInt, type Value } from '../core/value';
import { getItem } from '../operations/items';
import { codePoints } from '../text/code-points';
import { capitalize, foldCase, swapCase, titleCase } from '../text/letter-case';
import { characterList, type Side, SPACES, strip } from '../text/splitting';
import { formatTemplate } from '../text/template-format';
import { builtin, keywordBuiltin, receiver, stringOr } from './signatures';
import { stringSearchMethods } from './string-search';

const self = receiver<string>(stringType);

function simple(name: string, doc: string, compute: (text: string) => Value): NativeFunction {
  return builtin(`str.${name}`, { doc, params: { self }, run: ({ self }) => compute(self) });
}

function matcher(name: string, claim: string, pattern: RegExp): NativeFunction {
  return simple(name, `Whether ${claim}.`, (text) => pattern.test(text));
}

/** Digits are the decimal ones, superscripts, subscripts and a few enclosed forms that no Unicode class singles out. */
function isDigits(text: string): boolean {
  const others = text.replace(/[\p{Nd}²³¹⁰⁴-⁹₀-₉①-⑨]/gu, '');
  if (/^\p{No}+$/u.test(others) && /[^¼-¾⅐-⅟]/.test(others)) throw unsupportedError(`str.isdigit of '${others}'`);
  return text !== '' && others === '';
}

function isNumeric(text: string): boolean {
  const others = text.replace(/\p{N}/gu, '');
  if (/^\p{Script=Han}+$/u.test(others)) throw unsupportedError('str.isnumeric of Han characters');
  return text !== '' && others === '';
}

function isTitle(text: string): boolean {
  const words = text.match(/\p{Cased}+/gu);
  return words?.every((word) => /^[\p{Uppercase}\p{Lt}]\p{Lowercase}*$/u.test(word)) ?? false;
}

const tests = [
  matcher('isalpha', 'there are characters and all are letters', /^\p{L}+$/u),
  matcher('isalnum', 'there are characters and all are letters or numerals', /^[\p{L}\p{N}]+$/u),
  matcher('isdecimal', 'there are characters and all are decimal digits', /^\p{Nd}+$/u),
  matcher('isspace', 'there are characters and all are white space', new RegExp(`^[${SPACES}]+$`)),
  matcher('isascii', 'no character is outside ASCII', /^\p{ASCII}*$/u),
  matcher('isprintable', 'repr would show every character as it is', /^(?!.*(?! )[\p{C}\p{Z}])/su),
  matcher('isidentifier', 'the string has the form of a name', /^[\p{XID_Start}_]\p{XID_Continue}*$/u),
  matcher('islower', 'there are cased letters and all are lower case', /^(?!.*[\p{Uppercase}\p{Lt}]).*\p{Lowercase}/su),
  matcher('isupper', 'there are cased letters and all are upper case', /^(?!.*[\p{Lowercase}\p{Lt}]).*\p{Uppercase}/su),
  simple('isdigit', 'Whether there are characters and all are digits.', isDigits),
  simple('isnumeric', 'Whether there are characters and all stand for numbers.', isNumeric),
  simple('istitle', 'Whether there are words and only the first letter of each is a capital.', isTitle),
];

const caseChanges = [
  simple('lower', 'The string in lower case.', (text) => text.toLowerCase()),
  simple('upper', 'The string in upper case.', (text) => text.toUpperCase()),
  simple('capitalize', 'The string with a capital first and the rest in lower case.', capitalize),
  simple('title', 'The string with each word capitalized.', titleCase),
  simple('swapcase', 'The string with upper and lower case exchanged.', swapCase),
  simple('casefold', 'The string in a form for comparing without regard to case.', foldCase),
];

function stripper(name: string, side: Side, ends: string): NativeFunction {
  return builtin(`str.${name}`, {
    doc: `The string without these characters, or white space, at ${ends}.`,
    params: { self, chars: optional(stringOr(() => `${name} arg must be None or str`)) },
    run: ({ self, chars }) => strip(self, side, chars),
  });
}

const fillCharacter = param((given) => {
  const value = tryString(given);
  if (value === undefined) throw typeError(`The fill character must be a unicode character, not ${typeName(given)}`);
  if (codePoints(value).length !== 1) throw typeError('The fill character must be exactly one character long');
  return value;
});

function shortfall(text: string, width: number): number {
  checkStringLength(width);
  return Math.max(0, width - codePoints(text).length);
}

function padder(name: string, where: string, before: (missing: number, width: number) => number): NativeFunction {
  return builtin(`str.${name}`, {
    doc: `The string padded ${where} to this width.`,
    params: { self, width: int, fillchar: withDefault(fillCharacter, ' ') },
    run({ self, width, fillchar }) {
      const missing = shortfall(self, width);
      return fillchar.repeat(before(missing, width)) + self + fillchar.repeat(missing - before(missing, width));
    },
  });
}

const layouts = [
  stripper('strip', 'both', 'both ends'),
  stripper('lstrip', 'left', 'its start'),
  stripper('rstrip', 'right', 'its end'),
  padder('ljust', 'on the right', () => 0),
  padder('rjust', 'on the left', (missing) => missing),
  // The odd character goes on the left only when the width is odd.
  padder('center', 'on both sides', (missing, width) => (missing >> 1) + (missing & width & 1)),
  builtin('str.zfill', {
    doc: 'The string padded to this width with zeros, which follow any sign.',
    params: { self, width: int },
    run: ({ self, width }) => self.replace(/^[+-]?/, (sign) => sign + '0'.repeat(shortfall(self, width))),
  }),
  keywordBuiltin('str.expandtabs', {
    doc: 'The string with each tab replaced by spaces up to the next tab stop.',
    params: { self, tabsize: withDefault(int, 8) },
    run({ self, tabsize }) {
      checkStringLength(self.length + self.split('\t').length * tabsize);
      return self.replace(/[^\t\n\r]*\t?/g, (run) => {
        if (!run.endsWith('\t')) return run;
        return run.slice(0, -1) + ' '.repeat(tabsize > 0 ? tabsize - ((codePoints(run).length - 1) % tabsize) : 0);
      });
    },
  }),
];

function translateCharacter(character: string, table: Value): string {
  let replacement: Value;
  try {
    replacement = plain(getItem(table, character.codePointAt(0) ?? 0));
  } catch (thrown) {
    if (isRaised(thrown, keyErrorType) || isRaised(thrown, indexErrorType)) return character;
    throw thrown;
  }
  if (replacement === null || typeof replacement === 'string') return replacement ?? '';
  if (!isInt(replacement)) throw typeError('character mapping must return integer, None or str');
  if (replacement < 0 || replacement > 0x10ffff) throw valueError('character mapping must be in range(0x110000)');
  return String.fromCodePoint(Number(replacement));
}

function joinParts(parts: readonly string[], separator: string): string {
  checkStringLength(parts.reduce((length, part) => length + part.length + separator.length, -separator.length));
  return parts.join(separator);
}

const builders = [
  builtin('str.join', {
    doc: 'The strings of an iterable, with this one between them.',
    params: { self, iterable: anything },
    run({ self, iterable }) {
      if (!isIterable(iterable)) throw typeError('can only join an iterable');
      const parts = toArray(iterable).map((item, position) => {
        const text = tryString(item);
        if (text !== undefined) return text;
        throw typeError(`sequence item ${position}: expected str instance, ${typeName(item)} found`);
      });
      return joinParts(parts, self);
    },
  }),
  builtin('str.format', {
    doc: 'The string with each field in braces filled from the arguments.',
    params: { self, args: rest(anything), kwargs: restKeywords },
    run: ({ self, args, kwargs }) => formatTemplate(self, args, new PyDict(kwargs)),
  }),
  builtin('str.format_map', {
    doc: 'The string with each named field in braces filled from a mapping.',
    params: { self, mapping: anything },
    run: ({ self, mapping }) => formatTemplate(self, undefined, mapping),
  }),
  builtin('str.translate', {
    doc: 'The string with each character replaced by what the table holds for its code point.',
    params: { self, table: anything },
    run: ({ self, table }) =>
      joinParts(
        characterList(self).map((character) => translateCharacter(character, table)),
        '',
      ),
  }),
];

function translationKey(key: Value): Value {
  if (isInt(plain(key))) return key;
  if (typeof key !== 'string') throw typeError('keys in translate table must be strings or integers');
  if (codePoints(key).length !== 1) throw valueError('string keys in translate table must be of length 1');
  return key.codePointAt(0) ?? 0;
}

const makeTranslation = builtin('str.maketrans', {
  doc: 'A table for translate, from a dict, or from characters, their replacements and those to delete.',
  params: { x: anything, y: omittable(string), z: omittable(string) },
  run({ x, y, z = '' }) {
    if (y === undefined) {
      if (!(x instanceof PyDict)) throw typeError('if you give only one argument to maketrans it must be a dict');
      return new PyDict(Array.from(x.entries(), ({ key, value }) => [translationKey(key), value]));
    }
    if (typeof x !== 'string')
      throw typeError('first maketrans argument must be a string if there is a second argument');
    const [from, to, deleted] = [x, y, z].map((text) => Array.from(text, translationKey));
    if (from.length !== to.length) throw valueError('the first two maketrans arguments must have equal length');
    return new PyDict(from.concat(deleted).map((code, position) => [code, to[position] ?? null]));
  },
});

const newString = keywordBuiltin('str', {
  doc: 'The value as the text that print would show.',
  params: { object: withDefault(anything, ''), encoding: unsupported, errors: unsupported },
  run: ({ object }) => str(object),
});

export function installStringMethods(): void {
  setConstructor(stringType, newString);
  addMethods(stringType, [...tests, ...caseChanges, ...layouts, ...builders, ...stringSearchMethods]);
  stringType.attributes.set(makeTranslation.name, makeTranslation);
}
