// `re`, for text. Each operation is a function of the module and a method of a compiled pattern.
import { LazyIterator, stepsOf } from '../../builtins/lazy-iterator';
import { addRealNames, stringOr } from '../../builtins/signatures';
import { PyList, PyTuple } from '../../containers/sequences';
import { call, isCallable } from '../../core/calling';
import { tryString } from '../../core/conversion';
import { type Arguments, addMethods, addProperties, define, type NativeFunction, type Params } from '../../core/define';
import { exceptionType, typeError, unsupportedError, valueError } from '../../core/errors';
import { hash } from '../../core/hash';
import { checkItemCount, checkStringLength } from '../../core/limits';
import { PyModule } from '../../core/module';
import { anything, instanceOf, int, param, unsupported, unsupportedUnless, withDefault } from '../../core/params';
import { repr } from '../../core/repr';
import { PyType, typeName } from '../../core/type';
import { PyObject, type Value } from '../../core/value';
import type { Ordering } from '../../syntax/tree';
import { codePoints } from '../../text/code-points';
import { FLAGS, flagValues } from './flags';
import { Match, matchType, textOf } from './match';
import { matchAt, matchesIn } from './matching';
import { type Pattern, PatternReader } from './pattern';

const patternType = new PyType('Pattern', { module: 're' });
const iteratorType = new PyType('callable_iterator');
const KNOWN_FLAGS = Object.values(FLAGS).reduce((all: number, flag) => all | flag, 0);

class CompiledPattern extends PyObject {
  readonly type = patternType;
  readonly pattern: Pattern;

  constructor(
    readonly source: string,
    flags: number,
  ) {
    super();
    if (flags & ~KNOWN_FLAGS) throw unsupportedError(`The flags ${flags} of re`);
    this.pattern = new PatternReader(source, flags);
  }

  override repr(): string {
    const names = Object.entries(FLAGS).filter(([name, flag]) => name !== 'UNICODE' && this.pattern.flags & flag);
    return `re.compile(${[repr(this.source), names.map(([name]) => `re.${name}`).join('|')].filter(Boolean).join(', ')})`;
  }

  override compare(operator: Ordering, other: Value): Value | undefined {
    if (!(other instanceof CompiledPattern) || (operator !== '==' && operator !== '!=')) return undefined;
    return (this.repr() === other.repr()) === (operator === '==');
  }

  override hash(): bigint {
    return hash(this.repr());
  }
}

function compiled(pattern: Value, flags: number): CompiledPattern {
  if (pattern instanceof CompiledPattern) {
    if (flags !== 0) throw valueError('cannot process flags argument with a compiled pattern');
    return pattern;
  }
  if (typeName(pattern) === 'bytes') throw unsupportedError('A pattern of bytes');
  const source = tryString(pattern);
  if (source === undefined) throw typeError('first argument must be string or compiled pattern');
  return new CompiledPattern(source, flags);
}

const anyText = stringOr((given) => `expected string or bytes-like object, got '${given}'`);
const plainText = param((value, context) => {
  if (typeName(value) === 'bytes') throw unsupportedError('Matching bytes');
  return anyText.convert(value, context);
});
const subject = param((value, context) => codePoints(plainText.convert(value, context)));
const zeroByDefault = withDefault(int, 0);
const functions: NativeFunction[] = [];

function declare<Declared extends Params>(
  name: string,
  doc: string,
  params: Declared,
  run: (pattern: Pattern, args: Arguments<Declared>) => Value,
): void {
  const bounds = Object.keys(params).length === 1 && { pos: unsupportedUnless(0), endpos: unsupported };
  functions.push(
    define<Params>(`re.${name}`, {
      doc,
      params: { pattern: anything, ...params, flags: zeroByDefault },
      run: (args) => run(compiled(args.pattern as Value, args.flags as number).pattern, args as Arguments<Declared>),
    }),
  );
  addMethods(patternType, [
    define<Params>(`re.Pattern.${name}`, {
      doc,
      params: { self: instanceOf(CompiledPattern), ...params, ...bounds },
      run: (args) => run((args.self as CompiledPattern).pattern, args as Arguments<Declared>),
    }),
  ]);
}

