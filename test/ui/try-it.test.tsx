import { render, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { newCell, newNotebook } from '../../src/notebook/document';
import { TryIt } from '../../src/ui/cells/TryIt';
import { setText } from '../../src/ui/state/editing';
import { useStore } from '../../src/ui/state/store';
import { open } from '../runtime/support';
import { connect, showNotebook } from './support';

const texts = () => useStore.getState().notebook.cells.map(({ text }) => text);
const notices = () => useStore.getState().notices;

async function show(text) {
  const { output } = connect(await open(text));
  showNotebook(newNotebook([{ ...newCell('code', text), id: 'cell 1' }]));
  render(<TryIt cellId="cell 1" output={output} />);
  await screen.findByRole('toolbar', { name: 'Try it' });
}

async function take(name) {
  await userEvent.click(screen.getByRole('button', { name }));
  await waitFor(() => expect(notices()).toHaveLength(1));
}

test('a call goes before the statement that fails, and Undo joins the cell again', async () => {
  const text = 'def f():\n    return np.eye(2)  # kept\n\n# The end\n1 / 0';
  await show(text);
  await take('f');
  expect(texts()).toEqual(['def f():\n    return np.eye(2)  # kept', 'out = f()', '# The end\n1 / 0']);
  notices()[0].action.run();
  expect([texts(), notices()]).toEqual([[text], []]);
});

test('definitions go above a fragment, and Undo is withdrawn once it would lose an edit', async () => {
  await show('y = x.T');
  await take('with example x');
  expect(texts()).toEqual(['x = np.arange(12).reshape(3, 4)', 'y = x.T']);
  setText('cell 1', 'y = x.T + 1');
  expect(notices()).toEqual([]);
});

test('nothing is written into code that has changed since it ran', async () => {
  await show('y = x.T');
  setText('cell 1', 'y = 1');
  await take('with example x');
  expect(texts()).toEqual(['y = 1']);
});

test('many offers fold into a menu', async () => {
  await show([...'abcdef'].map((name) => `def ${name}(): pass`).join('\n'));
  expect(screen.getAllByRole('button').map(({ textContent }) => textContent)).toEqual(['a', 'b', 'c', '3 more']);
});
