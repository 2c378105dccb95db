// Records, and the formatters and handlers that turn them into text. Each keeps its state in ordinary attributes.
import { builtin, keywordBuiltin } from '../../builtins/signatures';
import { writeTo } from '../../builtins/streams';
import { defineClass } from '../../classes/define-class';
import { PyInstance } from '../../classes/instance';
import { PyDict } from '../../containers/dict';
import { getAttribute, setAttribute } from '../../core/attributes';
import { call } from '../../core/calling';
import { truthy } from '../../core/conversion';
import { exceptionType, isRaised, PyException, unsupportedError } from '../../core/errors';
import { anything, instanceOf, oneOf, optional, positionalOnly, string, withDefault } from '../../core/params';
import { str } from '../../core/repr';
import type { Value } from '../../core/value';
import { percentFormat } from '../../text/percent-format';
import { sysModule } from '../sys';
import { level } from './levels';

export const self = positionalOnly(instanceOf(PyInstance));
const record = instanceOf(PyInstance);

export function invoke(object: Value, name: string, ...args: Value[]): Value {
  return call(getAttribute(object, name), args);
}

const UNKNOWN_FIELDS =
  'created filename funcName module msecs pathname process processName relativeCreated stack_info taskName thread threadName';

export const recordType = defineClass('logging.LogRecord', {
  realNames: UNKNOWN_FIELDS,
  methods: [
    builtin('LogRecord.getMessage', {
      doc: 'The message with its arguments filled in.',
      params: { self },
      run({ self }) {
        const [text, args] = [str(getAttribute(self, 'msg')), getAttribute(self, 'args')];
        return truthy(args) ? percentFormat(text, args) : text;
      },
    }),
  ],
});

function formatTime(pattern: Value): string {
  const now = new Date();
  const parts = {
    Y: now.getFullYear(),
    m: now.getMonth() + 1,
    d: now.getDate(),
    H: now.getHours(),
    M: now.getMinutes(),
    S: now.getSeconds(),
  };
  const numbers = new Map(Object.entries(parts));
  const text = str(pattern ?? '%Y-%m-%d %H:%M:%S').replace(/%(.)/g, (code, letter: string) => {
    if (!numbers.has(letter)) throw unsupportedError(`The date code ${code}`);
    return String(numbers.get(letter)).padStart(2, '0');
  });
  return pattern === null ? `${text},${String(now.getMilliseconds()).padStart(3, '0')}` : text;
}

function formatRecord(formatter: PyInstance, entry: PyInstance): string {
  const template = str(getAttribute(formatter, '_fmt'));
  const fields = entry.ownAttributes;
  for (const [, name] of template.matchAll(/(?:%\(|\{)(\w+)/g)) {
    if (recordType.realNames.has(name) && !fields.has(name)) throw unsupportedError(`The log field '${name}'`);
  }
  fields.set('message', invoke(entry, 'getMessage'));
  if (template.includes('asctime')) fields.set('asctime', formatTime(getAttribute(formatter, 'datefmt')));
  const usesBraces = getAttribute(formatter, '_style') === '{';
  const text = usesBraces
    ? str(call(getAttribute(template, 'format'), [], fields))
    : percentFormat(template, new PyDict(fields));
  const exception = fields.get('_exception');
  if (!(exception instanceof PyException)) return text;
  const lines = [...(exception.site ? [exception.site] : []), ...exception.callers].reverse();
  const frames = lines.map(({ source, line }) => `  File "${source.name}", line ${line}\n`).join('');
  return `${text}\nTraceback (most recent call last):\n${frames}${[exception.type.name, str(exception)].filter(Boolean).join(': ')}`;
}

export const style = withDefault(oneOf('%', '{'), '%');

export const formatterType = defineClass('logging.Formatter', {
  realNames: 'converter formatException formatMessage formatStack formatTime usesTime',
  methods: [
    keywordBuiltin('Formatter.__init__', {
      doc: 'Turns records into text by a template such as `%(levelname)s %(message)s`.',
      params: { self, fmt: optional(string), datefmt: optional(string), style },
      run({ self, fmt, datefmt = null, style }) {
        self.ownAttributes.set('_fmt', fmt ?? (style === '%' ? '%(message)s' : '{message}'));
        self.ownAttributes.set('datefmt', datefmt).set('_style', style);
      },
    }),
    builtin('Formatter.format', {
      doc: 'A record as text.',
      params: { self, record },
      run: ({ self, record }) => formatRecord(self, record),
    }),
  ],
});

export const setLevel = keywordBuiltin('setLevel', {
  doc: 'Ignores records below this level.',
  params: { self, level },
  run: ({ self, level }) => setAttribute(self, 'level', level),
});

export const handlerType = defineClass('logging.Handler', {
  realNames:
    'acquire addFilter createLock emit filter filters get_name handleError lock name release removeFilter set_name',
  methods: [
    setLevel,
    keywordBuiltin('Handler.__init__', {
      doc: 'Receives the records of a logger. A subclass says what to do with them in `emit`.',
      params: { self, level: withDefault(level, 0) },
      run: ({ self, level }) => void self.ownAttributes.set('level', level).set('formatter', null),
    }),
    keywordBuiltin('Handler.setFormatter', {
      doc: 'Says how to turn records into text.',
      params: { self, fmt: anything },
      run: ({ self, fmt }) => setAttribute(self, 'formatter', fmt),
    }),
    builtin('Handler.format', {
      doc: 'A record as text.',
      params: { self, record },
      run: ({ self, record }) => invoke(getAttribute(self, 'formatter') ?? call(formatterType, []), 'format', record),
    }),
    builtin('Handler.handle', {
      doc: 'Emits a record.',
      params: { self, record },
      run: ({ self, record }) => invoke(self, 'emit', record),
    }),
    ...['flush', 'close'].map((name) =>
      builtin(`Handler.${name}`, { doc: 'Does nothing.', params: { self }, run: () => null }),
    ),
  ],
});

export const streamHandlerType = defineClass('logging.StreamHandler', {
  bases: [handlerType],
  realNames: 'setStream',
  methods: [
    keywordBuiltin('StreamHandler.__init__', {
      doc: 'Writes records to a stream, by default standard error.',
      params: { self, stream: optional(anything) },
      run({ self, stream = getAttribute(sysModule, 'stderr') }) {
        self.ownAttributes.set('level', 0).set('formatter', null).set('stream', stream);
      },
    }),
    builtin('StreamHandler.emit', {
      doc: 'Writes a record.',
      params: { self, record },
      run({ self, record }) {
        try {
          writeTo(
            getAttribute(self, 'stream'),
            str(invoke(self, 'format', record)) + str(getAttribute(self, 'terminator')),
          );
        } catch (thrown) {
          // A message that cannot be laid out, as in `log.info('shape', x.shape)`, does not end the program.
          if (!isRaised(thrown, exceptionType)) throw thrown;
          const { exception } = thrown;
          writeTo(
            getAttribute(sysModule, 'stderr'),
            `--- Logging error ---\n${exception.type.name}: ${str(exception)}\n`,
          );
        }
      },
    }),
  ],
});
streamHandlerType.attributes.set('terminator', '\n');

export const nullHandlerType = defineClass('logging.NullHandler', {
  bases: [handlerType],
  methods: [builtin('NullHandler.emit', { doc: 'Does nothing.', params: { self, record }, run: () => null })],
});
