import type { ChipRow } from './scene';

const MOST_ROWS = 3;
const ROWS_LEFT_OPEN = 2;

/** How many of the outer rows show only their chosen chips, in one line. Deep in calls, they would fill the screen. */
export const foldedCount = ({ length }: readonly ChipRow[]): number =>
  length > MOST_ROWS ? length - ROWS_LEFT_OPEN : 0;
