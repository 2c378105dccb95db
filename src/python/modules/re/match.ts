// `re.Match`, and the replacement texts that refer to its groups.
import { addRealNames, builtin, keywordBuiltin } from '../../builtins/signatures';
import { PyDict } from '../../containers/dict';
import { PyTuple } from '../../containers/sequences';
import { tryIndex } from '../../core/conversion';
import { addMethods, addProperties } from '../../core/define';
import { indexError, unsupportedError } from '../../core/errors';
import { anything, instanceOf, rest, withDefault } from '../../core/params';
import { repr } from '../../core/repr';
import { PyType } from '../../core/type';
import { PyObject, type Value } from '../../core/value';
import { sliceCodePoints } from '../../text/code-points';
import type { Extent, Extents } from './matching';
import { CONTROLS, type Pattern } from './pattern';

export const matchType = new PyType('Match', { module: 're' });

export function textOf(characters: string | string[], start: number, end?: number): string {
  const piece = characters.slice(start, end);
  return typeof piece === 'string' ? piece : piece.join('');
}

export class Match extends PyObject {
  readonly type = matchType;

  constructor(
    readonly pattern: Pattern,
    readonly characters: string | string[],
    private readonly extents: Extents,
  ) {
    super();
  }

  /** Of a group, by its number or its name. It is -1 to -1 if the group took no part. */
  extent(key: Value): Extent {
    const number = typeof key === 'string' ? this.pattern.groupNames.get(key) : tryIndex(key);
    if (number === undefined || number < 0 || number > this.pattern.groupCount) throw indexError('no such group');
    return this.extents[Number(number)] ?? [-1, -1];
  }

  override getItem(key: Value): string | null {
    const [start, end] = this.extent(key);
    return start < 0 ? null : textOf(this.characters, start, end);
  }

  groups(absent: Value): Value[] {
    return Array.from({ length: this.pattern.groupCount }, (_, which) => this.getItem(which + 1) ?? absent);
  }

  expand(template: string): string {
    return template.replace(/\\(?:g<(\w+)>|([1-9]\d?)(?!\d)|(.?))/gs, (whole, name, digits, other) => {
      const key = /^\d+$/.test(name ?? digits) ? Number(name ?? digits) : name;
      const isGroup = this.pattern.groupNames.has(key) || key <= this.pattern.groupCount;
      if (isGroup) return this.getItem(key) ?? '';
      if (other === '\\' || CONTROLS.has(other)) return CONTROLS.get(other) ?? other;
      if (/^[\W_]$/.test(other ?? '')) return whole;
      throw unsupportedError(`The escape ${whole} in the replacement ${repr(template)}`);
    });
  }

  override repr(): string {
    const text = sliceCodePoints(repr(this.getItem(0)), 0, 50);
    return `<re.Match object; span=(${this.extent(0).join(', ')}), match=${text}>`;
  }
}

const self = instanceOf(Match);
const ONE_GROUP = { self, group: withDefault(anything, 0) };
const WITH_DEFAULT = { self, default: withDefault(anything, null) };

addMethods(matchType, [
  builtin('Match.group', {
    doc: 'The text that a group matched, by default the whole, or a tuple for several groups.',
    params: { self, groups: rest(anything) },
    run: ({ self, groups }) =>
      groups.length > 1 ? new PyTuple(groups.map((key) => self.getItem(key))) : self.getItem(groups[0] ?? 0),
  }),
  keywordBuiltin('Match.groups', {
    doc: 'The text of every group.',
    params: WITH_DEFAULT,
    run: ({ self, default: absent }) => new PyTuple(self.groups(absent)),
  }),
  keywordBuiltin('Match.groupdict', {
    doc: 'The text of every named group, by its name.',
    params: WITH_DEFAULT,
    run: ({ self, default: absent }) =>
      new PyDict(Array.from(self.pattern.groupNames.keys(), (name) => [name, self.getItem(name) ?? absent])),
  }),
  builtin('Match.start', {
    doc: 'Where a group starts.',
    params: ONE_GROUP,
    run: ({ self, group }) => self.extent(group)[0],
  }),
  builtin('Match.end', {
    doc: 'Where a group ends.',
    params: ONE_GROUP,
    run: ({ self, group }) => self.extent(group)[1],
  }),
  builtin('Match.span', {
    doc: 'Where a group starts and ends.',
    params: ONE_GROUP,
    run: ({ self, group }) => new PyTuple(self.extent(group)),
  }),
]);
addProperties<Match>(matchType, { string: ({ characters }) => textOf(characters, 0) });
addRealNames(matchType, 'endpos expand lastgroup lastindex pos re regs');
