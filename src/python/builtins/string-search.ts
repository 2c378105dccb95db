// The methods of `str` that look for one string in another.
import { PyList, PyTuple } from '../containers/sequences';
import { PySlice } from '../containers/slice';
import { toIndex, tryString } from '../core/conversion';
import type { NativeFunction } from '../core/define';
import { typeError, valueError } from '../core/errors';
import { checkStringLength } from '../core/limits';
import { anything, flag, int, optional, type Param, withDefault } from '../core/params';
import { stringType, typeName } from '../core/type';
import type { Value } from '../core/value';
import { codePoints, sliceCodePoints } from '../text/code-points';
import { characterList, split, splitFromRight, splitLines } from '../text/splitting';
import { builtin, keywordBuiltin, receiver, stringOr } from './signatures';

const self = receiver<string>(stringType);
const substring = stringOr((given) => `must be str, not ${given}`);
const bounds = { start: withDefault(anything, null), end: withDefault(anything, null) };

/** The part that a search looks at, and where it starts. Bounds that cross leave no room even for an empty string. */
function searchWindow(text: string, start: Value, end: Value): { part: string; offset: number } | undefined {
  if (start === null && end === null) return { part: text, offset: 0 };
  const { start: offset, stop } = new PySlice(start, end, null).resolve(codePoints(text).length);
  if (offset > stop || (start !== null && toIndex(start) > stop)) return undefined;
  return { part: sliceCodePoints(text, offset, stop), offset };
}

function finder(name: string, which: 'first' | 'last', whenAbsent: 'raise' | -1): NativeFunction {
  return builtin(`str.${name}`, {
    doc: `The position of a substring's ${which} occurrence, ${whenAbsent === -1 ? 'or -1' : 'which must exist'}.`,
    params: { self, sub: substring, ...bounds },
    run({ self, sub, start, end }) {
      const window = searchWindow(self, start, end);
      const unit = (which === 'first' ? window?.part.indexOf(sub) : window?.part.lastIndexOf(sub)) ?? -1;
      if (window && unit >= 0) return window.offset + codePoints(window.part.slice(0, unit)).length;
      if (whenAbsent === 'raise') throw valueError('substring not found');
      return whenAbsent;
    },
  });
}

function affixTest(name: string, verb: string, test: (text: string, affix: string) => boolean): NativeFunction {
  return builtin(`str.${name}`, {
    doc: `Whether the string ${verb} with this one, or with one in this tuple.`,
    params: { self, affix: anything, ...bounds },
    run({ self, affix, start, end }) {
      const window = searchWindow(self, start, end);
      if (tryString(affix) === undefined && !(affix instanceof PyTuple)) {
        throw typeError(`${name} first arg must be str or a tuple of str, not ${typeName(affix)}`);
      }
      return (affix instanceof PyTuple ? affix.items : [affix]).some((option) => {
        const text = tryString(option);
        if (text === undefined) throw typeError(`tuple for ${name} must only contain str, not ${typeName(option)}`);
        return window !== undefined && test(window.part, text);
      });
    },
  });
}

function splitter(name: string, from: string, cut: typeof splitFromRight): NativeFunction {
  return keywordBuiltin(`str.${name}`, {
    doc: `The parts between separators, or between runs of white space, with at most maxsplit cuts from the ${from}.`,
    params: {
      self,
      sep: optional(stringOr((given) => `must be str or None, not ${given}`)),
      maxsplit: withDefault(int, -1),
    },
    run: ({ self, sep, maxsplit }) => new PyList(cut(self, sep, maxsplit)),
  });
}

function partitioner(name: string, which: 'first' | 'last'): NativeFunction {
  return builtin(`str.${name}`, {
    doc: `The part before a separator's ${which} occurrence, the separator, and the part after it.`,
    params: { self, sep: substring },
    run({ self, sep }) {
      if (sep === '') throw valueError('empty separator');
      const position = which === 'first' ? self.indexOf(sep) : self.lastIndexOf(sep);
      if (position < 0) return new PyTuple(which === 'first' ? [self, '', ''] : ['', '', self]);
      return new PyTuple([self.slice(0, position), sep, self.slice(position + sep.length)]);
    },
  });
}

/** The parts around the first `limit` occurrences. An empty string occurs between all characters and at both ends. */
function partsAround(text: string, occurring: string, limit: number): string[] {
  if (occurring) return split(text, occurring, limit);
  const parts = ['', ...characterList(text), ''];
  return limit < 0 || limit >= parts.length ? parts : [...parts.slice(0, limit), parts.slice(limit).join('')];
}

function argument(label: string): Param<string> {
  return stringOr((given, owner) => `${owner}() ${label} must be str, not ${given === 'NoneType' ? 'None' : given}`);
}

export const stringSearchMethods = [
  finder('find', 'first', -1),
  finder('rfind', 'last', -1),
  finder('index', 'first', 'raise'),
  finder('rindex', 'last', 'raise'),
  affixTest('startswith', 'starts', (text, affix) => text.startsWith(affix)),
  affixTest('endswith', 'ends', (text, affix) => text.endsWith(affix)),
  splitter('split', 'start', split),
  splitter('rsplit', 'end', splitFromRight),
  partitioner('partition', 'first'),
  partitioner('rpartition', 'last'),
  keywordBuiltin('str.splitlines', {
    doc: 'The lines, without their endings unless keepends is true.',
    params: { self, keepends: withDefault(flag, false) },
    run: ({ self, keepends }) => new PyList(splitLines(self, keepends)),
  }),
  builtin('str.count', {
    doc: 'How often a substring occurs without overlapping itself.',
    params: { self, sub: substring, ...bounds },
    run({ self, sub, start, end }) {
      const window = searchWindow(self, start, end);
      return window ? partsAround(window.part, sub, -1).length - 1 : 0;
    },
  }),
  builtin('str.replace', {
    doc: 'The string with each occurrence of old, or only the first count, replaced by new.',
    params: { self, old: argument('argument 1'), new: argument('argument 2'), count: withDefault(int, -1) },
    run({ self, old, new: replacement, count }) {
      const parts = partsAround(self, old, count);
      checkStringLength(self.length + (parts.length - 1) * (replacement.length - old.length));
      return parts.join(replacement);
    },
  }),
  builtin('str.removeprefix', {
    doc: 'The string without this prefix, if it has it.',
    params: { self, prefix: argument('argument') },
    run: ({ self, prefix }) => (self.startsWith(prefix) ? self.slice(prefix.length) : self),
  }),
  builtin('str.removesuffix', {
    doc: 'The string without this suffix, if it has it.',
    params: { self, suffix: argument('argument') },
    run: ({ self, suffix }) => (self.endsWith(suffix) ? self.slice(0, self.length - suffix.length) : self),
  }),
];
