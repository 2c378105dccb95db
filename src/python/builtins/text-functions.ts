// `print`, and the built-in functions that turn values into text and back.

import { PyBytes } from '../containers/bytes';
import { getAttribute } from '../core/attributes';
import { call } from '../core/calling';
import { tryString } from '../core/conversion';
import { overflowError, typeError, valueError } from '../core/errors';
import { checkStringLength } from '../core/limits';
import { anything, flag, keywordOnly, optional, type Param, rest, unboundedInt, withDefault } from '../core/params';
import { repr, str } from '../core/repr';
import { typeName, typeOf } from '../core/type';
import { codePoints } from '../text/code-points';
import { format } from '../text/format';
import { escapeNonAscii } from '../text/quoting';
import { builtin, stringOr } from './signatures';
import { standardOutput, writeTo } from './streams';

function separator(name: string): Param<string | undefined> {
  return keywordOnly(optional(stringOr((given) => `${name} must be None or a string, not ${given}`)));
}

const print = builtin('print', {
  doc: 'Writes the values as text, with spaces between them and a new line after.',
  params: {
    args: rest(anything),
    sep: separator('sep'),
    end: separator('end'),
    file: keywordOnly(optional(anything)),
    flush: keywordOnly(withDefault(flag, false)),
  },
  run({ args, sep = ' ', end = '\n', file = standardOutput(), flush }) {
    if (file === null) return;
    let text = '';
    // A stream of the program's own can tell that each piece is written by itself.
    const isOwn = typeOf(file).isClass;
    const write = (piece: string): void => {
      if (isOwn) writeTo(file, piece);
      else text += piece;
      checkStringLength(text.length);
    };
    try {
      for (const [position, value] of args.entries()) {
        if (position > 0) write(sep);
        write(str(value));
      }
      write(end);
    } finally {
      // What came before a value that fails to print is still written.
      if (text) writeTo(file, text);
    }
    if (flush) call(getAttribute(file, 'flush'), []);
  },
});

export const textBuiltins = [
  print,
  builtin('repr', {
    doc: 'The value as text, written like code where that is possible.',
    params: { obj: anything },
    run: ({ obj }) => repr(obj),
  }),
  builtin('ascii', {
    doc: "The value's repr, with an escape for each character outside ASCII.",
    params: { obj: anything },
    run: ({ obj }) => escapeNonAscii(repr(obj)),
  }),
  builtin('format', {
    doc: 'The value as text, laid out as the part after the colon in an f-string says.',
    params: {
      value: anything,
      format_spec: withDefault(
        stringOr((given) => `format() argument 2 must be str, not ${given}`),
        '',
      ),
    },
    run: ({ value, format_spec }) => format(value, format_spec),
  }),
  builtin('ord', {
    doc: "A character's code point.",
    params: { c: anything },
    run({ c: given }) {
      const c = given instanceof PyBytes ? given.text : tryString(given);
      if (c === undefined) throw typeError(`ord() expected string of length 1, but ${typeName(given)} found`);
      const { length } = codePoints(c);
      if (length !== 1) throw typeError(`ord() expected a character, but string of length ${length} found`);
      return c.codePointAt(0);
    },
  }),
  builtin('chr', {
    doc: 'The character with this code point.',
    params: { i: unboundedInt },
    run({ i }) {
      if (i >= 2 ** 31 || i < -(2 ** 31)) throw overflowError('Python int too large to convert to C int');
      if (i < 0 || i > 0x10ffff) throw valueError('chr() arg not in range(0x110000)');
      return String.fromCodePoint(Number(i));
    },
  }),
];
