// How far the learner has come with each of the puzzles that we ship.
import type { Entry } from '../../learning/entry';
import { progressOf } from '../learn/progress';

/** `seen`: has looked at the solution. `solved`: did without it. `helped`: solved it after looking. */
export const standings = progressOf('puzzles');

/** The cells below the definition, as percent text. */
export const answers = progressOf('puzzle-answers');

export const isSolved = (standing: string | undefined): boolean => standing === 'solved' || standing === 'helped';

export function noteSolutionSeen({ id }: Entry): void {
  standings.setMark(id, standings.markOf(id) ?? 'seen');
}

export function noteSolved({ id }: Entry): void {
  const standing = standings.markOf(id);
  if (!isSolved(standing)) standings.setMark(id, standing === 'seen' ? 'helped' : 'solved');
}
