import { describe, expect, test } from 'vitest';
import { findEntry } from '../../src/learning/content';
import { notebookOf, readEntries, readEntry } from '../../src/learning/entry';

describe('a data file', () => {
  const OPENING = '# %% [markdown]\n# # Title\n# One\n# paragraph.\n#\n# Another.\n';

  test('gives its id, title, summary and facts, and opens without the facts', () => {
    const source = `# tags: a, b c\n# level: easy\n\n${OPENING}\n# %% memory=false\nx\n\n# %%\ny\n`;
    const entry = readEntry('lesson', 'content/lessons/03-two-words.py', source.replaceAll('\n', '\r\n'));
    expect(entry).toMatchObject({ id: 'two-words', title: 'Title', summary: 'One paragraph.', tags: ['a', 'b c'] });
    expect(entry.facts.get('level')).toBe('easy');
    expect(notebookOf(entry).cells.map(({ kind, focus }) => [kind, focus])).toEqual([
      ['markdown', {}],
      ['code', { memory: false }],
      ['code', {}],
    ]);
  });

  test('takes its place by its number', () => {
    const entries = readEntries('lesson', { '10-a.py': OPENING, '9-b.py': OPENING });
    expect(entries.map(({ id }) => id)).toEqual(['b', 'a']);
  });

  test('is refused by name if it is faulty, and a link to none is refused too', async () => {
    expect(() => readEntry('lesson', 'My Lesson.py', OPENING)).toThrow('My Lesson.py must be named');
    expect(() => readEntry('lesson', 'bare.py', 'x = 1')).toThrow('bare.py must start with a heading');
    await expect(findEntry('lesson', 'nothing')).rejects.toThrow('no lesson “nothing”');
    expect((await findEntry('lesson', 'slices).')).id).toBe('slices');
  });
});
