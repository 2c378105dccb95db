// The examples as the gallery lists them. Their groups, libraries and functions are read from their text.
import { type Entry, notebookOf } from './entry';
import { EXAMPLES } from './examples';
import { LIBRARIES } from './libraries';
import { type Field, search } from './search';

export const GROUPS = ['Patterns', 'Bugs', 'ND4J operations'] as const;

export interface Example {
  readonly entry: Entry;
  readonly group: (typeof GROUPS)[number];
  readonly libraries: readonly string[];
  /** The hint that it is there to show. */
  readonly hint: string | undefined;
  /** The text of each code cell. */
  readonly cells: readonly string[];
  /** The functions and attributes in its code, as they are written there. */
  readonly names: readonly string[];
  readonly fields: readonly Field[];
}

const IMPORTED = /^(?:import|from) (\w+)/gm;
/** A name that is called or that follows a dot, with the class or the module before it if there is one. */
const USED = /(?:\b(?:[A-Z]\w*|np|tf|torch|sd)|)\.[A-Za-z]\w*|\b[A-Za-z]\w*(?=\()/g;

const allOf = (text: string, pattern: RegExp, group = 0): string[] => [
  ...new Set(Array.from(text.matchAll(pattern), (match) => match[group])),
];

function exampleOf(entry: Entry): Example {
  const { cells: all } = notebookOf(entry);
  const textsOf = (wanted: string): string[] => all.filter(({ kind }) => kind === wanted).map(({ text }) => text);
  const cells = textsOf('code');
  const code = cells.join('\n');
  const libraries = allOf(code, IMPORTED, 1).flatMap((module) => LIBRARIES.get(module) ?? []);
  const hint = entry.facts.get('hint');
  const group = hint ? 'Bugs' : libraries.includes('ND4J') ? 'ND4J operations' : 'Patterns';
  const names = allOf(code, USED);
  const fields = [
    { text: entry.title, weight: 10 },
    { text: entry.id, weight: 6 },
    ...entry.tags.map((text) => ({ text, weight: 4 })),
    { text: names.join(' '), weight: 4, isCode: true },
    { text: [group, ...libraries].join(' '), weight: 2 },
    { text: textsOf('markdown').join(' '), weight: 1 },
  ];
  return { entry, group, libraries, hint, cells, names, fields };
}

/** The name in its code that a query is about, if any is. It tells why a card whose words lack the name was found. */
export function nameFound({ names }: Example, query: string): string | undefined {
  if (query.trim() === '') return undefined;
  const candidates = names.map((text) => ({ text, fields: [{ text, weight: 1, isCode: true }] }));
  return search(candidates, query).at(0)?.text;
}

export const GALLERY: readonly Example[] = EXAMPLES.map(exampleOf);

/** What the reference runs, to learn which examples use each function. */
export const CODE_BY_ID: ReadonlyMap<string, string> = new Map(
  GALLERY.map(({ entry, cells }) => [entry.id, cells.join('\n')]),
);
