import { readEntries } from './entry';

export const EXAMPLES = readEntries(
  'example',
  import.meta.glob<string>('../../content/examples/*.py', { query: '?raw', import: 'default', eager: true }),
);
