import { expect, test } from 'vitest';
import { open } from './support';

const NUMPY = 'x = np.arange(24).reshape(2, 3, 4)\n';
const TORCH = 'x = torch.arange(12.).reshape(3, 4)\nidx = torch.tensor([[1], [0], [3]])\n';
const TF = 'x = tf.reshape(tf.range(24), [2, 3, 4])\nidx = tf.constant([[1, 0], [2, 2]])\n';
const ND4J = 'from nd4j import *\nx = Nd4j.arange(12).reshape(3, 4)\n';
const spell = async (text: string) => (await open(text)).service.inspect('spellings', 'cell 1', {});
const rowOf = async (text: string, library: string) => (await spell(text)).rows.find((row) => row.library === library);

test.each([
  [NUMPY, 'x[1, :, [1, 2]]', 'PyTorch', 'x[1, :, [1, 2]].T', 'copy', 'gives shape (3, 2)'],
  [NUMPY, 'x[:, ::-1]', 'PyTorch', 'x.flip(1)', 'copy', 'raises ValueError: step must be greater than zero'],
  [
    NUMPY,
    'n = 2\ny = x[0, :n]',
    'ND4J',
    'x.get(NDArrayIndex.point(0), NDArrayIndex.interval(0, n))',
    'view',
    undefined,
  ],
  [NUMPY, 'x[x > 5]', 'TensorFlow', 'tf.boolean_mask(x, x > 5)', 'copy', undefined],
  [NUMPY, 'x[x > 5] = 0', 'TensorFlow', 'x = tf.where(x > 5, 0, x)', 'copy', 'raises TypeError'],
  [
    NUMPY,
    'x[:, ::-1, 0] = [1, 2, 3]',
    'PyTorch',
    'x[:, :, 0] = torch.tensor([1, 2, 3]).expand(2, 3).flip(1)',
    'in place',
    'raises',
  ],
  [NUMPY, 'np.where(x > 20)', 'TensorFlow', 'tf.unstack(tf.where(x > 20), axis=1)', 'new', 'gives shape (3, 3)'],
  [TORCH, 'x.gather(1, idx)', 'TensorFlow', 'tf.gather(x, idx, batch_dims=1)', 'copy', 'gives shape (3, 3, 1)'],
  [
    TORCH,
    'torch.gather(x, dim=1, index=idx[:2])',
    'NumPy',
    'np.take_along_axis(x[:2], idx[:2], axis=1)',
    'copy',
    undefined,
  ],
  [TORCH, "x.masked_fill(~(x > 2), float('-inf'))", 'NumPy', 'np.where(~(x > 2), -np.inf, x)', 'new', undefined],
  [TORCH, 'm = idx[:, 0].byte()\nx[m]', 'NumPy', 'x[m.astype(bool)]', 'copy', 'raises IndexError'],
  [TF, 'tf.gather(x, idx, batch_dims=1)', 'NumPy', 'x[np.arange(2)[:, None], idx]', 'copy', undefined],
  [TF, 'tf.gather_nd(x, [[0, 1], [1, 2]])', 'PyTorch', 'x[[0, 1], [1, 2]]', 'copy', undefined],
  [TF, 'x[[0, 1]]', 'NumPy', 'x[0, 1]', 'view', 'gives shape (2, 3, 4)'],
  [TF, 'n = idx[0]\ntf.sequence_mask(n, 3)', 'PyTorch', 'torch.arange(3) < n[:, None]', 'new', undefined],
  [
    ND4J,
    'x.get(NDArrayIndex.indices(0, 2), NDArrayIndex.indices(1, 3))',
    'NumPy',
    'x[[0, 2]][:, [1, 3]]',
    'copy',
    'gives shape (2,)',
  ],
])('$1 in $2', async (setup, text, library, code, memory, trap) => {
  const row = await rowOf(setup + text, library);
  expect(row).toMatchObject({ code, memory });
  expect(row?.trap?.outcome.slice(0, trap?.length)).toBe(trap);
});

test.each([
  [NUMPY, 'x[[0, -1], :, [[1], [2]]]'],
  [NUMPY, 'x[[0, 1], :, [1, 1]] = [7, 8, 9]'],
  [NUMPY, 'x[None, ..., 3:0:-2]'],
  [NUMPY, 'np.take_along_axis(x, np.argsort(-x, 1), 1)'],
  [NUMPY, 'np.triu(x, 1)'],
  [TORCH, 'x.masked_select(idx > 0)'],
  [TORCH, 'x.masked_fill_(idx > 0, -1e9)'],
  [TORCH, 'x.narrow(1, 1, 2)'],
  [TORCH, 'x.nonzero()'],
  [TF, 'tf.gather(x, idx, axis=2, batch_dims=1)'],
  [TF, 'tf.boolean_mask(x, [1, 0, 1], axis=1)'],
  [TF, 'tf.sequence_mask([1, 5], 4)'],
  [ND4J, 'Nd4j.exec(Where(x.gt(9)))[0]'],
])('$1 has a spelling in all four', async (setup, text) => {
  expect((await spell(setup + text)).rows.map(({ code }) => typeof code)).toEqual(Array(4).fill('string'));
});

test('uses the operands as the step had them, and says what a name stands for', async () => {
  const opened = await open(`${TORCH}def pick(k):\n    return x[k - 1, idx.flatten()]\ny = pick(2)\nx += 1`);
  const { rows, glosses } = await opened.service.inspect('spellings', 'cell 1', { line: 4 });
  expect(rows[0].code).toBe('x[k - 1, index]');
  expect(glosses).toEqual([['index', 'idx.flatten()']]);
});

test('a step that failed is spelled as another library means it', async () => {
  const { summary, rows } = await spell(`${TORCH}x[::-1]`);
  expect(summary).toContain('NumPy accepts it');
  expect(rows[1]).toMatchObject({ isOwn: true, code: 'x.flip(0)', trap: { code: 'x[::-1]' } });
  const outOfRange = await spell(`${NUMPY}x[5]`);
  expect(outOfRange.rows.map(({ code, trap }) => code ?? trap?.outcome.split(':')[0])).toEqual([
    'raises IndexError',
    'raises IndexError',
    'raises InvalidArgumentError',
  ]);
});

test('shows no spelling that gave another result, and says when it knows none', async () => {
  // Each window shares cells with the next, so the write lands in two places. No plain tensor does that.
  const windows = 'w = np.lib.stride_tricks.as_strided(np.arange(4), (3, 2), (8, 8))\nw[0, 1] = 9';
  expect((await spell(windows)).rows.map(({ code }) => code)).toEqual(['w[0, 1] = 9', undefined, undefined, undefined]);
  expect((await spell(`${NUMPY}x.take([99], mode='wrap')`)).summary).toContain('a call with the argument mode');
});

test('is offered only for a step that indexes, gathers or masks', async () => {
  const texts = ['x[0].sum()', 'x + 1', '[x, x][0] + 1', "{'a': x}.get('a') + 1"];
  const offered = [];
  for (const text of texts) offered.push((await open(NUMPY + text)).scene.hasSpellings);
  expect(offered).toEqual([true, false, false, false]);
});
