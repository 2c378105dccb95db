// Finds the entry that a fragment such as `#lesson=slices` names. Each kind is a chunk of its own.
import type { Notebook } from '../notebook/document';
import { NotebookError } from '../notebook/record';
import { type Entry, type EntryKind, notebookOf } from './entry';

const LOADERS: Record<EntryKind, () => Promise<readonly Entry[]>> = {
  lesson: async () => (await import('./lessons')).LESSONS,
  puzzle: async () => (await import('./puzzles')).PUZZLES,
  example: async () => (await import('./examples')).EXAMPLES,
};

/** The end of a sentence is often copied with a link. */
const TRAILING_PUNCTUATION = /[.,;:!?)\]]+$/;
const LONGEST_QUOTED_ID = 60;

/** Throws a `NotebookError` if there is no such entry. */
export async function findEntry(kind: EntryKind, written: string): Promise<Entry> {
  const id = written.replace(TRAILING_PUNCTUATION, '');
  const entries = await LOADERS[kind]().catch(() => {
    throw new NotebookError(`The ${kind}s could not be loaded. Reload to try again.`);
  });
  const entry = entries.find((candidate) => candidate.id === id);
  if (!entry)
    throw new NotebookError(
      `There is no ${kind} “${id.slice(0, LONGEST_QUOTED_ID)}”. Learn lists those that there are.`,
    );
  return entry;
}

export const openEntry = async (kind: EntryKind, written: string): Promise<Notebook> =>
  notebookOf(await findEntry(kind, written));
