// A puzzle's notebook has two parts: ours, which ends with the definition, and the learner's work below it.
import type { Cell, Notebook } from '../notebook/document';
import { formatPercent, parsePercent } from '../notebook/percent';
import { type Entry, notebookOf } from './entry';
import { PUZZLES } from './puzzles';

/** Each file ends with the empty cell for the answer. */
const ourCells = ({ text }: Entry): Cell[] => parsePercent(text).slice(0, -1);

/** It is known by its text, so a copy that was saved or shared counts too. */
export const puzzleDefinedBy = (definition: string): Entry | undefined =>
  PUZZLES.find((entry) => entry.text.includes(definition) && ourCells(entry).at(-1)?.text === definition);

export function withWork(entry: Entry, work: string | undefined): Notebook {
  const notebook = notebookOf(entry);
  return work ? { ...notebook, cells: [...ourCells(entry), ...parsePercent(work)] } : notebook;
}

/** The learner's cells as percent text, or undefined if the notebook has changes that this would lose. */
export function workIn({ title, files = [], cells }: Notebook, entry: Entry): string | undefined {
  const ours = ourCells(entry);
  const isOursIntact = ours.every(({ kind, text }, place) => cells[place]?.kind === kind && cells[place].text === text);
  if (!isOursIntact || title || files.length > 0 || cells.some(({ axes }) => axes.size > 0)) return undefined;
  // Shift+Enter leaves empty cells at the end.
  return formatPercent(cells.slice(ours.length, cells.findLastIndex(({ text }) => text.trim() !== '') + 1));
}
