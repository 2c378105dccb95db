import { readEntries } from './entry';

export const PUZZLES = readEntries(
  'puzzle',
  import.meta.glob<string>('../../content/puzzles/*.py', { query: '?raw', import: 'default', eager: true }),
);
