// Which cells set a puzzle, and which answer one.
import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { Cell } from '../../notebook/document';
import { useStore } from '../state/store';

/** What a card puts under the editor of the cell that answers it, by that cell's id. */
export const useVerdicts = create<Record<string, ReactNode>>(() => ({}));

export const definesPuzzle = ({ text }: Cell): boolean =>
  /\bpuzzle\(/.test(text) && useStore.getState().notebook.cells.some((cell) => cell.text.includes('stridescope'));
