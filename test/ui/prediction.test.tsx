import { act, render, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import { newCell, newNotebook } from '../../src/notebook/document';
import { NotebookView } from '../../src/ui/cells/NotebookView';
import '../../src/ui/learn/PredictionCell';
import { progressOf } from '../../src/ui/learn/progress';
import '../../src/ui/learn/Unreached';
import { addBeside, focusNeighbour, remove } from '../../src/ui/state/editing';
import { showNotebook } from './support';

// DOMPurify is not at home in happy-dom, and has tests of its own.
vi.mock('../../src/ui/cells/render-markdown', () => ({ renderMarkdown: (text) => text }));
vi.mock('../../src/ui/hints/finding', () => ({ watchForHints() {} }));

/** Each has a question of its own, since answers are kept. */
function show(markdown) {
  const cells = [newCell('markdown', markdown), newCell('code', 'asked'), newCell('code', 'later')];
  showNotebook(newNotebook(cells));
  render(<NotebookView />);
  return cells;
}

const texts = () => screen.getAllByRole('textbox').map(({ value }) => value);
const press = async (name) => userEvent.click(await screen.findByRole('button', { name }));

test('the answer is nowhere on the page until a choice is made, and then both reasons are', async () => {
  show('**Predict:** one?\n- [ ] no — Too few.\n- [x] yes — Enough.\n\nAfterword');
  expect(document.body.textContent).not.toMatch(/yes|Enough|Afterword/);
  await screen.findByRole('button', { name: 'yes' });
  expect([texts(), document.body.innerHTML]).toEqual([['asked'], expect.not.stringMatching(/Enough|Afterword|right"/)]);
  await press('no');
  expect(document.body.textContent).toMatch(/Not quite.*Too few.*yes — Enough.*Afterword/s);
  expect(texts()).toEqual(['asked', 'later']);
  await press('Ask me again');
  expect([texts(), document.activeElement.textContent]).toEqual([['asked'], 'no']);
});

test('a key that leads out of sight leads to the question, and a cell that is added there is shown', async () => {
  const [, asked] = show('**Predict:** two?\n- [x] yes');
  await screen.findByRole('button', { name: 'Show everything' });
  act(() => void focusNeighbour(asked.id, 1, 'edit'));
  expect([texts(), document.activeElement.getAttribute('aria-label')]).toEqual([['asked'], 'Cell 1']);
  act(() => addBeside(asked.id, 'below'));
  expect(texts()).toEqual(['asked', '', 'later']);
});

test('nothing is held back by a question that is deleted, or by one that is only quoted', async () => {
  const [question] = show('**Predict:** three?');
  expect(texts()).toEqual(['asked']);
  act(() => remove(question.id));
  expect(texts()).toEqual(['asked', 'later']);
  act(() => showNotebook(newNotebook([newCell('markdown', '```\n**Predict:**\n```'), newCell(), newCell()])));
  await waitFor(() => expect(texts()).toHaveLength(2));
});

test('progress survives damaged storage, and says when storage is full', () => {
  for (const damaged of ['{', 'null', '{"a": 1}']) {
    localStorage.setItem('stridescope:progress:test', damaged);
    expect(progressOf('test').markOf('a')).toBeUndefined();
  }
  expect(progressOf('test').setMark('a', 'done')).toBe(true);
  const progress = progressOf('test');
  vi.stubGlobal('localStorage', {
    setItem() {
      throw new DOMException('full', 'QuotaExceededError');
    },
  });
  expect([progress.setMark('b', 'done'), progress.markOf('a'), progress.markOf('b')]).toEqual([false, 'done', 'done']);
});
