// A lesson, a puzzle or an example, read from its data file under content/. See docs/learning.md.
import { type Notebook, newNotebook } from '../notebook/document';
import { parsePercent } from '../notebook/percent';

export type EntryKind = 'lesson' | 'puzzle' | 'example';

export interface Entry {
  readonly kind: EntryKind;
  /** The file's name without its order prefix. Links name it, so it never changes. */
  readonly id: string;
  /** The heading and the first paragraph of the first Markdown cell. The summary may hold `code` and **bold**. */
  readonly title: string;
  readonly summary: string;
  /** The `# name: value` lines at the top of the file. */
  readonly facts: ReadonlyMap<string, string>;
  /** The fact `tags`, split at its commas. */
  readonly tags: readonly string[];
  /** The notebook, without those lines. */
  readonly text: string;
}

/** Every reader gets the same random numbers, which are also those of a `#src=` link. */
export const ENTRY_SEED = 0;

const FILE_NAME = /(?:^|\/)(?:\d+-)?([a-z0-9]+(?:-[a-z0-9]+)*)\.py$/;
const HEADER = /^(?:# [a-z-]+: .*\n)*\n*/;
const FACT = /^# ([a-z-]+): (.*)$/gm;
const MARKER = /^# %%(?: memory=(true|false))?/gm;
const OPENING = /^# (.+)\n+((?:.+\n?)+)/;

export function readEntry(kind: EntryKind, path: string, source: string): Entry {
  const id = FILE_NAME.exec(path)?.[1];
  if (!id) throw new Error(`${path} must be named in lower-case words joined by hyphens.`);
  const whole = source.replaceAll('\r\n', '\n');
  const header = HEADER.exec(whole)?.[0] ?? '';
  const text = whole.slice(header.length);
  const [, title, paragraph] =
    OPENING.exec(parsePercent(text).find((cell) => cell.kind === 'markdown')?.text ?? '') ?? [];
  if (!title) throw new Error(`The first Markdown cell of ${path} must start with a heading and a paragraph.`);
  const facts = new Map(Array.from(header.matchAll(FACT), ([, name, value]) => [name, value.trim()]));
  const tags = facts.get('tags')?.split(/\s*,\s*/) ?? [];
  return { kind, id, title, summary: paragraph.trim().replaceAll('\n', ' '), facts, tags, text };
}

/** In the order of their file names. `files` has each file's text by its path. */
export function readEntries(kind: EntryKind, files: Readonly<Record<string, string>>): Entry[] {
  return Object.keys(files)
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map((path) => readEntry(kind, path, files[path]));
}

/** A cell that starts with `# %% memory=false` or `memory=true` opens with its memory picture so. */
export function notebookOf({ text }: Entry): Notebook {
  const settings = Array.from(text.matchAll(MARKER), ([, memory]) => memory);
  const cells = parsePercent(text).map((cell, place) =>
    settings[place] ? { ...cell, focus: { memory: settings[place] === 'true' } } : cell,
  );
  return newNotebook(cells, ENTRY_SEED);
}

export const fragmentOf = ({ kind, id }: Pick<Entry, 'kind' | 'id'>): string => `#${kind}=${id}`;
