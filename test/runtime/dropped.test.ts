// Scenes of runs that went past the history's limit, which is lowered here so that a few hundred passes do.
import { expect, test, vi } from 'vitest';
import { chip, labelsOf, OPENED, open, pictureOf, picturesOf, said, valuesOf } from './support';

vi.mock('../../src/trace/history', async (original) => ({ ...(await original()), HISTORY_LIMIT: 200_000 }));

const COUNTING = 'x = np.zeros(201)\nfor k in range(200):\n    x[k + 1] = x[k] + 1';
/** Pushes the passes of every loop before it out of the history. */
const BUSY = '\nfor n in range(300):\n    z = np.ones(2) + n';

test('the slider runs over the passes that stay, whose values are exact, and counts the rest', async () => {
  const { look } = await open(COUNTING);
  const scene = look({ passes: { 'for k in range(200)#0': 0 } });
  const [{ count, dropped, description }] = scene.sliders;
  expect(dropped).toBeGreaterThan(0);
  expect([count + dropped, description]).toEqual([200, `pass ${dropped + 1} of 200: k = ${dropped}`]);
  expect(Math.max(...valuesOf(pictureOf(scene, 'x')))).toBe(dropped + 1);
});

test('values that were dropped have no tile, rather than later ones', async () => {
  const { look } = await open(COUNTING);
  expect(pictureOf(look({ line: 1 }), 'x')).toMatchObject({ grid: [201], tile: undefined });
});

test('a probe that needs what was dropped says so', async () => {
  const { scene, probe } = await open(COUNTING);
  const { sentences } = await probe(pictureOf(scene, 'x'), [200]);
  expect(said(sentences)).toContain('Part of its history was dropped');
});

test('a dropped statement says so, and still draws what its variable holds', async () => {
  const { scene } = await open('a = np.ones(50_000).cumsum()[:3] * 2');
  expect(picturesOf(scene).map(valuesOf)).toEqual([[2, 4, 6]]);
  expect(said(scene.explanation)).toContain('was dropped');
});

test.each([
  ['its pass', 'for k in range(300):\n    if k == 0:\n        y = x + 1\n    z = x + k', 4],
  ['every pass of its loop', `for k in range(5):\n    y = x + 1${BUSY}`, 3],
  ['the call around it', `def f():\n    y = x + 1\n    return y\nfor k in range(2):\n    kept = f()${BUSY}`, 3],
])('a statement that has lost %s is drawn with no slider', async (_, text, line) => {
  const scene = (await open(`x = np.zeros(3)\n${text}`)).look({ line });
  expect(scene).toMatchObject({ lines: [line, line], sliders: [] });
  expect(valuesOf(pictureOf(scene, 'y'))).toEqual([1, 1, 1]);
  expect(said(scene.explanation)).toContain('was dropped');
});

test('a call whose body was dropped does not open, and its result is not taken for a copy', async () => {
  const text = `def f(a):\n    for i in range(3):\n        b = a * 2\n    return b\nx = np.ones(3)\ny = f(x)${BUSY}`;
  const scene = (await open(text)).look({ line: 6, path: [chip('f(x)', -1), OPENED] });
  expect(scene.rows).toHaveLength(1);
  expect(labelsOf(scene)).toEqual(['x', 'y']);
  expect(pictureOf(scene, 'y').badge).toBe('new');
});

test('a dependency matrix is refused across dropped steps, and given between two that were kept', async () => {
  const { service } = await open(
    'x = np.arange(4.0)\nh = x\nfor k in range(300):\n    h = h + 1\nlate = h * 2\ny = late.cumsum()',
  );
  const ask = (input) => service.inspect('dependencies', 'cell 1', { output: '0 y', input });
  expect((await ask('0 late')).view.matrix.cells.filter(Boolean)).toHaveLength(10);
  expect((await ask('0 x')).refusal).toContain('were dropped');
});

test('the search for a NaN says that history was dropped, and claims no beginning', async () => {
  const { scene, service } = await open('x = np.zeros(2)\nfor k in range(200):\n    x = x / x');
  const found = await service.inspect('origin', 'cell 1', { pictureId: picturesOf(scene).at(-1).id, special: 'NaN' });
  expect(said([found[0].words])).toMatch(/^The first NaN in x goes back at least to x \/ x/);
  expect(found.map(({ reason }) => said([reason]))).toEqual([expect.stringContaining('history was dropped')]);
});
