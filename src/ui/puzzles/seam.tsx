// All that an ordinary code cell knows of puzzles. The rest loads when a notebook has one.
import { type ReactNode, useState } from 'react';
import { create } from 'zustand';
import type { Cell } from '../../notebook/document';
import { deferred } from '../chrome/deferred';
import { useStore } from '../state/store';

const PuzzleCard = deferred(
  async () => (await import('./PuzzleCard')).PuzzleCard,
  () => <p className="markdown placeholder">Loading the puzzle…</p>,
);

/** What a card puts under the editor of the cell that answers it, by that cell's id. */
export const useVerdicts = create<Record<string, ReactNode>>(() => ({}));

export const definesPuzzle = ({ text }: Cell): boolean =>
  /\bpuzzle\(/.test(text) && useStore.getState().notebook.cells.some((cell) => cell.text.includes('stridescope'));

/** The text decides, so the solution never shows. Only a definition that arrives whole starts folded, not one being typed. */
export function PuzzleFold({ cell, children }: { readonly cell: Cell; readonly children: ReactNode }): ReactNode {
  const isPuzzle = definesPuzzle(cell);
  const [isFolded, setFolded] = useState(() => {
    const request = useStore.getState().focusRequest;
    return isPuzzle && !(request?.cellId === cell.id && request.mode === 'edit');
  });
  return (
    <>
      {!(isPuzzle && isFolded) && children}
      {isPuzzle && <PuzzleCard cell={cell} isFolded={isFolded} onFold={setFolded} />}
    </>
  );
}
