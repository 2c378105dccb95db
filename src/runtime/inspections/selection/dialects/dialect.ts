// What it takes to write a selection in one library. A method gives undefined for what its library has no words for.
import type { Cell, Shape } from '../../../../engine/layout/layout';
import type { Condition } from '../conditions';
import type { Factors, Pick } from '../factors';
import type { Diagonal, Triangle } from '../shapes';

/** A scalar is what NumPy gives for one cell: a copy, but no array. With every cell, the result is the tensor itself. */
export type Memory = 'view' | 'copy' | 'scalar' | 'itself';

export interface Dialect {
  /** Whether an integer beside a list counts as a list, which may move the list's axis to the front. */
  readonly integersJoin?: boolean;
  sliceMemory(shape: Shape): Memory;
  /** Every pick is evenly spaced. */
  slice(data: string, picks: readonly Pick[]): string;
  /** The picks that have no step are lists, and are crossed with each other. */
  lists(data: string, picks: readonly Pick[]): string;
  /** The axes that `paired` needs in its core, if more than the tangled ones. */
  pairedAxes?(core: readonly number[], rank: number): number[];
  paired(data: string, factors: Factors, cells: readonly Cell[]): string;
  /** The axes of the core are neighbours. */
  masked(data: string, factors: Factors, mask: string): string;
  /** The diagonal becomes the last axis. */
  diagonal(data: string, factors: Factors, diagonal: Diagonal): { code: string; memory: Memory } | undefined;
  triangleMask?(shape: Shape, triangle: Triangle): string;
  condition(data: string, condition: Condition): string | undefined;
  not(mask: string): string;
  /** What stands before and after nested lists of bools. */
  readonly aroundLists: readonly [opening: string, closing: string];
  filledMask(shape: Shape, value: boolean): string;
  setInMask(mask: string, picks: readonly Pick[], value: boolean): string;
}

export const listText = (items: readonly (number | string)[]): string => `[${items.join(', ')}]`;

export const boolText = (value: boolean): string => (value ? 'True' : 'False');

export const listedAxes = (picks: readonly Pick[]): number[] => picks.flatMap(({ step }, axis) => (step ? [] : [axis]));
