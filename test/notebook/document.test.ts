import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  changeCell,
  copyOfCell,
  insertCell,
  isTooLarge,
  moveCell,
  newCell,
  newNotebook,
  removeCell,
  splitCell,
  TEXT_LIMIT_BYTES,
  titleOf,
} from '../../src/notebook/document';
import { anyNotebook, notebookOf, textsOf } from './support';

describe('edits', () => {
  test('leave the notebook that they were given as it was, and every id different', () => {
    const property = fc.property(anyNotebook, fc.nat(), fc.nat(12), (notebook, choice, offset) => {
      const before = structuredClone(notebook);
      const cell = notebook.cells[choice % notebook.cells.length];
      const edited = [
        changeCell(notebook, cell.id, { text: 'changed' }),
        insertCell(notebook, 0, copyOfCell(cell)),
        removeCell(notebook, cell.id),
        moveCell(notebook, cell.id, 1),
        splitCell(notebook, cell.id, offset),
      ];
      expect(notebook).toEqual(before);
      for (const { cells } of edited) expect(new Set(cells.map(({ id }) => id)).size).toBe(cells.length);
    });
    fc.assert(property, { seed: 1 });
  });

  test('a cell moves by one, and stops at the ends', () => {
    const notebook = notebookOf('a', 'b', 'c');
    const moved = (position, by) => textsOf(moveCell(notebook, notebook.cells[position].id, by)).join('');
    expect([moved(1, -1), moved(1, 1), moved(0, -1), moved(2, 1)]).toEqual(['bac', 'acb', 'abc', 'abc']);
  });

  test('a split drops only the line breaks at the cut, and keeps the kind', () => {
    const notebook = newNotebook([newCell('markdown', 'one\n\n\n  two\n')]);
    expect(splitCell(notebook, notebook.cells[0].id, 5).cells).toMatchObject([
      { kind: 'markdown', text: 'one' },
      { kind: 'markdown', text: '  two\n' },
    ]);
  });

  test('there is always a cell to type in', () => {
    const notebook = notebookOf('a');
    expect([removeCell(notebook, notebook.cells[0].id), newNotebook([])].map(textsOf)).toEqual([[''], ['']]);
  });

  test('a cell that has gone changes nothing', () => {
    const notebook = notebookOf('a', 'b');
    const edited = [
      changeCell(notebook, 'gone', { text: '' }),
      removeCell(notebook, 'gone'),
      moveCell(notebook, 'gone', 1),
      splitCell(notebook, 'gone', 0),
    ];
    for (const each of edited) expect(each).toEqual(notebook);
  });
});

describe('the title', () => {
  test.each([
    ['the first heading', [newCell('code', 'x = 1'), newCell('markdown', 'Intro\n## Strides \n# Later')], 'Strides'],
    ['the first line that is no import', [newCell('code', 'import numpy\nfrom a import b\n\nx = 1')], 'x = 1'],
    [
      'the words of a docstring',
      [newCell('code', '# ---\ntry:\n    import a\nexcept:\n    pass\n"""\nA model\n"""')],
      'A model',
    ],
    ['no comment in a fence', [newCell('markdown', '```python\n# a comment\n```\n# Heading')], 'Heading'],
    ['the name of a pasted layer', [newCell('code', 'log = None\nclass Block(nn.Module):\n  pass')], 'Block'],
    ['a word for nothing', [newCell('code', ' \n')], 'Untitled'],
  ])('is %s', (_, cells, title) => {
    expect(titleOf(newNotebook(cells))).toBe(title);
  });

  test('is cut between characters', () => {
    expect(titleOf(notebookOf('🙂'.repeat(100)))).toMatch(/^🙂+…$/u);
  });
});

test('the limit counts the UTF-8 bytes of all cells together', () => {
  const half = { text: 'é'.repeat(TEXT_LIMIT_BYTES / 4) };
  expect([isTooLarge([half, half]), isTooLarge([half, half, { text: 'x' }])]).toEqual([false, true]);
});
