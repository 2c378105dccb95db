import { expect, test } from 'vitest';
import { open, pictureOf, requestOf, said } from './support';

/** Runs one cell twice in one worker, with the second text the second time. */
async function rerun(first, second) {
  const notebook = await open(first);
  const events = [];
  await notebook.service.run({ ...requestOf([second]), id: 2 }, (event) => events.push(event));
  const { scene } = events.find(({ kind }) => kind === 'output').output;
  const keepsId = (label) => pictureOf(scene, label).id === pictureOf(notebook.scene, label).id;
  return { notebook, keepsId };
}

test('only a picture that has not changed keeps its id', async () => {
  const { keepsId } = await rerun('x = np.arange(4)\ny = x * 2', 'x = np.arange(4)\ny = x * 3');
  expect([keepsId('x'), keepsId('y')]).toEqual([true, false]);
});

test('a change on a slice that is not drawn gives the picture a new id', async () => {
  const code = (value) => `x = np.arange(40 * 30 * 20 * 20).reshape(40, 30, 20, 20)\nx[20, 15, 3, 3] = ${value}\nx`;
  expect((await rerun(code(5), code(6))).keepsId('x')).toBe(false);
});

test('a picture that keeps its id answers for the new run', async () => {
  const code = (row) => `x = np.ones((2, 2))\ny = x[[${row}]]`;
  const { notebook, keepsId } = await rerun(code(0), code(1));
  expect(keepsId('y')).toBe(true);
  const { sentences } = await notebook.probe(pictureOf(notebook.scene, 'y'), [0, 1]);
  expect(said(sentences)).toContain('x[1, 1]');
});
