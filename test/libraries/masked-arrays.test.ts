import { describe, expect, test } from 'vitest';
import { loadModules } from '../../src/runtime/libraries';
import { open, pictureOf, said } from '../runtime/support';
import { record } from '../trace/support';

const MASKED =
  'x = np.arange(4.0)\nhide = np.array([False, True, False, False])\nm = np.ma.array(x, mask=hide, copy=True)';

test('the chunk is loaded only for a text that mentions it', async () => {
  const texts = ['np.max(np.matmul(a, b))', 'ma = 1', 'from numpy import ma', 'np.ma.array([1])'];
  const loaded = await Promise.all(texts.map(async (text) => (await loadModules(text)).has('numpy.ma')));
  expect(loaded).toEqual([false, false, true, true]);
});

describe('pictures', () => {
  test.each([
    ['m', 'm', [0, 1, 0, 0]],
    ['n = m', 'n', [0, 1, 0, 0]],
    ['n = m[::-1] * 2', 'n', [0, 0, 1, 0]],
    ['n = m.sum()', 'm', [0, 1, 0, 0]],
    ['m[3] = np.ma.masked\nm', 'm', [0, 1, 0, 1]],
  ])('in %j the mask lies over %s', async (text, label, hidden) => {
    const picture = pictureOf((await open(MASKED, text)).scene, label);
    expect(picture.mask.meaning).toBe('hides');
    expect([...picture.tile.masked]).toEqual(hidden);
  });

  test('the data alone has no mask', async () => {
    expect(pictureOf((await open(MASKED, 'n = m.data')).scene, 'n').mask).toBeUndefined();
  });

  test('a function that ignores the mask says so', async () => {
    const { scene } = await open(MASKED, 'n = np.median(m)');
    expect(said(scene.explanation)).toContain('np.median ignores the mask');
  });
});

test.each(['m.sum()', 'm.mean()', 'np.sum(m * 2)', 'm.filled(0).sum()'])(
  '%s comes from the visible cells, and the mask is a selector',
  (expression) => {
    const run = record(`import numpy as np\n${MASKED}\ny = np.array(${expression})`);
    expect(run.cellsBehind('y', [], 'x')).toEqual([[0], [2], [3]]);
    expect(run.cellsBehind('y', [], 'hide', 'selector')).toContainEqual([1]);
  },
);
