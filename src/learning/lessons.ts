import { readEntries } from './entry';

export const LESSONS = readEntries(
  'lesson',
  import.meta.glob<string>('../../content/lessons/*.py', { query: '?raw', import: 'default', eager: true }),
);
