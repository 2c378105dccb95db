// `io.StringIO`, as a place to print or log to, or to read lines from.

import { builtin, keywordBuiltin, stringOr } from '../builtins/signatures';
import { defineClass } from '../classes/define-class';
import { PyInstance } from '../classes/instance';
import { errorOf, stopIterationType, unsupportedError, valueError } from '../core/errors';
import { checkStringLength } from '../core/limits';
import { PyModule } from '../core/module';
import { anything, instanceOf, optional, param, rest, string, unsupportedUnless } from '../core/params';
import { codePoints } from '../text/code-points';

class TextBuffer extends PyInstance {
  text = '';
  /** Where reading and writing go on, in UTF-16 units. */
  position = 0;
  isClosed = false;

  readUntil(end: number): string {
    const piece = this.text.slice(this.position, end);
    this.position += piece.length;
    return piece;
  }

  readLine(): string {
    return this.readUntil(this.text.indexOf('\n', this.position) + 1 || this.text.length);
  }
}

const anyBuffer = instanceOf(TextBuffer);

const self = param((value, context) => {
  const buffer = anyBuffer.convert(value, context);
  if (buffer.isClosed) throw valueError('I/O operation on closed file');
  return buffer;
});

const stringBufferType = defineClass('_io.StringIO', {
  isBuiltIn: true,
  allocate: (type) => new TextBuffer(type),
  realNames: 'closed readlines tell truncate writelines',
  methods: [
    keywordBuiltin('StringIO.__init__', {
      doc: 'A stream that keeps what is written to it.',
      params: { self, initial_value: optional(string), newline: unsupportedUnless('\n') },
      run({ self, initial_value = '' }) {
        self.text = initial_value;
      },
    }),
    builtin('StringIO.write', {
      doc: 'Adds text, and returns its length.',
      params: { self, s: stringOr((given) => `string argument expected, got '${given}'`) },
      run({ self, s }) {
        checkStringLength(self.text.length + s.length);
        const { text, position } = self;
        if (position < text.length && /[\ud800-\udfff]/.test(text + s))
          throw unsupportedError('Writing over such text');
        self.text = position === text.length ? text + s : text.slice(0, position) + s + text.slice(position + s.length);
        self.position += s.length;
        return codePoints(s).length;
      },
    }),
    builtin('StringIO.getvalue', { doc: 'All that was written.', params: { self }, run: ({ self }) => self.text }),
    builtin('StringIO.read', {
      doc: 'The rest of the text.',
      params: { self, size: unsupportedUnless(-1) },
      run: ({ self }) => self.readUntil(self.text.length),
    }),
    builtin('StringIO.readline', {
      doc: 'The next line with its line break, or nothing at the end.',
      params: { self, size: unsupportedUnless(-1) },
      run: ({ self }) => self.readLine(),
    }),
    builtin('StringIO.seek', {
      doc: 'Goes back to the start.',
      params: { self, pos: unsupportedUnless(0), whence: unsupportedUnless(0) },
      run({ self }) {
        self.position = 0;
        return 0;
      },
    }),
    builtin('StringIO.__iter__', { doc: 'The stream itself.', params: { self }, run: ({ self }) => self }),
    builtin('StringIO.__next__', {
      doc: 'The next line.',
      params: { self },
      run({ self }) {
        if (self.position >= self.text.length) throw errorOf(stopIterationType);
        return self.readLine();
      },
    }),
    builtin('StringIO.flush', { doc: 'Does nothing.', params: { self }, run: () => null }),
    builtin('StringIO.__enter__', { doc: 'The stream itself.', params: { self }, run: ({ self }) => self }),
    ...['close', '__exit__'].map((name) =>
      builtin(`StringIO.${name}`, {
        doc: 'Ends the use of the stream.',
        params: { self: anyBuffer, details: rest(anything) },
        run({ self }) {
          self.isClosed = true;
        },
      }),
    ),
  ],
});

export const ioModule = new PyModule('io', { members: [stringBufferType], isFragment: true });
