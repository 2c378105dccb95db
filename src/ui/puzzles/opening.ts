// A puzzle opens with the learner's last answer, and keeps it in the progress rather than as one more saved notebook.
import { findEntry } from '../../learning/content';
import { withWork, workIn } from '../../learning/puzzle-work';
import { isEmbedded } from '../state/address';
import { requestFocus } from '../state/editing';
import type { Linked } from '../state/opening';
import { answers } from './progress';

export async function openPuzzle(id: string): Promise<Linked> {
  const entry = await findEntry('puzzle', id);
  let kept = answers.markOf(entry.id);
  const notebook = withWork(entry, kept);
  const answer = notebook.cells.filter(({ kind }) => kind === 'code').at(1);
  // On a touch screen the keyboard would cover the pictures, and a frame must not take the focus from its page.
  if (answer && !isEmbedded() && matchMedia('(pointer: fine)').matches)
    requestFocus(answer.id, 'edit', answer.text.length);
  return {
    notebook,
    keeper(edited) {
      const work = workIn(edited, entry);
      // If another tab has answered since, its answer stays, and this one is saved as a notebook.
      if (work === undefined || answers.markOf(entry.id) !== kept) return false;
      kept = work || undefined;
      return answers.setMark(entry.id, kept);
    },
  };
}
