import { expect, test, vi } from 'vitest';
import { INDEXING_DETECTORS } from '../../src/hints/indexing';
import { run } from '../../src/runtime/run';
import { open, ROOM } from '../runtime/support';

const ALL = { room: ROOM, dismissed: [] };

async function hintsIn(...cells: string[]) {
  const { service } = await open(...cells);
  const ask = (question: object) => service.inspect('hints', 'cell 1', question);
  const { hints } = await ask(ALL);
  return { hints, ask, fix: async () => (await ask({ fixOf: hints[0].key })).fix };
}

test('a hint in a function is underlined there, and shown by the cell that called it', async () => {
  const definition = 'def count(x, ids):\n    x[ids] += 1';
  const { hints, fix } = await hintsIn(definition, 'for _ in range(2):\n    count(np.zeros(3), [2, 2])');
  expect(hints).toMatchObject([{ cellId: 'cell 2', source: definition, place: { cellId: 'cell 1', line: 2 } }]);
  const [{ usage, partLabel, tile }] = hints[0].pictures;
  expect([usage, partLabel, [...tile.uses]]).toEqual(['part', 'named more than once', [0, 0, 1]]);
  expect((await fix()).cells).toMatchObject([
    { cellId: 'cell 1', text: 'def count(x, ids):\n    np.add.at(x, ids, 1)' },
  ]);
});

test('a hint keeps its key through other edits, and is not drawn once dismissed', async () => {
  const code = 'x = np.arange(3)\nx[0] = 0.5';
  const [{ key }] = (await hintsIn(code)).hints;
  const { ask } = await hintsIn(`y = 1\n${code}\nx[0] = 0.5`);
  const { hints } = await ask({ ...ALL, dismissed: [key] });
  expect(hints.map(({ place, pictures }) => [place.line, pictures.length])).toEqual([
    [3, 0],
    [4, 1],
  ]);
});

test('a hint at an error does not draw the operands a second time', async () => {
  const { hints } = await hintsIn('torch.zeros(2, 3, 5, 5).masked_fill(torch.ones(2, 5, dtype=torch.bool), 0)');
  expect(hints).toMatchObject([{ name: 'mask-on-wrong-axis', pictures: [] }]);
});

test('a fix that is slow to try says so, and is found when it is asked for', async () => {
  const { hints, ask } = await hintsIn('x = np.arange(3)\nx[0] = 0.5\nfor _ in range(20_000): pass');
  let time = performance.now();
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (time += 2001));
  const hasty = await ask({ fixOf: hints[0].key });
  clock.mockRestore();
  expect(hasty).toEqual({ isTooSlow: true });
  expect((await ask({ fixOf: hints[0].key, isPatient: true })).fix.code).toBe('np.arange(3, dtype=float)');
});

test('sliders open at the first lit cell', async () => {
  const { hints } = await hintsIn('x = np.zeros((40, 30, 30))\nx[[2, 2], 5] += 1');
  const [{ tile }] = hints[0].pictures;
  expect([tile.arrangement.positions[0], tile.uses.includes(1)]).toEqual([2, true]);
});

test('the weights inside a call are drawn as tensors of its library', async () => {
  const { hints } = await hintsIn('q = torch.ones(3, 2)\nF.scaled_dot_product_attention(q[:2], q, q, is_causal=True)');
  expect(hints[0].pictures).toMatchObject([{ label: 'attention weights', strideUnit: 'elements' }]);
});

test('a change that breaks the program is not offered, and one that leaves another error as it was is', async () => {
  const code = 'x = np.arange(3)\nx[0] = 0.5\n';
  expect(await (await hintsIn(`${code}x << 1`)).fix()).toBeUndefined();
  expect(await (await hintsIn(`${code}missing`)).fix()).toMatchObject({ code: 'np.arange(3, dtype=float)' });
});

test('a detector that throws costs neither the output nor the other hints', async () => {
  const broken = vi.spyOn(INDEXING_DETECTORS[0], 'suspects').mockImplementation(() => {
    throw new TypeError('a defect');
  });
  const result = await run('x = np.arange(3)\nx[0] = 0.5\nprint(x)');
  expect(broken).toHaveBeenCalled();
  broken.mockRestore();
  expect(result).toMatchObject({
    stdout: '[0 1 2]\n',
    error: null,
    hints: [{ name: 'float-into-int', line: 2, message: '`x` holds `int64`, so `0.5` was stored as `0`.' }],
  });
});
