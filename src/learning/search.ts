// Search as you type, for the gallery and the reference.

/** Text to look in, and how much a match there counts. */
export interface Field {
  readonly text: string;
  readonly weight: number;
  /** Names run words together, so `sort` finds `argsort`. In prose, `rope` must not find `properly`. */
  readonly isCode?: boolean;
}

const Quality = { field: 6, word: 4, prefix: 2.5, part: 1.5, inside: 0.5 } as const;
const SHORTEST_INSIDE = 3;

/** The words of a question, which say nothing of its subject. */
const FILLERS = new Set('a an and between do does for how i in is of on or the to versus vs what why with'.split(' '));

const isWordCharacter = (character = ''): boolean => /\w/.test(character);

function qualityAt({ text, isCode }: Field, start: number, length: number): number {
  if (length === text.length) return Quality.field;
  if (!isWordCharacter(text[start - 1])) return isWordCharacter(text[start + length]) ? Quality.prefix : Quality.word;
  if (/^(_.|[a-z][A-Z])$/.test(text.slice(start - 1, start + 1))) return Quality.part;
  return isCode && length >= SHORTEST_INSIDE ? Quality.inside : 0;
}

/** The best match of a word in lower case. Failing that, a plural finds its singular. */
function scoreOf(fields: readonly Field[], word: string): number {
  let best = 0;
  for (const field of fields) {
    const text = field.text.toLowerCase();
    for (let start = text.indexOf(word); start >= 0; start = text.indexOf(word, start + 1))
      best = Math.max(best, field.weight * qualityAt(field, start, word.length));
  }
  return best === 0 && /...[^s]s$/.test(word) ? scoreOf(fields, word.slice(0, -1)) / 2 : best;
}

/** What an index is searched by, the most telling first. */
const INDEX_PARTS = [
  [/\.\.\./, 'ellipsis'],
  [/none|newaxis/, 'newaxis'],
  [/[<>]|[=!]=/, 'boolean mask'],
  [/\[/, 'fancy indexing'],
  [/::-/, 'reverse'],
  [/:/, 'slice'],
] as const;

const inWords = (index: string): string => INDEX_PARTS.find(([part]) => part.test(index))?.[1] ?? 'index';

/**
 * Of a dotted name only the last part must match, since what comes before may be a variable, as in `x.gather`. Several
 * words count for more where they stand together. The arguments of a call are no part of its name, and an index
 * stands for the name of its kind.
 */
function wordsOf(query: string): { required: string[]; optional: string[] } {
  const phrase = query
    .trim()
    .toLowerCase()
    .replace(/(?<=\w)\(.*/, '')
    .replace(/\w+\[(.*)/, (_, index: string) => inWords(index))
    .replace(/^\.\.\.$/, inWords);
  const telling = phrase.split(' ').filter((word) => !FILLERS.has(word));
  const paths = ((telling.join(' ') || phrase).match(/[\p{L}\w]+(\.\w+)*/gu) ?? []).map((path) => path.split('.'));
  // Of single letters, only PyTorch's `F` is no variable.
  const owners = paths.flatMap((path) => path.slice(0, -1)).filter((word) => word.length > 1 || word === 'f');
  return {
    required: paths.flatMap((path) => path.slice(-1)),
    optional: paths.length > 1 ? [...owners, phrase] : owners,
  };
}

/** The items that match every word, best first and otherwise in their order. A blank query finds all. */
export function search<Item extends { readonly fields: readonly Field[] }>(
  items: readonly Item[],
  query: string,
): readonly Item[] {
  if (query.trim() === '') return items;
  const { required, optional } = wordsOf(query);
  if (required.length === 0) return [];
  const scored = items.flatMap((item) => {
    const scores = required.map((word) => scoreOf(item.fields, word));
    if (scores.includes(0)) return [];
    const all = [...scores, ...optional.map((word) => scoreOf(item.fields, word))];
    return { item, score: all.reduce((sum, score) => sum + score) };
  });
  return scored.sort((first, second) => second.score - first.score).map(({ item }) => item);
}
