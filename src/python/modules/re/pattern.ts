// Reads a regular expression into a tree. One that Python would refuse is unsupported, as are a few rare forms.
import { PlaceholderError } from '../../core/module';
import { repr } from '../../core/repr';
import { FLAG_LETTERS, FLAGS } from './flags';

/** A text, by code points. */
export type Characters = ArrayLike<string>;
type Test = (character: string) => boolean;

export type Part =
  | { readonly kind: 'character'; readonly accepts: Test }
  | { readonly kind: 'place'; holds(text: Characters, position: number): boolean }
  | { readonly kind: 'sequence' | 'choice'; readonly parts: readonly Part[] }
  | { readonly kind: 'group'; readonly number: number; readonly body: Part }
  | { readonly kind: 'reference'; readonly number: number }
  | {
      readonly kind: 'repeat';
      readonly body: Part;
      readonly least: number;
      readonly most: number;
      readonly isLazy: boolean;
    }
  /** It tries its body so many characters back, and consumes nothing. */
  | { readonly kind: 'look'; readonly body: Part; readonly back: number; readonly isWanted: boolean };

export interface Pattern {
  readonly root: Part;
  readonly flags: number;
  readonly groupCount: number;
  readonly groupNames: ReadonlyMap<string, number>;
}

const CLASSES = new Map([
  ['d', { unicode: /\p{Nd}/u, ascii: /\d/ }],
  ['w', { unicode: /[\p{L}\p{N}_]/u, ascii: /\w/ }],
  // biome-ignore lint/suspicious/noControlCharactersInRegex: Python counts the four separators as white space
  ['s', { unicode: /[\p{White_Space}\x1c-\x1f]/u, ascii: /[ \t-\r]/ }],
]);

export const CONTROLS = new Map(Object.entries({ a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }));

const place = (holds: (text: Characters, position: number) => boolean): Part => ({ kind: 'place', holds });
const codeOf = (character: string): number => character.codePointAt(0) ?? 0;

/** How many characters a part matches, or NaN if that varies. */
function widthOf(part: Part): number {
  if (part.kind === 'sequence') return part.parts.reduce((total, each) => total + widthOf(each), 0);
  if (part.kind === 'choice') return part.parts.map(widthOf).reduce((one, other) => (one === other ? one : Number.NaN));
  if (part.kind === 'repeat') return part.least === part.most ? part.least * widthOf(part.body) : Number.NaN;
  if (part.kind === 'group') return widthOf(part.body);
  return part.kind === 'reference' ? Number.NaN : Number(part.kind === 'character');
}

export class PatternReader implements Pattern {
  readonly root: Part;
  readonly groupNames = new Map<string, number>();
  groupCount = 0;
  private readonly closedGroups = new Set<number | undefined>();
  private position = 0;

  constructor(
    private readonly source: string,
    public flags: number,
  ) {
    for (const letter of this.take(/\(\?([imsuxa]+)\)/uy)?.[1] ?? '') this.flags |= FLAG_LETTERS[letter];
    this.root = this.choice();
    if (this.position < source.length) this.refuse();
  }

  private refuse(): never {
    // As a placeholder's error, it lets a file that only compiles the pattern go on.
    throw new PlaceholderError(`The pattern ${repr(this.source)}`, `it cannot be read past position ${this.position}`);
  }

