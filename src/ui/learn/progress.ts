// What the reader has done, kept in this browser. Where storage is off or full, it lasts for the visit.
import { create } from 'zustand';
import { isEmbedded } from '../state/address';
import { keepPreference, preferenceKey, readPreference } from '../state/preferences';

/** A short text by the id of whatever it is about. */
export type Marks = ReadonlyMap<string, string>;

export interface Progress {
  /** A hook, which renders again when a mark changes, also in another tab. */
  useMarks(): Marks;
  markOf(id: string): string | undefined;
  /** Undefined takes the mark away. Returns whether it will outlast the visit. */
  setMark(id: string, mark: string | undefined): boolean;
}

/** Undefined if the storage has nothing that can be read. */
function stored(name: string): Marks | undefined {
  try {
    const entries = Object.entries(JSON.parse(readPreference(name) ?? ''));
    return new Map(entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string'));
  } catch {
    return undefined;
  }
}

/** Call it once for a topic. An embedded page neither reads nor keeps anything. */
export function progressOf(topic: string): Progress {
  const name = `progress:${topic}`;
  const read = (): { marks: Marks } => ({ marks: (isEmbedded() ? undefined : stored(name)) ?? new Map() });
  const useTopic = create(read);
  addEventListener('storage', (event) => {
    if ((event.key === preferenceKey(name) || event.key === null) && !isEmbedded()) useTopic.setState(read());
  });
  return {
    useMarks: () => useTopic((state) => state.marks),
    markOf: (id) => useTopic.getState().marks.get(id),
    setMark(id, mark) {
      const marks = new Map(useTopic.getState().marks);
      if (marks.get(id) !== mark) {
        if (mark === undefined) marks.delete(id);
        else marks.set(id, mark);
        useTopic.setState({ marks });
      }
      return !isEmbedded() && keepPreference(name, JSON.stringify(Object.fromEntries(marks)));
    },
  };
}
