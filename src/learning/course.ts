// The lessons and the puzzles, as the gallery's search finds them. Their code is left out, since it holds the answers.
import type { Entry } from './entry';
import { LESSONS } from './lessons';
import { PUZZLES } from './puzzles';
import type { Field } from './search';

export interface Exercise {
  readonly entry: Entry;
  /** Such as `Lesson 3`. */
  readonly place: string;
  readonly libraries: readonly string[];
  readonly fields: readonly Field[];
}

function exercisesOf(entries: readonly Entry[], noun: string, weight: number): Exercise[] {
  return entries.map((entry, position) => {
    const { title, summary, tags, facts } = entry;
    const fields = [
      { text: title, weight: 3 * weight },
      ...[...tags, facts.get('group') ?? ''].map((text) => ({ text, weight: 2 * weight })),
      { text: `${noun} ${summary}`, weight },
    ];
    return {
      entry,
      place: `${noun} ${position + 1}`,
      libraries: (facts.get('library') ?? 'NumPy').split(', '),
      fields,
    };
  });
}

/** A lesson comes before a puzzle that matches as well. */
export const COURSE: readonly Exercise[] = [...exercisesOf(LESSONS, 'Lesson', 4), ...exercisesOf(PUZZLES, 'Puzzle', 1)];