  private take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.position;
    const found = token.exec(this.source);
    if (found) this.position = token.lastIndex;
    return found;
  }

  private has(name: keyof typeof FLAGS): boolean {
    return (this.flags & FLAGS[name]) !== 0;
  }

  private skipLayout(): void {
    if (this.has('VERBOSE')) this.take(/(?:[ \t-\r]|#[^\n]*)*/y);
  }

  private choice(): Part {
    const parts = [this.sequence()];
    while (this.take(/\|/y)) parts.push(this.sequence());
    return parts.length === 1 ? parts[0] : { kind: 'choice', parts };
  }

  private sequence(): Part {
    const parts: Part[] = [];
    for (this.skipLayout(); !this.take(/(?=[|)]|$)/y); this.skipLayout()) parts.push(this.repeated(this.atom()));
    return { kind: 'sequence', parts };
  }

  private repeated(body: Part): Part {
    this.skipLayout();
    const found = this.take(/(?:([*+?])|\{(?!\})(\d*)(,?)(\d*)\})(\??)/y);
    if (!found) return body;
    const [, sign, from, comma, to, lazy] = found;
    const least = sign ? Number(sign === '+') : Number(from);
    const most = sign === '?' ? 1 : sign || comma ? Number(to || Number.POSITIVE_INFINITY) : least;
    if (body.kind === 'place' || least > most) this.refuse();
    return { kind: 'repeat', body, least, most, isLazy: lazy !== '' };
  }

  private atom(): Part {
    if (this.take(/[*+?]|\{(?!\})\d*,?\d*\}/y)) this.refuse();
    const [reference, digit, name] = this.take(/\\([1-9])(?!\d)|\(\?P=(\w+)\)/y) ?? [];
    if (reference) return this.reference(digit ? Number(digit) : this.groupNames.get(name));
    const [anchor] = this.take(/[$^]|\\[AZbB]/y) ?? [];
    if (anchor) return this.anchor(anchor);
    if (this.take(/\(/y)) return this.group();
    if (this.take(/\[/y)) return this.set();
    if (this.take(/\./y)) return { kind: 'character', accepts: (each) => each !== '\n' || this.has('DOTALL') };
    const item = this.item();
    return { kind: 'character', accepts: typeof item === 'string' ? this.range(item, item) : item };
  }

  private reference(number: number | undefined): Part {
    if (number === undefined || !this.closedGroups.has(number) || this.has('IGNORECASE')) this.refuse();
    return { kind: 'reference', number };
  }

  private anchor(token: string): Part {
    const isByLine = this.has('MULTILINE');
    if (token === '\\A') return place((_, at) => at === 0);
    if (token === '\\Z') return place((text, at) => at === text.length);
    if (token === '^') return place((text, at) => at === 0 || (isByLine && text[at - 1] === '\n'));
    if (token === '$')
      return place((text, at) => at === text.length || (text[at] === '\n' && (isByLine || at === text.length - 1)));
    const isWord = this.named('w') as Test;
    const isEdge = (text: Characters, at: number): boolean => isWord(text[at - 1] ?? ' ') !== isWord(text[at] ?? ' ');
    return place((text, at) => text.length > 0 && isEdge(text, at) === (token === '\\b'));
  }

  private group(): Part {
    const [, name, marker] = this.take(/\?(?:P<([A-Za-z_]\w*)>|(:|<?[=!]))/y) ?? [];
    if (this.groupNames.has(name)) this.refuse();
    const number = marker ? undefined : ++this.groupCount;
    if (name) this.groupNames.set(name, this.groupCount);
    const body = this.choice();
    const back = marker?.startsWith('<') ? widthOf(body) : 0;
    if (!this.take(/\)/y) || Number.isNaN(back)) this.refuse();
    this.closedGroups.add(number);
    if (number) return { kind: 'group', number, body };
    return marker === ':' ? body : { kind: 'look', body, back, isWanted: marker.endsWith('=') };
  }

  private set(): Part {
    const isNegated = this.take(/\^/y) !== null;
    const tests: Test[] = [];
    do {
      const first = this.item();
      if (this.take(/-(?!\])/y)) tests.push(this.range(first, this.item()));
      else tests.push(typeof first === 'string' ? this.range(first, first) : first);
    } while (!this.take(/\]/y));
    return { kind: 'character', accepts: (each) => tests.some((test) => test(each)) !== isNegated };
  }

  private range(first: string | Test, last: string | Test): Test {
    if (typeof first !== 'string' || typeof last !== 'string' || codeOf(first) > codeOf(last)) this.refuse();
    const isWithin = (each: string): boolean => codeOf(first) <= codeOf(each) && codeOf(each) <= codeOf(last);
    if (!this.has('IGNORECASE')) return isWithin;
    const otherCases = (each: string): string[] =>
      this.has('ASCII') && codeOf(each) > 127 ? [] : [each.toLowerCase(), each.toUpperCase()];
    return (each) =>
      isWithin(each) || otherCases(each).some((other) => other.length === each.length && isWithin(other));
  }

  /** One character, or a class such as `\d`. */
  private item(): string | Test {
    const [, digits] = this.take(/\\(?:x|u(?=\w{4}))((?<=x)[\da-fA-F]{2}|[\da-fA-F]{4})/y) ?? [];
    if (digits) return String.fromCharCode(Number.parseInt(digits, 16));
    const [, slash, character] = this.take(/(\\?)(.)/suy) ?? this.refuse();
    if (!slash) return character === '\\' ? this.refuse() : character;
    return CONTROLS.get(character) ?? this.named(character) ?? (/[^\W_]/.test(character) ? this.refuse() : character);
  }

  private named(letter: string): Test | undefined {
    const members = CLASSES.get(letter.toLowerCase())?.[this.has('ASCII') ? 'ascii' : 'unicode'];
    return members && ((each) => members.test(each) === CLASSES.has(letter));
  }
}
