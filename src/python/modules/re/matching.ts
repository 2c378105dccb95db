// A backtracking matcher. The host's own has other rules for groups and empty matches, and nothing could stop it.
import { asPythonError, isRaised, recursionErrorType, unsupportedError } from '../../core/errors';
import { tick } from '../../core/machine';
import type { Characters, Part, Pattern } from './pattern';

export type Extent = readonly [start: number, end: number];
/** What each group matched. The first is the whole match. */
export type Extents = (Extent | undefined)[];

/** Whether the rest of the pattern matches from here on. */
type Rest = (position: number) => boolean;

class Attempt {
  readonly extents: Extents = [];

  constructor(private readonly text: Characters) {}

  match(part: Part, position: number, rest: Rest): boolean {
    const { text, extents } = this;
    tick();
    switch (part.kind) {
      case 'character':
        return position < text.length && part.accepts(text[position]) && rest(position + 1);
      case 'place':
        return part.holds(text, position) && rest(position);
      case 'sequence':
        return this.sequence(part.parts, 0, position, rest);
      case 'choice':
        return part.parts.some((option) => this.match(option, position, rest));
      case 'repeat':
        return part.body.kind === 'character'
          ? this.run(part, part.body.accepts, position, rest)
          : this.repeat(part, 0, position, rest);
      case 'group':
        return this.match(part.body, position, (end) =>
          this.orUndo(() => this.capture(part.number, position, end) && rest(end)),
        );
      case 'reference': {
        const [start, end] = extents[part.number] ?? [];
        if (start === undefined || end === undefined) return false;
        for (let at = start; at < end; at++) if (text[at] !== text[position + at - start]) return false;
        return rest(position + end - start);
      }
      case 'look':
        return this.orUndo(() => {
          const isFound = position >= part.back && this.match(part.body, position - part.back, () => true);
          return isFound === part.isWanted && rest(position);
        });
    }
  }

  capture(group: number, start: number, end: number): true {
    this.extents[group] = [start, end];
    return true;
  }

  /** A path that fails takes its groups back. */
  private orUndo(path: () => boolean): boolean {
    const before = [...this.extents];
    if (path()) return true;
    this.extents.splice(0, this.extents.length, ...before);
    return false;
  }

  private sequence(parts: readonly Part[], which: number, position: number, rest: Rest): boolean {
    if (which === parts.length) return rest(position);
    return this.match(parts[which], position, (next) => this.sequence(parts, which + 1, next, rest));
  }

  /** A repeat of one character needs no recursion, so it can be of any length. */
  private run(
    { least, most, isLazy }: Repeat,
    accepts: (character: string) => boolean,
    start: number,
    rest: Rest,
  ): boolean {
    let end = start;
    for (; end - start < most && end < this.text.length && accepts(this.text[end]); end++) {
      if (isLazy && end - start >= least && rest(end)) return true;
    }
    if (isLazy) return end - start >= least && rest(end);
    for (; end - start >= least; end--) if (rest(end)) return true;
    return false;
  }

  /** `previous` is where the last optional pass began. One that matched nothing ends the repeat. */
  private repeat(part: Repeat, count: number, position: number, rest: Rest, previous?: number): boolean {
    const again = (began?: number): boolean =>
      this.match(part.body, position, (next) => this.repeat(part, count + 1, next, rest, began));
    if (count < part.least) return again();
    const more = (): boolean => count < part.most && position !== previous && again(position);
    return part.isLazy ? rest(position) || more() : more() || rest(position);
  }
}

type Repeat = Extract<Part, { kind: 'repeat' }>;

/** The match that starts just here, and ends where `mayEnd` allows. */
export function matchAt(pattern: Pattern, text: Characters, start: number, mayEnd: Rest): Extents | undefined {
  const attempt = new Attempt(text);
  try {
    const isFound = attempt.match(pattern.root, start, (end) => mayEnd(end) && attempt.capture(0, start, end));
    return isFound ? attempt.extents : undefined;
  } catch (thrown) {
    if (!isRaised(asPythonError(thrown), recursionErrorType)) throw thrown;
    throw unsupportedError('A match in which a group repeats so often');
  }
}

/** The matches that do not overlap, from the left. An empty one may be followed by a longer one at the same place. */
export function* matchesIn(pattern: Pattern, text: Characters): Generator<Extents> {
  let emptyAt = -1;
  for (let start = 0; start <= text.length; ) {
    const extents = matchAt(pattern, text, start, (end) => end !== emptyAt);
    if (extents) yield extents;
    const end = extents?.[0]?.[1];
    if (end === start) emptyAt = end;
    start = end ?? start + 1;
  }
}