/** At most `limit` of them, unless that is zero. */
function* matches(pattern: Pattern, text: string | string[], limit = 0): Generator<Match, undefined> {
  let count = 0;
  for (const extents of limit < 0 ? [] : matchesIn(pattern, text)) {
    checkItemCount(++count);
    yield new Match(pattern, text, extents);
    if (count === limit) return;
  }
}

/** The stretches of text between the matches, with what `between` makes of each match. */
function pieces(text: string | string[], found: Iterable<Match>, between: (match: Match) => Value[]): Value[] {
  const result: Value[] = [];
  let position = 0;
  for (const match of found) {
    const [start, end] = match.extent(0);
    result.push(textOf(text, position, start), ...between(match));
    position = end;
  }
  return [...result, textOf(text, position)];
}

const REPLACING = { repl: anything, string: subject, count: zeroByDefault };

function replaced(pattern: Pattern, { repl, string: text, count }: Arguments<typeof REPLACING>): [string, number] {
  let length = text.length;
  const parts = pieces(text, matches(pattern, text, count), (match) => {
    const given = isCallable(repl) ? (call(repl, [match]) ?? '') : repl;
    const piece = tryString(given);
    if (piece === undefined) throw unsupportedError(`Replacing a match with '${typeName(given)}'`, 'give a string');
    const replacement = isCallable(repl) ? piece : match.expand(piece);
    length += replacement.length;
    checkStringLength(length);
    return [replacement];
  });
  return [parts.join(''), (parts.length - 1) / 2];
}

for (const [name, doc, isWhole] of [
  ['match', 'The match at the start of the text, or None.', false],
  ['fullmatch', 'The match of the whole text, or None.', true],
] as const) {
  declare(name, doc, { string: subject }, (pattern, { string: text }) => {
    const extents = matchAt(pattern, text, 0, (end) => !isWhole || end === text.length);
    return extents ? new Match(pattern, text, extents) : null;
  });
}
declare(
  'search',
  'The first match in the text, or None.',
  { string: subject },
  (pattern, { string: text }) => matches(pattern, text).next().value ?? null,
);
declare(
  'finditer',
  'Goes through the matches.',
  { string: subject },
  (pattern, { string: text }) => new LazyIterator(iteratorType, [], stepsOf(matches(pattern, text))),
);
declare('findall', 'The text of each match, or of its groups.', { string: subject }, (pattern, { string: text }) => {
  const entry = (match: Match): Value =>
    pattern.groupCount > 1 ? new PyTuple(match.groups('')) : (match.getItem(pattern.groupCount) ?? '');
  return new PyList(Array.from(matches(pattern, text), entry));
});
declare(
  'split',
  'The text between the matches, and that of their groups.',
  { string: subject, maxsplit: zeroByDefault },
  (pattern, { string: text, maxsplit }) =>
    new PyList(pieces(text, matches(pattern, text, maxsplit), (match) => match.groups(null))),
);
declare('sub', 'The text with each match replaced.', REPLACING, (pattern, args) => replaced(pattern, args)[0]);
declare(
  'subn',
  'The same as `sub`, with the count.',
  REPLACING,
  (pattern, args) => new PyTuple(replaced(pattern, args)),
);

addProperties<CompiledPattern>(patternType, {
  pattern: ({ source }) => source,
  groups: ({ pattern }) => pattern.groupCount,
});
addRealNames(patternType, 'flags groupindex scanner');

export const reModule = new PyModule('re', {
  members: [
    ...functions,
    patternType,
    matchType,
    // Nothing raises it, since a pattern that we cannot read is unsupported. Programs name it in handlers.
    new PyType('error', { bases: [exceptionType], module: 're' }),
    define('re.compile', {
      doc: 'A pattern that has the functions of this module as methods.',
      params: { pattern: anything, flags: zeroByDefault },
      run: ({ pattern, flags }) => compiled(pattern, flags),
    }),
    define('re.escape', {
      doc: 'A pattern that matches just this text.',
      params: { pattern: plainText },
      run: ({ pattern }) => pattern.replace(/[()[\]{}?*+\-|^$\\.&~# \t-\r]/g, '\\$&'),
    }),
  ],
  values: flagValues,
  isFragment: true,
});
