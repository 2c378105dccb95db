// The lines that stand under an error's message.
import { PySequence } from '../python/containers/sequences';
import type { PyException } from '../python/core/errors';

/** Two limits raise CPython's own words, which do not say what the limit is. */
const LIMIT_NOTES: ReadonlyMap<string, string> = new Map([
  [
    'maximum recursion depth exceeded',
    'The limit is 1,000 calls deep, or the JavaScript stack, which a browser may fill after a few hundred.',
  ],
  ['too many nested parentheses', 'The limit is 200 brackets, one inside another.'],
]);

export function limitNotes(message: string): string[] {
  const note = LIMIT_NOTES.get(message);
  return note ? [note] : [];
}

/** What the program attached with `add_note`. */
export function addedNotes({ ownAttributes }: PyException): string[] {
  const notes = ownAttributes.get('__notes__');
  return notes instanceof PySequence ? notes.items.filter((note) => typeof note === 'string') : [];
}
