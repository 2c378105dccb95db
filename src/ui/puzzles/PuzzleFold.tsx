// Folds a puzzle's definition into its card, which loads only when a notebook has one.
import { type ReactNode, useState } from 'react';
import type { Cell } from '../../notebook/document';
import { deferred } from '../chrome/deferred';
import { useStore } from '../state/store';
import { definesPuzzle } from './cells';

const PuzzleCard = deferred(
  async () => (await import('./PuzzleCard')).PuzzleCard,
  () => <p className="markdown placeholder">Loading the puzzle…</p>,
);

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
