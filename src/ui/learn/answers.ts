import { progressOf } from './progress';

/** By a prediction's key: the number of the choice, from 0, or `SKIPPED`. */
export const answers = progressOf('predictions');

export const SKIPPED = 'skipped';
